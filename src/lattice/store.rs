//! The node store for any lattice: one word a cell.

use alloc::boxed::Box;
use core::any::Any;
use core::borrow::Borrow;
use core::mem::{swap, take};

use hashbrown::HashMap;

use super::Word;
use super::words::{Flat, Paged};
use crate::cost::round_step;
use crate::memory::{Id, Order, Ration, Store, Stores, TunedStore};

/// On a grid of up to this many cells, a search with no budget takes a flat array at once.
const SMALL_GRID: usize = 1 << 20;

/// A flat array is worth its memory once pages have been made for one cell in this many.
const PAGED_SHARE: usize = 32;

/// How a lattice numbers its cells, and its steps.
pub trait Numbering: Copy + Default + Send + Sync + 'static {
    type Cell: 'static;
    /// Whatever else its searches must remember.
    type Notes: Clone + Default + Send + Sync;

    /// The bits of a word that say how the cell was reached. Any beyond a [`Word`]'s own tag are
    /// taken from the end of the cost, which is then rounded up by that much.
    const TAG: u64 = Word::TAG;

    /// The most cells for which a search may have a flat array.
    const MOST_FLAT: usize = usize::MAX;

    /// No cell's number is as high as this.
    fn count(&self) -> usize;

    fn cell_of(&self, id: Id) -> Self::Cell;

    /// The cell from which the step with this tag leads to `id`.
    fn step_back(&self, id: Id, tag: u8) -> Id;
}

/// A [`Word`] for each cell. A cell's id is its number.
///
/// The words are in `flat` or, if that is empty, in `paged`. So the check of bounds that a flat
/// array needs anyway is also the choice between the two, and the quick way pays nothing for it.
#[derive(Default)]
pub struct CellStore<S: Numbering> {
    pub shape: S,
    pub flat: Flat,
    pub paged: Paged,
    /// A flat array that a search with a budget had no time to clear.
    set_aside: Flat,
    /// How many words earlier searches have made pages for.
    paged_before: usize,
    /// What the next reset may spend, if that is limited.
    ration: Option<Ration>,
    /// Whether this search has the time to move to a flat array when it grows.
    may_flatten: bool,
    pub notes: S::Notes,
    /// For each cell whose cost a link has lowered, the other end of the last such link.
    link_parents: HashMap<Id, Id>,
    /// The bits of a word that a new cost must beat: all of them, unless closed cells reopen.
    pub contested: u64,
}

impl<S: Numbering> CellStore<S> {
    /// The bits that the tag takes from the cost.
    const BORROWED: u64 = S::TAG & !Word::TAG;

    #[cold]
    fn boxed() -> Box<dyn TunedStore> {
        Box::new(Self::default())
    }

    /// Forgets the last search, in time proportional to it or to the ration.
    pub fn reset(&mut self, shape: S, order: Order) {
        if self.ration.is_none() && self.flat.words.len() >= shape.count() {
            self.flat.clear(usize::MAX);
        } else {
            self.choose_layout(shape.count());
        }
        self.flat.used = shape.count();
        self.link_parents.clear();
        self.shape = shape;
        self.set_reopening(order == Order::Reopening);
    }

    #[inline(never)]
    fn choose_layout(&mut self, cells: usize) {
        self.may_flatten = self.ration.is_none() && cells <= S::MOST_FLAT;
        let ration = self.ration.take().unwrap_or(Ration::UNLIMITED);
        if self.flat.words.is_empty() {
            self.paged_before = self.paged_before.saturating_add(self.paged.words.capacity());
            self.paged.log.clear();
            swap(&mut self.flat, &mut self.set_aside);
        }
        if self.flat.words.len() < cells {
            let may_reserve = ration.may_reserve && cells <= S::MOST_FLAT;
            let is_earned = may_reserve && self.paged_before >= cells / PAGED_SHARE;
            let is_cheap = cells <= ration.nodes.min(SMALL_GRID);
            self.flat = if is_earned || is_cheap { Flat::new(cells) } else { Flat::default() };
        }
        self.flat.clear(ration.nodes);
        if self.flat.words.is_empty() || self.flat.len() > 0 {
            swap(&mut self.flat, &mut self.set_aside);
            self.paged.reset();
        }
    }

