//! A cost for setting out from each start, and one for ending at each goal.

use alloc::vec::Vec;

use super::goals::Goals;
use super::job::{Job, Status};
use super::progress::Progress;
use super::{Algorithm, Path, Query};
use crate::cost::{check_edge, check_open, is_infinite, lesser};
use crate::graph::Travel;
use crate::internal::{Internal, Sealed};
use crate::memory::Id;
use crate::{Cost, Endpoint, Graph, SearchError};

/// An algorithm with costs at the ends, as [`Query::end_costs`] chooses it.
#[derive(Clone, Copy, Debug)]
pub struct WithEndCosts<A, I, F> {
    algorithm: A,
    initial: I,
    last: F,
}

impl<N, A, P> Query<N, A, P> {
    /// Adds a cost for setting out from each start, and one for ending at each goal. The pair that
    /// is cheapest with those wins, and the path's cost includes them.
    ///
    /// On a grid, a start's cost may be up to 10²⁴, and counts as zero below 3 × 10⁻¹⁴.
    ///
    /// Call it after choosing the algorithm. An infinite cost rules its end out, and one that is
    /// negative or NaN gives [`SearchError::BadCost`]. Greedy and breadth-first searches stop at the
    /// first goal that they meet. Jumps, IDA* and searches from both ends give way to the plain search.
    ///
    /// ```
    /// use starpath::{Grid, Heuristic, Query, Searcher};
    ///
    /// let grid = Grid::new(20, 1)?;
    /// let queue_at = |&till: &(i32, i32)| if till == (4, 0) { 30.0 } else { 2.0 };
    /// let query = Query::many([(5, 0)], [(4, 0), (15, 0)]).astar(Heuristic::Diagonal, 1.0);
    ///
    /// let mut searcher = Searcher::new();
    /// let path = searcher.run(&grid, &query.end_costs(|_: &_| 0.5, queue_at))?;
    /// assert_eq!((path.nodes().last(), path.cost()), (Some(&(15, 0)), 12.5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("initial cost", "final cost", "offset", "head start"))]
    pub fn end_costs<C, I: Fn(&N) -> C, F: Fn(&N) -> C>(
        self,
        at_start: I,
        at_goal: F,
    ) -> Query<N, WithEndCosts<A, I, F>, P> {
        let Self { starts, goals, algorithm } = self;
        Query {
            starts,
            goals,
            algorithm: WithEndCosts { algorithm, initial: at_start, last: at_goal },
        }
    }
}

impl<A, I, F> Sealed for WithEndCosts<A, I, F> {}

impl<G: Graph, A: Algorithm<G>, I, F> Algorithm<G> for WithEndCosts<A, I, F>
where
    I: Fn(&G::Node) -> G::Cost,
    F: Fn(&G::Node) -> G::Cost,
{
    fn drive<P: Fn(&G::Node) -> bool>(&self, job: Job<'_, G, P>) -> Result<Status, SearchError> {
        if job.options.is_detour {
            return self.algorithm.drive(job);
        }
        // An edit may have freed a cell of an area that is cheaper to end at than any was.
        let Progress { disturbance, tally, .. } = &*job.progress;
        if disturbance.as_ref().is_some_and(|edits| !edits.changed.is_empty())
            && let Some((tally, least)) = tally.as_ref().zip(least_in_area(&job, &self.last))
            && least < tally.least
        {
            job.progress.begin_again();
        }
        if !job.progress.is_started {
            let tally = Tally::new(&job, &self.initial, &self.last)?;
            job.progress.tally = Some(tally.into());
        }
        self.algorithm.drive(Job { final_cost: Some(&self.last), ..job })
    }

    fn price(
        &self,
        graph: &G,
        path: &Path<G::Node, G::Cost>,
        _: Internal,
    ) -> Result<G::Cost, SearchError> {
        let last = path.nodes.last().filter(|_| !path.partial).map(&self.last);
        let mut ends = path.nodes.first().map(&self.initial).into_iter().chain(last);
        let between = self.algorithm.price(graph, path, Internal)?;
        ends.try_fold(between, Cost::checked_add).ok_or(SearchError::Overflow)
    }
}

/// The least final cost in a small area. One that is refused counts as zero until it is reached.
fn least_in_area<G: Graph, P>(
    job: &Job<'_, G, P>,
    last: impl Fn(&G::Node) -> G::Cost,
) -> Option<G::Cost> {
    let Goals::Near(near) = job.goals else { return None };
    let geometry = job.graph.geometry(Travel::Forward, Internal);
    let free =
        near.few_cells(&geometry).filter(|cell| job.graph.check(cell, Endpoint::Goal).is_ok());
    free.map(|cell| check_edge(last(&cell)).unwrap_or(G::Cost::ZERO)).reduce(lesser)
}

/// The costs at the ends of one search, and the cheapest way to finish that it has found.
#[derive(Clone)]
pub struct Tally<C> {
    /// For each start, unless it is ruled out.
    pub initial: Vec<Option<C>>,
    /// For each listed goal.
    pub listed: Vec<C>,
    /// No goal costs less than this to end at.
    pub least: C,
    pub best: Option<Finish<C>>,
    /// Why a goal that was reached could not be ended at.
    pub refusal: Option<Refusal>,
}

#[derive(Clone, Copy)]
pub struct Finish<C> {
    pub id: Id,
    pub final_cost: C,
    pub total: C,
}

#[derive(Clone, Copy)]
pub enum Refusal {
    BadCost(f64),
    BeyondLimit,
    Overflow,
}

impl<C: Cost> Tally<C> {
    fn new<G: Graph<Cost = C>, P>(
        job: &Job<'_, G, P>,
        initial: impl Fn(&G::Node) -> C,
        last: impl Fn(&G::Node) -> C,
    ) -> Result<Self, SearchError> {
        let initial = job.starts.iter().map(|start| check_open(initial(start)));
        let listed = job
            .goals
            .listed()
            .iter()
            .map(|goal| check_edge(last(goal)))
            .collect::<Result<Vec<C>, _>>()?;
        let least = listed
            .iter()
            .copied()
            .chain(least_in_area(job, last))
            .reduce(lesser)
            .filter(|&least| !is_infinite(least));
        let initial = initial.collect::<Result<_, SearchError>>()?;
        Ok(Self { initial, least: least.unwrap_or(C::ZERO), listed, best: None, refusal: None })
    }

    /// Notes that a goal has closed at `cost`.
    pub fn finish_at(&mut self, (id, cost): (Id, C), final_cost: C, limit: Option<C>) {
        let refusal = match cost.checked_add(final_cost) {
            _ if check_edge(final_cost).is_err() => Refusal::BadCost(final_cost.to_f64()),
            _ if is_infinite(final_cost) => return,
            None if limit.is_none() => Refusal::Overflow,
            Some(total) if limit.is_none_or(|limit| total <= limit) => {
                if self.best.is_none_or(|best| total < best.total) {
                    self.best = Some(Finish { id, final_cost, total });
                }
                return;
            }
            _ => Refusal::BeyondLimit,
        };
        self.refusal = Some(refusal);
    }
}
