//! The node store for a grid: one word a cell.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::any::Any;
use core::borrow::Borrow;

use hashbrown::HashMap;

use super::goal_lines::GoalLines;
use crate::grid::{Arrival, Directions, Shape};
use crate::lattice::Word;
use crate::memory::{Id, Order, Store, Stores, TunedStore};
use crate::plane::Point;

/// Clearing every word is quicker than clearing those in the log once a search has reached one
/// cell in this many, since a line of the cache holds as many words.
const WORDS_PER_CACHE_LINE: usize = 8;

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
    /// For a search that jumps towards many goals, where they lie.
    pub goal_lines: GoalLines,
    /// For each cell whose cost a link has lowered, the other end of the last such link.
    link_parents: HashMap<Id, Id>,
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
        } else if self.reached > used / WORDS_PER_CACHE_LINE {
            self.words[..used].fill(0);
        } else {
            self.log[..self.reached].iter().for_each(|&cell| self.words[cell as usize] = 0);
        }
        self.reached = 0;
        self.jumps.clear();
        self.link_parents.clear();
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

    #[inline(always)]
    pub fn arrival(&self, id: Id) -> Arrival {
        Arrival::of(Word(self.words[id as usize]))
    }

    /// Directions in which a cell's neighbour, if it has one, is closed.
    #[inline(always)]
    pub fn closed_around(&self, cell: usize) -> Directions {
        let words = self.shape.around(&self.words, cell).unwrap_or([0; 8]);
        Directions::from_fn(|to| words[to.index()] >= Word::CLOSED)
    }

    #[inline(always)]
    fn log_if_new(&mut self, cell: usize, old_word: u64) {
        self.log[self.reached] = cell as Id;
        self.reached += usize::from(old_word == 0);
    }

    /// Records an arrival at `cell`, if it is the cheapest so far.
    #[inline(always)]
    pub fn offer(&mut self, cell: usize, cost: f64, arrival: Arrival) -> bool {
        let (word, offered) = (&mut self.words[cell], Word::of(cost).0);
        let old = *word;
        if offered <= old & self.contested {
            return false;
        }
        *word = offered | arrival.index() as u64;
        self.log_if_new(cell, old);
        true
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

    #[cold]
    fn link_parent(&self, id: Id) -> Option<Id> {
        self.link_parents.get(&id).copied()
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
        Box::new(Self {
            jumps: self.jumps.clone(),
            goal_lines: self.goal_lines.clone(),
            link_parents: self.link_parents.clone(),
            contested: self.contested,
            ..copy
        })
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
        match self.arrival(id).direction() {
            Some(direction) => Some(self.shape.neighbor(id as usize, direction.opposite()) as Id),
            None if self.arrival(id) == Arrival::START => None,
            None => self.link_parent(id),
        }
    }

    #[inline(always)]
    fn close(&mut self, id: Id) -> Option<f64> {
        let word = &mut self.words[id as usize];
        debug_assert!(*word != 0, "only a cell that was reached can close");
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
