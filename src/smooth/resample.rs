//! Evenly spaced points along a path.

use alloc::vec;
use alloc::vec::Vec;

use super::polyline::{MOST_MARKUP, cost_if_clear, divide, ground_cost};
use super::{SmoothError, Waypoints};
use crate::plane::Position;
use crate::{Grid, Point};

/// The share by which cutting a corner may raise its cost. [`laplacian`](super::laplacian) starts
/// from these samples, and may use the rest of what a curve is allowed.
pub(super) const CUT_MARKUP: f64 = MOST_MARKUP / 4.0;

/// Points at an even distance along the waypoints' line, of at most `spacing`.
///
/// Where going straight from one to the next would cut a corner through a wall or dearer ground,
/// the waypoints between them stay in.
///
/// ```
/// let samples = starpath::smooth::resample(&starpath::Grid::new(4, 1)?, &[(0, 0), (3, 0)], 1.5)?;
/// assert_eq!(samples, [[0.5, 0.5], [2.0, 0.5], [3.5, 0.5]]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Those of [`Grid::check_path`]; [`SmoothError::BadSetting`] unless `spacing` is finite and above
/// zero; and [`SmoothError::TooManyPoints`].
#[inline]
pub fn resample(grid: &Grid, points: &[Point], spacing: f64) -> Result<Vec<[f64; 2]>, SmoothError> {
    Waypoints::new(grid, points)?.resample(spacing)
}

impl Waypoints<'_> {
    /// Draws the curve that [`resample`] does.
    ///
    /// # Errors
    ///
    /// Those that it gives for the spacing.
    #[inline]
    pub fn resample(&self, spacing: f64) -> Result<Vec<[f64; 2]>, SmoothError> {
        let sections = self.sections(spacing)?.iter();
        Ok(sections.flat_map(|line| resample_section(self.grid, line, spacing)).collect())
    }
}

#[inline]
pub(super) fn resample_section(grid: &Grid, line: &[Position], spacing: f64) -> Vec<Position> {
    let (mut samples, mut last_piece) = (vec![line[0]], 0);
    for (piece, sample) in divide(line, spacing) {
        let last = samples.len() - 1;
        samples.extend(&line[last_piece + 1..=piece]);
        samples.push(sample);
        let is_cheap = |cut| cut <= ground_cost(grid, &samples[last..]) * (1.0 + CUT_MARKUP);
        if piece != last_piece
            && cost_if_clear(grid, &[samples[last], sample]).is_some_and(is_cheap)
        {
            samples.splice(last + 1.., [sample]);
        }
        last_piece = piece;
    }
    samples.dedup();
    samples
}
