//! Grids of cubes, for things that fly or swim.
//!
//! ```
//! use starpath::voxel::{self, VoxelGrid};
//!
//! let mut voxels = VoxelGrid::new(100, 100, 100)?;
//! voxels.set_blocked((50, 0, 0), true)?;
//!
//! let path = voxel::find_path(&voxels, (0, 0, 0), (99, 0, 0))?;
//! assert_eq!(path.nodes().len(), 100);
//! assert!(voxel::shorten(&voxels, path.nodes())?.len() <= 4);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod as_graph;
mod bricks;
mod error;
mod lines;
mod moves;
mod regions;
mod steps;
mod terrain;
mod walls;

use alloc::vec::Vec;
use core::fmt;

pub use error::VoxelError;
pub use lines::shorten;
pub use moves::Moves;

use self::bricks::{BRICK, Bricks};
use self::regions::Regions;
use self::terrain::Terrain;
use self::walls::Walls;
use crate::bit_set::set_bits;
use crate::graph::Journal;
use crate::lattice::{CostRange, Derive, Derived, Numbering, Word};
use crate::memory::{Id, Pool, Scratch};
use crate::search::{check_ends, race};
use crate::{Grid, Heuristic, Path, SearchError};

/// A voxel's place: `(x, y, z)`, each counted from 0.
pub type Voxel = (i32, i32, i32);

/// Finding the regions takes about as long as one expansion for each so many bricks.
const BRICKS_PER_EXPANSION: usize = 16;

/// A box of voxels, each free or a wall, each with a cost. Walls take a bit a voxel, with each side
/// rounded up to a multiple of four.
///
/// A step costs its length, 1, √2 or √3, times the cost of the voxel that it enters. It tracks its
/// edits, and takes a [`Heuristic`]. `Diagonal` is the exact distance through open space; with 26 moves,
/// `Manhattan` overestimates by up to √3.
#[derive(Clone)]
pub struct VoxelGrid {
    walls: Walls,
    moves: Moves,
    /// Absent until some voxel costs other than 1.
    terrain: Option<Terrain>,
    journal: Journal<Voxel>,
    regions: Derived<Regions>,
    pool: Pool<Scratch<Voxel, f64>>,
}

const _: () = assert!(*Grid::COSTS.end() * 2.0 * (VoxelGrid::MAX_VOXELS as f64) < Word::CEILING);

impl VoxelGrid {
    /// The greatest number of voxels: 2³¹. No side may be longer than [`Grid::MAX_SIDE`].
    pub const MAX_VOXELS: u64 = 1 << 31;

    /// A grid of free voxels that each cost 1, with 26 moves.
    ///
    /// # Errors
    ///
    /// [`VoxelError::Empty`] or [`VoxelError::TooLarge`] for a size that no grid can have.
    #[inline]
    pub fn new(width: i32, height: i32, depth: i32) -> Result<Self, VoxelError> {
        Ok(Self {
            walls: Walls::none(Bricks::new((width, height, depth))?),
            moves: Moves::default(),
            terrain: None,
            journal: Journal::new(),
            regions: Derived::default(),
            pool: Pool::default(),
        })
    }

    /// The same grid under another rule for moves.
    #[must_use]
    #[inline]
    pub fn with_moves(self, moves: Moves) -> Self {
        if moves == self.moves { self } else { Self { moves, journal: Journal::new(), ..self } }
    }

    /// The width, height and depth.
    pub fn size(&self) -> Voxel {
        self.walls.bricks.size.into()
    }

    /// Which steps are allowed.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// Whether the voxel is inside the grid and not a wall.
    #[inline]
    pub fn is_free(&self, voxel: Voxel) -> bool {
        self.walls.bricks.contains(voxel) && !self.walls.has(self.walls.bricks.id(voxel))
    }

    /// The cost of a free voxel, or `None` for a wall or a voxel outside.
    #[inline]
    pub fn cost_at(&self, voxel: Voxel) -> Option<f64> {
        self.is_free(voxel).then(|| self.cost_of(self.walls.bricks.id(voxel)))
    }

    /// Makes a voxel a wall, or frees it. A freed voxel has the cost that it was last given.
    ///
    /// # Errors
    ///
    /// [`VoxelError::OutOfBounds`] for a voxel outside the grid.
    #[inline]
    pub fn set_blocked(&mut self, voxel: Voxel, blocked: bool) -> Result<(), VoxelError> {
        let id = self.id_to_edit(voxel)?;
        if self.walls.has(id) != blocked {
            self.walls.toggle(id);
            self.regions.outdate(self.journal.version());
            self.record(voxel, id);
        }
        Ok(())
    }

    /// Sets the cost of entering a voxel. Each brick of 4 × 4 × 4 that is given one takes 512 bytes.
    ///
    /// # Errors
    ///
    /// [`VoxelError::OutOfBounds`] for a voxel outside the grid, and [`VoxelError::BadCost`] for a cost
    /// outside [`Grid::COSTS`].
    #[inline]
    pub fn set_cost(&mut self, voxel: Voxel, cost: f64) -> Result<(), VoxelError> {
        let (id, walls) = (self.id_to_edit(voxel)?, &self.walls);
        if !Grid::COSTS.contains(&cost) {
            return Err(VoxelError::BadCost { voxel, cost });
        }
        if cost != self.cost_of(id) {
            let blank = || Terrain::new(walls.words.len(), |brick| walls.free_in(brick));
            self.terrain.get_or_insert_with(blank).set(id, cost);
            self.record(voxel, id);
        }
        Ok(())
    }

