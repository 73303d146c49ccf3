//! What a lattice whose cells are not squares tells a search.

use num_traits::Float;

use super::CostRange;
use crate::cost::round_step;
use crate::graph::{Geometry, Travel};
use crate::plane::{BallTree, Metric};

/// The most by which rounding its steps can raise a path's cost, relative to that cost.
pub const STEP_ROUNDING: f64 = 1e-9;

pub struct Spacing<D, F> {
    pub range: CostRange,
    /// The cost of crossing open ground of the cheapest kind.
    pub distance: D,
    /// The cost of a free cell.
    pub cost_at: F,
    pub travel: Travel,
}

impl<N, D: Fn(&N, &N) -> f64, F: Fn(&N) -> Option<f64>> Geometry<N, f64> for Spacing<D, F> {
    /// No cell has a point, so this serves only to show when the heuristics' scale has changed.
    #[inline(always)]
    fn metric(&self) -> Option<Metric> {
        Some(Metric::euclidean(self.range.cheapest))
    }

    #[inline(always)]
    fn lower_bound(&self, from: &N, to: &N) -> f64 {
        (self.distance)(from, to)
    }

    fn ball_tree(&self, nodes: &[N]) -> Option<BallTree> {
        Some(BallTree::new(nodes.len(), &|a, b| (self.distance)(&nodes[a], &nodes[b])))
    }

    #[inline]
    fn cost_into_range(&self, from: &N, to: &N, range: f64) -> Option<f64> {
        let within = Float::floor(range) * round_step(self.range.cheapest);
        Some(((self.distance)(from, to) - within).max(0.0))
    }

    /// A step pays for the cell that it enters, so going backwards nothing is paid for the goal.
    #[inline(always)]
    fn toll(&self, goal: &N) -> Option<f64> {
        let cost = (self.cost_at)(goal)?;
        Some(if self.range.is_dear(cost) && self.travel == Travel::Forward {
            round_step(cost) - round_step(self.range.cheapest)
        } else {
            0.0
        })
    }

    #[inline]
    fn rounded_limit(&self, limit: f64) -> f64 {
        limit * (1.0 + STEP_ROUNDING)
    }
}
