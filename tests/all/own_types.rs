//! What a user's own graphs, heuristics and costs can do.

use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;
use starpath::algorithm::AStar;
use starpath::*;

use crate::graph_cases::EdgeList;
use crate::oracle::{assert_close, distances};
use crate::random::{seeded, worlds};
use crate::resources::rooms;

/// A graph that tracks its edits.
#[derive(Clone)]
struct Tracked {
    edges: Vec<(u8, u8, u32)>,
    journal: Journal<u8>,
}

impl Graph for Tracked {
    type Node = u8;
    type Cost = u32;

    fn neighbors(&self, &node: &u8) -> impl IntoIterator<Item = (u8, u32)> {
        self.edges.iter().filter(move |edge| edge.0 == node).map(|edge| (edge.1, edge.2))
    }

    fn version(&self) -> Version {
        self.journal.version()
    }

    fn changes_since(&self, past: Version) -> Option<impl IntoIterator<Item = u8>> {
        self.journal.since(past)
    }
}

impl Reversible for Tracked {
    fn predecessors(&self, &node: &u8) -> impl IntoIterator<Item = (u8, u32)> {
        self.edges.iter().filter(move |edge| edge.1 == node).map(|edge| (edge.0, edge.2))
    }
}

struct Level(Grid);

impl AsGraph for Level {
    type Graph = Grid;

    fn as_graph(&self) -> &Grid {
        &self.0
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_journal_keeps_everything_fresh(seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut edge = || (random.u8(..20), random.u8(..20), random.u32(..9));
        let mut graph = Tracked { edges: (0..60).map(|_| edge()).collect(), journal: Journal::new() };
        let blind = |_: &u8, _: &u8| 0;
        let mut lpa = LpaStar::new(&graph, 0, 1, blind).unwrap();
        let mut dstar = DStarLite::new(&graph, 1, blind).unwrap();
        for place in 0..30 {
            let onward = |from| Vec::from_iter(graph.neighbors(&from).into_iter().map(|(to, cost)| (to, cost.into())));
            let optimum = distances(&[0], onward).get(&1).map(|&cost| cost as u32);
            prop_assert_eq!(lpa.plan(&graph).ok().map(|path| path.cost()), optimum);
            prop_assert_eq!(dstar.plan(&graph, 0).ok().map(|path| path.cost()), optimum);

            let mut field = FlowField::new(&graph, [1], None).unwrap();
            let mut search = Searcher::new().begin(Query::new(0, 1));
            let is_live = search.advance(&graph, 2) == Ok(None);
            let (twin, new) = (graph.clone(), edge());
            let old = std::mem::replace(&mut graph.edges[place], new);
            graph.journal.record([old.0, old.1, new.0, new.1]);
            prop_assert_eq!(field.cost(&graph, &0), Err(SearchError::Stale));
            prop_assert_eq!(field.cost(&twin, &0), Ok(optimum));

            let onward = |from| Vec::from_iter(graph.neighbors(&from).into_iter().map(|(to, cost)| (to, cost.into())));
            let optimum = distances(&[0], onward).get(&1).copied();
            field.update(&graph).unwrap();
            prop_assert_eq!(field.cost(&graph, &0).unwrap().map(f64::from), optimum);
            match (search.advance(&graph, 999), optimum) {
                (found, _) if !is_live => prop_assert_eq!(found, Err(SearchError::Stale)),
                (Ok(Some(path)), Some(optimum)) => {
                    let cost = f64::from(path.cost());
                    prop_assert!(optimum <= cost && (path.bound().is_infinite() || cost <= optimum * path.bound() + 1e-9));
                }
                (found, _) => assert!(optimum.is_none() && matches!(found, Err(SearchError::NoPath { .. }))),
            }
        }
    }

    #[test]
    fn a_wrapper_is_its_grid((world, mut random) in worlds(20)) {
        let level = Level(world.grid());
        let (grid, start, goal) = (&level.0, world.point(&mut random), world.point(&mut random));
        let steered = astar(grid, start, goal, Heuristic::Diagonal, 1.0);
        prop_assert_eq!(&astar(&level, start, goal, Heuristic::Diagonal, 1.0), &steered);
        prop_assert_eq!(&astar(&&level, start, goal, Heuristic::Diagonal, 1.0), &steered);
        prop_assert_eq!(Searcher::new().run(&level, &Query::new(start, goal).jps()).cloned(), jps(grid, start, goal));
        if let Ok(path) = steered {
            let back = astar(&Reversed(&level), goal, start, Heuristic::Diagonal, 1.0).unwrap();
            assert_close(back.cost(), path.cost());
        }
    }

    #[test]
    fn a_clone_carries_on_alone((world, mut random) in worlds(24), size in 1..30_usize) {
        let (grid, start, goal) = (world.grid(), world.likely_free(&mut random), world.likely_free(&mut random));
        let query = Query::new(start, goal).astar(Heuristic::Diagonal, [1.0, 1.5][size % 2]);
        let whole = Searcher::new().run(&grid, &query).cloned();
        let mut search = Searcher::new().begin(query);
        let _ = search.advance(&grid, size);
        for mut search in [search.clone(), search] {
            prop_assert_eq!(&search.advance(&grid, usize::MAX).map(|path| path.unwrap().clone()), &whole);
        }
        if let Ok(flow) = FlowField::new(&grid, [goal], None) {
            prop_assert_eq!(flow.clone().path(&grid, &start), flow.path(&grid, &start));
        }
    }
}

#[test]
fn a_wrapper_goes_stale_with_its_grid() {
    let mut level = Level(Grid::new(4, 4).unwrap());
    let flow = FlowField::new(&level, [(0, 0)], None).unwrap();
    assert_eq!(flow.cost(&level.0, &(3, 0)), Ok(Some(3.0)));
    level.0.set_blocked((1, 0), true).unwrap();
    assert_eq!(flow.cost(&level, &(3, 0)), Err(SearchError::Stale));
}

#[test]
fn a_graph_that_only_borrows_a_version_is_another_graph() {
    struct Copycat<'a>(&'a Grid);

