//! Two ways to keep a word for each cell: one that is quickest, and one that is small.
//!
//! In both, a cell that has not been reached has the word zero, and a log lists the others.

use alloc::vec;
use alloc::vec::Vec;

use crate::memory::{Id, Pages};

/// Clearing every word is quicker than clearing those in the log once a search has reached one
/// cell in this many, since a line of the cache holds as many words.
const WORDS_PER_CACHE_LINE: usize = 8;

/// How many cells in a row share a page. A path that runs down the map takes one for each step.
const PAGE: usize = 64;

/// An array as large as the grid.
#[derive(Default)]
pub struct Flat {
    pub words: Vec<u64>,
    /// The first `reached` of these are the cells whose words are not zero.
    log: Vec<Id>,
    reached: usize,
    /// No word from this one on has been used since they were all zero.
    pub used: usize,
}

impl Flat {
    /// Fresh zeroed memory costs nothing until a search reaches its pages.
    pub fn new(cells: usize) -> Self {
        Self { words: vec![0; cells], log: vec![0; cells + 1], reached: 0, used: cells }
    }

    #[inline(always)]
    pub fn log(&self) -> &[Id] {
        &self.log[..self.reached]
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.reached
    }

    #[inline(always)]
    pub fn set(&mut self, cell: usize, word: u64) {
        let old = core::mem::replace(&mut self.words[cell], word);
        self.log[self.reached] = cell as Id;
        self.reached += usize::from(old == 0);
    }

    /// Makes the cells unreached again, but no more than `most` of them.
    #[inline]
    pub fn clear(&mut self, most: usize) {
        let kept = self.reached.saturating_sub(most);
        if kept == 0 && self.reached > self.used / WORDS_PER_CACHE_LINE {
            self.words[..self.used].fill(0);
        } else {
            self.log[kept..self.reached].iter().for_each(|&cell| self.words[cell as usize] = 0);
        }
        self.reached = kept;
    }
}

/// Pages that are made as a search reaches them.
#[derive(Default)]
pub struct Paged {
    pub words: Pages<u64, PAGE>,
    pub log: Vec<Id>,
}

impl Paged {
    pub fn reset(&mut self) {
        self.words.reset(0, 0);
        self.log.clear();
    }

    #[inline(always)]
    pub fn get(&self, cell: usize) -> u64 {
        *self.words.get(cell)
    }

    /// The words of a cell and the two after it.
    #[inline(always)]
    pub fn three_from(&self, cell: usize) -> [u64; 3] {
        let in_one_page = self.words.onwards_from(cell).first_chunk().copied();
        in_one_page.unwrap_or_else(|| [0, 1, 2].map(|ahead| self.get(cell + ahead)))
    }

    /// Replaces a cell's word by what `change` makes of it, if anything, and gives the old one.
    #[inline(always)]
    pub fn update(&mut self, cell: usize, change: impl FnOnce(u64) -> Option<u64>) -> u64 {
        let old = self.get(cell);
        if let Some(word) = change(old) {
            self.words.set(cell, word);
            if old == 0 {
                self.log.push(cell as Id);
            }
        }
        old
    }
}
