//! How the best-first loop walks a grid: by steps or by jumps.

mod cell_space;
mod cells;
mod census;
mod choice;
mod goal_lines;
mod hints;
mod jump;
mod pruning;
mod steps;
mod turning;
mod window;

pub use cell_space::{CellSpace, Stepper, relax, relax_links};
pub use cells::Cells;
pub use census::Census;
pub use choice::{Jps, SHORT_QUERY, SHORT_QUERY_EXPANSIONS, find_path, jps};
pub use hints::GridGeometry;
pub use jump::{ANY, Fan, JumpTable, Landings, NoLookout, Scanner, jump_spread};
pub use pruning::{Successors, is_corner};
pub use steps::{Ground, Steps};
pub use turning::Turning;
pub use window::Window;
