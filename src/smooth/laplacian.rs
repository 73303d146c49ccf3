//! Laplacian smoothing.

use alloc::vec::Vec;

use super::SmoothError;
use super::polyline::{Position, is_clear, length, lerp};
use super::resample::{checked_sections, resample_section};
use crate::{Grid, Point};

/// How many points or cells [`laplacian`] may visit, so that no number of rounds makes it hang.
/// That many take a few seconds. Its documentation and its error quote the number.
const MOST_VISITS: usize = 100_000_000;

/// How far a round moves a point towards the midpoint of its neighbours. A half gives the usual
/// 1-2-1 weights.
const PULL: f64 = 0.5;

/// [`resample`](super::resample())s, and then draws each point towards its neighbours, `rounds` times over.
///
/// A point stays where it is if moving would bring the curve to a wall. The rounds, times the
/// number of points or the length in cells, whichever is greater, may be up to 10⁸.
///
/// ```
/// let grid = starpath::Grid::new(3, 3)?;
/// let curve = starpath::smooth::laplacian(&grid, &[(0, 0), (2, 0), (2, 2)], 2.0, 1)?;
/// assert_eq!(curve, [[0.5, 0.5], [2.0, 1.0], [2.5, 2.5]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Those of [`resample`](super::resample()), and [`SmoothError::BadSetting`] for too many rounds.
pub fn laplacian(
    grid: &Grid,
    points: &[Point],
    spacing: f64,
    rounds: usize,
) -> Result<Vec<[f64; 2]>, SmoothError> {
    let sections = checked_sections(grid, points, spacing)?;
    let mut curves =
        Vec::from_iter(sections.iter().map(|line| resample_section(grid, line, spacing)));
    // Each round looks for walls along the whole curve, however few its points.
    let visits = curves.iter().map(|curve| curve.len().max(length(curve) as usize));
    if visits.sum::<usize>().saturating_mul(rounds) > MOST_VISITS {
        let name = "number of rounds";
        let expected = "at most 10⁸ divided by the number of points, and by the length in cells";
        return Err(SmoothError::BadSetting { name, value: rounds as f64, expected });
    }
    for curve in &mut curves {
        (0..rounds).for_each(|_| draw_together(grid, curve));
    }
    Ok(curves.concat())
}

/// One round. The ends stay where they are.
fn draw_together(grid: &Grid, curve: &mut [Position]) {
    for place in 1..curve.len() - 1 {
        let (before, after) = (curve[place - 1], curve[place + 1]);
        let moved = lerp(curve[place], lerp(before, after, 0.5), PULL);
        if is_clear(grid, before, moved) && is_clear(grid, moved, after) {
            curve[place] = moved;
        }
    }
}
