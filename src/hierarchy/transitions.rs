//! Choosing the transitions: the steps by which a route may pass from one cluster to the next.
//!
//! The paper takes each unbroken opening in a side as an entrance, which among scattered walls
//! gives very many. Here a side is cut into *sections* of equal length. Within a section, the steps
//! across whose ends are connected near the side, in both clusters, make one entrance. Each
//! entrance gets one transition. Any other step of it can be replaced by a detour through that
//! one, so no route is lost. Barriers change neither rule: a connection must go both ways, and steps
//! that go different ways are different entrances. Every link is a transition too.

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

/// A step across a cluster's right or lower side, or a link, that can be taken at least one way.
#[derive(Clone, Copy, PartialEq)]
pub struct Transition {
    /// The cell inside the cluster, and the other.
    pub ends: [Point; 2],
    /// The cost of going into each end from the other, which is infinite where that cannot be done.
    pub costs: [f64; 2],
}

impl Transition {
    fn between(
        ends @ [inside, outside]: [Point; 2],
        cost: impl Fn(Point, Point) -> Option<f64>,
    ) -> Option<Self> {
        let costs = [cost(outside, inside), cost(inside, outside)];
        (costs != [None; 2])
            .then(|| Self { ends, costs: costs.map(|cost| cost.unwrap_or(f64::INFINITY)) })
    }

    fn ways(&self) -> [bool; 2] {
        self.costs.map(f64::is_finite)
    }
}

/// Each cell of `rect` at which a link begins or ends, with that link's other cell.
pub fn link_ends(grid: &Grid, rect: Rect) -> impl Iterator<Item = (Point, Point)> {
    grid.topology().into_iter().flat_map(move |topology| {
        let linked = rect.points().filter(|&point| grid.has_link_at(point));
        linked.flat_map(|point| topology.links.partners(point).map(move |other| (point, other)))
    })
}

/// The transitions that a cluster owns: those over its right and lower sides, and the links whose
/// lesser cell lies in it.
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
    let links =
        sorted_distinct(link_ends(grid, rect).filter(|(here, there)| here < there).collect());
    chosen.extend(
        links
            .into_iter()
            .filter_map(|ends| Transition::between(ends.into(), |from, to| grid.cost(&from, &to))),
    );
    chosen
}

pub fn sorted_distinct<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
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

    /// Whether a step leads each way between the free cell `a` and the cell beside it, `b`.
    #[inline]
    fn are_joined(&self, a: Point, b: Point) -> bool {
        let grid = self.grid;
        let is_barred = || grid.has_barrier(a, b) || grid.has_barrier(b, a);
        grid.is_free(b) && !(grid.topology().is_some() && is_barred())
    }

    /// The step from the cluster's cell at `from` along the side to its neighbour's at `to`.
    fn step(&self, from: i32, to: i32) -> Option<Transition> {
        Transition::between([self.cell(from, 0), self.cell(to, 1)], |a, b| {
            self.grid.step_between(a, b)
        })
    }

    /// Adds each entrance's cheapest step, and of equals the nearest to its section's middle.
    fn add_straight_transitions(&self, tiling: &Tiling, chosen: &mut Vec<Transition>) {
        // A detour must stay inside the two clusters.
        let depth = DEPTH.min(tiling.size);
        let inside = self.components(depth, |away| -away);
        let outside = self.components(depth, |away| away + 1);
        let entrance = |along: i32, step: &Transition| {
            (inside[along as usize], outside[along as usize], step.ways())
        };

        let section = section_length(tiling);
        for start in (0..self.length).step_by(section as usize) {
            let (end, middle) = (self.length.min(start + section), start + section / 2);
            let mut steps = Vec::from_iter(
                (start..end).filter_map(|along| Some((along, self.step(along, along)?))),
            );
            steps.sort_by_cached_key(|(along, step)| {
                // Costs are not negative, so their bits sort as they do.
                (
                    entrance(*along, step),
                    self.cost_through(*along, step).to_bits(),
                    (along - middle).abs(),
                )
            });
            steps.dedup_by_key(|(along, step)| entrance(*along, step));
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
        cheapest(-1)
            + step.costs.into_iter().filter(|cost| cost.is_finite()).sum::<f64>()
            + cheapest(2)
    }

    /// Adds every diagonal step that two straight steps cannot replace.
    fn add_squeezes(&self, chosen: &mut Vec<Transition>) {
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
