//! LPA* and D* Lite through edits and moves.

use std::f64::consts::SQRT_2;

use proptest::prelude::*;
use starpath::*;

use crate::graph_cases::EdgeList;
use crate::graph_properties::{NODES, check, distances_to, graphs};
use crate::grid_cases::marked;
use crate::oracle::{assert_close, seeded, worlds};
use crate::resources::rooms;

/// Both planners, which must agree.
struct Both(LpaStar, DStarLite, Point);

impl Both {
    fn new((grid, start, goal): &(Grid, Point, Point)) -> Self {
        let lpa = LpaStar::new(grid, *start, *goal, Heuristic::Diagonal).unwrap();
        Self(lpa, DStarLite::new(grid, *goal, Heuristic::Diagonal).unwrap(), *start)
    }

    fn cost(&mut self, grid: &Grid) -> Option<f64> {
        let cost = self.0.plan(grid).ok().map(|path| path.cost());
        assert_eq!(self.1.plan(grid, self.2).ok().map(|path| path.cost()), cost);
        cost
    }
}

#[test]
fn an_edit_changes_the_diagonals_past_its_corners() {
    let mut case = marked("S./.G", Moves::Eight);
    let mut planners = Both::new(&case);
    assert_close(planners.cost(&case.0).unwrap(), SQRT_2);
    case.0.set_blocked((1, 0), true).unwrap();
    assert_eq!(planners.cost(&case.0), Some(2.0));
}

#[test]
fn ground_may_become_cheaper_than_any_before() {
    let mut case = marked("S.......G/........./.........", Moves::Four);
    let mut planners = Both::new(&case);
    assert_eq!(planners.cost(&case.0), Some(8.0));
    (0..9).for_each(|x| case.0.set_cost((x, 2), 0.125).unwrap());
    assert_eq!(planners.cost(&case.0), Some(3.0 + 9.0 * 0.125));
}

#[test]
fn planners_recover_from_a_cut_and_from_a_blocked_end() {
    let mut case = marked("S...G", Moves::Eight);
    let mut planners = Both::new(&case);
    for x in [3, 4, 0] {
        assert_eq!(planners.cost(&case.0), Some(4.0));
        case.0.set_blocked((x, 0), true).unwrap();
        assert_eq!(planners.cost(&case.0), None);
        case.0.set_blocked((x, 0), false).unwrap();
    }
    assert_eq!(planners.1.plan(&case.0, (1, 0)).unwrap().cost(), 3.0);
}

#[test]
fn planners_follow_a_clone_or_another_grid() {
    let mut case = marked("S...G/.....", Moves::Four);
    let (mut planners, mut twin) = (Both::new(&case), case.0.clone());
    case.0.set_cost((4, 0), 2.0).unwrap();
    twin.set_blocked((2, 0), true).unwrap();
    let other = marked("S.9.G/..#..", Moves::Four).0;
    let costs = [&case.0, &twin, &other, &case.0].map(|grid| planners.cost(grid).unwrap());
    assert_eq!(costs, [5.0, 6.0, 12.0, 5.0]);
}

#[test]
fn a_nearby_edit_is_a_small_repair() {
    let mut grid = rooms();
    let mut planner = DStarLite::new(&grid, (500, 500), Heuristic::Diagonal).unwrap();
    let first = planner.plan(&grid, (0, 0)).unwrap();
    grid.set_blocked(first.nodes()[5], true).unwrap();
    let second = planner.plan(&grid, first.nodes()[2]).unwrap();
    assert!(second.expanded() * 20 < first.expanded(), "{}", second.expanded());
}

#[test]
fn a_hundred_planners_take_what_they_searched() {
    let grid = Grid::new(1024, 1024).unwrap();
    let plan = |n: i32| {
        let mut planner = DStarLite::new(&grid, (n * 10, n * 10), Heuristic::Diagonal).unwrap();
        planner.plan(&grid, (n * 10 + 20, n * 10 + 9)).map(|_| planner).unwrap()
    };
    plan(0);
    let peak = allocation_counter::measure(|| drop(Vec::from_iter((0..100).map(plan)))).bytes_max;
    assert!(peak < 100 * 40_000, "{peak}");
}

#[test]
fn overflow_is_not_taken_for_no_path() {
    let graph = EdgeList(vec![(0, 1, 200_u8), (1, 2, 100)]);
    let mut planner = DStarLite::new(&graph, 2, |_: &u8, _: &u8| 0).unwrap();
    assert_eq!(planner.plan(&graph, 0), Err(SearchError::Overflow));
    assert_eq!(planner.plan(&graph, 1).unwrap().cost(), 100);
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_plan_on_a_grid_is_optimal((mut world, mut random) in worlds(30)) {
        use Heuristic::*;
        let heuristic = [Diagonal, Diagonal, Euclidean, Chebyshev, Manhattan, Zero][random.usize(..6)];
        let (mut grid, start, goal) = (world.grid(), world.likely_free(&mut random), world.likely_free(&mut random));
        let Ok(mut lpa) = LpaStar::new(&grid, start, goal, heuristic) else { return Ok(()) };
        let (mut dstar, mut position) = (DStarLite::new(&grid, goal, heuristic).unwrap(), start);
        for _ in 0..20 {
            let (optima, found) = (world.distances_to(&[goal]), dstar.plan(&grid, position));
            world.check("LPA*", &lpa.plan(&grid), (start, goal), optima.get(&start).copied());
            world.check("D* Lite", &found, (position, goal), optima.get(&position).copied());
            let ahead = found.map_or(Vec::new(), Path::into_nodes);
            position = ahead.get(random.usize(..4)).copied().unwrap_or_else(|| world.likely_free(&mut random));
            if let Some(&cell) = ahead.get(random.usize(3..9)).filter(|&&cell| cell != goal) {
                world.apply(&mut grid, crate::oracle::Edit::Block(cell, true));
            }
            for _ in 0..[0, 1, 1, 2, 5, 100][random.usize(..6)] {
                world.apply(&mut grid, world.edit(&mut random));
            }
        }
    }

    #[test]
    fn every_plan_on_a_graph_is_optimal(
        mut edges in graphs(),
        changes in prop::collection::vec((any::<prop::sample::Index>(), 0..NODES, 0..NODES, 0..6_u32), 30),
    ) {
        let truth = std::cell::RefCell::new(distances_to(&edges, 1));
        // Admissible, inconsistent, and different after every change.
        let erratic = |node: &u8, _: &u8| *truth.borrow().get(node).unwrap_or(&0.0) as u32 * u32::from(node % 2);
        let mut lpa = LpaStar::new(&EdgeList(edges.clone()), 0, 1, erratic).unwrap();
        let mut dstar = DStarLite::new(&EdgeList(edges.clone()), 1, |_: &u8, _: &u8| 0).unwrap();
        for (index, from, to, cost) in changes {
            let graph = EdgeList(edges.clone());
            truth.replace(distances_to(&edges, 1));
            check(&edges, lpa.plan(&graph), 0, 1);
            check(&edges, dstar.plan(&graph, from), from, 1);
            edges.push((from, to, cost / 2));
            let removed = std::iter::from_fn(|| (!edges.is_empty()).then(|| edges.swap_remove(index.index(edges.len()))));
            for (from, to, _) in removed.take(cost as usize % 4).chain([(from, to, 0)]) {
                lpa.edge_changed(from, to);
                dstar.edge_changed(from, to);
            }
        }
    }
}
