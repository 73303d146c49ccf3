//! A search that is spread over several frames.

use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;

use super::job::Job;
use super::state::State;
use super::{Algorithm, Dijkstra, Path, Query, Searcher};
use crate::graph::Version;
use crate::memory::Loan;
use crate::{Cost, Graph, SearchError};

/// A search in progress. It borrows nothing, so it can be kept between frames.
///
/// However it is sliced, it ends with the very result that [`Searcher::run`] gives.
///
/// ```
/// use starpath::algorithm::AStar;
/// use starpath::{Grid, Heuristic, Point, Query, Search, Searcher};
///
/// let grid = Grid::new(100, 100)?;
/// let query = Query::new((0, 0), (99, 0)).astar(Heuristic::Diagonal, 1.0);
/// let mut search: Search<Point, f64, AStar<Heuristic>> = Searcher::new().begin(query);
///
/// assert_eq!(search.advance(&grid, 60)?, None);
/// assert_eq!(search.expanded_nodes().len(), 60);
/// assert_eq!(search.advance(&grid, 60)?.map(|path| path.cost()), Some(99.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Search<N, C, A = Dijkstra, P = fn(&N) -> bool> {
    searcher: Searcher<N, C>,
    query: Query<N, A, P>,
    state: State<N, C>,
    /// The graph's, from the first slice on.
    version: Option<Version>,
    ending: Option<Result<(), SearchError>>,
}

impl<N: Clone + Eq + Hash, C: Cost> Searcher<N, C> {
    /// Turns this searcher into a [`Search`], to be run a slice at a time.
    pub fn begin<A, P>(self, query: Query<N, A, P>) -> Search<N, C, A, P> {
        Search { searcher: self, query, state: State::default(), version: None, ending: None }
    }
}

impl<N: Clone + Eq + Hash, C: Cost, A, P: Fn(&N) -> bool> Search<N, C, A, P> {
    /// Expands at most `expansions` nodes, and gives the path if that was enough.
    ///
    /// Every slice must get the same graph. A grid that has been edited since the first gives
    /// [`SearchError::Stale`]. Once the search has ended, this repeats its result.
    pub fn advance<G: Graph<Node = N, Cost = C>>(
        &mut self,
        graph: &G,
        expansions: usize,
    ) -> Result<Option<&Path<N, C>>, SearchError>
    where
        A: Algorithm<G>,
    {
        self.version.get_or_insert(graph.version()).check(graph.version())?;
        if self.ending.is_none() {
            // If a closure panics, the state is lost and the next slice begins again.
            let mut state = core::mem::take(&mut self.state);
            let Searcher { options, scratch, path } = &mut self.searcher;
            let (Query { starts, goals, algorithm }, budget) = (&self.query, expansions);
            let outcome = scratch.get_or_insert_with(|| Loan::from(graph.pool())).with(|scratch| {
                let state = &mut state;
                algorithm.drive(Job { graph, starts, goals, options, scratch, state, budget, path })
            });
            self.state = state;
            self.ending = outcome.map(|is_done| is_done.then_some(())).transpose();
        }
        self.ending.clone().transpose().map(|done| done.map(|()| &self.searcher.path))
    }

    /// How many expansions have been made.
    pub fn expanded(&self) -> usize {
        self.state.cursor.expanded
    }

    /// The nodes that have been expanded, in the order in which they were first reached.
    pub fn expanded_nodes(&self) -> Vec<N> {
        let list = |loan: &Loan<_>| loan.with(|scratch| self.state.expanded_nodes(scratch));
        self.searcher.scratch.as_ref().map_or_else(Vec::new, list)
    }

    /// Gives the searcher back, so that its memory serves again.
    pub fn into_searcher(self) -> Searcher<N, C> {
        self.searcher
    }
}

impl<N, C, A, P> fmt::Debug for Search<N, C, A, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("expanded", &self.state.cursor.expanded)
            .field("ending", &self.ending)
            .finish_non_exhaustive()
    }
}
