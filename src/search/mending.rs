//! Mending a path that edits broke while it was being found.

use core::ops::RangeInclusive;

use super::{Path, cut_loops};
use crate::{Endpoint, Graph};

/// A detour leaves the path this many nodes before a break, and joins it as many after, so that it
/// can swerve and need not step sideways.
const MARGIN: usize = 2;

/// The search for a detour may make this many expansions, and one more for each
/// [`EXPANSIONS_PER_DETOUR_EXPANSION`] so far. A longer one calls for a new search.
const SHORT_DETOUR: usize = 256;
const EXPANSIONS_PER_DETOUR_EXPANSION: usize = 8;

/// A path that has yet to be checked against the graph as it is now.
#[derive(Clone)]
pub struct Draft<N, C> {
    /// Its cost and bound are those with which it was found.
    pub path: Path<N, C>,
    /// A lower bound on the optimum.
    pub least_cost: f64,
}

/// A break in a draft, round which a way is being sought.
#[derive(Clone)]
pub struct Gap {
    /// The places of the nodes that the detour must join.
    pub ends: RangeInclusive<usize>,
    /// The count of expansions at which to give up.
    pub last_expansion: usize,
}

/// A break beyond which the path has no node to go back to.
pub struct Hopeless;

impl<N: Clone + Eq + core::hash::Hash, C> Draft<N, C> {
    /// The first break, if there is one, after `expanded` expansions in all.
    pub fn first_gap(
        &self,
        graph: &impl Graph<Node = N>,
        expanded: usize,
    ) -> Result<Option<Gap>, Hopeless> {
        let nodes = &self.path.nodes;
        let is_broken = |edge: &[N]| graph.cost(&edge[0], &edge[1]).is_none();
        let Some(before) = nodes.windows(2).position(is_broken) else { return Ok(None) };
        let mut after = (before + 1 + MARGIN).min(nodes.len() - 1)..nodes.len();
        let rejoined = after.find(|&place| graph.check(&nodes[place], Endpoint::Goal).is_ok());
        Ok(Some(Gap {
            ends: before.saturating_sub(MARGIN)..=rejoined.ok_or(Hopeless)?,
            last_expansion: expanded + SHORT_DETOUR + expanded / EXPANSIONS_PER_DETOUR_EXPANSION,
        }))
    }

    /// Puts a detour in the gap, and cuts out any loop where it meets the rest of the path.
    pub fn fill(&mut self, gap: Gap, detour: &[N]) {
        self.path.nodes.splice(gap.ends, detour.iter().cloned());
        cut_loops(&mut self.path.nodes);
    }
}
