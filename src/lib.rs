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
//! | To | Use |
//! |---|---|
//! | Just get a path on a [`Grid`] | [`find_path`] |
//! | Use hexagons, voxels or roads | [`hex`], [`voxel`], [`Digraph`], [`RoadIndex`], [`roads`] |
//! | Search any [`Graph`] | [`astar`], [`dijkstra`], [`bfs`], [`greedy`] |
//! | Have large units, doors, fences or floors | [`AgentGrid`], [`Grid::set_barrier`], [`Grid::set_link`] |
//! | Bring a graph or a heuristic of your own | [`Graph`], [`AsGraph`], [`Journal`], [`Estimate`], [`Consistent`] |
//! | Have several goals, limits, or a budget for each frame | [`Query`], [`Searcher`], [`Search`] |
//! | List several paths, or have negative costs | [`k_shortest_paths`], [`all_shortest_paths`], [`bellman_ford`] |
//! | Steer a crowd, or show a movement range | [`FlowField`], [`DistanceField`] |
//! | Follow a map that changes | [`Search`], [`FlowField::update`], [`DStarLite`], [`LpaStar`], [`Hierarchy`] |
//! | Answer in microseconds on a map that does not | [`GridIndex`], [`HubLabels`], [`Landmarks`] |
//! | Drive the path, in the world's units | [`smooth`], [`theta_star`], [`Query::turning`], [`Frame`] |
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

pub use agent::{Agent, AgentGrid, Footprint};
pub use cost::Cost;
pub use error::{Endpoint, SearchError};
pub use formats::Svg;
#[cfg(feature = "ros")]
pub use formats::ros;
#[cfg(feature = "serde")]
pub use formats::stored;
#[cfg(feature = "std")]
pub use formats::{FileError, dimacs, movingai};
#[cfg(feature = "petgraph")]
pub use graph::PetGraph;
pub use graph::{
    AsGraph, Digraph, Finite, FnGraph, Graph, GraphError, Journal, Reversed, Reversible, Version,
};
pub use grid::search::{find_path, jps};
pub use grid::{Grid, GridError, GridLike, GridView, Heuristic, Moves};
pub use hierarchy::{Hierarchy, Route};
pub use memory::Ties;
pub use plane::{Frame, Point};
pub use prepared::{GridIndex, HubLabels, IndexKind, Landmarks};
pub use replan::{DStarLite, LpaStar};
pub use roads::RoadIndex;
pub use search::{
    Audit, Consistent, DistanceField, Estimate, FlowField, Inconsistency, Overestimate, Path,
    Query, Search, Searcher, all_shortest_paths, astar, audit, bellman_ford, bfs, dijkstra, greedy,
    k_shortest_paths,
};
pub use smooth::theta::theta_star;

/// The algorithms that a [`Query`] can carry and what some searches give, for when a type must be
/// written out.
pub mod algorithm {
    pub use crate::grid::Lattice;
    pub use crate::grid::search::{Jps, Turning};
    pub use crate::search::{
        AStar, Algorithm, AllShortestPaths, BellmanFordError, Bfs, Bidirectional, Blind, Dijkstra,
        Greedy, IdaStar, KShortestPaths, WithEndCosts,
    };
}

/// Compiles and runs the code in the manual.
#[cfg(doctest)]
#[doc = concat!(include_str!("../README.md"), include_str!("../docs/choosing.md"), include_str!("../docs/rules.md"))]
#[doc = concat!(include_str!("../docs/roads.md"), include_str!("../docs/hexagons-and-voxels.md"))]
#[doc = concat!(include_str!("../docs/motion.md"), include_str!("../docs/other-crates.md"))]
struct Manual;
