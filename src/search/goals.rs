//! Where a search may end.

use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashSet;

use crate::Cost;
use crate::graph::Geometry;
use crate::plane::{Area, Point};

/// Up to this many goals, comparing a node with each is quicker than hashing it.
const MOST_GOALS_COMPARED: usize = 8;

#[derive(Clone, Debug)]
pub enum Goals<N, P> {
    One(N),
    /// Distinct goals, twice: in the order given, and ready for look-up.
    Many(Vec<N>, HashSet<N>),
    Near(Vicinity<N>),
    Where(P),
}

/// The nodes within a range of a rectangle.
#[derive(Clone, Debug)]
pub struct Vicinity<N> {
    pub area: Area,
    /// The rectangle's corners and the range as they were given, to be checked.
    pub corners: [N; 2],
    pub range: f64,
    /// Only a query between points has a vicinity, so each of these two is the identity.
    pub point: fn(&N) -> Point,
    pub node: fn(Point) -> N,
}

impl<N> Vicinity<N> {
    /// The least that it costs to get here, on a map that counts ranges in steps.
    #[inline]
    pub fn cost_from<C: Cost>(&self, node: &N, geometry: &impl Geometry<N, C>) -> Option<C> {
        // Among hexagons too, no cell of the rectangle is fewer steps away than this one.
        let nearest = || (self.node)(self.area.target.nearest((self.point)(node)));
        let is_square = geometry.point(node).is_some();
        if is_square { None } else { geometry.cost_into_range(node, &nearest(), self.range) }
    }
}

impl<N: Eq + Hash, P: Fn(&N) -> bool> Goals<N, P> {
    #[inline]
    pub fn contains<C: Cost>(&self, node: &N, geometry: &impl Geometry<N, C>) -> bool {
        match self {
            Self::One(goal) => node == goal,
            Self::Many(goals, _) if goals.len() <= MOST_GOALS_COMPARED => goals.contains(node),
            Self::Many(_, goals) => goals.contains(node),
            Self::Near(near) => match near.cost_from(node, geometry) {
                Some(cost) => cost == C::ZERO,
                None => near.area.contains((near.point)(node)),
            },
            Self::Where(is_goal) => is_goal(node),
        }
    }
}

impl<N, P> Goals<N, P> {
    /// The goals that were named. A vicinity or a predicate names none.
    #[inline]
    pub fn listed(&self) -> &[N] {
        match self {
            Self::One(goal) => core::slice::from_ref(goal),
            Self::Many(goals, _) => goals,
            Self::Near(_) | Self::Where(_) => &[],
        }
    }
}
