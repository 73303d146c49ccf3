//! Lines and distances on a grid, which need no search.

mod legs;
mod nearest;
mod sight;
mod turning_points;
mod wall_distance;

pub use legs::{STROKE, last_step, trace_leg};
pub use turning_points::turning_points;
pub use wall_distance::{NO_WALL, clear_of_walls, squared_distances_to_walls};
