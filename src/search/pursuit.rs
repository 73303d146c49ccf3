//! The aim that honours every kind of goal and every option.

use alloc::vec::Vec;
use core::hash::Hash;

use super::bearings::{Bearings, are_few, less_toll};
use super::best_first::{Aim, Visit};
use super::estimate::{Measure, least_estimate};
use super::goals::Goals;
use super::plan::{Plan, Steering};
use super::progress::Approach;
use super::ranking::Ranking;
use crate::cost::{is_float, saturating_add};
use crate::graph::Geometry;
use crate::memory::Id;
use crate::plane::Rect;
use crate::{Cost, SearchError};

/// The share of a float estimate that is trusted under a limit on cost. The estimate and the path
/// round differently, which must not cut off a path that just fits. This covers `f32` over paths
/// of 100,000 edges, and still prunes nearly all that the estimate would.
const TRUSTED_SHARE: f64 = 0.99;

/// Any goals, with or without a limit on cost and a record of the closest approach.
pub struct Pursuit<'a, N, C, P, G, M, R> {
    pub goals: &'a Goals<N, P>,
    pub bearings: &'a Bearings<C>,
    pub geometry: G,
    pub plan: Plan,
    pub measure: M,
    pub ranking: R,
    pub limit: Option<C>,
    pub beyond_limit: &'a mut Vec<Id>,
    /// Present if the closest approach is wanted.
    pub closest: Option<&'a mut Option<Approach<C>>>,
}

impl<N, C: Cost, P, G: Geometry<N, C>, M: Measure<N, C>, R> Pursuit<'_, N, C, P, G, M, R> {
    #[inline(always)]
    fn estimate(&self, node: &N) -> Result<C, SearchError> {
        if let Some((compass, point)) =
            self.bearings.compass.as_ref().zip(self.geometry.point(node))
        {
            return Ok(C::from_f64(compass.estimate(point)));
        }
        let goals = self.goals.listed();
        if !self.plan.quality.is_blind()
            && (are_few(goals) || self.plan.steering == Steering::Nearest)
        {
            return least_estimate(&self.measure, node, goals);
        }
        Ok(C::ZERO)
    }

    /// The least that a path through a node can cost, as far as the limit is concerned.
    #[inline(always)]
    fn least_total(&self, cost: C, remaining: C) -> C {
        // The closest approach may lie on a route that cannot reach the goal within the limit.
        if self.closest.is_some() || self.plan.quality.excess > 1.0 {
            return cost;
        }
        let trusted = C::from_f64(remaining.to_f64() * TRUSTED_SHARE);
        saturating_add(cost, if is_float::<C>() { trusted } else { remaining })
    }

    /// How near a node is to the goals, if it is at least as near as `best`, and whether it is as
    /// near as any can be.
    #[inline(always)]
    fn gap(&self, node: &N, best: C) -> (C, bool) {
        if let Some((nearness, point)) =
            self.bearings.nearness.as_ref().zip(self.geometry.point(node))
        {
            let gap = nearness.goals.distance(Rect::of(point), best.to_f64().next_up());
            return (C::from_f64(gap), 0.0 < gap && gap <= nearness.least_gap);
        }
        if self.plan.quality.is_blind() {
            return (C::ZERO, false);
        }
        (least_estimate(&self.measure, node, self.goals.listed()).unwrap_or(C::MAX), false)
    }
}

impl<N, C, P, G, M, R> Aim<N, C> for Pursuit<'_, N, C, P, G, M, R>
where
    N: Eq + Hash,
    C: Cost,
    P: Fn(&N) -> bool,
    G: Geometry<N, C>,
    M: Measure<N, C>,
    R: Ranking<C>,
{
    type Priority = R::Priority;

    #[inline(always)]
    fn priority(&mut self, id: Id, node: &N, cost: C) -> Result<Option<R::Priority>, SearchError> {
        let (estimate, toll) = (self.estimate(node)?, self.bearings.toll);
        let has_paid_toll = toll > C::ZERO && self.goals.contains(node);
        if let Some(limit) = self.limit {
            let remaining = if has_paid_toll { estimate } else { saturating_add(estimate, toll) };
            if self.least_total(cost, remaining) > limit {
                self.beyond_limit.push(id);
                return Ok(None);
            }
        }
        let cost = if has_paid_toll { less_toll(cost, toll) } else { cost };
        let estimate = if self.plan.steering == Steering::None { C::ZERO } else { estimate };
        Ok(Some(self.ranking.priority(cost, estimate)))
    }

    #[inline(always)]
    fn visit(&mut self, id: Id, node: &N, cost: C) -> Visit {
        if self.goals.contains(node) {
            return Visit::Stop;
        }
        let Some(best) = self.closest.as_deref().copied() else { return Visit::Expand };
        let (gap, is_final) = self.gap(node, best.map_or(C::MAX, |best| best.gap));
        if let Some(closest) = &mut self.closest
            && best.is_none_or(|best| (gap, cost) < (best.gap, best.cost))
        {
            **closest = Some(Approach { id, gap, cost, is_final });
            if is_final {
                return Visit::Stop;
            }
        }
        Visit::Expand
    }
}
