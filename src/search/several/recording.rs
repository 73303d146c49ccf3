//! A search that keeps a record of edges.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::cell::RefCell;

use crate::cost::{epsilon, is_float, is_infinite};
use crate::graph::{Edges, GraphSpace, Space};
use crate::memory::{Frontier, Id, OpenList, Order, Store, Table};
use crate::search::best_first::{Aim, BestFirst, Cursor, Halt};
use crate::{Cost, Graph, SearchError, Ties};

/// By how many roundings two sums of floats may differ, and still count as the same cost.
const ROUNDINGS: f64 = 32.0;

/// The id of the node at which a [`Survey`] begins.
pub const START: Id = 0;

/// Whether a `total` that ends with `step` is as low as the cost that is `known`, but for rounding.
#[inline(always)]
pub fn is_as_low<C: Cost>(total: C, step: C, known: C) -> bool {
    // The tolerance is never so wide that the edge could lead downhill.
    let tolerance = || (ROUNDINGS * epsilon::<C>() * known.to_f64()).min(step.to_f64() / 2.0);
    total <= known || (is_float::<C>() && total.to_f64() - known.to_f64() <= tolerance())
}

/// A search forwards, which can be carried on.
pub struct Survey<N, C> {
    pub table: Table<N, C>,
    /// Each `(from, to, cost)` that has been kept.
    pub edges: Vec<(Id, Id, C)>,
    pub cursor: Cursor,
    open: OpenList<C>,
}

impl<N: Clone + Eq + core::hash::Hash, C: Cost> Survey<N, C> {
    pub fn new(graph: &impl Graph<Node = N, Cost = C>, start: &N, order: Order) -> Self {
        let (mut table, mut open) = (Table::default(), OpenList::default());
        table.reset(order, None);
        open.reset(Ties::NewestFirst, None);
        let id = Edges { graph }.id(&mut table, start);
        table.start(id);
        open.push(C::ZERO, id);
        Self { table, edges: Vec::new(), cursor: Cursor::default(), open }
    }

    /// Goes on until the aim stops it. If `KEEPS_ALL` is false, it keeps only the edges that are, when
    /// they are met, as good a way to their last node as any.
    pub fn run<const KEEPS_ALL: bool>(
        &mut self,
        graph: &impl Graph<Node = N, Cost = C>,
        aim: &mut impl Aim<N, C, Priority = C>,
        max_expansions: usize,
    ) -> Result<Option<Id>, SearchError> {
        let Self { table: store, edges, cursor, open: frontier } = self;
        let space =
            &Recording::<_, KEEPS_ALL> { edges: Edges { graph }, kept: RefCell::new(edges) };
        let budget = max_expansions.saturating_sub(cursor.expanded);
        match (BestFirst { space, store, frontier, aim }).run(cursor, budget)? {
            Halt::At(id) => Ok(Some(id)),
            Halt::Exhausted => Ok(None),
            Halt::Paused => Err(SearchError::ExpansionLimit { expanded: cursor.expanded }),
        }
    }
}

struct Recording<'a, G: Graph, const KEEPS_ALL: bool> {
    edges: Edges<&'a G>,
    kept: RefCell<&'a mut Vec<(Id, Id, G::Cost)>>,
}

impl<G: Graph, const KEEPS_ALL: bool> Space for Recording<'_, G, KEEPS_ALL> {
    type Node = G::Node;
    type Cost = G::Cost;
    type Store = Table<G::Node, G::Cost>;

    fn reset(&self, table: &mut Self::Store, order: Order) {
        self.edges.reset(table, order);
    }

    #[inline(always)]
    fn expand(
        &self,
        table: &mut Self::Store,
        closed @ (from, base): (Id, G::Cost),
        mut improved: impl FnMut(Id, &G::Node, G::Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let mut kept = self.kept.borrow_mut();
        self.edges.for_each_edge(
            table,
            from,
            #[inline(always)]
            |table, to, step| {
                let total = base.checked_add(step);
                // A gain that is only rounding is not worth reopening a node for.
                let is_noise =
                    |total| table.is_closed(to) && is_as_low(table.cost(to), step, total);
                if !(is_float::<G::Cost>() && step >= G::Cost::ZERO && total.is_some_and(is_noise))
                    && let Some(cost) = table.relax(closed, to, step)?
                {
                    improved(to, table.node(to).borrow(), cost)?;
                }
                let is_wanted = match KEEPS_ALL {
                    true => !is_infinite(step),
                    false => total.is_some_and(|total| is_as_low(total, step, table.cost(to))),
                };
                if is_wanted && to != START && to != from {
                    kept.push((from, to, step));
                }
                Ok(())
            },
        )
    }
}
