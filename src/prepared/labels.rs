//! Finished hub labels, stored flat.
//!
//! A node's label lists some *hubs* with its cost to or from each, such that any two nodes have
//! a hub in common on a shortest path between them.

use alloc::vec::Vec;
use core::ops::Range;

/// One step in the tree of paths of one hub.
#[derive(Clone, Copy, Default)]
pub struct Twig {
    pub node: u32,
    /// The twig that is one edge nearer the hub. The hub's is its own.
    pub parent: u32,
}

/// A search's tree: each node with the place of its parent in the list, parents first.
pub type Tree = [Twig];

/// The nodes from a twig's own to its hub.
#[inline]
pub fn way_to_hub(twigs: &[Twig], first: u32) -> impl Iterator<Item = u32> {
    let nearer = |&twig: &u32| Some(twigs[twig as usize].parent).filter(|&parent| parent != twig);
    core::iter::successors(Some(first), nearer).map(|twig| twigs[twig as usize].node)
}

/// Every node's label in one direction.
#[derive(Clone)]
pub struct Labels<C> {
    pub firsts: Vec<u32>,
    /// Each label's hubs, by rank, in rising order.
    pub hubs: Vec<u32>,
    pub costs: Vec<C>,
    /// For each entry, the twig of its node in the tree of its hub.
    pub twig_of: Vec<u32>,
    pub twigs: Vec<Twig>,
}

impl<C> Labels<C> {
    /// The bytes that one entry takes.
    pub const ENTRY_SIZE: usize = 2 * size_of::<u32>() + size_of::<C>() + size_of::<Twig>();

    #[inline(always)]
    pub fn entries(&self, node: u32) -> Range<usize> {
        self.firsts[node as usize] as usize..self.firsts[node as usize + 1] as usize
    }

    #[inline(always)]
    pub fn of(&self, node: u32) -> (&[u32], &[C]) {
        (&self.hubs[self.entries(node)], &self.costs[self.entries(node)])
    }

    /// The nodes from an entry's own to its hub.
    #[inline]
    pub fn way_to_hub(&self, entry: usize) -> impl Iterator<Item = u32> {
        way_to_hub(&self.twigs, self.twig_of[entry])
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.firsts[..]) + self.hubs.len() * Self::ENTRY_SIZE
    }
}
