//! The frontier of a search that needs no exact order: a breadth-first one, or a flood.

use alloc::vec::Vec;

use super::{Frontier, Id, Store};
use crate::Cost;

/// The size of the circular array of bands. It bounds the ratio of the dearest edge to the cheapest
/// (see [`Bands::can_span`]), and also how many empty bands one advance may have to skip.
const BANDS: usize = 32;

/// The bands that the dearest edge must leave unused, so that a push never wraps round to the band
/// being expanded: one for where in its band the parent lies, and one for [`BANDS_PER_STEP`].
const SLACK_BANDS: usize = 2;

/// How many bands the cheapest edge spans. It is a little over one, so that rounding cannot put
/// both ends of an edge in the same band.
const BANDS_PER_STEP: f64 = 1.001;

const _: () = assert!((BANDS - SLACK_BANDS) as f64 * BANDS_PER_STEP + 1.0 < BANDS as f64);

/// Adding this, 2⁵², rounds a float to a whole number, which the low bits of the sum then hold.
const ROUNDER: f64 = (1_u64 << (f64::MANTISSA_DIGITS - 1)) as f64;

/// A bucket queue as in Dial's algorithm, which hands nodes out a bucket, or *band*, at a time.
///
/// In a flood, a band is a range of costs narrower than the cheapest edge. No node can then improve
/// on another of its own band, so their order does not matter. In a breadth-first search, a band is
/// one level.
///
/// A whole band closes before any of it is expanded. So in a breadth-first search a node keeps the
/// cheapest of its parents one level up, and never takes one from its own level.
#[derive(Clone, Default)]
pub struct Bands {
    /// The band that has closed, and how much of it has been handed out.
    current: Vec<Id>,
    taken: usize,
    /// The number of the next band, whose nodes are in `later` at that number modulo [`BANDS`].
    /// A breadth-first search has only one band to come, and always numbers it zero.
    next: usize,
    later: Vec<Vec<Id>>,
    /// The reciprocal of a band's width, or zero in a breadth-first search.
    bands_per_cost: f64,
}

impl Bands {
    /// Whether a flood can use bands, if its edges cost from `least` to `most`.
    pub fn can_span(least: f64, most: f64) -> bool {
        most <= least * (BANDS - SLACK_BANDS) as f64
    }

    /// Forgets the nodes that are [`waiting`](Self::waiting).
    #[inline]
    pub fn clear(&mut self) {
        self.current.clear();
        self.taken = 0;
    }

    /// Readies bands that are a little narrower than `least_step`. If that is infinite, the
    /// bands are the levels of a breadth-first search.
    pub fn reset(&mut self, least_step: f64) {
        self.clear();
        self.later.resize_with(BANDS, Vec::new);
        self.later.iter_mut().for_each(Vec::clear);
        (self.next, self.bands_per_cost) = (0, BANDS_PER_STEP / least_step);
    }

    /// The nodes that have closed, but have not yet been handed out.
    pub fn waiting(&self) -> &[Id] {
        &self.current[self.taken..]
    }

    /// Closes the next band that holds an open node, if there is one.
    fn advance<N, C>(&mut self, store: &mut impl Store<N, C>) {
        self.clear();
        for _ in 0..BANDS {
            core::mem::swap(&mut self.current, &mut self.later[self.next % BANDS]);
            self.next += usize::from(self.bands_per_cost > 0.0);
            // Drop the entries of nodes that are closed already. The processor cannot predict which
            // those are, so this has no branch.
            let mut kept = 0;
            for place in 0..self.current.len() {
                let id = self.current[place];
                self.current[kept] = id;
                kept += usize::from(store.close(id).is_some());
            }
            self.current.truncate(kept);
            if kept > 0 {
                return;
            }
        }
    }
}

impl<P: Cost> Frontier<P> for Bands {
    #[inline(always)]
    fn push(&mut self, priority: P, id: Id) {
        let rounded = priority.to_f64() * self.bands_per_cost + ROUNDER;
        let band = if self.bands_per_cost > 0.0 { rounded.to_bits() as usize } else { 0 };
        self.later[band % BANDS].push(id);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next<N, C: Cost>(&mut self, store: &mut impl Store<N, C>) -> Option<(Id, C)> {
        if self.taken == self.current.len() {
            self.advance(store);
        }
        let id = *self.current.get(self.taken)?;
        self.taken += 1;
        Some((id, store.cost(id)))
    }
}
