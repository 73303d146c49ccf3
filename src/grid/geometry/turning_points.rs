//! The corners of a path.

use alloc::vec::Vec;

use crate::grid::Direction;
use crate::{Path, Point};

/// Room for the turns of most paths.
const USUAL_TURNS: usize = 64;

impl Path<Point, f64> {
    /// Both ends, and the cells between at which the path changes direction or leaps by a link.
    #[inline]
    pub fn turning_points(&self) -> Vec<Point> {
        let is_step = |&from: &Point, &to: &Point| Direction::between(from, to).is_some();
        self.nodes.chunk_by(is_step).flat_map(turning_points).collect()
    }
}

/// The points, without repeats and without those that lie on the way between their neighbours.
#[inline]
pub fn turning_points(points: &[Point]) -> Vec<Point> {
    let offset = |from: Point, to: Point| {
        (i64::from(to.0) - i64::from(from.0), i64::from(to.1) - i64::from(from.1))
    };
    let mut kept = Vec::with_capacity(points.len().min(USUAL_TURNS));
    kept.extend(points.first());
    let mut heading = (0, 0);
    for pair in points.windows(2) {
        let step = offset(pair[0], pair[1]);
        if step != heading && step != (0, 0) {
            let turns = heading != (0, 0) && !is_same_way(heading, step);
            kept.extend(turns.then_some(pair[0]));
            heading = step;
        }
    }
    kept.extend(points.last().filter(|_| heading != (0, 0)));
    kept
}

#[inline]
fn is_same_way(a: (i64, i64), b: (i64, i64)) -> bool {
    let signs = |(x, y): (i64, i64)| (x.signum(), y.signum());
    signs(a) == signs(b) && a.0.wrapping_mul(b.1) == a.1.wrapping_mul(b.0)
}
