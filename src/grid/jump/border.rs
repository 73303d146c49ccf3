//! Pruning at a cell where the cost changes, and no table applies.
//!
//! In its place, the costs that the search already knows for the cells around are used. Each is
//! the cost of a real path, so a move that one of them beats is on no shortest path.

use super::scan::{Fan, Scanner};
use crate::cost::lesser;
use crate::grid::Moves;
use crate::grid::cells::Cells;
use crate::grid::moves::{Mask, directions};

/// The moves worth scanning from `cell`, which costs `cost`. Only sums below `exact_below` are
/// compared, since rounding could turn a tie into a defeat.
#[inline(always)]
pub fn fan<const TERRAIN: bool>(
    scanner: &Scanner<'_, TERRAIN>,
    cells: &Cells,
    (cell, cost): (usize, f64),
    exact_below: f64,
) -> Fan {
    let mask = scanner.masks[cell];
    let known: [f64; 8] = core::array::from_fn(|to| {
        let is_open = mask >> to & 1 == 1;
        let known = cells.known_cost(scanner.shape.ahead(cell, to, is_open.into()));
        if is_open { known } else { f64::INFINITY }
    });
    let dearer = (0..8).fold(0, |dearer, to| dearer | Mask::from(known[to] > cost) << to);
    let mut fan = Fan { moves: 0, shadowed: [0; 8] };
    for to in directions(mask & scanner.moves.allowed() & dearer) {
        // `at(n)` is the neighbour n eighths of a turn clockwise from the move.
        let at = |turn: usize| known[(to + turn) % 8];
        let is_open = |turn: usize| mask >> ((to + turn) % 8) & 1 == 1;
        let [straight, diagonal] = scanner.steps_towards(cell, to);
        if cost + diagonal >= exact_below {
            fan.moves |= 1 << to;
            continue;
        }
        let from_beside = lesser(at(1), at(7)) + straight;
        let is_beaten = if to % 2 == 1 {
            // On a tie the straight step wins, as it does on a canonical path.
            lesser(at(0), from_beside) <= cost + diagonal
        } else {
            let is_eight = scanner.moves != Moves::Four;
            let across =
                |turn, corner| is_eight & is_open(corner) & (at(turn) + diagonal < cost + straight);
            (at(0) <= cost + straight)
                | (from_beside < cost + straight)
                | across(2, 1)
                | across(6, 7)
        };
        fan.moves |= Mask::from(!is_beaten) << to;

        // A parallel lead may reach the first cell of every branch on one side more cheaply.
        let mut shadow = |turn: usize, rival: f64| {
            fan.shadowed[to % 8] |= Mask::from(rival < cost + straight) << ((to + turn) % 8);
        };
        if to % 2 == 0 {
            [2, 6].into_iter().for_each(|side| shadow(side, at(side)));
        } else if mask == Mask::MAX {
            for (side, behind) in [(1, 3), (7, 5)] {
                shadow(
                    side,
                    lesser(at(side), at(behind) + scanner.steps_towards(cell, to + side)[1]),
                );
            }
        }
    }
    fan
}
