//! The algorithms that work on any graph. They differ only in how they rank nodes.

use super::bearings::are_few;
use super::checked::CheckedEdges;
use super::estimate::{Estimate, Measure, Quality, least_estimate};
use super::job::{Job, Status};
use super::path::{Path, sum};
use super::plan::{Plan, Steering};
use super::ranking::{
    BySteps, Ranking, Weighted, by_cost, by_estimate, by_total, by_weighted_total,
};
use crate::graph::{Edges, Space};
use crate::internal::{Internal, Sealed};
use crate::memory::Order;
use crate::{Cost, Graph, SearchError};

/// A way to search the graph `G`, chosen through a [`Query`](crate::Query)'s methods.
///
/// The trait is sealed: it can be named in a bound, but not implemented.
#[diagnostic::on_unimplemented(message = "`{Self}` cannot search `{G}`")]
pub trait Algorithm<G: Graph>: Sealed {
    #[doc(hidden)]
    fn drive<P: Fn(&G::Node) -> bool>(&self, job: Job<'_, G, P>) -> Result<Status, SearchError>;

    /// What a path costs, as this algorithm counts.
    #[doc(hidden)]
    fn price(
        &self,
        graph: &G,
        path: &Path<G::Node, G::Cost>,
        _: Internal,
    ) -> Result<G::Cost, SearchError> {
        sum(graph, &path.nodes)
    }
}

/// A*, as [`Query::astar`](crate::Query::astar) chooses it.
#[derive(Clone, Copy, Debug)]
pub struct AStar<H> {
    pub(crate) heuristic: H,
    pub(crate) weight: f64,
}

impl<H> Sealed for AStar<H> {}

impl<G: Graph, H: Estimate<G>> Algorithm<G> for AStar<H> {
    #[inline]
    fn drive<P: Fn(&G::Node) -> bool>(&self, job: Job<'_, G, P>) -> Result<Status, SearchError> {
        let (graph, weight) = (job.graph, self.weight);
        if !(1.0..f64::INFINITY).contains(&weight) {
            return Err(SearchError::BadWeight { weight });
        }
        let quality = self.heuristic.quality(graph, Internal);
        let measure = self.heuristic.bind(graph, job.ends(), Internal)?;
        let is_weighted = weight > 1.0 && !quality.is_blind() && !job.progress.is_fallback;
        let order = match quality {
            _ if is_weighted => Order::Inflated,
            Quality { is_consistent: false, .. } => Order::Reopening,
            Quality { excess: 1.0, .. } => Order::Exact,
            _ => Order::Inflated,
        };
        let plan = Plan { order, bound: weight * quality.excess, ..Plan::exact(quality) };
        let plan = if job.progress.is_fallback { plan.in_dijkstras_order() } else { plan };
        let goals = job.goals.listed();
        let is_trusted = || !is_weighted || quality.is_consistent || !are_few(goals);
        if const { H::ALWAYS_CONSISTENT.is_some() } || is_trusted() {
            let space = job.space(plan.order);
            return if const { G::Cost::IS_DOUBLE.is_some() } {
                let ranking = by_weighted_total::<G, H>(weight, space.scale().rounds_below);
                job.run(space, plan, measure, ranking)
            } else if is_weighted {
                job.run(space, plan, measure, Weighted(weight))
            } else {
                job.run(space, plan, measure, by_total())
            };
        }
        let estimate = |node: &G::Node| least_estimate(&measure, node, goals);
        // As in `Job::pursue`, this saves a debug build a copy of the loop for each heuristic.
        #[cfg(debug_assertions)]
        let estimate: &dyn Fn(&G::Node) -> _ = &estimate;
        let space = CheckedEdges { edges: Edges { graph }, estimate };
        job.run_in_general(space, plan, &measure, Weighted(weight))
    }
}

/// Greedy best-first search, as [`Query::greedy`](crate::Query::greedy) chooses it.
#[derive(Clone, Copy, Debug)]
pub struct Greedy<H> {
    pub(crate) heuristic: H,
}

impl<H> Sealed for Greedy<H> {}

impl<G: Graph, H: Estimate<G>> Algorithm<G> for Greedy<H> {
    #[inline]
    fn drive<P: Fn(&G::Node) -> bool>(&self, job: Job<'_, G, P>) -> Result<Status, SearchError> {
        let (graph, order) = (job.graph, Order::Inflated);
        let quality = self.heuristic.quality(graph, Internal);
        let measure = self.heuristic.bind(graph, None, Internal)?;
        let plan = Plan { order, bound: f64::INFINITY, quality, steering: Steering::Nearest };
        if job.progress.is_fallback {
            let (plan, measure): (_, &dyn Measure<_, _>) = (plan.in_dijkstras_order(), &measure);
            let space = job.space(plan.order);
            return job.run_in_general(space, plan, measure, by_total());
        }
        job.run(graph.space(order, Internal), plan, measure, by_estimate())
    }
}

/// Dijkstra's algorithm, which a [`Query`](crate::Query) uses by default.
#[derive(Clone, Copy, Debug)]
pub struct Dijkstra;

impl Sealed for Dijkstra {}

impl<G: Graph> Algorithm<G> for Dijkstra {
    #[inline]
    fn drive<P: Fn(&G::Node) -> bool>(&self, job: Job<'_, G, P>) -> Result<Status, SearchError> {
        search_blindly(job, Order::Exact, 1.0, by_cost())
    }
}

/// Breadth-first search, as [`Query::bfs`](crate::Query::bfs) chooses it.
#[derive(Clone, Copy, Debug)]
pub struct Bfs;

impl Sealed for Bfs {}

impl<G: Graph> Algorithm<G> for Bfs {
    #[inline]
    fn drive<P: Fn(&G::Node) -> bool>(&self, job: Job<'_, G, P>) -> Result<Status, SearchError> {
        search_blindly(job, Order::Breadth, f64::INFINITY, BySteps)
    }
}

#[inline(always)]
fn search_blindly<G: Graph, P: Fn(&G::Node) -> bool>(
    job: Job<'_, G, P>,
    order: Order,
    bound: f64,
    ranking: impl Ranking<G::Cost>,
) -> Result<Status, SearchError> {
    let space = job.space(order);
    let plan = Plan { order, bound, ..Plan::exact(Quality::BLIND) };
    job.run(space, plan, |_: &G::Node, _: &G::Node| Ok(G::Cost::ZERO), ranking)
}
