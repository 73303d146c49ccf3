//! The queue of nodes whose two labels disagree.

use alloc::vec::Vec;

use super::values::Value;
use crate::memory::{Frontier, Id, OpenList};
use crate::{Cost, Ties};

/// A node, and its value when it was queued. It is stale if the value has changed since.
#[derive(Clone)]
pub struct Entry<N, C> {
    pub key: C,
    pub node: N,
    pub value: Value<C>,
}

/// Entries by key, in the open list that every other search uses.
#[derive(Clone)]
pub struct Queue<N, C> {
    order: OpenList<C>,
    entries: Vec<Option<Entry<N, C>>>,
    vacant: Vec<Id>,
}

impl<N, C: Cost> Queue<N, C> {
    pub fn new() -> Self {
        Self { order: OpenList::default(), entries: Vec::new(), vacant: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.entries.len() - self.vacant.len()
    }

    #[inline]
    pub fn push(&mut self, entry: Entry<N, C>) {
        let id = self.vacant.pop().unwrap_or_else(|| {
            self.entries.push(None);
            self.entries.len() as Id - 1
        });
        self.order.push(entry.key, id);
        self.entries[id as usize] = Some(entry);
    }

    /// Takes the entry of lowest key, if it `is_due`.
    #[inline]
    pub fn pop_if(&mut self, is_due: impl Fn(C) -> bool) -> Option<Entry<N, C>> {
        let id = self.order.pop(|_| true)?;
        let entry = self.entries[id as usize].take()?;
        self.vacant.push(id);
        if is_due(entry.key) {
            return Some(entry);
        }
        self.push(entry);
        None
    }

    /// Empties the queue. `spread` is as for [`OpenList::reset`].
    pub fn take_all(
        &mut self,
        spread: Option<f64>,
    ) -> impl Iterator<Item = Entry<N, C>> + use<N, C> {
        self.order.reset(Ties::NewestFirst, spread);
        self.vacant.clear();
        core::mem::take(&mut self.entries).into_iter().flatten()
    }
}
