//! Prepared indexes as `serde` stores them, to be opened against their maps.
//!
//! Maps and paths are `Serialize` and `Deserialize` as they are. An index is `Serialize` too, but is
//! read back as one of the types here, since it is of use only once it has been checked.
//!
//! ```
//! use starpath::stored::StoredRoadIndex;
//! use starpath::{Digraph, RoadIndex};
//!
//! let roads = Digraph::from_edges([(0, 1, 4), (1, 2, 3)])?;
//! let text = serde_json::to_string(&(&roads, RoadIndex::new(&roads)?))?;
//!
//! let (roads, stored): (Digraph<u32, u32>, StoredRoadIndex) = serde_json::from_str(&text)?;
//! assert_eq!(stored.open(&roads)?.cost(&roads, 0, 2)?, 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// `docs/grids-and-formats.md` describes the stored forms.
mod digraph;
mod grid;
mod grid_index;
mod hex;
mod path;
mod road_index;
mod voxel;

pub use grid_index::StoredGridIndex;
pub use road_index::StoredRoadIndex;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

/// The version of a stored form, from 1 to `LATEST`. It comes first, so that a later one is
/// refused by name before its other fields can fail to make sense.
///
/// Some formats, such as RON, store this wrapper and its name along with the number. So both are
/// part of the stored form, and it must be read as a wrapper too.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct FormatVersion<const LATEST: u32>(
    #[serde(deserialize_with = "known_version::<_, LATEST>")] u32,
);

fn known_version<'de, D: Deserializer<'de>, const LATEST: u32>(
    deserializer: D,
) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        version if (1..=LATEST).contains(&version) => Ok(version),
        version => Err(D::Error::custom(format_args!(
            "the data has format version {version}, and this release reads up to {LATEST}"
        ))),
    }
}
