//! The 26 moves, and which of them are worth taking.
//!
//! The 3 × 3 × 3 *block* round a voxel is a [word of voxels](super::bricks), and a move is the bit of the
//! voxel that it leads to. So a set of moves is a word too.
//!
//! A *canonical* path takes its most diagonal moves first, or with six moves, goes along the axes in
//! order. Every voxel has such a shortest path, so a search needs no other.

use super::Voxel;
use super::bricks::{FIRST_LAYERS, STRIDES};
use crate::cost::round_step;
use crate::grid::DIAGONAL;
use crate::lattice::Word;

/// Which steps a [`VoxelGrid`](super::VoxelGrid) allows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Moves {
    /// Through a face.
    Six,
    /// Through a face, an edge or a corner. Every voxel of the box that a step spans must be free.
    #[default]
    TwentySix,
}

/// √3, rounded up to 29 binary places, as [`DIAGONAL`] is.
const SPACE_DIAGONAL: f64 = 929_887_697.0 / (1 << 29) as f64;

/// The costs of steps along one, two and three axes into a voxel of this cost.
#[inline(always)]
pub fn step_costs(cost: f64) -> [f64; 3] {
    [1.0, DIAGONAL, SPACE_DIAGONAL].map(|length| round_step(cost * length))
}

/// How many bits a search's record needs to name a move.
pub const TAG_BITS: u32 = 5;
const TAGS: usize = 1 << TAG_BITS;

/// The bit of the middle of a block.
const CENTRE: u32 = 21;

pub const BLOCK: u64 = 0x0777_0777_0777;

/// The moves along one, two and three axes.
pub const BY_AXES: [u64; 3] = [0x0020_0252_0020, 0x0252_0505_0252, 0x0505_0000_0505];

#[derive(Clone, Copy)]
pub struct Move(pub u8);

impl Move {
    #[inline(always)]
    pub const fn offset(self) -> [i32; 3] {
        [(self.0 % 4) as i32 - 1, (self.0 / 4 % 4) as i32 - 1, (self.0 / 16) as i32 - 1]
    }

    const fn by([x, y, z]: [i32; 3]) -> Self {
        Self((CENTRE as i32 + x + 4 * y + 16 * z) as u8)
    }

    #[inline(always)]
    pub fn from(self, (x, y, z): Voxel) -> Voxel {
        let [dx, dy, dz] = self.offset();
        (x + dx, y + dy, z + dz)
    }

    #[inline(always)]
    pub const fn opposite(self) -> Self {
        Self(2 * CENTRE as u8 - self.0)
    }

    /// One less than the number of axes along which it goes.
    #[inline(always)]
    pub const fn rank(self) -> usize {
        (BY_AXES[1] >> self.0 & 1) as usize + 2 * (BY_AXES[2] >> self.0 & 1) as usize
    }

    #[inline(always)]
    pub const fn of_tag(tag: u8) -> Self {
        MOVE_OF_TAG[tag as usize % TAGS]
    }
}

/// The tag of a move.
impl From<Move> for u8 {
    #[inline(always)]
    fn from(step: Move) -> Self {
        TAG_OF_MOVE[step.0 as usize % 64]
    }
}

/// Moves take the tags in order, but for those that a [`Word`] reads as a start's or a link's. Those
/// stand for no move at all.
const MOVE_OF_TAG: [Move; TAGS] = {
    let (mut table, mut left, mut tag) = ([Move(CENTRE as u8); TAGS], BLOCK & !(1 << CENTRE), 0);
    while left != 0 {
        if tag & Word::TAG as u8 != Word::START_TAG && tag != Word::LINK_TAG {
            (table[tag as usize], left) = (Move(left.trailing_zeros() as u8), left & (left - 1));
        }
        tag += 1;
    }
    table
};

static TAG_OF_MOVE: [u8; 64] = {
    let (mut table, mut tag) = ([0; 64], 0);
    while tag < TAGS {
        table[MOVE_OF_TAG[tag].0 as usize] = tag as u8;
        tag += 1;
    }
    table
};

impl Moves {
    /// The moves that can be taken from the middle of a block whose `free` voxels are these.
    #[inline(always)]
    pub(super) fn legal(self, mut free: u64) -> u64 {
        // Along each axis in turn, an outer voxel stays only if the one inside it has.
        for axis in 0..3 {
            let inner = free & FIRST_LAYERS[axis] << STRIDES[axis];
            free &= inner | inner << STRIDES[axis] | inner >> STRIDES[axis];
        }
        free & self.allowed()
    }

    #[inline(always)]
    const fn allowed(self) -> u64 {
        if matches!(self, Self::Six) { BY_AXES[0] } else { BLOCK & !(1 << CENTRE) }
    }

    #[inline]
    pub(super) fn pruning(self) -> &'static [Pruning; TAGS] {
        static TABLES: [[Pruning; TAGS]; 2] =
            [Pruning::table(Moves::Six), Pruning::table(Moves::TwentySix)];
        &TABLES[self as usize]
    }
}

/// Which moves are needless after one arrival, where the ground is even.
#[derive(Clone, Copy)]
pub struct Pruning {
    /// Those that a canonical path can take where nothing is in the way.
    pub natural: u64,
    /// Those to a voxel that the parent is next to. Leaving these out is safe in any order of expansion.
    pub direct: u64,
    /// For each other move, the voxels that a better way from the parent to the same place needs free.
    pub bypasses: [u64; 43],
}

impl Pruning {
    const fn table(moves: Moves) -> [Self; TAGS] {
        let (mut table, mut entry) =
            ([Self { natural: BLOCK, direct: 0, bypasses: [0; 43] }; TAGS], 0);
        while entry < TAGS * TAGS {
            let (arrival, next) = (MOVE_OF_TAG[entry / TAGS], MOVE_OF_TAG[entry % TAGS]);
            if moves.allowed() >> arrival.0 & moves.allowed() >> next.0 & 1 == 1 {
                table[entry / TAGS].add(moves, arrival, next);
            }
            entry += 1;
        }
        table
    }

    const fn add(&mut self, moves: Moves, arrival: Move, next: Move) {
        let (a, b, parent) = (arrival.offset(), next.offset(), arrival.opposite().offset());
        // The first move of the canonical way from the parent to where `next` leads.
        let first = match moves {
            Moves::TwentySix => {
                [(a[0] + b[0]).signum(), (a[1] + b[1]).signum(), (a[2] + b[2]).signum()]
            }
            Moves::Six if next.0 == arrival.opposite().0 => [0; 3],
            Moves::Six if next.0.abs_diff(CENTRE as u8) < arrival.0.abs_diff(CENTRE as u8) => b,
            Moves::Six => a,
        };
        let middle = [parent[0] + first[0], parent[1] + first[1], parent[2] + first[2]];
        if Move::by(middle).0 as u32 == CENTRE {
            return;
        }
        self.natural &= !(1 << next.0);
        self.direct |= ((Move::by(middle).0 == next.0) as u64) << next.0;
        self.bypasses[next.0 as usize] = spanned(parent, middle) | spanned(middle, b);
    }
}

/// The voxels of the box between two of a block.
const fn spanned(from: [i32; 3], to: [i32; 3]) -> u64 {
    let (mut voxels, mut axis) = (BLOCK, 0);
    while axis < 3 {
        let (layer, stride) = (FIRST_LAYERS[axis], STRIDES[axis]);
        voxels &=
            layer << ((from[axis] + 1) as u32 * stride) | layer << ((to[axis] + 1) as u32 * stride);
        axis += 1;
    }
    voxels
}
