//! What a search carries from one slice to the next.

use alloc::vec::Vec;
use core::borrow::Borrow;

use hashbrown::HashSet;

use super::best_first::Cursor;
use super::pursuit::Approach;
use crate::memory::{Id, Scratch, Store, Stores};

/// Lists the closed nodes but some, from whichever store a search uses.
type ListClosed<N, C> = fn(&Stores<N, C>, &HashSet<Id>) -> Vec<N>;

/// A search's progress, apart from its memory.
pub struct State<N, C> {
    pub cursor: Cursor,
    pub(super) closest: Option<Approach<C>>,
    /// Whether this is a second try, after one that did not reopen nodes and overflowed.
    pub(super) is_retry: bool,
    /// Set once the search has begun.
    pub(super) list_closed: Option<ListClosed<N, C>>,
}

impl<N, C> State<N, C> {
    pub fn expanded_nodes(&self, scratch: &Scratch<N, C>) -> Vec<N> {
        let waiting = scratch.bands.waiting().iter().copied().chain(self.cursor.pending).collect();
        self.list_closed.map_or_else(Vec::new, |list| list(&scratch.stores, &waiting))
    }
}

impl<N, C> Default for State<N, C> {
    fn default() -> Self {
        Self { cursor: Cursor::default(), closest: None, is_retry: false, list_closed: None }
    }
}

pub fn list_closed<N: Clone, C, S: Store<N, C>>(
    stores: &Stores<N, C>,
    except: &HashSet<Id>,
) -> Vec<N> {
    let Some(store) = S::selected(stores) else { return Vec::new() };
    let closed = store.closed().filter(|id| !except.contains(id));
    closed.map(|id| store.node(id).borrow().clone()).collect()
}
