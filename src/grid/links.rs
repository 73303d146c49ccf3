//! One-way edges between any two cells.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::Grid;
use super::edit::{Edit, EditKind};
use super::topology::Topology;
use crate::cost::round_step;
use crate::graph::Travel;
use crate::lattice::{CostRange, Derive};
use crate::plane::{Point, Portal};

/// A grid's links, at the costs that they were given, whether or not their ends are free.
#[derive(Clone, Default, PartialEq)]
pub struct Links {
    /// By their first cells, and then by their last.
    outgoing: BTreeMap<(Point, Point), f64>,
    incoming: BTreeMap<(Point, Point), f64>,
}

impl Links {
    pub fn is_empty(&self) -> bool {
        self.outgoing.is_empty()
    }

    pub fn get(&self, from: Point, to: Point) -> Option<f64> {
        self.outgoing.get(&(from, to)).copied()
    }

    #[inline]
    pub fn set(&mut self, from: Point, to: Point, cost: Option<f64>) {
        for (links, ends) in [(&mut self.outgoing, (from, to)), (&mut self.incoming, (to, from))] {
            match cost {
                Some(cost) => links.insert(ends, cost),
                None => links.remove(&ends),
            };
        }
    }

    /// The other end and the cost of each link from a cell or, going backwards, to it.
    #[inline]
    pub fn at(&self, point: Point, travel: Travel) -> impl Iterator<Item = (Point, f64)> + use<'_> {
        let links = if travel == Travel::Forward { &self.outgoing } else { &self.incoming };
        let here = links.range((point, (0, 0))..).take_while(move |((end, _), _)| *end == point);
        here.map(|(&(_, other), &cost)| (other, cost))
    }

    /// The cells that a link joins to this one, either way.
    #[inline]
    pub fn partners(&self, point: Point) -> impl Iterator<Item = Point> + use<'_> {
        self.at(point, Travel::Forward).chain(self.at(point, Travel::Backward)).map(|link| link.0)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Point, Point, f64)> {
        self.outgoing.iter().map(|(&(from, to), &cost)| (from, to, cost))
    }
}

/// What a search must know of all the links before it begins.
pub struct LinkSummary {
    pub portals: Vec<Portal>,
    pub costs: CostRange,
}

impl Derive<Grid, Edit> for LinkSummary {
    #[inline]
    fn build(grid: &Grid) -> Self {
        let links =
            grid.links().map(|(from, to, cost)| Portal::of_link(from, to, round_step(cost)));
        let costs = grid.links().map(|(.., cost)| CostRange::of(round_step(cost)));
        Self {
            portals: Portal::gather(links.collect()),
            costs: costs.fold(CostRange::EMPTY, CostRange::join),
        }
    }

    fn repair(&mut self, grid: &Grid, mut edits: impl Iterator<Item = Edit>) {
        if edits.any(|edit| edit.kind == EditKind::Link) {
            *self = Self::build(grid);
        }
    }
}

impl Grid {
    /// The cost of the [link](Self::set_link) from one cell to another, if there is one.
    #[inline]
    pub fn link_cost(&self, from: Point, to: Point) -> Option<f64> {
        self.topology().filter(|_| self.has_link_at(from))?.links.get(from, to)
    }

    /// Every [link](Self::set_link), as `(from, to, cost)`.
    pub fn links(&self) -> impl Iterator<Item = (Point, Point, f64)> {
        self.topology().into_iter().flat_map(|topology| topology.links.iter())
    }

    /// Whether a path that goes from one of its nodes to the next does so by a link.
    ///
    /// It does if there is a link, unless the cells are neighbours and a step is no dearer. No
    /// smoother draws a line that could be mistaken for a link.
    #[inline]
    #[doc(alias("is_link", "teleport"))]
    pub fn takes_link(&self, from: Point, to: Point) -> bool {
        let beats_step =
            |link| self.step_between(from, to).is_none_or(|step| round_step(link) < step);
        self.link_cost(from, to).is_some_and(beats_step) && from != to
    }

    /// The parts of a path between its links, each of which is walked.
    #[inline]
    pub(crate) fn sections<'p>(&self, points: &'p [Point]) -> impl Iterator<Item = &'p [Point]> {
        let has_links = self.topology().is_some_and(|topology| !topology.links.is_empty());
        let (whole, split) = if has_links { (None, points) } else { (Some(points), &[][..]) };
        whole.into_iter().chain(split.chunk_by(|&from, &to| !self.takes_link(from, to)))
    }

    #[inline]
    pub(crate) fn has_link_at(&self, point: Point) -> bool {
        self.shape.checked_cell(point).is_some_and(|cell| self.marks(cell).has_link())
    }

    /// As [`Links::at`], for the links whose ends are both free, at the costs that a search pays.
    #[inline]
    pub(crate) fn open_links(
        &self,
        point: Point,
        travel: Travel,
    ) -> impl Iterator<Item = (Point, f64)> + use<'_> {
        let topology = self.topology().filter(|_| self.has_link_at(point) && self.is_free(point));
        let links = topology.into_iter().flat_map(move |topology| topology.links.at(point, travel));
        links
            .filter(|&(other, _)| self.is_free(other))
            .map(|(other, cost)| (other, round_step(cost)))
    }

    /// Some steps from or to a cell, and then its [`open_links`](Self::open_links).
    ///
    /// Those are gathered apart, so that a loop over a cell that has none is as tight as can be.
    #[inline(always)]
    pub(super) fn with_links(
        &self,
        mut steps: impl Iterator<Item = (Point, f64)>,
        point: Point,
        travel: Travel,
    ) -> impl Iterator<Item = (Point, f64)> {
        let has_links = self.topology.is_some() && self.has_link_at(point);
        let mut links = if has_links { self.gather_links(point, travel) } else { Vec::new() };
        core::iter::from_fn(move || steps.next().or_else(|| links.pop()))
    }

    /// The [`open_links`](Self::open_links), found out of line.
    #[cold]
    pub(super) fn gather_links(&self, point: Point, travel: Travel) -> Vec<(Point, f64)> {
        self.open_links(point, travel).collect()
    }

    /// There is none if there are no links.
    #[inline]
    pub(crate) fn link_summary(&self) -> Option<&LinkSummary> {
        let topology = self.topology.as_deref().filter(|topology| !topology.links.is_empty())?;
        Some(self.summary_of(topology))
    }

    /// It is not inline, so that making the summary is compiled once and stays out of each search.
    fn summary_of<'a>(&self, topology: &'a Topology) -> &'a LinkSummary {
        topology.summary.get(self, &self.journal)
    }
}
