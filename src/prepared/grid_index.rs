//! The quickest exact queries on a grid that stays still.

use alloc::boxed::Box;
use core::fmt;

use super::budget::BuildBudget;
use super::cell_labels::CellLabels;
use super::corners::find_corners;
use super::landmarks::{self, Landmarks};
use crate::graph::Version;
use crate::search::check_ends;
use crate::{Graph, Grid, Path, Point, SearchError, astar, find_path};

/// The budget of [`GridIndex::new`]: room for the labels of a typical game map, and small beside
/// the memory of a machine that would load one.
const DEFAULT_BUDGET_BYTES: usize = 256 << 20;

/// How a [`GridIndex`] answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum IndexKind {
    /// From hub labels, with no search.
    Labels,
    /// By A* with [`Landmarks`], because there is terrain or there are too many corners.
    Landmarks,
    /// By [`find_path`], because nothing quicker fits the budget or would repay its build time.
    Search,
}

#[derive(Clone)]
pub enum Method {
    Labels(Box<CellLabels>),
    Landmarks(Box<Landmarks<Point, f64>>),
    Search,
}

impl Method {
    fn choose(
        grid: &Grid,
        budget: &BuildBudget,
        mut progress: impl FnMut(f64),
    ) -> Result<Self, SearchError> {
        // Labels rely on shortest paths bending only at corners, which is untrue on terrain.
        if grid.is_uniform() && grid.topology().is_none() {
            let corners = find_corners(grid);
            if let Some(labels) = CellLabels::build(grid, &corners, budget, &mut progress) {
                return Ok(Self::Labels(Box::new(labels)));
            }
            if budget.corners_are_sparse(corners.len()) && grid.favours_jumps() {
                return Ok(Self::Search);
            }
        }
        let Some(count) = budget.max_landmarks() else { return Ok(Self::Search) };
        let count = count.min(landmarks::DEFAULT_COUNT);
        Ok(Self::Landmarks(Box::new(Landmarks::build(grid, count, progress)?)))
    }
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
#[doc(alias("subgoal graph", "path database", "distance oracle", "preprocessing"))]
#[derive(Clone)]
pub struct GridIndex {
    pub(crate) method: Method,
    pub(crate) version: Version,
    #[cfg(feature = "serde")]
    pub(crate) fingerprint: [u32; 2],
}

impl GridIndex {
    /// An index of at most 256 MiB.
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build).
    #[inline]
    pub fn new(grid: &Grid) -> Result<Self, SearchError> {
        Self::build(grid, DEFAULT_BUDGET_BYTES, |_| ())
    }

    /// An index of at most `budget` bytes, which tells `progress` roughly what fraction is done.
    ///
    /// # Errors
    ///
    /// [`SearchError::TooLarge`] if it chooses [`Landmarks`] and the grid is past their limits. A
    /// small budget is no error: the index then falls back on [`IndexKind::Search`].
    pub fn build(
        grid: &Grid,
        budget: usize,
        mut progress: impl FnMut(f64),
    ) -> Result<Self, SearchError> {
        // If labels turn out to exceed the budget, the next method reports from zero again. The
        // caller sees only the greatest fraction so far, so that progress never goes back.
        let mut furthest = 0.0_f64;
        let mut report = |done: f64| {
            furthest = furthest.max(done);
            progress(furthest);
        };
        let method = Method::choose(grid, &BuildBudget::of(grid, budget), &mut report)?;
        report(1.0);
        Ok(Self {
            method,
            version: grid.version(),
            #[cfg(feature = "serde")]
            fingerprint: grid.fingerprint(),
        })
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
    #[inline]
    pub fn memory(&self) -> usize {
        match &self.method {
            Method::Labels(labels) => labels.memory(),
            Method::Landmarks(landmarks) => landmarks.memory(),
            Method::Search => 0,
        }
    }

    /// A shortest path, with all its cells.
    ///
    /// # Errors
    ///
    /// [`SearchError::Stale`] if `grid` has been edited since the index was built, or is another
    /// grid. [`SearchError::OutOfBounds`] or [`SearchError::Blocked`] for a bad start or goal, and
    /// [`SearchError::NoPath`] if nothing joins them.
    #[inline]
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
                labels.path(grid, start, goal).ok_or(SearchError::NoPath { expanded: 0 })
            }
            Method::Landmarks(landmarks) if grid.is_reachable(start, goal) => {
                astar(grid, start, goal, &**landmarks, 1.0)
            }
            _ => find_path(grid, start, goal),
        }
    }

    /// The cost of a shortest path, which is quicker than finding its cells.
    ///
    /// # Errors
    ///
    /// As [`find_path`](Self::find_path).
    #[inline]
    pub fn cost(&self, grid: &Grid, start: Point, goal: Point) -> Result<f64, SearchError> {
        let Method::Labels(labels) = &self.method else {
            return self.find_path(grid, start, goal).map(|path| path.cost());
        };
        self.version.check(grid.version())?;
        check_ends(grid, &start, &goal)?;
        labels.cost(grid, start, goal).ok_or(SearchError::NoPath { expanded: 0 })
    }
}

impl fmt::Debug for GridIndex {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GridIndex")
            .field("kind", &self.kind())
            .field("memory", &self.memory())
            .finish()
    }
}
