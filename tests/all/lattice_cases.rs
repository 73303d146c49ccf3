//! Known cases on hexagons and voxels.

use hexx::{Hex, HexLayout, HexOrientation, OffsetHexMode, Vec2};
use starpath::hex::{HexGrid, Layout};
use starpath::voxel::{VoxelError, VoxelGrid};
use starpath::*;

use crate::lattice_model::LAYOUTS;

#[test]
fn layouts_agree_with_hexx() {
    let mut random = fastrand::Rng::with_seed(1);
    for (layout, mode, orientation) in [
        (Layout::OddRows, OffsetHexMode::Odd, HexOrientation::Pointy),
        (Layout::EvenRows, OffsetHexMode::Even, HexOrientation::Pointy),
        (Layout::OddColumns, OffsetHexMode::Odd, HexOrientation::Flat),
        (Layout::EvenColumns, OffsetHexMode::Even, HexOrientation::Flat),
    ] {
        let world =
            HexLayout { orientation, origin: Vec2::ZERO, scale: Vec2::splat(1.0 / 3_f32.sqrt()) };
        for cell in (0..400).map(|n| (n % 20 - 10, n / 20 - 10)) {
            let hex = Hex::from_offset_coordinates(cell.into(), mode, orientation);
            assert_eq!(
                (layout.to_axial(cell), layout.from_axial((hex.x, hex.y))),
                ((hex.x, hex.y), cell)
            );
            assert_eq!(layout.distance((0, 0), cell), u64::from(hex.ulength()));
            let centre = Vec2::from(layout.centre(cell).map(|side| side as f32));
            assert!(centre.distance(world.hex_to_world_pos(hex)) < 1e-4, "{layout:?} {cell:?}");

            let position = [(); 2].map(|()| random.f32() * 20.0 - 10.0);
            let holder =
                world.world_pos_to_hex(position.into()).to_offset_coordinates(mode, orientation);
            assert_eq!(layout.cell_at(position.map(f64::from)), Ok(holder.into()));
        }
        for position in [[f64::NAN, 0.0], [0.0, f64::NAN], [1e300, 0.0], [0.0, -1e300]] {
            assert!(matches!(layout.cell_at(position), Err(SearchError::BadPosition { .. })));
        }
        assert!(layout.distance((i32::MIN, i32::MIN), (i32::MAX, i32::MAX)) > u32::MAX.into());
    }
}

#[test]
fn a_path_across_open_hexagons_follows_the_straight_line() {
    let mut random = fastrand::Rng::with_seed(1);
    for layout in LAYOUTS.repeat(200) {
        let hexes = HexGrid::new(30, 30, layout).unwrap();
        let mut cell = || {
            [(); 2]
                .map(|()| [0, 29, random.i32(0..30), random.i32(0..30)][random.usize(..4)])
                .into()
        };
        let (start, goal) = (cell(), cell());
        let ([x, y], [goal_x, goal_y]) = (layout.centre(start), layout.centre(goal));
        let area = |[px, py]: [f64; 2]| ((px - x) * (goal_y - y) - (py - y) * (goal_x - x)).abs();
        let steered = hex::find_path(&hexes, start, goal).unwrap();
        assert_eq!(steered.expanded() as u64, layout.distance(start, goal));
        for path in [steered, dijkstra(&hexes, start, goal).unwrap()] {
            let is_near =
                |&cell: &Point| area(layout.centre(cell)) <= 0.51 * (goal_x - x).hypot(goal_y - y);
            assert!(path.iter().all(is_near), "{layout:?}: {path:?}");
            assert!(hex::shorten(&hexes, path.nodes()).unwrap().len() <= 2);
        }
    }
}

#[test]
fn an_unreachable_goal_is_not_flooded_for_each_time() {
    let hexes = HexGrid::from_fn(200, 200, Layout::EvenColumns, |(x, _)| x == 100).unwrap();
    let mut voxels = VoxelGrid::new(200, 200, 200).unwrap();
    (0..40_000).for_each(|n| voxels.set_blocked((n % 200, 100, n / 200), true).unwrap());
    let first = voxel::find_path(&voxels, (0, 0, 0), (5, 150, 5));
    assert!(matches!(first, Err(SearchError::NoPath { expanded: ..20_000 })), "{first:?}");
    assert_eq!(
        voxel::find_path(&voxels, (0, 0, 0), (5, 150, 5)),
        Err(SearchError::NoPath { expanded: 0 })
    );
    assert_eq!(hex::find_path(&hexes, (0, 0), (150, 5)), Err(SearchError::NoPath { expanded: 0 }));

    voxels.set_blocked((9, 100, 9), false).unwrap();
    assert!(
        voxel::find_path(&voxels, (0, 0, 0), (5, 150, 5)).unwrap().nodes().contains(&(9, 100, 9))
    );
}

