//! Any-angle paths over ground of several costs.
//!
//! There a line's cost must be summed cell by cell, which is too slow to do at every node. So the
//! search is A* in single steps, each priced as a line. Its path is pulled taut, and the bends are
//! then moved to where the lines refract.

use alloc::vec::Vec;
use core::f64::consts::FRAC_1_SQRT_2;

use crate::graph::{Geometry, Travel, with_scratch};
use crate::grid::search::{CellSpace, Cells, Ground, Stepper, Steps, relax, relax_links};
use crate::grid::{Direction, Directions, step_cost};
use crate::internal::Internal;
use crate::memory::{Id, Order, Store};
use crate::search::{Explored, ToGoal, less_toll, trace};
use crate::smooth::shorten::{drop_needless_bends, short_cut, walkable_cost};
use crate::{Graph, Grid, Heuristic, Moves, Path, Point, SearchError};

/// How many times every bend is moved. Moving one shifts the best place of the next, so they settle
/// only gradually, but later rounds gain little.
const ROUNDS: usize = 3;

/// A bend is first moved by the length of its shorter line divided by this.
const LENGTH_PER_STRIDE: u32 = 4;

/// A bend is moved only for a gain of more than this share of the cost of its two lines.
const LEAST_GAIN: f64 = 1e-4;

/// The cheapest path of single steps, each priced as a line.
#[inline]
pub fn search(grid: &Grid, start: Point, goal: Point) -> Result<Path, SearchError> {
    if !grid.is_reachable(start, goal) {
        return Err(SearchError::NoPath { expanded: 0 });
    }
    // Lines of sight under `Four` are those of `Eight`.
    let moves = if grid.moves() == Moves::Four { Moves::Eight } else { grid.moves() };
    let (range, ways) = (grid.cost_range(), grid.ways(Travel::Forward));
    let CellSpace { shape, spread, stepper } =
        Steps::over(grid.shape, moves, ways, Ground::of(grid), range, Order::Exact);
    let space = CellSpace { shape, spread, stepper: ShortLines { grid, on_even_ground: stepper } };
    let metric = Heuristic::Diagonal.metric(range.cheapest);
    let compass = grid.geometry(Travel::Forward, Internal).compass(metric, &goal);
    let toll = toll(grid, goal);
    // Every path pays the toll, but no estimate includes it. Taking it off the goal's priority
    // spares the search from expanding all the nodes that only seem cheaper for that reason.
    let priority = |&node: &Point, &goal: &Point, cost: f64| match &compass {
        _ if toll > 0.0 && node == goal => Ok(less_toll(cost, toll)),
        Some(compass) => Ok(cost + compass.estimate(node)),
        None => Ok(cost + metric.between(node, goal)),
    };
    with_scratch(grid, |scratch| {
        let Explored { store, end, expanded } =
            scratch.explore(&space, Order::Exact, &[start][..], &mut ToGoal { goal, priority })?;
        let (end, mut cells) = (end.ok_or(SearchError::NoPath { expanded })?, Vec::new());
        trace(&space, store, end, &mut cells);
        Ok(Path::exact(cells, store.cost(end), expanded))
    })
}

/// The least that any line pays inside the goal's cell, beyond the price of the cheapest ground.
fn toll(grid: &Grid, goal: Point) -> f64 {
    let cell = grid.shape.cell(goal);
    if grid.has_link_at(goal) {
        return 0.0;
    }
    // The centre is half a cell from a side. With all four sides walled, a line must come in
    // through a corner, which is half a diagonal away.
    let has_open_side = grid.legal_entries(cell).meets(Directions::STRAIGHT);
    let length = if has_open_side { 0.5 } else { FRAC_1_SQRT_2 };
    length * (grid.cell_cost(cell) - grid.cost_range().cheapest)
}

/// Steps that pay for the ground under them: half for the cell left, and half for the one entered.
struct ShortLines<'a> {
    grid: &'a Grid,
    /// Where those two cost the same, these are the grid's own steps.
    on_even_ground: Steps<'a, false>,
}

impl Stepper for ShortLines<'_> {
    #[inline(always)]
    fn expand(
        &self,
        cells: &mut Cells,
        closed @ (id, cost): (Id, f64),
        mut improved: impl FnMut(Id, &Point, f64) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let (grid, cell) = (self.grid, id as usize);
        if !grid.is_border(cell) && grid.marks(cell).is_plain() {
            return self.on_even_ground.expand(cells, closed, improved);
        }
        let (point, here) = (grid.shape.point(cell), grid.cell_cost(cell));
        let mut steps = grid.exits(cell).without(cells.closed_around(cell));
        if grid.marks(cell).has_link() {
            let links = grid.open_links(point, Travel::Forward);
            let taken = links.filter(|&(to, _)| grid.takes_link(point, to));
            relax_links(cells, closed, taken, &mut improved)?;
            steps &= Directions::from_fn(|to| !grid.takes_link(point, to.step(point)));
        }
        for to in steps.iter() {
            let ground = here.midpoint(grid.cell_cost(grid.shape.neighbor(cell, to)));
            relax(cells, (cell, point), to, cost + step_cost(ground, to), &mut improved)?;
        }
        Ok(())
    }
}

/// Moves each bend of a path that has no links, for as long as that makes its two lines cheaper.
#[inline]
pub fn refract(grid: &Grid, mut points: Vec<Point>) -> Vec<Point> {
    for _ in 0..ROUNDS {
        let mut has_moved = false;
        for place in 1..points.len() - 1 {
            let best = best_bend(grid, [points[place - 1], points[place], points[place + 1]]);
            has_moved |= core::mem::replace(&mut points[place], best) != best;
        }
        if !has_moved {
            break;
        }
        points = drop_needless_bends(grid, &points);
    }
    points
}

/// A pattern search round `bend`, whose stride halves whenever no direction gains.
#[inline]
fn best_bend(grid: &Grid, [before, mut bend, after]: [Point; 3]) -> Point {
    let span = |to: Point| bend.0.abs_diff(to.0).max(bend.1.abs_diff(to.1));
    let mut stride = (span(before).min(span(after)) / LENGTH_PER_STRIDE).max(1) as i32;
    let mut least = walkable_cost(grid, before, bend) + walkable_cost(grid, bend, after);
    while stride > 0 {
        let limit = least * (1.0 - LEAST_GAIN);
        let better = Direction::ALL.into_iter().find_map(|direction| {
            let (dx, dy) = direction.offset();
            let moved = Some((bend.0 + dx * stride, bend.1 + dy * stride))
                .filter(|&to| grid.is_free(to))?;
            let first = short_cut(grid, before, moved, limit)?;
            Some((moved, first + short_cut(grid, moved, after, limit - first)?))
        });
        match better {
            Some(better) => (bend, least) = better,
            None => stride /= 2,
        }
    }
    bend
}
