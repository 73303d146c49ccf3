//! Searches on a road network.

use starpath::Digraph;

use crate::Data;
use crate::race::{Row, race};

struct Roads {
    edges: Vec<(u32, u32, u32)>,
    outgoing: Vec<Vec<(u32, u32)>>,
    queries: Vec<(u32, u32)>,
}

impl Roads {
    fn read(data: &Data) -> Self {
        let text = std::fs::read_to_string(data.folder.join("roads/bremen_time.gr")).unwrap();
        let arc = |line: &str| {
            let mut numbers = line.strip_prefix("a ")?.split(' ').map(|word| word.parse().unwrap());
            Some((numbers.next()?, numbers.next()?, numbers.next()?))
        };
        let edges: Vec<(u32, u32, u32)> = text.lines().filter_map(arc).collect();
        let nodes = edges.iter().map(|edge| edge.0.max(edge.1) + 1).max().unwrap();
        let mut outgoing = vec![Vec::new(); nodes as usize];
        edges.iter().for_each(|&(from, to, cost)| outgoing[from as usize].push((to, cost)));
        let mut random = fastrand::Rng::with_seed(1);
        let queries = (0..200).map(|_| (random.u32(..nodes), random.u32(..nodes))).collect();
        Self { edges, outgoing, queries }
    }

    fn with_pathfinding(&self, (start, goal): (u32, u32)) -> f64 {
        let successors = |&node: &u32| self.outgoing[node as usize].iter().copied();
        or_infinity(pathfinding::prelude::dijkstra(&start, successors, |&node| node == goal).map(|found| found.1))
    }
}

fn or_infinity(cost: Option<u32>) -> f64 {
    cost.map_or(f64::INFINITY, f64::from)
}

pub fn dijkstra(data: &Data) {
    let roads = Roads::read(data);
    let graph = Digraph::from_edges(roads.edges.iter().copied()).unwrap();
    let other = petgraph::Graph::<(), u32>::from_edges(&roads.edges);
    let [ours, pathfinding, petgraph] = race(&roads.queries, [
        &mut |(a, b)| or_infinity(starpath::dijkstra(&graph, a, b).ok().map(|path| path.cost())),
        &mut |query| roads.with_pathfinding(query),
        &mut |(a, b)| {
            let costs = petgraph::algo::dijkstra(&other, a.into(), Some(b.into()), |edge| *edge.weight());
            or_infinity(costs.get(&petgraph::graph::NodeIndex::from(b)).copied())
        },
    ]);
    let mut row = Row::new("dijkstra on Bremen");
    row.add("against pathfinding", &ours, &pathfinding);
    row.add("against petgraph", &ours, &petgraph);
    row.print();
}
