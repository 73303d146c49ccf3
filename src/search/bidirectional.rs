//! Searching from both ends at once.
//!
//! Each side is the one loop, run for a few expansions at a time. Whenever a side lowers the cost of
//! a node that the other has reached, the two meet there. The cheapest meeting is final once the
//! costs of the next nodes on the two sides add up to as much.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::best_first::{Aim, BestFirst, Cursor, Halt, Visit};
use super::job::{Job, Status, trace};
use super::ranking::{BySteps, Ranking, by_cost};
use super::{Algorithm, Bfs, Dijkstra, Query};
use crate::graph::{Geometry, GraphSpace, Travel};
use crate::internal::{Internal, Sealed};
use crate::memory::{Frontiers, Id, Order, Scratch, Store, Stores};
use crate::{Cost, Endpoint, Reversible, SearchError, Ties};

/// A side's turn is one expansion for each so many that have been made, and one more. The search
/// then overshoots by about that share, and seldom pays for changing sides.
const EXPANSIONS_PER_TURN: usize = 64;

/// A search from both ends, as [`Query::bidirectional`] chooses it.
#[derive(Clone, Copy, Debug)]
pub struct Bidirectional<A>(A);

/// The algorithms that can search from both ends: Dijkstra's and breadth-first search.
///
/// The trait is sealed: it can be named in a bound, but not implemented.
pub trait Blind: Sealed + Copy {}

impl Blind for Dijkstra {}
impl Blind for Bfs {}

impl<N, A: Blind, P> Query<N, A, P> {
    /// Makes Dijkstra's or a breadth-first search go from both ends at once, on a [`Reversible`] graph.
    ///
    /// The result is as good, and comes after about half the work on a map, or far less where the
    /// nodes multiply with distance. The search goes from the start alone if it is sliced, if its
    /// goals are not listed, or if it may fall short.
    ///
    /// ```
    /// use starpath::{Grid, Query, Searcher};
    ///
    /// let (grid, query) = (Grid::new(99, 99)?, Query::new((30, 49), (60, 49)));
    /// let mut searcher = Searcher::new();
    /// let from_one_end = searcher.run(&grid, &query)?.expanded();
    ///
    /// let path = searcher.run(&grid, &query.bidirectional())?;
    /// assert!(path.cost() == 30.0 && path.expanded() < from_one_end * 3 / 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("both ends", "meet in the middle"))]
    pub fn bidirectional(self) -> Query<N, Bidirectional<A>, P> {
        let Self { starts, goals, algorithm } = self;
        Query { starts, goals, algorithm: Bidirectional(algorithm) }
    }
}

impl<A> Sealed for Bidirectional<A> {}

impl<G: Reversible> Algorithm<G> for Bidirectional<Dijkstra> {
    fn drive<P: Fn(&G::Node) -> bool>(
        &self,
        mut job: Job<'_, G, P>,
    ) -> Result<Status, SearchError> {
        if job.meet(Order::Exact, by_cost())? { Ok(Status::Found) } else { self.0.drive(job) }
    }
}

impl<G: Reversible> Algorithm<G> for Bidirectional<Bfs> {
    fn drive<P: Fn(&G::Node) -> bool>(
        &self,
        mut job: Job<'_, G, P>,
    ) -> Result<Status, SearchError> {
        // A limit on cost cuts routes off as they grow, which two halves cannot mimic.
        let is_found = job.options.max_cost.is_none() && job.meet(Order::Breadth, BySteps)?;
        if is_found { Ok(Status::Found) } else { self.0.drive(job) }
    }
}

struct Meeting<N, C> {
    cheapest: Option<(N, C)>,
    /// Whether the two costs of some node did not add up within their type.
    has_overflowed: bool,
}

/// Ranks nodes by cost, and looks each up on the other side.
struct ToMeet<'a, O: GraphSpace, R> {
    other: (&'a O, &'a O::Store),
    meeting: &'a mut Meeting<O::Node, O::Cost>,
    ranking: R,
}

