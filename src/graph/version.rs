//! Telling graphs, and their states, apart.

use core::sync::atomic::{AtomicUsize, Ordering};

use crate::SearchError;

/// Names one state of one graph. Graphs of equal version have equal contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    /// The graph that first had this state. A clone takes its own number when it is edited.
    pub(crate) author: usize,
    pub(crate) edits: u64,
}

impl Version {
    /// The version of every graph that cannot tell when it changes.
    pub(crate) const UNTRACKED: Self = Self { author: 0, edits: 0 };

    pub(crate) fn fresh() -> Self {
        static AUTHORS: AtomicUsize = AtomicUsize::new(1);
        Self { author: AUTHORS.fetch_add(1, Ordering::Relaxed), edits: 0 }
    }

    /// The version of a view of the graph, which is no version of the graph itself.
    pub(crate) fn viewed(self) -> Self {
        Self { edits: !self.edits, ..self }
    }

    /// The version of the graph with its edges turned round.
    pub(crate) fn reversed(self) -> Self {
        Self { author: !self.author, ..self }
    }

    /// Refuses to use something of this version on a graph that is now at `current`.
    #[inline]
    pub(crate) fn check(self, current: Self) -> Result<(), SearchError> {
        if self == current { Ok(()) } else { Err(SearchError::Stale) }
    }
}
