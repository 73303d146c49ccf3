//! The very front of the open list: a short queue that is kept sorted.

use super::Id;
use crate::Cost;

/// The size of the circular buffer: a power of two, so that wrapping a position is a mask. It is
/// enough for the whole open list of a short search, and takes 1.5 KiB with 8-byte priorities.
const SLOTS: usize = 128;

// Positions wrap round `usize` as well as round the buffer, and the two must agree.
const _: () = assert!(SLOTS.is_power_of_two());

/// How many entries an insertion may shift, once its depth is limited. Shifting takes linear time,
/// so an entry that belongs further back is better left to the ring.
const MAX_INSERT_DEPTH: usize = 16;

/// The next few entries to pop, lowest priority first and then newest first.
///
/// A pop is one read, whose address does not depend on comparing priorities. So the processor can
/// begin the next expansion before it has finished the last.
#[derive(Clone)]
pub struct Lane<C> {
    priorities: [C; SLOTS],
    ids: [Id; SLOTS],
    /// The entries lie at `start..end`, modulo [`SLOTS`]. The slot at `end` holds `C::MAX`, a
    /// sentinel that stops an insertion's scan.
    start: usize,
    end: usize,
    /// The length at which insertions are refused.
    capacity: usize,
    /// The length above which an insertion's depth is checked.
    check_depth_above: usize,
}

impl<C: Cost> Lane<C> {
    /// How many entries may be [appended](Self::append), leaving room to insert others.
    pub const BATCH: usize = SLOTS / 2;

    pub fn new() -> Self {
        Self {
            priorities: [C::MAX; SLOTS],
            ids: [0; SLOTS],
            start: 0,
            end: 0,
            capacity: 0,
            check_depth_above: 0,
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.end.wrapping_sub(self.start)
    }

    /// Empties the lane. Unless it `is_enabled`, it then refuses every insertion.
    #[inline]
    pub fn reset(&mut self, is_enabled: bool) {
        self.start = self.end;
        self.capacity = if is_enabled { SLOTS - 1 } else { 0 };
        self.check_depth_above = SLOTS;
    }

    /// From now on, refuses entries that belong behind more than [`MAX_INSERT_DEPTH`] others.
    /// Until this is called there is no such limit, so a short search needs nothing but the lane.
    #[inline]
    pub fn limit_depth(&mut self) {
        self.check_depth_above = MAX_INSERT_DEPTH;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Id> {
        (self.start != self.end).then(|| {
            let id = self.ids[self.start % SLOTS];
            self.start = self.start.wrapping_add(1);
            id
        })
    }

    /// Takes the entry that would be popped last.
    #[inline]
    pub fn pop_last(&mut self) -> Option<(C, Id)> {
        (self.start != self.end).then(|| {
            self.end = self.end.wrapping_sub(1);
            let slot = self.end % SLOTS;
            (core::mem::replace(&mut self.priorities[slot], C::MAX), self.ids[slot])
        })
    }

    /// Adds an entry behind all the others, if it is `wanted`. This does not branch.
    #[inline(always)]
    pub fn append(&mut self, priority: C, id: Id, wanted: bool) {
        debug_assert!(self.len() < Self::BATCH);
        debug_assert!(
            self.len() == 0 || self.priorities[self.end.wrapping_sub(1) % SLOTS] <= priority,
            "the lane must stay sorted"
        );
        (self.priorities[self.end % SLOTS], self.ids[self.end % SLOTS]) = (priority, id);
        self.end = self.end.wrapping_add(wanted.into());
        self.priorities[self.end % SLOTS] = C::MAX;
    }

    /// Adds a new entry in its place, unless the lane is full or the place is far back.
    #[inline(always)]
    pub fn insert(&mut self, priority: C, id: Id) -> bool {
        if self.len() == self.capacity {
            return false;
        }
        debug_assert!(self.priorities[self.end % SLOTS] == C::MAX, "the sentinel is missing");
        let mut place = self.start;
        if priority > self.priorities[place % SLOTS] {
            if self.len() > self.check_depth_above
                && priority > self.priorities[place.wrapping_add(MAX_INSERT_DEPTH) % SLOTS]
            {
                return false;
            }
            while priority > self.priorities[place % SLOTS] {
                let (from, to) = (place % SLOTS, place.wrapping_sub(1) % SLOTS);
                (self.priorities[to], self.ids[to]) = (self.priorities[from], self.ids[from]);
                place = place.wrapping_add(1);
            }
        }
        let slot = place.wrapping_sub(1) % SLOTS;
        (self.priorities[slot], self.ids[slot]) = (priority, id);
        self.start = self.start.wrapping_sub(1);
        true
    }
}
