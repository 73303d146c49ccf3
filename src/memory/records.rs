//! What a [`Table`](super::Table) knows of each node.

use alloc::vec::Vec;

use super::{Id, Pages, Ration};
use crate::Cost;

/// Once more than one record in this many has been used, a reset rewrites them all: one sequential
/// pass is cheaper for each record than scattered writes are.
const FULL_RESET_RATIO: usize = 4;

/// Any ration allows for this many records, which take microseconds to write.
const SMALL_GRAPH: usize = 4096;

/// How many records a page has. Nodes that are near each other often have near numbers, but not long runs.
const PAGE: usize = 16;

/// The parent of a start.
pub const NO_PARENT: Id = Id::MAX;

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum State {
    Unseen,
    /// Seen, but its cost has been taken away.
    Forgotten,
    /// Seen, but only by an edge whose sum overflows.
    Overflowed,
    Open,
    Closed,
}

#[derive(Clone, Copy)]
pub struct Record<C> {
    pub cost: C,
    pub parent: Id,
    pub state: State,
}

impl<C: Cost> Record<C> {
    pub const UNSEEN: Self = Self { cost: C::MAX, parent: NO_PARENT, state: State::Unseen };
}

/// The records by id: the first in an array, and any others in pages.
///
/// The check of bounds that the array needs anyway is also the choice between the two.
#[derive(Clone)]
pub struct Records<C> {
    pub flat: Vec<Record<C>>,
    paged: Pages<Record<C>, PAGE>,
}

impl<C> Default for Records<C> {
    fn default() -> Self {
        Self { flat: Vec::new(), paged: Pages::default() }
    }
}

impl<C: Cost> Records<C> {
    /// Makes `count` unseen records, where only the `seen` were in use. The array grows no further
    /// than the ration allows.
    pub fn reset(&mut self, count: usize, seen: &[Id], Ration { nodes, may_reserve }: Ration) {
        let (flat, most) = (&mut self.flat, nodes.max(SMALL_GRAPH));
        if seen.len() > most.min(count / FULL_RESET_RATIO) {
            flat.clear();
        } else {
            let length = flat.len();
            let used = seen.iter().map(|&id| id as usize).filter(|&id| id < length);
            used.for_each(|id| flat[id] = Record::UNSEEN);
        }
        let added = if may_reserve || count <= most { most } else { 0 };
        flat.resize(count.min(flat.len().saturating_add(added)), Record::UNSEEN);
        if flat.len() < count {
            self.paged.reset(Record::UNSEEN, 0);
        }
    }

    #[inline(always)]
    pub fn get(&self, id: Id) -> &Record<C> {
        self.flat.get(id as usize).unwrap_or_else(|| self.in_pages(id))
    }

    #[inline(always)]
    pub fn get_mut(&mut self, id: Id) -> &mut Record<C> {
        if (id as usize) < self.flat.len() {
            &mut self.flat[id as usize]
        } else {
            self.in_pages_mut(id)
        }
    }

    #[cold]
    #[inline(never)]
    fn in_pages(&self, id: Id) -> &Record<C> {
        self.paged.get(id as usize)
    }

    #[cold]
    #[inline(never)]
    fn in_pages_mut(&mut self, id: Id) -> &mut Record<C> {
        self.paged.get_mut(id as usize)
    }
}