    /// Whether some path leads from `start` to `goal`. It is `false` if either is not free.
    ///
    /// The first call goes over the whole grid, a brick at a time. Later ones catch up with each
    /// edit, and go over it again only if a new wall may have cut a way off, or after very many edits.
    #[inline]
    pub fn is_reachable(&self, start: Voxel, goal: Voxel) -> bool {
        let region =
            |voxel| self.regions.get(self, &self.journal).region(self.walls.bricks.id(voxel));
        self.is_free(start) && self.is_free(goal) && region(start) == region(goal)
    }

    fn id_to_edit(&self, voxel: Voxel) -> Result<Id, VoxelError> {
        let id = self.walls.bricks.contains(voxel).then(|| self.walls.bricks.id(voxel));
        id.ok_or(VoxelError::OutOfBounds { voxel, size: self.size() })
    }

    #[inline]
    fn record(&mut self, voxel: Voxel, id: Id) {
        if let Some(terrain) = &mut self.terrain {
            terrain.refresh_range(id, |brick| self.walls.free_in(brick));
        }
        self.journal.record([voxel]);
    }

    #[inline(always)]
    fn cost_of(&self, id: Id) -> f64 {
        self.terrain.as_ref().map_or(1.0, |terrain| terrain.cost(id))
    }

    #[inline]
    fn cost_range(&self) -> CostRange {
        let range = self.terrain.as_ref().map(Terrain::range);
        range.filter(|&range| range != CostRange::EMPTY).unwrap_or(CostRange::of(1.0))
    }

    /// The voxels that `chosen` picks from each brick.
    fn voxels_where(&self, chosen: impl Fn(usize) -> u64) -> impl Iterator<Item = Voxel> {
        let ids = (0..self.walls.words.len())
            .flat_map(move |brick| set_bits(chosen(brick)).map(move |bit| brick * BRICK + bit));
        ids.map(|id| self.walls.bricks.cell_of(id as Id))
    }

    /// Each voxel whose cost is not 1, even if it is a wall, with that cost.
    pub(crate) fn costs(&self) -> impl Iterator<Item = (Voxel, f64)> {
        let is_priced =
            |brick| self.terrain.as_ref().is_some_and(|terrain| !terrain.is_blank(brick as u32));
        let priced = self.voxels_where(move |brick| if is_priced(brick) { u64::MAX } else { 0 });
        priced
            .map(|voxel| (voxel, self.cost_of(self.walls.bricks.id(voxel))))
            .filter(|&(_, cost)| cost != 1.0)
    }

    /// The walls of each brick.
    #[cfg(feature = "serde")]
    pub(crate) fn wall_words(&self) -> &[u64] {
        &self.walls.words
    }

    /// Sets the walls of a brick of a new grid, unless there is no such brick or they do not fit in it.
    #[cfg(feature = "serde")]
    pub(crate) fn set_wall_word(&mut self, brick: usize, word: u64) -> Option<()> {
        let fits = brick < self.walls.words.len() && word & !self.walls.free_in(brick) == 0;
        fits.then(|| self.walls.words[brick] = word)
    }
}

impl Derive<VoxelGrid, Voxel> for Regions {
    #[inline]
    fn build(voxels: &VoxelGrid) -> Self {
        Self::new(&voxels.walls)
    }

    fn repair(&mut self, voxels: &VoxelGrid, edits: impl Iterator<Item = Voxel>) {
        if self.follow(&voxels.walls, &Vec::from_iter(edits)).is_none() {
            *self = Self::build(voxels);
        }
    }
}

/// Grids are equal if they have the same moves and walls, and the same costs in free voxels.
impl PartialEq for VoxelGrid {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        let is_free = |&(voxel, _): &(Voxel, f64)| self.is_free(voxel);
        self.moves == other.moves
            && self.walls == other.walls
            && self.costs().filter(is_free).eq(other.costs().filter(is_free))
    }
}

impl fmt::Debug for VoxelGrid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("VoxelGrid")
            .field("size", &self.size())
            .field("moves", &self.moves)
            .finish_non_exhaustive()
    }
}

/// Finds a shortest path, by searching from each end in turn until either arrives.
///
/// An unreachable goal takes no longer than [`VoxelGrid::is_reachable`] would, to within a small factor.
///
/// # Errors
///
/// [`SearchError::NoPath`] if there is none, and [`SearchError::VoxelBlocked`] or
/// [`SearchError::VoxelOutOfBounds`] for an end that is not a free voxel.
#[inline]
pub fn find_path(
    voxels: &VoxelGrid,
    start: Voxel,
    goal: Voxel,
) -> Result<Path<Voxel, f64>, SearchError> {
    check_ends(voxels, &start, &goal)?;
    if voxels.regions.is_current() && !voxels.is_reachable(start, goal) {
        return Err(SearchError::NoPath { expanded: 0 });
    }
    let patience = voxels.walls.words.len() / BRICKS_PER_EXPANSION;
    race(voxels, (start, goal), Heuristic::Diagonal, |expanded| {
        expanded >= patience && !voxels.is_reachable(start, goal)
    })
}
