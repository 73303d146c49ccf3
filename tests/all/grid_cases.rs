//! Small grids with known answers.

use std::f64::consts::SQRT_2;

use starpath::Moves::*;
use starpath::*;

use crate::engines;
use crate::oracle::{RULES, World, assert_close};

const REFERENCE: &str = "S........./........../........../.########./........../\
                         ........../...####.../...####.../...####.../.........G";

/// The grid, and where its `S` and `G` are.
pub fn marked(text: &str, moves: Moves) -> (Grid, Point, Point) {
    let find = |mark| {
        let places = text.split('/').zip(0..).map(|(row, y)| Some((row.find(mark)? as i32, y)));
        places.flatten().next().unwrap()
    };
    (text.parse::<Grid>().unwrap().with_moves(moves), find('S'), find('G'))
}

#[track_caller]
pub fn check_every_engine(grid: &Grid, ends: (Point, Point), optimum: Option<f64>) {
    engines::check_all(&World::of(grid), grid, ends, optimum);
}

#[test]
fn known_costs() {
    for (text, moves, optimum) in [
        (REFERENCE, Four, Some(18.0)),
        (REFERENCE, Eight, Some(12.0 + 3.0 * SQRT_2)),
        ("S..../.##../...../..##./....G", Four, Some(8.0)),
        ("S#/#G", Four, None),
        ("S#/#G", Eight, None),
        ("S#/#G", EightCutCorners, None),
        ("S#/#G", EightSqueeze, Some(SQRT_2)),
        ("S#/.G", Eight, Some(2.0)),
        ("S#/.G", EightCutCorners, Some(SQRT_2)),
        ("S9G/...", Eight, Some(2.0 * SQRT_2)),
        ("S../##./G..", Four, Some(6.0)),
    ] {
        let (grid, start, goal) = marked(text, moves);
        check_every_engine(&grid, (start, goal), optimum);
    }
}

#[test]
fn a_cheap_road_is_worth_a_detour() {
    let (mut grid, start, goal) = marked("S...G/.....", Four);
    (0..5).for_each(|x| grid.set_cost((x, 1), 0.1).unwrap());
    check_every_engine(&grid, (start, goal), Some(1.5));
}

#[test]
fn a_start_that_is_the_goal() {
    check_every_engine(&".".parse().unwrap(), ((0, 0), (0, 0)), Some(0.0));
    for (name, engine) in engines::all() {
        let error = SearchError::Blocked { endpoint: Endpoint::Start, point: (0, 0) };
        assert_eq!(engine(&"#".parse().unwrap(), (0, 0), (0, 0)), Err(error), "{name}");
    }
}

#[test]
fn endpoints_out_of_bounds() {
    let grid = Grid::new(5, 2).unwrap();
    check_every_engine(&grid, ((0, 0), (4, 1)), Some(3.0 + SQRT_2));
    for point in [(1, 4), (5, 0), (-1, 0), (i32::MAX, 0), (i32::MIN, i32::MIN)] {
        let error =
            |endpoint| Err(SearchError::OutOfBounds { endpoint, point, width: 5, height: 2 });
        for (name, engine) in engines::all() {
            assert_eq!(engine(&grid, point, (0, 0)), error(Endpoint::Start), "{name}");
            assert_eq!(engine(&grid, (0, 0), point), error(Endpoint::Goal), "{name}");
        }
        assert_eq!(grid.neighbors(&point).into_iter().count(), 0);
        assert_eq!((grid.cost(&point, &(0, 0)), grid.is_free(point)), (None, false));
    }
}

#[test]
fn the_longest_sides_allowed() {
    let last = Grid::MAX_SIDE - 1;
    for moves in [Four, Eight] {
        let wide = Grid::new(Grid::MAX_SIDE, 1).unwrap().with_moves(moves);
        check_every_engine(&wide, ((0, 0), (last, 0)), Some(last.into()));
        let tall = Grid::new(1, Grid::MAX_SIDE).unwrap().with_moves(moves);
        check_every_engine(&tall, ((0, last), (0, 0)), Some(last.into()));
    }
}

#[test]
fn heuristics_and_weights_on_the_reference_map() {
    let (grid, start, goal) = marked(REFERENCE, Eight);
    let run = |heuristic, weight| astar(&grid, start, goal, heuristic, weight).unwrap();
    let diagonal = run(Heuristic::Diagonal, 1.0);
    assert!(run(Heuristic::Euclidean, 1.0).expanded() >= diagonal.expanded());
    assert!(run(Heuristic::Diagonal, 2.0).expanded() < diagonal.expanded());
    assert_eq!(run(Heuristic::Diagonal, 2.0).bound(), 2.0);
    assert_eq!(run(Heuristic::Manhattan, 2.0).bound(), 2.0 * SQRT_2);
    let four = grid.with_moves(Four);
    assert_eq!(astar(&four, start, goal, Heuristic::Manhattan, 1.0).unwrap().bound(), 1.0);
}

