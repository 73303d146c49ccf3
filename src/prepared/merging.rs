//! Making one block's label out of those of the corners that are visible from it.
//!
//! The union of those labels would be correct, but most of its entries can go:
//!
//! - those whose canonical path from the hub cannot go on from the corner towards the block;
//! - those of a *dominated* hub, which every cell reaches as cheaply through a more central one;
//! - and for any other hub, all but enough corners to give each cell that needs it its least cost.

use alloc::vec;
use alloc::vec::Vec;

use super::blocks::{CELLS, VisibleCorner};
use super::labels::Labels;
use crate::bit_set::set_bits;
use crate::cost::{greater, lesser};
use crate::grid::geometry::last_step;
use crate::grid::search::Successors;
use crate::grid::{Arrival, Directions};
use crate::plane::Metric;
use crate::{Grid, Point};

/// A cost for each cell of a block.
type Costs = [f64; CELLS];

const UNREACHED: Costs = [f64::INFINITY; CELLS];

/// How many independent minima and maxima [`finite_range`] keeps, so that its loop vectorises.
const SIMD_LANES: usize = 4;

const _: () = assert!(CELLS.is_multiple_of(SIMD_LANES));

/// A hub that the current block's label keeps.
#[derive(Clone, Copy)]
struct KeptHub {
    /// Its cost from the nearest of the block's cells.
    least_cost: f64,
    /// The place of its costs in [`Merger::to_hubs`].
    place: usize,
}

const NOT_KEPT: KeptHub = KeptHub { least_cost: f64::INFINITY, place: 0 };

/// An entry of a visible corner's label, which may become one of the block's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    pub hub: u32,
    /// The corner's place in the block's list of visible corners.
    pub visible: u32,
    /// The entry's place in the corners' labels.
    pub entry: u32,
}

/// Makes blocks' labels one at a time, and reuses its memory between them.
pub struct Merger<'a> {
    corners: &'a [Point],
    labels: &'a Labels<f64>,
    metric: Metric,
    /// For each entry, the moves by which a canonical path from its hub can leave its corner.
    onward: Vec<Directions>,
    /// The corner of each rank.
    ranked: Vec<u32>,
    /// By rank. Between blocks, all are [`NOT_KEPT`].
    kept: Vec<KeptHub>,
    /// The current block's costs to the hubs that it keeps, and to its visible corners.
    to_hubs: Vec<Costs>,
    to_corners: Vec<Costs>,
    candidates: Vec<Candidate>,
}

impl<'a> Merger<'a> {
    #[inline]
    pub fn new(grid: &Grid, corners: &'a [Point], labels: &'a Labels<f64>) -> Self {
        let (mut ranked, mut onward) = (vec![0; corners.len()], Vec::new());
        for (corner, &point) in (0..).zip(corners) {
            let exits = grid.exits(grid.shape.cell(point));
            onward.extend(labels.entries(corner).map(|entry| {
                let before = labels.way_to_hub(entry).nth(1).map(|other| corners[other as usize]);
                let arrival = before.and_then(|before| last_step(grid.moves(), before, point));
                Successors::canonical(grid.moves())
                    .after(arrival.map_or(Arrival::START, Arrival::by), exits)
            }));
            // A node is the least central of its own hubs, so its label ends with its own rank.
            ranked[labels.hubs[labels.entries(corner).end - 1] as usize] = corner;
        }
        let kept = vec![NOT_KEPT; corners.len()];
        let (to_hubs, to_corners, candidates) = Default::default();
        Self {
            corners,
            labels,
            metric: grid.metric(),
            onward,
            ranked,
            kept,
            to_hubs,
            to_corners,
            candidates,
        }
    }

    /// The candidates that some of a block's `cells` need, in the order of their hubs.
    #[inline]
    pub fn merge(&mut self, cells: &[Point; CELLS], corners: &[VisibleCorner]) -> Vec<Candidate> {
        let mut candidates = core::mem::take(&mut self.candidates);
        candidates.clear();
        self.to_corners.clear();
        for (visible, corner) in (0..).zip(corners) {
            self.to_corners.push(self.costs_to_corner(cells, corner));
            let candidate =
                |entry| Candidate { hub: self.labels.hubs[entry], visible, entry: entry as u32 };
            let leads_here = |&entry: &usize| self.onward[entry].meets(corner.first_moves);
            candidates.extend(self.labels.entries(corner.corner).filter(leads_here).map(candidate));
        }
        // The most central hubs go first, since only they can dominate the others.
        candidates.sort_unstable_by_key(|candidate| candidate.hub);
        let mut chosen = Vec::new();
        for same_hub in candidates.chunk_by(|a, b| a.hub == b.hub) {
            self.choose(same_hub, &mut chosen);
        }
        chosen.iter().for_each(|candidate| self.kept[candidate.hub as usize] = NOT_KEPT);
        self.to_hubs.clear();
        self.candidates = candidates;
        chosen
    }

