//! Repairing the distances until the target's is known to be right.
//!
//! A plan stands on two facts. No overconsistent node has a key below the target's, so there is no
//! cheaper path. And a walk from the target to the root meets only consistent nodes, so this path
//! is real. Neither needs keys to be exact, or the heuristic to be consistent.

use alloc::vec;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

use hashbrown::HashSet;

use super::distance::{Distance, Value};
use super::effort::Effort;
use super::queue::Entry;
use super::state::{SMALL_REPAIR, State};
use crate::cost::{check_edge, is_infinite, saturating_add};
use crate::graph::Space;
use crate::internal::Internal;
use crate::memory::Order;
use crate::search::{Measure, Quality, less_toll};
use crate::{Cost, Graph, Reversible, SearchError};

/// What an underconsistent node's key is multiplied by. It then goes before overconsistent nodes
/// of equal key, which would otherwise settle on a distance that is about to be withdrawn. This
/// does the work of the second part of the papers' keys, and affects speed alone.
const EARLY: f64 = 1.0 - 1e-12;

/// After a fresh search of fewer expansions than this, the queue's buckets cost more to set up
/// than they save.
const LEAST_SEARCH_FOR_BUCKETS: usize = 4000;

/// A suspect with more predecessors than this is remembered, in case it was reported many times.
const MANY_PREDECESSORS: usize = 32;

/// The key modifier may be this many times the estimate between root and target, which costs a
/// float's keys four bits.
const MOST_MODIFIER_PER_ESTIMATE: f64 = 16.0;

/// The key modifier may be this share of the cost type's range, which leaves the rest for paths.
const MOST_MODIFIER_PER_RANGE: f64 = 1.0 / 256.0;

pub enum Verdict<G: Graph> {
    /// A path from the target to the root, and its cost.
    Found(Vec<G::Node>, G::Cost),
    Unreachable,
}

/// How a walk from the target towards the root ended.
enum Walk<N> {
    Arrived(Vec<N>),
    MetInconsistent(N),
}

#[derive(Clone)]
pub struct LastPlan<N, C> {
    pub target: N,
    /// The estimate between the root and that target. It changes if the heuristic's scale does.
    pub estimate: C,
}

/// One plan in the making.
pub struct Pass<'a, G: Graph, M> {
    pub state: &'a mut State<G::Node, G::Cost>,
    pub graph: &'a G,
    pub target: &'a G::Node,
    /// The target's [toll](crate::graph::Geometry::toll).
    pub toll: G::Cost,
    pub quality: Quality,
    pub measure: M,
    pub effort: Effort,
}

