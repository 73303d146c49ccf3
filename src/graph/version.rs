//! Telling graphs, and their states, apart.

use core::sync::atomic::{AtomicUsize, Ordering};

use crate::SearchError;

/// Names one state of one graph, as [`Graph::version`](crate::Graph::version) gives it.
///
/// Versions come from a [`Journal`](crate::Journal), and can only be compared. They mean nothing
/// outside the process that made them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Version {
    /// The number of the journal that made this state, under the flags below.
    pub(super) author: u64,
    pub(super) edits: u64,
    /// The number or key of the view through which the graph is seen, if it is.
    pub(super) view: u64,
}

const REVERSED: u64 = 1 << 63;
const LONE_VIEW: u64 = 1 << 62;
const AGENT_VIEW: u64 = 1 << 61;
const OWN_STORE: u64 = 1 << 60;

/// What tells one view of a graph from the others.
#[derive(Clone, Copy)]
pub struct ViewId {
    flag: u64,
    number: u64,
}

impl ViewId {
    /// An id that no other view has.
    pub fn fresh() -> Self {
        static VIEWS: AtomicUsize = AtomicUsize::new(0);
        Self { flag: LONE_VIEW, number: VIEWS.fetch_add(1, Ordering::Relaxed) as u64 }
    }

    /// The id that all views with the user's `key` share.
    pub fn of_agent(key: u64) -> Self {
        Self { flag: AGENT_VIEW, number: key }
    }
}

impl Version {
    /// The version of every graph that does not track its edits.
    pub(crate) const UNTRACKED: Self = Self { author: 0, edits: 0, view: 0 };

    /// The first version of a new graph.
    pub(crate) fn fresh() -> Self {
        static AUTHORS: AtomicUsize = AtomicUsize::new(1);
        Self { author: AUTHORS.fetch_add(1, Ordering::Relaxed) as u64, ..Self::UNTRACKED }
    }

    /// Turns a version of a graph into that of one view of it, and back.
    #[inline]
    pub(crate) fn viewed(self, id: ViewId) -> Self {
        Self { author: self.author ^ id.flag, view: self.view ^ id.number, ..self }
    }

    /// Turns a version of a graph into that of the graph with its edges reversed, and back.
    #[inline]
    pub(crate) fn reversed(self) -> Self {
        Self { author: self.author ^ REVERSED, ..self }
    }

    /// Tells a built-in graph from a user's that only passes on its version.
    #[inline]
    pub(crate) fn with_own_store(self, has_own_store: bool) -> Self {
        Self { author: self.author | (OWN_STORE * u64::from(has_own_store)), ..self }
    }

    /// Whether the graph tracks its edits at all.
    pub(crate) fn is_tracked(self) -> bool {
        self.author & !(REVERSED | LONE_VIEW | AGENT_VIEW | OWN_STORE) != Self::UNTRACKED.author
    }

    /// Undoes [`with_own_store`](Self::with_own_store).
    pub(crate) fn without_own_store(self) -> Self {
        Self { author: self.author & !OWN_STORE, ..self }
    }

    /// Whether this is a later state of the very graph that `past` was a state of.
    pub(crate) fn follows(self, past: Self) -> bool {
        self.edits > past.edits && past == Self { edits: past.edits, ..self }
    }

    /// Refuses to use something of this version on a graph that is now at `current`.
    #[inline]
    pub(crate) fn check(self, current: Self) -> Result<(), SearchError> {
        if self == current { Ok(()) } else { Err(SearchError::Stale) }
    }
}
