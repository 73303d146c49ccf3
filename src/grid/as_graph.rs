//! A grid as a graph.

use super::direction::neighborhood;
use super::moves::step_cost;
use super::search::{GridGeometry, Steps};
use super::{Directions, Grid, Shape};
use crate::cost::round_step;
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
        let steps = legal.iter().map(move |direction| {
            let next = direction.step(point);
            (next, step_cost(self.cell_cost(self.shape.cell(next)), direction))
        });
        self.with_links(steps, point, Travel::Forward)
    }

    #[inline]
    fn cost(&self, &from: &Point, &to: &Point) -> Option<f64> {
        let step = self.step_between(from, to);
        match self.link_cost(from, to).filter(|_| self.is_free(from) && self.is_free(to)) {
            None => step,
            Some(link) => Some(step.unwrap_or(f64::INFINITY).min(round_step(link))),
        }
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
        // An edit changes the steps into and out of its cell, the diagonals past its corners, and
        // whether its links can be used.
        let touched = |point| {
            let links = self.topology().into_iter().flat_map(move |all| all.links.partners(point));
            neighborhood(point).filter(|&near| self.shape.contains(near)).chain(links)
        };
        Some(self.edits_since(past)?.flat_map(touched))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn space(&self, order: Order, _: Internal) -> impl GraphSpace<Node = Point, Cost = f64> {
        Steps::<false>::space(self, order)
    }

    #[inline]
    fn geometry(&self, travel: Travel, _: Internal) -> impl Geometry<Point, f64> {
        GridGeometry::new(self, self.cost_range().cheapest, travel, |point| self.cost_at(point))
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
        let (legal, cost) = cell.map_or((Directions::NONE, 1.0), |cell| {
            (self.legal_entries(cell), self.cell_cost(cell))
        });
        let steps =
            legal.iter().map(move |direction| (direction.step(point), step_cost(cost, direction)));
        self.with_links(steps, point, Travel::Backward)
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
