//! The stored form of a grid of voxels.

use alloc::format;
use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::FormatVersion;
use crate::voxel::{Moves, Voxel, VoxelGrid};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Moves")]
enum MoveNames {
    Six,
    TwentySix,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "VoxelGrid")]
struct StoredVoxelGrid {
    version: FormatVersion<1>,
    size: Voxel,
    #[serde(with = "MoveNames")]
    moves: Moves,
    /// Each brick that has any: its number, and the low and high halves of its bits.
    walls: Vec<[u32; 3]>,
    costs: Vec<(Voxel, f64)>,
}

impl Serialize for VoxelGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let bricks = (0..).zip(self.wall_words()).filter(|&(_, &word)| word != 0);
        let walls =
            bricks.map(|(brick, &word)| [brick, word as u32, (word >> 32) as u32]).collect();
        let (size, moves, costs) = (self.size(), self.moves(), self.costs().collect());
        StoredVoxelGrid { version: FormatVersion(1), size, moves, walls, costs }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for VoxelGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredVoxelGrid { size, moves, walls, costs, .. } =
            StoredVoxelGrid::deserialize(deserializer)?;
        let mut voxels =
            Self::new(size.0, size.1, size.2).map_err(D::Error::custom)?.with_moves(moves);
        for [brick, low, high] in walls {
            let misfit = || {
                D::Error::custom(format!(
                    "the walls of brick {brick} do not fit a grid of size {size:?}"
                ))
            };
            voxels
                .set_wall_word(brick as usize, u64::from(high) << 32 | u64::from(low))
                .ok_or_else(misfit)?;
        }
        costs
            .into_iter()
            .try_for_each(|(voxel, cost)| voxels.set_cost(voxel, cost))
            .map_err(D::Error::custom)?;
        Ok(voxels)
    }
}
