//! HPA* (Botea, Müller and Schaeffer): searching an abstract graph of the ways between clusters.
//!
//! The grid is divided into square clusters. Each entrance between two gets a transition, whose
//! two cells are nodes of the abstract graph. An inter-edge is the step between them, and an
//! intra-edge is a shortest way between two nodes inside one cluster. A query inserts its start and
//! goal, searches that graph, refines the result into cells, and straightens it near transitions.
//!
//! There is one level of clusters, and the paths of intra-edges are stored.

mod abstract_graph;
mod backlog;
mod build;
mod cluster;
mod nearby;
mod packed_steps;
mod query;
mod refinement;
mod route;
mod side;
mod straighten;
mod transitions;
mod workspace;

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt;
use core::ops::{Range, RangeInclusive};

pub use route::Route;

use self::backlog::Backlog;
use self::cluster::Cluster;
use self::transitions::Transition;
use self::workspace::Workspace;
use crate::graph::Version;
use crate::grid::Tiling;
use crate::memory::{Id, Interner, Pool, Scratch};
use crate::{Grid, Point, SearchError};

/// The side of a cluster unless another is asked for. It is a round number that balances long
/// queries, which gain from large clusters, against updates and short queries, which lose.
const DEFAULT_CLUSTER_SIZE: i32 = 32;

/// A grid divided into clusters, with the ways through each worked out in advance.
///
/// It finds a path whenever there is one, several times faster than A* on a large map with
/// terrain. The path is usually within a percent of the shortest, but that is not promised. A
/// walker may ask again after every step, and still arrives.
///
/// After edits, call [`update`](Self::update), or [`advance`](Self::advance) within a budget. Until
/// then queries give [`SearchError::Stale`].
///
/// ```
/// use starpath::{Grid, Hierarchy};
///
/// let mut grid = Grid::new(200, 200)?;
/// let mut hierarchy = Hierarchy::new(&grid);
///
/// grid.set_cost((80, 80), 3.0)?;
/// assert_eq!(hierarchy.update(&grid), 1);
/// assert!(hierarchy.find_path(&grid, (0, 4), (199, 4))?.cost() < 202.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "HPA*", alias = "hpa", alias = "hierarchical")]
#[derive(Clone)]
pub struct Hierarchy {
    tiling: Tiling,
    /// The grid's, when its edits were last put in the backlog.
    version: Version,
    backlog: Backlog,
    /// For each cluster, the transitions that it owns, each with the id of its first end.
    transitions: Vec<Vec<(Transition, Id)>>,
    clusters: Vec<Cluster>,
    /// The ids of transitions that have gone, for new ones to take.
    spare_ids: Vec<Id>,
    /// The cell of each node, by id, after placeholders for a query's start and goal.
    points: Arc<Interner<Point>>,
    /// Where to find the edges of each node, by id.
    locations: Vec<Location>,
    /// Memory for searching a cluster.
    workspaces: Pool<Workspace>,
    /// Memory for searching the abstract graph.
    scratches: Pool<Scratch<Point, f64>>,
}

/// Which cluster a node is in, and which of that cluster's edges begin at it.
#[derive(Clone, Default)]
struct Location {
    cluster: u32,
    edges: Range<u32>,
}

impl Hierarchy {
    /// The sides that a cluster may have.
    pub const CLUSTER_SIZES: RangeInclusive<i32> = 2..=256;

    /// A hierarchy with clusters of 32 × 32 cells.
    #[inline]
    pub fn new(grid: &Grid) -> Self {
        Self::from_scratch(grid, DEFAULT_CLUSTER_SIZE, |_| ())
    }

    /// A hierarchy with clusters of another size, which tells `progress` what fraction is done.
    ///
    /// Larger clusters make long queries quicker, and updates and short queries slower. With the
    /// `rayon` feature, clusters are built in parallel.
    ///
    /// ```
    /// let grid = starpath::Grid::new(100, 100)?;
    /// let hierarchy = starpath::Hierarchy::build(&grid, 10, |done| println!("{done:.2}"))?;
    /// assert!(hierarchy.memory() > 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SearchError::BadSetting`] for a size outside [`CLUSTER_SIZES`](Self::CLUSTER_SIZES).
    pub fn build(
        grid: &Grid,
        cluster_size: i32,
        progress: impl FnMut(f64),
    ) -> Result<Self, SearchError> {
        SearchError::check_setting("cluster size", cluster_size, Self::CLUSTER_SIZES)?;
        Ok(Self::from_scratch(grid, cluster_size, progress))
    }

    /// The number of bytes that the hierarchy holds.
    #[inline]
    pub fn memory(&self) -> usize {
        let transitions = self
            .transitions
            .iter()
            .map(|list| size_of_val(list) + list.capacity() * size_of::<(Transition, Id)>());
        transitions.chain(self.clusters.iter().map(Cluster::memory)).sum::<usize>()
            + self.locations.len() * (size_of::<Location>() + size_of::<Point>())
    }
}

impl fmt::Debug for Hierarchy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hierarchy")
            .field("cluster_size", &self.tiling.size)
            .field("clusters", &self.clusters.len())
            .finish_non_exhaustive()
    }
}
