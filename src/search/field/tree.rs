//! The tree of shortest paths that a flood leaves.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hash::Hash;

use crate::graph::{GraphSpace, with_scratch};
use crate::internal::Internal;
use crate::memory::{Id, Interner, Order, Store, Stores};
use crate::search::Explored;
use crate::{Cost, Graph, SearchError};

/// A flood that closes less than one in this many of the nodes that its store has room for is
/// copied out of it, which takes about as long as clearing that store would.
const SPARSE: usize = 32;

/// A node's least cost, and the node before it unless it is a root.
pub type Branch<N, C> = (C, Option<N>);

/// The shortest paths from some roots.
#[derive(Clone)]
pub enum Tree<N, C> {
    /// A search's store, which can be repaired.
    Whole(Stores<N, C>),
    /// A copy of the few nodes that were reached, from a store that is as large as its graph.
    Few(Interner<N>, Vec<Branch<N, C>>),
}

/// There is one if the node is closed.
#[inline(always)]
fn branch<N: Clone, C>(store: &impl Store<N, C>, id: Id) -> Option<Branch<N, C>> {
    let (cost, parent) = store.settled(id)?;
    Some((cost, parent.map(|parent| store.node(parent).borrow().clone())))
}

impl<N: Clone + Eq + Hash, C: Cost> Tree<N, C> {
    /// Gives the tree and the number of expansions.
    pub fn grow<G: Graph<Node = N, Cost = C>>(
        graph: &G,
        roots: &[N],
        limit: Option<C>,
    ) -> Result<(Self, usize), SearchError> {
        with_scratch(graph, |scratch| {
            let space = graph.space(Order::Exact, Internal);
            let Explored { store, expanded, .. } = scratch.flood(&space, roots, limit)?;
            if expanded >= store.capacity() / SPARSE {
                return Ok((Self::Whole(core::mem::take(&mut scratch.stores)), expanded));
            }
            if let Some(copy) = store.compact_copy() {
                return Ok((Self::Whole(copy), expanded));
            }
            let (mut names, mut branches) = (Interner::default(), Vec::with_capacity(expanded));
            for id in store.closed() {
                names.add(store.node(id).borrow().clone(), None);
                branches.extend(branch(store, id));
            }
            Ok((Self::Few(names, branches), expanded))
        })
    }

    #[inline]
    pub fn get<S: GraphSpace<Node = N, Cost = C>>(
        &self,
        space: &S,
        node: &N,
    ) -> Option<Branch<N, C>> {
        match self {
            Self::Few(names, branches) => Some(branches[names.find(node, None)? as usize].clone()),
            Self::Whole(stores) => {
                let store = S::Store::selected(stores)?;
                branch(store, space.find(store, node)?)
            }
        }
    }

    /// The nodes from `node` back to its root. It must be in the tree.
    pub fn path<S: GraphSpace<Node = N, Cost = C>>(&self, space: &S, node: &N) -> Vec<N> {
        match self {
            Self::Few(..) => {
                core::iter::successors(Some(node.clone()), |node| self.get(space, node)?.1)
                    .collect()
            }
            Self::Whole(stores) => {
                // Following ids ends at a root even if the graph is not the one that was flooded.
                let mut nodes = Vec::new();
                if let Some(store) = S::Store::selected(stores)
                    && let Some(id) = space.find(store, node)
                {
                    space.trace(store, id, &mut nodes);
                }
                nodes
            }
        }
    }

    /// Every node with its cost, in the order of discovery.
    pub fn costs<S: GraphSpace<Node = N, Cost = C>>(&self, _: &S) -> Vec<(N, C)> {
        match self {
            Self::Few(names, branches) => {
                names.nodes.iter().cloned().zip(branches.iter().map(|branch| branch.0)).collect()
            }
            Self::Whole(stores) => S::Store::selected(stores).map_or_else(Vec::new, |store| {
                store.closed().map(|id| (store.node(id).borrow().clone(), store.cost(id))).collect()
            }),
        }
    }
}
