//! Repairing the labels until the target's is known to be right.
//!
//! A plan stands on two facts. No falling node has a key below the target's, so there is no
//! cheaper path. And a walk from the target to the root meets only nodes whose labels agree, so
//! this path is real. Neither needs keys to be exact, or the heuristic to be consistent.

use alloc::vec;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

use hashbrown::HashSet;

use super::incremental::{Incremental, LastPlan, SMALL_REPAIR};
use super::queue::Entry;
use super::values::{Label, Value};
use crate::cost::{check_edge, is_infinite, saturating_add};
use crate::graph::Space;
use crate::memory::Order;
use crate::search::{Quality, check_estimate};
use crate::{Cost, Graph, Reversible, SearchError};

pub enum Verdict<N, C> {
    /// A path from the target to the root, and its cost.
    Found(Vec<N>, C),
    Unreachable,
    /// The repair has passed its budget.
    GaveUp,
}

/// One plan in the making.
pub struct Pass<'a, G: Graph, M> {
    pub state: &'a mut Incremental<G::Node, G::Cost>,
    pub graph: &'a G,
    pub target: &'a G::Node,
    pub quality: Quality,
    pub measure: M,
    pub expanded: usize,
}

impl<G: Reversible, M: Fn(&G::Node, &G::Node) -> G::Cost> Pass<'_, G, M> {
    #[inline(always)]
    pub fn value(&self, node: &G::Node) -> Value<G::Cost> {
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
    pub fn spread(&self) -> Option<f64> {
        self.graph.space(Order::Exact).spread().filter(|_| self.state.patience > 1000)
    }

    /// Stores a value, and queues the node if its labels disagree.
    #[inline(always)]
    pub fn store(&mut self, node: &G::Node, value: Value<G::Cost>) -> Result<(), SearchError> {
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
    pub fn reconsider(&mut self, node: &G::Node) -> Result<(), SearchError> {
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
    pub fn retarget(&mut self, last: &LastPlan<G::Node, G::Cost>) -> Result<(), SearchError> {
        let span = (self.measure)(&self.state.root, &last.target);
        let is_same_scale = span == last.span && (span > G::Cost::ZERO || self.quality.blind);
        let drift = self.state.drift.checked_add((self.measure)(self.target, &last.target));
        // Drift rests on the triangle inequality, which only a known heuristic is sure to obey.
        // It is also kept small beside the costs, where it could overflow or swamp them.
        let is_known = self.quality.is_metric && is_same_scale;
        let is_safe = |drift: &G::Cost| {
            drift.to_f64() <= (16.0 * span.to_f64()).min(G::Cost::MAX.to_f64() / 256.0)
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

    /// Expands nodes until the target's cost is known, or `budget` more have been expanded.
    pub fn settle(&mut self, budget: usize) -> Result<Verdict<G::Node, G::Cost>, SearchError> {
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
                return Ok(Verdict::Unreachable);
            }
            match self.walk()? {
                Ok(nodes) => return Ok(Verdict::Found(nodes, value.settled.cost)),
                Err(doubtful) => self.expand(&doubtful, self.value(&doubtful))?,
            }
        }
        Ok(Verdict::GaveUp)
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
