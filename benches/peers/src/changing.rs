//! Work that carries on through edits, within a budget.

use std::time::Instant;

use starpath::{
    AgentGrid, FlowField, Footprint, Grid, Heuristic, Hierarchy, Point, Query, Searcher, astar,
};

use crate::Data;
use crate::game::Game;
use crate::maps::{Map, patches};
use crate::race::{Row, race};
use crate::yardstick::Yardstick;

/// Toggles a wall or sets a cost, anywhere but at the cells that are `spared`.
fn edit_at_random(
    grid: &mut Grid,
    random: &mut fastrand::Rng,
    has_terrain: bool,
    spared: [Point; 2],
) {
    let cell = (random.i32(0..grid.width()), random.i32(0..grid.height()));
    match random.bool() || !has_terrain {
        _ if spared.contains(&cell) => {}
        true => grid.set_blocked(cell, grid.is_free(cell)).unwrap(),
        false => grid.set_cost(cell, [0.5, 1.0, 3.0][random.usize(..3)]).unwrap(),
    }
}

fn percentile(values: &mut [f64], percent: usize) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) * percent / 100]
}

pub fn game(data: &Data) {
    const FRAMES: usize = 600;
    let map = data.suite.iter().find(|map| map.name.contains("Aftershock")).unwrap();
    let grid = map.grid.clone().with_costs(patches).unwrap();
    // The game is the same in each round, so each frame keeps its best time.
    let (mut frames, mut routes) = ([(f64::INFINITY, false); FRAMES], Vec::new());
    for _ in 0..3 {
        let mut game = Game::new(grid.clone()).unwrap();
        for frame in &mut frames {
            let (began, is_busy) = (Instant::now(), game.play_frame().unwrap());
            *frame = (frame.0.min(began.elapsed().as_secs_f64()), is_busy);
        }
        routes = game.routes_found;
    }
    let total: f64 = frames.iter().map(|frame| frame.0).sum();
    let mut busy = Vec::from_iter(frames.iter().filter(|frame| frame.1).map(|frame| frame.0));
    let (median, slow) =
        (percentile(&mut busy, 50), percentile(&mut frames.map(|frame| frame.0), 99));
    let sized = |size| AgentGrid::new(&grid, Footprint::Square(size)).unwrap();
    let rivals = [1, 2, 3].map(|size| Yardstick::new(sized(size).grid(&grid).unwrap()));
    let sample = Vec::from_iter(routes.iter().copied().step_by(routes.len() / 100));
    let [rival] = race(&sample, [&mut |(class, start, goal)| rivals[class].astar(start, goal)]);
    println!(
        "the colony game: {} busy frames of {FRAMES}, median {:.2} ms, 99th percentile {:.2}× that; \
         {} routes, {:.1}× pathfinding's in the same time",
        busy.len(),
        median * 1e3,
        slow / median,
        routes.len(),
        routes.len() as f64 * rival.seconds / total,
    );
}

pub fn slices(data: &Data) {
    for budget in [100, 1000] {
        let (mut slowdowns, mut bounds, mut excess) = (Vec::new(), Vec::new(), Vec::new());
        for Map { grid, queries, .. } in &data.suite {
            let (still, mut random) =
                (grid.clone().with_costs(patches).unwrap(), fastrand::Rng::with_seed(5));
            for &(start, goal) in queries.iter().step_by(queries.len().div_ceil(30)) {
                let optimum = |grid: &Grid| astar(grid, start, goal, Heuristic::Diagonal, 1.0);
                let needed = optimum(&still).unwrap().expanded().div_ceil(budget).max(1);
                let (mut grid, mut slices) = (still.clone(), 1.0);
                let mut search =
                    Searcher::new().begin(Query::new(start, goal).astar(Heuristic::Diagonal, 1.0));
                while search.advance(&grid, budget) == Ok(None) {
                    (0..2)
                        .for_each(|_| edit_at_random(&mut grid, &mut random, true, [start, goal]));
                    slices += 1.0;
                }
                slowdowns.push(slices / needed as f64);
                if let Ok(Some(path)) = search.advance(&grid, 0) {
                    bounds.push(path.bound());
                    excess
                        .push(path.cost() / optimum(&grid).unwrap().cost().max(f64::MIN_POSITIVE));
                }
            }
        }
        let within = slowdowns.iter().filter(|&&slowdown| slowdown <= 2.0).count();
        println!(
            "slices of {budget} under two edits each: {:.1}% within twice the slices; \
             median bound {:.3}; median and 95th percentile cost {:.3} and {:.3} of the optimum",
            100.0 * within as f64 / slowdowns.len() as f64,
            percentile(&mut bounds, 50),
            percentile(&mut excess, 50),
            percentile(&mut excess, 95),
        );
    }
}

