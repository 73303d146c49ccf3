//! The open list: a binary heap, behind a faster front that pops in the same order.

use super::depths::Depths;
use super::heap::{Heap, Ties};
use super::lane::Lane;
use super::ring::Ring;
use super::{Frontier, Id, Store};
use crate::Cost;

/// The ring is not widened until the heap has had more pushes than this. Before that the heap is
/// shallow and cheap, and its entries say little about the spread of priorities.
const MIN_PUSHES_TO_WIDEN: u64 = 128;

/// A widened ring spans at least this many times the distance to the heap's median priority. Half
/// of the heap lies beyond the median, and the margin is there to take in most of that half too.
const WIDTH_PER_MEDIAN: f64 = 4.0;

/// How many entries stay in a lane that has refused an insertion. Keeping a few lets the next pops
/// go without a refill; keeping no more leaves room for many insertions before the next refusal.
const KEPT_IN_LANE: usize = 4;

/// Pops the lowest priority first, and breaks ties by [`Ties`]. No priority may be negative.
///
/// The next few entries wait in a [`Lane`], those near them in a [`Ring`], and the rest in the
/// [`Heap`]. Only the heap needs counters: among equal priorities, the lane's entries are newer
/// than the ring's, and the ring's newer than the heap's. Oldest-first ties use the heap alone,
/// and deepest-first ties have [`Depths`] in place of the lane.
#[derive(Clone)]
pub struct OpenList<C> {
    /// No priority in the lane is above this, and none elsewhere is below it. It means nothing
    /// under oldest-first ties, when the lane is not in use.
    boundary: C,
    lane: Lane<C>,
    depths: Depths<C>,
    ring: Ring<C>,
    heap: Heap<C>,
    /// The ring's own spread, while it has been widened for priorities that keep falling.
    spread_before_fall: Option<f64>,
}

impl<C: Cost> Default for OpenList<C> {
    fn default() -> Self {
        Self {
            boundary: C::MAX,
            lane: Lane::new(),
            depths: Depths::new(),
            ring: Ring::new(),
            heap: Heap::new(),
            spread_before_fall: None,
        }
    }
}

impl<C: Cost> OpenList<C> {
    /// Empties the list. `spread`, if known, is how far apart the waiting priorities usually
    /// lie. It affects speed alone.
    #[inline]
    pub fn reset(&mut self, ties: Ties, spread: Option<f64>) {
        (self.boundary, self.spread_before_fall) = (C::MAX, None);
        self.lane.reset(ties == Ties::NewestFirst);
        self.ring.reset(spread.filter(|_| ties != Ties::OldestFirst));
        if ties == Ties::DeepestFirst {
            self.boundary = C::ZERO;
            self.depths.clear();
        }
        self.heap.reset(ties);
        if spread.is_some() {
            self.lane.limit_depth();
        }
    }

    /// `depth` gives an entry's cost from the start, or `None` if the entry may be dropped.
    #[inline(always)]
    pub fn pop(&mut self, depth: impl Fn(Id) -> Option<f64>) -> Option<Id> {
        self.lane.pop().or_else(|| self.refill_and_pop(depth))
    }

    /// Whether an entry of this priority may wait in the ring or the heap.
    fn may_wait_behind_lane(&self, priority: C) -> bool {
        self.heap.ties == Ties::OldestFirst || priority >= self.boundary
    }

    /// Pops when the lane is empty. The ring's entries go first, up to and including the heap's
    /// lowest priority, because among equals they are the newer.
    #[inline(never)]
    fn refill_and_pop(&mut self, depth: impl Fn(Id) -> Option<f64>) -> Option<Id> {
        if self.heap.ties == Ties::DeepestFirst {
            return self.pop_deepest(depth);
        }
        let (limit, wanted) = (self.heap.lowest().unwrap_or(C::MAX), |id| depth(id).is_some());
        while let Some(last) = self.ring.refill_lane(&mut self.lane, limit, wanted) {
            debug_assert!(self.may_wait_behind_lane(last));
            self.boundary = last;
            if let Some(id) = self.lane.pop() {
                return Some(id);
            }
        }
        let (priority, id) = self.heap.pop()?;
        debug_assert!(self.may_wait_behind_lane(priority));
        self.boundary = priority;
        Some(id)
    }

    #[inline(never)]
    fn pop_deepest(&mut self, depth: impl Fn(Id) -> Option<f64>) -> Option<Id> {
        loop {
            if let Some(id) = self.depths.pop(&depth) {
                return Some(id);
            }
            self.take_next_priorities()?;
        }
    }

    /// Moves every entry of the next few priorities to the front, unless there are none.
    fn take_next_priorities(&mut self) -> Option<()> {
        let Self { lane, ring, heap, depths: Depths { arrivals, .. }, .. } = self;
        let mut limit = heap.lowest().unwrap_or(C::MAX);
        while let Some(last) = ring.refill_lane(lane, limit, |_| true) {
            let first = arrivals.len();
            arrivals.extend(core::iter::from_fn(|| lane.pop_last()));
            arrivals[first..].reverse();
            limit = last;
        }
        while heap.lowest().is_some_and(|lowest| lowest <= limit) {
            arrivals.extend(heap.pop());
        }
        arrivals.reverse();
        self.boundary = arrivals.first()?.0;
        Some(())
    }

