//! The cells within some range of a rectangle.

use num_traits::Float;

use super::{Point, Rect};

/// A greater range counts as this, which already spans any grid and keeps sums from overflowing.
const LONGEST_RANGE: f64 = 65_536.0;

/// Lets a range such as √2 include the cells that it names, however its square rounds.
const SLACK: f64 = 1.0 + 1e-12;

/// The cells whose centres lie within a range of the centre of some cell of a rectangle.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub target: Rect,
    /// The square of the range, rounded down.
    squared_range: u64,
}

impl Area {
    pub fn new(target: Rect, range: f64) -> Self {
        Self { target, squared_range: (Float::powi(range.min(LONGEST_RANGE), 2) * SLACK) as u64 }
    }

    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        let nearest = self.target.nearest(point);
        let square = |a: i32, b: i32| u64::from(a.abs_diff(b)).pow(2);
        square(point.0, nearest.0).saturating_add(square(point.1, nearest.1)) <= self.squared_range
    }

    pub fn bounds(&self) -> Rect {
        self.target.grown(self.reach(0))
    }

    /// How far the area reaches past the target along one axis, at `aside` from it along the other.
    fn reach(&self, aside: i32) -> i32 {
        (self.squared_range - u64::from(aside.unsigned_abs()).pow(2)).isqrt() as i32
    }

    /// The area with its axes swapped.
    pub fn transposed(&self) -> Self {
        Self { target: self.target.transposed(), ..*self }
    }

    /// The part of each row that lies in the area and in `bounds`, which must overlap the target.
    pub fn rows(self, bounds: Rect) -> impl Iterator<Item = Rect> {
        let Rect { first: (_, top), last: (_, bottom) } = self.bounds().within(bounds);
        (top..=bottom).map(move |y| {
            let reach = self.reach(y - self.target.nearest((0, y)).1);
            let Rect { first, last } = self.target.grown(reach).within(bounds);
            Rect { first: (first.0, y), last: (last.0, y) }
        })
    }

    /// Up to `count` rectangles that cover the area, from the widest to the highest. They hold
    /// nothing else if the range is below `count`.
    pub fn cover(&self, count: i32) -> impl Iterator<Item = Rect> {
        let (rows, count) = (self.reach(0) + 1, count.min(self.reach(0) + 1));
        (0..count).map(move |band| {
            let wide = self.target.grown(self.reach(rows * band / count));
            let high = self.target.grown(rows * (band + 1) / count - 1);
            Rect { first: (wide.first.0, high.first.1), last: (wide.last.0, high.last.1) }
        })
    }
}
