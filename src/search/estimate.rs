//! What can serve as a heuristic.

use crate::{Cost, Graph, SearchError};

/// What is known of a heuristic on one graph.
#[derive(Clone, Copy)]
pub struct Quality {
    /// The largest factor by which it can overestimate.
    pub excess: f64,
    /// Whether, divided by `excess`, it never falls by more than an edge's cost along that edge.
    pub consistent: bool,
    /// Whether it obeys the triangle inequality between any three nodes.
    pub is_metric: bool,
    /// Whether it says how close a node lies to a goal that cannot be reached.
    pub is_distance: bool,
    /// Whether it is zero everywhere.
    pub blind: bool,
}

impl Quality {
    pub const CONSISTENT: Self =
        Self { excess: 1.0, consistent: true, is_metric: true, is_distance: true, blind: false };
    pub const BLIND: Self = Self { blind: true, is_distance: false, ..Self::CONSISTENT };
}

/// Something that estimates the cost from a node to a goal on the graph `G`.
///
/// That is a [`Heuristic`](crate::Heuristic) on a grid, a reference to
/// [`Landmarks`](crate::Landmarks), or a closure `|node: &N, goal: &N| cost` on any graph.
/// There is no need to implement it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a heuristic for `{G}`",
    note = "`Heuristic` works on grids alone; if the grid is a reference already, pass it without `&`",
    note = "on any graph, pass a closure with its types written out: `|node: &N, goal: &N| cost`"
)]
pub trait Estimate<G: Graph> {
    /// Whether every estimate is known to be a finite number, and not negative.
    #[doc(hidden)]
    const TRUSTED: bool = false;

    #[doc(hidden)]
    fn bind(&self, graph: &G) -> Result<impl Fn(&G::Node, &G::Node) -> G::Cost, SearchError>;

    /// As `bind`, for a search that may be known to have only this one start and goal.
    /// It may then already know that there is no path.
    #[doc(hidden)]
    #[inline]
    fn bind_between(
        &self,
        graph: &G,
        _ends: Option<(&G::Node, &G::Node)>,
    ) -> Result<impl Fn(&G::Node, &G::Node) -> G::Cost, SearchError> {
        self.bind(graph)
    }

    /// As `bind`, but made admissible if it is known to overestimate.
    #[doc(hidden)]
    fn bind_admissibly(
        &self,
        graph: &G,
    ) -> Result<impl Fn(&G::Node, &G::Node) -> G::Cost, SearchError> {
        let (measure, excess) = (self.bind(graph)?, self.quality(graph).excess);
        Ok(move |a: &G::Node, b: &G::Node| match measure(a, b) {
            estimate if excess == 1.0 => estimate,
            estimate => G::Cost::from_f64(estimate.to_f64() / excess),
        })
    }

    #[doc(hidden)]
    fn quality(&self, graph: &G) -> Quality;
}

impl<G: Graph, F: Fn(&G::Node, &G::Node) -> G::Cost> Estimate<G> for F {
    #[inline]
    fn bind(&self, _: &G) -> Result<impl Fn(&G::Node, &G::Node) -> G::Cost, SearchError> {
        Ok(self)
    }

    #[inline]
    fn quality(&self, _: &G) -> Quality {
        Quality { consistent: false, is_metric: false, ..Quality::CONSISTENT }
    }
}
