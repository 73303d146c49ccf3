//! Barriers and links, in small cases. Every random world may have them too.

use std::f64::consts::SQRT_2;

use starpath::*;

use crate::engines;
use crate::oracle::{RULES, World};
use crate::resources::{peak_per_cell, rooms};

pub fn fence(grid: &mut Grid, a: Point, b: Point) {
    grid.set_barrier(a, b, true).unwrap();
    grid.set_barrier(b, a, true).unwrap();
}

#[track_caller]
fn check(grid: &Grid, ends: (Point, Point), optimum: Option<f64>) {
    engines::check_all(&World::of(grid), grid, ends, optimum);
    assert_eq!(grid.is_reachable(ends.0, ends.1), optimum.is_some());
}

#[test]
fn each_rule_has_its_own_way_past_a_barrier() {
    // One detour is barred. The other is free, or a wall.
    for (text, costs) in [
        ("../..", [Some(2.0), Some(2.0), Some(SQRT_2), Some(SQRT_2)]),
        ("../#.", [None, None, None, Some(SQRT_2)]),
    ] {
        for (moves, cost) in RULES.into_iter().zip(costs) {
            let mut grid = text.parse::<Grid>().unwrap().with_moves(moves);
            grid.set_barrier((0, 0), (1, 0), true).unwrap();
            check(&grid, ((0, 0), (1, 1)), cost);
        }
    }
}

#[test]
fn a_ledge_goes_one_way() {
    let mut grid = Grid::new(70, 70).unwrap();
    (0..70).for_each(|x| grid.set_barrier((x, 64), (x, 63), true).unwrap());
    check(&grid, ((5, 0), (5, 69)), Some(69.0));
    check(&grid, ((5, 69), (5, 0)), None);
    assert!(grid.has_line_of_sight((0, 0), (9, 69)) && !grid.has_line_of_sight((9, 69), (0, 0)));
}

#[test]
fn a_link_behind_the_start_beats_a_goal_in_plain_sight() {
    let mut grid = Grid::new(60, 3).unwrap();
    grid.set_link((0, 1), (59, 1), Some(1e-12)).unwrap();
    check(&grid, ((4, 1), (55, 1)), Some(8.0));
    check(&grid, ((55, 1), (4, 1)), Some(51.0));
    let path = theta_star(&grid, (4, 1), (55, 1)).unwrap();
    assert_eq!(path.nodes(), [(4, 1), (0, 1), (59, 1), (55, 1)]);
    assert_eq!(find_path(&grid, (4, 1), (55, 1)).unwrap().turning_points(), path.nodes());

    grid.set_blocked((59, 1), true).unwrap();
    check(&grid, ((4, 1), (55, 1)), Some(51.0));
}

#[test]
fn a_line_is_never_mistaken_for_a_link() {
    let mut grid = Grid::new(9, 1).unwrap();
    grid.set_link((0, 0), (8, 0), Some(99.0)).unwrap();
    grid.set_link((1, 0), (2, 0), Some(1.0)).unwrap();
    let cells = find_path(&grid, (0, 0), (8, 0)).unwrap().into_nodes();
    let any_angle = theta_star(&grid, (0, 0), (8, 0)).unwrap().into_nodes();
    for points in [smooth::shorten(&grid, &cells).unwrap(), any_angle, cells] {
        assert!(points.windows(2).all(|leg| !grid.takes_link(leg[0], leg[1])), "{points:?}");
    }
}

#[test]
fn links_leave_the_heuristic_of_use() {
    let mut grid = Grid::new(400, 400).unwrap();
    for (a, b) in [((20, 20), (380, 380)), ((20, 380), (380, 20)), ((200, 5), (5, 200))] {
        grid.set_link(a, b, Some(1.0)).unwrap();
        grid.set_link(b, a, Some(1.0)).unwrap();
    }
    for (start, goal) in [((30, 40), (350, 370)), ((150, 150), (250, 220))] {
        let path = astar(&grid, start, goal, Heuristic::Diagonal, 1.0).unwrap();
        assert!(path.expanded() <= 2 * path.nodes().len(), "{}", path.expanded());
    }
}

#[test]
fn a_long_fence_costs_a_jump_no_more_than_a_wall() {
    let mut grid = Grid::new(200, 200).unwrap();
    (20..180).for_each(|y| fence(&mut grid, (99, y), (100, y)));
    let expanded = jps(&grid, (10, 90), (190, 110)).unwrap().expanded();
    assert!(expanded < 30, "{expanded}");
}

#[test]
fn bad_barriers_and_links_are_named_and_change_nothing() {
    let mut grid = Grid::new(4, 4).unwrap();
    let before = grid.version();
    for (refusal, cause) in [
        (grid.set_barrier((0, 0), (1, 1), true), "(0, 0) to (1, 1)"),
        (grid.set_barrier((0, 0), (0, 0), true), "side by side"),
        (grid.set_barrier((0, 0), (2, 0), false), "side by side"),
        (grid.set_barrier((0, 0), (-1, 0), true), "(-1, 0) is out of bounds"),
        (grid.set_link((0, 0), (4, 0), Some(1.0)), "(4, 0) is out of bounds"),
        (grid.set_link((i32::MIN, 0), (0, 0), None), "out of bounds"),
        (grid.set_link((0, 0), (3, 3), Some(0.0)), "cannot cost 0"),
        (grid.set_link((0, 0), (3, 3), Some(f64::NAN)), "cannot cost NaN"),
        (grid.set_link((0, 0), (3, 3), Some(f64::INFINITY)), "cannot cost inf"),
    ] {
        let message = refusal.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!((grid.version(), &grid), (before, &Grid::new(4, 4).unwrap()));
}

#[test]
fn a_map_file_refuses_them_and_a_picture_shows_them() {
    let folder = tempfile::tempdir().unwrap();
    let write = |grid: &Grid| movingai::write_map(folder.path().join("a.map"), grid);
    let (mut fenced, mut linked) = (Grid::new(5, 1).unwrap(), Grid::new(5, 1).unwrap());
    fenced.set_barrier((0, 0), (1, 0), true).unwrap();
    linked.set_link((1, 0), (3, 0), Some(1.0)).unwrap();
    assert!(write(&fenced).unwrap_err().cause.contains("barrier from (0, 0)"));
    assert!(write(&linked).unwrap_err().cause.contains("link from (1, 0)"));

    assert!(Svg::new(&fenced).to_string().contains("M0.95 0.00l0 1"));
    let picture = Svg::new(&linked).path(&[(0, 0), (1, 0), (3, 0), (4, 0)]).to_string();
    assert!(picture.contains("M1.5 0.5L3.5 0.5") && picture.matches("<polyline").count() == 2);

    fenced.set_barrier((0, 0), (1, 0), false).unwrap();
    assert_eq!(write(&fenced), Ok(()));
}

#[test]
fn they_take_two_bytes_a_cell() {
    let mut grid = rooms();
    let ((), size) = peak_per_cell(|| fence(&mut grid, (1, 1), (1, 2)));
    assert!(size < 2.1, "{size}");
}

#[test]
fn a_link_that_lies_between_a_few_goals_is_not_overlooked() {
    let mut grid = Grid::new(8, 4).unwrap();
    grid.set_link((1, 2), (2, 2), Some(0.25)).unwrap();
    let query = Query::many([(1, 3)], [(7, 1), (0, 0), (3, 2)]).astar(Heuristic::Diagonal, 1.0);
    assert_eq!(Searcher::new().run(&grid, &query).unwrap().cost(), 2.25);
}
