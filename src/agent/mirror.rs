//! Making an agent's grid agree with the grid that it is made from.

use alloc::vec;
use alloc::vec::Vec;

use super::places::Places;
use super::profile::Agent;
use crate::graph::Travel;
use crate::grid::Directions;
use crate::plane::Rect;
use crate::{Grid, GridError, Moves, Point, SearchError};

/// A large area is worked out this many rows at a time, or more for a large agent. The memory that
/// takes then stays small, and the rows around each band add only about a tenth to the work.
const BAND_ROWS: i32 = 128;

/// The agent's grid remembers the consequences of this many edits to the other, at the least.
const EDITS_REMEMBERED: usize = 16;

/// The agent's grid has the other's size, and gets only costs that have been checked.
fn accepted<T>(edit: Result<T, GridError>) -> T {
    edit.expect("the edit is within the grid and its costs")
}

pub struct Mirror<'a> {
    pub base: &'a Grid,
    pub agent: &'a Agent,
}

impl Mirror<'_> {
    #[inline]
    pub fn build(&self) -> Result<Grid, SearchError> {
        let shape = self.base.shape;
        let mut costs = Vec::with_capacity(shape.cells());
        for band in self.bands(shape.bounds()) {
            let places = Places::of(self.base, self.agent, band)?;
            // No cell costs zero, so that can stand for a wall.
            band.points().for_each(|place| costs.push(places.cost(place).unwrap_or(0.0)));
        }
        let cost = |place| Some(costs[shape.cell(place)]).filter(|&cost| cost > 0.0);
        let walls = Grid::from_fn(shape.width, shape.height, |place| cost(place).is_none());
        let mut grid = accepted(walls).with_moves(self.base.moves());
        if costs.iter().any(|&cost| cost != 0.0 && cost != 1.0) {
            grid = accepted(grid.with_costs(|place| cost(place).unwrap_or(1.0)));
        }
        grid.remember_at_least(EDITS_REMEMBERED * self.affected_by(Rect::of((0, 0))).area());
        self.copy_barriers(&mut grid, shape.bounds());
        self.base
            .links()
            .for_each(|(from, to, cost)| accepted(grid.set_link(from, to, Some(cost))));
        Ok(grid)
    }

    /// The places that a change to some cells can affect, some of which may be off the grid.
    pub fn affected_by(&self, cells: Rect) -> Rect {
        cells.grown(self.agent.reach())
    }

    /// Edits those of the places in `rect` that are out of date.
    #[inline]
    pub fn refresh(&self, grid: &mut Grid, rect: Rect) -> Result<(), SearchError> {
        let rect = rect.within(grid.shape.bounds());
        for band in self.bands(rect) {
            let places = Places::of(self.base, self.agent, band)?;
            for place in band.points() {
                let cost = places.cost(place);
                if cost != grid.cost_at(place) {
                    cost.into_iter().for_each(|cost| accepted(grid.set_cost(place, cost)));
                    accepted(grid.set_blocked(place, cost.is_none()));
                }
            }
        }
        self.copy_barriers(grid, rect.grown(1).within(grid.shape.bounds()));
        Ok(())
    }

    /// Makes the links from one cell agree.
    #[inline]
    pub fn refresh_links(&self, grid: &mut Grid, from: Point) {
        let ends = |grid: &Grid| {
            let links =
                grid.topology().into_iter().flat_map(|all| all.links.at(from, Travel::Forward));
            Vec::from_iter(links.map(|(to, _)| to))
        };
        for to in [ends(grid), ends(self.base)].concat() {
            accepted(grid.set_link(from, to, self.base.link_cost(from, to)));
        }
    }

    fn bands(&self, rect: Rect) -> impl Iterator<Item = Rect> {
        let rows = BAND_ROWS.max(4 * self.agent.reach());
        (rect.first.1..=rect.last.1).step_by(rows as usize).map(move |top| Rect {
            first: (rect.first.0, top),
            last: (rect.last.0, rect.last.1.min(top + rows - 1)),
        })
    }

    /// Bars each step from a place in `rect` that would take any part of the agent across a barrier.
    #[inline]
    fn copy_barriers(&self, grid: &mut Grid, rect: Rect) {
        if self.base.topology().is_none() && grid.topology().is_none() {
            return;
        }
        let (footprint, bounds) = (self.agent.footprint, grid.shape.bounds());
        let index = |(x, y): Point| ((y - rect.first.1) * rect.width() + x - rect.first.0) as usize;
        let mut barred = vec![Directions::NONE; rect.area()];
        for (cell, side) in self.base.barriers_in(rect.grown(footprint.reach()).within(bounds)) {
            let near = Rect::of(cell).grown(footprint.reach()).within(rect).points();
            for place in near.filter(|&(x, y)| footprint.covers((cell.0 - x, cell.1 - y))) {
                barred[index(place)] |= Directions::of(side);
            }
        }
        for place in rect.points() {
            for side in (barred[index(place)] | grid.barred(place)).iter() {
                // Only a squeeze can pass by way of a place where the agent does not fit. Leaving
                // out the other barriers there spares most large agents' grids from having any.
                let next = side.step(place);
                let matters = grid.moves() == Moves::EightSqueeze
                    || (grid.is_free(place) && grid.is_free(next));
                if bounds.contains(next) {
                    accepted(grid.set_barrier(
                        place,
                        next,
                        barred[index(place)].has(side) && matters,
                    ));
                }
            }
        }
    }
}