    #[cold]
    fn flatten(&mut self) {
        let paged = take(&mut self.paged);
        self.flat = Flat::new(self.shape.count());
        paged.log.iter().for_each(|&id| self.flat.set(id as usize, paged.get(id as usize)));
    }

    /// How many cells have been reached.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.flat.len() + self.paged.log.len()
    }

    #[inline(always)]
    pub fn word(&self, cell: usize) -> Word {
        Word(self.flat.words.get(cell).copied().unwrap_or_else(|| self.paged_word(cell)))
    }

    /// How a cell was reached.
    #[inline(always)]
    pub fn tag(&self, id: Id) -> u8 {
        Self::tag_of(self.word(id as usize))
    }

    #[inline(always)]
    fn tag_of(word: Word) -> u8 {
        (word.0 & S::TAG) as u8
    }

    /// Changes how a cell that is not a start was reached.
    fn set_tag(&mut self, id: Id, tag: u8) {
        self.set_word(id as usize, self.word(id as usize).0 & !S::TAG | u64::from(tag));
    }

    #[inline(always)]
    fn cost_of(word: Word) -> f64 {
        Word(word.0 & !Self::BORROWED).cost()
    }

    /// Lets `expand` see a cell as if a link had led to it, after which no move is pruned.
    pub fn unpruned<R>(&mut self, id: Id, expand: impl FnOnce(&mut Self) -> R) -> R {
        let tag = self.tag(id);
        if tag != Word::START_TAG {
            self.set_tag(id, Word::LINK_TAG);
        }
        let result = expand(self);
        self.set_tag(id, tag);
        result
    }

    /// It is inline because a call, however rare, would make the loop spill its registers.
    #[cold]
    #[inline(always)]
    fn paged_word(&self, cell: usize) -> u64 {
        self.paged.get(cell)
    }

    #[inline]
    fn set_word(&mut self, cell: usize, word: u64) {
        match cell < self.flat.words.len() {
            true => self.flat.set(cell, word),
            false => _ = self.paged.update(cell, |_| Some(word)),
        }
    }

    /// The best known cost of a cell.
    #[inline(always)]
    pub fn known_cost(&self, cell: usize) -> f64 {
        // The word of a cell that was not reached decodes as more than any path costs.
        Self::cost_of(self.word(cell))
    }

    /// Records an arrival at `cell`, if it is the cheapest so far.
    #[inline(always)]
    pub fn offer(&mut self, cell: usize, cost: f64, arrival: impl Into<u8>) -> bool {
        let (offered, tag) = (Word::of(cost).0 & !Self::BORROWED, arrival.into());
        let Some(&old) = self.flat.words.get(cell) else {
            return self.offer_paged(cell, offered, tag);
        };
        if offered <= old & self.contested {
            return false;
        }
        self.flat.set(cell, offered | u64::from(tag));
        true
    }

    #[cold]
    #[inline(never)]
    fn offer_paged(&mut self, cell: usize, offered: u64, tag: u8) -> bool {
        let (contested, word) = (self.contested, offered | u64::from(tag));
        let old = self.paged.update(cell, |old| (offered > old & contested).then_some(word));
        if self.may_flatten && self.paged.log.len() > self.shape.count() / PAGED_SHARE {
            self.flatten();
        }
        offered > old & contested
    }

    /// Gives the cell's word as it was before.
    #[cold]
    #[inline(never)]
    fn close_paged(&mut self, cell: usize) -> u64 {
        self.paged.update(cell, |word| Some(word | Word::CLOSED))
    }

    /// As [`offer`](Self::offer), for an arrival by a link from `parent`.
    #[inline(never)]
    pub fn offer_link(&mut self, parent: Id, cell: usize, cost: f64) -> bool {
        let is_cheapest = self.offer(cell, cost, Word::LINK_TAG);
        if is_cheapest {
            self.link_parents.insert(cell as Id, parent);
        }
        is_cheapest
    }

    #[inline(always)]
    fn parent_by(&self, id: Id, tag: u8) -> Option<Id> {
        match tag {
            Word::START_TAG => None,
            Word::LINK_TAG => self.link_parent(id),
            step => Some(self.shape.step_back(id, step)),
        }
    }

    #[cold]
    fn link_parent(&self, id: Id) -> Option<Id> {
        self.link_parents.get(&id).copied()
    }
}

