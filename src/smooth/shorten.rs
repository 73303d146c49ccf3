//! String pulling.

use alloc::vec::Vec;

use super::funnel::pull_taut;
use super::{ROUNDING_MARGIN, SmoothError};
use crate::grid::Direction;
use crate::grid::geometry::turning_points;
use crate::plane::distance;
use crate::{Grid, Point};

/// Pulls a path taut, without meeting a wall or costing more.
///
/// On even ground, each bend that is left lies beside the corner that it goes round. The cost of a
/// line is that of the ground under it, so a path round a swamp stays outside.
///
/// ```
/// use starpath::{Grid, find_path, smooth::shorten};
///
/// let grid = Grid::from_fn(12, 8, |cell| cell == (1, 0))?;
/// let path = find_path(&grid, (0, 0), (11, 7))?;
/// assert_eq!(shorten(&grid, path.nodes())?, [(0, 0), (0, 1), (11, 7)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Those of [`Grid::check_path`].
#[doc(alias = "string pulling", alias = "post-smoothing", alias = "simplify", alias = "funnel")]
#[inline]
pub fn shorten(grid: &Grid, points: &[Point]) -> Result<Vec<Point>, SmoothError> {
    let mut shortened = Vec::new();
    for section in grid.sections(points) {
        let turns = turns(grid, section);
        // The turns are quicker to check, but an error must name one of the points as given.
        grid.check_path(&turns).or_else(|_| grid.check_path(points))?;
        let mut taut = pull_string(grid, &turns);
        match shortened.is_empty() {
            true => shortened = taut,
            false => shortened.append(&mut taut),
        }
    }
    if shortened.is_empty() { Err(SmoothError::Empty) } else { Ok(shortened) }
}

/// Those points of a section at which it turns, with both its ends.
#[inline]
pub(super) fn turns(grid: &Grid, section: &[Point]) -> Vec<Point> {
    let turns = (section.len() > 2).then(|| turning_points(section));
    // A straight line between two turns must not be mistaken for a link that joins them.
    turns.filter(|turns| grid.sections(turns).count() == 1).unwrap_or_else(|| section.to_vec())
}

/// A straight part of a path, which begins where the one before it ends.
#[derive(Clone, Copy)]
struct Segment {
    end: Point,
    cost: f64,
}

/// The cost of a straight line that is known to be walkable.
#[inline]
pub(super) fn walkable_cost(grid: &Grid, from: Point, to: Point) -> f64 {
    match grid.is_uniform() {
        true => distance(from, to) * grid.cost_range().cheapest,
        false => grid.segment_cost(from, to).unwrap_or(0.0),
    }
}

#[inline]
fn total_cost(grid: &Grid, points: &[Point]) -> f64 {
    points.windows(2).map(|pair| walkable_cost(grid, pair[0], pair[1])).sum()
}

/// The cost of the line between two free cells, if it is clear, costs no more than `limit`, and
/// could not be mistaken for a link.
#[inline]
pub(super) fn short_cut(grid: &Grid, from: Point, to: Point, limit: f64) -> Option<f64> {
    let cost = grid.segment_cost(from, to).filter(|_| !grid.takes_link(from, to))?;
    (cost <= limit * ROUNDING_MARGIN).then_some(cost)
}

/// Pulls a string through waypoints that are known to be walkable, with no link among them.
#[inline]
pub(super) fn pull_string(grid: &Grid, points: &[Point]) -> Vec<Point> {
    if points.len() <= 2 {
        return points.to_vec();
    }
    let mut taut = pull_taut(grid, points);
    if grid.sections(&taut).count() == 1 {
        taut = drop_needless_bends(grid, &taut);
        if grid.is_uniform() {
            take_up_slack(grid, &mut taut);
        }
        // The funnel keeps half a cell from walls, which waypoints that graze them may not.
        if total_cost(grid, &taut) <= total_cost(grid, points) * ROUNDING_MARGIN {
            return taut;
        }
    }
    drop_needless_bends(grid, points)
}

