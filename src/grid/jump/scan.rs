//! Following canonical paths from a cell to the jump points that they lead to.

use super::table::{JumpTable, ROUGH};
use crate::grid::moves::{Direction, Mask, STEPS, directions, step_costs};
use crate::grid::pruning::{Successors, canonical};
use crate::grid::{Grid, Moves, Point, Shape};

/// A cell that a scan has come to, with the direction of its last step and the cost so far.
#[derive(Clone, Copy, Default)]
pub struct Landing {
    pub cell: u32,
    pub arrival: u32,
    pub cost: f64,
}

/// The landings of one scan.
///
/// Whether a run lands, and whether that is of any use, is close to random. Collecting the
/// landings needs no branch, and so saves the processor several wrong guesses.
pub struct Landings {
    slots: [Landing; Self::SLOTS],
    count: usize,
}

impl Default for Landings {
    fn default() -> Self {
        Self { slots: [Landing::default(); Self::SLOTS], count: 0 }
    }
}

impl Landings {
    const SLOTS: usize = 64;

    #[inline(always)]
    fn add(&mut self, cell: usize, arrival: Direction, cost: f64, is_wanted: bool) {
        self.slots[self.count % Self::SLOTS] =
            Landing { cell: cell as u32, arrival: arrival as u32, cost };
        self.count += usize::from(is_wanted);
    }

    /// Whether leads must stop, to leave room for the cells at which they do.
    #[inline(always)]
    fn is_crowded(&self) -> bool {
        self.count >= Self::SLOTS - 8
    }

    #[inline(always)]
    pub fn take(&mut self) -> &[Landing] {
        &self.slots[..core::mem::take(&mut self.count).min(Self::SLOTS)]
    }
}

/// Which moves to scan from a cell.
#[derive(Clone, Copy)]
pub struct Fan {
    pub moves: Mask,
    /// For each lead, the branches that are known to be beaten as long as the ground is open.
    pub shadowed: [Mask; 8],
}

/// Walks the canonical paths out of a cell, on a grid of one cost or, if `TERRAIN`, of several.
///
/// A path *leads* with diagonals (under `Four`, horizontal steps), and may then branch into one
/// straight *run*, which the table measures. It lands where a run ends at a jump point.
pub struct Scanner<'a, const TERRAIN: bool> {
    pub shape: Shape,
    pub moves: Moves,
    pub masks: &'a [Mask],
    costs: &'a [f64],
    borders: &'a [Mask],
    successors: &'static Successors,
    table: &'a JumpTable,
    uniform_steps: [f64; 2],
    leading: Mask,
}

impl<'a, const TERRAIN: bool> Scanner<'a, TERRAIN> {
    #[inline]
    pub fn new(grid: &'a Grid) -> Self {
        let terrain = grid.terrain.as_ref();
        Self {
            shape: grid.shape,
            moves: grid.moves,
            masks: &grid.masks,
            costs: terrain.map_or(&[], |terrain| &terrain.costs),
            borders: terrain.map_or(&[], |terrain| &terrain.borders),
            successors: canonical(grid.moves),
            table: grid.jumps.get(grid),
            uniform_steps: step_costs(grid.cost_range().cheapest),
            leading: grid.moves.leading(),
        }
    }

    /// Whether a step from the cell can enter ground of another cost.
    #[inline(always)]
    pub fn is_border(&self, cell: usize) -> bool {
        TERRAIN && self.borders[cell] & self.masks[cell] != 0
    }

    /// The canonical moves from a cell that is not on a border.
    #[inline(always)]
    pub fn fan_after(&self, arrival: Direction, cell: usize) -> Fan {
        Fan { moves: self.successors[arrival % 16][self.masks[cell] as usize], shadowed: [0; 8] }
    }

    /// The costs of a straight and a diagonal step, over the ground that lies in `direction`.
    #[inline(always)]
    pub fn steps_towards(&self, cell: usize, direction: Direction) -> [f64; 2] {
        if !TERRAIN {
            return self.uniform_steps;
        }
        step_costs(self.costs[self.shape.neighbor(cell, direction)])
    }

