//! A graph as the best-first loop sees it.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hash::Hash;

use super::Graph;
use crate::memory::{Id, Order, Store, Table};
use crate::{Cost, SearchError};

/// What a space knows of the size of its costs. Leaving any of it out affects speed alone.
#[derive(Clone, Copy, Default)]
pub struct Scale {
    /// How far apart the priorities of waiting nodes usually lie in an exact search.
    pub spread: Option<f64>,
    /// The least and the most that an edge can cost.
    pub step_range: Option<(f64, f64)>,
    /// Priorities below this may be rounded as a lattice's steps are. No two paths from one start
    /// differ by so little, unless they tie.
    pub rounds_below: f64,
}

impl Scale {
    #[inline]
    pub fn of_spread(spread: f64) -> Self {
        Self { spread: Some(spread), ..Self::default() }
    }
}

/// A way to find successors, and the store that suits it.
pub trait Space {
    type Node: Clone + Eq + Hash;
    type Cost: Cost;
    type Store: Store<Self::Node, Self::Cost>;

    /// Whether its costs are the user's own, whose equal sums may round differently.
    const HAS_RAW_COSTS: bool = false;

    /// Readies the store for a new search.
    fn reset(&self, store: &mut Self::Store, order: Order);

    /// Relaxes the edges out of a closed node, and reports each successor whose cost fell.
    fn expand(
        &self,
        store: &mut Self::Store,
        closed: (Id, Self::Cost),
        improved: impl FnMut(Id, &Self::Node, Self::Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError>;

    #[inline]
    fn scale(&self) -> Scale {
        Scale::default()
    }
}

/// A space whose ids each stand for one node of a graph.
pub trait GraphSpace: Space {
    /// The id of a node that the graph accepts, whether or not the search has met it.
    fn id(&self, store: &mut Self::Store, node: &Self::Node) -> Id;

    /// The id of any node, if it has one.
    fn find(&self, store: &Self::Store, node: &Self::Node) -> Option<Id>;

    /// The ids of all the states of the node whose id [`find`](Self::find) gave.
    #[inline]
    fn states(&self, first: Id) -> impl Iterator<Item = Id> {
        core::iter::once(first)
    }

    /// Appends the path from `end` back to its start.
    #[inline]
    fn trace(&self, store: &Self::Store, end: Id, nodes: &mut Vec<Self::Node>) {
        nodes.extend(store.ancestry(end).map(|id| store.node(id).borrow().clone()));
    }

    /// Relaxes every edge out of a node that has been reached, even those that its way of arrival
    /// makes needless. After an edit nearby, they may not be.
    #[inline]
    fn expand_unpruned(
        &self,
        store: &mut Self::Store,
        id: Id,
        improved: impl FnMut(Id, &Self::Node, Self::Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        self.expand(store, (id, store.cost(id)), improved)
    }

    /// Whether all of a node's successors are known to be closed.
    #[inline]
    fn is_enclosed(&self, _store: &Self::Store, _id: Id) -> bool {
        false
    }
}

/// The space of any graph: its own edges, recorded in a [`Table`].
pub struct Edges<G> {
    pub graph: G,
}

impl<G: Graph> Edges<G> {
    /// Visits each successor of the node `from`, by its id, with the cost of the edge to it.
    #[inline(always)]
    pub fn for_each_edge(
        &self,
        table: &mut Table<G::Node, G::Cost>,
        from: Id,
        mut visit: impl FnMut(&mut Table<G::Node, G::Cost>, Id, G::Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        table.check_room()?;
        let node: G::Node = table.node(from).borrow().clone();
        for (next, step) in self.graph.neighbors(&node) {
            let index = self.graph.index(&next);
            let id = table.meet(next, index);
            visit(table, id, step)?;
        }
        Ok(())
    }
}

impl<G: Graph> Space for Edges<G> {
    type Node = G::Node;
    type Cost = G::Cost;
    type Store = Table<G::Node, G::Cost>;

    const HAS_RAW_COSTS: bool = true;

    #[inline]
    fn reset(&self, table: &mut Self::Store, order: Order) {
        table.reset(order, None);
    }

    #[inline(always)]
    fn expand(
        &self,
        table: &mut Self::Store,
        closed: (Id, G::Cost),
        mut improved: impl FnMut(Id, &G::Node, G::Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        self.for_each_edge(
            table,
            closed.0,
            #[inline(always)]
            |table, id, step| match table.relax(closed, id, step)? {
                Some(cost) => improved(id, table.node(id).borrow(), cost),
                None => Ok(()),
            },
        )
    }
}

impl<G: Graph> GraphSpace for Edges<G> {
    #[inline]
    fn id(&self, table: &mut Self::Store, node: &G::Node) -> Id {
        table.meet(node.clone(), self.graph.index(node))
    }

    #[inline]
    fn find(&self, table: &Self::Store, node: &G::Node) -> Option<Id> {
        table.find(node, self.graph.index(node))
    }
}
