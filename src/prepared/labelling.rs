//! Making hub labels by pruned landmark labelling.
//!
//! Each node in turn, the most central first, is the root of a Dijkstra search and becomes a hub of
//! every node that the search expands. A node is pruned if the labels so far already *cover* it:
//! they give a way between it and the root that is as cheap. A hub is known by its *rank*, its
//! place in that order, so every label grows in sorted order.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use super::labels::{DirectedLabels, Labels, Tree, TreeNode};
use super::ranking::Sample;
use crate::cost::{epsilon, exact_range, saturating_add};
use crate::graph::{Csr, Numbered};
use crate::memory::{Id, Interner, Order, Scratch, Store};
use crate::search::{Aim, Visit};
use crate::{Cost, SearchError};

/// By how many roundings two sums may differ and still count as equal. Labels are small only
/// because a hub covers every path that ties with its own. Any more would let
/// paths that truly differ count as equal.
const TIE_ROUNDINGS: f64 = 8.0;

/// How many hubs are chosen from the first sample of paths. Each later round chooses this many more
/// than all earlier ones together. So the first hubs, which are in the most labels, get the
/// freshest samples, and the number of rounds is logarithmic.
const FIRST_ROUND_HUBS: usize = 8;

/// Labels a directed graph, and fails past `max_entries` in both directions together.
pub fn label_directed<C: Cost>(
    graph: &Csr<C>,
    max_entries: usize,
    progress: impl FnMut(f64),
) -> Result<DirectedLabels<C>, SearchError> {
    let mut labelling = Labelling::new(graph, Some(GrowingLabels::new(graph.node_count())));
    labelling.add_all_hubs(max_entries, progress)?;
    let backward = labelling.backward.finish();
    let forward = labelling.forward.expect("they were given above").finish();
    Ok(DirectedLabels { forward, backward })
}

/// Labels a graph whose costs are the same both ways, so that one label a node serves for both.
pub fn label_symmetric<C: Cost>(
    graph: &Csr<C>,
    max_entries: usize,
    progress: impl FnMut(f64),
) -> Result<Labels<C>, SearchError> {
    let mut labelling = Labelling::new(graph, None);
    labelling.add_all_hubs(max_entries, progress)?;
    Ok(labelling.backward.finish())
}

/// Which way the paths of a search lead.
#[derive(Clone, Copy)]
enum Paths {
    /// The search follows outgoing edges, and adds to backward labels.
    FromRoot,
    /// The search follows incoming edges, and adds to forward labels.
    ToRoot,
}

/// Every node's label in one direction, while hubs are still being added.
struct GrowingLabels<C> {
    /// For each node, the ranks of its hubs with their costs.
    labels: Vec<Vec<(u32, C)>>,
    /// Every hub's tree, in the order of rank. There is a tree node for each entry of a label.
    trees: Vec<TreeNode>,
}

/// Prunes a search at the nodes that the labels so far cover.
struct Uncovered<'a, C> {
    labels: &'a [Vec<(u32, C)>],
    root_costs: &'a [C],
    expanded: &'a mut Vec<(Id, C)>,
    /// The cost from which sums may round.
    exact_below: f64,
}

impl<C: Cost> Aim<(), C> for Uncovered<'_, C> {
    type Priority = C;

    #[inline(always)]
    fn priority(&mut self, id: Id, _: &(), cost: C) -> Result<Option<C>, SearchError> {
        // Prefetch the label that `visit` will scan: cache misses on labels are most of the work.
        core::hint::black_box(self.labels[id as usize].last().map(|&(hub, _)| hub));
        Ok(Some(cost))
    }

    #[inline(always)]
    fn visit(&mut self, id: Id, _: &(), cost: C) -> Visit {
        let as_cheap = match cost.to_f64() {
            exact if exact < self.exact_below => cost,
            rounded => C::from_f64(rounded * (1.0 + TIE_ROUNDINGS * epsilon::<C>())),
        };
        let covers = |&(hub, rest): &(u32, C)| {
            saturating_add(self.root_costs[hub as usize], rest) <= as_cheap
        };
        // `C::MAX` also marks a hub that the root lacks, so a sum that reaches it proves nothing.
        if as_cheap < C::MAX && self.labels[id as usize].iter().rev().any(covers) {
            return Visit::Skip;
        }
        self.expanded.push((id, cost));
        Visit::Expand
    }
}

