//! Which neighbours are worth relaxing, given the direction in which a cell was entered.
//!
//! The tables hold only where a cell's neighbours all cost what it does.

use super::Moves;
use super::moves::{Direction, Mask, opposite};

/// The arrival "direction" of a start, from which every move is worth taking.
pub const NOWHERE: Direction = 8;

/// The moves worth taking, by arrival direction and then by the cell's mask.
/// There are 16 rows so that any four bits can index it unchecked.
pub type Successors = [[Mask; 256]; 16];

/// Keeps only the moves of paths that take their diagonals first (for `Four`, their horizontal
/// steps). Every cell has such a shortest path, so this is safe whenever nodes close with their
/// least cost.
pub fn canonical(moves: Moves) -> &'static Successors {
    static TABLES: [Successors; 4] = tables(true);
    &TABLES[moves as usize]
}

/// Drops only the moves to cells that the parent reaches directly, and so more cheaply. Those
/// could never succeed, so this is safe in any order of expansion.
pub fn safe(moves: Moves) -> &'static Successors {
    static TABLES: [Successors; 4] = tables(false);
    &TABLES[moves as usize]
}

/// Whether a cell with this mask has a forced turn after some arrival.
#[inline]
pub fn is_corner(moves: Moves, mask: Mask) -> bool {
    static CORNERS: [[bool; 256]; 4] = {
        let (tables, mut corners, mut entry) = (tables(true), [[false; 256]; 4], 0);
        while entry < 4 * 256 * 8 {
            let (rule, mask, arrival) = (entry / 8 / 256, entry / 8 % 256, entry % 8);
            let can_arrive = mask as Mask & RULES[rule].allowed() & bit(opposite(arrival)) != 0;
            let forced = tables[rule][arrival][mask] & !tables[rule][arrival][255];
            corners[rule][mask] |= can_arrive && forced != 0;
            entry += 1;
        }
        corners
    };
    CORNERS[moves as usize][mask as usize]
}

const RULES: [Moves; 4] = [Moves::Four, Moves::Eight, Moves::EightCutCorners, Moves::EightSqueeze];

const fn bit(direction: Direction) -> Mask {
    1 << (direction % 8)
}

/// The moves to drop on one side of the line of travel. `turn` is 1 for the right and 7 for the
/// left, so that `arrival + n * turn` lies n eighths of a turn to that side.
const fn dropped(
    moves: Moves,
    canonical: bool,
    arrival: Direction,
    mask: Mask,
    turn: usize,
) -> Mask {
    let (ahead, beside, behind) =
        (bit(arrival + turn), bit(arrival + 2 * turn), bit(arrival + 3 * turn));
    // Whether the cell diagonally behind, or after a diagonal the one straight behind, is open.
    let open_behind = mask & behind != 0;
    match (moves, arrival % 2 == 1) {
        (Moves::Four, _) if canonical && arrival % 4 == 2 && open_behind => beside,
        (Moves::Four, _) => 0,
        (_, true) if canonical && (open_behind || matches!(moves, Moves::Eight)) => behind | beside,
        (_, true) => behind,
        (Moves::Eight, false) if !open_behind => 0,
        (_, false) if canonical && mask & beside != 0 => behind | beside | ahead,
        (_, false) => behind | beside,
    }
}

const fn tables(canonical: bool) -> [Successors; 4] {
    let mut tables = [[[0; 256]; 16]; 4];
    let mut entry = 0;
    while entry < 4 * 9 * 256 {
        let (moves, arrival, mask) = (RULES[entry / 256 / 9], entry / 256 % 9, entry as Mask);
        let mut kept = mask & moves.allowed();
        if arrival != NOWHERE {
            kept &= !bit(opposite(arrival));
            kept &= !dropped(moves, canonical, arrival, mask, 1);
            kept &= !dropped(moves, canonical, arrival, mask, 7);
        }
        tables[moves as usize][arrival][mask as usize] = kept;
        entry += 1;
    }
    tables
}
