//! Where a search may end.

use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashSet;

use crate::plane::{Area, Point};

/// Up to this many goals, comparing a node with each is quicker than hashing it.
const MOST_GOALS_COMPARED: usize = 8;

#[derive(Clone, Debug)]
pub enum Goals<N, P> {
    One(N),
    /// The same goals twice: in the order given, and ready for look-up.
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
    /// Where a node lies. Only a query between points has a vicinity, so this is the identity.
    pub point: fn(&N) -> Point,
}

impl<N: Eq + Hash, P: Fn(&N) -> bool> Goals<N, P> {
    #[inline]
    pub fn contains(&self, node: &N) -> bool {
        match self {
            Self::One(goal) => node == goal,
            Self::Many(goals, _) if goals.len() <= MOST_GOALS_COMPARED => goals.contains(node),
            Self::Many(_, goals) => goals.contains(node),
            Self::Near(near) => near.area.contains((near.point)(node)),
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
