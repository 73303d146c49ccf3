//! A graph as the best-first loop sees it.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hash::Hash;

use super::Graph;
use crate::memory::{Id, Order, Store, Table};
use crate::{Cost, SearchError};

/// A way to find successors, and the store that suits it.
pub trait Space {
    type Node: Clone + Eq + Hash;
    type Cost: Cost;
    type Store: Store<Self::Node, Self::Cost>;

    /// Readies the store for a new search.
    fn reset(&self, store: &mut Self::Store, order: Order);

    /// Records a start, at no cost.
    fn start(&self, store: &mut Self::Store, node: &Self::Node) -> Id;

    fn find(&self, store: &Self::Store, node: &Self::Node) -> Option<Id>;

    /// Relaxes the edges out of a closed node, and reports each successor whose cost fell.
    fn expand(
        &self,
        store: &mut Self::Store,
        closed: (Id, Self::Cost),
        improved: impl FnMut(Id, &Self::Node, Self::Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError>;

    /// Appends the path from `end` back to its start.
    #[inline]
    fn trace(&self, store: &Self::Store, end: Id, nodes: &mut Vec<Self::Node>) {
        nodes.extend(store.ancestry(end).map(|id| store.node(id).borrow().clone()));
    }

    /// Whether all of a node's successors are known to be closed.
    #[inline]
    fn is_enclosed(&self, _store: &Self::Store, _id: Id) -> bool {
        false
    }

    /// How far apart the priorities of waiting nodes usually lie in an exact search, if known.
    fn spread(&self) -> Option<f64>;

    /// The least and the most that an edge can cost, if known.
    #[inline]
    fn step_range(&self) -> Option<(f64, f64)> {
        None
    }

    /// The highest computed cost that counts as within `limit`.
    #[inline]
    fn allowance(&self, limit: Self::Cost) -> Self::Cost {
        limit
    }

    /// How close two nodes lie, for a search that has no heuristic to say so.
    #[inline]
    fn separation(&self, _a: &Self::Node, _b: &Self::Node) -> Self::Cost {
        Self::Cost::ZERO
    }
}

/// The space of any graph: its own edges, recorded in a [`Table`].
pub struct Edges<G> {
    pub graph: G,
}

impl<G: Graph> Space for Edges<G> {
    type Node = G::Node;
    type Cost = G::Cost;
    type Store = Table<G::Node, G::Cost>;

    #[inline]
    fn reset(&self, table: &mut Self::Store, order: Order) {
        table.reset(order, None);
    }

    #[inline]
    fn start(&self, table: &mut Self::Store, node: &G::Node) -> Id {
        let id = table.meet(node.clone(), self.graph.index(node));
        table.start(id)
    }

    #[inline]
    fn find(&self, table: &Self::Store, node: &G::Node) -> Option<Id> {
        table.find(node, self.graph.index(node))
    }

    #[inline(always)]
    fn expand(
        &self,
        table: &mut Self::Store,
        closed: (Id, G::Cost),
        mut improved: impl FnMut(Id, &G::Node, G::Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        table.check_room()?;
        let node: G::Node = table.node(closed.0).borrow().clone();
        for (next, step) in self.graph.neighbors(&node) {
            let index = self.graph.index(&next);
            let id = table.meet(next, index);
            if let Some(cost) = table.relax(closed, id, step)? {
                improved(id, table.node(id).borrow(), cost)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn spread(&self) -> Option<f64> {
        None
    }
}
