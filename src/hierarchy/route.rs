//! A route that is refined a leg at a time.

use alloc::vec::{IntoIter, Vec};
use core::fmt;
use core::iter::Peekable;

use super::Hierarchy;
use super::crossings::spacing;
use super::straighten::straighten;
use crate::search::sum;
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
    /// The places in `rough` at which it ends or enters a cluster, of those that lie ahead.
    joints: Peekable<IntoIter<usize>>,
    /// The place in `rough` at which the next leg begins, unless the last has been given.
    place: Option<usize>,
    /// Memory for straightening.
    costs: Vec<f64>,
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
            costs: Vec::new(),
            expanded,
            bound,
        }
    }

    /// How many cells it has before it is refined.
    pub(super) fn length(&self) -> usize {
        self.rough.len()
    }

    /// The next cells, beginning with the one at which the last leg ended, or `None` once the goal
    /// has been given. A route that needed no doors comes as one leg.
    pub fn next_leg(&mut self, grid: &Grid) -> Result<Option<Vec<Point>>, SearchError> {
        self.hierarchy.version.check(grid.version())?;
        let mut leg = Vec::new();
        Ok(self.refine(grid, &mut leg).then_some(leg))
    }

    pub(super) fn into_path(mut self, grid: &Grid) -> Result<Path<Point, f64>, SearchError> {
        let mut nodes = Vec::with_capacity(self.rough.len());
        while self.refine(grid, &mut nodes) {}
        let cost = sum(grid, &nodes)?;
        Ok(Path { bound: self.bound, ..Path::exact(nodes, cost, self.expanded) })
    }

    /// Adds the next leg to `nodes`, if there is one.
    fn refine(&mut self, grid: &Grid, nodes: &mut Vec<Point>) -> bool {
        let Some(place) = self.place.take() else { return false };
        nodes.pop();
        let Some(joint) = self.joints.next() else {
            nodes.extend(&self.rough[place..]);
            return true;
        };
        let (reach, last) = (spacing(&self.hierarchy.tiling) as usize, self.rough.len() - 1);
        let (from, mut to) = (joint.saturating_sub(reach).max(place), last.min(joint + reach));
        // At a cluster's corner, two doors come close together.
        while let Some(next) =
            self.joints.next_if(|&next| next < to + reach / 2 && next < joint + 2 * reach)
        {
            to = last.min(next + reach);
        }
        nodes.extend(&self.rough[place..from]);
        straighten(grid, &self.rough[from..=to], &mut self.costs, nodes);
        self.place = Some(to).filter(|&to| to < last);
        true
    }
}

impl fmt::Debug for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Route").field("doors_ahead", &self.joints.len()).finish_non_exhaustive()
    }
}
