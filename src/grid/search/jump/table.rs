//! How far each straight run goes.

use alloc::vec;
use alloc::vec::Vec;

use crate::grid::Direction::{self, East, North, South, West};
use crate::grid::edit::Edit;
use crate::grid::search::Successors;
use crate::grid::search::pruning::canonical_near_barrier;
use crate::grid::{Arrival, Directions, Grid, Marks, Shape};
use crate::lattice::Derive;

/// A straight run: twice its length, plus one if it ends at a jump point and not at a wall.
#[derive(Clone, Copy, PartialEq)]
pub struct Run(u16);

const _: () = assert!(2 * Grid::MAX_SIDE < u16::MAX as i32, "a run must hold the longest side");

impl Run {
    const BLOCKED: Self = Self(0);
    const ONE_STEP_TO_JUMP_POINT: Self = Self(3);

    #[inline(always)]
    pub fn length(self) -> i32 {
        (self.0 >> 1).into()
    }

    #[inline(always)]
    fn lands(self) -> bool {
        self.0 & 1 == 1
    }

    /// The length, or zero if the run ends at a wall.
    #[inline(always)]
    pub fn length_to_jump_point(self) -> i32 {
        self.length() & i32::from(self.lands()).wrapping_neg()
    }

    /// The same run from one cell further back.
    #[inline(always)]
    fn lengthened(self) -> Self {
        Self(self.0.wrapping_add(2))
    }
}

/// What a lead must know of a cell, in one byte. Leads read these and not the runs, because they
/// fit in a cache that the runs do not.
#[derive(Clone, Copy)]
pub struct Summary(Directions);

impl Summary {
    /// Marks a cell that has a wall, another cost, a barrier or a link beside it. No run is diagonal, so this member
    /// of the set is spare.
    const ROUGH: Direction = Direction::SouthEast;

    /// The straight directions whose runs end at jump points.
    #[inline(always)]
    pub fn landing_runs(self) -> Directions {
        self.0
    }

    /// Whether a lead with these `branches` may find anything here, or be stopped.
    #[inline(always)]
    pub fn is_notable_for(self, branches: Directions) -> bool {
        self.0.meets(branches.with(Self::ROUGH))
    }
}

pub struct JumpTable {
    /// For each cell, the bits of its runs to the east, south, west and north. Plain integers come
    /// zeroed from the allocator, so the pages of a map's solid parts are never touched.
    runs: Vec<[u16; 4]>,
    summaries: Vec<Summary>,
}

/// Whether a cell borders on another cost. Near a barrier, the ways round a cell may pass through
/// neighbours that it cannot step to itself, so those count too.
#[inline(always)]
pub fn is_border(other_costs: Directions, exits: Directions, marks: Marks) -> bool {
    other_costs.meets(if marks.is_near_barrier() { Directions::ALL } else { exits })
}

/// What decides where runs end, on a grid that has barriers or links if `MARKED`.
struct Rule<'a, const MARKED: bool> {
    grid: &'a Grid,
    successors: &'static Successors,
    exits: &'a [Directions],
    borders: Option<&'a [Directions]>,
}

impl<'a, const MARKED: bool> Rule<'a, MARKED> {
    fn of(grid: &'a Grid) -> Self {
        let borders = grid.terrain.as_ref().map(|terrain| &terrain.borders[..]);
        Self { grid, successors: Successors::canonical(grid.moves), exits: &grid.exits, borders }
    }

    #[inline(always)]
    fn marks(&self, cell: usize) -> Marks {
        if MARKED { self.grid.marks(cell) } else { Marks::default() }
    }

    #[inline(always)]
    fn is_border(&self, cell: usize) -> bool {
        self.borders
            .is_some_and(|borders| is_border(borders[cell], self.exits[cell], self.marks(cell)))
    }

    /// The run from `cell`, given the next cell and the run from there.
    #[inline(always)]
    fn run(&self, cell: usize, direction: Direction, next: usize, onward: Run) -> Run {
        let (is_open, marks) = (self.exits[cell].has(direction), self.marks(next));
        let moves = match marks.is_near_barrier() && is_open {
            true => canonical_near_barrier(
                self.grid.moves,
                &self.grid.shape,
                self.exits,
                next,
                direction,
            ),
            false => self.successors.after(Arrival::by(direction), self.exits[next]),
        };
        let turns = !moves.without(Directions::of(direction)).is_empty();
        let stops = turns | self.is_border(next) | marks.has_link();
        let run = if stops { Run::ONE_STEP_TO_JUMP_POINT } else { onward.lengthened() };
        Run(run.0 * u16::from(is_open))
    }
}

#[inline(always)]
fn slot(direction: Direction) -> usize {
    debug_assert!(!direction.is_diagonal(), "runs are straight");
    direction.index() / 2
}

impl JumpTable {
    #[inline(always)]
    pub fn run(&self, cell: usize, direction: Direction) -> Run {
        Run(self.runs[cell][slot(direction)])
    }

