//! Points, rectangles and distances, apart from any map.

mod area;
mod box_tree;
mod compass;
mod frame;
mod metric;
mod octagon;
mod rect;
mod sites;

pub use area::Area;
pub use box_tree::{BoxTree, Coordinates, Cuboid, Precision};
pub use compass::{Compass, Portal};
pub use frame::Frame;
pub use metric::{Metric, distance, euclidean};
pub use rect::Rect;
pub use sites::Sites;

/// A cell's column and row: `(x, y)`, with `(0, 0)` at the top left.
pub type Point = (i32, i32);

/// `[x, y]` in cells, from the top left corner of the grid.
pub type Position = [f64; 2];
