//! The best-first loop, and the ways to call it.

mod algorithms;
mod audit;
#[cfg(feature = "rayon")]
mod batch;
mod best_first;
mod checks;
mod estimate;
mod explore;
mod fields;
mod functions;
mod job;
mod path;
mod pursuit;
mod query;
mod searcher;
mod sliced;
mod state;
mod tree;

pub use algorithms::{AStar, Algorithm, Bfs, Dijkstra, Greedy};
pub use audit::{Audit, Inconsistency, Overestimate, audit};
pub(crate) use best_first::{Aim, Visit};
pub(crate) use checks::check_ends;
pub use estimate::{Estimate, Quality};
pub use fields::{DistanceField, FlowField};
pub use functions::{astar, bfs, dijkstra, greedy};
pub(crate) use functions::{search, search_within};
pub(crate) use job::{Job, Outcome, Plan, sum};
pub use path::Path;
pub(crate) use pursuit::{ToGoal, check_estimate};
pub(crate) use query::Goals;
pub use query::Query;
pub use searcher::Searcher;
pub use sliced::Search;
