//! A Catmull-Rom spline that keeps out of walls, and off dearer ground.
//!
//! A *span* is the part between two waypoints: span `n` leads from waypoint `n` to `n + 1`.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::once;

use num_traits::Float;

use super::polyline::{MOST_MARKUP, cost_if_clear, divide, gap, ground_cost, lerp};
use super::{SmoothError, Waypoints};
use crate::plane::Position;
use crate::{Grid, Point};

/// A tangent is halved until it is at most this share of its full length, and next made zero.
/// That limits a waypoint to five changes, and a shorter tangent would hardly bend the curve.
const LEAST_TANGENT_SCALE: f64 = 0.1;

/// A span is flattened into this many pieces, and [`PIECES_PER_CELL`] more for each cell between
/// its ends. Both are round numbers that make the pieces shorter than a cell. They affect only
/// the shape, since it is the final samples that are checked against walls.
const LEAST_PIECES: usize = 16;
const PIECES_PER_CELL: usize = 2;

/// A centripetal Catmull-Rom spline through every waypoint, sampled at most `spacing` apart.
///
/// Where the spline would swing into a wall, or cost over 2% more than the straight line, it is drawn
/// tighter, down to that line. It looks best through the few waypoints that [`shorten`](super::shorten) leaves.
///
/// ```
/// let grid = starpath::Grid::new(9, 9)?;
/// let curve = starpath::smooth::catmull_rom(&grid, &[(1, 1), (7, 1), (7, 7)], 0.5)?;
/// assert!(curve.contains(&[7.5, 1.5]) && curve.iter().any(|point| point[0] > 7.5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// Those of [`Grid::check_path`]; [`SmoothError::BadSetting`] unless `spacing` is finite and above
/// zero; and [`SmoothError::TooManyPoints`].
#[doc(alias = "spline", alias = "Catmull-Rom")]
#[inline]
pub fn catmull_rom(
    grid: &Grid,
    points: &[Point],
    spacing: f64,
) -> Result<Vec<[f64; 2]>, SmoothError> {
    Waypoints::new(grid, points)?.catmull_rom(spacing)
}

impl Waypoints<'_> {
    /// Draws the curve that [`catmull_rom`] does.
    ///
    /// # Errors
    ///
    /// Those that it gives for the spacing.
    #[inline]
    pub fn catmull_rom(&self, spacing: f64) -> Result<Vec<[f64; 2]>, SmoothError> {
        let sections = self.sections(spacing)?.iter();
        Ok(sections.flat_map(|line| spline_through(self.grid, line, spacing)).collect())
    }
}

#[inline]
fn spline_through(grid: &Grid, line: &[Position], spacing: f64) -> Vec<Position> {
    let spans = line.len() - 1;
    let mut spline = Spline { waypoints: line, tangent_scales: vec![1.0; line.len()] };
    let mut sampled = vec![Vec::new(); spans];
    let mut waiting: Vec<usize> = (0..spans).rev().collect();
    while let Some(span) = waiting.pop() {
        let outline = spline.flatten(span);
        let later = divide(&outline, spacing).map(|(_, sample)| sample);
        let samples = Vec::from_iter(once(line[span]).chain(later));
        let is_cheap =
            |cost| cost <= ground_cost(grid, &line[span..=span + 1]) * (1.0 + MOST_MARKUP);
        // A straight span is the waypoints' own line, which has been checked.
        if spline.is_straight(span) || cost_if_clear(grid, &samples).is_some_and(is_cheap) {
            sampled[span] = samples;
            continue;
        }
        // Two spans share the tangent at a waypoint, so that they meet smoothly. Shortening it
        // changes the neighbouring span too, which must then be sampled again.
        if spline.tighten(span) && span > 0 {
            waiting.push(span - 1);
        }
        if spline.tighten(span + 1) && span + 1 < spans {
            waiting.push(span + 1);
        }
        waiting.push(span);
    }
    once(line[0])
        .chain(sampled.iter().flat_map(|samples: &Vec<_>| &samples[1..]).copied())
        .collect()
}

struct Spline<'a> {
    /// No two in a row are equal.
    waypoints: &'a [Position],
    /// What the tangent at each waypoint is multiplied by: 1 for the true spline, 0 for a corner.
    tangent_scales: Vec<f64>,
}

impl Spline<'_> {
    fn is_straight(&self, span: usize) -> bool {
        self.tangent_scales[span] == 0.0 && self.tangent_scales[span + 1] == 0.0
    }

    /// Shortens the tangent at a waypoint, and says whether there was any left to shorten.
    fn tighten(&mut self, waypoint: usize) -> bool {
        let scale = self.tangent_scales[waypoint];
        self.tangent_scales[waypoint] = if scale > LEAST_TANGENT_SCALE { scale / 2.0 } else { 0.0 };
        scale > 0.0
    }

    /// A span's knot interval: the square root of its length, which makes the spline centripetal.
    fn interval(&self, span: usize) -> f64 {
        Float::sqrt(gap(self.waypoints[span], self.waypoints[span + 1]))
    }

    /// The true spline's tangent at a waypoint: a weighted mean of the average velocities over the
    /// spans on either side. At an end of the path, the one span serves as both.
    #[inline]
    fn tangent(&self, waypoint: usize) -> Position {
        let interval_and_velocity = |span: usize| {
            let (from, to) = (self.waypoints[span], self.waypoints[span + 1]);
            let interval = self.interval(span);
            (interval, [0, 1].map(|axis| (to[axis] - from[axis]) / interval))
        };
        let (before, arriving) = interval_and_velocity(waypoint.saturating_sub(1));
        let (after, leaving) = interval_and_velocity(waypoint.min(self.waypoints.len() - 2));
        lerp(arriving, leaving, before / (before + after))
    }

    /// One span as a polyline, by de Casteljau's algorithm on its cubic Bézier form.
    #[inline]
    fn flatten(&self, span: usize) -> Vec<Position> {
        let (from, to) = (self.waypoints[span], self.waypoints[span + 1]);
        if self.is_straight(span) {
            return vec![from, to];
        }
        let control_point = |waypoint: usize, sign: f64| {
            let time = sign * self.tangent_scales[waypoint] * self.interval(span);
            let tangent = self.tangent(waypoint);
            [0, 1].map(|axis| self.waypoints[waypoint][axis] + time * tangent[axis] / 3.0)
        };
        let (leaving, arriving) = (control_point(span, 1.0), control_point(span + 1, -1.0));
        let at = |share: f64| {
            let middle = lerp(leaving, arriving, share);
            let first = lerp(lerp(from, leaving, share), middle, share);
            let second = lerp(middle, lerp(arriving, to, share), share);
            lerp(first, second, share)
        };
        let pieces = LEAST_PIECES + PIECES_PER_CELL * gap(from, to) as usize;
        (0..pieces).map(|n| at(n as f64 / pieces as f64)).chain([to]).collect()
    }
}
