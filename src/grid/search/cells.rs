//! The node store for a grid: one word a cell.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::Any;
use core::borrow::Borrow;
use core::mem::{swap, take};

use hashbrown::HashMap;

use super::goal_lines::GoalLines;
use super::words::{Flat, Paged};
use crate::grid::{Arrival, Directions, Shape};
use crate::lattice::{Word, round_step};
use crate::memory::{Id, Order, Ration, Store, Stores, TunedStore};
use crate::plane::Point;

/// On a grid of up to this many cells, a search with no budget takes a flat array at once.
const SMALL_GRID: usize = 1 << 20;

/// A flat array is worth its memory once pages have been made for one cell in this many.
const PAGED_SHARE: usize = 32;

/// A [`Word`] for each cell. A cell's id is its number.
///
/// The words are in `flat` or, if that is empty, in `paged`. So the check of bounds that a flat
/// array needs anyway is also the choice between the two, and the quick way pays nothing for it.
#[derive(Default)]
pub struct Cells {
    pub shape: Shape,
    flat: Flat,
    paged: Paged,
    /// A flat array that a search with a budget had no time to clear.
    set_aside: Flat,
    /// How many words earlier searches have made pages for.
    paged_before: usize,
    /// What the next reset may spend, if that is limited.
    ration: Option<Ration>,
    /// Whether this search has the time to move to a flat array when it grows.
    may_flatten: bool,
    /// For a search that jumps, each `(from, to)` that lowered a cost, in order.
    pub jumps: Vec<(Id, Id)>,
    /// For a search that jumps towards many goals, where they lie.
    pub goal_lines: GoalLines,
    /// For each cell whose cost a link has lowered, the other end of the last such link.
    link_parents: HashMap<Id, Id>,
    /// The bits of a word that a new cost must beat: all of them, unless closed cells reopen.
    pub contested: u64,
}

impl Cells {
    /// Forgets the last search, in time proportional to it or to the ration.
    pub fn reset(&mut self, shape: Shape, order: Order) {
        if self.ration.is_none() && self.flat.words.len() >= shape.cells() {
            self.flat.clear(usize::MAX);
        } else {
            self.choose_layout(shape.cells());
        }
        self.flat.used = shape.cells();
        self.jumps.clear();
        self.link_parents.clear();
        self.shape = shape;
        self.set_reopening(order == Order::Reopening);
    }

