//! Maps from what ROS's messages hold.

use super::{Map, Occupancy};
use crate::grid::{Shape, check_cost};
use crate::{GridError, Point, SearchError};

/// The `info` of a `nav_msgs/OccupancyGrid`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "MapMetaData")]
pub struct MapInfo {
    /// The side of a cell, in metres.
    pub resolution: f32,
    /// The number of columns.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// The x and y of `origin.position`, which is the outer corner of the first cell.
    pub position: [f64; 2],
    /// The x, y, z and w of `origin.orientation`. Only its yaw counts.
    pub orientation: [f64; 4],
}

/// Why a message was refused. A refused update changes nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MessageError {
    /// The data has not one value for each cell.
    #[error("the data has {length} values, but {width} × {height} cells need one each")]
    WrongLength {
        /// How many values there are.
        length: usize,
        /// The width as given.
        width: u32,
        /// The height as given.
        height: u32,
    },
    /// A window does not lie on the map.
    #[error("a window of {size:?} cells at {corner:?} does not fit on a map of {map:?}")]
    OffTheMap {
        /// The window's x and y, as given.
        corner: (i32, i32),
        /// Its width and height.
        size: (u32, u32),
        /// The map's width and height.
        map: (i32, i32),
    },
    /// No grid can have that size, or the cost that was given for unknown cells.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// No [`Frame`](crate::Frame) can have that resolution or origin.
    #[error(transparent)]
    Frame(#[from] SearchError),
}

impl Map {
    /// The map that an `OccupancyGrid` message holds.
    ///
    /// Its `data` begins with the bottom row. 0 is free and 100 occupied, the values between are
    /// [graded](Occupancy::Graded), and any other is unknown.
    ///
    /// ```
    /// use starpath::ros::{Map, MapInfo};
    ///
    /// let (position, orientation) = ([-1.0, 0.0], [0.0, 0.0, 0.0, 1.0]);
    /// let info = MapInfo { resolution: 0.5, width: 3, height: 2, position, orientation };
    /// let mut map = Map::from_message(info, &[0, 0, 100, 0, -1, 0])?;
    /// assert_eq!(map.grid().to_string(), ".#.\n..#");
    ///
    /// map.update((1, 0), (2, 1), &[100, 0])?;
    /// assert_eq!(map.grid().to_string(), ".#.\n.#.");
    /// # Ok::<(), starpath::ros::MessageError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// For data of the wrong length, a size that no grid can have, a resolution that is not above
    /// zero, or an origin that is not finite.
    #[doc(alias = "OccupancyGrid")]
    pub fn from_message(info: MapInfo, data: &[i8]) -> Result<Self, MessageError> {
        let shape = Shape::new(info.width.into(), info.height.into())?;
        check_length((info.width, info.height), data)?;
        let [x, y, z, w] = info.orientation;
        let yaw = f64::atan2(2.0 * (w * z + x * y), w * w + x * x - y * y - z * z);
        let rows = data.chunks_exact(info.width as usize).rev();
        let cells = rows.flatten().map(|&value| Occupancy::of_value(value as u8)).collect();
        Self::new(shape, cells, info.resolution.into(), [info.position[0], info.position[1], yaw])
    }

    /// Overwrites a window, as a `map_msgs/OccupancyGridUpdate` does.
    ///
    /// The window's `corner` is that message's x and y, so it counts rows from the bottom. The cells
    /// that change are ordinary edits to the [`grid`](Self::grid), which planners and agents follow.
    ///
    /// # Errors
    ///
    /// For data of the wrong length, or a window that does not lie on the map.
    pub fn update(
        &mut self,
        corner: (i32, i32),
        size: (u32, u32),
        data: &[i8],
    ) -> Result<(), MessageError> {
        check_length(size, data)?;
        let Shape { width, height, .. } = self.grid.shape;
        let fits = |first: i32, count: u32, side: i32| {
            first >= 0 && i64::from(first) + i64::from(count) <= side.into()
        };
        if !fits(corner.0, size.0, width) || !fits(corner.1, size.1, height) {
            return Err(MessageError::OffTheMap { corner, size, map: (width, height) });
        }
        let mut cells = data.iter().enumerate().map(|(place, &value)| {
            let (column, row) = (place % size.0 as usize, place / size.0 as usize);
            let point = (corner.0 + column as i32, height - 1 - corner.1 - row as i32);
            (point, Occupancy::of_value(value as u8))
        });
        // The cost of unknown cells has not been checked if the map has had none.
        if let Some(cost) = self.unknown_cost
            && let Some((point, _)) = cells.clone().find(|cell| cell.1 == Occupancy::Unknown)
        {
            check_cost(point, cost)?;
        }
        Ok(cells.try_for_each(|(point, occupancy)| self.set(point, occupancy))?)
    }

    fn set(&mut self, point: Point, occupancy: Occupancy) -> Result<(), GridError> {
        if core::mem::replace(&mut self.cells[self.grid.shape.cell(point)], occupancy) != occupancy
        {
            let cost = occupancy.cost(self.unknown_cost);
            cost.map_or(Ok(()), |cost| self.grid.set_cost(point, cost))?;
            self.grid.set_blocked(point, cost.is_none())?;
            self.grid.set_unexplored(point, occupancy == Occupancy::Unknown);
        }
        Ok(())
    }
}

fn check_length((width, height): (u32, u32), data: &[i8]) -> Result<(), MessageError> {
    let (length, cells) = (data.len(), u64::from(width) * u64::from(height));
    if length as u64 == cells {
        Ok(())
    } else {
        Err(MessageError::WrongLength { length, width, height })
    }
}
