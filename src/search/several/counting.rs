//! Counting the paths without loops in a graph whose cycles are few.

use alloc::vec;
use alloc::vec::Vec;

use super::equal::GOAL;
use crate::graph::{Adjacency, Condensation};

/// How many steps may be taken inside cycles, which is a fraction of a second. The documentation of
/// [`total`](super::AllShortestPaths::total) quotes the number.
const MOST_STEPS_IN_CYCLES: usize = 10_000_000;

/// The number of paths from `start` to [`GOAL`], unless they are too many. `ways_in` has the edges
/// into each of so many `nodes`.
///
/// A path that leaves a strongly connected component never comes back. So the components are taken
/// in order, and only inside one must the ways be listed.
#[inline]
pub fn count_paths(ways_in: &Adjacency<u8>, nodes: usize, start: u32) -> Option<u128> {
    let edges_into = |to: u32| ways_in.of(to).iter().map(move |&(from, _)| (from, to));
    let components =
        Condensation::new(nodes, &Vec::from_iter((0..nodes as u32).flat_map(edges_into)));
    let mut order = Vec::from_iter(0..nodes as u32);
    order.sort_by_key(|&node| components.component(node));

    let (mut counts, mut is_on_trail) = (vec![0_u128; nodes], vec![false; nodes]);
    let (mut trail, mut steps_left) = (Vec::new(), MOST_STEPS_IN_CYCLES);
    counts[start as usize] = 1;
    for last in order {
        trail.push((last, ways_in.of(last).iter()));
        is_on_trail[last as usize] = true;
        while let Some((node, edges)) = trail.last_mut() {
            let (node, edge) = (*node, edges.next());
            steps_left = steps_left.checked_sub(usize::from(node != last))?;
            match edge {
                None => is_on_trail[trail.pop()?.0 as usize] = false,
                Some(&(before, _))
                    if components.component(before) != components.component(last) =>
                {
                    counts[last as usize] =
                        counts[last as usize].checked_add(counts[before as usize])?;
                }
                Some(&(before, _)) if !is_on_trail[before as usize] => {
                    is_on_trail[before as usize] = true;
                    trail.push((before, ways_in.of(before).iter()));
                }
                Some(_) => {}
            }
        }
    }
    Some(counts[GOAL as usize])
}
