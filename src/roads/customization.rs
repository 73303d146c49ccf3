//! The weights of a hierarchy's arcs under one set of costs.
//!
//! An arc's weight is that of the cheapest path between its ends through lower nodes. That is an edge,
//! or two arcs by way of one lower node: a *lower triangle*. So the rows are priced from the bottom up,
//! and after an edit only those are priced again that lie over a row that changed.

use alloc::collections::BTreeSet;
use alloc::vec;
use alloc::vec::Vec;
use core::marker::PhantomData;
use core::ops::Range;

use super::arcs::{Arcs, DOWN, Triangles, UP, way};
use super::weight::{LANES, Weight};
use crate::Cost;

/// Rows of up to this many triangles, from a single node, are not worth a vector.
const FEW_TRIANGLES: u16 = 4;

/// What a way along an arc stands for: two other ways, or an edge.
#[derive(Clone, Copy, Default)]
pub struct Via {
    /// The first way, or [`EDGE`](Self::EDGE) or [`FREE_EDGE`](Self::FREE_EDGE).
    pub first: u32,
    /// The second way, or the graph's number for the node that the edge leads to.
    pub second: u32,
}

impl Via {
    pub const EDGE: u32 = u32::MAX - 1;
    pub const FREE_EDGE: u32 = u32::MAX;
}

#[derive(Clone)]
pub struct Customization<C, W> {
    /// By direction and arc, and padded so that a vector may begin at any arc.
    pub weights: [Vec<W>; 2],
    /// By way. Those of infinite ways mean nothing.
    pub vias: Vec<Via>,
    /// The arcs whose weights, or whose edges' costs, are near the ceiling or beyond it.
    crowded: BTreeSet<usize>,
    /// No edge that costs anything costs less than this.
    pub least_edge: W,
    cost: PhantomData<fn() -> C>,
}

impl<C: Cost, W: Weight<C>> Customization<C, W> {
    /// One that has yet to be [priced](Self::price_all).
    pub fn blank(arcs: &Arcs) -> Self {
        Self {
            weights: [(); 2].map(|()| vec![W::INFINITE; arcs.heads.len() + LANES]),
            vias: vec![Via::default(); 2 * arcs.heads.len()],
            crowded: BTreeSet::new(),
            least_edge: W::INFINITE,
            cost: PhantomData,
        }
    }

    pub fn price_all(&mut self, arcs: &Arcs, costs: &[Option<C>]) {
        (self.crowded, self.least_edge) = (BTreeSet::new(), W::INFINITE);
        self.reset_rows(arcs, costs, 0..arcs.nodes.len(), 0..arcs.heads.len());
        let mut places = vec![0; arcs.height];
        (0..arcs.nodes.len()).for_each(|rank| self.relax_row(arcs, rank, &mut places));
        self.check_room(0..arcs.heads.len());
    }

    /// Catches up with edits to the edges of the `stale` rows.
    pub fn price_again(&mut self, arcs: &Arcs, costs: &[Option<C>], mut stale: BTreeSet<u32>) {
        let (mut places, mut old) = (vec![0; arcs.height], Vec::new());
        while let Some(rank) = stale.pop_first().map(|rank| rank as usize) {
            let row = arcs.nodes[rank].row();
            old.clear();
            old.extend(row.clone().map(|arc| self.both_ways(arc)));
            while let Some(&arc) = self.crowded.range(row.clone()).next() {
                self.crowded.remove(&arc);
            }
            self.reset_rows(arcs, costs, rank..rank + 1, row.clone());
            self.relax_row(arcs, rank, &mut places);
            self.check_room(row.clone());
            // A triangle of two arcs lies under the row of the lower of their heads.
            if let Some(highest) =
                row.clone().zip(&old).position(|(arc, old)| self.both_ways(arc) != *old)
            {
                stale.extend(&arcs.heads[row][highest.max(1)..]);
            }
        }
    }

    fn both_ways(&self, arc: usize) -> [W; 2] {
        [self.weights[UP][arc], self.weights[DOWN][arc]]
    }

    /// Gives the arcs of some `ranks`, which are `row`, the weights of the graph's own edges.
    fn reset_rows(
        &mut self,
        arcs: &Arcs,
        costs: &[Option<C>],
        ranks: Range<usize>,
        row: Range<usize>,
    ) {
        self.weights.iter_mut().for_each(|weights| weights[row.clone()].fill(W::INFINITE));
        for input in arcs.inputs.of(ranks) {
            let Some(cost) = costs[input.edge as usize] else { continue };
            let Some(weight) = W::of(cost) else {
                self.crowded.insert(input.way as usize / 2);
                continue;
            };
            let is_free = weight == W::ZERO;
            if weight < self.least_edge && !is_free {
                self.least_edge = weight;
            }
            let least = &mut self.weights[input.way as usize % 2][input.way as usize / 2];
            if weight < *least {
                let first = if is_free { Via::FREE_EDGE } else { Via::EDGE };
                (*least, self.vias[input.way as usize]) =
                    (weight, Via { first, second: input.end });
            }
        }
    }

