//! Barriers and links: where a grid's edges are not those that its walls imply.
//!
//! Both are rare, so the cells near them are [marked](Marks). Everywhere else a search takes the
//! same short cuts as on a grid that has neither.

use alloc::vec;
use alloc::vec::Vec;

use super::links::{LinkSummary, Links};
use super::{Direction, Directions, Grid};
use crate::graph::Travel;
use crate::lattice::Derived;
use crate::plane::{Point, Rect};

/// What is out of the ordinary at one cell, in a byte.
///
/// Its straight members are the steps from the cell that are barred. No barrier is diagonal, so
/// two of the others serve as flags.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Marks(Directions);

impl Marks {
    /// Some barrier has both its cells among this one and the eight around it.
    const NEAR_BARRIER: Direction = Direction::SouthEast;
    /// Some link begins or ends here.
    const LINK: Direction = Direction::SouthWest;

    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.0.is_empty()
    }

    #[inline(always)]
    pub fn barred(self) -> Directions {
        self.0 & Directions::STRAIGHT
    }

    #[inline(always)]
    pub fn is_near_barrier(self) -> bool {
        self.0.has(Self::NEAR_BARRIER)
    }

    #[inline(always)]
    pub fn has_link(self) -> bool {
        self.0.has(Self::LINK)
    }

    fn set(&mut self, member: Direction, is_in: bool) {
        self.0 = self.0.without(Directions::of(member)) | Directions::only_if(member, is_in);
    }
}

#[derive(Clone)]
pub struct Topology {
    pub marks: Vec<Marks>,
    /// For each cell, the directions from which a step leads into it. Away from barriers these are
    /// the same as its exits.
    pub entries: Vec<Directions>,
    pub barrier_count: usize,
    pub links: Links,
    pub summary: Derived<LinkSummary>,
}

impl Topology {
    /// No barriers or links yet, on a grid that has these exits.
    pub fn new(exits: &[Directions]) -> Self {
        Self {
            marks: vec![Marks::default(); exits.len()],
            entries: exits.to_vec(),
            barrier_count: 0,
            links: Links::default(),
            summary: Derived::default(),
        }
    }

    pub fn set_barrier(&mut self, cell: usize, direction: Direction, is_barred: bool) {
        self.marks[cell].set(direction, is_barred);
        self.barrier_count = self.barrier_count.wrapping_add_signed(if is_barred { 1 } else { -1 });
    }

    pub fn set_near_barrier(&mut self, cell: usize, is_near: bool) {
        self.marks[cell].set(Marks::NEAR_BARRIER, is_near);
    }

    /// Catches up with a change to the links of `cell`, which lies at `point`.
    #[inline]
    pub fn refresh_link_mark(&mut self, cell: usize, point: Point) {
        self.marks[cell].set(Marks::LINK, self.links.partners(point).next().is_some());
    }
}

impl Grid {
    /// Whether a [barrier](Self::set_barrier) forbids the step from one cell to the next.
    pub fn has_barrier(&self, from: Point, to: Point) -> bool {
        Direction::between(from, to).is_some_and(|direction| self.barred(from).has(direction))
    }

    /// Every [barrier](Self::set_barrier), as `(from, to)`.
    pub fn barriers(&self) -> impl Iterator<Item = (Point, Point)> {
        self.barriers_in(self.shape.bounds()).map(|(from, direction)| (from, direction.step(from)))
    }

    /// The barriers from the cells of a rectangle, which must lie on the grid.
    pub(crate) fn barriers_in(&self, rect: Rect) -> impl Iterator<Item = (Point, Direction)> {
        let barred = self.topology().filter(|topology| topology.barrier_count > 0);
        barred.into_iter().flat_map(move |topology| {
            rect.points().flat_map(|from| {
                topology.marks[self.shape.cell(from)].barred().iter().map(move |to| (from, to))
            })
        })
    }

    /// The barriers and links, if there are any.
    #[inline(always)]
    pub(crate) fn topology(&self) -> Option<&Topology> {
        let is_in_use =
            |topology: &&Topology| topology.barrier_count > 0 || !topology.links.is_empty();
        self.topology.as_deref().filter(is_in_use)
    }

    #[inline(always)]
    pub(crate) fn marks(&self, cell: usize) -> Marks {
        self.topology.as_ref().map_or(Marks::default(), |topology| topology.marks[cell])
    }

    /// The steps from any point that barriers forbid.
    #[inline]
    pub(crate) fn barred(&self, point: Point) -> Directions {
        self.shape.checked_cell(point).map_or(Directions::NONE, |cell| self.marks(cell).barred())
    }

    /// Each cell's exits or, going backwards, the directions from which a step leads into it.
    #[inline(always)]
    pub(crate) fn ways(&self, travel: Travel) -> &[Directions] {
        match (&self.topology, travel) {
            (Some(topology), Travel::Backward) => &topology.entries,
            _ => &self.exits,
        }
    }

    /// A free cell's [`ways`](Self::ways), if `free` were the neighbours that are free.
    #[inline]
    pub(crate) fn ways_among(&self, point: Point, free: Directions, travel: Travel) -> Directions {
        if !self.marks(self.shape.cell(point)).is_near_barrier() {
            return self.moves.exits(free);
        }
        let is_barred = |from: Point, direction: Direction| match travel {
            Travel::Forward => self.barred(from).has(direction),
            Travel::Backward => self.barred(direction.step(from)).has(direction.opposite()),
        };
        self.moves.exits_past_barriers(point, free, is_barred)
    }
}
