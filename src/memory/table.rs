//! The node store for any graph.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hash::Hash;
use core::iter::repeat_n;

use super::{Id, Interner, Order, Ration, Store, Stores};
use crate::cost::{check_edge, is_infinite};
use crate::{Cost, SearchError};

/// Room for a short search, which would otherwise spend much of its time growing. It is what a
/// hash table of 64 slots holds at its greatest load, seven eighths.
const INITIAL_CAPACITY: usize = 56;

/// Once more than one record in this many has been used, a reset rewrites them all: one sequential
/// pass is cheaper for each record than scattered writes are.
const FULL_RESET_RATIO: usize = 4;

/// Any ration allows for this many records, which take microseconds to write.
const SMALL_GRAPH: usize = 4096;

/// The most nodes that a search may have met when [`Table::check_room`] is called. The other half
/// of the ids is room for those that it meets before the next check.
const MAX_NODES: usize = (Id::MAX / 2) as usize;

/// The parent of a start.
const NO_PARENT: Id = Id::MAX;

const _: () = assert!(MAX_NODES < NO_PARENT as usize);

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum State {
    Unseen,
    /// Seen, but its cost has been taken away.
    Forgotten,
    /// Seen, but only by an edge whose sum overflows.
    Overflowed,
    Open,
    Closed,
}

#[derive(Clone, Copy)]
struct Record<C> {
    cost: C,
    parent: Id,
    state: State,
}

impl<C: Cost> Record<C> {
    const UNSEEN: Self = Self { cost: C::MAX, parent: NO_PARENT, state: State::Unseen };
}

/// A record for each node. Nodes get their ids as they are met, unless the graph has numbered them.
#[derive(Clone)]
pub struct Table<N, C> {
    /// The nodes met so far, unless the graph has numbered them.
    interner: Interner<N>,
    /// All the graph's nodes, if it has.
    pub(super) numbered: Option<Arc<Interner<N>>>,
    records: Vec<Record<C>>,
    /// The ids whose records are in use, in the order of discovery.
    seen: Vec<Id>,
    /// What the next reset may spend, if that is limited.
    ration: Option<Ration>,
    order: Order,
    costs_may_lag: bool,
    has_overflowed: bool,
    /// Each `(parent, node, cost)` that would have reopened a node, if those are being kept.
    deferred: Vec<(Id, Id, C)>,
}

impl<N, C> Default for Table<N, C> {
    fn default() -> Self {
        Self {
            interner: Interner::default(),
            numbered: None,
            records: Vec::new(),
            seen: Vec::new(),
            ration: None,
            order: Order::Exact,
            costs_may_lag: false,
            has_overflowed: false,
            deferred: Vec::new(),
        }
    }
}

impl<N: Eq + Hash, C: Cost> Table<N, C> {
    /// Forgets the last search, in time proportional to it. `numbered` holds all the nodes of a
    /// graph that knows them by number. They are not used if readying a record for each is beyond the ration.
    pub fn reset(&mut self, order: Order, numbered: Option<&Arc<Interner<N>>>) {
        let most = self.ration.take().map_or(usize::MAX, |ration| ration.nodes.max(SMALL_GRAPH));
        let work =
            |count: usize| count.min(count.saturating_sub(self.records.len()) + self.seen.len());
        let numbered = numbered.filter(|numbered| work(numbered.nodes.len()) <= most);
        self.interner.clear();
        if numbered.is_none() {
            self.interner.reserve(INITIAL_CAPACITY);
            self.records.reserve(INITIAL_CAPACITY.saturating_sub(self.records.len()));
            self.seen.reserve(INITIAL_CAPACITY.saturating_sub(self.seen.len()));
        }
        let count = numbered.map_or(0, |numbered| numbered.nodes.len());
        if self.seen.len() > count / FULL_RESET_RATIO {
            self.records.clear();
        } else {
            self.seen.iter().for_each(|&id| self.records[id as usize] = Record::UNSEEN);
        }
        self.records.resize(count, Record::UNSEEN);
        self.seen.clear();
        self.deferred.clear();
        if self.numbered.as_ref().map(Arc::as_ptr) != numbered.map(Arc::as_ptr) {
            self.numbered = numbered.cloned();
        }
        (self.order, self.costs_may_lag, self.has_overflowed) = (order, false, false);
    }

    /// Whether each node's id is its graph's number for it.
    #[inline(always)]
    pub fn is_numbered(&self) -> bool {
        self.numbered.is_some()
    }

    #[inline]
    pub fn find(&self, node: &N, index: Option<usize>) -> Option<Id> {
        self.interner.find(node, index)
    }

    /// Interns a node of a graph that has not numbered them, and gives its id.
    #[inline(always)]
    pub fn meet(&mut self, node: N, index: Option<usize>) -> Id {
        debug_assert!(self.numbered.is_none(), "a numbered graph has its own ids");
        let id = self.interner.add(node, index);
        if id as usize == self.records.len() {
            self.records.push(Record::UNSEEN);
        }
        id
    }

    /// As [`meet`](Self::meet), for a node that has a record for each of so many `states`. Their ids
    /// follow the one that it gives.
    #[inline(always)]
    pub fn meet_with_states(&mut self, node: N, index: Option<usize>, states: usize) -> Id
    where
        N: Copy,
    {
        let id = self.interner.add(node, index);
        if id as usize == self.records.len() {
            self.interner.nodes.extend(repeat_n(node, states - 1));
            self.records.extend(repeat_n(Record::UNSEEN, states));
        }
        id
    }

    /// The nodes that have been met, by id.
    pub fn into_nodes(self) -> Vec<N> {
        self.interner.nodes
    }

