//! Several goals, limits, closest approach, slices and batches.

use std::f64::consts::SQRT_2;

use proptest::prelude::*;
use starpath::algorithm::Algorithm;
use starpath::*;

use crate::oracle::{assert_close, close};
use crate::random::{seeded, worlds};

#[test]
fn the_cheapest_goal_wins() {
    let query = Query::many([(0, 0)], [(11, 11), (3, 1)]).astar(Heuristic::Diagonal, 1.0);
    let path = Searcher::new().run(&Grid::new(12, 12).unwrap(), &query).unwrap().clone();
    assert_eq!(path.nodes().last(), Some(&(3, 1)));
    assert_close(path.cost(), 2.0 + SQRT_2);
}

#[test]
fn the_closest_approach_to_a_wall_is_the_cheapest_of_its_neighbours() {
    let grid = Grid::from_fn(5, 5, |point| point == (2, 2)).unwrap();
    let mut searcher = Searcher::new().closest_approach(true);
    for heuristic in
        [Heuristic::Diagonal, Heuristic::Chebyshev, Heuristic::Euclidean, Heuristic::Zero]
    {
        let path = searcher.astar(&grid, (0, 2), (2, 2), heuristic, 1.0).unwrap();
        assert_eq!((path.nodes(), path.is_partial()), (&[(0, 2), (1, 2)][..], true));
    }
}

#[test]
fn bad_queries_are_named() {
    let grid = Grid::new(3, 3).unwrap();
    let refusal =
        |searcher: &mut Searcher<_, _>, query| searcher.run(&grid, &query).unwrap_err().to_string();
    assert_eq!(refusal(&mut Searcher::new(), Query::many([], [(0, 0)])), "no start was given");
    assert_eq!(refusal(&mut Searcher::new(), Query::many([(0, 0)], [])), "no goal was given");
    assert!(
        refusal(&mut Searcher::new(), Query::many([(0, 0)], [(1, 1), (3, 3)]))
            .contains("goal (3, 3)")
    );
    for limit in [-1.0, f64::NAN] {
        assert!(
            refusal(&mut Searcher::new().max_cost(limit), Query::new((0, 0), (1, 1)))
                .contains("cost limit")
        );
    }
}

#[test]
fn a_limit_ends_the_search_of_an_endless_graph() {
    let (line, query) = (FnGraph::new(|&n: &i64| [(n + 1, 1_u32)]), Query::new(0, -1));
    assert_eq!(
        Searcher::new().max_expansions(50).run(&line, &query),
        Err(SearchError::ExpansionLimit { expanded: 50 })
    );
    assert_eq!(
        Searcher::new().max_cost(9).run(&line, &query),
        Err(SearchError::CostLimit { expanded: 10 })
    );
}

#[test]
fn a_limit_that_cuts_nothing_off_leaves_no_path() {
    let grid: Grid = "..#.".parse().unwrap();
    let found = Searcher::new().max_cost(1.0).run(&grid, &Query::new((0, 0), (3, 0))).cloned();
    assert_eq!(found, Err(SearchError::NoPath { expanded: 2 }));
}

#[test]
fn a_sliced_search_refuses_another_grid() {
    let mut grid = Grid::new(9, 9).unwrap();
    let twin = grid.clone();
    let mut search = Searcher::new().begin(Query::new((0, 0), (8, 8)));
    assert_eq!(search.advance(&grid, 2), Ok(None));
    assert_eq!(search.advance(&Grid::new(9, 9).unwrap(), 2), Err(SearchError::Stale));
    assert_close(search.advance(&twin, 99).unwrap().unwrap().cost(), 8.0 * SQRT_2);
    grid.set_blocked((4, 4), true).unwrap();
    assert_eq!(search.advance(&grid, 2), Err(SearchError::Stale));
}

