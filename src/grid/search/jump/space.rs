//! A grid as a graph of jump points.

use alloc::vec::Vec;
use core::cell::RefCell;

use super::border;
use super::scan::{Landing, Landings, Scanner};
use crate::grid::geometry::{STROKE, trace_leg};
use crate::grid::search::{CellSpace, Cells, Stepper};
use crate::lattice::Word;
use crate::memory::{Id, Store};
use crate::{Grid, Point, SearchError};

/// A lead away from the goal may take this many steps for each cell that the search has reached,
/// and a couple more. Without a limit, a short query would scan to the edges of an open map.
const LEAD_STEPS_PER_CELL: i32 = 4;

/// The most room that a path is given in advance. On terrain its cost says little of its length.
const MOST_RESERVED: f64 = 4096.0;

/// The range of priorities that the open list should expect of jumps: those of a jump of 32 cells
/// away from the goal. Widths from a quarter to four times this were no quicker on the suite.
#[inline]
pub fn jump_spread(cheapest: f64) -> f64 {
    64.0 * cheapest
}

pub struct Jumps<'a, const TERRAIN: bool> {
    scanner: Scanner<'a, TERRAIN>,
    goal: Point,
    cheapest: f64,
    /// The cost from which sums may round.
    exact_below: f64,
    landings: RefCell<Landings>,
}

impl<'a, const TERRAIN: bool> Jumps<'a, TERRAIN> {
    #[inline]
    pub fn space(grid: &'a Grid, goal: Point) -> CellSpace<Self> {
        let (cheapest, landings) = (grid.cost_range().cheapest, RefCell::default());
        let exact_below = grid.cost_range().exact_below();
        let stepper = Self { scanner: Scanner::new(grid), goal, cheapest, exact_below, landings };
        CellSpace { shape: grid.shape, spread: jump_spread(cheapest), stepper }
    }
}

impl<const TERRAIN: bool> Stepper for Jumps<'_, TERRAIN> {
    #[inline(always)]
    fn expand(
        &self,
        cells: &mut Cells,
        (id, cost): (Id, f64),
        mut improved: impl FnMut(Id, &Point, f64) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let (scanner, from, words) = (&self.scanner, (id as usize, cost), &cells.words[..]);
        let mut landings = self.landings.borrow_mut();
        if TERRAIN && cost >= self.exact_below {
            // Pruning lets one of two equal paths stand for both. Once sums round, each can seem
            // the dearer from where it is judged, and both be dropped. So nothing is pruned here.
            scanner.single_steps(from, &mut landings);
        } else {
            let fan = match scanner.is_border(from.0) {
                true => border::fan(scanner, cells, from, self.exact_below),
                false => scanner.fan_after(cells.arrival(id), from.0),
            };
            let longest_lead = 2 + cells.len() as i32 * LEAD_STEPS_PER_CELL;
            let improves = |cell: usize, cost| Word(words[cell]).is_beaten_by(cost) == 1;
            scanner.scan(from, fan, (self.goal, longest_lead), improves, &mut landings);
        }
        for &Landing { cell, arrival, cost } in landings.take() {
            if cells.offer(cell as usize, cost, arrival) {
                cells.jumps.push((id, cell));
                improved(cell, &scanner.shape.point(cell as usize), cost)?;
            }
        }
        Ok(())
    }

    /// A cell's last jump comes before any from it, so one pass backwards finds the whole path.
    fn trace(&self, cells: &Cells, mut end: Id, nodes: &mut Vec<Point>) {
        let point = |id: Id| cells.shape.point(id as usize);
        nodes.reserve((cells.cost(end) / self.cheapest).min(MOST_RESERVED) as usize + STROKE + 1);
        nodes.push(point(end));
        for &(from, to) in cells.jumps.iter().rev() {
            if to == end {
                trace_leg(self.scanner.moves, point(from), point(to), nodes);
                end = from;
            }
        }
    }
}
