//! Weighted A* under a heuristic that may or may not be consistent.
//!
//! With a consistent heuristic the bound holds even if no node is reopened, and reopening can
//! take many times as long as the search. The proof uses consistency only along edges out of nodes
//! that get expanded. So this space checks each such edge, and until one fails it only notes the
//! nodes that it would have reopened. At the first failure it reopens them all, and carries on as
//! a search that always had.

use core::borrow::Borrow;

use crate::cost::{epsilon, saturating_add};
use crate::graph::{Edges, GraphSpace, Space};
use crate::memory::{Id, Order, Store, Table};
use crate::{Cost, Graph, SearchError};

/// By how many roundings an estimate may fall too far along an edge. A Euclidean distance takes
/// about four, and two are compared.
const ROUNDINGS: f64 = 8.0;

/// A graph's own edges, and the estimate that is checked along them.
pub struct CheckedEdges<'a, G, E> {
    pub edges: Edges<&'a G>,
    pub estimate: E,
}

#[inline(always)]
fn is_consistent<C: Cost>(before: C, step: C, after: C) -> bool {
    let allowed = saturating_add(step, after);
    before <= allowed || before.to_f64() < allowed.to_f64() * (1.0 + ROUNDINGS * epsilon::<C>())
}

impl<G, E> Space for CheckedEdges<'_, G, E>
where
    G: Graph,
    E: Fn(&G::Node) -> Result<G::Cost, SearchError>,
{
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
        closed @ (parent, base): (Id, G::Cost),
        mut improved: impl FnMut(Id, &G::Node, G::Cost) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        if table.reopens() {
            return self.edges.expand(table, closed, improved);
        }
        let before = (self.estimate)(table.node(parent).borrow())?;
        let mut all_are_consistent = true;
        self.edges.for_each_edge(table, parent, |table, id, step| {
            match table.relax(closed, id, step)? {
                Some(cost) => improved(id, table.node(id).borrow(), cost)?,
                None => table.defer(parent, id, saturating_add(base, step)),
            }
            let after = (self.estimate)(table.node(id).borrow())?;
            all_are_consistent &= is_consistent(before, step, after);
            Ok(())
        })?;
        if !all_are_consistent {
            for (parent, id, cost) in table.begin_reopening() {
                if table.offer(parent, id, cost) {
                    improved(id, table.node(id).borrow(), cost)?;
                }
            }
        }
        Ok(())
    }
}

impl<G, E> GraphSpace for CheckedEdges<'_, G, E>
where
    G: Graph,
    E: Fn(&G::Node) -> Result<G::Cost, SearchError>,
{
    fn id(&self, table: &mut Self::Store, node: &G::Node) -> Id {
        self.edges.id(table, node)
    }

    fn find(&self, table: &Self::Store, node: &G::Node) -> Option<Id> {
        self.edges.find(table, node)
    }
}
