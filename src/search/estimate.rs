//! What can serve as a heuristic.

use crate::cost::lesser;
use crate::graph::Geometry;
use crate::internal::Internal;
use crate::plane::{Compass, Metric, Point};
use crate::{Cost, Graph, SearchError};

/// A heuristic: something that estimates the cost from a node to a goal on the graph `G`.
///
/// [`Heuristic`](crate::Heuristic) is one on a grid, [`Landmarks`](crate::Landmarks) are one on
/// the graph that they were made from, and so is any closure `|node: &N, goal: &N| cost`. A type
/// of your own needs one method, in which it can ask any of those:
///
/// ```
/// use starpath::{Estimate, Grid, Heuristic, Point, astar};
///
/// /// Knows that to change sides is to go by way of the bridge.
/// struct ByTheBridge(Point);
///
/// impl Estimate<Grid> for ByTheBridge {
///     fn estimate(&self, grid: &Grid, node: &Point, goal: &Point) -> f64 {
///         let direct = |from, to| Heuristic::Diagonal.estimate(grid, from, to);
///         match (node.0 < self.0.0) == (goal.0 < self.0.0) {
///             true => direct(node, goal),
///             false => direct(node, &self.0) + direct(&self.0, goal),
///         }
///     }
/// }
///
/// let grid: Grid = ".#.\n.#.\n...".parse()?;
/// assert_eq!(astar(&grid, (0, 0), (2, 0), ByTheBridge((1, 2)), 1.0)?.cost(), 6.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a heuristic for `{G}`",
    note = "`Heuristic` works on grids alone",
    note = "on any graph, pass a closure with its types written out: `|node: &N, goal: &N| cost`"
)]
#[doc(alias = "heuristic")]
pub trait Estimate<G: Graph> {
    /// No more than the cost of a shortest path from `node` to `goal`.
    ///
    /// A search takes it at its word. It need not be [`Consistent`].
    fn estimate(&self, graph: &G, node: &G::Node, goal: &G::Node) -> G::Cost;

    /// Present if it is consistent on every graph, so that the code which checks that is not compiled.
    #[doc(hidden)]
    const ALWAYS_CONSISTENT: Option<Internal> = None;

    /// Present if it knows how a grid rounds its steps, so that equal paths have equal priorities.
    #[doc(hidden)]
    const TIES_EXACTLY: Option<Internal> = None;

    #[doc(hidden)]
    #[inline]
    fn quality(&self, _: &G, _: Internal) -> Quality {
        Quality { excess: 1.0, is_consistent: false, kind: Kind::Custom }
    }

    /// The estimate as one search will use it, which gives no NaN and nothing negative.
    ///
    /// A [geometric](Kind::Geometric) one knows nothing of links, and must be [`steered_by`] a
    /// compass where there are any. `ends` are that search's start and goal, if it has one of each and must arrive.
    #[doc(hidden)]
    #[inline]
    fn bind(
        &self,
        graph: &G,
        _ends: Option<(&G::Node, &G::Node)>,
        _: Internal,
    ) -> Result<impl Measure<G::Node, G::Cost>, SearchError> {
        Ok(
            #[inline(always)]
            |node: &G::Node, goal: &G::Node| check_estimate(self.estimate(graph, node, goal)),
        )
    }
}

impl<G: Graph, F: Fn(&G::Node, &G::Node) -> G::Cost> Estimate<G> for F {
    #[inline(always)]
    fn estimate(&self, _: &G, node: &G::Node, goal: &G::Node) -> G::Cost {
        self(node, goal)
    }
}

/// Your word that a heuristic is consistent: if either of its arguments moves along an edge, the
/// estimate changes by no more than that edge costs. Any distance that no edge beats is so.
///
/// No node is then expanded twice, a weighted search need not check the estimates, and a grid
/// prunes as it does for a [`Heuristic`](crate::Heuristic). [`audit`](crate::audit) tests the claim.
///
/// ```
/// use starpath::{Consistent, FnGraph, astar};
///
/// let line = FnGraph::new(|&n: &i32| [(n - 1, 1), (n + 1, 1)]);
/// let distance = Consistent(|a: &i32, b: &i32| a.abs_diff(*b));
/// assert_eq!(astar(&line, 0, 7, distance, 1.0)?.cost(), 7);
/// # Ok::<(), starpath::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[doc(alias = "monotone")]
pub struct Consistent<H>(pub H);

impl<G: Graph, H: Estimate<G>> Estimate<G> for Consistent<H> {
    const ALWAYS_CONSISTENT: Option<Internal> = Some(Internal);
    const TIES_EXACTLY: Option<Internal> = H::TIES_EXACTLY;

