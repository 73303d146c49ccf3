//! The aim that honours every kind of goal and every option.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hash::Hash;

use super::bearings::{Bearings, are_few, less_toll};
use super::best_first::{Aim, Visit};
use super::end_costs::{Refusal, Tally};
use super::estimate::{Kind, Measure, least_estimate};
use super::goals::Goals;
use super::job::FinalCost;
use super::plan::{Plan, Steering};
use super::progress::Approach;
use super::ranking::Ranking;
use crate::cost::{is_float, lesser, saturating_add};
use crate::graph::Geometry;
use crate::memory::{Id, Store};
use crate::plane::{BoxTree, Cuboid, Rect};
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
    pub end_costs: Option<(&'a mut Tally<C>, FinalCost<'a, N, C>)>,
}

impl<N, C: Cost, P, G: Geometry<N, C>, M: Measure<N, C>, R> Pursuit<'_, N, C, P, G, M, R> {
    #[inline(always)]
    fn estimate(&self, node: &N) -> Result<C, SearchError> {
        match &self.end_costs {
            None => self.estimate_of_way(node),
            Some((tally, _)) => self.estimate_with_final_cost(node, tally),
        }
    }

    #[inline(never)]
    fn estimate_with_final_cost(&self, node: &N, tally: &Tally<C>) -> Result<C, SearchError> {
        let goals = self.goals.listed();
        // A link that is of no use on the way to the nearest goal may be on that to the cheapest.
        let is_asked = !self.plan.quality.is_blind()
            && self.bearings.compass.is_none()
            && self.geometry.portals().len() == 0;
        // Final costs say nothing of which node is nearest.
        if !is_asked || goals.is_empty() || !are_few(goals) || self.closest.is_some() {
            return Ok(saturating_add(self.estimate_of_way(node)?, tally.least));
        }
        let mut ends = goals.iter().zip(&tally.listed);
        ends.try_fold(C::MAX, |least, (goal, &last)| {
            Ok(lesser(saturating_add((self.measure)(node, goal)?, last), least))
        })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn estimate_of_way(&self, node: &N) -> Result<C, SearchError> {
        if let Some((compass, point)) =
            self.bearings.compass.as_ref().zip(self.geometry.point(node))
        {
            return Ok(C::from_f64(compass.estimate(point)));
        }
        if self.plan.quality.is_blind() {
            return Ok(C::ZERO);
        }
        if let Some(distance) = self.distance_to_cells(node) {
            return Ok(distance);
        }
        let goals = self.goals.listed();
        let is_asked = are_few(goals) || self.plan.steering == Steering::Nearest;
        if is_asked { least_estimate(&self.measure, node, goals) } else { Ok(C::ZERO) }
    }

    /// What stands in for a built-in heuristic on the way to a range of hexagons, or to many hexagons or voxels.
    #[inline(always)]
    fn distance_to_cells(&self, node: &N) -> Option<C> {
        self.geometry.step().filter(|_| self.plan.quality.kind != Kind::Custom)?;
        match self.goals {
            Goals::Near(near) => near.cost_from(node, &self.geometry),
            _ => self.bearings.boxes.as_ref().map(|boxes| self.nearest_in(boxes, node)),
        }
    }

    #[inline(never)]
    fn nearest_in(&self, boxes: &BoxTree, node: &N) -> C {
        let distance_to = |cells: &Cuboid| self.geometry.lower_bound_to(node, cells).to_f64();
        C::from_f64(boxes.least(distance_to, f64::INFINITY))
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

    /// Measures the closest approach so far again, since an edit may have changed the scale.
    #[inline(never)]
    pub fn measure_closest_again(&mut self, store: &impl Store<N, C>) {
        let Some(Some(best)) = self.closest.as_deref().copied() else { return };
        let (gap, _) = self.gap(store.node(best.id).borrow(), C::MAX);
        self.closest.iter_mut().for_each(|closest| **closest = Some(Approach { gap, ..best }));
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
        let (kind, goals) = (self.plan.quality.kind, self.goals.listed());
        let gap = match (self.goals, self.geometry.step()) {
            (Goals::Near(near), Some(_)) => near.cost_from(node, &self.geometry),
            // Neither of these says how near a goal is.
            (_, Some(_)) if matches!(kind, Kind::Blind | Kind::Landmarks) && are_few(goals) => {
                goals.iter().map(|goal| self.geometry.lower_bound(node, goal)).reduce(lesser)
            }
            (_, None) if kind == Kind::Blind => Some(C::ZERO),
            _ => self.distance_to_cells(node),
        };
        let gap = gap.or_else(|| least_estimate(&self.measure, node, goals).ok()).unwrap_or(C::MAX);
        // Nothing comes nearer to a wall than one step.
        let is_beside =
            self.geometry.step().is_some_and(|step| C::ZERO < gap && gap <= step && gap < best);
        let are_walls = || !goals.is_empty() && self.goals.least_toll(&self.geometry).is_none();
        (gap, is_beside && self.plan.quality.is_metric() && are_walls())
    }
}

impl<N, C: Cost, P, G: Geometry<N, C>, M: Measure<N, C>, R: Ranking<C>>
    Pursuit<'_, N, C, P, G, M, R>
{
    /// Whether a search with final costs may stop, now that a node has closed.
    #[inline]
    fn has_best_finish(&mut self, (id, node, cost): (Id, &N, C), is_goal: bool) -> bool {
        let Some((tally, final_cost)) = &mut self.end_costs else { return false };
        if is_goal {
            tally.finish_at((id, cost), final_cost(node), self.limit);
        }
        let Some(best) = tally.best.filter(|_| !matches!(tally.refusal, Some(Refusal::BadCost(_))))
        else {
            return matches!(tally.refusal, Some(Refusal::BadCost(_)));
        };
        if self.plan.bound == f64::INFINITY {
            return true;
        }
        if self.plan.quality.is_blind() || self.plan.steering == Steering::None {
            return saturating_add(cost, tally.least) >= best.total;
        }
        let rank = |cost, estimate| self.ranking.priority(cost, estimate);
        self.estimate(node).is_ok_and(|estimate| rank(cost, estimate) >= rank(best.total, C::ZERO))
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn priority(&mut self, id: Id, node: &N, cost: C) -> Result<Option<R::Priority>, SearchError> {
        let (estimate, toll) = (self.estimate(node)?, self.bearings.toll);
        let has_paid_toll = toll > C::ZERO && self.goals.contains(node, &self.geometry);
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

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit(&mut self, id: Id, node: &N, cost: C) -> Visit {
        let is_goal = self.goals.contains(node, &self.geometry);
        let is_done = match self.end_costs {
            None => is_goal,
            Some(_) => self.has_best_finish((id, node, cost), is_goal),
        };
        if is_done {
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
