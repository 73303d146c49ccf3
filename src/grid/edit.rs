//! Changing a grid in place.

use alloc::vec;

use super::direction::neighborhood;
use super::terrain::Terrain;
use super::{Grid, GridError, Shape};
use crate::graph::Version;
use crate::plane::Point;

/// An entry of a grid's journal.
#[derive(Clone, Copy)]
pub struct Edit {
    /// The cell that changed. No step changed but those between it and its neighbours.
    pub point: Point,
}

impl Grid {
    /// Makes a cell a wall, or frees it. A freed cell has the cost that it was last given.
    ///
    /// # Errors
    ///
    /// [`GridError::OutOfBounds`] for a point outside the grid.
    pub fn set_blocked(&mut self, point: Point, blocked: bool) -> Result<(), GridError> {
        let cell = self.cell_to_edit(point)?;
        if self.free.get(point) != blocked {
            return Ok(());
        }
        self.free.set(point, !blocked);
        for near in neighborhood(point) {
            if let Some(cell) = self.shape.checked_cell(near) {
                self.exits[cell] = self.moves.exits_at(near, |point| self.is_free(point));
            }
        }
        if let Some(terrain) = &mut self.terrain {
            terrain.refresh_range(cell, &self.shape, &self.free);
        }
        self.record(Edit { point });
        Ok(())
    }

    /// Sets the cost of entering a cell: say 0.5 for road, 1 for grass and 3 for swamp. A wall
    /// stays a wall.
    ///
    /// # Errors
    ///
    /// [`GridError::OutOfBounds`] for a point outside the grid, and [`GridError::BadCost`] for a
    /// cost outside [`COSTS`](Self::COSTS).
    pub fn set_cost(&mut self, point: Point, cost: f64) -> Result<(), GridError> {
        let cell = self.cell_to_edit(point)?;
        if check_cost(point, cost)? == self.cell_cost(cell) {
            return Ok(());
        }
        let Self { shape, free, terrain, .. } = self;
        terrain
            .get_or_insert_with(|| Terrain::new(vec![1.0; shape.cells()], shape, free))
            .set(cell, cost, shape, free);
        self.record(Edit { point });
        Ok(())
    }

    /// The cells edited since `past`, unless that is forgotten or was never this grid's version.
    pub(crate) fn edits_since(&self, past: Version) -> Option<impl Iterator<Item = Point> + Clone> {
        Some(self.journal.since(past)?.map(|edit| edit.point))
    }

    fn record(&mut self, edit: Edit) {
        let version = self.journal.version();
        self.jumps.outdate(version);
        self.regions.outdate(version);
        self.census.outdate(version);
        self.journal.record([edit]);
    }

    fn cell_to_edit(&self, point: Point) -> Result<usize, GridError> {
        let Shape { width, height, .. } = self.shape;
        self.shape.checked_cell(point).ok_or(GridError::OutOfBounds { point, width, height })
    }
}

pub fn check_cost(point: Point, cost: f64) -> Result<f64, GridError> {
    if Grid::COSTS.contains(&cost) { Ok(cost) } else { Err(GridError::BadCost { point, cost }) }
}
