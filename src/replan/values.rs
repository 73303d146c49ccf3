//! What an incremental search knows of each node, in memory proportional to those it has met.

use alloc::vec::Vec;
use core::hash::Hash;
use core::hint::select_unpredictable;

use hashbrown::HashMap;

use crate::Cost;
use crate::memory::INDEX_LIMIT;

/// A cost from the root, ordered so that every edge leads strictly upwards.
///
/// Without that, nodes joined by edges that cost nothing would keep vouching for each other
/// after their way to the root had gone.
#[derive(Clone, Copy, PartialEq)]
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
        // Which neighbours have been reached is a surprise, so this takes no branch on it.
        let from = select_unpredictable(self.is_reached(), self.cost, C::ZERO);
        let Some(cost) = from.checked_add(step) else { return Self::UNREACHED };
        let free_steps = select_unpredictable(cost > from, 0, self.free_steps.saturating_add(1));
        select_unpredictable(self.is_reached(), Self { cost, free_steps }, Self::UNREACHED)
    }

    #[inline(always)]
    pub fn is_below(self, other: Self) -> bool {
        (self.cost < other.cost)
            | ((self.cost == other.cost) & (self.free_steps < other.free_steps))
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

    #[inline(always)]
    pub fn is_consistent(&self) -> bool {
        (self.settled.cost == self.offered.cost)
            & (self.settled.free_steps == self.offered.free_steps)
    }

    /// Whether the node's cost has gone up, so that what rests on it is in doubt.
    #[inline(always)]
    pub fn is_rising(&self) -> bool {
        self.settled.is_below(self.offered)
    }
}

/// A [`Value`] without padding.
#[derive(Clone, Copy)]
struct Packed<C> {
    costs: [C; 2],
    free_steps: [u32; 2],
}

impl<C: Cost> Packed<C> {
    #[inline(always)]
    const fn of(Value { settled, offered }: Value<C>) -> Self {
        Self {
            costs: [settled.cost, offered.cost],
            free_steps: [settled.free_steps, offered.free_steps],
        }
    }

    #[inline(always)]
    fn value(&self) -> Value<C> {
        let label = |n: usize| Label { cost: self.costs[n], free_steps: self.free_steps[n] };
        Value { settled: label(0), offered: label(1) }
    }
}

const PAGE: usize = 16;
const PAGES_PER_BOOK: usize = 256;

/// Values in small pages for nodes that have an index, and hashed for those that have none.
///
/// The first book and the first page stay blank and stand in for all that are missing, so that
/// finding a value takes no branch.
#[derive(Clone)]
pub struct Values<N, C> {
    /// For each long run of indices, the number of its book.
    shelf: Vec<u32>,
    /// For each short run, the number of its page.
    books: Vec<[u32; PAGES_PER_BOOK]>,
    pages: Vec<[Packed<C>; PAGE]>,
    hashed: HashMap<N, Value<C>>,
    /// Whether some node may be unreached only because its cost overflows.
    pub has_overflowed: bool,
}

impl<N: Clone + Eq + Hash, C: Cost> Values<N, C> {
    const BLANK_PAGE: [Packed<C>; PAGE] = [Packed::of(Value::UNKNOWN); PAGE];

    /// Values that must be [`reset`](Self::reset) before use.
    pub fn new() -> Self {
        let (shelf, books, pages, hashed) = Default::default();
        Self { shelf, books, pages, hashed, has_overflowed: false }
    }

    /// Forgets every value, and makes room for about `count`, most likely with or without an index.
    pub fn reset(&mut self, count: usize, is_indexed: bool) {
        self.shelf.clear();
        self.books.clear();
        self.pages.clear();
        self.hashed.clear();
        self.has_overflowed = false;
        match is_indexed {
            true => self.pages.reserve(count / PAGE * 3 / 2 + 24),
            false => self.hashed.reserve(count),
        }
        self.books.push([0; _]);
        self.pages.push(Self::BLANK_PAGE);
    }

    #[inline(always)]
    pub fn get(&self, node: &N, index: Option<usize>) -> Value<C> {
        let Some(index) = index.filter(|&index| index < INDEX_LIMIT) else {
            return self.hashed.get(node).map_or(Value::UNKNOWN, |value| *value);
        };
        let book = self.shelf.get(index / PAGE / PAGES_PER_BOOK).map_or(0, |&book| book as usize);
        self.pages[self.books[book][index / PAGE % PAGES_PER_BOOK] as usize][index % PAGE].value()
    }

    #[inline(always)]
    pub fn set(&mut self, node: &N, index: Option<usize>, value: Value<C>) {
        let Some(index) = index.filter(|&index| index < INDEX_LIMIT) else {
            self.hashed.insert(node.clone(), value);
            return;
        };
        let book = self.shelf.get(index / PAGE / PAGES_PER_BOOK).map_or(0, |&book| book as usize);
        let page = match self.books[book][index / PAGE % PAGES_PER_BOOK] {
            0 => self.add_page(index),
            page => page as usize,
        };
        self.pages[page][index % PAGE] = Packed::of(value);
    }

    #[inline(never)]
    fn add_page(&mut self, index: usize) -> usize {
        let place = index / PAGE / PAGES_PER_BOOK;
        if place >= self.shelf.len() {
            self.shelf.resize(place + 1, 0);
        }
        if self.shelf[place] == 0 {
            self.shelf[place] = self.books.len() as u32;
            self.books.push([0; _]);
        }
        self.books[self.shelf[place] as usize][index / PAGE % PAGES_PER_BOOK] =
            self.pages.len() as u32;
        self.pages.push(Self::BLANK_PAGE);
        self.pages.len() - 1
    }
}
