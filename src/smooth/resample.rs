//! Evenly spaced points along a path.

use alloc::vec;
use alloc::vec::Vec;

use super::SmoothError;
use super::error::check_positive;
use super::polyline::{Position, centre, divide, is_clear, length};
use crate::{Grid, Point};

/// The most points that a curve may have, which take 160 MB. A tiny spacing then gives an error
/// instead of exhausting memory. [`SmoothError::TooManyPoints`] quotes the number.
const MOST_POINTS: f64 = 1e7;

/// Checks the input, and gives each section between links as its centres, without repeats.
pub(super) fn checked_sections(
    grid: &Grid,
    points: &[Point],
    spacing: f64,
) -> Result<Vec<Vec<Position>>, SmoothError> {
    grid.check_path(points)?;
    check_positive("spacing", spacing)?;
    let centres =
        |section: &[Point]| section.chunk_by(Point::eq).map(|same| centre(same[0])).collect();
    let sections: Vec<Vec<Position>> = grid.sections(points).map(centres).collect();
    match sections.iter().map(|line| length(line)).sum::<f64>() / spacing {
        points if points > MOST_POINTS => Err(SmoothError::TooManyPoints { spacing, points }),
        _ => Ok(sections),
    }
}

/// Points at an even distance along the waypoints' line, of at most `spacing`.
///
/// Where going straight from one to the next would cut a corner through a wall, the waypoints
/// between them stay in.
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
pub fn resample(grid: &Grid, points: &[Point], spacing: f64) -> Result<Vec<[f64; 2]>, SmoothError> {
    let sections = checked_sections(grid, points, spacing)?;
    Ok(sections.iter().flat_map(|line| resample_section(grid, line, spacing)).collect())
}

pub(super) fn resample_section(grid: &Grid, line: &[Position], spacing: f64) -> Vec<Position> {
    let (mut samples, mut last_piece) = (vec![line[0]], 0);
    for (piece, sample) in divide(line, spacing) {
        if piece != last_piece && !is_clear(grid, samples[samples.len() - 1], sample) {
            samples.extend(&line[last_piece + 1..=piece]);
        }
        samples.push(sample);
        last_piece = piece;
    }
    samples.dedup();
    samples
}
