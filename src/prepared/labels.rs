//! Finished hub labels, stored flat.
//!
//! A node's label lists some *hubs* with its cost to or from each, such that any two nodes have
//! a hub in common on a shortest path between them.

use alloc::vec::Vec;
use core::ops::Range;

/// A node of one hub's shortest-path tree, which is kept so that queries can give paths.
#[derive(Clone, Copy, Default)]
pub struct TreeNode {
    /// The node of the graph.
    pub node: u32,
    /// The place in the same list of the tree node one edge nearer the hub. The hub's is its own.
    pub parent: u32,
}

/// One shortest-path tree, in which parents come before their children.
pub type Tree = [TreeNode];

/// The graph's nodes from the one at place `first` in `trees` up to its hub, both included.
#[inline]
pub fn way_to_hub(trees: &[TreeNode], first: u32) -> impl Iterator<Item = u32> {
    let nearer =
        |&place: &u32| Some(trees[place as usize].parent).filter(|&parent| parent != place);
    core::iter::successors(Some(first), nearer).map(|place| trees[place as usize].node)
}

/// The two labels of every node of a directed graph.
#[derive(Clone)]
pub struct DirectedLabels<C> {
    /// Costs from each node to its hubs.
    pub forward: Labels<C>,
    /// Costs to each node from its hubs.
    pub backward: Labels<C>,
}

/// Every node's label in one direction.
#[derive(Clone)]
pub struct Labels<C> {
    /// Where each node's entries begin, and then where the last node's end.
    pub offsets: Vec<u32>,
    /// Each label's hubs, by rank, in rising order.
    pub hubs: Vec<u32>,
    pub costs: Vec<C>,
    /// For each entry, the place in `trees` of its node in the tree of its hub.
    pub tree_places: Vec<u32>,
    /// Every hub's tree, one after another.
    pub trees: Vec<TreeNode>,
}

impl<C> Labels<C> {
    /// The bytes that one entry takes.
    pub const ENTRY_SIZE: usize = 2 * size_of::<u32>() + size_of::<C>() + size_of::<TreeNode>();

    #[inline(always)]
    pub fn entries(&self, node: u32) -> Range<usize> {
        self.offsets[node as usize] as usize..self.offsets[node as usize + 1] as usize
    }

    #[inline(always)]
    pub fn of(&self, node: u32) -> (&[u32], &[C]) {
        (&self.hubs[self.entries(node)], &self.costs[self.entries(node)])
    }

    /// The nodes from an entry's own to its hub.
    #[inline]
    pub fn way_to_hub(&self, entry: usize) -> impl Iterator<Item = u32> {
        way_to_hub(&self.trees, self.tree_places[entry])
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.offsets[..]) + self.hubs.len() * Self::ENTRY_SIZE
    }
}
