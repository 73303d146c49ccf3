//! A graph's identity and recent edits.

use alloc::collections::VecDeque;
use core::fmt;

use super::Version;

/// How many entries a user's journal keeps. A planner that is further behind than this has more to
/// repair than most searches expand, and does better to start afresh.
const DEFAULT_CAPACITY: usize = 4096;

#[derive(Clone)]
struct Entry<N> {
    /// The author of the version before this entry.
    author: u64,
    node: N,
}

/// Lets a graph of your own track its edits, as a [`Grid`](crate::Grid) does.
///
/// Planners then find out by themselves what has changed, and whatever cannot catch up gives
/// [`Stale`](crate::SearchError::Stale). It remembers the last 4,096 nodes recorded. After a change
/// that touches everything, replace it with a new one.
///
/// ```
/// use starpath::{DistanceField, Graph, Journal, SearchError, Version};
///
/// struct Tolls {
///     /// The cost from each gate to the next.
///     costs: Vec<u32>,
///     journal: Journal<usize>,
/// }
///
/// impl Tolls {
///     fn set(&mut self, gate: usize, cost: u32) {
///         self.costs[gate] = cost;
///         self.journal.record([gate, gate + 1]);
///     }
/// }
///
/// impl Graph for Tolls {
///     type Node = usize;
///     type Cost = u32;
///     fn neighbors(&self, &gate: &usize) -> impl IntoIterator<Item = (usize, u32)> {
///         self.costs.get(gate).map(|&cost| (gate + 1, cost))
///     }
///     fn version(&self) -> Version {
///         self.journal.version()
///     }
///     fn changes_since(&self, past: Version) -> Option<impl IntoIterator<Item = usize>> {
///         self.journal.since(past)
///     }
/// }
///
/// let mut tolls = Tolls { costs: vec![2, 3], journal: Journal::new() };
/// let field = DistanceField::new(&tolls, [0], None)?;
/// assert_eq!(field.cost(&tolls, &2), Ok(Some(5)));
///
/// tolls.set(1, 9);
/// assert_eq!(field.cost(&tolls, &2), Err(SearchError::Stale));
/// # Ok::<(), SearchError>(())
/// ```
pub struct Journal<N> {
    version: Version,
    /// The author of the versions that edits will make.
    author: u64,
    entries: VecDeque<Entry<N>>,
    capacity: usize,
}

impl<N: Clone> Journal<N> {
    /// A journal whose versions differ from those of every other.
    pub fn new() -> Self {
        Self::with_capacity(DEFAULT_CAPACITY)
    }

    pub(crate) fn with_capacity(capacity: usize) -> Self {
        let version = Version::fresh();
        Self { version, author: version.author, entries: VecDeque::new(), capacity }
    }

    pub(crate) fn raise_capacity(&mut self, capacity: usize) {
        self.capacity = self.capacity.max(capacity);
    }

    /// The version of the graph as it is now.
    #[inline]
    pub fn version(&self) -> Version {
        self.version
    }

    /// Records an edit, by **both ends** of each edge that has appeared, gone or changed its cost.
    pub fn record(&mut self, nodes: impl IntoIterator<Item = N>) {
        for node in nodes {
            if self.entries.len() == self.capacity {
                self.entries.pop_front();
            }
            self.entries.push_back(Entry { author: self.version.author, node });
            (self.version.author, self.version.edits) = (self.author, self.version.edits + 1);
        }
    }

    /// Records an edit that touches more than the journal could list.
    pub(crate) fn record_everything(&mut self) {
        self.entries.clear();
        (self.version.author, self.version.edits) = (self.author, self.version.edits + 1);
    }

    pub(crate) fn capacity(&self) -> usize {
        self.capacity
    }

    /// The nodes recorded since `past`, unless that is forgotten or was never this graph's version.
    pub fn since(&self, past: Version) -> Option<impl ExactSizeIterator<Item = N> + Clone> {
        let count = usize::try_from(self.version.edits.checked_sub(past.edits)?).ok()?;
        let first = self.entries.len().checked_sub(count)?;
        let author = self.entries.get(first).map_or(self.version.author, |entry| entry.author);
        let is_own = past == Version { author, edits: past.edits, ..self.version };
        is_own.then(|| self.entries.range(first..).map(|entry| entry.node.clone()))
    }
}

impl<N: Clone> Default for Journal<N> {
    fn default() -> Self {
        Self::new()
    }
}

/// A clone shares the past, and has a future of its own.
impl<N: Clone> Clone for Journal<N> {
    fn clone(&self) -> Self {
        Self { author: Version::fresh().author, entries: self.entries.clone(), ..*self }
    }
}

impl<N> fmt::Debug for Journal<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Journal").field("version", &self.version).finish_non_exhaustive()
    }
}