#[test]
fn open_ground_is_crossed_in_a_straight_run() {
    for (moves, cost) in RULES.into_iter().flat_map(|moves| [(moves, 1.0), (moves, 0.1)]) {
        let grid = Grid::new(500, 500).unwrap().with_moves(moves).with_costs(|_| cost).unwrap();
        let heuristic = if moves == Four { Heuristic::Manhattan } else { Heuristic::Diagonal };
        for (start, goal) in [
            ((0, 0), (499, 499)),
            ((0, 0), (499, 250)),
            ((499, 499), (250, 0)),
            ((0, 499), (499, 250)),
            ((499, 0), (0, 250)),
            ((0, 0), (250, 499)),
        ] {
            let path = astar(&grid, start, goal, heuristic, 1.0).unwrap();
            assert!(path.expanded() <= 2 * path.nodes().len(), "{moves:?}: {}", path.expanded());
        }
    }
}

#[test]
fn bad_weights() {
    let grid = Grid::new(2, 2).unwrap();
    for weight in [f64::NAN, f64::INFINITY, 0.999, 0.0, -1.0] {
        let error = astar(&grid, (0, 0), (0, 0), Heuristic::Diagonal, weight).unwrap_err();
        assert!(matches!(error, SearchError::BadWeight { .. }));
        assert!(error.to_string().contains(&weight.to_string()));
    }
}

#[test]
fn bad_grids() {
    let ragged = GridError::Ragged { row: 1, length: 1, expected: 2 };
    assert_eq!(Grid::from_rows([vec![0, 0], vec![0]]), Err(ragged));
    assert_eq!("../.".parse::<Grid>(), Err(ragged));
    assert_eq!(Grid::from_rows([[0, 2]]), Err(GridError::BadValue { point: (1, 0), value: 2 }));
    assert_eq!("../.é".parse::<Grid>(), Err(GridError::BadSymbol { point: (1, 1), symbol: 'é' }));
    assert_eq!("0".parse::<Grid>(), Err(GridError::BadSymbol { point: (0, 0), symbol: '0' }));
    for empty in [Grid::from_rows([[0; 0]]), "\n".parse(), Grid::new(0, 1), Grid::new(3, -1)] {
        assert!(matches!(empty, Err(GridError::Empty { .. })));
    }
    let endless = Grid::from_rows(std::iter::repeat([0]));
    for huge in
        [Grid::new(32_768, 1), Grid::new(16_385, 16_384), Grid::new(i32::MAX, i32::MAX), endless]
    {
        assert!(matches!(huge, Err(GridError::TooLarge { .. })));
    }
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut grid: Grid = ".3/#.".parse().unwrap();
    let before = grid.clone();
    for cost in [0.0, -1.0, f64::NAN, f64::INFINITY, 1e16, 1e-13] {
        assert!(matches!(
            grid.set_cost((1, 0), cost),
            Err(GridError::BadCost { point: (1, 0), .. })
        ));
        assert!(grid.clone().with_costs(|_| cost).is_err());
    }
    assert!(matches!(grid.set_blocked((2, 0), true), Err(GridError::OutOfBounds { .. })));
    assert!(matches!(grid.set_cost((0, -1), 2.0), Err(GridError::OutOfBounds { .. })));
    assert_eq!(grid, before);
}

#[test]
fn the_heuristic_recovers_when_the_last_road_goes() {
    let mut grid = Grid::new(60, 60).unwrap();
    let run = |grid: &Grid| astar(grid, (0, 0), (59, 30), Heuristic::Diagonal, 1.0).unwrap();
    let before = run(&grid);
    grid.set_cost((0, 59), 0.25).unwrap();
    assert!(run(&grid).expanded() > before.expanded());
    grid.set_cost((0, 59), 1.0).unwrap();
    assert_eq!(run(&grid), before);
}

#[test]
fn eight_threads_share_one_grid() {
    let grid = Grid::from_fn(70, 70, |(x, y)| x % 9 == 4 && (x + y) % 13 != 0).unwrap();
    let solve = |grid: &Grid| {
        engines::all().map(|(_, engine)| engine(grid, (0, 0), (69, 69))).collect::<Vec<_>>()
    };
    let alone = solve(&grid.clone());
    assert_close(
        alone[0].as_ref().unwrap().cost(),
        World::of(&grid).optimum((0, 0), (69, 69)).unwrap(),
    );
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| assert_eq!(solve(&grid), alone));
        }
    });
}

#[test]
fn a_panic_in_a_closure_leaves_everything_usable() {
    use std::panic::{AssertUnwindSafe, catch_unwind};
    let (grid, start, goal) = marked(REFERENCE, Eight);
    let expected = astar(&grid, start, goal, Heuristic::Diagonal, 1.0);
    let faulty = |node: &Point, _: &Point| if node.1 == 5 { panic!("on purpose") } else { 0.0 };
    let mut searcher = Searcher::new();
    assert!(catch_unwind(|| astar(&grid, start, goal, faulty, 1.0)).is_err());
    assert!(
        catch_unwind(AssertUnwindSafe(|| searcher.astar(&grid, start, goal, faulty, 1.0).is_ok()))
            .is_err()
    );
    assert_eq!(astar(&grid, start, goal, Heuristic::Diagonal, 1.0), expected);
    assert_eq!(searcher.astar(&grid, start, goal, Heuristic::Diagonal, 1.0).cloned(), expected);
}
