//! A search that only goes up the elimination tree, and so needs no queue.

use alloc::vec::Vec;

use super::arcs::{Arcs, Node, way};
use super::order::NONE;
use super::weight::{LANES, Weight, relax_all};

/// A supernode of fewer rows is not worth gathering its heads' costs into a vector.
const DENSE_ROWS: u16 = 3;

/// The costs from one node to its ancestors or, against the arcs, from them to it.
#[derive(Clone)]
pub struct Climb<W> {
    /// By depth.
    pub costs: Vec<W>,
    /// The ancestors that have been left, by depth.
    ranks: Vec<u32>,
    /// The costs of a supernode's heads, in the order of its rows.
    front: Vec<W>,
    /// The next node to leave, or [`NONE`].
    pub at: u32,
}

impl<W> Default for Climb<W> {
    fn default() -> Self {
        Self { costs: Vec::new(), ranks: Vec::new(), front: Vec::new(), at: NONE }
    }
}

impl<W: Copy + PartialOrd> Climb<W> {
    #[inline]
    pub fn begin<C>(&mut self, arcs: &Arcs, rank: u32)
    where
        W: Weight<C>,
    {
        self.costs.clear();
        self.costs.resize(arcs.nodes[rank as usize].depth as usize, W::INFINITE);
        self.costs.push(W::ZERO);
        self.ranks.resize(arcs.height, NONE);
        self.front.resize(arcs.height + LANES, W::INFINITE);
        self.at = rank;
    }

    /// Climbs all the way from `rank`.
    pub fn run<C>(&mut self, arcs: &Arcs, weights: &[W], rank: u32)
    where
        W: Weight<C>,
    {
        self.begin(arcs, rank);
        while self.at != NONE {
            self.step(arcs, weights, W::INFINITE);
        }
    }

    /// Leaves the rest of a supernode, but none of its nodes that costs `limit` or more.
    #[inline]
    pub fn step<C>(&mut self, arcs: &Arcs, weights: &[W], limit: W)
    where
        W: Weight<C>,
    {
        let Self { costs, ranks, front, at } = self;
        let node @ Node { run, .. } = arcs.nodes[*at as usize];
        let (depth, depths) = (node.depth as usize, &arcs.depths[node.row()]);
        if run < DENSE_ROWS {
            let base = costs[depth];
            if base < limit {
                for (&head, &weight) in depths.iter().zip(&weights[node.row()]) {
                    relax_all(&mut costs[head as usize..][..1], base, &[weight]);
                }
            }
            ranks[depth] = core::mem::replace(at, node.parent);
            return;
        }
        front.iter_mut().zip(depths).for_each(|(cost, &head)| *cost = costs[head as usize]);
        let (mut first, mut degree) = (node.first as usize, depths.len());
        front[degree] = costs[depth];
        for member in 0..run as usize {
            // Each node is the last head of the one before. What the vectors write beyond its own
            // heads falls on nodes that have been left.
            let base = front[degree];
            (costs[depth - member], ranks[depth - member]) = (base, *at + member as u32);
            if base < limit {
                let width = degree.next_multiple_of(LANES);
                let vectors = front[..width].as_chunks_mut::<LANES>().0.iter_mut();
                for (least, weights) in
                    vectors.zip(weights[first..first + width].as_chunks::<LANES>().0)
                {
                    let mut lanes = *least;
                    relax_all(&mut lanes, base, weights);
                    *least = lanes;
                }
            }
            (first, degree) = (first + degree, degree.wrapping_sub(1));
        }
        let beyond = &depths[..degree.wrapping_add(1)];
        beyond.iter().zip(&*front).for_each(|(&head, &cost)| costs[head as usize] = cost);
        *at = arcs.nodes[*at as usize + run as usize - 1].parent;
    }

    /// Appends the ways by which the ancestor at `depth` got its cost, from there down.
    ///
    /// They are found again by their sums, which is quicker than recording each improvement.
    pub fn trace<C>(
        &self,
        arcs: &Arcs,
        (weights, direction): (&[W], usize),
        mut depth: usize,
        ways: &mut Vec<u32>,
    ) where
        W: Weight<C>,
    {
        let mut place = 0;
        for below in depth + 1..self.costs.len() {
            let row = arcs.nodes[self.ranks[below] as usize].row();
            let depths = &arcs.depths[row.clone()];
            // Within a supernode, a head keeps its place.
            if depths.get(place).is_none_or(|&head| head as usize != depth) {
                place = depths.partition_point(|&head| (head as usize) < depth);
            }
            debug_assert_eq!(
                depths[place] as usize, depth,
                "every node from the true predecessor up has this head"
            );
            if self.costs[below].plus(weights[row.start + place]) == self.costs[depth] {
                ways.push(way(row.start + place, direction));
                depth = below;
            }
        }
    }

    /// The ranks of the nodes whose costs a finished climb holds.
    pub fn ancestors(&self) -> &[u32] {
        &self.ranks[..self.costs.len()]
    }

    /// Whether a sum may have been lost for being too large.
    pub fn may_have_overflowed<C>(&self) -> bool
    where
        W: Weight<C>,
    {
        self.costs.iter().any(|cost| cost.is_near_ceiling())
    }
}
