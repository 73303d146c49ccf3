//! The stored form of a map of hexagons.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::FormatVersion;
use crate::Grid;
use crate::hex::{HexGrid, Layout};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Layout")]
enum LayoutNames {
    OddRows,
    EvenRows,
    OddColumns,
    EvenColumns,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "HexGrid")]
struct StoredHexGrid<G> {
    version: FormatVersion<1>,
    #[serde(with = "LayoutNames")]
    layout: Layout,
    cells: G,
}

impl Serialize for HexGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredHexGrid { version: FormatVersion(1), layout: self.layout(), cells: &self.cells }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for HexGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredHexGrid::<Grid> { layout, cells, .. } = StoredHexGrid::deserialize(deserializer)?;
        match cells.topology() {
            Some(_) => Err(D::Error::custom("hexagons cannot have barriers or links")),
            None => Ok(Self::of(cells, layout)),
        }
    }
}
