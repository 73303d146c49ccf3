//! The two distances that LPA* keeps for each node.

use core::hint::select_unpredictable;

use crate::Cost;

/// A cost from the root, ordered so that every edge leads strictly upwards.
///
/// Without that, nodes joined by edges that cost nothing would keep vouching for each other
/// after their way to the root had gone.
#[derive(Clone, Copy, PartialEq)]
pub struct Distance<C> {
    pub cost: C,
    /// How many of the last edges added nothing to the cost, being free or lost to rounding.
    pub free_steps: u32,
}

impl<C: Cost> Distance<C> {
    pub const INFINITE: Self = Self { cost: C::MAX, free_steps: u32::MAX };

    pub fn of(cost: C) -> Self {
        Self { cost, free_steps: 0 }
    }

    #[inline(always)]
    pub fn is_finite(self) -> bool {
        self.free_steps != u32::MAX
    }

    /// The distance one edge further on, which is infinite if the sum overflows.
    #[inline(always)]
    pub fn after(self, step: C) -> Self {
        // The processor cannot guess which neighbours have been reached, so this has no branch.
        let from = select_unpredictable(self.is_finite(), self.cost, C::ZERO);
        let Some(cost) = from.checked_add(step) else { return Self::INFINITE };
        let free_steps = select_unpredictable(cost > from, 0, self.free_steps.saturating_add(1));
        select_unpredictable(self.is_finite(), Self { cost, free_steps }, Self::INFINITE)
    }

    #[inline(always)]
    pub fn is_below(self, other: Self) -> bool {
        (self.cost < other.cost)
            | ((self.cost == other.cost) & (self.free_steps < other.free_steps))
    }
}

/// A node is *consistent* if these agree, and waits in the queue if they do not.
#[derive(Clone, Copy)]
pub struct Value<C> {
    /// The distance with which the node was last expanded.
    pub g: Distance<C>,
    /// The least that a predecessor's `g` and its edge add up to.
    pub rhs: Distance<C>,
}

impl<C: Cost> Value<C> {
    pub const UNKNOWN: Self = Self::consistent(Distance::INFINITE);

    pub const fn consistent(distance: Distance<C>) -> Self {
        Self { g: distance, rhs: distance }
    }

    #[inline(always)]
    pub fn is_consistent(&self) -> bool {
        (self.g.cost == self.rhs.cost) & (self.g.free_steps == self.rhs.free_steps)
    }

    /// Whether the node's distance has gone up, so that those which rest on it are in doubt.
    #[inline(always)]
    pub fn is_underconsistent(&self) -> bool {
        self.g.is_below(self.rhs)
    }
}
