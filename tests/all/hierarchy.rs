//! HPA* through edits.

use proptest::prelude::*;
use starpath::*;

use crate::grid_cases::marked;
use crate::oracle::World;
use crate::random::{seeded, worlds};
use crate::resources::{peak_per_cell, rooms};

#[test]
fn partial_clusters_are_crossed() {
    let grid = Grid::new(10, 10).unwrap().with_moves(Moves::Four);
    let hierarchy = Hierarchy::build(&grid, 4, |_| ()).unwrap();
    assert_eq!(hierarchy.find_path(&grid, (0, 0), (9, 9)).unwrap().cost(), 18.0);
}

#[test]
fn clusters_that_touch_only_at_a_corner_are_linked() {
    for wall in [|(x, y): Point| x != y, |(x, y): Point| x + y != 23] {
        let grid = Grid::from_fn(24, 24, wall).unwrap().with_moves(Moves::EightSqueeze);
        let (start, goal) = if wall((0, 0)) { ((23, 0), (0, 23)) } else { ((0, 0), (23, 23)) };
        let path = Hierarchy::build(&grid, 4, |_| ()).unwrap().find_path(&grid, start, goal);
        assert_eq!(path.unwrap().nodes().len(), 24);
    }
}

#[test]
fn an_entrance_closes_and_another_opens() {
    let (mut grid, start, goal) = marked("S......G/....#...", Moves::Four);
    let mut hierarchy = Hierarchy::build(&grid, 4, |_| ()).unwrap();
    grid.set_blocked((4, 0), true).unwrap();
    assert_eq!(hierarchy.find_path(&grid, start, goal), Err(SearchError::Stale));
    hierarchy.update(&grid);
    assert!(matches!(hierarchy.find_path(&grid, start, goal), Err(SearchError::NoPath { .. })));
    grid.set_blocked((4, 1), false).unwrap();
    hierarchy.update(&grid);
    assert_eq!(hierarchy.find_path(&grid, start, goal).unwrap().cost(), 9.0);
}

#[test]
fn building_reports_progress_and_stays_small() {
    let grid = rooms().with_costs(|(x, y)| f64::from(1 + (x * 7 + y * y) % 3)).unwrap();
    let mut reports = Vec::new();
    let (hierarchy, _) =
        peak_per_cell(|| Hierarchy::build(&grid, 32, |done| reports.push(done)).unwrap());
    assert!(reports.len() > 1 && reports.is_sorted() && reports.last() == Some(&1.0));
    assert!(hierarchy.memory() <= 16 * 512 * 512);
    for size in [i32::MIN, 0, 1, 257] {
        assert!(
            Hierarchy::build(&grid, size, |_| ()).unwrap_err().to_string().contains("cluster size")
        );
    }
}

#[test]
fn a_short_query_is_exact() {
    let grid = Grid::from_fn(200, 200, |point| point == (100, 9)).unwrap();
    let hierarchy = Hierarchy::new(&grid);
    let across_a_side = hierarchy.find_path(&grid, (31, 0), (32, 0)).unwrap();
    assert_eq!((across_a_side.cost(), across_a_side.bound()), (1.0, 1.0));
    let mut route = hierarchy.route(&grid, (0, 0), (199, 9)).unwrap();
    assert!(route.next_leg(&grid).unwrap().unwrap().len() < 64);
}

#[test]
#[ignore = "needs STARPATH_DATA"]
fn paths_on_real_maps_are_near_the_optimum() {
    for (grid, scenarios) in crate::real_data::benchmarks() {
        let grid = grid
            .with_costs(|(x, y)| [0.5, 1.0, 3.0, 1.0, 1.0][(x / 23 * 3 + y / 37) as usize % 5])
            .unwrap();
        let (hierarchy, world, mut excess) = (Hierarchy::new(&grid), World::of(&grid), Vec::new());
        for scenario in scenarios.iter().step_by(scenarios.len() / 20).filter(|s| s.optimal > 0.0) {
            let path = hierarchy.find_path(&grid, scenario.start, scenario.goal).unwrap();
            world.check_walk(&path);
            excess.push(
                path.cost() / jps(&grid, scenario.start, scenario.goal).unwrap().cost() - 1.0,
            );
        }
        assert!(excess.iter().sum::<f64>() <= 0.02 * excess.len() as f64, "{excess:?}");
        assert!(excess.iter().all(|&excess| excess <= 0.1), "{excess:?}");
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn a_path_is_found_whenever_there_is_one((mut world, mut random) in worlds(44), size in 2..14) {
        let mut grid = world.grid();
        let mut hierarchy = Hierarchy::build(&grid, size, |_| ()).unwrap();
        for _ in 0..4 {
            let (start, fresh) = (world.likely_free(&mut random), Hierarchy::build(&grid, size, |_| ()).unwrap());
            let optima = world.distances_from(&[start]);
            for goal in (0..12).map(|_| world.point(&mut random)) {
                let found = hierarchy.find_path(&grid, start, goal);
                world.check_within(("HPA*", f64::INFINITY), &found, (start, goal), optima.get(&goal).copied());
                prop_assert_eq!(&found, &fresh.find_path(&grid, start, goal));
                if let Ok(mut route) = hierarchy.route(&grid, start, goal) {
                    let mut walked = vec![start];
                    while let Some(leg) = route.next_leg(&grid).unwrap() {
                        prop_assert_eq!(walked.pop(), Some(leg[0]));
                        walked.extend(leg);
                    }
                    prop_assert_eq!(walked, found.unwrap().into_nodes());
                }
            }
            for _ in 0..[1, 1, 4, 30, 100][random.usize(..5)] {
                world.apply(&mut grid, world.edit(&mut random));
            }
            hierarchy.update(&grid);
        }
    }
}

#[test]
fn a_route_finds_where_two_roads_touch_corners() {
    // They meet on a cluster's side. A crossing a few cells off would lose to the ring road.
    let is_direct = |(x, y): Point| (x < 64) == (y < 120) && (56..72).contains(&x);
    let is_ring = |(x, y): Point| {
        ([80, 160].contains(&y) && (56..=100).contains(&x)) || (x == 100 && (80..160).contains(&y))
    };
    let cost = |point| if is_direct(point) || is_ring(point) { 0.5 } else { 20.0 };
    let grid = Grid::new(128, 256).unwrap().with_costs(cost).unwrap();
    let route = Hierarchy::new(&grid).find_path(&grid, (63, 0), (64, 255)).unwrap();
    assert!(route.cost() <= 1.05 * dijkstra(&grid, (63, 0), (64, 255)).unwrap().cost());
}

#[test]
fn open_ground_is_crossed_without_trying_every_transition() {
    let grid = Grid::from_fn(1500, 1000, |point| point == (9, 9)).unwrap();
    let path = Hierarchy::new(&grid).find_path(&grid, (0, 0), (1499, 700)).unwrap();
    // The floods at the two ends make up to 2,048 of these, and there are 24,000 nodes.
    assert!(path.expanded() < 5000, "{}", path.expanded());
}
