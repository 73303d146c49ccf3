//! The node store for a grid: one word a cell.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::any::Any;
use core::borrow::Borrow;

use super::moves::{Direction, Mask, opposite};
use super::pruning::NOWHERE;
use super::{Point, Shape};
use crate::memory::{Id, Order, Store, Stores, TunedStore};

/// A cell's closed mark, cost and direction of arrival, in that order from the top bit down.
///
/// The cost is stored inverted, so a greater word is a better one and zero is "not reached".
/// One comparison then relaxes an edge.
#[derive(Clone, Copy)]
pub struct Word(pub u64);

impl Word {
    const CLOSED: u64 = 1 << 63;
    const ARRIVAL: u64 = 0xF;
    const START: Self = Self(!Self::CLOSED & !Self::ARRIVAL | NOWHERE as u64);

    /// The bits of 2⁸³, which no path's cost reaches. The cheapest step lies fewer than 128
    /// exponents below it, so the difference leaves five bits spare and loses nothing.
    const CEILING: u64 = (1023 + 83) << 52;

    /// The word of an open cell, without its direction.
    #[inline(always)]
    pub fn of(cost: f64) -> Self {
        Self((Self::CEILING - cost.to_bits()) << 4)
    }

    /// 1 if `cost` is better than this word, and else 0. It is the sign of a plain sum, which
    /// takes fewer instructions than comparing.
    #[inline(always)]
    pub fn is_beaten_by(self, cost: f64) -> u64 {
        ((self.0 >> 4) + cost.to_bits()).wrapping_sub(Self::CEILING) >> 63
    }

    #[inline(always)]
    pub fn arrival(self) -> Direction {
        (self.0 & Self::ARRIVAL) as Direction
    }

    #[inline(always)]
    fn cost(self) -> f64 {
        if self.0 & NOWHERE as u64 != 0 {
            return 0.0;
        }
        f64::from_bits(Self::CEILING - (self.0 << 1 >> 5))
    }
}

/// A [`Word`] for each cell. A cell's id is its number.
#[derive(Default)]
pub struct Cells {
    pub shape: Shape,
    pub words: Vec<u64>,
    /// The first `reached` of these are the cells whose words are not zero.
    log: Vec<Id>,
    reached: usize,
    /// For a search that jumps, each `(from, to)` that lowered a cost, in order.
    pub jumps: Vec<(Id, Id)>,
    /// The bits of a word that a new cost must beat: all of them, unless closed cells reopen.
    pub contested: u64,
}

impl Cells {
    /// Forgets the last search, in time proportional to it.
    pub fn reset(&mut self, shape: Shape, order: Order) {
        let used = self.shape.cells();
        if self.words.len() < shape.cells() {
            // Fresh zeroed memory costs nothing until a search reaches its pages.
            self.words = vec![0; shape.cells()];
            self.log = vec![0; shape.cells() + 1];
        } else if self.reached > used / 8 {
            self.words[..used].fill(0);
        } else {
            self.log[..self.reached].iter().for_each(|&cell| self.words[cell as usize] = 0);
        }
        self.reached = 0;
        self.jumps.clear();
        self.shape = shape;
        self.contested = if order == Order::Reopening { !Word::CLOSED } else { u64::MAX };
    }

    /// How many cells have been reached.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.reached
    }

    /// The id of a point, if it has been reached.
    #[inline]
    pub fn find(&self, point: Point) -> Option<Id> {
        self.shape.checked_cell(point).filter(|&cell| self.words[cell] != 0).map(|cell| cell as Id)
    }

    /// The best known cost of a cell.
    #[inline(always)]
    pub fn known_cost(&self, cell: usize) -> f64 {
        // The word of a cell that was not reached decodes as more than any path costs.
        Word(self.words[cell]).cost()
    }

    /// The direction of the step that reached a cell.
    #[inline(always)]
    pub fn arrival(&self, id: Id) -> Direction {
        Word(self.words[id as usize]).arrival()
    }

    /// Directions in which a cell's neighbour, if it has one, is closed.
    #[inline(always)]
    pub fn closed_around(&self, cell: usize) -> Mask {
        let words = self.shape.around(&self.words, cell).unwrap_or([0; 8]);
        words.iter().rev().fold(0, |closed, word| closed << 1 | (word >> 63) as Mask)
    }

    #[inline(always)]
    fn log_if_new(&mut self, cell: usize, old_word: u64) {
        self.log[self.reached] = cell as Id;
        self.reached += usize::from(old_word == 0);
    }

    /// Records an arrival at `cell`, if it is the cheapest so far.
    #[inline(always)]
    pub fn offer(&mut self, cell: usize, cost: f64, arrival: Direction) -> bool {
        let (word, offered) = (&mut self.words[cell], Word::of(cost).0);
        let old = *word;
        if offered <= old & self.contested {
            return false;
        }
        *word = offered | arrival as u64;
        self.log_if_new(cell, old);
        true
    }
}

impl TunedStore for Cells {
    /// Copies only the cells that were reached, so that the other pages stay untouched.
    fn clone_boxed(&self) -> Box<dyn TunedStore> {
        let mut copy = Self::default();
        copy.reset(self.shape, Order::Exact);
        for cell in self.reached().map(|id| id as usize) {
            copy.words[cell] = self.words[cell];
            copy.log_if_new(cell, 0);
        }
        Box::new(Self { jumps: self.jumps.clone(), contested: self.contested, ..copy })
    }
}

impl Store<Point, f64> for Cells {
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
        let old = core::mem::replace(&mut self.words[id as usize], Word::START.0);
        self.log_if_new(id as usize, old);
    }

    #[inline(always)]
    fn node(&self, id: Id) -> impl Borrow<Point> {
        self.shape.point(id as usize)
    }

    #[inline(always)]
    fn cost(&self, id: Id) -> f64 {
        Word(self.words[id as usize]).cost()
    }

    #[inline(always)]
    fn parent(&self, id: Id) -> Option<Id> {
        let arrival = self.arrival(id);
        (arrival != NOWHERE).then(|| self.shape.neighbor(id as usize, opposite(arrival)) as Id)
    }

    #[inline(always)]
    fn close(&mut self, id: Id) -> Option<f64> {
        let word = &mut self.words[id as usize];
        let old = core::mem::replace(word, *word | Word::CLOSED);
        (old < Word::CLOSED).then(|| Word(old).cost())
    }

    #[inline]
    fn is_closed(&self, id: Id) -> bool {
        self.words[id as usize] >= Word::CLOSED
    }

    fn reached(&self) -> impl ExactSizeIterator<Item = Id> {
        self.log[..self.reached].iter().copied()
    }

    fn capacity(&self) -> usize {
        self.words.len()
    }

    fn costs_may_lag(&self) -> bool {
        self.contested != u64::MAX
    }
}
