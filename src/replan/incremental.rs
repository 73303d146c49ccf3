//! The search that LPA* and D* Lite share: outwards from a fixed root, to a target that may move.
//!
//! A plan stands on two facts. No falling node has a key below the target's, so there is no
//! cheaper path. And a walk from the target to the root meets only nodes whose labels agree, so
//! this path is real. Neither needs keys to be exact, or the heuristic to be consistent.

use alloc::vec;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hash::Hash;
use core::hint::select_unpredictable;

use hashbrown::HashSet;

use super::queue::{Entry, Queue};
use super::values::{Label, Value, Values};
use crate::cost::{check_edge, is_infinite, saturating_add};
use crate::graph::{Space, Version, with_scratch};
use crate::memory::{Id, Order, Store};
use crate::search::{Quality, ToGoal, check_estimate};
use crate::{Cost, Graph, Path, Reversed, Reversible, SearchError};

/// About how many of a fresh search's expansions one of a repair's is worth.
const REPAIR_PENALTY: usize = 4;

/// A repair of up to this many expansions is always tried.
const SMALL_REPAIR: usize = 64;

#[derive(Clone)]
pub struct Incremental<N, C> {
    pub root: N,
    values: Values<N, C>,
    queue: Queue<N, C>,
    /// Nodes that a fresh search settled, and that have yet to make their successors an offer.
    fringe: Vec<N>,
    /// Nodes whose incoming edges may have changed.
    suspects: Vec<N>,
    version: Version,
    /// Absent if the next plan must start afresh.
    last: Option<LastPlan<N, C>>,
    /// What new keys are raised by, so that old ones stay lower bounds: `km` in the papers.
    drift: C,
    /// How many expansions a repair may make before starting afresh is cheaper.
    patience: usize,
    /// The length at which the queue is next cleared of stale entries.
    tidy_at: usize,
}

#[derive(Clone)]
struct LastPlan<N, C> {
    target: N,
    /// The estimate between the root and that target. It changes if the heuristic's scale does.
    yardstick: C,
}

impl<N: Clone + Eq + Hash, C: Cost> Incremental<N, C> {
    pub fn new(root: N) -> Self {
        Self {
            root,
            values: Values::new(),
            queue: Queue::new(),
            fringe: Vec::new(),
            suspects: Vec::new(),
            version: Version::UNTRACKED,
            last: None,
            drift: C::ZERO,
            patience: 0,
            tidy_at: 0,
        }
    }

    pub fn suspect(&mut self, node: N) {
        if self.suspects.len() > 4 * self.patience {
            self.last = None;
        }
        if self.last.is_some() {
            self.suspects.push(node);
        }
    }

    /// Asks a graph that keeps a journal what has changed.
    pub fn catch_up(&mut self, graph: &impl Graph<Node = N>) {
        let version = core::mem::replace(&mut self.version, graph.version());
        if self.last.is_some() && !graph.changes_since(version, |node| self.suspect(node)) {
            self.last = None;
        }
    }

    /// A shortest path from the root, listed from `target` back. `measure` takes a node and a target.
    pub fn plan<G: Reversible<Node = N, Cost = C>>(
        &mut self,
        graph: &G,
        target: &N,
        quality: Quality,
        measure: impl Fn(&N, &N) -> C,
    ) -> Result<Path<N, C>, SearchError> {
        // Until this plan ends cleanly, the state counts as lost. That covers a panic too.
        let last = self.last.take();
        let mut pass = Pass { state: self, graph, target, quality, measure, expanded: 0 };
        let mut outcome = Outcome::GaveUp;
        if let Some(last) = last {
            pass.retarget(&last)?;
            while let Some(node) = pass.state.suspects.pop() {
                pass.reconsider(&node)?;
            }
            outcome = pass.settle(pass.state.patience)?;
        }
        if let Outcome::GaveUp = outcome {
            outcome = match pass.start_afresh()? {
                Some(found) => found,
                None => pass.settle(usize::MAX)?,
            };
            pass.state.patience = SMALL_REPAIR + pass.expanded / REPAIR_PENALTY;
        }
        let (expanded, yardstick) = (pass.expanded, (pass.measure)(&pass.state.root, target));
        let may_overflow = pass.state.values.has_overflowed;
        self.last = Some(LastPlan { target: target.clone(), yardstick });
        match outcome {
            Outcome::Found(nodes, cost) => Ok(Path::exact(nodes, cost, expanded)),
            // Only a fresh search can tell whether a sum that overflowed was the only way.
            _ if may_overflow => {
                crate::dijkstra(&Reversed(graph), target.clone(), self.root.clone())
            }
            _ => Err(SearchError::NoPath { expanded }),
        }
    }
}

enum Outcome<N, C> {
    Found(Vec<N>, C),
    Unreachable,
    GaveUp,
}

