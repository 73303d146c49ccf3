//! Curves through waypoints. Each falls back on the waypoints' own line where a wall is near.

use alloc::vec;
use alloc::vec::Vec;

use num_traits::Float;

use super::SmoothError;
use super::error::check_size;
use super::polyline::{Position, centre, divide, gap, is_clear, length, mix};
use crate::{Grid, Point};

const MOST_POINTS: f64 = 1e7;

/// How many points or cells [`laplacian`] may visit, which takes a few seconds.
const MOST_VISITS: usize = 100_000_000;

/// Checks the input, and gives the waypoints' centres without repeats.
fn centres(grid: &Grid, points: &[Point], spacing: f64) -> Result<Vec<Position>, SmoothError> {
    grid.check_path(points)?;
    check_size("spacing", spacing, false)?;
    let mut line: Vec<Position> = points.iter().copied().map(centre).collect();
    line.dedup();
    match length(&line) / spacing {
        points if points > MOST_POINTS => Err(SmoothError::TooManyPoints { spacing, points }),
        _ => Ok(line),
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
pub fn resample(grid: &Grid, points: &[Point], spacing: f64) -> Result<Vec<[f64; 2]>, SmoothError> {
    let line = centres(grid, points, spacing)?;
    let (mut samples, mut last_piece) = (vec![line[0]], 0);
    for (piece, sample) in divide(&line, spacing) {
        if piece != last_piece && !is_clear(grid, samples[samples.len() - 1], sample) {
            samples.extend(&line[last_piece + 1..=piece]);
        }
        samples.push(sample);
        last_piece = piece;
    }
    samples.dedup();
    Ok(samples)
}

/// [`resample`]s, and then draws each point towards its neighbours, `rounds` times over.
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
pub fn laplacian(
    grid: &Grid,
    points: &[Point],
    spacing: f64,
    rounds: usize,
) -> Result<Vec<[f64; 2]>, SmoothError> {
    let mut curve = resample(grid, points, spacing)?;
    // Each round looks for walls along the whole curve, however few its points.
    if curve.len().max(length(&curve) as usize).saturating_mul(rounds) > MOST_VISITS {
        let name = "number of rounds";
        let expected = "at most 10⁸ divided by the number of points, and by the length in cells";
        return Err(SmoothError::BadSetting { name, value: rounds as f64, expected });
    }
    for _ in 0..rounds {
        for place in 1..curve.len() - 1 {
            let (before, after) = (curve[place - 1], curve[place + 1]);
            let moved = mix(curve[place], mix(before, after, 0.5), 0.5);
            if is_clear(grid, before, moved) && is_clear(grid, moved, after) {
                curve[place] = moved;
            }
        }
    }
    Ok(curve)
}

/// A centripetal Catmull-Rom spline through every waypoint, sampled at most `spacing` apart.
///
/// Where the spline would swing into a wall it is drawn tighter, down to a straight line. It
/// looks best through the few waypoints that [`shorten`](super::shorten) leaves.
///
/// ```
/// let grid = starpath::Grid::new(9, 9)?;
/// let curve = starpath::smooth::catmull_rom(&grid, &[(1, 1), (7, 1), (7, 7)], 0.5)?;
/// assert!(curve.contains(&[7.5, 1.5]) && curve.iter().any(|point| point[0] > 7.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn catmull_rom(
    grid: &Grid,
    points: &[Point],
    spacing: f64,
) -> Result<Vec<[f64; 2]>, SmoothError> {
    let line = centres(grid, points, spacing)?;
    let spans = line.len() - 1;
    let (mut slack, mut sampled) = (vec![1.0; line.len()], vec![Vec::new(); spans]);
    let mut waiting: Vec<usize> = (0..spans).rev().collect();
    while let Some(span) = waiting.pop() {
        let is_straight = slack[span] == 0.0 && slack[span + 1] == 0.0;
        let outline =
            if is_straight { line[span..span + 2].to_vec() } else { outline(&line, &slack, span) };
        let samples: Vec<Position> = divide(&outline, spacing).map(|(_, sample)| sample).collect();
        let mut pieces = core::iter::once(&line[span]).chain(&samples).zip(&samples);
        if is_straight || pieces.all(|(&a, &b)| is_clear(grid, a, b)) {
            sampled[span] = samples;
            continue;
        }
        // Slack belongs to a waypoint, so that the spans on either side still meet smoothly.
        for end in [span, span + 1] {
            if slack[end] > 0.0 {
                slack[end] = if slack[end] > 0.1 { slack[end] / 2.0 } else { 0.0 };
                waiting.extend(if end == span {
                    span.checked_sub(1)
                } else {
                    Some(end).filter(|&end| end < spans)
                });
            }
        }
        waiting.push(span);
    }
    Ok(core::iter::once(line[0]).chain(sampled.into_iter().flatten()).collect())
}

/// The spline's velocity at a waypoint, when each span takes the root of its length in time.
fn velocity(line: &[Position], place: usize) -> Position {
    let span = |span: usize| {
        let (from, to) = (line[span], line[span + 1]);
        let time = Float::sqrt(gap(from, to));
        (time, [0, 1].map(|axis| (to[axis] - from[axis]) / time))
    };
    let ((before, arriving), (after, leaving)) =
        (span(place.saturating_sub(1)), span(place.min(line.len() - 2)));
    mix(arriving, leaving, before / (before + after))
}

/// One span of the spline, as a line of many short pieces.
fn outline(line: &[Position], slack: &[f64], span: usize) -> Vec<Position> {
    let (from, to) = (line[span], line[span + 1]);
    let (time, pieces) = (Float::sqrt(gap(from, to)), 16 + 2 * gap(from, to) as usize);
    let handle = |place: usize, sign: f64| {
        let velocity = velocity(line, place);
        [0, 1].map(|axis| line[place][axis] + sign * slack[place] * time * velocity[axis] / 3.0)
    };
    let (leaving, arriving) = (handle(span, 1.0), handle(span + 1, -1.0));
    let at = |share: f64| {
        let middle = mix(leaving, arriving, share);
        mix(
            mix(mix(from, leaving, share), middle, share),
            mix(middle, mix(arriving, to, share), share),
            share,
        )
    };
    (0..pieces).map(|n| at(n as f64 / pieces as f64)).chain([to]).collect()
}
