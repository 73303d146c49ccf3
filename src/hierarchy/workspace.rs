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
    /// Finds the least cost inside the window from `source`, or to it if `BACKWARDS`.
    pub fn flood<const BACKWARDS: bool>(
        &mut self,
        source: Point,
    ) -> Result<Flood<'_>, SearchError> {
        let Self { window, scratch } = self;
        let source = window.shape.cell(window.local(source)) as Id;
        let flood = scratch.flood(&window.space::<BACKWARDS>(), source, None)?;
        Ok(Flood { window, cells: flood.store, expanded: flood.expanded })
    }
}

pub struct Flood<'a> {
    window: &'a Window,
    cells: &'a Cells,
    pub expanded: usize,
}

impl Flood<'_> {
    pub fn cost(&self, point: Point) -> Option<f64> {
        self.cells.find(self.window.local(point)).map(|id| self.cells.cost(id))
    }

    /// The directions of the steps from `point`, which was reached, to the source.
    pub fn steps_back(&self, point: Point) -> impl Iterator<Item = Direction> {
        let arrivals = self.ids_back(point).map(|id| self.cells.arrival(id));
        arrivals.map_while(|arrival| arrival.direction()).map(Direction::opposite)
    }

    /// The cells from `point`, which was reached, to the source.
    pub fn way_back(&self, point: Point) -> impl Iterator<Item = Point> {
        self.ids_back(point).map(|id| self.window.global(self.window.shape.point(id as usize)))
    }

    fn ids_back(&self, point: Point) -> impl Iterator<Item = Id> {
        self.cells.ancestry(self.window.shape.cell(self.window.local(point)) as Id)
    }
}
