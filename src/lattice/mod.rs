//! What any map of cells needs, whatever the shape of those cells.

mod bits;
mod cost_range;
mod derived;
mod union_find;
mod word;

pub use bits::Bits;
pub use cost_range::{CostRange, RangeTree};
pub use derived::{Derive, Derived};
pub use union_find::UnionFind;
pub use word::{STEP_BITS, Word, round_step};
