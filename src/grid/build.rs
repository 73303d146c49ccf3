//! Making a grid.

use alloc::vec;
use alloc::vec::Vec;

use super::edit::{Edit, check_cost};
use super::terrain::Terrain;
use super::{Direction, Directions, Grid, GridError, Moves, Shape, Stagger};
use crate::graph::Journal;
use crate::lattice::{Bits, Derived};
use crate::memory::Pool;
use crate::plane::Point;

impl Grid {
    /// A grid of free cells that each cost 1, with [`Moves::Eight`].
    ///
    /// # Errors
    ///
    /// [`GridError::Empty`] or [`GridError::TooLarge`] for a size that no grid can have.
    #[inline]
    pub fn new(width: i32, height: i32) -> Result<Self, GridError> {
        Self::from_fn(width, height, |_| false)
    }

    /// A grid with a wall wherever `is_wall` says so.
    ///
    /// ```
    /// let grid = starpath::Grid::from_fn(3, 2, |(x, y)| x == y)?;
    /// assert_eq!(grid.to_string(), "#..\n.#.");
    /// # Ok::<(), starpath::GridError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GridError::Empty`] or [`GridError::TooLarge`] for a size that no grid can have.
    pub fn from_fn(
        width: i32,
        height: i32,
        mut is_wall: impl FnMut(Point) -> bool,
    ) -> Result<Self, GridError> {
        Self::try_from_fn(Shape::new(width.into(), height.into())?, |point| Ok(is_wall(point)))
    }

