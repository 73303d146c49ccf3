//! Making room for an agent that is larger than a point.

use alloc::vec;
use alloc::vec::Vec;

use num_traits::Float;

use super::SmoothError;
use super::error::check_size;
use crate::{Grid, Point};

/// Ground that is dearer the closer it lies to a wall, so that paths keep their distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Falloff {
    /// How many cells beyond the agent's radius the extra cost reaches.
    pub reach: f64,
    /// The extra cost at the radius, as a multiple of the cell's own. It falls linearly to zero.
    pub penalty: f64,
}

impl Grid {
    /// A copy in which every cell within `radius` of a wall is a wall too.
    ///
    /// Distance is in cells, from centre to centre, and exact. The grid's edge is not a wall. The
    /// time taken does not depend on the radius.
    ///
    /// ```
    /// use starpath::{Grid, smooth::Falloff};
    ///
    /// let grid: Grid = "#.....".parse()?;
    /// assert_eq!(grid.inflate(1.0, None)?.to_string(), "##....");
    ///
    /// let falloff = Falloff { reach: 3.0, penalty: 3.0 };
    /// assert_eq!(grid.inflate(1.0, Some(falloff))?.to_string(), "##32..");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn inflate(&self, radius: f64, falloff: Option<Falloff>) -> Result<Self, SmoothError> {
        check_size("radius", radius, true)?;
        let Falloff { reach, penalty } = falloff.unwrap_or(Falloff { reach: 1.0, penalty: 0.0 });
        check_size("falloff's reach", reach, false)?;
        check_size("falloff's penalty", penalty, true)?;

        let squares = self.squared_distances_to_walls();
        // The margin lets a radius such as √2, or 0.15 ÷ 0.05, include the cells that it names.
        let within = (radius * radius * (1.0 + 1e-12)).min(f64::from(NO_WALL - 1)) as u32;
        let inflated = self.with_walls(|cell| squares[cell] <= within);
        if penalty == 0.0 {
            return Ok(inflated);
        }
        let cost = |point| {
            let cell = self.shape.cell(point);
            let beyond = if squares[cell] == NO_WALL {
                reach
            } else {
                Float::sqrt(f64::from(squares[cell])) - radius
            };
            self.cell_cost(cell) * (1.0 + penalty * (1.0 - beyond / reach).clamp(0.0, 1.0))
        };
        let expected = "small enough to keep every cost at most 1e15";
        let too_dear =
            SmoothError::BadSetting { name: "falloff's penalty", value: penalty, expected };
        inflated.with_costs(cost).map_err(|_| too_dear)
    }

    /// The free cell nearest to `point`, which may lie outside the grid. There is none only if
    /// every cell is a wall.
    ///
    /// ```
    /// let grid: starpath::Grid = "###.\n####".parse()?;
    /// assert_eq!(grid.nearest_free((-5, 9)), Some((3, 0)));
    /// # Ok::<(), starpath::GridError>(())
    /// ```
    pub fn nearest_free(&self, point: Point) -> Option<Point> {
        let square = |a: i32, b: i32| u64::from(a.abs_diff(b)).pow(2);
        let (x, y) = (point.0.clamp(0, self.width() - 1), point.1.clamp(0, self.height() - 1));
        let mut best: Option<(u64, Point)> = None;
        for offset in 0..self.height() {
            let rows =
                [y - offset, y + offset].into_iter().filter(|row| (0..self.height()).contains(row));
            let mut rows = rows
                .filter(move |&row| {
                    best.is_none_or(|(least, _)| square(row, point.1) + square(x, point.0) < least)
                })
                .peekable();
            if rows.peek().is_none() {
                break;
            }
            let found = rows
                .flat_map(|row| self.free_cells().nearest_in_row((x, row)).map(move |x| (x, row)));
            best = found
                .map(|cell| (square(cell.0, point.0) + square(cell.1, point.1), cell))
                .chain(best)
                .min();
        }
        best.map(|(_, cell)| cell)
    }

    /// The exact distance transform of Felzenszwalb and Huttenlocher: down the columns, and then
    /// along each row, where the answer is the lowest of one parabola for each column.
    fn squared_distances_to_walls(&self) -> Vec<u32> {
        let (width, far) = (self.width() as usize, u32::from(u16::MAX));
        let mut distances = vec![0; self.shape.cells()];
        let (mut is_free, mut nearest) = (vec![0; width.next_multiple_of(64)], vec![far; width]);
        for (y, row) in (0..).zip(distances.chunks_exact_mut(width)) {
            self.free_cells().unpack_row(y, &mut is_free);
            for ((distance, nearest), &is_free) in row.iter_mut().zip(&mut nearest).zip(&is_free) {
                *nearest = (*nearest + 1) & u32::from(is_free).wrapping_neg();
                *distance = *nearest;
            }
        }
        let mut envelope = Vec::new();
        for row in distances.chunks_exact_mut(width).rev() {
            for (distance, nearest) in row.iter_mut().zip(&mut nearest) {
                *nearest = (*nearest + 1).min(*distance);
                *distance = *nearest;
            }
            // No parabola shows past a wall, so each stretch between two is solved by itself.
            let mut first = 0;
            while let Some(walls) = row[first..].iter().position(|&distance| distance != 0) {
                first += walls;
                let end = first
                    + row[first..]
                        .iter()
                        .position(|&distance| distance == 0)
                        .unwrap_or(width - first);
                lower_envelope(
                    &mut row[first.saturating_sub(1)..width.min(end + 1)],
                    far,
                    &mut envelope,
                );
                first = end;
            }
        }
        distances
    }
}

/// The squared distance on a grid that has no wall.
const NO_WALL: u32 = u32::MAX;

/// Replaces each height `h` below `far` at `c` by the least of `(x − c)² + h²` over them all.
fn lower_envelope(row: &mut [u32], far: u32, envelope: &mut Vec<(i64, i64)>) {
    // Less the x² that they share, the parabolas are the lines `c² + h² − 2cx`.
    envelope.clear();
    for (column, &height) in (0..).zip(&*row).filter(|&(_, &height)| height < far) {
        let offset = column * column + i64::from(height).pow(2);
        while let [.., (a, a_offset), (b, b_offset)] = envelope[..]
            && (b_offset - a_offset) * (column - b) >= (offset - b_offset) * (b - a)
        {
            envelope.pop();
        }
        envelope.push((column, offset));
    }
    let mut lines = &envelope[..];
    for (x, square) in (0..).zip(row) {
        let at = |&(column, offset): &(i64, i64)| offset - 2 * column * x;
        while let [this, next, ..] = lines
            && at(next) <= at(this)
        {
            lines = &lines[1..];
        }
        *square = lines.first().map_or(NO_WALL, |line| (at(line) + x * x) as u32);
    }
}
