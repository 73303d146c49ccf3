//! What a lattice whose cells are not squares tells a search.

use super::{CostRange, round_step};
use crate::graph::Geometry;
use crate::plane::Metric;

/// The most by which rounding its steps can raise a path's cost, relative to that cost.
pub const STEP_ROUNDING: f64 = 1e-9;

pub struct Spacing<D, F> {
    pub range: CostRange,
    /// The cost of crossing open ground of the cheapest kind.
    pub distance: D,
    /// What a step into a cell pays for it, if it is free.
    pub cost_into: F,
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

    #[inline(always)]
    fn toll(&self, goal: &N) -> Option<f64> {
        let cost = (self.cost_into)(goal)?;
        Some(if self.range.is_dear(cost) {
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
