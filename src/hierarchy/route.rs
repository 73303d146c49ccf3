//! A route that is straightened a leg at a time.

use alloc::vec::{IntoIter, Vec};
use core::fmt;
use core::iter::Peekable;

use hashbrown::HashSet;

use super::Hierarchy;
use super::refinement::Refined;
use super::straighten::straighten;
use super::transitions::section_length;
use crate::graph::Version;
use crate::plane::Rect;
use crate::search::sum;
use crate::{Graph, Grid, Path, Point, SearchError};

/// A way through a [`Hierarchy`]'s clusters, whose cells are worked out as they are needed.
///
/// It borrows nothing, and outlives any edit that does not touch the rest of its way.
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
#[derive(Clone)]
pub struct Route {
    /// The grid's, when the way ahead was last known to be untouched.
    version: Version,
    /// How far a path may swerve to meet a transition, in cells.
    reach: usize,
    /// The whole path, before straightening.
    cells: Vec<Point>,
    /// The indices in `cells` of the abstract nodes round which it has yet to be straightened.
    nodes_ahead: Peekable<IntoIter<usize>>,
    /// The index in `cells` at which the next leg begins, unless the last has been given.
    next_start: Option<usize>,
    /// Memory for straightening.
    costs: Vec<f64>,
    expanded: usize,
    bound: f64,
}

impl Route {
    /// A shortest path, which needs no straightening.
    pub(super) fn exact(hierarchy: &Hierarchy, cells: Vec<Point>, expanded: usize) -> Self {
        let path = Refined { cells, abstract_nodes: Vec::new(), cost: 0.0 };
        Self { bound: 1.0, ..Self::approximate(hierarchy, path, expanded) }
    }

    /// A path by way of the abstract graph, whose cost has no bound.
    pub(super) fn approximate(hierarchy: &Hierarchy, path: Refined, expanded: usize) -> Self {
        Self {
            version: hierarchy.version,
            reach: section_length(&hierarchy.tiling) as usize,
            cells: path.cells,
            nodes_ahead: path.abstract_nodes.into_iter().peekable(),
            next_start: Some(0),
            costs: Vec::new(),
            expanded,
            bound: f64::INFINITY,
        }
    }

    /// The next cells, beginning with the one at which the last leg ended, or `None` once the goal
    /// has been given. A route that was found without the clusters comes as one leg.
    ///
    /// # Errors
    ///
    /// [`SearchError::Stale`] if an edit has changed a cell of the way that is left, or closed one
    /// of its steps. Also for another grid, or after more edits than a grid remembers.
    #[inline]
    pub fn next_leg(&mut self, grid: &Grid) -> Result<Option<Vec<Point>>, SearchError> {
        if self.version != grid.version() {
            let edited = grid.edits_since(self.version).ok_or(SearchError::Stale)?;
            let ahead = &self.cells[self.next_start.unwrap_or(self.cells.len())..];
            if !is_untouched(grid, ahead, edited) {
                return Err(SearchError::Stale);
            }
            self.version = grid.version();
        }
        let mut leg = Vec::new();
        Ok(self.append_leg(grid, &mut leg).then_some(leg))
    }

    #[inline]
    pub(super) fn into_path(mut self, grid: &Grid) -> Result<Path<Point, f64>, SearchError> {
        let mut nodes = Vec::with_capacity(self.cells.len());
        while self.append_leg(grid, &mut nodes) {}
        let cost = sum(grid, &nodes)?;
        Ok(Path { bound: self.bound, ..Path::exact(nodes, cost, self.expanded) })
    }

    /// Adds the next leg to `path`, and says whether there was one.
    #[inline]
    fn append_leg(&mut self, grid: &Grid, path: &mut Vec<Point>) -> bool {
        let Some(start) = self.next_start.take() else { return false };
        // The leg begins with the cell that ended the last one, which must not come twice.
        let shared = path.pop();
        debug_assert!(shared.is_none_or(|shared| shared == self.cells[start]));
        let Some((from, to)) = self.next_stretch(start) else {
            path.extend(&self.cells[start..]);
            return true;
        };
        // The first step is never changed, since it is what leads a walker towards the goal. Nor
        // are as many more as keep the straight way from running back over the start.
        let length = path.len();
        for from in from.max(1)..=to {
            path.truncate(length);
            path.extend(&self.cells[start..from]);
            for section in grid.sections(&self.cells[from..=to]) {
                straighten(grid, section, &mut self.costs, path);
            }
            if !path[length + 1..].contains(&self.cells[0]) {
                break;
            }
        }
        self.next_start = Some(to).filter(|&to| to + 1 < self.cells.len());
        true
    }

    /// The first and last index of the next stretch to straighten, which is not before `start`.
    ///
    /// A path swerves by about a section to meet a transition, so the stretch reaches that far to
    /// either side of the next abstract node.
    fn next_stretch(&mut self, start: usize) -> Option<(usize, usize)> {
        let node = self.nodes_ahead.next()?;
        let (reach, last) = (self.reach, self.cells.len() - 1);
        let (from, mut to) = (node.saturating_sub(reach).max(start), last.min(node + reach));
        // Near a cluster's corner, transitions come close together. One that would be left with
        // less than half its reach behind it joins this stretch. The second limit keeps the
        // stretch short, since straightening takes time in proportion to the area round it.
        while let Some(next) =
            self.nodes_ahead.next_if(|&next| next < to + reach / 2 && next < node + 2 * reach)
        {
            to = last.min(next + reach);
        }
        Some((from, to))
    }
}

/// Whether no edit is to one of `cells`, and none beside them has closed a step.
fn is_untouched(grid: &Grid, cells: &[Point], edited: impl Iterator<Item = Point>) -> bool {
    if cells.is_empty() {
        return true;
    }
    let bounds = Rect::around(cells).grown(1);
    let edited: HashSet<Point> = edited.filter(|&point| bounds.contains(point)).collect();
    edited.is_empty()
        || (!cells.iter().any(|cell| edited.contains(cell)) && sum(grid, cells).is_ok())
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Route")
            .field("nodes_ahead", &self.nodes_ahead.len())
            .finish_non_exhaustive()
    }
}
