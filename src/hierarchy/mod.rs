//! HPA*: searching a coarse graph of the ways between clusters of cells.

mod cluster;
mod coarse;
mod crossings;
mod doors;
mod route;
mod straighten;
mod workspace;

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::ops::{Range, RangeInclusive};

pub use route::Route;

use self::cluster::{Cluster, Door};
use self::crossings::Crossing;
use self::workspace::Workspace;
use crate::graph::Version;
use crate::grid::Tiling;
use crate::memory::{Interner, Pool, Scratch};
use crate::{Graph, Grid, Path, Point, SearchError};

/// A grid divided into clusters, with the ways through each worked out in advance.
///
/// It finds a path whenever there is one, several times faster than A* on a large map with
/// terrain. The path is usually within a percent of the shortest, but that is not promised.
///
/// After edits, call [`update`](Self::update). Until then queries give [`SearchError::Stale`].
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
#[derive(Clone)]
pub struct Hierarchy {
    tiling: Tiling,
    version: Version,
    /// For each cluster, the crossings over its right and lower sides.
    crossings: Vec<Vec<Crossing>>,
    clusters: Vec<Cluster>,
    /// Each cluster's crossings have this many bits of door numbers to themselves.
    door_bits: u32,
    /// Where each door is, by number. The two numbers past the doors' are spare.
    points: Arc<Interner<Point>>,
    places: Vec<Place>,
    workspaces: Pool<Workspace>,
    scratches: Pool<Scratch<Point, f64>>,
}

/// Which cluster a door is in, and which of that cluster's passages begin at it.
#[derive(Clone, Default)]
struct Place {
    cluster: u32,
    passages: Range<u32>,
}

impl Hierarchy {
    /// The sides that a cluster may have.
    pub const CLUSTER_SIZES: RangeInclusive<i32> = 2..=256;

