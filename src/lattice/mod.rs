//! What any map of cells needs, whatever the shape of those cells.

mod bits;
mod cost_range;
mod derived;
mod spacing;
mod store;
mod union_find;
mod word;
mod words;

pub use bits::Bits;
pub use cost_range::{CostRange, RangeTree};
pub use derived::{Derive, Derived};
pub use spacing::{STEP_ROUNDING, Spacing};
pub use store::{CellStore, Numbering};
pub use union_find::UnionFind;
pub use word::Word;