    /// Pushes an entry that does not belong in the lane.
    #[inline(never)]
    fn push_behind(&mut self, priority: C, id: Id) {
        debug_assert!(self.may_wait_behind_lane(priority));
        let Self { heap, ring, .. } = self;
        let pushes = heap.counter;
        let is_in_ring = ring.insert(priority, id, |priority, id| heap.push(priority, id));
        if !is_in_ring {
            heap.push(priority, id);
        }
        // Checking only when the count has doubled makes the cost of widening constant per push.
        // Evictions count too: under a weight, the window keeps sliding down past its entries.
        if heap.counter.leading_zeros() < pushes.leading_zeros() {
            let width = ring.width();
            self.widen_ring_if_bypassed();
            if is_in_ring && self.ring.width() > width {
                self.spread_before_fall.get_or_insert(width / 2.0);
            }
        } else if self.spread_before_fall.is_some()
            && ring.moved_to_lane > heap.counter.max(MIN_PUSHES_TO_WIDEN)
        {
            // The search has met an obstacle, and now fills buckets that are too wide to stay short.
            ring.drain(|priority, id| heap.push(priority, id));
            ring.reset(self.spread_before_fall.take());
        }
    }

    /// Widens the ring, or turns it on, if more entries have gone through the heap than through
    /// the ring, and the heap's median priority lies beyond the ring's window.
    #[inline]
    fn widen_ring_if_bypassed(&mut self) {
        let Self { heap, ring, boundary, .. } = self;
        if heap.counter > ring.moved_to_lane.max(MIN_PUSHES_TO_WIDEN)
            && heap.ties != Ties::OldestFirst
            && let Some(spread) = heap.median_priority().map(|median| median - boundary.to_f64())
            && spread > ring.width()
        {
            ring.drain(|priority, id| heap.push(priority, id));
            ring.reset(Some(spread * WIDTH_PER_MEDIAN));
        }
    }

    /// Pushes an entry that the lane has refused, after moving the lane's last entries behind it.
    /// They leave last first, which is oldest first among equals, so ties keep their order.
    #[inline(never)]
    fn push_after_shortening_lane(&mut self, priority: C, id: Id) {
        if self.heap.ties == Ties::DeepestFirst {
            return self.depths.arrivals.push((priority, id));
        }
        self.lane.limit_depth();
        while self.lane.len() > KEPT_IN_LANE
            && let Some((last, id)) = self.lane.pop_last()
        {
            self.boundary = last;
            self.push_behind(last, id);
        }
        if priority > self.boundary || !self.lane.insert(priority, id) {
            self.push_behind(priority, id);
        }
    }
}

impl<P: Cost> Frontier<P> for OpenList<P> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn push(&mut self, priority: P, id: Id) {
        if priority > self.boundary {
            if !self.ring.try_prepend(priority, id) {
                self.push_behind(priority, id);
            }
        } else if !self.lane.insert(priority, id) {
            self.push_after_shortening_lane(priority, id);
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next<N, C: Cost>(&mut self, store: &mut impl Store<N, C>) -> Option<(Id, C)> {
        loop {
            // A node that was queued again at a lower cost leaves a stale entry behind.
            let id = self.pop(
                #[inline(always)]
                |id| (!store.is_closed(id)).then(|| store.cost(id).to_f64()),
            )?;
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

    fn depth(id: Id) -> u32 {
        id * id % 7
    }

    /// Takes the entry that a heap keyed by `(priority, counter)` would, from a list in push order.
    fn pop_naively(waiting: &mut Vec<(f64, Id)>, ties: Ties) -> Option<(f64, Id)> {
        let least = waiting.iter().map(|entry| entry.0).reduce(f64::min)?;
        let place = match ties {
            Ties::NewestFirst => waiting.iter().rposition(|entry| entry.0 == least),
            Ties::OldestFirst => waiting.iter().position(|entry| entry.0 == least),
            Ties::DeepestFirst => (0..waiting.len())
                .filter(|&place| waiting[place].0 == least)
                .max_by_key(|&place| depth(waiting[place].1)),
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
                prop::sample::select(&[Ties::NewestFirst, Ties::NewestFirst, Ties::OldestFirst, Ties::DeepestFirst][..]),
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
                        let priority = f64::max(level + rise, 0.0);
                        list.push(priority, id);
                        waiting.push((priority, id));
                    } else {
                        let expected = pop_naively(&mut waiting, ties);
                        prop_assert_eq!(list.pop(|id| Some(depth(id).into())), expected.map(|entry| entry.1));
                        level = expected.map_or(level, |entry| entry.0.min(1e12));
                    }
                }
            }
        }
    }
}
