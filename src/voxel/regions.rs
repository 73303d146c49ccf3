//! Which voxels can reach which.
//!
//! A diagonal needs its whole box free, so steps through faces connect all that any steps do. Each brick
//! is split into *patches* that are connected inside it, and those are joined across the bricks' faces.

use alloc::vec::Vec;

use super::bricks::{BRICK, FIRST_LAYERS, STRIDES};
use super::walls::Walls;
use crate::lattice::UnionFind;
use crate::memory::Id;

pub struct Regions {
    /// The first patch of each brick. A row of open bricks shares one.
    firsts: Vec<u32>,
    /// The voxels of each patch.
    patches: Vec<u64>,
    joined: UnionFind,
}

/// The voxels of `free` that are connected to its lowest.
#[inline]
fn first_patch(free: u64) -> u64 {
    let mut patch = if free == u64::MAX { free } else { free & free.wrapping_neg() };
    loop {
        let grow = |axis: usize| {
            (patch & !FIRST_LAYERS[axis]) >> STRIDES[axis]
                | patch << STRIDES[axis] & !FIRST_LAYERS[axis]
        };
        match (patch | grow(0) | grow(1) | grow(2)) & free {
            grown if grown == patch => return patch,
            grown => patch = grown,
        }
    }
}

impl Regions {
    #[inline]
    pub fn new(walls: &Walls) -> Self {
        let (bricks, [columns, rows, layers]) = (&walls.bricks, walls.bricks.counts);
        let mut regions = Self {
            firsts: Vec::with_capacity(bricks.len()),
            patches: Vec::new(),
            joined: UnionFind::default(),
        };
        // Along each axis, the last two open bricks' patches that were joined.
        let mut last_joined = [(0, 0); 3];
        for (y, z) in (0..layers).flat_map(|z| (0..rows).map(move |y| (y, z))) {
            let mut follows_open_brick = false;
            for x in 0..columns {
                let (place, brick) = ([x, y, z], regions.firsts.len());
                let free = !walls.words[brick] & bricks.inside(place);
                let is_open = walls.words[brick] == 0;
                let shares_patch = follows_open_brick && regions.patches.last() == Some(&free);
                regions.firsts.push(regions.patches.len() as u32 - u32::from(shares_patch));
                let mut left = if shares_patch { 0 } else { free };
                while left != 0 {
                    let patch = first_patch(left);
                    regions.patches.push(patch);
                    regions.joined.add();
                    left &= !patch;
                }
                for axis in (usize::from(shares_patch)..3).filter(|&axis| place[axis] > 0) {
                    let other = brick - [1, columns, columns * rows][axis] as usize;
                    let pair = (regions.firsts[brick], regions.firsts[other]);
                    if !is_open || walls.words[other] != 0 {
                        regions.join_across(axis, (pair.0, free), (pair.1, walls.free_in(other)));
                    } else if core::mem::replace(&mut last_joined[axis], pair) != pair {
                        regions.joined.unite(pair.0, pair.1);
                    }
                }
                follows_open_brick = is_open;
            }
        }
        regions.joined.flatten();
        regions
    }

    /// The numbers and the voxels of the patches of a brick, from its first and its free voxels.
    #[inline]
    fn patches_of(patches: &[u64], (first, free): (u32, u64)) -> impl Iterator<Item = (u32, u64)> {
        (first..).zip(&patches[first as usize..]).scan(free, |left, (number, &patch)| {
            (core::mem::replace(left, *left & !patch) != 0).then_some((number, patch))
        })
    }

    /// Joins the patches of a brick to those that they touch in the one before it along an axis.
    #[inline]
    fn join_across(&mut self, axis: usize, brick: (u32, u64), before: (u32, u64)) {
        for (number, patch) in Self::patches_of(&self.patches, brick) {
            let touched = (patch & FIRST_LAYERS[axis]) << (3 * STRIDES[axis]);
            for (other, _) in
                Self::patches_of(&self.patches, before).filter(|other| other.1 & touched != 0)
            {
                self.joined.unite(number, other);
            }
        }
    }

    /// A number that two free voxels share if, and only if, they are connected.
    pub fn region(&self, id: Id) -> u32 {
        let (first, bit) = (self.firsts[id as usize / BRICK] as usize, 1 << (id as usize % BRICK));
        let place = self.patches[first..].iter().position(|patch| patch & bit != 0);
        self.joined.names()[first + place.expect("a free voxel is in a patch")]
    }
}
