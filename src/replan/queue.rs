//! The queue of nodes whose two labels disagree.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Ordering;

use super::values::Value;
use crate::Cost;

/// A node, and its value when it was queued. It is stale if the value has changed since.
#[derive(Clone)]
pub struct Entry<N, C> {
    pub key: C,
    pub node: N,
    pub value: Value<C>,
    counter: u64,
}

impl<N, C: Cost> Ord for Entry<N, C> {
    /// The lowest key goes first. Among equals, rising nodes go before falling ones, so that
    /// none falls to a cost that is about to be withdrawn. Then the newest goes first, as in A*.
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        let by_key = other.key.partial_cmp(&self.key).unwrap_or(Ordering::Equal);
        by_key.then_with(|| {
            (self.value.is_rising(), self.counter).cmp(&(other.value.is_rising(), other.counter))
        })
    }
}

impl<N, C: Cost> PartialOrd for Entry<N, C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<N, C: Cost> PartialEq for Entry<N, C> {
    fn eq(&self, other: &Self) -> bool {
        self.counter == other.counter
    }
}

impl<N, C: Cost> Eq for Entry<N, C> {}

#[derive(Clone)]
pub struct Queue<N, C> {
    pub heap: BinaryHeap<Entry<N, C>>,
    counter: u64,
}

impl<N, C: Cost> Queue<N, C> {
    pub fn new() -> Self {
        Self { heap: BinaryHeap::new(), counter: 0 }
    }

    #[inline]
    pub fn push(&mut self, key: C, node: N, value: Value<C>) {
        self.counter += 1;
        self.heap.push(Entry { key, node, value, counter: self.counter });
    }

    pub fn take_all(&mut self) -> Vec<Entry<N, C>> {
        core::mem::take(&mut self.heap).into_vec()
    }
}