    #[inline(never)]
    fn choose_layout(&mut self, cells: usize) {
        self.may_flatten = self.ration.is_none();
        let ration = self.ration.take().unwrap_or(Ration { nodes: usize::MAX, may_reserve: true });
        if self.flat.words.is_empty() {
            self.paged_before += self.paged.words.capacity();
            self.paged.log.clear();
            swap(&mut self.flat, &mut self.set_aside);
        }
        if self.flat.words.len() < cells {
            let is_earned = ration.may_reserve && self.paged_before >= cells / PAGED_SHARE;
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
        self.flat = Flat::new(self.shape.cells());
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

    /// It is inline because a call, however rare, would make the loop spill its registers.
    #[cold]
    #[inline(always)]
    fn paged_word(&self, cell: usize) -> u64 {
        self.paged.get(cell)
    }

    /// As [`Shape::around`].
    #[inline(always)]
    pub fn words_around(&self, cell: usize) -> Option<[u64; 8]> {
        self.shape.around(&self.flat.words, cell).or_else(|| self.paged_words_around(cell))
    }

    #[cold]
    #[inline(never)]
    fn paged_words_around(&self, cell: usize) -> Option<[u64; 8]> {
        let width = self.shape.width as usize;
        let is_inside = cell > width && cell + width + 1 < self.shape.cells();
        (is_inside && self.flat.words.is_empty()).then(|| {
            let row = |middle: usize| self.paged.three_from(middle - 1);
            Shape::by_direction(&row(cell - width), &row(cell), &row(cell + width))
        })
    }

    #[inline]
    fn set_word(&mut self, cell: usize, word: u64) {
        match cell < self.flat.words.len() {
            true => self.flat.set(cell, word),
            false => _ = self.paged.update(cell, |_| Some(word)),
        }
    }

    /// The id of a point, if it has been reached.
    #[inline]
    pub fn find(&self, point: Point) -> Option<Id> {
        self.shape.checked_cell(point).map(|cell| cell as Id).filter(|&id| self.is_reached(id))
    }

    /// The best known cost of a cell.
    #[inline(always)]
    pub fn known_cost(&self, cell: usize) -> f64 {
        // The word of a cell that was not reached decodes as more than any path costs.
        self.word(cell).cost()
    }

    #[inline(always)]
    pub fn arrival(&self, id: Id) -> Arrival {
        Arrival::of(self.word(id as usize))
    }

    /// Changes how a cell that is not a start was reached.
    pub fn set_arrival(&mut self, id: Id, arrival: Arrival) {
        self.set_word(id as usize, self.word(id as usize).with_tag(arrival.index() as u8).0);
    }

    /// Directions in which a cell's neighbour, if it has one, is closed.
    #[inline(always)]
    pub fn closed_around(&self, cell: usize) -> Directions {
        let words = self.words_around(cell).unwrap_or([0; 8]);
        Directions::from_fn(|to| words[to.index()] >= Word::CLOSED)
    }

    /// Records an arrival at `cell`, if it is the cheapest so far.
    #[inline(always)]
    pub fn offer(&mut self, cell: usize, cost: f64, arrival: Arrival) -> bool {
        let offered = Word::of(cost).0;
        let Some(&old) = self.flat.words.get(cell) else {
            return self.offer_paged(cell, offered, arrival);
        };
        if offered <= old & self.contested {
            return false;
        }
        self.flat.set(cell, offered | arrival.index() as u64);
        true
    }

    #[cold]
    #[inline(never)]
    fn offer_paged(&mut self, cell: usize, offered: u64, arrival: Arrival) -> bool {
        let (contested, word) = (self.contested, offered | arrival.index() as u64);
        let old = self.paged.update(cell, |old| (offered > old & contested).then_some(word));
        if self.may_flatten && self.paged.log.len() > self.shape.cells() / PAGED_SHARE {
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
        let is_cheapest = self.offer(cell, cost, Arrival::LINK);
        if is_cheapest {
            self.link_parents.insert(cell as Id, parent);
        }
        is_cheapest
    }

    #[inline(always)]
    fn parent_by(&self, id: Id, arrival: Arrival) -> Option<Id> {
        match arrival.direction() {
            Some(direction) => Some(self.shape.neighbor(id as usize, direction.opposite()) as Id),
            None if arrival == Arrival::START => None,
            None => self.link_parent(id),
        }
    }

    #[cold]
    fn link_parent(&self, id: Id) -> Option<Id> {
        self.link_parents.get(&id).copied()
    }
}

impl TunedStore for Cells {
    /// Copies only the cells that were reached, into pages unless they are much of the grid.
    fn clone_boxed(&self) -> Box<dyn TunedStore> {
        let mut copy = Self {
            shape: self.shape,
            jumps: self.jumps.clone(),
            goal_lines: self.goal_lines.clone(),
            link_parents: self.link_parents.clone(),
            contested: self.contested,
            ..Self::default()
        };
        match self.flat.len() > self.shape.cells() / PAGED_SHARE {
            true => copy.flat = Flat::new(self.shape.cells()),
            false => copy.paged.reset(),
        }
        self.reached().for_each(|id| copy.set_word(id as usize, self.word(id as usize).0));
        Box::new(copy)
    }
}

impl Store<Point, f64> for Cells {
    /// It leaves a word room for the dearest path.
    const MOST_INITIAL_COST: f64 = 1e24;

    #[inline]
    fn select(stores: &mut Stores<Point, f64>) -> &mut Self {
        let tuned: &mut dyn Any =
            stores.tuned.get_or_insert_with(|| Box::new(Self::default())).as_mut();
        tuned.downcast_mut().expect("grids are the only graphs with a tuned store")
    }

    #[inline]
    fn selected(stores: &Stores<Point, f64>) -> Option<&Self> {
        (stores.tuned.as_deref()? as &dyn Any).downcast_ref()
    }

    #[inline]
    fn start(&mut self, id: Id) {
        self.set_word(id as usize, Word::START.0);
    }

    fn start_with(&mut self, id: Id, cost: f64) -> bool {
        if cost < Word::FLOOR {
            self.start(id);
            return true;
        }
        // A start's own tag stands for a cost of zero. This is a link from nowhere.
        self.offer(id as usize, round_step(cost), Arrival::LINK)
    }

    #[inline(always)]
    fn node(&self, id: Id) -> impl Borrow<Point> {
        self.shape.point(id as usize)
    }

    #[inline(always)]
    fn cost(&self, id: Id) -> f64 {
        self.known_cost(id as usize)
    }

    #[inline(always)]
    fn parent(&self, id: Id) -> Option<Id> {
        self.parent_by(id, self.arrival(id))
    }

    #[inline(always)]
    fn settled(&self, id: Id) -> Option<(f64, Option<Id>)> {
        let word = self.word(id as usize);
        (word.0 >= Word::CLOSED).then(|| (word.cost(), self.parent_by(id, Arrival::of(word))))
    }

    #[inline(always)]
    fn close(&mut self, id: Id) -> Option<f64> {
        debug_assert!(self.is_reached(id), "only a cell that was reached can close");
        let old = match self.flat.words.get_mut(id as usize) {
            Some(word) => core::mem::replace(word, *word | Word::CLOSED),
            None => self.close_paged(id as usize),
        };
        (old < Word::CLOSED).then(|| Word(old).cost())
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

    fn compact_copy(&self) -> Option<Stores<Point, f64>> {
        Some(Stores::of_tuned(self.clone_boxed()))
    }

    fn costs_may_lag(&self) -> bool {
        self.contested != u64::MAX
    }
}
