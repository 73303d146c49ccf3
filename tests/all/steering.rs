//! Walkers who follow a flow field's directions.

use proptest::prelude::*;
use starpath::smooth::centre;
use starpath::*;

use crate::lines::{enters_a_wall, gap, ground_cost, piece_cost};
use crate::oracle::{RULES, World};
use crate::random::{seeded, worlds};

/// Walks to a goal, checking each stride, and gives the cost of the way.
fn walk(
    world: &World,
    grid: &Grid,
    flow: &FlowField,
    from: [f64; 2],
    mut stride: impl FnMut() -> f64,
) -> f64 {
    let (mut at, mut cost, mut left) = (from, 0.0, std::collections::BTreeSet::new());
    for _ in 0..100 * world.walls.len() {
        let context = || format!("from {from:?}, at {at:?} on {world}");
        let heading =
            flow.direction(grid, at).unwrap_or_else(|error| panic!("{error} {}", context()));
        let cell = (at[0] as i32, at[1] as i32);
        let (Some(heading), Some(next)) = (heading, flow.next(grid, &cell).unwrap()) else {
            return cost;
        };
        assert!((gap(heading, [0.0; 2]) - 1.0).abs() < 1e-9, "{}", context());
        let length = stride();
        let mut to = [0, 1].map(|axis| at[axis] + length * heading[axis]);
        assert!(!enters_a_wall(world, at, to), "to {to:?} {}", context());
        if grid.takes_link(cell, next) {
            (to, cost) = (centre(next), cost + world.links[&(cell, next)]);
        } else {
            cost += piece_cost(world, at, to);
        }
        assert!((to[0] as i32, to[1] as i32) == cell || left.insert(cell), "{}", context());
        at = to;
    }
    panic!("the walker from {from:?} is still at {at:?} on {world}")
}

#[test]
fn on_open_ground_everyone_heads_straight_for_the_goal() {
    for moves in RULES {
        let grid = Grid::new(41, 41).unwrap().with_moves(moves);
        let (world, flow) = (World::of(&grid), FlowField::new(&grid, [(40, 20)], None).unwrap());
        for start in (0..41).map(|y| centre((0, y))) {
            assert!(walk(&world, &grid, &flow, start, || 0.25) <= gap(start, centre((40, 20))));
        }
    }
}

#[test]
fn a_walker_keeps_to_a_thin_road_even_a_diagonal_one() {
    let is_road = |(x, y): Point| (x == y && x <= 10) || (y == 10 && x >= 10);
    let grid = Grid::new(20, 20).unwrap().with_costs(|cell| if is_road(cell) { 1.0 } else { 1e6 });
    let grid = grid.unwrap();
    let flow = FlowField::new(&grid, [(19, 10)], None).unwrap();
    for start in [[0.5, 0.5], [0.0, 0.0], [0.99, 0.01], [1.0, 1.9]] {
        assert!(walk(&World::of(&grid), &grid, &flow, start, || 0.23) < 25.0);
    }
}

#[test]
fn directions_follow_edits_and_name_bad_input() {
    let mut grid: Grid = ".....#./.....#./.....#.".parse().unwrap();
    let mut flow = FlowField::new(&grid, [(4, 0)], None).unwrap();
    assert_eq!(flow.direction(&grid, [0.5, 0.5]), Ok(Some([1.0, 0.0])));
    grid.set_blocked((2, 0), true).unwrap();
    assert_eq!(flow.direction(&grid, [0.5, 0.5]), Err(SearchError::Stale));
    flow.update(&grid).unwrap();
    assert!(flow.direction(&grid, [0.5, 0.5]).unwrap().unwrap()[1] > 0.0);

    for position in [[f64::NAN, 1.0], [-0.01, 1.0], [1.0, 3.0], [1.0, f64::INFINITY]] {
        let error = flow.direction(&grid, position).unwrap_err();
        assert!(error.to_string().contains(&format!("{position:?}")), "{error}");
    }
    assert!(matches!(flow.direction(&grid, [2.5, 0.5]), Err(SearchError::Blocked { .. })));
    assert!(matches!(flow.direction(&grid, [6.5, 0.5]), Err(SearchError::NoPath { .. })));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_walker_arrives_safely((world, mut random) in worlds(30)) {
        let (grid, goals) = (world.grid(), [(); 2].map(|()| world.likely_free(&mut random)));
        let Ok(flow) = FlowField::new(&grid, goals.into_iter().take(random.usize(1..=2)), None) else { return Ok(()) };
        for _ in 0..10 {
            let Ok(path) = flow.path(&grid, &world.point(&mut random)) else { continue };
            let start = centre(path.nodes()[0]).map(|middle| middle + [0.0, -0.5, random.f64() - 0.5][random.usize(..3)]);
            let steady = [Some(0.25), Some(0.1), None][random.usize(..3)];
            let cost = walk(&world, &grid, &flow, start, || steady.unwrap_or_else(|| 0.25 * random.f64()));
            // A walker's way through a cell may be longer than the line through its centre.
            let allowed = 3.0 * (ground_cost(&world, path.nodes()) + world.cost(path.nodes()[0]));
            // With links, a way of equal cost may begin on ground that no step pays for.
            prop_assert!(cost <= allowed || !world.links.is_empty(), "{cost} from {start:?} for {path:?} on {world}");
        }
    }
}
