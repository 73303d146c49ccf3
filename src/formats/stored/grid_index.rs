//! The stored form of a grid's index.

use alloc::boxed::Box;

use serde::{Deserialize, Serialize, Serializer};

use super::FormatVersion;
use crate::digest::digest;
use crate::prepared::{CellLabels, Method, StoredLabels};
use crate::{Graph, Grid, GridIndex, Landmarks, SearchError};

/// A stored [`GridIndex`].
///
/// Labels are stored without their costs. Landmarks, which are large and quick to make, are not
/// stored, but placed again.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "GridIndex")]
pub struct StoredGridIndex {
    version: FormatVersion<1>,
    grid: [u32; 2],
    method: StoredMethod,
    checksum: [u32; 2],
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Method")]
enum StoredMethod {
    Search,
    /// How many.
    Landmarks(u32),
    Labels(StoredLabels),
}

impl StoredMethod {
    fn checksum(&self) -> [u32; 2] {
        match self {
            Self::Search => digest([]),
            Self::Landmarks(count) => digest([u64::from(*count)]),
            Self::Labels(labels) => digest(labels.numbers()),
        }
    }
}

impl Serialize for GridIndex {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let method = match &self.method {
            Method::Search => StoredMethod::Search,
            Method::Landmarks(landmarks) => StoredMethod::Landmarks(landmarks.count() as u32),
            Method::Labels(labels) => StoredMethod::Labels(labels.store()),
        };
        let (grid, checksum) = (self.fingerprint, method.checksum());
        StoredGridIndex { version: FormatVersion(1), grid, method, checksum }.serialize(serializer)
    }
}

impl StoredGridIndex {
    /// The index for `grid`.
    ///
    /// # Errors
    ///
    /// [`SearchError::Stale`] unless it is equal to the grid that was prepared.
    /// [`SearchError::Damaged`] if the data is not as it was written.
    pub fn open(self, grid: &Grid) -> Result<GridIndex, SearchError> {
        if self.checksum != self.method.checksum() {
            return Err(SearchError::Damaged);
        }
        if self.grid != grid.fingerprint() {
            return Err(SearchError::Stale);
        }
        let method = match self.method {
            StoredMethod::Search => Method::Search,
            StoredMethod::Landmarks(count) => Method::Landmarks(Box::new(Landmarks::build(
                grid,
                (count as usize).max(1),
                |_| (),
            )?)),
            StoredMethod::Labels(labels) => Method::Labels(Box::new(
                CellLabels::open(grid, labels).ok_or(SearchError::Damaged)?,
            )),
        };
        Ok(GridIndex { method, version: grid.version(), fingerprint: self.grid })
    }
}