    /// A grid from rows of 0 (free) and 1 (wall), top row first.
    ///
    /// ```
    /// let grid = starpath::Grid::from_rows([[0, 1, 0], [0, 0, 0]])?;
    /// assert_eq!(grid.to_string(), ".#.\n...");
    /// # Ok::<(), starpath::GridError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new), or [`GridError::Ragged`] or [`GridError::BadValue`].
    pub fn from_rows(rows: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Result<Self, GridError> {
        let rows: Vec<_> = rows.into_iter().take(Self::MAX_SIDE as usize + 1).collect();
        let rows: Vec<&[u8]> = rows.iter().map(AsRef::as_ref).collect();
        Self::try_from_fn(shape_of(&rows)?, |(x, y)| match rows[y as usize][x as usize] {
            value @ 0..=1 => Ok(value == 1),
            value => Err(GridError::BadValue { point: (x, y), value }),
        })
    }

    pub(crate) fn try_from_fn<E>(
        shape: Shape,
        mut is_wall: impl FnMut(Point) -> Result<bool, E>,
    ) -> Result<Self, E> {
        let mut free = Bits::full(shape.width, shape.height);
        let mut row = vec![0; (shape.width as usize).next_multiple_of(64)];
        for y in 0..shape.height {
            for (x, is_free) in (0..).zip(&mut row[..shape.width as usize]) {
                *is_free = u8::from(!is_wall((x, y))?);
            }
            free.keep_in_row(y, &row);
        }
        Ok(Self::of_free_cells(shape, Moves::default(), free))
    }

    fn of_free_cells(shape: Shape, moves: Moves, free: Bits) -> Self {
        let mut grid = Self {
            shape,
            moves,
            hexagons: None,
            free,
            exits: vec![Directions::NONE; shape.cells()],
            terrain: None,
            topology: None,
            unexplored: None,
            journal: new_journal(shape),
            jumps: Derived::default(),
            regions: Derived::default(),
            census: Derived::default(),
            pool: Pool::default(),
        };
        grid.compute_exits();
        grid
    }

    /// The same grid under another rule for moves.
    #[must_use]
    #[inline]
    pub fn with_moves(mut self, moves: Moves) -> Self {
        if moves != self.moves {
            self.moves = moves;
            self.compute_exits();
            self.apply_topology();
            self.become_another();
        }
        self
    }

    /// The same cells as hexagons. It must have no barriers or links.
    #[inline]
    pub(crate) fn staggered(self, stagger: Stagger) -> Self {
        let mut grid = Self { hexagons: Some(stagger), ..self.with_moves(Moves::EightSqueeze) };
        grid.shape
            .points()
            .zip(&mut grid.exits)
            .for_each(|(point, exits)| *exits &= stagger.neighbors(point));
        grid.become_another();
        grid
    }

    /// The same grid with every cell's cost set at once, which is quicker than
    /// [`set_cost`](Self::set_cost) on each.
    ///
    /// ```
    /// let grid = starpath::Grid::new(3, 1)?.with_costs(|(x, _)| f64::from(x + 1))?;
    /// assert_eq!(grid.to_string(), ".23");
    /// # Ok::<(), starpath::GridError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GridError::BadCost`] for a cost outside [`COSTS`](Self::COSTS).
    pub fn with_costs(mut self, mut cost: impl FnMut(Point) -> f64) -> Result<Self, GridError> {
        let mut costs = Vec::with_capacity(self.shape.cells());
        self.shape
            .points()
            .try_for_each(|point| check_cost(point, cost(point)).map(|cost| costs.push(cost)))?;
        let is_plain = costs.iter().all(|&cost| cost == 1.0);
        self.terrain = (!is_plain).then(|| Terrain::new(costs, &self.shape, &self.free));
        self.become_another();
        Ok(self)
    }

    /// A grid with the same costs, moves, barriers and links, and other walls.
    #[inline]
    pub(crate) fn with_free_cells(&self, free: Bits) -> Self {
        let terrain = self.terrain.as_ref().map(|terrain| terrain.among(&self.shape, &free));
        let topology = self.topology.clone();
        let mut grid =
            Self { terrain, topology, ..Self::of_free_cells(self.shape, self.moves, free) };
        grid.apply_topology();
        grid
    }

    /// Takes the steps that barriers forbid out of exits that were computed from the walls alone.
    #[inline]
    fn apply_topology(&mut self) {
        let Some(topology) = &mut self.topology else { return };
        topology.entries.copy_from_slice(&self.exits);
        for cell in 0..self.shape.cells() {
            if self.marks(cell).is_near_barrier() {
                self.refresh_ways(cell, self.shape.point(cell));
            }
        }
    }

    /// Cuts the grid off from all that was derived from it.
    fn become_another(&mut self) {
        self.journal = new_journal(self.shape);
        (self.jumps, self.regions, self.census) = Default::default();
    }

    /// Works through three rows of bytes at a time, which the compiler can vectorise.
    fn compute_exits(&mut self) {
        let (width, moves) = (self.shape.width as usize, self.moves);
        let mut rows = [(); 3].map(|()| vec![0_u8; width.next_multiple_of(64) + 2]);
        self.free.unpack_row(0, &mut rows[2][1..]);
        for (y, exits) in (0..).zip(self.exits.chunks_exact_mut(width)) {
            rows.rotate_left(1);
            if y + 1 < self.shape.height {
                self.free.unpack_row(y + 1, &mut rows[2][1..]);
            } else {
                rows[2].fill(0);
            }
            let shifted =
                |(dx, dy): (i32, i32)| &rows[(1 + dy) as usize][(1 + dx) as usize..][..width];
            let (here, around) = (shifted((0, 0)), Direction::ALL.map(|to| shifted(to.offset())));
            for x in 0..width {
                let free = (0..8).fold(0, |free, n| free | around[n][x] << n);
                exits[x] = moves.exits(Directions::from_bits(free)).kept_if(here[x] != 0);
            }
        }
    }
}

/// A journal that remembers about as many edits as are quicker to follow than to start afresh.
fn new_journal(shape: Shape) -> Journal<Edit> {
    /// Repairing the tables after one edit takes about as long as building them for so many cells.
    const CELLS_PER_EDIT: usize = 128;
    /// Enough for a frame's edits on the smallest grid, and at most a megabyte.
    const CAPACITY: (usize, usize) = (64, 1 << 16);
    Journal::with_capacity((shape.cells() / CELLS_PER_EDIT).clamp(CAPACITY.0, CAPACITY.1))
}

/// The shape of rows that must all be as long as the first.
pub(crate) fn shape_of(rows: &[&[u8]]) -> Result<Shape, GridError> {
    let expected = rows.first().map_or(0, |row| row.len());
    match rows.iter().position(|row| row.len() != expected) {
        Some(row) => Err(GridError::Ragged { row, length: rows[row].len(), expected }),
        None => Shape::new(expected as i64, rows.len() as i64),
    }
}
