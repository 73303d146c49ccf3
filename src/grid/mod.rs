//! Square cells, each free or a wall, each with a cost.

mod as_graph;
mod bits;
mod build;
mod cell_space;
mod cells;
mod derived;
mod error;
mod geometry;
mod heuristic;
mod jump;
mod legs;
mod moves;
mod pruning;
mod regions;
mod shape;
mod steps;
mod terrain;
mod tiling;
mod turning_points;
mod union_find;
mod view;
mod window;

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;

pub(crate) use bits::Bits;
pub(crate) use build::shape_of;
pub(crate) use cells::Cells;
pub use error::GridError;
pub use heuristic::{GridLike, Heuristic};
pub use jump::{Jps, find_path, jps};
pub(crate) use jump::{Landings, Scanner};
pub(crate) use legs::{STROKE, bend, last_step, trace_leg};
pub use moves::Moves;
pub(crate) use moves::{
    DIAGONAL, Direction, LENGTHS, Mask, direction_between, directions, opposite, step,
};
pub(crate) use pruning::{NOWHERE, canonical, is_corner};
pub(crate) use shape::Shape;
pub(crate) use tiling::Tiling;
pub(crate) use turning_points::turning_points;
pub(crate) use union_find::UnionFind;
pub use view::GridView;
pub(crate) use window::Window;

use self::derived::Derived;
use self::jump::{Census, JumpTable};
use self::moves::neighborhood;
use self::regions::Regions;
use self::terrain::{CostRange, Terrain};
use crate::graph::{Journal, Version};
use crate::memory::{Pool, Scratch};
use crate::plane::{Point, Rect};

/// A map of square cells, each free or a wall, each with a cost.
///
/// A step costs its length, 1 or √2, times the cost of the cell that it enters. Any number of
/// threads may search one grid at once.
///
/// ```
/// use starpath::{Grid, Heuristic, Moves, astar};
///
/// let mut grid = Grid::new(3, 2)?.with_moves(Moves::Four);
/// grid.set_blocked((1, 0), true)?;
/// grid.set_cost((1, 1), 3.0)?;
///
/// let path = astar(&grid, (0, 0), (2, 0), Heuristic::Manhattan, 1.0)?;
/// assert_eq!(path.cost(), 6.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Grid {
    pub(crate) shape: Shape,
    moves: Moves,
    free: Bits,
    /// Each cell's [`Moves::mask`], or zero for a wall.
    masks: Vec<Mask>,
    /// Absent until some cell costs other than 1.
    terrain: Option<Terrain>,
    /// The numbers of the cells that were edited.
    journal: Journal<u32>,
    jumps: Derived<JumpTable>,
    regions: Derived<Regions>,
    census: Derived<Census>,
    pool: Pool<Scratch<Point, f64>>,
}

impl Grid {
    /// The greatest width or height.
    pub const MAX_SIDE: i32 = 32_767;

    /// The greatest number of cells: 2²⁸.
    pub const MAX_CELLS: usize = 1 << 28;

