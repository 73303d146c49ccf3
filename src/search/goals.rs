//! Where a search may end.

use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashSet;
use num_traits::Float;

use crate::Cost;
use crate::cost::lesser;
use crate::graph::Geometry;
use crate::plane::{Area, Cuboid, Point};

/// Up to this many goals, comparing a node with each is quicker than hashing it.
const MOST_GOALS_COMPARED: usize = 8;

/// An area with no longer side than this takes microseconds to go over cell by cell.
const SMALL_AREA: i32 = 64;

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
        let within = geometry.step()?.to_f64() * Float::floor(self.range);
        let to_target = geometry.lower_bound_to(node, &Cuboid::of_rect(self.area.target));
        Some(C::from_f64((to_target.to_f64() - within).max(0.0)))
    }

    #[inline]
    fn contains<C: Cost>(&self, node: &N, geometry: &impl Geometry<N, C>) -> bool {
        match self.cost_from(node, geometry) {
            Some(cost) => cost == C::ZERO,
            None => self.area.contains((self.point)(node)),
        }
    }

    /// All its cells, some of which may be walls or off the map. It gives none if they are many, or if
    /// the graph is no lattice.
    pub fn few_cells<C: Cost>(&self, geometry: &impl Geometry<N, C>) -> impl Iterator<Item = N> {
        let bounds = self.area.bounds();
        let are_few = bounds.width().max(bounds.height()) <= SMALL_AREA;
        let points = (are_few && geometry.metric().is_some()).then(|| bounds.points());
        points.into_iter().flatten().map(self.node).filter(|node| self.contains(node, geometry))
    }
}

impl<N: Eq + Hash, P: Fn(&N) -> bool> Goals<N, P> {
    #[inline]
    pub fn contains<C: Cost>(&self, node: &N, geometry: &impl Geometry<N, C>) -> bool {
        match self {
            Self::One(goal) => node == goal,
            Self::Many(goals, _) if goals.len() <= MOST_GOALS_COMPARED => goals.contains(node),
            Self::Many(_, goals) => goals.contains(node),
            Self::Near(near) => near.contains(node, geometry),
            Self::Where(is_goal) => is_goal(node),
        }
    }
}

impl<N, P> Goals<N, P> {
    /// The least [toll](Geometry::toll) of any goal, if that is known and some goal is free.
    pub fn least_toll<C: Cost>(&self, geometry: &impl Geometry<N, C>) -> Option<C> {
        let mut least = None;
        // Most goals have no toll, and the first such settles it.
        let mut has_toll = |goal: &N| {
            least = geometry.toll(goal).into_iter().chain(least).reduce(lesser);
            least != Some(C::ZERO)
        };
        match self {
            Self::Near(near) => near.few_cells(geometry).all(|cell| has_toll(&cell)),
            _ => self.listed().iter().all(has_toll),
        };
        least
    }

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
