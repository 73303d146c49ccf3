//! Exact line of sight between the centres of cells.

use core::hint::select_unpredictable;

use crate::graph::Travel;
use crate::grid::{Direction, Directions};
use crate::plane::distance;
use crate::{Grid, Point};

impl Grid {
    /// Whether the segment between two cells' centres passes through free cells alone, and
    /// crosses no barrier that bars its way.
    ///
    /// The answer is exact, and but for one-way barriers the same both ways. Where the segment goes through the very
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
        self.is_free(from)
            && self.is_free(to)
            && self.sweep(from, to, Travel::Forward, |_, _| ()).is_some()
    }

    /// The cost of the ground along a segment between free cells, unless something is in the way.
    #[inline]
    pub(crate) fn segment_cost(&self, from: Point, to: Point) -> Option<f64> {
        // Callers try ever longer lines from one cell, so an obstacle is most often near `to`.
        let (from, to, travel) = (to, from, Travel::Backward);
        if self.is_uniform() {
            return self
                .sweep(from, to, travel, |_, _| ())
                .map(|_| distance(from, to) * self.cost_range().cheapest);
        }
        let mut sum = 0.0;
        let whole =
            self.sweep(from, to, travel, |cell, share| sum += self.cell_cost(cell) * share as f64)?;
        Some(distance(from, to) * sum / whole as f64)
    }

    /// Visits the cells that a segment passes through, each with its share of the length.
    /// Gives the sum of the shares, unless something bars the way there or, going backwards, the
    /// way from there.
    #[inline(always)]
    fn sweep(
        &self,
        from: Point,
        to: Point,
        travel: Travel,
        mut visit: impl FnMut(usize, i64),
    ) -> Option<i64> {
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let [across, down, diagonal] = Direction::towards((dx, dy));
        // In these units the segment meets every grid line at a whole number.
        let (per_column, per_row) =
            (2 * i64::from(dy.abs().max(1)), 2 * i64::from(dx.abs().max(1)));
        let whole = per_column * per_row / 2;
        let mut next_column = if dx == 0 { 2 * whole } else { per_column / 2 };
        // How much later than the next row the next column comes.
        let mut lag = next_column - if dy == 0 { 2 * whole } else { per_row / 2 };
        let (mut cell, end, mut done) = (self.shape.cell(from), self.shape.cell(to), 0);
        let step = |direction| (Directions::of(direction), self.shape.offset(direction));
        let (moves, ways) = ([step(across), step(down)], self.ways(travel));
        while cell != end {
            let now = next_column - lag.max(0);
            let (exit, offset) = if lag == 0 {
                (next_column, lag) = (next_column + per_column, per_column - per_row);
                step(diagonal)
            } else {
                let crosses_column = lag < 0;
                next_column += select_unpredictable(crosses_column, per_column, 0);
                lag += select_unpredictable(crosses_column, per_column, -per_row);
                select_unpredictable(crosses_column, moves[0], moves[1])
            };
            if !ways[cell].meets(exit) {
                return None;
            }
            visit(cell, now - core::mem::replace(&mut done, now));
            cell = cell.wrapping_add_signed(offset);
        }
        visit(cell, whole - done);
        Some(whole)
    }
}
