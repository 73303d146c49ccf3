//! What can be searched.

mod closure;
mod condensation;
mod csr;
mod digraph;
mod finite;
mod geometry;
mod journal;
mod numbered;
#[cfg(feature = "petgraph")]
mod petgraph;
mod reversed;
mod space;
mod version;
mod wrapper;

use core::hash::Hash;

pub use closure::FnGraph;
pub(crate) use condensation::Condensation;
pub(crate) use csr::{Adjacency, Csr};
pub(crate) use digraph::{Builder, Layout, MAX_EXPLORED_EDGES, MAX_EXPLORED_NODES};
pub use digraph::{Digraph, GraphError};
pub use finite::Finite;
pub(crate) use finite::{list_edges, number_nodes};
pub use geometry::{Geometry, Travel};
pub use journal::Journal;
pub(crate) use numbered::Numbered;
#[cfg(feature = "petgraph")]
pub use petgraph::PetGraph;
pub use reversed::{Reversed, Reversible};
pub use space::{Edges, GraphSpace, Scale, Space};
pub use version::Version;
pub(crate) use version::ViewId;
pub use wrapper::AsGraph;

use crate::cost::lesser;
use crate::internal::Internal;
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
    note = "for a type that holds a graph, implement `starpath::AsGraph`",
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
    ///
    /// # Errors
    ///
    /// Whichever says why, such as [`SearchError::UnknownNode`]. The search passes it on.
    #[inline]
    fn check(&self, _node: &Self::Node, _endpoint: Endpoint) -> Result<(), SearchError> {
        Ok(())
    }

    /// What tells this graph from others, and from itself before an edit. See [`Journal`].
    ///
    /// Two graphs of equal version must have the same edges. By default a graph does not track
    /// its edits, and is taken to be the same whenever it is passed.
    #[inline]
    fn version(&self) -> Version {
        Version::UNTRACKED
    }

    /// Both ends of each edge that has appeared, gone or changed its cost since the version `past`,
    /// or `None` if they cannot be listed. A node may come twice, or needlessly.
    ///
    /// With only [`version`](Self::version) written, a planner starts afresh after each edit.
    #[inline]
    fn changes_since(&self, past: Version) -> Option<impl IntoIterator<Item = Self::Node>> {
        (past == self.version()).then_some([])
    }

    /// How the best-first loop walks this graph.
    #[doc(hidden)]
    #[inline]
    fn space(
        &self,
        _: Order,
        _: Internal,
    ) -> impl GraphSpace<Node = Self::Node, Cost = Self::Cost> {
        Edges { graph: self }
    }

    /// What the graph knows from where its nodes lie.
    #[doc(hidden)]
    #[inline]
    fn geometry(&self, _: Travel, _: Internal) -> impl Geometry<Self::Node, Self::Cost> {
        geometry::NoGeometry
    }

    /// Memory that searches may borrow. A graph has it if, and only if, it has a space of its own.
    #[doc(hidden)]
    #[inline]
    fn pool(&self, _: Internal) -> Option<&Pool<Scratch<Self::Node, Self::Cost>>> {
        None
    }
}

/// What two graphs must share for a search of one to be read through the other.
///
/// A user's graph that passes on a grid's version has the grid's edges, but not its store.
#[inline]
pub(crate) fn store_version<G: Graph + ?Sized>(graph: &G) -> Version {
    graph.version().with_own_store(graph.pool(Internal).is_some())
}

/// As [`Graph::changes_since`], for a [`store_version`].
pub(crate) fn changes_since_stored<G: Graph>(
    graph: &G,
    past: Version,
) -> Option<impl IntoIterator<Item = G::Node>> {
    let plain = past.without_own_store();
    graph
        .changes_since(plain)
        .filter(|_| plain.with_own_store(graph.pool(Internal).is_some()) == past)
}

/// Lends `work` the graph's spare memory, or fresh memory if it keeps none.
#[inline]
pub(crate) fn with_scratch<G: Graph + ?Sized, R>(
    graph: &G,
    work: impl FnOnce(&mut Scratch<G::Node, G::Cost>) -> R,
) -> R {
    match graph.pool(Internal) {
        Some(pool) => pool.with(work),
        None => work(&mut Scratch::default()),
    }
}