#[test]
fn the_largest_grids_of_voxels_take_memory_only_where_they_are_searched() {
    for (width, height, depth) in [(2048, 1024, 1024), (32_767, 32_767, 2), (1, 32_767, 32_767)] {
        let voxels = VoxelGrid::new(width, height, depth).unwrap();
        let corner = (width - 1, height - 1, depth - 1);
        let memory = allocation_counter::measure(|| {
            let path = astar(&voxels, corner, (0, 0, 0), Heuristic::Diagonal, 1.0).unwrap();
            assert_eq!(path.expanded() + 1, width.max(height) as usize);
        });
        assert!(memory.bytes_max < 64 << 20, "{memory:?}");
    }
}

#[test]
fn errors_on_voxels_name_their_causes() {
    for size in [(2048, 1024, 1025), (32_768, 1, 1), (i32::MAX, i32::MAX, i32::MAX)] {
        assert_eq!(VoxelGrid::new(size.0, size.1, size.2), Err(VoxelError::TooLarge { size }));
    }
    assert_eq!(VoxelGrid::new(3, -1, 3), Err(VoxelError::Empty { size: (3, -1, 3) }));
    let mut voxels = VoxelGrid::new(3, 3, 3).unwrap();
    voxels.set_blocked((1, 1, 1), true).unwrap();
    let version = voxels.version();
    for (error, cause) in [
        (
            voxels.set_blocked((3, 0, 0), true).unwrap_err().to_string(),
            "(3, 0, 0) is out of bounds",
        ),
        (voxels.set_cost((0, 0, 0), f64::NAN).unwrap_err().to_string(), "cannot cost NaN"),
        (
            voxel::find_path(&voxels, (1, 1, 1), (0, 0, 0)).unwrap_err().to_string(),
            "start (1, 1, 1) is blocked",
        ),
        (
            voxel::find_path(&voxels, (0, 0, 0), (0, i32::MIN, 0)).unwrap_err().to_string(),
            "size is (3, 3, 3)",
        ),
        (
            voxel::shorten(&voxels, &[(0, 0, 0), (2, 2, 2)]).unwrap_err().to_string(),
            "to waypoint 1, (2, 2, 2)",
        ),
        (voxel::shorten(&voxels, &[(i32::MAX, 0, 0)]).unwrap_err().to_string(), "not a free voxel"),
    ] {
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(voxels.version(), version);
    assert_eq!(voxels.neighbors(&(i32::MAX, 0, 0)).into_iter().count(), 0);
}

fn in_file<T>(
    text: &str,
    read: fn(std::path::PathBuf) -> Result<T, FileError>,
) -> Result<T, FileError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    read(file.path().into())
}

#[test]
fn voxel_files_are_read_as_people_save_them() {
    let (map, queries) =
        ("voxel 3 2 2\n1 0 1\n", "version 1\nmy map.3dmap\n0 0 0 2 0 0 2.00000000 1.000\n");
    let forms: [fn(&str) -> String; 4] = [
        str::to_string,
        |text| format!("\u{feff}{}", text.to_uppercase()),
        |text| text.replace('\n', "\r\n\r\n"),
        |text| text.replace(' ', ";") + ";;;\n",
    ];
    for form in forms {
        let voxels = in_file(&form(map), movingai::read_voxel_map).unwrap();
        assert!(
            voxels.size() == (3, 2, 2)
                && !voxels.is_free((1, 0, 1))
                && voxels.all_nodes().into_iter().count() == 11
        );
        let read = in_file(&form(queries), movingai::read_voxel_scenarios).unwrap();
        assert_eq!(
            Vec::from_iter(read.iter().map(|one| (one.start, one.goal, one.optimal))),
            [((0, 0, 0), (2, 0, 0), 2.0)]
        );
    }
    for (error, line, cause) in [
        (in_file("voxel 3 2\n", movingai::read_voxel_map).err(), 1, "expected `voxel X Y Z`"),
        (in_file("voxel 9999 9999 9999\n", movingai::read_voxel_map).err(), 1, "too large"),
        (in_file("voxel 3 2 2\n\n1 2 1", movingai::read_voxel_map).err(), 3, "out of bounds"),
        (in_file("voxel 3 2 2\n1 1", movingai::read_voxel_map).err(), 2, "expected `x y z`"),
        (
            in_file(&queries.replace("2.0", "2,0"), movingai::read_voxel_scenarios).err(),
            3,
            "decimal comma",
        ),
        (
            in_file(&queries.replace("my map.3dmap\n", ""), movingai::read_voxel_scenarios).err(),
            2,
            "the map's name",
        ),
    ] {
        assert!(
            error
                .as_ref()
                .is_some_and(|error| error.line == Some(line) && error.cause.contains(cause)),
            "{error:?}"
        );
    }
}

