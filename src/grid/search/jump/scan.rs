//! Following canonical paths from a cell to the jump points that they lead to.

use super::lookout::{Lookout, Ray};
use super::table::{JumpTable, is_border};
use crate::grid::moves::step_costs;
use crate::grid::search::pruning::canonical_near_barrier;
use crate::grid::search::{Ground, Successors};
use crate::grid::{Arrival, Direction, Directions, Grid, Marks, Moves, Shape};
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
    /// its two branches first, a lookout may add a goal, and an unwanted landing needs a slot.
    const RESERVED: usize = 8;

    #[inline(always)]
    fn add(&mut self, cell: usize, direction: Direction, cost: f64, is_wanted: bool) {
        debug_assert!(self.count < Self::SLOTS, "leads stop before the slots run out");
        self.slots[self.count % Self::SLOTS] =
            Landing { cell: cell as u32, arrival: Arrival::by(direction), cost };
        self.count += usize::from(is_wanted);
    }

    #[inline(always)]
    pub fn push(&mut self, landing: Landing) {
        self.slots[self.count % Self::SLOTS] = landing;
        self.count += 1;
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

/// The kinds of grid for which a [`Scanner`] is compiled: one whose cells all cost the same, one
/// whose cells do not, and either of those with barriers and links.
pub const EVEN: u8 = 0;
pub const TERRAIN: u8 = 1;
pub const ANY: u8 = 2;

/// Walks the canonical paths out of a cell, on a grid of the kind `GROUND`.
pub struct Scanner<'a, const GROUND: u8> {
    pub shape: Shape,
    pub moves: Moves,
    pub exits: &'a [Directions],
    pub table: &'a JumpTable,
    ground: Ground<'a>,
    successors: &'static Successors,
    uniform_steps: [f64; 2],
    leading: Directions,
}

impl<'a, const GROUND: u8> Scanner<'a, GROUND> {
    #[inline]
    pub fn new(grid: &'a Grid) -> Self {
        Self {
            shape: grid.shape,
            moves: grid.moves,
            exits: &grid.exits,
            table: grid.jumps.get(grid, &grid.journal),
            ground: if GROUND == EVEN { Ground::default() } else { Ground::of(grid) },
            successors: Successors::canonical(grid.moves),
            uniform_steps: step_costs(grid.cost_range().cheapest),
            leading: grid.moves.leading(),
        }
    }

    #[inline(always)]
    fn has_terrain(&self) -> bool {
        GROUND == TERRAIN || (GROUND == ANY && !self.ground.costs.is_empty())
    }

    #[inline(always)]
    pub fn marks(&self, cell: usize) -> Marks {
        self.ground.marks.get(cell).copied().filter(|_| GROUND == ANY).unwrap_or_default()
    }

    /// Whether the ground around a cell is not all of one cost, so that no move can be pruned by
    /// the direction of arrival.
    #[inline(always)]
    pub fn is_border(&self, cell: usize) -> bool {
        self.has_terrain()
            && is_border(self.ground.borders[cell], self.exits[cell], self.marks(cell))
    }

    /// The canonical moves from a cell that is not on a border.
    #[inline(always)]
    pub fn moves_after(&self, arrival: Arrival, cell: usize) -> Directions {
        match arrival.direction().filter(|_| self.marks(cell).is_near_barrier()) {
            Some(arrival) => {
                canonical_near_barrier(self.moves, &self.shape, self.exits, cell, arrival)
            }
            None => self.successors.after(arrival, self.exits[cell]),
        }
    }

    /// The costs of a straight and a diagonal step, over the ground that lies in `direction`.
    #[inline(always)]
    pub fn steps_towards(&self, cell: usize, direction: Direction) -> [f64; 2] {
        if !self.has_terrain() {
            return self.uniform_steps;
        }
        step_costs(self.ground.costs[self.shape.neighbor(cell, direction)])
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
        lookout: &mut impl Lookout,
    ) {
        let origin @ (x, y) = self.shape.point(cell);
        let (gap_x, gap_y) = (goal.0 - x, goal.1 - y);
        for direction in fan.moves.without(self.leading).iter() {
            let steps @ [step, _] = self.steps_towards(cell, direction);
            lookout.run(Ray { origin, cost, direction, steps });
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
            let shadowed =
                if GROUND != EVEN { fan.shadowed[direction.index()] } else { Directions::NONE };
            let passed = self.lead((cell, cost), (direction, most), shadowed, is_wanted, landings);
            let steps = self.steps_towards(cell, direction);
            lookout.lead(Ray { origin, cost, direction, steps }, passed, branches(direction));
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

    /// Follows a lead for at most `most` steps, and each run that branches from it. Gives the
    /// number of cells that it passed without landing.
    #[inline(always)]
    fn lead(
        &self,
        (mut cell, cost): (usize, f64),
        (direction, most): (Direction, i32),
        mut shadowed: Directions,
        is_wanted: impl Fn(usize, f64) -> bool + Copy,
        landings: &mut Landings,
    ) -> i32 {
        let (steps, branches) = (self.steps_towards(cell, direction), branches(direction));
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
            let (exits, marks) = (self.exits[cell], self.marks(cell));
            let moves = self.moves_after(Arrival::by(direction), cell);
            let cost = cost + f64::from(count) * step;
            if moves.meets(forced)
                || count == most
                || landings.is_crowded()
                || self.is_border(cell)
                || marks.has_link()
            {
                landings.add(cell, direction, cost, true);
                return count - 1;
            }
            shadowed = shadowed.kept_if(exits == Directions::ALL && marks.is_plain());
            for branch in branches {
                if summary.landing_runs().without(shadowed).has(branch) {
                    self.run((cell, cost), branch, steps[0], is_wanted, landings);
                }
            }
            if !moves.has(direction) {
                return count;
            }
        }
    }
}

/// The two straight directions into which a lead can branch.
#[inline(always)]
fn branches(lead: Direction) -> [Direction; 2] {
    let turn = 2 - isize::from(lead.is_diagonal());
    [lead.turned(turn), lead.turned(-turn)]
}
