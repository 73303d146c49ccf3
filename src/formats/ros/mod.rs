//! The occupancy maps of ROS: `map_server`'s files, and `OccupancyGrid` messages.
//!
//! ```no_run
//! use starpath::{find_path, ros, smooth};
//!
//! let map = ros::read_map("depot.yaml")?;
//! let robot = map.agent_grid(ros::Robot::new(0.3))?;
//! let (grid, frame) = (robot.grid(map.grid())?, map.frame());
//!
//! let path = find_path(grid, frame.cell_at([2.0, 3.5])?, frame.cell_at([25.0, 9.0])?)?;
//! let curve = smooth::catmull_rom(grid, &smooth::shorten(grid, path.nodes())?, 2.0)?;
//! let in_metres = frame.curve_to_world(&curve);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod file;
mod header;
mod message;
mod robot;

use std::fmt;
use std::vec::Vec;

pub use file::read_map;
pub use message::{MapInfo, MessageError};
pub use robot::Robot;

use crate::grid::Shape;
use crate::{Frame, Grid, GridError, Point};

/// So many degrees of occupancy add 1 to a cell's cost. ROS sets no scale; on this one a path goes
/// up to ten cells out of its way to avoid a cell that is nearly occupied.
const DEGREES_PER_COST: f64 = 10.0;

/// What a map says of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Occupancy {
    /// A free cell that costs 1.
    Free,
    /// A free cell that is occupied to some degree from 0 to 100, and costs from 1 to 11.
    Graded(u8),
    /// A wall.
    Occupied,
    /// A wall, unless [`Map::with_unknown_cost`] says otherwise.
    Unknown,
}

impl Occupancy {
    /// What a value of a message means, once it is taken as unsigned, or a grey in `raw` mode.
    fn of_value(value: u8) -> Self {
        match value {
            0 => Self::Free,
            100 => Self::Occupied,
            101.. => Self::Unknown,
            degree => Self::Graded(degree),
        }
    }

    /// The cost of such a cell, unless it is a wall.
    fn cost(self, unknown_cost: Option<f64>) -> Option<f64> {
        match self {
            Self::Free => Some(1.0),
            Self::Graded(degree) => Some(1.0 + f64::from(degree) / DEGREES_PER_COST),
            Self::Occupied => None,
            Self::Unknown => unknown_cost,
        }
    }
}

/// A grid, and where it lies in the world.
#[derive(Clone)]
pub struct Map {
    grid: Grid,
    cells: Vec<Occupancy>,
    unknown_cost: Option<f64>,
    frame: Frame,
}

impl Map {
    /// `origin` is the x, y and yaw of the bottom left corner.
    fn new(
        shape: Shape,
        cells: Vec<Occupancy>,
        resolution: f64,
        [x, y, yaw]: [f64; 3],
    ) -> Result<Self, MessageError> {
        let frame = Frame::new([x, y], resolution, yaw)?.y_up(shape.height);
        Ok(Self { grid: make_grid(shape, &cells, None)?, cells, unknown_cost: None, frame })
    }

    /// The cells, with the image's top row as row 0.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The cells, to keep or to edit.
    pub fn into_grid(self) -> Grid {
        self.grid
    }

    /// Converts between cells and metres.
    pub fn frame(&self) -> Frame {
        self.frame
    }

    /// The side of a cell, in metres.
    pub fn resolution(&self) -> f64 {
        self.frame.distance_to_world(1.0)
    }

    /// What the map says of a cell, or `None` outside it.
    pub fn occupancy(&self, point: Point) -> Option<Occupancy> {
        self.grid.shape.checked_cell(point).map(|cell| self.cells[cell])
    }

    /// The same map, with its unknown cells free at the given cost.
    ///
    /// # Errors
    ///
    /// If some cell is unknown and `cost` is outside [`Grid::COSTS`].
    pub fn with_unknown_cost(self, cost: f64) -> Result<Self, GridError> {
        let unknown_cost = Some(cost);
        Ok(Self {
            grid: make_grid(self.grid.shape, &self.cells, unknown_cost)?,
            unknown_cost,
            ..self
        })
    }

    /// The cell that holds a position given in metres, or `None` if that is off the map.
    pub fn cell_at(&self, position: [f64; 2]) -> Option<Point> {
        self.frame.cell_at(position).ok().filter(|&cell| self.grid.shape.contains(cell))
    }

    /// The position in metres of a point on a curve, or of a cell's [`centre`](crate::smooth::centre).
    pub fn metres_at(&self, position: [f64; 2]) -> [f64; 2] {
        self.frame.to_world(position)
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map")
            .field("grid", &self.grid)
            .field("frame", &self.frame)
            .finish_non_exhaustive()
    }
}

fn make_grid(
    shape: Shape,
    cells: &[Occupancy],
    unknown_cost: Option<f64>,
) -> Result<Grid, GridError> {
    let cost = |point| cells[shape.cell(point)].cost(unknown_cost);
    let mut grid = Grid::from_fn(shape.width, shape.height, |point| cost(point).is_none())?
        .with_costs(|point| cost(point).unwrap_or(1.0))?;
    grid.mark_unexplored(|point| cells[shape.cell(point)] == Occupancy::Unknown);
    Ok(grid)
}
