//! Shortest paths between some nodes and all the others.

mod anchors;
mod flood;
mod repair;
mod tree;

use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;

pub use anchors::Anchors;

use self::flood::Flood;
use self::tree::Branch;
use super::Path;
use crate::internal::Internal;
use crate::memory::{Order, Pool};
use crate::{Cost, Endpoint, Graph, Reversed, Reversible, SearchError};

/// The least cost from the nearest of some sources to every node in range.
///
/// Its methods take the graph again. After an edit they give [`SearchError::Stale`], until
/// [`update`](Self::update) has repaired the field.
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
pub struct DistanceField<N = (i32, i32), C = f64>(Flood<N, C>);

impl<N: Clone + Eq + Hash, C: Cost> DistanceField<N, C> {
    /// Searches outwards from `sources`, as far as a cost of `limit` if there is one. It passes over
    /// those that are blocked, so long as one is free.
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
        let mut field = Self::begin(graph, sources, limit)?;
        field.0.grow(graph).map(|()| field)
    }

    /// A field that is yet to be built, by [`advance`](Self::advance).
    ///
    /// # Errors
    ///
    /// Those that [`new`](Self::new) gives for the sources and the limit.
    pub fn begin(
        graph: &impl Graph<Node = N, Cost = C>,
        sources: impl IntoIterator<Item = N>,
        limit: Option<C>,
    ) -> Result<Self, SearchError> {
        Flood::new(graph, (sources.into_iter().collect(), Endpoint::Start), limit).map(Self)
    }

    /// Catches up with the graph's edits, as [`FlowField::update`] does.
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new). The field is then stale until a later call succeeds.
    pub fn update(
        &mut self,
        graph: &impl Reversible<Node = N, Cost = C>,
    ) -> Result<(), SearchError> {
        self.0.update(graph)
    }

    /// Builds or repairs the field within a budget, as [`FlowField::advance`] does.
    ///
    /// # Errors
    ///
    /// As [`update`](Self::update).
    pub fn advance(
        &mut self,
        graph: &impl Reversible<Node = N, Cost = C>,
        budget: usize,
    ) -> Result<Option<usize>, SearchError> {
        self.0.advance(graph, budget)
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
        Ok(self
            .0
            .tree(graph)?
            .get(&graph.space(Order::Exact, Internal), node)
            .map(|(cost, _)| cost))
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
        Ok(self.0.tree(graph)?.costs(&graph.space(Order::Exact, Internal)))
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
        let expanded = self.0.expanded;
        self.0.tree(graph)?.get(&graph.space(Order::Exact, Internal), node).ok_or_else(|| {
            match graph.check(node, endpoint) {
                Err(error) => error,
                Ok(()) if self.0.limit.is_some() => SearchError::CostLimit { expanded },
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
        let nodes = self.0.tree(graph)?.path(&graph.space(Order::Exact, Internal), node);
        Ok(Path::exact(nodes, cost, self.0.expanded))
    }
}

/// From every node in range, the next step on a shortest path to the nearest of some goals.
///
/// One search then steers any number of agents. Its methods take the graph again. After an edit
/// they give [`SearchError::Stale`], until [`update`](Self::update) has repaired the field.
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
pub struct FlowField<N = (i32, i32), C = f64> {
    /// The costs from the goals, on the reversed graph.
    backwards: DistanceField<N, C>,
    pub(crate) anchors: Pool<Anchors>,
}

impl<N: Clone + Eq + Hash, C: Cost> FlowField<N, C> {
    /// Searches backwards from `goals`, as far as a cost of `limit` if there is one. It passes over
    /// those that are blocked, so long as one is free.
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
        let mut field = Self::begin(graph, goals, limit)?;
        field.backwards.0.grow(&Reversed(graph)).map(|()| field)
    }

    /// A field that is yet to be built, by [`advance`](Self::advance).
    ///
    /// # Errors
    ///
    /// Those that [`new`](Self::new) gives for the goals and the limit.
    pub fn begin(
        graph: &impl Reversible<Node = N, Cost = C>,
        goals: impl IntoIterator<Item = N>,
        limit: Option<C>,
    ) -> Result<Self, SearchError> {
        let goals = (goals.into_iter().collect(), Endpoint::Goal);
        let backwards = DistanceField(Flood::new(&Reversed(graph), goals, limit)?);
        Ok(Self { backwards, anchors: Pool::default() })
    }

    /// Catches up with the graph's edits, and leaves exactly the costs that a new field would have.
    ///
    /// Only where sums round, as at extreme contrasts, may their last digits differ. It repairs only
    /// what has changed, so an edit outside the field costs a look-up. Given another graph, or one
    /// that cannot list its edits, it builds the field anew.
    ///
    /// ```
    /// let mut grid: starpath::Grid = "...\n...".parse()?;
    /// let mut flow = starpath::FlowField::new(&grid, [(2, 0)], None)?;
    ///
    /// grid.set_blocked((1, 0), true)?;
    /// flow.update(&grid)?;
    /// assert_eq!(flow.cost(&grid, &(0, 0))?, Some(4.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new). The field is then stale until a later call succeeds.
    pub fn update(
        &mut self,
        graph: &impl Reversible<Node = N, Cost = C>,
    ) -> Result<(), SearchError> {
        self.backwards.update(&Reversed(graph))
    }

    /// Builds or repairs the field, with no more work than `budget` expansions of a flood.
    ///
    /// It gives what is left of the budget once the field is up to date, and `None` until then.
    /// The graph may be edited between calls.
    ///
    /// ```
    /// let grid = starpath::Grid::new(100, 100)?;
    /// let mut flow = starpath::FlowField::begin(&grid, [(0, 0)], None)?;
    /// while flow.advance(&grid, 1000)?.is_none() {
    ///     // The rest of the frame.
    /// }
    /// assert_eq!(flow.cost(&grid, &(99, 0))?, Some(99.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`update`](Self::update).
    pub fn advance(
        &mut self,
        graph: &impl Reversible<Node = N, Cost = C>,
        budget: usize,
    ) -> Result<Option<usize>, SearchError> {
        self.backwards.advance(&Reversed(graph), budget)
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
        self.backwards.branch(&Reversed(graph), node, Endpoint::Start).map(|(_, next)| next)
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
        self.backwards.cost(&Reversed(graph), node)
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
        self.backwards.costs(&Reversed(graph))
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
        self.backwards.path_to_root(&Reversed(graph), node, Endpoint::Start)
    }
}

impl<N, C> fmt::Debug for DistanceField<N, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DistanceField").field("expanded", &self.0.expanded).finish_non_exhaustive()
    }
}

impl<N, C> fmt::Debug for FlowField<N, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FlowField")
            .field("expanded", &self.backwards.0.expanded)
            .finish_non_exhaustive()
    }
}
