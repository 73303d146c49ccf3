//! Why waypoints or a setting were refused.

use crate::Point;

/// Why waypoints or a setting were refused.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SmoothError {
    /// There are no waypoints.
    #[error("there are no waypoints")]
    Empty,
    /// A waypoint is a wall, or lies outside the grid.
    #[error("waypoint {index}, {point:?}, is not a free cell")]
    NotFree {
        /// Its place in the list, counted from 0.
        index: usize,
        /// The waypoint.
        point: Point,
    },
    /// A wall or a barrier lies between two waypoints.
    #[error("a wall or a barrier is in the way from {from:?} to waypoint {index}, {to:?}")]
    Obstructed {
        /// The second one's place in the list, counted from 0.
        index: usize,
        /// The first waypoint.
        from: Point,
        /// The second.
        to: Point,
    },
    /// A waypoint is a blocked voxel, or lies outside the grid.
    #[error("waypoint {index}, {voxel:?}, is not a free voxel")]
    VoxelNotFree {
        /// Its place in the list, counted from 0.
        index: usize,
        /// The waypoint.
        voxel: (i32, i32, i32),
    },
    /// A blocked voxel lies between two waypoints.
    #[error("a wall is in the way from {from:?} to waypoint {index}, {to:?}")]
    VoxelObstructed {
        /// The second one's place in the list, counted from 0.
        index: usize,
        /// The first waypoint.
        from: (i32, i32, i32),
        /// The second.
        to: (i32, i32, i32),
    },
    /// A position is NaN, in a wall, or off the grid.
    #[error("the position {position:?} is not in a free cell of the grid")]
    BadPosition {
        /// The position as given.
        position: [f64; 2],
    },
    /// A wall or a barrier lies between a position and the waypoint next to it.
    #[error("a wall or a barrier is in the way from {from:?} to {to:?}")]
    OutOfSight {
        /// The one that comes first.
        from: [f64; 2],
        /// The other.
        to: [f64; 2],
    },
    /// A number is out of its range.
    #[error("the {name} is {value}, but must be {expected}")]
    BadSetting {
        /// Which number.
        name: &'static str,
        /// Its value as given.
        value: f64,
        /// What it must be.
        expected: &'static str,
    },
    /// A curve would need more than ten million points.
    #[error("a spacing of {spacing:?} needs {points:.1e} points, and the limit is ten million")]
    TooManyPoints {
        /// The spacing as given.
        spacing: f64,
        /// How many points it would take.
        points: f64,
    },
}

/// Refuses a setting unless it is finite and above zero.
pub fn check_positive(name: &'static str, value: f64) -> Result<(), SmoothError> {
    match value.is_finite() && value > 0.0 {
        true => Ok(()),
        false => Err(SmoothError::BadSetting { name, value, expected: "finite and above zero" }),
    }
}

/// Refuses a setting unless it is finite and at least zero.
pub fn check_not_negative(name: &'static str, value: f64) -> Result<(), SmoothError> {
    match value.is_finite() && value >= 0.0 {
        true => Ok(()),
        false => Err(SmoothError::BadSetting { name, value, expected: "finite and not negative" }),
    }
}
