//! Numbering voxels by *bricks* of 4 × 4 × 4, so that a word holds a brick's walls and a page its records.
//!
//! In a word of voxels, that at `(x, y, z)` is bit `x + 4y + 16z`.

use super::moves::{Move, TAG_BITS};
use super::{Voxel, VoxelError, VoxelGrid};
use crate::Grid;
use crate::lattice::Numbering;
use crate::memory::Id;

/// How many voxels a brick has.
pub const BRICK: usize = 64;

/// How far a step along each axis moves a voxel's bit.
pub const STRIDES: [u32; 3] = [1, 4, 16];

/// For each axis, the voxels of a word that lie first along it.
pub const FIRST_LAYERS: [u64; 3] = [0x1111_1111_1111_1111, 0x000F_000F_000F_000F, 0xFFFF];

/// A size that is within the limits.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Bricks {
    pub size: [i32; 3],
    /// How many bricks there are along each axis.
    pub counts: [u32; 3],
}

impl Bricks {
    #[inline]
    pub fn new(size: Voxel) -> Result<Self, VoxelError> {
        let sides: [i32; 3] = size.into();
        if sides.iter().any(|&side| side < 1) {
            return Err(VoxelError::Empty { size });
        }
        let voxels = || sides.iter().map(|&side| side as u64).product::<u64>();
        if sides.iter().any(|&side| side > Grid::MAX_SIDE) || voxels() > VoxelGrid::MAX_VOXELS {
            return Err(VoxelError::TooLarge { size });
        }
        // Rounding up to whole bricks at most doubles the largest grid, so every id fits 32 bits.
        Ok(Self { size: sides, counts: sides.map(|side| (side as u32).div_ceil(4)) })
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        (self.counts[0] * self.counts[1] * self.counts[2]) as usize
    }

    #[inline(always)]
    pub fn contains(&self, (x, y, z): Voxel) -> bool {
        let [width, height, depth] = self.size;
        ((x as u32) < width as u32) & ((y as u32) < height as u32) & ((z as u32) < depth as u32)
    }

    #[inline(always)]
    pub fn brick_at(&self, [x, y, z]: [u32; 3]) -> u32 {
        z.wrapping_mul(self.counts[1]).wrapping_add(y).wrapping_mul(self.counts[0]).wrapping_add(x)
    }

    /// The number of a voxel, which means nothing unless it is inside.
    #[inline(always)]
    pub fn id(&self, (x, y, z): Voxel) -> Id {
        let [x, y, z] = [x as u32, y as u32, z as u32];
        self.brick_at([x / 4, y / 4, z / 4]) << 6 | (x % 4) | (y % 4) << 2 | (z % 4) << 4
    }

    #[inline(always)]
    pub fn place_of(&self, brick: u32) -> [u32; 3] {
        let row = brick / self.counts[0];
        [brick % self.counts[0], row % self.counts[1], row / self.counts[1]]
    }

    /// The voxels of the brick at `place` that are inside the grid.
    #[inline]
    pub fn inside(&self, place: [u32; 3]) -> u64 {
        let along =
            |axis: usize| LAYERS[axis][(self.size[axis] as u32 - 4 * place[axis]).min(4) as usize];
        along(0) & along(1) & along(2)
    }
}

/// By axis and count, the voxels of a word that lie in so many of the first layers along it.
pub static LAYERS: [[u64; 5]; 3] = {
    let (mut table, mut entry) = ([[0; 5]; 3], 0);
    while entry < 3 * 4 {
        let (axis, layer) = (entry / 4, entry % 4);
        table[axis][layer + 1] =
            table[axis][layer] | FIRST_LAYERS[axis] << (layer as u32 * STRIDES[axis]);
        entry += 1;
    }
    table
};

impl Numbering for Bricks {
    type Cell = Voxel;
    type Notes = ();

    const TAG: u64 = (1 << TAG_BITS) - 1;

    /// An array for this many takes 200 MB. A larger grid is nearly all sky that no search reaches.
    const MOST_FLAT: usize = 1 << 24;

    #[inline(always)]
    fn count(&self) -> usize {
        self.len().saturating_mul(BRICK)
    }

    #[inline(always)]
    fn cell_of(&self, id: Id) -> Voxel {
        let [x, y, z] = self.place_of(id >> 6);
        ((4 * x + id % 4) as i32, (4 * y + (id >> 2) % 4) as i32, (4 * z + (id >> 4) % 4) as i32)
    }

    #[inline]
    fn step_back(&self, id: Id, tag: u8) -> Id {
        self.id(Move::of_tag(tag).opposite().from(self.cell_of(id)))
    }
}