    /// How many ids have been given out.
    pub fn id_count(&self) -> usize {
        self.records.len()
    }

    /// Stops a search whose ids are nearly used up.
    #[inline]
    pub fn check_room(&self) -> Result<(), SearchError> {
        if self.records.len() > MAX_NODES {
            return Err(SearchError::TooLarge { what: "nodes", limit: MAX_NODES });
        }
        Ok(())
    }

    #[inline]
    pub fn reopens(&self) -> bool {
        self.order == Order::Reopening
    }

    /// Remembers a cheaper way to a closed node, in case the search must reopen after all.
    #[inline]
    pub fn defer(&mut self, parent: Id, id: Id, cost: C) {
        let record = &self.records[id as usize];
        if record.state == State::Closed && cost < record.cost {
            self.deferred.push((parent, id, cost));
        }
    }

    /// Reopens nodes from now on, and gives each `(parent, node, cost)` that was deferred.
    pub fn begin_reopening(&mut self) -> Vec<(Id, Id, C)> {
        self.order = Order::Reopening;
        core::mem::take(&mut self.deferred)
    }

    /// Relaxes the edge of cost `step` to `id` from `parent`, whose own cost is `base`.
    /// Gives the node's new cost if that is its best way so far.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn relax(
        &mut self,
        (parent, base): (Id, C),
        id: Id,
        step: C,
    ) -> Result<Option<C>, SearchError> {
        Ok(match base.checked_add(check_edge(step)?) {
            Some(cost) => self.offer(parent, id, cost).then_some(cost),
            None if is_infinite(step) => None,
            None => self.overflow(parent, id),
        })
    }

    /// Records `cost`, by way of `parent`, if it is the node's best so far.
    #[inline(always)]
    pub fn offer(&mut self, parent: Id, id: Id, cost: C) -> bool {
        let record = &mut self.records[id as usize];
        if record.state == State::Unseen {
            self.seen.push(id);
        } else if cost >= record.cost && record.state >= State::Open {
            return false;
        } else if record.state == State::Closed {
            if self.order != Order::Reopening {
                return false;
            }
            self.costs_may_lag = true;
        }
        *record = Record { cost, parent, state: State::Open };
        true
    }

    /// Closes a node unexpanded, so that nothing improves on it.
    #[inline]
    pub fn rule_out(&mut self, id: Id) {
        let record = &mut self.records[id as usize];
        if record.state == State::Unseen {
            self.seen.push(id);
        }
        (record.cost, record.state) = (C::ZERO, State::Closed);
    }

    /// Relaxes an edge along which the sum of costs overflows.
    #[cold]
    fn overflow(&mut self, parent: Id, id: Id) -> Option<C> {
        if self.order == Order::Breadth {
            // A breadth-first search orders nodes by steps, so it can go on with a saturated cost.
            // The overflow is an error only if this edge turns out to be on the path.
            self.costs_may_lag = true;
            return self.offer(parent, id, C::MAX).then_some(C::MAX);
        }
        let state = &mut self.records[id as usize].state;
        if *state == State::Unseen {
            self.seen.push(id);
        }
        if *state < State::Overflowed {
            (*state, self.has_overflowed) = (State::Overflowed, true);
        }
        None
    }
}

impl<N: Eq + Hash, C: Cost> Store<N, C> for Table<N, C> {
    #[inline]
    fn select(stores: &mut Stores<N, C>) -> &mut Self {
        &mut stores.table
    }

    #[inline]
    fn selected(stores: &Stores<N, C>) -> Option<&Self> {
        Some(&stores.table)
    }

    #[inline]
    fn start(&mut self, id: Id) {
        self.offer(NO_PARENT, id, C::ZERO);
    }

    fn start_with(&mut self, id: Id, cost: C) -> bool {
        self.offer(NO_PARENT, id, cost)
    }

    #[inline(always)]
    fn node(&self, id: Id) -> impl Borrow<N> {
        &self.numbered.as_deref().unwrap_or(&self.interner).nodes[id as usize]
    }

    #[inline]
    fn cost(&self, id: Id) -> C {
        self.records[id as usize].cost
    }

    #[inline]
    fn parent(&self, id: Id) -> Option<Id> {
        Some(self.records[id as usize].parent).filter(|&parent| parent != NO_PARENT)
    }

    #[inline]
    fn close(&mut self, id: Id) -> Option<C> {
        let record = &mut self.records[id as usize];
        (core::mem::replace(&mut record.state, State::Closed) == State::Open).then_some(record.cost)
    }

    #[inline]
    fn is_closed(&self, id: Id) -> bool {
        self.records[id as usize].state == State::Closed
    }

    fn is_reached(&self, id: Id) -> bool {
        self.records[id as usize].state >= State::Open
    }

    fn forget(&mut self, id: Id) {
        self.records[id as usize] = Record { state: State::Forgotten, ..Record::UNSEEN };
    }

    fn set_reopening(&mut self, reopens: bool) {
        self.order = if reopens { Order::Reopening } else { Order::Exact };
    }

    fn ration(&mut self, ration: Ration) {
        self.ration = Some(ration);
    }

    fn reached(&self) -> impl ExactSizeIterator<Item = Id> {
        self.seen.iter().copied()
    }

    fn capacity(&self) -> usize {
        self.records.capacity().max(self.interner.capacity())
    }

    fn costs_may_lag(&self) -> bool {
        self.costs_may_lag
    }

    fn lost_to_overflow(&self) -> bool {
        self.has_overflowed
            && self.reached().any(|id| self.records[id as usize].state == State::Overflowed)
    }
}
