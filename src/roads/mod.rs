//! Turn costs for a road network, which is a [`Digraph`](crate::Digraph) with a [`RoadIndex`](crate::RoadIndex).

mod alternatives;
mod arcs;
mod climb;
mod customization;
mod engine;
pub(crate) mod index;
mod matrix;
mod order;
mod turns;
mod weight;

pub use turns::{Stage, TurnGraph};

/// How many ancestors all the nodes together have in a hierarchy, if the graph can have one.
#[inline]
pub(crate) fn count_ancestors(nodes: usize, ends: &[[u32; 2]]) -> Result<u64, crate::SearchError> {
    let arcs = arcs::Arcs::new(order::dissect(nodes, ends, &mut |_| ())?, ends)?;
    Ok(arcs.nodes.iter().map(|node| u64::from(node.depth) + 1).sum())
}
