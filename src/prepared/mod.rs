//! Work done once on a map that stays still, so that every query is quicker.

mod blocks;
mod budget;
mod cell_labels;
mod corners;
mod grid_index;
mod hub_labels;
mod labelling;
mod labels;
mod landmarks;
mod merging;
mod potentials;
mod ranking;

pub use grid_index::{GridIndex, IndexKind};
pub use hub_labels::HubLabels;
pub use landmarks::Landmarks;
#[cfg(feature = "serde")]
pub(crate) use {cell_labels::CellLabels, cell_labels::StoredLabels, grid_index::Method};
