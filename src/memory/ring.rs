//! The open list's front: a window of narrow buckets that slides along with the search.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::Id;
use crate::Cost;

const BUCKETS: usize = 64 * 64;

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

struct Buckets {
    heads: [u32; BUCKETS],
    /// A bit for each bucket that is not empty. The window's first may keep its bit a while.
    occupied: [u64; 64],
    /// A bit for each word of `occupied` that is not zero.
    occupied_words: u64,
}

impl Buckets {
    #[inline(always)]
    fn mark(&mut self, slot: usize) {
        self.occupied[slot / 64] |= 1 << (slot % 64);
        self.occupied_words |= 1 << (slot / 64);
    }

    #[inline(always)]
    fn unmark(&mut self, slot: usize) {
        self.occupied[slot / 64] &= !(1 << (slot % 64));
        self.occupied_words &= !(u64::from(self.occupied[slot / 64] == 0) << (slot / 64));
    }

    /// How far it is round the ring from `slot` to the first marked bucket.
    #[inline(always)]
    fn distance_to_marked(&self, slot: usize) -> Option<usize> {
        if self.occupied_words == 0 {
            return None;
        }
        let word = slot / 64;
        let ahead = self.occupied[word] >> (slot % 64);
        let skipped = self.occupied_words.rotate_right(word as u32 + 1).trailing_zeros() as usize;
        let later = (word + 1 + skipped) % 64;
        let far = (later * 64 + self.occupied[later].trailing_zeros() as usize).wrapping_sub(slot);
        let near = ahead.trailing_zeros() as usize;
        Some(core::hint::select_unpredictable(ahead != 0, near, far % BUCKETS))
    }
}

/// Buckets of entries, each a list sorted by priority and then newest first.
///
/// The buckets are so narrow that an entry nearly always belongs at the head of its list, which
/// makes both push and pop take constant time.
pub struct Ring<C> {
    buckets: Option<Box<Buckets>>,
    links: Vec<Link<C>>,
    /// The list of links that can be used again.
    spare: u32,
    /// The number of the window's first bucket.
    first: u64,
    /// A power of two so large that adding it rounds a priority to a bucket, which the sum's
    /// bits then number. It is zero while the ring is off.
    rounder: f64,
}

impl<C> Default for Ring<C> {
    fn default() -> Self {
        Self { buckets: None, links: Vec::new(), spare: END, first: 0, rounder: 0.0 }
    }
}

impl<C: Cost> Ring<C> {
    /// Empties the ring and makes its window at least `spread` wide, or turns it off.
    pub fn reset(&mut self, spread: Option<f64>) {
        if let Some(buckets) = &mut self.buckets {
            while let Some(slot) = buckets.distance_to_marked(0) {
                buckets.heads[slot] = END;
                buckets.unmark(slot);
            }
        }
        self.links.clear();
        self.spare = END;
        self.rounder = 0.0;
        if let Some(spread) = spread.filter(|spread| (1e-100..1e100).contains(spread)) {
            let power_above = f64::from_bits((spread.to_bits() | ((1 << 52) - 1)) + 1);
            self.rounder = power_above * ((1_u64 << 52) / BUCKETS as u64) as f64;
            self.links.push(Link { priority: C::MAX, id: 0, next: END });
            self.buckets.get_or_insert_with(|| {
                Box::new(Buckets { heads: [END; BUCKETS], occupied: [0; 64], occupied_words: 0 })
            });
        }
    }

    /// The number of a priority's bucket. It never falls as the priority rises.
    #[inline(always)]
    fn bucket(&self, priority: C) -> u64 {
        (priority.to_f64() + self.rounder).to_bits()
    }

