//! Paths of straight lines at any angle.

mod even;
mod terrain;

use alloc::vec::Vec;

use super::ROUNDING_MARGIN;
use super::shorten::{pull_string, turns};
use crate::graph::{Geometry, Travel};
use crate::internal::Internal;
use crate::plane::Metric;
use crate::search::check_ends;
use crate::{Graph, Grid, Path, Point, SearchError, find_path};

/// Finds a path of straight lines at any angle. Its nodes are the turning points, and the ends of
/// any links that it takes.
///
/// Its cost is that of the ground under each line. Measured so, no path of single steps is
/// cheaper; but another any-angle path may be, so its `bound()` is infinite.
///
/// On even ground it runs Theta* along a shortest path in steps. On terrain it moves that path's
/// bends to where the lines refract. Either way it takes little longer than the search for that path.
///
/// ```
/// let path = starpath::theta_star(&starpath::Grid::new(9, 9)?, (0, 0), (8, 6))?;
/// assert_eq!((path.nodes(), path.cost()), (&[(0, 0), (8, 6)][..], 10.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`SearchError::NoPath`] if the goal cannot be reached. An end that is a wall or lies outside
/// the grid is refused as by [`find_path`](crate::find_path).
#[doc(alias = "Theta*", alias = "any-angle")]
#[inline]
pub fn theta_star(grid: &Grid, start: Point, goal: Point) -> Result<Path<Point, f64>, SearchError> {
    check_ends(grid, &start, &goal)?;
    let metric = Metric::euclidean(grid.cost_range().cheapest);
    let compass = grid.geometry(Travel::Forward, Internal).compass(metric, &goal);
    let estimate = compass.map_or(metric.between(start, goal), |compass| compass.estimate(start));
    let is_unbeatable = |&cost: &f64| cost <= estimate * ROUNDING_MARGIN;
    let (mut nodes, expanded) = match leg_cost(grid, start, goal).filter(is_unbeatable) {
        Some(_) => (Vec::from([start, goal]), usize::from(start != goal)),
        None => search(grid, start, goal)?,
    };
    nodes.dedup();
    let cost = nodes
        .windows(2)
        .filter_map(|leg| leg_cost(grid, leg[0], leg[1]))
        .fold(0.0, |sum, leg| sum + leg);
    Ok(Path { bound: f64::INFINITY, ..Path::exact(nodes, cost, expanded) })
}

/// The cost of going straight from one free cell to another, or by the link between them.
#[inline]
fn leg_cost(grid: &Grid, from: Point, to: Point) -> Option<f64> {
    if grid.takes_link(from, to) { grid.link_cost(from, to) } else { grid.segment_cost(from, to) }
}

/// The turning points of a path, and the number of nodes expanded.
#[inline]
fn search(grid: &Grid, start: Point, goal: Point) -> Result<(Vec<Point>, usize), SearchError> {
    let Path { nodes: cells, mut expanded, .. } = match grid.is_uniform() {
        true => find_path(grid, start, goal)?,
        false => terrain::search(grid, start, goal)?,
    };
    let improve = |section| match pull_string(grid, &turns(grid, section)) {
        taut if grid.is_uniform() => even::take_short_cuts(grid, taut, &mut expanded),
        taut => terrain::refract(grid, taut),
    };
    Ok((grid.sections(&cells).flat_map(improve).collect(), expanded))
}
