//! Fast, exact pathfinding on grids and graphs, for games, robots and routing.
//!
//! ```
//! use starpath::{Grid, Heuristic, astar};
//!
//! let grid: Grid = "....\n.##.\n....".parse()?;
//! let path = astar(&grid, (0, 0), (3, 2), Heuristic::Diagonal, 1.0)?;
//! println!("{} via {:?}", path.cost(), path.nodes());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![no_std]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod cost;
mod error;
mod formats;
mod graph;
mod grid;
mod hierarchy;
mod memory;
mod prepared;
mod replan;
mod search;
pub mod smooth;
mod sync;

pub use cost::Cost;
pub use error::{Endpoint, SearchError};
pub use formats::Svg;
#[cfg(feature = "ros")]
pub use formats::ros;
#[cfg(feature = "std")]
pub use formats::{FileError, movingai};
#[cfg(feature = "petgraph")]
pub use graph::PetGraph;
pub use graph::{Digraph, Finite, FnGraph, Graph, GraphError, Reversed, Reversible};
pub use grid::{Grid, GridError, GridView, Heuristic, Moves, Point, find_path, jps};
pub use hierarchy::{Hierarchy, Route};
pub use memory::Ties;
pub use prepared::{GridIndex, HubLabels, IndexKind, Landmarks};
pub use replan::{DStarLite, LpaStar};
pub use search::{
    Audit, DistanceField, Estimate, FlowField, Inconsistency, Overestimate, Path, Query, Search,
    Searcher, astar, audit, bfs, dijkstra, greedy,
};
pub use smooth::theta::theta_star;

/// The algorithms that a [`Query`] can carry, for when its type must be written out.
pub mod algorithm {
    pub use crate::grid::Jps;
    pub use crate::search::{AStar, Algorithm, Bfs, Dijkstra, Greedy};
}
