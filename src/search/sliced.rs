//! A search that is spread over several frames.

use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;

use super::job::Status;
use super::live::{Context, Live};
use super::{Algorithm, Dijkstra, Path, Query, Searcher};
use crate::graph::{Version, changes_since_stored, store_version};
use crate::internal::Internal;
use crate::memory::Loan;
use crate::{Cost, Graph, SearchError};

/// A search in progress. It borrows nothing, so it can be kept between frames.
///
/// **It carries on through edits.** Its path can be walked, and has its cost and its
/// [`bound`](Path::bound), on the graph as it is when the path is given. Edits to ground that it
/// has already searched may leave that bound above the one that was asked for.
///
/// On a graph that stays still, it ends with the very result that [`Searcher::run`] gives, however
/// it is sliced. In two cases the path may be another that is as good. Jumps on a large grid go by
/// steps until [`Grid::prepare`](crate::Grid::prepare) is called, and a
/// [bidirectional](Query::bidirectional) search goes from the start alone.
///
/// If its slices are small, its memory follows the nodes that it has reached,
/// so hundreds can be alive at once.
///
/// ```
/// use starpath::algorithm::AStar;
/// use starpath::{Grid, Heuristic, Point, Query, Search, Searcher};
///
/// let mut grid = Grid::new(100, 100)?;
/// let query = Query::new((0, 0), (99, 0)).astar(Heuristic::Diagonal, 1.0);
/// let mut search: Search<Point, f64, AStar<Heuristic>> = Searcher::new().begin(query);
///
/// assert_eq!(search.advance(&grid, 60)?, None);
/// assert_eq!(search.expanded_nodes().len(), 60);
///
/// grid.set_blocked((30, 0), true)?;
/// let path = search.advance(&grid, 60)?.expect("it is nearly there");
/// assert!(!path.nodes().contains(&(30, 0)) && path.bound() < 1.01);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("time slicing", "incremental", "resumable"))]
pub struct Search<N, C, A = Dijkstra, P = fn(&N) -> bool> {
    searcher: Searcher<N, C>,
    query: Query<N, A, P>,
    live: Live<N, C>,
    /// The graph's, at the last slice.
    version: Option<Version>,
    ending: Option<Result<(), SearchError>>,
}

impl<N: Clone + Eq + Hash, C: Cost> Searcher<N, C> {
    /// Turns this searcher into a [`Search`], to be run a slice at a time.
    pub fn begin<A, P>(self, query: Query<N, A, P>) -> Search<N, C, A, P> {
        Search { searcher: self, query, live: Live::default(), version: None, ending: None }
    }
}

impl<N: Clone + Eq + Hash, C: Cost, A, P: Fn(&N) -> bool> Search<N, C, A, P> {
    /// Expands at most `expansions` nodes, and gives the path if that was enough.
    ///
    /// Every slice must get the same graph, which may have been edited if it tracks its edits. Once
    /// the search has ended, this repeats its result.
    ///
    /// # Errors
    ///
    /// As [`Searcher::run`], or [`SearchError::Stale`] for another graph, or for one that has changed
    /// since the search ended.
    pub fn advance<G: Graph<Node = N, Cost = C>>(
        &mut self,
        graph: &G,
        expansions: usize,
    ) -> Result<Option<&Path<N, C>>, SearchError>
    where
        A: Algorithm<G>,
    {
        let version = store_version(graph);
        let past = self.version.unwrap_or(version);
        let changed = (past != version).then(|| changes_since_stored(graph, past));
        if self.ending.is_some() || matches!(changed, Some(None) if !version.follows(past)) {
            past.check(version)?;
        }
        if self.ending.is_none() {
            self.version = Some(version);
            // If a closure panics, the progress is lost and the next slice begins again.
            let mut live = core::mem::take(&mut self.live);
            let (Searcher { options, scratch, path }, pool) =
                (&mut self.searcher, graph.pool(Internal));
            let scratch = scratch.get_or_insert_with(|| Loan::from(pool));
            if !live.progress.is_started {
                live.progress.is_crowded = pool.is_some_and(|pool| pool.live_loans() > 1);
            }
            let status = scratch.with(|scratch| {
                let context = &mut Context { graph, query: &self.query, options, scratch, path };
                match changed {
                    Some(Some(changed)) => live.note_edits(context, changed)?,
                    Some(None) => _ = live.begin_again(),
                    None => {}
                }
                live.advance(context, expansions)
            });
            self.live = live;
            self.ending = status.map(|status| (status == Status::Found).then_some(())).transpose();
        }
        self.ending.clone().transpose().map(|done| done.map(|()| &self.searcher.path))
    }

    /// How many expansions have been made.
    pub fn expanded(&self) -> usize {
        self.live.progress.cursor.expanded
    }

    /// The nodes that have been expanded, in the order in which they were first reached.
    pub fn expanded_nodes(&self) -> Vec<N> {
        let list = |loan: &Loan<_>| loan.with(|scratch| self.live.progress.expanded_nodes(scratch));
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
            live: self.live.clone(),
            version: self.version,
            ending: self.ending.clone(),
        }
    }
}

impl<N, C, A, P> fmt::Debug for Search<N, C, A, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Search")
            .field("expanded", &self.live.progress.cursor.expanded)
            .field("ending", &self.ending)
            .finish_non_exhaustive()
    }
}
