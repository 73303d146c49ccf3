//! The costs between many sources and many targets.
//!
//! Each target climbs once, and leaves its cost in a *bucket* at every ancestor. Each source then
//! climbs once, and reads the buckets of its own. Sorted by rank, the targets under any one node are
//! consecutive, so a bucket is a plain row of weights.

use alloc::vec;
use alloc::vec::Vec;

use hashbrown::HashMap;

use super::arcs::{Arcs, DOWN, UP};
use super::climb::Climb;
use super::engine::Engine;
use super::weight::{Weight, relax_all};
use crate::{Cost, SearchError};

struct Bucket<W> {
    /// The place, in order of rank, of the first target under the node.
    first: usize,
    costs: Vec<W>,
}

impl<C: Cost, W: Weight<C>> Engine<C, W> {
    /// A row for each source. `flood` gives the row of a source, by its place, where the hierarchy cannot.
    pub fn matrix(
        &self,
        arcs: &Arcs,
        (sources, targets): (&[u32], &[u32]),
        flood: impl Fn(usize) -> Result<Vec<Option<C>>, SearchError>,
    ) -> Result<Vec<Vec<Option<C>>>, SearchError> {
        // The rank of each node with its place in the list, in order of rank.
        let by_rank = |nodes: &[u32]| {
            let mut ranks: Vec<(u32, usize)> =
                nodes.iter().map(|&node| arcs.ranks[node as usize]).zip(0..).collect();
            ranks.sort_unstable();
            ranks
        };
        let sorted = by_rank(targets);
        let (mut climb, mut buckets) = (Climb::default(), HashMap::<u32, Bucket<W>>::new());
        let (mut places, mut may_overflow) = (vec![0; targets.len()], self.prices.may_overflow());
        for (first, &(rank, column)) in sorted.iter().enumerate() {
            climb.run(arcs, &self.prices.weights[DOWN], rank);
            (places[column], may_overflow) = (first, may_overflow || climb.may_have_overflowed());
            for (ancestor, &cost) in climb.ancestors().iter().zip(&climb.costs) {
                buckets
                    .entry(*ancestor)
                    .or_insert_with(|| Bucket { first, costs: Vec::new() })
                    .costs
                    .push(cost);
            }
        }

        // In order of rank, a source finds most of its rows and buckets still in the cache.
        let (mut matrix, mut totals) =
            (vec![Vec::new(); sources.len()], vec![W::INFINITE; targets.len()]);
        for (rank, row) in by_rank(sources) {
            climb.run(arcs, &self.prices.weights[UP], rank);
            totals.fill(W::INFINITE);
            for (ancestor, &cost) in climb.ancestors().iter().zip(&climb.costs) {
                // Under a node that has no target, no other has one.
                let Some(bucket) = buckets.get(ancestor) else { break };
                relax_all(&mut totals[bucket.first..], cost, &bucket.costs);
            }
            let is_sure = !may_overflow && !climb.may_have_overflowed();
            let mut is_known = true;
            let costs = Vec::from_iter(places.iter().map(|&place| {
                let is_finite = totals[place] < W::INFINITE;
                let cost = totals[place].cost().filter(|_| is_finite);
                is_known &= cost.is_some() || (is_sure && !is_finite);
                cost
            }));
            matrix[row] = if is_known { costs } else { flood(row)? };
        }
        Ok(matrix)
    }
}
