//! A grid as a graph.

use super::direction::neighborhood;
use super::moves::step_cost;
use super::search::{GridGeometry, Steps};
use super::{Direction, Directions, Grid, Shape};
use crate::graph::{Geometry, GraphSpace, Travel, Version};
use crate::internal::Internal;
use crate::memory::{Order, Pool, Scratch};
use crate::{Endpoint, Finite, Graph, Point, Reversible, SearchError};

impl Graph for Grid {
    type Node = Point;
    type Cost = f64;

    #[inline]
    fn neighbors(&self, &point: &Point) -> impl IntoIterator<Item = (Point, f64)> {
        let legal =
            self.shape.checked_cell(point).map_or(Directions::NONE, |cell| self.legal_moves(cell));
        legal.iter().map(move |direction| {
            let next = direction.step(point);
            (next, step_cost(self.cell_cost(self.shape.cell(next)), direction))
        })
    }

    #[inline]
    fn cost(&self, &from: &Point, &to: &Point) -> Option<f64> {
        let direction = Direction::between(from, to)?;
        let is_legal = self.legal_moves(self.shape.checked_cell(from)?).has(direction);
        is_legal.then(|| step_cost(self.cell_cost(self.shape.cell(to)), direction))
    }

    #[inline]
    fn index(&self, &point: &Point) -> Option<usize> {
        self.shape.checked_cell(point)
    }

    #[inline]
    fn check(&self, &point: &Point, endpoint: Endpoint) -> Result<(), SearchError> {
        let Shape { width, height, .. } = self.shape;
        match self.is_free(point) {
            true => Ok(()),
            false if self.shape.contains(point) => Err(SearchError::Blocked { endpoint, point }),
            false => Err(SearchError::OutOfBounds { endpoint, point, width, height }),
        }
    }

    #[inline]
    fn version(&self) -> Version {
        self.journal.version()
    }

    fn changes_since(&self, past: Version) -> Option<impl IntoIterator<Item = Point>> {
        // An edit changes the steps into and out of its cell, and the diagonals past its corners.
        let near = self.edits_since(past)?.flat_map(neighborhood);
        Some(near.filter(|&point| self.shape.contains(point)))
    }

    #[inline]
    fn space(&self, order: Order, _: Internal) -> impl GraphSpace<Node = Point, Cost = f64> {
        Steps::<false>::space(self, order)
    }

    #[inline]
    fn geometry(&self, travel: Travel, _: Internal) -> impl Geometry<Point, f64> {
        GridGeometry::new(self.moves, self.cost_range().cheapest, travel, |point| {
            self.cost_at(point)
        })
    }

    #[inline]
    fn pool(&self, _: Internal) -> Option<&Pool<Scratch<Point, f64>>> {
        Some(&self.pool)
    }
}

impl Reversible for Grid {
    #[inline]
    fn predecessors(&self, &point: &Point) -> impl IntoIterator<Item = (Point, f64)> {
        let cell = self.shape.checked_cell(point);
        let (legal, cost) = cell
            .map_or((Directions::NONE, 1.0), |cell| (self.legal_moves(cell), self.cell_cost(cell)));
        legal.iter().map(move |direction| (direction.step(point), step_cost(cost, direction)))
    }

    #[inline]
    fn backward_space(
        &self,
        order: Order,
        _: Internal,
    ) -> impl GraphSpace<Node = Point, Cost = f64> {
        Steps::<true>::space(self, order)
    }
}

impl Finite for Grid {
    fn all_nodes(&self) -> impl IntoIterator<Item = Point> {
        self.shape.points().filter(|&point| self.is_free(point))
    }
}
