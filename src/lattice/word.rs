//! A search's record of one cell in one word.

/// A cell's closed mark, its cost, and a tag that says how it was reached, from the top bit down.
///
/// The cost is stored inverted, so a greater word is a better one and zero is "not reached".
/// One comparison then relaxes an edge.
#[derive(Clone, Copy)]
pub struct Word(pub u64);

impl Word {
    pub const CLOSED: u64 = 1 << 63;
    const TAG_BITS: u32 = 4;
    pub const TAG: u64 = (1 << Self::TAG_BITS) - 1;

    /// How many tags there are.
    pub const TAGS: usize = 1 << Self::TAG_BITS;

    /// The tag of a start, whose cost of zero the other bits cannot hold.
    pub const START_TAG: u8 = 8;

    /// The tag of a cell that a link led to.
    pub const LINK_TAG: u8 = 9;
    /// The word of a start, which no offer beats.
    pub const START: Self = Self(!Self::CLOSED & !Self::TAG | Self::START_TAG as u64);

    /// The word of a cell that has lost its cost. Any offer beats it, but it is not zero.
    pub const FORGOTTEN: Self = Self(1);

    /// 2⁸³, which no path's cost may reach.
    pub const CEILING: f64 = (1_u128 << 83) as f64;

    /// The least cost that a word holds. It lies 128 binary exponents below the ceiling, so the
    /// difference between two such floats leaves five bits spare and loses nothing.
    pub const FLOOR: f64 =
        f64::from_bits(Self::CEILING.to_bits() - (Self::START.0 >> Self::TAG_BITS) + 1);

    /// The word of an open cell, without its tag.
    #[inline(always)]
    pub fn of(cost: f64) -> Self {
        debug_assert!((Self::FLOOR..Self::CEILING).contains(&cost), "a word cannot hold {cost}");
        Self((Self::CEILING.to_bits() - cost.to_bits()) << Self::TAG_BITS)
    }

    /// 1 if `cost` is better than this word, and else 0. It is the sign of a plain sum, which
    /// takes fewer instructions than comparing.
    #[inline(always)]
    pub fn is_beaten_by(self, cost: f64) -> u64 {
        ((self.0 >> Self::TAG_BITS) + cost.to_bits()).wrapping_sub(Self::CEILING.to_bits()) >> 63
    }

    #[inline(always)]
    pub fn tag(self) -> u8 {
        (self.0 & Self::TAG) as u8
    }

    /// The cost, which is the ceiling for a cell that has not been reached.
    #[inline(always)]
    pub fn cost(self) -> f64 {
        if self.tag() == Self::START_TAG {
            return 0.0;
        }
        f64::from_bits(Self::CEILING.to_bits() - (self.0 << 1 >> (Self::TAG_BITS + 1)))
    }
}
