//! Which neighbours are worth relaxing, given the direction in which a cell was entered.
//!
//! The tables hold only where a cell's neighbours all cost what it does, and no barrier is near.

use crate::grid::{Arrival, Direction, Directions, Moves, Shape};
use crate::lattice::Word;

/// The moves worth taking, by a cell's arrival and its exits.
pub struct Successors([[Directions; Directions::COUNT]; Word::TAGS]);

/// In the order of their discriminants.
const RULES: [Moves; 4] = [Moves::Four, Moves::Eight, Moves::EightCutCorners, Moves::EightSqueeze];

static CANONICAL: [Successors; 4] = Successors::for_each_rule(true);

impl Successors {
    /// Keeps only the moves of *canonical* paths, which take their diagonals first (for `Four`,
    /// their horizontal steps). Every cell has such a shortest path, so this is safe whenever nodes
    /// close with their least cost.
    #[inline]
    pub fn canonical(moves: Moves) -> &'static Self {
        &CANONICAL[moves as usize]
    }

    /// Drops only the moves to cells that the parent reaches directly, and so more cheaply. Those
    /// could never succeed, so this is safe in any order of expansion.
    #[inline]
    pub fn safe(moves: Moves) -> &'static Self {
        static TABLES: [Successors; 4] = Successors::for_each_rule(false);
        &TABLES[moves as usize]
    }

    #[inline(always)]
    pub const fn after(&self, arrival: Arrival, exits: Directions) -> Directions {
        self.0[arrival.index()][exits.index()]
    }

    const fn for_each_rule(is_canonical: bool) -> [Self; 4] {
        [
            Self::new(RULES[0], is_canonical),
            Self::new(RULES[1], is_canonical),
            Self::new(RULES[2], is_canonical),
            Self::new(RULES[3], is_canonical),
        ]
    }

    /// Every build of the crate interprets this, so the inner loop works on plain bits.
    const fn new(moves: Moves, is_canonical: bool) -> Self {
        let (mut unpruned, mut exits) = ([Directions::NONE; Directions::COUNT], 0);
        while exits < Directions::COUNT {
            unpruned[exits] = Directions::from_bits((exits & moves.allowed().index()) as u8);
            exits += 1;
        }
        let (mut table, mut tag) = ([unpruned; Word::TAGS], 0);
        while tag < Direction::ALL.len() {
            let arrival = Direction::nth(tag);
            // What is dropped depends only on the exits beside and behind, so most entries share it.
            let relevant = Directions::ALL
                .without(Directions::fanning(arrival).with(arrival.opposite()))
                .index();
            let (mut kept, mut exits) = ([0; Directions::COUNT], 0);
            while exits < Directions::COUNT {
                if exits & relevant == exits {
                    let around = Directions::from_bits(exits as u8);
                    let onward = moves.allowed().without(Directions::of(arrival.opposite()));
                    let rest = onward.without(dropped(moves, is_canonical, arrival, around, 1));
                    kept[exits] =
                        rest.without(dropped(moves, is_canonical, arrival, around, -1)).index();
                }
                table[tag][exits] = Directions::from_bits((exits & kept[exits & relevant]) as u8);
                exits += 1;
            }
            tag += 1;
        }
        Self(table)
    }

    /// For each set of exits, whether some arrival has a *forced* move: one that would be dropped on
    /// open ground.
    const fn corners(&self, moves: Moves) -> [bool; Directions::COUNT] {
        let (mut corners, mut tag) = ([false; Directions::COUNT], 0);
        while tag < Direction::ALL.len() {
            let from =
                Directions::of(Direction::nth(tag).opposite()).index() & moves.allowed().index();
            let (natural, mut exits) = (self.0[tag][Directions::ALL.index()].index(), 0);
            while exits < Directions::COUNT {
                corners[exits] |= exits & from != 0 && self.0[tag][exits].index() & !natural != 0;
                exits += 1;
            }
            tag += 1;
        }
        corners
    }
}

/// Whether a canonical path can be forced to turn at a cell that has these exits.
#[inline]
pub fn is_corner(moves: Moves, exits: Directions) -> bool {
    static CORNERS: [[bool; Directions::COUNT]; 4] = [
        CANONICAL[0].corners(RULES[0]),
        CANONICAL[1].corners(RULES[1]),
        CANONICAL[2].corners(RULES[2]),
        CANONICAL[3].corners(RULES[3]),
    ];
    CORNERS[moves as usize][exits.index()]
}

/// As [`Successors::canonical`], for a cell near a barrier that was entered by a step.
///
/// There a cell's own exits do not tell which ways round it are open, so this asks its neighbours.
/// It drops a move for the same reasons as the tables do: the parent reaches the same cell more
/// cheaply, or as cheaply by a path whose last step is not a leading one.
#[inline(never)]
pub fn canonical_near_barrier(
    moves: Moves,
    shape: &Shape,
    exits: &[Directions],
    cell: usize,
    arrival: Direction,
) -> Directions {
    let parent = shape.neighbor(cell, arrival.opposite());
    let can_step = |first| (exits[parent] & moves.allowed()).has(first);
    let can_step_twice =
        |first, second| can_step(first) && exits[shape.neighbor(parent, first)].has(second);
    let mut dropped = Directions::of(arrival.opposite());
    for side in [1, -1] {
        let [ahead, beside, behind] = [1, 2, 3].map(|eighths| arrival.turned(eighths * side));
        if moves == Moves::Four {
            let is_overtaken = moves.leading().has(beside) && can_step_twice(beside, arrival);
            dropped |= Directions::only_if(beside, is_overtaken);
        } else if arrival.is_diagonal() {
            dropped |= Directions::only_if(behind, can_step(ahead));
            dropped |= Directions::only_if(beside, can_step_twice(ahead, ahead));
        } else {
            dropped |= Directions::only_if(behind, can_step(beside));
            dropped |= Directions::only_if(beside, can_step(ahead));
            dropped |= Directions::only_if(ahead, can_step_twice(ahead, arrival));
        }
    }
    (exits[cell] & moves.allowed()).without(dropped)
}

/// The moves to drop on one `side` of the line of travel: 1 for the right, and -1 for the left.
const fn dropped(
    moves: Moves,
    is_canonical: bool,
    arrival: Direction,
    exits: Directions,
    side: isize,
) -> Directions {
    let (ahead, beside, behind) =
        (arrival.turned(side), arrival.turned(2 * side), arrival.turned(3 * side));
    let (only_behind, is_open_behind) = (Directions::of(behind), exits.has(behind));
    match (moves, arrival.is_diagonal()) {
        (Moves::Four, _) if is_canonical && !moves.leading().has(arrival) && is_open_behind => {
            Directions::of(beside)
        }
        (Moves::Four, _) => Directions::NONE,
        (_, true) if is_canonical && (is_open_behind || matches!(moves, Moves::Eight)) => {
            only_behind.with(beside)
        }
        (_, true) => only_behind,
        (Moves::Eight, false) if !is_open_behind => Directions::NONE,
        (_, false) if is_canonical && exits.has(beside) => only_behind.with(beside).with(ahead),
        (_, false) => only_behind.with(beside),
    }
}
