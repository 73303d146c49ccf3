//! The best-first loop, and the ways to call it.

mod algorithms;
mod audit;
#[cfg(feature = "rayon")]
mod batch;
mod bearings;
mod best_first;
mod checked;
mod checks;
mod driver;
mod ending;
mod estimate;
mod explore;
mod fields;
mod functions;
mod goals;
mod job;
mod path;
mod plan;
mod progress;
mod pursuit;
mod query;
mod ranking;
mod searcher;
mod sliced;
mod tree;

pub use algorithms::{AStar, Algorithm, Bfs, Dijkstra, Greedy};
pub use audit::{Audit, Inconsistency, Overestimate, audit};
pub(crate) use bearings::less_toll;
pub(crate) use best_first::{Aim, ToGoal, Visit};
pub(crate) use checks::check_ends;
pub use estimate::{Consistent, Estimate};
pub(crate) use estimate::{Kind, Measure, Quality, steered_by};
pub(crate) use explore::Explored;
pub use fields::{DistanceField, FlowField};
pub use functions::{astar, bfs, dijkstra, greedy};
pub(crate) use functions::{search, search_within};
pub(crate) use goals::Goals;
pub(crate) use job::{Job, Status, trace};
pub use path::Path;
pub(crate) use path::sum;
pub(crate) use plan::Plan;
pub use query::Query;
pub(crate) use ranking::by_total;
pub use searcher::Searcher;
pub use sliced::Search;
