//! What an incremental search knows of each node, in memory proportional to those it has met.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashMap;

use crate::Cost;

/// A cost from the root, ordered so that every edge leads strictly upwards.
///
/// Without that, nodes joined by edges that cost nothing would keep vouching for each other
/// after their way to the root had gone.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Label<C> {
    pub cost: C,
    /// How many of the last edges added nothing to the cost.
    free_steps: u32,
}

impl<C: Cost> Label<C> {
    pub const UNREACHED: Self = Self { cost: C::MAX, free_steps: u32::MAX };

    pub fn of(cost: C) -> Self {
        Self { cost, free_steps: 0 }
    }

    #[inline(always)]
    pub fn is_reached(self) -> bool {
        self.free_steps != u32::MAX
    }

    /// The label one edge further on, which is unreached if the sum overflows.
    #[inline(always)]
    pub fn after(self, step: C) -> Self {
        match self.cost.checked_add(step) {
            Some(cost) if cost > self.cost && self.is_reached() => Self::of(cost),
            Some(cost) => Self { cost, free_steps: self.free_steps.saturating_add(1) },
            None => Self::UNREACHED,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Value<C> {
    /// The label with which the node was last expanded: `g` in the papers.
    pub settled: Label<C>,
    /// The best that its predecessors offer: `rhs` in the papers.
    pub offered: Label<C>,
}

impl<C: Cost> Value<C> {
    const UNKNOWN: Self = Self { settled: Label::UNREACHED, offered: Label::UNREACHED };

    /// Whether the node's cost has gone up, so that what rests on it is in doubt.
    #[inline(always)]
    pub fn is_rising(&self) -> bool {
        self.settled < self.offered
    }
}

const PAGE: usize = 16;
const PAGES_PER_BOOK: usize = 256;
const INDEX_LIMIT: usize = 1 << 28;

/// Values in small pages for nodes that have an index, and hashed for those that have none.
#[derive(Clone)]
pub struct Values<N, C> {
    /// For each run of indices, one more than the number of its page.
    books: Vec<Option<Box<[u32; PAGES_PER_BOOK]>>>,
    pages: Vec<[Value<C>; PAGE]>,
    hashed: HashMap<N, Value<C>>,
    /// Whether some node may be unreached only because its cost overflows.
    pub has_overflowed: bool,
}

impl<N: Clone + Eq + Hash, C: Cost> Values<N, C> {
    pub fn new() -> Self {
        Self { books: Vec::new(), pages: Vec::new(), hashed: HashMap::new(), has_overflowed: false }
    }

    /// Forgets every value, and makes room for about `count`.
    pub fn reset(&mut self, count: usize) {
        self.books.clear();
        self.pages.clear();
        self.hashed.clear();
        self.has_overflowed = false;
        self.pages.reserve(count / PAGE * 3 / 2);
    }

    #[inline(always)]
    pub fn get(&self, node: &N, index: Option<usize>) -> Value<C> {
        let found = match index.filter(|&index| index < INDEX_LIMIT) {
            Some(index) => self.paged(index),
            None => self.hashed.get(node),
        };
        found.map_or(Value::UNKNOWN, |value| *value)
    }

    #[inline(always)]
    fn paged(&self, index: usize) -> Option<&Value<C>> {
        let book = self.books.get(index / PAGE / PAGES_PER_BOOK)?.as_ref()?;
        let page = (book[index / PAGE % PAGES_PER_BOOK] as usize).wrapping_sub(1);
        Some(&self.pages.get(page)?[index % PAGE])
    }

    #[inline(always)]
    pub fn set(&mut self, node: &N, index: Option<usize>, value: Value<C>) {
        let Some(index) = index.filter(|&index| index < INDEX_LIMIT) else {
            self.hashed.insert(node.clone(), value);
            return;
        };
        let number = index / PAGE / PAGES_PER_BOOK;
        if number >= self.books.len() {
            self.books.resize(number + 1, None);
        }
        let book = self.books[number].get_or_insert_with(|| Box::new([0; PAGES_PER_BOOK]));
        let page = &mut book[index / PAGE % PAGES_PER_BOOK];
        if *page == 0 {
            self.pages.push([Value::UNKNOWN; PAGE]);
            *page = self.pages.len() as u32;
        }
        self.pages[*page as usize - 1][index % PAGE] = value;
    }
}
