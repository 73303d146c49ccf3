//! Checking that waypoints can be walked.

use super::SmoothError;
use crate::grid::Direction;
use crate::{Grid, Point};

impl Grid {
    /// Checks that each waypoint is free, and in sight of the last or linked from it. It names the
    /// first that is not.
    ///
    /// ```
    /// let mut grid = starpath::Grid::new(4, 1)?;
    /// let path = starpath::find_path(&grid, (0, 0), (3, 0))?;
    /// grid.set_blocked((2, 0), true)?;
    /// let fault = grid.check_path(path.nodes()).unwrap_err();
    /// assert_eq!(fault.to_string(), "waypoint 2, (2, 0), is not a free cell");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SmoothError::Empty`], [`SmoothError::NotFree`] or [`SmoothError::Obstructed`].
    #[inline]
    pub fn check_path(&self, points: &[Point]) -> Result<(), SmoothError> {
        let mut from = *points.first().ok_or(SmoothError::Empty)?;
        for (index, &to) in points.iter().enumerate() {
            let is_step = |direction| self.exits(self.shape.cell(from)).has(direction);
            // Most waypoints are one legal step apart, which is quicker to check than a line.
            if !Direction::between(from, to).is_some_and(is_step) {
                if !self.is_free(to) {
                    return Err(SmoothError::NotFree { index, point: to });
                }
                if !self.has_line_of_sight(from, to) && !self.takes_link(from, to) {
                    return Err(SmoothError::Obstructed { index, from, to });
                }
            }
            from = to;
        }
        Ok(())
    }
}
