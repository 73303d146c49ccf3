//! Types that stand for a graph inside them.

use super::{Finite, Geometry, Graph, GraphSpace, Reversible, Travel, Version};
use crate::internal::Internal;
use crate::memory::{Order, Pool, Scratch};
use crate::{Endpoint, SearchError};

/// A type that is, to every search, the graph that it holds.
///
/// It keeps that graph's speed, its staleness checks and its heuristics, and is [`Reversible`] or
/// [`Finite`] if that graph is. To change any edges, implement [`Graph`] in its place.
///
/// ```
/// use starpath::{AsGraph, Grid, Heuristic, astar};
///
/// struct Level(Grid);
///
/// impl AsGraph for Level {
///     type Graph = Grid;
///     fn as_graph(&self) -> &Grid { &self.0 }
/// }
///
/// let level = Level(Grid::new(9, 9)?);
/// assert_eq!(astar(&level, (0, 0), (8, 0), Heuristic::Diagonal, 1.0)?.cost(), 8.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("newtype", "wrapper"))]
pub trait AsGraph {
    /// The graph inside.
    type Graph: Graph + ?Sized;

    /// Lends that graph.
    fn as_graph(&self) -> &Self::Graph;
}

impl<G: Graph + ?Sized> AsGraph for &G {
    type Graph = G;

    #[inline(always)]
    fn as_graph(&self) -> &G {
        self
    }
}

#[diagnostic::do_not_recommend]
impl<T: AsGraph> Graph for T {
    type Node = <T::Graph as Graph>::Node;
    type Cost = <T::Graph as Graph>::Cost;

    #[inline]
    fn neighbors(&self, node: &Self::Node) -> impl IntoIterator<Item = (Self::Node, Self::Cost)> {
        self.as_graph().neighbors(node)
    }

    #[inline]
    fn cost(&self, from: &Self::Node, to: &Self::Node) -> Option<Self::Cost> {
        self.as_graph().cost(from, to)
    }

    #[inline]
    fn index(&self, node: &Self::Node) -> Option<usize> {
        self.as_graph().index(node)
    }

    #[inline]
    fn check(&self, node: &Self::Node, endpoint: Endpoint) -> Result<(), SearchError> {
        self.as_graph().check(node, endpoint)
    }

    #[inline]
    fn version(&self) -> Version {
        self.as_graph().version()
    }

    #[inline]
    fn changes_since(&self, past: Version) -> Option<impl IntoIterator<Item = Self::Node>> {
        self.as_graph().changes_since(past)
    }

    #[inline]
    fn space(
        &self,
        order: Order,
        _: Internal,
    ) -> impl GraphSpace<Node = Self::Node, Cost = Self::Cost> {
        self.as_graph().space(order, Internal)
    }

    #[inline]
    fn geometry(&self, travel: Travel, _: Internal) -> impl Geometry<Self::Node, Self::Cost> {
        self.as_graph().geometry(travel, Internal)
    }

    #[inline]
    fn pool(&self, _: Internal) -> Option<&Pool<Scratch<Self::Node, Self::Cost>>> {
        self.as_graph().pool(Internal)
    }
}

#[diagnostic::do_not_recommend]
impl<T: AsGraph<Graph: Reversible>> Reversible for T {
    #[inline]
    fn predecessors(
        &self,
        node: &Self::Node,
    ) -> impl IntoIterator<Item = (Self::Node, Self::Cost)> {
        self.as_graph().predecessors(node)
    }

    #[inline]
    fn backward_space(
        &self,
        order: Order,
        _: Internal,
    ) -> impl GraphSpace<Node = Self::Node, Cost = Self::Cost> {
        self.as_graph().backward_space(order, Internal)
    }
}

#[diagnostic::do_not_recommend]
impl<T: AsGraph<Graph: Finite>> Finite for T {
    fn all_nodes(&self) -> impl IntoIterator<Item = Self::Node> {
        self.as_graph().all_nodes()
    }
}
