//! The very front of the open list: a short queue that is kept sorted.

use super::Id;
use crate::Cost;

const SLOTS: usize = 128;

/// How many entries an insertion may pass, once its depth is limited.
const DEEPEST: usize = 16;

/// The next few entries to pop, lowest priority first and then newest first.
///
/// Knowing them ahead lets the processor work on several expansions at once.
#[derive(Clone)]
pub struct Lane<C> {
    priorities: [C; SLOTS],
    ids: [Id; SLOTS],
    /// Positions wrap round the arrays. The one at `end` holds the greatest priority.
    start: usize,
    end: usize,
    /// The length at which insertions are refused.
    capacity: usize,
    /// The length from which an insertion may be too deep.
    shallow: usize,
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
            shallow: 0,
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.end.wrapping_sub(self.start)
    }

    /// Empties the lane. Unless it is `open`, it then refuses every insertion.
    #[inline]
    pub fn reset(&mut self, open: bool) {
        self.start = self.end;
        self.capacity = if open { SLOTS - 1 } else { 0 };
        self.shallow = SLOTS;
    }

    /// Refuses entries that belong far back. Until then a short search needs nothing but the lane.
    #[inline]
    pub fn limit_depth(&mut self) {
        self.shallow = DEEPEST;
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
        let mut place = self.start;
        if priority > self.priorities[place % SLOTS] {
            if self.len() > self.shallow
                && priority > self.priorities[place.wrapping_add(DEEPEST) % SLOTS]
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
