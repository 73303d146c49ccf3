//! What is allocated, and when.

use allocation_counter::measure;
use starpath::*;

pub const SIDE: i32 = 512;
pub const CELLS: f64 = (SIDE * SIDE) as f64;

pub fn rooms() -> Grid {
    Grid::from_fn(SIDE, SIDE, |(x, y)| {
        (x % 32 == 31 && y % 32 != 9) || (y % 32 == 31 && x % 32 != 20)
    })
    .unwrap()
}

/// What `make` gives, and the most bytes a cell that it held at once.
pub fn peak_per_cell<T>(make: impl FnOnce() -> T) -> (T, f64) {
    let mut made = None;
    let peak = measure(|| made = Some(make())).bytes_max;
    (made.unwrap(), peak as f64 / CELLS)
}

#[test]
fn a_grid_takes_two_bytes_a_cell_and_a_search_sixteen() {
    let (grid, size) = peak_per_cell(|| {
        let mut grid = rooms();
        (0..SIDE * 40).for_each(|n| grid.set_blocked((1, 1), n % 2 == 0).unwrap());
        grid
    });
    assert!(size <= 2.0, "{size}");
    let (found, scratch) = peak_per_cell(|| astar(&grid, (0, 0), (500, 500), Heuristic::Zero, 1.0));
    assert!(found.is_ok() && scratch <= 16.0, "{scratch}");
}

#[test]
fn a_warm_searcher_allocates_nothing() {
    let (grid, mut searcher) = (rooms(), Searcher::new());
    let plane = FnGraph::new(|&(x, y): &Point| [((x + 1, y), 1.0), ((x, y + 1), 1.5)]);
    let mut work = || {
        for goal in [(500, 500), (3, 3), (200, 40)] {
            assert!(searcher.astar(&grid, (0, 0), goal, Heuristic::Diagonal, 1.0).is_ok());
            assert!(searcher.run(&plane, &Query::new((0, 0), (goal.0 / 4, goal.1 / 4))).is_ok());
        }
    };
    work();
    // A large field takes the grid's spare memory, but not the searcher's.
    FlowField::new(&grid, [(0, 0)], None).unwrap();
    assert_eq!(measure(work).count_total, 0);
}

#[test]
fn a_small_range_on_a_large_grid_is_small() {
    let grid = rooms();
    let range = || DistanceField::new(&grid, [(9, 9)], Some(5.0)).unwrap();
    range();
    assert!(peak_per_cell(range).1 < 0.1);
}

#[test]
fn a_new_searcher_or_search_borrows_the_grids_memory() {
    let (grid, query) = (rooms(), Query::new((0, 0), (9, 5)).astar(Heuristic::Diagonal, 1.0));
    let work = || {
        assert!(Searcher::new().run(&grid, &query).is_ok());
        assert!(Searcher::new().begin(query.clone()).advance(&grid, 2).is_ok());
    };
    work();
    assert!(peak_per_cell(work).1 < 0.01);
}

#[test]
fn a_short_search_does_not_pay_for_a_high_index() {
    struct Line;

    impl Graph for Line {
        type Node = u32;
        type Cost = u32;
        fn neighbors(&self, &n: &u32) -> impl IntoIterator<Item = (u32, u32)> {
            [(n + 1, 1), (n.saturating_sub(1), 1)]
        }
        fn index(&self, &n: &u32) -> Option<usize> {
            Some(n as usize)
        }
    }

    let short = || assert_eq!(dijkstra(&Line, 9_000_000, 9_000_009).unwrap().cost(), 9);
    assert!(measure(short).bytes_max < 20_000);
    // A long one moves to the array part of the way, and must still know the nodes before.
    assert_eq!(dijkstra(&Line, 50_000, 51_000).unwrap().expanded(), 1999);
}
