//! The node store for any graph.

use alloc::borrow::Cow;
use alloc::vec;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable, hash_table};

use super::{Id, Order, Store, Stores};
use crate::cost::{check_edge, is_infinite};
use crate::{Cost, SearchError};

/// Indices from here up are hashed, so that one stray index cannot claim all memory.
const INDEX_LIMIT: usize = 1 << 28;

/// The parent of a start.
const NO_PARENT: Id = Id::MAX;

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// Seen, but only by an edge whose sum overflows.
    Unreached,
    Open,
    Closed,
}

struct Record<N, C> {
    node: N,
    cost: C,
    parent: Id,
    state: State,
}

/// Records in the order of discovery, found by a node's index if it has one and else by hash.
pub struct Table<N, C> {
    records: Vec<Record<N, C>>,
    by_hash: HashTable<Id>,
    hasher: DefaultHashBuilder,
    /// For each index, one more than its node's id, so that fresh memory means "not seen".
    by_index: Vec<Id>,
    used_indices: Vec<u32>,
    order: Order,
    costs_may_lag: bool,
}

impl<N, C> Default for Table<N, C> {
    fn default() -> Self {
        Self {
            records: Vec::new(),
            by_hash: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            by_index: Vec::new(),
            used_indices: Vec::new(),
            order: Order::Exact,
            costs_may_lag: false,
        }
    }
}

impl<N: Clone + Eq + Hash, C: Cost> Table<N, C> {
    /// Forgets the last search, in time proportional to it.
    pub fn reset(&mut self, order: Order) {
        for index in self.used_indices.drain(..) {
            self.by_index[index as usize] = 0;
        }
        if self.by_hash.len() < self.by_hash.capacity() / 256 {
            // Clearing visits every bucket, which a short search should not pay for a long one.
            for (id, record) in (0..).zip(&self.records) {
                let hash = self.hasher.hash_one(&record.node);
                if let Ok(entry) = self.by_hash.find_entry(hash, |&other| other == id) {
                    entry.remove();
                }
            }
        }
        self.by_hash.clear();
        self.records.clear();
        self.order = order;
        self.costs_may_lag = false;
    }

    #[inline]
    pub fn find(&self, node: &N, index: Option<usize>) -> Option<Id> {
        match index.filter(|&index| index < INDEX_LIMIT) {
            Some(index) => self.by_index.get(index)?.checked_sub(1),
            None => {
                let is_it = |&id: &Id| self.records[id as usize].node == *node;
                self.by_hash.find(self.hasher.hash_one(node), is_it).copied()
            }
        }
    }

    /// Records a start.
    pub fn start(&mut self, node: &N, index: Option<usize>) -> Id {
        let (Ok(id) | Err(id)) = self.find_or_add(Cow::Borrowed(node), index, C::ZERO, NO_PARENT);
        id
    }

    /// The index of a node, in a search whose nodes all have one.
    #[inline(always)]
    pub fn index(&self, id: Id) -> usize {
        self.used_indices[id as usize] as usize
    }

    /// Offers the way to `node` by an edge of cost `step` from `parent`, which costs `base`.
    /// Gives the node's id and new cost if that is its best way so far.
    #[inline(always)]
    pub fn relax(
        &mut self,
        (parent, base): (Id, C),
        node: Cow<'_, N>,
        index: Option<usize>,
        step: C,
    ) -> Result<Option<(Id, C)>, SearchError> {
        Ok(match base.checked_add(check_edge(step)?) {
            Some(cost) => self.offer(parent, node, index, cost).map(|id| (id, cost)),
            None if is_infinite(step) => None,
            None => self.overflow(parent, node, index),
        })
    }

    /// Gives the node's id if `cost`, by way of `parent`, is its best so far.
    #[inline(always)]
    pub fn offer(
        &mut self,
        parent: Id,
        node: Cow<'_, N>,
        index: Option<usize>,
        cost: C,
    ) -> Option<Id> {
        let id = match self.find_or_add(node, index, cost, parent) {
            Ok(known) => known,
            Err(added) => return Some(added),
        };
        let record = &mut self.records[id as usize];
        if cost >= record.cost && record.state != State::Unreached {
            return None;
        }
        if record.state == State::Closed {
            if self.order != Order::Reopening {
                return None;
            }
            self.costs_may_lag = true;
        }
        (record.cost, record.parent, record.state) = (cost, parent, State::Open);
        Some(id)
    }

    #[cold]
    fn overflow(&mut self, parent: Id, node: Cow<'_, N>, index: Option<usize>) -> Option<(Id, C)> {
        if self.order == Order::Breadth {
            // Steps decide here, so carry on. The overflow counts only if it is on the path.
            self.costs_may_lag = true;
            return self.offer(parent, node, index, C::MAX).map(|id| (id, C::MAX));
        }
        if let Err(added) = self.find_or_add(node, index, C::MAX, parent) {
            self.records[added as usize].state = State::Unreached;
        }
        None
    }

    /// `Ok` with the id of a known node, or `Err` with that of one that was added, open.
    #[inline(always)]
    fn find_or_add(
        &mut self,
        node: Cow<'_, N>,
        index: Option<usize>,
        cost: C,
        parent: Id,
    ) -> Result<Id, Id> {
        let fresh = self.records.len() as Id;
        if let Some(index) = index.filter(|&index| index < INDEX_LIMIT) {
            if index >= self.by_index.len() {
                self.make_room_for(index);
            }
            if let Some(known) = self.by_index[index].checked_sub(1) {
                return Ok(known);
            }
            self.by_index[index] = fresh + 1;
            self.used_indices.push(index as u32);
        } else {
            let Self { records, hasher, .. } = self;
            match self.by_hash.entry(
                hasher.hash_one(&*node),
                |&id| records[id as usize].node == *node,
                |&id| hasher.hash_one(&records[id as usize].node),
            ) {
                hash_table::Entry::Occupied(known) => return Ok(*known.get()),
                hash_table::Entry::Vacant(place) => place.insert(fresh),
            };
        }
        self.records.push(Record { node: node.into_owned(), cost, parent, state: State::Open });
        Err(fresh)
    }

    /// Grows into fresh zeroed memory, whose pages cost nothing until they are used.
    #[cold]
    fn make_room_for(&mut self, index: usize) {
        let mut grown = vec![0; (index + 1).next_power_of_two()];
        for &used in &self.used_indices {
            grown[used as usize] = self.by_index[used as usize];
        }
        self.by_index = grown;
    }

    /// Whether the ids are so nearly used up that the search must stop.
    #[inline]
    pub fn check_room(&self) -> Result<(), SearchError> {
        let limit = (Id::MAX / 2) as usize;
        if self.records.len() > limit {
            return Err(SearchError::TooLarge { what: "nodes", limit });
        }
        Ok(())
    }
}

impl<N, C: Cost> Store<N, C> for Table<N, C> {
    #[inline]
    fn select(stores: &mut Stores<N, C>) -> &mut Self {
        &mut stores.table
    }

    #[inline]
    fn selected(stores: &Stores<N, C>) -> Option<&Self> {
        Some(&stores.table)
    }

    #[inline]
    fn node(&self, id: Id) -> impl Borrow<N> {
        &self.records[id as usize].node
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

    fn reached(&self) -> impl ExactSizeIterator<Item = Id> {
        0..self.records.len() as Id
    }

    fn capacity(&self) -> usize {
        self.records.capacity().max(self.by_index.len())
    }

    fn costs_may_lag(&self) -> bool {
        self.costs_may_lag
    }

    fn lost_to_overflow(&self) -> bool {
        self.records.iter().any(|record| record.state == State::Unreached)
    }
}
