//! A map of hexagons as a graph.

use super::HexGrid;
use super::steps::Steps;
use crate::cost::round_step;
use crate::graph::{Geometry, GraphSpace, Travel, Version};
use crate::grid::{Directions, Lattice};
use crate::internal::Internal;
use crate::lattice::Spacing;
use crate::memory::{Order, Pool, Scratch};
use crate::search::{Kind, Quality};
use crate::{Endpoint, Finite, Graph, Heuristic, Point, Reversible, SearchError};

impl HexGrid {
    #[inline]
    fn edges(&self, point: Point, travel: Travel) -> impl Iterator<Item = (Point, f64)> {
        let grid = &self.cells;
        let exits =
            grid.shape.checked_cell(point).map_or(Directions::NONE, |cell| grid.exits(cell));
        exits.iter().map(move |direction| {
            let next = direction.step(point);
            let entered = if travel == Travel::Forward { next } else { point };
            (next, round_step(grid.cell_cost(grid.shape.cell(entered))))
        })
    }
}

impl Graph for HexGrid {
    type Node = Point;
    type Cost = f64;

    #[inline]
    fn neighbors(&self, &point: &Point) -> impl IntoIterator<Item = (Point, f64)> {
        self.edges(point, Travel::Forward)
    }

    #[inline]
    fn index(&self, point: &Point) -> Option<usize> {
        self.cells.index(point)
    }

    #[inline]
    fn check(&self, point: &Point, endpoint: Endpoint) -> Result<(), SearchError> {
        self.cells.check(point, endpoint)
    }

    #[inline]
    fn version(&self) -> Version {
        self.cells.version()
    }

    fn changes_since(&self, past: Version) -> Option<impl IntoIterator<Item = Point>> {
        self.cells.changes_since(past)
    }

    #[inline]
    fn space(&self, order: Order, _: Internal) -> impl GraphSpace<Node = Point, Cost = f64> {
        Steps::space(self, order, Travel::Forward)
    }

    #[inline]
    fn geometry(&self, travel: Travel, _: Internal) -> impl Geometry<Point, f64> {
        let (range, (_, distance)) =
            (self.cells.cost_range(), self.ruler(Heuristic::Diagonal, Internal));
        Spacing { range, distance, cost_at: |&point: &Point| self.cost_at(point), travel }
    }

    #[inline]
    fn pool(&self, _: Internal) -> Option<&Pool<Scratch<Point, f64>>> {
        self.cells.pool(Internal)
    }
}

impl Reversible for HexGrid {
    #[inline]
    fn predecessors(&self, &point: &Point) -> impl IntoIterator<Item = (Point, f64)> {
        self.edges(point, Travel::Backward)
    }

    #[inline]
    fn backward_space(
        &self,
        order: Order,
        _: Internal,
    ) -> impl GraphSpace<Node = Point, Cost = f64> {
        Steps::space(self, order, Travel::Backward)
    }
}

impl Finite for HexGrid {
    fn all_nodes(&self) -> impl IntoIterator<Item = Point> {
        self.cells.all_nodes()
    }
}

impl Lattice for HexGrid {
    #[inline]
    fn ruler(
        &self,
        heuristic: Heuristic,
        _: Internal,
    ) -> (Quality, impl Fn(&Point, &Point) -> f64) {
        let (layout, cheapest) = (self.layout, self.cells.cost_range().cheapest);
        let (quality, step) = match heuristic {
            Heuristic::Zero => (Quality::BLIND, 0.0),
            _ => (Quality::consistent(Kind::Distance), round_step(cheapest)),
        };
        let distance = {
            #[inline(always)]
            move |&from: &Point, &to: &Point| match heuristic {
                Heuristic::Euclidean => layout.length(from, to) * cheapest,
                _ => layout.distance(from, to) as i64 as f64 * step,
            }
        };
        (quality, distance)
    }
}
