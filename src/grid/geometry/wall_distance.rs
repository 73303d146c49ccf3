//! How far each cell lies from the nearest wall, from centre to centre.
//!
//! The Euclidean distance transform is separable. Of all the walls in one row, the nearest to any
//! cell is the one nearest to that cell's column. So [`RowPass`] finds the nearest wall along each
//! row, and a pass along the columns then combines the rows: into the exact distance in
//! [`squared_distances_to_walls`], or into a much quicker yes or no in [`clear_of_walls`].
//!
//! A set bit is a free cell. What lies beyond the edge is not a wall.

use alloc::vec;
use alloc::vec::Vec;

use crate::lattice::Bits;

/// The squared distance where there is no wall at all.
pub const NO_WALL: u64 = u64::MAX;

/// The greatest width or height, which lets [`clear_of_walls`] count rows in 16 bits.
const MAX_SIDE: usize = u16::MAX as usize;

const _: () = assert!(crate::Grid::MAX_SIDE as usize <= MAX_SIDE);
// `lower_envelope` multiplies a sum of two squared sides by a third side.
const _: () = assert!(2 * (MAX_SIDE as u128).pow(3) <= i64::MAX as u128);

/// How many columns are copied out together for the exact pass. A row of them is as long as a
/// cache line, whereas a single column would fetch a line for every value.
const STRIP_WIDTH: usize = 64 / size_of::<u64>();

const _: () = assert!(64 % STRIP_WIDTH == 0, "a strip must lie within one word of each row");

/// Gives each cell of a row a value that depends on its gap: the distance to the row's nearest wall.
///
/// Away from a wall the gaps are 1, 2, 3 and so on. The values are therefore tabulated once, and
/// each span of free cells is filled by copying from the table.
struct RowPass<'a, T> {
    free: &'a Bits,
    /// The values for gaps from `width - 1` down to 0 and up again: those of a long row with one
    /// wall in its middle.
    around_wall: Vec<T>,
    without_wall: T,
}

impl<'a, T: Copy> RowPass<'a, T> {
    fn new(free: &'a Bits, of_gap: impl Fn(u64) -> T, without_wall: T) -> Self {
        let width = free.width() as usize;
        debug_assert!(width.max(free.height() as usize) <= MAX_SIDE);
        let mut around_wall = vec![without_wall; 2 * width - 1];
        for gap in 0..width {
            let value = of_gap(gap as u64);
            around_wall[width - 1 - gap] = value;
            around_wall[width - 1 + gap] = value;
        }
        Self { free, around_wall, without_wall }
    }

    /// Writes the values of row `y`.
    fn fill(&self, y: i32, row: &mut [T]) {
        let width = row.len();
        let (left_of_wall, rest) = self.around_wall.split_at(width - 1);
        let (on_wall, right_of_wall) = (rest[0], &rest[1..]);
        row.fill(on_wall);
        self.free.spans_in_row(y, |span| {
            let nearer_the_left_wall = match (span.start > 0, span.end < width) {
                (true, true) => span.len() / 2,
                (true, false) => span.len(),
                (false, true) => 0,
                (false, false) => return row.fill(self.without_wall),
            };
            let (left, right) = row[span].split_at_mut(nearer_the_left_wall);
            left.copy_from_slice(&right_of_wall[..left.len()]);
            right.copy_from_slice(&left_of_wall[left_of_wall.len() - right.len()..]);
        });
    }
}

/// The cells whose squared distance from every wall is more than `within`.
///
/// The disc round a wall covers so many rows of each column near it. Each column counts down how
/// many more rows are covered, in one sweep from the top and one from the bottom. The work does
/// not depend on the radius, and all columns advance together, which the compiler vectorises.
#[inline]
pub fn clear_of_walls(free: &Bits, within: u64) -> Bits {
    let (width, height) = (free.width() as usize, free.height());
    // How many rows a wall covers upwards or downwards, its own included, `gap` columns away.
    let rows_covered = |gap: u64| match within.checked_sub(gap * gap) {
        Some(rest) => (rest.isqrt() + 1).min(MAX_SIDE as u64) as u16,
        None => 0,
    };
    let rows = RowPass::new(free, rows_covered, 0);
    let mut clear = free.clone();
    let mut is_clear = vec![0; width.next_multiple_of(64)];
    let (mut by_this_row, mut covered) = (vec![0; width], vec![0_u16; width]);
    for is_downwards in [true, false] {
        covered.fill(0);
        for y in (0..height).map(|y| if is_downwards { y } else { height - 1 - y }) {
            rows.fill(y, &mut by_this_row);
            for ((covered, &new), is_clear) in
                covered.iter_mut().zip(&by_this_row).zip(&mut is_clear)
            {
                *covered = covered.saturating_sub(1).max(new);
                *is_clear = u8::from(*covered == 0);
            }
            clear.keep_in_row(y, &is_clear);
        }
    }
    clear
}

