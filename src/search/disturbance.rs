//! What edits between slices do to a search, and to the guarantee of its path.
//!
//! A search never takes a cost back. Where an edit makes an edge dearer or removes it, the costs
//! beyond stay too low. Where it makes one cheaper, the nodes at its ends are expanded again, and
//! an exact search reopens whatever that improves. So the cost at which such a search reaches its
//! goal is still a *lower* bound on the optimum. The path is then checked and mended, and its true
//! cost over that lower bound is the bound that it states.
//!
//! A search that cannot afford to reopen has a weaker lower bound. Either the shortest path keeps
//! clear of every edit, and the search was right about it, or it costs at least as much as the
//! straight way from the start to some edit and on to the goal.

use alloc::vec::Vec;

use super::goals::Goals;
use super::job::Job;
use super::plan::Plan;
use crate::cost::lesser;
use crate::graph::{Geometry, GraphSpace, Travel};
use crate::internal::Internal;
use crate::memory::{Id, Order, Store};
use crate::plane::{Compass, Metric, Portal, Rect, Sites};
use crate::{Cost, Graph, SearchError};

/// A search stops reopening once it has repeated one expansion for each so many nodes reached.
/// That keeps it well within twice the work that it would need on a still map.
const NODES_PER_REPEAT: usize = 4;

/// How much a search has been affected.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Effect {
    /// No edit touched a node that it had reached, so it is just what a new search would be.
    None,
    /// Its costs may be too low, but none is too high.
    Underestimates,
    /// It may have missed a way that an edit opened.
    MissesShortcuts,
}

#[derive(Clone)]
pub struct Disturbance<N> {
    /// The ends of the edges that have changed since the last slice.
    pub changed: Vec<N>,
    pub effect: Effect,
    /// No path by way of an edit costs less than this.
    pub least_by_edit: f64,
    /// By how many the nodes reached exceeded the expansions when reopening began.
    lead: isize,
}

impl<N> Default for Disturbance<N> {
    fn default() -> Self {
        Self { changed: Vec::new(), effect: Effect::None, least_by_edit: f64::INFINITY, lead: 0 }
    }
}

impl<N> Disturbance<N> {
    /// A lower bound on the optimum, from the cost that was `found` and the search's own `bound`.
    pub fn least_cost(&self, found: f64, bound: f64) -> f64 {
        match self.effect {
            Effect::None | Effect::Underestimates => found / bound,
            Effect::MissesShortcuts => lesser(found / bound, self.least_by_edit),
        }
    }
}

impl<G: Graph, P> Job<'_, G, P> {
    /// Expands again each changed node that has been reached, and leaves what that improves to be
    /// queued. The nodes reached then still include all that their edges lead to.
    #[inline(never)]
    pub(super) fn take_in_edits<S: GraphSpace<Node = G::Node, Cost = G::Cost>>(
        &mut self,
        space: &S,
        plan: &Plan,
    ) -> Result<(), SearchError> {
        let Some(disturbance) = &mut self.progress.disturbance else { return Ok(()) };
        let changed = core::mem::take(&mut disturbance.changed);
        let geometry = self.graph.geometry(Travel::Forward, Internal);
        if let Some(nearness) = &mut self.progress.bearings.nearness {
            let mut points = changed.iter().filter_map(|node| geometry.point(node));
            let gap = |point| nearness.goals.distance(Rect::of(point), f64::INFINITY);
            if points.any(|point| gap(point) <= nearness.least_gap) {
                nearness.least_gap = 0.0;
            }
        }
        if self.progress.jumps == Some(true) {
            // Jumps leave no record of the cells that they have passed over.
            disturbance.effect = Effect::MissesShortcuts;
            return Ok(());
        }
        let store = S::Store::select(&mut self.scratch.stores);
        let found = changed.iter().filter_map(|node| space.find(store, node));
        let touched: Vec<Id> =
            found.flat_map(|id| space.states(id)).filter(|&id| store.is_reached(id)).collect();
        if touched.is_empty() {
            return Ok(());
        }
        let reached = store.reached().len();
        let lead = reached as isize - self.progress.cursor.expanded as isize;
        if disturbance.effect == Effect::None {
            (disturbance.effect, disturbance.lead) = (Effect::Underestimates, lead);
        }
        // Under a limit on cost, a short cut may be the only way, so none can be missed.
        let is_tired = disturbance.lead - lead > (reached / NODES_PER_REPEAT) as isize
            && self.options.max_cost.is_none();
        if is_tired || matches!(plan.order, Order::Inflated | Order::Breadth) {
            disturbance.effect = Effect::MissesShortcuts;
        }
        if plan.order == Order::Exact {
            store.set_reopening(disturbance.effect == Effect::Underestimates);
        }
        let unqueued = &mut self.scratch.unqueued;
        touched.into_iter().try_for_each(|id| {
            space.expand_unpruned(store, id, |id, _, _| {
                unqueued.push(id);
                Ok(())
            })
        })
    }
}

/// What the built-in heuristics rest on. If an edit changes it, old priorities cannot be trusted.
#[derive(Clone, PartialEq)]
pub struct Premises {
    metric: Option<Metric>,
    portals: Vec<Portal>,
    toll: Option<f64>,
}

impl Premises {
    pub fn of<N, C: Cost, P>(geometry: &impl Geometry<N, C>, goals: &Goals<N, P>) -> Self {
        let toll = goals.least_toll(geometry).map(Cost::to_f64);
        Self { metric: geometry.metric(), portals: geometry.portals().collect(), toll }
    }
}

/// A lower bound on the cost from `starts` to `goals` by way of any of `nodes`.
pub fn least_by_way_of<N, C: Cost, P>(
    geometry: &impl Geometry<N, C>,
    (starts, goals): (&[N], &Goals<N, P>),
    nodes: &[N],
) -> f64 {
    let around = |nodes: &[N]| {
        nodes.iter().filter_map(|node| geometry.point(node)).map(Rect::of).reduce(Rect::join)
    };
    if let ([start], Goals::One(goal)) = (starts, goals)
        && geometry.point(start).is_none()
    {
        let by_way_of = |node| {
            geometry.lower_bound(start, node).to_f64() + geometry.lower_bound(node, goal).to_f64()
        };
        return nodes.iter().map(by_way_of).fold(f64::INFINITY, lesser);
    }
    let goals = match goals {
        Goals::Near(near) => Some(near.area.bounds()),
        goals => around(goals.listed()),
    };
    let Some((metric, starts)) = geometry.metric().zip(around(starts)) else { return 0.0 };
    let onward = goals.map(|goals| Compass::new(Sites::of_rect(metric, goals), geometry.portals()));
    let has_links = geometry.portals().len() > 0;
    let by_way_of = |point| {
        let before = if has_links { 0.0 } else { metric.between_rects(&starts, &Rect::of(point)) };
        before + onward.as_ref().map_or(0.0, |compass| compass.estimate(point))
    };
    nodes.iter().filter_map(|node| geometry.point(node)).map(by_way_of).fold(f64::INFINITY, lesser)
}