struct Labelling<'a, C> {
    graph: &'a Csr<C>,
    exact_below: f64,
    /// Costs from hubs.
    backward: GrowingLabels<C>,
    /// Costs to hubs, unless the graph is symmetric and they are the same.
    forward: Option<GrowingLabels<C>>,
    nodes: Arc<Interner<()>>,
    scratch: Scratch<(), C>,
    /// During a search, the root's label as an array by rank. Every other element is `C::MAX`.
    root_costs: Vec<C>,
    /// The nodes that the last search expanded, in order, with their costs.
    expanded: Vec<(Id, C)>,
    /// The same nodes as a tree.
    tree: Vec<TreeNode>,
    /// Each node's place in the last tree that held it.
    places: Vec<u32>,
}

impl<'a, C: Cost> Labelling<'a, C> {
    fn new(graph: &'a Csr<C>, forward: Option<GrowingLabels<C>>) -> Self {
        let count = graph.node_count();
        Self {
            graph,
            exact_below: exact_range(graph.costs()),
            backward: GrowingLabels::new(count),
            forward,
            nodes: Arc::new(Interner::listing(vec![(); count])),
            scratch: Scratch::default(),
            root_costs: vec![C::MAX; count],
            expanded: Vec::new(),
            tree: Vec::new(),
            places: vec![0; count],
        }
    }

    /// The searches that each hub needs.
    fn directions(&self) -> &'static [Paths] {
        if self.forward.is_some() { &[Paths::FromRoot, Paths::ToRoot] } else { &[Paths::FromRoot] }
    }

    fn entry_count(&self) -> usize {
        self.backward.trees.len() + self.forward.as_ref().map_or(0, |forward| forward.trees.len())
    }

    /// Ranks the nodes in rounds, each by a fresh sample of the paths that are still uncovered.
    fn add_all_hubs(
        &mut self,
        max_entries: usize,
        mut progress: impl FnMut(f64),
    ) -> Result<(), SearchError> {
        let count = self.graph.node_count();
        let (mut sample, mut rank) = (Sample::new(count), 0);
        while rank < count {
            self.resample(&mut sample)?;
            for hub in sample.most_central(rank + FIRST_ROUND_HUBS) {
                self.add_hub(hub, rank as u32)?;
                rank += 1;
                if self.entry_count() > max_entries {
                    let what = "entries in its labels";
                    return Err(SearchError::TooLarge { what, limit: max_entries });
                }
            }
            // The rounds take about equally long, and the ranks grow geometrically.
            progress(f64::from((rank + 1).ilog2()) / f64::from((count + 1).ilog2()));
        }
        Ok(())
    }

    /// Fills the sample with trees of uncovered paths, taking the directions in turn.
    fn resample(&mut self, sample: &mut Sample) -> Result<(), SearchError> {
        let directions = self.directions();
        sample.clear();
        while let Some(root) = sample.next_root() {
            let paths = directions[sample.root_count() % directions.len()];
            sample.add(self.search(root, paths)?);
        }
        Ok(())
    }

    /// Adds `hub` to the label of every node whose path from or to it is still uncovered.
    fn add_hub(&mut self, hub: u32, rank: u32) -> Result<(), SearchError> {
        for &paths in self.directions() {
            self.search(hub, paths)?;
            let growing = match (paths, &mut self.forward) {
                (Paths::ToRoot, Some(forward)) => forward,
                _ => &mut self.backward,
            };
            for &(node, cost) in &self.expanded {
                growing.labels[node as usize].push((rank, cost));
            }
            append_by_heavy_paths(&self.tree, &mut growing.trees);
        }
        Ok(())
    }

    /// The tree of the shortest paths from or to `root` that no hub covers yet.
    fn search(&mut self, root: u32, paths: Paths) -> Result<&Tree, SearchError> {
        let backward = &self.backward.labels;
        let forward = self.forward.as_ref().map_or(backward, |forward| &forward.labels);
        let (edges, root_label, labels) = match paths {
            Paths::FromRoot => (&self.graph.outgoing, &forward[root as usize], backward),
            Paths::ToRoot => (&self.graph.incoming, &backward[root as usize], forward),
        };
        root_label.iter().for_each(|&(hub, cost)| self.root_costs[hub as usize] = cost);
        self.expanded.clear();
        let mut aim = Uncovered {
            labels,
            root_costs: &self.root_costs,
            expanded: &mut self.expanded,
            exact_below: self.exact_below,
        };
        let space = Numbered { names: &self.nodes, edges, spread: self.graph.spread };
        let table = self.scratch.explore(&space, Order::Exact, root, &mut aim)?.store;
        // A node that was reached but never closed was reached only by sums that overflow. That
        // is an error unless the labels know another way, whose cost fits.
        let is_covered = |id: Id| has_finite_way(&self.root_costs, &labels[id as usize]);
        if table.reached().any(|id| !table.is_closed(id) && !is_covered(id)) {
            return Err(SearchError::Overflow);
        }
        root_label.iter().for_each(|&(hub, _)| self.root_costs[hub as usize] = C::MAX);
        self.tree.clear();
        for (place, &(node, _)) in (0..).zip(&self.expanded) {
            self.places[node as usize] = place;
            let parent = self.places[table.parent(node).unwrap_or(node) as usize];
            self.tree.push(TreeNode { node, parent });
        }
        Ok(&self.tree)
    }
}

