//! The occupancy maps of ROS's `map_server`: a YAML file, and a PGM, PNG, BMP or JPEG image.
//!
//! ```no_run
//! let map = starpath::ros::read_map("depot.yaml")?;
//! let start = map.cell_at([2.0, 3.5]).ok_or("the start is off the map")?;
//! let goal = map.cell_at([25.0, 9.0]).ok_or("the goal is off the map")?;
//!
//! let path = starpath::find_path(map.grid(), start, goal)?;
//! let in_metres = path.nodes().iter().map(|&cell| map.metres_at(starpath::smooth::centre(cell)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::path::Path;
use std::vec::Vec;
use std::{fmt, format};

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, Rgba, RgbaImage};

use super::file::FileError;
use super::ros_header::{Header, Mode, Thresholds};
use crate::grid::Shape;
use crate::{Grid, GridError, Point};

/// A PNG packs at most 8 pixels into a byte and then deflates it 1,032-fold, which is the most of
/// any format here. A header that claims more is refused before it can claim memory.
const MOST_PIXELS_PER_BYTE: u64 = 10_000;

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

/// A grid, and where it lies in the world.
#[derive(Clone)]
pub struct Map {
    grid: Grid,
    cells: Vec<Occupancy>,
    resolution: f64,
    /// The x, y and yaw of the image's bottom left corner.
    origin: [f64; 3],
}

impl Map {
    /// The cells, with the image's top row as row 0.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The cells, to keep or to edit. Clone [`grid`](Self::grid) instead if you still need metres.
    pub fn into_grid(self) -> Grid {
        self.grid
    }

    /// The side of a cell, in metres.
    pub fn resolution(&self) -> f64 {
        self.resolution
    }

    /// What the image says of a cell, or `None` outside it.
    pub fn occupancy(&self, point: Point) -> Option<Occupancy> {
        self.grid.shape.checked_cell(point).map(|cell| self.cells[cell])
    }

    /// The same map, with its unknown cells free at the given cost.
    ///
    /// # Errors
    ///
    /// If some cell is unknown and `cost` is outside [`Grid::COSTS`].
    pub fn with_unknown_cost(self, cost: f64) -> Result<Self, GridError> {
        Ok(Self { grid: make_grid(self.grid.shape, &self.cells, Some(cost))?, ..self })
    }

    /// The cell that holds a position given in metres, or `None` if that is off the map.
    pub fn cell_at(&self, [x, y]: [f64; 2]) -> Option<Point> {
        let (dx, dy, (sin, cos)) =
            (x - self.origin[0], y - self.origin[1], self.origin[2].sin_cos());
        let [right, up] =
            [dx * cos + dy * sin, dy * cos - dx * sin].map(|metres| metres / self.resolution);
        let (width, height) = (self.grid.width(), self.grid.height());
        let is_inside = (0.0..width.into()).contains(&right) && (0.0..height.into()).contains(&up);
        is_inside.then(|| (right as i32, height - 1 - up as i32))
    }

    /// The position in metres of a point on a curve, or of a cell's [`centre`](crate::smooth::centre).
    pub fn metres_at(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [right, up] =
            [x, f64::from(self.grid.height()) - y].map(|cells| cells * self.resolution);
        let (sin, cos) = self.origin[2].sin_cos();
        [self.origin[0] + right * cos - up * sin, self.origin[1] + right * sin + up * cos]
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Map")
            .field("grid", &self.grid)
            .field("resolution", &self.resolution)
            .field("origin", &self.origin)
            .finish_non_exhaustive()
    }
}

/// Reads a map from its YAML file, and the image that the file names.
///
/// # Errors
///
/// If either file cannot be read, a key is missing or has an unusable value, or the image is
/// damaged, of another format or too large for a [`Grid`]. The error names the file at fault.
pub fn read_map(path: impl AsRef<Path>) -> Result<Map, FileError> {
    let file = path.as_ref();
    let header = Header::read(file)?;
    let image_file = file.parent().unwrap_or(file).join(&header.image);
    let (shape, image) = read_image(&image_file)?;
    let by_sum: Vec<_> = (0..=3 * 255).map(|sum| classify(&header, f64::from(sum) / 3.0)).collect();
    let occupancy = |&Rgba([red, green, blue, alpha]): &Rgba<u8>| match alpha < 255
        && header.mode != Mode::Raw
    {
        true => Occupancy::Unknown,
        false => by_sum[usize::from(red) + usize::from(green) + usize::from(blue)],
    };
    let cells: Vec<_> = image.pixels().map(occupancy).collect();
    let grid =
        make_grid(shape, &cells, None).map_err(|error| FileError::new(&image_file, None, error))?;
    Ok(Map { grid, cells, resolution: header.resolution, origin: header.origin })
}

/// Checks the size in the image's header before it decodes any pixels.
fn read_image(file: &Path) -> Result<(Shape, RgbaImage), FileError> {
    let failed = |error| FileError::io(file, error);
    let undecoded = |error| match error {
        ImageError::IoError(error) => failed(error),
        ImageError::Unsupported(_) => {
            let cause =
                "this kind of image cannot be read; save it as a plain PGM, PNG, BMP or JPEG";
            FileError::new(file, None, cause)
        }
        error => FileError::new(file, None, error),
    };
    let reader =
        ImageReader::open(file).and_then(ImageReader::with_guessed_format).map_err(failed)?;
    let decoder = reader.into_decoder().map_err(undecoded)?;
    let (width, height) = decoder.dimensions();
    let shape = Shape::new(width.into(), height.into())
        .map_err(|error| FileError::new(file, None, error))?;
    if shape.cells() as u64 / MOST_PIXELS_PER_BYTE > file.metadata().map_err(failed)?.len() {
        let cause = format!("the file is too short for an image of {width} × {height}");
        return Err(FileError::new(file, None, cause));
    }
    Ok((shape, DynamicImage::from_decoder(decoder).map_err(undecoded)?.into_rgba8()))
}

fn make_grid(shape: Shape, cells: &[Occupancy], unknown: Option<f64>) -> Result<Grid, GridError> {
    let cost = |point| match cells[shape.cell(point)] {
        Occupancy::Free => Some(1.0),
        Occupancy::Graded(degree) => Some(1.0 + f64::from(degree) / DEGREES_PER_COST),
        Occupancy::Occupied => None,
        Occupancy::Unknown => unknown,
    };
    Grid::from_fn(shape.width, shape.height, |point| cost(point).is_none())?
        .with_costs(|point| cost(point).unwrap_or(1.0))
}

/// What an opaque pixel stands for, by its grey value from 0 to 255.
fn classify(header: &Header, grey: f64) -> Occupancy {
    let chance = if header.negate { grey / 255.0 } else { 1.0 - grey / 255.0 };
    match header.mode {
        Mode::Raw => match grey.round() as u8 {
            0 => Occupancy::Free,
            100 => Occupancy::Occupied,
            101.. => Occupancy::Unknown,
            degree => Occupancy::Graded(degree),
        },
        Mode::Trinary(limits) | Mode::Scale(limits) if chance <= limits.free => Occupancy::Free,
        Mode::Trinary(limits) | Mode::Scale(limits) if chance >= limits.occupied => {
            Occupancy::Occupied
        }
        Mode::Trinary(_) => Occupancy::Unknown,
        Mode::Scale(Thresholds { free, occupied }) => {
            Occupancy::Graded(((chance - free) / (occupied - free) * 100.0).round() as u8)
        }
    }
}
