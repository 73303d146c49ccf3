//! Where a grid lies in the world.

use alloc::vec::Vec;
use core::marker::PhantomData;

use num_traits::Float;

use super::Point;
use crate::{Cost, SearchError};

/// The greatest coordinate, size or angle, and the reciprocal of the least size. Every position on
/// any grid then has a place in an `f32`.
const LARGEST: f64 = 1e30;

/// Converts between a grid's cells and a world's units, which are of type `f64` or `f32`.
///
/// On the grid, positions are as in [`smooth`](crate::smooth): a cell's centre is at
/// `[x + 0.5, y + 0.5]`. They may lie off it, on any side.
///
/// ```
/// use starpath::Frame;
///
/// let frame = Frame::new([-10.0_f32, -10.0], 0.5, 0.0)?;
/// assert_eq!(frame.cell_at([-10.1, 0.0])?, (-1, 20));
/// assert_eq!(frame.centre((0, 0)), [-9.75, -9.75]);
/// assert_eq!(frame.distance_to_grid(2.0), 4.0);
///
/// let curve = frame.curve_to_world(&[[0.0, 0.0], [20.0, 22.0]]);
/// assert_eq!(curve, [[-10.0, -10.0], [0.0, 1.0]]);
/// # Ok::<(), starpath::SearchError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("world coordinates", "transform", "metres", "resolution"))]
pub struct Frame<T = f64> {
    origin: [f64; 2],
    cell_size: f64,
    /// The sine and the cosine of the rotation.
    rotation: (f64, f64),
    /// The grid's height, if its rows run against the world's y axis.
    flipped_rows: Option<i32>,
    unit: PhantomData<T>,
}

impl<T: Cost + Float> Frame<T> {
    /// A grid whose corner `[0, 0]` lies at `origin`, and that is turned about that corner by
    /// `rotation` radians, from the world's x axis towards its y axis.
    ///
    /// # Errors
    ///
    /// [`SearchError::BadSetting`] for NaN, a number beyond ±10³⁰, or a size below 10⁻³⁰.
    pub fn new(origin: [T; 2], cell_size: T, rotation: T) -> Result<Self, SearchError> {
        let [x, y, cell_size, rotation] =
            [origin[0], origin[1], cell_size, rotation].map(Cost::to_f64);
        for (name, value) in [("origin's x", x), ("origin's y", y), ("rotation", rotation)] {
            SearchError::check_setting(name, value, -LARGEST..=LARGEST)?;
        }
        SearchError::check_setting("cell size", cell_size, 1.0 / LARGEST..=LARGEST)?;
        let rotation = Float::sin_cos(rotation);
        Ok(Self { origin: [x, y], cell_size, rotation, flipped_rows: None, unit: PhantomData })
    }

    /// The same for a world whose y axis points up, and a grid of `height` rows whose first is at the
    /// top. The origin is then the grid's bottom left corner.
    #[must_use]
    pub fn y_up(self, height: i32) -> Self {
        Self { flipped_rows: Some(height), ..self }
    }

    /// The cell that holds a position in the world, whether or not the grid has such a cell.
    ///
    /// # Errors
    ///
    /// [`SearchError::BadPosition`] for NaN, or a position so far off that a [`Point`] cannot hold it.
    pub fn cell_at(&self, position: [T; 2]) -> Result<Point, SearchError> {
        // A cell includes its sides that are nearer the origin, whichever way the rows run.
        let corner = self.along_axes(position).map(Float::floor);
        let [x, y] = self.flip(corner.map(|side| side + 0.5)).map(Float::floor);
        let whole = <i32 as num_traits::NumCast>::from;
        whole(x)
            .zip(whole(y))
            .ok_or(SearchError::BadPosition { position: position.map(Cost::to_f64) })
    }

    /// Where the centre of a cell lies in the world.
    pub fn centre(&self, (x, y): Point) -> [T; 2] {
        self.to_world([x, y].map(|side| f64::from(side) + 0.5))
    }

    /// A position in the world, on the grid.
    pub fn to_grid(&self, position: [T; 2]) -> [f64; 2] {
        self.flip(self.along_axes(position))
    }

    /// A position on the grid, in the world.
    pub fn to_world(&self, position: [f64; 2]) -> [T; 2] {
        let ([x, y], (sin, cos)) =
            (self.flip(position).map(|cells| cells * self.cell_size), self.rotation);
        [self.origin[0] + x * cos - y * sin, self.origin[1] + x * sin + y * cos].map(nearest)
    }

    /// A direction or a velocity on the grid, in the world. It keeps its length.
    pub fn direction_to_world(&self, [x, y]: [f64; 2]) -> [T; 2] {
        let (y, (sin, cos)) = (if self.flipped_rows.is_some() { -y } else { y }, self.rotation);
        [x * cos - y * sin, x * sin + y * cos].map(nearest)
    }

    /// A distance in the world, in cells.
    pub fn distance_to_grid(&self, distance: T) -> f64 {
        Cost::to_f64(distance) / self.cell_size
    }

    /// A distance in cells, in the world.
    pub fn distance_to_world(&self, cells: f64) -> T {
        nearest(cells * self.cell_size)
    }

    /// Each position of a curve in the world, on the grid.
    pub fn curve_to_grid(&self, curve: &[[T; 2]]) -> Vec<[f64; 2]> {
        curve.iter().map(|&position| self.to_grid(position)).collect()
    }

    /// Each position of a curve on the grid, in the world.
    pub fn curve_to_world(&self, curve: &[[f64; 2]]) -> Vec<[T; 2]> {
        curve.iter().map(|&position| self.to_world(position)).collect()
    }

    /// How many cells a position lies from the origin, along each of the turned axes.
    fn along_axes(&self, position: [T; 2]) -> [f64; 2] {
        let ([x, y], (sin, cos)) =
            ([0, 1].map(|axis| Cost::to_f64(position[axis]) - self.origin[axis]), self.rotation);
        [x * cos + y * sin, y * cos - x * sin].map(|distance| distance / self.cell_size)
    }

    fn flip(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [x, self.flipped_rows.map_or(y, |height| f64::from(height) - y)]
    }
}

fn nearest<T: Float>(value: f64) -> T {
    T::from(value).unwrap_or_else(T::nan)
}
