//! A binary heap keyed by `(priority, counter)`, which defines the open list's order.

use alloc::collections::BinaryHeap;
use core::cmp::Ordering;

use super::Id;
use crate::Cost;
use crate::cost::greater;

/// Room reserved at a reset, which saves a short search the first few reallocations.
const INITIAL_CAPACITY: usize = 32;

/// How many entries are sampled for a median. The ring rounds its width to a power of two, so a
/// rough figure will do. It is odd, so that one entry is in the middle.
const MEDIAN_SAMPLE: usize = 15;

/// Which of several nodes of equal priority a search expands first.
///
/// The choice never changes the cost of a shortest path, only which one is found and how soon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias("tie-breaking", "LIFO", "FIFO"))]
pub enum Ties {
    /// The one queued last. This crosses open ground in a straight line.
    #[default]
    NewestFirst,
    /// The one queued first, as in textbooks.
    OldestFirst,
    /// The one that is farthest from the start, and of those the newest. It suits puzzles, where
    /// very many nodes tie and few of them lead anywhere.
    DeepestFirst,
}

#[derive(Clone)]
struct Entry<C> {
    priority: C,
    /// Among equal priorities, the highest goes first.
    tie_break: u64,
    id: Id,
}

impl<C: Cost> Ord for Entry<C> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        // Priorities are never NaN: a search refuses those before it queues them.
        let by_priority = other.priority.partial_cmp(&self.priority).unwrap_or(Ordering::Equal);
        by_priority.then(self.tie_break.cmp(&other.tie_break))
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
            | ((self.priority == other.priority) & (self.tie_break <= other.tie_break))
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
        self.entries.reserve(INITIAL_CAPACITY);
        (self.counter, self.ties) = (0, ties);
    }

    #[inline]
    pub fn push(&mut self, priority: C, id: Id) {
        self.counter += 1;
        let tie_break = if self.ties == Ties::OldestFirst { !self.counter } else { self.counter };
        self.entries.push(Entry { priority, tie_break, id });
    }

    #[inline]
    pub fn lowest(&self) -> Option<C> {
        self.entries.peek().map(|entry| entry.priority)
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(C, Id)> {
        self.entries.pop().map(|entry| (entry.priority, entry.id))
    }

    /// The median priority of a sample of the entries, if there are enough for one.
    pub fn median_priority(&self) -> Option<f64> {
        let entries = self.entries.as_slice();
        let stride = Some(entries.len() / MEDIAN_SAMPLE).filter(|&stride| stride > 0)?;
        let sample: [C; MEDIAN_SAMPLE] = core::array::from_fn(|n| entries[n * stride].priority);
        let has_half_above =
            |one: &C| sample.iter().filter(|&other| other >= one).count() > MEDIAN_SAMPLE / 2;
        sample.into_iter().filter(has_half_above).reduce(greater).map(C::to_f64)
    }
}
