//! The space of a graph whose nodes are numbered in advance.

use alloc::sync::Arc;
use core::hash::Hash;

use super::{Adjacency, GraphSpace, Scale, Space};
use crate::memory::{Id, Interner, Order, Store, Table};
use crate::{Cost, SearchError};

/// Walks the edges by number, so that only a search's starts are hashed.
pub struct Numbered<'a, N, C> {
    pub names: &'a Arc<Interner<N>>,
    pub edges: &'a Adjacency<C>,
    pub spread: Option<f64>,
}

impl<N: Clone + Eq + Hash, C: Cost> Space for Numbered<'_, N, C> {
    type Node = N;
    type Cost = C;
    type Store = Table<N, C>;

    const HAS_RAW_COSTS: bool = true;

    fn reset(&self, table: &mut Table<N, C>, order: Order) {
        table.reset(order, Some(self.names));
    }

    #[inline(always)]
    fn expand(
        &self,
        table: &mut Table<N, C>,
        closed: (Id, C),
        mut improved: impl FnMut(Id, &N, C) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let parent = table.parent(closed.0).unwrap_or(Id::MAX);
        self.edges.visit(
            closed.0,
            parent,
            #[inline(always)]
            |next, step| match table.relax(closed, next, step)? {
                Some(cost) => improved(next, &self.names.nodes[next as usize], cost),
                None => Ok(()),
            },
        )
    }

    fn scale(&self) -> Scale {
        Scale { spread: self.spread, ..Scale::default() }
    }
}

impl<N: Clone + Eq + Hash, C: Cost> GraphSpace for Numbered<'_, N, C> {
    fn id(&self, table: &mut Table<N, C>, node: &N) -> Id {
        self.find(table, node).expect("starts are checked first")
    }

    fn find(&self, _: &Table<N, C>, node: &N) -> Option<Id> {
        self.names.find(node, None)
    }
}
