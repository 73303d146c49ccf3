//! Changing a grid in place.

use alloc::boxed::Box;
use alloc::vec;

use super::terrain::Terrain;
use super::topology::Topology;
use super::{Direction, Directions, Grid, GridError, Shape};
use crate::graph::{Travel, Version};
use crate::plane::{Point, Rect};

/// An entry of a grid's journal. No step changed but those among the cell and its neighbours.
#[derive(Clone, Copy)]
pub struct Edit {
    pub point: Point,
    pub kind: EditKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EditKind {
    /// The cell's cost, or whether it is a wall.
    Cell,
    /// A barrier from the cell.
    Barrier,
    /// A link from the cell or to it. Its other end has an entry too.
    Link,
}

impl Grid {
    /// Makes a cell a wall, or frees it. A freed cell has the cost that it was last given.
    ///
    /// # Errors
    ///
    /// [`GridError::OutOfBounds`] for a point outside the grid.
    #[inline]
    pub fn set_blocked(&mut self, point: Point, blocked: bool) -> Result<(), GridError> {
        let cell = self.cell_to_edit(point)?;
        if self.free.get(point) != blocked {
            return Ok(());
        }
        self.free.set(point, !blocked);
        self.refresh_ways_around(point);
        if let Some(terrain) = &mut self.terrain {
            terrain.refresh_range(cell, &self.shape, &self.free);
        }
        self.record(Edit { point, kind: EditKind::Cell });
        Ok(())
    }

    /// Sets the cost of entering a cell: say 0.5 for road, 1 for grass and 3 for swamp. A wall
    /// stays a wall.
    ///
    /// # Errors
    ///
    /// [`GridError::OutOfBounds`] for a point outside the grid, and [`GridError::BadCost`] for a
    /// cost outside [`COSTS`](Self::COSTS).
    #[inline]
    pub fn set_cost(&mut self, point: Point, cost: f64) -> Result<(), GridError> {
        let cell = self.cell_to_edit(point)?;
        if check_cost(point, cost)? == self.cell_cost(cell) {
            return Ok(());
        }
        let Self { shape, free, terrain, .. } = self;
        terrain
            .get_or_insert_with(|| Terrain::new(vec![1.0; shape.cells()], shape, free))
            .set(cell, cost, shape, free);
        self.record(Edit { point, kind: EditKind::Cell });
        Ok(())
    }

    /// Forbids or allows the straight step from one cell to the next, in that direction only.
    ///
    /// One barrier makes a ledge or a conveyor, and one each way a fence or a thin wall. It also
    /// closes the diagonals that it stands in the way of: see [`Moves`](crate::Moves).
    ///
    /// ```
    /// let mut grid = starpath::Grid::new(2, 1)?;
    /// grid.set_barrier((1, 0), (0, 0), true)?;
    /// assert!(grid.is_reachable((0, 0), (1, 0)) && !grid.is_reachable((1, 0), (0, 0)));
    /// # Ok::<(), starpath::GridError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GridError::OutOfBounds`] for a point outside the grid, and [`GridError::NotSideBySide`]
    /// unless the cells share a side.
    #[doc(alias("fence", "thin wall", "ledge", "one-way"))]
    #[inline]
    pub fn set_barrier(&mut self, from: Point, to: Point, barred: bool) -> Result<(), GridError> {
        let (cell, _) = (self.cell_to_edit(from)?, self.cell_to_edit(to)?);
        let direction = Direction::between(from, to).filter(|direction| !direction.is_diagonal());
        let direction = direction.ok_or(GridError::NotSideBySide { from, to })?;
        if self.barred(from).has(direction) == barred {
            return Ok(());
        }
        self.topology_mut().set_barrier(cell, direction, barred);
        for near in Rect::of(from).grown(1).within(self.shape.bounds()).points() {
            let (cell, is_near) = (self.shape.cell(near), self.has_barrier_around(near));
            self.topology_mut().set_near_barrier(cell, is_near);
        }
        self.refresh_ways_around(from);
        self.record(Edit { point: from, kind: EditKind::Barrier });
        Ok(())
    }

