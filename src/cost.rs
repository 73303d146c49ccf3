//! What an edge can cost.

use core::fmt::Debug;

use crate::SearchError;

/// The cost of an edge or a path: any primitive integer, `f32`, `f64`, or a type of your own.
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

    /// The sum, or `None` if the type cannot hold it.
    fn checked_add(self, other: Self) -> Option<Self>;

    /// The nearest float. A greater cost must never give a smaller one.
    fn to_f64(self) -> f64;

    /// The nearest cost at or below `value`, or [`MAX`](Self::MAX) if `value` is too large.
    fn from_f64(value: f64) -> Self;
}

macro_rules! primitive_costs {
    ($($type:ty),*; max = $max:ident; $add:expr) => {$(
        impl Cost for $type {
            const ZERO: Self = 0 as $type;
            const MAX: Self = <$type>::$max;

            #[inline]
            fn checked_add(self, other: Self) -> Option<Self> {
                let add: fn(Self, Self) -> Option<Self> = $add;
                add(self, other)
            }

            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline]
            fn from_f64(value: f64) -> Self {
                value as $type
            }
        }
    )*};
}

primitive_costs!(
    u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize;
    max = MAX;
    |a, b| a.checked_add(b)
);
primitive_costs!(f32, f64; max = INFINITY; |a, b| Some(a + b).filter(|sum| *sum < Self::INFINITY));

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

/// The relative error that sums of this type may gather: none for integers.
pub(crate) fn rounding<C: Cost>() -> f64 {
    let error = (C::from_f64(0.1).to_f64() - 0.1).abs();
    if error > 1e-6 { 0.0 } else { f64::max(1e-12, error * 1e4) }
}
