//! The middle of the open list: a circular bucket queue, whose window of priorities slides along
//! with the search.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::Id;
use super::lane::Lane;
use crate::Cost;
use crate::bit_set::set_bits;

/// The buckets in a group, whose occupancy is one word. The window slides a group at a time.
const GROUP_SIZE: usize = u64::BITS as usize;

/// The groups in the window. More make each bucket narrower, and so its list shorter, but take
/// more cache: with this many, the heads of the lists fill 32 KiB.
const GROUPS: usize = 128;
const BUCKETS: usize = GROUPS * GROUP_SIZE;

// The rounder must be a power of two, and it is a power of two divided by `BUCKETS`.
const _: () = assert!(BUCKETS.is_power_of_two());

/// A window that slides down goes this many buckets further than it must. Under a weight priorities
/// keep falling, and it would otherwise slide at nearly every push.
const ROOM_TO_FALL: u64 = BUCKETS as u64 / 4;

/// How many links an insertion may walk. If it would need more, the whole bucket goes to the heap,
/// so that a push takes bounded time even when many distinct priorities share a bucket.
const MAX_INSERT_DEPTH: usize = 24;

/// How many links are added to the free list at once, so that most pushes find one there and stay
/// on the quick path, while a short search initialises few.
const LINK_BATCH: u32 = 32;

/// The spreads that the ring serves. They lie far enough inside the range of `f64` that the rounder
/// is neither subnormal nor infinite.
const USABLE_SPREADS: core::ops::Range<f64> = 1e-100..1e100;

/// The stored bits of an `f64`'s significand.
const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;

/// The link that ends a list. It indexes a sentinel of the greatest priority.
const END: u32 = 0;

#[derive(Clone, Copy)]
struct Link<C> {
    priority: C,
    id: Id,
    next: u32,
}

#[derive(Clone)]
struct Buckets {
    heads: [u32; BUCKETS],
    /// A bit for each bucket that is not empty.
    occupied: [u64; GROUPS],
}

/// Buckets of entries, each a list sorted by priority and then newest first.
///
/// The buckets are so narrow that an entry nearly always belongs at the head of its list, which
/// makes both push and pop take constant time.
#[derive(Clone)]
pub struct Ring<C> {
    buckets: Option<Box<Buckets>>,
    links: Vec<Link<C>>,
    /// The head of the free list: the links that can be used again.
    free: u32,
    len: usize,
    /// How many entries have moved to the lane since the last reset.
    pub moved_to_lane: u64,
    /// The number of the window's first bucket, which begins a group.
    first: u64,
    /// A power of two so large that the floats just above it are one bucket apart. Adding it to a
    /// priority therefore rounds that to a bucket, and the sum's bits, read as an integer, are the
    /// bucket's number. It is zero while the ring is off.
    rounder: f64,
}

/// What the width of the window is multiplied by to give the rounder.
const ROUNDER_PER_WIDTH: f64 = ((1_u64 << FRACTION_BITS) / BUCKETS as u64) as f64;

/// The number of a priority's bucket. It never falls as the priority rises from zero.
#[inline(always)]
fn bucket<C: Cost>(priority: C, rounder: f64) -> u64 {
    (priority.to_f64() + rounder).to_bits()
}

/// The least power of two that is greater than a positive, normal `value`.
#[inline]
fn power_of_two_above(value: f64) -> f64 {
    // Filling the fraction with ones and adding one carries into the exponent.
    f64::from_bits((value.to_bits() | ((1 << FRACTION_BITS) - 1)) + 1)
}

impl<C: Cost> Ring<C> {
    pub fn new() -> Self {
        Self {
            buckets: None,
            links: Vec::new(),
            free: END,
            len: 0,
            moved_to_lane: 0,
            first: 0,
            rounder: 0.0,
        }
    }

    /// The range of priorities that the window spans, or zero while the ring is off.
    pub fn width(&self) -> f64 {
        self.rounder / ROUNDER_PER_WIDTH
    }

