//! Grids as text.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use super::numbered_lines;
use crate::grid::shape_of;
use crate::{Grid, GridError, Point};

/// Reads rows of `.` (free), `#` (wall) and `1` to `9` (a cell of that cost).
///
/// `S`, `G` and `*` are free cells, so a [rendered](Grid::render) grid reads back. A row ends at
/// a line end or a `/`. Indentation and blank lines are ignored.
///
/// ```
/// let grid: starpath::Grid = "
///     S.#
///     .3G
/// ".parse()?;
/// assert_eq!((grid.cost_at((1, 1)), grid.cost_at((2, 0))), (Some(3.0), None));
/// # Ok::<(), starpath::GridError>(())
/// ```
///
/// # Errors
///
/// If there is any other symbol, the rows differ in length, or the grid is empty or too large.
impl FromStr for Grid {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let mut rows = Vec::new();
        let mut has_costs = false;
        let lines = numbered_lines(text).flat_map(|(_, line)| line.split_terminator('/'));
        for (y, row) in (0..=Self::MAX_SIDE).zip(lines) {
            for (x, symbol) in (0..=Self::MAX_SIDE).zip(row.chars()) {
                has_costs |= symbol.is_ascii_digit();
                if !matches!(symbol, '.' | '#' | '1'..='9' | 'S' | 's' | 'G' | 'g' | '*') {
                    return Err(GridError::BadSymbol { point: (x, y), symbol });
                }
            }
            rows.push(row.as_bytes());
        }
        let symbol = |(x, y): Point| rows[y as usize][x as usize];
        let grid = Self::try_from_fn(shape_of(&rows)?, |point| Ok(symbol(point) == b'#'))?;
        if !has_costs {
            return Ok(grid);
        }
        grid.with_costs(|point| char::from(symbol(point)).to_digit(10).map_or(1.0, f64::from))
    }
}

impl Grid {
    /// Draws the grid with a path on it: `S`, `*` along the way, and `G`.
    ///
    /// Walls are `#`. A free cell is `.`, or its cost if that is a whole number from 2 to 9.
    ///
    /// ```
    /// use starpath::{Grid, Heuristic, astar};
    ///
    /// let grid: Grid = ".#.\n...".parse()?;
    /// let path = astar(&grid, (0, 0), (2, 0), Heuristic::Diagonal, 1.0)?;
    /// assert_eq!(grid.render(path.nodes()), "S#G\n***");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn render(&self, path: &[Point]) -> String {
        let mut symbols: Vec<u8> = self.shape.points().map(|point| self.symbol(point)).collect();
        let way = path.iter().map(|point| (point, b'*'));
        let ends = [(path.last(), b'G'), (path.first(), b'S')];
        for (&point, symbol) in way.chain(ends.into_iter().filter_map(|(end, s)| Some((end?, s)))) {
            if let Some(cell) = self.shape.checked_cell(point) {
                symbols[cell] = symbol;
            }
        }
        let rows: Vec<_> =
            symbols.chunks(self.width() as usize).map(String::from_utf8_lossy).collect();
        rows.join("\n")
    }

    fn symbol(&self, point: Point) -> u8 {
        match self.cost_at(point) {
            None => b'#',
            Some(cost @ 2.0..=9.0) if f64::from(cost as u8) == cost => b'0' + cost as u8,
            Some(_) => b'.',
        }
    }
}

/// Draws the grid as [`render`](Grid::render) does, without a path.
impl fmt::Display for Grid {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(&[]))
    }
}
