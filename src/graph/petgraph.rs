//! Searching the `petgraph` crate's graphs.

use alloc::format;
use core::fmt::{self, Debug};
use core::hash::Hash;

use petgraph::Direction;
use petgraph::data::DataMap;
use petgraph::visit::{EdgeRef, IntoEdges, IntoEdgesDirected, IntoNodeIdentifiers, NodeIndexable};

use super::{Finite, Graph, Reversible};
use crate::{Cost, Endpoint, SearchError};

/// A reference to a `petgraph` `Graph` or `StableGraph`, with a closure for an edge's cost.
///
/// ```
/// use starpath::{PetGraph, dijkstra};
///
/// let graph = petgraph::Graph::<(), u32>::from_edges([(0, 1, 4), (1, 2, 3), (0, 2, 9)]);
/// let roads = PetGraph::new(&graph, |edge| *edge.weight());
/// assert_eq!(dijkstra(&roads, 0.into(), 2.into())?.cost(), 7);
/// # Ok::<(), starpath::SearchError>(())
/// ```
#[derive(Clone, Copy)]
pub struct PetGraph<G, F> {
    graph: G,
    cost: F,
}

impl<G: IntoEdges, C: Cost, F: Fn(G::EdgeRef) -> C> PetGraph<G, F> {
    /// Wraps `graph` without copying it.
    pub fn new(graph: G, cost: F) -> Self {
        Self { graph, cost }
    }
}

impl<G, C, F> Graph for PetGraph<G, F>
where
    G: IntoEdges<NodeId: Eq + Hash + Debug> + NodeIndexable + DataMap,
    C: Cost,
    F: Fn(G::EdgeRef) -> C,
{
    type Node = G::NodeId;
    type Cost = C;

    #[inline]
    fn neighbors(&self, &node: &G::NodeId) -> impl IntoIterator<Item = (G::NodeId, C)> {
        self.graph.edges(node).map(|edge| (edge.target(), (self.cost)(edge)))
    }

    #[inline]
    fn index(&self, &node: &G::NodeId) -> Option<usize> {
        Some(self.graph.to_index(node))
    }

    fn check(&self, &node: &G::NodeId, endpoint: Endpoint) -> Result<(), SearchError> {
        let unknown = || SearchError::UnknownNode { endpoint, node: format!("{node:?}") };
        self.graph.node_weight(node).map(drop).ok_or_else(unknown)
    }
}

impl<G, C, F> Reversible for PetGraph<G, F>
where
    G: IntoEdgesDirected<NodeId: Eq + Hash + Debug> + NodeIndexable + DataMap,
    C: Cost,
    F: Fn(G::EdgeRef) -> C,
{
    #[inline]
    fn predecessors(&self, &node: &G::NodeId) -> impl IntoIterator<Item = (G::NodeId, C)> {
        let edges = self.graph.edges_directed(node, Direction::Incoming);
        edges.map(|edge| (edge.source(), (self.cost)(edge)))
    }
}

impl<G, C, F> Finite for PetGraph<G, F>
where
    G: IntoEdges<NodeId: Eq + Hash + Debug> + NodeIndexable + DataMap + IntoNodeIdentifiers,
    C: Cost,
    F: Fn(G::EdgeRef) -> C,
{
    fn all_nodes(&self) -> impl IntoIterator<Item = G::NodeId> {
        self.graph.node_identifiers()
    }
}

impl<G: Debug, F> Debug for PetGraph<G, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PetGraph").field("graph", &self.graph).finish_non_exhaustive()
    }
}