/// Whether `label` shares a hub with the root's, at a total cost that does not overflow.
fn has_finite_way<C: Cost>(root_costs: &[C], label: &[(u32, C)]) -> bool {
    label.iter().any(|&(hub, rest)| {
        let first = root_costs[hub as usize];
        first < C::MAX && first.checked_add(rest).is_some()
    })
}

/// Appends a tree to `trees` in preorder, with each node's largest subtree directly after it.
///
/// This is a heavy-path layout. The way from any node to the root then lies in a logarithmic number
/// of contiguous stretches of memory, so that following it takes few cache misses.
#[inline]
fn append_by_heavy_paths(tree: &Tree, trees: &mut Vec<TreeNode>) {
    // For each node: the size of its subtree, and the size and place of its heaviest child's.
    let (mut sizes, mut heaviest) = (vec![1_u32; tree.len()], vec![(0, 0); tree.len()]);
    for (place, tree_node) in tree.iter().enumerate().skip(1).rev() {
        let parent = tree_node.parent as usize;
        debug_assert!(parent < place, "parents come first");
        sizes[parent] += sizes[place];
        heaviest[parent] = heaviest[parent].max((sizes[place], place));
    }
    let first = trees.len() as u32;
    trees.resize(trees.len() + tree.len(), TreeNode::default());
    // For each node: where it is stored, and where the next of its lighter children will be.
    let (mut stored_at, mut next_free) = (vec![first; tree.len()], vec![0; tree.len()]);
    for (place, &TreeNode { node, parent }) in tree.iter().enumerate() {
        let parent = parent as usize;
        if place > 0 {
            let (_, heavy_child) = heaviest[parent];
            if place == heavy_child {
                stored_at[place] = stored_at[parent] + 1;
            } else {
                stored_at[place] = next_free[parent];
                next_free[parent] += sizes[place];
            }
        }
        let (heavy_size, _) = heaviest[place];
        next_free[place] = stored_at[place] + 1 + heavy_size;
        trees[stored_at[place] as usize] = TreeNode { node, parent: stored_at[parent] };
    }
}

impl<C: Cost> GrowingLabels<C> {
    fn new(nodes: usize) -> Self {
        Self { labels: vec![Vec::new(); nodes], trees: Vec::new() }
    }

    /// Stores the labels flat, and links each entry to its node in its hub's tree.
    fn finish(self) -> Labels<C> {
        let Self { labels, mut trees } = self;
        trees.shrink_to_fit();
        let mut offsets = vec![0];
        let (mut hubs, mut costs) =
            (Vec::with_capacity(trees.len()), Vec::with_capacity(trees.len()));
        for label in labels {
            debug_assert!(label.is_sorted_by(|a, b| a.0 < b.0), "queries merge labels by rank");
            hubs.extend(label.iter().map(|&(hub, _)| hub));
            costs.extend(label.iter().map(|&(_, cost)| cost));
            offsets.push(hubs.len() as u32);
        }
        debug_assert_eq!(hubs.len(), trees.len(), "each entry has one tree node");
        // The trees are in the order of rank, so a node occurs in them in the order of its entries.
        let (mut tree_places, mut next_entry) = (vec![0; trees.len()], offsets.clone());
        for (place, tree_node) in (0..).zip(&trees) {
            tree_places[next_entry[tree_node.node as usize] as usize] = place;
            next_entry[tree_node.node as usize] += 1;
        }
        Labels { offsets, hubs, costs, tree_places, trees }
    }
}
