//! The quickest exact queries on a grid that stays still.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use super::Landmarks;
use super::corners::{CornerLabels, count_corners};
use crate::graph::Version;
use crate::search::check_ends;
use crate::{Finite, Graph, Grid, Path, Point, SearchError, astar, find_path};

/// How a [`GridIndex`] answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IndexKind {
    /// From hub labels, with no search.
    Labels,
    /// By A* with [`Landmarks`], because there is terrain or there are too many corners.
    Landmarks,
    /// By [`find_path`], because nothing that fits the budget would be quicker.
    Search,
}

#[derive(Clone)]
enum Method {
    Labels(Box<CornerLabels>),
    Landmarks(Box<Landmarks<Point, f64>>),
    Search,
}

/// What the choice of method rests on.
#[derive(Clone, Copy)]
struct Counts {
    free: usize,
    /// Absent on terrain, where corners are not enough.
    corners: Option<usize>,
}

/// Shortest paths in microseconds, on a grid that does not change.
///
/// It is exact on every grid, and chooses its own [method](IndexKind). On a grid that has been
/// edited since, it gives [`SearchError::Stale`].
///
/// ```
/// use starpath::{Grid, GridIndex, IndexKind};
///
/// let grid: Grid = "....\n.##.\n....".parse()?;
/// let index = GridIndex::new(&grid)?;
///
/// assert_eq!(index.kind(), IndexKind::Labels);
/// assert_eq!(index.cost(&grid, (0, 0), (3, 2))?, 5.0);
/// assert_eq!(index.find_path(&grid, (0, 0), (3, 2))?.nodes().len(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct GridIndex {
    method: Method,
    version: Version,
}

impl GridIndex {
    /// An index of at most 256 MiB.
    pub fn new(grid: &Grid) -> Result<Self, SearchError> {
        Self::build(grid, 256 << 20, |_| ())
    }

    /// An index of at most `budget` bytes, which tells `progress` roughly what fraction is done.
    pub fn build(
        grid: &Grid,
        budget: usize,
        mut progress: impl FnMut(f64),
    ) -> Result<Self, SearchError> {
        // Labels that pass the budget after all are given up, and progress must not then fall.
        let mut furthest = 0.0_f64;
        let mut report = |done: f64| {
            furthest = furthest.max(done);
            progress(furthest);
        };
        let counts = Counts {
            free: grid.all_nodes().into_iter().count(),
            corners: grid.is_uniform().then(|| count_corners(grid)),
        };
        let method = match Self::label(grid, counts, budget, &mut report) {
            Some(labels) => Method::Labels(Box::new(labels)),
            None => match Self::affordable_landmarks(grid, counts, budget) {
                Some(count) => {
                    Method::Landmarks(Box::new(Landmarks::build(grid, count, &mut report)?))
                }
                None => Method::Search,
            },
        };
        report(1.0);
        Ok(Self { method, version: grid.version() })
    }

    fn label(
        grid: &Grid,
        counts: Counts,
        budget: usize,
        progress: impl FnMut(f64),
    ) -> Option<CornerLabels> {
        let spare = budget.checked_sub(grid.shape.cells().checked_mul(CornerLabels::CELL_SIZE)?)?;
        let corners = counts.corners?;
        // A label grows with the root of the number of corners, and more so among lone walls.
        let label_length = corners.isqrt() * if grid.favours_jumps() { 1 } else { 8 } / 2;
        let spare = spare.checked_sub(12 * corners + 4)?;
        // Past this, building takes longer than a thousand plain searches would.
        let worthwhile = (24 * counts.free).max(200_000);
        let is_hopeless = corners.saturating_mul(label_length) > worthwhile.min(spare / 24);
        (!is_hopeless).then(|| CornerLabels::build(grid, spare, progress).ok())?
    }

    fn affordable_landmarks(grid: &Grid, counts: Counts, budget: usize) -> Option<usize> {
        if counts.corners.is_some_and(|corners| corners * 8 < counts.free) && grid.favours_jumps() {
            return None;
        }
        // Numbering the cells takes up to 8 bytes for each, and 24 more for each that is free.
        let (cells, free) = (grid.shape.cells(), counts.free.max(1));
        let spare =
            budget.checked_sub(cells.saturating_mul(8).saturating_add(free.saturating_mul(24)))?;
        Some((spare / 16 / free).min(Landmarks::<Point, f64>::DEFAULT_COUNT))
            .filter(|&count| count >= 4)
    }

    /// Which method the index chose.
    pub fn kind(&self) -> IndexKind {
        match self.method {
            Method::Labels(_) => IndexKind::Labels,
            Method::Landmarks(_) => IndexKind::Landmarks,
            Method::Search => IndexKind::Search,
        }
    }

    /// The number of bytes that the index holds.
    pub fn memory(&self) -> usize {
        match &self.method {
            Method::Labels(labels) => labels.memory(),
            Method::Landmarks(landmarks) => landmarks.memory(),
            Method::Search => 0,
        }
    }

    /// A shortest path, with all its cells.
    pub fn find_path(
        &self,
        grid: &Grid,
        start: Point,
        goal: Point,
    ) -> Result<Path<Point, f64>, SearchError> {
        self.version.check(grid.version())?;
        check_ends(grid, &start, &goal)?;
        match &self.method {
            Method::Labels(labels) => {
                let mut nodes = Vec::new();
                if let Some(cost) = grid.walk_if_unhindered(start, goal, &mut nodes) {
                    return Ok(Path::exact(nodes, cost, 0));
                }
                let (cost, way) =
                    labels.meet(grid, start, goal).ok_or(SearchError::NoPath { expanded: 0 })?;
                nodes.reserve((cost / grid.cost_range().cheapest) as usize + 2);
                labels.unroll(grid, [start, goal], &way, &mut nodes);
                Ok(Path::exact(nodes, cost, 0))
            }
            Method::Landmarks(landmarks) if grid.is_reachable(start, goal) => {
                astar(grid, start, goal, &**landmarks, 1.0)
            }
            _ => find_path(grid, start, goal),
        }
    }

    /// The cost of a shortest path, which is quicker than finding its cells.
    pub fn cost(&self, grid: &Grid, start: Point, goal: Point) -> Result<f64, SearchError> {
        let Method::Labels(labels) = &self.method else {
            return self.find_path(grid, start, goal).map(|path| path.cost());
        };
        self.version.check(grid.version())?;
        check_ends(grid, &start, &goal)?;
        let cost = grid
            .cost_if_unhindered(start, goal)
            .or_else(|| Some(labels.meet(grid, start, goal)?.0));
        cost.ok_or(SearchError::NoPath { expanded: 0 })
    }
}

impl fmt::Debug for GridIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GridIndex")
            .field("kind", &self.kind())
            .field("memory", &self.memory())
            .finish()
    }
}
