//! The clusters that edits have left out of date.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::ops::Range;

use super::cluster::Draft;
use super::side::DEPTH;
use super::transitions::link_ends;
use crate::grid::Tiling;
use crate::plane::Rect;
use crate::{Grid, Point};

/// Work that is still to do. All transitions must be chosen before any cluster is built.
#[derive(Clone, Default)]
pub struct Backlog {
    /// Clusters that need both kinds of work, whatever was edited.
    unswept: Range<usize>,
    /// Clusters whose transitions are to be chosen again.
    unchosen: BTreeSet<usize>,
    /// Clusters whose edges are to be found again.
    unbuilt: BTreeSet<usize>,
    /// A cluster whose edges were being found when the budget ran out.
    pub draft: Option<(usize, Draft)>,
}

impl Backlog {
    #[inline]
    pub fn of_all(tiling: &Tiling) -> Self {
        Self { unswept: 0..tiling.count(), ..Self::default() }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.are_all_chosen() && self.unbuilt.is_empty() && self.draft.is_none()
    }

    #[inline]
    fn are_all_chosen(&self) -> bool {
        self.unswept.is_empty() && self.unchosen.is_empty()
    }

    #[inline]
    pub fn note_edit(&mut self, grid: &Grid, tiling: &Tiling, point: Point) {
        self.rebuild(tiling.tile_of(point));
        self.unchosen.extend(tiling.tiles_near(&[point], DEPTH));
        let linked = link_ends(grid, Rect::of(point));
        self.unchosen.extend(linked.map(|(_, other)| tiling.tile_of(other)));
    }

    #[inline]
    pub fn rebuild(&mut self, cluster: usize) {
        self.draft.take_if(|(drafted, _)| *drafted == cluster);
        self.unbuilt.insert(cluster);
    }

    #[inline]
    pub fn next_to_choose(&mut self) -> Option<usize> {
        let swept = self.unswept.next().inspect(|&cluster| self.rebuild(cluster));
        swept.or_else(|| self.unchosen.pop_first())
    }

    #[inline]
    pub fn next_to_build(&mut self) -> Option<usize> {
        self.unbuilt.pop_first()
    }

    /// All that are to be built, with any draft begun again.
    #[inline]
    pub fn all_to_build(&mut self) -> Vec<usize> {
        let drafted = self.draft.take().map(|(cluster, _)| cluster);
        core::mem::take(&mut self.unbuilt).into_iter().chain(drafted).collect()
    }
}
