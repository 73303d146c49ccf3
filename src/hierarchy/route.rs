//! A route that is refined a leg at a time.

use alloc::vec::{IntoIter, Vec};
use core::fmt;
use core::iter::Peekable;

use super::Hierarchy;
use super::cluster::Workspace;
use crate::graph::Space;
use crate::grid::{Metric, Rect};
use crate::search::{ToGoal, sum};
use crate::{Graph, Grid, Path, Point, SearchError};

/// A way through a [`Hierarchy`]'s clusters, whose cells are worked out as they are needed.
///
/// ```
/// use starpath::{Grid, Hierarchy};
///
/// let grid = Grid::from_fn(300, 300, |(x, y)| x == 150 && y < 250)?;
/// let hierarchy = Hierarchy::new(&grid);
///
/// let mut position = (0, 0);
/// let mut route = hierarchy.route(&grid, position, (299, 150))?;
/// while let Some(leg) = route.next_leg(&grid)? {
///     assert_eq!(leg[0], position);
///     position = leg[leg.len() - 1];
/// }
/// assert_eq!(position, (299, 150));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Route<'a> {
    hierarchy: &'a Hierarchy,
    /// The path as the doors have it.
    rough: Vec<Point>,
    /// The places in `rough` at which it enters a cluster, of those that lie ahead.
    joints: Peekable<IntoIter<usize>>,
    /// The place in `rough` at which the next leg begins, unless the last has been given.
    place: Option<usize>,
    expanded: usize,
    bound: f64,
}

impl<'a> Route<'a> {
    pub(super) fn new(
        hierarchy: &'a Hierarchy,
        rough: Vec<Point>,
        joints: Vec<usize>,
        expanded: usize,
        bound: f64,
    ) -> Self {
        Self {
            hierarchy,
            rough,
            joints: joints.into_iter().peekable(),
            place: Some(0),
            expanded,
            bound,
        }
    }

    /// The cells as far as the next cluster, beginning with the one at which the last leg ended.
    /// It is `None` once the goal has been given.
    pub fn next_leg(&mut self, grid: &Grid) -> Result<Option<Vec<Point>>, SearchError> {
        self.hierarchy.version.check(grid.version())?;
        let mut leg = Vec::new();
        let is_more =
            self.hierarchy.workspaces.with(|workspace| self.refine(grid, workspace, &mut leg))?;
        Ok(is_more.then_some(leg))
    }

    pub(super) fn into_path(mut self, grid: &Grid) -> Result<Path<Point, f64>, SearchError> {
        let mut nodes = Vec::with_capacity(self.rough.len());
        self.hierarchy.workspaces.with(|workspace| {
            while self.refine(grid, workspace, &mut nodes)? {}
            Ok(())
        })?;
        let cost = sum(grid, &nodes)?;
        Ok(Path { bound: self.bound, ..Path::exact(nodes, cost, self.expanded) })
    }

    /// Adds the next leg to `nodes`, if there is one. Doors are few, so the rough path swerves
    /// to meet them: a small search round the door finds the better way across.
    fn refine(
        &mut self,
        grid: &Grid,
        workspace: &mut Workspace,
        nodes: &mut Vec<Point>,
    ) -> Result<bool, SearchError> {
        let Some(place) = self.place.take() else { return Ok(false) };
        nodes.pop();
        let Some(joint) = self.joints.next() else {
            nodes.extend(&self.rough[place..]);
            return Ok(true);
        };
        let (reach, last) = (self.hierarchy.tiling.spacing() as usize, self.rough.len() - 1);
        let (from, mut to) = (joint.saturating_sub(reach).max(place), last.min(joint + reach));
        // At a cluster's corner, two doors come close together.
        while let Some(next) =
            self.joints.next_if(|&next| next < to + reach / 2 && next < joint + 2 * reach)
        {
            to = last.min(next + reach);
        }
        nodes.extend(&self.rough[place..from]);
        self.expanded += straighten(grid, &self.rough[from..=to], workspace, nodes)?;
        self.place = Some(to).filter(|&to| to < last);
        Ok(true)
    }
}

/// Appends the shortest path between the ends of `cells` that stays near them.
fn straighten(
    grid: &Grid,
    cells: &[Point],
    workspace: &mut Workspace,
    nodes: &mut Vec<Point>,
) -> Result<usize, SearchError> {
    let (from, to, Workspace { window, scratch }) = (cells[0], cells[cells.len() - 1], workspace);
    let cheapest =
        cells.iter().filter_map(|&cell| grid.cost_at(cell)).fold(f64::INFINITY, f64::min);
    if sum(grid, cells)? <= Metric::new(grid.best_heuristic(), cheapest).between(from, to) {
        nodes.extend(cells);
        return Ok(0);
    }
    window.cut(grid, Rect::around(cells, 2, &grid.shape));
    let (space, metric) =
        (window.space::<false>(), Metric::new(grid.best_heuristic(), window.range.cheapest));
    let priority = |&node: &Point, &goal: &Point, cost: f64| Ok(cost + metric.between(node, goal));
    let mut aim = ToGoal::new(window.local(to), priority);
    let (store, end, expanded) = scratch.explore(&space, &[window.local(from)], &mut aim)?;
    let first = nodes.len();
    space.trace(store, end.ok_or(SearchError::NoPath { expanded })?, nodes);
    nodes[first..].reverse();
    nodes[first..].iter_mut().for_each(|node| *node = window.global(*node));
    Ok(expanded)
}

impl fmt::Debug for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Route").field("doors_ahead", &self.joints.len()).finish_non_exhaustive()
    }
}