    impl Graph for Copycat<'_> {
        type Node = Point;
        type Cost = f64;
        fn neighbors(&self, node: &Point) -> impl IntoIterator<Item = (Point, f64)> {
            self.0.neighbors(node)
        }
        fn version(&self) -> Version {
            self.0.version()
        }
    }

    let grid = Grid::new(4, 4).unwrap();
    let field = DistanceField::new(&grid, [(0, 0)], None).unwrap();
    assert_eq!(field.cost(&Copycat(&grid), &(1, 0)), Err(SearchError::Stale));
    let mut search = Searcher::new().begin(Query::new((0, 0), (3, 3)));
    assert_eq!(search.advance(&grid, 2), Ok(None));
    assert_eq!(search.advance(&Copycat(&grid), 2), Err(SearchError::Stale));
}

#[test]
fn one_agents_views_are_one_graph() {
    fn view(grid: &Grid, key: u64) -> GridView<'_, impl Fn(Point, f64) -> Option<f64>> {
        GridView::with_floor(grid, 1.0, |_, cost| Some(cost)).for_agent(key)
    }
    let mut grid = rooms();
    let mut planner = DStarLite::new(&view(&grid, 1), (200, 200), Heuristic::Diagonal).unwrap();
    let first = planner.plan(&view(&grid, 1), (0, 0)).unwrap();
    grid.set_blocked(first.nodes()[5], true).unwrap();
    let repaired = planner.plan(&view(&grid, 1), (0, 0)).unwrap();
    let for_another = planner.plan(&view(&grid, 2), (0, 0)).unwrap();
    assert_eq!(repaired.cost(), for_another.cost());
    assert!(repaired.expanded() * 20 < for_another.expanded(), "{}", repaired.expanded());
}

#[test]
fn a_declared_closure_expands_what_the_built_in_heuristic_does() {
    let grid = rooms();
    let closure = |a: &Point, b: &Point| Heuristic::Diagonal.estimate(&grid, a, b);
    for weight in [1.0, 3.0] {
        let built_in = astar(&grid, (0, 0), (300, 90), Heuristic::Diagonal, weight);
        assert_eq!(astar(&grid, (0, 0), (300, 90), Consistent(closure), weight), built_in);
    }
}

#[test]
fn landmarks_compose_and_can_be_kept() {
    let mut grid = Grid::from_fn(40, 40, |(x, y)| x == 20 && y < 38).unwrap();
    let (landmarks, start, goal) = (Arc::new(Landmarks::new(&grid).unwrap()), (10, 0), (30, 0));
    let expected = astar(&grid, start, goal, &*landmarks, 1.0).unwrap();
    assert_eq!(astar(&grid, start, goal, Landmarks::clone(&landmarks), 1.0).unwrap(), expected);
    let mut kept: Search<Point, f64, AStar<Arc<Landmarks>>> =
        Searcher::new().begin(Query::new(start, goal).astar(landmarks.clone(), 1.0));
    assert_eq!(kept.advance(&grid, usize::MAX), Ok(Some(&expected)));

    assert!((60.0..=expected.cost()).contains(&landmarks.estimate(&grid, &start, &goal)));
    grid.set_blocked((20, 0), false).unwrap();
    assert_eq!(landmarks.estimate(&grid, &start, &goal), 20.0);
}

#[test]
fn views_and_reversed_graphs_can_be_prepared() {
    let grid: Grid = ".3./...".parse().unwrap();
    let view = GridView::new(&grid, |_, cost| (cost < 3.0).then_some(cost)).unwrap();
    assert_eq!(view.all_nodes().into_iter().count(), 5);
    assert_eq!(HubLabels::new(&&view).unwrap().cost(&view, (0, 0), (2, 0)), Ok(4.0));
    let back = Reversed(&grid);
    assert_eq!(HubLabels::new(&back).unwrap().cost(&back, (1, 0), (0, 0)), Ok(3.0));
}

#[test]
fn durations_are_costs() {
    let nanos = Duration::from_nanos;
    let graph =
        EdgeList(vec![(0, 1, nanos(700_000_001)), (1, 2, nanos(2)), (0, 2, nanos(700_000_004))]);
    let path = astar(&graph, 0, 2, Landmarks::new(&graph).unwrap(), 1.0).unwrap();
    assert_eq!((Vec::from_iter(&path), path.cost()), (vec![&0, &1, &2], nanos(700_000_003)));
    let converted = [1.9e-9, 2e-9, -1.0, 1e30].map(<Duration as Cost>::from_f64);
    assert_eq!(converted, [nanos(1), nanos(2), Duration::ZERO, Duration::MAX]);
}
