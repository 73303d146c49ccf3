//! `serde` for grids and paths. `docs/grids-and-formats.md` describes the stored forms.

mod grid;
mod path;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

/// The version of a stored form, from 1 to `LATEST`. It comes first, so that a later one is
/// refused by name before its other fields can fail to make sense.
///
/// Some formats, such as RON, store this wrapper and its name along with the number. So both are
/// part of the stored form, and it must be read as a wrapper too.
#[derive(Serialize, Deserialize)]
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
