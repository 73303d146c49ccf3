//! Which steps a rule allows, and what they cost.

use super::direction::{Direction, Directions};
use crate::cost::round_step;
use crate::plane::Point;

/// Which steps a [`Grid`](crate::Grid) allows.
///
/// A cell beside a diagonal counts only if no [barrier](crate::Grid::set_barrier) forbids either
/// step of the way through it. Even `EightSqueeze` needs one of the two ways to be unbarred.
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

/// √2, rounded up to 29 binary places, which adds 1.1 × 10⁻¹¹.
///
/// Sums of steps are then exact, so paths of equal length tie exactly. Rounding up keeps every
/// heuristic admissible that is so for the true lengths.
pub const DIAGONAL: f64 = 0x1_6A09_E668_u64 as f64 / (1_u64 << 32) as f64;

/// The lengths of a straight and a diagonal step.
pub const LENGTHS: [f64; 2] = [1.0, DIAGONAL];

/// The cost of a step in `direction` into a cell of cost `cost`.
#[inline(always)]
pub fn step_cost(cost: f64, direction: Direction) -> f64 {
    round_step(cost * direction.pick(&LENGTHS))
}

/// The costs of a straight and a diagonal step into a cell of cost `cost`.
#[inline(always)]
pub fn step_costs(cost: f64) -> [f64; 2] {
    [round_step(cost), round_step(cost * DIAGONAL)]
}

impl Moves {
    /// The directions that a canonical path takes before the others.
    #[inline(always)]
    pub(crate) const fn leading(self) -> Directions {
        if matches!(self, Self::Four) { Directions::HORIZONTAL } else { Directions::DIAGONAL }
    }

    /// The directions that this rule ever takes.
    #[inline(always)]
    pub(crate) const fn allowed(self) -> Directions {
        if matches!(self, Self::Four) { Directions::STRAIGHT } else { Directions::ALL }
    }

    /// The *exits* of a free cell whose free neighbours are `free`: the steps that can leave it.
    ///
    /// `Four` gets the diagonals of `Eight` too, since pruning and lines of sight need to see round
    /// corners. [`allowed`](Self::allowed) takes them out again.
    #[inline(always)]
    pub(crate) fn exits(self, free: Directions) -> Directions {
        let (left, right) = (free.turned(1), free.turned(-1));
        let past_one_wall = (left | right).kept_if(self == Self::EightCutCorners);
        let between_walls = Directions::ALL.kept_if(self == Self::EightSqueeze);
        free & (Directions::STRAIGHT | (left & right) | past_one_wall | between_walls)
    }

    /// As [`exits`](Self::exits), for the cell at `point`, where some straight steps are barred.
    ///
    /// A diagonal has two L-shaped *detours*, one through each cell beside it. A detour is open if
    /// neither of its steps is barred, and clear if that cell is free as well.
    pub(crate) fn exits_past_barriers(
        self,
        point: Point,
        free: Directions,
        is_barred: impl Fn(Point, Direction) -> bool,
    ) -> Directions {
        let is_legal = |to: Direction| {
            if !to.is_diagonal() {
                return !is_barred(point, to);
            }
            let is_open = |side| {
                let (first, second) = (to.turned(side), to.turned(-side));
                !is_barred(point, first) && !is_barred(first.step(point), second)
            };
            let is_clear = |side| free.has(to.turned(side)) && is_open(side);
            match self {
                Self::Four | Self::Eight => is_clear(1) && is_clear(-1),
                Self::EightCutCorners => is_clear(1) || is_clear(-1),
                Self::EightSqueeze => is_open(1) || is_open(-1),
            }
        };
        free & Directions::from_fn(is_legal)
    }
}
