//! Exact line of sight between the centres of cells.

use core::hint::select_unpredictable;

use super::SmoothError;
use crate::grid::direction_between;
use crate::plane::distance;
use crate::{Grid, Point};

impl Grid {
    /// Whether the segment between two cells' centres passes through free cells alone.
    ///
    /// The answer is exact, and the same both ways. Where the segment goes through the very
    /// corner of a cell, it is held to the grid's rule for diagonals; `Four` counts as `Eight`.
    ///
    /// ```
    /// let grid: starpath::Grid = ".#.\n...".parse()?;
    /// assert!(grid.has_line_of_sight((0, 1), (2, 1)));
    /// assert!(!grid.has_line_of_sight((0, 0), (2, 1)));
    /// # Ok::<(), starpath::GridError>(())
    /// ```
    #[inline]
    pub fn has_line_of_sight(&self, from: Point, to: Point) -> bool {
        self.is_free(from) && self.is_free(to) && self.sweep(from, to, |_, _| ()).is_some()
    }

    /// Checks that each waypoint is free and in sight of the last, and names the first that is not.
    ///
    /// ```
    /// let mut grid = starpath::Grid::new(4, 1)?;
    /// let path = starpath::find_path(&grid, (0, 0), (3, 0))?;
    /// grid.set_blocked((2, 0), true)?;
    /// let fault = grid.check_path(path.nodes()).unwrap_err();
    /// assert_eq!(fault.to_string(), "waypoint 2, (2, 0), is not a free cell");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check_path(&self, points: &[Point]) -> Result<(), SmoothError> {
        let mut from = *points.first().ok_or(SmoothError::Empty)?;
        for (index, &to) in points.iter().enumerate() {
            let is_step = |direction| self.mask(self.shape.cell(from)) >> direction & 1 == 1;
            if !direction_between(from, to).is_some_and(is_step) {
                if !self.is_free(to) {
                    return Err(SmoothError::NotFree { index, point: to });
                }
                self.sweep(from, to, |_, _| ()).ok_or(SmoothError::Obstructed {
                    index,
                    from,
                    to,
                })?;
            }
            from = to;
        }
        Ok(())
    }

    /// The cost of the ground along a segment between free cells, unless a wall is in the way.
    #[inline]
    pub(super) fn segment_cost(&self, from: Point, to: Point) -> Option<f64> {
        if self.is_uniform() {
            return self
                .sweep(from, to, |_, _| ())
                .map(|_| distance(from, to) * self.cost_range().cheapest);
        }
        let mut sum = 0.0;
        let whole =
            self.sweep(from, to, |cell, share| sum += self.cell_cost(cell) * share as f64)?;
        Some(distance(from, to) * sum / whole as f64)
    }

    /// Visits the cells that a segment passes through, each with its share of the length.
    /// Gives the sum of the shares, unless a wall is in the way.
    #[inline(always)]
    fn sweep(&self, from: Point, to: Point, mut visit: impl FnMut(usize, i64)) -> Option<i64> {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let (across, down) = (if dx < 0 { 4 } else { 0 }, if dy < 0 { 6 } else { 2 });
        let diagonal = [[1, 7], [3, 5]][usize::from(dx < 0)][usize::from(dy < 0)];
        // In these units the segment meets every grid line at a whole number.
        let (per_column, per_row) =
            (2 * i64::from(dy.abs().max(1)), 2 * i64::from(dx.abs().max(1)));
        let whole = per_column * per_row / 2;
        let mut next_column = if dx == 0 { 2 * whole } else { per_column / 2 };
        // How much later than the next row the next column comes.
        let mut lag = next_column - if dy == 0 { 2 * whole } else { per_row / 2 };
        let (mut cell, end, mut done) = (self.shape.cell(from), self.shape.cell(to), 0);
        let moves =
            [(1_u8 << across, self.shape.offset(across)), (1 << down, self.shape.offset(down))];
        while cell != end {
            let now = next_column - lag.max(0);
            let (bit, offset) = if lag == 0 {
                (next_column, lag) = (next_column + per_column, per_column - per_row);
                (1 << diagonal, self.shape.offset(diagonal))
            } else {
                let crosses_column = lag < 0;
                next_column += select_unpredictable(crosses_column, per_column, 0);
                lag += select_unpredictable(crosses_column, per_column, -per_row);
                select_unpredictable(crosses_column, moves[0], moves[1])
            };
            if self.mask(cell) & bit == 0 {
                return None;
            }
            visit(cell, now - core::mem::replace(&mut done, now));
            cell = cell.wrapping_add_signed(offset);
        }
        visit(cell, whole - done);
        Some(whole)
    }
}
