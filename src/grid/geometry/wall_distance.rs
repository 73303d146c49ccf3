//! How far each cell lies from the nearest wall.

use alloc::vec;
use alloc::vec::Vec;

use crate::Grid;
use crate::lattice::Bits;

/// The squared distance on a grid that has no wall.
pub const NO_WALL: u32 = u32::MAX;

/// The exact distance transform of Felzenszwalb and Huttenlocher: down the columns, and then
/// along each row, where the answer is the lowest of one parabola for each column.
pub fn squared_distances_to_walls(grid: &Grid) -> Vec<u32> {
    let (width, far) = (grid.width() as usize, u32::from(u16::MAX));
    let mut distances = vec![0; grid.shape.cells()];
    let (mut is_free, mut nearest) = (vec![0; width.next_multiple_of(64)], vec![far; width]);
    for (y, row) in (0..).zip(distances.chunks_exact_mut(width)) {
        grid.free_cells().unpack_row(y, &mut is_free);
        for ((distance, nearest), &is_free) in row.iter_mut().zip(&mut nearest).zip(&is_free) {
            *nearest = (*nearest + 1) & u32::from(is_free).wrapping_neg();
            *distance = *nearest;
        }
    }
    let mut envelope = Vec::new();
    for (y, row) in (0..grid.height()).zip(distances.chunks_exact_mut(width)).rev() {
        for (distance, nearest) in row.iter_mut().zip(&mut nearest) {
            *nearest = (*nearest + 1).min(*distance);
            *distance = *nearest;
        }
        // No parabola shows past a wall, so each stretch between two is solved by itself.
        grid.free_cells().spans_in_row(y, |run| {
            let with_walls = run.start.saturating_sub(1)..width.min(run.end + 1);
            lower_envelope(&mut row[with_walls], far, &mut envelope);
        });
    }
    distances
}

/// Replaces each height `h` below `far` at `c` by the least of `(x − c)² + h²` over them all.
fn lower_envelope(row: &mut [u32], far: u32, envelope: &mut Vec<(i64, i64)>) {
    // Less the x² that they share, the parabolas are the lines `c² + h² − 2cx`.
    envelope.clear();
    for (column, &height) in (0..).zip(&*row).filter(|&(_, &height)| height < far) {
        let offset = column * column + i64::from(height).pow(2);
        while let [.., (a, a_offset), (b, b_offset)] = envelope[..]
            && (b_offset - a_offset) * (column - b) >= (offset - b_offset) * (b - a)
        {
            envelope.pop();
        }
        envelope.push((column, offset));
    }
    let mut lines = &envelope[..];
    for (x, square) in (0..).zip(row) {
        let at = |&(column, offset): &(i64, i64)| offset - 2 * column * x;
        while let [this, next, ..] = lines
            && at(next) <= at(this)
        {
            lines = &lines[1..];
        }
        *square = lines.first().map_or(NO_WALL, |line| (at(line) + x * x) as u32);
    }
}

/// The cells whose squared distance from every wall is more than `within`.
///
/// A wall in one row covers a stretch of each column near it. So every column counts down how far
/// it is still covered, once from the top and once from the bottom, and all do so side by side.
pub fn clear_of_walls(grid: &Grid, within: u64) -> Bits {
    let (width, free) = (grid.width() as usize, grid.free_cells());
    // By the gap between a wall and a column, how many rows it covers one way, its own included.
    let rows_covered = |gap: u64| {
        within
            .checked_sub(gap * gap)
            .map_or(0, |rest| rest.isqrt().min(i16::MAX as u64 - 1) as i16 + 1)
    };
    let rightwards = Vec::from_iter((1..=width as u64).map(rows_covered));
    let (leftwards, no_wall) = (Vec::from_iter(rightwards.iter().rev().copied()), vec![0; width]);
    let (mut clear, mut is_clear) = (free.clone(), vec![0; width.next_multiple_of(64)]);
    let (mut fresh, under_wall) = (vec![0; width], rows_covered(0));
    for is_downwards in [true, false] {
        let mut covered = vec![0_i16; width];
        for y in (0..grid.height()).map(|y| if is_downwards { y } else { grid.height() - 1 - y }) {
            fresh.fill(under_wall);
            free.spans_in_row(y, |run| {
                let left = if run.start > 0 { &rightwards } else { &no_wall };
                let right =
                    if run.end < width { &leftwards[width - run.len()..] } else { &no_wall };
                for ((fresh, &left), &right) in fresh[run].iter_mut().zip(left).zip(right) {
                    *fresh = i16::max(left, right);
                }
            });
            for ((covered, &fresh), is_clear) in covered.iter_mut().zip(&fresh).zip(&mut is_clear) {
                *covered = fresh.max(*covered - 1);
                *is_clear = u8::from(*covered == 0);
            }
            clear.keep_in_row(y, &is_clear);
        }
    }
    clear
}
