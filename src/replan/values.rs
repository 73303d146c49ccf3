//! Each node's [`Value`], in memory proportional to the nodes that have one.

use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashMap;

use super::distance::{Distance, Value};
use crate::Cost;
use crate::memory::INDEX_LIMIT;

/// A [`Value`] without padding.
#[derive(Clone, Copy)]
struct Packed<C> {
    costs: [C; 2],
    free_steps: [u32; 2],
}

impl<C: Cost> Packed<C> {
    #[inline(always)]
    const fn of(Value { g, rhs }: Value<C>) -> Self {
        Self { costs: [g.cost, rhs.cost], free_steps: [g.free_steps, rhs.free_steps] }
    }

    #[inline(always)]
    fn value(&self) -> Value<C> {
        let distance = |n: usize| Distance { cost: self.costs[n], free_steps: self.free_steps[n] };
        Value { g: distance(0), rhs: distance(1) }
    }
}

/// How many values a page has. A path that runs down a grid uses only a few in each, so it is small.
const PAGE: usize = 16;

/// How many pages a table lists, which makes it one kilobyte.
const TABLE: usize = 256;

/// Pages to reserve besides those that the nodes would fill: a short path's, one in each row.
const SPARE_PAGES: usize = 24;

/// A two-level page table for nodes that have an index, and a hash map for those that have none.
///
/// Table 0 and page 0 stay blank and stand in for all that are missing, so that reading a value
/// takes no branch.
#[derive(Clone)]
pub struct Values<N, C> {
    /// The number of the table for each `TABLE × PAGE` indices.
    directory: Vec<u32>,
    /// The number of the page for each `PAGE` indices.
    tables: Vec<[u32; TABLE]>,
    pages: Vec<[Packed<C>; PAGE]>,
    hashed: HashMap<N, Value<C>>,
}

impl<N: Clone + Eq + Hash, C: Cost> Values<N, C> {
    const BLANK_PAGE: [Packed<C>; PAGE] = [Packed::of(Value::UNKNOWN); PAGE];

    /// Values that must be [`reset`](Self::reset) before use.
    pub fn new() -> Self {
        let (directory, tables, pages, hashed) = Default::default();
        Self { directory, tables, pages, hashed }
    }

    /// Forgets every value, and makes room for about `count`, most likely with or without an index.
    pub fn reset(&mut self, count: usize, is_indexed: bool) {
        self.directory.clear();
        self.tables.clear();
        self.pages.clear();
        self.hashed.clear();
        match is_indexed {
            // The pages at the edge of a search are partly empty.
            true => self.pages.reserve(count / PAGE * 3 / 2 + SPARE_PAGES),
            false => self.hashed.reserve(count),
        }
        self.tables.push([0; _]);
        self.pages.push(Self::BLANK_PAGE);
    }

    #[inline(always)]
    fn page_of(&self, index: usize) -> usize {
        let table = self.directory.get(index / PAGE / TABLE).map_or(0, |&table| table as usize);
        self.tables[table][index / PAGE % TABLE] as usize
    }

    #[inline(always)]
    pub fn get(&self, node: &N, index: Option<usize>) -> Value<C> {
        match index.filter(|&index| index < INDEX_LIMIT) {
            Some(index) => self.pages[self.page_of(index)][index % PAGE].value(),
            None => self.hashed.get(node).map_or(Value::UNKNOWN, |value| *value),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, node: &N, index: Option<usize>, value: Value<C>) {
        let Some(index) = index.filter(|&index| index < INDEX_LIMIT) else {
            self.hashed.insert(node.clone(), value);
            return;
        };
        let page = match self.page_of(index) {
            0 => self.add_page(index),
            page => page,
        };
        self.pages[page][index % PAGE] = Packed::of(value);
    }

    #[inline(never)]
    fn add_page(&mut self, index: usize) -> usize {
        let place = index / PAGE / TABLE;
        if place >= self.directory.len() {
            self.directory.resize(place + 1, 0);
        }
        if self.directory[place] == 0 {
            self.directory[place] = self.tables.len() as u32;
            self.tables.push([0; _]);
        }
        self.tables[self.directory[place] as usize][index / PAGE % TABLE] = self.pages.len() as u32;
        self.pages.push(Self::BLANK_PAGE);
        self.pages.len() - 1
    }
}
