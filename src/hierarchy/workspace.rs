//! Searching inside one cluster.

use crate::grid::Direction;
use crate::grid::search::{Cells, Window};
use crate::memory::{Id, Scratch, Store};
use crate::{Point, SearchError};

/// A window, and the memory in which to search it.
#[derive(Default)]
pub struct Workspace {
    pub window: Window,
    scratch: Scratch<Point, f64>,
}

impl Workspace {
    /// The shortest paths inside the window from `root` to every cell.
    #[inline]
    pub fn paths_from(&mut self, root: Point) -> Result<PathTree<'_>, SearchError> {
        self.flood::<false>(root)
    }

    /// The shortest paths inside the window from every cell to `root`.
    #[inline]
    pub fn paths_to(&mut self, root: Point) -> Result<PathTree<'_>, SearchError> {
        self.flood::<true>(root)
    }

    fn flood<const BACKWARDS: bool>(&mut self, root: Point) -> Result<PathTree<'_>, SearchError> {
        let Self { window, scratch } = self;
        let root = window.shape.cell(window.local(root)) as Id;
        let flood = scratch.flood(&window.space::<BACKWARDS>(), root, None)?;
        Ok(PathTree { window, cells: flood.store, expanded: flood.expanded })
    }
}

/// A shortest-path tree inside a window. Its points are in the coordinates of the whole grid.
pub struct PathTree<'a> {
    window: &'a Window,
    cells: &'a Cells,
    pub expanded: usize,
}

impl PathTree<'_> {
    /// The cost of the path between `point` and the root, if the window holds one.
    pub fn cost(&self, point: Point) -> Option<f64> {
        self.cells.find(self.window.local(point)).map(|id| self.cells.cost(id))
    }

    /// The directions of the steps from `point`, which was reached, to the root.
    pub fn steps_to_root(&self, point: Point) -> impl Iterator<Item = Direction> {
        let arrivals = self.ids_to_root(point).map(|id| self.cells.arrival(id));
        arrivals.map_while(|arrival| arrival.direction()).map(Direction::opposite)
    }

    /// The cells from `point`, which was reached, to the root.
    pub fn cells_to_root(&self, point: Point) -> impl Iterator<Item = Point> {
        self.ids_to_root(point).map(|id| self.window.global(self.window.shape.point(id as usize)))
    }

    fn ids_to_root(&self, point: Point) -> impl Iterator<Item = Id> {
        self.cells.ancestry(self.window.shape.cell(self.window.local(point)) as Id)
    }
}
