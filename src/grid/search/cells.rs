//! The node store for a square grid.

use alloc::vec::Vec;

use super::goal_lines::GoalLines;
use crate::grid::{Arrival, Direction, Directions, Shape};
use crate::lattice::{CellStore, Numbering, Word};
use crate::memory::{Id, Store};
use crate::plane::Point;

pub type Cells = CellStore<Shape>;

/// What a search that jumps must remember.
#[derive(Clone, Default)]
pub struct JumpNotes {
    /// Each `(from, to)` that lowered a cost, in order.
    pub jumps: Vec<(Id, Id)>,
    /// Where the goals lie, if there are many.
    pub goal_lines: GoalLines,
}

impl Numbering for Shape {
    type Cell = Point;
    type Notes = JumpNotes;

    #[inline(always)]
    fn count(&self) -> usize {
        self.cells()
    }

    #[inline(always)]
    fn cell_of(&self, id: Id) -> Point {
        self.point(id as usize)
    }

    #[inline(always)]
    fn step_back(&self, id: Id, tag: u8) -> Id {
        self.neighbor(id as usize, Direction::nth(tag.into()).opposite()) as Id
    }
}

impl Cells {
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

    /// The id of a point, if it has been reached.
    #[inline]
    pub fn find(&self, point: Point) -> Option<Id> {
        self.shape.checked_cell(point).map(|cell| cell as Id).filter(|&id| self.is_reached(id))
    }

    #[inline(always)]
    pub fn arrival(&self, id: Id) -> Arrival {
        Arrival::of(self.word(id as usize))
    }

    /// Directions in which a cell's neighbour, if it has one, is closed.
    #[inline(always)]
    pub fn closed_around(&self, cell: usize) -> Directions {
        let words = self.words_around(cell).unwrap_or([0; 8]);
        Directions::from_fn(|to| words[to.index()] >= Word::CLOSED)
    }
}
