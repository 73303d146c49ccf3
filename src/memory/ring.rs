//! The middle of the open list: a window of narrow buckets that slides along with the search.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::Id;
use super::lane::Lane;
use crate::Cost;

/// Buckets come in groups of 64, and the window slides a group at a time.
const GROUPS: usize = 128;
const BUCKETS: usize = GROUPS * 64;

/// A bucket in which an entry would sit deeper than this goes to the heap instead.
const DEEPEST: usize = 24;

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
    /// The list of links that can be used again.
    spare: u32,
    len: usize,
    /// How many entries have gone on to the lane.
    pub fed: u64,
    /// The number of the window's first bucket, which begins a group.
    first: u64,
    /// A power of two so large that adding it rounds a priority to a bucket, which the sum's
    /// bits then number. It is zero while the ring is off.
    rounder: f64,
}

/// What the width of the window is multiplied by to give the rounder.
const ROUNDER_PER_WIDTH: f64 = ((1_u64 << 52) / BUCKETS as u64) as f64;

/// The number of a priority's bucket. It never falls as the priority rises from zero.
#[inline(always)]
fn bucket<C: Cost>(priority: C, rounder: f64) -> u64 {
    (priority.to_f64() + rounder).to_bits()
}

impl<C: Cost> Ring<C> {
    pub fn new() -> Self {
        Self {
            buckets: None,
            links: Vec::new(),
            spare: END,
            len: 0,
            fed: 0,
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
            // Every entry has a link, and a spare link's bucket may as well be emptied too.
            for link in &self.links {
                buckets.heads[bucket(link.priority, self.rounder) as usize % BUCKETS] = END;
            }
            buckets.occupied.fill(0);
        }
        self.len = 0;
        self.links.clear();
        self.spare = END;
        self.fed = 0;
        self.rounder = 0.0;
        if let Some(spread) = spread.filter(|spread| (1e-100..1e100).contains(spread)) {
            let power_above = f64::from_bits((spread.to_bits() | ((1 << 52) - 1)) + 1);
            self.rounder = power_above * ROUNDER_PER_WIDTH;
            self.links.push(Link { priority: C::MAX, id: 0, next: END });
        }
    }

    /// The usual push: in the window, at the head of a list, with a link to spare.
    #[inline(always)]
    pub fn try_prepend(&mut self, priority: C, id: Id) -> bool {
        let (bucket, place) = (bucket(priority, self.rounder), self.spare);
        let Some(buckets) = &mut self.buckets else { return false };
        if place == END || bucket.wrapping_sub(self.first) >= BUCKETS as u64 {
            return false;
        }
        let slot = bucket as usize % BUCKETS;
        let next = buckets.heads[slot];
        if priority > self.links[next as usize].priority {
            return false;
        }
        self.spare =
            core::mem::replace(&mut self.links[place as usize], Link { priority, id, next }).next;
        self.len += 1;
        buckets.heads[slot] = place;
        buckets.occupied[slot / 64] |= 1 << (slot % 64);
        true
    }

    /// Any push. Entries that must make way go to `evict`, oldest first among equals.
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
            // The slots that the window gains at its front are those that it loses at its back.
            let first = bucket & !63;
            self.empty_groups(first, self.first.saturating_sub(first) / 64, &mut evict);
            self.first = first;
        }
        if self.spare == END {
            self.add_spare_links();
        }
        let slot = bucket as usize % BUCKETS;
        let (mut before, mut next) = (END, self.buckets.as_ref().map_or(END, |b| b.heads[slot]));
        for _ in 0..DEEPEST {
            if priority <= self.links[next as usize].priority {
                if before == END {
                    return self.try_prepend(priority, id);
                }
                let (place, link) = (self.spare, Link { priority, id, next });
                self.spare = core::mem::replace(&mut self.links[place as usize], link).next;
                self.links[before as usize].next = place;
                self.len += 1;
                return true;
            }
            (before, next) = (next, self.links[next as usize].next);
        }
        self.empty_bucket(slot, &mut evict);
        false
    }

    /// Empties `count` groups, from the one that holds bucket `first`.
    #[inline]
    fn empty_groups(&mut self, first: u64, count: u64, evict: &mut impl FnMut(C, Id)) {
        for step in 0..count.min(GROUPS as u64) {
            let group = (first / 64 + step) as usize % GROUPS;
            let Some(buckets) = self.buckets.as_ref().filter(|_| self.len > 0) else { return };
            let mut occupied = buckets.occupied[group];
            while occupied != 0 {
                self.empty_bucket(group * 64 + occupied.trailing_zeros() as usize, evict);
                occupied &= occupied - 1;
            }
        }
    }

    fn empty_bucket(&mut self, slot: usize, evict: &mut impl FnMut(C, Id)) {
        let Some(buckets) = &mut self.buckets else { return };
        buckets.occupied[slot / 64] &= !(1 << (slot % 64));
        // Reverse the list, so that it comes out oldest first.
        let (mut rest, mut reversed) = (core::mem::replace(&mut buckets.heads[slot], END), END);
        while rest != END {
            let next = core::mem::replace(&mut self.links[rest as usize].next, reversed);
            (reversed, rest) = (rest, next);
        }
        while reversed != END {
            let link = &mut self.links[reversed as usize];
            evict(link.priority, link.id);
            let next = core::mem::replace(&mut link.next, self.spare);
            (self.spare, reversed) = (reversed, next);
            self.len -= 1;
        }
    }

    /// The first call makes the buckets too, which a short search never needs.
    #[inline(never)]
    fn add_spare_links(&mut self) {
        const BATCH: u32 = 32;
        let empty = || Box::new(Buckets { heads: [END; BUCKETS], occupied: [0; GROUPS] });
        self.buckets.get_or_insert_with(empty);
        let first = self.links.len() as u32;
        let next = |n| if n == BATCH { END } else { first + n };
        self.links.extend((1..=BATCH).map(|n| Link { priority: C::ZERO, id: 0, next: next(n) }));
        self.spare = first;
    }

    /// Moves the lowest entries, up to the priority `limit`, to an empty lane, and drops those
    /// that are not `wanted`. Gives the last one's priority, unless there were none.
    #[inline(always)]
    pub fn feed(&mut self, lane: &mut Lane<C>, limit: C, wanted: impl Fn(Id) -> bool) -> Option<C> {
        let buckets = self.buckets.as_mut().filter(|_| self.len > 0)?;
        while buckets.occupied[self.first as usize / 64 % GROUPS] == 0 {
            self.first += 64;
        }
        let group = self.first as usize / 64 % GROUPS;
        let (mut occupied, mut spare) = (buckets.occupied[group], self.spare);
        let (mut last, mut taken) = (limit, 0);
        while occupied != 0 && taken < Lane::<C>::BATCH {
            let head = &mut buckets.heads[group * 64 + occupied.trailing_zeros() as usize % 64];
            let link = &mut self.links[*head as usize];
            if link.priority > limit {
                break;
            }
            let next = core::mem::replace(&mut link.next, spare);
            spare = core::mem::replace(head, next);
            occupied = select_unpredictable(next == END, occupied & (occupied - 1), occupied);
            lane.append(link.priority, link.id, wanted(link.id));
            (last, taken) = (link.priority, taken + 1);
        }
        (buckets.occupied[group], self.spare) = (occupied, spare);
        self.len -= taken;
        self.fed += taken as u64;
        (taken > 0).then_some(last)
    }
}
