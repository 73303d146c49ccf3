//! What an edge can cost.

use core::fmt::Debug;
use core::time::Duration;

use crate::SearchError;
use crate::internal::Internal;

/// The cost of an edge or a path: a primitive number, a `Duration`, or a type of your own.
///
/// Searches add and compare costs in the type itself, so large integers lose nothing. An edge
/// may cost zero. An infinite float marks an edge that cannot be taken.
///
/// ```
/// #[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
/// struct Seconds(u32);
///
/// impl starpath::Cost for Seconds {
///     const ZERO: Self = Seconds(0);
///     const MAX: Self = Seconds(u32::MAX);
///     fn checked_add(self, other: Self) -> Option<Self> {
///         self.0.checked_add(other.0).map(Seconds)
///     }
///     fn to_f64(self) -> f64 {
///         self.0.into()
///     }
///     fn from_f64(value: f64) -> Self {
///         Seconds(value as u32)
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be used as a cost",
    note = "use a primitive integer, `f32` or `f64`, or implement `starpath::Cost` for `{Self}`"
)]
pub trait Cost: Copy + PartialOrd + Debug {
    /// The cost of standing still.
    const ZERO: Self;

    /// A value that no other exceeds: infinity, for floats.
    const MAX: Self;

    /// Present for `f64`, which holds a weighted priority as it is.
    #[doc(hidden)]
    const IS_DOUBLE: Option<Internal> = None;

    /// The sum, or `None` if the type cannot hold it.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// The nearest float. A greater cost must never give a smaller one.
    fn to_f64(self) -> f64;

    /// The nearest cost at or below `value`, or [`MAX`](Self::MAX) if `value` is too large.
    fn from_f64(value: f64) -> Self;
}

macro_rules! integer_costs {
    ($($type:ty),*) => {$(
        impl Cost for $type {
            const ZERO: Self = 0;
            const MAX: Self = <$type>::MAX;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                <$type>::checked_add(self, other)
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline]
            fn from_f64(value: f64) -> Self {
                // The cast rounds towards zero, which is upwards for a negative value.
                let whole = value as $type;
                whole.saturating_sub((value < 0.0 && whole as f64 > value).into())
            }
        }
    )*};
}

integer_costs!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! float_costs {
    ($($type:ty),*) => {$(
        impl Cost for $type {
            const ZERO: Self = 0.0;
            const MAX: Self = <$type>::INFINITY;
            const IS_DOUBLE: Option<Internal> =
                if Self::MANTISSA_DIGITS == f64::MANTISSA_DIGITS { Some(Internal) } else { None };

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|sum| *sum < Self::INFINITY)
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self.into()
            }

            #[inline]
            fn from_f64(value: f64) -> Self {
                let nearest = value as $type;
                let is_above = f64::from(nearest) > value && value <= <$type>::MAX.into();
                if is_above { nearest.next_down() } else { nearest }
            }
        }
    )*};
}

float_costs!(f32, f64);

/// Durations count in seconds where they are turned into floats.
impl Cost for Duration {
    const ZERO: Self = Duration::ZERO;
    const MAX: Self = Duration::MAX;

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        Duration::checked_add(self, other)
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self.as_secs_f64()
    }

    #[inline]
    fn from_f64(value: f64) -> Self {
        // The standard conversion rounds to the nearest nanosecond, and refuses what is out of range.
        match Duration::try_from_secs_f64(value) {
            Ok(nearest) if nearest.as_secs_f64() > value => nearest - Duration::from_nanos(1),
            Ok(nearest) => nearest,
            Err(_) if value > 0.0 => Duration::MAX,
            Err(_) => Duration::ZERO,
        }
    }
}

/// The sum, held at the type's largest value.
#[inline]
pub(crate) fn saturating_add<C: Cost>(a: C, b: C) -> C {
    a.checked_add(b).unwrap_or(C::MAX)
}

/// Unlike `f64::min`, this makes no allowance for NaN, and so takes one instruction.
#[inline(always)]
pub(crate) fn lesser<C: Cost>(a: C, b: C) -> C {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn greater<C: Cost>(a: C, b: C) -> C {
    if a > b { a } else { b }
}

/// How many significant bits a step's cost keeps on a lattice.
///
/// A float has 53, so sums of steps are exact up to 2²¹ times the cheapest. Equal paths then tie
/// exactly, on terrain such as 0.1 too.
pub(crate) const STEP_BITS: u32 = 32;

/// Rounds up, which keeps admissible every heuristic that is so for the true cost.
#[inline(always)]
pub(crate) fn round_step(cost: f64) -> f64 {
    const DROPPED: u64 = (1 << (f64::MANTISSA_DIGITS - STEP_BITS)) - 1;
    f64::from_bits((cost.to_bits() + DROPPED) & !DROPPED)
}

/// Whether this is the float that marks an edge as closed.
#[inline]
pub(crate) fn is_infinite<C: Cost>(cost: C) -> bool {
    cost.to_f64() == f64::INFINITY
}

/// Refuses a negative or NaN edge cost.
#[inline]
pub(crate) fn check_edge<C: Cost>(cost: C) -> Result<C, SearchError> {
    if cost >= C::ZERO { Ok(cost) } else { Err(SearchError::BadCost { cost: cost.to_f64() }) }
}

/// As [`check_edge`], but gives `None` for the cost that marks an edge as closed.
#[inline]
pub(crate) fn check_open<C: Cost>(cost: C) -> Result<Option<C>, SearchError> {
    Ok(Some(check_edge(cost)?).filter(|&cost| !is_infinite(cost)))
}

/// Whether sums of this type round. Those of integers and fixed-point numbers do not.
///
/// Only a float can hold both of these values, and lose one in adding it to the other.
#[inline]
pub(crate) fn is_float<C: Cost>() -> bool {
    let (large, small) = (C::from_f64(1e20), C::from_f64(1e-20));
    small > C::ZERO && large.checked_add(small).is_some_and(|sum| sum == large)
}

/// The most by which one sum can be off, relative to its size: zero unless the type is a float.
#[inline]
pub(crate) fn epsilon<C: Cost>() -> f64 {
    if !is_float::<C>() {
        return 0.0;
    }
    let is_double = C::from_f64(1.0 + f64::EPSILON).to_f64() > 1.0;
    if is_double { f64::EPSILON } else { f32::EPSILON.into() }
}

/// The relative error that the sum along a path may gather.
#[inline]
pub(crate) fn path_rounding<C: Cost>() -> f64 {
    /// Errors that fall at random grow with the root of their number, so this covers paths of
    /// a million edges.
    const ERRORS: f64 = 1024.0;
    ERRORS * epsilon::<C>()
}

/// The cost below which every sum of some of `edges` is exact.
///
/// All such sums are multiples of the greatest power of two that divides every edge's cost, and a
/// float holds each multiple until it runs out of digits.
pub(crate) fn exact_range<C: Cost>(edges: impl Iterator<Item = C>) -> f64 {
    let lowest_bit = |cost: f64| {
        let bits = cost.to_bits();
        let is_power_of_two = bits.trailing_zeros() >= f64::MANTISSA_DIGITS - 1;
        if is_power_of_two { cost } else { cost - f64::from_bits(bits & (bits - 1)) }
    };
    let costs = edges.map(C::to_f64).filter(|&cost| cost > 0.0);
    let grain = costs.map(lowest_bit).fold(f64::INFINITY, lesser);
    if is_float::<C>() { grain / epsilon::<C>() } else { f64::INFINITY }
}
