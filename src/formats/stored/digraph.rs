//! The stored form of a directed graph.

use alloc::format;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::hash::Hash;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::FormatVersion;
use crate::graph::Builder;
use crate::{Cost, Digraph};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Digraph")]
struct StoredDigraph<N, E, C> {
    version: FormatVersion<1>,
    nodes: N,
    /// The places in `nodes` of each edge's ends.
    ends: E,
    costs: C,
}

impl<N: Clone + Eq + Hash + Debug + Serialize, C: Cost + Serialize> Serialize for Digraph<N, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (nodes, ends, costs) = (self.nodes(), &self.layout.ends, &self.costs);
        StoredDigraph { version: FormatVersion(1), nodes, ends, costs }.serialize(serializer)
    }
}

impl<'de, N, C> Deserialize<'de> for Digraph<N, C>
where
    N: Clone + Eq + Hash + Debug + Deserialize<'de>,
    C: Cost + Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredDigraph::<Vec<N>, Vec<[u32; 2]>, Vec<Option<C>>> { nodes, ends, costs, .. } =
            StoredDigraph::deserialize(deserializer)?;
        let (count, mut builder) = (nodes.len(), Builder::new());
        if ends.len() != costs.len() {
            return Err(D::Error::custom(format!(
                "there are {} costs for {} edges",
                costs.len(),
                ends.len()
            )));
        }
        if let Some(end) = ends.as_flattened().iter().find(|&&end| end as usize >= count) {
            return Err(D::Error::custom(format!(
                "an edge ends at node {end}, but there are {count}"
            )));
        }
        for (place, node) in (0..).zip(nodes) {
            let first = builder.add_node(node).map_err(D::Error::custom)?;
            if first != place {
                return Err(D::Error::custom(format!("nodes {first} and {place} are the same")));
            }
        }
        ends.into_iter()
            .zip(costs)
            .try_for_each(|(ends, cost)| builder.join(ends, cost))
            .map_err(D::Error::custom)?;
        Ok(builder.finish())
    }
}
