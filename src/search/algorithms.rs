//! The algorithms that work on any graph. They differ only in how they rank nodes.

use super::job::{Job, Outcome, Plan};
use super::{Estimate, Goals, Quality};
use crate::cost::saturating_add;
use crate::memory::Order;
use crate::{Cost, Graph, SearchError};

/// A way to search the graph `G`, chosen through a [`Query`](crate::Query)'s methods.
#[diagnostic::on_unimplemented(message = "`{Self}` cannot search `{G}`")]
pub trait Algorithm<G: Graph> {
    #[doc(hidden)]
    fn drive<P: Fn(&G::Node) -> bool>(&self, job: Job<'_, G, P>) -> Outcome;
}

/// A*, as [`Query::astar`](crate::Query::astar) chooses it.
#[derive(Clone, Copy, Debug)]
pub struct AStar<H> {
    pub(crate) heuristic: H,
    pub(crate) weight: f64,
}

impl<G: Graph, H: Estimate<G>> Algorithm<G> for AStar<H> {
    #[inline]
    fn drive<P: Fn(&G::Node) -> bool>(&self, job: Job<'_, G, P>) -> Outcome {
        let (graph, weight) = (job.graph, self.weight);
        if !(1.0..f64::INFINITY).contains(&weight) {
            return Err(SearchError::BadWeight { weight });
        }
        let quality = self.heuristic.quality(graph);
        let bound = weight * quality.excess;
        let order = match quality.consistent {
            true if quality.blind || (bound == 1.0 && !job.state.is_retry) => Order::Exact,
            true => job.inflated_order(),
            false => Order::Reopening,
        };
        let rank = move |g: G::Cost, h: G::Cost| {
            // Floats could round a large integer, so an exact search adds in the type itself.
            if H::TRUSTED || weight != 1.0 {
                G::Cost::from_f64(g.to_f64() + weight * h.to_f64())
            } else {
                saturating_add(g, h)
            }
        };
        let plan = Plan { order, bound, quality, trusted: H::TRUSTED };
        let ends = match (job.starts, job.goals) {
            ([start], Goals::One(goal)) if !job.options.closest_approach => Some((start, goal)),
            _ => None,
        };
        let estimate = self
            .heuristic
            .bind_between(graph, ends)
            .map_err(|error| job.check().err().unwrap_or(error))?;
        job.run(graph.space(order), plan, estimate, rank)
    }
}

/// Greedy best-first search, as [`Query::greedy`](crate::Query::greedy) chooses it.
#[derive(Clone, Copy, Debug)]
pub struct Greedy<H> {
    pub(crate) heuristic: H,
}

impl<G: Graph, H: Estimate<G>> Algorithm<G> for Greedy<H> {
    #[inline]
    fn drive<P: Fn(&G::Node) -> bool>(&self, job: Job<'_, G, P>) -> Outcome {
        let (graph, order) = (job.graph, job.inflated_order());
        let quality = self.heuristic.quality(graph);
        let plan = Plan { order, bound: f64::INFINITY, quality, trusted: H::TRUSTED };
        job.run(graph.space(order), plan, self.heuristic.bind(graph)?, |_, h| h)
    }
}

/// Dijkstra's algorithm, which a [`Query`](crate::Query) uses by default.
#[derive(Clone, Copy, Debug)]
pub struct Dijkstra;

impl<G: Graph> Algorithm<G> for Dijkstra {
    #[inline]
    fn drive<P: Fn(&G::Node) -> bool>(&self, job: Job<'_, G, P>) -> Outcome {
        search_blindly(job, Order::Exact, 1.0)
    }
}

/// Breadth-first search, as [`Query::bfs`](crate::Query::bfs) chooses it.
#[derive(Clone, Copy, Debug)]
pub struct Bfs;

impl<G: Graph> Algorithm<G> for Bfs {
    #[inline]
    fn drive<P: Fn(&G::Node) -> bool>(&self, job: Job<'_, G, P>) -> Outcome {
        search_blindly(job, Order::Breadth, f64::INFINITY)
    }
}

#[inline(always)]
fn search_blindly<G: Graph, P: Fn(&G::Node) -> bool>(
    job: Job<'_, G, P>,
    order: Order,
    bound: f64,
) -> Outcome {
    let plan = Plan { order, bound, quality: Quality::BLIND, trusted: true };
    let space = job.graph.space(order);
    job.run(space, plan, |_, _| G::Cost::ZERO, |g, _| g)
}
