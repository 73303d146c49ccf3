//! Edges between numbered nodes, stored flat.

use alloc::vec;
use alloc::vec::Vec;

use crate::Cost;

/// So many edges are looked at together. The list is padded by as many.
const FEW: usize = 4;

/// For each numbered node, a run of `(other end, cost)`.
#[derive(Clone)]
pub struct Adjacency<C> {
    firsts: Vec<u32>,
    edges: Vec<(u32, C)>,
}

impl<C: Cost> Adjacency<C> {
    /// Groups `(from, to, cost)` by `from`, keeping their order.
    fn new(nodes: usize, edges: impl DoubleEndedIterator<Item = (u32, u32, C)> + Clone) -> Self {
        let mut firsts = vec![0_u32; nodes + 1];
        edges.clone().for_each(|(from, ..)| firsts[from as usize] += 1);
        let mut total = 0;
        for end in &mut firsts {
            total += *end;
            *end = total;
        }
        // Filling each run from its end leaves the offsets at the runs' beginnings.
        let mut placed = vec![(0, C::ZERO); total as usize + FEW];
        for (from, to, cost) in edges.rev() {
            firsts[from as usize] -= 1;
            placed[firsts[from as usize] as usize] = (to, cost);
        }
        Self { firsts, edges: placed }
    }

    #[inline(always)]
    pub fn of(&self, node: u32) -> &[(u32, C)] {
        &self.edges[self.firsts[node as usize] as usize..self.firsts[node as usize + 1] as usize]
    }

    /// Visits a node's edges, but for most of those that lead to `shunned`.
    ///
    /// A road has few edges, and one of them leads back. Which, and how many, the processor
    /// cannot guess, so the first few are sifted without a branch.
    #[inline(always)]
    pub fn visit<E>(
        &self,
        node: u32,
        shunned: u32,
        mut visit: impl FnMut(u32, C) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut first, end) =
            (self.firsts[node as usize] as usize, self.firsts[node as usize + 1] as usize);
        loop {
            let (few, count) = (&self.edges[first..first + FEW], end - first);
            let mut wanted = (0..FEW).fold(0, |bits, n| bits | u32::from(few[n].0 != shunned) << n);
            wanted &= (1 << count.min(FEW)) - 1;
            while wanted != 0 {
                let (other, cost) = few[wanted.trailing_zeros() as usize % FEW];
                visit(other, cost)?;
                wanted &= wanted - 1;
            }
            if count <= FEW {
                return Ok(());
            }
            first += FEW;
        }
    }
}

/// A directed graph on the nodes `0..n`, with its edges listed both ways.
#[derive(Clone)]
pub struct Network<C> {
    pub outgoing: Adjacency<C>,
    pub incoming: Adjacency<C>,
    /// A range of costs that covers most edges.
    pub spread: Option<f64>,
}

impl<C: Cost> Network<C> {
    pub fn new(nodes: usize, edges: &[(u32, u32, C)]) -> Self {
        let sample = edges.iter().step_by(edges.len() / 256 + 1);
        let mut costs: Vec<f64> = sample.map(|edge| edge.2.to_f64()).collect();
        costs.sort_unstable_by(f64::total_cmp);
        Self {
            outgoing: Adjacency::new(nodes, edges.iter().copied()),
            incoming: Adjacency::new(nodes, edges.iter().map(|&(from, to, cost)| (to, from, cost))),
            spread: costs.get(costs.len() * 15 / 16).map(|cost| cost / 2.0),
        }
    }

    pub fn node_count(&self) -> usize {
        self.outgoing.firsts.len() - 1
    }

    pub fn costs(&self) -> impl Iterator<Item = C> {
        self.outgoing.edges[..self.edge_count()].iter().map(|&(_, cost)| cost)
    }

    pub fn edge_count(&self) -> usize {
        self.outgoing.edges.len() - FEW
    }
}
