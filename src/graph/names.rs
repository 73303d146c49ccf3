//! Numbering nodes.

use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

/// Distinct nodes, numbered in the order in which they were added.
#[derive(Clone)]
pub struct Names<N> {
    pub nodes: Vec<N>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<N> Default for Names<N> {
    fn default() -> Self {
        Self { nodes: Vec::new(), numbers: HashTable::new(), hasher: DefaultHashBuilder::default() }
    }
}

impl<N: Eq + Hash> Names<N> {
    #[inline]
    pub fn number(&self, node: &N) -> Option<u32> {
        let is_it = |&number: &u32| self.nodes[number as usize] == *node;
        self.numbers.find(self.hasher.hash_one(node), is_it).copied()
    }

    /// The node's number, which is the next one if it is new.
    #[inline]
    pub fn add(&mut self, node: N) -> u32 {
        let Self { nodes, numbers, hasher } = self;
        let entry = numbers.entry(
            hasher.hash_one(&node),
            |&number| nodes[number as usize] == node,
            |&number| hasher.hash_one(&nodes[number as usize]),
        );
        let add = || {
            nodes.push(node);
            nodes.len() as u32 - 1
        };
        *entry.or_insert_with(add).get()
    }
}
