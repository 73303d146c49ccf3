//! Why a grid could not be made or edited.

use super::Grid;
use crate::plane::Point;

/// Why a grid could not be made or edited. A refused edit changes nothing.
///
/// ```
/// let error = starpath::Grid::new(4, 4)?.set_cost((1, 2), -1.0).unwrap_err();
/// assert!(error.to_string().starts_with("the cell (1, 2) cannot cost -1"));
/// # Ok::<(), starpath::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// There are no rows or no columns.
    #[error(
        "a grid needs at least one row and one column, but this is {width} wide and {height} high"
    )]
    Empty {
        /// The width as given.
        width: i64,
        /// The height as given.
        height: i64,
    },
    /// The size is past [`Grid::MAX_SIDE`] or [`Grid::MAX_CELLS`].
    #[error(
        "a grid {width} wide and {height} high is too large: the limits are {} a side and {} cells",
        Grid::MAX_SIDE,
        Grid::MAX_CELLS
    )]
    TooLarge {
        /// The width as given.
        width: i64,
        /// The height as given.
        height: i64,
    },
    /// A row's length differs from the first row's.
    #[error("row {row} has {length} cells, but row 0 has {expected}")]
    Ragged {
        /// The row, counted from 0.
        row: usize,
        /// Its length.
        length: usize,
        /// The first row's length.
        expected: usize,
    },
    /// A row of numbers holds something other than 0 and 1.
    #[error("the cell {point:?} is {value}, but must be 0 (free) or 1 (wall)")]
    BadValue {
        /// The cell.
        point: Point,
        /// The number in it.
        value: u8,
    },
    /// Text holds a character that stands for no kind of cell.
    #[error(
        "the cell {point:?} is {symbol:?}, but must be '.', '#', 'S', 'G', '*' or a cost from 1 to 9"
    )]
    BadSymbol {
        /// The cell.
        point: Point,
        /// The character in it.
        symbol: char,
    },
    /// A point lies outside the grid.
    #[error("the cell {point:?} is out of bounds: the grid is {width} wide and {height} high")]
    OutOfBounds {
        /// The point as given.
        point: Point,
        /// The grid's width.
        width: i32,
        /// The grid's height.
        height: i32,
    },
    /// A cost is outside [`Grid::COSTS`].
    #[error(
        "the cell {point:?} cannot cost {cost:?}: a cost is from {:e} to {:e}, and a wall is made with `set_blocked`",
        Grid::COSTS.start(),
        Grid::COSTS.end()
    )]
    BadCost {
        /// The cell.
        point: Point,
        /// The cost as given.
        cost: f64,
    },
    /// A barrier's cells do not share a side.
    #[error("a barrier from {from:?} to {to:?} needs cells that lie side by side")]
    NotSideBySide {
        /// The first cell.
        from: Point,
        /// The second.
        to: Point,
    },
    /// A link's cost is outside [`Grid::COSTS`].
    #[error(
        "the link from {from:?} to {to:?} cannot cost {cost:?}: a cost is from {:e} to {:e}, and `None` removes a link",
        Grid::COSTS.start(),
        Grid::COSTS.end()
    )]
    BadLinkCost {
        /// The first cell.
        from: Point,
        /// The second.
        to: Point,
        /// The cost as given.
        cost: f64,
    },
}
