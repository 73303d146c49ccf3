//! The queue of inconsistent nodes.

use alloc::vec::Vec;

use crate::memory::{Frontier, Id, OpenList};
use crate::{Cost, Ties};

/// A node, and its key when it was queued. A node may have several entries.
#[derive(Clone)]
pub struct Entry<N, C> {
    pub key: C,
    pub node: N,
}

/// Entries by key, in the open list that every other search uses.
#[derive(Clone)]
pub struct Queue<N, C> {
    order: OpenList<C>,
    entries: Vec<Entry<N, C>>,
    vacant: Vec<Id>,
}

impl<N: Clone, C: Cost> Queue<N, C> {
    pub fn new() -> Self {
        Self { order: OpenList::default(), entries: Vec::new(), vacant: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.entries.len() - self.vacant.len()
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry<N, C>) {
        let (key, id) = (entry.key, self.vacant.pop().unwrap_or(self.entries.len() as Id));
        match self.entries.get_mut(id as usize) {
            Some(vacant) => *vacant = entry,
            None => self.entries.push(entry),
        }
        self.order.push(key, id);
    }

    /// Takes the entry of lowest key.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<Entry<N, C>> {
        let id = self.order.pop(|_| Some(0.0))?;
        self.vacant.push(id);
        Some(self.entries[id as usize].clone())
    }

    /// `spread` is as for [`OpenList::reset`].
    pub fn reset(&mut self, spread: Option<f64>) {
        self.order.reset(Ties::NewestFirst, spread);
        self.entries.clear();
        self.vacant.clear();
    }
}
