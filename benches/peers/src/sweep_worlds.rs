//! Every operation on hexagons, voxels and roads, on inputs of several shapes and sizes.

use starpath::hex::{HexGrid, Layout};
use starpath::roads::TurnGraph;
use starpath::voxel::{Voxel, VoxelGrid};
use starpath::*;

use crate::Data;
use crate::lattices::{FlatHexes, FlatVoxels};
use crate::maps::{is_wall, scramble, speckles};
use crate::sweep::{Times, once, print_table, warm};

/// What every kind of lattice can do, between a start and a near and a far goal.
fn searches<G: Lattice<Node: Copy> + Reversible>(
    map: &G,
    [start, near, far]: [G::Node; 3],
) -> Times {
    let diagonal = Heuristic::Diagonal;
    let in_slices = || {
        let mut search = Searcher::new().begin(Query::new(start, far).astar(diagonal, 1.0));
        while search.advance(map, 1000).is_ok_and(|path| path.is_none()) {}
    };
    vec![
        ("short: astar", warm(|| astar(map, start, near, diagonal, 1.0))),
        ("short: DistanceField", warm(|| DistanceField::new(map, [start], Some(5.0)))),
        ("long: astar", warm(|| astar(map, start, far, diagonal, 1.0))),
        ("long: weight 1.5", warm(|| astar(map, start, far, diagonal, 1.5))),
        ("long: slices", warm(in_slices)),
        ("long: DStarLite", warm(|| DStarLite::new(map, far, diagonal).unwrap().plan(map, start))),
    ]
}

fn hexagons(kind: &str, side: i32) -> Times {
    let make = || match kind {
        "costs" => HexGrid::new(side, side, Layout::OddRows).unwrap().with_costs(speckles).unwrap(),
        _ => {
            HexGrid::from_fn(side, side, Layout::OddRows, |cell| is_wall(kind, side, cell)).unwrap()
        }
    };
    let (hexes, mut edited) = (make(), make());
    let mut ends = (2..side).map(|n| ((n, n), (side / 2 + n, side / 2 + 3)));
    let (start, far) = ends.find(|&(a, b)| edited.is_reachable(a, b)).unwrap();
    let (cells, flat) =
        (hex::find_path(&edited, start, far).unwrap().into_nodes(), FlatHexes::new(&hexes));
    let near = cells[10];
    let mut times = vec![
        ("from_fn", warm(make)),
        ("short: first find_path", once(|| hex::find_path(&hexes, start, near)).1),
        ("short: pathfinding", warm(|| flat.astar((start, near)))),
        ("short: find_path", warm(|| hex::find_path(&hexes, start, near))),
        ("long: first find_path", once(|| hex::find_path(&hexes, start, far)).1),
        ("long: pathfinding", warm(|| flat.astar((start, far)))),
        ("long: find_path", warm(|| hex::find_path(&hexes, start, far))),
        ("long: shorten", warm(|| hex::shorten(&hexes, &cells))),
        (
            "an edit, then a short path",
            warm(|| {
                (edited.set_blocked(far, edited.is_free(far)), hex::find_path(&edited, start, near))
            }),
        ),
        ("FlowField", warm(|| FlowField::new(&hexes, [start], None))),
    ];
    times.extend(searches(&hexes, [start, near, far]));
    times
}

