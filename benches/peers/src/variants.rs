//! The less usual searches, each beside `pathfinding`'s own.

use pathfinding::prelude as peer;
use starpath::*;

use crate::Data;
use crate::maps::scramble;
use crate::race::{Row, race};
use crate::roads::Roads;
use crate::yardstick::Yardstick;

/// A square of streets whose costs take `spread` values.
fn mesh(side: u32, spread: u64) -> Roads {
    let across = (0..side * side).filter(|n| n % side + 1 < side).map(|n| (n, n + 1));
    let pairs = across.chain((0..side * (side - 1)).map(|n| (n, n + side)));
    let priced = pairs.map(|(a, b)| (a, b, 10 + (scramble((a as i32, b as i32)) % spread) as u32));
    Roads::of(priced.flat_map(|(a, b, cost)| [(a, b, cost), (b, a, cost)]).collect())
}

/// Lists of edges, as a user's graph.
impl Graph for Roads {
    type Node = u32;
    type Cost = u32;

    fn neighbors(&self, &node: &u32) -> impl IntoIterator<Item = (u32, u32)> {
        self.outgoing[node as usize].iter().copied()
    }
}

impl Reversible for Roads {
    fn predecessors(&self, &node: &u32) -> impl IntoIterator<Item = (u32, u32)> {
        self.incoming[node as usize].iter().copied()
    }
}

pub fn several(data: &Data) {
    let [mut ranked, mut equal] = ["ten shortest paths", "all shortest paths"]
        .map(|title| Row::new(format!("{title}, against pathfinding")));
    for (name, roads) in
        [("Bremen", Roads::read(data)), ("mesh", mesh(100, 10)), ("even mesh", mesh(100, 1))]
    {
        let (graph, edges) =
            (roads.digraph(), |&node: &u32| roads.outgoing[node as usize].iter().copied());
        let [ours, theirs] = race(
            &roads.queries[..3],
            [
                &mut |(a, b)| {
                    k_shortest_paths(&graph, a, b)
                        .take(10)
                        .map(|path| f64::from(path.unwrap().cost()))
                        .sum()
                },
                &mut |(a, b)| {
                    peer::yen(&a, edges, |&node| node == b, 10)
                        .iter()
                        .map(|path| f64::from(path.1))
                        .sum()
                },
            ],
        );
        ranked.add(name, &ours, &theirs);
        let [ours, theirs] = race(
            &roads.queries[..40],
            [
                &mut |(a, b)| {
                    all_shortest_paths(&roads, a, b, |_: &u32, _: &u32| 0)
                        .map_or(0, |paths| paths.take(10).count()) as f64
                },
                &mut |(a, b)| {
                    peer::astar_bag(&a, edges, |_| 0, |&node| node == b)
                        .map_or(0, |found| found.0.take(10).count()) as f64
                },
            ],
        );
        equal.add_times(name, ours.seconds, theirs.seconds);
    }
    for map in data.suite.iter().filter(|map| map.grid.width() < 600).take(3) {
        let (grid, yardstick) = (&map.grid, Yardstick::new(&map.grid));
        let [ours, theirs] = race(
            &map.queries,
            [
                &mut |(a, b)| {
                    all_shortest_paths(grid, a, b, Heuristic::Diagonal).unwrap().take(10).count()
                        as f64
                },
                &mut |(a, b)| {
                    let found = peer::astar_bag(
                        &a,
                        |cell| yardstick.successors(cell),
                        |cell| yardstick.estimate(cell, &b),
                        |&cell| cell == b,
                    );
                    found.unwrap().0.take(10).count() as f64
                },
            ],
        );
        equal.add(&map.name, &ours, &theirs);
    }
    [ranked, equal].iter().for_each(Row::print);
}

