//! The frontier of a search that needs no exact order: a breadth-first one, or a flood.

use alloc::vec::Vec;

use super::{Frontier, Id, Store};
use crate::Cost;

const BANDS: usize = 32;

/// Hands nodes out a band at a time. No edge joins two nodes of one band, or none that counts.
///
/// A whole band closes before any of it is expanded. So in a breadth-first search a node keeps the
/// cheapest of its parents one level up, and never takes one from its own level.
#[derive(Clone, Default)]
pub struct Bands {
    /// The band that has closed, and how much of it has been handed out.
    current: Vec<Id>,
    taken: usize,
    /// The number of the next band. Numbers wrap round `later`, and without costs all are zero.
    next: usize,
    later: Vec<Vec<Id>>,
    per_cost: f64,
}

impl Bands {
    /// Whether a flood can use bands, if its edges cost from `least` to `most`.
    pub fn can_span(least: f64, most: f64) -> bool {
        most <= least * (BANDS - 2) as f64
    }

    /// Forgets the nodes that are [`waiting`](Self::waiting).
    #[inline]
    pub fn clear(&mut self) {
        self.current.clear();
        self.taken = 0;
    }

    /// Readies bands that are a little narrower than `least_step`. If that is infinite, each lies
    /// one step further from the start.
    pub fn reset(&mut self, least_step: f64) {
        self.clear();
        self.later.resize_with(BANDS, Vec::new);
        self.later.iter_mut().for_each(Vec::clear);
        (self.next, self.per_cost) = (0, 1.001 / least_step);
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
            self.next += usize::from(self.per_cost > 0.0);
            // Which entries are stale is a surprise, so this sifts them without a branch.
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
        // Adding 2⁵² rounds a float to the whole number that its low bits then hold.
        let rounded = priority.to_f64() * self.per_cost + (1_u64 << 52) as f64;
        let band = if self.per_cost > 0.0 { rounded.to_bits() as usize } else { 0 };
        self.later[band % BANDS].push(id);
    }

    #[inline(always)]
    fn next<N, C>(&mut self, store: &mut impl Store<N, C>) -> Option<(Id, C)> {
        if self.taken == self.current.len() {
            self.advance(store);
        }
        let id = *self.current.get(self.taken)?;
        self.taken += 1;
        Some((id, store.cost(id)))
    }
}
