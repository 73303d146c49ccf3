//! The open list: a binary heap keyed by `(priority, counter)`, with a faster front.

use alloc::collections::BinaryHeap;
use core::cmp::Ordering;

use super::ring::Ring;
use super::{Frontier, Id, Store};
use crate::Cost;

/// Which of several nodes of equal priority a search expands first.
///
/// The choice never changes the cost of a shortest path, only which one is found and how soon.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ties {
    /// The one queued last. This crosses open ground in a straight run.
    #[default]
    NewestFirst,
    /// The one queued first, as in textbooks.
    OldestFirst,
}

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

struct Heap<C> {
    entries: BinaryHeap<Entry<C>>,
    counter: u64,
    ties: Ties,
}

impl<C: Cost> Heap<C> {
    #[inline]
    fn push(&mut self, priority: C, id: Id) {
        self.counter += 1;
        let rank = if self.ties == Ties::NewestFirst { self.counter } else { !self.counter };
        self.entries.push(Entry { priority, rank, id });
    }
}

/// Pops the lowest priority first, and breaks ties by [`Ties`].
///
/// Entries near the front wait in a [`Ring`], and the rest in the heap. The ring's entries need
/// no counter, because each is newer than any entry of equal priority in the heap.
pub struct OpenList<C> {
    heap: Heap<C>,
    ring: Ring<C>,
}

impl<C: Cost> Default for OpenList<C> {
    fn default() -> Self {
        let heap = Heap { entries: BinaryHeap::new(), counter: 0, ties: Ties::default() };
        Self { heap, ring: Ring::default() }
    }
}

impl<C: Cost> OpenList<C> {
    /// Empties the list. `spread`, if known, is how far apart the waiting priorities usually
    /// lie. It affects speed alone.
    #[inline]
    pub fn reset(&mut self, ties: Ties, spread: Option<f64>) {
        self.heap.entries.clear();
        self.heap.counter = 0;
        self.heap.ties = ties;
        self.ring.reset(spread.filter(|_| ties == Ties::NewestFirst));
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<Id> {
        let Some(front) = self.ring.front() else { return self.pop_heap() };
        if self.heap.entries.peek().is_some_and(|top| top.priority < front) {
            return self.pop_heap();
        }
        Some(self.ring.pop_front())
    }

    #[inline(never)]
    fn pop_heap(&mut self) -> Option<Id> {
        self.heap.entries.pop().map(|entry| entry.id)
    }

    #[inline(never)]
    fn push_slowly(&mut self, priority: C, id: Id) {
        let Self { heap, ring } = self;
        if !ring.insert(priority, id, |priority, id| heap.push(priority, id)) {
            heap.push(priority, id);
        }
    }
}

impl<C: Cost> Frontier<C> for OpenList<C> {
    #[inline(always)]
    fn push(&mut self, priority: C, id: Id) {
        if !self.ring.try_prepend(priority, id) {
            self.push_slowly(priority, id);
        }
    }

    #[inline(always)]
    fn next<N>(&mut self, store: &mut impl Store<N, C>) -> Option<(Id, C)> {
        loop {
            // A node that was queued again at a lower cost leaves a stale entry behind.
            let id = self.pop()?;
            if let Some(cost) = store.close(id) {
                return Some((id, cost));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Takes the entry that a heap keyed by `(priority, counter)` would, from a list in push order.
    fn pop_naively(waiting: &mut Vec<(f64, Id)>, ties: Ties) -> Option<(f64, Id)> {
        let least = waiting.iter().map(|entry| entry.0).reduce(f64::min)?;
        let place = match ties {
            Ties::NewestFirst => waiting.iter().rposition(|entry| entry.0 == least),
            Ties::OldestFirst => waiting.iter().position(|entry| entry.0 == least),
        };
        Some(waiting.remove(place?))
    }

    fn rise() -> impl Strategy<Value = f64> {
        prop_oneof![
            8 => (0..6).prop_map(f64::from),
            8 => (-40..40).prop_map(|n| f64::from(n) / 4096.0),
            4 => (-30..30).prop_map(f64::from),
            1 => prop::sample::select(&[1e9, -1e9, 1e300, f64::INFINITY][..]),
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn pops_in_exactly_the_heaps_order(rounds in prop::collection::vec(
            (
                prop::sample::select(&[Ties::NewestFirst, Ties::NewestFirst, Ties::OldestFirst][..]),
                prop::option::weighted(0.9, prop::sample::select(&[0.0, 1e-9, 0.5, 8.0, 1e5][..])),
                prop::collection::vec(prop::option::weighted(0.6, rise()), 0..600),
            ),
            1..4,
        )) {
            let mut list = OpenList::default();
            for (ties, spread, moves) in rounds {
                list.reset(ties, spread);
                let (mut waiting, mut level) = (Vec::new(), 100.0);
                for (id, rise) in (0..).zip(moves) {
                    if let Some(rise) = rise {
                        list.push(level + rise, id);
                        waiting.push((level + rise, id));
                    } else {
                        let expected = pop_naively(&mut waiting, ties);
                        prop_assert_eq!(list.pop(), expected.map(|entry| entry.1));
                        level = expected.map_or(level, |entry| entry.0.min(1e12));
                    }
                }
            }
        }
    }
}
