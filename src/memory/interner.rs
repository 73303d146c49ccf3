//! Giving nodes ids as a search meets them.

use alloc::vec;
use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

use super::Id;

/// Indices from here up are always hashed, which caps the array of ids at 1 GiB.
pub const INDEX_LIMIT: usize = 1 << 28;

// `Interner::indexed` stores indices in 32 bits.
const _: () = assert!(INDEX_LIMIT - 1 <= u32::MAX as usize);

/// The first so many nodes are hashed whatever their indices, so that a short search does not pay
/// for allocating the array.
const ALWAYS_HASHED: usize = 64;

/// The array grows to hold an index only once there is a node for every so many slots below it.
/// Its length is then rounded up to a power of two, so it has at most twice this many slots for
/// each node, however far apart their indices lie.
const SLOTS_PER_NODE: usize = 256;

/// A hash table with more than this many slots for each entry is emptied entry by entry. Removing
/// one costs a hash and a probe, while clearing the table writes a byte a slot, many at a time.
const SPARSE_SLOTS_PER_ENTRY: usize = 256;

/// What a full hash table's size is multiplied by. Growing fourfold rehashes a third as many
/// entries in all as doubling would.
const HASH_GROWTH: usize = 4;

/// Distinct nodes, numbered in the order in which they were added.
///
/// A node is found in an array if it has an index that the array spans, and else by its hash.
#[derive(Clone)]
pub struct Interner<N> {
    pub nodes: Vec<N>,
    by_hash: HashTable<Id>,
    hasher: DefaultHashBuilder,
    /// For each index, one more than its node's id, so that zeroed memory means "not seen".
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
        self.nodes.capacity() * size_of::<N>()
            + size_of::<Id>() * numbers
            + self.by_hash.allocation_size()
    }

    /// Frees the lists' unused capacity.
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
        let sparse_below = self.by_hash.capacity() / SPARSE_SLOTS_PER_ENTRY;
        if self.by_hash.len() < sparse_below {
            // `clear` takes time in proportion to the table's capacity, unless the table is empty.
            // Emptying it first saves a short search from paying for an earlier, long one.
            for (id, node) in (0..).zip(&self.nodes).take(sparse_below) {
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
        // A search hands out references into `nodes`. If this is one, its address gives its id with
        // no hashing. The offset must be a whole number of nodes: if nodes are arrays, a reference
        // can begin in the middle of one and end in the next, and is then neither of them.
        let address = core::ptr::from_ref(node);
        if self.nodes.as_ptr_range().contains(&address) {
            let offset = address.addr() - self.nodes.as_ptr().addr();
            if offset.is_multiple_of(size_of::<N>()) {
                return Some((offset / size_of::<N>()) as Id);
            }
        }
        let is_match = |&id: &Id| self.nodes[id as usize] == *node;
        self.by_hash.find(self.hasher.hash_one(node), is_match).copied()
    }

    /// The node's id, which is the next one if it is new.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn add(&mut self, node: N, index: Option<usize>) -> Id {
        let new_id = self.nodes.len() as Id;
        if let Some(index) = index
            && index >= self.by_index.len()
            && index < INDEX_LIMIT
            && self.indexed.len() > ALWAYS_HASHED + index / SLOTS_PER_NODE
        {
            self.extend_array(index);
        }
        if let Some(slot) = index.and_then(|index| self.by_index.get_mut(index)) {
            if let Some(known) = slot.checked_sub(1) {
                return known;
            }
            *slot = new_id + 1;
        } else {
            let Self { nodes, by_hash, hasher, .. } = self;
            let hash = hasher.hash_one(&node);
            if let Some(&known) = by_hash.find(hash, |&id| nodes[id as usize] == node) {
                return known;
            }
            if by_hash.len() == by_hash.capacity() {
                Self::grow_hash_table(by_hash, nodes, hasher);
            }
            by_hash.insert_unique(hash, new_id, |&id| hasher.hash_one(&nodes[id as usize]));
        }
        if let Some(index) = index.filter(|&index| index < INDEX_LIMIT) {
            self.indexed.push((index as u32, new_id));
        }
        self.nodes.push(node);
        new_id
    }

    #[cold]
    fn grow_hash_table(by_hash: &mut HashTable<Id>, nodes: &[N], hasher: &DefaultHashBuilder) {
        by_hash
            .reserve((HASH_GROWTH - 1) * by_hash.len(), |&id| hasher.hash_one(&nodes[id as usize]));
    }

    /// Extends the array to `index`, in fresh zeroed memory whose pages cost nothing until used.
    #[cold]
    fn extend_array(&mut self, index: usize) {
        self.by_index = vec![0; (index + 1).next_power_of_two()];
        for &(index, id) in &self.indexed {
            if let Some(slot) = self.by_index.get_mut(index as usize) {
                *slot = id + 1;
            }
        }
    }
}