    /// What a cell may cost. No path's cost can then overflow.
    pub const COSTS: RangeInclusive<f64> = 1e-12..=1e15;

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> i32 {
        self.shape.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> i32 {
        self.shape.height
    }

    /// Which steps are allowed.
    #[inline]
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// Whether the point is inside the grid and not a wall.
    #[inline]
    pub fn is_free(&self, point: Point) -> bool {
        self.shape.contains(point) && self.free.get(point)
    }

    /// The cost of a free cell, or `None` for a wall or a point outside.
    #[inline]
    pub fn cost_at(&self, point: Point) -> Option<f64> {
        self.is_free(point).then(|| self.cell_cost(self.shape.cell(point)))
    }

    /// Makes a cell a wall, or frees it. A freed cell has the cost that it was last given.
    pub fn set_blocked(&mut self, point: Point, blocked: bool) -> Result<(), GridError> {
        let cell = self.cell_to_edit(point)?;
        if self.free.get(point) != blocked {
            return Ok(());
        }
        self.free.set(point, !blocked);
        for near in neighborhood(point) {
            if let Some(cell) = self.shape.checked_cell(near) {
                self.masks[cell] = mask_at(self.moves, near, |point| self.is_free(point));
            }
        }
        if let Some(terrain) = &mut self.terrain {
            terrain.refresh_ranges(cell, &self.shape, &self.free);
        }
        self.record_edit(cell);
        Ok(())
    }

    /// Sets the cost of entering a cell, within [`COSTS`](Self::COSTS): say 0.5 for road, 1 for
    /// grass and 3 for swamp. A wall stays a wall.
    pub fn set_cost(&mut self, point: Point, cost: f64) -> Result<(), GridError> {
        let cell = self.cell_to_edit(point)?;
        if check_cost(point, cost)? == self.cell_cost(cell) {
            return Ok(());
        }
        let Self { shape, free, terrain, .. } = self;
        terrain
            .get_or_insert_with(|| Terrain::new(vec![1.0; shape.cells()], shape, free))
            .set(cell, cost, shape, free);
        self.record_edit(cell);
        Ok(())
    }

    /// The cells edited since `past`, unless that is forgotten or was never this grid's version.
    pub(crate) fn edits_since(&self, past: Version) -> Option<impl Iterator<Item = Point> + Clone> {
        Some(self.journal.since(past)?.map(|cell| self.shape.point(cell as usize)))
    }

    fn record_edit(&mut self, cell: usize) {
        self.jumps.outdate(self.journal.version());
        self.regions.outdate(self.journal.version());
        self.census.outdate(self.journal.version());
        self.journal.record([cell as u32]);
    }

    fn cell_to_edit(&self, point: Point) -> Result<usize, GridError> {
        let Shape { width, height, .. } = self.shape;
        self.shape.checked_cell(point).ok_or(GridError::OutOfBounds { point, width, height })
    }

    #[inline(always)]
    pub(crate) fn cell_cost(&self, cell: usize) -> f64 {
        self.terrain.as_ref().map_or(1.0, |terrain| terrain.costs[cell])
    }

    /// A cell's legal moves; under `Four`, those that `Eight` would allow.
    #[inline(always)]
    pub(crate) fn mask(&self, cell: usize) -> Mask {
        self.masks[cell]
    }

    #[inline]
    pub(crate) fn free_cells(&self) -> &Bits {
        &self.free
    }

    /// Whether every free cell costs the same.
    #[inline]
    pub(crate) fn is_uniform(&self) -> bool {
        self.varied_terrain().is_none()
    }

    /// Whether a step from the cell can enter ground of another cost.
    #[inline(always)]
    pub(crate) fn is_border(&self, cell: usize) -> bool {
        self.terrain.as_ref().is_some_and(|terrain| terrain.borders[cell] & self.masks[cell] != 0)
    }

    /// The steps that can be taken from a cell, which are also those that lead into it.
    #[inline(always)]
    pub(crate) fn legal_moves(&self, cell: usize) -> Mask {
        self.masks[cell] & self.moves.allowed()
    }

    /// The range of the free cells' costs.
    #[inline]
    pub(crate) fn cost_range(&self) -> CostRange {
        let range = self.terrain.as_ref().map(Terrain::range);
        range.filter(|&range| range != CostRange::EMPTY).unwrap_or(CostRange::of(1.0))
    }

    /// The terrain, unless every free cell costs the same.
    #[inline]
    fn varied_terrain(&self) -> Option<&Terrain> {
        self.terrain.as_ref().filter(|terrain| terrain.range().cheapest < terrain.range().dearest)
    }
}

fn check_cost(point: Point, cost: f64) -> Result<f64, GridError> {
    if Grid::COSTS.contains(&cost) { Ok(cost) } else { Err(GridError::BadCost { point, cost }) }
}

/// The mask of the cell at `point`, given which cells are free.
#[inline]
fn mask_at(moves: Moves, point: Point, is_free: impl Fn(Point) -> bool) -> Mask {
    if !is_free(point) {
        return 0;
    }
    moves.mask((0..8).fold(0, |free, to| free | Mask::from(is_free(step(point, to))) << to))
}

/// Grids are equal if they have the same moves and walls, and the same costs in free cells.
impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        (self.shape, self.moves) == (other.shape, other.moves)
            && self.free == other.free
            && ((self.terrain.is_none() && other.terrain.is_none())
                || self.shape.points().all(|point| self.cost_at(point) == other.cost_at(point)))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grid")
            .field("width", &self.width())
            .field("height", &self.height())
            .field("moves", &self.moves)
            .finish_non_exhaustive()
    }
}