#[test]
#[ignore = "needs STARPATH_DATA"]
fn a_sample_of_the_published_voxel_lengths_matches() {
    for name in ["Simple", "Complex", "DA1", "EB1", "A1"] {
        let file = |ending| crate::real_data::data(&format!("movingai/voxels/{name}.{ending}"));
        let (voxels, scenarios) = (
            movingai::read_voxel_map(file("3dmap")).unwrap(),
            movingai::read_voxel_scenarios(file("3dmap.3dscen")).unwrap(),
        );
        assert_eq!(scenarios.len(), 10_000);
        for scenario in scenarios.iter().step_by(100) {
            let cost = voxel::find_path(&voxels, scenario.start, scenario.goal).unwrap().cost();
            assert!((cost - scenario.optimal).abs() < 1e-5, "{name}: {cost} for {scenario:?}");
        }
    }
}

#[test]
fn many_goals_and_further_paths_keep_to_the_way() {
    let (hexes, voxels) =
        (HexGrid::new(300, 300, Layout::OddRows).unwrap(), VoxelGrid::new(120, 120, 120).unwrap());
    let in_range = hexes
        .all_nodes()
        .into_iter()
        .filter(|&cell| Layout::OddRows.distance(cell, (280, 200)) <= 9);
    let path = Searcher::new()
        .run(&hexes, &Query::many([(0, 0)], in_range).astar(Heuristic::Diagonal, 1.0))
        .cloned()
        .unwrap();
    assert!(path.cost() == 371.0 && path.expanded() < 800, "{path:?}");

    let slab = (0..400).map(|n| (100 + n % 20, 50 + n / 20, 110));
    let query = Query::many([(0, 0, 0)], slab).astar(Heuristic::Diagonal, 1.0);
    assert!(Searcher::new().run(&voxels, &query).unwrap().expanded() < 200);
    assert!(
        k_shortest_paths(&voxels, (0, 0, 0), (119, 119, 119)).nth(1).unwrap().unwrap().expanded()
            < 5000
    );
}

#[test]
fn a_wall_or_an_area_of_hexagons_is_approached_directly() {
    let hexes = HexGrid::from_fn(200, 200, Layout::OddRows, |cell| cell == (105, 100)).unwrap();
    let mut searcher = Searcher::new().closest_approach(true);
    let beside = searcher.astar(&hexes, (100, 100), (105, 100), Heuristic::Diagonal, 1.0).unwrap();
    assert!(beside.cost() == 4.0 && beside.expanded() < 10, "{beside:?}");

    let (landmarks, mut searcher) = (Landmarks::new(&hexes).unwrap(), Searcher::new());
    let area = Query::near((5, 5), [(180, 180); 2], 1.0).astar(&landmarks, 1.0);
    assert!(searcher.run(&hexes, &area).unwrap().expanded() < 600);
    let row = Query::many([(5, 5)], (100..200).map(|x| (x, 199))).astar(&landmarks, 1.0);
    assert!(searcher.run(&hexes, &row).unwrap().expanded() < 600);
}

#[test]
fn the_closest_approach_outlives_a_change_of_the_cheapest_cost() {
    for heuristic in [Heuristic::Diagonal, Heuristic::Zero] {
        let mut hexes = HexGrid::from_fn(30, 1, Layout::OddRows, |(x, _)| x == 27).unwrap();
        hexes.set_cost((0, 0), 0.01).unwrap();
        let query = Query::new((1, 0), (29, 0)).astar(heuristic, 1.0);
        let mut search = Searcher::new().closest_approach(true).begin(query);
        assert_eq!(search.advance(&hexes, 4), Ok(None));
        hexes.set_cost((0, 0), 1.0).unwrap();
        assert_eq!(search.advance(&hexes, 99).unwrap().unwrap().nodes().last(), Some(&(26, 0)));
    }
}
