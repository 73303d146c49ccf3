//! The search that LPA* and D* Lite share: outwards from a fixed root, to a target that may move.

use alloc::vec::Vec;
use core::hash::Hash;

use super::pass::{Pass, Verdict};
use super::queue::Queue;
use super::values::Values;
use crate::graph::Version;
use crate::search::Quality;
use crate::{Cost, Graph, Path, Reversed, Reversible, SearchError};

/// About how many of a fresh search's expansions one of a repair's is worth.
pub const REPAIR_PENALTY: usize = 4;

/// A repair of up to this many expansions is always tried.
pub const SMALL_REPAIR: usize = 64;

#[derive(Clone)]
pub struct Incremental<N, C> {
    pub root: N,
    pub values: Values<N, C>,
    pub queue: Queue<N, C>,
    /// Nodes that a fresh search settled, and that have yet to make their successors an offer.
    pub fringe: Vec<N>,
    /// Nodes whose incoming edges may have changed.
    pub suspects: Vec<N>,
    version: Version,
    /// Absent if the next plan must start afresh.
    last: Option<LastPlan<N, C>>,
    /// What new keys are raised by, so that old ones stay lower bounds: `km` in the papers.
    pub drift: C,
    /// How many expansions a repair may make before starting afresh is cheaper.
    pub patience: usize,
    /// The length at which the queue is next cleared of stale entries.
    pub tidy_at: usize,
}

#[derive(Clone)]
pub struct LastPlan<N, C> {
    pub target: N,
    /// The estimate between the root and that target. It changes if the heuristic's scale does.
    pub span: C,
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

    /// A shortest path from the root, listed from `target` back. `measure` takes a node and a
    /// target.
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
        let mut verdict = Verdict::GaveUp;
        if let Some(last) = last {
            pass.retarget(&last)?;
            while let Some(node) = pass.state.suspects.pop() {
                pass.reconsider(&node)?;
            }
            verdict = pass.settle(pass.state.patience)?;
        }
        if let Verdict::GaveUp = verdict {
            verdict = pass.start_afresh()?;
            pass.state.patience = SMALL_REPAIR + pass.expanded / REPAIR_PENALTY;
        }
        let (expanded, span) = (pass.expanded, (pass.measure)(&pass.state.root, target));
        let may_overflow = pass.state.values.has_overflowed;
        self.last = Some(LastPlan { target: target.clone(), span });
        match verdict {
            Verdict::Found(nodes, cost) => Ok(Path::exact(nodes, cost, expanded)),
            // Only a fresh search can tell whether a sum that overflowed was the only way.
            _ if may_overflow => {
                crate::dijkstra(&Reversed(graph), target.clone(), self.root.clone())
            }
            _ => Err(SearchError::NoPath { expanded }),
        }
    }
}
