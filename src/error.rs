//! Why a search gave no path.

use alloc::string::String;
use core::fmt;
use core::ops::RangeInclusive;

use crate::Cost;

/// One of the two ends of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Endpoint {
    /// Where the path begins.
    Start,
    /// Where the path ends.
    Goal,
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Start => "start",
            Self::Goal => "goal",
        })
    }
}

/// Why a search gave no path. Only [`NoPath`](Self::NoPath) says that there is none.
///
/// ```
/// use starpath::{Grid, Heuristic, SearchError, astar};
///
/// let grid: Grid = ".#.".parse()?;
/// let walled_off = astar(&grid, (0, 0), (2, 0), Heuristic::Diagonal, 1.0);
/// assert_eq!(walled_off, Err(SearchError::NoPath { expanded: 1 }));
///
/// let in_a_wall = astar(&grid, (0, 0), (1, 0), Heuristic::Diagonal, 1.0).unwrap_err();
/// assert_eq!(in_a_wall.to_string(), "the goal (1, 0) is blocked");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The goal cannot be reached.
    #[error("the goal is unreachable (nodes expanded: {expanded})")]
    NoPath {
        /// How many expansions it took to find that out.
        expanded: usize,
    },
    /// An endpoint lies outside the grid.
    #[error(
        "the {endpoint} {point:?} is out of bounds: the grid is {width} wide and {height} high"
    )]
    OutOfBounds {
        /// Which end.
        endpoint: Endpoint,
        /// The point as given.
        point: (i32, i32),
        /// The grid's width.
        width: i32,
        /// The grid's height.
        height: i32,
    },
    /// An endpoint is a wall.
    #[error("the {endpoint} {point:?} is blocked")]
    Blocked {
        /// Which end.
        endpoint: Endpoint,
        /// The point as given.
        point: (i32, i32),
    },
    /// An endpoint lies outside a [`VoxelGrid`](crate::voxel::VoxelGrid).
    #[error("the {endpoint} {voxel:?} is out of bounds: the grid's size is {size:?}")]
    VoxelOutOfBounds {
        /// Which end.
        endpoint: Endpoint,
        /// The voxel as given.
        voxel: (i32, i32, i32),
        /// The grid's width, height and depth.
        size: (i32, i32, i32),
    },
    /// An endpoint is a blocked voxel.
    #[error("the {endpoint} {voxel:?} is blocked")]
    VoxelBlocked {
        /// Which end.
        endpoint: Endpoint,
        /// The voxel as given.
        voxel: (i32, i32, i32),
    },
    /// A position is NaN, or lies off the grid.
    #[error("the position {position:?} is not on the grid")]
    BadPosition {
        /// The position as given.
        position: [f64; 2],
    },
    /// An endpoint is not a node of the graph.
    #[error("the {endpoint} {node} is not a node of the graph")]
    UnknownNode {
        /// Which end.
        endpoint: Endpoint,
        /// The node, as `Debug` prints it.
        node: String,
    },
    /// Two edges do not make a turn.
    #[error("there is no turn from edge {from} into edge {into}")]
    UnknownTurn {
        /// The first edge's id, as given.
        from: usize,
        /// The second's.
        into: usize,
    },
    /// A node is missing from the graph's [list](crate::Finite::all_nodes).
    #[error("an endpoint or an edge names a node that `all_nodes` did not list")]
    Unlisted,
    /// The list of starts or of goals is empty.
    #[error("no {endpoint} was given")]
    Missing {
        /// Which list.
        endpoint: Endpoint,
    },
    /// The weight is NaN, infinite or below 1.
    #[error("the weight is {weight}, but must be finite and at least 1")]
    BadWeight {
        /// The weight as given.
        weight: f64,
    },
    /// A first heading is not a step to a neighbour.
    #[error("the heading is {heading:?}, but must be a step to one of the eight neighbours")]
    BadHeading {
        /// The heading as given.
        heading: (i32, i32),
    },
    /// The search met an edge whose cost is negative or NaN.
    #[error("an edge costs {cost}, but a cost must not be negative or NaN")]
    BadCost {
        /// The edge's cost.
        cost: f64,
    },
    /// A [`GridView`](crate::GridView)'s closure or an [`Agent`](crate::Agent)'s rule gave a cost
    /// that no cell may have, or that is below the view's floor.
    #[error(
        "the view or rule gives the cell {point:?} a cost of {cost:?}, outside {floor:?} to 1e15"
    )]
    BadViewCost {
        /// The cell.
        point: (i32, i32),
        /// The closure's answer.
        cost: f64,
        /// The least cost that the view allows.
        floor: f64,
    },
    /// The heuristic returned NaN.
    #[error("the heuristic returned NaN")]
    BadEstimate,
    /// The limit on cost is negative or NaN.
    #[error("the cost limit is {limit}, but must not be negative or NaN")]
    BadLimit {
        /// The limit as given.
        limit: f64,
    },
    /// Going further would cost more than the cost type can hold.
    #[error("a path's cost overflows its type: use a wider one")]
    Overflow,
    /// The search stopped at its limit on expansions. The goal may still be reachable.
    #[error("the search reached its limit of {expanded} expansions")]
    ExpansionLimit {
        /// How many expansions it made.
        expanded: usize,
    },
    /// No path was found within the limit on cost. A dearer one may exist.
    #[error("no path lies within the cost limit (nodes expanded: {expanded})")]
    CostLimit {
        /// How many expansions it made.
        expanded: usize,
    },
    /// The graph was edited after this was made from it, or is another graph.
    #[error("the graph has changed, or is not the one that this was made from")]
    Stale,
    /// A stored index is not as it was written.
    #[error("the stored index is damaged: build it again")]
    Damaged,
    /// A setting is out of its range.
    #[error("the {name} is {}, but must be from {} to {}", Short(*value), Short(*least), Short(*most))]
    BadSetting {
        /// Which setting.
        name: &'static str,
        /// Its value as given.
        value: f64,
        /// The least that is allowed.
        least: f64,
        /// The most that is allowed.
        most: f64,
    },
    /// The shortest paths cannot be [counted](crate::algorithm::AllShortestPaths::total).
    #[error("the shortest paths are too many to count")]
    TooManyPaths,
    /// The job is past a stated limit of size.
    #[error("the job needs more than {limit} {what}")]
    TooLarge {
        /// What there is too much of.
        what: &'static str,
        /// The most that is allowed.
        limit: usize,
    },
}

impl SearchError {
    pub(crate) fn check_setting<T: Cost>(
        name: &'static str,
        value: T,
        range: RangeInclusive<T>,
    ) -> Result<(), Self> {
        if range.contains(&value) {
            return Ok(());
        }
        let (least, most) = (range.start().to_f64(), range.end().to_f64());
        Err(Self::BadSetting { name, value: value.to_f64(), least, most })
    }
}

/// Prints a number with an exponent only if it would otherwise be a long row of zeros.
struct Short(f64);

impl fmt::Display for Short {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = self.0 == 0.0 || (1e-6..1e10).contains(&self.0.abs());
        if is_plain { write!(f, "{}", self.0) } else { write!(f, "{:e}", self.0) }
    }
}
