//! Takes one slice of a search through the loop.

use alloc::vec::Vec;

use super::best_first::{Aim, BestFirst, Cursor, Halt, ToGoal};
use super::ending::{Ending, Verdict};
use super::estimate::Measure;
use super::goals::Goals;
use super::path::{Path, sum};
use super::plan::{Options, Plan, Steering};
use super::progress::{Progress, list_closed};
use super::pursuit::Pursuit;
use super::ranking::Ranking;
use crate::graph::{Geometry, GraphSpace, Travel};
use crate::internal::Internal;
use crate::memory::{Frontier, Id, Ration, Scratch, Store};
use crate::{Graph, SearchError};

/// Room for a short path, which would otherwise take longer to grow than to find.
const SHORT_PATH: usize = 32;

/// A slice may clear this many of the last search's records for each expansion of its budget,
/// which takes about as long as the slice itself.
const RECORDS_PER_EXPANSION: usize = 32;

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
}

impl<'a, G: Graph, P: Fn(&G::Node) -> bool> Job<'a, G, P> {
    /// The same job on a graph that has the same edges.
    #[inline]
    pub fn on<H: Graph<Node = G::Node, Cost = G::Cost>>(self, graph: &'a H) -> Job<'a, H, P> {
        let Self { starts, goals, options, scratch, progress, budget, path, .. } = self;
        Job { graph, starts, goals, options, scratch, progress, budget, path }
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
            && plan.steering != Steering::None
            && self.progress.bearings.are_plain();
        let halt = match self.goals {
            Goals::One(goal) if is_plain => self.head_for(goal, &space, measure, ranking)?,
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

    /// Readies the memory and takes bearings, unless an earlier slice has.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn prepare<S: GraphSpace<Node = G::Node, Cost = G::Cost>, R: Ranking<G::Cost>>(
        &mut self,
        space: &S,
        plan: &Plan,
    ) -> Result<(), SearchError> {
        if self.progress.is_started {
            return self.take_in_edits(space, plan);
        }
        let Scratch { stores, frontiers, beyond_limit, unqueued } = self.scratch;
        let store = S::Store::select(stores);
        if let Some(nodes) = self.budget.checked_mul(RECORDS_PER_EXPANSION) {
            store.ration(Ration { nodes, may_reserve: !self.progress.is_crowded });
        }
        space.reset(store, plan.order);
        unqueued.clear();
        frontiers.bands.clear();
        R::reset(frontiers, self.options.ties, space.scale().spread);
        beyond_limit.clear();
        let geometry = self.graph.geometry(Travel::Forward, Internal);
        self.progress.bearings.take(&geometry, &self.starts[0], self.goals, plan, self.options);
        self.progress.list_closed = list_closed::<_, _, S::Store>;
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn head_for<S: GraphSpace<Node = G::Node, Cost = G::Cost>, R: Ranking<G::Cost>>(
        &mut self,
        goal: &G::Node,
        space: &S,
        measure: impl Measure<G::Node, G::Cost>,
        ranking: R,
    ) -> Result<Halt, SearchError> {
        let priority = {
            #[inline(always)]
            move |node: &G::Node, goal: &G::Node, cost| {
                Ok(ranking.priority(cost, measure(node, goal)?))
            }
        };
        let (slice, Scratch { stores, frontiers, unqueued, .. }) =
            (self.slice(), &mut *self.scratch);
        let (store, frontier) = (S::Store::select(stores), R::frontier(frontiers));
        let aim = &mut ToGoal { goal: goal.clone(), priority };
        slice.run(BestFirst { space, store, frontier, aim }, unqueued, &mut self.progress.cursor)
    }

    #[inline]
    fn pursue<S: GraphSpace<Node = G::Node, Cost = G::Cost>, R: Ranking<G::Cost>>(
        &mut self,
        space: &S,
        plan: Plan,
        measure: impl Measure<G::Node, G::Cost>,
        ranking: R,
    ) -> Result<Halt, SearchError> {
        let (slice, Scratch { stores, frontiers, beyond_limit, unqueued }) =
            (self.slice(), &mut *self.scratch);
        let Progress { cursor, bearings, closest, .. } = self.progress;
        let geometry = self.graph.geometry(Travel::Forward, Internal);
        let aim = &mut Pursuit {
            goals: self.goals,
            bearings,
            limit: self.options.max_cost.map(|limit| geometry.rounded_limit(limit)),
            geometry,
            plan,
            measure,
            ranking,
            beyond_limit,
            closest: self.options.closest_approach.then_some(closest),
        };
        let (store, frontier) = (S::Store::select(stores), R::frontier(frontiers));
        slice.run(BestFirst { space, store, frontier, aim }, unqueued, cursor)
    }

    #[inline(always)]
    fn slice(&mut self) -> Slice<'a, G::Node> {
        let was_started = core::mem::replace(&mut self.progress.is_started, true);
        let budget = self.budget.min(self.options.max_expansions - self.progress.cursor.expanded);
        Slice { starts: if was_started { &[] } else { self.starts }, budget }
    }

    /// Acts on the reason why the loop returned.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn conclude<S: GraphSpace<Node = G::Node, Cost = G::Cost>>(
        self,
        space: &S,
        plan: &Plan,
        halt: Halt,
    ) -> Result<Status, SearchError> {
        let Self { graph, options, scratch, progress, path, .. } = self;
        let store = &*S::Store::select(&mut scratch.stores);
        let ending = Ending { store, beyond_limit: &scratch.beyond_limit, progress, plan, options };
        let (end, is_partial) = match ending.judge(halt)? {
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
        path.cost = if is_summed { sum(graph, &path.nodes)? } else { store.cost(end) };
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

/// The starts that have yet to be queued, and how many nodes may then be expanded.
struct Slice<'a, N> {
    starts: &'a [N],
    budget: usize,
}

impl<N> Slice<'_, N> {
    #[inline(always)]
    fn run<S: GraphSpace<Node = N>, F: Frontier<A::Priority>, A: Aim<N, S::Cost>>(
        self,
        mut search: BestFirst<'_, S, F, A>,
        unqueued: &mut Vec<Id>,
        cursor: &mut Cursor,
    ) -> Result<Halt, SearchError> {
        for start in self.starts {
            let id = search.space.id(search.store, start);
            search.store.start(id);
            unqueued.push(id);
        }
        unqueued.drain(..).try_for_each(|id| search.queue(id))?;
        search.run(cursor, self.budget)
    }
}
