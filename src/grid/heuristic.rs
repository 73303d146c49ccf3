//! The built-in heuristics.

use core::f64::consts::SQRT_2;

use super::moves::step_costs;
use super::{Grid, Moves};
use crate::graph::{Geometry, Travel};
use crate::internal::Internal;
use crate::plane::{Metric, Point};
use crate::search::{Kind, Measure, Quality};
use crate::{AsGraph, Estimate, Graph, Reversed, Reversible, SearchError};

/// A measure of distance on a [`Grid`], for a search to steer by. It serves on
/// [hexagons](crate::hex::HexGrid) and [voxels](crate::voxel::VoxelGrid) too.
///
/// Each is scaled by the grid's cheapest free cell and allows for its links, so neither a cheap
/// road nor a teleporter makes it overestimate.
///
/// ```
/// use starpath::{Grid, Heuristic, astar};
///
/// let grid = Grid::new(20, 20)?;
/// let steered = astar(&grid, (0, 0), (19, 7), Heuristic::Diagonal, 1.0)?;
/// let blind = astar(&grid, (0, 0), (19, 7), Heuristic::Zero, 1.0)?;
/// assert_eq!(steered.cost(), blind.cost());
/// assert!(steered.expanded() * 10 < blind.expanded());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// `dx + dy`: the best for [`Moves::Four`]. With diagonal moves it overestimates, and a path
    /// may cost up to √2 times the least.
    Manhattan,
    /// Octile distance, `max + (√2 − 1) × min`: the best with diagonal moves.
    #[default]
    #[doc(alias = "octile")]
    Diagonal,
    /// The length of the straight line.
    Euclidean,
    /// `max(dx, dy)`.
    Chebyshev,
    /// No estimate, which makes A* Dijkstra's algorithm.
    Zero,
}

impl Heuristic {
    /// The tightest heuristic that never overestimates under a rule for moves.
    #[inline]
    pub(crate) fn best(moves: Moves) -> Self {
        if moves == Moves::Four { Self::Manhattan } else { Self::Diagonal }
    }

    /// The distance over ground that costs `cheapest`.
    #[inline]
    pub(crate) fn metric(self, cheapest: f64) -> Metric {
        let [straight, diagonal] = step_costs(cheapest);
        match self {
            Self::Manhattan => Metric::of_steps(straight, 2.0 * straight),
            Self::Diagonal => Metric::of_steps(straight, diagonal),
            Self::Euclidean => Metric::euclidean(cheapest),
            Self::Chebyshev => Metric::of_steps(straight, straight),
            Self::Zero => Metric::of_steps(0.0, 0.0),
        }
    }
}

impl Grid {
    #[inline]
    pub(crate) fn best_heuristic(&self) -> Heuristic {
        Heuristic::best(self.moves)
    }

    /// The cost of crossing open ground of the cheapest kind.
    #[inline]
    pub(crate) fn metric(&self) -> Metric {
        self.best_heuristic().metric(self.cost_range().cheapest)
    }
}

/// A graph on which a [`Heuristic`] works: any [`GridLike`] one, a [`HexGrid`](crate::hex::HexGrid) or a
/// [`VoxelGrid`](crate::voxel::VoxelGrid), each also [`Reversed`] or inside an [`AsGraph`].
///
/// The trait is sealed: it can be named in a bound, but not implemented.
#[diagnostic::on_unimplemented(
    message = "`Heuristic` works on grids alone, and `{Self}` is not one",
    note = "on any graph, pass a closure with its types written out: `|node: &N, goal: &N| cost`"
)]
pub trait Lattice: Graph<Cost = f64> {
    /// What is known of a heuristic here, and the distance that it measures.
    #[doc(hidden)]
    fn ruler(
        &self,
        heuristic: Heuristic,
        _: Internal,
    ) -> (Quality, impl Fn(&Self::Node, &Self::Node) -> f64);
}

