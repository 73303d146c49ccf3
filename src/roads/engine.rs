//! Queries between two nodes of a hierarchy, in one kind of weight.

use alloc::vec::Vec;

use super::arcs::{Arcs, DOWN, UP};
use super::climb::Climb;
use super::customization::{Customization, Via};
use super::order::NONE;
use super::weight::Weight;
use crate::Cost;
use crate::cost::path_rounding;
use crate::memory::Pool;
use crate::search::cut_loops;

/// What a hierarchy can say of the way between two nodes.
pub enum Answer<T> {
    Found(T),
    NoPath,
    /// Some sum was too large for the weights, so only a search of the graph can tell.
    Unknown,
}

#[derive(Clone)]
pub struct Engine<C, W> {
    pub prices: Customization<C, W>,
    spares: Pool<Workspace<W>>,
}

struct Workspace<W> {
    /// From the start and to the goal, by direction.
    climbs: [Climb<W>; 2],
    /// The ways of a path, and then the halves of each in turn.
    ways: Vec<u32>,
    vias: Vec<Via>,
    edge_counts: Vec<u32>,
}

impl<W> Default for Workspace<W> {
    fn default() -> Self {
        Self {
            climbs: Default::default(),
            ways: Vec::new(),
            vias: Vec::new(),
            edge_counts: Vec::new(),
        }
    }
}

impl<C: Cost, W: Weight<C>> Engine<C, W> {
    pub fn new(arcs: &Arcs, costs: &[Option<C>]) -> Self {
        let mut prices = Customization::blank(arcs);
        prices.price_all(arcs, costs);
        Self { prices, spares: Pool::default() }
    }

    /// The least cost between two of the graph's numbers. If there is a `path`, its nodes go in that.
    #[inline]
    pub fn route(&self, arcs: &Arcs, ends: [u32; 2], path: Option<&mut Vec<u32>>) -> Answer<C> {
        self.spares.with(|space| {
            let Some((total, depth)) = self.meet(arcs, ends, &mut space.climbs) else {
                let is_sure = !self.prices.may_overflow()
                    && !space.climbs.iter().any(Climb::may_have_overflowed);
                return if is_sure { Answer::NoPath } else { Answer::Unknown };
            };
            let Some(cost) = total.cost() else { return Answer::Unknown };
            if let Some(path) = path {
                space.ways.clear();
                for direction in [UP, DOWN] {
                    let weights = (&self.prices.weights[direction][..], direction);
                    space.climbs[direction].trace(arcs, weights, depth, &mut space.ways);
                    if direction == UP {
                        space.ways.reverse();
                    }
                }
                path.push(ends[0]);
                let free_edges = self.unpack(space, path);
                // A loop can tie with its absence only if rounding hides all of its edges.
                let least = self.prices.least_edge.cost().map_or(f64::INFINITY, C::to_f64);
                if free_edges > 1 || least <= cost.to_f64() * path_rounding::<C>() {
                    cut_loops(path);
                }
            }
            Answer::Found(cost)
        })
    }

    /// The weight of a shortest path, and the depth of its highest node.
    #[inline]
    fn meet(&self, arcs: &Arcs, ends: [u32; 2], climbs: &mut [Climb<W>; 2]) -> Option<(W, usize)> {
        let ([up, down], [up_weights, down_weights]) = (climbs, &self.prices.weights);
        up.begin(arcs, arcs.ranks[ends[0] as usize]);
        down.begin(arcs, arcs.ranks[ends[1] as usize]);
        // Depths below this one are not shared, or have been looked at.
        let (mut shared, mut best) =
            (common_depths(arcs, up, down, up_weights, down_weights)?, (W::INFINITE, 0));
        while shared > 0 {
            let left = |climb: &Climb<W>| {
                arcs.nodes.get(climb.at as usize).map_or(0, |node| node.depth as usize + 1)
            };
            match left(up) >= left(down) {
                true => up.step(arcs, up_weights, best.0),
                false => down.step(arcs, down_weights, best.0),
            }
            while shared > left(up).max(left(down)) {
                shared -= 1;
                let total = up.costs[shared].plus(down.costs[shared]);
                best = if total < best.0 { (total, shared) } else { best };
            }
        }
        Some(best).filter(|best| best.0 < W::INFINITE)
    }

    /// Appends the node that each edge of the ways leads to, and says how many edges are free.
    ///
    /// The ways are split breadth first. The reads of one level are then independent of each other,
    /// so that their cache misses overlap, and no step has a branch.
    fn unpack(&self, space: &mut Workspace<W>, path: &mut Vec<u32>) -> usize {
        let Workspace { ways, vias, edge_counts: counts, .. } = space;
        let roots = ways.len();
        vias.clear();
        while vias.len() < ways.len() {
            let (level, mut end) = (vias.len(), ways.len());
            vias.extend(ways[level..].iter().map(|&way| self.prices.vias[way as usize]));
            ways.resize(end + 2 * (end - level), 0);
            for via in &vias[level..] {
                ways[end..end + 2].copy_from_slice(&[via.first, via.second]);
                end += 2 * usize::from(via.first < Via::EDGE);
            }
            ways.truncate(end);
        }
        // From the bottom up: how many edges each way stands for.
        counts.clear();
        counts.resize(vias.len() + 2, 0);
        let mut halves = vias.len();
        for (place, via) in vias.iter().enumerate().rev() {
            let is_split = via.first < Via::EDGE;
            halves -= 2 * usize::from(is_split);
            counts[place] =
                core::hint::select_unpredictable(is_split, counts[halves] + counts[halves + 1], 1);
        }
        // From the top down: where in the path each way begins. Every way writes there, to save a
        // branch, and the last to do so is the edge that belongs in that place.
        let (firsts, mut length) = (ways, path.len() as u32);
        firsts.extend([0; 2]);
        for (first, count) in firsts.iter_mut().zip(&counts[..roots]) {
            (*first, length) = (length, length + count);
        }
        path.resize(length as usize, 0);
        for (place, via) in vias.iter().enumerate() {
            let first = firsts[place];
            path[first as usize] = via.second;
            firsts[halves..halves + 2].copy_from_slice(&[first, first + counts[halves]]);
            halves += 2 * usize::from(via.first < Via::EDGE);
        }
        vias.iter().filter(|via| via.first == Via::FREE_EDGE).count()
    }
}

/// Climbs until one of the two is at an ancestor of the other's. Gives how many ancestors they share,
/// unless that is none.
#[inline(always)]
fn common_depths<C, W: Weight<C>>(
    arcs: &Arcs,
    up: &mut Climb<W>,
    down: &mut Climb<W>,
    up_weights: &[W],
    down_weights: &[W],
) -> Option<usize> {
    loop {
        // In a postorder, the lower of two nodes is never an ancestor of the other.
        let (lower, weights, higher) = if up.at < down.at {
            (&mut *up, up_weights, down.at)
        } else {
            (&mut *down, down_weights, up.at)
        };
        let run = arcs.nodes[lower.at as usize].run;
        if higher - lower.at < run.into() {
            return Some(arcs.nodes[higher as usize].depth as usize + 1);
        }
        lower.step(arcs, weights, W::INFINITE);
        if lower.at == NONE {
            return None;
        }
    }
}
