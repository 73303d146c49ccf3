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
//!
//! If you just want a path on a [`Grid`], call [`find_path`]. On a [`Graph`] of your own, call [`astar`]
//! or [`dijkstra`]. A [`Query`] has several goals or another algorithm, and a [`Searcher`] its limits.
//! The engines and traits of the modules below can be imported from here too, as `starpath::FlowField`.
//!
//! Every [`Path`] states its guarantee, nothing made from a map gives a stale answer, bad input
//! gets an error that names it, and the same input always gives the same path.
//!
//! | Feature | Adds |
//! |---|---|
//! | `std` (default) | Moving AI and DIMACS files. Without it the crate needs `alloc` and atomic compare-and-swap. |
//! | `petgraph` | `PetGraph` |
//! | `rayon` | `Searcher::batch`, and building a `Hierarchy` or a `RoadIndex` in parallel |
//! | `ros` | `map_server` files and `OccupancyGrid` messages |
//! | `serde` | Storing maps, paths and indexes |

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]

extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

mod agent;
mod bit_set;
mod cost;
#[cfg(feature = "serde")]
mod digest;
mod error;
mod formats;
mod graph;
mod grid;
pub mod hex;
mod hierarchy;
mod internal;
mod lattice;
mod memory;
mod plane;
mod prepared;
mod replan;
pub mod roads;
mod search;
pub mod smooth;
mod sync;
pub mod voxel;

pub use error::SearchError;
pub use formats::Svg;
#[cfg(feature = "ros")]
pub use formats::ros;
#[cfg(feature = "serde")]
pub use formats::stored;
#[cfg(feature = "std")]
pub use formats::{dimacs, movingai};
pub use graph::{Digraph, FnGraph, Graph};
pub use grid::search::find_path;
pub use grid::{Grid, Heuristic, Moves};
pub use plane::Point;
pub use search::{Path, Query, Searcher, astar, dijkstra};

// These are documented in their modules, which keeps the front page short.
#[doc(hidden)]
pub use self::{
    agents::*,
    algorithm::{Ties, all_shortest_paths, bellman_ford, bfs, greedy, jps, k_shortest_paths},
    changing::*,
    errors::*,
    graphs::*,
    heuristics::*,
    indexes::*,
    smooth::{Frame, theta_star},
};

/// A grid as a large unit, a faction or a boat sees it.
pub mod agents {
    pub use crate::agent::{Agent, AgentGrid, Footprint};
    pub use crate::grid::GridView;
}

/// More searches, and the types that a [`Query`] can carry.
pub mod algorithm {
    pub use crate::grid::search::{Jps, Turning, jps};
    pub use crate::memory::Ties;
    pub use crate::search::{
        AStar, Algorithm, AllShortestPaths, BellmanFordError, Bfs, Bidirectional, Blind, Dijkstra,
        Greedy, IdaStar, KShortestPaths, WithEndCosts, all_shortest_paths, bellman_ford, bfs,
        greedy, k_shortest_paths,
    };
}

/// Flow fields, planners, HPA* and searches in slices, which all follow a map that changes.
pub mod changing {
    pub use crate::hierarchy::{Hierarchy, Route};
    pub use crate::replan::{DStarLite, LpaStar};
    pub use crate::search::{DistanceField, FlowField, Search};
}

/// Why a map could not be made, edited or read.
pub mod errors {
    pub use crate::error::Endpoint;
    #[cfg(feature = "std")]
    pub use crate::formats::FileError;
    pub use crate::graph::GraphError;
    pub use crate::grid::GridError;
}

/// What a graph of your own can offer beyond its edges.
pub mod graphs {
    pub use crate::cost::Cost;
    #[cfg(feature = "petgraph")]
    pub use crate::graph::PetGraph;
    pub use crate::graph::{AsGraph, Finite, Journal, Reversed, Reversible, Version};
    pub use crate::grid::{GridLike, Lattice};
}

/// Landmarks, heuristics of your own, and a way to check them.
pub mod heuristics {
    pub use crate::prepared::Landmarks;
    pub use crate::search::{Audit, Consistent, Estimate, Inconsistency, Overestimate, audit};
}

/// Answers in microseconds, on a map that has been prepared.
pub mod indexes {
    pub use crate::prepared::{GridIndex, HubLabels, IndexKind};
    pub use crate::roads::index::RoadIndex;
}

/// Compiles and runs the code in the manual.
#[cfg(doctest)]
#[doc = concat!(include_str!("../README.md"), include_str!("../docs/choosing.md"), include_str!("../docs/rules.md"))]
#[doc = concat!(include_str!("../docs/roads.md"), include_str!("../docs/hexagons-and-voxels.md"))]
#[doc = concat!(include_str!("../docs/motion.md"), include_str!("../docs/other-crates.md"))]
struct Manual;
