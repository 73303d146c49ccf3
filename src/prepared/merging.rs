//! Making one block's label out of those of the corners in sight of it.
//!
//! Most of their entries can go. A cell has no need of a hub that it reaches as cheaply by way
//! of a more central one, and needs only one corner on its way to any other.

use alloc::vec;
use alloc::vec::Vec;

use super::blocks::{CELLS, Sighting};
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

const NOT_KEPT: (f64, usize) = (f64::INFINITY, 0);

/// An entry of the label of the corner of one of a block's sightings.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Offer {
    pub hub: u32,
    pub sighting: u32,
    pub entry: u32,
}

pub struct Merger<'a> {
    corners: &'a [Point],
    labels: &'a Labels<f64>,
    metric: Metric,
    /// For each entry, the moves by which a canonical path from its hub can leave its corner.
    onward: Vec<Directions>,
    /// The corner of each rank.
    ranked: Vec<u32>,
    /// For each hub, the least of its costs and its place in `to_hubs`, if the block keeps it.
    kept: Vec<(f64, usize)>,
    /// The current block's costs to the hubs that it keeps, and to the corners in sight.
    to_hubs: Vec<Costs>,
    to_corners: Vec<Costs>,
    offers: Vec<Offer>,
}

impl<'a> Merger<'a> {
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
            // A label ends with the node itself.
            ranked[labels.hubs[labels.entries(corner).end - 1] as usize] = corner;
        }
        let kept = vec![NOT_KEPT; corners.len()];
        let (to_hubs, to_corners, offers) = Default::default();
        Self {
            corners,
            labels,
            metric: grid.metric(),
            onward,
            ranked,
            kept,
            to_hubs,
            to_corners,
            offers,
        }
    }

    /// The offers that some of a block's `cells` need, in the order of their hubs.
    pub fn merge(&mut self, cells: &[Point; CELLS], sightings: &[Sighting]) -> Vec<Offer> {
        let mut offers = core::mem::take(&mut self.offers);
        offers.clear();
        self.to_corners.clear();
        for (sighting, &Sighting { corner, cells: in_sight, first_moves }) in (0..).zip(sightings) {
            let point = self.corners[corner as usize];
            let mut costs = UNREACHED;
            for (cost, &cell) in costs.iter_mut().zip(cells) {
                *cost = self.metric.between(point, cell);
            }
            set_bits(!in_sight).for_each(|hidden| costs[hidden] = f64::INFINITY);
            self.to_corners.push(costs);
            let offer =
                |entry| Offer { hub: self.labels.hubs[entry], sighting, entry: entry as u32 };
            let leads_here = |&entry: &usize| self.onward[entry].meets(first_moves);
            offers.extend(self.labels.entries(corner).filter(leads_here).map(offer));
        }
        offers.sort_unstable_by_key(|offer| offer.hub);
        let mut chosen = Vec::new();
        for rivals in offers.chunk_by(|a, b| a.hub == b.hub) {
            self.choose(rivals, &mut chosen);
        }
        chosen.iter().for_each(|offer| self.kept[offer.hub as usize] = NOT_KEPT);
        self.to_hubs.clear();
        self.offers = offers;
        chosen
    }

    /// Keeps a few of the offers of one hub: enough to serve every cell that needs it.
    fn choose(&mut self, offers: &[Offer], chosen: &mut Vec<Offer>) {
        let (labels, hub) = (self.labels, offers[0].hub as usize);
        let way = |offer: &Offer| {
            (&self.to_corners[offer.sighting as usize], labels.costs[offer.entry as usize])
        };
        let (mut to_hub, mut by_others) = (UNREACHED, UNREACHED);
        offers.iter().for_each(|offer| lower(&mut to_hub, way(offer)));
        let (least, most) = finite_range(&to_hub);
        let (others, rests) = labels.of(self.ranked[hub]);
        for (&other, &rest) in others.iter().zip(rests) {
            let (nearest, place) = self.kept[other as usize];
            if nearest + rest <= most {
                lower(&mut by_others, (&self.to_hubs[place], rest));
            }
        }
        let mut unserved = cells_where(|n| to_hub[n] < by_others[n]);
        if unserved == 0 {
            return;
        }
        self.kept[hub] = (least, self.to_hubs.len());
        self.to_hubs.push(to_hub);
        if let [only] = offers {
            return chosen.push(*only);
        }
        let serves = |offer: &Offer| {
            let (to_corner, rest) = way(offer);
            (cells_where(|n| to_corner[n] + rest == to_hub[n]), *offer)
        };
        let options = Vec::from_iter(offers.iter().map(serves));
        while unserved != 0
            && let Some(&(served, offer)) = options
                .iter()
                .max_by_key(|&&(served, offer)| ((served & unserved).count_ones(), offer))
        {
            chosen.push(offer);
            unserved &= !served;
        }
    }
}

/// Lowers each of `least` to the same cell's cost in `first`, plus `rest`.
#[inline]
fn lower(least: &mut Costs, (first, rest): (&Costs, f64)) {
    for (least, first) in least.iter_mut().zip(first) {
        *least = lesser(first + rest, *least);
    }
}

/// The least cost, and the greatest that is finite. Four at a time, so that it vectorises.
#[inline]
fn finite_range(costs: &Costs) -> (f64, f64) {
    let (mut least, mut most) = ([f64::INFINITY; 4], [0.0; 4]);
    for four in costs.as_chunks::<4>().0 {
        for (lane, &cost) in four.iter().enumerate() {
            let finite = if cost < f64::INFINITY { cost } else { 0.0 };
            least[lane] = lesser(cost, least[lane]);
            most[lane] = greater(finite, most[lane]);
        }
    }
    (least.into_iter().fold(f64::INFINITY, f64::min), most.into_iter().fold(0.0, f64::max))
}

#[inline]
fn cells_where(holds: impl Fn(usize) -> bool) -> u64 {
    (0..CELLS).fold(0, |cells, n| cells | u64::from(holds(n)) << n)
}
