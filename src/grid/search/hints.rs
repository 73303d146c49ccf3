//! What a grid, or a view of one, tells a search about the plane.

use crate::cost::lesser;
use crate::graph::{Geometry, Travel};
use crate::grid::moves::step_cost;
use crate::grid::{Directions, Grid};
use crate::lattice::{CostRange, STEP_ROUNDING};
use crate::plane::{Metric, Point, Portal, Rect};

pub struct GridGeometry<'a, F> {
    grid: &'a Grid,
    cheapest: f64,
    metric: Metric,
    portals: &'a [Portal],
    travel: Travel,
    /// The cost of a free cell.
    cost_at: F,
}

impl<'a, F: Fn(Point) -> Option<f64>> GridGeometry<'a, F> {
    /// The geometry of `grid` with other costs and walls.
    #[inline(always)]
    pub fn new(grid: &'a Grid, cheapest: f64, travel: Travel, cost_at: F) -> Self {
        let metric = grid.best_heuristic().metric(cheapest);
        let portals = grid.link_summary().map_or(&[][..], |links| &links.portals);
        Self { grid, cheapest, metric, portals, travel, cost_at }
    }

    #[cold]
    fn toll_into(&self, goal: Point, cost: f64) -> f64 {
        let free = Directions::from_fn(|to| (self.cost_at)(to.step(goal)).is_some());
        let entries =
            self.grid.ways_among(goal, free, Travel::Backward) & self.grid.moves.allowed();
        let steps = entries.iter().map(|from| (from.step(goal), step_cost(cost, from)));
        let edges = steps.chain(self.grid.open_links(goal, Travel::Backward));
        let surcharges = edges.map(|(from, cost)| cost - self.metric.between(from, goal));
        surcharges.reduce(lesser).unwrap_or(0.0).max(0.0)
    }
}

impl<F: Fn(Point) -> Option<f64>> Geometry<Point, f64> for GridGeometry<'_, F> {
    #[inline(always)]
    fn point(&self, &node: &Point) -> Option<Point> {
        Some(node)
    }

    #[inline(always)]
    fn metric(&self) -> Option<Metric> {
        Some(self.metric)
    }

    #[inline(always)]
    fn portals(&self) -> impl ExactSizeIterator<Item = Portal> {
        let is_forward = self.travel == Travel::Forward;
        self.portals.iter().map(move |&portal| if is_forward { portal } else { portal.reversed() })
    }

    #[inline(always)]
    fn lower_bound(&self, &from: &Point, &to: &Point) -> f64 {
        if self.portals.is_empty() { self.metric.between(from, to) } else { 0.0 }
    }

    /// A step pays for the cell that it enters, so going backwards nothing is paid for the goal.
    #[inline(always)]
    fn toll(&self, &goal: &Point) -> Option<f64> {
        let cost = (self.cost_at)(goal)?;
        let is_dear = CostRange::of(self.cheapest).is_dear(cost);
        Some(if is_dear && self.travel == Travel::Forward {
            self.toll_into(goal, cost)
        } else {
            0.0
        })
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
