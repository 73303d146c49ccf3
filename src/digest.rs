//! Checksums for stored data.

/// A digest of some numbers, which tells maps apart and shows damage. It is part of the stored forms,
/// so it must never change. It is no defence against forgery.
///
/// Each step is one-to-one, so a change to any single number always changes the state.
pub fn digest(numbers: impl IntoIterator<Item = u64>) -> [u32; 2] {
    /// 2⁶⁴ divided by the golden ratio, made odd.
    const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;
    let mix = |state: u64, number: u64| (state.rotate_left(29) ^ number).wrapping_mul(MULTIPLIER);
    let state = numbers.into_iter().fold(1, mix);
    // In halves, since JSON's readers may round a number of 64 bits.
    [state as u32, (state >> 32) as u32]
}
