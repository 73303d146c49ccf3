//! The built-in directed graph.

mod build;
mod edit;
mod error;

use alloc::format;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::{self, Debug};
use core::hash::Hash;

pub use build::{Builder, MAX_EXPLORED_EDGES, MAX_EXPLORED_NODES};
pub use error::GraphError;

use super::csr::CLOSED;
use super::{Adjacency, Csr, Finite, Graph, GraphSpace, Journal, Numbered, Reversible, Version};
use crate::internal::Internal;
use crate::memory::{Interner, Order, Pool, Scratch};
use crate::{Cost, Endpoint, SearchError};

/// A compact directed graph whose costs can change. Its nodes are numbers, names or any other key.
///
/// Loops, parallel edges and edges that cost nothing are all allowed. It is [`Reversible`],
/// and tracks its edits as a [`Grid`](crate::Grid) does.
///
/// ```
/// use starpath::{Digraph, dijkstra};
///
/// let roads = Digraph::from_edges([("mill", "ford", 4), ("ford", "inn", 3), ("mill", "inn", 9)])?;
/// assert_eq!(dijkstra(&roads, "mill", "inn")?.nodes(), ["mill", "ford", "inn"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Digraph<N, C> {
    pub(crate) names: Arc<Interner<N>>,
    pub(crate) layout: Arc<Layout>,
    /// By id. A closed edge has none.
    pub(crate) costs: Vec<Option<C>>,
    csr: Csr<C>,
    /// Whether it was derived from another's turns, so that all the edges into a node are one road.
    pub(crate) is_of_turns: bool,
    journal: Journal<u32>,
    pool: Pool<Scratch<N, C>>,
}

/// What no edit changes: which numbered nodes each edge joins.
#[derive(PartialEq, Eq)]
pub struct Layout {
    pub node_count: usize,
    /// Each edge's first and second node, by id.
    pub ends: Vec<[u32; 2]>,
    /// Each edge's places among the outgoing and the incoming edges.
    places: Vec<[u32; 2]>,
    /// The id at each place among the outgoing edges.
    ids: Vec<u32>,
}

impl<N: Clone + Eq + Hash + Debug, C: Cost> Digraph<N, C> {
    /// Every node, in the order of first mention.
    pub fn nodes(&self) -> &[N] {
        &self.names.nodes
    }

    /// A node's place in that list.
    #[inline]
    pub(crate) fn number(&self, node: &N) -> Option<u32> {
        self.names.find(node, None)
    }

    /// As [`number`](Self::number), for one end of a path.
    #[inline]
    pub(crate) fn number_of_end(&self, node: &N, endpoint: Endpoint) -> Result<u32, SearchError> {
        self.number(node)
            .ok_or_else(|| SearchError::UnknownNode { endpoint, node: format!("{node:?}") })
    }

    /// The ids of the edges edited since `past`, unless that is forgotten or was another graph's.
    pub(crate) fn edits_since(
        &self,
        past: Version,
    ) -> Option<impl ExactSizeIterator<Item = u32> + Clone> {
        self.journal.since(past)
    }

    fn walk<'a>(&'a self, edges: &'a Adjacency<C>) -> Numbered<'a, N, C> {
        Numbered { names: &self.names, edges, spread: self.csr.spread }
    }

    fn ends<'a>(&'a self, node: &N, edges: &'a Adjacency<C>) -> impl Iterator<Item = (N, C)> {
        let edges = self.number(node).map_or(&[][..], |number| edges.of(number));
        edges
            .iter()
            .filter(|edge| edge.0 != CLOSED)
            .map(|&(other, cost)| (self.names.nodes[other as usize].clone(), cost))
    }
}

impl<N: Clone + Eq + Hash + Debug, C: Cost> Graph for Digraph<N, C> {
    type Node = N;
    type Cost = C;

    fn neighbors(&self, node: &N) -> impl IntoIterator<Item = (N, C)> {
        self.ends(node, &self.csr.outgoing)
    }

    #[inline]
    fn index(&self, node: &N) -> Option<usize> {
        self.number(node).map(|number| number as usize)
    }

    fn check(&self, node: &N, endpoint: Endpoint) -> Result<(), SearchError> {
        self.number_of_end(node, endpoint).map(drop)
    }

    fn space(&self, _: Order, _: Internal) -> impl GraphSpace<Node = N, Cost = C> {
        self.walk(&self.csr.outgoing)
    }

    fn pool(&self, _: Internal) -> Option<&Pool<Scratch<N, C>>> {
        Some(&self.pool)
    }

    fn version(&self) -> Version {
        self.journal.version()
    }

    fn changes_since(&self, past: Version) -> Option<impl IntoIterator<Item = N>> {
        Some(self.edits_since(past)?.flat_map(|edge| self.end_nodes(edge as usize)).cloned())
    }
}

impl<N: Clone + Eq + Hash + Debug, C: Cost> Reversible for Digraph<N, C> {
    fn predecessors(&self, node: &N) -> impl IntoIterator<Item = (N, C)> {
        self.ends(node, &self.csr.incoming)
    }

    fn backward_space(&self, _: Order, _: Internal) -> impl GraphSpace<Node = N, Cost = C> {
        self.walk(&self.csr.incoming)
    }
}

impl<N, C: Cost> Debug for Digraph<N, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Digraph")
            .field("nodes", &self.names.nodes.len())
            .field("edges", &self.csr.edge_count())
            .finish()
    }
}

impl<N: Clone + Eq + Hash + Debug, C: Cost> Finite for Digraph<N, C> {
    fn all_nodes(&self) -> impl IntoIterator<Item = N> {
        self.nodes().iter().cloned()
    }
}
