//! Ordering by least degree: for dead ends and chains first, and for the smallest parts last.

use alloc::vec;
use alloc::vec::Vec;

use super::undirected::{NONE, Undirected};
use crate::bit_set::set_bits;

/// The most nodes of a part that [`order_small`] takes. Cutting a part this small gains little.
pub const SMALL_PART: usize = 32;

/// Rounds of [`peel`] go on while they remove more than one node in so many.
const WORTHWHILE_SHARE: usize = 16;

/// Appends to `order` the nodes of at most two neighbours, and gives the graph that is left without them.
///
/// Removing a node joins its neighbours to each other. No two that go in one round are neighbours,
/// so a chain is halved each time, and its elimination tree is shallow.
#[inline]
pub fn peel(mut graph: Undirected, order: &mut Vec<u32>) -> Undirected {
    loop {
        let (count, mut is_beside_removed) = (graph.len(), vec![false; graph.len()]);
        let mut numbers = vec![0; count];
        for degree in 1..=2 {
            for node in 0..count {
                let neighbors = graph.of(node as u32);
                if neighbors.len().max(1) == degree && !is_beside_removed[node] {
                    numbers[node] = NONE;
                    order.push(graph.names[node]);
                    neighbors.iter().for_each(|&other| is_beside_removed[other as usize] = true);
                }
            }
        }
        let kept = Vec::from_iter((0..count as u32).filter(|&node| numbers[node as usize] != NONE));
        (0..).zip(&kept).for_each(|(number, &node)| numbers[node as usize] = number);
        graph = Undirected::simple(graph.names_of(&kept).collect(), |node, list| {
            for &other in graph.of(kept[node as usize]) {
                match numbers[other as usize] {
                    NONE => {
                        list.extend(graph.of(other).iter().map(|&beyond| numbers[beyond as usize]))
                    }
                    number => list.push(number),
                }
            }
        });
        if count - kept.len() <= count / WORTHWHILE_SHARE {
            return graph;
        }
    }
}

/// Sorts a few nodes of `whole` so that each has the fewest neighbours when its turn comes.
#[inline]
pub fn order_small(whole: &Undirected, part: &mut [u32]) {
    const MOST_SEEN: usize = u128::BITS as usize;
    // A bit for each node of the part, and then for as many of those around it as fit.
    let (mut seen, mut neighbors) = (Vec::with_capacity(MOST_SEEN), [0_u128; SMALL_PART]);
    seen.extend_from_slice(part);
    for (&node, bits) in part.iter().zip(&mut neighbors) {
        for &other in whole.of(node) {
            let place = seen.iter().position(|&known| known == other).unwrap_or(seen.len());
            seen.extend((place == seen.len() && place < MOST_SEEN).then_some(other));
            *bits |= 1_u128.unbounded_shl(place as u32);
        }
    }
    // Among equals, the node with the shortest chain of removed ones below it keeps the tree shallow.
    let mut keys = neighbors.map(|bits| (bits.count_ones(), 0));
    let mut left = (1_u64 << part.len()) - 1;
    for slot in part {
        let next = set_bits(left).min_by_key(|&place| keys[place]).unwrap_or(0);
        (*slot, left) = (seen[next], left & !(1 << next));
        for other in set_bits(neighbors[next] as u64 & left) {
            neighbors[other] = (neighbors[other] | neighbors[next]) & !(1 << next | 1 << other);
            keys[other] = (neighbors[other].count_ones(), keys[other].1.max(keys[next].1 + 1));
        }
    }
}
