//! String pulling.

use alloc::vec::Vec;

use super::SmoothError;
use crate::grid::geometry::turning_points;
use crate::plane::distance;
use crate::{Grid, Point};

/// Drops the waypoints that a straight line can skip without meeting a wall or costing more.
///
/// A bend may also move along the path, towards the corner that calls for it.
/// The cost of a line is that of the ground under it, so a path round a swamp stays outside.
///
/// ```
/// use starpath::{Grid, smooth::shorten};
///
/// let stairs = [(0, 0), (1, 0), (1, 1), (2, 1), (3, 1)];
/// assert_eq!(shorten(&Grid::new(4, 2)?, &stairs)?, [(0, 0), (3, 1)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn shorten(grid: &Grid, points: &[Point]) -> Result<Vec<Point>, SmoothError> {
    let turns = if points.len() <= 2 { points.to_vec() } else { turning_points(points) };
    // The turns are quicker to check, but an error must name one of the points as given.
    grid.check_path(&turns).or_else(|_| grid.check_path(points))?;
    Ok(if points.len() <= 2 { turns } else { pull(grid, &turns) })
}

/// A leg must be this many steps long for a bend to be worth moving along it.
const LONG_LEG: i32 = 16;

/// A waypoint, and the cost of the leg that ends at it.
type Stop = (Point, f64);

/// The cost of a leg that is known to be walkable.
fn leg_cost(grid: &Grid, from: Point, to: Point) -> f64 {
    match grid.is_uniform() {
        true => distance(from, to) * grid.cost_range().cheapest,
        false => grid.segment_cost(from, to).unwrap_or(0.0),
    }
}

/// The straight leg to `to`, if it is clear and costs no more than `cost`.
fn short_cut(grid: &Grid, from: Point, to: Point, cost: f64) -> Option<Stop> {
    // A wall in the way is most often near `to`, so that is where to start looking.
    let direct = grid.segment_cost(to, from)?;
    (direct <= cost * (1.0 + 1e-12)).then_some((to, direct))
}

/// Pulls a string through waypoints that are known to be walkable.
pub(super) fn pull(grid: &Grid, points: &[Point]) -> Vec<Point> {
    let mut stops = Vec::with_capacity(points.len());
    stops.push((points[0], 0.0));
    stops.extend(points.windows(2).map(|leg| (leg[1], leg_cost(grid, leg[0], leg[1]))));

    let (mut kept, mut anchor) = (Vec::from([stops[0]]), 0);
    while anchor + 1 < stops.len() {
        let from = kept[kept.len() - 1].0;
        let (reached, mut stop) = farthest(grid, from, &stops[anchor + 1..]);
        anchor += 1 + reached;
        if let Some(next) = stops.get_mut(anchor + 1) {
            stop = slide(grid, from, stop, next);
        }
        while let [.., (before, _), (_, cost)] = kept[..]
            && let Some(direct) = short_cut(grid, before, stop.0, cost + stop.1)
        {
            kept.pop();
            stop = direct;
        }
        kept.push(stop);
    }
    kept.into_iter().map(|(point, _)| point).collect()
}

/// A far one of the stops `ahead` that one leg can reach: its place, and that leg.
fn farthest(grid: &Grid, from: Point, ahead: &[Stop]) -> (usize, Stop) {
    // Doubling and then halving the stride takes few tries.
    let (mut best, mut stride, mut is_growing) = ((0, ahead[0]), 1, true);
    while stride > 0 && best.0 + 1 < ahead.len() {
        let tried = (best.0 + stride).min(ahead.len() - 1);
        let cost = ahead[..=tried].iter().map(|stop| stop.1).sum();
        match short_cut(grid, from, ahead[tried].0, cost) {
            Some(stop) => best = (tried, stop),
            None => is_growing = false,
        }
        stride = if is_growing { stride * 2 } else { stride / 2 };
    }
    best
}

/// Moves a bend along the leg to `next`, towards the corner that calls for it. A path of steps
/// turns as early as it can, which may be long before that corner.
fn slide(grid: &Grid, from: Point, mut bend: Stop, next: &mut Stop) -> Stop {
    let (dx, dy) = (next.0.0 - bend.0.0, next.0.1 - bend.0.1);
    let length = dx.abs().max(dy.abs());
    if length < LONG_LEG || (dx * dy != 0 && dx.abs() != dy.abs()) {
        return bend;
    }
    let strides = core::iter::successors(Some(length / 2), |stride| Some(stride / 2));
    for stride in strides.take_while(|&stride| stride >= LONG_LEG / 4) {
        let to = (bend.0.0 + dx.signum() * stride, bend.0.1 + dy.signum() * stride);
        bend = short_cut(grid, from, to, bend.1 + leg_cost(grid, bend.0, to)).unwrap_or(bend);
    }
    next.1 = leg_cost(grid, bend.0, next.0);
    bend
}
