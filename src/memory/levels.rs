//! The frontier of a breadth-first search.

use alloc::vec::Vec;

use super::{Frontier, Id, Store};

/// Hands nodes out by their number of steps from the start.
///
/// A whole level closes before any of it is expanded. So a node keeps the cheapest of its
/// parents one level up, and never takes one from its own level.
#[derive(Default)]
pub struct Levels {
    current: Vec<Id>,
    taken: usize,
    following: Vec<Id>,
}

impl Levels {
    /// The nodes that have closed, but have not yet been handed out.
    pub fn waiting(&self) -> &[Id] {
        &self.current[self.taken..]
    }

    #[inline]
    pub fn reset(&mut self) {
        self.current.clear();
        self.following.clear();
        self.taken = 0;
    }
}

impl<C> Frontier<C> for Levels {
    #[inline]
    fn push(&mut self, _priority: C, id: Id) {
        self.following.push(id);
    }

    #[inline]
    fn next<N>(&mut self, store: &mut impl Store<N, C>) -> Option<(Id, C)> {
        if self.taken == self.current.len() {
            core::mem::swap(&mut self.current, &mut self.following);
            self.current.retain(|&id| store.close(id).is_some());
            self.following.clear();
            self.taken = 0;
        }
        let id = *self.current.get(self.taken)?;
        self.taken += 1;
        Some((id, store.cost(id)))
    }
}
