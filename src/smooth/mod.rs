//! Turning a path of cells into one that can be driven, without ever clipping a wall or a fence.
//!
//! Waypoints may be any distance apart, so long as each has a
//! [line of sight](crate::Grid::has_line_of_sight) to the next. Curves are lists of `[x, y]`, in
//! which a cell's [`centre`] is at `[x + 0.5, y + 0.5]`. They keep both ends, and the straight
//! pieces between their samples keep out of walls too. No curve costs more than 2% above its
//! waypoints' own line, so it keeps to roads and out of mud as they do. [`Waypoints`] has the curve
//! for vehicles, and lets any curve begin and end off a cell's centre.
//!
//! Where a path [takes a link](crate::Grid::takes_link), each side is smoothed by itself, and the
//! link's two cells stay next to each other in the result.
//!
//! ```
//! use starpath::{Grid, find_path, smooth};
//!
//! let grid: Grid = "......\n.###..\n......".parse()?;
//! let path = find_path(&grid, (0, 2), (5, 0))?;
//! let corners = smooth::shorten(&grid, path.nodes())?;
//! let curve = smooth::catmull_rom(&grid, &corners, 0.25)?;
//! assert_eq!((curve[0], curve[curve.len() - 1]), ([0.5, 2.5], [5.5, 0.5]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod check;
mod error;
mod fillet;
mod funnel;
mod inflate;
mod laplacian;
mod polyline;
mod pull;
mod resample;
mod shorten;
mod spline;
mod steering;
mod theta;
mod waypoints;

pub use error::SmoothError;
pub use fillet::{Rounded, TightCorner};
pub use inflate::Falloff;
pub use laplacian::laplacian;
pub use polyline::centre;
pub(crate) use pull::pull;
pub use resample::resample;
pub use shorten::shorten;
pub use spline::catmull_rom;
pub use theta::theta_star;
pub use waypoints::Waypoints;

pub use crate::plane::Frame;

/// What one side of a comparison is multiplied by, so that numbers which differ only by rounding
/// count as equal. It allows for some thousands of roundings, each of about one part in 10¹⁶.
pub(crate) const ROUNDING_MARGIN: f64 = 1.0 + 1e-12;
