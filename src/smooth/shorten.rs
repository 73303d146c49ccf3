//! String pulling.

use alloc::vec::Vec;

use super::SmoothError;
use super::sight::distance;
use crate::grid::turning_points;
use crate::{Grid, Point};

/// Drops the waypoints that a straight line can skip without meeting a wall or costing more.
///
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
    grid.check_path(points)?;
    Ok(if points.len() <= 2 { points.to_vec() } else { pull(grid, &turning_points(points)) })
}

/// Pulls a string through waypoints that are known to be walkable.
pub(super) fn pull(grid: &Grid, points: &[Point]) -> Vec<Point> {
    let walked = |from, to| match grid.is_uniform() {
        true => distance(from, to) * grid.cost_range().cheapest,
        false => grid.segment_cost(from, to).unwrap_or(0.0),
    };
    let mut costs = Vec::with_capacity(points.len());
    costs.push(0.0);
    costs.extend(points.windows(2).map(|pair| walked(pair[0], pair[1])));
    // Summed leg by leg, so that one very dear leg elsewhere cannot swamp the rest.
    let cost_between = |from: usize, to: usize| costs[from + 1..=to].iter().sum::<f64>();
    let skip = |from: Point, to: Point, cost: f64| {
        grid.segment_cost(from, to).filter(|&direct| direct <= cost * (1.0 + 1e-12))
    };

    // Each waypoint kept, with the cost from the one before.
    let (mut kept, mut anchor) = (Vec::from([(points[0], 0.0)]), 0);
    while anchor + 1 < points.len() {
        // Doubling and then halving the stride finds a far waypoint in few tries.
        let (mut reached, mut cost, mut stride, mut is_growing) =
            (anchor + 1, costs[anchor + 1], 1, true);
        while stride > 0 && reached + 1 < points.len() {
            let tried = (reached + stride).min(points.len() - 1);
            match skip(points[anchor], points[tried], cost_between(anchor, tried)) {
                Some(direct) => (reached, cost) = (tried, direct),
                None => is_growing = false,
            }
            stride = if is_growing { stride * 2 } else { stride / 2 };
        }
        while let [.., (before, _), (_, last_cost)] = kept[..]
            && let Some(direct) = skip(before, points[reached], last_cost + cost)
        {
            kept.pop();
            cost = direct;
        }
        kept.push((points[reached], cost));
        anchor = reached;
    }
    kept.into_iter().map(|(point, _)| point).collect()
}
