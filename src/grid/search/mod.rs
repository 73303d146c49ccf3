//! How the best-first loop walks a grid: by steps or by jumps.

mod cell_space;
mod cells;
mod census;
mod choice;
mod hints;
mod jump;
mod pruning;
mod steps;
mod window;

pub use cell_space::{CellSpace, Stepper, relax};
pub use cells::Cells;
pub use census::Census;
pub use choice::{Jps, find_path, jps};
pub use hints::GridGeometry;
pub use jump::{JumpTable, Landings, Scanner, jump_spread};
pub use pruning::{Successors, is_corner};
pub use steps::Steps;
pub use window::Window;
