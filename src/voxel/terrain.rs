//! A cost for each voxel, in memory only for the bricks where some is not 1.

use super::bricks::BRICK;
use crate::bit_set::set_bits;
use crate::lattice::{CostRange, RangeTree};
use crate::memory::{Id, Pages};

/// A page for each brick.
type Costs = Pages<f64, BRICK>;

#[derive(Clone)]
pub struct Terrain {
    costs: Costs,
    /// The range of each brick that is not blank, so that an edit reads only its own.
    of_bricks: Pages<CostRange, BRICK>,
    /// Over the bricks.
    ranges: RangeTree,
}

/// The range of each brick, given its free voxels.
fn range_of(
    costs: &Costs,
    of_bricks: &Pages<CostRange, BRICK>,
    free: impl Fn(usize) -> u64,
) -> impl Fn(usize) -> CostRange {
    move |brick| match costs.is_blank(brick * BRICK) {
        true if free(brick) == 0 => CostRange::EMPTY,
        true => CostRange::of(1.0),
        false => *of_bricks.get(brick),
    }
}

impl Terrain {
    #[inline]
    pub fn new(bricks: usize, free: impl Fn(usize) -> u64) -> Self {
        let (mut costs, mut of_bricks) = (Pages::default(), Pages::default());
        costs.reset(1.0, 0);
        of_bricks.reset(CostRange::EMPTY, 0);
        Self {
            ranges: RangeTree::new(bricks, range_of(&costs, &of_bricks, free)),
            costs,
            of_bricks,
        }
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

    #[inline]
    pub fn set(&mut self, id: Id, cost: f64) {
        self.costs.set(id as usize, cost);
    }

    /// Catches up with a voxel that has changed in cost, or between wall and free.
    pub fn refresh_range(&mut self, id: Id, free: impl Fn(usize) -> u64) {
        let brick = id as usize / BRICK;
        if !self.is_blank(brick as u32) {
            let costs = self.costs.onwards_from(brick * BRICK);
            let range = set_bits(free(brick))
                .map(|voxel| CostRange::of(costs[voxel]))
                .fold(CostRange::EMPTY, CostRange::join);
            self.of_bricks.set(brick, range);
        }
        self.ranges.refresh(brick, range_of(&self.costs, &self.of_bricks, free));
    }
}
