//! What all searches that go from cell to cell have in common.

use alloc::vec::Vec;

use super::cells::Cells;
use crate::graph::{GraphSpace, Scale, Space};
use crate::grid::{Arrival, Direction, Directions, Shape};
use crate::memory::{Id, Order, Store};
use crate::{Point, SearchError};

/// A rule for the steps out of a cell.
pub trait Stepper {
    /// As [`Space::expand`].
    fn expand(
        &self,
        cells: &mut Cells,
        closed: (Id, f64),
        improved: impl FnMut(Id, &Point, f64) -> Result<(), SearchError>,
    ) -> Result<(), SearchError>;

    /// Readies the store, after it has been reset.
    #[inline]
    fn prepare(&self, _cells: &mut Cells) {}

    /// A superset of the directions in which a cell has successors, unless it may have a link.
    #[inline]
    fn exits(&self, _cell: usize) -> Option<Directions> {
        None
    }

    /// As [`Scale::step_range`].
    #[inline]
    fn step_range(&self) -> Option<(f64, f64)> {
        None
    }

    /// As [`Scale::rounds_below`].
    #[inline]
    fn rounds_below(&self) -> f64 {
        0.0
    }

    /// As [`GraphSpace::trace`].
    #[inline]
    fn trace(&self, cells: &Cells, end: Id, nodes: &mut Vec<Point>) {
        nodes.extend(cells.ancestry(end).map(|id| cells.shape.point(id as usize)));
    }
}

/// Offers the step in `direction` from `cell`, at a cost of `total` from the start.
#[inline(always)]
pub fn relax(
    cells: &mut Cells,
    (cell, point): (usize, Point),
    direction: Direction,
    total: f64,
    improved: &mut impl FnMut(Id, &Point, f64) -> Result<(), SearchError>,
) -> Result<(), SearchError> {
    let next = cells.shape.neighbor(cell, direction);
    if cells.offer(next, total, Arrival::by(direction)) {
        improved(next as Id, &direction.step(point), total)?;
    }
    Ok(())
}

/// Offers each of some `links` from a closed cell, as `(other end, cost)`.
#[inline(always)]
pub fn relax_links(
    cells: &mut Cells,
    (id, cost): (Id, f64),
    links: impl IntoIterator<Item = (Point, f64)>,
    improved: &mut impl FnMut(Id, &Point, f64) -> Result<(), SearchError>,
) -> Result<(), SearchError> {
    for (point, step) in links {
        let next = cells.shape.cell(point);
        if cells.offer_link(id, next, cost + step) {
            improved(next as Id, &point, cost + step)?;
        }
    }
    Ok(())
}

/// A [`Stepper`]'s steps, recorded in [`Cells`].
pub struct CellSpace<S> {
    pub shape: Shape,
    pub spread: f64,
    pub stepper: S,
}

impl<S: Stepper> Space for CellSpace<S> {
    type Node = Point;
    type Cost = f64;
    type Store = Cells;

    #[inline]
    fn reset(&self, cells: &mut Cells, order: Order) {
        cells.reset(self.shape, order);
        cells.notes.jumps.clear();
        self.stepper.prepare(cells);
    }

    #[inline(always)]
    fn expand(
        &self,
        cells: &mut Cells,
        closed: (Id, f64),
        improved: impl FnMut(Id, &Point, f64) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        self.stepper.expand(cells, closed, improved)
    }

    #[inline]
    fn scale(&self) -> Scale {
        let (step_range, rounds_below) = (self.stepper.step_range(), self.stepper.rounds_below());
        Scale { spread: Some(self.spread), step_range, rounds_below }
    }
}

impl<S: Stepper> GraphSpace for CellSpace<S> {
    #[inline]
    fn id(&self, _: &mut Cells, &point: &Point) -> Id {
        self.shape.cell(point) as Id
    }

    #[inline]
    fn find(&self, cells: &Cells, &point: &Point) -> Option<Id> {
        cells.shape.checked_cell(point).map(|cell| cell as Id)
    }

    #[inline]
    fn trace(&self, cells: &Cells, end: Id, nodes: &mut Vec<Point>) {
        self.stepper.trace(cells, end, nodes);
    }

    fn expand_unpruned(
        &self,
        cells: &mut Cells,
        id: Id,
        improved: impl FnMut(Id, &Point, f64) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        cells.unpruned(id, |cells| self.expand(cells, (id, cells.cost(id)), improved))
    }

    #[inline]
    fn is_enclosed(&self, cells: &Cells, id: Id) -> bool {
        let exits = self.stepper.exits(id as usize);
        exits.is_some_and(|exits| exits.without(cells.closed_around(id as usize)).is_empty())
    }
}
