//! Shortest paths between some nodes and all the others.

use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;

use super::Path;
use super::tree::{Branch, Tree};
use crate::graph::{Version, store_version};
use crate::internal::Internal;
use crate::memory::Order;
use crate::{Cost, Endpoint, Graph, Reversed, Reversible, SearchError};

/// The least cost from the nearest of some sources to every node in range.
///
/// Its methods take the graph again, and give [`SearchError::Stale`] if it has changed.
///
/// ```
/// use starpath::{DistanceField, Grid};
///
/// let grid: Grid = "..3..".parse()?;
/// let range = DistanceField::new(&grid, [(0, 0)], Some(4.0))?;
///
/// assert_eq!(range.costs(&grid)?, [((0, 0), 0.0), ((1, 0), 1.0), ((2, 0), 4.0)]);
/// assert_eq!(range.cost(&grid, &(3, 0))?, None);
/// assert_eq!(range.path(&grid, &(1, 0))?.nodes(), [(0, 0), (1, 0)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[doc(alias("Dijkstra map", "movement range", "isochrone"))]
pub struct DistanceField<N = (i32, i32), C = f64> {
    tree: Tree<N, C>,
    version: Version,
    expanded: usize,
    is_limited: bool,
}

impl<N: Clone + Eq + Hash, C: Cost> DistanceField<N, C> {
    /// Searches outwards from `sources`, as far as a cost of `limit` if there is one.
    ///
    /// # Errors
    ///
    /// As [`dijkstra`](crate::dijkstra), but never for want of a path. [`SearchError::Missing`] for
    /// an empty list, and [`SearchError::BadLimit`] for a limit that is negative or NaN.
    pub fn new(
        graph: &impl Graph<Node = N, Cost = C>,
        sources: impl IntoIterator<Item = N>,
        limit: Option<C>,
    ) -> Result<Self, SearchError> {
        Self::rooted(graph, sources, Endpoint::Start, limit)
    }

    fn rooted(
        graph: &impl Graph<Node = N, Cost = C>,
        roots: impl IntoIterator<Item = N>,
        endpoint: Endpoint,
        limit: Option<C>,
    ) -> Result<Self, SearchError> {
        let roots: Vec<N> = roots.into_iter().collect();
        let (tree, expanded) = Tree::grow(graph, (&roots, endpoint), limit)?;
        Ok(Self { tree, version: store_version(graph), expanded, is_limited: limit.is_some() })
    }

    /// The least cost to `node`, or `None` if it is not in the field.
    ///
    /// # Errors
    ///
    /// [`SearchError::Stale`] if the graph has changed.
    #[inline]
    pub fn cost(
        &self,
        graph: &impl Graph<Node = N, Cost = C>,
        node: &N,
    ) -> Result<Option<C>, SearchError> {
        self.version.check(store_version(graph))?;
        Ok(self.tree.get(&graph.space(Order::Exact, Internal), node).map(|(cost, _)| cost))
    }

    /// Every node in the field, with its cost.
    ///
    /// # Errors
    ///
    /// [`SearchError::Stale`] if the graph has changed.
    pub fn costs(
        &self,
        graph: &impl Graph<Node = N, Cost = C>,
    ) -> Result<Vec<(N, C)>, SearchError> {
        self.version.check(store_version(graph))?;
        Ok(self.tree.costs(&graph.space(Order::Exact, Internal)))
    }

    /// A shortest path from the nearest source to `node`.
    ///
    /// # Errors
    ///
    /// [`SearchError::Stale`] if the graph has changed. For a node that is not in the field,
    /// whatever [`Graph::check`] says of it, or else [`SearchError::NoPath`], or
    /// [`SearchError::CostLimit`] if the field has a limit.
    pub fn path(
        &self,
        graph: &impl Graph<Node = N, Cost = C>,
        node: &N,
    ) -> Result<Path<N, C>, SearchError> {
        let mut path = self.path_to_root(graph, node, Endpoint::Goal)?;
        path.nodes.reverse();
        Ok(path)
    }

    /// The node's branch, or why it has none.
    #[inline]
    fn branch(
        &self,
        graph: &impl Graph<Node = N, Cost = C>,
        node: &N,
        endpoint: Endpoint,
    ) -> Result<Branch<N, C>, SearchError> {
        self.version.check(store_version(graph))?;
        let expanded = self.expanded;
        self.tree.get(&graph.space(Order::Exact, Internal), node).ok_or_else(|| {
            match graph.check(node, endpoint) {
                Err(error) => error,
                Ok(()) if self.is_limited => SearchError::CostLimit { expanded },
                Ok(()) => SearchError::NoPath { expanded },
            }
        })
    }

