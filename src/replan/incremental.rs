//! The search that LPA* and D* Lite share: outwards from a fixed root, to a target that may move.

use core::hash::Hash;

use super::effort::Effort;
use super::pass::{LastPlan, Pass, Verdict};
use super::state::{SMALL_REPAIR, State};
use crate::graph::{Geometry, Travel, Version};
use crate::internal::Internal;
use crate::search::{Kind, Measure, Quality, steered_by};
use crate::{Cost, Graph, Path, Reversed, Reversible, SearchError};

/// So many suspects are always kept: an edit to a grid names nine nodes.
const FEW_SUSPECTS: usize = 4 * SMALL_REPAIR;

#[derive(Clone)]
pub struct Incremental<N, C> {
    state: State<N, C>,
    version: Version,
    /// Absent if the next plan must start afresh.
    last: Option<LastPlan<N, C>>,
}

impl<N, C> Incremental<N, C> {
    pub fn root(&self) -> &N {
        &self.state.root
    }
}

impl<N: Clone + Eq + Hash, C: Cost> Incremental<N, C> {
    pub fn new(root: N) -> Self {
        Self { state: State::new(root), version: Version::UNTRACKED, last: None }
    }

    /// Notes nodes whose incoming edges may have changed.
    pub fn suspect(&mut self, nodes: impl IntoIterator<Item = N>) {
        if self.last.is_none() {
            return;
        }
        // Looking at more suspects than a fresh search expands would take longer than that search.
        let most = FEW_SUSPECTS + self.state.fresh_expansions;
        self.state.suspects.extend(nodes.into_iter().take(most + 1));
        if self.state.suspects.len() > most {
            self.last = None;
        }
    }

    /// Asks a graph that tracks its edits what has changed.
    pub fn catch_up(&mut self, graph: &impl Graph<Node = N>) {
        let past = core::mem::replace(&mut self.version, graph.version());
        match graph.changes_since(past) {
            Some(nodes) => self.suspect(nodes),
            None => self.last = None,
        }
    }

    /// A shortest path from the root, listed from `target` back. `measure` takes a node and a
    /// target.
    pub fn plan<G: Reversible<Node = N, Cost = C>>(
        &mut self,
        graph: &G,
        target: &N,
        quality: Quality,
        measure: impl Measure<N, C>,
    ) -> Result<Path<N, C>, SearchError> {
        // Until this plan ends cleanly, the state counts as lost. That covers a panic too.
        let last = self.last.take();
        let geometry = graph.geometry(Travel::Forward, Internal);
        let toll = geometry.toll(target).filter(|_| quality.is_metric()).unwrap_or(C::ZERO);
        let compass = quality.compass(&geometry, target);
        let measure = steered_by(compass.as_ref(), &geometry, measure);
        // A compass knows only this target, so it cannot say how far the target has moved.
        let quality =
            if compass.is_some() { Quality { kind: Kind::Custom, ..quality } } else { quality };
        let measure = quality.admissible(measure);
        let (state, effort) = (&mut self.state, Effort::default());
        let mut pass = Pass { state, graph, target, toll, quality, measure: &measure, effort };
        let repaired = last.map(|last| pass.repair(&last)).transpose()?.flatten();
        let verdict = repaired.map_or_else(|| pass.start_afresh(), Ok)?;
        let expanded = pass.effort.expanded;
        let estimate = measure(self.root(), target)?;
        self.last = Some(LastPlan { target: target.clone(), estimate });
        match verdict {
            Verdict::Found(nodes, cost) => Ok(Path::exact(nodes, cost, expanded)),
            // Only Dijkstra's search can tell whether a sum that overflowed was the only way.
            Verdict::Unreachable if self.state.has_overflowed => {
                crate::dijkstra(&Reversed(graph), target.clone(), self.root().clone())
            }
            Verdict::Unreachable => Err(SearchError::NoPath { expanded }),
        }
    }
}
