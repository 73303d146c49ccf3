//! Searching hexagons in single steps.
//!
//! After any step only the three moves ahead can be of use, since the parent reaches the others directly.
//! A shortest path across open ground mixes two directions that are next to each other in the ring. A
//! *canonical* one takes first the direction at an even place. So after a step at an odd place, a turn is
//! needed only if the cell that the other order would have crossed is a wall, or of another cost.

use alloc::vec::Vec;

use super::HexGrid;
use crate::cost::round_step;
use crate::graph::Travel;
use crate::grid::search::{CellSpace, Cells, Ground, Stepper, relax};
use crate::grid::{Direction, Directions, Stagger};
use crate::lattice::{CostRange, Word};
use crate::memory::{Id, Order, Store};
use crate::{Point, SearchError};

/// The moves that may follow one arrival.
#[derive(Clone, Copy)]
struct Onward {
    always: Directions,
    /// Each of the two turns, with the neighbour that makes it needless.
    turns: [(Directions, Directions); 2],
}

/// By the kind of cell and its arrival.
static ONWARD: [[Onward; Word::TAGS]; 4] = {
    let unpruned =
        Onward { always: Directions::ALL, turns: [(Directions::NONE, Directions::NONE); 2] };
    let (mut table, mut entry) = ([[unpruned; Word::TAGS]; 4], 0);
    while entry < 4 * 6 {
        let (ring, place) = (&Stagger::RINGS[entry / 6], entry % 6);
        let [ahead, right, far_right, behind, far_left, left] = [
            Directions::of(ring[place]),
            Directions::of(ring[(place + 1) % 6]),
            Directions::of(ring[(place + 2) % 6]),
            Directions::of(ring[(place + 3) % 6].opposite()),
            Directions::of(ring[(place + 4) % 6]),
            Directions::of(ring[(place + 5) % 6]),
        ];
        let may_skip = place % 2 == 1;
        let turns = [(right, far_right.kept_if(may_skip)), (left, far_left.kept_if(may_skip))];
        table[entry / 6][behind.index().trailing_zeros() as usize] =
            Onward { always: ahead, turns };
        entry += 1;
    }
    table
};

pub struct Steps<'a> {
    hexes: &'a HexGrid,
    stagger: Stagger,
    exits: &'a [Directions],
    /// Empty if every cell costs the same.
    ground: Ground<'a>,
    range: CostRange,
    /// The cost of a step, if every cell costs the same.
    uniform_step: f64,
    is_canonical: bool,
    travel: Travel,
}

impl<'a> Steps<'a> {
    #[inline]
    pub fn space(hexes: &'a HexGrid, order: Order, travel: Travel) -> CellSpace<Self> {
        let (shape, range) = (hexes.cells.shape, hexes.cells.cost_range());
        let stepper = Self {
            hexes,
            stagger: hexes.layout.stagger(),
            exits: hexes.cells.ways(Travel::Forward),
            ground: Ground::of(&hexes.cells),
            range,
            uniform_step: round_step(range.cheapest),
            is_canonical: matches!(order, Order::Exact | Order::Breadth)
                && range.sums_are_sharp(shape.cells()),
            travel,
        };
        CellSpace { shape, spread: range.spread(), stepper }
    }
}

impl Stepper for Steps<'_> {
    #[inline(always)]
    fn expand(
        &self,
        cells: &mut Cells,
        (id, cost): (Id, f64),
        mut improved: impl FnMut(Id, &Point, f64) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let (cell, point) = (id as usize, cells.shape.point(id as usize));
        let (kind, exits) = (self.stagger.kind_of(point), self.exits[cell]);
        let Onward { always, turns } = ONWARD[kind][cells.arrival(id).index()];
        let borders = self.ground.borders.get(cell).copied().unwrap_or(Directions::NONE);
        let alike = exits.without(borders).kept_if(self.is_canonical);
        let turn = |(turn, beside): (Directions, Directions)| turn.kept_if(!alike.meets(beside));
        let moves = (always | turn(turns[0]) | turn(turns[1])) & exits;

        let own_step =
            self.ground.costs.get(cell).map_or(self.uniform_step, |&cost| round_step(cost));
        // Mostly the only move is straight on. A branch lets the processor assume so.
        if moves == always
            && !borders.meets(moves)
            && let Some(ahead) = cells.arrival(id).direction().and(moves.iter().next())
        {
            return relax(cells, (cell, point), ahead, cost + own_step, &mut improved);
        }
        let step = |to: Direction, cells: &Cells| match borders.has(to)
            && self.travel == Travel::Forward
        {
            true => round_step(self.ground.costs[cells.shape.neighbor(cell, to)]),
            false => own_step,
        };
        // Queued last, a canonical path's first direction wins ties, and open ground is crossed in one line.
        let [first, _, second, _, third, _] = Stagger::RINGS[kind];
        for to in moves.iter_ending_with(Directions::of(first).with(second).with(third)) {
            relax(cells, (cell, point), to, cost + step(to, cells), &mut improved)?;
        }
        Ok(())
    }

    #[inline]
    fn exits(&self, cell: usize) -> Option<Directions> {
        Some(self.exits[cell])
    }

    #[inline]
    fn step_range(&self) -> Option<(f64, f64)> {
        Some((round_step(self.range.cheapest), round_step(self.range.dearest)))
    }

    #[inline]
    fn trace(&self, cells: &Cells, end: Id, nodes: &mut Vec<Point>) {
        let first = nodes.len();
        nodes.extend(cells.ancestry(end).map(|id| cells.shape.point(id as usize)));
        self.hexes.straighten(&mut nodes[first..]);
    }
}
