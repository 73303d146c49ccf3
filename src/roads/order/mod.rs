//! The order in which nodes are contracted, by nested dissection.
//!
//! A few nodes that cut the graph apart come last, and each part is ordered in the same way before
//! them. No shortcut then joins two parts. Any order gives right answers: this one gives few shortcuts.

mod cut;
mod greedy;
mod undirected;

use alloc::vec;
use alloc::vec::Vec;

#[cfg(feature = "rayon")]
use rayon::prelude::*;

use self::cut::find_cut;
use self::greedy::{SMALL_PART, order_small, peel};
pub use self::undirected::NONE;
use self::undirected::Undirected;
use crate::SearchError;
use crate::graph::Adjacency;

/// The most nodes in one cut, and the most arcs from one node. A continent's roads need a few
/// hundred. The time to price the arcs grows with the cube of this.
pub const MAX_WIDTH: usize = 4096;

pub const TOO_WIDE: SearchError = SearchError::TooLarge {
    what: "nodes to cut the graph apart: unlike roads, it has no small separators",
    limit: MAX_WIDTH,
};

/// A connected part of the graph that has yet to be cut.
struct Part {
    graph: Undirected,
    /// Where its nodes begin in the order.
    first: usize,
}

/// What a cut leaves.
#[derive(Default)]
struct Pieces {
    large: Vec<Part>,
    /// The small parts and the cut, in order, which take the last of the places from `first` on.
    ordered: Vec<u32>,
    first: usize,
}

/// The nodes `0..count` in the order of contraction, which is a postorder of its elimination tree.
#[inline]
pub fn dissect(
    count: usize,
    ends: &[[u32; 2]],
    progress: &mut dyn FnMut(f64),
) -> Result<Vec<u32>, SearchError> {
    let mut order = Vec::with_capacity(count);
    let mut core = peel(Undirected::new(count, ends), &mut order);
    let (peeled, size) = (order.len(), core.len());
    let names = core::mem::replace(&mut core.names, Vec::from_iter(0..size as u32));
    order.resize(count, NONE);

    // A part of n nodes has about n log n of work left in it.
    let work = |nodes: usize| (nodes * (nodes / SMALL_PART + 1).ilog2() as usize) as f64;
    let mut level = vec![split(&core, &core, &find_hubs(&core), peeled)];
    while !level.is_empty() {
        let mut parts = Vec::new();
        for Pieces { large, ordered, first } in level {
            order[first..]
                .iter_mut()
                .zip(ordered)
                .for_each(|(slot, node)| *slot = names[node as usize]);
            parts.extend(large);
        }
        progress(
            1.0 - parts.iter().map(|part| work(part.graph.len())).sum::<f64>()
                / work(size).max(1.0),
        );
        #[cfg(feature = "rayon")]
        let parts = parts.into_par_iter();
        #[cfg(not(feature = "rayon"))]
        let parts = parts.into_iter();
        let divide = |Part { graph, first }| {
            Some(split(&core, &graph, &find_cut(&graph, MAX_WIDTH)?, first))
        };
        level = parts.map(divide).collect::<Option<_>>().ok_or(TOO_WIDE)?;
    }
    Ok(postorder(&order, ends))
}

/// The few nodes that have far more neighbours than most, such as a depot that is joined to every
/// customer. They go last, since they would bring all of the graph close together and hide its cuts.
#[inline]
fn find_hubs(graph: &Undirected) -> Vec<u32> {
    /// How many times the mean number of neighbours a hub has. No junction of roads comes near it.
    const LEAST_EXCESS: usize = 8;
    /// Each hub may add an arc to every other node.
    const MOST_HUBS: usize = 64;
    let (nodes, degree) = (0..graph.len() as u32, |&node: &u32| graph.of(node).len());
    let mean = nodes.clone().map(|node| degree(&node)).sum::<usize>() / graph.len().max(1) + 1;
    let mut hubs = Vec::from_iter(nodes.filter(|node| degree(node) > LEAST_EXCESS * mean));
    hubs.sort_by_key(degree);
    hubs.split_off(hubs.len().saturating_sub(MOST_HUBS))
}

/// Takes a `cut` out of `graph`, which is a part of `whole` that begins at `first` in the order.
#[inline]
fn split(whole: &Undirected, graph: &Undirected, cut: &[u32], first: usize) -> Pieces {
    let (mut steps, mut numbers) = (vec![NONE; graph.len()], vec![NONE; graph.len()]);
    let (mut queue, mut pieces) = (vec![0; graph.len() + 1], Pieces { first, ..Pieces::default() });
    cut.iter().for_each(|&node| steps[node as usize] = 0);
    for root in 0..graph.len() as u32 {
        if steps[root as usize] != NONE {
            continue;
        }
        let size = graph.spread_from(root, &mut steps, &mut queue);
        let (nodes, known) = (&queue[..size], pieces.ordered.len());
        if size <= SMALL_PART {
            pieces.ordered.extend(graph.names_of(nodes));
            order_small(whole, &mut pieces.ordered[known..]);
        } else {
            (0..).zip(nodes).for_each(|(number, &node)| numbers[node as usize] = number);
            pieces.large.push(Part { graph: graph.part(nodes, &numbers), first: pieces.first });
            pieces.first += size;
        }
    }
    pieces.ordered.extend(graph.names_of(cut));
    pieces
}

/// Each node's place in `order`, unless that is not a list of all the numbers below its length.
#[inline]
pub fn ranks_in(order: &[u32]) -> Option<Vec<u32>> {
    let mut ranks = vec![NONE; order.len()];
    for (rank, &node) in (0..).zip(order) {
        *ranks.get_mut(node as usize).filter(|rank| **rank == NONE)? = rank;
    }
    Some(ranks)
}

/// An order that gives the same shortcuts, and keeps each subtree of the elimination tree together.
#[inline]
fn postorder(order: &[u32], ends: &[[u32; 2]]) -> Vec<u32> {
    let (count, ranks) = (order.len(), ranks_in(order).expect("every node was placed once"));
    let ranked = ends.iter().map(|ends| ends.map(|end| ranks[end as usize]));
    let lower = Adjacency::new(count, ranked.map(|[a, b]| (a.max(b), a.min(b), 0_u8)));

    // Liu's algorithm: a node becomes the parent of the roots so far of its lower neighbours.
    let (mut parents, mut ancestors, mut sizes) =
        (vec![NONE; count], vec![NONE; count], vec![1; count]);
    for rank in 0..count as u32 {
        for &(mut below, _) in lower.of(rank) {
            while below < rank {
                let above = core::mem::replace(&mut ancestors[below as usize], rank);
                if above == NONE {
                    parents[below as usize] = rank;
                    sizes[rank as usize] += sizes[below as usize];
                }
                below = above;
            }
        }
    }
    // From the top down, each subtree takes the last places that its parent has left.
    let (mut sorted, mut free_below, mut free) = (vec![0; count], ancestors, count as u32);
    for rank in (0..count).rev() {
        let end = free_below.get_mut(parents[rank] as usize).unwrap_or(&mut free);
        let place = *end - 1;
        *end -= sizes[rank];
        (sorted[place as usize], free_below[rank]) = (order[rank], place);
    }
    sorted
}
