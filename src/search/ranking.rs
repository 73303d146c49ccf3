//! The ways to rank waiting nodes, which are all that the algorithms differ in.

use super::Estimate;
use crate::cost::{round_step, saturating_add};
use crate::memory::{Bands, Frontier, Frontiers, OpenList, Ties};
use crate::{Cost, Graph};

/// Turns a node's cost and estimate into its priority, and chooses the frontier that sorts by it.
pub trait Ranking<C: Cost>: Copy {
    type Priority: Cost;
    type Frontier: Frontier<Self::Priority>;

    fn priority(self, cost: C, estimate: C) -> Self::Priority;

    fn frontier(frontiers: &mut Frontiers<C>) -> &mut Self::Frontier;

    /// Empties that frontier. `spread` is as in [`Scale`](crate::graph::Scale).
    fn reset(frontiers: &mut Frontiers<C>, ties: Ties, spread: Option<f64>);
}

/// Priorities in the cost type itself, where even the largest integers lose nothing.
#[derive(Clone, Copy)]
pub struct By<F>(F);

impl<C: Cost, F: Fn(C, C) -> C + Copy> Ranking<C> for By<F> {
    type Priority = C;
    type Frontier = OpenList<C>;

    #[inline(always)]
    fn priority(self, cost: C, estimate: C) -> C {
        self.0(cost, estimate)
    }

    #[inline(always)]
    fn frontier(frontiers: &mut Frontiers<C>) -> &mut OpenList<C> {
        &mut frontiers.open
    }

    #[inline]
    fn reset(frontiers: &mut Frontiers<C>, ties: Ties, spread: Option<f64>) {
        frontiers.open.reset(ties, spread);
    }
}

/// A*: f = g + h.
#[inline]
pub fn by_total<C: Cost>() -> impl Ranking<C, Priority = C> {
    By(saturating_add::<C>)
}

/// A* with any weight, for costs in `f64`. One copy of the loop then serves every weight.
///
/// A user's estimate is of true lengths, and a grid's steps are rounded. Priorities that should tie
/// then differ in their last digits, which crowds the open list's buckets and sends the search all over
/// open ground. So those below `rounds_below` are rounded as steps are.
#[inline]
pub fn by_weighted_total<G: Graph, H: Estimate<G>>(
    weight: f64,
    rounds_below: f64,
) -> impl Ranking<G::Cost> + use<G, H> {
    By(move |cost, estimate| {
        let total = Weighted(weight).priority(cost, estimate);
        let is_rounded = const { H::TIES_EXACTLY.is_none() } && total < rounds_below;
        G::Cost::from_f64(if is_rounded { round_step(total) } else { total })
    })
}

/// Dijkstra's algorithm: f = g.
#[inline]
pub fn by_cost<C: Cost>() -> impl Ranking<C> {
    By(|cost: C, _: C| cost)
}

/// Greedy search: f = h.
#[inline]
pub fn by_estimate<C: Cost>() -> impl Ranking<C> {
    By(|_: C, estimate: C| estimate)
}

/// Weighted A*: f = g + w × h.
///
/// It is a float whatever the costs are. Rounding it to an integer would close nodes out of order,
/// and the bound would not hold.
#[derive(Clone, Copy)]
pub struct Weighted(pub f64);

impl<C: Cost> Ranking<C> for Weighted {
    type Priority = f64;
    type Frontier = OpenList<f64>;

    #[inline(always)]
    fn priority(self, cost: C, estimate: C) -> f64 {
        cost.to_f64() + self.0 * estimate.to_f64()
    }

    #[inline(always)]
    fn frontier(frontiers: &mut Frontiers<C>) -> &mut OpenList<f64> {
        frontiers.fractional.get_or_insert_default()
    }

    #[inline]
    fn reset(frontiers: &mut Frontiers<C>, ties: Ties, spread: Option<f64>) {
        Self::frontier(frontiers).reset(ties, spread);
    }
}

/// Breadth-first search: by the number of steps.
#[derive(Clone, Copy)]
pub struct BySteps;

impl<C: Cost> Ranking<C> for BySteps {
    type Priority = C;
    type Frontier = Bands;

    #[inline(always)]
    fn priority(self, cost: C, _: C) -> C {
        cost
    }

    #[inline(always)]
    fn frontier(frontiers: &mut Frontiers<C>) -> &mut Bands {
        &mut frontiers.bands
    }

    #[inline]
    fn reset(frontiers: &mut Frontiers<C>, _: Ties, _: Option<f64>) {
        frontiers.bands.reset(f64::INFINITY);
    }
}
