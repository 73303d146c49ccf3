//! Laplacian smoothing.

use alloc::vec::Vec;

use super::polyline::{MOST_MARKUP, cost_if_clear, ground_cost, length, lerp};
use super::resample::{CUT_MARKUP, resample_section};
use super::{SmoothError, Waypoints};
use crate::plane::Position;
use crate::{Grid, Point};

/// The share by which all the rounds together may raise the cost of the samples.
const PULL_MARKUP: f64 = (1.0 + MOST_MARKUP) / (1.0 + CUT_MARKUP) - 1.0;

/// How many points or cells [`laplacian`] may visit, so that no number of rounds makes it hang.
/// That many take a few seconds. Its documentation and its error quote the number.
const MOST_VISITS: usize = 100_000_000;

/// How far a round moves a point towards the midpoint of its neighbours. A half gives the usual
/// 1-2-1 weights.
const PULL: f64 = 0.5;

/// [`resample`](super::resample())s, and then draws each point towards its neighbours, `rounds` times over.
///
/// A point stays where it is if moving would bring the curve to a wall or onto dearer ground. The
/// rounds, times the number of points or the length in cells, whichever is greater, may be up to 10⁸.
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
#[inline]
pub fn laplacian(
    grid: &Grid,
    points: &[Point],
    spacing: f64,
    rounds: usize,
) -> Result<Vec<[f64; 2]>, SmoothError> {
    Waypoints::new(grid, points)?.laplacian(spacing, rounds)
}

impl Waypoints<'_> {
    /// Draws the curve that [`laplacian`] does.
    ///
    /// # Errors
    ///
    /// Those that it gives for the spacing and the rounds.
    #[inline]
    pub fn laplacian(&self, spacing: f64, rounds: usize) -> Result<Vec<[f64; 2]>, SmoothError> {
        let (grid, sections) = (self.grid, self.sections(spacing)?.iter());
        let mut curves = Vec::from_iter(sections.map(|line| resample_section(grid, line, spacing)));
        // Each round looks for walls along the whole curve, however few its points.
        let visits = curves.iter().map(|curve| curve.len().max(length(curve) as usize));
        if visits.sum::<usize>().saturating_mul(rounds) > MOST_VISITS {
            let name = "number of rounds";
            let expected =
                "at most 10⁸ divided by the number of points, and by the length in cells";
            return Err(SmoothError::BadSetting { name, value: rounds as f64, expected });
        }
        curves.iter_mut().for_each(|curve| draw_together(grid, curve, rounds));
        Ok(curves.concat())
    }
}

/// The ends stay where they are.
#[inline]
fn draw_together(grid: &Grid, curve: &mut [Position], rounds: usize) {
    // By how much each inner point's moves may still raise the cost. A piece has two ends, so each
    // gets half of its markup.
    let allowance = |around: &[Position]| ground_cost(grid, around) * PULL_MARKUP / 2.0;
    let mut allowances = Vec::from_iter(curve.windows(3).map(allowance));
    for _ in 0..rounds {
        for (first, allowance) in allowances.iter_mut().enumerate() {
            let old @ [before, point, after] = [0, 1, 2].map(|n| curve[first + n]);
            let moved = lerp(point, lerp(before, after, 0.5), PULL);
            let rise = cost_if_clear(grid, &[before, moved, after])
                .map(|cost| cost - ground_cost(grid, &old));
            if let Some(rise) = rise.filter(|rise| rise <= allowance) {
                (curve[first + 1], *allowance) = (moved, *allowance - rise);
            }
        }
    }
}