    fn check_room(&mut self, row: Range<usize>) {
        for weights in &self.weights {
            // There is nearly always none, which a fold without branches finds soonest.
            if weights[row.clone()].iter().fold(false, |any, weight| any | weight.is_near_ceiling())
            {
                self.crowded.extend(row.clone().filter(|&arc| weights[arc].is_near_ceiling()));
            }
        }
    }

    /// Whether an infinite weight may stand for a path whose cost is merely too large.
    pub fn may_overflow(&self) -> bool {
        !self.crowded.is_empty()
    }

    /// Lowers a node's arcs by their lower triangles. `places` is room for an arc at each depth.
    #[inline(always)]
    fn relax_row(&mut self, arcs: &Arcs, rank: usize, places: &mut [u32]) {
        let all = arcs.triangles.of(rank..rank + 1);
        if all.is_empty() {
            return;
        }
        let row = arcs.nodes[rank].row();
        (row.start as u32..)
            .zip(&arcs.depths[row])
            .for_each(|(arc, &depth)| places[depth as usize] = arc);
        for triangles in all {
            let (first, place) = (triangles.first as usize, triangles.place as usize);
            let targets = arcs.depths[first..first + place]
                .iter()
                .map(|&depth| places[depth as usize] as usize);
            if triangles.rows == 1 && triangles.place <= FEW_TRIANGLES {
                let [up, down] = self.both_ways(first + place);
                for (far, target) in (first..).zip(targets) {
                    let [far_up, far_down] = self.both_ways(far);
                    self.offer(
                        [down.plus(far_up), far_down.plus(up)],
                        target,
                        [first; 2],
                        (place, far - first),
                    );
                }
                continue;
            }
            let (mut sums, mut rows) = ([[W::INFINITE; LANES]; 2], [[0; LANES]; 2]);
            for (far, target) in targets.enumerate() {
                let lane = far % LANES;
                if lane == 0 {
                    (sums[UP], rows[UP]) = self.best_rows(triangles, far, UP);
                    (sums[DOWN], rows[DOWN]) = self.best_rows(triangles, far, DOWN);
                }
                self.offer(
                    sums.each_ref().map(|sums| sums[lane]),
                    target,
                    rows.each_ref().map(|rows| rows[lane] as usize),
                    (place, far),
                );
            }
        }
    }

    /// For each of the heads from place `far` on, the cheapest triangle and its row's first arc.
    #[inline(always)]
    fn best_rows(
        &self,
        triangles: &Triangles,
        far: usize,
        direction: usize,
    ) -> ([W; LANES], [u32; LANES]) {
        let (mut sums, mut rows) = ([W::INFINITE; LANES], [0; LANES]);
        let mut first = triangles.first as usize;
        for member in 0..triangles.rows {
            let near = self.weights[1 - direction][first + triangles.place as usize];
            let weights = &self.weights[direction][first + far..][..LANES];
            for lane in 0..LANES {
                let sum = near.plus(weights[lane]);
                let is_less = sum < sums[lane];
                sums[lane] = if is_less { sum } else { sums[lane] };
                rows[lane] = if is_less { first as u32 } else { rows[lane] };
            }
            first += (triangles.degree - member) as usize;
        }
        (sums, rows)
    }

    /// Offers each way of the arc `target` a triangle: the arcs at two places of one of `rows`.
    #[inline(always)]
    fn offer(
        &mut self,
        sums: [W; 2],
        target: usize,
        rows: [usize; 2],
        (near, far): (usize, usize),
    ) {
        for (direction, from, to) in [(UP, near, far), (DOWN, far, near)] {
            let (least, via) = (
                &mut self.weights[direction][target],
                &mut self.vias[way(target, direction) as usize],
            );
            let offered = Via {
                first: way(rows[direction] + from, DOWN),
                second: way(rows[direction] + to, UP),
            };
            let is_less = sums[direction] < *least;
            *least = core::hint::select_unpredictable(is_less, sums[direction], *least);
            *via = core::hint::select_unpredictable(is_less, offered, *via);
        }
    }

    pub fn memory(&self) -> usize {
        2 * size_of_val(&self.weights[UP][..]) + size_of_val(&self.vias[..])
    }
}
