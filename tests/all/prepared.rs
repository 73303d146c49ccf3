//! Landmarks, hub labels and `GridIndex`.

use proptest::prelude::*;
use starpath::*;

use crate::graph_properties::{NODES, built, check, graphs};
use crate::oracle::{RULES, World};
use crate::random::{seeded, worlds};
use crate::real_data::{benchmarks, data};
use crate::resources::rooms;

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_pair_on_a_graph_is_exact(edges in graphs(), count in 1..9_usize) {
        let graph = built(&edges);
        let (labels, landmarks) = (HubLabels::new(&graph).unwrap(), Landmarks::build(&graph, count, |_| ()).unwrap());
        for goal in (0..NODES).step_by(5) {
            prop_assert!(audit(&graph, goal, &landmarks).unwrap().is_consistent());
            for start in 0..NODES {
                let found = labels.find_path(&graph, start, goal);
                prop_assert_eq!(labels.cost(&graph, start, goal), found.clone().map(|path| path.cost()));
                check(&edges, found, start, goal);
                check(&edges, astar(&graph, start, goal, &landmarks, 1.0), start, goal);
            }
        }
    }

    #[test]
    fn every_goal_on_a_grid_is_exact((world, mut random) in worlds(36)) {
        let grid = world.grid();
        let (index, start) = (GridIndex::new(&grid).unwrap(), world.likely_free(&mut random));
        let optima = world.distances_from(&[start]);
        for goal in world.points() {
            let found = index.find_path(&grid, start, goal);
            world.check("index", &found, (start, goal), optima.get(&goal).copied());
            prop_assert_eq!(index.cost(&grid, start, goal), found.map(|path| path.cost()));
        }
    }

    #[test]
    fn an_index_never_passes_its_budget((world, mut random) in worlds(36)) {
        let budget = random.usize(..300 * world.walls.len());
        prop_assert!(GridIndex::build(&world.grid(), budget, |_| ()).unwrap().memory() <= budget);
    }

    /// Slanting walls are rows of corners, between which nearly all paths tie.
    #[test]
    fn labels_are_exact_among_round_walls(seed: u64, rule in 0..4_usize) {
        let mut random = fastrand::Rng::with_seed(seed);
        let discs = [(); 6].map(|()| (random.i32(0..44), random.i32(0..37), random.i32(0..70)));
        let is_wall = |(x, y): Point| discs.iter().any(|disc| (x - disc.0).pow(2) + (y - disc.1).pow(2) <= disc.2);
        let grid = Grid::from_fn(44, 37, is_wall).unwrap().with_moves(RULES[rule]);
        let (index, world) = (GridIndex::new(&grid).unwrap(), World::of(&grid));
        prop_assert_eq!(index.kind(), IndexKind::Labels);
        let start = world.likely_free(&mut random);
        let optima = world.distances_from(&[start]);
        for goal in world.points() {
            let found = index.find_path(&grid, start, goal);
            world.check("index", &found, (start, goal), optima.get(&goal).copied());
        }
    }
}

#[test]
fn the_index_keeps_to_its_budget_and_says_how() {
    let plain = rooms();
    let terrain =
        Grid::new(100, 100).unwrap().with_costs(|(x, y)| f64::from(1 + x * y % 3)).unwrap();
    for (grid, budget, kind) in [
        (&plain, 16 << 20, IndexKind::Labels),
        (&plain, 3_500_000, IndexKind::Search),
        (&terrain, 1_500_000, IndexKind::Landmarks),
        (&terrain, 0, IndexKind::Search),
    ] {
        let mut reports = Vec::new();
        let index = GridIndex::build(grid, budget, |done| reports.push(done)).unwrap();
        assert!(index.kind() == kind && index.memory() <= budget, "{index:?}");
        assert!(reports.is_sorted() && reports.last() == Some(&1.0));
        let found = index.find_path(grid, (0, 0), (98, 70));
        assert_eq!(
            found,
            GridIndex::build(grid, budget, |_| ()).unwrap().find_path(grid, (0, 0), (98, 70))
        );
        assert_eq!(found.unwrap().cost(), dijkstra(grid, (0, 0), (98, 70)).unwrap().cost());
    }
}

