//! Squares of 8 × 8 cells, so that a word holds any set of a square's cells.

use crate::grid::Mask;
use crate::{Grid, Point};

const SIDE: u32 = 8;

/// How many cells a block has.
pub const CELLS: usize = (SIDE * SIDE) as usize;

/// The numbering of a grid's blocks, row by row.
#[derive(Clone, Copy)]
pub struct Blocks {
    across: u32,
    down: u32,
}

/// A corner, and the cells of one block that are in sight of it.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub corner: u32,
    pub cells: u64,
    /// The directions in which the legs to them set out.
    pub first_moves: Mask,
}

impl Blocks {
    pub fn of(grid: &Grid) -> Self {
        let [across, down] = [grid.width(), grid.height()].map(|side| (side as u32).div_ceil(SIDE));
        Self { across, down }
    }

    pub fn count(self) -> usize {
        (self.across * self.down) as usize
    }

    #[inline(always)]
    pub fn containing(self, (x, y): Point) -> usize {
        (y as u32 / SIDE * self.across + x as u32 / SIDE) as usize
    }

    /// The bit that stands for a cell in its block.
    #[inline(always)]
    pub fn bit((x, y): Point) -> u64 {
        1 << (y as u32 % SIDE * SIDE + x as u32 % SIDE)
    }

    /// A block's cells in the order of their bits, those past the grid's edge included.
    pub fn points(self, block: usize) -> [Point; CELLS] {
        let (left, top) = (block as u32 % self.across * SIDE, block as u32 / self.across * SIDE);
        core::array::from_fn(|n| ((left + n as u32 % SIDE) as i32, (top + n as u32 / SIDE) as i32))
    }
}