    /// Adds a one-way edge between any two cells at a `cost`, or removes it if that is `None`.
    ///
    /// Links make stairs, lifts and teleporters. Floors lie side by side on one grid, with walls
    /// between them and links across. A link costs the same whatever its cells cost, and cannot be
    /// used while either is a wall. [`takes_link`](Self::takes_link) finds the links in a path.
    ///
    /// ```
    /// let mut grid: starpath::Grid = "..#..".parse()?;
    /// grid.set_link((1, 0), (4, 0), Some(0.5))?;
    ///
    /// let path = starpath::find_path(&grid, (0, 0), (3, 0))?;
    /// assert_eq!((path.nodes(), path.cost()), (&[(0, 0), (1, 0), (4, 0), (3, 0)][..], 2.5));
    /// assert!(grid.takes_link((1, 0), (4, 0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GridError::OutOfBounds`] for a point outside the grid, and [`GridError::BadLinkCost`] for
    /// a cost outside [`COSTS`](Self::COSTS).
    #[doc(alias("portal", "teleporter", "stairs", "floors", "off-mesh link"))]
    #[inline]
    pub fn set_link(&mut self, from: Point, to: Point, cost: Option<f64>) -> Result<(), GridError> {
        let cells = [self.cell_to_edit(from)?, self.cell_to_edit(to)?];
        if let Some(cost) = cost.filter(|cost| !Self::COSTS.contains(cost)) {
            return Err(GridError::BadLinkCost { from, to, cost });
        }
        if self.link_cost(from, to) == cost {
            return Ok(());
        }
        let topology = self.topology_mut();
        topology.links.set(from, to, cost);
        topology.refresh_link_mark(cells[0], from);
        topology.refresh_link_mark(cells[1], to);
        self.record(Edit { point: from, kind: EditKind::Link });
        self.record(Edit { point: to, kind: EditKind::Link });
        Ok(())
    }

    /// Says which cells are unexplored, before anything has been made from the grid.
    #[cfg(feature = "ros")]
    pub(crate) fn mark_unexplored(&mut self, is_unexplored: impl Fn(Point) -> bool) {
        let cells = self.unexplored.insert(self.free.clone());
        self.shape.points().for_each(|point| cells.set(point, is_unexplored(point)));
    }

    #[cfg(feature = "ros")]
    pub(crate) fn set_unexplored(&mut self, point: Point, is_unexplored: bool) {
        if let Some(cells) =
            self.unexplored.as_mut().filter(|cells| cells.get(point) != is_unexplored)
        {
            cells.set(point, is_unexplored);
            self.record(Edit { point, kind: EditKind::Cell });
        }
    }

    fn topology_mut(&mut self) -> &mut Topology {
        self.topology.get_or_insert_with(|| Box::new(Topology::new(&self.exits)))
    }

    /// Whether some barrier has both its cells among a point and the eight around it.
    #[inline]
    fn has_barrier_around(&self, point: Point) -> bool {
        let block = Rect::of(point).grown(1);
        block.points().any(|from| self.barred(from).iter().any(|to| block.contains(to.step(from))))
    }

    /// Works out afresh the steps out of, and into, a point and the eight around it.
    #[inline]
    fn refresh_ways_around(&mut self, (x, y): Point) {
        let rows = [-2, -1, 0, 1, 2].map(|dy| self.free.run((x - 2, y + dy), 5));
        for (dy, rows) in (-1..).zip(rows.windows(3)) {
            for dx in -1..=1 {
                let near = (x + dx, y + dy);
                if let Some(cell) = self.shape.checked_cell(near) {
                    let block = [0, 1, 2].map(|row| rows[row] >> (dx + 1));
                    self.set_ways(cell, near, Directions::around(block).kept_if(block[1] & 2 != 0));
                }
            }
        }
    }

    #[inline]
    pub(super) fn refresh_ways(&mut self, cell: usize, point @ (x, y): Point) {
        let block = [-1, 0, 1].map(|dy| self.free.run((x - 1, y + dy), 3));
        self.set_ways(cell, point, Directions::around(block).kept_if(self.free.get(point)));
    }

    /// Sets the steps of a cell that has these `free` neighbours, of which a wall has none.
    #[inline(always)]
    fn set_ways(&mut self, cell: usize, point: Point, free: Directions) {
        let free = self.hexagons.map_or(free, |stagger| free & stagger.neighbors(point));
        self.exits[cell] = self.ways_among(point, free, Travel::Forward);
        if self.topology.is_some() {
            self.topology_mut().entries[cell] = self.ways_among(point, free, Travel::Backward);
        }
    }

    /// The edits since `past`, unless that is forgotten or was never this grid's version.
    pub(crate) fn journal_since(
        &self,
        past: Version,
    ) -> Option<impl ExactSizeIterator<Item = Edit> + Clone> {
        self.journal.since(past)
    }

    /// Makes the journal keep at least so many edits.
    pub(crate) fn remember_at_least(&mut self, edits: usize) {
        self.journal.raise_capacity(edits.min(self.shape.cells()));
    }

    /// The cells edited since `past`, unless that is forgotten or was never this grid's version.
    pub(crate) fn edits_since(&self, past: Version) -> Option<impl Iterator<Item = Point> + Clone> {
        Some(self.journal.since(past)?.map(|edit| edit.point))
    }

    #[inline]
    fn record(&mut self, edit: Edit) {
        let version = self.journal.version();
        self.jumps.outdate(version);
        self.regions.outdate(version);
        self.census.outdate(version);
        if let Some(topology) = &mut self.topology {
            topology.summary.outdate(version);
        }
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
