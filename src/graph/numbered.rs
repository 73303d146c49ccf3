//! The space of a graph whose nodes are numbered in advance.

use alloc::sync::Arc;
use core::borrow::Borrow;
use core::hash::Hash;

use super::csr::CLOSED;
use super::{Adjacency, GraphSpace, Scale, Space};
use crate::memory::{Id, Interner, Order, Store, Table};
use crate::{Cost, SearchError};

/// Walks the edges by number, so that only a search's starts are hashed.
pub struct Numbered<'a, N, C> {
    pub names: &'a Arc<Interner<N>>,
    pub edges: &'a Adjacency<C>,
    pub spread: Option<f64>,
}

impl<N: Clone + Eq + Hash, C: Cost> Numbered<'_, N, C> {
    fn number(&self, node: &N) -> u32 {
        self.names.find(node, None).expect("a search meets only the graph's own nodes")
    }

    /// Expands in a table that holds only the nodes reached, as a search with a small budget has.
    #[cold]
    #[inline(never)]
    fn expand_sparsely(
        &self,
        table: &mut Table<N, C>,
        closed: (Id, C),
        mut improved: impl FnMut(Id, &N, C) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let number = self.number(table.node(closed.0).borrow());
        self.edges.visit(number, CLOSED, |next, step| {
            let node = &self.names.nodes[next as usize];
            let id = table.meet(node.clone(), Some(next as usize));
            table.relax(closed, id, step)?.map_or(Ok(()), |cost| improved(id, node, cost))
        })
    }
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
        if !table.is_numbered() {
            return self.expand_sparsely(table, closed, improved);
        }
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
        let number = self.number(node);
        if table.is_numbered() { number } else { table.meet(node.clone(), Some(number as usize)) }
    }

    fn find(&self, table: &Table<N, C>, node: &N) -> Option<Id> {
        let number = self.names.find(node, None)?;
        if table.is_numbered() { Some(number) } else { table.find(node, Some(number as usize)) }
    }
}