    /// A hierarchy with clusters of 32 × 32 cells.
    pub fn new(grid: &Grid) -> Self {
        Self::tiled(grid, 32, |_| ())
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
    pub fn build(
        grid: &Grid,
        cluster_size: i32,
        progress: impl FnMut(f64),
    ) -> Result<Self, SearchError> {
        SearchError::check_setting("cluster size", cluster_size, Self::CLUSTER_SIZES)?;
        Ok(Self::tiled(grid, cluster_size, progress))
    }

    fn tiled(grid: &Grid, cluster_size: i32, progress: impl FnMut(f64)) -> Self {
        let tiling = Tiling::new(grid.shape, cluster_size);
        let all = Vec::from_iter(0..tiling.count());
        let mut hierarchy = Self {
            tiling,
            version: grid.version(),
            crossings: map_each(&all, |cluster| crossings::choose(grid, &tiling, cluster)),
            clusters: vec![Cluster::default(); all.len()],
            door_bits: 0,
            points: Arc::default(),
            places: Vec::new(),
            workspaces: Pool::default(),
            scratches: Pool::default(),
        };
        hierarchy.renumber(hierarchy.crossings.iter().map(Vec::len).max().unwrap_or(0));
        hierarchy.rebuild(grid, &all, progress);
        hierarchy
    }

    /// Catches up with the grid's edits, and gives the number of clusters that it rebuilt.
    ///
    /// Given another grid, or more edits than a grid remembers, it rebuilds them all.
    pub fn update(&mut self, grid: &Grid) -> usize {
        let tiling = self.tiling;
        let Some(edited) = grid.edits_since(self.version) else {
            *self = Self::tiled(grid, tiling.size, |_| ());
            return self.clusters.len();
        };
        let mut stale: Vec<usize> = edited.clone().map(|point| tiling.tile_of(point)).collect();
        let near = edited.flat_map(|point| tiling.tiles_near(&[point], crossings::DEPTH));
        for cluster in sorted_once(near.collect()) {
            let (new, old) =
                (crossings::choose(grid, &tiling, cluster), &mut self.crossings[cluster]);
            // A door's number is its place in the list, so a crossing that moves there counts too.
            for place in
                (0..new.len().max(old.len())).filter(|&place| new.get(place) != old.get(place))
            {
                let changed = new.get(place).into_iter().chain(old.get(place));
                stale.extend(
                    changed.flat_map(|crossing| crossing.ends).map(|end| tiling.tile_of(end)),
                );
            }
            *old = new;
        }
        let most = stale.iter().map(|&cluster| self.crossings[cluster].len()).max().unwrap_or(0);
        if 2 * most > 1 << self.door_bits {
            self.renumber(most);
            stale = Vec::from_iter(0..self.clusters.len());
        }
        let stale = sorted_once(stale);
        self.rebuild(grid, &stale, |_| ());
        self.version = grid.version();
        stale.len()
    }

    fn rebuild(&mut self, grid: &Grid, clusters: &[usize], mut progress: impl FnMut(f64)) {
        let mut done = 0;
        for batch in clusters.chunks((clusters.len() / 100).max(64)) {
            let built = map_each(batch, |cluster| {
                let (rect, doors) = (self.tiling.rect(cluster), self.doors(cluster));
                self.workspaces.with(|workspace| Cluster::build(grid, rect, doors, workspace))
            });
            // Spare memory shares the list of points, which would then have to be copied.
            self.scratches.for_each_spare(|scratch| scratch.stores.release_numbering());
            let points = &mut Arc::make_mut(&mut self.points).nodes;
            for (&cluster, built) in batch.iter().zip(built) {
                for door in &built.doors {
                    points[door.number as usize] = door.point;
                    self.places[door.number as usize] =
                        Place { cluster: cluster as u32, passages: door.passages.clone() };
                }
                self.clusters[cluster] = built;
            }
            done += batch.len();
            progress(done as f64 / clusters.len() as f64);
        }
    }

    /// Makes room to number the doors of clusters with up to `crossings` crossings.
    fn renumber(&mut self, crossings: usize) {
        self.door_bits = (2 * crossings + 8).next_power_of_two().trailing_zeros();
        let count = self.clusters.len() << self.door_bits;
        self.points = Arc::new(Interner::listing(vec![(0, 0); count + 2]));
        self.places = vec![Place::default(); count];
    }

    /// The ends of crossings that lie in a cluster, in the order of their numbers.
    fn doors(&self, cluster: usize) -> Vec<Door> {
        let (rect, mut doors) = (self.tiling.rect(cluster), Vec::new());
        for owner in self.tiling.neighborhood(cluster) {
            for (place, crossing) in (0..).zip(&self.crossings[owner]) {
                for end in (0..2).filter(|&end| rect.contains(crossing.ends[end])) {
                    let number = (owner as u32) << self.door_bits | place << 1 | end as u32;
                    doors.push(Door {
                        number,
                        point: crossing.ends[end],
                        exit_cost: crossing.costs[1 - end],
                        passages: 0..0,
                    });
                }
            }
        }
        doors
    }

    /// Finds a path with all its cells. If a small search is enough, it is a shortest one.
    pub fn find_path(
        &self,
        grid: &Grid,
        start: Point,
        goal: Point,
    ) -> Result<Path<Point, f64>, SearchError> {
        self.route(grid, start, goal)?.into_path(grid)
    }

    /// The number of bytes that the hierarchy holds.
    pub fn memory(&self) -> usize {
        let crossings = self
            .crossings
            .iter()
            .map(|list| size_of_val(list) + list.capacity() * size_of::<Crossing>());
        crossings.chain(self.clusters.iter().map(Cluster::memory)).sum::<usize>()
            + self.places.len() * (size_of::<Place>() + size_of::<Point>())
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

fn sorted_once(mut clusters: Vec<usize>) -> Vec<usize> {
    clusters.sort_unstable();
    clusters.dedup();
    clusters
}

/// Maps clusters in order: in parallel, under the `rayon` feature.
fn map_each<T: Send>(clusters: &[usize], work: impl Fn(usize) -> T + Send + Sync) -> Vec<T> {
    #[cfg(feature = "rayon")]
    use rayon::prelude::*;
    #[cfg(feature = "rayon")]
    let clusters = clusters.par_iter();
    #[cfg(not(feature = "rayon"))]
    let clusters = clusters.iter();
    clusters.copied().map(work).collect()
}
