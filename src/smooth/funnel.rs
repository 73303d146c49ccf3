//! The shortest way that passes each wall on the same side as a given path does.
//!
//! Take every wall to be half a cell larger on each side. Its corners then lie at the centres of
//! cells, and so does every bend of a taut string. Between the centres of two rows, the free space
//! is a series of rectangles, or *slabs*. While a path keeps going down, or up, it only has to stay
//! within one interval in each row, and the funnel algorithm finds the shortest line that does.
//!
//! A slab also ends at a barrier, and where the cost changes. So the string stays on the ground
//! that the path was on.

use alloc::vec::Vec;

use crate::grid::{Direction, Directions};
use crate::{Grid, Moves, Point};

const LEFT: usize = 0;
const RIGHT: usize = 1;

/// Room for the bends of most paths, and for the corners along one side.
const USUAL_BENDS: usize = 64;

/// The free space round one crossing from a row to the next.
#[derive(Clone, Copy, PartialEq)]
struct Slab {
    /// The row that the path leaves, and the one that it enters.
    rows: [i32; 2],
    /// The first and last column, in each of those rows. They differ between the rows only where a
    /// diagonal passes a corner.
    columns: [(i32, i32); 2],
}

impl Slab {
    fn reversed(self) -> Self {
        Self { rows: [self.rows[1], self.rows[0]], columns: [self.columns[1], self.columns[0]] }
    }
}

/// The bends of a taut string, with both ends, for waypoints that are each in sight of the last.
#[inline]
pub fn pull_taut(grid: &Grid, points: &[Point]) -> Vec<Point> {
    let (start, end) = (points[0], points[points.len() - 1]);
    let mut funnel = Funnel::new(start);
    let mut last = Slab { rows: [start.1; 2], columns: [(start.0, start.0); 2] };
    for slab @ Slab { rows: [row, next_row], columns: [columns, _] } in slabs(grid, points) {
        let (open, turns_back) = (last.columns[1], last.rows[0] == next_row);
        let shared = (open.0.max(columns.0), open.1.min(columns.1));
        if shared.0 > shared.1 || turns_back {
            // The string runs along this row, from the end of one slab to that of the other.
            let leaves = columns.0.clamp(open.0, open.1);
            funnel.pin((leaves, row));
            funnel.pin((leaves.clamp(columns.0, columns.1), row));
        } else if row != funnel.apex().1 {
            // A wall that runs straight on through this row has no corner in it.
            let ends = [last.columns[0], open, columns, slab.columns[1]];
            if ends.iter().any(|end| end.0 != open.0) {
                funnel.narrow::<LEFT>((shared.0, row));
            }
            if ends.iter().any(|end| end.1 != open.1) {
                funnel.narrow::<RIGHT>((shared.1, row));
            }
        }
        last = slab;
    }
    let open = last.columns[1];
    funnel.pin((end.0.clamp(open.0, open.1), end.1));
    funnel.pin(end);
    funnel.bends
}

/// The slabs that a path crosses, without those that it crosses only to come straight back.
#[inline]
fn slabs(grid: &Grid, points: &[Point]) -> Vec<Slab> {
    let columns = points.iter().map(|point| point.0);
    // A taut string stays within the path's own bounds.
    let limits = columns.fold((i32::MAX, 0), |(first, last), x| (first.min(x), last.max(x)));
    let rows = points.windows(2).map(|pair| pair[0].1.abs_diff(pair[1].1) as usize);
    let mut slabs = Vec::<Slab>::with_capacity(rows.sum());
    for pair in points.windows(2) {
        for_each_crossing(pair[0], pair[1], |from, to| {
            let slab = slab_around(grid, from, to, limits);
            match slabs.last() {
                Some(last) if last.reversed() == slab => _ = slabs.pop(),
                _ => slabs.push(slab),
            }
        });
    }
    slabs
}

/// Visits each step from one row to the next among the cells that a segment passes through.
#[inline(always)]
fn for_each_crossing(from: Point, to: Point, mut visit: impl FnMut(Point, Point)) {
    let (across, down) = ((to.0 - from.0).abs(), (to.1 - from.1).abs());
    let (right, lower) = ((to.0 - from.0).signum(), (to.1 - from.1).signum());
    // Where the segment is from the side of its cell, in units of 1 ÷ (2 × down) of a column.
    let ((mut x, mut y), mut offset) = (from, down + across);
    for _ in 0..down {
        while offset > 2 * down {
            (x, offset) = (x + right, offset - 2 * down);
        }
        let is_through_corner = offset == 2 * down;
        visit((x, y), (x + right * i32::from(is_through_corner), y + lower));
        (y, offset) = (y + lower, offset + 2 * across);
    }
}

