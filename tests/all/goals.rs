//! Areas and long lists of goals.

use proptest::prelude::*;
use starpath::algorithm::Algorithm;
use starpath::*;

use crate::oracle::{World, assert_close};
use crate::queries::check_slices;
use crate::random::{seeded, worlds};
use crate::resources::rooms;

/// Holds an exact query to the cheapest of `goals`, of which at least one must be free.
#[track_caller]
fn check<A: Algorithm<Grid>>(
    world: &World,
    grid: &Grid,
    start: Point,
    goals: &[Point],
    query: Query<Point, A>,
) {
    let costs = world.distances_from(&[start]);
    let optimum = goals.iter().filter_map(|goal| costs.get(goal).copied()).reduce(f64::min);
    match (Searcher::new().run(grid, &query), optimum) {
        (Ok(path), Some(optimum)) => {
            world.check_walk(path);
            assert_close(path.cost(), optimum);
            assert!(path.nodes()[0] == start && goals.contains(path.nodes().last().unwrap()));
        }
        (Err(SearchError::NoPath { .. }), None) => {}
        (found, _) => {
            panic!("expected {optimum:?} from {start:?} to {goals:?}: {found:?}\n{world}")
        }
    }
}

#[track_caller]
fn check_every_engine(
    world: &World,
    grid: &Grid,
    start: Point,
    goals: &[Point],
    query: Query<Point>,
) {
    check(world, grid, start, goals, query.clone());
    check(world, grid, start, goals, query.clone().jps());
    check(world, grid, start, goals, query.clone().fastest());
    check(world, grid, start, goals, query.clone().astar(Heuristic::Diagonal, 1.0));
    check(world, grid, start, goals, query.clone().astar(Heuristic::Euclidean, 1.0));
    check(
        world,
        grid,
        start,
        goals,
        query.clone().astar(Landmarks::build(grid, 1, |_| ()).unwrap(), 1.0),
    );
    check_slices(grid, &Searcher::new(), query.jps(), 2);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn an_area_is_reached_at_its_cheapest_cell((mut world, mut random) in worlds(60)) {
        let mut grid = world.grid();
        for _ in 0..3 {
            let (start, a) = (world.likely_free(&mut random), world.point(&mut random));
            prop_assume!(world.is_free(start));
            let b = ((a.0 + random.i32(-6..7)).clamp(0, world.width - 1), (a.1 + random.i32(-6..7)).clamp(0, world.height - 1));
            let squared = [0, 1, 2, 5, 50, 400][random.usize(..6)];
            let gap = |at: i32, a: i32, b: i32| (a.min(b) - at).max(at - a.max(b)).max(0);
            let is_near = |&(x, y): &Point| gap(x, a.0, b.0).pow(2) + gap(y, a.1, b.1).pow(2) <= squared;
            let goals = Vec::from_iter(world.points().filter(is_near));
            check_every_engine(&world, &grid, start, &goals, Query::near(start, [a, b], f64::from(squared).sqrt()));
            world.apply(&mut grid, world.edit(&mut random));
        }
    }

    #[test]
    fn blocked_goals_are_passed_over((world, mut random) in worlds(60)) {
        let (start, (x, y)) = (world.likely_free(&mut random), world.point(&mut random));
        let (count, spread) = ([2, 5, 12, 100][random.usize(..4)], [2, 6, 60][random.usize(..3)]);
        let scattered = (0..count).map(|_| (x + random.i32(-spread..spread), y + random.i32(-spread..spread)));
        let goals = Vec::from_iter(scattered.filter(|&goal| world.contains(goal)));
        prop_assume!(world.is_free(start) && goals.iter().any(|&goal| world.is_free(goal)));
        check_every_engine(&world, &world.grid(), start, &goals, Query::many([start], goals.clone()));
    }
}

#[test]
fn more_goals_take_no_more_expansions() {
    let (grid, start) = (rooms(), (3, 3));
    let square = |side: i32| (0..side * side).map(move |n| (400 + n % side, 300 + n / side));
    let expansions = |query: Query<Point>| {
        let stepped = Searcher::new()
            .run(&grid, &query.clone().astar(Heuristic::Diagonal, 1.0))
            .unwrap()
            .expanded();
        [stepped, Searcher::new().run(&grid, &query.jps()).unwrap().expanded()]
    };
    let one = expansions(Query::new(start, (400, 300)));
    assert!(one[1] * 50 < one[0]);
    let sparse = square(90).filter(|&(x, y)| (x * y) % 3 == 0);
    let area = Query::near(start, [(402, 302), (440, 340)], 2.0);
    for query in [
        Query::many([start], square(5)),
        Query::many([start], square(17)),
        Query::many([start], sparse),
        area,
    ] {
        let many = expansions(query);
        assert!(many[0] < one[0] * 5 / 4 && many[1] < one[1] * 5 / 4, "{many:?} against {one:?}");
    }
}

