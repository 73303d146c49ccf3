//! Road networks: turn costs for a [`Digraph`](crate::Digraph), beside its [`RoadIndex`].

mod alternatives;
mod arcs;
mod climb;
mod customization;
mod engine;
mod index;
mod matrix;
mod order;
mod turns;
mod weight;

pub use index::RoadIndex;
pub use turns::{Stage, TurnGraph};

/// How many ancestors all the nodes together have in a hierarchy, if the graph can have one.
#[inline]
pub(crate) fn count_ancestors(nodes: usize, ends: &[[u32; 2]]) -> Result<u64, crate::SearchError> {
    let arcs = arcs::Arcs::new(order::dissect(nodes, ends, &mut |_| ())?, ends)?;
    Ok(arcs.nodes.iter().map(|node| u64::from(node.depth) + 1).sum())
}
