//! Measures of distance between cells.

use core::f64::consts::SQRT_2;

use num_traits::Float;

use super::{Point, Rect};

/// The length of a vector.
#[inline(always)]
pub fn euclidean(dx: f64, dy: f64) -> f64 {
    Float::sqrt(dx * dx + dy * dy)
}

/// The length of the straight line between two cells.
#[inline(always)]
pub fn distance(a: Point, b: Point) -> f64 {
    euclidean(f64::from(a.0) - f64::from(b.0), f64::from(a.1) - f64::from(b.1))
}

/// A distance that never falls as two points move apart along an axis.
#[derive(Clone, Copy, PartialEq)]
pub struct Metric {
    /// What `dx + dy` is multiplied by, or for Euclidean distance the root.
    per_sum: f64,
    /// What `|dx − dy|` is multiplied by. Together these give any mix of the longer and the
    /// shorter side, without asking which is which.
    per_difference: f64,
    is_euclidean: bool,
}

impl Metric {
    /// The length of the shortest path of straight and diagonal steps.
    pub const OCTILE: Self = Self::of_steps(1.0, SQRT_2);

    /// The cost of the cheapest path of steps at these prices. The diagonal must cost from one to
    /// two straight steps.
    #[inline]
    pub const fn of_steps(straight: f64, diagonal: f64) -> Self {
        let per_sum = diagonal / 2.0;
        Self { per_sum, per_difference: straight - per_sum, is_euclidean: false }
    }

    /// The length of the straight line, times `scale`.
    #[inline]
    pub const fn euclidean(scale: f64) -> Self {
        Self { per_sum: scale, per_difference: 0.0, is_euclidean: true }
    }

    #[inline]
    pub fn is_euclidean(&self) -> bool {
        self.is_euclidean
    }

    /// What a step along the longer and along the shorter side adds, unless the distance is Euclidean.
    #[inline]
    pub fn slopes(&self) -> Option<[f64; 2]> {
        let slopes = [self.per_sum + self.per_difference, self.per_sum - self.per_difference];
        (!self.is_euclidean).then_some(slopes)
    }

    #[inline(always)]
    pub fn between(&self, a: Point, b: Point) -> f64 {
        let dx = (f64::from(a.0) - f64::from(b.0)).abs();
        let dy = (f64::from(a.1) - f64::from(b.1)).abs();
        self.length(dx, dy)
    }

    /// The distance between the nearest cells of two rectangles.
    #[inline(always)]
    pub fn between_rects(&self, a: &Rect, b: &Rect) -> f64 {
        let (dx, dy) = a.gap(b);
        self.length(dx.into(), dy.into())
    }

    #[inline(always)]
    fn length(&self, dx: f64, dy: f64) -> f64 {
        if self.is_euclidean {
            return euclidean(dx, dy) * self.per_sum;
        }
        (dx + dy) * self.per_sum + (dx - dy).abs() * self.per_difference
    }
}