    /// The usual push: in the window, at the head of a list, with a link to spare.
    #[inline(always)]
    pub fn try_prepend(&mut self, priority: C, id: Id) -> bool {
        let bucket = self.bucket(priority);
        let Some(buckets) = &mut self.buckets else { return false };
        if self.spare == END || bucket.wrapping_sub(self.first) >= BUCKETS as u64 {
            return false;
        }
        let slot = bucket as usize % BUCKETS;
        let next = buckets.heads[slot];
        if priority > self.links[next as usize].priority {
            return false;
        }
        buckets.heads[slot] = self.spare;
        buckets.mark(slot);
        let link = &mut self.links[self.spare as usize];
        self.spare = link.next;
        *link = Link { priority, id, next };
        true
    }

    /// Any push. Entries that must make way go to `evict`, oldest first among equals.
    /// Returns `false` if the entry belongs in the heap.
    #[inline]
    pub fn insert(&mut self, priority: C, id: Id, mut evict: impl FnMut(C, Id)) -> bool {
        if self.rounder == 0.0 || priority < C::ZERO {
            return false;
        }
        let bucket = self.bucket(priority);
        let slot = bucket as usize % BUCKETS;
        if bucket.wrapping_sub(self.first) >= BUCKETS as u64 && !self.slide_to(bucket, &mut evict) {
            return false;
        }
        if self.spare == END {
            self.add_spare_links();
        }
        let Some(buckets) = &self.buckets else { return false };
        let (mut before, mut next) = (END, buckets.heads[slot]);
        for _ in 0..DEEPEST {
            if priority <= self.links[next as usize].priority {
                if before == END {
                    return self.try_prepend(priority, id);
                }
                let place = self.spare;
                self.spare = self.links[place as usize].next;
                self.links[place as usize] = Link { priority, id, next };
                self.links[before as usize].next = place;
                return true;
            }
            (before, next) = (next, self.links[next as usize].next);
        }
        self.empty_bucket(slot, &mut evict);
        false
    }

    /// Moves the window to begin at `bucket`, unless that would pass over entries.
    #[inline]
    fn slide_to(&mut self, bucket: u64, evict: &mut impl FnMut(C, Id)) -> bool {
        let (slot, first_slot) = (bucket as usize % BUCKETS, self.first as usize % BUCKETS);
        if let Some(buckets) = self.buckets.as_mut().filter(|b| b.heads[first_slot] == END) {
            buckets.unmark(first_slot);
        }
        while let Some(distance) = self.buckets.as_ref().and_then(|b| b.distance_to_marked(slot)) {
            if bucket > self.first {
                return false;
            }
            if distance as u64 >= self.first - bucket {
                break;
            }
            // The slots that the window gains at its front are those that it loses at its back.
            self.empty_bucket((slot + distance) % BUCKETS, evict);
        }
        self.first = bucket;
        true
    }

    fn empty_bucket(&mut self, slot: usize, evict: &mut impl FnMut(C, Id)) {
        let Some(buckets) = &mut self.buckets else { return };
        buckets.unmark(slot);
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
        }
    }

    fn add_spare_links(&mut self) {
        const BATCH: u32 = 32;
        let first = self.links.len() as u32;
        let next = |n| if n == BATCH { END } else { first + n };
        self.links.extend((1..=BATCH).map(|n| Link { priority: C::ZERO, id: 0, next: next(n) }));
        self.spare = first;
    }

    /// The lowest priority in the ring. This slides the window up to it.
    #[inline(always)]
    pub fn front(&mut self) -> Option<C> {
        let buckets = self.buckets.as_mut()?;
        let slot = self.first as usize % BUCKETS;
        let mut head = buckets.heads[slot];
        if head == END {
            buckets.unmark(slot);
            self.first += buckets.distance_to_marked(slot)? as u64;
            head = buckets.heads[self.first as usize % BUCKETS];
        }
        Some(self.links[head as usize].priority)
    }

    /// Takes the entry that [`front`](Self::front) has just found.
    #[inline(always)]
    pub fn pop_front(&mut self) -> Id {
        let Some(buckets) = &mut self.buckets else { return 0 };
        let head = &mut buckets.heads[self.first as usize % BUCKETS];
        let link = &mut self.links[*head as usize];
        let next = core::mem::replace(&mut link.next, self.spare);
        self.spare = core::mem::replace(head, next);
        link.id
    }
}
