//! A grid of voxels as a graph.

use num_traits::Float;

use super::moves::{BLOCK, Move, step_costs};
use super::steps::Steps;
use super::{Moves, Voxel, VoxelGrid};
use crate::bit_set::set_bits;
use crate::cost::{greater, lesser};
use crate::graph::{Geometry, GraphSpace, Travel, Version};
use crate::grid::Lattice;
use crate::internal::Internal;
use crate::lattice::Spacing;
use crate::memory::{Order, Pool, Scratch};
use crate::search::{Kind, Quality};
use crate::{Endpoint, Finite, Graph, Heuristic, Reversible, SearchError};

impl VoxelGrid {
    #[inline]
    fn edges(&self, voxel: Voxel, travel: Travel) -> impl Iterator<Item = (Voxel, f64)> {
        let bricks = &self.walls.bricks;
        let moves =
            if bricks.contains(voxel) { self.moves.legal(self.walls.block(voxel)) } else { 0 };
        set_bits(moves).map(|bit| Move(bit as u8)).map(move |step| {
            let entered = if travel == Travel::Forward { step.from(voxel) } else { voxel };
            (step.from(voxel), step_costs(self.cost_of(bricks.id(entered)))[step.rank()])
        })
    }
}

impl Graph for VoxelGrid {
    type Node = Voxel;
    type Cost = f64;

    #[inline]
    fn neighbors(&self, &voxel: &Voxel) -> impl IntoIterator<Item = (Voxel, f64)> {
        self.edges(voxel, Travel::Forward)
    }

    #[inline]
    fn index(&self, &voxel: &Voxel) -> Option<usize> {
        self.walls.bricks.contains(voxel).then(|| self.walls.bricks.id(voxel) as usize)
    }

    #[inline]
    fn check(&self, &voxel: &Voxel, endpoint: Endpoint) -> Result<(), SearchError> {
        match self.is_free(voxel) {
            true => Ok(()),
            false if self.walls.bricks.contains(voxel) => {
                Err(SearchError::VoxelBlocked { endpoint, voxel })
            }
            false => Err(SearchError::VoxelOutOfBounds { endpoint, voxel, size: self.size() }),
        }
    }

    #[inline]
    fn version(&self) -> Version {
        self.journal.version()
    }

    #[inline]
    fn changes_since(&self, past: Version) -> Option<impl IntoIterator<Item = Voxel>> {
        // A step whose box holds a voxel has both its ends in the block round it.
        let block = |voxel| set_bits(BLOCK).map(move |bit| Move(bit as u8).from(voxel));
        Some(
            self.journal
                .since(past)?
                .flat_map(block)
                .filter(|&voxel| self.walls.bricks.contains(voxel)),
        )
    }

    #[inline]
    fn space(&self, order: Order, _: Internal) -> impl GraphSpace<Node = Voxel, Cost = f64> {
        Steps::new(self, order, Travel::Forward)
    }

    #[inline]
    fn geometry(&self, travel: Travel, _: Internal) -> impl Geometry<Voxel, f64> {
        let (range, (_, distance)) = (self.cost_range(), self.ruler(Heuristic::Diagonal, Internal));
        Spacing { range, distance, cost_at: |&voxel: &Voxel| self.cost_at(voxel), travel }
    }

    #[inline]
    fn pool(&self, _: Internal) -> Option<&Pool<Scratch<Voxel, f64>>> {
        Some(&self.pool)
    }
}

impl Reversible for VoxelGrid {
    #[inline]
    fn predecessors(&self, &voxel: &Voxel) -> impl IntoIterator<Item = (Voxel, f64)> {
        self.edges(voxel, Travel::Backward)
    }

    #[inline]
    fn backward_space(
        &self,
        order: Order,
        _: Internal,
    ) -> impl GraphSpace<Node = Voxel, Cost = f64> {
        Steps::new(self, order, Travel::Backward)
    }
}

impl Finite for VoxelGrid {
    fn all_nodes(&self) -> impl IntoIterator<Item = Voxel> {
        self.voxels_where(|brick| self.walls.free_in(brick))
    }
}

impl Lattice for VoxelGrid {
    #[inline]
    fn ruler(
        &self,
        heuristic: Heuristic,
        _: Internal,
    ) -> (Quality, impl Fn(&Voxel, &Voxel) -> f64) {
        let (cheapest, quality) = (self.cost_range().cheapest, Quality::consistent(Kind::Distance));
        let [straight, diagonal, space_diagonal] = step_costs(cheapest);
        // What the longest, the middle and the shortest side of the way are each multiplied by.
        let (quality, weights) = match (heuristic, self.moves) {
            (Heuristic::Zero, _) => (Quality::BLIND, [0.0; 3]),
            (Heuristic::Manhattan | Heuristic::Diagonal, Moves::Six) => (quality, [straight; 3]),
            (Heuristic::Manhattan, _) => {
                (Quality { excess: Float::sqrt(3.0), ..quality }, [straight; 3])
            }
            (Heuristic::Diagonal, _) => {
                (quality, [straight, diagonal - straight, space_diagonal - diagonal])
            }
            (Heuristic::Chebyshev | Heuristic::Euclidean, _) => (quality, [straight, 0.0, 0.0]),
        };
        let distance = {
            #[inline(always)]
            move |from: &Voxel, to: &Voxel| {
                let [x, y, z] = [(from.0, to.0), (from.1, to.1), (from.2, to.2)]
                    .map(|(a, b)| (f64::from(a) - f64::from(b)).abs());
                if heuristic == Heuristic::Euclidean {
                    return Float::sqrt(x * x + y * y + z * z) * cheapest;
                }
                let (low, high) = (lesser(x, y), greater(x, y));
                greater(high, z) * weights[0]
                    + greater(low, lesser(high, z)) * weights[1]
                    + lesser(low, z) * weights[2]
            }
        };
        (quality, distance)
    }
}
