//! Stored grids and paths. Every later release must open the fixtures, so they never change.

use proptest::prelude::*;
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use starpath::*;

use crate::random::{seeded, worlds};

const GRID: &str = include_str!("../fixtures/grid-v1.json");
const PATH: &str = include_str!("../fixtures/path-v1.json");

/// A format without names, in which the order of the fields matters.
const POSTCARD_GRID: &[u8] = &[1, 4, 2, 0, 1, 2, 1, 2, 0, 0, 0, 0, 0, 0, 8, 64];
const POSTCARD_PATH: &[u8] = &[1, 2, 7, 8, 5, 1, 1, 0, 0, 0, 0, 0, 0, 0, 64, 0];

#[test]
fn version_1_opens_whole() {
    let mut grid: Grid = serde_json::from_str(GRID).unwrap();
    assert_eq!((grid.to_string(), grid.moves()), ("..#\n#..".into(), Moves::EightCutCorners));
    grid.set_blocked((2, 0), false).unwrap();
    assert_eq!([0, 1, 2].map(|x| grid.cost_at((x, 0))), [Some(1.0), Some(0.1), Some(0.1)]);
    assert_eq!(
        postcard::from_bytes(POSTCARD_GRID),
        Ok("3#".parse::<Grid>().unwrap().with_moves(Moves::Four))
    );

    let path: Path<Point, f64> = serde_json::from_str(PATH).unwrap();
    assert_eq!((path.nodes(), path.cost(), path.expanded()), (&[(0, 0), (1, 0)][..], 2.5, 1));
    assert!(path.bound().is_infinite() && path.is_partial());
    let path: Path<u8, u8> = postcard::from_bytes(POSTCARD_PATH).unwrap();
    assert_eq!((path.nodes(), path.cost(), path.bound()), (&[7, 8][..], 5, 2.0));
}

/// The values of the JSON fixtures, in RON: compact, and pretty with the names of structs.
const RON: [&str; 2] =
    [include_str!("../fixtures/both-v1.ron"), include_str!("../fixtures/both-v1-named.ron")];

type Both = (Grid, Path<Point, f64>);

fn fixtures() -> Both {
    (serde_json::from_str(GRID).unwrap(), serde_json::from_str(PATH).unwrap())
}

#[test]
fn version_1_opens_from_ron() {
    for text in RON {
        assert_eq!(ron::from_str::<Both>(text), Ok(fixtures()));
        let error = ron::from_str::<Both>(&text.replace("(1)", "(2)")).unwrap_err().to_string();
        assert!(error.contains("version 2"), "{error}");
    }
}

#[test]
fn ron_comes_back_under_each_extension() {
    for extensions in Extensions::all().iter().chain([Extensions::empty(), Extensions::all()]) {
        let style = PrettyConfig::new().struct_names(true).extensions(extensions);
        let text = ron::ser::to_string_pretty(&fixtures(), style).unwrap();
        assert_eq!(ron::from_str::<Both>(&text), Ok(fixtures()), "{text}");
    }
}

#[test]
fn version_1_is_written_byte_for_byte() {
    let (grid, path) = fixtures();
    assert_eq!(serde_json::to_string(&grid).unwrap(), GRID.trim_end());
    assert_eq!(serde_json::to_string(&path).unwrap(), PATH.trim_end());
    assert_eq!(ron::to_string(&(grid, path)).unwrap(), RON[0].trim_end());
    let grid: Grid = postcard::from_bytes(POSTCARD_GRID).unwrap();
    assert_eq!(postcard::to_allocvec(&grid).unwrap(), POSTCARD_GRID);
    let path: Path<u8, u8> = postcard::from_bytes(POSTCARD_PATH).unwrap();
    assert_eq!(postcard::to_allocvec(&path).unwrap(), POSTCARD_PATH);
}

