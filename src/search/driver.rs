//! Checking a query, and handing it to its algorithm.

use super::checks::{check_endpoints, check_limit, check_some_free};
use super::goals::Goals;
use super::job::{Job, Status};
use super::plan::Options;
use super::progress::Progress;
use super::{Algorithm, Path, Query};
use crate::memory::Scratch;
use crate::{Endpoint, Graph, SearchError};

impl<G: Graph, P: Fn(&G::Node) -> bool> Job<'_, G, P> {
    /// Runs the algorithm, and again within the same budget if it asks to restart.
    #[inline]
    pub(super) fn drive(self, algorithm: &impl Algorithm<G>) -> Result<Status, SearchError> {
        let Self { graph, starts, goals, options, scratch, progress, budget, path, final_cost } =
            self;
        let last_expansion = progress.cursor.expanded.saturating_add(budget);
        loop {
            let budget = last_expansion - progress.cursor.expanded;
            let job =
                Job { graph, starts, goals, options, scratch, progress, budget, path, final_cost };
            match algorithm.drive(job)? {
                Status::Restart => {}
                status => return Ok(status),
            }
        }
    }
}

impl<N, A, P: Fn(&N) -> bool> Query<N, A, P> {
    /// Runs the query to its end, and writes the result in `path`.
    #[inline]
    pub(super) fn run<G: Graph<Node = N>>(
        &self,
        graph: &G,
        options: &Options<G::Cost>,
        scratch: &mut Scratch<N, G::Cost>,
        path: &mut Path<N, G::Cost>,
    ) -> Result<(), SearchError>
    where
        A: Algorithm<G>,
    {
        let progress = &mut Progress::default();
        self.advance(graph, options, scratch, progress, usize::MAX, path).map(drop)
    }

    /// Makes at most `budget` more expansions. It never gives [`Status::Restart`].
    #[inline]
    pub(super) fn advance<G: Graph<Node = N>>(
        &self,
        graph: &G,
        options: &Options<G::Cost>,
        scratch: &mut Scratch<N, G::Cost>,
        progress: &mut Progress<N, G::Cost>,
        budget: usize,
        path: &mut Path<N, G::Cost>,
    ) -> Result<Status, SearchError>
    where
        A: Algorithm<G>,
    {
        if !progress.is_started {
            self.check(graph, options)?;
        }
        let Self { starts, goals, algorithm } = self;
        Job { graph, starts, goals, options, scratch, progress, budget, path, final_cost: None }
            .drive(algorithm)
    }

    #[inline]
    pub(super) fn check<G: Graph<Node = N>>(
        &self,
        graph: &G,
        options: &Options<G::Cost>,
    ) -> Result<(), SearchError> {
        options.max_cost.map(check_limit).transpose()?;
        check_endpoints(graph, &self.starts, Endpoint::Start)?;
        match &self.goals {
            Goals::One(goal) if !options.closest_approach => graph.check(goal, Endpoint::Goal),
            Goals::Near(near) => {
                SearchError::check_setting("range", near.range, 0.0..=f64::INFINITY)?;
                check_some_free(graph, &near.corners, Endpoint::Goal, true)
            }
            Goals::Where(_) => Ok(()),
            goals => {
                check_some_free(graph, goals.listed(), Endpoint::Goal, options.closest_approach)
            }
        }
    }
}
