//! Which voxels can reach which.
//!
//! A diagonal needs its whole box free, so steps through faces connect all that any steps do. Each brick
//! is split into *patches* that are connected inside it, and those are joined across the bricks' faces.
//!
//! Edits leave the patches as they are. An edited voxel becomes a set of its own, and joins those of its
//! neighbours. A new wall splits nothing if its neighbours stay connected in the block round it.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::Voxel;
use super::bricks::{BRICK, FIRST_LAYERS, STRIDES};
use super::moves::{BLOCK, BY_AXES, Move};
use super::walls::Walls;
use crate::bit_set::set_bits;
use crate::lattice::UnionFind;
use crate::memory::Id;

/// The regions are found anew after one edit for each so many bricks, when keeping up has taken about
/// as long as that will.
const BRICKS_PER_EDIT: usize = 32;

/// So many edits are kept up with however small the grid.
const FEW_EDITS: usize = 16;

/// The moves through a face.
const FACES: u64 = BY_AXES[0];

pub struct Regions {
    /// The first patch of each brick. A row of open bricks shares one.
    firsts: Vec<u32>,
    /// The voxels of each patch.
    patches: Vec<u64>,
    /// The set of each voxel that has been edited. These are numbered after the patches.
    edited: HashMap<Id, u32>,
    joined: UnionFind,
}

/// The voxels of `free` that are connected to the lowest of `seeds`.
#[inline]
fn first_patch(free: u64, seeds: u64) -> u64 {
    let mut patch = if free == u64::MAX { free } else { seeds & seeds.wrapping_neg() };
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
            edited: HashMap::new(),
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
                    let patch = first_patch(left, left);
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

    /// Catches up with edits to some voxels, unless there are too many or one may have split a region.
    #[inline]
    pub fn follow(&mut self, walls: &Walls, edits: &[Voxel]) -> Option<()> {
        let bricks = &walls.bricks;
        let followed = self.joined.names().len() - self.patches.len();
        if followed + edits.len() > FEW_EDITS + bricks.len() / BRICKS_PER_EDIT {
            return None;
        }
        // All of them count as free at first, whatever they were and are. Then the walls go up one by one.
        let mut opened = HashMap::new();
        for &voxel in edits {
            opened.insert(voxel, self.joined.add());
        }
        self.edited.extend(opened.iter().map(|(&voxel, &set)| (bricks.id(voxel), set)));
        let free_around = |voxel: Voxel, opened: &HashMap<Voxel, u32>| {
            let (free, is_opened) = (walls.block(voxel), |&bit: &usize| {
                opened.contains_key(&Move(bit as u8).from(voxel))
            });
            set_bits(BLOCK & !free).filter(is_opened).fold(free, |free, bit| free | 1 << bit)
        };
        for &voxel in edits {
            for bit in set_bits(free_around(voxel, &opened) & FACES) {
                let beside = self.set_of(bricks.id(Move(bit as u8).from(voxel)));
                self.joined.unite(opened[&voxel], beside);
            }
        }
        for &wall in edits.iter().filter(|&&voxel| walls.has(bricks.id(voxel))) {
            opened.remove(&wall);
            let free = free_around(wall, &opened);
            if free & FACES & !first_patch(free, free & FACES) != 0 {
                return None;
            }
        }
        Some(())
    }

    /// The set of a voxel that is free, or was edited.
    fn set_of(&self, id: Id) -> u32 {
        self.edited.get(&id).copied().unwrap_or_else(|| {
            let (first, bit) = (self.firsts[id as usize / BRICK], 1 << (id as usize % BRICK));
            let place = self.patches[first as usize..].iter().position(|patch| patch & bit != 0);
            first + place.expect("a free voxel is in a patch") as u32
        })
    }

    /// A number that two free voxels share if, and only if, they are connected.
    pub fn region(&self, id: Id) -> u32 {
        self.joined.name_of(self.set_of(id))
    }
}
