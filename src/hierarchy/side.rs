//! Finding the entrances in one side of a cluster.

use alloc::vec::Vec;

use super::transitions::{Transition, section_length};
use crate::grid::Tiling;
use crate::lattice::UnionFind;
use crate::{Grid, Moves, Point};

/// How many cells from a side the connections between its openings are looked for. More would
/// give fewer transitions but longer detours, and each edit would touch more clusters. It is a
/// round number, enough to see round a small obstacle.
pub const DEPTH: i32 = 4;

/// A step needs no transition of its own if a detour to one costs at most this many sections of
/// the step's own ground. On even ground the longest detour is just under two.
const DEAREST_DETOUR: f64 = 2.5;

/// Nor may the detour cost more than so many sections above what it would on the step's own ground.
/// Straightening takes out a detour's length, but not the dear cells between two roads.
const DEAREST_SURCHARGE: f64 = 0.7;

/// A diagonal step may be a transition if both ways round it pass cells this many times as dear.
const DIAGONAL_CONTRAST: f64 = 1.5;

/// A step across the side.
struct Crossing {
    /// How far along the side its ends are: in the cluster, and in its neighbour.
    along: [i32; 2],
    step: Transition,
    /// The components that it joins, and the ways in which it can be taken.
    entrance: (u32, u32, [bool; 2]),
}

/// The right or lower side of a cluster.
pub struct Side<'a> {
    pub grid: &'a Grid,
    /// The top or leftmost of the cluster's cells on this side.
    pub first: Point,
    /// The offset of a step out of the cluster.
    pub outwards: (i32, i32),
    pub length: i32,
}

