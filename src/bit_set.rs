//! A word as a set of small numbers.

/// The positions of the bits that are set in `word`, lowest first.
#[inline(always)]
pub fn set_bits(word: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut rest: u64 = word.into();
    core::iter::from_fn(move || {
        let position = core::num::NonZeroU64::new(rest)?.trailing_zeros();
        rest &= rest - 1;
        Some(position as usize)
    })
}
