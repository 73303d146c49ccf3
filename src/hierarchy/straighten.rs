//! Taking the swerve out of a stretch of path that went out of its way to meet a door.
//!
//! Paths that never turn back can be compared row by row, with no queue. That takes a tenth as
//! long as a search, and finds nearly all that a search would.

use alloc::vec::Vec;

use crate::cost::lesser;
use crate::grid::{Direction, LENGTHS, Metric, Rect, direction_between, opposite, step};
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
        let Rect { first, last } = Rect::around(cells, 1, &grid.shape);
        let (dx, dy) = (to.0 - from.0, to.1 - from.1);
        let (across, left) = if dx < 0 { (4, last.0) } else { (0, first.0) };
        let (down, top) = if dy < 0 { (6, last.1) } else { (2, first.1) };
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
        let along = |direction| {
            let (dx, dy) = step((0, 0), direction);
            ((point.0 - self.corner.0) * dx + (point.1 - self.corner.1) * dy) as usize
        };
        (along(self.ahead) + 1) * self.stride() + along(self.aside) + 1
    }

    /// The directions in which a cell's predecessors lie, each with how many places back that is.
    fn ways_back(&self) -> [(Direction, usize); 4] {
        let (back, stride) = (opposite(self.ahead), self.stride());
        let slant = |side| direction_between((0, 0), step(step((0, 0), back), side)).unwrap_or(0);
        let behind = opposite(self.aside);
        [(back, stride), (slant(behind), stride + 1), (slant(self.aside), stride - 1), (behind, 1)]
    }
}

/// The cost of a cell by the step to it from `direction`, which is infinite if that is not legal.
#[inline(always)]
fn by_way_of(grid: &Grid, cell: usize, direction: Direction, length: f64, before: f64) -> f64 {
    let toll = [f64::INFINITY, 0.0][usize::from(grid.legal_moves(cell) >> (direction % 8) & 1)];
    before + (grid.cell_cost(cell) * length + toll)
}

/// Appends `cells`, or a cheaper path between their ends. `costs` is memory to work in.
pub fn straighten(grid: &Grid, cells: &[Point], costs: &mut Vec<f64>, nodes: &mut Vec<Point>) {
    let (from, to, shape) = (cells[0], cells[cells.len() - 1], &grid.shape);
    let (mut as_it_is, mut is_even) = (0.0, true);
    for pair in cells.windows(2) {
        let (cell, is_diagonal) =
            (shape.cell(pair[1]), (pair[0].0 != pair[1].0) & (pair[0].1 != pair[1].1));
        as_it_is += grid.cell_cost(cell) * LENGTHS[usize::from(is_diagonal)];
        is_even &= !grid.is_border(cell);
    }
    let ground = if is_even { grid.cell_cost(shape.cell(to)) } else { grid.cost_range().cheapest };
    if as_it_is <= Metric::new(grid.best_heuristic(), ground).between(from, to) {
        return nodes.extend(cells);
    }
    let rows = Rows::around(grid, cells);
    let (ways, stride) = (rows.ways_back(), rows.stride());
    costs.clear();
    costs.resize((rows.count + 1) * stride, f64::INFINITY);
    costs[rows.place_of(from)] = 0.0;
    for row in 0..rows.count {
        let (above, level) = costs[row * stride..].split_at_mut(stride);
        let mut cell = shape.ahead(shape.cell(rows.corner), rows.ahead, row as i32);
        let mut beside = f64::INFINITY;
        for (cost, above) in level[1..].iter_mut().zip(above.windows(3)) {
            let by =
                |way: usize, length, before| by_way_of(grid, cell, ways[way].0, length, before);
            let slanting = lesser(by(1, LENGTHS[1], above[0]), by(2, LENGTHS[1], above[2]));
            beside =
                lesser(lesser(lesser(*cost, by(0, 1.0, above[1])), slanting), by(3, 1.0, beside));
            (*cost, cell) = (beside, shape.neighbor(cell, rows.aside));
        }
    }

    let (first, mut point, mut place) = (nodes.len(), to, rows.place_of(to));
    if costs[place] >= as_it_is {
        return nodes.extend(cells);
    }
    nodes.push(point);
    while let Some(&(direction, back)) = ways.iter().find(|&&(direction, back)| {
        let length = LENGTHS[direction % 2];
        point != from
            && by_way_of(grid, shape.cell(point), direction, length, costs[place - back])
                == costs[place]
    }) {
        (point, place) = (step(point, direction), place - back);
        nodes.push(point);
    }
    nodes[first..].reverse();
}
