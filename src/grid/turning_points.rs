//! The corners of a path.

use alloc::vec::Vec;

use super::Point;
use crate::Path;

impl Path<Point, f64> {
    /// Both ends, and the cells between at which the path changes direction.
    pub fn turning_points(&self) -> Vec<Point> {
        turning_points(&self.nodes)
    }
}

/// The points, without repeats and without those that lie on the way between their neighbours.
pub fn turning_points(points: &[Point]) -> Vec<Point> {
    let mut kept: Vec<Point> = Vec::new();
    for &point in points {
        match kept[..] {
            [.., last] if last == point => {}
            [.., before, ref mut last] if carries_on(before, *last, point) => *last = point,
            _ => kept.push(point),
        }
    }
    kept
}

#[inline]
fn carries_on(a: Point, b: Point, c: Point) -> bool {
    let between = |from: Point, to: Point| (i64::from(to.0 - from.0), i64::from(to.1 - from.1));
    let (first, second) = (between(a, b), between(b, c));
    first.0 * second.1 == first.1 * second.0 && first.0 * second.0 + first.1 * second.1 > 0
}
