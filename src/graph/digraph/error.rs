//! Why a directed graph could not be made or edited.

use alloc::format;
use alloc::string::String;
use core::fmt::Debug;

use super::build::{MAX_EXPLORED_EDGES, MAX_EXPLORED_NODES, MAX_NODES};
use crate::Cost;
#[cfg(doc)]
use crate::Digraph;
use crate::cost::check_open;
use crate::graph::finite::MAX_EDGES;

/// Why a [`Digraph`] could not be made or edited. A refused edit changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GraphError {
    /// An edge's cost is negative or NaN.
    #[error("the edge from {from} to {to} costs {cost}, but a cost must not be negative or NaN")]
    BadCost {
        /// The edge's first node, as `Debug` prints it.
        from: String,
        /// The edge's second node, as `Debug` prints it.
        to: String,
        /// The cost as given.
        cost: f64,
    },
    /// The graph is past the limits of [`Digraph::from_edges`] or of [`Digraph::explore`].
    #[error(
        "the graph is too large, or endless: the limits are {MAX_NODES} nodes and {MAX_EDGES} \
         edges, or for `explore` {MAX_EXPLORED_NODES} nodes in 1 GiB and {MAX_EXPLORED_EDGES} edges"
    )]
    TooLarge,
    /// No edge has this id.
    #[error("there is no edge {edge}: the graph has {edges}, numbered from 0")]
    UnknownEdge {
        /// The id as given.
        edge: usize,
        /// How many edges there are.
        edges: usize,
    },
    /// A list of costs is not as long as that of the edges.
    #[error("the graph has {edges} edges, and needs exactly one cost for each")]
    WrongCount {
        /// How many edges there are.
        edges: usize,
    },
}

/// An edge's cost, or `None` if that is infinite.
#[inline]
pub fn check_cost<'a, N: Debug + 'a, C: Cost>(
    cost: C,
    ends: impl FnOnce() -> [&'a N; 2],
) -> Result<Option<C>, GraphError> {
    check_open(cost).map_err(|_| {
        let [from, to] = ends().map(|node| format!("{node:?}"));
        GraphError::BadCost { from, to, cost: cost.to_f64() }
    })
}
