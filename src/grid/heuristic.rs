//! The built-in heuristics.

use core::f64::consts::SQRT_2;

use super::moves::step_costs;
use super::{Grid, Moves};
use crate::graph::{Geometry, Travel};
use crate::internal::Internal;
use crate::plane::{Metric, Point};
use crate::search::{Kind, Measure, Quality};
use crate::{AsGraph, Estimate, Graph, Reversed, Reversible, SearchError};

/// A measure of distance on a [`Grid`], for a search to steer by.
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

/// A graph on which a [`Heuristic`] works: a [`Grid`], a [`GridView`](crate::GridView), or either
/// of those [`Reversed`] or inside an [`AsGraph`].
///
/// The trait is sealed: it can be named in a bound, but not implemented.
#[diagnostic::on_unimplemented(
    message = "`Heuristic` works on grids alone, and `{Self}` is not one",
    note = "on any graph, pass a closure with its types written out: `|node: &N, goal: &N| cost`"
)]
pub trait GridLike: Graph<Node = Point, Cost = f64> {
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

impl<G: GridLike> Estimate<G> for Heuristic {
    #[inline]
    fn estimate(&self, grid: &G, &node: &Point, &goal: &Point) -> f64 {
        let metric = self.metric(grid.ground(Internal).1);
        let compass = grid.geometry(Travel::Forward, Internal).compass(metric, &goal);
        compass.map_or_else(|| metric.between(node, goal), |compass| compass.estimate(node))
    }

    #[inline]
    fn quality(&self, grid: &G, _: Internal) -> Quality {
        let (moves, cheapest) = grid.ground(Internal);
        let quality = Quality::consistent(Kind::Geometric(self.metric(cheapest)));
        match self {
            Self::Zero => Quality::BLIND,
            Self::Manhattan if moves != Moves::Four => Quality { excess: SQRT_2, ..quality },
            _ => quality,
        }
    }

    #[inline]
    fn bind(
        &self,
        grid: &G,
        _: Option<(&Point, &Point)>,
        _: Internal,
    ) -> Result<impl Measure<Point, f64>, SearchError> {
        let metric = self.metric(grid.ground(Internal).1);
        Ok(move |&node: &Point, &goal: &Point| Ok(metric.between(node, goal)))
    }
}
