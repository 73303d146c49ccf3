//! A search in one call.

use super::plan::Options;
use super::{Algorithm, Estimate, Path, Query};
use crate::graph::with_scratch;
use crate::{Graph, SearchError};

/// Finds a path with A*, which expands nodes in order of cost + `weight` × estimate.
///
/// With a weight of 1 and a heuristic that never overestimates, the path is a shortest one. A
/// greater weight expands fewer nodes, for a path at most `weight` times as dear.
/// [`Path::bound`] states the guarantee.
///
/// `heuristic` is a [`Heuristic`](crate::Heuristic) on a grid, or a closure
/// `|node: &N, goal: &N| cost` on any [`Graph`]. A closure need not be consistent.
///
/// ```
/// use starpath::{Grid, Heuristic, astar};
///
/// let grid: Grid = "....\n.##.\n....".parse()?;
/// let path = astar(&grid, (0, 0), (3, 2), Heuristic::Diagonal, 1.0)?;
/// assert_eq!(path.cost(), 5.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As [`dijkstra`], or [`SearchError::BadWeight`] or [`SearchError::BadEstimate`]. Landmarks that
/// were made from another graph give [`SearchError::Stale`].
#[doc(alias("A*", "a_star", "weighted A*"))]
pub fn astar<G: Graph>(
    graph: &G,
    start: G::Node,
    goal: G::Node,
    heuristic: impl Estimate<G>,
    weight: f64,
) -> Result<Path<G::Node, G::Cost>, SearchError> {
    search(graph, &Query::new(start, goal).astar(heuristic, weight))
}

/// Finds a shortest path without a heuristic.
///
/// ```
/// let grid: starpath::Grid = ".9.\n...".parse()?;
/// let path = starpath::dijkstra(&grid, (0, 0), (2, 0))?;
/// assert_eq!(path.nodes(), [(0, 0), (1, 1), (2, 0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`SearchError::NoPath`] if there is none, or whatever [`Graph::check`] says of either end.
/// [`SearchError::BadCost`] for an edge that is negative or NaN, and [`SearchError::Overflow`] if
/// the cost type is too narrow to tell.
#[doc(alias("shortest path", "uniform-cost search"))]
pub fn dijkstra<G: Graph>(
    graph: &G,
    start: G::Node,
    goal: G::Node,
) -> Result<Path<G::Node, G::Cost>, SearchError> {
    search(graph, &Query::new(start, goal))
}

/// Finds the path of fewest steps, and the cheapest if there are several.
///
/// The cost reported is the path's true one, which a path of more steps may beat.
///
/// ```
/// let grid = ".9.\n...".parse::<starpath::Grid>()?.with_moves(starpath::Moves::Four);
/// let path = starpath::bfs(&grid, (0, 0), (2, 0))?;
/// assert_eq!((path.nodes().len(), path.cost()), (3, 10.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As [`dijkstra`].
#[doc(alias("breadth-first search"))]
pub fn bfs<G: Graph>(
    graph: &G,
    start: G::Node,
    goal: G::Node,
) -> Result<Path<G::Node, G::Cost>, SearchError> {
    search(graph, &Query::new(start, goal).bfs())
}

/// Finds some path by always expanding the node that seems nearest the goal.
///
/// ```
/// use starpath::{Grid, Heuristic, greedy};
///
/// let path = greedy(&Grid::new(9, 9)?, (0, 0), (8, 8), Heuristic::Euclidean)?;
/// assert_eq!((path.expanded(), path.bound()), (8, f64::INFINITY));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As [`astar`].
#[doc(alias("best-first search"))]
pub fn greedy<G: Graph>(
    graph: &G,
    start: G::Node,
    goal: G::Node,
    heuristic: impl Estimate<G>,
) -> Result<Path<G::Node, G::Cost>, SearchError> {
    search(graph, &Query::new(start, goal).greedy(heuristic))
}

/// Runs a query to its end, in the graph's spare memory.
#[inline]
pub fn search<G: Graph>(
    graph: &G,
    query: &Query<G::Node, impl Algorithm<G>, impl Fn(&G::Node) -> bool>,
) -> Result<Path<G::Node, G::Cost>, SearchError> {
    search_within(graph, query, usize::MAX)
}

/// As [`search`], with a limit on expansions.
#[inline]
pub fn search_within<G: Graph>(
    graph: &G,
    query: &Query<G::Node, impl Algorithm<G>, impl Fn(&G::Node) -> bool>,
    max_expansions: usize,
) -> Result<Path<G::Node, G::Cost>, SearchError> {
    let (options, mut path) = (Options { max_expansions, ..Options::default() }, Path::blank());
    with_scratch(graph, |scratch| query.run(graph, &options, scratch, &mut path))?;
    Ok(path)
}
