//! The stored form of a road index.

use alloc::vec::Vec;
use core::fmt::Debug;
use core::hash::Hash;

use serde::{Deserialize, Serialize, Serializer};

use super::FormatVersion;
use crate::digest::digest;
use crate::graph::Layout;
use crate::{Cost, Digraph, RoadIndex, SearchError};

/// A stored [`RoadIndex`]: its order of the nodes, and no costs.
///
/// So it still opens after the graph's costs have changed, and no order can make an answer wrong.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "RoadIndex")]
pub struct StoredRoadIndex {
    version: FormatVersion<1>,
    graph: [u32; 2],
    order: Vec<u32>,
    checksum: [u32; 2],
}

fn fingerprint(layout: &Layout) -> [u32; 2] {
    let edges = layout.ends.iter().map(|&[from, to]| u64::from(from) << 32 | u64::from(to));
    digest([layout.node_count as u64].into_iter().chain(edges))
}

fn checksum(order: &[u32]) -> [u32; 2] {
    digest(order.iter().map(|&node| node.into()))
}

impl<N, C: Cost> Serialize for RoadIndex<N, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (graph, order) = (fingerprint(&self.layout), self.order());
        StoredRoadIndex {
            version: FormatVersion(1),
            graph,
            order: order.into(),
            checksum: checksum(order),
        }
        .serialize(serializer)
    }
}

impl StoredRoadIndex {
    /// The index for `graph`, at the costs that it has now.
    ///
    /// # Errors
    ///
    /// [`SearchError::Stale`] unless it has the same edges as the graph that was prepared, in the same
    /// order. [`SearchError::Damaged`] if the data is not as it was written.
    pub fn open<N: Clone + Eq + Hash + Debug, C: Cost>(
        self,
        graph: &Digraph<N, C>,
    ) -> Result<RoadIndex<N, C>, SearchError> {
        if self.checksum != checksum(&self.order) {
            return Err(SearchError::Damaged);
        }
        if self.graph != fingerprint(&graph.layout) || self.order.len() != graph.nodes().len() {
            return Err(SearchError::Stale);
        }
        RoadIndex::in_order(graph, self.order)
    }
}
