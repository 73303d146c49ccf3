//! What a flow field remembers of the directions that it has been asked for.

use crate::graph::Version;
use crate::memory::Pages;

/// How many cells in a row share a page. A walker who goes down the map takes one for each row.
const PAGE: usize = 16;

const UNKNOWN: u32 = u32::MAX;

/// For some cells of one version of a grid, the cell that a walker there heads for.
#[derive(Default)]
pub struct Anchors {
    version: Option<Version>,
    by_cell: Pages<u32, PAGE>,
}

impl Anchors {
    #[inline]
    pub fn get_or_insert_with(
        &mut self,
        version: Version,
        cell: usize,
        find: impl FnOnce() -> usize,
    ) -> usize {
        if self.version.replace(version) != Some(version) {
            self.by_cell.reset(UNKNOWN, 0);
        }
        if *self.by_cell.get(cell) == UNKNOWN {
            self.by_cell.set(cell, find() as u32);
        }
        *self.by_cell.get(cell) as usize
    }
}