pub fn both_ends(data: &Data) {
    let [mut by_cost, mut by_steps] = ["Dijkstra", "BFS"]
        .map(|title| Row::new(format!("{title} from both ends, against pathfinding")));
    for (name, roads) in [("Bremen", Roads::read(data)), ("mesh", mesh(200, 10))] {
        let (graph, mut searchers) = (roads.digraph(), [(); 2].map(|()| Searcher::new()));
        let [built_in, own] = &mut searchers;
        let forward = |&node: &u32| roads.outgoing[node as usize].iter().copied();
        let backward = |&node: &u32| roads.incoming[node as usize].iter().copied();
        let cost =
            |found: Result<&Path<u32, u32>, _>| found.map_or(0.0, |path| f64::from(path.cost()));
        let [theirs, ours @ ..] = race(
            &roads.queries,
            [
                &mut |(a, b)| {
                    peer::dijkstra_bidirectional(&a, &b, forward, backward)
                        .map_or(0.0, |found| found.1.into())
                },
                &mut |(a, b)| cost(built_in.run(&graph, &Query::new(a, b).bidirectional())),
                &mut |(a, b)| cost(own.run(&roads, &Query::new(a, b).bidirectional())),
            ],
        );
        let names = ["Digraph", "own graph"].map(|kind| format!("{name}, {kind}"));
        names.iter().zip(&ours).for_each(|(name, lap)| by_cost.add(name, lap, &theirs));

        let steps =
            |found: Result<&Path<u32, u32>, _>| found.map_or(0.0, |path| path.nodes().len() as f64);
        let ends = |edges: &[Vec<(u32, u32)>], node: u32| {
            smallvec::SmallVec::<[u32; 8]>::from_iter(
                edges[node as usize].iter().map(|edge| edge.0),
            )
        };
        let [theirs, ours @ ..] = race(
            &roads.queries,
            [
                &mut |(a, b)| {
                    let found = peer::bfs_bidirectional(
                        &a,
                        &b,
                        |&node| ends(&roads.outgoing, node),
                        |&node| ends(&roads.incoming, node),
                    );
                    found.map_or(0.0, |nodes| nodes.len() as f64)
                },
                &mut |(a, b)| steps(built_in.run(&graph, &Query::new(a, b).bfs().bidirectional())),
                &mut |(a, b)| steps(own.run(&roads, &Query::new(a, b).bfs().bidirectional())),
            ],
        );
        names.iter().zip(&ours).for_each(|(name, lap)| by_steps.add(name, lap, &theirs));
    }
    [by_cost, by_steps].iter().for_each(Row::print);
}

pub fn negative_costs(data: &Data) {
    let mut row = Row::new("Bellman–Ford, against pathfinding");
    for (name, roads) in
        [("Bremen", Roads::read(data)), ("mesh", mesh(200, 10)), ("small mesh", mesh(8, 10))]
    {
        // Heights make many edges negative, and no cycle.
        let height = |node: u32| (scramble((node as i32, 0)) % 50) as i64;
        let edges = |&from: &u32| {
            roads.outgoing[from as usize]
                .iter()
                .map(move |&(to, cost)| (to, i64::from(cost) + height(to) - height(from)))
        };
        let [ours, theirs] = race(
            &roads.queries[..10],
            [
                &mut |(a, b)| {
                    bellman_ford(&FnGraph::new(edges), a, b)
                        .map_or(0.0, |path| path.cost().abs() as f64)
                },
                &mut |(a, b)| {
                    peer::bellman_ford(&a, edges, |&node| node == b)
                        .unwrap()
                        .map_or(0.0, |found| found.1.abs() as f64)
                },
            ],
        );
        row.add(name, &ours, &theirs);
    }
    row.print();
}

pub fn end_costs(data: &Data) {
    let mut row =
        Row::new("astar between two starts and three goals with end costs, against without");
    for map in &data.suite {
        let near = |(x, y): Point, n: i32| map.grid.nearest_free((x + 5 * n, y - 3 * n)).unwrap();
        let query = |(start, goal): (Point, Point)| {
            Query::many([start, near(start, 1)], [goal, near(goal, 1), near(goal, 2)])
                .astar(Heuristic::Diagonal, 1.0)
        };
        let (price, mut searchers) = (
            |&cell: &Point| (scramble(cell) % 100) as f64 / 10.0,
            [(); 2].map(|()| Searcher::new()),
        );
        let [with, without] = &mut searchers;
        let [ours, theirs] = race(
            &map.queries,
            [
                &mut |ends| {
                    with.run(&map.grid, &query(ends).end_costs(price, price)).unwrap().cost()
                },
                &mut |ends| without.run(&map.grid, &query(ends)).unwrap().cost(),
            ],
        );
        row.add_times(&map.name, ours.seconds, theirs.seconds);
    }
    row.print();
}
