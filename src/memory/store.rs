//! The traits through which the best-first loop uses its node store and its frontier.

use alloc::boxed::Box;
use core::any::Any;
use core::borrow::Borrow;

use super::Table;
use crate::Cost;

/// A store's handle on a node that the search has reached.
pub type Id = u32;

/// What the order of expansion guarantees, which decides the short cuts that are safe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Every node closes with its least cost.
    Exact,
    /// A node may close above its least cost, and stays closed. With a consistent heuristic,
    /// weighted A* keeps its bound even so.
    Inflated,
    /// A closed node opens again when a cheaper way to it turns up.
    Reopening,
    /// Nodes close by number of steps, each with the least cost for that number.
    Breadth,
}

/// What a search with a budget may spend on readying its store.
#[derive(Clone, Copy)]
pub struct Ration {
    /// How many nodes' records it may clear or make room for.
    pub nodes: usize,
    /// Whether it may reserve memory for the whole graph, which only a few searches can.
    pub may_reserve: bool,
}

impl Ration {
    pub const UNLIMITED: Self = Self { nodes: usize::MAX, may_reserve: true };
}

/// The cost, parent and closed mark of each node reached.
pub trait Store<N, C> {
    /// The most that a start may cost already.
    const MOST_INITIAL_COST: f64 = f64::MAX;

    /// This kind of store, out of those that a search owns.
    fn select(stores: &mut Stores<N, C>) -> &mut Self;

    /// This kind of store, if a search has used it.
    fn selected(stores: &Stores<N, C>) -> Option<&Self>;

    /// Records a start, at no cost.
    fn start(&mut self, id: Id);

    /// Records a start that has a cost already, and says whether that is its least so far.
    fn start_with(&mut self, id: Id, cost: C) -> bool;

    fn node(&self, id: Id) -> impl Borrow<N>;

    /// The cheapest known cost from a start.
    fn cost(&self, id: Id) -> C;

    /// The node before this one, unless it is a start.
    fn parent(&self, id: Id) -> Option<Id>;

    /// The cost and the parent of a node, if it is closed.
    #[inline]
    fn settled(&self, id: Id) -> Option<(C, Option<Id>)> {
        self.is_closed(id).then(|| (self.cost(id), self.parent(id)))
    }

    /// A node, its parent, and so on back to a start.
    #[inline]
    fn ancestry(&self, id: Id) -> impl Iterator<Item = Id> {
        core::iter::successors(Some(id), |&id| self.parent(id))
    }

    /// Closes a node and gives its cost, or `None` if it was closed already.
    fn close(&mut self, id: Id) -> Option<C>;

    fn is_closed(&self, id: Id) -> bool;

    /// Whether a node has been given a cost.
    fn is_reached(&self, id: Id) -> bool;

    /// Opens a node and takes its cost away, so that any way to it is an improvement.
    fn forget(&mut self, id: Id);

    /// Lets closed nodes open again, or stops that, in the middle of an exact search.
    fn set_reopening(&mut self, reopens: bool);

    /// Limits what the next reset may do.
    fn ration(&mut self, ration: Ration);

    /// A copy whose size follows the nodes reached, if this kind of store can have one.
    fn compact_copy(&self) -> Option<Stores<N, C>> {
        None
    }

    /// Every node reached, in the order of discovery.
    fn reached(&self) -> impl ExactSizeIterator<Item = Id>;

    /// Every node that is closed, in the order of discovery.
    #[inline]
    fn closed(&self) -> impl Iterator<Item = Id> {
        self.reached().filter(|&id| self.is_closed(id))
    }

    /// How many nodes there is memory for.
    fn capacity(&self) -> usize;

    /// Whether a node's cost may differ from the sum along its chain of parents, as it does when
    /// an ancestor has been reopened at a lower cost that has not yet been passed on.
    fn costs_may_lag(&self) -> bool;

    /// Whether some node went unreached only because its cost overflows.
    fn lost_to_overflow(&self) -> bool {
        false
    }
}

/// A store that is tuned to one kind of graph, and defined beside it.
pub trait TunedStore: Any + Send + Sync {
    fn clone_boxed(&self) -> Box<dyn TunedStore>;
}

impl Clone for Box<dyn TunedStore> {
    fn clone(&self) -> Self {
        self.clone_boxed()
    }
}

/// The stores that one search may use.
#[derive(Clone)]
pub struct Stores<N, C> {
    pub(super) table: Table<N, C>,
    pub tuned: Option<Box<dyn TunedStore>>,
}

impl<N, C> Stores<N, C> {
    pub fn of_tuned(tuned: Box<dyn TunedStore>) -> Self {
        Self { tuned: Some(tuned), ..Self::default() }
    }

    /// Drops the table's reference to the graph's list of nodes. The graph can then change that
    /// list in place, where a shared one would have to be copied.
    pub fn release_numbering(&mut self) {
        self.table.numbered = None;
    }
}

impl<N, C> Default for Stores<N, C> {
    fn default() -> Self {
        Self { table: Table::default(), tuned: None }
    }
}

/// The nodes that wait to be expanded, by priorities of type `P`.
pub trait Frontier<P> {
    fn push(&mut self, priority: P, id: Id);

    /// Closes the next node to expand, and gives it with its cost.
    fn next<N, C: Cost>(&mut self, store: &mut impl Store<N, C>) -> Option<(Id, C)>;
}
