//! Which nodes of a directed graph can reach which.

use alloc::vec;
use alloc::vec::Vec;

use hashbrown::HashSet;

use super::{Adjacency, Csr};

/// A graph with each strongly connected component made one node. What is left has no cycle, and is
/// usually tiny.
pub struct Condensation {
    /// The number of each node's component. No edge leads to a lower one.
    components: Vec<u32>,
    between: Adjacency<u8>,
}

impl Condensation {
    /// Kosaraju's algorithm, on the nodes `0..count`.
    #[inline]
    pub fn new(count: usize, edges: &[(u32, u32)]) -> Self {
        let csr =
            Csr::new(count, &Vec::from_iter(edges.iter().map(|&(from, to)| (from, to, 0_u8))));
        let (mut components, mut found, mut stack) = (vec![u32::MAX; count], 0, Vec::new());
        for root in finishing_order(&csr).into_iter().rev() {
            if components[root as usize] != u32::MAX {
                continue;
            }
            stack.push(root);
            while let Some(node) = stack.pop() {
                if components[node as usize] == u32::MAX {
                    components[node as usize] = found;
                    stack.extend(csr.incoming.of(node).iter().map(|&(before, _)| before));
                }
            }
            found += 1;
        }
        let ends =
            edges.iter().map(|edge| (components[edge.0 as usize], components[edge.1 as usize], 0));
        let mut between = Vec::from_iter(ends.filter(|(from, to, _)| from != to));
        between.sort_unstable();
        between.dedup();
        Self { components, between: Csr::new(found as usize, &between).outgoing }
    }

    #[inline]
    pub fn component(&self, node: u32) -> u32 {
        self.components[node as usize]
    }

    /// The components that can be reached from some of `nodes`, their own included.
    #[inline]
    pub fn reachable_from(&self, nodes: impl Iterator<Item = u32>) -> HashSet<u32> {
        let (mut reached, mut stack) =
            (HashSet::new(), Vec::from_iter(nodes.map(|n| self.component(n))));
        while let Some(component) = stack.pop() {
            if reached.insert(component) {
                stack.extend(self.between.of(component).iter().map(|&(next, _)| next));
            }
        }
        reached
    }
}

/// The nodes in the order in which a depth-first search finishes with them.
#[inline]
fn finishing_order(csr: &Csr<u8>) -> Vec<u32> {
    let (mut is_seen, mut order, mut stack) =
        (vec![false; csr.node_count()], Vec::new(), Vec::new());
    let mut is_new = |node: u32| !core::mem::replace(&mut is_seen[node as usize], true);
    for root in 0..csr.node_count() as u32 {
        stack.extend(is_new(root).then(|| (root, csr.outgoing.of(root).iter())));
        while let Some((node, edges)) = stack.last_mut() {
            match edges.find(|&&(next, _)| is_new(next)) {
                Some(&(next, _)) => stack.push((next, csr.outgoing.of(next).iter())),
                None => {
                    order.push(*node);
                    stack.pop();
                }
            }
        }
    }
    order
}