    fn path_to_root(
        &self,
        graph: &impl Graph<Node = N, Cost = C>,
        node: &N,
        endpoint: Endpoint,
    ) -> Result<Path<N, C>, SearchError> {
        let (cost, _) = self.branch(graph, node, endpoint)?;
        let nodes = self.tree.path(&graph.space(Order::Exact, Internal), node);
        Ok(Path::exact(nodes, cost, self.expanded))
    }
}

/// From every node in range, the next step on a shortest path to the nearest of some goals.
///
/// One search then steers any number of agents. Its methods take the graph again, and give
/// [`SearchError::Stale`] if it has changed.
///
/// ```
/// use starpath::{FlowField, Grid};
///
/// let grid: Grid = "..3".parse()?;
/// let flow = FlowField::new(&grid, [(2, 0)], None)?;
///
/// assert_eq!(flow.next(&grid, &(0, 0))?, Some((1, 0)));
/// assert_eq!(flow.next(&grid, &(2, 0))?, None);
/// assert_eq!(flow.cost(&grid, &(0, 0))?, Some(4.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[doc(alias("Dijkstra map", "vector field"))]
pub struct FlowField<N = (i32, i32), C = f64>(DistanceField<N, C>);

impl<N: Clone + Eq + Hash, C: Cost> FlowField<N, C> {
    /// Searches backwards from `goals`, as far as a cost of `limit` if there is one.
    ///
    /// # Errors
    ///
    /// As [`dijkstra`](crate::dijkstra), but never for want of a path. [`SearchError::Missing`] for
    /// an empty list, and [`SearchError::BadLimit`] for a limit that is negative or NaN.
    pub fn new(
        graph: &impl Reversible<Node = N, Cost = C>,
        goals: impl IntoIterator<Item = N>,
        limit: Option<C>,
    ) -> Result<Self, SearchError> {
        DistanceField::rooted(&Reversed(graph), goals, Endpoint::Goal, limit).map(Self)
    }

    /// Where to step from `node`, in constant time, or `None` at a goal.
    ///
    /// # Errors
    ///
    /// As [`path`](Self::path).
    #[inline]
    pub fn next(
        &self,
        graph: &impl Reversible<Node = N, Cost = C>,
        node: &N,
    ) -> Result<Option<N>, SearchError> {
        self.0.branch(&Reversed(graph), node, Endpoint::Start).map(|(_, next)| next)
    }

    /// The least cost from `node` to a goal, or `None` if it is not in the field.
    ///
    /// # Errors
    ///
    /// [`SearchError::Stale`] if the graph has changed.
    #[inline]
    pub fn cost(
        &self,
        graph: &impl Reversible<Node = N, Cost = C>,
        node: &N,
    ) -> Result<Option<C>, SearchError> {
        self.0.cost(&Reversed(graph), node)
    }

    /// Every node in the field, with its cost.
    ///
    /// # Errors
    ///
    /// [`SearchError::Stale`] if the graph has changed.
    pub fn costs(
        &self,
        graph: &impl Reversible<Node = N, Cost = C>,
    ) -> Result<Vec<(N, C)>, SearchError> {
        self.0.costs(&Reversed(graph))
    }

    /// A shortest path from `node` to the nearest goal.
    ///
    /// # Errors
    ///
    /// [`SearchError::Stale`] if the graph has changed. For a node that is not in the field,
    /// whatever [`Graph::check`] says of it, or else [`SearchError::NoPath`], or
    /// [`SearchError::CostLimit`] if the field has a limit.
    pub fn path(
        &self,
        graph: &impl Reversible<Node = N, Cost = C>,
        node: &N,
    ) -> Result<Path<N, C>, SearchError> {
        self.0.path_to_root(&Reversed(graph), node, Endpoint::Start)
    }
}

impl<N, C> fmt::Debug for DistanceField<N, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistanceField").field("nodes", &self.expanded).finish_non_exhaustive()
    }
}

impl<N, C> fmt::Debug for FlowField<N, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FlowField").field("nodes", &self.0.expanded).finish_non_exhaustive()
    }
}
