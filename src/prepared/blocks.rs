//! Squares of 8 × 8 cells, so that a word holds any set of a square's cells.

use crate::grid::{Directions, Shape, Tiling};
use crate::{Grid, Point};

const SIDE: u32 = 8;

/// How many cells a block has.
pub const CELLS: usize = (SIDE * SIDE) as usize;

/// The numbering of a grid's blocks, row by row.
#[derive(Clone, Copy)]
pub struct Blocks(Shape);

/// A corner, and the cells of one block that are in sight of it.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub corner: u32,
    pub cells: u64,
    /// The directions in which the legs to them set out.
    pub first_moves: Directions,
}

impl Blocks {
    pub fn of(grid: &Grid) -> Self {
        Self(grid.shape)
    }

    /// It is made afresh each time, so that dividing by its size takes only a shift.
    #[inline(always)]
    fn tiling(&self) -> Tiling {
        Tiling::new(self.0, SIDE as i32)
    }

    pub fn count(&self) -> usize {
        self.tiling().count()
    }

    #[inline(always)]
    pub fn containing(&self, point: Point) -> usize {
        self.tiling().tile_of(point)
    }

    /// The bit that stands for a cell in its block.
    #[inline(always)]
    pub fn bit((x, y): Point) -> u64 {
        1 << (y as u32 % SIDE * SIDE + x as u32 % SIDE)
    }

    /// A block's cells in the order of their bits, those past the grid's edge included.
    pub fn points(&self, block: usize) -> [Point; CELLS] {
        let ((left, top), side) = (self.tiling().rect(block).first, SIDE as i32);
        core::array::from_fn(|n| (left + n as i32 % side, top + n as i32 / side))
    }
}
