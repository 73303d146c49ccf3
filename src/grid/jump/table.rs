//! How far each straight run goes.

use alloc::vec;
use alloc::vec::Vec;

use crate::grid::derived::Derive;
use crate::grid::moves::{Direction, Mask, opposite, step};
use crate::grid::pruning::{Successors, canonical};
use crate::grid::{Grid, Point, Shape};

/// A straight run: twice its length, plus one if it ends at a jump point and not at a wall.
#[derive(Clone, Copy, PartialEq)]
pub struct Run(u16);

const BLOCKED: u16 = 0;
const ONE_STEP_TO_JUMP_POINT: u16 = 3;

impl Run {
    #[inline(always)]
    pub fn length(self) -> i32 {
        (self.0 >> 1).into()
    }

    /// The length, or zero if the run ends at a wall.
    #[inline(always)]
    pub fn length_to_jump_point(self) -> i32 {
        self.length() & i32::from(self.0 & 1).wrapping_neg()
    }
}

/// The bit of a cell's sign that says that a wall or another cost lies beside it.
pub const ROUGH: Mask = 0b10;

pub struct JumpTable {
    /// For each cell, the runs to the east, south, west and north.
    runs: Vec<[u16; 4]>,
    /// For each cell, the directions whose runs end at jump points, and [`ROUGH`]. Leads read
    /// these first, because they fit in a cache that the runs do not.
    signs: Vec<Mask>,
}

/// What decides where runs end.
struct Rule<'a> {
    successors: &'static Successors,
    masks: &'a [Mask],
    borders: Option<&'a [Mask]>,
}

impl<'a> Rule<'a> {
    fn of(grid: &'a Grid) -> Self {
        let borders = grid.terrain.as_ref().map(|terrain| &terrain.borders[..]);
        Self { successors: canonical(grid.moves), masks: &grid.masks, borders }
    }

    #[inline(always)]
    fn border(&self, cell: usize) -> Mask {
        self.borders.map_or(0, |borders| borders[cell] & self.masks[cell])
    }

    /// The run from `cell`, given the next cell and the run from there.
    #[inline(always)]
    fn run(&self, cell: usize, direction: Direction, next: usize, onward: u16) -> u16 {
        let mask = self.masks[next];
        let turns = self.successors[direction][mask as usize] & !(1 << direction);
        let run = if turns | self.border(next) != 0 {
            ONE_STEP_TO_JUMP_POINT
        } else {
            onward.wrapping_add(2)
        };
        run * u16::from(self.masks[cell] >> direction & 1)
    }
}

impl JumpTable {
    #[inline(always)]
    pub fn run(&self, cell: usize, direction: Direction) -> Run {
        Run(self.runs[cell][direction / 2 % 4])
    }

    #[inline(always)]
    pub fn signs(&self) -> &[Mask] {
        &self.signs
    }

    /// Lengthens or shortens the runs that pass through `cells`, to agree with their own.
    ///
    /// The lines go back side by side, since neighbouring columns share the cache's lines.
    #[inline(always)]
    fn pass_back(&mut self, shape: &Shape, cells: [Option<usize>; 3], direction: Direction) {
        let (runs, signs) = (&mut self.runs[..], &mut self.signs[..]);
        let back = shape.offset(opposite(direction));
        let mut lines = cells.map(|cell| cell.map(|cell| (cell, runs[cell][direction / 2])));
        while lines.iter().any(Option::is_some) {
            for line in &mut lines {
                let Some((cell, run)) = line else { continue };
                (*cell, *run) = (cell.wrapping_add_signed(back), run.wrapping_add(2));
                match runs.get_mut(*cell).map(|runs| &mut runs[direction / 2]) {
                    Some(old) if ![BLOCKED, ONE_STEP_TO_JUMP_POINT, *run].contains(old) => {
                        if (core::mem::replace(old, *run) ^ *run) & 1 == 1 {
                            signs[*cell] ^= 1 << direction;
                        }
                    }
                    _ => *line = None,
                }
            }
        }
    }

    /// Recomputes one run.
    #[inline(always)]
    fn update(&mut self, rule: &Rule<'_>, cell: usize, direction: Direction, next: usize) {
        if let Some(onward) = self.runs.get(next).map(|runs| runs[direction / 2]) {
            self.runs[cell][direction / 2] = rule.run(cell, direction, next, onward);
        }
    }

    #[inline(always)]
    fn update_sign(&mut self, rule: &Rule<'_>, cell: usize) {
        let landing =
            self.runs[cell].iter().rev().fold(0, |sign, &run| sign << 2 | run as Mask & 1);
        let is_rough = rule.masks[cell] != Mask::MAX || rule.border(cell) != 0;
        self.signs[cell] = landing | (ROUGH * Mask::from(is_rough));
    }
}

impl Derive for JumpTable {
    fn build(grid: &Grid) -> Self {
        let (cells, width, rule) = (grid.shape.cells(), grid.width() as usize, Rule::of(grid));
        let mut table = Self { runs: vec![[0; 4]; cells], signs: vec![ROUGH; cells] };
        // Walls keep their zeros, so the pages of a map's solid parts are never touched.
        for cell in (0..cells).filter(|&cell| rule.masks[cell] != 0) {
            table.update(&rule, cell, 4, cell.wrapping_sub(1));
            table.update(&rule, cell, 6, cell.wrapping_sub(width));
        }
        for cell in (0..cells).rev().filter(|&cell| rule.masks[cell] != 0) {
            table.update(&rule, cell, 0, cell + 1);
            table.update(&rule, cell, 2, cell + width);
            table.update_sign(&rule, cell);
        }
        table
    }

    fn repair(&mut self, grid: &Grid, cells: impl Iterator<Item = usize>) {
        let (shape, rule) = (&grid.shape, Rule::of(grid));
        for edited in cells.map(|cell| shape.point(cell)) {
            for direction in [0, 2, 4, 6] {
                // An edit changes the masks of three lines of three cells, and so the runs from
                // those and from the cell behind each line.
                let lasts = [direction + 7, direction, direction + 1].map(|side| {
                    let back = |&point: &Point| Some(step(point, opposite(direction)));
                    let line = core::iter::successors(Some(step(edited, side)), back).take(4);
                    let mut last = None;
                    for cell in line.filter_map(|point| shape.checked_cell(point)) {
                        self.update(&rule, cell, direction, shape.neighbor(cell, direction));
                        self.update_sign(&rule, cell);
                        last = Some(cell);
                    }
                    last
                });
                self.pass_back(shape, lasts, direction);
            }
        }
    }
}