#[test]
fn bad_goals_are_named() {
    let grid: Grid = ".##".parse().unwrap();
    for (query, cause) in [
        (Query::many([(0, 0)], [(1, 0), (2, 0)]), "the goal (1, 0) is blocked"),
        (Query::near((0, 0), [(1, 0), (3, 0)], 1.0), "(3, 0) is out of bounds"),
        (Query::near((0, 0), [(i32::MIN, 0), (i32::MAX, 0)], 1.0), "out of bounds"),
        (Query::near((0, 0), [(1, 0), (2, 0)], f64::NAN), "range is NaN"),
        (Query::near((0, 0), [(1, 0), (2, 0)], -1.0), "range is -1"),
        (Query::near((0, 0), [(1, 0), (2, 0)], 0.0), "unreachable"),
    ] {
        let message = Searcher::new().run(&grid, &query.jps()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let anywhere = Query::near((0, 0), [(2, 0), (2, 0)], f64::INFINITY).jps();
    assert_eq!(Searcher::new().run(&grid, &anywhere).unwrap().nodes(), [(0, 0)]);
}

#[test]
fn a_start_that_is_a_goal_wins_on_dear_ground_too() {
    let grid =
        Grid::new(6, 1).unwrap().with_costs(|(x, _)| if x == 0 { 1e-10 } else { 1e6 }).unwrap();
    for starts in [[(2, 0), (4, 0)], [(4, 0), (2, 0)]] {
        let query = Query::many(starts, [(5, 0), (2, 0)]);
        assert_eq!(Searcher::new().run(&grid, &query).map(Path::cost), Ok(0.0));
    }
}

#[test]
fn of_goals_that_are_equally_few_steps_away_the_cheapest_wins() {
    let grid: Grid = "2.3".parse().unwrap();
    for grid in [grid, "3.2".parse().unwrap()] {
        let query = Query::many([(1, 0)], [(0, 0), (2, 0)]).bfs();
        assert_eq!(Searcher::new().run(&grid, &query).map(Path::cost), Ok(2.0));
    }
}

#[test]
fn a_dear_end_to_an_area_does_not_flood_the_map() {
    let mut grid = Grid::new(200, 200).unwrap();
    [(50, 50), (51, 50)].into_iter().for_each(|cell| grid.set_cost(cell, 1e4).unwrap());
    let (mut searcher, into) = (Searcher::new(), Query::near((5, 50), [(50, 50), (51, 50)], 0.0));
    for path in [
        searcher.run(&grid, &into.clone().astar(Heuristic::Diagonal, 1.0)).unwrap().clone(),
        searcher.run(&grid, &into.jps()).unwrap().clone(),
    ] {
        assert!(path.cost() == 10_044.0 && path.expanded() < 100, "{path:?}");
    }
    let beside = Query::near((5, 60), [(60, 60); 2], 1.0).astar(Heuristic::Diagonal, 1.0);
    let path = searcher.run(&grid, &beside.end_costs(|_: &_| 0.0, |_: &_| 1e4)).unwrap();
    assert!(path.cost() == 10_054.0 && path.expanded() < 100, "{path:?}");
}

#[test]
fn a_cheaper_end_that_opens_in_an_area_is_taken() {
    let mut grid = Grid::from_fn(40, 9, |cell| cell == (31, 4)).unwrap();
    let last = |&cell: &Point| if cell == (31, 4) { 1.0 } else { 100.0 };
    let query = Query::near((0, 4), [(30, 4); 2], 1.0).astar(Heuristic::Diagonal, 1.0);
    let mut search = Searcher::new().begin(query.end_costs(|_: &_| 0.0, last));
    assert_eq!(search.advance(&grid, 5), Ok(None));
    grid.set_blocked((31, 4), false).unwrap();
    assert_eq!(search.advance(&grid, 1000).unwrap().unwrap().cost(), 32.0);
}

#[test]
fn open_ground_is_crossed_in_a_line_to_an_area_or_many_goals() {
    let (grid, mut searcher) = (Grid::new(500, 300).unwrap(), Searcher::new());
    let areas = [1.0, 5.0, 40.0].map(|range| Query::near((5, 5), [(450, 200); 2], range));
    let slope = Query::many([(5, 5)], (0..20).map(|n| (450 + n, 220 - n)));
    for query in areas.into_iter().chain([slope]) {
        let optimum = searcher.run(&grid, &query).unwrap().cost();
        let path = searcher.run(&grid, &query.astar(Heuristic::Diagonal, 1.0)).unwrap();
        assert!(path.cost() == optimum && path.expanded() < 2000, "{}", path.expanded());
    }
}

#[test]
fn a_sliced_search_refuses_an_area_far_off_the_grid() {
    let query = Query::near((0, 0), [(i32::MIN, 0), (i32::MAX, 0)], 0.0);
    let mut search = Searcher::new().begin(query);
    let refusal = search.advance(&Grid::new(9, 9).unwrap(), 9);
    assert!(matches!(refusal, Err(SearchError::OutOfBounds { .. })), "{refusal:?}");
}
