//! Straight lines joined by circular arcs, or *fillets*.

use alloc::vec::Vec;
use core::f64::consts::PI;

use num_traits::Float;

use super::error::check_not_negative;
use super::polyline::{MOST_MARKUP, cost_if_clear, divide, gap, ground_cost, heading};
use super::{SmoothError, Waypoints};
use crate::Grid;
use crate::plane::Position;

/// The most that an arc turns between two samples, so that it is round at any spacing: 10°.
const MOST_TURN_PER_PIECE: f64 = PI / 18.0;

/// How often the range of radii is halved in seeking the widest that fits. That finds it to within
/// a four-thousandth of the room that the lines leave.
const BISECTIONS: usize = 12;

/// Lines that meet at less than this angle, in radians, run the same way or straight back. Two
/// samples that are closer than this, in cells, are the same.
const NEGLIGIBLE: f64 = 1e-9;

/// What [`Waypoints::round_corners`] draws.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rounded {
    /// The samples, among which are both ends of each arc.
    pub curve: Vec<[f64; 2]>,
    /// The corners at which the radius did not fit, in order.
    pub tight: Vec<TightCorner>,
}

/// A corner that is tighter than was asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TightCorner {
    /// The waypoint at which the two lines meet.
    pub waypoint: [f64; 2],
    /// The radius that fits, which is zero for a sharp corner.
    pub radius: f64,
    /// The place in the curve at which its arc begins.
    pub index: usize,
}

impl Waypoints<'_> {
    /// The curve for a vehicle: straight where the line is, with each corner rounded to `radius`.
    /// Its samples are at most `spacing` apart.
    ///
    /// A corner is tighter where a wall, dearer ground or the next corner is in the way. An arc cuts
    /// inside its corner, and a taut path leaves little room there. So plan for a wider agent, and
    /// round the corners on the grid of the real one.
    ///
    /// ```
    /// use starpath::{Grid, smooth::Waypoints};
    ///
    /// let grid = Grid::new(20, 20)?;
    /// let line = Waypoints::new(&grid, &[(0, 0), (10, 0), (10, 10), (11, 10)])?;
    /// let rounded = line.round_corners(3.0, 0.5)?;
    ///
    /// assert!(rounded.curve.iter().all(|&[x, y]| x > 7.5 || y == 0.5));
    /// assert_eq!(rounded.tight.len(), 1);
    /// assert_eq!((rounded.tight[0].waypoint, rounded.tight[0].radius), ([10.5, 10.5], 1.0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SmoothError::BadSetting`] for a radius that is negative or not finite, and those that
    /// [`resample`](super::resample()) gives for the spacing.
    #[doc(alias("fillet", "turning radius", "arc"))]
    #[inline]
    pub fn round_corners(&self, radius: f64, spacing: f64) -> Result<Rounded, SmoothError> {
        check_not_negative("radius", radius)?;
        let mut rounded = Rounded { curve: Vec::new(), tight: Vec::new() };
        for line in self.sections(spacing)? {
            let line = without_straight_points(line);
            let mut corners = Vec::from_iter(
                line.windows(3).map(|points| Corner::new(self.grid, points, spacing)),
            );
            choose_radii(&mut corners, radius);
            rounded.curve.push(line[0]);
            for corner in corners {
                let arc = corner.arc(corner.radius);
                rounded.go_straight_to(arc[0], spacing);
                if corner.radius < radius * (1.0 - NEGLIGIBLE) {
                    let (waypoint, index) = (corner.waypoint, rounded.curve.len() - 1);
                    rounded.tight.push(TightCorner { waypoint, radius: corner.radius, index });
                }
                rounded.curve.extend(&arc[1..]);
            }
            let end = line[line.len() - 1];
            rounded.go_straight_to(end, spacing);
            // An arc that reaches the end of its line does so only to within rounding.
            rounded.curve.pop();
            rounded.curve.push(end);
        }
        Ok(rounded)
    }
}

impl Rounded {
    #[inline]
    fn go_straight_to(&mut self, end: Position, spacing: f64) {
        let line = [self.curve[self.curve.len() - 1], end];
        if gap(line[0], end) > NEGLIGIBLE {
            self.curve.extend(divide(&line, spacing).map(|(_, sample)| sample));
        }
    }
}

/// The sine and the cosine of the angle by which a line turns at `at`.
fn turn(before: Position, at: Position, after: Position) -> (f64, f64) {
    let (a, b) = (heading(before, at), heading(at, after));
    (a[0] * b[1] - a[1] * b[0], a[0] * b[0] + a[1] * b[1])
}

#[inline]
fn without_straight_points(line: &[Position]) -> Vec<Position> {
    let mut kept = Vec::new();
    for &point in line {
        if let [.., before, last] = kept[..]
            && matches!(turn(before, last, point), (sin, 0.0..) if sin.abs() < NEGLIGIBLE)
        {
            kept.pop();
        }
        kept.push(point);
    }
    kept
}