#[test]
fn a_changed_grid_is_refused() {
    fn shareable<T: Send + Sync>(made: Result<T, SearchError>) -> T {
        made.unwrap()
    }
    let mut grid = Grid::new(5, 5).unwrap();
    let index = shareable(GridIndex::new(&grid));
    let (labels, landmarks) = (shareable(HubLabels::new(&grid)), shareable(Landmarks::new(&grid)));
    grid.set_cost((2, 2), 0.5).unwrap();
    for grid in [grid, Grid::new(5, 5).unwrap()] {
        assert_eq!(index.find_path(&grid, (0, 0), (4, 4)), Err(SearchError::Stale));
        assert_eq!(index.cost(&grid, (0, 0), (4, 4)), Err(SearchError::Stale));
        assert_eq!(labels.cost(&grid, (0, 0), (4, 4)), Err(SearchError::Stale));
        assert_eq!(astar(&grid, (0, 0), (4, 4), &landmarks, 1.0), Err(SearchError::Stale));
    }
}

#[test]
#[ignore = "needs STARPATH_DATA"]
fn the_index_and_jps_match_every_published_length() {
    for (grid, scenarios) in benchmarks() {
        let (index, world) = (GridIndex::new(&grid).unwrap(), World::of(&grid));
        for scenario in scenarios {
            for found in [
                index.find_path(&grid, scenario.start, scenario.goal),
                jps(&grid, scenario.start, scenario.goal),
            ] {
                found.iter().for_each(|path| world.check_walk(path));
                assert!(scenario.agrees_with(found.ok().map(|path| path.cost())), "{scenario:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs STARPATH_DATA"]
fn labels_and_landmarks_agree_with_dijkstra_on_roads() {
    let text = std::fs::read_to_string(data("roads/bremen_time.gr")).unwrap();
    let arcs = text.lines().map(|line| Vec::from_iter(line.split(' ').flat_map(str::parse::<u32>)));
    let roads = Digraph::from_edges(arcs.map(|arc| (arc[0], arc[1], arc[2]))).unwrap();
    let (labels, landmarks) = (HubLabels::new(&roads).unwrap(), Landmarks::new(&roads).unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    for (start, goal) in (0..300).map(|_| (random.u32(..40_461), random.u32(..40_461))) {
        let expected = dijkstra(&roads, start, goal).ok().map(|path| path.cost());
        for found in
            [labels.find_path(&roads, start, goal), astar(&roads, start, goal, &landmarks, 1.0)]
        {
            let walked = |path: Path<u32, u32>| {
                path.nodes().windows(2).map(|edge| roads.cost(&edge[0], &edge[1])).sum()
            };
            assert_eq!(found.ok().and_then(walked), expected);
        }
    }
}

#[test]
fn landmarks_work_with_a_searchers_options() {
    let grid: Grid = "......#../......#../......#..".parse().unwrap();
    let landmarks = Landmarks::new(&grid).unwrap();
    let walled_off = |mut searcher: Searcher<_, _>| {
        searcher.astar(&grid, (0, 1), (8, 1), &landmarks, 1.0).cloned()
    };
    assert_eq!(
        walled_off(Searcher::new().closest_approach(true)).unwrap().nodes().last(),
        Some(&(5, 1))
    );
    assert_eq!(
        walled_off(Searcher::new().max_cost(-1.0)),
        Err(SearchError::BadLimit { limit: -1.0 })
    );

    let graph = Digraph::from_edges([("a", "b", 0.3), ("c", "a", 0.1)]).unwrap();
    let (landmarks, mut searcher) =
        (Landmarks::new(&graph).unwrap(), Searcher::new().max_cost(0.3));
    assert_eq!(searcher.astar(&graph, "a", "b", &landmarks, 1.0).unwrap().cost(), 0.3);
}

#[test]
fn a_label_path_has_no_loop_even_where_a_sum_hides_it() {
    let graph =
        Digraph::from_edges([(1, 3, 1e8_f32), (0, 1, 1.0), (2, 0, 1e8), (1, 0, 1.0)]).unwrap();
    assert_eq!(HubLabels::new(&graph).unwrap().find_path(&graph, 2, 0).unwrap().nodes(), [2, 0]);
}

#[test]
fn an_overflow_off_the_shortest_paths_does_not_stop_labelling() {
    let graph = Digraph::from_edges([(1, 0, 1_u8), (0, 2, 1), (3, 1, 200), (1, 2, 200), (1, 3, 1)])
        .unwrap();
    assert_eq!(HubLabels::new(&graph).unwrap().cost(&graph, 3, 2), Ok(202));
}

#[test]
fn a_path_that_costs_the_most_a_type_holds_is_found() {
    let graph = Digraph::from_edges([(2, 1, 255_u8), (3, 2, 255), (3, 0, 0), (3, 2, 1), (0, 2, 0)])
        .unwrap();
    let landmarks = Landmarks::new(&graph).unwrap();
    assert_eq!(astar(&graph, 3, 1, &landmarks, 1.0).unwrap().cost(), 255);
    assert_eq!(LpaStar::new(&graph, 3, 1, &landmarks).unwrap().plan(&graph).unwrap().cost(), 255);
}
