//! Building the abstract graph, and repairing it after edits.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::iter::from_fn;

use hashbrown::HashMap;

use super::abstract_graph::ENDPOINT_IDS;
use super::backlog::Backlog;
use super::cluster::{Cluster, Draft, Node};
use super::transitions::{Transition, link_ends, sorted_distinct};
use super::{Hierarchy, Location, transitions};
use crate::grid::Tiling;
use crate::memory::{Id, Interner, Pool};
use crate::{Graph, Grid, Point};

/// Progress is reported about this many times, which is once for each percent.
const PROGRESS_REPORTS: usize = 100;

/// At least this many clusters are built between reports. Threads wait for each other at the end
/// of a batch, so it should hold several clusters for each.
const LEAST_BATCH: usize = 64;

/// What choosing a cluster's transitions is charged, in expansions for each cell of its side.
const CHOOSING_WORK: usize = 16;

impl Hierarchy {
    pub(super) fn from_scratch(grid: &Grid, cluster_size: i32, progress: impl FnMut(f64)) -> Self {
        let mut hierarchy = Self::unbuilt(grid, cluster_size);
        hierarchy.clear_backlog(grid, progress);
        hierarchy
    }

    #[inline]
    fn unbuilt(grid: &Grid, cluster_size: i32) -> Self {
        let tiling = Tiling::new(grid.shape, cluster_size);
        Self {
            tiling,
            version: grid.version(),
            backlog: Backlog::of_all(&tiling),
            transitions: vec![Vec::new(); tiling.count()],
            clusters: vec![Cluster::default(); tiling.count()],
            spare_ids: Vec::new(),
            points: Arc::new(Interner::listing(vec![(0, 0); ENDPOINT_IDS.len()])),
            locations: vec![Location::default(); ENDPOINT_IDS.len()],
            workspaces: Pool::default(),
            scratches: Pool::default(),
        }
    }

    /// Catches up with the grid's edits, and gives the number of clusters that it rebuilt.
    ///
    /// Those are the ones at the edits. Given another grid, or more edits than a grid remembers, it
    /// rebuilds them all.
    #[inline]
    pub fn update(&mut self, grid: &Grid) -> usize {
        self.take_in_edits(grid);
        self.clear_backlog(grid, |_| ())
    }

    /// Catches up with the grid's edits as far as a `budget` of expansions allows.
    ///
    /// It gives what is left of the budget once it is up to date, and `None` until then. The grid
    /// may be edited between calls. A call can overrun by one search of one cluster, and an edit
    /// needs about twenty such searches.
    ///
    /// ```
    /// let mut grid = starpath::Grid::new(200, 200)?;
    /// let mut hierarchy = starpath::Hierarchy::new(&grid);
    ///
    /// grid.set_cost((80, 80), 3.0)?;
    /// assert_eq!(hierarchy.advance(&grid, 5_000), None);
    /// assert!(hierarchy.advance(&grid, 50_000).is_some());
    /// # Ok::<(), starpath::GridError>(())
    /// ```
    #[inline]
    pub fn advance(&mut self, grid: &Grid, mut budget: usize) -> Option<usize> {
        self.take_in_edits(grid);
        while budget > 0 && !self.backlog.is_empty() {
            if let Some(cluster) = self.backlog.next_to_choose() {
                self.replace_transitions(cluster, transitions::choose(grid, &self.tiling, cluster));
                budget = budget.saturating_sub(CHOOSING_WORK * self.tiling.size as usize);
            } else if let Some((cluster, mut draft)) = self.backlog.draft.take() {
                let rect = self.tiling.rect(cluster);
                match self.workspaces.with(|space| draft.advance(grid, rect, space, &mut budget)) {
                    true => self.install(cluster, draft.finish()),
                    false => self.backlog.draft = Some((cluster, draft)),
                }
            } else if let Some(cluster) = self.backlog.next_to_build() {
                self.backlog.draft = Some((cluster, Draft::new(self.nodes_in(grid, cluster))));
            }
        }
        self.backlog.is_empty().then_some(budget)
    }

    #[inline]
    fn take_in_edits(&mut self, grid: &Grid) {
        match grid.edits_since(self.version) {
            Some(edited) => {
                edited.for_each(|point| self.backlog.note_edit(grid, &self.tiling, point))
            }
            None if self.tiling.covers(&grid.shape) => self.backlog = Backlog::of_all(&self.tiling),
            None => *self = Self::unbuilt(grid, self.tiling.size),
        }
        self.version = grid.version();
    }

