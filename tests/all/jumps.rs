//! Jump point search and regions, on maps large enough for long jumps and several tiles.

use proptest::prelude::*;
use starpath::*;

use crate::oracle::{Edit, RULES, World, assert_close};
use crate::queries::check_slices;
use crate::random::{seeded, worlds};
use crate::resources::{peak_per_cell, rooms};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_goal_is_found_exactly_under_edits((mut world, mut random) in worlds(30)) {
        let mut grid = world.grid();
        for _ in 0..3 {
            let start = world.likely_free(&mut random);
            let optima = world.distances_from(&[start]);
            for goal in world.points() {
                world.check("jps", &jps(&grid, start, goal), (start, goal), optima.get(&goal).copied());
            }
            // Now and then, more edits than the journal holds.
            for _ in 0..[1, 1, 3, 20, 200][random.usize(..5)] {
                world.apply(&mut grid, world.edit(&mut random));
            }
        }
    }

    #[test]
    fn limits_and_slices_work((world, mut random) in worlds(24), size in 1..5_usize) {
        let (grid, start, goal) = (world.grid(), world.likely_free(&mut random), world.point(&mut random));
        let limited = Searcher::new().max_cost(12.5);
        for mut searcher in [Searcher::new(), Searcher::new().closest_approach(true), limited] {
            let query = Query::new(start, goal);
            check_slices(&grid, &searcher, query.clone().jps(), size);
            let jumped = searcher.run(&grid, &query.clone().jps()).cloned().ok();
            let walked = searcher.run(&grid, &query).cloned().ok();
            prop_assert_eq!(jumped.as_ref().map(Path::is_partial), walked.as_ref().map(Path::is_partial));
            if let Some((jumped, walked)) = jumped.zip(walked).filter(|(path, _)| !path.is_partial()) {
                assert_close(jumped.cost(), walked.cost());
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn every_goal_is_found_exactly_on_stark_ground(side in 8..=14, seed in any::<u64>().no_shrink()) {
        let (world, start) = World::speckled(&mut fastrand::Rng::with_seed(seed), side);
        let (grid, optima) = (world.grid(), world.distances_from(&[start]));
        for goal in world.points() {
            for (name, found) in [("jps", jps(&grid, start, goal)), ("find_path", find_path(&grid, start, goal))] {
                world.check(name, &found, (start, goal), optima.get(&goal).copied());
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn regions_follow_edits_across_tiles(seed: u64, rule in 0..4_usize) {
        // Walls about as dense as can still be crossed, so that edits keep parting and joining.
        let mut random = fastrand::Rng::with_seed(seed);
        let density = if RULES[rule] == Moves::EightSqueeze { 0.59 } else { 0.4 };
        let (width, height) = (random.i32(60..140), random.i32(60..140));
        let mut grid = Grid::from_fn(width, height, |_| random.f64() < density).unwrap().with_moves(RULES[rule]);
        let mut world = World::of(&grid);
        if random.bool() {
            world.add_rules(&mut random);
            grid = world.grid();
        }
        for _ in 0..25 {
            let start = world.likely_free(&mut random);
            let reached = world.distances_from(&[start]);
            for goal in world.points() {
                prop_assert_eq!(grid.is_reachable(start, goal), world.is_free(start) && reached.contains_key(&goal));
            }
            for _ in 0..random.usize(1..40) {
                let (x, y) = world.point(&mut random);
                let on_rim = |along: i32, random: &mut fastrand::Rng| if random.bool() { along.min(random.i32(63..65)) } else { along };
                let point = (on_rim(x, &mut random), on_rim(y, &mut random));
                world.apply(&mut grid, Edit::Block(point, random.f64() < density));
                world.apply(&mut grid, world.edit(&mut random));
            }
        }
    }
}

#[test]
fn a_wall_that_parts_the_map_is_seen_without_a_search() {
    let mut grid = Grid::from_fn(300, 300, |(x, y)| x == 150 && y != 77).unwrap();
    for blocked in [false, true, false] {
        grid.set_blocked((150, 77), blocked).unwrap();
        for engine in [jps, find_path] {
            let error = engine(&grid, (0, 0), (299, 299)).err();
            assert_eq!(error, blocked.then_some(SearchError::NoPath { expanded: 0 }));
        }
    }
}

#[test]
fn tables_take_twelve_bytes_a_cell_and_only_when_used() {
    let grid = rooms();
    assert!(astar(&grid, (0, 0), (40, 5), Heuristic::Diagonal, 1.0).is_ok());
    let (found, size) = peak_per_cell(|| jps(&grid, (0, 0), (40, 5)));
    assert!(found.is_ok() && (8.0..=12.0).contains(&size), "{size}");
}

#[test]
fn several_goals_out_of_reach_take_no_search() {
    let grid: Grid = "..#../..#..".parse().unwrap();
    let run =
        |goals| Searcher::new().run(&grid, &Query::many([(0, 0), (1, 1)], goals).jps()).cloned();
    assert_eq!(run([(3, 0), (4, 1)]), Err(SearchError::NoPath { expanded: 0 }));
    assert_eq!(run([(3, 0), (1, 0)]).unwrap().cost(), 1.0);
}
