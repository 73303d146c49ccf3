//! The stored form of a path.

use alloc::format;
use alloc::vec::Vec;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::FormatVersion;
use crate::{Cost, Path};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Path")]
struct StoredPath<L, C> {
    version: FormatVersion<1>,
    nodes: L,
    cost: C,
    expanded: usize,
    /// Absent where it is infinite, which JSON cannot say.
    bound: Option<f64>,
    partial: bool,
}

impl<N: Serialize, C: Serialize> Serialize for Path<N, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { ref nodes, ref cost, expanded, bound, partial } = *self;
        let bound = Some(bound).filter(|bound| bound.is_finite());
        StoredPath { version: FormatVersion(1), nodes, cost, expanded, bound, partial }
            .serialize(serializer)
    }
}

impl<'de, N: Deserialize<'de>, C: Cost + Deserialize<'de>> Deserialize<'de> for Path<N, C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredPath::<Vec<N>, C> { nodes, cost, expanded, bound, partial, .. } =
            StoredPath::deserialize(deserializer)?;
        let bound = bound.unwrap_or(f64::INFINITY);
        let fault = if nodes.is_empty() {
            "a path needs at least one node".into()
        } else if !(0.0..f64::INFINITY).contains(&cost.to_f64()) {
            format!("a path cannot cost {cost:?}")
        } else if bound.is_nan() || bound < 1.0 {
            format!("a path cannot have a bound of {bound}")
        } else {
            return Ok(Self { nodes, cost, expanded, bound, partial });
        };
        Err(D::Error::custom(fault))
    }
}
