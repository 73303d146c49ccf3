//! Graphs in compressed sparse row (CSR) form: one list of edges, grouped by node.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use crate::Cost;
use crate::bit_set::set_bits;

/// How many edges are sifted together: as many as most road junctions have. The list is padded by
/// as many, so that a batch never runs off its end.
const BATCH: usize = 4;

/// How many edges are looked at to judge the spread of costs. The ring of buckets rounds its width
/// to a power of two, so a rough figure will do.
const SPREAD_SAMPLE: usize = 256;

/// The other end of an edge that has been closed, and keeps its place for when it opens again.
pub const CLOSED: u32 = u32::MAX;

/// For each numbered node, its edges in one direction, as `(other end, cost)`.
#[derive(Clone)]
pub struct Adjacency<C> {
    /// Where each node's edges begin, and then where the last node's end.
    offsets: Vec<u32>,
    edges: Vec<(u32, C)>,
}

impl<C: Cost> Adjacency<C> {
    /// Groups `(from, to, cost)` by `from`, keeping their order.
    pub fn new(
        nodes: usize,
        edges: impl DoubleEndedIterator<Item = (u32, u32, C)> + Clone,
    ) -> Self {
        let mut offsets = vec![0_u32; nodes + 1];
        edges.clone().for_each(|(from, ..)| offsets[from as usize] += 1);
        let mut total = 0;
        for end in &mut offsets {
            total += *end;
            *end = total;
        }
        // Filling each node's group from its end leaves the offsets at the groups' beginnings.
        let mut placed = vec![(0, C::ZERO); total as usize + BATCH];
        for (from, to, cost) in edges.rev() {
            offsets[from as usize] -= 1;
            placed[offsets[from as usize] as usize] = (to, cost);
        }
        Self { offsets, edges: placed }
    }

    #[inline(always)]
    pub fn of(&self, node: u32) -> &[(u32, C)] {
        &self.edges[self.places(node)]
    }

    /// Where a node's edges lie in the list of them all.
    #[inline(always)]
    pub fn places(&self, node: u32) -> Range<usize> {
        self.offsets[node as usize] as usize..self.offsets[node as usize + 1] as usize
    }

    /// The place of each edge, given the node that it was grouped by, in the order given to `new`.
    pub fn places_of(&self, nodes: impl Iterator<Item = u32>) -> impl Iterator<Item = u32> {
        let mut next = self.offsets.clone();
        nodes.map(move |node| {
            next[node as usize] += 1;
            next[node as usize] - 1
        })
    }

    /// Prices the edge at `place`, which leads to `other`, or makes it [`CLOSED`].
    #[inline]
    pub fn set(&mut self, place: u32, other: u32, cost: Option<C>) {
        self.edges[place as usize] = cost.map_or((CLOSED, C::ZERO), |cost| (other, cost));
    }

    /// Visits a node's edges, except those that are closed or lead back to its `parent`.
    ///
    /// The processor cannot guess how many edges a junction has, or which leads back. So each
    /// batch is sifted into a set of bits without a branch.
    #[inline(always)]
    pub fn visit<E>(
        &self,
        node: u32,
        parent: u32,
        mut visit: impl FnMut(u32, C) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut first, end) =
            (self.offsets[node as usize] as usize, self.offsets[node as usize + 1] as usize);
        loop {
            let (batch, left) = (&self.edges[first..first + BATCH], end - first);
            let leads_on = |n: usize| (batch[n].0 != parent) & (batch[n].0 != CLOSED);
            let onward = (0..BATCH).fold(0, |bits, n| bits | u32::from(leads_on(n)) << n);
            for place in set_bits(onward & ((1 << left.min(BATCH)) - 1)) {
                let (other, cost) = batch[place % BATCH];
                visit(other, cost)?;
            }
            if left <= BATCH {
                return Ok(());
            }
            first += BATCH;
        }
    }
}

/// A directed graph on the nodes `0..n`, with its edges listed both ways.
#[derive(Clone)]
pub struct Csr<C> {
    pub outgoing: Adjacency<C>,
    pub incoming: Adjacency<C>,
    /// How far apart the costs of waiting nodes lie in Dijkstra's search.
    pub spread: Option<f64>,
}

impl<C: Cost> Csr<C> {
    pub fn new(nodes: usize, edges: &[(u32, u32, C)]) -> Self {
        Self::with_spread(nodes, edges.iter().copied(), spread(edges, |edge| Some(edge.2)))
    }

    pub fn with_spread(
        nodes: usize,
        edges: impl DoubleEndedIterator<Item = (u32, u32, C)> + Clone,
        spread: Option<f64>,
    ) -> Self {
        let outgoing = Adjacency::new(nodes, edges.clone());
        let incoming = Adjacency::new(nodes, edges.map(|(from, to, cost)| (to, from, cost)));
        Self { outgoing, incoming, spread }
    }

    pub fn node_count(&self) -> usize {
        self.outgoing.offsets.len() - 1
    }

    pub fn costs(&self) -> impl Iterator<Item = C> {
        self.outgoing.edges[..self.edge_count()].iter().map(|&(_, cost)| cost)
    }

    pub fn edge_count(&self) -> usize {
        self.outgoing.edges.len() - BATCH
    }
}

/// The [spread](Csr::spread) of some edges, from a sample of their costs.
pub fn spread<E, C: Cost>(edges: &[E], cost: impl Fn(&E) -> Option<C>) -> Option<f64> {
    let sample = edges.iter().step_by(edges.len() / SPREAD_SAMPLE + 1);
    let mut costs: Vec<f64> = sample.filter_map(cost).map(C::to_f64).collect();
    costs.sort_unstable_by(f64::total_cmp);
    // The dearest sixteenth are left out, so that a few ferries do not make the buckets
    // coarse. Halving suits the ring, which rounds up to as much as twice the spread.
    costs.get(costs.len() * 15 / 16).map(|cost| cost / 2.0)
}
