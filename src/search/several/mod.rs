//! More than one path between two nodes.
//!
//! A graph need only list the edges out of a node. So a search forwards records the edges that it
//! meets, and the paths are then read from those, backwards from the goal.

mod counting;
mod equal;
mod ranked;
mod recording;

pub use equal::{AllShortestPaths, all_shortest_paths};
pub use ranked::{KShortestPaths, k_shortest_paths};
