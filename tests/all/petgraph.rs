//! `petgraph`'s graphs and adaptors.

use std::fmt::Debug;
use std::hash::Hash;

use petgraph::csr::Csr;
use petgraph::data::DataMap;
use petgraph::graph::{DiGraph, NodeIndex, UnGraph};
use petgraph::graphmap::{DiGraphMap, UnGraphMap};
use petgraph::matrix_graph::{DiMatrix, UnMatrix};
use petgraph::stable_graph::{StableDiGraph, StableUnGraph};
use petgraph::visit::{
    self, EdgeFiltered, EdgeRef, IntoEdges, NodeFiltered, NodeIndexable, UndirectedAdaptor,
};
use starpath::*;

/// The edges of every graph here. Node 4 is the one that gets removed or filtered out.
const EDGES: [(u32, u32, u32); 7] =
    [(0, 1, 4), (1, 2, 3), (0, 2, 9), (2, 3, 1), (5, 0, 2), (0, 4, 1), (4, 3, 1)];

/// What a graph should hold. Nodes are given by number, and `node` turns one into the graph's own.
struct Expected<N> {
    node: fn(u32) -> N,
    known: Vec<u32>,
    edges: Vec<(u32, u32, u32)>,
}

/// A cost that tells the two directions of an edge apart.
fn toll(weight: u32, target: usize) -> u32 {
    weight + 10 * target as u32
}

fn zero<N>(_: &N, _: &N) -> u32 {
    0
}

fn is_unknown<T>(result: Result<T, SearchError>) -> bool {
    matches!(result, Err(SearchError::UnknownNode { .. }))
}

impl<N: Copy + Ord + Hash + Debug> Expected<N> {
    fn new(node: fn(u32) -> N) -> Self {
        Self { node, known: (0..6).collect(), edges: EDGES.into() }
    }

    fn without_node_4(mut self) -> Self {
        self.known.retain(|&node| node != 4);
        self.edges.retain(|edge| edge.0 != 4 && edge.1 != 4);
        self
    }

    fn reversed(mut self) -> Self {
        self.edges.iter_mut().for_each(|edge| *edge = (edge.1, edge.0, edge.2));
        self
    }

    fn undirected(mut self) -> Self {
        self.edges.extend(self.edges.clone().iter().map(|edge| (edge.1, edge.0, edge.2)));
        self
    }

    fn tolled(mut self) -> Self {
        self.edges.iter_mut().for_each(|edge| edge.2 = toll(edge.2, edge.1 as usize));
        self
    }

    /// The least cost, by trying every walk of at most `steps` edges.
    fn least(&self, from: u32, to: u32, steps: usize) -> Option<u32> {
        let onward = self.edges.iter().filter(|edge| edge.0 == from && steps > 0);
        let costs = onward.filter_map(|edge| Some(edge.2 + self.least(edge.1, to, steps - 1)?));
        if from == to { Some(0) } else { costs.min() }
    }

    fn pairs(&self) -> impl Iterator<Item = (N, N, Option<u32>)> {
        let pairs = self.known.iter().flat_map(|&a| self.known.iter().map(move |&b| (a, b)));
        pairs.map(|(a, b)| ((self.node)(a), (self.node)(b), self.least(a, b, self.known.len())))
    }

    fn unknown(&self) -> impl Iterator<Item = N> {
        [4, 6, 7, 1000].into_iter().filter(|node| !self.known.contains(node)).map(self.node)
    }

    fn assert_edges(&self, found: impl Iterator<Item = (N, N, u32)>) {
        let edges = self.edges.iter().map(|&(a, b, cost)| ((self.node)(a), (self.node)(b), cost));
        let [mut found, mut edges] = [Vec::from_iter(found), Vec::from_iter(edges)];
        found.sort();
        edges.sort();
        assert_eq!(found, edges);
    }

