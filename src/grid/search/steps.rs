//! Searching a grid in single steps.

use super::cell_space::{CellSpace, Stepper, relax};
use super::cells::Cells;
use super::pruning::Successors;
use crate::grid::moves::{LENGTHS, step_cost, step_costs};
use crate::grid::{Arrival, Direction, Directions, Grid, Moves, Shape};
use crate::lattice::{CostRange, Word};
use crate::memory::{Id, Order};
use crate::{Point, SearchError};

/// The parts of a grid's terrain that a search reads.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub costs: &'a [f64],
    pub borders: &'a [Directions],
}

/// Walks a grid one cell at a time: forwards, or against the edges if `BACKWARDS`.
pub struct Steps<'a, const BACKWARDS: bool> {
    exits: &'a [Directions],
    terrain: Option<Ground<'a>>,
    /// The costs of a straight and a diagonal step, if every cell costs the same.
    uniform_steps: [f64; 2],
    successors: &'static Successors,
    dearest: f64,
    is_canonical: bool,
    leading: Directions,
}

impl<'a, const BACKWARDS: bool> Steps<'a, BACKWARDS> {
    #[inline]
    pub fn space(grid: &'a Grid, order: Order) -> CellSpace<Self> {
        let ground = grid
            .varied_terrain()
            .map(|terrain| Ground { costs: &terrain.costs, borders: &terrain.borders });
        Self::over(grid.shape, grid.moves, &grid.exits, (ground, grid.cost_range()), order)
    }

    #[inline]
    pub fn over(
        shape: Shape,
        moves: Moves,
        exits: &'a [Directions],
        (terrain, range): (Option<Ground<'a>>, CostRange),
        order: Order,
    ) -> CellSpace<Self> {
        let is_canonical =
            matches!(order, Order::Exact | Order::Breadth) && range.sums_are_sharp(shape.cells());
        let table = if is_canonical { Successors::canonical } else { Successors::safe };
        let stepper = Self {
            exits,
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
fn promising(cells: &Cells, cell: usize, at_least: impl Fn(Direction) -> f64) -> Directions {
    let Some(words) = cells.shape.around(&cells.words, cell) else { return Directions::ALL };
    let beats =
        |n: usize| Word(words[n] & cells.contested).is_beaten_by(at_least(Direction::nth(n)));
    Directions::from_bits((0..8).rev().fold(0, |bits, n| bits << 1 | beats(n)) as u8)
}

impl<const BACKWARDS: bool> Stepper for Steps<'_, BACKWARDS> {
    #[inline]
    fn exits(&self, cell: usize) -> Directions {
        self.exits[cell]
    }

    #[inline]
    fn step_range(&self) -> Option<(f64, f64)> {
        Some((self.uniform_steps[0], step_costs(self.dearest)[1]))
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
        let (exits, arrival) = (self.exits[cell], cells.arrival(id));
        let mut moves = self.successors.after(arrival, exits);
        let (mut steps, mut is_pruned) = (self.uniform_steps, self.is_canonical);
        if let Some(terrain) = self.terrain {
            if terrain.borders[cell].meets(exits) {
                (moves, is_pruned) = (self.successors.after(Arrival::START, exits), false);
                if !BACKWARDS {
                    if let Some(ground) = cells.shape.around(terrain.costs, cell) {
                        moves &= promising(cells, cell, |to| {
                            cost + ground[to.index()] * to.pick(&LENGTHS)
                        });
                    }
                    for to in moves.iter() {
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
            moves &= promising(cells, cell, |to| to.pick(&totals));
        } else if let Some(onward) = arrival.only_onward(moves) {
            // Mostly the only move is straight on. A branch lets the processor assume so.
            return relax(cells, from, onward, totals[0], &mut improved);
        }
        // Only one path to the goal is canonical. Queuing its turns last makes them win ties, or
        // the search would sweep all the equally good ground beside it first.
        for to in moves.iter_ending_with(self.leading) {
            relax(cells, from, to, to.pick(&totals), &mut improved)?;
        }
        Ok(())
    }
}