impl Side<'_> {
    /// The cell so far along the side and so far out. The cluster's last cells are at an `out` of
    /// 0, and its neighbour's first at 1.
    #[inline]
    fn cell(&self, along: i32, out: i32) -> Point {
        let ((x, y), (dx, dy)) = (self.first, self.outwards);
        (x + dy * along + dx * out, y + dx * along + dy * out)
    }

    /// Whether a step leads each way between the free cell `a` and the cell beside it, `b`.
    #[inline]
    fn are_joined(&self, a: Point, b: Point) -> bool {
        let grid = self.grid;
        let is_barred = || grid.has_barrier(a, b) || grid.has_barrier(b, a);
        grid.is_free(b) && !(grid.topology().is_some() && is_barred())
    }

    /// The step from the cluster's cell at `from` along the side to its neighbour's at `to`.
    #[inline]
    fn step(&self, from: i32, to: i32) -> Option<Transition> {
        Transition::between([self.cell(from, 0), self.cell(to, 1)], |a, b| {
            self.grid.step_between(a, b)
        })
    }

    /// Adds each entrance's cheapest step, and of equals the nearest to its section's middle. Then
    /// adds each other step from which the detour to those would be dear.
    #[inline]
    pub fn add_entrances(&self, tiling: &Tiling, chosen: &mut Vec<Transition>) {
        // A detour must stay inside the two clusters.
        let depth = DEPTH.min(tiling.size);
        let inside = self.components(depth, |away| -away);
        let outside = self.components(depth, |away| away + 1);
        let (section, is_varied) = (section_length(tiling), !self.grid.is_uniform());
        for start in (0..self.length).step_by(section as usize) {
            let (end, middle) = (self.length.min(start + section), start + section / 2);
            let mut crossings = Vec::new();
            for (from, to) in
                (start..end).flat_map(|from| [0, -1, 1].map(|aside| (from, from + aside)))
            {
                let is_wanted = from == to || (is_varied && self.is_diagonal_road(from, to));
                let Some(step) = is_wanted.then(|| self.step(from, to)).flatten() else { continue };
                match outside.get(to as usize) {
                    Some(&beyond) => {
                        let entrance = (inside[from as usize], beyond, step.ways());
                        crossings.push(Crossing { along: [from, to], step, entrance });
                    }
                    // It leads past the corner, into a cluster that no other step does.
                    None => chosen.push(step),
                }
            }
            crossings.sort_by_cached_key(|crossing| {
                // Costs are not negative, so their bits sort as they do.
                let [from, to] = crossing.along;
                (self.cost_through(crossing.along).to_bits(), from != to, (from - middle).abs())
            });
            let mut kept: Vec<Crossing> = Vec::new();
            for crossing in crossings {
                let serves = |other: &Crossing| {
                    other.entrance == crossing.entrance
                        && (!is_varied || self.is_detour_cheap(&crossing, other, section))
                };
                if !kept.iter().any(serves) {
                    kept.push(crossing);
                }
            }
            chosen.extend(kept.into_iter().map(|crossing| crossing.step));
        }
    }

    /// The cost of a cell, which is infinite for a wall.
    #[inline]
    fn cost(&self, along: i32, out: i32) -> f64 {
        self.grid.cost_at(self.cell(along, out)).unwrap_or(f64::INFINITY)
    }

    /// Whether a diagonal step joins cheap ground between dear cells, as a thin road does.
    fn is_diagonal_road(&self, from: i32, to: i32) -> bool {
        let beside = self.cost(from, 1).min(self.cost(to, 0));
        beside.is_finite() && beside >= DIAGONAL_CONTRAST * self.cost(from, 0).max(self.cost(to, 1))
    }

    /// The cost of a step's cells, plus that of the cheapest cell before it and after it. Counting
    /// those favours a step that joins cheap ground, as where two roads touch only at a corner.
    fn cost_through(&self, [from, to]: [i32; 2]) -> f64 {
        let cheapest = |along: i32, out| {
            (along - 1..=along + 1).map(|near| self.cost(near, out)).fold(f64::INFINITY, f64::min)
        };
        cheapest(from, -1) + self.cost(from, 0) + self.cost(to, 1) + cheapest(to, 2)
    }

    /// Whether going along the side, across by `other` and back is not much dearer than it would be
    /// over the ground of `crossing`.
    #[inline]
    fn is_detour_cheap(&self, crossing: &Crossing, other: &Crossing, section: i32) -> bool {
        let own = self.cost(crossing.along[0], 0).max(self.cost(crossing.along[1], 1));
        // With diagonal moves, a detour can weave between the two rows nearest the side.
        let may_weave = self.grid.moves() != Moves::Four;
        let leg = |end: usize, rows: [i32; DEPTH as usize]| {
            let (from, to) = (crossing.along[end], other.along[end]);
            let passed = (from.min(to)..=from.max(to)).filter(|&along| along != from);
            let price = |along| {
                let costs = rows.map(|out| self.cost(along, out));
                let weaves = may_weave && along != to && costs[0].is_finite();
                let cost = if weaves { costs[0].min(costs[1]) } else { costs[0] };
                // The way round a wall is not known, so it may be the dearest of those near.
                let round =
                    || costs.into_iter().filter(|cost| cost.is_finite()).fold(own, f64::max);
                if cost.is_finite() { cost } else { round() }
            };
            passed.map(price).sum::<f64>()
        };
        let length: i32 = (0..2).map(|end| (crossing.along[end] - other.along[end]).abs()).sum();
        let allowed = f64::from(length) + DEAREST_SURCHARGE * f64::from(section);
        leg(0, [0, -1, -2, -3]) + leg(1, [1, 2, 3, 4])
            <= allowed.min(DEAREST_DETOUR * f64::from(section)) * own
    }

    /// Adds every diagonal step that two straight steps cannot replace.
    #[inline]
    pub fn add_squeezes(&self, chosen: &mut Vec<Transition>) {
        let is_step = |from, to| self.grid.step_between(from, to).is_some();
        let is_squeeze = |a: Point, b: Point| {
            let has_detour =
                || [(a.0, b.1), (b.0, a.1)].iter().any(|&via| is_step(a, via) && is_step(via, b));
            is_step(a, b) && !has_detour()
        };
        for from in 0..self.length {
            for to in [from - 1, from + 1] {
                let (inside, outside) = (self.cell(from, 0), self.cell(to, 1));
                if is_squeeze(inside, outside) || is_squeeze(outside, inside) {
                    chosen.extend(self.step(from, to));
                }
            }
        }
    }

    /// For each cell along the side, its connected component in a strip `depth` cells deep. `out`
    /// turns a depth into a distance outwards.
    fn components(&self, depth: i32, out: impl Fn(i32) -> i32) -> Vec<u32> {
        let (mut sets, length) = (UnionFind::default(), self.length);
        sets.reset((length * depth) as usize);
        for away in 0..depth {
            for along in (0..length).filter(|&along| self.grid.is_free(self.cell(along, out(away))))
            {
                let (number, cell) = ((away * length + along) as u32, self.cell(along, out(away)));
                if along > 0 && self.are_joined(cell, self.cell(along - 1, out(away))) {
                    sets.unite(number, number - 1);
                }
                if away > 0 && self.are_joined(cell, self.cell(along, out(away - 1))) {
                    sets.unite(number, number - length as u32);
                }
            }
        }
        (0..length as u32).map(|along| sets.find(along)).collect()
    }
}