impl<O: GraphSpace, R: Ranking<O::Cost>> Aim<O::Node, O::Cost> for ToMeet<'_, O, R> {
    type Priority = R::Priority;

    #[inline(always)]
    fn priority(
        &mut self,
        _: Id,
        node: &O::Node,
        cost: O::Cost,
    ) -> Result<Option<R::Priority>, SearchError> {
        let ((space, store), Meeting { cheapest, has_overflowed }) =
            (self.other, &mut *self.meeting);
        if let Some(id) = space.find(store, node).filter(|&id| store.is_reached(id)) {
            match cost.checked_add(store.cost(id)) {
                Some(total) if cheapest.as_ref().is_none_or(|least| total < least.1) => {
                    *cheapest = Some((node.clone(), total))
                }
                Some(_) => {}
                None => *has_overflowed = true,
            }
        }
        Ok(Some(self.ranking.priority(cost, O::Cost::ZERO)))
    }

    #[inline(always)]
    fn visit(&mut self, _: Id, _: &O::Node, _: O::Cost) -> Visit {
        Visit::Expand
    }
}

struct Side<'a, S: GraphSpace, R> {
    space: S,
    store: &'a mut S::Store,
    frontiers: &'a mut Frontiers<S::Cost>,
    ranking: R,
    cursor: Cursor,
}

impl<'a, S: GraphSpace, R: Ranking<S::Cost>> Side<'a, S, R> {
    fn new(
        space: S,
        (stores, frontiers): Memory<'a, S::Node, S::Cost>,
        order: Order,
        (ranking, ties): (R, Ties),
    ) -> Self {
        let store = S::Store::select(stores);
        space.reset(store, order);
        frontiers.bands.clear();
        R::reset(frontiers, ties, space.scale().spread);
        Self { space, store, frontiers, ranking, cursor: Cursor::default() }
    }

    /// Queues any `starts`, and makes at most `budget` expansions.
    fn advance<O: GraphSpace<Node = S::Node, Cost = S::Cost>>(
        &mut self,
        starts: &[S::Node],
        other: &Side<'_, O, R>,
        meeting: &mut Meeting<S::Node, S::Cost>,
        budget: usize,
    ) -> Result<Halt, SearchError> {
        let aim =
            &mut ToMeet { other: (&other.space, &*other.store), meeting, ranking: self.ranking };
        let frontier = R::frontier(self.frontiers);
        let mut search = BestFirst { space: &self.space, store: self.store, frontier, aim };
        search.start_at(starts)?;
        search.run(&mut self.cursor, budget)
    }

    /// The cost of the node that is to be expanded next, unless there is none.
    fn radius(&self) -> Option<S::Cost> {
        self.cursor.pending.map(|id| self.store.cost(id))
    }

    /// How many nodes wait to be expanded.
    fn waiting(&self) -> usize {
        self.store.reached().len() - self.cursor.expanded
    }

    /// The nodes from this side's end to `node`, which it has reached.
    fn trace_to(&self, node: &S::Node, nodes: &mut Vec<S::Node>) {
        let id = self.space.find(self.store, node).expect("both sides have reached a meeting");
        trace(&self.space, self.store, id, nodes);
    }
}

type Memory<'a, N, C> = (&'a mut Stores<N, C>, &'a mut Frontiers<C>);