    /// The edges out of each node, and one search along them.
    fn check_forwards(&self, graph: &impl Finite<Node = N, Cost = u32>) {
        self.assert_edges(graph.all_nodes().into_iter().flat_map(|from| {
            Vec::from_iter(graph.neighbors(&from).into_iter().map(|(to, cost)| (from, to, cost)))
        }));
        for (start, goal, cost) in self.pairs() {
            assert_eq!(dijkstra(graph, start, goal).ok().map(|path| path.cost()), cost);
        }
        let known = (self.node)(0);
        for unknown in self.unknown() {
            assert_eq!(graph.neighbors(&unknown).into_iter().count(), 0);
            assert!(graph.index(&unknown).is_none_or(|index| Some(index) != graph.index(&known)));
            for (start, goal) in [(known, unknown), (unknown, known), (unknown, unknown)] {
                assert_eq!(graph.cost(&start, &goal), None);
                assert!(is_unknown(dijkstra(graph, start, goal)));
            }
        }
    }

    /// The edges out of each node and into it.
    fn check(&self, graph: &(impl Finite<Node = N, Cost = u32> + Reversible)) {
        self.check_forwards(graph);
        self.assert_edges(graph.all_nodes().into_iter().flat_map(|to| {
            Vec::from_iter(graph.predecessors(&to).into_iter().map(|(from, cost)| (from, to, cost)))
        }));
        for unknown in self.unknown() {
            assert_eq!(graph.predecessors(&unknown).into_iter().count(), 0);
        }
    }

    /// Every engine. They see a graph only through what `check` covers, and each new type of graph
    /// compiles them all again, so this is for one graph of each way to number nodes.
    fn check_engines(&self, graph: &(impl Finite<Node = N, Cost = u32> + Reversible)) {
        self.check(graph);
        let labels = HubLabels::new(graph).unwrap();
        let landmarks = Landmarks::new(graph).unwrap();
        for (start, goal, cost) in self.pairs() {
            let paths = [
                astar(graph, start, goal, &landmarks, 1.0),
                labels.find_path(graph, start, goal),
                DistanceField::new(graph, [start], None).unwrap().path(graph, &goal),
                FlowField::new(graph, [goal], None).unwrap().path(graph, &start),
                LpaStar::new(graph, start, goal, zero).unwrap().plan(graph),
                DStarLite::new(graph, goal, zero).unwrap().plan(graph, start),
            ];
            assert_eq!(paths.map(|path| path.ok().map(|path| path.cost())), [cost; 6]);
        }
        let (start, goal) = ((self.node)(0), (self.node)(3));
        let field = FlowField::new(graph, [goal], None).unwrap();
        let mut planner = DStarLite::new(graph, goal, zero).unwrap();
        let cost = planner.plan(graph, start).ok().map(|path| path.cost());
        for unknown in self.unknown() {
            assert!(is_unknown(DistanceField::new(graph, [unknown], None)));
            assert!(is_unknown(labels.find_path(graph, start, unknown)));
            assert!(is_unknown(labels.find_path(graph, unknown, goal)));
            assert_eq!(field.cost(graph, &unknown), Ok(None));
            assert!(is_unknown(field.next(graph, &unknown)));
            assert!(is_unknown(astar(graph, unknown, goal, &landmarks, 1.0)));
            assert!(is_unknown(astar(graph, start, unknown, &landmarks, 1.0)));
            assert!(is_unknown(LpaStar::new(graph, start, unknown, zero)));
            assert!(is_unknown(planner.plan(graph, unknown)));
            planner.edge_changed(unknown, unknown);
            assert_eq!(planner.plan(graph, start).ok().map(|path| path.cost()), cost);
        }
    }
}

fn by_index() -> Expected<NodeIndex> {
    Expected::new(NodeIndex::from)
}

fn by_number() -> Expected<u32> {
    Expected::new(|number| number)
}

fn weight(edge: impl EdgeRef<Weight = u32>) -> u32 {
    *edge.weight()
}

fn tolled(edge: impl EdgeRef<NodeId = NodeIndex, Weight = u32>) -> u32 {
    toll(*edge.weight(), edge.target().index())
}

#[test]
fn edges_are_read_both_ways() {
    let mut graph = StableUnGraph::<(), u32>::from_edges([(1, 0, 4), (1, 2, 3), (3, 2, 1)]);
    graph.remove_node(3.into());
    let graph = PetGraph::new(&graph, |edge| *edge.weight());
    assert_eq!(dijkstra(&graph, 0.into(), 2.into()).unwrap().cost(), 7);
    assert_eq!(
        FlowField::new(&graph, [0.into()], None).unwrap().cost(&graph, &2.into()),
        Ok(Some(7))
    );
    assert!(is_unknown(dijkstra(&graph, 0.into(), 3.into())));
}

