//! What a search remembers: the nodes that it has reached and the order in which to expand them.

mod bands;
mod depths;
mod heap;
mod interner;
mod lane;
mod open_list;
mod pages;
mod pool;
mod ring;
mod store;
mod table;

use alloc::boxed::Box;
use alloc::vec::Vec;

pub use bands::Bands;
pub use heap::Ties;
pub use interner::{INDEX_LIMIT, Interner};
pub use open_list::OpenList;
pub use pages::Pages;
pub use pool::{Loan, Pool};
pub use store::{Frontier, Id, Order, Ration, Store, Stores, TunedStore};
pub use table::Table;

use crate::Cost;

/// All the memory of one search, kept so that the next need not allocate.
#[derive(Clone)]
pub struct Scratch<N, C> {
    pub stores: Stores<N, C>,
    pub frontiers: Frontiers<C>,
    /// Nodes that were left unqueued because they lie past the limit on cost.
    pub beyond_limit: Vec<Id>,
    /// Nodes whose costs an edit has lowered, and which the next slice must queue.
    pub unqueued: Vec<Id>,
    /// For the half of a search that goes backwards.
    pub opposite: Option<Box<Self>>,
}

/// The frontiers that one search may use.
#[derive(Clone)]
pub struct Frontiers<C> {
    pub open: OpenList<C>,
    /// For priorities that the cost type would round.
    pub fractional: Option<Box<OpenList<f64>>>,
    pub bands: Bands,
}

impl<N, C: Cost> Default for Scratch<N, C> {
    fn default() -> Self {
        let frontiers =
            Frontiers { open: OpenList::default(), fractional: None, bands: Bands::default() };
        Self {
            stores: Stores::default(),
            frontiers,
            beyond_limit: Vec::new(),
            unqueued: Vec::new(),
            opposite: None,
        }
    }
}
