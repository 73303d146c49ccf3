//! A grid as a graph of jump points.

use alloc::vec::Vec;
use core::cell::RefCell;

use super::border;
use super::scan::{Landing, Landings, Scanner};
use crate::SearchError;
use crate::grid::cell_space::{CellSpace, Stepper};
use crate::grid::cells::{Cells, Word};
use crate::grid::{Grid, Point, STROKE, trace_leg};
use crate::memory::{Id, Store};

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
        CellSpace { shape: grid.shape, spread: cheapest * 64.0, stepper }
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
                false => scanner.fan_after(Word(words[from.0]).arrival(), from.0),
            };
            // Leads grow with the search, or a short query would scan to an open map's edges.
            let patience = 2 + cells.len() as i32 * 4;
            let improves = |cell: usize, cost| Word::of(cost).0 > words[cell];
            scanner.scan(from, fan, (self.goal, patience), improves, &mut landings);
        }
        for &Landing { cell, arrival, cost } in landings.take() {
            if cells.offer(cell as usize, cost, arrival as usize) {
                cells.jumps.push((id, cell));
                improved(cell, &scanner.shape.point(cell as usize), cost)?;
            }
        }
        Ok(())
    }

    /// A cell's last jump comes before any from it, so one pass backwards finds the whole path.
    fn trace(&self, cells: &Cells, mut end: Id, nodes: &mut Vec<Point>) {
        let point = |id: Id| cells.shape.point(id as usize);
        nodes.reserve((cells.cost(end) / self.cheapest).min(4096.0) as usize + STROKE + 1);
        nodes.push(point(end));
        for &(from, to) in cells.jumps.iter().rev() {
            if to == end {
                trace_leg(self.scanner.moves, point(from), point(to), nodes);
                end = from;
            }
        }
    }
}
