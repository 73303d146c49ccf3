//! Hexagons as squares, of which every other row or column is shifted by half a cell.
//!
//! A cell's six neighbours are then the four beside it, and the two diagonal ones towards its shift.

use super::Direction::{self, *};
use super::Directions;
use crate::plane::Point;

/// Which lines of cells are shifted: rows to the right, or columns down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Stagger {
    pub is_by_column: bool,
    pub shifts_odd: bool,
}

impl Stagger {
    /// The neighbours in turn round each [kind](Self::kind_of) of cell. Equal places in the rings of
    /// one stagger lead the same way in the world.
    pub const RINGS: [[Direction; 6]; 4] = [
        [East, South, SouthWest, West, NorthWest, North],
        [East, SouthEast, South, West, North, NorthEast],
        [South, East, NorthEast, North, NorthWest, West],
        [South, SouthEast, East, North, West, SouthWest],
    ];

    #[inline(always)]
    pub fn kind_of(self, (x, y): Point) -> usize {
        let is_odd = (if self.is_by_column { x } else { y }) & 1 == 1;
        2 * usize::from(self.is_by_column) + usize::from(is_odd == self.shifts_odd)
    }

    #[inline]
    pub fn neighbors(self, point: Point) -> Directions {
        Self::RINGS[self.kind_of(point)].into_iter().fold(Directions::NONE, Directions::with)
    }
}