/// Dropping a bend can leave the next one turning away from its own corner, to clear the one that
/// was dropped. This puts such bends back at the corners that they really go round.
#[inline]
fn take_up_slack(grid: &Grid, points: &mut Vec<Point>) {
    // Each cure may slacken the bend before it. The limit stops two from undoing each other for ever.
    let (mut first, mut cures_left) = (0, 2 * points.len());
    while let Some(&bend @ [before, _, after]) =
        points[first..].first_chunk().filter(|_| cures_left > 0)
    {
        if wraps_something(grid, bend) {
            first += 1;
            continue;
        }
        let is_clear = |from, to| short_cut(grid, from, to, f64::INFINITY).is_some();
        let taut = pull_taut(grid, &bend);
        let suffices = |&corner: &Point| {
            wraps_something(grid, [before, corner, after])
                && is_clear(before, corner)
                && is_clear(corner, after)
        };
        let cure = match taut.iter().copied().skip(1).find(suffices) {
            _ if is_clear(before, after) => Vec::from([before, after]),
            Some(corner) => Vec::from([before, corner, after]),
            None => taut,
        };
        if cure == bend || grid.sections(&cure).count() > 1 {
            first += 1;
        } else {
            points.splice(first..first + 3, cure);
            (first, cures_left) = (first.saturating_sub(1), cures_left - 1);
        }
    }
}

/// Whether the middle of three points lies beside a barrier, or has a wall inside its turn.
#[inline]
fn wraps_something(grid: &Grid, bend: [Point; 3]) -> bool {
    let lines = [0, 1].map(|n| (bend[n + 1].0 - bend[n].0, bend[n + 1].1 - bend[n].1));
    let side = |line: (i32, i32), of: (i32, i32)| (line.0 * of.1 - line.1 * of.0).signum();
    let is_inside = |to: Direction| {
        lines.iter().any(|&line| side(line, to.offset()) == side(lines[0], lines[1]))
    };
    let cell = grid.shape.cell(bend[1]);
    let is_wall = |&to: &Direction| !grid.is_free(to.step(bend[1]));
    grid.marks(cell).is_near_barrier() || (!grid.exits(cell)).iter().filter(is_wall).any(is_inside)
}

/// Drops the waypoints that a straight line can skip.
#[inline]
pub(super) fn drop_needless_bends(grid: &Grid, points: &[Point]) -> Vec<Point> {
    let segment =
        |pair: &[Point]| Segment { end: pair[1], cost: walkable_cost(grid, pair[0], pair[1]) };
    let segments = Vec::from_iter(points.windows(2).map(segment));
    let mut kept = Vec::with_capacity(points.len());
    kept.push(Segment { end: points[0], cost: 0.0 });
    let mut done = 0;
    while done < segments.len() {
        let (replaced, mut new) = long_short_cut(grid, kept[kept.len() - 1].end, &segments[done..]);
        done += replaced;
        // The new end may be in sight of an earlier waypoint, which makes the last bend needless.
        // If it is the very next waypoint, that has just been tried.
        while let [.., before, last] = kept[..]
            && replaced > 1
            && let Some(cost) = short_cut(grid, before.end, new.end, last.cost + new.cost)
        {
            kept.pop();
            new.cost = cost;
        }
        kept.push(new);
    }
    kept.into_iter().map(|segment| segment.end).collect()
}

/// Replaces the first segments of `ahead` by one, and gives their number and the replacement.
///
/// It is a galloping search: the stride doubles until a short cut fails, and then halves. That
/// takes few tries, but may miss a farther waypoint that comes back into sight.
#[inline]
fn long_short_cut(grid: &Grid, from: Point, ahead: &[Segment]) -> (usize, Segment) {
    let (mut replaced, mut best) = (1, ahead[0]);
    let (mut stride, mut is_growing) = (1, true);
    while stride > 0 && replaced < ahead.len() {
        let tried = (replaced + stride).min(ahead.len());
        let cost = ahead[..tried].iter().map(|segment| segment.cost).sum();
        let end = ahead[tried - 1].end;
        match short_cut(grid, from, end, cost) {
            Some(cost) => (replaced, best) = (tried, Segment { end, cost }),
            None => is_growing = false,
        }
        stride = if is_growing { stride * 2 } else { stride / 2 };
    }
    (replaced, best)
}
