//! Taking the swerve out of a stretch of path that went out of its way to meet a door.
//!
//! Paths that never turn back can be compared row by row, with no queue. That takes a tenth as
//! long as a search, and finds nearly all that a search would.

use alloc::vec::Vec;
use core::iter::successors;

use crate::cost::lesser;
use crate::grid::{DIAGONAL, Direction, LENGTHS};
use crate::plane::Rect;
use crate::{Grid, Point};

/// The cells round a stretch, in rows that lie across its main direction.
struct Rows {
    /// The first cell of the first row, which holds the stretch's start.
    corner: Point,
    /// From one row to the next, and along a row towards the stretch's end.
    ahead: Direction,
    aside: Direction,
    count: usize,
    length: usize,
}

impl Rows {
    fn around(grid: &Grid, cells: &[Point]) -> Self {
        let (from, to) = (cells[0], cells[cells.len() - 1]);
        let Rect { first, last } = Rect::around(cells).grown(1).within(grid.shape.bounds());
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let [across, down, _] = Direction::towards((dx, dy));
        let (left, top) =
            (if dx < 0 { last.0 } else { first.0 }, if dy < 0 { last.1 } else { first.1 });
        let (corner, ahead, aside, steps, width) = match dx.abs() > dy.abs() {
            true => ((from.0, top), across, down, dx.abs(), last.1 - first.1),
            false => ((left, from.1), down, across, dy.abs(), last.0 - first.0),
        };
        Self { corner, ahead, aside, count: steps as usize + 1, length: width as usize + 1 }
    }

    /// A row of costs has a spare place at each end, and a spare row comes first.
    fn stride(&self) -> usize {
        self.length + 2
    }

    fn place_of(&self, point: Point) -> usize {
        let along = |direction: Direction| {
            let (dx, dy) = direction.offset();
            ((point.0 - self.corner.0) * dx + (point.1 - self.corner.1) * dy) as usize
        };
        (along(self.ahead) + 1) * self.stride() + along(self.aside) + 1
    }

    /// The directions in which a cell's predecessors lie, each with how many places back that is.
    fn ways_back(&self) -> [(Direction, usize); 4] {
        let (back, behind, stride) = (self.ahead.opposite(), self.aside.opposite(), self.stride());
        let slant = |side: Direction| back.turned(if back.turned(2) == side { 1 } else { -1 });
        [(back, stride), (slant(behind), stride + 1), (slant(self.aside), stride - 1), (behind, 1)]
    }

    /// Finds the least cost from `start` to every cell.
    fn fill(&self, grid: &Grid, start: Point, costs: &mut Vec<f64>) {
        let ([back, inner, outer, behind], stride) = (self.ways_back(), self.stride());
        costs.clear();
        costs.resize((self.count + 1) * stride, f64::INFINITY);
        costs[self.place_of(start)] = 0.0;
        for row in 0..self.count {
            let (above, level) = costs[row * stride..].split_at_mut(stride);
            let mut cell = grid.shape.ahead(grid.shape.cell(self.corner), self.ahead, row as i32);
            let mut last = f64::INFINITY;
            for (cost, above) in level[1..].iter_mut().zip(above.windows(3)) {
                let by = |(way, _), length, before| before + step_from(grid, cell, way, length);
                let slanting = lesser(by(inner, DIAGONAL, above[0]), by(outer, DIAGONAL, above[2]));
                *cost = lesser(lesser(*cost, by(back, 1.0, above[1])), slanting);
                last = lesser(*cost, by(behind, 1.0, last));
                (*cost, cell) = (last, grid.shape.neighbor(cell, self.aside));
            }
        }
    }

    /// Appends the cheapest path to `end`.
    fn trace(&self, grid: &Grid, end: Point, costs: &[f64], nodes: &mut Vec<Point>) {
        let (ways, first) = (self.ways_back(), nodes.len());
        nodes.extend(successors(Some(end), |&point| {
            let (cell, place) = (grid.shape.cell(point), self.place_of(point));
            let explains = |&(way, back): &(Direction, usize)| {
                costs[place - back] + step_from(grid, cell, way, way.pick(&LENGTHS)) == costs[place]
            };
            ways.into_iter().find(explains).map(|(way, _)| way.step(point))
        }));
        nodes[first..].reverse();
    }
}

/// The cost of the step into a cell from `direction`, which is infinite if that is not legal.
#[inline(always)]
fn step_from(grid: &Grid, cell: usize, direction: Direction, length: f64) -> f64 {
    let penalty = [f64::INFINITY, 0.0][usize::from(grid.legal_moves(cell).has(direction))];
    grid.cell_cost(cell) * length + penalty
}

/// Appends `cells`, or a cheaper path between their ends. `costs` is memory to work in.
pub fn straighten(grid: &Grid, cells: &[Point], costs: &mut Vec<f64>, nodes: &mut Vec<Point>) {
    let (from, to) = (cells[0], cells[cells.len() - 1]);
    let (mut as_it_is, mut is_even) = (0.0, true);
    for (before, &point) in cells.iter().zip(&cells[1..]) {
        let is_diagonal = (before.0 != point.0) & (before.1 != point.1);
        as_it_is += grid.cell_cost(grid.shape.cell(point)) * LENGTHS[usize::from(is_diagonal)];
        is_even &= !grid.is_border(grid.shape.cell(point));
    }
    let ground = grid.cost_at(to).filter(|_| is_even).unwrap_or(grid.cost_range().cheapest);
    if as_it_is > grid.best_heuristic().metric(ground).between(from, to) {
        let rows = Rows::around(grid, cells);
        rows.fill(grid, from, costs);
        if costs[rows.place_of(to)] < as_it_is {
            return rows.trace(grid, to, costs, nodes);
        }
    }
    nodes.extend(cells);
}
