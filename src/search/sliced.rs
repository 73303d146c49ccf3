//! A search that is spread over several frames.

use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;

use super::job::Status;
use super::progress::Progress;
use super::{Algorithm, Dijkstra, Path, Query, Searcher};
use crate::graph::{Version, store_version};
use crate::internal::Internal;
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
#[doc(alias("time slicing", "incremental", "resumable"))]
pub struct Search<N, C, A = Dijkstra, P = fn(&N) -> bool> {
    searcher: Searcher<N, C>,
    query: Query<N, A, P>,
    progress: Progress<N, C>,
    /// The graph's, from the first slice on.
    version: Option<Version>,
    ending: Option<Result<(), SearchError>>,
}

impl<N: Clone + Eq + Hash, C: Cost> Searcher<N, C> {
    /// Turns this searcher into a [`Search`], to be run a slice at a time.
    pub fn begin<A, P>(self, query: Query<N, A, P>) -> Search<N, C, A, P> {
        Search { searcher: self, query, progress: Progress::default(), version: None, ending: None }
    }
}

impl<N: Clone + Eq + Hash, C: Cost, A, P: Fn(&N) -> bool> Search<N, C, A, P> {
    /// Expands at most `expansions` nodes, and gives the path if that was enough.
    ///
    /// Every slice must get the same graph. Once the search has ended, this repeats its result.
    ///
    /// # Errors
    ///
    /// As [`Searcher::run`], or [`SearchError::Stale`] if the graph has changed since the first
    /// slice.
    pub fn advance<G: Graph<Node = N, Cost = C>>(
        &mut self,
        graph: &G,
        expansions: usize,
    ) -> Result<Option<&Path<N, C>>, SearchError>
    where
        A: Algorithm<G>,
    {
        let version = store_version(graph);
        self.version.get_or_insert(version).check(version)?;
        if self.ending.is_none() {
            // If a closure panics, the progress is lost and the next slice begins again.
            let mut progress = core::mem::take(&mut self.progress);
            let Searcher { options, scratch, path } = &mut self.searcher;
            let scratch = scratch.get_or_insert_with(|| Loan::from(graph.pool(Internal)));
            let status = scratch.with(|scratch| {
                self.query.advance(graph, options, scratch, &mut progress, expansions, path)
            });
            self.progress = progress;
            self.ending = status.map(|status| (status == Status::Found).then_some(())).transpose();
        }
        self.ending.clone().transpose().map(|done| done.map(|()| &self.searcher.path))
    }

    /// How many expansions have been made.
    pub fn expanded(&self) -> usize {
        self.progress.cursor.expanded
    }

    /// The nodes that have been expanded, in the order in which they were first reached.
    pub fn expanded_nodes(&self) -> Vec<N> {
        let list = |loan: &Loan<_>| loan.with(|scratch| self.progress.expanded_nodes(scratch));
        self.searcher.scratch.as_ref().map_or_else(Vec::new, list)
    }

    /// Gives the searcher back, so that its memory serves again.
    pub fn into_searcher(self) -> Searcher<N, C> {
        self.searcher
    }
}

/// A clone carries on from the same point, in memory of its own.
impl<N: Clone + Eq + Hash, C: Cost, A: Clone, P: Clone> Clone for Search<N, C, A, P> {
    fn clone(&self) -> Self {
        let Searcher { options, scratch, path } = &self.searcher;
        let scratch = scratch.as_ref().map(|loan| Loan::of(loan.with(|scratch| scratch.clone())));
        Self {
            searcher: Searcher { options: *options, scratch, path: path.clone() },
            query: self.query.clone(),
            progress: self.progress.clone(),
            version: self.version,
            ending: self.ending.clone(),
        }
    }
}

impl<N, C, A, P> fmt::Debug for Search<N, C, A, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("expanded", &self.progress.cursor.expanded)
            .field("ending", &self.ending)
            .finish_non_exhaustive()
    }
}
