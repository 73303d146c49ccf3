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