#[test]
fn a_graph_and_a_stable_graph() {
    let graph = DiGraph::<(), u32>::from_edges(EDGES);
    by_index().tolled().check(&PetGraph::new(&graph, tolled));
    by_index().reversed().tolled().check(&PetGraph::new(visit::Reversed(&graph), tolled));
    let filtered = NodeFiltered::from_fn(&graph, |node| node.index() != 4);
    by_index().without_node_4().tolled().check(&PetGraph::new(&filtered, tolled));
    let graph = UnGraph::<(), u32>::from_edges(EDGES);
    by_index().undirected().tolled().check(&PetGraph::new(&graph, tolled));

    let mut graph = StableUnGraph::<(), u32>::from_edges(EDGES);
    graph.remove_node(4.into());
    let graph = PetGraph::new(&graph, tolled);
    by_index().without_node_4().undirected().tolled().check_engines(&graph);
    assert_eq!(graph.index(&5.into()), Some(5));
}

#[test]
fn a_graph_map() {
    let mut graph = DiGraphMap::<u32, u32>::from_edges(EDGES);
    by_number().check_engines(&PetGraph::new(&graph, weight));
    graph.remove_node(4);
    by_number().without_node_4().reversed().check(&PetGraph::new(visit::Reversed(&graph), weight));

    let edges = EDGES.map(|(from, to, weight)| (from.into(), to.into(), weight));
    let graph = UnGraphMap::<NodeIndex, u32>::from_edges(edges);
    by_index().undirected().tolled().check(&PetGraph::new(&graph, tolled));
}

#[test]
fn an_adjacency_list() {
    let mut graph = petgraph::adj::List::<u32>::new();
    (0..6).for_each(|_| _ = graph.add_node());
    EDGES.iter().for_each(|&(from, to, weight)| _ = graph.add_edge(from, to, weight));
    by_number().check_forwards(&PetGraph::new(&graph, weight));
}

#[test]
fn a_csr() {
    let mut graph = Csr::<(), u32>::with_nodes(6);
    EDGES.iter().for_each(|&(from, to, weight)| _ = graph.add_edge(from, to, weight));
    let roads = PetGraph::new(&graph, |edge| *edge.weight());
    assert_eq!(roads.cost(&0, &1), Some(4));
    by_number().check_forwards(&roads);
    let filtered = NodeFiltered::from_fn(&graph, |node| node != 4);
    by_number().without_node_4().check_forwards(&PetGraph::new(&filtered, weight));

    let mut graph = Csr::<(), u32, petgraph::Undirected>::with_nodes(6);
    EDGES.iter().for_each(|&(from, to, weight)| _ = graph.add_edge(from, to, weight));
    by_number().undirected().check_forwards(&PetGraph::new(&graph, weight));
}

#[test]
fn a_matrix_graph() {
    let expected = || Expected::new(|number| NodeIndex::<u16>::new(number as usize));
    let edges = EDGES.map(|(from, to, weight)| (from as u16, to as u16, weight));
    let tolled = |(_, target, &weight): (_, NodeIndex<u16>, &u32)| toll(weight, target.index());
    let mut graph = DiMatrix::<(), u32>::from_edges(edges);
    expected().tolled().check(&PetGraph::new(&graph, tolled));

    let filtered = NodeFiltered::from_fn(&graph, |node| node.index() != 4);
    expected().without_node_4().tolled().check(&PetGraph::new(&filtered, tolled));
    let reversed = PetGraph::new(visit::Reversed(&filtered), weight);
    expected().without_node_4().reversed().check(&reversed);
    let undirected = PetGraph::new(UndirectedAdaptor(&filtered), weight);
    expected().without_node_4().undirected().check_forwards(&undirected);

    graph.remove_node(4.into());
    let filtered = EdgeFiltered::from_fn(&graph, |_| true);
    expected().without_node_4().tolled().check(&PetGraph::new(&filtered, tolled));

    let graph = UnMatrix::<(), u32>::from_edges(edges);
    expected().undirected().tolled().check_forwards(&PetGraph::new(&graph, tolled));
}

