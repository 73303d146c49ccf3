//! What a grid, or a view of one, tells a search about the plane.

use crate::cost::lesser;
use crate::graph::{Geometry, Travel};
use crate::grid::moves::step_cost;
use crate::grid::{Direction, Heuristic, Moves};
use crate::plane::{Metric, Point, Rect};

/// A toll of less than this many of the cheapest steps is ignored. It would save a band of ground
/// no wider than that, and a search that honours a toll takes a slower aim.
const LEAST_TOLL: f64 = 8.0;

/// The most by which rounding its steps can raise a path's cost, relative to that cost.
const STEP_ROUNDING: f64 = 1e-9;

pub struct GridGeometry<F> {
    moves: Moves,
    cheapest: f64,
    metric: Metric,
    travel: Travel,
    /// The cost of a free cell.
    cost_at: F,
}

impl<F: Fn(Point) -> Option<f64>> GridGeometry<F> {
    #[inline]
    pub fn new(moves: Moves, cheapest: f64, travel: Travel, cost_at: F) -> Self {
        Self { moves, cheapest, metric: Heuristic::best(moves).metric(cheapest), travel, cost_at }
    }

    #[cold]
    fn toll_into(&self, goal: Point, cost: f64) -> f64 {
        let exits = self.moves.exits_at(goal, |point| (self.cost_at)(point).is_some());
        let surcharge =
            |to: Direction| step_cost(cost, to) - self.metric.between(to.step(goal), goal);
        (exits & self.moves.allowed()).iter().map(surcharge).reduce(lesser).unwrap_or(0.0)
    }
}

impl<F: Fn(Point) -> Option<f64>> Geometry<Point, f64> for GridGeometry<F> {
    #[inline(always)]
    fn point(&self, &node: &Point) -> Option<Point> {
        Some(node)
    }

    #[inline(always)]
    fn lower_bound(&self, &from: &Point, &to: &Point) -> f64 {
        self.metric.between(from, to)
    }

    /// A step pays for the cell that it enters, so going backwards nothing is paid for the goal.
    #[inline]
    fn toll(&self, &goal: &Point) -> f64 {
        match (self.cost_at)(goal).filter(|_| self.travel == Travel::Forward) {
            Some(cost) if cost - self.cheapest >= LEAST_TOLL * self.cheapest => {
                self.toll_into(goal, cost)
            }
            _ => 0.0,
        }
    }

    fn gap(&self, point: Point, metric: Metric, mut least: f64) -> f64 {
        for radius in 0.. {
            if metric.between((0, 0), (radius, 0)) >= least {
                break;
            }
            let ring = Rect::of(point).grown(radius).outline();
            let free = ring.filter(|&cell| (self.cost_at)(cell).is_some());
            least = free.map(|cell| metric.between(cell, point)).fold(least, lesser);
        }
        least
    }

    /// Makes up for the rounding of steps, so that a limit of 2√2 allows two diagonals.
    #[inline]
    fn rounded_limit(&self, limit: f64) -> f64 {
        limit * (1.0 + STEP_ROUNDING)
    }
}
