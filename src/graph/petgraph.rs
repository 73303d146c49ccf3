//! Searching the `petgraph` crate's graphs.

use alloc::format;
use core::any::type_name;
use core::fmt::{self, Debug};
use core::hash::{BuildHasher, Hash};
use core::iter;
use core::marker::PhantomData;

use petgraph::csr::Csr;
use petgraph::data::DataMap;
use petgraph::graph::{EdgeIndex, IndexType};
use petgraph::matrix_graph::{MatrixGraph, Nullable};
use petgraph::visit::{
    EdgeFiltered, EdgeRef, FilterEdge, FilterNode, GraphBase, IntoEdgeReferences, IntoEdges,
    IntoEdgesDirected, IntoNodeIdentifiers, NodeFiltered, NodeIndexable, Reversed,
    UndirectedAdaptor,
};
use petgraph::{Direction, EdgeType};

use super::{Finite, Graph, Reversible};
use crate::{Cost, Endpoint, SearchError};

/// A reference to a `petgraph` graph, with a closure for an edge's cost.
///
/// It takes a `Graph`, `StableGraph`, `GraphMap`, `Csr`, `MatrixGraph` or `adj::List`, bare or
/// inside any of `EdgeFiltered`, `NodeFiltered`, `Reversed` and `UndirectedAdaptor`. A type of your
/// own needs `IntoEdges`, `NodeIndexable` and `DataMap`. The compiler infers `K`, which says how
/// the graph is asked whether it has a node. One that it lacks, has removed or filters out has no
/// edges, and is [`SearchError::UnknownNode`] as a start or goal.
///
/// It is [`Reversible`] where `petgraph` lists incoming edges. That leaves out `Csr`, `adj::List`,
/// `UndirectedAdaptor` and an undirected `MatrixGraph`, which
/// [`Digraph::explore`](crate::Digraph::explore) can copy for a flow field, a planner or landmarks.
///
/// A `MatrixGraph` lists incoming edges with their ends swapped. Paths are right in spite of that,
/// provided that an `EdgeFiltered` around it does not tell an edge's source from its target. Nor
/// may the cost, if there is a `Reversed` or an `UndirectedAdaptor` around it.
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
pub struct PetGraph<G, F, K = ByDataMap> {
    graph: G,
    cost: F,
    lookup: PhantomData<K>,
}

impl<G: IntoEdges + MayUse<K>, C: Cost, F: Fn(G::EdgeRef) -> C, K> PetGraph<G, F, K> {
    /// Wraps `graph` without copying it.
    pub fn new(graph: G, cost: F) -> Self {
        Self { graph, cost, lookup: PhantomData }
    }
}

impl<G, C, F, K> Graph for PetGraph<G, F, K>
where
    G: IntoEdges<NodeId: Eq + Hash + Debug> + NodeIndexable + Lookup<K>,
    C: Cost,
    F: Fn(G::EdgeRef) -> C,
{
    type Node = G::NodeId;
    type Cost = C;

    #[inline]
    fn neighbors(&self, &node: &G::NodeId) -> impl IntoIterator<Item = (G::NodeId, C)> {
        let mut edges = can_list_edges(self.graph, node).then(|| self.graph.edges(node));
        iter::from_fn(move || edges.as_mut()?.next()).filter_map(move |edge| {
            let next = self.graph.far_end(node, edge.source(), edge.target())?;
            Some((next, (self.cost)(edge)))
        })
    }

    #[inline]
    fn index(&self, &node: &G::NodeId) -> Option<usize> {
        has_lasting_indices::<G>().then(|| self.graph.to_index(node))
    }

    fn check(&self, &node: &G::NodeId, endpoint: Endpoint) -> Result<(), SearchError> {
        match self.graph.has(node) {
            true => Ok(()),
            false => Err(SearchError::UnknownNode { endpoint, node: format!("{node:?}") }),
        }
    }
}

impl<G, C, F, K> Reversible for PetGraph<G, F, K>
where
    G: IntoEdgesDirected<NodeId: Eq + Hash + Debug> + NodeIndexable + Lookup<K>,
    C: Cost,
    F: Fn(G::EdgeRef) -> C,
{
    #[inline]
    fn predecessors(&self, &node: &G::NodeId) -> impl IntoIterator<Item = (G::NodeId, C)> {
        let incoming = || self.graph.edges_directed(node, Direction::Incoming);
        let mut edges = can_list_edges(self.graph, node).then(incoming);
        iter::from_fn(move || edges.as_mut()?.next()).filter_map(move |edge| {
            let previous = self.graph.far_end(node, edge.target(), edge.source())?;
            Some((previous, (self.cost)(G::pointing_at(node, edge))))
        })
    }
}

impl<G, C, F, K> Finite for PetGraph<G, F, K>
where
    G: IntoEdges<NodeId: Eq + Hash + Debug> + NodeIndexable + Lookup<K> + IntoNodeIdentifiers,
    C: Cost,
    F: Fn(G::EdgeRef) -> C,
{
    fn all_nodes(&self) -> impl IntoIterator<Item = G::NodeId> {
        self.graph.node_identifiers()
    }
}

