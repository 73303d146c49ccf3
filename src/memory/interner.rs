//! Giving nodes ids as a search meets them.

use alloc::vec;
use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::Id;

/// Indices from here up are always hashed.
pub const INDEX_LIMIT: usize = 1 << 28;

/// So many nodes are hashed whatever their indices, which spares a short search the array.
const ALWAYS_HASHED: usize = 64;

/// The array spans at most twice this many indices for each node, so that its size follows the
/// number of nodes however far apart their indices lie.
const SLOTS_PER_NODE: usize = 256;

/// Distinct nodes, numbered in the order in which they were added.
///
/// A node is found in an array if it has an index that the array spans, and else by its hash.
#[derive(Clone)]
pub struct Interner<N> {
    pub nodes: Vec<N>,
    by_hash: HashTable<Id>,
    hasher: DefaultHashBuilder,
    /// For each index, one more than its node's id, so that fresh memory means "not seen".
    by_index: Vec<Id>,
    /// The index and id of each node that has an index.
    indexed: Vec<(u32, Id)>,
}

impl<N> Default for Interner<N> {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            by_hash: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            by_index: Vec::new(),
            indexed: Vec::new(),
        }
    }
}

impl<N> Interner<N> {
    /// Nodes that are only ever looked up by number, and so need not be distinct.
    pub fn listing(nodes: Vec<N>) -> Self {
        Self { nodes, ..Self::default() }
    }

    /// The bytes in use, apart from any that the nodes own.
    pub fn memory(&self) -> usize {
        let numbers = self.by_index.len() + 2 * self.indexed.capacity();
        self.nodes.capacity() * size_of::<N>() + 4 * numbers + self.by_hash.allocation_size()
    }

    /// Gives back the room for nodes to come.
    pub fn shrink(&mut self) {
        self.nodes.shrink_to_fit();
        self.indexed.shrink_to_fit();
    }

    /// How many nodes or indices there is memory for.
    pub fn capacity(&self) -> usize {
        self.nodes.capacity().max(self.by_index.len())
    }
}

impl<N: Eq + Hash> Interner<N> {
    /// Forgets every node, in time proportional to their number.
    pub fn clear(&mut self) {
        for (index, _) in self.indexed.drain(..) {
            if let Some(slot) = self.by_index.get_mut(index as usize) {
                *slot = 0;
            }
        }
        if self.by_hash.len() < self.by_hash.capacity() / 256 {
            // Clearing visits every bucket, which a short search should not pay for a long one.
            for (id, node) in (0..).zip(&self.nodes).take(self.by_hash.capacity() / 256) {
                let hash = self.hasher.hash_one(node);
                if let Ok(entry) = self.by_hash.find_entry(hash, |&other| other == id) {
                    entry.remove();
                }
            }
        }
        self.by_hash.clear();
        self.nodes.clear();
    }

    pub fn reserve(&mut self, count: usize) {
        let Self { nodes, by_hash, hasher, .. } = self;
        by_hash.reserve(count, |&id| hasher.hash_one(&nodes[id as usize]));
        nodes.reserve(count);
    }

    #[inline]
    pub fn find(&self, node: &N, index: Option<usize>) -> Option<Id> {
        if let Some(slot) = index.and_then(|index| self.by_index.get(index)) {
            return slot.checked_sub(1);
        }
        // A search hands out references into the list, and their places need no hashing. A
        // reference that straddles two nodes, as one to an array can, is neither of them.
        let address = core::ptr::from_ref(node);
        if self.nodes.as_ptr_range().contains(&address) {
            let offset = address.addr() - self.nodes.as_ptr().addr();
            if offset % size_of::<N>() == 0 {
                return Some((offset / size_of::<N>()) as Id);
            }
        }
        let is_it = |&id: &Id| self.nodes[id as usize] == *node;
        self.by_hash.find(self.hasher.hash_one(node), is_it).copied()
    }

    /// The node's id, which is the next one if it is new.
    #[inline(always)]
    pub fn add(&mut self, node: N, index: Option<usize>) -> Id {
        let fresh = self.nodes.len() as Id;
        if let Some(index) = index
            && index >= self.by_index.len()
            && index < INDEX_LIMIT
            && self.indexed.len() > ALWAYS_HASHED + index / SLOTS_PER_NODE
        {
            self.span(index);
        }
        if let Some(slot) = index.and_then(|index| self.by_index.get_mut(index)) {
            if let Some(known) = slot.checked_sub(1) {
                return known;
            }
            *slot = fresh + 1;
        } else {
            let Self { nodes, by_hash, hasher, .. } = self;
            let hash = hasher.hash_one(&node);
            if let Some(&known) = by_hash.find(hash, |&id| nodes[id as usize] == node) {
                return known;
            }
            if by_hash.len() == by_hash.capacity() {
                Self::grow(by_hash, nodes, hasher);
            }
            by_hash.insert_unique(hash, fresh, |&id| hasher.hash_one(&nodes[id as usize]));
        }
        if let Some(index) = index.filter(|&index| index < INDEX_LIMIT) {
            self.indexed.push((index as u32, fresh));
        }
        self.nodes.push(node);
        fresh
    }

    /// Growing fourfold rehashes a third as much as doubling would.
    #[cold]
    fn grow(by_hash: &mut HashTable<Id>, nodes: &[N], hasher: &DefaultHashBuilder) {
        by_hash.reserve(3 * by_hash.len(), |&id| hasher.hash_one(&nodes[id as usize]));
    }

    /// Extends the array to `index`, in fresh zeroed memory whose pages cost nothing until used.
    #[cold]
    fn span(&mut self, index: usize) {
        self.by_index = vec![0; (index + 1).next_power_of_two()];
        for &(index, id) in &self.indexed {
            if let Some(slot) = self.by_index.get_mut(index as usize) {
                *slot = id + 1;
            }
        }
    }
}
