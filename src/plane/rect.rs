//! Rectangles of cells.

use super::Point;

/// The cells from `first`, at the top left, to `last`, at the bottom right. Both are included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub first: Point,
    pub last: Point,
}

impl Rect {
    /// A single cell.
    #[inline]
    pub const fn of(point: Point) -> Self {
        Self { first: point, last: point }
    }

    /// The smallest rectangle that holds `points`, of which there must be at least one.
    #[inline]
    pub fn around(points: &[Point]) -> Self {
        points.iter().copied().map(Self::of).fold(Self::of(points[0]), Self::join)
    }

    /// The smallest rectangle that holds both.
    #[inline]
    pub fn join(self, other: Self) -> Self {
        Self {
            first: (self.first.0.min(other.first.0), self.first.1.min(other.first.1)),
            last: (self.last.0.max(other.last.0), self.last.1.max(other.last.1)),
        }
    }

    /// The rectangle with `margin` more cells on each side.
    #[inline]
    pub fn grown(self, margin: i32) -> Self {
        Self {
            first: (self.first.0.saturating_sub(margin), self.first.1.saturating_sub(margin)),
            last: (self.last.0.saturating_add(margin), self.last.1.saturating_add(margin)),
        }
    }

    /// The part that lies in `bounds`, which it must overlap.
    #[inline]
    pub fn within(self, bounds: Self) -> Self {
        Self { first: bounds.nearest(self.first), last: bounds.nearest(self.last) }
    }

    /// The rectangle with its axes swapped.
    #[inline]
    pub fn transposed(self) -> Self {
        Self { first: (self.first.1, self.first.0), last: (self.last.1, self.last.0) }
    }

    #[inline]
    pub fn width(&self) -> i32 {
        self.last.0 - self.first.0 + 1
    }

    #[inline]
    pub fn height(&self) -> i32 {
        self.last.1 - self.first.1 + 1
    }

    #[inline]
    pub fn area(&self) -> usize {
        self.width() as usize * self.height() as usize
    }

    #[inline]
    pub fn contains(&self, (x, y): Point) -> bool {
        (self.first.0..=self.last.0).contains(&x) && (self.first.1..=self.last.1).contains(&y)
    }

    /// How far apart the nearest cells of two rectangles lie along each axis.
    #[inline(always)]
    pub fn gap(&self, other: &Self) -> (i32, i32) {
        (
            (other.first.0 - self.last.0).max(self.first.0 - other.last.0).max(0),
            (other.first.1 - self.last.1).max(self.first.1 - other.last.1).max(0),
        )
    }

    /// The cells, row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        let Self { first: (left, top), last: (right, bottom) } = self;
        (top..=bottom).flat_map(move |y| (left..=right).map(move |x| (x, y)))
    }

    /// The cell of the rectangle that lies nearest to a point.
    #[inline(always)]
    pub fn nearest(&self, (x, y): Point) -> Point {
        (x.max(self.first.0).min(self.last.0), y.max(self.first.1).min(self.last.1))
    }

    /// The cells along the four sides. A corner may come more than once.
    pub fn outline(self) -> impl Iterator<Item = Point> {
        let Self { first: (left, top), last: (right, bottom) } = self;
        let rows = (left..=right).flat_map(move |x| [(x, top), (x, bottom)]);
        rows.chain((top + 1..bottom).flat_map(move |y| [(left, y), (right, y)]))
    }
}
