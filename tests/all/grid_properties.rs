//! Every engine against the oracle, on random grids under random edits.

use proptest::prelude::*;
use starpath::*;

use crate::engines;
use crate::oracle::{World, assert_close, distances};
use crate::random::{any_cost, plain_worlds, seeded, worlds};

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_engine_agrees_with_the_oracle((mut world, mut random) in worlds(28)) {
        let mut grid = world.grid();
        for _ in 0..4 {
            let (start, goal) = (world.likely_free(&mut random), world.likely_free(&mut random));
            engines::check_all(&world, &grid, (start, goal), world.optimum(start, goal));
            for _ in 0..random.usize(1..6) {
                world.apply(&mut grid, world.edit(&mut random));
            }
        }
        prop_assert_eq!(grid, world.grid());
    }

    #[test]
    fn astar_expands_what_a_textbook_says((world, mut random) in plain_worlds(24)) {
        let (start, goal) = (world.likely_free(&mut random), world.likely_free(&mut random));
        let Ok(path) = astar(&world.grid(), start, goal, Heuristic::Chebyshev, 1.0) else { return Ok(()) };
        let cheapest = world.cheapest();
        let estimate = |(x, y): Point| f64::from((x - goal.0).abs().max((y - goal.1).abs())) * cheapest;
        let costs = world.distances_from(&[start]);
        let below = |limit| costs.iter().filter(|&(&node, cost)| cost + estimate(node) < limit).count();
        // Every path pays for the goal's cell, so where that is very dear A* may stop early.
        let is_goal_dear = world.cost(goal) > 8.0 * cheapest;
        let fewest = if is_goal_dear { 0 } else { below(path.cost() * (1.0 - 1e-8)) };
        let allowed = fewest..=below(path.cost() * (1.0 + 1e-8));
        prop_assert!(allowed.contains(&path.expanded()), "{} in {allowed:?}", path.expanded());
    }

    #[test]
    fn bfs_takes_the_fewest_steps((world, mut random) in worlds(24)) {
        let (start, goal) = (world.likely_free(&mut random), world.likely_free(&mut random));
        if let Ok(path) = bfs(&world.grid(), start, goal) {
            let steps = distances(&[start], |from| world.steps(from, |to| world.step(from, to).map(|_| 1.0)));
            prop_assert_eq!((path.nodes().len() - 1) as f64, steps[&goal]);
            let onward = |from, to| world.step(from, to).filter(|_| steps[&to] > steps[&from]);
            assert_close(path.cost(), distances(&[start], |from| world.steps(from, |to| onward(from, to)))[&goal]);
        }
    }

    #[test]
    fn a_view_is_the_grid_that_it_describes((world, mut random) in worlds(20)) {
        let grid = world.grid();
        let mut seen = World::of(&grid);
        for _ in 0..20 {
            let cell = random.usize(..seen.costs.len());
            seen.costs[cell] = [0.05, 4.0, any_cost(&mut random)][random.usize(..3)];
            seen.walls[cell] |= random.bool();
        }
        let view = GridView::new(&grid, |point, _| seen.is_free(point).then(|| seen.cost(point))).unwrap();
        let (start, goal) = (world.likely_free(&mut random), world.likely_free(&mut random));
        let found = astar(&view, start, goal, Heuristic::Diagonal, 1.0);
        seen.check("view", &found, (start, goal), seen.optimum(start, goal));
        if let Ok(path) = found {
            assert_close(dijkstra(&Reversed(&view), goal, start).unwrap().cost(), path.cost());
        }
    }
}

#[test]
fn one_searcher_serves_grids_of_any_size_in_any_order() {
    let (mut searcher, mut random) = (Searcher::new(), fastrand::Rng::with_seed(3));
    for _ in 0..1500 {
        let world = World::random(&mut random, 40);
        let (grid, start, goal) =
            (world.grid(), world.point(&mut random), world.point(&mut random));
        let reused = searcher.astar(&grid, start, goal, Heuristic::Diagonal, 1.0).cloned();
        assert_eq!(reused, astar(&grid, start, goal, Heuristic::Diagonal, 1.0));
    }
}
