//! A* beside the `pathfinding` crate's.

use std::f64::consts::SQRT_2;

use starpath::{Graph, Grid, Heuristic, Moves, Point, Searcher, astar};

use crate::Data;
use crate::maps::{patches, speckles};
use crate::race::{Row, race};
use crate::yardstick::{Yardstick, to_cost};

fn on_suite(data: &Data, title: &str, adapt: fn(Grid) -> Grid, heuristic: Heuristic, weight: f64) {
    let mut row = Row::new(format!("{title}, against pathfinding"));
    for map in &data.suite {
        let grid = adapt(map.grid.clone());
        let yardstick = Yardstick::new(&grid);
        let [ours, theirs] = race(
            &map.queries,
            [
                &mut |(start, goal)| astar(&grid, start, goal, heuristic, weight).unwrap().cost(),
                &mut |query| yardstick.astar_as(query, heuristic, weight),
            ],
        );
        let overestimates = heuristic == Heuristic::Manhattan && grid.moves() != Moves::Four;
        ours.check_against(&theirs, if overestimates { 1.42 * weight } else { weight });
        row.add_times(&map.name, ours.seconds, theirs.seconds);
    }
    row.print();
}

pub fn plain(data: &Data) {
    on_suite(data, "astar", |grid| grid, Heuristic::Diagonal, 1.0);
}

pub fn in_patches(data: &Data) {
    let adapt = |grid: Grid| grid.with_costs(patches).unwrap();
    on_suite(data, "astar, terrain in patches", adapt, Heuristic::Diagonal, 1.0);
}

pub fn in_speckles(data: &Data) {
    let adapt = |grid: Grid| grid.with_costs(speckles).unwrap();
    on_suite(data, "astar, terrain cell by cell", adapt, Heuristic::Diagonal, 1.0);
}

pub fn four(data: &Data) {
    on_suite(data, "astar, Four", |grid| grid.with_moves(Moves::Four), Heuristic::Manhattan, 1.0);
}

pub fn weighted(data: &Data) {
    for weight in [1.25, 1.5, 2.0] {
        on_suite(
            data,
            &format!("astar, weight {weight}"),
            |grid| grid,
            Heuristic::Diagonal,
            weight,
        );
    }
}

pub fn other_heuristics(data: &Data) {
    for heuristic in [Heuristic::Euclidean, Heuristic::Chebyshev, Heuristic::Manhattan] {
        on_suite(data, &format!("astar, {heuristic:?}"), |grid| grid, heuristic, 1.0);
    }
}

/// The octile distance as a user would write it.
pub fn closure(data: &Data) {
    let octile = |a: &Point, b: &Point| {
        let (dx, dy) = (f64::from(a.0.abs_diff(b.0)), f64::from(a.1.abs_diff(b.1)));
        dx.max(dy) + dx.min(dy) * (SQRT_2 - 1.0)
    };
    for weight in [1.0, 1.5] {
        let mut row = Row::new(format!("astar, a closure, weight {weight}, against pathfinding"));
        for map in &data.suite {
            let yardstick = Yardstick::new(&map.grid);
            let [ours, theirs] = race(
                &map.queries,
                [
                    &mut |(start, goal)| {
                        astar(&map.grid, start, goal, octile, weight).unwrap().cost()
                    },
                    &mut |query| yardstick.astar_as(query, Heuristic::Diagonal, weight),
                ],
            );
            ours.check_against(&theirs, weight);
            row.add_times(&map.name, ours.seconds, theirs.seconds);
        }
        row.print();
    }
}

impl Graph for Yardstick {
    type Node = Point;
    type Cost = u64;

    fn neighbors(&self, point: &Point) -> impl IntoIterator<Item = (Point, u64)> {
        self.successors(point)
    }
}

/// Both libraries call the very same successor function.
pub fn own_graph(data: &Data) {
    let mut rows = ["in one call", "with a Searcher"]
        .map(|way| Row::new(format!("astar on a user's graph, {way}, against pathfinding")));
    for map in &data.suite {
        let graph = Yardstick::new(&map.grid);
        let estimate = |a: &Point, b: &Point| graph.estimate(a, b);
        let mut searcher = Searcher::new();
        let [one_call, reused, theirs] = race(
            &map.queries,
            [
                &mut |(a, b)| to_cost(astar(&graph, a, b, estimate, 1.0).unwrap().cost()),
                &mut |(a, b)| to_cost(searcher.astar(&graph, a, b, estimate, 1.0).unwrap().cost()),
                &mut |(a, b)| graph.astar(a, b),
            ],
        );
        rows[0].add(&map.name, &one_call, &theirs);
        rows[1].add(&map.name, &reused, &theirs);
    }
    rows.iter().for_each(Row::print);
}

pub fn short(_: &Data) {
    let [small, large] = [64, 4096].map(|side| Grid::new(side, side).unwrap());
    let solve = |grid, (a, b)| astar(grid, a, b, Heuristic::Diagonal, 1.0).unwrap().cost();
    let yardstick = Yardstick::new(&large);
    let [on_large, on_small, theirs] = race(
        &vec![((20, 20), (30, 24)); 20_000],
        [&mut |query| solve(&large, query), &mut |query| solve(&small, query), &mut |(
            start,
            goal,
        )| {
            yardstick.astar(start, goal)
        }],
    );
    for (rival, lap) in [("the same on 64²", on_small), ("pathfinding", theirs)] {
        let mut row = Row::new(format!("ten steps on 4096², against {rival}"));
        row.add("open", &on_large, &lap);
        row.print();
    }
}

pub fn short_on_own_graph(_: &Data) {
    let graph =
        Yardstick::new(&Grid::from_fn(64, 64, |(x, y)| x == 25 && (16..30).contains(&y)).unwrap());
    let estimate = |a: &Point, b: &Point| graph.estimate(a, b);
    let mut row = Row::new("short queries on a user's graph, in one call, against pathfinding");
    let mut random = fastrand::Rng::with_seed(1);
    let mut near = |x: i32| (x + random.i32(-3..=3), random.i32(16..30));
    let varied = Vec::from_iter((0..5000).map(|_| (near(20), near(30))));
    let repeated = |goal| vec![((20, 20), goal); 5000];
    for (name, queries) in [
        ("two steps", repeated((22, 20))),
        ("ten steps", repeated((10, 24))),
        ("round a wall", repeated((30, 24))),
        ("round it, varied", varied),
    ] {
        let [ours, theirs] = race(
            &queries,
            [
                &mut |(a, b)| to_cost(astar(&graph, a, b, estimate, 1.0).unwrap().cost()),
                &mut |(a, b)| graph.astar(a, b),
            ],
        );
        row.add(name, &ours, &theirs);
    }
    row.print();
}
