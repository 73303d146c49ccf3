//! A grid's size, and the numbering of its cells.

use super::{Direction, Grid, GridError};
use crate::plane::{Point, Rect};

/// The precision of a width's reciprocal: 28 bits for a cell's number and 15 for the width, which
/// makes the quotient exact.
const RECIPROCAL_BITS: u32 = 43;

const _: () = assert!(Grid::MAX_CELLS as u64 * Grid::MAX_SIDE as u64 <= 1 << RECIPROCAL_BITS);

/// A width and a height that are within the limits. Cells are numbered row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    pub width: i32,
    pub height: i32,
    /// 2⁴³ ÷ width, rounded up. Multiplying by it divides any cell's number exactly.
    reciprocal: u64,
    /// How far each direction moves a cell's number.
    offsets: [i32; 8],
}

impl Shape {
    pub fn new(width: i64, height: i64) -> Result<Self, GridError> {
        if width < 1 || height < 1 {
            return Err(GridError::Empty { width, height });
        }
        if width.max(height) > Grid::MAX_SIDE.into() || width * height > Grid::MAX_CELLS as i64 {
            return Err(GridError::TooLarge { width, height });
        }
        Ok(Self::within_limits(width as i32, height as i32))
    }

    pub fn within_limits(width: i32, height: i32) -> Self {
        let reciprocal = (1_u64 << RECIPROCAL_BITS).div_ceil(width as u64);
        let offsets = Direction::ALL.map(Direction::offset).map(|(dx, dy)| dy * width + dx);
        Self { width, height, reciprocal, offsets }
    }

    #[inline(always)]
    pub fn cells(&self) -> usize {
        self.width as usize * self.height as usize
    }

    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect { first: (0, 0), last: (self.width - 1, self.height - 1) }
    }

    #[inline(always)]
    pub fn contains(&self, (x, y): Point) -> bool {
        ((x as u32) < self.width as u32) & ((y as u32) < self.height as u32)
    }

    /// The number of a point that is known to be inside.
    #[inline(always)]
    pub fn cell(&self, (x, y): Point) -> usize {
        (y * self.width + x) as u32 as usize
    }

    #[inline(always)]
    pub fn checked_cell(&self, point: Point) -> Option<usize> {
        self.contains(point).then(|| self.cell(point))
    }

    #[inline(always)]
    pub fn point(&self, cell: usize) -> Point {
        let y = ((cell as u64 * self.reciprocal) >> RECIPROCAL_BITS) as i32;
        (cell as i32 - y * self.width, y)
    }

    /// The cell one step away, which is known to be inside.
    #[inline(always)]
    pub fn neighbor(&self, cell: usize, direction: Direction) -> usize {
        self.ahead(cell, direction, 1)
    }

    /// How far a step moves a cell's number.
    #[inline(always)]
    pub fn offset(&self, direction: Direction) -> isize {
        self.offsets[direction.index()] as isize
    }

    /// The cell `count` steps away, which is known to be inside.
    #[inline(always)]
    pub fn ahead(&self, cell: usize, direction: Direction, count: i32) -> usize {
        (cell as i32 + self.offsets[direction.index()] * count) as u32 as usize
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    /// The values of a cell's neighbours, by [`Direction::index`], unless it is in the first or last row. At the
    /// left and right edges, some belong to cells at the other edge.
    #[inline(always)]
    pub fn around<T: Copy>(&self, values: &[T], cell: usize) -> Option<[T; 8]> {
        let width = self.width as u32 as usize;
        let rows = values.get(cell.checked_sub(width + 1)?..)?.get(..2 * width + 3)?;
        Some(Self::by_direction(&rows[..3], &rows[width..][..3], &rows[2 * width..][..3]))
    }

    /// The values round the middle of three rows of three, by [`Direction::index`].
    #[inline(always)]
    pub fn by_direction<T: Copy>(above: &[T], level: &[T], below: &[T]) -> [T; 8] {
        [level[2], below[2], below[1], below[0], level[0], above[0], above[1], above[2]]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_points_agree_at_the_limits() {
        for width in (1..=32_767).step_by(7).chain([16_384, 32_767]) {
            let shape = Shape::new(width, ((1 << 28) / width).min(32_767)).unwrap();
            for x in [0, shape.width - 1] {
                let point = (x, shape.height - 1);
                assert_eq!(shape.point(shape.cell(point)), point);
            }
        }
    }
}
