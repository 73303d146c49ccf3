//! String pulling.

use alloc::vec::Vec;

use super::{ROUNDING_MARGIN, SmoothError};
use crate::grid::geometry::turning_points;
use crate::plane::distance;
use crate::{Grid, Point};

/// Drops the waypoints that a straight line can skip without meeting a wall or costing more.
///
/// A bend may also move along the path, towards the corner that it goes round.
/// The cost of a line is that of the ground under it, so a path round a swamp stays outside.
///
/// ```
/// use starpath::{Grid, smooth::shorten};
///
/// let stairs = [(0, 0), (1, 0), (1, 1), (2, 1), (3, 1)];
/// assert_eq!(shorten(&Grid::new(4, 2)?, &stairs)?, [(0, 0), (3, 1)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Those of [`Grid::check_path`].
#[doc(alias = "string pulling", alias = "post-smoothing", alias = "simplify")]
pub fn shorten(grid: &Grid, points: &[Point]) -> Result<Vec<Point>, SmoothError> {
    let mut shortened = Vec::new();
    for section in grid.sections(points) {
        let mut turns = if section.len() <= 2 { section.to_vec() } else { turning_points(section) };
        if grid.sections(&turns).count() > 1 {
            // A straight line between two turns would be mistaken for the link that joins them.
            turns = section.to_vec();
        }
        // The turns are quicker to check, but an error must name one of the points as given.
        grid.check_path(&turns).or_else(|_| grid.check_path(points))?;
        let mut taut = if section.len() <= 2 { turns } else { pull_string(grid, &turns) };
        match shortened.is_empty() {
            true => shortened = taut,
            false => shortened.append(&mut taut),
        }
    }
    if shortened.is_empty() { Err(SmoothError::Empty) } else { Ok(shortened) }
}

/// A bend is moved along a segment only if that has this many steps, and by no fewer than
/// [`LEAST_SLIDE`] at a time. Each try costs a test of line of sight, and a short move saves
/// little. Both are round numbers that trade the length of the path against the time taken.
const LEAST_SEGMENT_TO_SLIDE: i32 = 16;
const LEAST_SLIDE: i32 = 4;

/// A straight part of a path, which begins where the one before it ends.
#[derive(Clone, Copy)]
struct Segment {
    end: Point,
    cost: f64,
}

/// The cost of a straight line that is known to be walkable.
fn walkable_cost(grid: &Grid, from: Point, to: Point) -> f64 {
    match grid.is_uniform() {
        true => distance(from, to) * grid.cost_range().cheapest,
        false => grid.segment_cost(from, to).unwrap_or(0.0),
    }
}

/// The segment from `from` to `to`, if it is clear, costs no more than `limit`, and could not be
/// mistaken for a link.
fn short_cut(grid: &Grid, from: Point, to: Point, limit: f64) -> Option<Segment> {
    let cost = grid.segment_cost(from, to).filter(|_| !grid.takes_link(from, to))?;
    (cost <= limit * ROUNDING_MARGIN).then_some(Segment { end: to, cost })
}

/// Pulls a string through waypoints that are known to be walkable, with no link among them.
pub(super) fn pull_string(grid: &Grid, points: &[Point]) -> Vec<Point> {
    let segment =
        |pair: &[Point]| Segment { end: pair[1], cost: walkable_cost(grid, pair[0], pair[1]) };
    let mut segments = Vec::from_iter(points.windows(2).map(segment));
    let mut kept = Vec::from([Segment { end: points[0], cost: 0.0 }]);
    let mut done = 0;
    while done < segments.len() {
        let from = kept[kept.len() - 1].end;
        let (replaced, mut new) = long_short_cut(grid, from, &segments[done..]);
        done += replaced;
        if let Some(next) = segments.get_mut(done) {
            new = slide_bend(grid, from, new, next);
        }
        // The new end may be in sight of an earlier waypoint, which makes the last bend needless.
        while let [.., before, last] = kept[..]
            && let Some(direct) = short_cut(grid, before.end, new.end, last.cost + new.cost)
        {
            kept.pop();
            new = direct;
        }
        kept.push(new);
    }
    kept.into_iter().map(|segment| segment.end).collect()
}

/// Replaces the first segments of `ahead` by one, and gives their number and the replacement.
///
/// It is a galloping search: the stride doubles until a short cut fails, and then halves. That
/// takes few tries, but may miss a farther waypoint that comes back into sight.
fn long_short_cut(grid: &Grid, from: Point, ahead: &[Segment]) -> (usize, Segment) {
    let (mut replaced, mut best) = (1, ahead[0]);
    let (mut stride, mut is_growing) = (1, true);
    while stride > 0 && replaced < ahead.len() {
        let tried = (replaced + stride).min(ahead.len());
        let cost = ahead[..tried].iter().map(|segment| segment.cost).sum();
        match short_cut(grid, from, ahead[tried - 1].end, cost) {
            Some(segment) => (replaced, best) = (tried, segment),
            None => is_growing = false,
        }
        stride = if is_growing { stride * 2 } else { stride / 2 };
    }
    (replaced, best)
}

/// Moves the bend between `segment` and `next` along `next`, while it stays in sight of `from`.
///
/// A path of single steps turns as early as it can, which may be long before the corner that it
/// goes round. Only a straight or diagonal `next` has a cell's centre at every step along it.
fn slide_bend(grid: &Grid, from: Point, mut segment: Segment, next: &mut Segment) -> Segment {
    let (dx, dy) = (next.end.0 - segment.end.0, next.end.1 - segment.end.1);
    let steps = dx.abs().max(dy.abs());
    if steps < LEAST_SEGMENT_TO_SLIDE || (dx * dy != 0 && dx.abs() != dy.abs()) {
        return segment;
    }
    // The strides sum to less than `steps`, so the bend never reaches the end of `next`.
    let strides = core::iter::successors(Some(steps / 2), |stride| Some(stride / 2));
    for stride in strides.take_while(|&stride| stride >= LEAST_SLIDE) {
        let bend = segment.end;
        let to = (bend.0 + dx.signum() * stride, bend.1 + dy.signum() * stride);
        let by_bend = segment.cost + walkable_cost(grid, bend, to);
        let moved = short_cut(grid, from, to, by_bend).filter(|_| !grid.takes_link(to, next.end));
        segment = moved.unwrap_or(segment);
    }
    next.cost = walkable_cost(grid, segment.end, next.end);
    segment
}
