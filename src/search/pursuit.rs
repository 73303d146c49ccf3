//! The aims of a search for a goal: a lean one, and one that honours every option.

use alloc::vec::Vec;

use super::best_first::{Aim, Visit};
use super::job::Plan;
use super::query::Goals;
use crate::cost::{lesser, path_rounding as rounding, saturating_add};
use crate::graph::Space;
use crate::memory::Id;
use crate::{Cost, SearchError};

/// Past this many goals, estimating the way to each takes longer than it saves.
const MOST_GOALS_ESTIMATED: usize = 64;

/// Refuses NaN. A negative estimate counts as zero, which is always as good.
#[inline(always)]
pub fn check_estimate<C: Cost>(estimate: C) -> Result<C, SearchError> {
    if estimate >= C::ZERO {
        Ok(estimate)
    } else if estimate < C::ZERO {
        Ok(C::ZERO)
    } else {
        Err(SearchError::BadEstimate)
    }
}

/// One goal, and no limit on cost.
pub struct ToGoal<N, F> {
    goal: N,
    /// Takes a node, the goal and the node's cost.
    priority: F,
}

impl<N, F> ToGoal<N, F> {
    #[inline(always)]
    pub fn new(goal: N, priority: F) -> Self {
        Self { goal, priority }
    }
}

impl<N: Eq, C, F: Fn(&N, &N, C) -> Result<C, SearchError>> Aim<N, C> for ToGoal<N, F> {
    #[inline(always)]
    fn priority(&mut self, _: Id, node: &N, cost: C) -> Result<Option<C>, SearchError> {
        (self.priority)(node, &self.goal, cost).map(Some)
    }

    #[inline(always)]
    fn visit(&mut self, _: Id, node: &N, _: C) -> Visit {
        if *node == self.goal { Visit::Stop } else { Visit::Expand }
    }
}

/// The closed node that lies nearest a goal.
#[derive(Clone, Copy)]
pub struct Approach<C> {
    pub id: Id,
    distance_then_cost: (C, C, C),
}

/// Any goals, with or without a limit on cost and a record of the closest approach.
pub struct Pursuit<'a, S: Space, P, E, R> {
    pub space: &'a S,
    pub goals: &'a Goals<S::Node, P>,
    pub plan: Plan,
    pub estimate: E,
    pub rank: R,
    pub limit: Option<S::Cost>,
    pub beyond_limit: &'a mut Vec<Id>,
    /// Present if the closest approach is wanted.
    pub closest: Option<&'a mut Option<Approach<S::Cost>>>,
}

/// The least that `measure` gives between a node and any of the goals.
#[inline(always)]
fn nearest<N, C: Cost>(
    node: &N,
    goals: &[N],
    measure: impl Fn(&N, &N) -> C,
) -> Result<C, SearchError> {
    let (first, others) = goals.split_first().unwrap_or((node, &[]));
    others.iter().try_fold(check_estimate(measure(node, first))?, |least, goal| {
        check_estimate(measure(node, goal)).map(|this| lesser(this, least))
    })
}

impl<S, P, E, R> Aim<S::Node, S::Cost> for Pursuit<'_, S, P, E, R>
where
    S: Space,
    P: Fn(&S::Node) -> bool,
    E: Fn(&S::Node, &S::Node) -> S::Cost,
    R: Fn(S::Cost, S::Cost) -> S::Cost,
{
    #[inline(always)]
    fn priority(
        &mut self,
        id: Id,
        node: &S::Node,
        cost: S::Cost,
    ) -> Result<Option<S::Cost>, SearchError> {
        let goals = self.goals.listed();
        let needs_estimate =
            self.plan.bound == f64::INFINITY || goals.len() <= MOST_GOALS_ESTIMATED;
        let estimate = match needs_estimate && !self.plan.quality.blind {
            true => nearest(node, goals, &self.estimate)?,
            false => S::Cost::ZERO,
        };
        if let Some(limit) = self.limit {
            // The closest approach may lie on a route that cannot reach the goal in budget.
            let is_floor = self.closest.is_none() && self.plan.quality.excess == 1.0;
            // A float estimate may be a hair high, which must not cut off a path that just fits.
            let floor = match rounding::<S::Cost>() {
                0.0 => estimate,
                _ => S::Cost::from_f64(estimate.to_f64() * 0.99),
            };
            if limit < if is_floor { saturating_add(cost, floor) } else { cost } {
                self.beyond_limit.push(id);
                return Ok(None);
            }
        }
        Ok(Some((self.rank)(cost, estimate)))
    }

    #[inline(always)]
    fn visit(&mut self, id: Id, node: &S::Node, cost: S::Cost) -> Visit {
        if self.goals.contains(node) {
            return Visit::Stop;
        }
        if let Some(closest) = &mut self.closest {
            let goals = self.goals.listed();
            // Where the estimate knows about walls, it says nothing of a goal that is walled off.
            let separation = match self.plan.quality.is_distance {
                true => Ok(S::Cost::ZERO),
                false => nearest(node, goals, |a, b| self.space.separation(a, b)),
            };
            let [separation, estimate] = [separation, nearest(node, goals, &self.estimate)];
            let distance_then_cost =
                (separation.unwrap_or(S::Cost::MAX), estimate.unwrap_or(S::Cost::MAX), cost);
            if closest.is_none_or(|best| distance_then_cost < best.distance_then_cost) {
                **closest = Some(Approach { id, distance_then_cost });
            }
        }
        Visit::Expand
    }
}
