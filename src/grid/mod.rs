//! Square cells, each free or a wall, each with a cost.
//!
//! The files here are the map itself. [`geometry`] measures it, and [`search`] searches it.

mod as_graph;
mod build;
mod direction;
mod edit;
mod error;
pub(crate) mod geometry;
mod heuristic;
mod links;
mod moves;
mod regions;
pub(crate) mod search;
mod shape;
mod stagger;
mod terrain;
mod tiling;
mod topology;
mod view;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;

pub(crate) use build::shape_of;
pub(crate) use direction::{Arrival, Direction, Directions};
#[cfg(feature = "ros")]
pub(crate) use edit::check_cost;
pub(crate) use edit::{Edit, EditKind};
pub use error::GridError;
pub use heuristic::{GridLike, Heuristic, Lattice};
pub use moves::Moves;
pub(crate) use moves::{DIAGONAL, LENGTHS, step_cost};
pub(crate) use shape::Shape;
pub(crate) use stagger::Stagger;
pub(crate) use tiling::Tiling;
pub(crate) use topology::Marks;
pub use view::GridView;

use self::regions::Regions;
use self::search::{Census, JumpTable};
use self::terrain::Terrain;
use self::topology::Topology;
use crate::graph::{Journal, Travel};
use crate::lattice::{Bits, CostRange, Derived, Word};
use crate::memory::{Pool, Scratch};
use crate::plane::Point;

/// A map of square cells, each free or a wall, each with a cost.
///
/// A step costs its length, 1 or √2, times the cost of the cell that it enters.
/// [Barriers](Self::set_barrier) take steps away, and [links](Self::set_link) add edges. Any number
/// of threads may search one grid at once.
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
    /// For the grid inside a map of hexagons, which cells are neighbours.
    pub(crate) hexagons: Option<Stagger>,
    free: Bits,
    /// Each cell's [`Moves::exits`]. A wall has none.
    exits: Vec<Directions>,
    /// Absent until some cell costs other than 1.
    terrain: Option<Terrain>,
    /// Absent until there is a barrier or a link.
    topology: Option<Box<Topology>>,
    /// For a robot's map, the cells of which nothing is known.
    pub(crate) unexplored: Option<Bits>,
    journal: Journal<Edit>,
    jumps: Derived<JumpTable>,
    regions: Derived<Regions>,
    census: Derived<Census>,
    pool: Pool<Scratch<Point, f64>>,
}

// A search's word holds the cheapest step, and a path of diagonals through every cell at its dearest.
const _: () = assert!(Word::FLOOR <= *Grid::COSTS.start());
const _: () = assert!(*Grid::COSTS.end() * DIAGONAL * (Grid::MAX_CELLS as f64) < Word::CEILING);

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

    #[inline]
    pub(crate) fn is_unexplored(&self, point: Point) -> bool {
        self.unexplored.as_ref().is_some_and(|cells| cells.get(point))
    }

    #[inline(always)]
    pub(crate) fn cell_cost(&self, cell: usize) -> f64 {
        self.terrain.as_ref().map_or(1.0, |terrain| terrain.costs[cell])
    }

    /// A cell's legal moves; under `Four`, those that `Eight` would allow.
    #[inline(always)]
    pub(crate) fn exits(&self, cell: usize) -> Directions {
        self.exits[cell]
    }

    #[inline]
    pub(crate) fn free_cells(&self) -> &Bits {
        &self.free
    }

    /// Whether [`is_reachable`](Self::is_reachable) can answer without going over the whole grid.
    #[inline]
    pub(crate) fn has_regions(&self) -> bool {
        self.regions.is_built(&self.journal)
    }

    /// Whether every free cell costs the same.
    #[inline]
    pub(crate) fn is_uniform(&self) -> bool {
        self.varied_terrain().is_none()
    }

    /// Whether a step from the cell can enter ground of another cost.
    #[inline(always)]
    pub(crate) fn is_border(&self, cell: usize) -> bool {
        self.terrain.as_ref().is_some_and(|terrain| terrain.borders[cell].meets(self.exits[cell]))
    }

    /// The steps that can be taken from a cell.
    #[inline(always)]
    pub(crate) fn legal_moves(&self, cell: usize) -> Directions {
        self.exits[cell] & self.moves.allowed()
    }

    /// The directions from which a step can be taken into a cell.
    #[inline(always)]
    pub(crate) fn legal_entries(&self, cell: usize) -> Directions {
        self.ways(Travel::Backward)[cell] & self.moves.allowed()
    }

    /// The cost of the step from one point to another, if there is such a step.
    #[inline]
    pub(crate) fn step_between(&self, from: Point, to: Point) -> Option<f64> {
        let direction = Direction::between(from, to)?;
        let is_legal = self.legal_moves(self.shape.checked_cell(from)?).has(direction);
        is_legal.then(|| moves::step_cost(self.cell_cost(self.shape.cell(to)), direction))
    }

    /// The range of the free cells' costs.
    #[inline]
    pub(crate) fn cost_range(&self) -> CostRange {
        let range = self.terrain.as_ref().map(Terrain::range);
        range.filter(|&range| range != CostRange::EMPTY).unwrap_or(CostRange::of(1.0))
    }

    /// A digest that equal grids share. It is part of a stored form, so it must never change.
    #[cfg(feature = "serde")]
    pub(crate) fn fingerprint(&self) -> [u32; 2] {
        let pack = |(x, y): Point| (y as u64) << 32 | x as u64;
        let header = [
            pack((self.width(), self.height())),
            self.moves as u64,
            self.cost_range().cheapest.to_bits(),
        ];
        let free = (0..self.height()).flat_map(|y| self.free.row(y)).copied();
        let varied = self.varied_terrain().into_iter().flat_map(|_| self.shape.points());
        let costs = varied.filter_map(|point| self.cost_at(point)).map(f64::to_bits);
        let barriers = self.barriers().flat_map(|(from, to)| [pack(from), pack(to)]);
        let links =
            self.links().flat_map(|(from, to, cost)| [pack(from), pack(to), cost.to_bits()]);
        crate::digest::digest(
            header.into_iter().chain(free).chain(costs).chain(barriers).chain(links),
        )
    }

    /// The terrain, unless every free cell costs the same.
    #[inline]
    fn varied_terrain(&self) -> Option<&Terrain> {
        self.terrain.as_ref().filter(|terrain| terrain.range().is_varied())
    }
}

/// Grids are equal if they have the same moves, walls, barriers and links, and the same costs in
/// free cells.
impl PartialEq for Grid {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.shape, self.moves) == (other.shape, other.moves)
            && self.free == other.free
            && self.barriers().eq(other.barriers())
            && self.links().eq(other.links())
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