    /// Collects every legal step from `cell`, which costs `cost`.
    #[inline(never)]
    pub fn single_steps(&self, (cell, cost): (usize, f64), landings: &mut Landings) {
        for to in directions(self.masks[cell] & self.moves.allowed()) {
            let step = self.steps_towards(cell, to)[to % 2];
            landings.add(self.shape.neighbor(cell, to), to, cost + step, true);
        }
    }

    /// Collects the landings from `cell`, which costs `cost`, that `is_wanted` accepts.
    ///
    /// A path that could reach `goal` lands on it or in line with it. A lead that cannot lands
    /// after `patience` steps. A lead that has landed can be taken up again from there.
    #[inline(always)]
    pub fn scan(
        &self,
        (cell, cost): (usize, f64),
        fan: Fan,
        (goal, patience): (Point, i32),
        is_wanted: impl Fn(usize, f64) -> bool + Copy,
        landings: &mut Landings,
    ) {
        let (x, y) = self.shape.point(cell);
        let (gap_x, gap_y) = (goal.0 - x, goal.1 - y);
        for direction in directions(fan.moves & !self.leading) {
            let [step, _] = self.steps_towards(cell, direction);
            if (gap_x == 0) | (gap_y == 0) {
                let ahead = gap_x * STEPS[direction % 8].0 + gap_y * STEPS[direction % 8].1;
                if (1..=self.table.run(cell, direction).length()).contains(&ahead) {
                    landings.add(
                        self.shape.cell(goal),
                        direction,
                        cost + f64::from(ahead) * step,
                        true,
                    );
                    continue;
                }
            }
            self.run((cell, cost), direction, step, is_wanted, landings);
        }
        for direction in directions(fan.moves & self.leading) {
            let (dx, dy) = STEPS[direction % 8];
            let to_line = if dy == 0 { gap_x * dx } else { (gap_x * dx).min(gap_y * dy) };
            let most = core::hint::select_unpredictable(to_line > 0, to_line, patience);
            let shadowed = if TERRAIN { fan.shadowed[direction % 8] } else { 0 };
            self.lead((cell, cost), (direction, most), shadowed, is_wanted, landings);
        }
    }

    #[inline(always)]
    fn run(
        &self,
        (cell, cost): (usize, f64),
        direction: Direction,
        step: f64,
        is_wanted: impl Fn(usize, f64) -> bool,
        landings: &mut Landings,
    ) {
        let length = self.table.run(cell, direction).length_to_jump_point();
        let (end, cost) =
            (self.shape.ahead(cell, direction, length), cost + f64::from(length) * step);
        landings.add(end, direction, cost, (length != 0) & is_wanted(end, cost));
    }

    #[inline(always)]
    fn lead(
        &self,
        (mut cell, cost): (usize, f64),
        (direction, most): (Direction, i32),
        mut shadowed: Mask,
        is_wanted: impl Fn(usize, f64) -> bool + Copy,
        landings: &mut Landings,
    ) {
        let (steps, turn) = (self.steps_towards(cell, direction), 2 - direction % 2);
        let branches = [(direction + turn) % 8, (direction + 8 - turn) % 8];
        let onward: Mask = 1 << (direction % 8);
        let forced = !(onward | 1 << branches[0] | 1 << branches[1]);
        let (successors, step) = (&self.successors[direction % 8], steps[direction % 2]);
        let watched = 1 << branches[0] | 1 << branches[1] | ROUGH;
        let (signs, mut count) = (self.table.signs(), 0);
        loop {
            // Most cells are in the open, and have no branch that lands.
            let sign = loop {
                (cell, count) = (self.shape.neighbor(cell, direction), count + 1);
                if signs[cell] & watched != 0 || count == most {
                    break signs[cell];
                }
            };
            let mask = self.masks[cell];
            let (moves, cost) = (successors[mask as usize], cost + f64::from(count) * step);
            if moves & forced != 0 || count == most || landings.is_crowded() || self.is_border(cell)
            {
                return landings.add(cell, direction, cost, true);
            }
            shadowed *= Mask::from(mask == Mask::MAX);
            for branch in branches {
                if (sign & !shadowed) >> branch & 1 == 1 {
                    self.run((cell, cost), branch, steps[0], is_wanted, landings);
                }
            }
            if moves & onward == 0 {
                return;
            }
        }
    }
}
