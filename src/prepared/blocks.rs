//! Blocks: squares of 8 × 8 cells, so that a `u64` holds any set of a block's cells.

use crate::grid::{Directions, Shape, Tiling};
use crate::{Grid, Point};

const SIDE: u32 = 8;

/// How many cells a block has.
pub const CELLS: usize = (SIDE * SIDE) as usize;

// A set of cells is exactly one word, so its complement names no cell outside the block.
const _: () = assert!(CELLS == u64::BITS as usize);

/// The numbering of a grid's blocks, row by row.
#[derive(Clone, Copy)]
pub struct Blocks(Shape);

/// A corner, and the cells of one block that are visible from it.
#[derive(Clone, Copy)]
pub struct VisibleCorner {
    pub corner: u32,
    pub cells: u64,
    /// The first moves of the legs from the corner to those cells.
    pub first_moves: Directions,
}

impl Blocks {
    pub fn of(grid: &Grid) -> Self {
        Self(grid.shape)
    }

    /// The tiling is made on each call and not stored, so that the compiler sees its side as a
    /// constant and divides by it with a shift.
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
