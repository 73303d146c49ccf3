//! The eight directions, and sets of them.

use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not};

use crate::bit_set::set_bits;
use crate::lattice::Word;
use crate::plane::Point;

/// The directions of a step, clockwise. North is towards row 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Direction {
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
    North,
    NorthEast,
}

use Direction::*;

impl Direction {
    pub const ALL: [Self; 8] =
        [East, SouthEast, South, SouthWest, West, NorthWest, North, NorthEast];

    /// The direction so many eighths of a turn clockwise from east. It compiles to a mask.
    #[inline(always)]
    pub const fn nth(eighths: usize) -> Self {
        match eighths % 8 {
            0 => East,
            1 => SouthEast,
            2 => South,
            3 => SouthWest,
            4 => West,
            5 => NorthWest,
            6 => North,
            _ => NorthEast,
        }
    }

    /// The direction of the single step from `from` to `to`, if they are neighbours.
    #[inline]
    pub fn between(from: Point, to: Point) -> Option<Self> {
        /// Row by row. The middle one is never read.
        const BY_OFFSET: [Direction; 9] =
            [NorthWest, North, NorthEast, West, East, East, SouthWest, South, SouthEast];
        let (dx, dy) = (to.0.checked_sub(from.0)?, to.1.checked_sub(from.1)?);
        let is_neighbor = dx.unsigned_abs().max(dy.unsigned_abs()) == 1;
        is_neighbor.then(|| BY_OFFSET[((dy + 1) * 3 + dx + 1) as usize])
    }

    /// The horizontal, vertical and diagonal directions that lead the way an offset does.
    /// A zero counts as positive.
    #[inline(always)]
    pub fn towards((dx, dy): (i32, i32)) -> [Self; 3] {
        let (west, north) = (usize::from(dx < 0), usize::from(dy < 0));
        [4 * west, 2 + 4 * north, 1 + 4 * north + 2 * (west ^ north)].map(Self::nth)
    }

    #[inline(always)]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The direction so many eighths of a turn clockwise, or anticlockwise if that is negative.
    #[inline(always)]
    pub const fn turned(self, eighths: isize) -> Self {
        Self::nth(self.index().wrapping_add_signed(eighths))
    }

    #[inline(always)]
    pub const fn opposite(self) -> Self {
        self.turned(4)
    }

    #[inline(always)]
    pub const fn is_diagonal(self) -> bool {
        self.index() % 2 == 1
    }

    /// Whichever of `[straight, diagonal]` is for this direction.
    #[inline(always)]
    pub const fn pick<T: Copy>(self, values: &[T; 2]) -> T {
        values[self.index() % 2]
    }

    #[inline(always)]
    pub const fn offset(self) -> (i32, i32) {
        const OFFSETS: [(i32, i32); 8] =
            [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
        OFFSETS[self.index()]
    }

    /// The point one step from `point`.
    #[inline(always)]
    pub const fn step(self, (x, y): Point) -> Point {
        (x + self.offset().0, y + self.offset().1)
    }
}

/// A point and the eight around it.
#[inline]
pub fn neighborhood(point: Point) -> impl Iterator<Item = Point> {
    Direction::ALL.into_iter().map(move |direction| direction.step(point)).chain([point])
}

/// A set of directions, a bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Directions(u8);

impl Directions {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u8::MAX);
    pub const HORIZONTAL: Self = Self::of(East).with(West);
    pub const STRAIGHT: Self = Self::HORIZONTAL.with(South).with(North);
    pub const DIAGONAL: Self = Self::ALL.without(Self::STRAIGHT);

    /// How many sets there are.
    pub const COUNT: usize = 1 << 8;

    #[inline(always)]
    pub const fn of(direction: Direction) -> Self {
        Self(1 << direction.index())
    }

    /// A direction and the two beside it. For a straight one, those are all that cross that side.
    #[inline(always)]
    pub const fn fanning(direction: Direction) -> Self {
        Self::of(direction).with(direction.turned(1)).with(direction.turned(-1))
    }

