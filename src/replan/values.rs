//! Each node's [`Value`], in memory proportional to the nodes that have one.

use core::hash::Hash;

use hashbrown::HashMap;

use super::distance::{Distance, Value};
use crate::Cost;
use crate::memory::{INDEX_LIMIT, Pages};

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

/// Pages to reserve besides those that the nodes would fill: a short path's, one in each row.
const SPARE_PAGES: usize = 24;

/// Pages for nodes that have an index, and a hash map for those that have none.
#[derive(Clone)]
pub struct Values<N, C> {
    indexed: Pages<Packed<C>, PAGE>,
    hashed: HashMap<N, Value<C>>,
}

impl<N: Clone + Eq + Hash, C: Cost> Values<N, C> {
    /// Values that must be [`reset`](Self::reset) before use.
    pub fn new() -> Self {
        Self { indexed: Pages::default(), hashed: HashMap::new() }
    }

    /// Forgets every value, and makes room for about `count`, most likely with or without an index.
    pub fn reset(&mut self, count: usize, is_indexed: bool) {
        // The pages at the edge of a search are partly empty.
        let (pages, hashed) =
            if is_indexed { (count / PAGE * 3 / 2 + SPARE_PAGES, 0) } else { (0, count) };
        self.indexed.reset(Packed::of(Value::UNKNOWN), pages);
        self.hashed.clear();
        self.hashed.reserve(hashed);
    }

    #[inline(always)]
    pub fn get(&self, node: &N, index: Option<usize>) -> Value<C> {
        match index.filter(|&index| index < INDEX_LIMIT) {
            Some(index) => self.indexed.get(index).value(),
            None => self.hashed.get(node).map_or(Value::UNKNOWN, |value| *value),
        }
    }

    #[inline(always)]
    pub fn set(&mut self, node: &N, index: Option<usize>, value: Value<C>) {
        match index.filter(|&index| index < INDEX_LIMIT) {
            Some(index) => self.indexed.set(index, Packed::of(value)),
            None => _ = self.hashed.insert(node.clone(), value),
        }
    }
}
