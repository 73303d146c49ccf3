//! Sets that can be merged.

use alloc::vec::Vec;

/// Disjoint sets of the numbers `0..n`. A set is named by its least member.
#[derive(Default)]
pub struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    pub fn reset(&mut self, count: usize) {
        self.parents.clear();
        self.parents.extend(0..count as u32);
    }

    /// Adds a set that holds just the next number.
    #[inline]
    pub fn add(&mut self) -> u32 {
        self.parents.push(self.parents.len() as u32);
        self.parents.len() as u32 - 1
    }

    #[inline]
    pub fn find(&mut self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            let grandparent = self.parents[self.parents[member as usize] as usize];
            self.parents[member as usize] = grandparent;
            member = grandparent;
        }
        member
    }

    /// As [`find`](Self::find), without shortening the way for next time.
    #[inline]
    pub fn name_of(&self, mut member: u32) -> u32 {
        while self.parents[member as usize] != member {
            member = self.parents[member as usize];
        }
        member
    }

    #[inline]
    pub fn unite(&mut self, a: u32, b: u32) {
        let (a, b) = (self.find(a), self.find(b));
        self.parents[a.max(b) as usize] = a.min(b);
    }

    /// Makes [`names`](Self::names) right.
    pub fn flatten(&mut self) {
        for member in 0..self.parents.len() {
            self.parents[member] = self.parents[self.parents[member] as usize];
        }
    }

    /// The name of each member's set, if nothing was united since the last `flatten`.
    #[inline]
    pub fn names(&self) -> &[u32] {
        &self.parents
    }
}
