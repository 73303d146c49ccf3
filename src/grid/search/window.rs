//! A rectangle cut out of a grid, for searches that must stay inside it.

use alloc::vec::Vec;

use super::cell_space::CellSpace;
use super::steps::{Ground, Steps};
use crate::grid::{Direction, Directions, Grid, Marks, Moves, Shape};
use crate::lattice::CostRange;
use crate::memory::Order;
use crate::plane::{Point, Rect};

/// A compact copy, in which the top left cell is `(0, 0)`, no step leads out and there is no link.
#[derive(Default)]
pub struct Window {
    origin: Point,
    pub shape: Shape,
    moves: Moves,
    exits: Vec<Directions>,
    /// These two are empty if the grid has no barriers or links.
    entries: Vec<Directions>,
    marks: Vec<Marks>,
    /// These two are empty if every cell of the window costs the same.
    costs: Vec<f64>,
    borders: Vec<Directions>,
    range: CostRange,
}

/// Replaces `copy` by the values of the cells in `rect`, unless there are no `values`.
fn copy_rect<T: Copy>(shape: &Shape, rect: Rect, values: &[T], copy: &mut Vec<T>) {
    copy.clear();
    for y in (rect.first.1..=rect.last.1).filter(|_| !values.is_empty()) {
        copy.extend_from_slice(&values[shape.cell((rect.first.0, y))..][..rect.width() as usize]);
    }
}

/// Takes out the steps that would cross the edge of rows of `width` cells.
#[inline]
fn close_edges(ways: &mut [Directions], width: usize) {
    let close = |side: Direction| move |ways: &mut Directions| *ways &= !Directions::fanning(side);
    ways.iter_mut().take(width).for_each(close(Direction::North));
    ways.iter_mut().rev().take(width).for_each(close(Direction::South));
    for row in ways.chunks_exact_mut(width) {
        close(Direction::West)(&mut row[0]);
        close(Direction::East)(&mut row[width - 1]);
    }
}

impl Window {
    #[inline]
    pub fn cut(&mut self, grid: &Grid, rect: Rect) {
        (self.origin, self.moves) = (rect.first, grid.moves);
        self.shape = Shape::within_limits(rect.width(), rect.height());
        let ground = Ground::of(grid);
        let entries = grid.topology().map_or(&[][..], |topology| &topology.entries);
        copy_rect(&grid.shape, rect, &grid.exits, &mut self.exits);
        copy_rect(&grid.shape, rect, entries, &mut self.entries);
        copy_rect(&grid.shape, rect, ground.marks, &mut self.marks);
        copy_rect(&grid.shape, rect, ground.costs, &mut self.costs);
        copy_rect(&grid.shape, rect, ground.borders, &mut self.borders);

        // Only the cells that a step can enter are ever paid for.
        let entries = if self.entries.is_empty() { &self.exits } else { &self.entries };
        let paid = self.costs.iter().zip(entries).filter(|(_, entries)| !entries.is_empty());
        self.range =
            paid.fold(CostRange::EMPTY, |range, (&cost, _)| range.join(CostRange::of(cost)));
        if self.range == CostRange::EMPTY {
            self.range = grid.cost_range();
        }
        if !self.range.is_varied() {
            self.costs.clear();
            self.borders.clear();
        }
        close_edges(&mut self.exits, rect.width() as usize);
        close_edges(&mut self.entries, rect.width() as usize);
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
        let Self { shape, moves, range, ref costs, ref borders, ref marks, .. } = *self;
        let ways = if BACKWARDS && !self.entries.is_empty() { &self.entries } else { &self.exits };
        let ground = Ground { costs, borders, marks, links: None };
        Steps::over(shape, moves, ways, ground, range, Order::Exact)
    }
}