    #[inline(always)]
    pub fn summaries(&self) -> &[Summary] {
        &self.summaries
    }

    /// Lengthens or shortens the runs that pass through `cells`, to agree with their own.
    ///
    /// The three lines are followed in step, since neighbouring columns share lines of the cache.
    #[inline(always)]
    fn pass_back(&mut self, shape: &Shape, cells: [Option<usize>; 3], direction: Direction) {
        let mut lines = cells.map(|cell| cell.map(|cell| (cell, self.run(cell, direction))));
        let (runs, summaries) = (&mut self.runs[..], &mut self.summaries[..]);
        let back = shape.offset(direction.opposite());
        while lines.iter().any(Option::is_some) {
            for line in &mut lines {
                let Some((cell, run)) = line else { continue };
                (*cell, *run) = (cell.wrapping_add_signed(back), run.lengthened());
                // A run that ends at once, or is already right, leaves those behind it as they are.
                let is_settled =
                    |old| [Run::BLOCKED, Run::ONE_STEP_TO_JUMP_POINT, *run].contains(&Run(old));
                match runs.get_mut(*cell).map(|runs| &mut runs[slot(direction)]) {
                    Some(old) if !is_settled(*old) => {
                        if Run(core::mem::replace(old, run.0)).lands() != run.lands() {
                            summaries[*cell].0 = summaries[*cell].0.toggled(direction);
                        }
                    }
                    _ => *line = None,
                }
            }
        }
    }

    /// Recomputes one run.
    #[inline(always)]
    fn update<const MARKED: bool>(
        &mut self,
        rule: &Rule<'_, MARKED>,
        cell: usize,
        direction: Direction,
        next: usize,
    ) {
        if let Some(onward) = self.runs.get(next).map(|runs| Run(runs[slot(direction)])) {
            self.runs[cell][slot(direction)] = rule.run(cell, direction, next, onward).0;
        }
    }

    #[inline(always)]
    fn update_summary<const MARKED: bool>(&mut self, rule: &Rule<'_, MARKED>, cell: usize) {
        let runs = self.runs[cell];
        let landing = Directions::from_fn(|to| !to.is_diagonal() && Run(runs[slot(to)]).lands());
        let is_rough = rule.exits[cell] != Directions::ALL
            || rule.is_border(cell)
            || !rule.marks(cell).is_plain();
        self.summaries[cell] = Summary(landing | Directions::only_if(Summary::ROUGH, is_rough));
    }
}

impl Derive<Grid, Edit> for JumpTable {
    #[inline]
    fn build(grid: &Grid) -> Self {
        match grid.topology() {
            None => Self::build_by(Rule::<false>::of(grid)),
            Some(_) => Self::build_by(Rule::<true>::of(grid)),
        }
    }

    fn repair(&mut self, grid: &Grid, edits: impl Iterator<Item = Edit>) {
        match grid.topology() {
            None => self.repair_by(Rule::<false>::of(grid), edits),
            Some(_) => self.repair_by(Rule::<true>::of(grid), edits),
        }
    }
}

impl JumpTable {
    fn build_by<const MARKED: bool>(rule: Rule<'_, MARKED>) -> Self {
        let (cells, width) = (rule.grid.shape.cells(), rule.grid.width() as usize);
        let summaries = vec![Summary(Directions::of(Summary::ROUGH)); cells];
        let mut table = Self { runs: vec![[0; 4]; cells], summaries };
        let has_exits = |&cell: &usize| !rule.exits[cell].is_empty();
        for cell in (0..cells).filter(has_exits) {
            table.update(&rule, cell, West, cell.wrapping_sub(1));
            table.update(&rule, cell, North, cell.wrapping_sub(width));
        }
        for cell in (0..cells).rev().filter(has_exits) {
            table.update(&rule, cell, East, cell + 1);
            table.update(&rule, cell, South, cell + width);
            table.update_summary(&rule, cell);
        }
        table
    }

    fn repair_by<const MARKED: bool>(
        &mut self,
        rule: Rule<'_, MARKED>,
        edits: impl Iterator<Item = Edit>,
    ) {
        let shape = &rule.grid.shape;
        for Edit { point, .. } in edits {
            for direction in [East, South, West, North] {
                // An edit changes the exits of three lines of three cells, and so the runs from
                // those and from the cell behind each line.
                let lasts = [-1, 0, 1].map(|side| {
                    let back = |&point: &_| Some(direction.opposite().step(point));
                    let line =
                        core::iter::successors(Some(direction.turned(side).step(point)), back);
                    let mut last = None;
                    for cell in line.take(4).filter_map(|point| shape.checked_cell(point)) {
                        self.update(&rule, cell, direction, shape.neighbor(cell, direction));
                        self.update_summary(&rule, cell);
                        last = Some(cell);
                    }
                    last
                });
                self.pass_back(shape, lasts, direction);
            }
        }
    }
}
