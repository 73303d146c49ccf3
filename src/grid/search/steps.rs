//! Searching a grid in single steps.

use super::cell_space::{CellSpace, Stepper, relax, relax_links};
use super::cells::Cells;
use super::pruning::Successors;
use crate::graph::Travel;
use crate::grid::moves::{LENGTHS, step_cost, step_costs};
use crate::grid::{Arrival, Direction, Directions, Grid, Marks, Moves, Shape};
use crate::lattice::{CostRange, Word};
use crate::memory::{Id, Order};
use crate::{Point, SearchError};

/// What makes some cells differ from the rest. A list is empty if no cell differs in that way.
#[derive(Clone, Copy, Default)]
pub struct Ground<'a> {
    pub costs: &'a [f64],
    pub borders: &'a [Directions],
    pub marks: &'a [Marks],
    /// The grid whose links are to be followed.
    pub links: Option<&'a Grid>,
}

impl<'a> Ground<'a> {
    #[inline]
    pub fn of(grid: &'a Grid) -> Self {
        let terrain = grid.varied_terrain();
        Self {
            costs: terrain.map_or(&[], |terrain| &terrain.costs),
            borders: terrain.map_or(&[], |terrain| &terrain.borders),
            marks: grid.topology().map_or(&[], |topology| &topology.marks),
            links: Some(grid),
        }
    }
}

/// Walks a grid one cell at a time: forwards, or against the edges if `BACKWARDS`.
pub struct Steps<'a, const BACKWARDS: bool> {
    /// Each cell's exits or, going backwards, its entries.
    ways: &'a [Directions],
    /// Absent if every cell is like every other.
    ground: Option<Ground<'a>>,
    /// The costs of a straight and a diagonal step, if every cell costs the same.
    uniform_steps: [f64; 2],
    successors: &'static Successors,
    edge_costs: CostRange,
    is_canonical: bool,
    /// Only a cell that costs less than this may leave a diagonal to a neighbour: see [`deferred`].
    defers_below: f64,
    leading: Directions,
}

impl<'a, const BACKWARDS: bool> Steps<'a, BACKWARDS> {
    pub const TRAVEL: Travel = if BACKWARDS { Travel::Backward } else { Travel::Forward };

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn space(grid: &'a Grid, order: Order) -> CellSpace<Self> {
        Self::over(
            grid.shape,
            grid.moves,
            grid.ways(Self::TRAVEL),
            Ground::of(grid),
            grid.cost_range(),
            order,
        )
    }

    /// `range` is that of the free cells' costs.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn over(
        shape: Shape,
        moves: Moves,
        ways: &'a [Directions],
        ground: Ground<'a>,
        range: CostRange,
        order: Order,
    ) -> CellSpace<Self> {
        let links = ground.links.and_then(Grid::link_summary);
        let edge_costs = links.map_or(range, |links| links.costs.join(range));
        // A cheap link rounds a sum once, which does not add up along a path.
        let is_sharp =
            CostRange { cheapest: range.cheapest, ..edge_costs }.sums_are_sharp(shape.cells());
        let is_canonical = matches!(order, Order::Exact | Order::Breadth) && is_sharp;
        let table = if is_canonical { Successors::canonical } else { Successors::safe };
        let defers = matches!(order, Order::Inflated | Order::Reopening) && moves != Moves::Four;
        let stepper = Self {
            ways,
            ground: Some(ground)
                .filter(|ground| !ground.costs.is_empty() || !ground.marks.is_empty()),
            uniform_steps: step_costs(range.cheapest),
            successors: table(moves),
            edge_costs,
            is_canonical,
            defers_below: if defers { range.exact_below() } else { 0.0 },
            leading: moves.leading(),
        };
        CellSpace { shape, spread: range.spread(), stepper }
    }
}