#[test]
fn version_2_opens_whole_and_is_written_byte_for_byte() {
    const JSON: &str = include_str!("../fixtures/grid-v2.json");
    const POSTCARD: &[u8] = &[
        2, 6, 2, 1, 1, 2, 1, 3, 0, 0, 0, 0, 0, 0, 240, 63, 1, 0, 0, 2, 0, 1, 4, 0, 0, 0, 0, 0, 0,
        0, 0, 0, 4, 64,
    ];
    let mut grid: Grid = ".#.".parse().unwrap();
    grid.set_barrier((0, 0), (1, 0), true).unwrap();
    grid.set_link((2, 0), (0, 0), Some(2.5)).unwrap();
    assert_eq!(serde_json::from_str::<Grid>(JSON).unwrap(), grid);
    assert_eq!(serde_json::to_string(&grid).unwrap(), JSON.trim_end());
    assert_eq!(postcard::from_bytes::<Grid>(POSTCARD).unwrap(), grid);
    assert_eq!(postcard::to_allocvec(&grid).unwrap(), POSTCARD);
    for (from, to, cause) in
        [("[1,0]", "[2,0]", "side by side"), ("[2,0]", "[3,0]", "(3, 0)"), ("2.5", "0", "link")]
    {
        let error = serde_json::from_str::<Grid>(&JSON.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn damage_is_named() {
    for (from, to, cause) in [
        (r#""version":1"#, r#""version":2"#, "version 2"),
        (r#""version":1"#, r#""version":3"#, "version 3"),
        (r#""width""#, r#""links":[],"width""#, "version 1"),
        (r#""width":3"#, r#""width":40000"#, "too large"),
        ("[12]", "[]", "walls"),
        ("[12]", "[76]", "walls"),
        ("[3,1.0]", "[4294967295,1.0]", "costs cover"),
        ("0.1", "-0.1", "(1, 0)"),
    ] {
        let error = serde_json::from_str::<Grid>(&GRID.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    for (from, to, cause) in
        [("[0,0],[1,0]", "", "one node"), ("2.5", "-1", "cost"), ("null", "0.5", "bound")]
    {
        let error = serde_json::from_str::<Path<Point, f64>>(&PATH.replace(from, to))
            .unwrap_err()
            .to_string();
        assert!(error.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn what_is_stored_comes_back((world, mut random) in worlds(20)) {
        let grid = world.grid();
        let path = bfs(&grid, world.point(&mut random), world.point(&mut random)).ok();
        let both = (grid, path);
        prop_assert_eq!(&serde_json::from_str::<(_, _)>(&serde_json::to_string(&both).unwrap()).unwrap(), &both);
        prop_assert_eq!(&ron::from_str::<(_, _)>(&ron::to_string(&both).unwrap()).unwrap(), &both);
        prop_assert_eq!(&postcard::from_bytes::<(_, _)>(&postcard::to_allocvec(&both).unwrap()).unwrap(), &both);
    }
}

/// What the fixture of prepared maps holds.
type Prepared = (Digraph<String, u32>, stored::StoredRoadIndex, Grid, stored::StoredGridIndex);

const PREPARED: &str = include_str!("../fixtures/prepared-v1.json");

#[test]
fn prepared_maps_of_version_1_open_whole() {
    let (roads, road_index, grid, grid_index): Prepared = serde_json::from_str(PREPARED).unwrap();
    let edges = roads.edges().map(|(from, to, cost)| (&from[..], &to[..], cost));
    assert!(edges.eq([("mill", "ford", Some(4)), ("ford", "inn", Some(3)), ("mill", "inn", None)]));
    let (road_index, grid_index) =
        (road_index.open(&roads).unwrap(), grid_index.open(&grid).unwrap());
    assert_eq!(road_index.cost(&roads, "mill".into(), "inn".into()), Ok(7));
    assert_eq!(
        (grid_index.kind(), grid_index.cost(&grid, (0, 1), (3, 1))),
        (IndexKind::Labels, Ok(5.0))
    );

    let all = (&roads, &road_index, &grid, &grid_index);
    assert_eq!(serde_json::to_string(&all).unwrap(), PREPARED.trim_end());
    let from_ron: Prepared = ron::from_str(&ron::to_string(&all).unwrap()).unwrap();
    assert_eq!(serde_json::to_string(&from_ron).unwrap(), PREPARED.trim_end());
}

#[test]
fn damage_to_prepared_maps_never_gives_a_wrong_path() {
    let bytes =
        postcard::to_allocvec(&serde_json::from_str::<Prepared>(PREPARED).unwrap()).unwrap();
    let mut refused = 0;
    for bit in 0..8 * bytes.len() {
        let mut damaged = bytes.clone();
        damaged[bit / 8] ^= 1 << (bit % 8);
        let Ok((roads, road_index, grid, grid_index)) = postcard::from_bytes::<Prepared>(&damaged)
        else {
            continue;
        };
        let (Ok(road_index), Ok(grid_index)) = (road_index.open(&roads), grid_index.open(&grid))
        else {
            refused += 1;
            continue;
        };
        let [start, goal] = [0, 2].map(|place| roads.nodes()[place].clone());
        let truth = dijkstra(&roads, start.clone(), goal.clone()).ok().map(|path| path.cost());
        assert_eq!(road_index.cost(&roads, start, goal).ok(), truth);
        assert_eq!(grid_index.cost(&grid, (0, 1), (3, 1)), Ok(5.0));
    }
    assert!(refused > bytes.len());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_grids_index_comes_back_for_that_grid_alone(
        (world, mut random) in worlds(30),
    ) {
        let mut grid = world.grid();
        let index = GridIndex::new(&grid).unwrap();
        let bytes = postcard::to_allocvec(&(&grid, &index)).unwrap();
        let (copy, stored): (Grid, stored::StoredGridIndex) = postcard::from_bytes(&bytes).unwrap();
        let opened = stored.clone().open(&copy).unwrap();
        for _ in 0..10 {
            let (start, goal) = (world.likely_free(&mut random), world.likely_free(&mut random));
            prop_assert_eq!(opened.find_path(&copy, start, goal), index.find_path(&grid, start, goal));
        }
        grid.set_blocked((0, 0), grid.is_free((0, 0))).unwrap();
        prop_assert_eq!(stored.open(&grid).err(), Some(SearchError::Stale));
    }
}

#[test]
fn hexagons_and_voxels_of_version_1_open_whole() {
    const JSON: &str = include_str!("../fixtures/lattices-v1.json");
    type Lattices = (hex::HexGrid, voxel::VoxelGrid);
    let mut hexes =
        hex::HexGrid::from_fn(2, 2, hex::Layout::EvenColumns, |cell| cell == (1, 0)).unwrap();
    hexes.set_cost((1, 1), 0.1).unwrap();
    let mut voxels = voxel::VoxelGrid::new(5, 2, 3).unwrap().with_moves(voxel::Moves::Six);
    voxels
        .set_cost((1, 0, 0), 2.5)
        .and(voxels.set_cost((4, 1, 2), 7.0))
        .and(voxels.set_blocked((4, 1, 2), true))
        .unwrap();
    let both = (hexes, voxels);

    assert_eq!(serde_json::to_string(&both).unwrap(), JSON.trim_end());
    assert_eq!(ron::from_str::<Lattices>(&ron::to_string(&both).unwrap()).unwrap(), both);
    assert_eq!(
        postcard::from_bytes::<Lattices>(&postcard::to_allocvec(&both).unwrap()).unwrap(),
        both
    );
    let mut opened: Lattices = serde_json::from_str(JSON).unwrap();
    assert_eq!(opened, both);
    assert_eq!(hex::find_path(&opened.0, (0, 0), (1, 1)).unwrap().nodes().len(), 2);
    opened.1.set_blocked((4, 1, 2), false).unwrap();
    assert_eq!(opened.1.cost_at((4, 1, 2)), Some(7.0));

    for (good, bad, cause) in [
        ("[1,0,16]", "[1,2,16]", "do not fit"),
        ("[1,0,16]", "[2,0,16]", "do not fit"),
        ("2.5", "0.0", "cannot cost"),
    ] {
        let error =
            serde_json::from_str::<Lattices>(&JSON.replace(good, bad)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
