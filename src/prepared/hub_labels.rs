//! Hub labels for any finite graph.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;

use super::labelling::label_directed;
use super::labels::DirectedLabels;
use crate::cost::path_rounding;
use crate::graph::{Csr, Version, list_edges, number_nodes};
use crate::memory::Interner;
use crate::roads::count_ancestors;
use crate::search::{check_ends, cut_loops};
use crate::{Cost, Finite, Graph, Path, SearchError};

/// The limits that [`HubLabels`] states. An entry takes about 20 bytes, so these allow some 5 GB,
/// and a graph of the most nodes could have only 16 entries for each.
const MAX_NODES: usize = 1 << 24;
const MAX_ENTRIES: usize = 1 << 28;

// Entries are counted after each hub, which adds at most two for each node. Their places must fit
// in 32 bits even then.
const _: () = assert!(MAX_ENTRIES + 2 * MAX_NODES <= u32::MAX as usize);

/// A node's ancestors in a contraction hierarchy would serve as its hubs. On roads and meshes its two
/// labels together have more than one entry for each so many of those.
const ANCESTORS_PER_ENTRY: u64 = 4;

/// Where some node has this many times the mean number of edges, as in a social network or among
/// airports, most paths pass such nodes. Labels are then small even without small separators.
const CENTRAL_EXCESS: usize = 32;

/// Room reserved for a path's node numbers. It takes 1 KiB, and saves a path of up to this many
/// nodes from growing its list several times.
const PATH_CAPACITY: usize = 256;

/// The best hub that a start's forward label and a goal's backward label share.
struct Meeting<C> {
    cost: C,
    /// The places of that hub's two entries, among all the labels of their direction.
    forward_entry: usize,
    backward_entry: usize,
}

/// Exact costs and paths in about a microsecond, with no search, on a graph that stays still.
///
/// Labels are small on roads and the like, where long paths share a few hubs. On an even mesh
/// they are large. Roads that are large, or that change, want a [`RoadIndex`](crate::RoadIndex).
/// For a grid, use [`GridIndex`](crate::GridIndex). The limits are 2²⁴ nodes and 2²⁸ entries.
///
/// ```
/// use starpath::{Digraph, HubLabels};
///
/// let roads = Digraph::from_edges([("mill", "ford", 4), ("ford", "inn", 3), ("mill", "inn", 9)])?;
/// let labels = HubLabels::new(&roads)?;
///
/// assert_eq!(labels.cost(&roads, "mill", "inn")?, 7);
/// assert_eq!(labels.find_path(&roads, "mill", "inn")?.nodes(), ["mill", "ford", "inn"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("hub labeling", "2-hop labels", "pruned landmark labeling", "PLL", "distance oracle"))]
#[derive(Clone)]
pub struct HubLabels<N, C> {
    nodes: Interner<N>,
    labels: DirectedLabels<C>,
    /// For each node, whether it has an edge that is free, or so cheap that rounding could hide it.
    /// Only through such a hub can a path with a loop tie with the shortest.
    may_loop: Vec<bool>,
    version: Version,
}

