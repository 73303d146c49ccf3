//! Pruning at a cell where the cost changes, and no table applies.
//!
//! In its place, the costs that the search already knows for the cells around are used. Each is
//! the cost of a real path, so a move that one of them beats is on no shortest path.

use super::scan::{Fan, Scanner};
use crate::cost::lesser;
use crate::grid::search::Cells;
use crate::grid::{Direction, Directions, Moves};

/// The moves worth scanning from `cell`, which costs `cost`. Only sums below `exact_below` are
/// compared, since rounding could turn a tie into a defeat.
#[inline(always)]
pub fn fan<const GROUND: u8>(
    scanner: &Scanner<'_, GROUND>,
    cells: &Cells,
    (cell, cost): (usize, f64),
    exact_below: f64,
) -> Fan {
    let exits = scanner.exits[cell];
    let known = core::array::from_fn::<f64, 8, _>(|n| {
        let (to, is_open) = (Direction::nth(n), exits.has(Direction::nth(n)));
        let known = cells.known_cost(scanner.shape.ahead(cell, to, is_open.into()));
        if is_open { known } else { f64::INFINITY }
    });
    let dearer = Directions::from_fn(|to| known[to.index()] > cost);
    let mut fan = Fan::of(Directions::NONE);
    for to in (exits & scanner.moves.allowed() & dearer).iter() {
        // The known cost of the neighbour so many eighths of a turn clockwise from the move.
        let at = |turn: isize| known[to.turned(turn).index()];
        let [straight, diagonal] = scanner.steps_towards(cell, to);
        if cost + diagonal >= exact_below {
            fan.moves = fan.moves.with(to);
            continue;
        }
        let from_beside = lesser(at(1), at(-1)) + straight;
        let is_beaten = if to.is_diagonal() {
            // On a tie the straight step wins, as it does on a canonical path.
            lesser(at(0), from_beside) <= cost + diagonal
        } else {
            let has_diagonals = scanner.moves != Moves::Four;
            let across = |side: isize| {
                has_diagonals
                    & exits.has(to.turned(side))
                    & (at(2 * side) + diagonal < cost + straight)
            };
            (at(0) <= cost + straight) | (from_beside < cost + straight) | across(1) | across(-1)
        };
        fan.moves |= Directions::only_if(to, !is_beaten);

        // A parallel lead may reach the first cell of every branch on one side more cheaply.
        let mut shadow = |turn: isize, rival: f64| {
            fan.shadowed[to.index()] |=
                Directions::only_if(to.turned(turn), rival < cost + straight);
        };
        if !to.is_diagonal() {
            [2, -2].into_iter().for_each(|side| shadow(side, at(side)));
        } else if exits == Directions::ALL {
            for side in [1, -1] {
                let from_behind = at(3 * side) + scanner.steps_towards(cell, to.turned(side))[1];
                shadow(side, lesser(at(side), from_behind));
            }
        }
    }
    fan
}
