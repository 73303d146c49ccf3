//! Every search on each kind of graph that is not a grid, beside `pathfinding` on the same edges.

use std::fmt::Debug;
use std::hash::Hash;

use pathfinding::prelude as peer;
use smallvec::SmallVec;
use starpath::*;

use crate::Data;
use crate::maps::scramble;
use crate::race::Row;
use crate::sweep::warm;

/// Streets on a square plan, which cost from 10 to 19 either way.
struct Town(i32);

impl Graph for Town {
    type Node = Point;
    type Cost = u32;

    fn neighbors(&self, &(x, y): &Point) -> impl IntoIterator<Item = (Point, u32)> {
        let around = [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].into_iter();
        let inside = around.filter(|&(x, y)| x.min(y) >= 0 && x.max(y) < self.0);
        inside.map(move |to| (to, 10 + (scramble((x + to.0, y + to.1)) % 10) as u32))
    }
}

impl Reversible for Town {
    fn predecessors(&self, point: &Point) -> impl IntoIterator<Item = (Point, u32)> {
        self.neighbors(point)
    }
}

fn blocks_between(a: Point, b: Point) -> u32 {
    10 * (a.0.abs_diff(b.0) + a.1.abs_diff(b.1))
}

/// `node` names the town's points in `graph`, and `place` does the opposite.
fn compare<N: Clone + Eq + Hash + Debug>(
    (title, side): (&str, i32),
    graph: &impl Reversible<Node = N, Cost = u32>,
    node: impl Fn(Point) -> N,
    place: impl Fn(&N) -> Point,
) {
    let mut row = Row::new(format!("{title}, {side}² nodes, against pathfinding"));
    let mut add =
        |name: String, ours: f64, theirs: f64| row.add_times(&name, ours / 1e6, theirs / 1e6);
    let (start, estimate) =
        (node((3, side - 9)), |a: &N, b: &N| blocks_between(place(a), place(b)));
    let edges = |from: &N| SmallVec::<[_; 4]>::from_iter(graph.neighbors(from));
    let ends = |from: &N| edges(from).into_iter().map(|edge| edge.0);
    for (length, goal) in [("short", node((6, side - 4))), ("long", node((side - 1, side / 2)))] {
        let (pair, is_goal) = (|| (start.clone(), goal.clone()), |node: &N| *node == goal);
        let rival = warm(|| peer::astar(&start, edges, |node| estimate(node, &goal), is_goal));
        add(
            format!("{length} astar"),
            warm(|| astar(graph, pair().0, pair().1, estimate, 1.0)),
            rival,
        );
        let plan = || DStarLite::new(graph, pair().1, estimate)?.plan(graph, pair().0);
        add(format!("{length} first plan"), warm(plan), rival);
        let sliced = || {
            let query = Query::new(pair().0, pair().1).astar(estimate, 1.0);
            Searcher::new().begin(query).advance(graph, usize::MAX).is_ok()
        };
        add(format!("{length} new Search"), warm(sliced), rival);
        add(
            format!("{length} dijkstra"),
            warm(|| dijkstra(graph, pair().0, pair().1)),
            warm(|| peer::dijkstra(&start, edges, is_goal)),
        );
        add(
            format!("{length} bfs"),
            warm(|| bfs(graph, pair().0, pair().1)),
            warm(|| peer::bfs(&start, ends, is_goal)),
        );
    }
    add(
        "DistanceField".into(),
        warm(|| DistanceField::new(graph, [start.clone()], None)),
        warm(|| peer::dijkstra_all(&start, edges)),
    );
    row.print();
}

pub fn every_search(_: &Data) {
    for side in [16, 1024] {
        let town = Town(side);
        compare(("a user's graph", side), &town, |point| point, |&point| point);
        let copy = Digraph::explore(&town, [(0, 0)]).unwrap();
        compare(("a Digraph", side), &copy, |point| point, |&point| point);

        let number = |(x, y): Point| petgraph::graph::NodeIndex::new((y * side + x) as usize);
        let arcs = copy.nodes().iter().flat_map(|from| {
            town.neighbors(from)
                .into_iter()
                .map(move |(to, cost)| (number(*from), number(to), cost))
        });
        let foreign = petgraph::Graph::<(), u32>::from_edges(arcs);
        let wrapped = PetGraph::new(&foreign, |edge| *edge.weight());
        compare(("a PetGraph", side), &wrapped, number, |node| {
            (node.index() as i32 % side, node.index() as i32 / side)
        });
    }
}
