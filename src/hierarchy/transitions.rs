//! Choosing the transitions: the steps by which a route may pass from one cluster to the next.
//!
//! The paper takes each unbroken opening in a side as an entrance, which among scattered walls
//! gives very many. Here a side is cut into *sections* of equal length. Within a section, the steps
//! across whose ends are connected near the side, in both clusters, make one entrance. Each
//! entrance gets one transition. Any other step of it can be replaced by a detour through that
//! one, so no route is lost.

use alloc::vec::Vec;

use crate::grid::{Direction, Tiling};
use crate::lattice::UnionFind;
use crate::plane::Rect;
use crate::{Graph, Grid, Moves, Point};

/// How many cells from a side the connections between its openings are looked for. More would
/// give fewer transitions but longer detours, and each edit would touch more clusters. It is a
/// round number, enough to see round a small obstacle.
pub const DEPTH: i32 = 4;

/// How many sections a side has. More give straighter routes, but a cluster's edges grow as the
/// square of its transitions. It is a round number; straightening takes out most of the detour.
const SECTIONS_PER_SIDE: i32 = 4;

/// Sections of one cell would make every step across a side a transition.
const SHORTEST_SECTION: i32 = 2;

/// The length of a section, which is about how far apart transitions lie along an open side.
pub fn section_length(tiling: &Tiling) -> i32 {
    (tiling.size / SECTIONS_PER_SIDE).max(SHORTEST_SECTION)
}

/// A step across a cluster's right or lower side, which can be taken either way.
#[derive(Clone, Copy, PartialEq)]
pub struct Transition {
    /// The cell inside the cluster, and the one outside.
    pub ends: [Point; 2],
    /// The cost of the step into each end.
    pub costs: [f64; 2],
}

impl Transition {
    /// There is none if the step is not legal.
    fn between(grid: &Grid, inside: Point, outside: Point) -> Option<Self> {
        let costs = [grid.cost(&outside, &inside)?, grid.cost(&inside, &outside)?];
        Some(Self { ends: [inside, outside], costs })
    }
}

/// The transitions over a cluster's right and lower sides. Its neighbours own the other two.
pub fn choose(grid: &Grid, tiling: &Tiling, cluster: usize) -> Vec<Transition> {
    let rect @ Rect { first, last } = tiling.rect(cluster);
    let right = Side {
        grid,
        first: (last.0, first.1),
        outwards: Direction::East.offset(),
        length: rect.height(),
    };
    let lower = Side {
        grid,
        first: (first.0, last.1),
        outwards: Direction::South.offset(),
        length: rect.width(),
    };
    let mut chosen = Vec::new();
    for side in [right, lower] {
        side.add_straight_transitions(tiling, &mut chosen);
        if grid.moves() == Moves::EightSqueeze {
            side.add_squeezes(&mut chosen);
        }
    }
    chosen
}

/// The right or lower side of a cluster.
struct Side<'a> {
    grid: &'a Grid,
    /// The top or leftmost of the cluster's cells on this side.
    first: Point,
    /// The offset of a step out of the cluster.
    outwards: (i32, i32),
    length: i32,
}

impl Side<'_> {
    /// The cell so far along the side and so far out. The cluster's last cells are at an `out` of
    /// 0, and its neighbour's first at 1.
    #[inline]
    fn cell(&self, along: i32, out: i32) -> Point {
        let ((x, y), (dx, dy)) = (self.first, self.outwards);
        (x + dy * along + dx * out, y + dx * along + dy * out)
    }

    #[inline]
    fn is_free(&self, along: i32, out: i32) -> bool {
        self.grid.is_free(self.cell(along, out))
    }

    /// Adds each entrance's cheapest step, and of equals the nearest to its section's middle.
    fn add_straight_transitions(&self, tiling: &Tiling, chosen: &mut Vec<Transition>) {
        // A detour must stay inside the two clusters.
        let depth = DEPTH.min(tiling.size);
        let inside = components(self.length, depth, |along, away| self.is_free(along, -away));
        let outside = components(self.length, depth, |along, away| self.is_free(along, away + 1));
        let entrance = |along: i32| (inside[along as usize], outside[along as usize]);
        let step = |along| Transition::between(self.grid, self.cell(along, 0), self.cell(along, 1));

        let section = section_length(tiling);
        for start in (0..self.length).step_by(section as usize) {
            let (end, middle) = (self.length.min(start + section), start + section / 2);
            let mut steps =
                Vec::from_iter((start..end).filter_map(|along| Some((along, step(along)?))));
            steps.sort_by_cached_key(|(along, step)| {
                // Costs are not negative, so their bits sort as they do.
                (
                    entrance(*along),
                    self.cost_through(*along, step).to_bits(),
                    (along - middle).abs(),
                )
            });
            steps.dedup_by_key(|(along, _)| entrance(*along));
            chosen.extend(steps.into_iter().map(|(_, step)| step));
        }
    }

    /// The cost of a step across, plus that of the cheapest cell before it and after it. Counting
    /// those favours a step that joins cheap ground, as where two roads touch only at a corner.
    fn cost_through(&self, along: i32, step: &Transition) -> f64 {
        let cheapest = |out| {
            let costs =
                (along - 1..=along + 1).filter_map(|near| self.grid.cost_at(self.cell(near, out)));
            costs.fold(f64::INFINITY, f64::min)
        };
        cheapest(-1) + step.costs[0] + step.costs[1] + cheapest(2)
    }

    /// Adds every diagonal step that squeezes between two walls. Any other diagonal can be
    /// replaced by two straight steps, and so needs no transition.
    fn add_squeezes(&self, chosen: &mut Vec<Transition>) {
        for from in 0..self.length {
            for to in [from - 1, from + 1] {
                if !self.is_free(from, 1) && !self.is_free(to, 0) {
                    chosen.extend(Transition::between(
                        self.grid,
                        self.cell(from, 0),
                        self.cell(to, 1),
                    ));
                }
            }
        }
    }
}

/// For each cell along a side, its connected component in the strip `depth` cells deep behind it.
fn components(length: i32, depth: i32, is_free: impl Fn(i32, i32) -> bool) -> Vec<u32> {
    let mut sets = UnionFind::default();
    sets.reset((length * depth) as usize);
    for away in 0..depth {
        for along in (0..length).filter(|&along| is_free(along, away)) {
            let number = (away * length + along) as u32;
            if along > 0 && is_free(along - 1, away) {
                sets.unite(number, number - 1);
            }
            if away > 0 && is_free(along, away - 1) {
                sets.unite(number, number - length as u32);
            }
        }
    }
    (0..length as u32).map(|along| sets.find(along)).collect()
}