    /// Gives the number of clusters that it built.
    fn clear_backlog(&mut self, grid: &Grid, mut progress: impl FnMut(f64)) -> usize {
        let unchosen = sorted_distinct(Vec::from_iter(from_fn(|| self.backlog.next_to_choose())));
        let chosen =
            map_each(&unchosen, |cluster| transitions::choose(grid, &self.tiling, cluster));
        for (cluster, transitions) in unchosen.into_iter().zip(chosen) {
            self.replace_transitions(cluster, transitions);
        }
        let (clusters, mut done) = (self.backlog.all_to_build(), 0);
        for batch in clusters.chunks((clusters.len() / PROGRESS_REPORTS).max(LEAST_BATCH)) {
            let built = map_each(batch, |cluster| {
                let (rect, mut draft) =
                    (self.tiling.rect(cluster), Draft::new(self.nodes_in(grid, cluster)));
                self.workspaces.with(|space| draft.advance(grid, rect, space, &mut { usize::MAX }));
                draft.finish()
            });
            batch.iter().zip(built).for_each(|(&cluster, built)| self.install(cluster, built));
            done += batch.len();
            progress(done as f64 / clusters.len() as f64);
        }
        done
    }

    /// A transition that stays as it was keeps its ids, so only the clusters at the others change.
    #[inline]
    fn replace_transitions(&mut self, cluster: usize, new: Vec<Transition>) {
        let mut old: HashMap<[Point; 2], (Transition, Id)> = HashMap::from_iter(
            self.transitions[cluster].iter().map(|&entry| (entry.0.ends, entry)),
        );
        let mut changed = Vec::new();
        let kept = Vec::from_iter(new.iter().map(|transition| {
            let is_same = old.get(&transition.ends).is_some_and(|entry| entry.0 == *transition);
            is_same.then(|| old.remove(&transition.ends)).flatten()
        }));
        for &(gone, id) in
            self.transitions[cluster].iter().filter(|entry| old.contains_key(&entry.0.ends))
        {
            self.spare_ids.push(id);
            changed.extend(gone.ends);
        }
        self.transitions[cluster] =
            Vec::from_iter(new.into_iter().zip(kept).map(|(transition, kept)| {
                kept.unwrap_or_else(|| {
                    changed.extend(transition.ends);
                    (transition, self.new_ids())
                })
            }));
        changed.into_iter().for_each(|end| self.backlog.rebuild(self.tiling.tile_of(end)));
    }

    /// The first of two ids that no node has. It is even, as `twin` requires.
    fn new_ids(&mut self) -> Id {
        self.spare_ids.pop().unwrap_or_else(|| {
            let id = self.locations.len();
            self.locations.resize(id + 2, Location::default());
            id as Id
        })
    }

    #[inline]
    fn install(&mut self, cluster: usize, built: Cluster) {
        // The memory of past queries still refers to the list of points. Unless it lets go,
        // `make_mut` has to copy the whole list.
        self.scratches.for_each_spare(|scratch| scratch.stores.release_numbering());
        let points = &mut Arc::make_mut(&mut self.points).nodes;
        points.resize(self.locations.len(), (0, 0));
        for node in &built.nodes {
            points[node.id as usize] = node.point;
            self.locations[node.id as usize] =
                Location { cluster: cluster as u32, edges: node.edges.clone() };
        }
        self.clusters[cluster] = built;
    }

    /// The ends of transitions that lie in a cluster, in the order of their owners' lists, with no edges yet.
    #[inline]
    fn nodes_in(&self, grid: &Grid, cluster: usize) -> Vec<Node> {
        let (rect, mut nodes) = (self.tiling.rect(cluster), Vec::new());
        let linked = link_ends(grid, rect).map(|(_, other)| self.tiling.tile_of(other));
        for owner in sorted_distinct(self.tiling.neighborhood(cluster).chain(linked).collect()) {
            for (transition, id) in &self.transitions[owner] {
                for end in (0..2).filter(|&end| rect.contains(transition.ends[end])) {
                    nodes.push(Node {
                        id: id + end as Id,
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
