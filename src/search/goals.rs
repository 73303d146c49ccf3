//! Where a search may end.

use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashSet;

/// Up to this many goals, comparing a node with each is quicker than hashing it.
const MOST_GOALS_COMPARED: usize = 8;

#[derive(Clone, Debug)]
pub enum Goals<N, P> {
    One(N),
    /// The same goals twice: in the order given, and ready for look-up.
    Many(Vec<N>, HashSet<N>),
    Where(P),
}

impl<N: Eq + Hash, P: Fn(&N) -> bool> Goals<N, P> {
    #[inline]
    pub fn contains(&self, node: &N) -> bool {
        match self {
            Self::One(goal) => node == goal,
            Self::Many(goals, _) if goals.len() <= MOST_GOALS_COMPARED => goals.contains(node),
            Self::Many(_, goals) => goals.contains(node),
            Self::Where(is_goal) => is_goal(node),
        }
    }
}

impl<N, P> Goals<N, P> {
    /// The goals that were named. A predicate names none.
    #[inline]
    pub fn listed(&self) -> &[N] {
        match self {
            Self::One(goal) => core::slice::from_ref(goal),
            Self::Many(goals, _) => goals,
            Self::Where(_) => &[],
        }
    }
}
