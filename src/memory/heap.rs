//! A binary heap keyed by `(priority, counter)`, which defines the open list's order.

use alloc::collections::BinaryHeap;
use core::cmp::Ordering;

use super::Id;
use crate::Cost;

/// Which of several nodes of equal priority a search expands first.
///
/// The choice never changes the cost of a shortest path, only which one is found and how soon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// The one queued last. This crosses open ground in a straight run.
    #[default]
    NewestFirst,
    /// The one queued first, as in textbooks.
    OldestFirst,
}

#[derive(Clone)]
struct Entry<C> {
    priority: C,
    /// Among equal priorities, the highest goes first.
    rank: u64,
    id: Id,
}

impl<C: Cost> Ord for Entry<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // Priorities are never NaN: a search refuses those before it queues them.
        let by_priority = other.priority.partial_cmp(&self.priority).unwrap_or(Ordering::Equal);
        by_priority.then(self.rank.cmp(&other.rank))
    }
}

impl<C: Cost> PartialOrd for Entry<C> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    /// The comparison that the heap makes, written so that it compiles without branches.
    #[inline]
    fn le(&self, other: &Self) -> bool {
        (self.priority > other.priority)
            | ((self.priority == other.priority) & (self.rank <= other.rank))
    }
}

impl<C: Cost> PartialEq for Entry<C> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<C: Cost> Eq for Entry<C> {}

#[derive(Clone)]
pub struct Heap<C> {
    entries: BinaryHeap<Entry<C>>,
    /// How many entries have been pushed.
    pub counter: u64,
    pub ties: Ties,
}

impl<C: Cost> Heap<C> {
    pub fn new() -> Self {
        Self { entries: BinaryHeap::new(), counter: 0, ties: Ties::default() }
    }

    #[inline]
    pub fn reset(&mut self, ties: Ties) {
        self.entries.clear();
        self.entries.reserve(32);
        (self.counter, self.ties) = (0, ties);
    }

    #[inline]
    pub fn push(&mut self, priority: C, id: Id) {
        self.counter += 1;
        let rank = if self.ties == Ties::NewestFirst { self.counter } else { !self.counter };
        self.entries.push(Entry { priority, rank, id });
    }

    #[inline]
    pub fn lowest(&self) -> Option<C> {
        self.entries.peek().map(|entry| entry.priority)
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(C, Id)> {
        self.entries.pop().map(|entry| (entry.priority, entry.id))
    }

    /// The middle priority of a sample of the entries, if there are enough for one.
    pub fn typical_priority(&self) -> Option<f64> {
        const SAMPLE: usize = 15;
        let entries = self.entries.as_slice();
        let stride = Some(entries.len() / SAMPLE).filter(|&stride| stride > 0)?;
        let mut sample: [f64; SAMPLE] =
            core::array::from_fn(|n| entries[n * stride].priority.to_f64());
        sample.sort_unstable_by(f64::total_cmp);
        Some(sample[SAMPLE / 2])
    }
}
