//! Tables that a grid builds on first use, and repairs on the first use after an edit.

use core::panic::{RefUnwindSafe, UnwindSafe};

use super::Grid;
use crate::graph::Version;
use crate::sync::{Mutex, OnceLock};

pub trait Derive: Sized {
    fn build(grid: &Grid) -> Self;

    /// Catches up with the grid, in which only `cells` have changed.
    fn repair(&mut self, grid: &Grid, cells: impl Iterator<Item = usize>);
}

pub struct Derived<T> {
    current: OnceLock<T>,
    outdated: Mutex<Option<(T, Version)>>,
}

impl<T: Derive> Derived<T> {
    #[inline]
    pub fn get(&self, grid: &Grid) -> &T {
        self.current.get_or_init(|| {
            let outdated = self.outdated.lock().take();
            let repaired = outdated.and_then(|(mut table, version)| {
                table.repair(grid, grid.journal.since(version)?.map(|cell| cell as usize));
                Some(table)
            });
            repaired.unwrap_or_else(|| T::build(grid))
        })
    }

    /// Sets the table aside, because the grid is about to move on from `version`.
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