impl<G: Reversible, P> Job<'_, G, P> {
    /// Searches from both ends, and says whether that has settled the matter. If not, a search from
    /// the start must.
    fn meet<R: Ranking<G::Cost>>(&mut self, order: Order, ranking: R) -> Result<bool, SearchError> {
        let Self { graph, options, goals, .. } = *self;
        let is_sliced = self.budget < usize::MAX || self.progress.is_started;
        if is_sliced
            || goals.listed().is_empty()
            || options.closest_approach
            || self.final_cost.is_some()
        {
            return Ok(false);
        }
        let is_free = |goal: &&G::Node| graph.check(goal, Endpoint::Goal).is_ok();
        let goals = SmallVec::<[_; 1]>::from_iter(goals.listed().iter().filter(is_free).cloned());
        let limit = options
            .max_cost
            .map(|limit| graph.geometry(Travel::Forward, Internal).rounded_limit(limit));
        let Scratch { stores, frontiers, opposite, .. } = &mut *self.scratch;
        let (opposite, rank) = (opposite.get_or_insert_default(), (ranking, options.ties));
        let mut forward = Side::new(graph.space(order, Internal), (stores, frontiers), order, rank);
        let memory = (&mut opposite.stores, &mut opposite.frontiers);
        let mut backward = Side::new(graph.backward_space(order, Internal), memory, order, rank);
        let meeting = &mut Meeting { cheapest: None, has_overflowed: false };
        forward.advance(self.starts, &backward, meeting, 0)?;
        backward.advance(&goals, &forward, meeting, 0)?;

        let (spent, mut met_limit) = (self.progress.cursor.expanded, false);
        while let Some((ahead, behind)) = forward.radius().zip(backward.radius()) {
            let least = ahead.checked_add(behind);
            let is_final = |&(_, cost): &(_, G::Cost)| {
                order == Order::Breadth || least.is_none_or(|least| least >= cost)
            };
            met_limit = limit.is_some_and(|limit| least.is_none_or(|least| least > limit));
            let expanded = self.progress.cursor.expanded;
            let has_met_unpriced = order == Order::Breadth && meeting.has_overflowed;
            if met_limit || has_met_unpriced || meeting.cheapest.as_ref().is_some_and(is_final) {
                break;
            }
            let is_forward = forward.waiting() <= backward.waiting();
            // In a breadth-first search a turn is a whole level, so that all meetings in it are seen.
            let level = if is_forward { forward.waiting() } else { backward.waiting() };
            let turn =
                if order == Order::Breadth { level } else { 1 + expanded / EXPANSIONS_PER_TURN };
            let budget = turn.min(options.max_expansions - expanded);
            match is_forward {
                true => forward.advance(&[], &backward, meeting, budget)?,
                false => backward.advance(&[], &forward, meeting, budget)?,
            };
            let expanded = spent + forward.cursor.expanded + backward.cursor.expanded;
            self.progress.cursor.expanded = expanded;
            if budget == 0 || (order == Order::Breadth && budget < turn) {
                return Err(SearchError::ExpansionLimit { expanded });
            }
        }

        let expanded = self.progress.cursor.expanded;
        let is_saturated = forward.store.costs_may_lag() || backward.store.costs_may_lag();
        let has_overflowed = || {
            meeting.has_overflowed
                || forward.store.lost_to_overflow()
                || backward.store.lost_to_overflow()
        };
        let (node, cost) = match &meeting.cheapest {
            _ if is_saturated => return Ok(false),
            Some((_, cost)) if limit.is_some_and(|limit| *cost > limit) => {
                return Err(SearchError::CostLimit { expanded });
            }
            Some(cheapest) if order == Order::Exact || !meeting.has_overflowed => cheapest,
            _ if met_limit => return Err(SearchError::CostLimit { expanded }),
            _ if has_overflowed() => return Ok(false),
            _ => return Err(SearchError::NoPath { expanded }),
        };
        let mut rest = Vec::new();
        forward.trace_to(node, &mut self.path.nodes);
        backward.trace_to(node, &mut rest);
        self.path.nodes.extend(rest.into_iter().rev().skip(1));
        let bound = if order == Order::Breadth { f64::INFINITY } else { 1.0 };
        (self.path.cost, self.path.expanded, self.path.bound, self.path.partial) =
            (*cost, expanded, bound, false);
        Ok(true)
    }
}