/// The [ruler](Lattice::ruler) of a square grid.
#[inline]
pub fn square_ruler<G: GridLike>(
    grid: &G,
    heuristic: Heuristic,
) -> (Quality, impl Fn(&Point, &Point) -> f64 + use<G>) {
    let (moves, cheapest) = grid.ground(Internal);
    let metric = heuristic.metric(cheapest);
    let quality = Quality::consistent(Kind::Geometric(metric));
    let quality = match heuristic {
        Heuristic::Zero => Quality::BLIND,
        Heuristic::Manhattan if moves != Moves::Four => Quality { excess: SQRT_2, ..quality },
        _ => quality,
    };
    (quality, move |&node: &Point, &goal: &Point| metric.between(node, goal))
}

impl Lattice for Grid {
    #[inline]
    fn ruler(
        &self,
        heuristic: Heuristic,
        _: Internal,
    ) -> (Quality, impl Fn(&Point, &Point) -> f64) {
        square_ruler(self, heuristic)
    }
}

impl<G: Lattice + Reversible> Lattice for Reversed<G> {
    #[inline]
    fn ruler(
        &self,
        heuristic: Heuristic,
        _: Internal,
    ) -> (Quality, impl Fn(&G::Node, &G::Node) -> f64) {
        self.0.ruler(heuristic, Internal)
    }
}

#[diagnostic::do_not_recommend]
impl<T: AsGraph<Graph: Lattice>> Lattice for T {
    #[inline]
    fn ruler(
        &self,
        heuristic: Heuristic,
        _: Internal,
    ) -> (Quality, impl Fn(&Self::Node, &Self::Node) -> f64) {
        self.as_graph().ruler(heuristic, Internal)
    }
}

/// A map of square cells: a [`Grid`], a [`GridView`](crate::GridView), or either of those [`Reversed`]
/// or inside an [`AsGraph`].
///
/// The trait is sealed: it can be named in a bound, but not implemented.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a grid of squares")]
pub trait GridLike: Lattice<Node = Point> {
    /// The rule for moves, and the cost of the cheapest cell.
    #[doc(hidden)]
    fn ground(&self, _: Internal) -> (Moves, f64);
}

impl GridLike for Grid {
    #[inline]
    fn ground(&self, _: Internal) -> (Moves, f64) {
        (self.moves, self.cost_range().cheapest)
    }
}

impl<G: GridLike + Reversible> GridLike for Reversed<G> {
    #[inline]
    fn ground(&self, _: Internal) -> (Moves, f64) {
        self.0.ground(Internal)
    }
}

#[diagnostic::do_not_recommend]
impl<T: AsGraph<Graph: GridLike>> GridLike for T {
    #[inline]
    fn ground(&self, _: Internal) -> (Moves, f64) {
        self.as_graph().ground(Internal)
    }
}

impl<G: Lattice> Estimate<G> for Heuristic {
    const ALWAYS_CONSISTENT: Option<Internal> = Some(Internal);
    const TIES_EXACTLY: Option<Internal> = Some(Internal);

    #[inline]
    fn estimate(&self, grid: &G, node: &G::Node, goal: &G::Node) -> f64 {
        let ((quality, distance), geometry) =
            (grid.ruler(*self, Internal), grid.geometry(Travel::Forward, Internal));
        let steered = quality.compass(&geometry, goal).zip(geometry.point(node));
        steered.map_or_else(|| distance(node, goal), |(compass, point)| compass.estimate(point))
    }

    #[inline]
    fn quality(&self, grid: &G, _: Internal) -> Quality {
        grid.ruler(*self, Internal).0
    }

    #[inline]
    fn bind(
        &self,
        grid: &G,
        _: Option<(&G::Node, &G::Node)>,
        _: Internal,
    ) -> Result<impl Measure<G::Node, f64>, SearchError> {
        let (_, distance) = grid.ruler(*self, Internal);
        Ok(
            #[inline(always)]
            move |node: &G::Node, goal: &G::Node| Ok(distance(node, goal)),
        )
    }
}
