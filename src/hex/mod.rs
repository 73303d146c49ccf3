//! Maps of hexagons.
//!
//! ```
//! use starpath::hex::{self, HexGrid, Layout};
//!
//! let mut hexes = HexGrid::from_fn(9, 5, Layout::OddRows, |(x, y)| x == 4 && y < 4)?;
//! hexes.set_cost((4, 4), 3.0)?;
//!
//! let path = hex::find_path(&hexes, (0, 0), (8, 0))?;
//! assert_eq!(path.cost(), 14.0);
//! assert!(hex::shorten(&hexes, path.nodes())?.len() <= 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod as_graph;
mod layout;
mod lines;
mod steps;

use core::fmt;

pub use layout::Layout;
pub(crate) use layout::ROW_PITCH;
pub use lines::shorten;

use crate::grid::search::{SHORT_QUERY, SHORT_QUERY_EXPANSIONS};
use crate::search::{check_ends, search, search_within};
use crate::{Grid, GridError, Heuristic, Path, Point, Query, SearchError};

/// Finding the regions takes about as long as one expansion for each so many cells.
const CELLS_PER_EXPANSION: usize = 8;

/// A map of hexagons, each free or a wall, each with a cost. Its nodes are [`Point`]s in offset
/// coordinates, and its limits are those of a [`Grid`].
///
/// A step to one of the six neighbours costs what the cell that it enters does. It tracks its edits, and
/// takes a [`Heuristic`]: `Euclidean` is the straight line, and the other three all count steps.
#[derive(Clone, PartialEq)]
pub struct HexGrid {
    pub(crate) cells: Grid,
    layout: Layout,
}

impl HexGrid {
    /// A map of free cells that each cost 1.
    ///
    /// # Errors
    ///
    /// As [`Grid::new`].
    #[inline]
    pub fn new(width: i32, height: i32, layout: Layout) -> Result<Self, GridError> {
        Self::from_fn(width, height, layout, |_| false)
    }

    /// A map with a wall wherever `is_wall` says so.
    ///
    /// # Errors
    ///
    /// As [`Grid::new`].
    pub fn from_fn(
        width: i32,
        height: i32,
        layout: Layout,
        is_wall: impl FnMut(Point) -> bool,
    ) -> Result<Self, GridError> {
        Grid::from_fn(width, height, is_wall).map(|cells| Self::of(cells, layout))
    }

    #[inline]
    pub(crate) fn of(cells: Grid, layout: Layout) -> Self {
        Self { cells: cells.staggered(layout.stagger()), layout }
    }

    /// The same map with every cell's cost set at once.
    ///
    /// # Errors
    ///
    /// As [`Grid::with_costs`].
    pub fn with_costs(self, cost: impl FnMut(Point) -> f64) -> Result<Self, GridError> {
        Ok(Self { cells: self.cells.with_costs(cost)?, ..self })
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.cells.width()
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.cells.height()
    }

    /// How the hexagons lie.
    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// Whether the point is inside the map and not a wall.
    #[inline]
    pub fn is_free(&self, point: Point) -> bool {
        self.cells.is_free(point)
    }

    /// The cost of a free cell, or `None` for a wall or a point outside.
    #[inline]
    pub fn cost_at(&self, point: Point) -> Option<f64> {
        self.cells.cost_at(point)
    }

    /// Makes a cell a wall, or frees it.
    ///
    /// # Errors
    ///
    /// As [`Grid::set_blocked`].
    #[inline]
    pub fn set_blocked(&mut self, point: Point, blocked: bool) -> Result<(), GridError> {
        self.cells.set_blocked(point, blocked)
    }

    /// Sets the cost of entering a cell.
    ///
    /// # Errors
    ///
    /// As [`Grid::set_cost`].
    #[inline]
    pub fn set_cost(&mut self, point: Point, cost: f64) -> Result<(), GridError> {
        self.cells.set_cost(point, cost)
    }

    /// Whether some path leads from `start` to `goal`, as [`Grid::is_reachable`] finds out.
    #[inline]
    pub fn is_reachable(&self, start: Point, goal: Point) -> bool {
        self.cells.is_reachable(start, goal)
    }
}

impl fmt::Debug for HexGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HexGrid")
            .field("width", &self.width())
            .field("height", &self.height())
            .field("layout", &self.layout)
            .finish_non_exhaustive()
    }
}

/// Finds a shortest path, which keeps to the straight line across open ground.
///
/// Once one search has been long or has failed, an unreachable goal takes a short search at most.
///
/// # Errors
///
/// As [`starpath::find_path`](crate::find_path).
#[inline]
pub fn find_path(
    hexes: &HexGrid,
    start: Point,
    goal: Point,
) -> Result<Path<Point, f64>, SearchError> {
    check_ends(hexes, &start, &goal)?;
    let query = Query::new(start, goal).astar(Heuristic::Diagonal, 1.0);
    // A search that ends soon should not wait for the regions to be found or repaired.
    let patience = match hexes.cells.has_regions() {
        true if hexes.layout.distance(start, goal) > SHORT_QUERY.into() => 0,
        true => SHORT_QUERY_EXPANSIONS,
        false => hexes.cells.shape.cells() / CELLS_PER_EXPANSION,
    };
    if patience > 0
        && let Ok(path) = search_within(hexes, &query, patience)
    {
        return Ok(path);
    }
    if hexes.is_reachable(start, goal) {
        search(hexes, &query)
    } else {
        Err(SearchError::NoPath { expanded: 0 })
    }
}