/// Each cell's squared distance from the nearest wall, row by row, or [`NO_WALL`].
///
/// This is the exact transform of Felzenszwalb and Huttenlocher.
#[inline]
pub fn squared_distances_to_walls(free: &Bits) -> Vec<u64> {
    let (width, height) = (free.width() as usize, free.height() as usize);
    let rows = RowPass::new(free, |gap| gap * gap, NO_WALL);
    let mut squares = vec![0; width * height];
    for (y, row) in (0..).zip(squares.chunks_exact_mut(width)) {
        rows.fill(y, row);
    }
    // The strip's columns, one after another. It is all zeros, which are walls, between uses.
    let mut strip = vec![0; STRIP_WIDTH.min(width) * height];
    let (mut open_rows, mut envelope) = (Vec::with_capacity(height), Vec::with_capacity(height));
    for first in (0..width).step_by(STRIP_WIDTH) {
        let columns = first..width.min(first + STRIP_WIDTH);
        // Rows in which the strip is all wall are already right, and are not copied.
        let mask = u64::MAX >> (64 - columns.len()) << (first % 64);
        open_rows.clear();
        open_rows.extend((0..height).filter(|&y| free.row(y as i32)[first / 64] & mask != 0));
        let (Some(&top), Some(&bottom)) = (open_rows.first(), open_rows.last()) else { continue };
        for &y in &open_rows {
            for (n, &square) in squares[y * width..][columns.clone()].iter().enumerate() {
                strip[n * height + y] = square;
            }
        }
        let with_walls = top.saturating_sub(1)..height.min(bottom + 2);
        for column in strip.chunks_exact_mut(height).take(columns.len()) {
            finish_column(&mut column[with_walls.clone()], &mut envelope);
        }
        for &y in &open_rows {
            for (n, square) in squares[y * width..][columns.clone()].iter_mut().enumerate() {
                *square = core::mem::take(&mut strip[n * height + y]);
            }
        }
    }
    squares
}

/// Turns a column's squared gaps into squared distances.
///
/// A wall in the column is nearer than any wall in the rows beyond it. So each span of free cells
/// is solved by itself, with the walls at its ends, and the inside of a thick wall is skipped.
#[inline]
fn finish_column(column: &mut [u64], envelope: &mut Vec<Parabola>) {
    let mut end = 0;
    while let Some(walls) = column[end..].iter().position(|&square| square != 0) {
        let start = end + walls;
        let length = column[start..].iter().position(|&square| square == 0);
        end = length.map_or(column.len(), |length| start + length + 1);
        lower_envelope(&mut column[start.saturating_sub(1)..end], envelope);
    }
}

/// The squared distance `(y − row)² + gap²` to one row's nearest wall, as a function of `y`.
///
/// All have the term `y²`. Without it they are the lines `intercept − 2 × row × y`, which can be
/// compared in integers with no division.
#[derive(Clone, Copy)]
struct Parabola {
    row: i64,
    /// `row² + gap²`.
    intercept: i64,
}

/// Replaces each squared gap by the lowest of all their parabolas there. `envelope` is spare memory.
#[inline]
fn lower_envelope(squares: &mut [u64], envelope: &mut Vec<Parabola>) {
    envelope.clear();
    for (row, &square) in (0..).zip(&*squares).filter(|&(_, &square)| square != NO_WALL) {
        let new = Parabola { row, intercept: row * row + square as i64 };
        // `last` is nowhere the lowest if `new` passes below it before it passes below `before`.
        while let [.., before, last] = envelope[..]
            && (last.intercept - before.intercept) * (new.row - last.row)
                >= (new.intercept - last.intercept) * (last.row - before.row)
        {
            envelope.pop();
        }
        envelope.push(new);
    }
    let Some((mut lowest, mut later)) = envelope.split_first() else { return };
    for (y, square) in (0..).zip(squares) {
        let line = |parabola: &Parabola| parabola.intercept - 2 * parabola.row * y;
        while let [next, rest @ ..] = later
            && line(next) <= line(lowest)
        {
            (lowest, later) = (next, rest);
        }
        *square = (line(lowest) + y * y) as u64;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_longest_sides_do_not_overflow() {
        let side = MAX_SIDE as i32;
        for (width, height) in [(side, 2), (2, side), (1, 1)] {
            let mut free = Bits::full(width, height);
            assert!(squared_distances_to_walls(&free).iter().all(|&square| square == NO_WALL));
            assert!(clear_of_walls(&free, u64::MAX) == free);

            free.set((0, 0), false);
            let corner = (width - 1, height - 1);
            let square = (corner.0 as u64).pow(2) + (corner.1 as u64).pow(2);
            assert_eq!(squared_distances_to_walls(&free).last(), Some(&square));
            assert!(!clear_of_walls(&free, square).get(corner));
            assert!(square == 0 || clear_of_walls(&free, square - 1).get(corner));
        }
    }

    #[test]
    fn a_squared_distance_may_pass_32_bits() {
        let longest = (MAX_SIDE as u64 - 1).pow(2);
        let mut column = vec![NO_WALL; MAX_SIDE];
        column[0] = longest;
        finish_column(&mut column, &mut Vec::new());
        assert_eq!(column.last(), Some(&(2 * longest)));
    }
}