pub fn check_slices<A: Algorithm<Grid>>(
    grid: &Grid,
    searcher: &Searcher<Point, f64>,
    query: Query<Point, A>,
    size: usize,
) {
    let whole = searcher.clone().run(grid, &query).cloned();
    let mut search = searcher.clone().begin(query);
    assert!(search.advance(grid, 0).is_err() || search.expanded() == 0);
    let sliced = loop {
        let before = search.expanded();
        match search.advance(grid, size).map(Option::<&_>::cloned).transpose() {
            Some(result) => break result,
            None => assert_eq!(search.expanded(), before + size),
        }
        assert!(search.expanded_nodes().len() <= search.expanded());
    };
    assert_eq!(sliced, whole);
    assert_eq!(search.advance(grid, 1).map(|path| path.unwrap().clone()), whole);
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn many_starts_and_goals((world, mut random) in worlds(24)) {
        let goal_count = [2, 5, 20, 90][random.usize(..4)];
        let mut some = |count| {
            let points = (0..count).map(|_| world.point(&mut random));
            points.filter(|&point| world.is_free(point)).collect::<Vec<_>>()
        };
        let (starts, goals, grid) = (some(3), some(goal_count), world.grid());
        prop_assume!(!starts.is_empty() && !goals.is_empty());
        let costs = world.distances_from(&starts);
        let optimum = goals.iter().filter_map(|goal| costs.get(goal).copied()).reduce(f64::min);
        let mut searcher = Searcher::new();
        let listed = Query::many(starts.clone(), goals.clone()).astar(Heuristic::Diagonal, 1.0);
        let tested = Query::until(starts.clone(), |point| goals.contains(point)).astar(Heuristic::Diagonal, 1.0);
        for found in [searcher.run(&grid, &listed).cloned(), searcher.run(&grid, &tested).cloned()] {
            prop_assert_eq!(found.is_ok(), optimum.is_some());
            if let Ok(path) = found {
                world.check_walk(&path);
                assert_close(path.cost(), optimum.unwrap());
                prop_assert!(starts.contains(&path.nodes()[0]) && goals.contains(path.nodes().last().unwrap()));
            }
        }
    }

    #[test]
    fn limits_admit_exactly_what_fits((world, mut random) in worlds(24)) {
        let (grid, start, goal) = (world.grid(), world.likely_free(&mut random), world.likely_free(&mut random));
        let (Ok(path), Some(optimum)) = (dijkstra(&grid, start, goal), world.optimum(start, goal)) else { return Ok(()) };
        prop_assume!(start != goal);
        for (heuristic, weight) in [(Heuristic::Diagonal, 1.0), (Heuristic::Diagonal, 3.0), (Heuristic::Manhattan, 1.0)] {
            let within = |limit| Searcher::new().max_cost(limit).astar(&grid, start, goal, heuristic, weight).cloned();
            let just_enough = within(optimum).unwrap();
            world.check_walk(&just_enough);
            assert_close(just_enough.cost(), optimum);
            let is_refused = matches!(within(optimum * 0.999), Err(SearchError::CostLimit { .. }));
            prop_assert!(is_refused);
        }
        let after = |limit| Searcher::new().max_expansions(limit).run(&grid, &Query::new(start, goal)).cloned();
        let expanded = path.expanded() - 1;
        prop_assert_eq!(after(expanded), Err(SearchError::ExpansionLimit { expanded }));
        prop_assert_eq!(after(path.expanded()), Ok(path));
    }

    #[test]
    fn the_closest_approach_is_closest((world, mut random) in worlds(20), limit in 0.0..30.0) {
        let (grid, start, goal) = (world.grid(), world.likely_free(&mut random), world.point(&mut random));
        prop_assume!(world.is_free(start));
        let mut searcher = Searcher::new().closest_approach(true).max_cost(limit);
        let path = searcher.astar(&grid, start, goal, Heuristic::Chebyshev, 1.0).unwrap();
        let gap = |(x, y): Point| (x - goal.0).abs().max((y - goal.1).abs());
        let in_range = world.distances_from(&[start]).into_iter().filter(|&(_, cost)| cost <= limit);
        let (least_gap, cost) = in_range.map(|(point, cost)| (gap(point), cost)).min_by(|a, b| a.partial_cmp(b).unwrap()).unwrap();
        world.check_walk(path);
        prop_assert_eq!((gap(*path.nodes().last().unwrap()), path.is_partial()), (least_gap, least_gap > 0));
        prop_assert!(close(path.cost(), cost));
    }

    #[test]
    fn slices_give_the_very_same_result((world, mut random) in worlds(20), size in 1..20_usize) {
        let grid = world.grid();
        let query = Query::new(world.likely_free(&mut random), world.point(&mut random));
        let limited = Searcher::new().closest_approach(random.bool()).max_expansions(random.usize(..200));
        for searcher in [Searcher::new(), limited, Searcher::new().max_cost(9.0)] {
            check_slices(&grid, &searcher, query.clone().astar(Heuristic::Diagonal, 1.5), size);
            check_slices(&grid, &searcher, query.clone().greedy(Heuristic::Euclidean), size);
            check_slices(&grid, &searcher, query.clone(), size);
            check_slices(&grid, &searcher, query.clone().bfs(), size);
        }
    }
}

#[cfg(feature = "rayon")]
#[test]
fn a_batch_gives_the_same_results_in_order() {
    let mut random = fastrand::Rng::with_seed(5);
    let grid = Grid::from_fn(40, 40, |_| random.u8(..4) == 0).unwrap();
    let mut point = || (random.i32(0..41), random.i32(0..40));
    let queries: Vec<_> =
        (0..2000).map(|_| Query::new(point(), point()).astar(Heuristic::Diagonal, 1.0)).collect();
    let mut searcher = Searcher::new().max_expansions(300);
    let one_by_one: Vec<_> =
        queries.iter().map(|query| searcher.run(&grid, query).cloned()).collect();
    assert_eq!(searcher.batch(&grid, &queries), one_by_one);
}
