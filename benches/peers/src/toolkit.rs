//! Flow fields, breadth-first search, slices and batches.

use starpath::{FlowField, Heuristic, Point, Query, Searcher, astar, bfs};

use crate::Data;
use crate::race::{Row, race};
use crate::yardstick::{Yardstick, to_cost};

pub fn flow_field(data: &Data) {
    let mut row = Row::new("a whole-map flow field, against pathfinding::dijkstra_all");
    for map in &data.suite {
        let (grid, yardstick) = (&map.grid, Yardstick::new(&map.grid));
        let far_apart = map.queries.iter().copied().filter(|(start, goal)| start != goal);
        let queries: Vec<_> = far_apart.step_by(map.queries.len().div_ceil(8)).collect();
        let [ours, theirs] = race(
            &queries,
            [
                &mut |(start, goal)| {
                    FlowField::new(grid, [goal], None).unwrap().cost(grid, &start).unwrap().unwrap()
                },
                &mut |(start, goal)| {
                    let successors = |point: &Point| yardstick.successors(point);
                    to_cost(pathfinding::prelude::dijkstra_all(&goal, successors)[&start].1)
                },
            ],
        );
        row.add(&map.name, &ours, &theirs);
    }
    row.print();
}

pub fn breadth_first(data: &Data) {
    let mut row = Row::new("bfs, against pathfinding::bfs");
    for map in &data.suite {
        let yardstick = Yardstick::new(&map.grid);
        let successors = |point: &Point| yardstick.successors(point).into_iter().map(|edge| edge.0);
        let [ours, theirs] = race(
            &map.queries,
            [
                &mut |(start, goal)| bfs(&map.grid, start, goal).unwrap().nodes().len() as f64,
                &mut |(start, goal)| {
                    pathfinding::prelude::bfs(&start, successors, |&point| point == goal)
                        .unwrap()
                        .len() as f64
                },
            ],
        );
        row.add(&map.name, &ours, &theirs);
    }
    row.print();
}

pub fn slices(data: &Data) {
    let mut row = Row::new("astar in slices of 1,000, against astar in one call");
    for map in &data.suite {
        let mut spare = Some(Searcher::new());
        let [sliced, whole] = race(
            &map.queries,
            [
                &mut |(start, goal)| {
                    let query = Query::new(start, goal).astar(Heuristic::Diagonal, 1.0);
                    let mut search = spare.take().unwrap().begin(query);
                    let cost = loop {
                        if let Some(path) = search.advance(&map.grid, 1000).unwrap() {
                            break path.cost();
                        }
                    };
                    spare = Some(search.into_searcher());
                    cost
                },
                &mut |(start, goal)| {
                    astar(&map.grid, start, goal, Heuristic::Diagonal, 1.0).unwrap().cost()
                },
            ],
        );
        row.add(&map.name, &sliced, &whole);
    }
    row.print();
}

pub fn batch(data: &Data) {
    let mut row = Row::new("a batch on two threads, against one");
    let [two, one] =
        [2, 1].map(|n| rayon::ThreadPoolBuilder::new().num_threads(n).build().unwrap());
    for map in &data.suite {
        let query = |&(start, goal)| Query::new(start, goal).astar(Heuristic::Diagonal, 1.0);
        let queries: Vec<_> = map.queries.iter().map(query).collect();
        let total = || {
            let results = Searcher::new().batch(&map.grid, &queries);
            results.into_iter().map(|found| found.unwrap().cost()).sum::<f64>()
        };
        let [ours, theirs] =
            race(&[()], [&mut |()| two.install(total), &mut |()| one.install(total)]);
        row.add(&map.name, &ours, &theirs);
    }
    row.print();
}