pub fn fields(data: &Data) {
    for terrain in [None, Some(patches)] {
        let name = if terrain.is_some() { "patches" } else { "even ground" };
        let [mut mean, mut worst] = ["mean", "slowest"].map(|which| {
            Row::new(format!("the {which} repair of a field on {name}, against a new one"))
        });
        for Map { name, grid, queries } in &data.suite {
            let grid = terrain.map_or(grid.clone(), |cost| grid.clone().with_costs(cost).unwrap());
            let (goal, mut times) = (queries[queries.len() / 2].1, [f64::INFINITY; 300]);
            for _ in 0..3 {
                let (mut grid, mut random) = (grid.clone(), fastrand::Rng::with_seed(5));
                let mut field = FlowField::new(&grid, [goal], None).unwrap();
                for time in &mut times {
                    edit_at_random(&mut grid, &mut random, terrain.is_some(), [goal; 2]);
                    let began = Instant::now();
                    field.update(&grid).unwrap();
                    *time = time.min(began.elapsed().as_secs_f64());
                }
            }
            let [new] = race(
                &[goal; 3],
                [&mut |goal| FlowField::new(&grid, [goal], None).map_or(0.0, |_| 1.0)],
            );
            mean.add_times(name, times.iter().sum::<f64>() / times.len() as f64, new.seconds);
            worst.add_times(name, percentile(&mut times, 100), new.seconds);
        }
        mean.print();
        worst.print();
    }
}

/// Whether a cell is cheap, in a map of the kind named.
fn is_cheap(kind: &str, (x, y): Point) -> bool {
    let wave = |along: i32, period: f64| (14.0 * (f64::from(along) / period).sin()) as i32;
    let winds = |along: i32, across: i32, period| {
        let [here, next] = [along, along + 1].map(|along| wave(along, period));
        (here.min(next)..=here.max(next)).any(|offset| (across - offset).rem_euclid(45) == 0)
    };
    match kind {
        "thin" => x % 37 == 1 || x % 37 == 5 || y % 41 == 1 || y % 41 == 4,
        "winding" => winds(x, y, 7.0) || winds(y, x, 11.0),
        "diagonal" => (x + y) % 43 == 0 || (x - y).rem_euclid(32) == 0,
        _ => {
            (f64::from(x) / 5.0).sin() * (f64::from(y) / 7.0).sin()
                + (f64::from(x + 2 * y) / 23.0).sin() / 2.0
                < 0.1
        }
    }
}

pub fn roads(_: &Data) {
    for kind in ["thin", "winding", "diagonal", "blobs"] {
        for contrast in [2.0, 3.0, 6.0, 8.0, 20.0, 100.0, 1e6] {
            let cost = |point| if is_cheap(kind, point) { 1.0 } else { contrast };
            let grid = Grid::new(400, 400).unwrap().with_costs(cost).unwrap();
            let (hierarchy, mut random) = (Hierarchy::new(&grid), fastrand::Rng::with_seed(9));
            // Half of the ends lie on cheap ground, where no dear cell hides an error.
            let mut end = |is_any: bool| loop {
                let point = (random.i32(0..400), random.i32(0..400));
                if is_any || is_cheap(kind, point) {
                    break point;
                }
            };
            let queries = Vec::from_iter((0..150).map(|n| (end(n % 2 == 0), end(n % 2 == 0))));
            let [ours, exact] = race(
                &queries,
                [&mut |(a, b)| hierarchy.find_path(&grid, a, b).unwrap().cost(), &mut |(a, b)| {
                    astar(&grid, a, b, Heuristic::Diagonal, 1.0).unwrap().cost()
                }],
            );
            let costs = ours.answers.iter().zip(&exact.answers);
            let mut excess =
                Vec::from_iter(costs.map(|(ours, exact)| (100.0 * (ours / exact - 1.0)).max(0.0)));
            println!(
                "HPA* on {kind:<8} at {contrast:>7}: over the optimum by {:.2}%, worst {:5.2}%; {:.1}× astar",
                excess.iter().sum::<f64>() / excess.len() as f64,
                percentile(&mut excess, 100),
                exact.seconds / ours.seconds,
            );
        }
    }
}
