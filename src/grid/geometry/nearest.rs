//! Snapping a point to free ground.

use crate::{Grid, Point};

impl Grid {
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
}
