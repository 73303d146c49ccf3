//! Searching the `petgraph` crate's graphs.

use alloc::format;
use core::any::type_name;
use core::fmt::{self, Debug};
use core::hash::Hash;
use core::iter;

use petgraph::Direction;
use petgraph::data::DataMap;
use petgraph::visit::{
    EdgeRef, GraphBase, IntoEdges, IntoEdgesDirected, IntoNodeIdentifiers, NodeIndexable,
};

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
        // Some graphs panic when asked for the edges of a node that they lack.
        let mut edges = self.graph.node_weight(node).map(|_| self.graph.edges(node));
        iter::from_fn(move || edges.as_mut()?.next()).map(|edge| (edge.target(), (self.cost)(edge)))
    }

    #[inline]
    fn index(&self, &node: &G::NodeId) -> Option<usize> {
        has_lasting_indices::<G>().then(|| self.graph.to_index(node))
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
        let incoming = |_| self.graph.edges_directed(node, Direction::Incoming);
        let mut edges = self.graph.node_weight(node).map(incoming);
        iter::from_fn(move || edges.as_mut()?.next()).map(|edge| (edge.source(), (self.cost)(edge)))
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

/// Whether `to_index` takes any node, and gives it the same number after an edit.
///
/// That of a `GraphMap` does neither: it panics on an unknown node, and a removal renumbers
/// another node, which a planner would then mistake for the removed one. Its nodes are hashed
/// instead, as `to_index` would have hashed them anyway.
///
/// No trait marks a `GraphMap`, but it names an edge by a pair of nodes, even behind adaptors. Any
/// other graph that does so is merely hashed too. The types are compared by name because `TypeId`
/// needs `'static`, and the optimizer reduces the comparison to a constant.
#[inline]
fn has_lasting_indices<G: GraphBase>() -> bool {
    type_name::<G::EdgeId>() != type_name::<(G::NodeId, G::NodeId)>()
}