    /// Empties the ring into `evict`.
    pub fn drain(&mut self, mut evict: impl FnMut(C, Id)) {
        self.empty_groups(self.first, GROUPS as u64, &mut evict);
    }

    /// Forgets every entry, and makes the window wider than `spread` or turns the ring off.
    #[inline]
    pub fn reset(&mut self, spread: Option<f64>) {
        if let Some(buckets) = self.buckets.as_mut().filter(|_| self.len > 0) {
            // Going through the links finds every occupied bucket without walking any list. The
            // free links name buckets too, which is harmless, since all must end up empty.
            for link in &self.links {
                buckets.heads[bucket(link.priority, self.rounder) as usize % BUCKETS] = END;
            }
            buckets.occupied.fill(0);
        }
        self.len = 0;
        self.links.clear();
        self.free = END;
        self.moved_to_lane = 0;
        self.rounder = 0.0;
        if let Some(spread) = spread.filter(|spread| USABLE_SPREADS.contains(spread)) {
            self.rounder = power_of_two_above(spread) * ROUNDER_PER_WIDTH;
            self.links.push(Link { priority: C::MAX, id: 0, next: END });
        }
    }

    /// The quick path of a push. Returns `false`, and changes nothing, unless the priority is in
    /// the window, the entry belongs at the head of its list, and there is a free link.
    #[inline(always)]
    pub fn try_prepend(&mut self, priority: C, id: Id) -> bool {
        let (bucket, place) = (bucket(priority, self.rounder), self.free);
        let Some(buckets) = &mut self.buckets else { return false };
        if place == END || bucket.wrapping_sub(self.first) >= BUCKETS as u64 {
            return false;
        }
        let slot = bucket as usize % BUCKETS;
        let next = buckets.heads[slot];
        if priority > self.links[next as usize].priority {
            return false;
        }
        self.free =
            core::mem::replace(&mut self.links[place as usize], Link { priority, id, next }).next;
        self.len += 1;
        buckets.heads[slot] = place;
        buckets.occupied[slot / GROUP_SIZE] |= 1 << (slot % GROUP_SIZE);
        true
    }

    /// The general push. Entries that must make way go to `evict`, oldest first among equals, so
    /// that the heap's counters keep their order.
    /// Returns `false` if the entry belongs in the heap.
    #[inline]
    pub fn insert(&mut self, priority: C, id: Id, mut evict: impl FnMut(C, Id)) -> bool {
        if self.rounder == 0.0 {
            return false;
        }
        let bucket = bucket(priority, self.rounder);
        if bucket.wrapping_sub(self.first) >= BUCKETS as u64 {
            if bucket > self.first && self.len > 0 {
                return false;
            }
            self.move_window_to(bucket, &mut evict);
        }
        if self.free == END {
            self.add_free_links();
        }
        let slot = bucket as usize % BUCKETS;
        let (mut before, mut next) = (END, self.buckets.as_ref().map_or(END, |b| b.heads[slot]));
        for _ in 0..MAX_INSERT_DEPTH {
            if priority <= self.links[next as usize].priority {
                if before == END {
                    return self.try_prepend(priority, id);
                }
                let (place, link) = (self.free, Link { priority, id, next });
                self.free = core::mem::replace(&mut self.links[place as usize], link).next;
                self.links[before as usize].next = place;
                self.len += 1;
                return true;
            }
            (before, next) = (next, self.links[next as usize].next);
        }
        self.empty_bucket(slot, &mut evict);
        false
    }

    /// Makes the window begin with the group of `bucket`, or below it. It may move up only if the ring is empty.
    #[inline]
    fn move_window_to(&mut self, bucket: u64, evict: &mut impl FnMut(C, Id)) {
        debug_assert!(
            bucket < self.first || self.len == 0,
            "the window would leave entries behind"
        );
        // The array is circular, so the lower buckets that enter the window take the slots of the
        // highest ones, whose entries must leave.
        let room = if bucket < self.first { ROOM_TO_FALL } else { 0 };
        let first = bucket - bucket % GROUP_SIZE as u64 - room;
        self.empty_groups(first, self.first.saturating_sub(first) / GROUP_SIZE as u64, evict);
        self.first = first;
    }

