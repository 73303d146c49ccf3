//! Searching again and again in the same memory.

use core::fmt;
use core::hash::Hash;

use super::plan::Options;
use super::{Algorithm, Estimate, Path, Query};
use crate::internal::Internal;
use crate::memory::{Loan, Scratch};
use crate::{Cost, Graph, SearchError, Ties};

/// Options for searches, and memory that they share. Once warm, it allocates nothing.
///
/// `N` and `C` are the graph's node and cost types. The path that a search gives lives in the
/// searcher until the next one; clone it to keep it.
///
/// ```
/// use starpath::{Grid, Heuristic, Searcher};
///
/// let grid: Grid = "..#.\n..#.".parse()?;
/// let mut searcher = Searcher::new().max_expansions(1000).closest_approach(true);
///
/// let path = searcher.astar(&grid, (0, 0), (3, 0), Heuristic::Diagonal, 1.0)?;
/// assert!(path.is_partial());
/// assert_eq!(path.nodes(), [(0, 0), (1, 0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Searcher<N = (i32, i32), C = f64> {
    pub(super) options: Options<C>,
    /// It comes from the first graph searched, so that even a new searcher is warm.
    pub(super) scratch: Option<Loan<Scratch<N, C>>>,
    pub(super) path: Path<N, C>,
}

impl<N: Clone + Eq + Hash, C: Cost> Searcher<N, C> {
    /// A searcher with no limits.
    pub fn new() -> Self {
        Self { options: Options::default(), scratch: None, path: Path::blank() }
    }

    /// Chooses among nodes of equal priority.
    #[must_use]
    pub fn ties(mut self, ties: Ties) -> Self {
        self.options.ties = ties;
        self
    }

    /// Stops with [`SearchError::ExpansionLimit`] rather than expand more nodes than this.
    #[must_use]
    pub fn max_expansions(mut self, limit: usize) -> Self {
        self.options.max_expansions = limit;
        self
    }

    /// Stops with [`SearchError::CostLimit`] rather than give a path that costs more than this.
    #[must_use]
    pub fn max_cost(mut self, limit: C) -> Self {
        self.options.max_cost = Some(limit);
        self
    }

    /// Gives a [partial](Path::is_partial) path when the goal is unreachable or a limit stops the
    /// search. The goal may then be a wall.
    ///
    /// The path ends at the cheapest of the nodes that the heuristic puts closest to a goal, to
    /// within its [`bound`](Path::bound).
    /// With no heuristic or with landmarks, a grid of any kind measures as
    /// [`Diagonal`](crate::Heuristic::Diagonal) does. Past 64 goals, hexagons and voxels do so for
    /// any built-in heuristic. Any other graph gives the start if it has no heuristic.
    #[must_use]
    pub fn closest_approach(mut self, wanted: bool) -> Self {
        self.options.closest_approach = wanted;
        self
    }

    /// [`astar`](crate::astar), with this searcher's options and memory.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    pub fn astar<G: Graph<Node = N, Cost = C>>(
        &mut self,
        graph: &G,
        start: N,
        goal: N,
        heuristic: impl Estimate<G>,
        weight: f64,
    ) -> Result<&Path<N, C>, SearchError> {
        self.run(graph, &Query::new(start, goal).astar(heuristic, weight))
    }

    /// Runs any [`Query`].
    ///
    /// # Errors
    ///
    /// As [`astar`](crate::astar), or [`SearchError::ExpansionLimit`] or [`SearchError::CostLimit`]
    /// at a limit. [`SearchError::Missing`] for an empty list of starts or goals, and
    /// [`SearchError::BadLimit`] for a limit on cost that is negative or NaN.
    pub fn run<G: Graph<Node = N, Cost = C>>(
        &mut self,
        graph: &G,
        query: &Query<N, impl Algorithm<G>, impl Fn(&N) -> bool>,
    ) -> Result<&Path<N, C>, SearchError> {
        let Self { options, scratch, path } = self;
        let scratch = scratch.get_or_insert_with(|| Loan::from(graph.pool(Internal)));
        scratch.with(|scratch| query.run(graph, options, scratch, path))?;
        Ok(path)
    }
}

impl<N: Clone + Eq + Hash, C: Cost> Default for Searcher<N, C> {
    fn default() -> Self {
        Self::new()
    }
}

/// A clone has the same options, and memory of its own.
impl<N: Clone + Eq + Hash, C: Cost> Clone for Searcher<N, C> {
    fn clone(&self) -> Self {
        Self { options: self.options, ..Self::new() }
    }
}

impl<N, C: Cost> fmt::Debug for Searcher<N, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").field("options", &self.options).finish_non_exhaustive()
    }
}
