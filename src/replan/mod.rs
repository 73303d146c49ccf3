//! Planners that repair their last search when the graph changes.

mod afresh;
mod distance;
mod effort;
mod incremental;
mod pass;
mod queue;
mod state;
mod values;

use core::fmt;
use core::hash::Hash;

use self::incremental::Incremental;
use crate::internal::Internal;
use crate::search::check_ends;
use crate::{Cost, Endpoint, Estimate, Heuristic, Path, Point, Reversed, Reversible, SearchError};

/// Lifelong Planning A*: shortest paths between two fixed nodes of a graph that changes.
///
/// On a [`Grid`](crate::Grid), or a graph with a [`Journal`](crate::Journal), it finds out what has
/// changed by itself. On any other, tell it with [`edge_changed`](Self::edge_changed).
///
/// ```
/// use starpath::{Grid, Heuristic, LpaStar};
///
/// let mut grid = Grid::new(3, 2)?;
/// let mut planner = LpaStar::new(&grid, (0, 0), (2, 0), Heuristic::Diagonal)?;
/// assert_eq!(planner.plan(&grid)?.cost(), 2.0);
///
/// grid.set_blocked((1, 0), true)?;
/// assert_eq!(planner.plan(&grid)?.cost(), 4.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[doc(alias("LPA*", "lifelong planning", "incremental A*"))]
pub struct LpaStar<N = Point, C = f64, H = Heuristic> {
    search: Incremental<N, C>,
    goal: N,
    heuristic: H,
}

impl<N: Clone + Eq + Hash, C: Cost, H> LpaStar<N, C, H> {
    /// A planner that has not yet searched.
    ///
    /// # Errors
    ///
    /// Whatever [`Graph::check`](crate::Graph::check) says of either end.
    pub fn new<G>(graph: &G, start: N, goal: N, heuristic: H) -> Result<Self, SearchError>
    where
        G: Reversible<Node = N, Cost = C>,
        H: Estimate<G>,
    {
        check_ends(graph, &start, &goal)?;
        Ok(Self { search: Incremental::new(start), goal, heuristic })
    }

    /// A shortest path on the graph as it is now.
    ///
    /// The path's `expanded()` counts this call alone.
    ///
    /// # Errors
    ///
    /// As [`astar`](crate::astar), or [`SearchError::Stale`] if it finds that an edge has changed
    /// unannounced. After an error, planning can go on.
    pub fn plan<G>(&mut self, graph: &G) -> Result<Path<N, C>, SearchError>
    where
        G: Reversible<Node = N, Cost = C>,
        H: Estimate<G>,
    {
        check_ends(graph, self.search.root(), &self.goal)?;
        let measure = self.heuristic.bind(graph, None, Internal)?;
        let quality = self.heuristic.quality(graph, Internal);
        self.search.catch_up(graph);
        let mut path = self.search.plan(graph, &self.goal, quality, measure)?;
        path.nodes.reverse();
        Ok(path)
    }

    /// Says that an edge between two nodes, either way or both, has appeared, gone or changed its
    /// cost.
    pub fn edge_changed(&mut self, from: N, to: N) {
        self.search.suspect([from, to]);
    }
}

/// D* Lite: shortest paths to a fixed goal, for a walker that moves while the graph changes.
///
/// On a [`Grid`](crate::Grid), or a graph with a [`Journal`](crate::Journal), it finds out what has
/// changed by itself. On any other, tell it with [`edge_changed`](Self::edge_changed).
///
/// It searches backwards, so a closure is asked for estimates from the walker to other nodes.
///
/// ```
/// use starpath::{DStarLite, Grid, Heuristic, SearchError};
///
/// let mut grid = Grid::new(5, 1)?;
/// let mut planner = DStarLite::new(&grid, (4, 0), Heuristic::Diagonal)?;
/// assert_eq!(planner.plan(&grid, (0, 0))?.cost(), 4.0);
///
/// grid.set_blocked((3, 0), true)?;
/// assert!(matches!(planner.plan(&grid, (1, 0)), Err(SearchError::NoPath { .. })));
///
/// grid.set_blocked((3, 0), false)?;
/// assert_eq!(planner.plan(&grid, (1, 0))?.cost(), 3.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[doc(alias("D* Lite", "D*", "replanning"))]
pub struct DStarLite<N = Point, C = f64, H = Heuristic> {
    search: Incremental<N, C>,
    heuristic: H,
}

impl<N: Clone + Eq + Hash, C: Cost, H> DStarLite<N, C, H> {
    /// A planner that has not yet searched.
    ///
    /// # Errors
    ///
    /// Whatever [`Graph::check`](crate::Graph::check) says of the goal.
    pub fn new<G>(graph: &G, goal: N, heuristic: H) -> Result<Self, SearchError>
    where
        G: Reversible<Node = N, Cost = C>,
        H: Estimate<G>,
    {
        graph.check(&goal, Endpoint::Goal)?;
        Ok(Self { search: Incremental::new(goal), heuristic })
    }

    /// A shortest path from `position`, which may be anywhere, on the graph as it is now.
    ///
    /// The path's `expanded()` counts this call alone.
    ///
    /// # Errors
    ///
    /// As [`astar`](crate::astar), or [`SearchError::Stale`] if it finds that an edge has changed
    /// unannounced. After an error, planning can go on.
    pub fn plan<G>(&mut self, graph: &G, position: N) -> Result<Path<N, C>, SearchError>
    where
        G: Reversible<Node = N, Cost = C>,
        H: Estimate<G>,
    {
        check_ends(graph, &position, self.search.root())?;
        let measure = self.heuristic.bind(graph, None, Internal)?;
        let quality = self.heuristic.quality(graph, Internal);
        self.search.catch_up(graph);
        let from_walker = |node: &N, walker: &N| measure(walker, node);
        self.search.plan(&Reversed(graph), &position, quality, from_walker)
    }

    /// Says that an edge between two nodes, either way or both, has appeared, gone or changed its
    /// cost.
    pub fn edge_changed(&mut self, from: N, to: N) {
        self.search.suspect([from, to]);
    }
}

impl<N: fmt::Debug, C, H> fmt::Debug for LpaStar<N, C, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { search, goal, .. } = self;
        f.debug_struct("LpaStar")
            .field("start", search.root())
            .field("goal", goal)
            .finish_non_exhaustive()
    }
}

impl<N: fmt::Debug, C, H> fmt::Debug for DStarLite<N, C, H> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DStarLite").field("goal", self.search.root()).finish_non_exhaustive()
    }
}
