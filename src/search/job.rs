//! Takes one slice of a search through the loop.

use alloc::vec::Vec;
use core::borrow::Borrow;

use super::best_first::{BestFirst, Halt, ToGoal};
use super::end_costs::Tally;
use super::ending::{Ending, Verdict};
use super::estimate::Measure;
use super::goals::Goals;
use super::level::Levelled;
use super::path::{Path, sum};
use super::plan::{Options, Plan, Steering};
use super::progress::{Progress, list_closed};
use super::pursuit::Pursuit;
use super::ranking::Ranking;
use crate::graph::{Geometry, GraphSpace, Space, Travel};
use crate::internal::Internal;
use crate::memory::{Id, Order, Ration, Scratch, Store};
use crate::{Cost, Graph, SearchError};

/// Room for a short path, which would otherwise take longer to grow than to find.
const SHORT_PATH: usize = 32;

/// A slice may clear this many of the last search's records for each expansion of its budget,
/// which takes about as long as the slice itself.
const RECORDS_PER_EXPANSION: usize = 32;

/// Beside an initial cost of more than this many of the least step, sums may round too much for a
/// space to prune by them.
const SHARP_INITIAL_COST: f64 = (1_u64 << 40) as f64;

/// How a slice ended, if not with an error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// The path has been written.
    Found,
    /// The slice's budget ran out.
    Paused,
    /// The search must begin again, as its [`Progress`] now says.
    Restart,
}

/// One slice of one search whose input has been checked, waiting for an algorithm to say how.
pub struct Job<'a, G: Graph, P> {
    pub graph: &'a G,
    pub starts: &'a [G::Node],
    pub goals: &'a Goals<G::Node, P>,
    pub options: &'a Options<G::Cost>,
    pub scratch: &'a mut Scratch<G::Node, G::Cost>,
    pub progress: &'a mut Progress<G::Node, G::Cost>,
    /// How many expansions this slice may make.
    pub budget: usize,
    pub path: &'a mut Path<G::Node, G::Cost>,
    /// What it costs to end at a goal, if the ends have costs.
    pub final_cost: Option<FinalCost<'a, G::Node, G::Cost>>,
}

pub type FinalCost<'a, N, C> = &'a dyn Fn(&N) -> C;

impl<'a, G: Graph, P: Fn(&G::Node) -> bool> Job<'a, G, P> {
    /// The same job on a graph that has the same edges.
    #[inline]
    pub fn on<H: Graph<Node = G::Node, Cost = G::Cost>>(self, graph: &'a H) -> Job<'a, H, P> {
        let Self { starts, goals, options, scratch, progress, budget, path, final_cost, .. } = self;
        Job { graph, starts, goals, options, scratch, progress, budget, path, final_cost }
    }

    /// The graph's space for a search whose nodes close in `order`.
    #[inline(always)]
    pub fn space(
        &self,
        order: Order,
    ) -> impl GraphSpace<Node = G::Node, Cost = G::Cost> + use<'a, G, P> {
        let graph = self.graph;
        let blurs_steps = |tally: &Tally<G::Cost>| {
            let steps = graph.space(order, Internal).scale().step_range;
            let mut costs = tally.initial.iter().flatten();
            steps.is_some_and(|(least, _)| {
                costs.any(|cost| cost.to_f64() > least * SHARP_INITIAL_COST)
            })
        };
        let is_blurred =
            order == Order::Exact && self.progress.tally.as_deref().is_some_and(blurs_steps);
        graph.space(if is_blurred { Order::Inflated } else { order }, Internal)
    }

    /// The start and the goal, if there is one of each and nothing short of it will do.
    #[inline]
    pub fn ends(&self) -> Option<(&'a G::Node, &'a G::Node)> {
        match (self.starts, self.goals) {
            ([start], Goals::One(goal)) if !self.options.closest_approach => Some((start, goal)),
            _ => None,
        }
    }

