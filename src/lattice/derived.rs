//! Tables that a map builds on first use, and repairs on the first use after an edit.

use core::panic::{RefUnwindSafe, UnwindSafe};

use crate::graph::{Journal, Version};
use crate::sync::{Mutex, OnceLock};

/// Something that is worked out from a map of type `M`, whose journal lists edits of type `E`.
pub trait Derive<M, E>: Sized {
    fn build(map: &M) -> Self;

    /// Catches up with the map, to which only `edits` have been made.
    fn repair(&mut self, map: &M, edits: impl Iterator<Item = E>);
}

pub struct Derived<T> {
    current: OnceLock<T>,
    outdated: Mutex<Option<(T, Version)>>,
}

impl<T> Derived<T> {
    #[inline]
    pub fn get<M, E: Clone>(&self, map: &M, journal: &Journal<E>) -> &T
    where
        T: Derive<M, E>,
    {
        self.current.get_or_init(|| {
            let outdated = self.outdated.lock().take();
            let repaired = outdated.and_then(|(mut table, version)| {
                table.repair(map, journal.since(version)?);
                Some(table)
            });
            repaired.unwrap_or_else(|| T::build(map))
        })
    }

    /// Whether [`get`](Self::get) would need no work at all.
    #[inline]
    pub fn is_current(&self) -> bool {
        self.current.get().is_some()
    }

    /// Whether [`get`](Self::get) would need no more than a repair.
    pub fn is_built<E: Clone>(&self, journal: &Journal<E>) -> bool {
        self.is_current()
            || self.outdated.lock().as_ref().is_some_and(|old| journal.since(old.1).is_some())
    }

    /// Sets the table aside, because the map is about to move on from `version`.
    #[inline]
    pub fn outdate(&mut self, version: Version) {
        if let Some(table) = self.current.take() {
            *self.outdated.get_mut() = Some((table, version));
        }
    }
}

impl<T> Default for Derived<T> {
    fn default() -> Self {
        Self { current: OnceLock::new(), outdated: Mutex::new(None) }
    }
}

/// A clone builds its own table, if it ever needs one.
impl<T> Clone for Derived<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

// No user's code runs while a table is made.
impl<T> UnwindSafe for Derived<T> {}
impl<T> RefUnwindSafe for Derived<T> {}
