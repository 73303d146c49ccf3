//! Why a grid of voxels could not be made or edited.

use super::{Voxel, VoxelGrid};
use crate::Grid;

/// Why a [`VoxelGrid`] could not be made or edited. A refused edit changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum VoxelError {
    /// A side is less than 1.
    #[error("a grid needs at least one voxel each way, but its size is {size:?}")]
    Empty {
        /// The width, height and depth as given.
        size: Voxel,
    },
    /// The size is past [`Grid::MAX_SIDE`] or [`VoxelGrid::MAX_VOXELS`].
    #[error(
        "a grid of size {size:?} is too large: the limits are {} a side and {} voxels",
        Grid::MAX_SIDE,
        VoxelGrid::MAX_VOXELS
    )]
    TooLarge {
        /// The width, height and depth as given.
        size: Voxel,
    },
    /// A voxel lies outside the grid.
    #[error("the voxel {voxel:?} is out of bounds: the grid's size is {size:?}")]
    OutOfBounds {
        /// The voxel as given.
        voxel: Voxel,
        /// The grid's width, height and depth.
        size: Voxel,
    },
    /// A cost is outside [`Grid::COSTS`].
    #[error(
        "the voxel {voxel:?} cannot cost {cost:?}: a cost is from {:e} to {:e}, and a wall is made with `set_blocked`",
        Grid::COSTS.start(),
        Grid::COSTS.end()
    )]
    BadCost {
        /// The voxel.
        voxel: Voxel,
        /// The cost as given.
        cost: f64,
    },
}
