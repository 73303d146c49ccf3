//! Graphs whose nodes can be listed.

use super::Graph;
use crate::Cost;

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

    /// A consistent heuristic that the graph has without any preparation.
    #[doc(hidden)]
    #[inline]
    fn own_estimate(&self) -> impl Fn(&Self::Node, &Self::Node) -> Self::Cost {
        |_: &Self::Node, _: &Self::Node| Self::Cost::ZERO
    }
}