#[test]
fn adaptors_know_the_nodes_of_the_graph_inside() {
    let mut graph = StableDiGraph::<(), u32>::from_edges(EDGES);
    graph.remove_node(4.into());
    let undirected = UndirectedAdaptor(&graph);
    let expected = by_index().without_node_4().undirected().tolled();
    expected.check_forwards(&PetGraph::new(undirected, tolled));
    expected.check_forwards(&PetGraph::new(&undirected, tolled));
    let copy = Digraph::explore(&PetGraph::new(undirected, weight), [0.into()]).unwrap();
    let field = FlowField::new(&copy, [5.into()], None).unwrap();
    assert_eq!(field.cost(&copy, &3.into()), Ok(Some(10)));

    let graph = DiGraphMap::<u32, u32>::from_edges(EDGES);
    let filtered = EdgeFiltered::from_fn(&graph, |edge| edge.target() != 4);
    let mut expected = by_number();
    expected.edges.retain(|edge| edge.1 != 4);
    expected.check(&PetGraph::new(&filtered, weight));
    expected.reversed().check(&PetGraph::new(visit::Reversed(&filtered), weight));
    let filtered = NodeFiltered::from_fn(&filtered, |node| node != 4);
    by_number().without_node_4().check(&PetGraph::new(&filtered, weight));
}

/// A `GraphMap` gives a removed node's number to its last node.
#[test]
fn a_planner_follows_a_graph_map_through_a_removal() {
    // A chain that is long enough for the planner to repair its plan and not start afresh.
    let chain = (10..500).map(|node| (node, node + 1, 1));
    let ways = [(0, 1, 1), (1, 10, 1), (0, 2, 5), (2, 10, 5)];
    let mut graph = DiGraphMap::<u32, u32>::from_edges(ways.into_iter().chain(chain));
    let mut planner = DStarLite::new(&PetGraph::new(&graph, weight), 500, zero).unwrap();
    for _ in 0..2 {
        assert_eq!(planner.plan(&PetGraph::new(&graph, weight), 0).unwrap().cost(), 492);
    }
    graph.remove_node(1);
    planner.edge_changed(0, 1);
    planner.edge_changed(1, 10);
    assert_eq!(planner.plan(&PetGraph::new(&graph, weight), 0).unwrap().cost(), 500);
}

/// A `StableGraph` gives a removed node's number to the next node that is added.
#[test]
fn a_planner_follows_a_stable_graph_through_a_removal() {
    let mut graph = StableDiGraph::<(), u32>::from_edges(EDGES);
    let [start, goal, gone] = [0, 3, 4].map(NodeIndex::new);
    let mut planner = DStarLite::new(&PetGraph::new(&graph, weight), goal, zero).unwrap();
    for _ in 0..2 {
        assert_eq!(planner.plan(&PetGraph::new(&graph, weight), start).unwrap().cost(), 2);
    }
    graph.remove_node(gone);
    planner.edge_changed(start, gone);
    planner.edge_changed(gone, goal);
    assert_eq!(planner.plan(&PetGraph::new(&graph, weight), start).unwrap().cost(), 8);
    assert_eq!(graph.add_node(()), gone);
    graph.add_edge(start, gone, 1);
    planner.edge_changed(start, gone);
    assert_eq!(planner.plan(&PetGraph::new(&graph, weight), start).unwrap().cost(), 8);
}

/// These are the bounds that users' generic code states, so no more may ever be asked for.
#[test]
fn generic_code_needs_only_petgraphs_traits() {
    fn wrap<G: IntoEdges>(graph: G) -> PetGraph<G, fn(G::EdgeRef) -> u32> {
        PetGraph::new(graph, |_| 1)
    }
    fn hops<G>(graph: G, start: G::NodeId, goal: G::NodeId) -> u32
    where
        G: IntoEdges<NodeId: Eq + Hash + Debug> + NodeIndexable + DataMap,
    {
        dijkstra(&PetGraph::new(graph, |_| 1), start, goal).unwrap().cost()
    }
    let graph = DiGraph::<(), u32>::from_edges(EDGES);
    assert_eq!(hops(&graph, 5.into(), 3.into()), 3);
    assert_eq!(dijkstra(&wrap(&graph), 5.into(), 3.into()).unwrap().cost(), 3);
    assert!(format!("{:?}", PetGraph::new(&graph, weight)).starts_with("PetGraph"));
}
