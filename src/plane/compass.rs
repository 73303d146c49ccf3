//! A lower bound on the way to some goals, where links may be shorter than any distance.
//!
//! It is the true distance in an easier world: one that has no walls, and in which each [`Portal`]
//! leads from anywhere among its entrances to anywhere among its exits. Every real edge is possible
//! there at no greater cost, so the bound is consistent however cheap a link is.

use alloc::vec::Vec;

use smallvec::SmallVec;

use super::{Point, Rect, Sites};
use crate::cost::lesser;

/// Links are gathered into at most this many portals. Each adds to the time of every estimate, and
/// this many keep eight two-way links apart.
const MOST_PORTALS: usize = 16;

/// Some links, as one.
#[derive(Clone, Copy, PartialEq)]
pub struct Portal {
    entrances: Rect,
    exits: Rect,
    /// The cost of the cheapest.
    cost: f64,
}

impl Portal {
    pub fn of_link(from: Point, to: Point, cost: f64) -> Self {
        Self { entrances: Rect::of(from), exits: Rect::of(to), cost }
    }

    pub fn reversed(self) -> Self {
        Self { entrances: self.exits, exits: self.entrances, ..self }
    }

    fn join(self, other: Self) -> Self {
        Self {
            entrances: self.entrances.join(other.entrances),
            exits: self.exits.join(other.exits),
            cost: lesser(self.cost, other.cost),
        }
    }

    /// The least and the greatest of each of its links' four coordinates.
    fn extents(&self) -> [(i32, i32); 4] {
        let (a, b) = (self.entrances, self.exits);
        [(a.first.0, a.last.0), (a.first.1, a.last.1), (b.first.0, b.last.0), (b.first.1, b.last.1)]
    }

    /// Gathers single links into a few portals, by halving whichever is the most spread out.
    pub fn gather(links: Vec<Self>) -> Vec<Self> {
        let group = |links: Vec<Self>| Some((links.iter().copied().reduce(Self::join)?, links));
        let mut groups = Vec::from_iter(group(links));
        while groups.len() < MOST_PORTALS {
            let axes = (0..groups.len()).flat_map(|place| (0..4).map(move |axis| (place, axis)));
            let extents = axes.map(|(place, axis)| (groups[place].0.extents()[axis], place, axis));
            let widest = extents.max_by_key(|&((least, most), ..)| most - least);
            let Some(((least, most), place, axis)) = widest.filter(|(ends, ..)| ends.0 < ends.1)
            else {
                break;
            };
            let is_low = |link: &Self| link.extents()[axis].0 <= least.midpoint(most);
            let (low, high) = groups.swap_remove(place).1.into_iter().partition(is_low);
            groups.extend([low, high].into_iter().filter_map(group));
        }
        groups.into_iter().map(|(portal, _)| portal).collect()
    }
}

/// The estimate from any point to the nearest of some goals.
#[derive(Clone)]
pub struct Compass {
    goals: Sites,
    /// The entrances of each portal that is of any use, and the estimate from there.
    short_cuts: SmallVec<[(Rect, f64); 4]>,
}

impl Compass {
    pub fn new(goals: Sites, portals: impl Iterator<Item = Portal>) -> Self {
        let metric = *goals.metric();
        let direct = |from| goals.distance(from, f64::INFINITY);
        // Dijkstra's algorithm over the portals, backwards from the goals.
        let mut waiting: SmallVec<[(Portal, f64); MOST_PORTALS]> =
            portals.map(|portal| (portal, portal.cost + direct(portal.exits))).collect();
        let mut short_cuts = SmallVec::new();
        while let Some(next) = (0..waiting.len()).min_by_key(|&place| waiting[place].1.to_bits()) {
            let (Portal { entrances, .. }, estimate) = waiting.swap_remove(next);
            // A portal is of no use if even its farthest entrance does as well without it.
            if estimate < direct(entrances) + metric.between(entrances.first, entrances.last) {
                short_cuts.push((entrances, estimate));
                for (other, least) in &mut waiting {
                    let onward = metric.between_rects(&other.exits, &entrances) + estimate;
                    *least = lesser(other.cost + onward, *least);
                }
            }
        }
        Self { goals, short_cuts }
    }

    /// The least estimate by way of any link, which is infinite if no link is of use.
    pub fn least_by_link(&self) -> f64 {
        self.short_cuts.first().map_or(f64::INFINITY, |&(_, estimate)| estimate)
    }

    pub fn uses_links(&self) -> bool {
        !self.short_cuts.is_empty()
    }

    #[inline(always)]
    pub fn estimate(&self, point: Point) -> f64 {
        let (from, metric) = (Rect::of(point), self.goals.metric());
        let mut least = self.goals.distance(from, f64::INFINITY);
        // They come cheapest first, so the rest cannot win either.
        for (entrances, estimate) in &self.short_cuts {
            if *estimate >= least {
                break;
            }
            least = lesser(metric.between_rects(&from, entrances) + estimate, least);
        }
        least
    }
}
