//! When to give up a repair and start afresh.
//!
//! LPA* expands each node at most twice only if its keys are exact. Free edges and rounding can
//! make it take far longer, and so can a node with very many predecessors. Counting all of its work
//! against that of a fresh search bounds every such case at once.

use super::state::SMALL_REPAIR;

/// About how many of a fresh search's expansions one of a repair's is worth.
const REPAIR_PENALTY: usize = 4;

/// How many edges in may be read for each edge out. On a grid, an underconsistent node has each of
/// up to eight successors read its own eight edges.
const EDGES_IN_PER_EDGE_OUT: usize = 8;

/// The work that one plan has done.
#[derive(Default)]
pub struct Effort {
    pub expanded: usize,
    pub edges_out: usize,
    pub edges_in: usize,
}

impl Effort {
    /// Whether it has come to as much as a fresh search that made `fresh_expansions`.
    #[inline]
    pub fn exceeds(&self, fresh_expansions: usize) -> bool {
        let budget = SMALL_REPAIR + fresh_expansions / REPAIR_PENALTY;
        self.expanded > budget || self.edges_in > EDGES_IN_PER_EDGE_OUT * (self.edges_out + budget)
    }
}
