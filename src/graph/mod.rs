//! What can be searched.

/// Implements the methods of [`Graph`] that concern nodes, by asking another graph.
macro_rules! same_nodes_as {
    (|$this:ident| $inner:expr) => {
        #[inline]
        fn index(&self, node: &Self::Node) -> Option<usize> {
            let $this = self;
            $inner.index(node)
        }

        #[inline]
        fn check(&self, node: &Self::Node, end: crate::Endpoint) -> Result<(), crate::SearchError> {
            let $this = self;
            $inner.check(node, end)
        }

        #[inline]
        fn pool(
            &self,
        ) -> Option<&crate::memory::Pool<crate::memory::Scratch<Self::Node, Self::Cost>>> {
            let $this = self;
            $inner.pool()
        }
    };
}

mod closure;
mod digraph;
mod finite;
mod network;
mod numbered;
#[cfg(feature = "petgraph")]
mod petgraph;
mod reversed;
mod space;
mod version;

use core::hash::Hash;

pub use closure::FnGraph;
pub use digraph::{Digraph, GraphError};
pub use finite::Finite;
pub(crate) use network::{Adjacency, Network};
pub(crate) use numbered::Numbered;
#[cfg(feature = "petgraph")]
pub use petgraph::PetGraph;
pub use reversed::{Reversed, Reversible};
pub use space::{Edges, Space};
pub use version::Version;

use crate::cost::lesser;
use crate::memory::{Order, Pool, Scratch};
use crate::{Cost, Endpoint, SearchError};

/// Anything with nodes and edges. Only [`neighbors`](Self::neighbors) must be written.
///
/// The nodes need not exist until they are asked for, so a graph may be infinite.
///
/// ```
/// use starpath::{Graph, astar};
///
/// /// Add one for a cost of 1, or double for a cost of 2.
/// struct Arithmetic;
///
/// impl Graph for Arithmetic {
///     type Node = u32;
///     type Cost = u32;
///     fn neighbors(&self, &n: &u32) -> impl IntoIterator<Item = (u32, u32)> {
///         [(n + 1, 1), (n * 2, 2)]
///     }
/// }
///
/// let path = astar(&Arithmetic, 3, 25, |n: &u32, goal: &u32| u32::from(n != goal), 1.0)?;
/// assert_eq!(path.nodes(), [3, 6, 12, 24, 25]);
/// # Ok::<(), starpath::SearchError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a graph",
    note = "implement `starpath::Graph` for it, or wrap a closure in `starpath::FnGraph`",
    note = "for a graph behind an `Arc`, a lock or `&mut`, pass `&*graph`"
)]
pub trait Graph {
    /// A place that a path can visit.
    type Node: Clone + Eq + Hash;

    /// What an edge costs.
    type Cost: Cost;

    /// The nodes that one edge leads to from `node`, each with that edge's cost.
    fn neighbors(&self, node: &Self::Node) -> impl IntoIterator<Item = (Self::Node, Self::Cost)>;

    /// The cost of the cheapest edge from `from` to `to`, if there is one.
    fn cost(&self, from: &Self::Node, to: &Self::Node) -> Option<Self::Cost> {
        let edges = self.neighbors(from).into_iter().filter(|(node, _)| node == to);
        edges.map(|(_, cost)| cost).reduce(lesser)
    }

    /// A small number that no other node has. Searches then use an array in place of hashing.
    #[inline]
    fn index(&self, _node: &Self::Node) -> Option<usize> {
        None
    }

    /// Refuses a node at which no path can start or end. By default every node is accepted.
    #[inline]
    fn check(&self, _node: &Self::Node, _endpoint: Endpoint) -> Result<(), SearchError> {
        Ok(())
    }

    /// How the best-first loop walks this graph.
    #[doc(hidden)]
    #[inline]
    fn space(&self, _order: Order) -> impl Space<Node = Self::Node, Cost = Self::Cost> {
        Edges { graph: self }
    }

    /// Memory that one-call searches may borrow.
    #[doc(hidden)]
    #[inline]
    fn pool(&self) -> Option<&Pool<Scratch<Self::Node, Self::Cost>>> {
        None
    }

    /// What tells this graph from others, and from itself before an edit.
    #[doc(hidden)]
    #[inline]
    fn version(&self) -> Version {
        Version::UNTRACKED
    }

    /// Visits each node whose edges, in or out, may differ from those of version `past`.
    /// Returns `false` if they cannot be listed.
    #[doc(hidden)]
    #[inline]
    fn changes_since(&self, past: Version, _visit: impl FnMut(Self::Node)) -> bool {
        past == self.version()
    }
}

/// A reference to a graph is that graph.
impl<G: Graph + ?Sized> Graph for &G {
    type Node = G::Node;
    type Cost = G::Cost;

    #[inline]
    fn neighbors(&self, node: &G::Node) -> impl IntoIterator<Item = (G::Node, G::Cost)> {
        G::neighbors(self, node)
    }

    #[inline]
    fn cost(&self, from: &G::Node, to: &G::Node) -> Option<G::Cost> {
        G::cost(self, from, to)
    }

    #[inline]
    fn space(&self, order: Order) -> impl Space<Node = G::Node, Cost = G::Cost> {
        G::space(self, order)
    }

    #[inline]
    fn version(&self) -> Version {
        G::version(self)
    }

    #[inline]
    fn changes_since(&self, past: Version, visit: impl FnMut(G::Node)) -> bool {
        G::changes_since(self, past, visit)
    }

    same_nodes_as!(|this| (**this));
}

/// Lends `work` the graph's spare memory, or fresh memory if it keeps none.
#[inline]
pub(crate) fn with_scratch<G: Graph + ?Sized, R>(
    graph: &G,
    work: impl FnOnce(&mut Scratch<G::Node, G::Cost>) -> R,
) -> R {
    match graph.pool() {
        Some(pool) => pool.with(work),
        None => work(&mut Scratch::default()),
    }
}
