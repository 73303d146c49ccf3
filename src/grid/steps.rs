//! Searching a grid in single steps.

use super::cell_space::{CellSpace, Stepper, relax};
use super::cells::{Cells, Word};
use super::moves::{
    Direction, LENGTHS, Mask, directions, directions_ending_with, step_cost, step_costs,
};
use super::pruning::{self, NOWHERE, Successors};
use super::terrain::CostRange;
use super::{Grid, Moves, Point, Shape};
use crate::SearchError;
use crate::memory::{Id, Order};

/// The parts of a [`Terrain`](super::terrain::Terrain) that a search reads.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub costs: &'a [f64],
    pub borders: &'a [Mask],
}

/// Walks a grid one cell at a time: forwards, or against the edges if `BACKWARDS`.
pub struct Steps<'a, const BACKWARDS: bool> {
    masks: &'a [Mask],
    terrain: Option<Ground<'a>>,
    /// The costs of a straight and a diagonal step, if every cell costs the same.
    uniform_steps: [f64; 2],
    successors: &'static Successors,
    dearest: f64,
    is_canonical: bool,
    leading: Mask,
}

impl<'a, const BACKWARDS: bool> Steps<'a, BACKWARDS> {
    #[inline]
    pub fn space(grid: &'a Grid, order: Order) -> CellSpace<Self> {
        let ground = grid
            .varied_terrain()
            .map(|terrain| Ground { costs: &terrain.costs, borders: &terrain.borders });
        Self::over(grid.shape, grid.moves, &grid.masks, (ground, grid.cost_range()), order)
    }

    #[inline]
    pub fn over(
        shape: Shape,
        moves: Moves,
        masks: &'a [Mask],
        (terrain, range): (Option<Ground<'a>>, CostRange),
        order: Order,
    ) -> CellSpace<Self> {
        let is_canonical =
            matches!(order, Order::Exact | Order::Breadth) && range.sums_are_sharp(&shape);
        let table = if is_canonical { pruning::canonical } else { pruning::safe };
        let stepper = Self {
            masks,
            terrain,
            uniform_steps: step_costs(range.cheapest),
            successors: table(moves),
            dearest: range.dearest,
            is_canonical,
            leading: moves.leading(),
        };
        CellSpace { shape, spread: range.spread(), stepper }
    }
}

/// The directions in which a cost of `at_least` may be an improvement. Where moves cannot be
/// pruned most offers fail, unpredictably, and this finds out which without a branch.
#[inline(always)]
fn promising(cells: &Cells, cell: usize, at_least: impl Fn(Direction) -> f64) -> Mask {
    let Some(words) = cells.shape.around(&cells.words, cell) else { return Mask::MAX };
    let beats =
        |direction| Word(words[direction] & cells.contested).is_beaten_by(at_least(direction));
    (0..8).rev().fold(0, |promising, direction| promising << 1 | beats(direction)) as Mask
}

impl<const BACKWARDS: bool> Stepper for Steps<'_, BACKWARDS> {
    #[inline]
    fn exits(&self, cell: usize) -> Mask {
        self.masks[cell]
    }

    #[inline]
    fn step_range(&self) -> Option<(f64, f64)> {
        Some((self.uniform_steps[0], step_cost(self.dearest, 1)))
    }

    #[inline(always)]
    fn expand(
        &self,
        cells: &mut Cells,
        (id, cost): (Id, f64),
        mut improved: impl FnMut(Id, &Point, f64) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let cell = id as usize;
        let from = (cell, cells.shape.point(cell));
        let (mask, arrival) = (self.masks[cell], Word(cells.words[cell]).arrival());
        let mut moves = self.successors[arrival][mask as usize];
        let (mut steps, mut is_pruned) = (self.uniform_steps, self.is_canonical);
        if let Some(terrain) = self.terrain {
            if terrain.borders[cell] & mask != 0 {
                (moves, is_pruned) = (self.successors[NOWHERE][mask as usize], false);
                if !BACKWARDS {
                    if let Some(ground) = cells.shape.around(terrain.costs, cell) {
                        moves &= promising(cells, cell, |to| cost + ground[to] * LENGTHS[to % 2]);
                    }
                    for to in directions(moves) {
                        let step = step_cost(terrain.costs[cells.shape.neighbor(cell, to)], to);
                        relax(cells, from, to, cost + step, &mut improved)?;
                    }
                    return Ok(());
                }
            }
            steps = step_costs(terrain.costs[cell]);
        }
        let totals = [cost + steps[0], cost + steps[1]];
        if !is_pruned {
            moves &= promising(cells, cell, |to| totals[to % 2]);
        } else if u32::from(moves) == 1 << arrival && arrival % 2 == 0 {
            // Mostly the only move is straight on. A branch lets the processor assume so.
            return relax(cells, from, arrival, totals[0], &mut improved);
        }
        // Only one path to the goal is canonical. Queuing its turns last makes them win ties, or
        // the search would sweep all the equally good ground beside it first.
        for to in directions_ending_with(moves, self.leading) {
            relax(cells, from, to, totals[to % 2], &mut improved)?;
        }
        Ok(())
    }
}
