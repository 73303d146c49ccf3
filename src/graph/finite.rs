//! Graphs whose nodes can be listed.

use alloc::vec::Vec;

use super::Graph;
use crate::SearchError;
use crate::cost::check_open;
use crate::memory::{Id, Interner};

/// The most edges that may be listed, which leaves their offsets room in 32 bits.
pub const MAX_EDGES: usize = 1 << 30;

/// A graph that can list its nodes, as preparing it for fast queries needs.
///
/// Grids and the built-in graphs are such. [`Digraph::explore`](crate::Digraph::explore) makes
/// one from any graph that does not go on for ever.
///
/// ```
/// use starpath::Finite;
///
/// let grid: starpath::Grid = ".#.".parse()?;
/// assert_eq!(Vec::from_iter(grid.all_nodes()), [(0, 0), (2, 0)]);
/// # Ok::<(), starpath::GridError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot list its nodes",
    note = "implement `starpath::Finite` for it, or copy it with `Digraph::explore`"
)]
pub trait Finite: Graph {
    /// Every node, in an order that is the same on every run.
    fn all_nodes(&self) -> impl IntoIterator<Item = Self::Node>;
}

/// Numbers a graph's nodes in the order of its list, and refuses more than `limit` of them.
///
/// They can then be found by whatever `index` gives. The error calls them `what`.
pub fn number_nodes<G: Finite>(
    graph: &G,
    index: impl Fn(&G::Node) -> Option<usize>,
    (limit, what): (usize, &'static str),
) -> Result<Interner<G::Node>, SearchError> {
    let mut numbering = Interner::default();
    for node in graph.all_nodes() {
        let index = index(&node);
        if numbering.add(node, index) as usize >= limit {
            return Err(SearchError::TooLarge { what, limit });
        }
    }
    numbering.shrink();
    Ok(numbering)
}

/// The edges that can be taken, as `(from, to, cost)` between the numbers of [`number_nodes`].
pub fn list_edges<G: Graph, C>(
    graph: &G,
    numbering: &Interner<G::Node>,
    index: impl Fn(&G::Node) -> Option<usize>,
    convert: impl Fn(G::Cost) -> C,
) -> Result<Vec<(Id, Id, C)>, SearchError> {
    let mut edges = Vec::new();
    for (from, node) in (0..).zip(&numbering.nodes) {
        for (next, cost) in graph.neighbors(node) {
            if check_open(cost)?.is_some() {
                let to = numbering.find(&next, index(&next)).ok_or(SearchError::Unlisted)?;
                edges.push((from, to, convert(cost)));
            }
        }
        if edges.len() > MAX_EDGES {
            return Err(SearchError::TooLarge { what: "edges", limit: MAX_EDGES });
        }
    }
    Ok(edges)
}