    /// Empties `count` groups, from the one that holds bucket `first`.
    #[inline]
    fn empty_groups(&mut self, first: u64, count: u64, evict: &mut impl FnMut(C, Id)) {
        for step in 0..count.min(GROUPS as u64) {
            let group = (first / GROUP_SIZE as u64 + step) as usize % GROUPS;
            let Some(buckets) = self.buckets.as_ref().filter(|_| self.len > 0) else { return };
            for bit in set_bits(buckets.occupied[group]) {
                self.empty_bucket(group * GROUP_SIZE + bit, evict);
            }
        }
    }

    fn empty_bucket(&mut self, slot: usize, evict: &mut impl FnMut(C, Id)) {
        let Some(buckets) = &mut self.buckets else { return };
        buckets.occupied[slot / GROUP_SIZE] &= !(1 << (slot % GROUP_SIZE));
        // Reverse the list, so that it comes out oldest first.
        let (mut rest, mut reversed) = (core::mem::replace(&mut buckets.heads[slot], END), END);
        while rest != END {
            let next = core::mem::replace(&mut self.links[rest as usize].next, reversed);
            (reversed, rest) = (rest, next);
        }
        while reversed != END {
            let link = &mut self.links[reversed as usize];
            evict(link.priority, link.id);
            let next = core::mem::replace(&mut link.next, self.free);
            (self.free, reversed) = (reversed, next);
            self.len -= 1;
        }
    }

    /// Refills the free list. The first call also allocates the buckets, so that a search that
    /// never leaves the lane does not pay for them.
    #[inline(never)]
    fn add_free_links(&mut self) {
        let empty = || Box::new(Buckets { heads: [END; BUCKETS], occupied: [0; GROUPS] });
        self.buckets.get_or_insert_with(empty);
        let first = self.links.len() as u32;
        let next = |n| if n == LINK_BATCH { END } else { first + n };
        self.links.extend((1..=LINK_BATCH).map(|n| Link {
            priority: C::ZERO,
            id: 0,
            next: next(n),
        }));
        self.free = first;
    }

    /// Moves the lowest entries, up to the priority `limit`, to an empty lane, and drops those
    /// that are not `wanted`. Gives the last one's priority, unless there were none.
    #[inline(always)]
    pub fn refill_lane(
        &mut self,
        lane: &mut Lane<C>,
        limit: C,
        wanted: impl Fn(Id) -> bool,
    ) -> Option<C> {
        debug_assert_eq!(lane.len(), 0, "only an empty lane is refilled");
        let buckets = self.buckets.as_mut().filter(|_| self.len > 0)?;
        while buckets.occupied[self.first as usize / GROUP_SIZE % GROUPS] == 0 {
            self.first += GROUP_SIZE as u64;
        }
        let group = self.first as usize / GROUP_SIZE % GROUPS;
        let (mut occupied, mut free) = (buckets.occupied[group], self.free);
        let (mut last, mut taken) = (limit, 0);
        // Each turn takes one entry from the lowest occupied bucket, whose bit stays set until it
        // is empty.
        while let Some(bit) = set_bits(occupied).next()
            && taken < Lane::<C>::BATCH
        {
            let head = &mut buckets.heads[group * GROUP_SIZE + bit];
            let link = &mut self.links[*head as usize];
            if link.priority > limit {
                break;
            }
            let next = core::mem::replace(&mut link.next, free);
            free = core::mem::replace(head, next);
            occupied = select_unpredictable(next == END, occupied & (occupied - 1), occupied);
            lane.append(link.priority, link.id, wanted(link.id));
            (last, taken) = (link.priority, taken + 1);
        }
        (buckets.occupied[group], self.free) = (occupied, free);
        self.len -= taken;
        self.moved_to_lane += taken as u64;
        (taken > 0).then_some(last)
    }
}
