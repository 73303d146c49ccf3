//! The best-first loop, and the ways to call it.

mod algorithms;
mod best_first;
mod estimate;
mod functions;
mod job;
mod path;
mod pursuit;
mod query;
mod searcher;

pub use algorithms::{AStar, Algorithm, Bfs, Dijkstra, Greedy};
pub use estimate::{Estimate, Quality};
pub use functions::{astar, bfs, dijkstra, greedy};
pub use path::Path;
pub use query::Query;
pub use searcher::Searcher;