impl<N: Clone + Eq + Hash, C: Cost> HubLabels<N, C> {
    /// Labels every node.
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build).
    pub fn new(graph: &impl Finite<Node = N, Cost = C>) -> Result<Self, SearchError> {
        Self::build(graph, |_| ())
    }

    /// Labels every node, and tells `progress` roughly what fraction is done.
    ///
    /// # Errors
    ///
    /// [`SearchError::TooLarge`] past the limits on nodes, edges or entries. That comes at once
    /// for a large graph that has neither small separators nor a few very central nodes.
    /// [`SearchError::Overflow`] if a shortest path costs more than `C` can hold.
    /// [`SearchError::BadCost`] if an edge's cost is negative or NaN, and [`SearchError::Unlisted`]
    /// if an edge leads to a node that the graph does not list.
    pub fn build(
        graph: &impl Finite<Node = N, Cost = C>,
        progress: impl FnMut(f64),
    ) -> Result<Self, SearchError> {
        let nodes = number_nodes(graph, |_| None, (MAX_NODES, "nodes"))?;
        let edges = list_edges(graph, &nodes, |_| None, |cost| cost)?;
        let csr = Csr::new(nodes.nodes.len(), &edges);
        check_shape(&csr, &edges)?;
        let labels = label_directed(&csr, MAX_ENTRIES, progress)?;
        let may_loop = nodes_with_negligible_edges(nodes.nodes.len(), &edges);
        Ok(Self { nodes, labels, may_loop, version: graph.version() })
    }

    /// The cost of a shortest path.
    ///
    /// # Errors
    ///
    /// As [`find_path`](Self::find_path).
    #[inline]
    pub fn cost(
        &self,
        graph: &impl Graph<Node = N, Cost = C>,
        start: N,
        goal: N,
    ) -> Result<C, SearchError> {
        self.meet(graph, &start, &goal).map(|meeting| meeting.cost)
    }

    /// A shortest path.
    ///
    /// # Errors
    ///
    /// [`SearchError::Stale`] if `graph` tracks its edits and is not as it was when labelled. For a
    /// start or goal that has no label, the graph's own error if it refuses that node, and else
    /// [`SearchError::Unlisted`]. [`SearchError::NoPath`] if nothing joins them, and
    /// [`SearchError::Overflow`] if the path costs more than `C` can hold.
    pub fn find_path(
        &self,
        graph: &impl Graph<Node = N, Cost = C>,
        start: N,
        goal: N,
    ) -> Result<Path<N, C>, SearchError> {
        let Meeting { cost, forward_entry, backward_entry } = self.meet(graph, &start, &goal)?;
        let mut numbers = Vec::with_capacity(PATH_CAPACITY);
        numbers.extend(self.labels.forward.way_to_hub(forward_entry));
        // Both halves end at the hub. Drop one copy of it, and reverse the goal's half.
        let (hub, half) = (numbers.pop().unwrap_or(0), numbers.len());
        numbers.extend(self.labels.backward.way_to_hub(backward_entry));
        numbers[half..].reverse();
        if self.may_loop[hub as usize] {
            cut_loops(&mut numbers);
        }
        let nodes =
            numbers.into_iter().map(|number| self.nodes.nodes[number as usize].clone()).collect();
        Ok(Path::exact(nodes, cost, 0))
    }

    /// Finds the best common hub by merging the two labels, which are sorted by rank.
    #[inline]
    fn meet(
        &self,
        graph: &impl Graph<Node = N>,
        start: &N,
        goal: &N,
    ) -> Result<Meeting<C>, SearchError> {
        self.version.check(graph.version())?;
        let Some((from, to)) = self.nodes.find(start, None).zip(self.nodes.find(goal, None)) else {
            return check_ends(graph, start, goal).and(Err(SearchError::Unlisted));
        };
        let DirectedLabels { forward, backward } = &self.labels;
        let ((out_hubs, out_costs), (in_hubs, in_costs)) = (forward.of(from), backward.of(to));
        let (mut i, mut j, mut best) = (0, 0, None::<(C, usize, usize)>);
        let mut failure = SearchError::NoPath { expanded: 0 };
        while let Some((&a, &b)) = out_hubs.get(i).zip(in_hubs.get(j)) {
            if a == b {
                match out_costs[i].checked_add(in_costs[j]) {
                    Some(cost) if best.is_none_or(|(least, ..)| cost < least) => {
                        best = Some((cost, i, j))
                    }
                    Some(_) => {}
                    None => failure = SearchError::Overflow,
                }
            }
            (i, j) = (i + usize::from(a <= b), j + usize::from(b <= a));
        }
        let (cost, i, j) = best.ok_or(failure)?;
        let forward_entry = forward.entries(from).start + i;
        Ok(Meeting { cost, forward_entry, backward_entry: backward.entries(to).start + j })
    }

    /// The number of bytes that the labels hold.
    pub fn memory(&self) -> usize {
        self.nodes.memory() + self.labels.forward.memory() + self.labels.backward.memory()
    }
}

/// Refuses a graph whose labels would pass the limit only after hours of work.
fn check_shape<C: Cost>(graph: &Csr<C>, edges: &[(u32, u32, C)]) -> Result<(), SearchError> {
    let count = graph.node_count();
    let most_edges = (0..count as u32).map(|node| graph.outgoing.of(node).len()).max().unwrap_or(0);
    if count.saturating_pow(2) <= MAX_ENTRIES
        || most_edges > CENTRAL_EXCESS * edges.len().div_ceil(count)
    {
        return Ok(());
    }
    let ends = Vec::from_iter(edges.iter().map(|&(from, to, _)| [from, to]));
    let fits = count_ancestors(count, &ends)? / ANCESTORS_PER_ENTRY <= MAX_ENTRIES as u64;
    fits.then_some(())
        .ok_or(SearchError::TooLarge { what: "entries in its labels", limit: MAX_ENTRIES })
}

/// For each node, whether an edge from it costs no more than the rounding error of some path could.
fn nodes_with_negligible_edges<C: Cost>(count: usize, edges: &[(u32, u32, C)]) -> Vec<bool> {
    // No shortest path costs more than all the edges together.
    let negligible: f64 =
        edges.iter().map(|&(.., cost)| cost.to_f64() * path_rounding::<C>()).sum();
    let mut has_one = vec![false; count];
    for &(from, ..) in edges.iter().filter(|&&(.., cost)| cost.to_f64() <= negligible) {
        has_one[from as usize] = true;
    }
    has_one
}

impl<N, C> fmt::Debug for HubLabels<N, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HubLabels").field("nodes", &self.nodes.nodes.len()).finish_non_exhaustive()
    }
}
