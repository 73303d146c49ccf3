//! A rectangle cut out of a grid, for searches that must stay inside it.

use alloc::vec::Vec;

use super::cell_space::CellSpace;
use super::moves::Mask;
use super::steps::{Ground, Steps};
use super::terrain::CostRange;
use super::{Grid, Moves, Point, Rect, Shape};
use crate::memory::Order;

/// A compact copy, in which the top left cell is `(0, 0)` and no move leads out.
#[derive(Default)]
pub struct Window {
    origin: Point,
    pub shape: Shape,
    moves: Moves,
    masks: Vec<Mask>,
    costs: Vec<f64>,
    borders: Vec<Mask>,
    range: CostRange,
}

impl Window {
    pub fn cut(&mut self, grid: &Grid, Rect { first, last }: Rect) {
        let (width, height) = (last.0 - first.0 + 1, last.1 - first.1 + 1);
        (self.origin, self.shape, self.moves) =
            (first, Shape::within_limits(width, height), grid.moves);
        self.masks.clear();
        self.costs.clear();
        self.borders.clear();
        for y in first.1..=last.1 {
            let row = grid.shape.cell((first.0, y))..=grid.shape.cell((last.0, y));
            self.masks.extend_from_slice(&grid.masks[row.clone()]);
            if let Some(terrain) = grid.varied_terrain() {
                self.costs.extend_from_slice(&terrain.costs[row.clone()]);
                self.borders.extend_from_slice(&terrain.borders[row]);
            }
        }
        let used = self.costs.iter().zip(&self.masks).filter(|(_, mask)| **mask != 0);
        self.range =
            used.fold(CostRange::EMPTY, |range, (&cost, _)| range.join(CostRange::of(cost)));
        if self.range == CostRange::EMPTY {
            self.range = grid.cost_range();
        }

        let (width, cells) = (width as usize, self.masks.len());
        self.masks[..width].iter_mut().for_each(|mask| *mask &= !0b1110_0000);
        self.masks[cells - width..].iter_mut().for_each(|mask| *mask &= !0b0000_1110);
        for row in self.masks.chunks_exact_mut(width) {
            row[0] &= !0b0011_1000;
            row[width - 1] &= !0b1000_0011;
        }
    }

    #[inline]
    pub fn local(&self, (x, y): Point) -> Point {
        (x - self.origin.0, y - self.origin.1)
    }

    #[inline]
    pub fn global(&self, (x, y): Point) -> Point {
        (x + self.origin.0, y + self.origin.1)
    }

    pub fn space<const BACKWARDS: bool>(&self) -> CellSpace<Steps<'_, BACKWARDS>> {
        let Self { shape, moves, range, .. } = *self;
        let ground = Ground { costs: &self.costs, borders: &self.borders };
        let ground =
            Some(ground).filter(|_| range.cheapest < range.dearest && !self.costs.is_empty());
        Steps::over(shape, moves, &self.masks, (ground, range), Order::Exact)
    }
}
