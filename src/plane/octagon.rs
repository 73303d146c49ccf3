//! A lower bound on the distance to some points, which is exact where the most ways tie.
//!
//! Within each eighth of the plane round a point, a distance of steps is a linear function, and it is
//! the greatest of those eight functions. So the least of each over the points bounds the distance to
//! them. A box would put its corner nearer than any of them is, and A* would try all the equally good
//! ground on the way there.

use core::array::from_fn;

use super::{Metric, Rect};
use crate::cost::{greater, lesser};

/// The range of four of the functions over the points. The other four are their negatives.
#[derive(Clone)]
pub struct Octagon {
    slopes: [f64; 2],
    least: [f64; 4],
    most: [f64; 4],
}

impl Octagon {
    /// Round the cells of some rectangles. A Euclidean distance has none, and hardly ties.
    pub fn new(metric: Metric, rects: impl Iterator<Item = Rect>) -> Option<Self> {
        let slopes = metric.slopes()?;
        rects.map(|rect| Self::of_rect(slopes, rect)).reduce(|a, b| Self {
            slopes,
            least: from_fn(|n| lesser(a.least[n], b.least[n])),
            most: from_fn(|n| greater(a.most[n], b.most[n])),
        })
    }

    #[inline(always)]
    fn of_rect(slopes @ [long, short]: [f64; 2], Rect { first, last }: Rect) -> Self {
        let functions = |x: i32, top: i32, bottom: i32| {
            let [x, top, bottom] = [x, top, bottom].map(f64::from);
            [
                long * x + short * top,
                short * x + long * top,
                long * x - short * bottom,
                short * x - long * bottom,
            ]
        };
        Self {
            slopes,
            least: functions(first.0, first.1, last.1),
            most: functions(last.0, last.1, first.1),
        }
    }

    /// The bound from some cells, which is at most zero if they are among the points.
    #[inline(always)]
    pub fn distance(&self, from: Rect) -> f64 {
        let from = Self::of_rect(self.slopes, from);
        let gap = |n: usize| greater(self.least[n] - from.most[n], from.least[n] - self.most[n]);
        greater(greater(gap(0), gap(2)), greater(gap(1), gap(3)))
    }
}
