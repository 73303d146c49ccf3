//! Walking edges backwards.

use super::{Edges, Finite, Geometry, Graph, GraphSpace, Travel, Version};
use crate::internal::Internal;
use crate::memory::{Order, Pool, Scratch};
use crate::{Endpoint, SearchError};

/// A graph that can also list the edges *into* a node.
///
/// Whatever works outwards from a goal needs this. [`Digraph::explore`](crate::Digraph::explore)
/// makes such a graph from any finite one.
///
/// ```
/// use starpath::{Graph, Reversible};
///
/// struct Ladder;
///
/// impl Graph for Ladder {
///     type Node = u8;
///     type Cost = u32;
///     fn neighbors(&self, rung: &u8) -> impl IntoIterator<Item = (u8, u32)> {
///         rung.checked_add(1).map(|above| (above, 1))
///     }
/// }
///
/// impl Reversible for Ladder {
///     fn predecessors(&self, rung: &u8) -> impl IntoIterator<Item = (u8, u32)> {
///         rung.checked_sub(1).map(|below| (below, 1))
///     }
/// }
///
/// assert_eq!(starpath::dijkstra(&starpath::Reversed(Ladder), 9, 2)?.cost(), 7);
/// # Ok::<(), starpath::SearchError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot list the edges into a node",
    note = "implement `starpath::Reversible` for it, or copy it with `Digraph::explore`"
)]
pub trait Reversible: Graph {
    /// The nodes from which one edge leads to `node`, each with that edge's cost.
    fn predecessors(&self, node: &Self::Node)
    -> impl IntoIterator<Item = (Self::Node, Self::Cost)>;

    /// How the best-first loop walks this graph backwards. It has the same store as `space`.
    #[doc(hidden)]
    #[inline]
    fn backward_space(
        &self,
        _: Order,
        _: Internal,
    ) -> impl GraphSpace<Node = Self::Node, Cost = Self::Cost> {
        Edges { graph: Reversed(self) }
    }
}

/// A graph, or a reference to one, with every edge turned round. See [`Reversible`].
#[derive(Clone, Copy, Debug)]
pub struct Reversed<G>(pub G);

impl<G: Reversible> Graph for Reversed<G> {
    type Node = G::Node;
    type Cost = G::Cost;

    #[inline]
    fn neighbors(&self, node: &G::Node) -> impl IntoIterator<Item = (G::Node, G::Cost)> {
        self.0.predecessors(node)
    }

    #[inline]
    fn cost(&self, from: &G::Node, to: &G::Node) -> Option<G::Cost> {
        self.0.cost(to, from)
    }

    #[inline]
    fn index(&self, node: &G::Node) -> Option<usize> {
        self.0.index(node)
    }

    #[inline]
    fn check(&self, node: &G::Node, endpoint: Endpoint) -> Result<(), SearchError> {
        self.0.check(node, endpoint)
    }

    #[inline]
    fn version(&self) -> Version {
        self.0.version().reversed()
    }

    #[inline]
    fn changes_since(&self, past: Version) -> Option<impl IntoIterator<Item = G::Node>> {
        self.0.changes_since(past.reversed())
    }

    #[inline]
    fn space(&self, order: Order, _: Internal) -> impl GraphSpace<Node = G::Node, Cost = G::Cost> {
        self.0.backward_space(order, Internal)
    }

    #[inline]
    fn geometry(&self, travel: Travel, _: Internal) -> impl Geometry<G::Node, G::Cost> {
        self.0.geometry(travel.reversed(), Internal)
    }

    #[inline]
    fn pool(&self, _: Internal) -> Option<&Pool<Scratch<G::Node, G::Cost>>> {
        self.0.pool(Internal)
    }
}

impl<G: Reversible> Reversible for Reversed<G> {
    #[inline]
    fn predecessors(&self, node: &G::Node) -> impl IntoIterator<Item = (G::Node, G::Cost)> {
        self.0.neighbors(node)
    }

    #[inline]
    fn backward_space(
        &self,
        order: Order,
        _: Internal,
    ) -> impl GraphSpace<Node = G::Node, Cost = G::Cost> {
        self.0.space(order, Internal)
    }
}

impl<G: Reversible + Finite> Finite for Reversed<G> {
    fn all_nodes(&self) -> impl IntoIterator<Item = G::Node> {
        self.0.all_nodes()
    }
}
