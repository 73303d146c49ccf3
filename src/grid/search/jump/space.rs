//! A grid as a graph of jump points.

use alloc::vec::Vec;
use core::cell::RefCell;

use super::border;
use super::lookout::{GoalLookout, Lookout, NoLookout};
use super::scan::{ANY, EVEN, Fan, Landing, Landings, Scanner};
use crate::graph::Travel;
use crate::grid::Arrival;
use crate::grid::geometry::{STROKE, trace_leg};
use crate::grid::search::{CellSpace, Cells, Stepper, relax_links};
use crate::memory::{Id, Store};
use crate::plane::Area;
use crate::{Grid, Point, SearchError};

/// A lead away from the goal may take this many steps for each cell that the search has reached,
/// and a couple more. Without a limit, a short query would scan to the edges of an open map.
const LEAD_STEPS_PER_CELL: i32 = 4;

/// The most room that a path is given in advance. On terrain its cost says little of its length.
const MOST_RESERVED: f64 = 4096.0;

/// The range of priorities that the open list should expect of jumps: those of a jump of 32 cells
/// away from the goal. It affects speed alone.
#[inline]
pub fn jump_spread(cheapest: f64) -> f64 {
    64.0 * cheapest
}

/// What a search that jumps is heading for.
#[derive(Clone, Copy)]
pub enum Targets<'a> {
    One(Point),
    Many(&'a [Point]),
    Area(&'a Area),
}

/// Jumps on a grid of the kind `GROUND`, towards one goal or, if `MANY`, any [`Targets`].
pub struct Jumps<'a, const GROUND: u8, const MANY: bool> {
    grid: &'a Grid,
    scanner: Scanner<'a, GROUND>,
    targets: Targets<'a>,
    cheapest: f64,
    /// The cost from which the rounding of steps may add up.
    exact_below: f64,
    /// The cost from which a sum may round at all, which a very cheap link lowers.
    ties_below: f64,
    landings: RefCell<Landings>,
}

impl<'a, const GROUND: u8, const MANY: bool> Jumps<'a, GROUND, MANY> {
    #[inline]
    pub fn space(grid: &'a Grid, targets: Targets<'a>) -> CellSpace<Self> {
        let range = grid.cost_range();
        let stepper = Self {
            grid,
            scanner: Scanner::new(grid),
            targets,
            cheapest: range.cheapest,
            exact_below: range.exact_below(),
            ties_below: grid
                .link_summary()
                .map_or(range, |links| links.costs.join(range))
                .exact_below(),
            landings: RefCell::default(),
        };
        CellSpace { shape: grid.shape, spread: jump_spread(range.cheapest), stepper }
    }

    /// Collects the landings from a closed cell, heading for `goal`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scan(
        &self,
        cells: &Cells,
        (id, cost): (Id, f64),
        goal: Point,
        landings: &mut Landings,
        lookout: &mut impl Lookout,
    ) {
        let (scanner, from) = (&self.scanner, (id as usize, cost));
        if GROUND != EVEN && cost >= self.exact_below {
            // Pruning lets one of two equal paths stand for both. Once sums round, each can seem
            // the dearer from where it is judged, and both be dropped. So nothing is pruned here.
            return scanner.single_steps(from, landings);
        }
        let fan = match (scanner.is_border(from.0), scanner.marks(from.0).is_near_barrier()) {
            (true, false) => border::fan(scanner, cells, from, self.ties_below),
            (true, true) => Fan::of(scanner.moves_after(Arrival::START, from.0)),
            (false, _) => Fan::of(scanner.moves_after(cells.arrival(id), from.0)),
        };
        let longest_lead = 2 + cells.len() as i32 * LEAD_STEPS_PER_CELL;
        let improves = |cell: usize, cost| cells.word(cell).is_beaten_by(cost) == 1;
        scanner.scan(from, fan, (goal, longest_lead), improves, landings, lookout);
    }
}

impl<const GROUND: u8, const MANY: bool> Stepper for Jumps<'_, GROUND, MANY> {
    #[inline]
    fn prepare(&self, cells: &mut Cells) {
        match self.targets {
            Targets::One(_) => {}
            Targets::Many(goals) => cells.notes.goal_lines.set_points(goals),
            Targets::Area(area) => cells.notes.goal_lines.set_area(area, self.grid.shape.bounds()),
        }
    }

    #[inline(always)]
    fn expand(
        &self,
        cells: &mut Cells,
        closed @ (id, _): (Id, f64),
        mut improved: impl FnMut(Id, &Point, f64) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let Scanner { ref shape, table, .. } = self.scanner;
        let mut landings = self.landings.borrow_mut();
        if MANY {
            let mut lookout =
                GoalLookout { goals: &cells.notes.goal_lines, shape, table, cheapest: None };
            let nearest = cells.notes.goal_lines.bounds.nearest(shape.point(id as usize));
            self.scan(cells, closed, nearest, &mut landings, &mut lookout);
            lookout.cheapest.into_iter().for_each(|goal| landings.push(goal));
        } else if let Targets::One(goal) = self.targets {
            self.scan(cells, closed, goal, &mut landings, &mut NoLookout);
        }
        for &Landing { cell, arrival, cost } in landings.take() {
            if cells.offer(cell as usize, cost, arrival) {
                cells.notes.jumps.push((id, cell));
                improved(cell, &shape.point(cell as usize), cost)?;
            }
        }
        if self.scanner.marks(id as usize).has_link() {
            let links = self.grid.gather_links(shape.point(id as usize), Travel::Forward);
            relax_links(cells, closed, links, &mut improved)?;
        }
        Ok(())
    }

    /// A cell's last jump comes before any from it, so one pass backwards finds the whole path.
    fn trace(&self, cells: &Cells, end: Id, nodes: &mut Vec<Point>) {
        let point = |id: Id| cells.shape.point(id as usize);
        let back_along_links = |mut id: Id, nodes: &mut Vec<Point>| {
            while GROUND == ANY
                && cells.arrival(id) == Arrival::LINK
                && let Some(parent) = cells.parent(id)
            {
                nodes.push(point(parent));
                id = parent;
            }
            id
        };
        nodes.reserve((cells.cost(end) / self.cheapest).min(MOST_RESERVED) as usize + STROKE + 1);
        nodes.push(point(end));
        let mut end = back_along_links(end, nodes);
        for &(from, to) in cells.notes.jumps.iter().rev() {
            if to == end {
                trace_leg(self.scanner.moves, point(from), point(to), nodes);
                end = back_along_links(from, nodes);
            }
        }
    }
}