    /// Runs the slice, with the leanest aim that will serve.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn run<S: GraphSpace<Node = G::Node, Cost = G::Cost>, R: Ranking<G::Cost>>(
        mut self,
        space: S,
        plan: Plan,
        measure: impl Measure<G::Node, G::Cost>,
        ranking: R,
    ) -> Result<Status, SearchError> {
        self.prepare::<S, R>(&space, &plan)?;
        let Options { max_cost, closest_approach, .. } = self.options;
        let is_plain = max_cost.is_none()
            && !closest_approach
            && self.final_cost.is_none()
            && plan.steering != Steering::None
            && self.progress.bearings.are_plain();
        let halt = match self.goals {
            Goals::One(goal) if is_plain => {
                self.head_for(goal, (&space, plan), measure, ranking)?
            }
            _ => self.pursue(&space, plan, measure, ranking)?,
        };
        self.conclude(&space, &plan, halt)
    }

    /// As [`run`](Self::run), for a search too rare to be worth compiling the loop twice.
    #[inline]
    pub fn run_in_general<S: GraphSpace<Node = G::Node, Cost = G::Cost>, R: Ranking<G::Cost>>(
        mut self,
        space: S,
        plan: Plan,
        measure: impl Measure<G::Node, G::Cost>,
        ranking: R,
    ) -> Result<Status, SearchError> {
        self.prepare::<S, R>(&space, &plan)?;
        let halt = self.pursue(&space, plan, measure, ranking)?;
        self.conclude(&space, &plan, halt)
    }

    /// Readies the memory, takes bearings and records the starts, unless an earlier slice has.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn prepare<S: GraphSpace<Node = G::Node, Cost = G::Cost>, R: Ranking<G::Cost>>(
        &mut self,
        space: &S,
        plan: &Plan,
    ) -> Result<(), SearchError> {
        if self.progress.is_started {
            return self.take_in_edits(space, plan);
        }
        let Scratch { stores, frontiers, beyond_limit, unqueued, .. } = self.scratch;
        let store = S::Store::select(stores);
        if let Some(nodes) = self.budget.checked_mul(RECORDS_PER_EXPANSION) {
            store.ration(Ration { nodes, may_reserve: !self.progress.is_crowded });
        }
        space.reset(store, plan.order);
        unqueued.clear();
        frontiers.bands.clear();
        R::reset(frontiers, self.options.ties, plan.spread(space.scale()));
        beyond_limit.clear();
        let geometry = self.graph.geometry(Travel::Forward, Internal);
        self.progress.bearings.take(&geometry, self.starts, self.goals, plan, self.options);
        (self.progress.list_closed, self.progress.is_started) =
            (list_closed::<_, _, S::Store>, true);
        if let Some(tally) = &self.progress.tally {
            // The search goes on past a goal, which must therefore close in its true order.
            self.progress.bearings.toll = G::Cost::ZERO;
            let priced = self.starts.iter().zip(&tally.initial);
            for (start, cost) in priced.filter_map(|(start, &cost)| Some((start, cost?))) {
                SearchError::check_setting(
                    "initial cost",
                    cost.to_f64(),
                    0.0..=S::Store::MOST_INITIAL_COST,
                )?;
                let id = space.id(store, start);
                unqueued.extend(store.start_with(id, cost).then_some(id));
            }
            return Ok(());
        }
        for start in self.starts {
            let id = space.id(store, start);
            store.start(id);
            unqueued.push(id);
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn head_for<S: GraphSpace<Node = G::Node, Cost = G::Cost>, R: Ranking<G::Cost>>(
        &mut self,
        goal: &G::Node,
        (space, plan): (&S, Plan),
        measure: impl Measure<G::Node, G::Cost>,
        ranking: R,
    ) -> Result<Halt, SearchError> {
        let priority = {
            #[inline(always)]
            move |node: &G::Node, goal: &G::Node, cost| {
                Ok(ranking.priority(cost, measure(node, goal)?))
            }
        };
        let (budget, Scratch { stores, frontiers, unqueued, .. }) =
            (self.allowance(), &mut *self.scratch);
        let (store, frontier) = (S::Store::select(stores), R::frontier(frontiers));
        let Progress { cursor, level, .. } = self.progress;
        let aim = ToGoal { goal: goal.clone(), priority };
        let aim = &mut Levelled::<_, S>::new(aim, plan.is_unweighted_astar().then_some(level));
        BestFirst { space, store, frontier, aim }.resume(unqueued, cursor, budget)
    }

    #[inline]
    fn pursue<S: GraphSpace<Node = G::Node, Cost = G::Cost>, R: Ranking<G::Cost>>(
        &mut self,
        space: &S,
        plan: Plan,
        measure: impl Measure<G::Node, G::Cost>,
        ranking: R,
    ) -> Result<Halt, SearchError> {
        let (budget, Scratch { stores, frontiers, beyond_limit, unqueued, .. }) =
            (self.allowance(), &mut *self.scratch);
        // Where speed is not wanted, all heuristics share one copy of this loop, which compiles sooner.
        #[cfg(debug_assertions)]
        let measure: &dyn Measure<G::Node, G::Cost> = &measure;
        let Progress { cursor, bearings, closest, level, tally, disturbance, .. } = self.progress;
        let geometry = self.graph.geometry(Travel::Forward, Internal);
        let mut aim = Pursuit {
            goals: self.goals,
            bearings,
            limit: self.options.max_cost.map(|limit| geometry.rounded_limit(limit)),
            geometry,
            plan,
            measure,
            ranking,
            beyond_limit,
            closest: self.options.closest_approach.then_some(closest),
            end_costs: tally.as_deref_mut().zip(self.final_cost),
        };
        let (store, frontier) = (S::Store::select(stores), R::frontier(frontiers));
        if disturbance.is_some() {
            aim.measure_closest_again(store);
        }
        let aim = &mut Levelled::<_, S>::new(aim, plan.is_unweighted_astar().then_some(level));
        BestFirst { space, store, frontier, aim }.resume(unqueued, cursor, budget)
    }

    /// How many nodes this slice may expand.
    #[inline(always)]
    pub(super) fn allowance(&self) -> usize {
        self.budget.min(self.options.max_expansions - self.progress.cursor.expanded)
    }

    /// Acts on the reason why the loop returned.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn conclude<S: GraphSpace<Node = G::Node, Cost = G::Cost>>(
        self,
        space: &S,
        plan: &Plan,
        halt: Halt,
    ) -> Result<Status, SearchError> {
        let Self { graph, goals, options, scratch, progress, path, .. } = self;
        let store = &*S::Store::select(&mut scratch.stores);
        let ending = Ending { store, beyond_limit: &scratch.beyond_limit, progress, plan, options };
        let (end, is_partial) = match ending.judge(halt)? {
            Verdict::Reached(goal) if plan.order == Order::Breadth && progress.tally.is_none() => {
                // The rest of its level has closed too, and may hold a cheaper goal.
                let level = scratch.frontiers.bands.waiting().iter().copied();
                let geometry = graph.geometry(Travel::Forward, Internal);
                let others = level.filter(|&id| goals.contains(store.node(id).borrow(), &geometry));
                let cheaper = |a, b| if store.cost(b) < store.cost(a) { b } else { a };
                (
                    if matches!(goals, Goals::One(_)) { goal } else { others.fold(goal, cheaper) },
                    false,
                )
            }
            Verdict::Reached(goal) => (goal, false),
            Verdict::FellShort(closest) => (closest, true),
            Verdict::Paused => return Ok(Status::Paused),
            Verdict::Undecided => {
                progress.begin_again();
                progress.is_fallback = true;
                return Ok(Status::Restart);
            }
        };
        trace(space, store, end, &mut path.nodes);
        // After edits the path may be broken. Whoever mends it needs the cost that was found.
        let is_summed = store.costs_may_lag() && !progress.is_disturbed();
        path.cost = match is_summed {
            true => {
                let initial = progress.tally.as_ref().and_then(|_| store.ancestry(end).last());
                add(sum(graph, &path.nodes)?, initial.map(|start| store.cost(start)))?
            }
            false => store.cost(end),
        };
        let finish = progress.tally.as_ref().and_then(|tally| tally.best);
        path.cost = add(path.cost, finish.map(|finish| finish.final_cost))?;
        (path.expanded, path.bound, path.partial) =
            (progress.cursor.expanded, plan.bound, is_partial);
        Ok(Status::Found)
    }
}

/// Replaces `nodes` by the path from a start to `end`.
#[inline]
pub fn trace<S: GraphSpace>(space: &S, store: &S::Store, end: Id, nodes: &mut Vec<S::Node>) {
    nodes.clear();
    nodes.reserve(SHORT_PATH);
    space.trace(store, end, nodes);
    nodes.reverse();
}

#[inline(always)]
fn add<C: Cost>(cost: C, more: Option<C>) -> Result<C, SearchError> {
    more.map_or(Ok(cost), |more| cost.checked_add(more).ok_or(SearchError::Overflow))
}
