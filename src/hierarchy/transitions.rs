//! Choosing the transitions: the steps by which a route may pass from one cluster to the next.
//!
//! The paper takes each unbroken opening in a side as an entrance, which among scattered walls
//! gives very many. Here a side is cut into *sections* of equal length. Within a section, the steps
//! across whose ends are connected near the side, in both clusters, make one entrance. Each
//! entrance gets one transition. Any other step of it can be replaced by a detour through that
//! one, so no route is lost. Barriers change neither rule: a connection must go both ways, and steps
//! that go different ways are different entrances. Every link is a transition too.
//!
//! On terrain, that detour may cost far more than the step that it replaces, as between two thin
//! roads. Such a step gets a transition of its own.

use alloc::vec::Vec;

use super::side::Side;
use crate::grid::{Direction, Tiling};
use crate::plane::Rect;
use crate::{Graph, Grid, Moves, Point};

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
    pub fn between(
        ends @ [inside, outside]: [Point; 2],
        cost: impl Fn(Point, Point) -> Option<f64>,
    ) -> Option<Self> {
        let costs = [cost(outside, inside), cost(inside, outside)];
        (costs != [None; 2])
            .then(|| Self { ends, costs: costs.map(|cost| cost.unwrap_or(f64::INFINITY)) })
    }

    pub fn ways(&self) -> [bool; 2] {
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
#[inline]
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
        side.add_entrances(tiling, &mut chosen);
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
    // A step past a corner lies on two sides, and a link may join the same cells as a step.
    chosen.sort_by_key(|transition| transition.ends);
    chosen.dedup_by(|later, earlier| {
        let is_same = later.ends == earlier.ends;
        if is_same {
            earlier.costs = [0, 1].map(|end| earlier.costs[end].min(later.costs[end]));
        }
        is_same
    });
    chosen
}

pub fn sorted_distinct<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}
