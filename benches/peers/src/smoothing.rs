//! String pulling, Theta*, turns, steering and inflation.

use starpath::smooth::{self, centre};
use starpath::{
    DistanceField, FlowField, Grid, Moves, Point, Query, Searcher, find_path, theta_star,
};

use crate::Data;
use crate::jumps::our_astar;
use crate::maps::patches;
use crate::race::{Row, race};
use crate::yardstick::{STRAIGHT, Yardstick, to_cost};

/// By how many percent some lengths exceed others, on average.
fn excess(lengths: &[f64], others: &[f64]) -> f64 {
    let ratios = lengths.iter().zip(others).map(|(length, other)| length / other - 1.0);
    100.0 * ratios.sum::<f64>() / lengths.len() as f64
}

fn print_excess(title: &str, by_map: &[f64]) {
    let mean = by_map.iter().sum::<f64>() / by_map.len() as f64;
    println!("{title}: {mean:.2}% longer than theta_star; by map {by_map:.2?}");
}

pub fn paths(data: &Data) {
    let mut pulling = Row::new("find_path and shorten, against find_path alone");
    let mut any_angle = Row::new("theta_star, against the yardstick");
    let mut on_terrain = Row::new("theta_star on patches, against our astar");
    let mut excesses = Vec::new();
    for map in &data.suite {
        let (grid, yardstick) = (&map.grid, Yardstick::new(&map.grid));
        let terrain = grid.clone().with_costs(patches).unwrap();
        let [pulled, plain, theta, theirs, refracted, steps] = race(
            &map.queries,
            [
                &mut |(start, goal)| {
                    let points =
                        smooth::shorten(grid, find_path(grid, start, goal).unwrap().nodes())
                            .unwrap();
                    let squares = points
                        .windows(2)
                        .map(|p| (p[0].0 - p[1].0).pow(2) + (p[0].1 - p[1].1).pow(2));
                    squares.map(|square| f64::from(square).sqrt()).sum()
                },
                &mut |(start, goal)| find_path(grid, start, goal).unwrap().cost(),
                &mut |(start, goal)| theta_star(grid, start, goal).unwrap().cost(),
                &mut |(start, goal)| yardstick.astar(start, goal),
                &mut |(start, goal)| theta_star(&terrain, start, goal).unwrap().cost(),
                &mut |query| our_astar(&terrain, query),
            ],
        );
        pulling.add_times(&map.name, pulled.seconds, plain.seconds);
        any_angle.add_times(&map.name, theta.seconds, theirs.seconds);
        on_terrain.add_times(&map.name, refracted.seconds, steps.seconds);
        excesses.push(excess(&pulled.answers, &theta.answers));
    }
    [pulling, any_angle, on_terrain].iter().for_each(Row::print);
    print_excess("shorten", &excesses);
}

pub fn turns(data: &Data) {
    for (moves, turn) in
        [(Moves::Eight, 1.0 / 4096.0), (Moves::Eight, 2.0), (Moves::Four, 1.0 / 4096.0)]
    {
        let mut row = Row::new(format!("{moves:?}, turns of {turn}, against pathfinding"));
        for map in &data.suite {
            let (grid, mut searcher) = (map.grid.clone().with_moves(moves), Searcher::new());
            let (yardstick, fixed_turn) = (Yardstick::new(&grid), (turn * STRAIGHT as f64) as u64);
            let successors = |&(from, heading): &(Point, (i8, i8))| {
                yardstick.successors(&from).into_iter().map(move |(to, cost)| {
                    let step = ((to.0 - from.0) as i8, (to.1 - from.1) as i8);
                    (
                        (to, step),
                        cost + fixed_turn * u64::from(heading != step && heading != (0, 0)),
                    )
                })
            };
            let queries = Vec::from_iter(map.queries.iter().copied().step_by(5));
            let [ours, theirs] = race(
                &queries,
                [
                    &mut |(start, goal)| {
                        searcher
                            .run(&grid, &Query::new(start, goal).turning(turn, None))
                            .unwrap()
                            .cost()
                    },
                    &mut |(start, goal)| {
                        let estimate = |state: &(Point, _)| yardstick.estimate(&state.0, &goal);
                        let found = pathfinding::prelude::astar(
                            &(start, (0, 0)),
                            successors,
                            estimate,
                            |state| state.0 == goal,
                        );
                        to_cost(found.unwrap().1)
                    },
                ],
            );
            row.add(&map.name, &ours, &theirs);
        }
        row.print();
    }
}

/// The length of a walk by quarters of a cell, to the centre of the goal.
fn walk(grid: &Grid, flow: &FlowField, (start, goal): (Point, Point)) -> f64 {
    let (mut at, mut length) = (centre(start), 0.0);
    while let Some([dx, dy]) = flow.direction(grid, at).unwrap() {
        (at, length) = ([at[0] + dx / 4.0, at[1] + dy / 4.0], length + 0.25);
    }
    length + (at[0] - centre(goal)[0]).hypot(at[1] - centre(goal)[1])
}

pub fn steering(data: &Data) {
    let (mut excesses, mut seconds, mut calls) = (Vec::new(), [0.0; 2], 0.0);
    for map in &data.suite {
        let (grid, mut walked, mut straight) = (&map.grid, Vec::new(), Vec::new());
        for &(start, goal) in &map.queries {
            let flow = FlowField::new(grid, [goal], None).unwrap();
            let [length, _] = seconds.each_mut().map(|seconds| {
                let began = std::time::Instant::now();
                let length = walk(grid, &flow, (start, goal));
                *seconds += began.elapsed().as_secs_f64();
                length
            });
            calls += 4.0 * length;
            walked.push(length);
            straight.push(theta_star(grid, start, goal).unwrap().cost());
        }
        excesses.push(excess(&walked, &straight));
    }
    print_excess("walking by direction", &excesses);
    let [first, again] = seconds.map(|seconds| 1e9 * seconds / calls);
    println!("a direction takes {first:.0} ns on a first walk, and {again:.0} ns on a second");
}

pub fn inflation(data: &Data) {
    let mut row = Row::new("inflation by 2, against our whole-map Dijkstra");
    let mut wide = Row::new("inflation by 200, against inflation by 2");
    for map in &data.suite {
        let [near, far, flood] = race(
            &[map.queries[map.queries.len() - 1].0; 4],
            [
                &mut |_| map.grid.inflate(2.0, None).unwrap().width().into(),
                &mut |_| map.grid.inflate(200.0, None).unwrap().width().into(),
                &mut |source| DistanceField::new(&map.grid, [source], None).map_or(0.0, |_| 1.0),
            ],
        );
        row.add_times(&map.name, near.seconds, flood.seconds);
        wide.add_times(&map.name, far.seconds, near.seconds);
    }
    row.print();
    wide.print();
}
