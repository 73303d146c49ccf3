//! The eight directions, and which of them a rule allows.

use super::Point;

/// Which steps a [`Grid`](crate::Grid) allows.
///
/// ```
/// use starpath::{Grid, Moves, dijkstra};
///
/// let corner: Grid = ".#\n..".parse()?;
/// assert_eq!(dijkstra(&corner, (0, 0), (1, 1))?.nodes().len(), 3);
///
/// let corner = corner.with_moves(Moves::EightCutCorners);
/// assert_eq!(dijkstra(&corner, (0, 0), (1, 1))?.nodes().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Moves {
    /// No diagonals.
    Four,
    /// A diagonal needs both of the cells beside it to be free.
    #[default]
    Eight,
    /// A diagonal needs one of the cells beside it to be free.
    EightCutCorners,
    /// A diagonal may pass between two walls.
    EightSqueeze,
}

/// An index into [`STEPS`]. Even directions are straight, and odd ones diagonal.
pub type Direction = usize;

/// A set of directions, a bit each.
pub type Mask = u8;

/// Clockwise from east.
pub const STEPS: [Point; 8] =
    [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];

pub const STRAIGHT: Mask = 0b0101_0101;

/// √2, rounded up to 29 binary places, which adds 1.1 × 10⁻¹¹.
///
/// Sums of steps are then exact, so paths of equal length tie exactly. Rounding up keeps every
/// heuristic admissible that is so for the true lengths.
pub const DIAGONAL: f64 = 0x1_6A09_E668_u64 as f64 / (1_u64 << 32) as f64;

/// The lengths of a straight and a diagonal step.
pub const LENGTHS: [f64; 2] = [1.0, DIAGONAL];

/// The cost of a step in `direction` into a cell of cost `cost`.
///
/// It is rounded up to 32 significant bits, so that sums stay exact on terrain such as 0.1 too.
#[inline(always)]
pub fn step_cost(cost: f64, direction: Direction) -> f64 {
    const DROPPED: u64 = (1 << 21) - 1;
    let exact = cost * (&LENGTHS)[direction % 2];
    f64::from_bits((exact.to_bits() + DROPPED) & !DROPPED)
}

/// The costs of a straight and a diagonal step into a cell of cost `cost`.
#[inline(always)]
pub fn step_costs(cost: f64) -> [f64; 2] {
    [step_cost(cost, 0), step_cost(cost, 1)]
}

#[inline(always)]
pub const fn opposite(direction: Direction) -> Direction {
    (direction + 4) % 8
}

#[inline(always)]
pub const fn step((x, y): Point, direction: Direction) -> Point {
    (x + STEPS[direction % 8].0, y + STEPS[direction % 8].1)
}

/// A point and the eight around it.
#[inline]
pub fn neighborhood(point: Point) -> impl Iterator<Item = Point> {
    (0..8).map(move |direction| step(point, direction)).chain([point])
}

/// The direction of the single step from `from` to `to`, if they are neighbours.
#[inline]
pub fn direction_between(from: Point, to: Point) -> Option<Direction> {
    let offset = (to.0.checked_sub(from.0)?, to.1.checked_sub(from.1)?);
    const BY_OFFSET: [u8; 9] = [5, 6, 7, 4, 0, 0, 3, 2, 1];
    let is_neighbor = offset.0.unsigned_abs().max(offset.1.unsigned_abs()) == 1;
    is_neighbor.then(|| BY_OFFSET[(offset.1 * 3 + offset.0 + 4) as usize].into())
}

/// The members of a set of directions.
#[inline(always)]
pub fn directions(mut mask: Mask) -> impl Iterator<Item = Direction> {
    core::iter::from_fn(move || {
        let direction = core::num::NonZeroU8::new(mask)?.trailing_zeros();
        mask &= mask - 1;
        Some(direction as Direction)
    })
}

/// The members of a set of directions, with those of `last` after the others.
#[inline(always)]
pub fn directions_ending_with(mask: Mask, last: Mask) -> impl Iterator<Item = Direction> {
    let mut bits = u32::from(mask & !last) | u32::from(mask & last) << 8;
    core::iter::from_fn(move || {
        let place = core::num::NonZeroU32::new(bits)?.trailing_zeros();
        bits &= bits - 1;
        Some(place as Direction % 8)
    })
}

impl Moves {
    /// The directions that a canonical path takes before the others.
    #[inline(always)]
    pub(crate) const fn leading(self) -> Mask {
        if matches!(self, Self::Four) { 0b0001_0001 } else { !STRAIGHT }
    }

    /// The mask that a grid stores for a free cell whose free neighbours are `free`.
    ///
    /// `Four` stores the diagonals of `Eight` too, since pruning needs to see round corners.
    /// [`allowed`](Self::allowed) takes them out again.
    #[inline(always)]
    pub(crate) const fn mask(self, free: Mask) -> Mask {
        let (left, right) = (free.rotate_left(1), free.rotate_right(1));
        let one_side = if matches!(self, Self::EightCutCorners) { Mask::MAX } else { 0 };
        let no_side = if matches!(self, Self::EightSqueeze) { Mask::MAX } else { 0 };
        free & (STRAIGHT | (left & right) | ((left | right) & one_side) | no_side)
    }

    /// The directions that this rule ever takes.
    #[inline(always)]
    pub(crate) const fn allowed(self) -> Mask {
        if matches!(self, Self::Four) { STRAIGHT } else { Mask::MAX }
    }
}
