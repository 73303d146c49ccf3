//! Jump point search: A* that queues only the cells at which a canonical path can turn.
//!
//! A canonical path *leads* with diagonal steps (under `Four`, horizontal ones), and may then branch
//! into one straight *run*. A table holds the length of every run, as in JPS+, and leads are
//! scanned cell by cell. A scan *lands* on the jump points that it finds.

mod border;
mod lookout;
mod scan;
mod space;
mod table;

pub use lookout::NoLookout;
pub use scan::{ANY, EVEN, Fan, Landings, Scanner, TERRAIN};
pub use space::{Jumps, Targets, jump_spread};
pub use table::JumpTable;
