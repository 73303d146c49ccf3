//! A cost for each voxel, in memory only for the bricks where some is not 1.

use super::bricks::BRICK;
use crate::bit_set::set_bits;
use crate::lattice::{CostRange, RangeTree};
use crate::memory::{Id, Pages};

#[derive(Clone)]
pub struct Terrain {
    costs: Pages<f64, BRICK>,
    /// Over the bricks.
    ranges: RangeTree,
}

/// The range of each brick, given its free voxels.
fn range_of(costs: &Pages<f64, BRICK>, free: impl Fn(usize) -> u64) -> impl Fn(usize) -> CostRange {
    move |brick| {
        // In a blank brick, one voxel speaks for all.
        let voxels =
            set_bits(free(brick)).take(if costs.is_blank(brick * BRICK) { 1 } else { BRICK });
        let costs = costs.onwards_from(brick * BRICK);
        voxels.map(|voxel| CostRange::of(costs[voxel])).fold(CostRange::EMPTY, CostRange::join)
    }
}

impl Terrain {
    pub fn new(bricks: usize, free: impl Fn(usize) -> u64) -> Self {
        let mut costs = Pages::default();
        costs.reset(1.0, 0);
        Self { ranges: RangeTree::new(bricks, range_of(&costs, free)), costs }
    }

    #[inline(always)]
    pub fn cost(&self, id: Id) -> f64 {
        *self.costs.get(id as usize)
    }

    /// Whether a brick has never had a cost set.
    #[inline(always)]
    pub fn is_blank(&self, brick: u32) -> bool {
        self.costs.is_blank(brick as usize * BRICK)
    }

    /// The range of the free voxels' costs.
    #[inline]
    pub fn range(&self) -> CostRange {
        self.ranges.range()
    }

    pub fn set(&mut self, id: Id, cost: f64) {
        self.costs.set(id as usize, cost);
    }

    /// Catches up with a voxel that has changed in cost, or between wall and free.
    pub fn refresh_range(&mut self, id: Id, free: impl Fn(usize) -> u64) {
        self.ranges.refresh(id as usize / BRICK, range_of(&self.costs, free));
    }
}
