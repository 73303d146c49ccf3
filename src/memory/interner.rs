//! Giving nodes ids as a search meets them.

use alloc::vec;
use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::Id;

/// Indices from here up are hashed, so that one stray index cannot claim all memory.
const INDEX_LIMIT: usize = 1 << 28;

/// Distinct nodes, numbered in the order in which they were added. A node is found by its index
/// if it has one, and else by its hash.
#[derive(Clone)]
pub struct Interner<N> {
    pub nodes: Vec<N>,
    by_hash: HashTable<Id>,
    hasher: DefaultHashBuilder,
    /// For each index, one more than its node's id, so that fresh memory means "not seen".
    by_index: Vec<Id>,
    used_indices: Vec<u32>,
}

impl<N> Default for Interner<N> {
    fn default() -> Self {
        Self {
            nodes: Vec::new(),
            by_hash: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            by_index: Vec::new(),
            used_indices: Vec::new(),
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
        let numbers = self.by_index.len() + self.used_indices.capacity();
        self.nodes.capacity() * size_of::<N>() + 4 * numbers + self.by_hash.allocation_size()
    }

    /// How many nodes or indices there is memory for.
    pub fn capacity(&self) -> usize {
        self.nodes.capacity().max(self.by_index.len())
    }
}

impl<N: Eq + Hash> Interner<N> {
    /// Forgets every node, in time proportional to their number.
    pub fn clear(&mut self) {
        for index in self.used_indices.drain(..) {
            self.by_index[index as usize] = 0;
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
        match index.filter(|&index| index < INDEX_LIMIT) {
            Some(index) => self.by_index.get(index)?.checked_sub(1),
            None => {
                let is_it = |&id: &Id| self.nodes[id as usize] == *node;
                self.by_hash.find(self.hasher.hash_one(node), is_it).copied()
            }
        }
    }

    /// The node's id, which is the next one if it is new.
    #[inline(always)]
    pub fn add(&mut self, node: N, index: Option<usize>) -> Id {
        let fresh = self.nodes.len() as Id;
        if let Some(index) = index.filter(|&index| index < INDEX_LIMIT) {
            if index >= self.by_index.len() {
                self.make_room_for(index);
            }
            if let Some(known) = self.by_index[index].checked_sub(1) {
                return known;
            }
            self.by_index[index] = fresh + 1;
            self.used_indices.push(index as u32);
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
        self.nodes.push(node);
        fresh
    }

    /// Growing fourfold rehashes a third as much as doubling would.
    #[cold]
    fn grow(by_hash: &mut HashTable<Id>, nodes: &[N], hasher: &DefaultHashBuilder) {
        by_hash.reserve(3 * by_hash.len(), |&id| hasher.hash_one(&nodes[id as usize]));
    }

    /// Grows into fresh zeroed memory, whose pages cost nothing until they are used.
    #[cold]
    fn make_room_for(&mut self, index: usize) {
        let mut grown = vec![0; (index + 1).next_power_of_two()];
        for &used in &self.used_indices {
            grown[used as usize] = self.by_index[used as usize];
        }
        self.by_index = grown;
    }
}