fn voxels(kind: &str, side: i32) -> Times {
    // Only a corner of a large grid is built up, as on the published maps.
    let built = side.min(96);
    let (start, near, far) = ((1, 1, 1), (9, 5, 3), (built - 3, built / 2 + 1, built / 3 + 1));
    let mut voxels = VoxelGrid::new(side, side, side).unwrap();
    for voxel @ (x, y, z) in
        (0..built.pow(3)).map(|n| (n % built, n / built % built, n / built / built))
    {
        let is_wall = match kind {
            "scatter" => scramble((x + built * z, y)) % 100 < 10,
            "floors" => z % 8 == 7 && !scramble((x / 4 + built * z, y / 4)).is_multiple_of(12),
            _ => false,
        };
        voxels.set_blocked(voxel, is_wall && ![start, near, far].contains(&voxel)).unwrap();
        voxels
            .set_cost(
                voxel,
                if kind == "costs" {
                    speckles((x / 8 + built * (z / 8), y / 8)).max(1.0)
                } else {
                    1.0
                },
            )
            .unwrap();
    }
    let (mut edited, flat) = (voxels.clone(), (side <= 256).then(|| FlatVoxels::new(&voxels)));
    let rival = |goal: Voxel| {
        flat.as_ref()
            .filter(|_| kind != "costs")
            .map_or(f64::NAN, |flat| warm(|| flat.astar((start, goal))))
    };
    let cells = voxel::find_path(&edited, start, far).unwrap().into_nodes();
    let mut times = vec![
        ("short: first find_path", once(|| voxel::find_path(&voxels, start, near)).1),
        ("short: pathfinding", rival(near)),
        ("short: find_path", warm(|| voxel::find_path(&voxels, start, near))),
        ("first is_reachable", once(|| voxels.is_reachable(start, far)).1),
        ("long: pathfinding", rival(far)),
        ("long: find_path", warm(|| voxel::find_path(&voxels, start, far))),
        ("long: shorten", warm(|| voxel::shorten(&voxels, &cells))),
        ("set_blocked", warm(|| edited.set_blocked((3, 3, 3), edited.is_free((3, 3, 3))))),
        (
            "an edit, then is_reachable",
            warm(|| {
                (
                    edited.set_blocked((3, 3, 3), edited.is_free((3, 3, 3))),
                    edited.is_reachable(start, far),
                )
            }),
        ),
        (
            "an edit, then a long path",
            warm(|| {
                (
                    edited.set_blocked((3, 3, 3), edited.is_free((3, 3, 3))),
                    voxel::find_path(&edited, start, far),
                )
            }),
        ),
    ];
    times.extend(searches(&voxels, [start, near, far]));
    times
}

fn roads(kind: &str, nodes: u32) -> Times {
    let (mut random, side) = (fastrand::Rng::with_seed(1), nodes.isqrt());
    let pairs = Vec::from_iter(
        (1..nodes)
            .flat_map(|n| match kind {
                "chain" => [Some((n - 1, n)), None],
                "tree" => [Some((random.u32(..n), n)), None],
                "ladder" => [Some((n - 1, n)), n.checked_sub(4).map(|before| (before, n))],
                _ => [
                    (n % side > 0).then(|| (n - 1, n)),
                    n.checked_sub(side).map(|above| (above, n)),
                ],
            })
            .flatten(),
    );
    let edges = Vec::from_iter(
        pairs
            .into_iter()
            .flat_map(|(a, b)| [(a, b, random.u32(100..1000)), (b, a, random.u32(100..1000))]),
    );
    let (mut graph, making) = once(|| Digraph::from_edges(edges.iter().copied()).unwrap());
    let (mut index, building) = once(|| RoadIndex::new(&graph).unwrap());
    let (far, many) = (nodes - 1, Vec::from_iter((0..100).map(|_| random.u32(..nodes))));
    let mut edit = |graph: &mut Digraph<u32, u32>| {
        graph.set_cost(random.usize(..edges.len()), Some(random.u32(1..2000))).unwrap();
    };
    vec![
        ("from_edges", making),
        ("RoadIndex::new", building),
        ("short: dijkstra", warm(|| dijkstra(&graph, 0, 1))),
        ("short: find_path", warm(|| index.find_path(&graph, 0, 1))),
        ("long: dijkstra", warm(|| dijkstra(&graph, 0, far))),
        ("long: find_path", warm(|| index.find_path(&graph, 0, far))),
        ("long: cost", warm(|| index.cost(&graph, 0, far))),
        ("long: alternatives", warm(|| index.alternatives(&graph, 0, far, 3))),
        ("a matrix of 100 × 100", warm(|| index.matrix(&graph, &many, &many))),
        ("an edit, then update", warm(|| (edit(&mut graph), index.update(&graph)))),
        ("TurnGraph::new", once(|| TurnGraph::new(&graph, |_, _| Some(1))).1),
    ]
}

pub fn every_operation(_: &Data) {
    for side in [32, 512, 4096] {
        print_table(
            &format!("{side}² hexagons"),
            ["open", "spiral", "pillars", "scatter", "costs"],
            |kind| hexagons(kind, side),
        );
    }
    for side in [16, 256, 1024] {
        print_table(&format!("{side}³ voxels"), ["open", "scatter", "floors", "costs"], |kind| {
            voxels(kind, side)
        });
    }
    for nodes in [100, 250_000] {
        print_table(&format!("{nodes} junctions"), ["chain", "tree", "ladder", "mesh"], |kind| {
            roads(kind, nodes)
        });
    }
}
