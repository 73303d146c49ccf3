//! LPA* and D* Lite through edits and moves.

use std::f64::consts::SQRT_2;

use proptest::prelude::*;
use starpath::*;

use crate::graph_cases::EdgeList;
use crate::graph_properties::{NODES, check, distances_to, graphs};
use crate::grid_cases::marked;
use crate::nets::{Kind, Net, for_every_kind};
use crate::oracle::{Edit, World, assert_close};
use crate::random::{any_cost, seeded, worlds};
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
                world.apply(&mut grid, Edit::Block(cell, true));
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

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_plan_on_a_reversed_grid_is_optimal((mut world, mut random) in worlds(24)) {
        let (mut grid, start, goal) = (world.grid(), world.likely_free(&mut random), world.likely_free(&mut random));
        let cheapest = std::cell::Cell::new(0.0);
        let estimate = |a: &Point, b: &Point| f64::from((a.0 - b.0).abs().max((a.1 - b.1).abs())) * cheapest.get();
        let Ok(mut lpa) = LpaStar::new(&Reversed(&grid), start, goal, estimate) else { return Ok(()) };
        let mut dstar = DStarLite::new(&Reversed(&grid), goal, estimate).unwrap();
        for _ in 0..12 {
            cheapest.set(world.cheapest_rate());
            let position = world.likely_free(&mut random);
            // Now and then they get the grid the right way round, which is another graph.
            let (model, by_lpa, by_dstar) = match random.u8(..6) {
                0 => (world.clone(), lpa.plan(&grid), dstar.plan(&grid, position)),
                _ => (world.reversed(), lpa.plan(&Reversed(&grid)), dstar.plan(&Reversed(&grid), position)),
            };
            let optima = model.distances_to(&[goal]);
            model.check("LPA*", &by_lpa, (start, goal), optima.get(&start).copied());
            model.check("D* Lite", &by_dstar, (position, goal), optima.get(&position).copied());
            for _ in 0..random.usize(..4) {
                world.apply(&mut grid, world.edit(&mut random));
            }
        }
    }

    #[test]
    fn every_plan_on_a_view_is_optimal_for_its_agent((mut world, mut random) in worlds(24)) {
        let (mut grid, start, goal) = (world.grid(), world.likely_free(&mut random), world.likely_free(&mut random));
        let Ok(mut lpa) = LpaStar::new(&grid, start, goal, Heuristic::Diagonal) else { return Ok(()) };
        let mut dstar = DStarLite::new(&grid, goal, Heuristic::Diagonal).unwrap();
        // Each agent has stripes of ground that it prices in its own way, or cannot enter.
        let prices = [None, Some(0.5), Some(3.0), Some(any_cost(&mut random))];
        for _ in 0..8 {
            let agent = random.usize(..prices.len());
            let price = |(x, y): Point, cost| if (x / 2 + y * 3) % 7 == agent as i32 { prices[agent] } else { Some(cost) };
            let mut seen = world.clone();
            for (cell, point) in world.points().enumerate() {
                let cost = price(point, world.cost(point));
                seen.walls[cell] |= cost.is_none();
                seen.costs[cell] = cost.unwrap_or(1.0);
            }
            let view = match random.bool() {
                true => GridView::new(&grid, price).unwrap(),
                false => GridView::with_floor(&grid, seen.cheapest() / 2.0, price),
            };
            let optima = seen.distances_to(&[goal]);
            for position in [start, seen.likely_free(&mut random)] {
                seen.check("LPA*", &lpa.plan(&view), (start, goal), optima.get(&start).copied());
                seen.check("D* Lite", &dstar.plan(&view, position), (position, goal), optima.get(&position).copied());
            }
            for _ in 0..random.usize(..3) {
                world.apply(&mut grid, world.edit(&mut random));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    /// Only on a large map is a long repair seen through, and not dropped for a fresh search.
    #[test]
    fn repairs_on_a_large_map_are_optimal(seed in any::<u64>().no_shrink()) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut world = World::sized(&mut random, 200, 200);
        let (mut grid, start, goal) = (world.grid(), (3, random.i32(0..200)), (196, random.i32(0..200)));
        [start, goal].into_iter().for_each(|end| world.apply(&mut grid, Edit::Block(end, false)));
        let mut lpa = LpaStar::new(&grid, start, goal, Heuristic::Diagonal).unwrap();
        let (mut dstar, mut position) = (DStarLite::new(&grid, goal, Heuristic::Diagonal).unwrap(), start);
        for _ in 0..6 {
            let optima = world.distances_to(&[goal]);
            let (by_lpa, by_dstar) = (lpa.plan(&grid), dstar.plan(&grid, position));
            world.check("LPA*", &by_lpa, (start, goal), optima.get(&start).copied());
            world.check("D* Lite", &by_dstar, (position, goal), optima.get(&position).copied());
            position = by_dstar.as_ref().map_or(start, |path| path.nodes()[path.nodes().len() / 20]);
            for path in [by_lpa, by_dstar].into_iter().flatten() {
                let cell = path.nodes()[random.usize(..path.nodes().len())];
                let edits = [Edit::Block(cell, true), Edit::Cost(cell, world.cost(world.point(&mut random)))];
                if ![start, goal, position].contains(&cell) {
                    world.apply(&mut grid, edits[random.usize(..2)]);
                }
            }
            world.apply(&mut grid, world.edit(&mut random));
        }
    }
}

/// Where edges go both ways, each change is reported once, from either end.
fn plans_follow_changed_edges<C: Kind>(size: u32, random: &mut fastrand::Rng) {
    let (mut net, is_undirected) = (Net::<C>::random(random, size), random.bool());
    let (start, goal, mut edges) = (net.node(random), net.node(random), net.edges.clone());
    let costs = Vec::from_iter(edges.iter().map(|edge| edge.2).chain([C::ZERO]));
    // This stays consistent through every change, since no edge falls below its first cost.
    let smooth = Net::undirected(net.count(), edges.clone()).consistent(random);
    let (floors, is_steered) = (edges.clone(), random.bool());
    let estimate = |a: &u32, b: &u32| if is_steered { smooth(a, b) } else { C::ZERO };
    let mut lpa = LpaStar::new(&net, start, goal, estimate).unwrap();
    let mut dstar = DStarLite::new(&net, goal, estimate).unwrap();
    for _ in 0..12 {
        let make = if is_undirected { Net::undirected } else { Net::new };
        net = make(net.count(), edges.clone());
        let position = net.node(random);
        net.check("LPA*", &lpa.plan(&net), (start, goal), net.optimum(start, goal));
        let found = dstar.plan(&net, position);
        net.check("D* Lite", &found, (position, goal), net.optimum(position, goal));
        for _ in 0..random.usize(..4).min(edges.len()) {
            let (place, cost) = (random.usize(..edges.len()), costs[random.usize(..costs.len())]);
            let (from, to, floor) = floors[place];
            edges[place].2 = if is_steered && cost < floor { floor } else { cost };
            let (from, to) = if is_undirected && random.bool() { (to, from) } else { (from, to) };
            lpa.edge_changed(from, to);
            dstar.edge_changed(from, to);
        }
    }
}

for_every_kind!(plans_follow_changed_edges, cases = 250, size = 40);
