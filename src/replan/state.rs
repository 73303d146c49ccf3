//! What an incremental search keeps from one plan to the next.

use alloc::vec::Vec;
use core::hash::Hash;

use super::queue::Queue;
use super::values::Values;
use crate::Cost;

/// A repair of up to this many expansions is always tried, as it takes only microseconds.
pub const SMALL_REPAIR: usize = 64;

#[derive(Clone)]
pub struct State<N, C> {
    pub root: N,
    pub values: Values<N, C>,
    pub queue: Queue<N, C>,
    /// Nodes that a fresh search closed, and that have yet to lower their successors' `rhs`.
    pub fringe: Vec<N>,
    /// Nodes whose incoming edges may have changed.
    pub suspects: Vec<N>,
    /// What new keys are raised by, so that old ones stay lower bounds: `km` in the papers.
    pub key_modifier: C,
    /// How many nodes the last fresh search expanded.
    pub fresh_expansions: usize,
    /// The length at which the queue is next cleared of stale entries.
    pub rebuild_queue_at: usize,
    /// Whether some node may be unreached only because its cost overflows.
    pub has_overflowed: bool,
}

impl<N: Clone + Eq + Hash, C: Cost> State<N, C> {
    pub fn new(root: N) -> Self {
        Self {
            root,
            values: Values::new(),
            queue: Queue::new(),
            fringe: Vec::new(),
            suspects: Vec::new(),
            key_modifier: C::ZERO,
            fresh_expansions: 0,
            rebuild_queue_at: 0,
            has_overflowed: false,
        }
    }
}
