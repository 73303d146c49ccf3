//! Hub labels for any finite graph.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;

use hashbrown::HashMap;

use super::labelling::Labelling;
use super::labels::Labels;
use crate::cost::path_rounding;
use crate::graph::{Csr, Version, list_edges, number_nodes};
use crate::memory::Interner;
use crate::search::check_ends;
use crate::{Cost, Finite, Graph, Path, SearchError};

const MOST_NODES: usize = 1 << 24;
const MOST_ENTRIES: usize = 1 << 28;

/// Exact costs and paths in about a microsecond, with no search, on a graph that stays still.
///
/// Labels are small on roads and the like, where long paths share a few hubs. On an even mesh
/// they are large: for a grid, use [`GridIndex`](crate::GridIndex). The limits are 2²⁴ nodes and
/// 2²⁸ entries.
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
#[derive(Clone)]
pub struct HubLabels<N, C> {
    nodes: Interner<N>,
    /// From hubs, and to hubs.
    sides: Vec<Labels<C>>,
    /// For each node, whether a loop through it could cost nothing that a sum would show.
    may_loop: Vec<bool>,
    version: Version,
}

impl<N: Clone + Eq + Hash, C: Cost> HubLabels<N, C> {
    /// Labels every node.
    pub fn new(graph: &impl Finite<Node = N, Cost = C>) -> Result<Self, SearchError> {
        Self::build(graph, |_| ())
    }

    /// Labels every node, and tells `progress` roughly what fraction is done.
    pub fn build(
        graph: &impl Finite<Node = N, Cost = C>,
        progress: impl FnMut(f64),
    ) -> Result<Self, SearchError> {
        let nodes = number_nodes(graph, |_| None, (MOST_NODES, "nodes"))?;
        let edges = list_edges(graph, &nodes, |_| None, |cost| cost)?;
        let sides =
            Labelling::run(&Csr::new(nodes.nodes.len(), &edges), (false, MOST_ENTRIES), progress)?;
        let negligible =
            edges.iter().map(|edge| edge.2.to_f64() * path_rounding::<C>()).sum::<f64>();
        let mut may_loop = vec![false; nodes.nodes.len()];
        for edge in edges.iter().filter(|edge| edge.2.to_f64() <= negligible) {
            may_loop[edge.0 as usize] = true;
        }
        Ok(Self { nodes, sides, may_loop, version: graph.version() })
    }

    /// The cost of a shortest path.
    #[inline]
    pub fn cost(
        &self,
        graph: &impl Graph<Node = N, Cost = C>,
        start: N,
        goal: N,
    ) -> Result<C, SearchError> {
        self.meet(graph, &start, &goal).map(|(cost, _)| cost)
    }

    /// A shortest path.
    pub fn find_path(
        &self,
        graph: &impl Graph<Node = N, Cost = C>,
        start: N,
        goal: N,
    ) -> Result<Path<N, C>, SearchError> {
        let (cost, [leaving, arriving]) = self.meet(graph, &start, &goal)?;
        let mut numbers = Vec::with_capacity(256);
        numbers.extend(self.sides[1].way_to_hub(leaving));
        let (hub, half) = (numbers.pop().unwrap_or(0), numbers.len());
        numbers.extend(self.sides[0].way_to_hub(arriving));
        numbers[half..].reverse();
        if self.may_loop[hub as usize] {
            // The two halves may meet before the hub. Cut out the loop from where they first do.
            let places: HashMap<u32, usize> = numbers.iter().copied().zip(0..).collect();
            if let Some(first) = (0..half).find(|&place| places[&numbers[place]] != place) {
                numbers.drain(first..places[&numbers[first]]);
            }
        }
        let nodes =
            numbers.into_iter().map(|number| self.nodes.nodes[number as usize].clone()).collect();
        Ok(Path::exact(nodes, cost, 0))
    }

    /// The least cost by way of a common hub, and that hub's entry in each label.
    #[inline]
    fn meet(
        &self,
        graph: &impl Graph<Node = N>,
        start: &N,
        goal: &N,
    ) -> Result<(C, [usize; 2]), SearchError> {
        self.version.check(graph.version())?;
        let Some((from, to)) = self.nodes.find(start, None).zip(self.nodes.find(goal, None)) else {
            return check_ends(graph, start, goal).and(Err(SearchError::Unlisted));
        };
        let ((out_hubs, out_costs), (in_hubs, in_costs)) =
            (self.sides[1].of(from), self.sides[0].of(to));
        let (mut i, mut j, mut best) = (0, 0, None::<(C, [usize; 2])>);
        let mut failure = SearchError::NoPath { expanded: 0 };
        while let Some((&a, &b)) = out_hubs.get(i).zip(in_hubs.get(j)) {
            if a == b {
                match out_costs[i].checked_add(in_costs[j]) {
                    Some(cost) if best.is_none_or(|(least, _)| cost < least) => {
                        best = Some((cost, [i, j]))
                    }
                    Some(_) => {}
                    None => failure = SearchError::Overflow,
                }
            }
            (i, j) = (i + usize::from(a <= b), j + usize::from(b <= a));
        }
        let (cost, [i, j]) = best.ok_or(failure)?;
        Ok((cost, [self.sides[1].entries(from).start + i, self.sides[0].entries(to).start + j]))
    }

    /// The number of bytes that the labels hold.
    pub fn memory(&self) -> usize {
        self.nodes.memory() + self.sides.iter().map(Labels::memory).sum::<usize>()
    }
}

impl<N, C> fmt::Debug for HubLabels<N, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("HubLabels").field("nodes", &self.nodes.nodes.len()).finish_non_exhaustive()
    }
}
