//! What a search remembers: the nodes that it has reached and the order in which to expand them.

mod bands;
mod heap;
mod interner;
mod lane;
mod open_list;
mod pool;
mod ring;
mod store;
mod table;

use alloc::vec::Vec;

pub use bands::Bands;
pub use heap::Ties;
pub use interner::{INDEX_LIMIT, Interner};
pub use open_list::OpenList;
pub use pool::{Loan, Pool};
pub use store::{Frontier, Id, Order, Store, Stores};
pub use table::Table;

use crate::Cost;

/// All the memory of one search, kept so that the next need not allocate.
pub struct Scratch<N, C> {
    pub stores: Stores<N, C>,
    pub open: OpenList<C>,
    pub bands: Bands,
    /// Nodes that were left unqueued because they lie past the limit on cost.
    pub beyond_limit: Vec<Id>,
}

impl<N, C: Cost> Default for Scratch<N, C> {
    fn default() -> Self {
        Self {
            stores: Stores::default(),
            open: OpenList::default(),
            bands: Bands::default(),
            beyond_limit: Vec::new(),
        }
    }
}