    /// The set that holds `direction` if `is_in`, and else nothing. It takes no branch.
    #[inline(always)]
    pub const fn only_if(direction: Direction, is_in: bool) -> Self {
        Self((is_in as u8) << direction.index())
    }

    /// The directions for which `is_in` holds. It takes no branch.
    #[inline(always)]
    pub fn from_fn(mut is_in: impl FnMut(Direction) -> bool) -> Self {
        Self((0..8).rev().fold(0, |set, n| set << 1 | u8::from(is_in(Direction::nth(n)))))
    }

    /// The set whose bit n stands for [`Direction::nth`]`(n)`.
    #[inline(always)]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// The set bits round the middle of three rows of three, whose lowest bits lie to the west.
    #[inline(always)]
    pub fn around([above, level, below]: [u32; 3]) -> Self {
        // Clockwise, the row below is read from east to west.
        const REVERSED: [u32; 8] = [0, 4, 2, 6, 1, 5, 3, 7];
        Self(
            (level >> 2 & 1 | REVERSED[below as usize % 8] << 1 | (level & 1) << 4 | above << 5)
                as u8,
        )
    }

    /// The set's number, below [`COUNT`](Self::COUNT).
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub const fn has(self, direction: Direction) -> bool {
        self.0 >> direction.index() & 1 == 1
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the two sets have a member in common.
    #[inline(always)]
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub const fn with(self, direction: Direction) -> Self {
        Self(self.0 | Self::of(direction).0)
    }

    #[inline(always)]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    pub const fn toggled(self, direction: Direction) -> Self {
        Self(self.0 ^ Self::of(direction).0)
    }

    /// The set if `is_kept`, and else nothing. It takes no branch.
    #[inline(always)]
    pub const fn kept_if(self, is_kept: bool) -> Self {
        Self(self.0 & (is_kept as u8).wrapping_neg())
    }

    /// Each member [turned](Direction::turned).
    #[inline(always)]
    pub const fn turned(self, eighths: isize) -> Self {
        Self(self.0.rotate_left(eighths as u32 % 8))
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = Direction> {
        set_bits(self.0).map(Direction::nth)
    }

    /// The members, with those of `last` after the others.
    #[inline(always)]
    pub fn iter_ending_with(self, last: Self) -> impl Iterator<Item = Direction> {
        set_bits(u32::from((self & !last).0) | u32::from((self & last).0) << 8).map(Direction::nth)
    }
}

impl BitAnd for Directions {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Directions {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Directions {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl BitAndAssign for Directions {
    #[inline(always)]
    fn bitand_assign(&mut self, other: Self) {
        self.0 &= other.0;
    }
}

impl BitOrAssign for Directions {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// How a search came to a cell: by a step in some direction, by a link, or as a start.
/// It is a [`Word`]'s tag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Arrival(u8);

impl Arrival {
    /// From a start, every move is worth taking.
    pub const START: Self = Self(Word::START_TAG);

    /// After a link, too, every move is worth taking.
    pub const LINK: Self = Self(Word::LINK_TAG);

    #[inline(always)]
    pub const fn by(direction: Direction) -> Self {
        Self(direction as u8)
    }

    #[inline(always)]
    pub fn of(word: Word) -> Self {
        Self(word.tag())
    }

    #[inline(always)]
    pub const fn direction(self) -> Option<Direction> {
        if self.0 < 8 { Some(Direction::nth(self.0 as usize)) } else { None }
    }

    /// The direction of arrival, if it is a straight one and the only one of `moves`.
    #[inline(always)]
    pub fn only_onward(self, moves: Directions) -> Option<Direction> {
        let direction = Direction::nth(self.index());
        (moves.index() == 1 << self.0 && !direction.is_diagonal()).then_some(direction)
    }

    /// A number below [`Word::TAGS`].
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize % Word::TAGS
    }
}

impl From<Arrival> for u8 {
    #[inline(always)]
    fn from(arrival: Arrival) -> Self {
        arrival.index() as u8
    }
}