/// The directions in which a cost of `at_least` may be an improvement. Where moves cannot be
/// pruned most offers fail, unpredictably, and this finds out which without a branch.
#[inline(always)]
fn promising(cells: &Cells, cell: usize, at_least: impl Fn(Direction) -> f64) -> Directions {
    let Some(words) = cells.words_around(cell) else { return Directions::ALL };
    let beats =
        |n: usize| Word(words[n] & cells.contested).is_beaten_by(at_least(Direction::nth(n)));
    Directions::from_bits((0..8).rev().fold(0, |bits, n| bits << 1 | beats(n)) as u8)
}

/// The diagonals on even ground that can be left to a neighbour: one that lies beside the diagonal and
/// costs no more than `most`, so that its straight step reaches the same cell as cheaply.
///
/// Canonical pruning is not safe when nodes close out of order, but this is. A closed neighbour has
/// taken that step already. An open one stands in for the cell in the open list, and as a straight step
/// is shorter than a diagonal, its priority still meets the bound of weighted A*.
#[inline(always)]
fn deferred(cells: &Cells, cell: usize, ways: Directions, most: f64) -> Directions {
    let (Some(words), worst) = (cells.words_around(cell), Word::of(most).0) else {
        return Directions::NONE;
    };
    let serves = |n: usize| u8::from(words[n] & !Word::CLOSED >= worst) << n;
    let sides = Directions::from_bits(serves(0) | serves(2) | serves(4) | serves(6)) & ways;
    sides.turned(1) | sides.turned(-1)
}

impl<const BACKWARDS: bool> Stepper for Steps<'_, BACKWARDS> {
    #[inline]
    fn exits(&self, cell: usize) -> Option<Directions> {
        let marks = self.ground.as_ref().and_then(|ground| ground.marks.get(cell));
        marks.is_none_or(|marks| !marks.has_link()).then(|| self.ways[cell])
    }

    #[inline]
    fn step_range(&self) -> Option<(f64, f64)> {
        Some((step_costs(self.edge_costs.cheapest)[0], step_costs(self.edge_costs.dearest)[1]))
    }

    #[inline]
    fn rounds_below(&self) -> f64 {
        /// Unequal sums of up to this many straight and diagonal steps differ by more than rounding.
        const DISTINCT_STEPS: f64 = (1 << 14) as f64;
        if self.ground.is_none() { DISTINCT_STEPS * self.uniform_steps[0] } else { 0.0 }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn expand(
        &self,
        cells: &mut Cells,
        (id, cost): (Id, f64),
        mut improved: impl FnMut(Id, &Point, f64) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let cell = id as usize;
        let from = (cell, cells.shape.point(cell));
        let (ways, arrival) = (self.ways[cell], cells.arrival(id));
        let mut moves = self.successors.after(arrival, ways);
        let (mut steps, mut is_even) = (self.uniform_steps, true);
        if let Some(ground) = &self.ground {
            if let Some(marks) = ground.marks.get(cell).filter(|marks| !marks.is_plain()) {
                (moves, is_even) = (self.successors.after(Arrival::START, ways), false);
                if let Some(grid) = ground.links.filter(|_| marks.has_link()) {
                    let links = grid.gather_links(from.1, Self::TRAVEL);
                    relax_links(cells, (id, cost), links, &mut improved)?;
                }
            }
            if let Some(borders) = ground.borders.get(cell) {
                if borders.meets(ways) {
                    (moves, is_even) = (self.successors.after(Arrival::START, ways), false);
                    if !BACKWARDS {
                        if let Some(around) = cells.shape.around(ground.costs, cell) {
                            moves &= promising(cells, cell, |to| {
                                cost + around[to.index()] * to.pick(&LENGTHS)
                            });
                        }
                        for to in moves.iter() {
                            let step = step_cost(ground.costs[cells.shape.neighbor(cell, to)], to);
                            relax(cells, from, to, cost + step, &mut improved)?;
                        }
                        return Ok(());
                    }
                }
                steps = step_costs(ground.costs[cell]);
            }
        }
        let totals = [cost + steps[0], cost + steps[1]];
        let mut is_pruned = is_even && self.is_canonical;
        if is_even && !is_pruned && cost < self.defers_below && arrival.direction().is_some() {
            moves = moves.without(deferred(cells, cell, ways, totals[1] - steps[0]));
            is_pruned = true;
        }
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
