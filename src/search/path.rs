//! The result of a search.

use alloc::vec::Vec;
use core::hash::Hash;
use core::slice;

use hashbrown::HashMap;

use crate::{Cost, Graph, SearchError};

/// A route, with its cost and the guarantee that comes with it.
///
/// ```
/// use starpath::{Grid, Heuristic, astar};
///
/// let path = astar(&Grid::new(3, 1)?, (0, 0), (2, 0), Heuristic::Diagonal, 1.5)?;
/// assert_eq!(path.nodes(), [(0, 0), (1, 0), (2, 0)]);
/// assert_eq!((path.cost(), path.expanded(), path.bound()), (2.0, 2, 1.5));
///
/// for (x, y) in &path {
///     println!("{x}, {y}");
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Path<N = (i32, i32), C = f64> {
    pub(crate) nodes: Vec<N>,
    pub(crate) cost: C,
    pub(crate) expanded: usize,
    pub(crate) bound: f64,
    pub(crate) partial: bool,
}

impl<N, C: Cost> Path<N, C> {
    /// A shortest path.
    pub(crate) fn exact(nodes: Vec<N>, cost: C, expanded: usize) -> Self {
        Self { nodes, cost, expanded, bound: 1.0, partial: false }
    }

    /// Room for a search to write a path into.
    pub(crate) fn blank() -> Self {
        Self::exact(Vec::new(), C::ZERO, 0)
    }

    /// The nodes in order, both ends included.
    pub fn nodes(&self) -> &[N] {
        &self.nodes
    }

    /// Iterates over the [`nodes`](Self::nodes).
    pub fn iter(&self) -> slice::Iter<'_, N> {
        self.nodes.iter()
    }

    /// The nodes, without a copy.
    pub fn into_nodes(self) -> Vec<N> {
        self.nodes
    }

    /// The sum of the costs of the path's edges.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// How many times the search generated a node's successors. The goal is not counted.
    pub fn expanded(&self) -> usize {
        self.expanded
    }

    /// The largest factor by which the cost can exceed that of a shortest path.
    ///
    /// It is 1 for an exact search, the weight for weighted A*, and infinite where nothing is
    /// promised. A closure is taken at its word that it never overestimates.
    pub fn bound(&self) -> f64 {
        self.bound
    }

    /// Whether the path stops short of the goal, as
    /// [`Searcher::closest_approach`](crate::Searcher::closest_approach) allows.
    pub fn is_partial(&self) -> bool {
        self.partial
    }
}

impl<'a, N, C> IntoIterator for &'a Path<N, C> {
    type Item = &'a N;
    type IntoIter = slice::Iter<'a, N>;

    fn into_iter(self) -> Self::IntoIter {
        self.nodes.iter()
    }
}

/// The cost of walking `nodes`, from the graph's own edges.
pub fn sum<G: Graph>(graph: &G, nodes: &[G::Node]) -> Result<G::Cost, SearchError> {
    nodes.windows(2).try_fold(G::Cost::ZERO, |total, edge| {
        let step = graph.cost(&edge[0], &edge[1]).ok_or(SearchError::Stale)?;
        total.checked_add(step).ok_or(SearchError::Overflow)
    })
}

/// Takes every loop out of a list of nodes.
pub fn cut_loops<N: Clone + Eq + Hash>(nodes: &mut Vec<N>) {
    let all = core::mem::take(nodes);
    let last_places: HashMap<&N, usize> = all.iter().zip(0..).collect();
    let kept = core::iter::successors(all.first(), |node| all.get(last_places[node] + 1));
    *nodes = kept.cloned().collect();
}
