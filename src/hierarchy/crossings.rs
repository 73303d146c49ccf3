//! Choosing the steps by which a route may pass from one cluster to the next.

use alloc::vec::Vec;

use crate::grid::{Direction, Tiling};
use crate::lattice::UnionFind;
use crate::plane::Rect;
use crate::{Graph, Grid, Moves, Point};

/// How far from a side the ground is searched for links between its openings.
pub const DEPTH: i32 = 4;

/// How far apart crossings lie along an open side.
pub fn spacing(tiling: &Tiling) -> i32 {
    (tiling.size / 4).max(2)
}

/// A step across a cluster's right or lower side, which can be taken either way.
#[derive(Clone, Copy, PartialEq)]
pub struct Crossing {
    /// The cell inside the cluster, and the one outside.
    pub ends: [Point; 2],
    /// The cost of the step into each end.
    pub costs: [f64; 2],
}

/// Crossings over a cluster's right and lower sides, enough to keep every route possible.
///
/// Each stretch of a side gets its cheapest crossing, and one more for each opening that is not
/// linked to it nearby on both sides.
pub fn choose(grid: &Grid, tiling: &Tiling, cluster: usize) -> Vec<Crossing> {
    let Rect { first, last } = tiling.rect(cluster);
    let mut chosen = Vec::new();
    let sides = [
        ((last.0, first.1), Direction::East, last.1 - first.1),
        ((first.0, last.1), Direction::South, last.0 - first.0),
    ];
    for (corner, outwards, last_place) in sides {
        let out = outwards.offset();
        let along = (out.1, out.0);
        // `depth` counts outwards from the side's inner cells.
        let at = |place: i32, depth: i32| {
            (corner.0 + along.0 * place + out.0 * depth, corner.1 + along.1 * place + out.1 * depth)
        };
        let crossing = |from: Point, to: Point| {
            Some(Crossing {
                ends: [from, to],
                costs: [grid.cost(&to, &from)?, grid.cost(&from, &to)?],
            })
        };
        let depth = DEPTH.min(tiling.size);
        let inner = link_openings(last_place, depth, |place, back| grid.is_free(at(place, -back)));
        let outer =
            link_openings(last_place, depth, |place, ahead| grid.is_free(at(place, ahead + 1)));

        let spacing = spacing(tiling);
        for stretch in (0..=last_place).step_by(spacing as usize) {
            let places = stretch..=last_place.min(stretch + spacing - 1);
            let mut options: Vec<_> = places
                .filter_map(|place| Some((place, crossing(at(place, 0), at(place, 1))?)))
                .collect();
            let rank = |&(place, crossing): &(i32, Crossing)| {
                // The steps before and after count too. That finds where two roads touch corners.
                let beyond = |depth| {
                    let cells =
                        (place - 1..=place + 1).filter_map(|near| grid.cost_at(at(near, depth)));
                    cells.fold(f64::INFINITY, f64::min)
                };
                let cost = beyond(-1) + crossing.costs[0] + crossing.costs[1] + beyond(2);
                (cost.to_bits(), (place - stretch - spacing / 2).abs())
            };
            let class =
                |(place, _): &(i32, Crossing)| (inner[*place as usize], outer[*place as usize]);
            options.sort_by_cached_key(|option| (class(option), rank(option)));
            options.dedup_by_key(|option| class(option));
            chosen.extend(options.into_iter().map(|(_, crossing)| crossing));
        }

        // Any other diagonal has a way round by two straight steps.
        if grid.moves() == Moves::EightSqueeze {
            for (place, slant) in (0..=last_place).flat_map(|place| [(place, -1), (place, 1)]) {
                if !grid.is_free(at(place, 1)) && !grid.is_free(at(place + slant, 0)) {
                    chosen.extend(crossing(at(place, 0), at(place + slant, 1)));
                }
            }
        }
    }
    chosen
}

/// For each place along a side, a name that it shares with those linked to it within `depth`.
fn link_openings(last_place: i32, depth: i32, is_free: impl Fn(i32, i32) -> bool) -> Vec<u32> {
    let (mut sets, length) = (UnionFind::default(), last_place + 1);
    sets.reset((length * depth) as usize);
    for (place, away) in (0..depth).flat_map(|away| (0..length).map(move |place| (place, away))) {
        let number = (away * length + place) as u32;
        if is_free(place, away) {
            if place > 0 && is_free(place - 1, away) {
                sets.unite(number, number - 1);
            }
            if away > 0 && is_free(place, away - 1) {
                sets.unite(number, number - length as u32);
            }
        }
    }
    (0..length as u32).map(|place| sets.find(place)).collect()
}
