//! The line that a curve is drawn along.

use alloc::vec::Vec;

use super::error::check_positive;
use super::polyline::{cell_at, centre, cost_if_clear, ground_cost, length};
use super::{ROUNDING_MARGIN, SmoothError};
use crate::plane::Position;
use crate::{Grid, Point};

/// The most points that a curve may have, which take 160 MB. A tiny spacing then gives an error
/// instead of exhausting memory. [`SmoothError::TooManyPoints`] quotes the number.
const MOST_POINTS: f64 = 1e7;

/// Waypoints that have been checked, from which any of the curves can be drawn.
///
/// Their line may begin and end anywhere, so that a curve leaves from where an agent really is.
///
/// ```
/// use starpath::{Grid, smooth::Waypoints};
///
/// let grid = Grid::new(9, 9)?;
/// let line = Waypoints::new(&grid, &[(1, 1), (7, 1), (7, 7)])?;
/// let curve = line.starting_at([1.2, 1.9])?.ending_at([7.0, 7.3])?.catmull_rom(0.5)?;
/// assert_eq!((curve[0], curve[curve.len() - 1]), ([1.2, 1.9], [7.0, 7.3]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Waypoints<'a> {
    pub(super) grid: &'a Grid,
    /// The parts between links. None is empty, or has a point twice in a row.
    sections: Vec<Vec<Position>>,
}

impl<'a> Waypoints<'a> {
    /// The line through the centres of some cells.
    ///
    /// # Errors
    ///
    /// Those of [`Grid::check_path`].
    #[inline]
    pub fn new(grid: &'a Grid, points: &[Point]) -> Result<Self, SmoothError> {
        grid.check_path(points)?;
        let centres =
            |section: &[Point]| section.chunk_by(Point::eq).map(|same| centre(same[0])).collect();
        Ok(Self { grid, sections: grid.sections(points).map(centres).collect() })
    }

    /// Begins at `position`, which must lie in the first waypoint's cell or have a clear line to it.
    ///
    /// It takes that waypoint's place, unless a wall or dearer ground would then be in the way.
    ///
    /// # Errors
    ///
    /// [`SmoothError::BadPosition`] or [`SmoothError::OutOfSight`].
    #[inline]
    pub fn starting_at(mut self, position: [f64; 2]) -> Result<Self, SmoothError> {
        let line = &mut self.sections[0];
        check_join(self.grid, position, [position, line[0]])?;
        line.insert(0, position);
        straighten(self.grid, line, 0);
        Ok(self)
    }

    /// Ends at `position`, as [`starting_at`](Self::starting_at) begins at one.
    ///
    /// # Errors
    ///
    /// [`SmoothError::BadPosition`] or [`SmoothError::OutOfSight`].
    #[inline]
    pub fn ending_at(mut self, position: [f64; 2]) -> Result<Self, SmoothError> {
        let last_section = self.sections.len() - 1;
        let line = &mut self.sections[last_section];
        check_join(self.grid, position, [line[line.len() - 1], position])?;
        line.push(position);
        straighten(self.grid, line, line.len().saturating_sub(3));
        Ok(self)
    }

    /// The parts between links, if they can be sampled at `spacing`.
    #[inline]
    pub(super) fn sections(&self, spacing: f64) -> Result<&[Vec<Position>], SmoothError> {
        check_positive("spacing", spacing)?;
        match self.sections.iter().map(|line| length(line)).sum::<f64>() / spacing {
            points if points > MOST_POINTS => Err(SmoothError::TooManyPoints { spacing, points }),
            _ => Ok(&self.sections),
        }
    }
}

/// Refuses a `position` that is not free, or whose `piece` to or from a waypoint cannot be walked.
#[inline]
fn check_join(grid: &Grid, position: Position, piece: [Position; 2]) -> Result<(), SmoothError> {
    if !cell_at(grid, position).is_some_and(|cell| grid.is_free(cell)) {
        return Err(SmoothError::BadPosition { position });
    }
    let [from, to] = piece;
    let is_walkable =
        cell_at(grid, from) == cell_at(grid, to) || cost_if_clear(grid, &piece).is_some();
    if is_walkable { Ok(()) } else { Err(SmoothError::OutOfSight { from, to }) }
}

/// Drops the middle one of the three points from `first` on, if that is clear and no dearer.
#[inline]
fn straighten(grid: &Grid, line: &mut Vec<Position>, first: usize) {
    if let Some(&bent @ [from, _, to]) = line[first..].first_chunk()
        && cost_if_clear(grid, &[from, to])
            .is_some_and(|cost| cost <= ground_cost(grid, &bent) * ROUNDING_MARGIN)
    {
        line.remove(first + 1);
    }
    line.dedup();
}
