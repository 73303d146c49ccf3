//! A graph without directions, costs, loops or parallel edges, which is all that an order depends on.

use alloc::vec;
use alloc::vec::Vec;

use crate::graph::Adjacency;

/// No node, number or distance.
pub const NONE: u32 = u32::MAX;

/// Nodes numbered from 0, each of which stands for one of a larger graph.
pub struct Undirected {
    offsets: Vec<u32>,
    neighbors: Vec<u32>,
    /// Each node's number in the larger graph.
    pub names: Vec<u32>,
}

impl Undirected {
    #[inline]
    pub fn new(count: usize, ends: &[[u32; 2]]) -> Self {
        let both_ways = ends.iter().flat_map(|&[a, b]| [(a, b, 0_u8), (b, a, 0)]);
        let edges = Adjacency::new(count, both_ways);
        Self::simple(Vec::from_iter(0..count as u32), |node, list| {
            list.extend(edges.of(node).iter().map(|edge| edge.0))
        })
    }

    /// `gather` lists the neighbours of each node in turn, and may repeat them or list the node.
    pub fn simple(names: Vec<u32>, mut gather: impl FnMut(u32, &mut Vec<u32>)) -> Self {
        let (mut offsets, mut neighbors) = (vec![0], Vec::new());
        let (mut listed_for, mut list) = (vec![NONE; names.len()], Vec::new());
        for node in 0..names.len() as u32 {
            gather(node, &mut list);
            listed_for[node as usize] = node;
            let is_new =
                |&other: &u32| core::mem::replace(&mut listed_for[other as usize], node) != node;
            neighbors.extend(list.drain(..).filter(is_new));
            offsets.push(neighbors.len() as u32);
        }
        Self { offsets, neighbors, names }
    }

    /// The graph of some `nodes` alone. `numbers` has their places in that list, and [`NONE`] for
    /// any other node that is next to them.
    #[inline]
    pub fn part(&self, nodes: &[u32], numbers: &[u32]) -> Self {
        let (mut offsets, mut neighbors) = (Vec::with_capacity(nodes.len() + 1), Vec::new());
        offsets.push(0);
        for &node in nodes {
            let renumbered = self.of(node).iter().map(|&other| numbers[other as usize]);
            neighbors.extend(renumbered.filter(|&number| number != NONE));
            offsets.push(neighbors.len() as u32);
        }
        Self { offsets, neighbors, names: self.names_of(nodes).collect() }
    }

    pub fn names_of(&self, nodes: &[u32]) -> impl Iterator<Item = u32> {
        nodes.iter().map(|&node| self.names[node as usize])
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.names.len()
    }

    #[inline(always)]
    pub fn of(&self, node: u32) -> &[u32] {
        &self.neighbors
            [self.offsets[node as usize] as usize..self.offsets[node as usize + 1] as usize]
    }

    /// A breadth-first search over the nodes whose `steps` are [`NONE`]. It writes those, and lists
    /// the nodes at the start of `queue`, which must be longer than the graph. Gives their number.
    pub fn spread_from(&self, root: u32, steps: &mut [u32], queue: &mut [u32]) -> usize {
        (steps[root as usize], queue[0]) = (0, root);
        let (mut next, mut end) = (0, 1);
        while next < end {
            let (node, further) = (queue[next], steps[queue[next] as usize] + 1);
            // Whether a neighbour is new cannot be predicted, so this has no branch.
            for &other in self.of(node) {
                let old = steps[other as usize];
                (steps[other as usize], queue[end]) = (old.min(further), other);
                end += usize::from(old == NONE);
            }
            next += 1;
        }
        end
    }
}
