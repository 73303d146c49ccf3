//! Starting again from a plain search.

use alloc::vec::Vec;
use core::borrow::Borrow;

use super::incremental::{Incremental, REPAIR_PENALTY, SMALL_REPAIR};
use super::pass::{Pass, Verdict};
use super::values::{Label, Value, Values};
use crate::cost::saturating_add;
use crate::graph::{Space, with_scratch};
use crate::memory::{Id, Order, Store};
use crate::search::{ToGoal, check_estimate};
use crate::{Cost, Graph, Reversible, SearchError};

impl<G: Reversible, M: Fn(&G::Node, &G::Node) -> G::Cost> Pass<'_, G, M> {
    /// Runs plain A*, which is several times quicker than this search, and takes over its state.
    pub fn start_afresh(&mut self) -> Result<Verdict<G::Node, G::Cost>, SearchError> {
        let (graph, root, measure) = (self.graph, [self.state.root.clone()], &self.measure);
        let Incremental { values, fringe, .. } = &mut *self.state;
        let order = if self.quality.consistent { Order::Exact } else { Order::Reopening };
        let priority = |node: &G::Node, goal: &G::Node, cost| {
            Ok(saturating_add(cost, check_estimate(measure(node, goal))?))
        };
        let (space, mut aim) = (graph.space(order), ToGoal::new(self.target.clone(), priority));
        let found = with_scratch(graph, |scratch| {
            let (store, end, expanded) = scratch.explore_in(order, &space, &root, &mut aim)?;
            self.expanded = expanded;
            let closings = expanded + usize::from(end.is_some());
            if !take_over(graph, (&space, store), closings, values, fringe) {
                return Ok(None);
            }
            Ok(end.map(|end| {
                let mut nodes = Vec::new();
                space.trace(store, end, &mut nodes);
                Verdict::Found(nodes, store.cost(end))
            }))
        })?;
        self.state.drift = G::Cost::ZERO;
        self.state.patience = self.expanded / REPAIR_PENALTY;
        self.state.queue.reset(self.spread());
        self.state.suspects.clear();
        self.store(&root[0], Value { offered: Label::of(G::Cost::ZERO), ..self.value(&root[0]) })?;
        self.state.tidy_at = 4 * self.state.fringe.len() + SMALL_REPAIR;
        found.map_or_else(|| self.settle(usize::MAX), Ok)
    }
}

/// Settles the nodes that A* closed, of which there were `closings`, and lists those at the edge.
/// Returns `false`, and leaves nothing settled, if their costs cannot serve as labels.
fn take_over<G: Graph, S: Space<Node = G::Node, Cost = G::Cost>>(
    graph: &G,
    (space, store): (&S, &S::Store),
    closings: usize,
    values: &mut Values<G::Node, G::Cost>,
    fringe: &mut Vec<G::Node>,
) -> bool {
    // A* does not count free steps, and a node that it reopens leaves wrong costs beyond it.
    let costs_more =
        |&id: &Id| store.parent(id).is_none_or(|parent| store.cost(parent) < store.cost(id));
    let is_usable = store.closed().filter(costs_more).count() == closings;
    let is_indexed =
        store.closed().take(1).any(|id| graph.index(store.node(id).borrow()).is_some());
    values.reset(closings, is_indexed);
    fringe.clear();
    for id in store.closed().take_while(|_| is_usable) {
        let (node, label) = (store.node(id), Label::of(store.cost(id)));
        let node: &G::Node = node.borrow();
        values.set(node, graph.index(node), Value { settled: label, offered: label });
        if !space.is_enclosed(store, id) {
            fringe.push(node.clone());
        }
    }
    is_usable
}
