//! The built-in heuristics.

use core::f64::consts::SQRT_2;

use num_traits::Float;

use super::moves::step_costs;
use super::{Grid, Moves, Point};
use crate::search::Quality;
use crate::{Estimate, SearchError};

/// A measure of distance on a [`Grid`], for a search to steer by.
///
/// Each is scaled by the grid's cheapest free cell, so cheap roads never make it overestimate.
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
pub enum Heuristic {
    /// `dx + dy`: the best for [`Moves::Four`]. With diagonal moves it overestimates, and a path
    /// may cost up to √2 times the least.
    Manhattan,
    /// Octile distance, `max + (√2 − 1) × min`: the best with diagonal moves.
    #[default]
    Diagonal,
    /// The length of the straight line.
    Euclidean,
    /// `max(dx, dy)`.
    Chebyshev,
    /// No estimate, which makes A* Dijkstra's algorithm.
    Zero,
}

/// A heuristic, scaled for one grid.
#[derive(Clone, Copy, PartialEq)]
pub struct Metric {
    /// What `dx + dy` is multiplied by, or for Euclidean distance the root.
    per_sum: f64,
    /// What `|dx − dy|` is multiplied by. Together these give any mix of the longer and the
    /// shorter side, without asking which is which.
    per_difference: f64,
    is_euclidean: bool,
}

impl Metric {
    #[inline]
    pub fn new(heuristic: Heuristic, cheapest: f64) -> Self {
        let [straight, diagonal] = step_costs(cheapest);
        let (per_sum, per_difference) = match heuristic {
            Heuristic::Manhattan => (straight, 0.0),
            Heuristic::Diagonal => (diagonal / 2.0, straight - diagonal / 2.0),
            Heuristic::Euclidean => (cheapest, 0.0),
            Heuristic::Chebyshev => (straight / 2.0, straight / 2.0),
            Heuristic::Zero => (0.0, 0.0),
        };
        Self { per_sum, per_difference, is_euclidean: heuristic == Heuristic::Euclidean }
    }

    #[inline(always)]
    pub fn between(&self, a: Point, b: Point) -> f64 {
        let (dx, dy) = (f64::from(a.0 - b.0).abs(), f64::from(a.1 - b.1).abs());
        if self.is_euclidean {
            return Float::sqrt(dx * dx + dy * dy) * self.per_sum;
        }
        (dx + dy) * self.per_sum + (dx - dy).abs() * self.per_difference
    }
}

/// The length of the shortest path across open ground.
#[inline]
pub fn octile(a: Point, b: Point) -> f64 {
    Metric::new(Heuristic::Diagonal, 1.0).between(a, b)
}

impl Heuristic {
    #[inline]
    pub(crate) fn quality_under(self, moves: Moves) -> Quality {
        match self {
            Self::Zero => Quality::BLIND,
            Self::Manhattan if moves != Moves::Four => {
                Quality { excess: SQRT_2, ..Quality::CONSISTENT }
            }
            _ => Quality::CONSISTENT,
        }
    }
}

impl Grid {
    /// The tightest heuristic that never overestimates.
    #[inline]
    pub(crate) fn best_heuristic(&self) -> Heuristic {
        if self.moves == Moves::Four { Heuristic::Manhattan } else { Heuristic::Diagonal }
    }

    /// The cost of crossing open ground of the cheapest kind.
    #[inline]
    pub(crate) fn metric(&self) -> Metric {
        Metric::new(self.best_heuristic(), self.cost_range().cheapest)
    }
}

impl Estimate<Grid> for Heuristic {
    const TRUSTED: bool = true;

    #[inline]
    fn bind(&self, grid: &Grid) -> Result<impl Fn(&Point, &Point) -> f64, SearchError> {
        let metric = Metric::new(*self, grid.cost_range().cheapest);
        Ok(move |&node: &Point, &goal: &Point| metric.between(node, goal))
    }

    #[inline]
    fn quality(&self, grid: &Grid) -> Quality {
        self.quality_under(grid.moves)
    }
}