    #[inline]
    fn estimate(&self, graph: &G, node: &G::Node, goal: &G::Node) -> G::Cost {
        self.0.estimate(graph, node, goal)
    }

    #[inline]
    fn quality(&self, graph: &G, _: Internal) -> Quality {
        Quality { is_consistent: true, ..self.0.quality(graph, Internal) }
    }

    #[inline]
    fn bind(
        &self,
        graph: &G,
        ends: Option<(&G::Node, &G::Node)>,
        _: Internal,
    ) -> Result<impl Measure<G::Node, G::Cost>, SearchError> {
        self.0.bind(graph, ends, Internal)
    }
}

/// A heuristic that is bound to its graph. It takes a node and a goal.
pub trait Measure<N, C>: Fn(&N, &N) -> Result<C, SearchError> {}

impl<N, C, F: Fn(&N, &N) -> Result<C, SearchError>> Measure<N, C> for F {}

/// What is known of a heuristic on one graph.
#[derive(Clone, Copy)]
pub struct Quality {
    /// The largest factor by which it can overestimate.
    pub excess: f64,
    /// Whether, divided by `excess`, it never falls by more than an edge's cost along that edge.
    pub is_consistent: bool,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Zero everywhere.
    Blind,
    /// This distance between the nodes' points.
    Geometric(Metric),
    /// A distance between hexagons or voxels, which have no points in the plane.
    Distance,
    /// It knows about walls, and so says nothing of how near a goal is that cannot be reached.
    Landmarks,
    /// The user's.
    Custom,
}

impl Quality {
    pub const BLIND: Self = Self::consistent(Kind::Blind);

    pub const fn consistent(kind: Kind) -> Self {
        Self { excess: 1.0, is_consistent: true, kind }
    }

    #[inline]
    pub fn is_blind(&self) -> bool {
        matches!(self.kind, Kind::Blind)
    }

    /// Whether it depends on positions alone. It then obeys the triangle inequality between any
    /// three nodes, and knows nothing of a goal's [toll](crate::graph::Geometry::toll).
    #[inline]
    pub fn is_metric(&self) -> bool {
        matches!(self.kind, Kind::Blind | Kind::Geometric(_) | Kind::Distance)
    }

    /// The estimate of a heuristic of this quality, scaled down if it is known to overestimate.
    #[inline(always)]
    pub fn admissible<N, C: Cost>(self, measure: impl Measure<N, C>) -> impl Measure<N, C> {
        #[inline(always)]
        move |node: &N, goal: &N| match measure(node, goal)? {
            estimate if self.excess == 1.0 => Ok(estimate),
            estimate => Ok(C::from_f64(estimate.to_f64() / self.excess)),
        }
    }

    /// What must stand in for the heuristic on the way to `goal`, if links could beat it.
    #[inline]
    pub fn compass<N, C: Cost>(&self, geometry: &impl Geometry<N, C>, goal: &N) -> Option<Compass> {
        let Kind::Geometric(metric) = self.kind else { return None };
        geometry.compass(metric, goal)
    }
}

/// The compass, if there is one, and else `measure`. A compass knows only its own goal.
#[inline(always)]
pub fn steered_by<N, C: Cost>(
    compass: Option<&Compass>,
    geometry: &impl Geometry<N, C>,
    measure: impl Measure<N, C>,
) -> impl Measure<N, C> {
    /// A call keeps the whole measure small enough to be inlined where there is no compass.
    #[inline(never)]
    fn ask(compass: &Compass, point: Point) -> f64 {
        compass.estimate(point)
    }
    #[inline(always)]
    move |node: &N, goal: &N| match compass.zip(geometry.point(node)) {
        Some((compass, point)) => Ok(C::from_f64(ask(compass, point))),
        None => measure(node, goal),
    }
}

/// Refuses NaN. A negative estimate counts as zero, which is always as good.
#[inline(always)]
fn check_estimate<C: Cost>(estimate: C) -> Result<C, SearchError> {
    if estimate >= C::ZERO {
        Ok(estimate)
    } else if estimate < C::ZERO {
        Ok(C::ZERO)
    } else {
        Err(SearchError::BadEstimate)
    }
}

/// The least estimate from a node to any of the goals. Where none is named, the node stands in.
#[inline(always)]
pub fn least_estimate<N, C: Cost>(
    measure: &impl Measure<N, C>,
    node: &N,
    goals: &[N],
) -> Result<C, SearchError> {
    let (first, others) = goals.split_first().unwrap_or((node, &[]));
    others
        .iter()
        .try_fold(measure(node, first)?, |least, goal| Ok(lesser(measure(node, goal)?, least)))
}
