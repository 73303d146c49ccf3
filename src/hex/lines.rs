//! Straight lines among hexagons.

use alloc::vec::Vec;

use hashbrown::HashSet;

use super::HexGrid;
use crate::Point;
use crate::grid::Stagger;
use crate::smooth::{SmoothError, pull};

/// The axial step at each place of a [ring](Stagger::RINGS).
const STEPS: [(i64, i64); 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];

/// Twice the dot product of two axial vectors, in units of the distance between neighbours.
#[inline(always)]
fn dot(a: (i64, i64), b: (i64, i64)) -> i64 {
    2 * (a.0 * b.0 + a.1 * b.1) + a.0 * b.1 + a.1 * b.0
}

/// The place of the first of the two steps that make up an offset, and how many there are of each.
#[inline]
fn sector(offset: (i64, i64)) -> (usize, [i64; 2]) {
    let cross = |a: (i64, i64), b: (i64, i64)| a.0 * b.1 - a.1 * b.0;
    let counts =
        |place: usize| [cross(offset, STEPS[(place + 1) % 6]), cross(STEPS[place], offset)];
    let place = (0..6).find(|&place| counts(place)[0] > 0 && counts(place)[1] >= 0).unwrap_or(0);
    (place, counts(place))
}

impl HexGrid {
    #[inline(always)]
    fn step(&self, point: Point, place: usize) -> Point {
        Stagger::RINGS[self.layout.stagger().kind_of(point)][place % 6].step(point)
    }

    /// Whether the segment between two cells' centres passes through free cells alone.
    ///
    /// The answer is exact, and the same both ways. The segment may graze walls, all on one side of it.
    ///
    /// ```
    /// use starpath::hex::{HexGrid, Layout};
    ///
    /// let hexes = HexGrid::from_fn(3, 3, Layout::OddRows, |cell| cell == (1, 0))?;
    /// assert!(hexes.has_line_of_sight((0, 0), (0, 2)) && !hexes.has_line_of_sight((0, 0), (2, 0)));
    /// # Ok::<(), starpath::GridError>(())
    /// ```
    #[inline]
    pub fn has_line_of_sight(&self, from: Point, to: Point) -> bool {
        self.segment_cost(from, to).is_some()
    }

    /// The cost of the ground along a segment, unless a wall is in the way.
    #[inline]
    fn segment_cost(&self, from: Point, to: Point) -> Option<f64> {
        self.cost_at(from).and(self.cost_at(to))?;
        let mut meets_corner = false;
        let left = self.sweep(from, to, false, &mut meets_corner);
        let right = if meets_corner { self.sweep(from, to, true, &mut meets_corner) } else { None };
        left.into_iter().chain(right).reduce(f64::min)
    }

    /// As [`segment_cost`](Self::segment_cost), for a segment that is moved a hair to one side. That
    /// makes a difference only if it `meets_corner`.
    #[inline]
    fn sweep(
        &self,
        from: Point,
        to: Point,
        leans_right: bool,
        meets_corner: &mut bool,
    ) -> Option<f64> {
        let offset = self.layout.offset(from, to);
        // The sides that face forwards, from left to right, with the speed at which it nears each.
        let (first, _) = sector(offset);
        let sides = [5, 0, 1, 2]
            .map(|turn| (first + turn) % 6)
            .map(|place| (place, dot(STEPS[place], offset)));
        let (mut point, mut moved, mut done, mut sum) = (from, (0, 0), 0.0, 0.0);
        while point != to {
            // It leaves by the side whose line it meets first, after `reach ÷ speed` of its length.
            let (mut place, mut reach, mut speed) = (0, 1, 0);
            for (side, side_speed) in sides.into_iter().filter(|side| side.1 > 0) {
                let side_reach = 1 + dot(STEPS[side], moved);
                *meets_corner |= side_reach * speed == reach * side_speed;
                if side_reach * speed < reach * side_speed + i64::from(leans_right) {
                    (place, reach, speed) = (side, side_reach, side_speed);
                }
            }
            let now = reach as f64 / speed as f64;
            sum += self.cost_at(point)? * (now - core::mem::replace(&mut done, now));
            (point, moved) =
                (self.step(point, place), (moved.0 + STEPS[place].0, moved.1 + STEPS[place].1));
        }
        Some((sum + self.cost_at(to)? * (1.0 - done)) * self.layout.length(from, to))
    }

    /// Moves a path's cells onto straight lines, wherever that leaves its steps and its cost as they are.
    #[inline]
    pub(super) fn straighten(&self, path: &mut [Point]) {
        let steps = path.len() - 1;
        if self.layout.distance(path[0], path[steps]) == steps as u64 {
            return self.redraw_stretches(path);
        }
        // A weight, an edit or rounding may have left a path that passes close to itself.
        let mut straight = path.to_vec();
        self.redraw_stretches(&mut straight);
        if HashSet::<&Point>::from_iter(&straight).len() == path.len() {
            path.copy_from_slice(&straight);
        }
    }

    #[inline]
    fn redraw_stretches(&self, path: &mut [Point]) {
        let mut first = 0;
        while first + 2 < path.len() {
            let (from, cost) = (path[first], self.cost_at(path[first + 1]));
            let goes_on = |&last: &usize| {
                self.cost_at(path[last - 1]) == cost
                    && self.layout.distance(from, path[last]) == (last - first) as u64
            };
            let last = (first + 2..path.len()).take_while(goes_on).last().unwrap_or(first + 1);
            if cost.is_some() {
                self.redraw(&mut path[first..=last], cost);
            }
            first = last;
        }
    }

    /// Redraws a stretch that takes the fewest steps, and whose inner cells have the same cost.
    #[inline]
    fn redraw(&self, stretch: &mut [Point], cost: Option<f64>) {
        let (from, steps) = (stretch[0], stretch.len() as i64 - 1);
        let (place, [_, turns]) = sector(self.layout.offset(from, stretch[steps as usize]));
        if turns == 0 {
            return;
        }
        // Bresenham's line. Where it passes midway between two cells, `bias` says which it takes.
        let line = |bias: i64| {
            (1..steps).scan((from, steps - bias), move |(point, error), _| {
                let turns_now = *error + 2 * turns >= 2 * steps;
                *error += 2 * turns - 2 * steps * i64::from(turns_now);
                *point = self.step(*point, place + usize::from(turns_now));
                Some(*point)
            })
        };
        match (0..2).find(|&bias| line(bias).all(|point| self.cost_at(point) == cost)) {
            Some(bias) => stretch[1..].iter_mut().zip(line(bias)).for_each(|(old, new)| *old = new),
            None if steps > 2 => {
                let middle = stretch.len() / 2;
                self.redraw(&mut stretch[..=middle], cost);
                self.redraw(&mut stretch[middle..], cost);
            }
            None => {}
        }
    }
}

/// Drops the waypoints that a straight line can do without. It never makes a path dearer, where a line
/// costs its length in each cell times that cell's cost.
///
/// # Errors
///
/// [`SmoothError::Empty`], [`SmoothError::NotFree`] or [`SmoothError::Obstructed`].
#[inline]
pub fn shorten(hexes: &HexGrid, points: &[Point]) -> Result<Vec<Point>, SmoothError> {
    points.first().ok_or(SmoothError::Empty)?;
    pull(points, |from, to| hexes.segment_cost(from, to)).map_err(|index| match points[index] {
        point if !hexes.is_free(point) => SmoothError::NotFree { index, point },
        to => SmoothError::Obstructed { index, from: points[index - 1], to },
    })
}
