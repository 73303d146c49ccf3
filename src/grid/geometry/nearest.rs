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
    #[doc(alias = "snap", alias = "closest_walkable")]
    #[inline]
    pub fn nearest_free(&self, point: Point) -> Option<Point> {
        let square = |a: i32, b: i32| u64::from(a.abs_diff(b)).pow(2);
        let squared_distance = |(x, y): Point| square(x, point.0) + square(y, point.1);
        let (x, y) = self.shape.bounds().nearest(point);
        let mut best: Option<(u64, Point)> = None;
        // Rows are tried in pairs, outwards. No cell of a row is nearer than the one in column
        // `x`, so once that one cannot win in either row, no row farther out can.
        for offset in 0..self.height() {
            let may_win = |row: i32| {
                (0..self.height()).contains(&row)
                    && best.is_none_or(|(least, _)| squared_distance((x, row)) < least)
            };
            let rows = [y - offset, y + offset].map(|row| may_win(row).then_some(row));
            if rows == [None, None] {
                break;
            }
            for row in rows.into_iter().flatten() {
                for column in self.free_cells().nearest_in_row((x, row)) {
                    let found = (squared_distance((column, row)), (column, row));
                    best = Some(best.map_or(found, |best| best.min(found)));
                }
            }
        }
        best.map(|(_, cell)| cell)
    }
}
