//! Following canonical paths from a cell to the jump points that they lead to.

use super::table::JumpTable;
use crate::grid::moves::step_costs;
use crate::grid::search::Successors;
use crate::grid::{Arrival, Direction, Directions, Grid, Moves, Shape};
use crate::plane::Point;

/// A cell that a scan has come to, with how it arrived and the cost so far.
#[derive(Clone, Copy, Default)]
pub struct Landing {
    pub cell: u32,
    pub arrival: Arrival,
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
    /// A kilobyte, which few scans fill.
    const SLOTS: usize = 64;

    /// Once the slots are crowded, each of four leads may still add its own landing, one may add
    /// its two branches first, and an unwanted landing needs a slot to be written to.
    const RESERVED: usize = 8;

    #[inline(always)]
    fn add(&mut self, cell: usize, direction: Direction, cost: f64, is_wanted: bool) {
        debug_assert!(self.count < Self::SLOTS, "leads stop before the slots run out");
        self.slots[self.count % Self::SLOTS] =
            Landing { cell: cell as u32, arrival: Arrival::by(direction), cost };
        self.count += usize::from(is_wanted);
    }

    /// Whether leads must stop, to leave room for the cells at which they do.
    #[inline(always)]
    fn is_crowded(&self) -> bool {
        self.count >= Self::SLOTS - Self::RESERVED
    }

    #[inline(always)]
    pub fn take(&mut self) -> &[Landing] {
        &self.slots[..core::mem::take(&mut self.count).min(Self::SLOTS)]
    }
}

/// Which moves to scan from a cell.
#[derive(Clone, Copy)]
pub struct Fan {
    pub moves: Directions,
    /// For each lead, the branches that are known to be beaten as long as the ground is open.
    pub shadowed: [Directions; 8],
}

impl Fan {
    #[inline(always)]
    pub fn of(moves: Directions) -> Self {
        Self { moves, shadowed: [Directions::NONE; 8] }
    }
}

/// Walks the canonical paths out of a cell, on a grid of one cost or, if `TERRAIN`, of several.
pub struct Scanner<'a, const TERRAIN: bool> {
    pub shape: Shape,
    pub moves: Moves,
    pub exits: &'a [Directions],
    costs: &'a [f64],
    borders: &'a [Directions],
    successors: &'static Successors,
    table: &'a JumpTable,
    uniform_steps: [f64; 2],
    leading: Directions,
}

impl<'a, const TERRAIN: bool> Scanner<'a, TERRAIN> {
    #[inline]
    pub fn new(grid: &'a Grid) -> Self {
        let terrain = grid.terrain.as_ref();
        Self {
            shape: grid.shape,
            moves: grid.moves,
            exits: &grid.exits,
            costs: terrain.map_or(&[], |terrain| &terrain.costs),
            borders: terrain.map_or(&[], |terrain| &terrain.borders),
            successors: Successors::canonical(grid.moves),
            table: grid.jumps.get(grid, &grid.journal),
            uniform_steps: step_costs(grid.cost_range().cheapest),
            leading: grid.moves.leading(),
        }
    }

    /// Whether a step from the cell can enter ground of another cost.
    #[inline(always)]
    pub fn is_border(&self, cell: usize) -> bool {
        TERRAIN && self.borders[cell].meets(self.exits[cell])
    }

    /// The canonical moves from a cell that is not on a border.
    #[inline(always)]
    pub fn fan_after(&self, arrival: Arrival, cell: usize) -> Fan {
        Fan::of(self.successors.after(arrival, self.exits[cell]))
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
        for to in (self.exits[cell] & self.moves.allowed()).iter() {
            let step = to.pick(&self.steps_towards(cell, to));
            landings.add(self.shape.neighbor(cell, to), to, cost + step, true);
        }
    }

    /// Collects the landings from `cell`, which costs `cost`, that `is_wanted` accepts.
    ///
    /// A path that could reach `goal` lands on it or in line with it. A lead that cannot lands
    /// after `longest_lead` steps. A lead that has landed can be taken up again from there.
    #[inline(always)]
    pub fn scan(
        &self,
        (cell, cost): (usize, f64),
        fan: Fan,
        (goal, longest_lead): (Point, i32),
        is_wanted: impl Fn(usize, f64) -> bool + Copy,
        landings: &mut Landings,
    ) {
        let (x, y) = self.shape.point(cell);
        let (gap_x, gap_y) = (goal.0 - x, goal.1 - y);
        for direction in fan.moves.without(self.leading).iter() {
            let [step, _] = self.steps_towards(cell, direction);
            if (gap_x == 0) | (gap_y == 0) {
                let ahead = gap_x * direction.offset().0 + gap_y * direction.offset().1;
                if (1..=self.table.run(cell, direction).length()).contains(&ahead) {
                    let cost = cost + f64::from(ahead) * step;
                    landings.add(self.shape.cell(goal), direction, cost, true);
                    continue;
                }
            }
            self.run((cell, cost), direction, step, is_wanted, landings);
        }
        for direction in (fan.moves & self.leading).iter() {
            let (dx, dy) = direction.offset();
            let to_line = if dy == 0 { gap_x * dx } else { (gap_x * dx).min(gap_y * dy) };
            let most = core::hint::select_unpredictable(to_line > 0, to_line, longest_lead);
            let shadowed = if TERRAIN { fan.shadowed[direction.index()] } else { Directions::NONE };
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

    /// Follows a lead for at most `most` steps, and each run that branches from it.
    #[inline(always)]
    fn lead(
        &self,
        (mut cell, cost): (usize, f64),
        (direction, most): (Direction, i32),
        mut shadowed: Directions,
        is_wanted: impl Fn(usize, f64) -> bool + Copy,
        landings: &mut Landings,
    ) {
        let (steps, turn) =
            (self.steps_towards(cell, direction), 2 - isize::from(direction.is_diagonal()));
        let branches = [direction.turned(turn), direction.turned(-turn)];
        let branching = Directions::of(branches[0]).with(branches[1]);
        let (forced, step) = (!branching.with(direction), direction.pick(&steps));
        let (summaries, mut count) = (self.table.summaries(), 0);
        loop {
            // Most cells are in the open, and have no branch that lands.
            let summary = loop {
                (cell, count) = (self.shape.neighbor(cell, direction), count + 1);
                if summaries[cell].is_notable_for(branching) || count == most {
                    break summaries[cell];
                }
            };
            let exits = self.exits[cell];
            let moves = self.successors.after(Arrival::by(direction), exits);
            let cost = cost + f64::from(count) * step;
            if moves.meets(forced) || count == most || landings.is_crowded() || self.is_border(cell)
            {
                return landings.add(cell, direction, cost, true);
            }
            shadowed = shadowed.kept_if(exits == Directions::ALL);
            for branch in branches {
                if summary.landing_runs().without(shadowed).has(branch) {
                    self.run((cell, cost), branch, steps[0], is_wanted, landings);
                }
            }
            if !moves.has(direction) {
                return;
            }
        }
    }
}
