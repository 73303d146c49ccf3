//! Every grid operation on maps of three sizes, to show any corner that is slow or scales badly.

use std::hint::black_box;
use std::time::Instant;

use starpath::*;

use crate::Data;
use crate::maps::{is_wall, speckles};
use crate::yardstick::Yardstick;

/// Microseconds for one call: the mean over a few milliseconds, or a single long call.
fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    let (began, mut calls) = (Instant::now(), 0.0);
    while began.elapsed().as_millis() < 5 {
        black_box(work());
        calls += 1.0;
    }
    began.elapsed().as_secs_f64() * 1e6 / calls
}

pub fn warm<T>(mut work: impl FnMut() -> T) -> f64 {
    let first = time(&mut work);
    if first > 1e6 { first } else { time(work) }
}

pub fn once<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64() * 1e6)
}

/// Operations, and the microseconds that each takes.
pub type Times = Vec<(&'static str, f64)>;

fn measure(kind: &str, side: i32) -> Times {
    let make = || match kind {
        "costs" => Grid::new(side, side).unwrap().with_costs(speckles).unwrap(),
        _ => Grid::from_fn(side, side, |point| is_wall(kind, side, point)).unwrap(),
    };
    let mut grid = make();
    // A sealed corner gives an unreachable goal.
    [(1, 0), (1, 1), (0, 1)].into_iter().for_each(|wall| grid.set_blocked(wall, true).unwrap());
    grid.set_blocked((0, 0), false).unwrap();
    let mut diagonal = (4..side / 2).map(|n| ((n, n), (side / 2 - n + 4, side / 2)));
    let is_long = |&(a, b): &(Point, Point)| a != b && grid.is_reachable(a, b);
    let (start, far) =
        diagonal.find(is_long).unwrap_or((grid.nearest_free((9, 9)).unwrap(), (0, 0)));
    let cells = dijkstra(&grid, start, far).map_or(vec![start], Path::into_nodes);
    let (near, far) = (cells[10.min(cells.len() - 1)], cells[cells.len() - 1]);
    let (yardstick, text, diagonal) =
        (Yardstick::new(&grid), grid.to_string(), Heuristic::Diagonal);
    let [for_astar, for_find_path] = [grid.clone(), grid.clone()];
    let (hierarchy, hierarchy_build) = once(|| Hierarchy::new(&grid));
    let (index, index_build) = once(|| GridIndex::new(&grid).unwrap());
    let view = GridView::new(&grid, |_, cost| Some(cost)).unwrap();
    let corners = smooth::shorten(&grid, &cells).unwrap();
    let mut edited = grid.clone();
    vec![
        ("from_fn", time(make)),
        ("parse", time(|| text.parse::<Grid>())),
        ("set_blocked", warm(|| edited.set_blocked(near, edited.is_free(near)))),
        ("set_cost", warm(|| edited.set_cost(start, 5.0 - edited.cost_at(start).unwrap_or(1.0)))),
        ("short: first pathfinding", once(|| yardstick.astar(start, near)).1),
        ("short: first astar", once(|| astar(&for_astar, start, near, diagonal, 1.0)).1),
        ("short: first find_path", once(|| find_path(&for_find_path, start, near)).1),
        ("short: pathfinding", warm(|| yardstick.astar(start, near))),
        ("short: astar", warm(|| astar(&grid, start, near, diagonal, 1.0))),
        (
            "short: new Searcher",
            warm(|| Searcher::new().astar(&grid, start, near, diagonal, 1.0).is_ok()),
        ),
        (
            "short: new Search",
            warm(|| {
                Searcher::new()
                    .begin(Query::new(start, near).astar(diagonal, 1.0))
                    .advance(&grid, 999)
                    .is_ok()
            }),
        ),
        ("short: bfs", warm(|| bfs(&grid, start, near))),
        ("short: find_path", warm(|| find_path(&grid, start, near))),
        ("short: Hierarchy", warm(|| hierarchy.find_path(&grid, start, near))),
        ("short: GridIndex", warm(|| index.find_path(&grid, start, near))),
        (
            "short: DStarLite",
            warm(|| DStarLite::new(&grid, near, diagonal).unwrap().plan(&grid, start)),
        ),
        ("short: theta_star", warm(|| theta_star(&grid, start, near))),
        ("short: DistanceField", warm(|| DistanceField::new(&grid, [start], Some(5.0)))),
        ("long: first find_path", once(|| find_path(&for_find_path, start, far)).1),
        ("long: pathfinding", warm(|| yardstick.astar(start, far))),
        ("long: astar", warm(|| astar(&grid, start, far, diagonal, 1.0))),
        ("long: astar on a view", warm(|| astar(&view, start, far, diagonal, 1.0))),
        ("long: greedy", warm(|| greedy(&grid, start, far, diagonal))),
        ("long: jps", warm(|| jps(&grid, start, far))),
        ("long: find_path", warm(|| find_path(&grid, start, far))),
        ("long: Hierarchy", warm(|| hierarchy.find_path(&grid, start, far))),
        ("long: GridIndex", warm(|| index.find_path(&grid, start, far))),
        (
            "long: DStarLite",
            warm(|| DStarLite::new(&grid, far, diagonal).unwrap().plan(&grid, start)),
        ),
        ("long: theta_star", warm(|| theta_star(&grid, start, far))),
        ("long: shorten", warm(|| smooth::shorten(&grid, &cells))),
        ("long: catmull_rom", warm(|| smooth::catmull_rom(&grid, &corners, 0.5))),
        (
            "long: turning",
            warm(|| Searcher::new().run(&grid, &Query::new(start, far).turning(0.5, None)).is_ok()),
        ),
        (
            "long: both ends",
            warm(|| Searcher::new().run(&grid, &Query::new(start, far).bidirectional()).is_ok()),
        ),
        ("long: three shortest", time(|| k_shortest_paths(&grid, start, far).take(3).count())),
        ("long: all shortest", time(|| all_shortest_paths(&grid, start, far, diagonal).is_ok())),
        ("unreachable: astar", time(|| astar(&grid, start, (0, 0), diagonal, 1.0))),
        ("unreachable: find_path", warm(|| find_path(&grid, start, (0, 0)))),
        ("FlowField", time(|| FlowField::new(&grid, [start], None))),
        ("inflate", time(|| grid.inflate(2.0, None))),
        ("AgentGrid::new", time(|| AgentGrid::new(&grid, Footprint::Square(2)))),
        ("Hierarchy::new", hierarchy_build),
        ("GridIndex::new", index_build),
    ]
}

pub fn every_operation(_: &Data) {
    let kinds = ["open", "spiral", "pillars", "dense", "costs"];
    for side in [32, 512, 4096] {
        print_table(&format!("{side}²"), kinds, |kind| measure(kind, side));
    }
}

/// Prints a column of times for each kind of input.
pub fn print_table<const N: usize>(title: &str, kinds: [&str; N], measure: impl Fn(&str) -> Times) {
    let columns = kinds.map(measure);
    println!("{:<28}{}", format!("{title}, µs"), kinds.map(|kind| format!("{kind:>12}")).concat());
    for (row, (operation, _)) in columns[0].iter().enumerate() {
        let times = columns.each_ref().map(|column| format!("{:>12.1}", column[row].1));
        println!("{operation:<28}{}", times.concat());
    }
}
