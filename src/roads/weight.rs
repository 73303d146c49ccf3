//! The numbers in which a hierarchy keeps its costs.

use crate::Cost;
use crate::cost::{is_float, saturating_add};

/// How many weights are worked on together: two vector registers of 32-bit ones.
pub const LANES: usize = 8;

/// A cost of type `C`, with a value for "no way" that sums do not pass.
pub trait Weight<C>: Copy + PartialOrd {
    const ZERO: Self;
    const INFINITE: Self;

    /// The weight of an edge, unless it cannot be held exactly.
    fn of(cost: C) -> Option<Self>;

    /// The cost of a finite weight, unless `C` cannot hold it.
    fn cost(self) -> Option<C>;

    /// The sum, which may be more than infinite, and must then not be added to again.
    fn plus(self, other: Self) -> Self;

    /// Whether it is finite, but so large that a finite sum could pass for infinite.
    fn is_near_ceiling(self) -> bool;
}

/// A small whole number. Most networks' costs are such, whatever their type, and these take half the
/// memory of 64 bits, and their sums need no check.
impl<C: Cost> Weight<C> for i32 {
    const ZERO: Self = 0;
    const INFINITE: Self = i32::MAX / 2;

    #[inline(always)]
    fn of(cost: C) -> Option<Self> {
        let whole = cost.to_f64() as i32;
        let is_exact = f64::from(whole) == cost.to_f64() && C::from_f64(whole.into()) == cost;
        (is_exact && whole < NARROW_LIMIT).then_some(whole)
    }

    #[inline(always)]
    fn cost(self) -> Option<C> {
        Some(C::from_f64(self.into()))
            .filter(|cost| cost.to_f64() == self.into() || is_float::<C>())
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }

    #[inline(always)]
    fn is_near_ceiling(self) -> bool {
        (NARROW_LIMIT..<Self as Weight<C>>::INFINITE).contains(&self)
    }
}

/// An eighth of the infinite weight, which leaves room for a path of several of the longest arcs.
const NARROW_LIMIT: i32 = 1 << 27;

/// Any cost, as it is.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Wide<C>(C);

impl<C: Cost> Weight<C> for Wide<C> {
    const ZERO: Self = Self(C::ZERO);
    const INFINITE: Self = Self(C::MAX);

    #[inline(always)]
    fn of(cost: C) -> Option<Self> {
        (cost < C::MAX).then_some(Self(cost))
    }

    #[inline(always)]
    fn cost(self) -> Option<C> {
        Some(self.0)
    }

    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        Self(saturating_add(self.0, other.0))
    }

    #[inline(always)]
    fn is_near_ceiling(self) -> bool {
        (self.0 < C::MAX) & (saturating_add(self.0, self.0) >= C::MAX)
    }
}

/// Lowers each of `least` to `base` plus the weight at the same place, if that is less.
#[inline(always)]
pub fn relax_all<C, W: Weight<C>>(least: &mut [W], base: W, weights: &[W]) {
    for (least, &weight) in least.iter_mut().zip(weights) {
        let sum = base.plus(weight);
        *least = if sum < *least { sum } else { *least };
    }
}
