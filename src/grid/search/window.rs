//! A rectangle cut out of a grid, for searches that must stay inside it.

use alloc::vec::Vec;

use super::cell_space::CellSpace;
use super::steps::{Ground, Steps};
use crate::grid::{Direction, Directions, Grid, Moves, Shape};
use crate::lattice::CostRange;
use crate::memory::Order;
use crate::plane::{Point, Rect};

/// A compact copy, in which the top left cell is `(0, 0)` and no move leads out.
#[derive(Default)]
pub struct Window {
    origin: Point,
    pub shape: Shape,
    moves: Moves,
    exits: Vec<Directions>,
    costs: Vec<f64>,
    borders: Vec<Directions>,
    range: CostRange,
}

impl Window {
    pub fn cut(&mut self, grid: &Grid, Rect { first, last }: Rect) {
        let (width, height) = (last.0 - first.0 + 1, last.1 - first.1 + 1);
        (self.origin, self.shape, self.moves) =
            (first, Shape::within_limits(width, height), grid.moves);
        self.exits.clear();
        self.costs.clear();
        self.borders.clear();
        for y in first.1..=last.1 {
            let row = grid.shape.cell((first.0, y))..=grid.shape.cell((last.0, y));
            self.exits.extend_from_slice(&grid.exits[row.clone()]);
            if let Some(terrain) = grid.varied_terrain() {
                self.costs.extend_from_slice(&terrain.costs[row.clone()]);
                self.borders.extend_from_slice(&terrain.borders[row]);
            }
        }
        let used = self.costs.iter().zip(&self.exits).filter(|(_, exits)| !exits.is_empty());
        self.range =
            used.fold(CostRange::EMPTY, |range, (&cost, _)| range.join(CostRange::of(cost)));
        if self.range == CostRange::EMPTY {
            self.range = grid.cost_range();
        }

        let (width, cells) = (width as usize, self.exits.len());
        let close =
            |side: Direction| move |exits: &mut Directions| *exits &= !Directions::fanning(side);
        self.exits[..width].iter_mut().for_each(close(Direction::North));
        self.exits[cells - width..].iter_mut().for_each(close(Direction::South));
        for row in self.exits.chunks_exact_mut(width) {
            close(Direction::West)(&mut row[0]);
            close(Direction::East)(&mut row[width - 1]);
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
        let ground = Some(ground).filter(|_| range.is_varied() && !self.costs.is_empty());
        Steps::over(shape, moves, &self.exits, (ground, range), Order::Exact)
    }
}