/// Gives each corner the widest radius up to `wanted` that fits beside the walls and its neighbours.
#[inline]
fn choose_radii(corners: &mut [Corner<'_>], wanted: f64) {
    corners.iter_mut().for_each(|corner| corner.narrow_to(wanted));
    for second in 1..corners.len() {
        let [a, b] = &mut corners[second - 1..=second] else { unreachable!() };
        // Two arcs that would overlap get equal radii, unless one of them needs less.
        let (room, equal) = (a.lengths[1], a.lengths[1] / (a.lead_per_radius + b.lead_per_radius));
        a.narrow_to(equal.max((room - b.lead()) / a.lead_per_radius));
        b.narrow_to((room - a.lead()) / b.lead_per_radius);
    }
}

struct Corner<'a> {
    grid: &'a Grid,
    waypoint: Position,
    /// The headings and the lengths of the line that arrives and the one that leaves.
    headings: [[f64; 2]; 2],
    lengths: [f64; 2],
    /// In radians, and positive from the x axis towards the y axis.
    angle: f64,
    /// How far before and after the waypoint an arc of radius 1 meets the lines.
    lead_per_radius: f64,
    /// How much more the arc may cost than the part of the lines that it replaces.
    allowance: f64,
    spacing: f64,
    /// The widest that is not known to be in anything's way.
    radius: f64,
}

impl<'a> Corner<'a> {
    #[inline]
    fn new(grid: &'a Grid, points: &[Position], spacing: f64) -> Self {
        let [before, waypoint, after] = [0, 1, 2].map(|n| points[n]);
        let (sin, cos) = turn(before, waypoint, after);
        let turns_back = sin.abs() < NEGLIGIBLE;
        Self {
            grid,
            waypoint,
            headings: [heading(before, waypoint), heading(waypoint, after)],
            lengths: [gap(before, waypoint), gap(waypoint, after)],
            angle: Float::atan2(sin, cos),
            // The tangent of half the angle, by whichever formula cancels no digits.
            lead_per_radius: match cos {
                _ if turns_back => 1.0,
                0.0.. => sin.abs() / (1.0 + cos),
                _ => (1.0 - cos) / sin.abs(),
            },
            // Each line has a corner at both ends, which share its markup.
            allowance: ground_cost(grid, points) * MOST_MARKUP / 2.0,
            spacing,
            radius: if turns_back { 0.0 } else { f64::INFINITY },
        }
    }

    fn lead(&self) -> f64 {
        self.radius * self.lead_per_radius
    }

    /// Brings the radius down to `limit`, and further if an arc of that radius does not fit.
    #[inline]
    fn narrow_to(&mut self, limit: f64) {
        let room = self.lengths[0].min(self.lengths[1]) / self.lead_per_radius;
        let limit = limit.min(room).max(0.0);
        if limit >= self.radius {
            return;
        }
        let (mut fitting, mut too_wide) = (0.0, limit);
        if self.fits(limit) {
            fitting = limit;
        } else {
            for _ in 0..BISECTIONS {
                let radius = f64::midpoint(fitting, too_wide);
                *(if self.fits(radius) { &mut fitting } else { &mut too_wide }) = radius;
            }
        }
        self.radius = fitting;
    }

    #[inline]
    fn fits(&self, radius: f64) -> bool {
        let arc = self.arc(radius);
        let replaced = || ground_cost(self.grid, &[arc[0], self.waypoint, arc[arc.len() - 1]]);
        cost_if_clear(self.grid, &arc).is_some_and(|cost| cost <= replaced() + self.allowance)
    }

    /// The samples of an arc, with both its ends. A sharp corner is one sample.
    #[inline]
    fn arc(&self, radius: f64) -> Vec<Position> {
        let (lead, angle) = (radius * self.lead_per_radius, self.angle.abs());
        if lead < NEGLIGIBLE {
            return Vec::from([self.waypoint]);
        }
        let pieces = Float::ceil(angle * (radius / self.spacing).max(1.0 / MOST_TURN_PER_PIECE));
        let [ahead, onwards] = self.headings;
        let inwards = [-ahead[1], ahead[0]].map(|part| part * self.angle.signum());
        let sample = |n: usize| {
            let turned = angle * n as f64 / pieces;
            let along = radius * Float::sin(turned) - lead;
            let aside = 2.0 * radius * Float::powi(Float::sin(turned / 2.0), 2);
            [0, 1].map(|axis| self.waypoint[axis] + along * ahead[axis] + aside * inwards[axis])
        };
        let end = [0, 1].map(|axis| self.waypoint[axis] + lead * onwards[axis]);
        (0..pieces as usize).map(sample).chain([end]).collect()
    }
}