impl<S: Numbering> TunedStore for CellStore<S> {
    /// Copies only the cells that were reached, into pages unless they are much of the grid.
    fn clone_boxed(&self) -> Box<dyn TunedStore> {
        let mut copy = Self {
            shape: self.shape,
            notes: self.notes.clone(),
            link_parents: self.link_parents.clone(),
            contested: self.contested,
            ..Self::default()
        };
        match self.flat.len() > self.shape.count() / PAGED_SHARE {
            true => copy.flat = Flat::new(self.shape.count()),
            false => copy.paged.reset(),
        }
        self.reached().for_each(|id| copy.set_word(id as usize, self.word(id as usize).0));
        Box::new(copy)
    }
}

impl<S: Numbering> Store<S::Cell, f64> for CellStore<S> {
    /// It leaves a word room for the dearest path.
    const MOST_INITIAL_COST: f64 = 1e24;

    #[inline]
    fn select(stores: &mut Stores<S::Cell, f64>) -> &mut Self {
        let tuned: &mut dyn Any = stores.tuned.get_or_insert_with(Self::boxed).as_mut();
        tuned.downcast_mut().expect("a kind of node has only one tuned store")
    }

    #[inline]
    fn selected(stores: &Stores<S::Cell, f64>) -> Option<&Self> {
        (stores.tuned.as_deref()? as &dyn Any).downcast_ref()
    }

    #[inline]
    fn start(&mut self, id: Id) {
        self.set_word(id as usize, Word::START.0 & !Self::BORROWED);
    }

    fn start_with(&mut self, id: Id, cost: f64) -> bool {
        if cost < Word::FLOOR {
            self.start(id);
            return true;
        }
        // A start's own tag stands for a cost of zero. So this has a link's tag, with no parent on record.
        self.offer(id as usize, round_step(cost), Word::LINK_TAG)
    }

    #[inline(always)]
    fn node(&self, id: Id) -> impl Borrow<S::Cell> {
        self.shape.cell_of(id)
    }

    #[inline(always)]
    fn cost(&self, id: Id) -> f64 {
        self.known_cost(id as usize)
    }

    #[inline(always)]
    fn parent(&self, id: Id) -> Option<Id> {
        self.parent_by(id, self.tag(id))
    }

    #[inline(always)]
    fn settled(&self, id: Id) -> Option<(f64, Option<Id>)> {
        let word = self.word(id as usize);
        (word.0 >= Word::CLOSED)
            .then(|| (Self::cost_of(word), self.parent_by(id, Self::tag_of(word))))
    }

    #[inline(always)]
    fn close(&mut self, id: Id) -> Option<f64> {
        debug_assert!(self.is_reached(id), "only a cell that was reached can close");
        let old = match self.flat.words.get_mut(id as usize) {
            Some(word) => core::mem::replace(word, *word | Word::CLOSED),
            None => self.close_paged(id as usize),
        };
        (old < Word::CLOSED).then(|| Self::cost_of(Word(old)))
    }

    #[inline]
    fn is_closed(&self, id: Id) -> bool {
        self.word(id as usize).0 >= Word::CLOSED
    }

    #[inline]
    fn is_reached(&self, id: Id) -> bool {
        self.word(id as usize).0 != 0
    }

    #[inline]
    fn forget(&mut self, id: Id) {
        self.set_word(id as usize, Word::FORGOTTEN.0);
    }

    #[inline]
    fn set_reopening(&mut self, reopens: bool) {
        self.contested = if reopens { !Word::CLOSED } else { u64::MAX };
    }

    fn ration(&mut self, ration: Ration) {
        self.ration = Some(ration);
    }

    fn reached(&self) -> impl ExactSizeIterator<Item = Id> {
        let log = if self.flat.words.is_empty() { &self.paged.log[..] } else { self.flat.log() };
        log.iter().copied()
    }

    fn capacity(&self) -> usize {
        self.flat.words.len() + self.set_aside.words.len() + self.paged.words.capacity()
    }

    fn compact_copy(&self) -> Option<Stores<S::Cell, f64>> {
        Some(Stores::of_tuned(self.clone_boxed()))
    }

    fn costs_may_lag(&self) -> bool {
        self.contested != u64::MAX
    }
}
