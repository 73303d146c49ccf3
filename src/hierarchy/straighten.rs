//! Path smoothing: taking the detour out of a stretch that went out of its way to a transition.
//!
//! The cells round the stretch are taken in rows that lie across its main direction. Only paths
//! that never turn back are considered: each step enters the next row, or moves along a row towards
//! the stretch's end. Those steps form an acyclic graph, so one pass of dynamic programming finds
//! the cheapest, with no queue. That takes a tenth as long as a search, and finds nearly all that a
//! search would.

use alloc::vec::Vec;
use core::iter::successors;

use crate::cost::lesser;
use crate::grid::{DIAGONAL, Direction, LENGTHS};
use crate::plane::Rect;
use crate::{Grid, Point};

/// How many cells beyond its bounding box a stretch may move. One lets it pass on the other side
/// of a cell that it touches, and each further cell would add to the area to be solved.
const MARGIN: i32 = 1;

/// A step by which a path may enter a cell, seen from that cell.
#[derive(Clone, Copy)]
struct Predecessor {
    direction: Direction,
    /// How much lower the predecessor's index is in the table of costs.
    offset: usize,
}

/// The cells round a stretch, in rows that lie across its main direction.
struct Rows {
    /// The first cell of the first row, which holds the stretch's start.
    corner: Point,
    /// From one row to the next.
    ahead: Direction,
    /// Along a row, towards the stretch's end.
    aside: Direction,
    /// The number of rows.
    count: usize,
    /// The number of cells in each.
    length: usize,
}

impl Rows {
    #[inline]
    fn around(grid: &Grid, cells: &[Point]) -> Self {
        let (from, to) = (cells[0], cells[cells.len() - 1]);
        let Rect { first, last } = Rect::around(cells).grown(MARGIN).within(grid.shape.bounds());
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

    /// The length of a row in the table of costs. Each has an infinite cost added at either end,
    /// and a whole row of them comes first, so that no cell lacks a predecessor.
    fn stride(&self) -> usize {
        self.length + 2
    }

    fn index_of(&self, point: Point) -> usize {
        let along = |direction: Direction| {
            let (dx, dy) = direction.offset();
            ((point.0 - self.corner.0) * dx + (point.1 - self.corner.1) * dy) as usize
        };
        (along(self.ahead) + 1) * self.stride() + along(self.aside) + 1
    }

    /// A cell's predecessors. Three are in the row before: level with it, a cell earlier and a
    /// cell later. The fourth is the cell before it in its own row.
    fn predecessors(&self) -> [Predecessor; 4] {
        let (back, behind, stride) = (self.ahead.opposite(), self.aside.opposite(), self.stride());
        let diagonal = |side: Direction| back.turned(if back.turned(2) == side { 1 } else { -1 });
        [
            Predecessor { direction: back, offset: stride },
            Predecessor { direction: diagonal(behind), offset: stride + 1 },
            Predecessor { direction: diagonal(self.aside), offset: stride - 1 },
            Predecessor { direction: behind, offset: 1 },
        ]
    }

    /// Finds the least cost from `start` to every cell.
    #[inline]
    fn fill(&self, grid: &Grid, start: Point, costs: &mut Vec<f64>) {
        let ([back, earlier, later, behind], stride) = (self.predecessors(), self.stride());
        costs.clear();
        costs.resize((self.count + 1) * stride, f64::INFINITY);
        costs[self.index_of(start)] = 0.0;
        for row in 0..self.count {
            let (above, current) = costs[row * stride..].split_at_mut(stride);
            let mut cell = grid.shape.ahead(grid.shape.cell(self.corner), self.ahead, row as i32);
            let mut last = f64::INFINITY;
            for (cost, above) in current[1..].iter_mut().zip(above.windows(3)) {
                let by = |from: Predecessor, length, before| {
                    before + step_from(grid, cell, from.direction, length)
                };
                let diagonal =
                    lesser(by(earlier, DIAGONAL, above[0]), by(later, DIAGONAL, above[2]));
                *cost = lesser(lesser(*cost, by(back, 1.0, above[1])), diagonal);
                last = lesser(*cost, by(behind, 1.0, last));
                (*cost, cell) = (last, grid.shape.neighbor(cell, self.aside));
            }
        }
    }

    /// Appends the cheapest path to `end`.
    ///
    /// No parents are stored. A cell's parent is the predecessor whose cost and step add up to its
    /// own, exactly, since `fill` did the same sum. The start has none, which ends the path.
    #[inline]
    fn trace(&self, grid: &Grid, end: Point, costs: &[f64], nodes: &mut Vec<Point>) {
        let (predecessors, first) = (self.predecessors(), nodes.len());
        nodes.extend(successors(Some(end), |&point| {
            let (cell, index) = (grid.shape.cell(point), self.index_of(point));
            let is_parent = |&Predecessor { direction, offset }: &Predecessor| {
                let step = step_from(grid, cell, direction, direction.pick(&LENGTHS));
                costs[index - offset] + step == costs[index]
            };
            predecessors.into_iter().find(is_parent).map(|parent| parent.direction.step(point))
        }));
        debug_assert_eq!(nodes.last().map(|&start| costs[self.index_of(start)]), Some(0.0));
        nodes[first..].reverse();
    }
}

/// The cost of the step into a cell from `direction`, which is infinite if that is not legal.
#[inline(always)]
fn step_from(grid: &Grid, cell: usize, direction: Direction, length: f64) -> f64 {
    // A table in place of a branch, which scattered walls would make unpredictable.
    let penalty = [f64::INFINITY, 0.0][usize::from(grid.legal_entries(cell).has(direction))];
    grid.cell_cost(cell) * length + penalty
}

/// Appends `cells`, or a cheaper path between their ends. `costs` is memory to work in.
#[inline]
pub fn straighten(grid: &Grid, cells: &[Point], costs: &mut Vec<f64>, nodes: &mut Vec<Point>) {
    let (from, to) = (cells[0], cells[cells.len() - 1]);
    let (mut old_cost, mut is_even) = (0.0, true);
    for (before, &point) in cells.iter().zip(&cells[1..]) {
        let is_diagonal = (before.0 != point.0) & (before.1 != point.1);
        old_cost += grid.cell_cost(grid.shape.cell(point)) * LENGTHS[usize::from(is_diagonal)];
        is_even &= !grid.is_border(grid.shape.cell(point));
    }
    // A stretch that is as cheap as open ground allows is left alone. If it touches no ground of
    // another cost, it is judged by its own ground, since cheaper ground is unlikely to be in reach.
    let ground = grid.cost_at(to).filter(|_| is_even).unwrap_or(grid.cost_range().cheapest);
    if old_cost > grid.best_heuristic().metric(ground).between(from, to) {
        let rows = Rows::around(grid, cells);
        rows.fill(grid, from, costs);
        if costs[rows.index_of(to)] < old_cost {
            return rows.trace(grid, to, costs, nodes);
        }
    }
    nodes.extend(cells);
}
