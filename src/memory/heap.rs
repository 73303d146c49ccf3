//! A binary heap keyed by `(priority, counter)`, which defines the open list's order.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Ordering;
use core::mem::replace;

use super::Id;
use crate::Cost;
use crate::cost::greater;

/// How many runs can be found again by their priorities. It is a power of two.
const RECENT_RUNS: usize = 256;

/// 2⁶⁴ over the golden ratio, by which a multiplicative hash spreads near keys evenly.
const FIBONACCI: u64 = 0x9E37_79B9_7F4A_7C15;

/// The link that ends a list.
const END: u32 = u32::MAX;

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
    /// The place of its first link.
    run: u32,
}

/// A waiting node. The first link of a run holds its oldest, and the others follow newest first.
#[derive(Clone, Copy)]
struct Link<C> {
    id: Id,
    next: u32,
    /// The run's priority, if this is its first link.
    priority: Option<C>,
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

/// Each entry of the heap is a *run* of nodes of one priority.
///
/// What the ring cannot hold is mostly very many nodes of a few priorities that nearly tie. A node that
/// joins the newest run of its priority then takes no work of the heap at all.
#[derive(Clone)]
pub struct Heap<C> {
    entries: BinaryHeap<Entry<C>>,
    links: Vec<Link<C>>,
    /// The head of the list of links that can be used again.
    free: u32,
    /// By a hash of the priority, the place at which a run was last begun. It may have ended since.
    recent: Vec<u32>,
    /// How many nodes have been pushed.
    pub counter: u64,
    pub ties: Ties,
}

impl<C: Cost> Heap<C> {
    pub fn new() -> Self {
        let (entries, links, recent) = (BinaryHeap::new(), Vec::new(), Vec::new());
        Self { entries, links, free: END, recent, counter: 0, ties: Ties::default() }
    }

    #[inline]
    pub fn reset(&mut self, ties: Ties) {
        self.entries.clear();
        self.links.clear();
        (self.free, self.counter, self.ties) = (END, 0, ties);
    }

    #[inline]
    pub fn push(&mut self, priority: C, id: Id) {
        self.counter += 1;
        self.recent.resize(RECENT_RUNS, END);
        let slot =
            priority.to_f64().to_bits().wrapping_mul(FIBONACCI) >> (64 - RECENT_RUNS.ilog2());
        let run = self.recent[slot as usize];
        match self.links.get(run as usize) {
            Some(&first) if first.priority == Some(priority) && self.ties != Ties::OldestFirst => {
                self.links[run as usize].next =
                    self.add(Link { id, next: first.next, priority: None });
            }
            _ => {
                let run = self.add(Link { id, next: END, priority: Some(priority) });
                let tie_break =
                    if self.ties == Ties::OldestFirst { !self.counter } else { self.counter };
                self.recent[slot as usize] = run;
                self.entries.push(Entry { priority, tie_break, run });
            }
        }
    }

    #[inline(always)]
    fn add(&mut self, link: Link<C>) -> u32 {
        let Some(vacant) = self.links.get_mut(self.free as usize) else {
            self.links.push(link);
            return self.links.len() as u32 - 1;
        };
        replace(&mut self.free, replace(vacant, link).next)
    }

    #[inline]
    pub fn lowest(&self) -> Option<C> {
        self.entries.peek().map(|entry| entry.priority)
    }

    #[inline]
    pub fn pop(&mut self) -> Option<(C, Id)> {
        let &Entry { priority, run, .. } = self.entries.peek()?;
        let place = match self.links[run as usize].next {
            END => self.entries.pop()?.run,
            newest => {
                self.links[run as usize].next = self.links[newest as usize].next;
                newest
            }
        };
        let link = &mut self.links[place as usize];
        (link.next, link.priority) = (replace(&mut self.free, place), None);
        Some((priority, link.id))
    }

    /// The median priority of a sample of the runs, if there are any.
    pub fn median_priority(&self) -> Option<f64> {
        let entries = Some(self.entries.as_slice()).filter(|entries| !entries.is_empty())?;
        let sample: [C; MEDIAN_SAMPLE] =
            core::array::from_fn(|n| entries[n * entries.len() / MEDIAN_SAMPLE].priority);
        let has_half_above =
            |one: &C| sample.iter().filter(|&other| other >= one).count() > MEDIAN_SAMPLE / 2;
        sample.into_iter().filter(has_half_above).reduce(greater).map(C::to_f64)
    }
}
