//! Choosing hubs: greedily, by how many of a sample of shortest paths each would cover.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;

use num_traits::Float;

use super::labels::Tree;

/// The end of a list of members, or the parent of a root.
const NONE: u32 = u32::MAX;

/// A sample grows until its trees hold this many members for each node of the graph. As hubs cover
/// more paths the trees shrink, so later samples have more trees for the same work. A larger sample
/// ranks more accurately, and takes longer in proportion.
const MEMBERS_PER_NODE: usize = 6;

/// A sample has at least this many trees, if there are so many nodes. The first trees span the
/// graph, and a mere handful would favour the nodes near their roots.
const MIN_TREES: usize = 24;

/// Scores are fixed-point numbers with this many steps to a unit. Being integers, they can have
/// terms taken out again with no rounding.
const SCORE_SCALE: f32 = 16.0;

/// 2⁶⁴ divided by the golden ratio. Its multiples, modulo 2⁶⁴, spread evenly over that range.
const GOLDEN_STEP: u64 = 0x9E37_79B9_7F4A_7C15;

/// One node in one tree. Its links are places in [`Sample::members`].
#[derive(Clone, Copy)]
struct Member {
    node: u32,
    parent: u32,
    first_child: u32,
    next_sibling: u32,
    /// The same node in an earlier tree.
    same_node: u32,
    /// How many uncovered paths from the root pass through it.
    paths: u32,
}

/// What a node scores for lying on so many uncovered paths of one tree.
///
/// A node next to a root lies on a large share of that tree's paths without being central. The
/// square root makes it count for less than a node that lies on a fair share in many trees.
fn score_for(paths: u32) -> i64 {
    (Float::sqrt(paths as f32) * SCORE_SCALE) as i64
}

/// Shortest-path trees from a few roots, and how well each node would cover their paths.
pub struct Sample {
    members: Vec<Member>,
    /// For each node, its latest member, which heads the list of them all.
    latest: Vec<u32>,
    /// For each node, the sum of [`score_for`] over its members.
    scores: Vec<i64>,
    is_ranked: Vec<bool>,
    trees: usize,
    /// The roots of all samples so far, so that each sample has different ones.
    roots_tried: u64,
}

impl Sample {
    #[inline]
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

    /// How many roots this sample has given out.
    pub fn root_count(&self) -> usize {
        self.trees
    }

    /// The root of the next tree, unless the sample is large enough.
    pub fn next_root(&mut self) -> Option<u32> {
        let nodes = self.latest.len();
        if self.trees >= nodes
            || (self.trees >= MIN_TREES && self.members.len() >= MEMBERS_PER_NODE * nodes)
        {
            return None;
        }
        (self.trees, self.roots_tried) = (self.trees + 1, self.roots_tried + 1);
        // A fraction of one in 32 bits, scaled to the number of nodes.
        let fraction = self.roots_tried.wrapping_mul(GOLDEN_STEP) >> 32;
        Some(((fraction * nodes as u64) >> 32) as u32)
    }

    /// Adds a tree, and its paths to the scores of its nodes.
    #[inline]
    pub fn add(&mut self, tree: &Tree) {
        let first = self.members.len();
        for (number, tree_node) in (first as u32..).zip(tree) {
            let same_node = core::mem::replace(&mut self.latest[tree_node.node as usize], number);
            let parent = Some(first as u32 + tree_node.parent)
                .filter(|&parent| parent != number)
                .unwrap_or(NONE);
            self.members.push(Member {
                node: tree_node.node,
                parent,
                first_child: NONE,
                next_sibling: NONE,
                same_node,
                paths: 1,
            });
        }
        // Children come after their parents, so going backwards sums each subtree before its root.
        for number in (first..self.members.len()).rev() {
            let Member { node, parent, paths, .. } = self.members[number];
            self.scores[node as usize] += score_for(paths);
            if let Some(parent) = self.members.get_mut(parent as usize) {
                parent.paths += paths;
                let sibling = core::mem::replace(&mut parent.first_child, number as u32);
                self.members[number].next_sibling = sibling;
            }
        }
    }

    /// Up to `count` more nodes, each the one that covers the most of what the others leave.
    #[inline]
    pub fn most_central(&mut self, count: usize) -> Vec<u32> {
        let unranked = (0..).zip(&self.scores).filter(|&(node, _)| !self.is_ranked[node as usize]);
        let mut best: BinaryHeap<(i64, u32)> =
            unranked.map(|(node, &score)| (score, node)).collect();
        let mut chosen = Vec::new();
        while chosen.len() < count
            && let Some((score, node)) = best.pop()
        {
            // Scores only fall, so the heap is updated lazily: a stale entry goes back in.
            if score > self.scores[node as usize] {
                best.push((self.scores[node as usize], node));
            } else {
                self.cover(node);
                chosen.push(node);
            }
        }
        chosen
    }

    /// Takes the paths through a node out of every tree. Its ancestors lose those paths, and it and
    /// its descendants lose all of theirs.
    #[inline]
    fn cover(&mut self, node: u32) {
        self.is_ranked[node as usize] = true;
        let (mut number, mut below) = (self.latest[node as usize], Vec::new());
        while let Some(&Member { mut parent, paths, same_node, .. }) =
            self.members.get(number as usize)
        {
            while paths > 0 && parent != NONE {
                parent = self.remove_paths(parent, paths).parent;
            }
            below.extend((paths > 0).then_some(number));
            while let Some(lost) = below.pop() {
                let mut child =
                    self.remove_paths(lost, self.members[lost as usize].paths).first_child;
                while let Some(member) = self.members.get(child as usize) {
                    below.extend((member.paths > 0).then_some(child));
                    child = member.next_sibling;
                }
            }
            number = same_node;
        }
    }

    /// Takes some paths from a member, and from its node's score. Gives the member as it then is.
    fn remove_paths(&mut self, number: u32, paths: u32) -> Member {
        let member = &mut self.members[number as usize];
        self.scores[member.node as usize] +=
            score_for(member.paths - paths) - score_for(member.paths);
        member.paths -= paths;
        *member
    }
}