    /// Each cell's cost to a corner, which is infinite unless the cell is visible from it.
    #[inline]
    fn costs_to_corner(&self, cells: &[Point; CELLS], visible: &VisibleCorner) -> Costs {
        let point = self.corners[visible.corner as usize];
        let mut costs = UNREACHED;
        for (cost, &cell) in costs.iter_mut().zip(cells) {
            *cost = self.metric.between(point, cell);
        }
        set_bits(!visible.cells).for_each(|hidden| costs[hidden] = f64::INFINITY);
        costs
    }

    /// The cells' costs to a candidate's corner, and that corner's cost to the hub.
    #[inline]
    fn costs_through(&self, candidate: &Candidate) -> (&Costs, f64) {
        (&self.to_corners[candidate.visible as usize], self.labels.costs[candidate.entry as usize])
    }

    /// Keeps enough of one hub's candidates to serve every cell that needs that hub.
    #[inline]
    fn choose(&mut self, candidates: &[Candidate], chosen: &mut Vec<Candidate>) {
        let hub = candidates[0].hub as usize;
        let mut to_hub = UNREACHED;
        for candidate in candidates {
            let (to_corner, rest) = self.costs_through(candidate);
            lower(&mut to_hub, to_corner, rest);
        }
        let (least_cost, most_cost) = finite_range(&to_hub);
        let in_need = self.undominated_cells(hub, &to_hub, most_cost);
        if in_need == 0 {
            return;
        }
        self.kept[hub] = KeptHub { least_cost, place: self.to_hubs.len() };
        self.to_hubs.push(to_hub);
        match candidates {
            [only] => chosen.push(*only),
            _ => self.cover_greedily(in_need, &to_hub, candidates, chosen),
        }
    }

    /// The cells whose cost `to_hub` is less than by way of any hub that is kept already.
    /// `most_cost` is the greatest of those costs that is finite.
    #[inline]
    fn undominated_cells(&self, hub: usize, to_hub: &Costs, most_cost: f64) -> u64 {
        let mut by_others = UNREACHED;
        let (others, rests) = self.labels.of(self.ranked[hub]);
        for (&other, &rest) in others.iter().zip(rests) {
            let KeptHub { least_cost, place } = self.kept[other as usize];
            // Skip a hub that is not kept, or is too far away to help any cell.
            if least_cost + rest <= most_cost {
                lower(&mut by_others, &self.to_hubs[place], rest);
            }
        }
        cells_where(|n| to_hub[n] < by_others[n])
    }

    /// Greedy set cover: chooses candidates until each `unserved` cell has one that gives it its
    /// least cost `to_hub`.
    #[inline]
    fn cover_greedily(
        &self,
        mut unserved: u64,
        to_hub: &Costs,
        candidates: &[Candidate],
        chosen: &mut Vec<Candidate>,
    ) {
        let serves = |candidate: &Candidate| {
            let (to_corner, rest) = self.costs_through(candidate);
            (cells_where(|n| to_corner[n] + rest == to_hub[n]), *candidate)
        };
        let options = Vec::from_iter(candidates.iter().map(serves));
        while unserved != 0
            && let Some(&(served, candidate)) = options
                .iter()
                .max_by_key(|&&(served, candidate)| ((served & unserved).count_ones(), candidate))
        {
            debug_assert!(served & unserved != 0, "each least cost comes from some candidate");
            chosen.push(candidate);
            unserved &= !served;
        }
    }
}

/// Lowers each of `least` to the same cell's cost in `first`, plus `rest`.
#[inline]
fn lower(least: &mut Costs, first: &Costs, rest: f64) {
    for (least, first) in least.iter_mut().zip(first) {
        *least = lesser(first + rest, *least);
    }
}

/// The least cost, and the greatest that is finite.
#[inline]
fn finite_range(costs: &Costs) -> (f64, f64) {
    let (mut least, mut most) = ([f64::INFINITY; SIMD_LANES], [0.0; SIMD_LANES]);
    for chunk in costs.as_chunks::<SIMD_LANES>().0 {
        for (lane, &cost) in chunk.iter().enumerate() {
            let finite = if cost < f64::INFINITY { cost } else { 0.0 };
            least[lane] = lesser(cost, least[lane]);
            most[lane] = greater(finite, most[lane]);
        }
    }
    (least.into_iter().fold(f64::INFINITY, f64::min), most.into_iter().fold(0.0, f64::max))
}

/// The set of a block's cells for which a test `holds`.
#[inline]
fn cells_where(holds: impl Fn(usize) -> bool) -> u64 {
    (0..CELLS).fold(0, |cells, n| cells | u64::from(holds(n)) << n)
}
