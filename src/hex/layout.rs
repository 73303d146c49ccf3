//! Offset coordinates, axial coordinates and positions.

use num_traits::Float;

use crate::grid::Stagger;
use crate::{Point, SearchError};

/// The distance between two rows of pointed hexagons whose centres are 1 apart: √3 ÷ 2.
pub const ROW_PITCH: f64 = 0.866_025_403_784_438_6;

/// How the hexagons of a rectangular map lie. Rows have pointed tops, and columns flat ones.
///
/// A *position* is `[x, y]`, with y pointing down. The centre of `(0, 0)` is at `[0, 0]`, and those of
/// neighbours are 1 apart. A [`Frame`](crate::Frame) turns positions into the world's units.
///
/// ```
/// use starpath::hex::Layout;
///
/// let layout = Layout::OddRows;
/// assert_eq!((layout.to_axial((3, 4)), layout.from_axial((1, 4))), ((1, 4), (3, 4)));
/// assert_eq!(layout.distance((0, 0), (3, 4)), 5);
/// assert_eq!(layout.centre((0, 1))[0], 0.5);
/// assert_eq!(layout.cell_at([0.6, 0.8])?, (0, 1));
/// # Ok::<(), starpath::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Layout {
    /// Odd rows are shifted right.
    #[doc(alias = "odd-r")]
    OddRows,
    /// Even rows are shifted right.
    #[doc(alias = "even-r")]
    EvenRows,
    /// Odd columns are shifted down.
    #[doc(alias = "odd-q")]
    OddColumns,
    /// Even columns are shifted down.
    #[doc(alias = "even-q")]
    EvenColumns,
}

impl Layout {
    #[inline(always)]
    pub(crate) fn stagger(self) -> Stagger {
        Stagger {
            is_by_column: matches!(self, Self::OddColumns | Self::EvenColumns),
            shifts_odd: matches!(self, Self::OddRows | Self::OddColumns),
        }
    }

    /// Swaps a pair if the layout is one of columns, which makes it one of rows and back.
    #[inline(always)]
    pub(crate) fn as_rows<T>(self, (x, y): (T, T)) -> (T, T) {
        if self.stagger().is_by_column { (y, x) } else { (x, y) }
    }

    /// How many whole cells the axis that slants through `(0, 0)` has moved by this row.
    #[inline(always)]
    fn slant(self, row: i64) -> i64 {
        (row + i64::from(!self.stagger().shifts_odd)) >> 1
    }

    /// The axial coordinates of a cell, as if the layout were one of rows.
    #[inline(always)]
    pub(crate) fn axial_in_rows(self, point: Point) -> (i64, i64) {
        let (along, row) = self.as_rows(point);
        (i64::from(along) - self.slant(row.into()), row.into())
    }

    /// A cell's axial coordinates `(q, r)`, held within the range of `i32`.
    pub fn to_axial(self, point: Point) -> (i32, i32) {
        let (along, row) = self.axial_in_rows(point);
        self.as_rows((saturate(along), saturate(row)))
    }

    /// The cell at axial coordinates `(q, r)`, held within the range of `i32`.
    pub fn from_axial(self, axial: (i32, i32)) -> Point {
        let (along, row) = self.as_rows(axial);
        self.as_rows((saturate(i64::from(along) + self.slant(row.into())), row))
    }

    /// The number of steps between two cells across open ground.
    #[inline(always)]
    pub fn distance(self, from: Point, to: Point) -> u64 {
        let (along, across) = self.offset(from, to);
        (along.unsigned_abs() + across.unsigned_abs() + (along + across).unsigned_abs()) / 2
    }

    /// The difference of two cells' [axial coordinates](Self::axial_in_rows).
    #[inline(always)]
    pub(crate) fn offset(self, from: Point, to: Point) -> (i64, i64) {
        let (from, to) = (self.axial_in_rows(from), self.axial_in_rows(to));
        (to.0 - from.0, to.1 - from.1)
    }

    /// The length of the straight line between two cells' centres.
    #[inline(always)]
    pub(crate) fn length(self, from: Point, to: Point) -> f64 {
        let (along, across) = self.offset(from, to);
        let (along, across) = (along as f64, across as f64);
        Float::sqrt(along * along + along * across + across * across)
    }

    /// The position of a cell's centre.
    pub fn centre(self, point: Point) -> [f64; 2] {
        let (along, row) = self.axial_in_rows(point);
        self.as_rows((along as f64 + row as f64 / 2.0, row as f64 * ROW_PITCH)).into()
    }

    /// The cell that holds a position, whether or not a grid has such a cell.
    ///
    /// # Errors
    ///
    /// [`SearchError::BadPosition`] for NaN, or a position so far off that a [`Point`] cannot hold it.
    #[inline]
    pub fn cell_at(self, position: [f64; 2]) -> Result<Point, SearchError> {
        let (x, y) = self.as_rows(position.into());
        // The nearest centre lies in the row above the position or in the one below.
        let nearest_in = |row: f64| {
            let row = <i32 as num_traits::NumCast>::from(row)?;
            let first = self.as_rows(self.centre(self.as_rows((0, row))).into());
            let along = Float::round(x - first.0);
            let gap = Float::hypot(x - first.0 - along, y - first.1);
            Some((gap, self.as_rows((num_traits::NumCast::from(along)?, row))))
        };
        let above = Float::floor(y / ROW_PITCH);
        let (upper, lower) = nearest_in(above)
            .zip(nearest_in(above + 1.0))
            .ok_or(SearchError::BadPosition { position })?;
        Ok(if lower.0 < upper.0 { lower.1 } else { upper.1 })
    }
}

fn saturate(value: i64) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}
