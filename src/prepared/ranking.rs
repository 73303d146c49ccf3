//! Choosing hubs: greedily, by how many of a sample of shortest paths each would cover.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;

use num_traits::Float;

use super::labels::Tree;

const NONE: u32 = u32::MAX;

/// How many times over a sample's trees would hold every node.
const DEPTH: usize = 6;
const FEWEST_TREES: usize = 24;

/// One node in one tree.
#[derive(Clone, Copy)]
struct Member {
    node: u32,
    parent: u32,
    first_child: u32,
    next_sibling: u32,
    /// The same node in an earlier tree.
    twin: u32,
    /// How many uncovered paths from the root pass through it.
    paths: u32,
}

/// What covering some paths of one tree is worth. It grows slowly, or nodes that merely lie near
/// a sampled root would win.
fn worth(paths: u32) -> i64 {
    (Float::sqrt(paths as f32) * 16.0) as i64
}

pub struct Sample {
    members: Vec<Member>,
    /// For each node, its latest member.
    latest: Vec<u32>,
    scores: Vec<i64>,
    is_ranked: Vec<bool>,
    trees: usize,
    roots_tried: u64,
}

impl Sample {
    pub fn new(nodes: usize) -> Self {
        let (latest, scores, is_ranked) = (vec![NONE; nodes], vec![0; nodes], vec![false; nodes]);
        Self { members: Vec::new(), latest, scores, is_ranked, trees: 0, roots_tried: 0 }
    }

    pub fn clear(&mut self) {
        self.members.clear();
        self.latest.fill(NONE);
        self.scores.fill(0);
        self.trees = 0;
    }

    /// The root of the next tree and how many came before it, unless the sample is large enough.
    pub fn next_root(&mut self) -> Option<(u32, usize)> {
        let nodes = self.latest.len();
        if self.trees >= nodes
            || (self.trees >= FEWEST_TREES && self.members.len() >= DEPTH * nodes)
        {
            return None;
        }
        (self.trees, self.roots_tried) = (self.trees + 1, self.roots_tried + 1);
        // Multiples of the golden ratio spread evenly over the nodes.
        let fraction = self.roots_tried.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        Some((((fraction * nodes as u64) >> 32) as u32, self.trees))
    }

    pub fn add(&mut self, tree: &Tree) {
        let first = self.members.len();
        for (number, twig) in (first as u32..).zip(tree) {
            let twin = core::mem::replace(&mut self.latest[twig.node as usize], number);
            let parent =
                Some(first as u32 + twig.parent).filter(|&parent| parent != number).unwrap_or(NONE);
            self.members.push(Member {
                node: twig.node,
                parent,
                first_child: NONE,
                next_sibling: NONE,
                twin,
                paths: 1,
            });
        }
        for number in (first..self.members.len()).rev() {
            let Member { node, parent, paths, .. } = self.members[number];
            self.scores[node as usize] += worth(paths);
            if let Some(parent) = self.members.get_mut(parent as usize) {
                parent.paths += paths;
                let sibling = core::mem::replace(&mut parent.first_child, number as u32);
                self.members[number].next_sibling = sibling;
            }
        }
    }

    /// Up to `count` more nodes, each the one that covers the most of what the others leave.
    pub fn most_central(&mut self, count: usize) -> Vec<u32> {
        let unranked = (0..).zip(&self.scores).filter(|&(node, _)| !self.is_ranked[node as usize]);
        let mut best: BinaryHeap<(i64, u32)> =
            unranked.map(|(node, &score)| (score, node)).collect();
        let mut chosen = Vec::new();
        while chosen.len() < count
            && let Some((score, node)) = best.pop()
        {
            if score > self.scores[node as usize] {
                best.push((self.scores[node as usize], node));
            } else {
                self.cover(node);
                chosen.push(node);
            }
        }
        chosen
    }

    /// Takes the paths through a node out of every tree.
    fn cover(&mut self, node: u32) {
        self.is_ranked[node as usize] = true;
        let (mut number, mut below) = (self.latest[node as usize], Vec::new());
        while let Some(&Member { mut parent, paths, twin, .. }) = self.members.get(number as usize)
        {
            while paths > 0 && parent != NONE {
                parent = self.lose(parent, paths).parent;
            }
            below.extend((paths > 0).then_some(number));
            while let Some(lost) = below.pop() {
                let mut child = self.lose(lost, self.members[lost as usize].paths).first_child;
                while let Some(member) = self.members.get(child as usize) {
                    below.extend((member.paths > 0).then_some(child));
                    child = member.next_sibling;
                }
            }
            number = twin;
        }
    }

    fn lose(&mut self, number: u32, paths: u32) -> Member {
        let member = &mut self.members[number as usize];
        self.scores[member.node as usize] += worth(member.paths - paths) - worth(member.paths);
        member.paths -= paths;
        *member
    }
}
