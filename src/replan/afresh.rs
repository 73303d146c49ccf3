//! Starting again from a plain search.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::slice;

use super::distance::{Distance, Value};
use super::pass::{Pass, Verdict};
use super::state::{SMALL_REPAIR, State};
use crate::cost::saturating_add;
use crate::graph::{GraphSpace, with_scratch};
use crate::internal::Internal;
use crate::memory::{Id, Order, Store};
use crate::search::{Explored, Measure, ToGoal, less_toll, sum, trace};
use crate::{Cost, Graph, Reversible, SearchError};

/// About how many entries each node of the fringe will put in the queue.
const ENTRIES_PER_FRINGE_NODE: usize = 4;

impl<G: Reversible, M: Measure<G::Node, G::Cost>> Pass<'_, G, M> {
    /// Runs plain A*, which is several times quicker than LPA*, and takes over its result.
    pub fn start_afresh(&mut self) -> Result<Verdict<G>, SearchError> {
        let Self { graph, toll, ref measure, .. } = *self;
        let order = if self.quality.is_consistent { Order::Exact } else { Order::Reopening };
        let priority = |node: &G::Node, goal: &G::Node, cost| {
            if toll > G::Cost::ZERO && node == goal {
                return Ok(less_toll(cost, toll));
            }
            Ok(saturating_add(cost, measure(node, goal)?))
        };
        let (space, root) = (graph.space(order, Internal), self.state.root.clone());
        let aim = &mut ToGoal { goal: self.target.clone(), priority };
        let verdict = with_scratch(graph, |scratch| {
            let search = scratch.explore(&space, order, slice::from_ref(&root), aim)?;
            take_over(graph, &space, &search, self.state);
            let Some(end) = search.end else { return Ok(Verdict::Unreachable) };
            let mut nodes = Vec::new();
            trace(&space, search.store, end, &mut nodes);
            let is_summed = search.store.costs_may_lag();
            let cost = if is_summed { sum(graph, &nodes)? } else { search.store.cost(end) };
            nodes.reverse();
            Ok(Verdict::Found(nodes, cost))
        })?;
        self.effort.expanded += self.state.fresh_expansions;
        self.state.rebuild_queue_at =
            ENTRIES_PER_FRINGE_NODE * self.state.fringe.len() + SMALL_REPAIR;
        self.reset_queue();
        Ok(verdict)
    }
}

/// Makes each node that A* closed a consistent one, and lists those at the edge.
fn take_over<G: Graph, S: GraphSpace<Node = G::Node, Cost = G::Cost>>(
    graph: &G,
    space: &S,
    &Explored { store, end, expanded }: &Explored<'_, S::Store>,
    state: &mut State<G::Node, G::Cost>,
) {
    let is_indexed =
        store.closed().take(1).any(|id| graph.index(store.node(id).borrow()).is_some());
    state.values.reset(expanded.min(store.reached().len()), is_indexed);
    state.fringe.clear();
    state.suspects.clear();
    state.fresh_expansions = expanded;
    state.has_overflowed = end.is_none() && store.lost_to_overflow();
    let mut free_chain = Vec::new();
    for id in store.closed() {
        let (node, cost) = (store.node(id), store.cost(id));
        let node: &G::Node = node.borrow();
        let parent = store.parent(id);
        if parent.is_some_and(|parent| store.cost(parent) == cost) {
            count_free_steps(graph, store, id, state, &mut free_chain);
        } else {
            state.values.set(node, graph.index(node), Value::consistent(Distance::of(cost)));
        }
        // A parent that was reopened, and has yet to close again, no longer explains this cost.
        if store.costs_may_lag() && parent.is_some_and(|parent| !store.is_closed(parent)) {
            state.suspects.push(node.clone());
        }
        if !space.is_enclosed(store, id) || end == Some(id) {
            state.fringe.push(node.clone());
        }
    }
}

/// Gives a value to a node that costs what its parent does, and to its ancestors of that cost.
#[inline(never)]
fn count_free_steps<G: Graph>(
    graph: &G,
    store: &impl Store<G::Node, G::Cost>,
    id: Id,
    state: &mut State<G::Node, G::Cost>,
    chain: &mut Vec<Id>,
) {
    let (cost, mut free_steps) = (store.cost(id), 0);
    // Climbing stops at the first node that has a value, so no node is climbed past twice.
    for id in store.ancestry(id).take_while(|&id| store.is_closed(id) && store.cost(id) == cost) {
        let node = store.node(id);
        let known = state.values.get(node.borrow(), graph.index(node.borrow())).g;
        if known.is_finite() {
            free_steps = known.free_steps + 1;
            break;
        }
        chain.push(id);
    }
    for (id, free_steps) in chain.drain(..).rev().zip(free_steps..) {
        let (node, value) = (store.node(id), Value::consistent(Distance { cost, free_steps }));
        state.values.set(node.borrow(), graph.index(node.borrow()), value);
    }
}
