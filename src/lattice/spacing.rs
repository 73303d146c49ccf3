//! What a lattice whose cells are not squares tells a search.

use super::CostRange;
use crate::cost::round_step;
use crate::graph::{Geometry, Travel};
use crate::plane::{Coordinates, Cuboid, Metric, Point};

/// The most by which rounding its steps can raise a path's cost, relative to that cost.
pub const STEP_ROUNDING: f64 = 1e-9;

/// A hexagon or a voxel.
pub trait Cell: Copy {
    fn coordinates(self) -> Coordinates;

    fn at(coordinates: Coordinates) -> Self;
}

impl Cell for Point {
    #[inline(always)]
    fn coordinates(self) -> Coordinates {
        [self.0, self.1, 0]
    }

    #[inline(always)]
    fn at([x, y, _]: Coordinates) -> Self {
        (x, y)
    }
}

impl Cell for (i32, i32, i32) {
    #[inline(always)]
    fn coordinates(self) -> Coordinates {
        self.into()
    }

    #[inline(always)]
    fn at(coordinates: Coordinates) -> Self {
        coordinates.into()
    }
}

pub struct Spacing<D, F> {
    pub range: CostRange,
    /// The cost of crossing open ground of the cheapest kind.
    pub distance: D,
    /// The cost of a free cell.
    pub cost_at: F,
    pub travel: Travel,
}

impl<N: Cell, D: Fn(&N, &N) -> f64, F: Fn(&N) -> Option<f64>> Geometry<N, f64> for Spacing<D, F> {
    /// No cell has a point, so this serves only to show when the heuristics' scale has changed.
    #[inline(always)]
    fn metric(&self) -> Option<Metric> {
        Some(Metric::euclidean(self.range.cheapest))
    }

    #[inline(always)]
    fn lower_bound(&self, from: &N, to: &N) -> f64 {
        (self.distance)(from, to)
    }

    #[inline(always)]
    fn step(&self) -> Option<f64> {
        Some(round_step(self.range.cheapest))
    }

    #[inline(always)]
    fn coordinates(&self, node: &N) -> Option<Coordinates> {
        Some(node.coordinates())
    }

    /// Among hexagons too, no cell of a box is fewer steps away than the one that is nearest along each
    /// axis: a row further on may be shifted half a cell nearer, but is also half a step further.
    #[inline(always)]
    fn lower_bound_to(&self, from: &N, cells: &Cuboid) -> f64 {
        (self.distance)(from, &N::at(cells.nearest(from.coordinates())))
    }

    /// A step pays for the cell that it enters, so going backwards nothing is paid for the goal.
    #[inline(always)]
    fn toll(&self, goal: &N) -> Option<f64> {
        let cost = (self.cost_at)(goal)?;
        Some(if self.range.is_dear(cost) && self.travel == Travel::Forward {
            round_step(cost) - round_step(self.range.cheapest)
        } else {
            0.0
        })
    }

    #[inline]
    fn rounded_limit(&self, limit: f64) -> f64 {
        limit * (1.0 + STEP_ROUNDING)
    }
}