/// One plan in the making.
struct Pass<'a, G: Graph, M> {
    state: &'a mut Incremental<G::Node, G::Cost>,
    graph: &'a G,
    target: &'a G::Node,
    quality: Quality,
    measure: M,
    expanded: usize,
}

impl<G: Reversible, M: Fn(&G::Node, &G::Node) -> G::Cost> Pass<'_, G, M> {
    #[inline(always)]
    fn value(&self, node: &G::Node) -> Value<G::Cost> {
        self.state.values.get(node, self.graph.index(node))
    }

    #[inline(always)]
    fn key(&self, node: &G::Node, value: Value<G::Cost>) -> Result<G::Cost, SearchError> {
        let lower = if value.is_rising() { value.settled } else { value.offered };
        let estimate = check_estimate((self.measure)(node, self.target))?;
        let key = saturating_add(saturating_add(lower.cost, estimate), self.state.drift);
        // Rising nodes go a hair early, so that none falls to a cost about to be withdrawn.
        Ok(if value.is_rising() { G::Cost::from_f64(key.to_f64() * (1.0 - 1e-12)) } else { key })
    }

    /// Buckets pay only in a search of some size.
    fn spread(&self) -> Option<f64> {
        self.graph.space(Order::Exact).spread().filter(|_| self.state.patience > 1000)
    }

    /// Stores a value, and queues the node if its labels disagree.
    #[inline(always)]
    fn store(&mut self, node: &G::Node, value: Value<G::Cost>) -> Result<(), SearchError> {
        self.state.values.set(node, self.graph.index(node), value);
        if !value.is_consistent() {
            self.state.queue.push(Entry { key: self.key(node, value)?, node: node.clone() });
        }
        Ok(())
    }

    #[inline(always)]
    fn extend(
        &mut self,
        label: Label<G::Cost>,
        step: G::Cost,
    ) -> Result<Label<G::Cost>, SearchError> {
        let after = label.after(check_edge(step)?);
        if label.is_reached() & !after.is_reached() {
            self.state.values.has_overflowed |= !is_infinite(step);
        }
        Ok(after)
    }

    /// Works out afresh what a node's predecessors offer it.
    fn reconsider(&mut self, node: &G::Node) -> Result<(), SearchError> {
        if *node == self.state.root {
            return Ok(());
        }
        let mut offered = Label::UNREACHED;
        for (before, step) in self.graph.predecessors(node) {
            let label = self.extend(self.value(&before).settled, step)?;
            offered = select_unpredictable(label.is_below(offered), label, offered);
        }
        let value = self.value(node);
        if offered != value.offered {
            self.store(node, Value { offered, ..value })?;
        }
        Ok(())
    }

    /// Accepts a falling node's offer, or withdraws a rising node's cost, and tells its successors.
    fn expand(&mut self, node: &G::Node, value: Value<G::Cost>) -> Result<(), SearchError> {
        self.expanded += 1;
        if !value.is_rising() {
            self.store(node, Value { settled: value.offered, ..value })?;
            return self.offer_onwards(node, value.offered);
        }
        self.store(node, Value { settled: Label::UNREACHED, ..value })?;
        for (next, step) in self.graph.neighbors(node) {
            if self.value(&next).offered == value.settled.after(check_edge(step)?) {
                self.reconsider(&next)?;
            }
        }
        Ok(())
    }

    /// Offers each successor the way through a node that has `settled`.
    #[inline(always)]
    fn offer_onwards(
        &mut self,
        node: &G::Node,
        settled: Label<G::Cost>,
    ) -> Result<(), SearchError> {
        for (next, step) in self.graph.neighbors(node) {
            let theirs = self.value(&next);
            // Most offers are plainly too dear.
            if settled
                .cost
                .checked_add(check_edge(step)?)
                .is_some_and(|cost| cost > theirs.offered.cost)
            {
                continue;
            }
            let offered = self.extend(settled, step)?;
            if offered.is_below(theirs.offered) {
                self.store(&next, Value { offered, ..theirs })?;
            }
        }
        Ok(())
    }

    /// Keeps the queued keys lower bounds, now that the target or the heuristic may have moved.
    fn retarget(&mut self, last: &LastPlan<G::Node, G::Cost>) -> Result<(), SearchError> {
        let yardstick = (self.measure)(&self.state.root, &last.target);
        let is_same_scale =
            yardstick == last.yardstick && (yardstick > G::Cost::ZERO || self.quality.blind);
        let drift = self.state.drift.checked_add((self.measure)(self.target, &last.target));
        // Drift rests on the triangle inequality, which only a known heuristic is sure to obey.
        // It is also kept small beside the costs, where it could overflow or swamp them.
        let is_known = self.quality.is_metric && is_same_scale;
        let is_safe = |drift: &G::Cost| {
            drift.to_f64() <= (16.0 * yardstick.to_f64()).min(G::Cost::MAX.to_f64() / 256.0)
        };
        if let Some(drift) = drift.filter(is_safe)
            && is_known
            && self.state.queue.len() < self.state.tidy_at
        {
            self.state.drift = drift;
            return Ok(());
        }
        self.state.drift = G::Cost::ZERO;
        let (mut seen, mut waiting) = (HashSet::new(), Vec::new());
        while let Some(Entry { node, .. }) = self.state.queue.pop() {
            if !self.value(&node).is_consistent() && seen.insert(node.clone()) {
                waiting.push(node);
            }
        }
        self.state.queue.reset(self.spread());
        for node in waiting {
            self.store(&node, self.value(&node))?;
        }
        self.state.tidy_at = 2 * seen.len() + SMALL_REPAIR;
        Ok(())
    }

    /// Runs plain A*, which is several times quicker than this search, and takes over its state.
    /// Gives the path if that found one.
    fn start_afresh(&mut self) -> Result<Option<Outcome<G::Node, G::Cost>>, SearchError> {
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
            if !take_over(
                graph,
                (&space, store),
                expanded + usize::from(end.is_some()),
                values,
                fringe,
            ) {
                return Ok(None);
            }
            Ok(end.map(|end| {
                let mut nodes = Vec::new();
                space.trace(store, end, &mut nodes);
                Outcome::Found(nodes, store.cost(end))
            }))
        })?;
        self.state.drift = G::Cost::ZERO;
        self.state.patience = self.expanded / REPAIR_PENALTY;
        self.state.queue.reset(self.spread());
        self.state.suspects.clear();
        self.store(&root[0], Value { offered: Label::of(G::Cost::ZERO), ..self.value(&root[0]) })?;
        self.state.tidy_at = 4 * self.state.fringe.len() + SMALL_REPAIR;
        Ok(found)
    }

    /// Expands nodes until the target's cost is known, or `budget` more have been expanded.
    fn settle(&mut self, budget: usize) -> Result<Outcome<G::Node, G::Cost>, SearchError> {
        while let Some(node) = self.state.fringe.pop() {
            self.offer_onwards(&node, self.value(&node).settled)?;
        }
        let limit = self.expanded.saturating_add(budget);
        while self.expanded <= limit {
            let value = self.value(self.target);
            let key = saturating_add(value.settled.cost, self.state.drift);
            let top = self.state.queue.pop();
            // A key that has hit the type's ceiling says nothing about order.
            let is_due = |top: &Entry<_, _>| top.key < key || key == G::Cost::MAX;
            if let Some(Entry { key: queued, node }) = top.clone().filter(is_due) {
                let value = self.value(&node);
                if !value.is_consistent() {
                    match self.key(&node, value)? {
                        key if key > queued => self.state.queue.push(Entry { key, node }),
                        _ => self.expand(&node, value)?,
                    }
                }
                continue;
            }
            top.into_iter().for_each(|top| self.state.queue.push(top));
            if !value.settled.is_reached() {
                return Ok(Outcome::Unreachable);
            } else {
                match self.walk()? {
                    Ok(nodes) => return Ok(Outcome::Found(nodes, value.settled.cost)),
                    Err(doubtful) => self.expand(&doubtful, self.value(&doubtful))?,
                }
            }
        }
        Ok(Outcome::GaveUp)
    }

    /// The path from the target to the root, or the first node on it whose labels disagree.
    fn walk(&self) -> Result<Result<Vec<G::Node>, G::Node>, SearchError> {
        let (mut nodes, mut value) = (vec![self.target.clone()], self.value(self.target));
        loop {
            let node = &nodes[nodes.len() - 1];
            if !value.is_consistent() {
                return Ok(Err(node.clone()));
            }
            if *node == self.state.root {
                return Ok(Ok(nodes));
            }
            let source = self.graph.predecessors(node).into_iter().find_map(|(before, step)| {
                let theirs = self.value(&before);
                (theirs.settled.after(step) == value.settled).then_some((before, theirs))
            });
            // If no edge explains the offer, one has changed and nobody said so.
            let (before, theirs) = source.ok_or(SearchError::Stale)?;
            nodes.push(before);
            value = theirs;
        }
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
    let closed = || store.reached().filter(|&id| store.is_closed(id));
    // A* does not count free steps, and a node that it reopens leaves wrong costs beyond it.
    let costs_more =
        |&id: &Id| store.parent(id).is_none_or(|parent| store.cost(parent) < store.cost(id));
    let is_usable = closed().filter(costs_more).count() == closings;
    let is_indexed = closed().take(1).any(|id| graph.index(store.node(id).borrow()).is_some());
    values.reset(closings, is_indexed);
    fringe.clear();
    for id in closed().take_while(|_| is_usable) {
        let (node, label) = (store.node(id), Label::of(store.cost(id)));
        let node: &G::Node = node.borrow();
        values.set(node, graph.index(node), Value { settled: label, offered: label });
        if !space.is_enclosed(store, id) {
            fringe.push(node.clone());
        }
    }
    is_usable
}