impl<G: Reversible, M: Measure<G::Node, G::Cost>> Pass<'_, G, M> {
    /// Brings the last plan's search up to date, unless starting afresh proves cheaper.
    pub fn repair(
        &mut self,
        last: &LastPlan<G::Node, G::Cost>,
    ) -> Result<Option<Verdict<G>>, SearchError> {
        self.move_target(last)?;
        let mut busy_nodes = HashSet::new();
        while let Some(node) = self.state.suspects.pop() {
            if !busy_nodes.contains(&node) {
                self.recompute_rhs(&node)?;
                // Each suspect is read once, which is no part of the effort that can run away.
                if core::mem::take(&mut self.effort.edges_in) > MANY_PREDECESSORS {
                    busy_nodes.insert(node);
                }
            }
        }
        while let Some(node) = self.state.fringe.pop() {
            self.lower_successors(&node, self.value(&node).g)?;
        }
        self.effort = Effort::default();
        self.compute_shortest_path()
    }

    #[inline(always)]
    pub fn value(&self, node: &G::Node) -> Value<G::Cost> {
        self.state.values.get(node, self.graph.index(node))
    }

    #[inline(always)]
    fn key(&self, node: &G::Node, value: Value<G::Cost>) -> Result<G::Cost, SearchError> {
        let is_under = value.is_underconsistent();
        let lower = if is_under { value.g } else { value.rhs };
        let total = saturating_add(lower.cost, (self.measure)(node, self.target)?);
        let key = saturating_add(total, self.state.key_modifier);
        Ok(if is_under { G::Cost::from_f64(key.to_f64() * EARLY) } else { key })
    }

    /// Empties the queue, and with it the need for a key modifier.
    pub fn reset_queue(&mut self) {
        let spread = self.graph.space(Order::Exact, Internal).scale().spread;
        let is_large = self.state.fresh_expansions > LEAST_SEARCH_FOR_BUCKETS;
        self.state.queue.reset(spread.filter(|_| is_large));
        self.state.key_modifier = G::Cost::ZERO;
    }

    /// Stores a value, and queues the node if it is inconsistent.
    #[inline(always)]
    fn update(&mut self, node: &G::Node, value: Value<G::Cost>) -> Result<(), SearchError> {
        self.state.values.set(node, self.graph.index(node), value);
        if !value.is_consistent() {
            self.state.queue.push(Entry { key: self.key(node, value)?, node: node.clone() });
        }
        Ok(())
    }

    #[inline(always)]
    fn extend(
        &mut self,
        distance: Distance<G::Cost>,
        step: G::Cost,
    ) -> Result<Distance<G::Cost>, SearchError> {
        let after = distance.after(check_edge(step)?);
        if distance.is_finite() & !after.is_finite() {
            self.state.has_overflowed |= !is_infinite(step);
        }
        Ok(after)
    }

    fn recompute_rhs(&mut self, node: &G::Node) -> Result<(), SearchError> {
        if *node == self.state.root {
            return Ok(());
        }
        let (mut rhs, mut edges) = (Distance::INFINITE, 0);
        for (before, step) in self.graph.predecessors(node) {
            let offered = self.extend(self.value(&before).g, step)?;
            (rhs, edges) = (select_unpredictable(offered.is_below(rhs), offered, rhs), edges + 1);
        }
        self.effort.edges_in += edges;
        let value = self.value(node);
        if rhs != value.rhs {
            self.update(node, Value { rhs, ..value })?;
        }
        Ok(())
    }

    /// Makes an overconsistent node consistent, or withdraws an underconsistent node's `g`, and
    /// tells its successors.
    fn expand(&mut self, node: &G::Node, value: Value<G::Cost>) -> Result<(), SearchError> {
        self.effort.expanded += 1;
        if !value.is_underconsistent() {
            self.update(node, Value::consistent(value.rhs))?;
            return self.lower_successors(node, value.rhs);
        }
        self.update(node, Value { g: Distance::INFINITE, ..value })?;
        for (next, step) in self.graph.neighbors(node) {
            self.effort.edges_out += 1;
            if self.value(&next).rhs == value.g.after(check_edge(step)?) {
                self.recompute_rhs(&next)?;
            }
        }
        Ok(())
    }

    /// Offers each successor the way through a node that lies at `g`.
    #[inline(always)]
    fn lower_successors(
        &mut self,
        node: &G::Node,
        g: Distance<G::Cost>,
    ) -> Result<(), SearchError> {
        for (next, step) in self.graph.neighbors(node) {
            let theirs = self.value(&next);
            // Most offers are plainly too dear.
            if g.cost.checked_add(check_edge(step)?).is_some_and(|cost| cost > theirs.rhs.cost) {
                continue;
            }
            let rhs = self.extend(g, step)?;
            if rhs.is_below(theirs.rhs) {
                self.update(&next, Value { rhs, ..theirs })?;
            }
        }
        Ok(())
    }

    /// Keeps the queued keys lower bounds, now that the target or the heuristic may have moved.
    fn move_target(&mut self, last: &LastPlan<G::Node, G::Cost>) -> Result<(), SearchError> {
        let estimate = (self.measure)(&self.state.root, &last.target)?;
        let is_same_scale =
            estimate == last.estimate && (estimate > G::Cost::ZERO || self.quality.is_blind());
        let most = f64::min(
            MOST_MODIFIER_PER_ESTIMATE * estimate.to_f64(),
            MOST_MODIFIER_PER_RANGE * G::Cost::MAX.to_f64(),
        );
        let moved = (self.measure)(self.target, &last.target)?;
        // The modifier rests on the triangle inequality, which only a metric is sure to obey.
        if let Some(modifier) = self.state.key_modifier.checked_add(moved)
            && modifier.to_f64() <= most
            && self.quality.is_metric()
            && is_same_scale
            && self.state.queue.len() < self.state.rebuild_queue_at
        {
            self.state.key_modifier = modifier;
            return Ok(());
        }
        self.rebuild_queue()
    }

    /// Gives each inconsistent node one entry, with its key as it is now.
    fn rebuild_queue(&mut self) -> Result<(), SearchError> {
        let (mut seen, mut waiting) = (HashSet::new(), Vec::new());
        while let Some(Entry { node, .. }) = self.state.queue.pop() {
            if !self.value(&node).is_consistent() && seen.insert(node.clone()) {
                waiting.push(node);
            }
        }
        self.reset_queue();
        // Waiting until it has doubled makes this take constant time for each entry.
        self.state.rebuild_queue_at = 2 * waiting.len() + SMALL_REPAIR;
        waiting.into_iter().try_for_each(|node| self.update(&node, self.value(&node)))
    }

    /// Expands nodes until the target's distance is known, or the effort is too great.
    fn compute_shortest_path(&mut self) -> Result<Option<Verdict<G>>, SearchError> {
        while !self.effort.exceeds(self.state.fresh_expansions) {
            let distance = self.value(self.target).rhs;
            if let Some(Entry { key: queued, node }) = self.pop_before(distance) {
                let value = self.value(&node);
                if !value.is_consistent() {
                    match self.key(&node, value)? {
                        key if key > queued => self.state.queue.push(Entry { key, node }),
                        _ => self.expand(&node, value)?,
                    }
                }
            } else if !distance.is_finite() {
                return Ok(Some(Verdict::Unreachable));
            } else {
                match self.walk()? {
                    Walk::Arrived(nodes) => return Ok(Some(Verdict::Found(nodes, distance.cost))),
                    Walk::MetInconsistent(node) => self.expand(&node, self.value(&node))?,
                }
            }
        }
        Ok(None)
    }

    /// Takes the first entry of the queue, if it goes before a target that lies at `distance`.
    #[inline(always)]
    fn pop_before(&mut self, distance: Distance<G::Cost>) -> Option<Entry<G::Node, G::Cost>> {
        let has_toll = self.toll > G::Cost::ZERO && distance.is_finite();
        let cost = if has_toll { less_toll(distance.cost, self.toll) } else { distance.cost };
        let key = saturating_add(cost, self.state.key_modifier);
        let first = self.state.queue.pop()?;
        // A key that has hit the type's ceiling says nothing about order.
        if first.key < key || key == G::Cost::MAX {
            return Some(first);
        }
        self.state.queue.push(first);
        None
    }

    fn walk(&mut self) -> Result<Walk<G::Node>, SearchError> {
        let (mut nodes, mut value) = (vec![self.target.clone()], self.value(self.target));
        loop {
            let node = &nodes[nodes.len() - 1];
            if !value.is_consistent() {
                return Ok(Walk::MetInconsistent(node.clone()));
            }
            if *node == self.state.root {
                return Ok(Walk::Arrived(nodes));
            }
            let mut edges = 0;
            let source = self.graph.predecessors(node).into_iter().find_map(|(before, step)| {
                let theirs = self.value(&before);
                edges += 1;
                (theirs.g.after(step) == value.g).then_some((before, theirs))
            });
            self.effort.edges_in += edges;
            // If no edge explains the distance, one has changed and nobody said so.
            let (before, theirs) = source.ok_or(SearchError::Stale)?;
            nodes.push(before);
            value = theirs;
        }
    }
}