/// The slab that holds a legal step between two rows, as far as the columns `limits`.
#[inline(always)]
fn slab_around(grid: &Grid, from: Point, to: Point, limits: (i32, i32)) -> Slab {
    let (rows, top) = ([from.1, to.1], from.1.min(to.1));
    let mut columns = [span_around(grid, (from.0, top), limits); 2];
    if matches!(grid.moves(), Moves::EightCutCorners | Moves::EightSqueeze) {
        let span = if columns[0].0 > columns[0].1 {
            span_around(grid, (to.0, top), limits)
        } else {
            columns[0]
        };
        columns = [rows, [rows[1], rows[0]]].map(|rows| with_cut_corners(grid, rows, span));
    }
    let holds = |(first, last): (i32, i32), x: i32| first <= x && x <= last;
    match holds(columns[0], from.0) && holds(columns[1], to.0) {
        true => Slab { rows, columns },
        false => Slab { rows, columns: [(from.0, from.0), (to.0, to.0)] },
    }
}

/// The columns round a cell in which its row and the one below make a slab. The first is beyond the
/// last if there are none.
#[inline(always)]
fn span_around(grid: &Grid, cell: Point, limits: (i32, i32)) -> (i32, i32) {
    let free = grid.free_cells().span_in_two_rows(cell, limits);
    let is_even = grid.is_uniform() && grid.topology().is_none();
    if is_even || free.0 > free.1 { free } else { even_part(grid, cell, free) }
}

/// A span of two rows, with one more cell of the first at each end where a diagonal may pass a wall
/// in the other.
#[inline]
fn with_cut_corners(grid: &Grid, [row, other]: [i32; 2], (first, last): (i32, i32)) -> (i32, i32) {
    let widened = |end: i32, outwards: i32| {
        let x = end + outwards;
        let is_open = first <= last
            && !grid.is_free((x, other))
            && grid.cost_at((x, row)) == grid.cost_at((end, other))
            && grid.cost_at((x, row)) == grid.cost_at((end, row))
            && !grid.marks(grid.shape.cell((end, row))).is_near_barrier();
        if is_open { x } else { end }
    };
    (widened(first, -1), widened(last, 1))
}

/// Those of the `free` columns round `x`, in row `y` and the one below, that all cost the same and
/// have no barrier among them.
#[inline]
fn even_part(grid: &Grid, (x, y): Point, free: (i32, i32)) -> (i32, i32) {
    let ground = grid.cell_cost(grid.shape.cell((x, y)));
    // Whether a column is even in itself, and open towards `sides`.
    let is_even = |x: i32, sides: Directions| {
        [(y, Direction::South), (y + 1, Direction::North)].into_iter().all(|(y, other)| {
            let cell = grid.shape.cell((x, y));
            grid.cell_cost(cell) == ground && !grid.marks(cell).barred().meets(sides.with(other))
        })
    };
    let reach = |side: Direction, limit: i32| {
        let (step, mut last) = (side.offset().0, x);
        while last != limit
            && is_even(last, Directions::of(side))
            && is_even(last + step, Directions::of(side.opposite()))
        {
            last += step;
        }
        last
    };
    (reach(Direction::West, free.0), reach(Direction::East, free.1))
}

/// A string that is taut up to its last bend, and the room that it has from there.
struct Funnel {
    bends: Vec<Point>,
    /// For the left and the right, the corners that the string would wrap if it went that way,
    /// nearest first. Those before `passed` are behind the last bend.
    sides: [Vec<Point>; 2],
    passed: [usize; 2],
}

impl Funnel {
    fn new(start: Point) -> Self {
        let [mut bends, sides @ ..] = [(); 3].map(|()| Vec::with_capacity(USUAL_BENDS));
        bends.push(start);
        Self { bends, sides, passed: [0; 2] }
    }

    /// The last bend.
    #[inline(always)]
    fn apex(&self) -> Point {
        self.bends[self.bends.len() - 1]
    }

    /// Takes the string to a point in a later row, or in the one that it has come to.
    #[inline]
    fn pin(&mut self, point: Point) {
        if point.1 != self.apex().1 {
            self.narrow::<LEFT>(point);
            self.narrow::<RIGHT>(point);
        }
        self.sides.iter_mut().for_each(Vec::clear);
        self.passed = [0; 2];
        if self.apex() != point {
            self.bends.push(point);
        }
    }

    /// Adds a corner on one side, in a row that is no earlier than those of the others.
    #[inline(always)]
    fn narrow<const SIDE: usize>(&mut self, corner: Point) {
        // How far `corner` lies towards the other side, from the line through two earlier points.
        let inwards = |from: Point, by: Point| {
            let rightwards = (corner.0 - from.0) * (by.1 - from.1).abs()
                - (by.0 - from.0) * (corner.1 - from.1).abs();
            if SIDE == LEFT { rightwards } else { -rightwards }
        };
        let mut apex = self.apex();
        while let [earlier @ .., last] = &self.sides[SIDE][self.passed[SIDE]..] {
            if inwards(*earlier.last().unwrap_or(&apex), *last) < 0 {
                return self.sides[SIDE].push(corner);
            }
            self.sides[SIDE].pop();
        }
        while let Some(&wrapped) = self.sides[1 - SIDE].get(self.passed[1 - SIDE])
            && inwards(apex, wrapped) > 0
        {
            self.bends.push(wrapped);
            (apex, self.passed[1 - SIDE]) = (wrapped, self.passed[1 - SIDE] + 1);
        }
        self.sides[SIDE].push(corner);
    }
}