impl<G: Debug, F, K> Debug for PetGraph<G, F, K> {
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

/// A `Csr` and an `adj::List` panic when asked for the edges of a node that they lack. A `Graph`
/// and a `StableGraph`, known by their type of edge index, give none, so they skip the test.
#[inline]
fn can_list_edges<G: Lookup<K>, K>(graph: G, node: G::NodeId) -> bool {
    type_name::<G::EdgeId>() == type_name::<EdgeIndex>() || graph.has(node)
}

/// Marks a graph that is asked for its nodes through `DataMap`.
#[derive(Clone, Copy)]
pub struct ByDataMap;

/// Marks a graph that is asked through [`NoDataMap`]. `K` is `()` for a bare graph.
#[derive(Clone, Copy)]
pub struct ByType<K>(PhantomData<K>);

/// Marks an adaptor around a graph that `K` marks.
#[derive(Clone, Copy)]
pub struct Adapted<K>(PhantomData<K>);

/// Marks a reference to a graph that `K` marks.
#[derive(Clone, Copy)]
pub struct Borrowed<K>(PhantomData<K>);

/// Says in constant time whether a graph has a node.
///
/// The only trait of `petgraph`'s that can is `DataMap`, which several of its graphs lack. Rust
/// forbids one impl for every `DataMap` beside others for those graphs, unless they differ in a
/// parameter. `K` is that parameter. Just one `K` fits each graph, so the compiler infers it.
#[diagnostic::on_unimplemented(
    message = "`PetGraph` cannot ask `{Self}` whether it has a node",
    note = "implement `petgraph::data::DataMap` for it"
)]
pub trait Lookup<K>: IntoEdgeReferences {
    fn has(self, node: Self::NodeId) -> bool;

    /// Where an edge that was listed for `node` leads, given the ends that it calls near and far.
    #[inline]
    fn far_end(
        self,
        _node: Self::NodeId,
        _near: Self::NodeId,
        far: Self::NodeId,
    ) -> Option<Self::NodeId> {
        Some(far)
    }

    /// An edge that was listed as coming into `node`, with `node` as its target if that can be had.
    #[inline]
    fn pointing_at(_node: Self::NodeId, edge: Self::EdgeRef) -> Self::EdgeRef {
        edge
    }
}

impl<G: IntoEdgeReferences + DataMap> Lookup<ByDataMap> for G {
    #[inline]
    fn has(self, node: G::NodeId) -> bool {
        self.node_weight(node).is_some()
    }
}

impl<G: NoDataMap<K>, K> Lookup<ByType<K>> for G {
    #[inline]
    fn has(self, node: G::NodeId) -> bool {
        self.contains(node)
    }

    /// A `MatrixGraph` swaps the ends of incoming edges. Adaptors pass that on, and a
    /// `NodeFiltered` then tests the wrong end, so the far one is tested here.
    #[inline]
    fn far_end(self, node: G::NodeId, near: G::NodeId, far: G::NodeId) -> Option<G::NodeId> {
        if near == node { Some(far) } else { self.contains(near).then_some(near) }
    }

    #[inline]
    fn pointing_at(node: G::NodeId, edge: G::EdgeRef) -> G::EdgeRef {
        if edge.target() == node { edge } else { G::swap_ends(edge) }
    }
}

/// The values of `K` that [`PetGraph::new`] allows. Any graph may be wrapped under the default, so
/// generic code needs no further bound, and a `DataMap` is left with that one choice.
pub trait MayUse<K> {}

impl<G> MayUse<ByDataMap> for G {}
impl<G: NoDataMap<K>, K> MayUse<ByType<K>> for G {}

/// The graphs and adaptors of `petgraph`'s that lack `DataMap`.
pub trait NoDataMap<K>: IntoEdgeReferences {
    fn contains(self, node: Self::NodeId) -> bool;

    /// Swaps the ends of a `MatrixGraph`'s edge, unless an adaptor has wrapped it out of reach.
    fn swap_ends(edge: Self::EdgeRef) -> Self::EdgeRef {
        edge
    }
}

impl<N, E, Ty: EdgeType, Ix: IndexType> NoDataMap<()> for &Csr<N, E, Ty, Ix> {
    fn contains(self, node: Ix) -> bool {
        node.index() < self.node_count()
    }
}

impl<N, E, S: BuildHasher, Ty: EdgeType, Null: Nullable<Wrapped = E>, Ix: IndexType> NoDataMap<()>
    for &MatrixGraph<N, E, S, Ty, Null, Ix>
{
    fn contains(self, node: Self::NodeId) -> bool {
        self.get_node_weight(node).is_some()
    }

    fn swap_ends((source, target, weight): Self::EdgeRef) -> Self::EdgeRef {
        (target, source, weight)
    }
}

impl<G: Lookup<K>, F: FilterEdge<G::EdgeRef>, K> NoDataMap<Adapted<K>> for &EdgeFiltered<G, F> {
    fn contains(self, node: G::NodeId) -> bool {
        self.0.has(node)
    }

    fn swap_ends(edge: G::EdgeRef) -> G::EdgeRef {
        G::pointing_at(edge.source(), edge)
    }
}

impl<G: Lookup<K>, K> NoDataMap<Adapted<K>> for UndirectedAdaptor<G> {
    fn contains(self, node: G::NodeId) -> bool {
        self.0.has(node)
    }
}

// The rest have `DataMap` whenever the graph inside them does.

impl<G: NoDataMap<K>, F: FilterNode<G::NodeId>, K> NoDataMap<Adapted<K>> for &NodeFiltered<G, F> {
    fn contains(self, node: G::NodeId) -> bool {
        self.0.contains(node) && self.1.include_node(node)
    }

    fn swap_ends(edge: G::EdgeRef) -> G::EdgeRef {
        G::swap_ends(edge)
    }
}

impl<G: NoDataMap<K>, K> NoDataMap<Adapted<K>> for Reversed<G> {
    fn contains(self, node: G::NodeId) -> bool {
        self.0.contains(node)
    }
}

impl<G: NoDataMap<K>, K> NoDataMap<Borrowed<K>> for &G {
    fn contains(self, node: G::NodeId) -> bool {
        G::contains(*self, node)
    }

    fn swap_ends(edge: G::EdgeRef) -> G::EdgeRef {
        G::swap_ends(edge)
    }
}
