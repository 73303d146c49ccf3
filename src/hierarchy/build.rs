//! Building the abstract graph, and repairing it after edits.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use super::abstract_graph::ENDPOINT_IDS;
use super::cluster::{Cluster, Node};
use super::transitions::{link_ends, sorted_distinct};
use super::{Hierarchy, Location, transitions};
use crate::grid::Tiling;
use crate::memory::{Id, Interner, Pool};
use crate::plane::Rect;
use crate::{Graph, Grid};

/// Progress is reported about this many times, which is once for each percent.
const PROGRESS_REPORTS: usize = 100;

/// At least this many clusters are built between reports. Threads wait for each other at the end
/// of a batch, so it should hold several clusters for each.
const LEAST_BATCH: usize = 64;

/// Every cluster has ids for at least this many more transitions than the fullest one has. An edit
/// that outgrows them rebuilds the whole hierarchy, which a few to spare make rare.
const SPARE_TRANSITIONS: usize = 4;

impl Hierarchy {
    pub(super) fn from_scratch(grid: &Grid, cluster_size: i32, progress: impl FnMut(f64)) -> Self {
        let tiling = Tiling::new(grid.shape, cluster_size);
        let all = Vec::from_iter(0..tiling.count());
        let mut hierarchy = Self {
            tiling,
            version: grid.version(),
            transitions: map_each(&all, |cluster| transitions::choose(grid, &tiling, cluster)),
            clusters: vec![Cluster::default(); all.len()],
            id_bits: 0,
            points: Arc::default(),
            locations: Vec::new(),
            workspaces: Pool::default(),
            scratches: Pool::default(),
        };
        hierarchy.allot_ids(hierarchy.transitions.iter().map(Vec::len).max().unwrap_or(0));
        hierarchy.rebuild(grid, &all, progress);
        hierarchy
    }

    /// Catches up with the grid's edits, and gives the number of clusters that it rebuilt.
    ///
    /// Given another grid, or more edits than a grid remembers, it rebuilds them all.
    pub fn update(&mut self, grid: &Grid) -> usize {
        let tiling = self.tiling;
        let Some(edited) = grid.edits_since(self.version) else {
            *self = Self::from_scratch(grid, tiling.size, |_| ());
            return self.clusters.len();
        };
        let mut stale: Vec<usize> = edited.clone().map(|point| tiling.tile_of(point)).collect();
        let near = edited.clone().flat_map(|point| tiling.tiles_near(&[point], transitions::DEPTH));
        let linked = edited.flat_map(|point| link_ends(grid, Rect::of(point)));
        let linked = linked.map(|(_, other)| tiling.tile_of(other));
        for cluster in sorted_distinct(near.chain(linked).collect()) {
            self.choose_transitions_again(grid, cluster, &mut stale);
        }
        let most = stale.iter().map(|&cluster| self.transitions[cluster].len()).max().unwrap_or(0);
        if 2 * most > 1 << self.id_bits {
            self.allot_ids(most);
            stale = Vec::from_iter(0..self.clusters.len());
        }
        let stale = sorted_distinct(stale);
        self.rebuild(grid, &stale, |_| ());
        self.version = grid.version();
        stale.len()
    }

    /// Replaces a cluster's transitions, and adds each cluster whose nodes change to `stale`.
    fn choose_transitions_again(&mut self, grid: &Grid, cluster: usize, stale: &mut Vec<usize>) {
        let new = transitions::choose(grid, &self.tiling, cluster);
        let old = &self.transitions[cluster];
        // Ids come from the order of the list, so a transition that only moves in it has changed.
        for index in 0..new.len().max(old.len()) {
            if new.get(index) != old.get(index) {
                let changed = new.get(index).into_iter().chain(old.get(index));
                let ends = changed.flat_map(|transition| transition.ends);
                stale.extend(ends.map(|end| self.tiling.tile_of(end)));
            }
        }
        self.transitions[cluster] = new;
    }

    /// Finds the nodes and edges of some clusters, whose transitions must be up to date.
    fn rebuild(&mut self, grid: &Grid, clusters: &[usize], mut progress: impl FnMut(f64)) {
        let mut done = 0;
        for batch in clusters.chunks((clusters.len() / PROGRESS_REPORTS).max(LEAST_BATCH)) {
            let built = map_each(batch, |cluster| {
                let (rect, nodes) = (self.tiling.rect(cluster), self.nodes_in(grid, cluster));
                self.workspaces.with(|workspace| Cluster::build(grid, rect, nodes, workspace))
            });
            // The memory of past queries still refers to the list of points. Unless it lets go,
            // `make_mut` has to copy the whole list.
            self.scratches.for_each_spare(|scratch| scratch.stores.release_numbering());
            let points = &mut Arc::make_mut(&mut self.points).nodes;
            for (&cluster, built) in batch.iter().zip(built) {
                for node in &built.nodes {
                    points[node.id as usize] = node.point;
                    self.locations[node.id as usize] =
                        Location { cluster: cluster as u32, edges: node.edges.clone() };
                }
                self.clusters[cluster] = built;
            }
            done += batch.len();
            progress(done as f64 / clusters.len() as f64);
        }
    }

    /// Gives each cluster enough ids for so many transitions. All must then be rebuilt.
    fn allot_ids(&mut self, transitions: usize) {
        self.id_bits = (2 * (transitions + SPARE_TRANSITIONS)).next_power_of_two().ilog2();
        let count = self.clusters.len() << self.id_bits;
        debug_assert!(Id::try_from(count + ENDPOINT_IDS).is_ok(), "every node needs an id");
        self.points = Arc::new(Interner::listing(vec![(0, 0); count + ENDPOINT_IDS]));
        self.locations = vec![Location::default(); count];
    }

    /// The id of one end of one of `owner`'s transitions. It depends on no other cluster, so an
    /// edit renumbers nothing elsewhere. The end is the lowest bit, as `twin` requires.
    fn node_id(&self, owner: usize, transition: usize, end: usize) -> Id {
        debug_assert!(end < 2 && 2 * transition < 1 << self.id_bits);
        (owner << self.id_bits | transition << 1 | end) as Id
    }

    /// The ends of transitions that lie in a cluster, in the order of their ids, with no edges yet.
    fn nodes_in(&self, grid: &Grid, cluster: usize) -> Vec<Node> {
        let (rect, mut nodes) = (self.tiling.rect(cluster), Vec::new());
        let linked = link_ends(grid, rect).map(|(_, other)| self.tiling.tile_of(other));
        for owner in sorted_distinct(self.tiling.neighborhood(cluster).chain(linked).collect()) {
            for (index, transition) in self.transitions[owner].iter().enumerate() {
                for end in (0..2).filter(|&end| rect.contains(transition.ends[end])) {
                    nodes.push(Node {
                        id: self.node_id(owner, index, end),
                        point: transition.ends[end],
                        inter_edge_cost: transition.costs[1 - end],
                        edges: 0..0,
                    });
                }
            }
        }
        nodes
    }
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
