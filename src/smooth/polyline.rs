//! Polylines, whose points may lie anywhere in a cell. A *piece* joins one point to the next.

use num_traits::Float;

use crate::plane::{Position, euclidean};
use crate::{Grid, Point};

/// The share by which a curve may cost more than its waypoints' own line.
pub const MOST_MARKUP: f64 = 0.02;

/// A piece that runs no further than this through a cell, in cells, is taken to pass its corner. It
/// is a few roundings of a position on the largest grid.
const GRAZE: f64 = 1e-11;

/// How far a new piece of curve keeps from walls, in cells. Any small value would do: it must
/// be far above rounding error, and far below the half cell between a waypoint and a wall.
const CLEARANCE: f64 = 0.01;

/// The centre of a cell, in the coordinates that curves use.
///
/// ```
/// assert_eq!(starpath::smooth::centre((2, 0)), [2.5, 0.5]);
/// ```
#[doc(alias = "center")]
#[inline]
pub fn centre((x, y): Point) -> [f64; 2] {
    [f64::from(x) + 0.5, f64::from(y) + 0.5]
}

/// The cell that holds a position, if that is on the grid.
#[inline]
pub fn cell_at(grid: &Grid, [x, y]: Position) -> Option<Point> {
    let is_inside =
        (0.0..grid.width().into()).contains(&x) && (0.0..grid.height().into()).contains(&y);
    is_inside.then_some((x as i32, y as i32))
}

/// The point `share` of the way from `a` to `b`.
#[inline]
pub fn lerp(a: Position, b: Position, share: f64) -> Position {
    [0, 1].map(|axis| a[axis] + (b[axis] - a[axis]) * share)
}

/// The length of the piece from `a` to `b`.
#[inline]
pub fn gap(a: Position, b: Position) -> f64 {
    euclidean(a[0] - b[0], a[1] - b[1])
}

/// The direction from `a` to `b`, which must differ, as a unit vector.
#[inline]
pub fn heading(a: Position, b: Position) -> [f64; 2] {
    [0, 1].map(|axis| (b[axis] - a[axis]) / gap(a, b))
}

pub fn length(line: &[Position]) -> f64 {
    line.windows(2).map(|piece| gap(piece[0], piece[1])).sum()
}

/// The cost of the ground under a line that enters no wall.
#[inline]
pub fn ground_cost(grid: &Grid, line: &[Position]) -> f64 {
    if grid.is_uniform() {
        return length(line) * grid.cost_range().cheapest;
    }
    line.windows(2).map(|piece| piece_cost(grid, piece[0], piece[1])).sum()
}

#[inline]
fn piece_cost(grid: &Grid, from: Position, to: Position) -> f64 {
    // For columns and for rows: the share of the piece at which it leaves the one that it is in.
    let spans = [0, 1].map(|axis| to[axis] - from[axis]);
    let mut leaves = [0, 1].map(|axis| match (spans[axis], Float::floor(from[axis])) {
        (0.0, _) => f64::INFINITY,
        (span, side) => (side + f64::from(span > 0.0) - from[axis]) / span,
    });
    let (whole, mut done, mut sum) = (gap(from, to), 0.0, 0.0);
    while done < 1.0 {
        let axis = usize::from(leaves[1] < leaves[0]);
        let until = leaves[axis].min(1.0);
        let inside = (until - done) * whole;
        if inside > GRAZE {
            let cell = cell_at(grid, lerp(from, to, done.midpoint(until)));
            sum += inside * cell.and_then(|cell| grid.cost_at(cell)).unwrap_or(0.0);
        }
        (done, leaves[axis]) = (until, leaves[axis] + 1.0 / spans[axis].abs());
    }
    sum
}

/// The cost of the ground under a new line, if every piece of it [is clear](is_clear).
#[inline]
pub fn cost_if_clear(grid: &Grid, line: &[Position]) -> Option<f64> {
    line.windows(2).all(|piece| is_clear(grid, piece[0], piece[1])).then(|| ground_cost(grid, line))
}

/// Points at most `spacing` apart that divide a line evenly, without its first and with its
/// last. Each comes with the number of the piece that it lies on.
pub fn divide(line: &[Position], spacing: f64) -> impl Iterator<Item = (usize, Position)> {
    let (total, last) = (length(line), line.len() - 1);
    let count = Float::ceil(total / spacing).max(1.0) as usize;
    let (mut piece, mut piece_start) = (0, 0.0);
    let inner = (1..count).map(move |n| {
        let wanted = total * n as f64 / count as f64;
        while piece + 1 < last && piece_start + gap(line[piece], line[piece + 1]) < wanted {
            piece_start += gap(line[piece], line[piece + 1]);
            piece += 1;
        }
        let share = (wanted - piece_start) / gap(line[piece], line[piece + 1]);
        (piece, lerp(line[piece], line[piece + 1], share.min(1.0)))
    });
    inner.chain(last.checked_sub(1).map(|piece| (piece, line[last])))
}

/// Whether a segment keeps [`CLEARANCE`] from every wall, from the grid's edge, and from every
/// barrier but those that it passes the way they allow.
#[inline]
fn is_clear(grid: &Grid, from: Position, to: Position) -> bool {
    let cells = |low: f64, high: f64| {
        Float::floor(low - CLEARANCE) as i32..=Float::floor(high + CLEARANCE) as i32
    };
    let (a, b) = if from[0] <= to[0] { (from, to) } else { (to, from) };
    let columns = cells(a[0], b[0]);
    let rows = |x: i32| {
        // The heights at which the segment enters and leaves this column, widened by the clearance.
        // Where it ends inside the column, that end's height serves.
        let height = |at: f64, end: Position| match a[0] < at && at < b[0] {
            true => lerp(a, b, (at - a[0]) / (b[0] - a[0]))[1],
            false => end[1],
        };
        let (first, last) =
            (height(f64::from(x) - CLEARANCE, a), height(f64::from(x + 1) + CLEARANCE, b));
        cells(first.min(last), first.max(last))
    };
    // A segment that touches the cells on both sides of a barrier touches the barrier.
    let is_barred = |cell: Point| {
        grid.barred(cell).iter().any(|side| {
            let ((x, y), (dx, dy)) = (side.step(cell), side.offset());
            let outwards = f64::from(dx) * (to[0] - from[0]) + f64::from(dy) * (to[1] - from[1]);
            outwards >= 0.0 && columns.contains(&x) && rows(x).contains(&y)
        })
    };
    let has_barriers = grid.topology().is_some();
    columns
        .clone()
        .all(|x| rows(x).all(|y| grid.is_free((x, y)) && !(has_barriers && is_barred((x, y)))))
}
