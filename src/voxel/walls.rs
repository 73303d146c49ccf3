//! A bit for each voxel.

use alloc::vec;
use alloc::vec::Vec;

use super::Voxel;
use super::bricks::{BRICK, Bricks, FIRST_LAYERS, LAYERS, STRIDES};
use super::moves::BLOCK;
use crate::memory::Id;

#[derive(Clone, PartialEq)]
pub struct Walls {
    pub bricks: Bricks,
    /// A word for each brick. A wall is a set bit, so open space is memory that was never touched.
    pub words: Vec<u64>,
}

impl Walls {
    pub fn none(bricks: Bricks) -> Self {
        Self { bricks, words: vec![0; bricks.len()] }
    }

    #[inline(always)]
    pub fn has(&self, id: Id) -> bool {
        self.words[id as usize / BRICK] >> (id as usize % BRICK) & 1 == 1
    }

    pub fn toggle(&mut self, id: Id) {
        self.words[id as usize / BRICK] ^= 1 << (id as usize % BRICK);
    }

    /// The free voxels of a brick.
    #[inline]
    pub fn free_in(&self, brick: usize) -> u64 {
        !self.words[brick] & self.bricks.inside(self.bricks.place_of(brick as u32))
    }

    /// The bricks that hold the corners of the block round a voxel, as far as that is inside. Bit `n` of
    /// a corner's place says whether it is the far one along axis `n`.
    #[inline(always)]
    pub fn bricks_around(&self, voxel: Voxel) -> [u32; 8] {
        let (at, Bricks { size, counts }): ([i32; 3], _) = (voxel.into(), self.bricks);
        let near = at.map(|at| (at - 1).max(0) as u32 / 4);
        let reach = |axis: usize| (at[axis] + 1).min(size[axis] - 1) as u32 / 4 - near[axis];
        let [x, y, z] = [reach(0), reach(1) * counts[0], reach(2) * counts[0] * counts[1]];
        [0, x, y, x + y, z, x + z, y + z, x + y + z]
            .map(|offset| self.bricks.brick_at(near) + offset)
    }

    /// The free voxels of the block round one that is inside.
    #[inline(always)]
    pub fn block(&self, voxel: Voxel) -> u64 {
        let words = self.bricks_around(voxel).map(|brick| self.words[brick as usize]);
        let at: [i32; 3] = voxel.into();
        let mut inside = BLOCK;
        if (0..3).any(|axis| at[axis] == 0 || at[axis] == self.bricks.size[axis] - 1) {
            for axis in 0..3 {
                let outside = u64::from(at[axis] == 0)
                    | u64::from(at[axis] == self.bricks.size[axis] - 1) << (2 * STRIDES[axis]);
                inside &= !(outside * FIRST_LAYERS[axis]);
            }
        }
        if words.iter().fold(0, |any, word| any | word) == 0 {
            return inside;
        }
        // The last layers of one word, and then the first of the next.
        let splice = |axis: usize, near: u64, far: u64| {
            let skipped = (at[axis] - 1) as u32 % 4;
            let kept = LAYERS[axis][(4 - skipped) as usize];
            near >> (skipped * STRIDES[axis]) & kept
                | far.unbounded_shl((4 - skipped) * STRIDES[axis]) & !kept
        };
        let rows = [0, 2, 4, 6].map(|corner| splice(0, words[corner], words[corner + 1]));
        inside & !splice(2, splice(1, rows[0], rows[1]), splice(1, rows[2], rows[3]))
    }
}
