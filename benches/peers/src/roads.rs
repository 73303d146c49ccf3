//! Searches on a road network.

use std::process::Command;

use starpath::{Digraph, HubLabels, Landmarks, astar};

use crate::Data;
use crate::race::{Row, race};

pub struct Roads {
    pub edges: Vec<(u32, u32, u32)>,
    pub outgoing: Vec<Vec<(u32, u32)>>,
    pub incoming: Vec<Vec<(u32, u32)>>,
    pub queries: Vec<(u32, u32)>,
}

impl Roads {
    pub fn read(data: &Data) -> Self {
        Self::read_named(data, "bremen_time.gr")
    }

    /// A `.pace` file has no costs, so each of its roads gets a random one, the same both ways.
    pub fn read_named(data: &Data, name: &str) -> Self {
        let (file, mut random) =
            (data.folder.join("roads").join(name), fastrand::Rng::with_seed(1));
        let bytes = std::fs::read(&file).unwrap_or_else(|_| {
            let unpacked =
                Command::new("xz").arg("-dc").arg(file.with_extension("pace.xz")).output();
            unpacked.expect("xz should be installed").stdout
        });
        let mut edges = Vec::new();
        for line in
            String::from_utf8(bytes).unwrap().lines().filter(|line| !line.starts_with(['c', 'p']))
        {
            match Vec::from_iter(line.split(' ').filter_map(|word| word.parse::<u32>().ok()))[..] {
                [from, to, cost] => edges.push((from, to, cost)),
                [a, b] => {
                    let cost = random.u32(100..1000);
                    edges.extend([(a - 1, b - 1, cost), (b - 1, a - 1, cost)]);
                }
                _ => panic!("{name} has the line {line:?}"),
            }
        }
        Self::of(edges)
    }

    pub fn of(edges: Vec<(u32, u32, u32)>) -> Self {
        let nodes = edges.iter().map(|edge| edge.0.max(edge.1) + 1).max().unwrap();
        let [mut outgoing, mut incoming] = [(); 2].map(|()| vec![Vec::new(); nodes as usize]);
        for &(from, to, cost) in &edges {
            outgoing[from as usize].push((to, cost));
            incoming[to as usize].push((from, cost));
        }
        let mut random = fastrand::Rng::with_seed(1);
        let queries = (0..200).map(|_| (random.u32(..nodes), random.u32(..nodes))).collect();
        Self { edges, outgoing, incoming, queries }
    }

    pub fn digraph(&self) -> Digraph<u32, u32> {
        Digraph::from_edges(self.edges.iter().copied()).unwrap()
    }

    fn with_pathfinding(&self, (start, goal): (u32, u32)) -> f64 {
        let successors = |&node: &u32| self.outgoing[node as usize].iter().copied();
        or_infinity(
            pathfinding::prelude::dijkstra(&start, successors, |&node| node == goal)
                .map(|found| found.1),
        )
    }
}

fn or_infinity(cost: Option<u32>) -> f64 {
    cost.map_or(f64::INFINITY, f64::from)
}

pub fn dijkstra(data: &Data) {
    let roads = Roads::read(data);
    let graph = roads.digraph();
    let other = petgraph::Graph::<(), u32>::from_edges(&roads.edges);
    let [ours, pathfinding, petgraph] = race(
        &roads.queries,
        [
            &mut |(a, b)| {
                or_infinity(starpath::dijkstra(&graph, a, b).ok().map(|path| path.cost()))
            },
            &mut |query| roads.with_pathfinding(query),
            &mut |(a, b)| {
                let costs = petgraph::algo::dijkstra(&other, a.into(), Some(b.into()), |edge| {
                    *edge.weight()
                });
                or_infinity(costs.get(&petgraph::graph::NodeIndex::from(b)).copied())
            },
        ],
    );
    let mut row = Row::new("dijkstra on Bremen");
    row.add("against pathfinding", &ours, &pathfinding);
    row.add("against petgraph", &ours, &petgraph);
    row.print();
}

/// `fast_paths` refuses loops and free edges, and differs from Dijkstra here: only its time counts.
pub fn prepare_peer(roads: &Roads) -> fast_paths::FastGraph {
    let mut input = fast_paths::InputGraph::new();
    for &(from, to, cost) in roads.edges.iter().filter(|edge| edge.0 != edge.1) {
        input.add_edge(from as usize, to as usize, cost.max(1) as usize);
    }
    input.freeze();
    fast_paths::prepare(&input)
}

pub fn prepared(data: &Data) {
    let roads = Roads::read(data);
    let graph = roads.digraph();
    let (labels, landmarks) = (HubLabels::new(&graph).unwrap(), Landmarks::new(&graph).unwrap());
    let mut row =
        Row::new(format!("Bremen, with labels of {:.1} MB", labels.memory() as f64 / 1e6));

    let label_path =
        |(a, b)| or_infinity(labels.find_path(&graph, a, b).ok().map(|path| path.cost()));
    let label_cost = |(a, b)| or_infinity(labels.cost(&graph, a, b).ok());
    let [steered, exact, paths, costs] = race(
        &roads.queries,
        [
            &mut |(a, b)| {
                or_infinity(astar(&graph, a, b, &landmarks, 1.0).ok().map(|path| path.cost()))
            },
            &mut |query| roads.with_pathfinding(query),
            &mut { label_path },
            &mut { label_cost },
        ],
    );
    row.add("landmarks, pathfinding", &steered, &exact);
    [paths, costs].iter().for_each(|lap| lap.check_against(&exact, 1.0));

    let (peer, mut random) = (prepare_peer(&roads), fastrand::Rng::with_seed(2));
    let mut node = || random.u32(..roads.outgoing.len() as u32);
    let mut calculator = fast_paths::create_calculator(&peer);
    let [paths, costs, theirs] = race(
        &Vec::from_iter((0..20_000).map(|_| (node(), node()))),
        [&mut { label_path }, &mut { label_cost }, &mut |(a, b)| {
            calculator
                .calc_path(&peer, a as usize, b as usize)
                .map_or(0.0, |path| path.get_weight() as f64)
        }],
    );
    row.add_times("paths, fast_paths", paths.seconds, theirs.seconds);
    row.add_times("costs, fast_paths", costs.seconds, theirs.seconds);
    let [ours, theirs] = race(
        &[()],
        [&mut |()| HubLabels::new(&graph).unwrap().memory() as f64, &mut |()| {
            prepare_peer(&roads).get_num_nodes() as f64
        }],
    );
    row.add_times("build, fast_paths", ours.seconds, theirs.seconds);
    row.print();
}
