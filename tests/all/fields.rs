//! Distance fields, flow fields and the audit.

use proptest::prelude::*;
use starpath::*;

use crate::oracle::assert_close;
use crate::random::{seeded, worlds};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn fields_hold_the_true_costs((world, mut random) in worlds(36), limit in prop::option::of(0.0..9.0)) {
        let grid = world.grid();
        let mut roots: Vec<_> = (0..random.usize(1..4)).map(|_| world.likely_free(&mut random)).collect();
        roots.retain(|&root| world.is_free(root));
        prop_assume!(!roots.is_empty());
        let outward = DistanceField::new(&grid, roots.clone(), limit).unwrap();
        let inward = FlowField::new(&grid, roots.clone(), limit).unwrap();
        let (mut from, mut to) = (world.distances_from(&roots), world.distances_to(&roots));
        for (truth, costs) in [(&mut from, outward.costs(&grid)), (&mut to, inward.costs(&grid))] {
            truth.retain(|_, cost| *cost <= limit.unwrap_or(f64::INFINITY));
            prop_assert_eq!(costs.as_ref().unwrap().len(), truth.len());
            costs.unwrap().iter().for_each(|(point, cost)| assert_close(*cost, truth[point]));
        }
        for point in world.points() {
            prop_assert_eq!(outward.cost(&grid, &point).unwrap().is_some(), from.contains_key(&point));
            match inward.next(&grid, &point) {
                Ok(Some(next)) => assert_close(to[&point], world.step(point, next).unwrap() + to[&next]),
                Ok(None) => prop_assert!(roots.contains(&point)),
                Err(_) => prop_assert!(!to.contains_key(&point)),
            }
        }
    }

    #[test]
    fn built_in_heuristics_pass_the_audit((world, mut random) in worlds(16)) {
        let (grid, goal) = (world.grid(), world.likely_free(&mut random));
        prop_assume!(world.is_free(goal));
        for heuristic in [Heuristic::Diagonal, Heuristic::Euclidean, Heuristic::Chebyshev, Heuristic::Zero] {
            let report = audit(&grid, goal, heuristic).unwrap();
            prop_assert!(report.is_consistent(), "{heuristic:?}: {report:?}");
        }
    }
}

#[test]
fn a_field_refuses_any_grid_but_its_own() {
    let mut grid = Grid::new(4, 4).unwrap();
    let mut twin = grid.clone();
    grid.set_cost((1, 1), 2.0).unwrap();
    twin.set_cost((2, 2), 2.0).unwrap();
    let flow = FlowField::new(&grid, [(0, 0)], None).unwrap();
    assert_eq!(flow.next(&grid.clone(), &(1, 0)), Ok(Some((0, 0))));
    assert_eq!(flow.next(&twin, &(1, 0)), Err(SearchError::Stale));
    assert_eq!(flow.cost(&grid.clone().with_moves(Moves::Four), &(1, 0)), Err(SearchError::Stale));
    grid.set_blocked((3, 3), true).unwrap();
    assert_eq!(flow.path(&grid, &(1, 0)), Err(SearchError::Stale));
}

#[test]
fn fields_name_bad_input() {
    let grid: Grid = ".#.".parse().unwrap();
    let missing = |endpoint| Some(SearchError::Missing { endpoint });
    assert_eq!(DistanceField::new(&grid, [], None).err(), missing(Endpoint::Start));
    assert_eq!(FlowField::new(&grid, [], None).err(), missing(Endpoint::Goal));
    assert_eq!(
        FlowField::new(&grid, [(0, 0)], Some(-1.0)).err(),
        Some(SearchError::BadLimit { limit: -1.0 })
    );
    assert_eq!(
        FlowField::new(&grid, [(1, 0)], None).unwrap_err().to_string(),
        "the goal (1, 0) is blocked"
    );
}

#[test]
fn a_view_refuses_costs_that_would_mislead_a_search() {
    let grid = Grid::new(3, 1).unwrap();
    let too_cheap = GridView::with_floor(&grid, 1.0, |_, _| Some(0.5));
    let error = SearchError::BadViewCost { point: (1, 0), cost: 0.5, floor: 1.0 };
    assert_eq!(dijkstra(&too_cheap, (0, 0), (2, 0)), Err(error));
    assert!(GridView::new(&grid, |_, _| Some(f64::NAN)).is_err());
}

#[test]
fn a_field_passes_over_goals_while_they_are_blocked() {
    let mut grid: Grid = "#....".parse().unwrap();
    let mut flow = FlowField::new(&grid, [(0, 0), (4, 0)], None).unwrap();
    for (is_blocked, cost) in [(true, 3.0), (false, 1.0), (true, 3.0)] {
        grid.set_blocked((0, 0), is_blocked).unwrap();
        flow.update(&grid).unwrap();
        assert_eq!(flow.cost(&grid, &(1, 0)), Ok(Some(cost)));
    }
    grid.set_blocked((4, 0), true).unwrap();
    assert!(matches!(flow.update(&grid), Err(SearchError::Blocked { .. })));
}
