//! Theta*: A* in which a node's predecessor may be any node in sight.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::cell::RefCell;
use core::f64::consts::FRAC_1_SQRT_2;

use super::ROUNDING_MARGIN;
use super::shorten::pull_string;
use crate::graph::{Geometry, GraphSpace, Scale, Space, Travel, with_scratch};
use crate::grid::geometry::bend;
use crate::grid::search::{EVEN, Fan, Landings, NoLookout, Scanner, jump_spread};
use crate::grid::{Arrival, Directions};
use crate::internal::Internal;
use crate::memory::{Id, Order, Store, Table};
use crate::plane::{Metric, distance};
use crate::search::{Explored, ToGoal, check_ends, less_toll};
use crate::{Graph, Grid, Path, Point, SearchError};

/// A diagonal scan stops after this many steps, and one more for each node reached so far. It goes
/// on if the cell where it stopped is expanded, so a short search never scans a whole open map.
/// The number is a small round one; what matters is that the limit grows with the search.
const LEAST_LEAD_STEPS: i32 = 8;

/// The open list's buckets are this many times narrower than for A* on the same grid. Lines at any
/// angle and a Euclidean estimate give many more distinct priorities than steps do. It is a round
/// number, which affects speed alone.
const BUCKET_NARROWING: f64 = 4.0;

/// Finds a path of straight lines at any angle. Its nodes are the turning points, and the ends of
/// any links that it takes.
///
/// Its cost is that of the ground under each line. Measured so, no path of single steps is
/// cheaper; but another any-angle path may be, so its `bound()` is infinite.
///
/// ```
/// let path = starpath::theta_star(&starpath::Grid::new(9, 9)?, (0, 0), (8, 6))?;
/// assert_eq!((path.nodes(), path.cost()), (&[(0, 0), (8, 6)][..], 10.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`SearchError::NoPath`] if the goal cannot be reached. An end that is a wall or lies outside
/// the grid is refused as by [`find_path`](crate::find_path).
#[doc(alias = "Theta*", alias = "any-angle")]
pub fn theta_star(grid: &Grid, start: Point, goal: Point) -> Result<Path<Point, f64>, SearchError> {
    check_ends(grid, &start, &goal)?;
    let metric = Metric::euclidean(grid.cost_range().cheapest);
    let compass = grid.geometry(Travel::Forward, Internal).compass(metric, &goal);
    let estimate =
        |from| compass.as_ref().map_or_else(|| metric.between(from, goal), |c| c.estimate(from));
    let is_unbeatable = |&cost: &f64| cost <= estimate(start) * ROUNDING_MARGIN;
    let (mut nodes, expanded) = match leg_cost(grid, start, goal).filter(is_unbeatable) {
        Some(_) => (Vec::from([start, goal]), usize::from(start != goal)),
        None if !grid.is_reachable(start, goal) => return Err(SearchError::NoPath { expanded: 0 }),
        None => search(grid, start, goal, estimate)?,
    };
    nodes.dedup();
    let cost = nodes
        .windows(2)
        .filter_map(|leg| leg_cost(grid, leg[0], leg[1]))
        .fold(0.0, |sum, leg| sum + leg);
    Ok(Path { bound: f64::INFINITY, ..Path::exact(nodes, cost, expanded) })
}

/// The cost of going straight from one free cell to another, or by the link between them.
fn leg_cost(grid: &Grid, from: Point, to: Point) -> Option<f64> {
    if grid.takes_link(from, to) { grid.link_cost(from, to) } else { grid.segment_cost(from, to) }
}

/// The turning points of a path, and the number of nodes expanded.
fn search(
    grid: &Grid,
    start: Point,
    goal: Point,
    estimate: impl Fn(Point) -> f64,
) -> Result<(Vec<Point>, usize), SearchError> {
    let cheapest = grid.cost_range().cheapest;
    // On even ground a taut path bends only at corners, so those are the only nodes needed.
    let jumps = (grid.is_uniform() && grid.topology().is_none() && grid.favours_jumps())
        .then(|| JumpPoints { scanner: Scanner::new(grid), landings: RefCell::default() });
    let space = AnyAngleSpace { grid, goal, cheapest, jumps };
    let toll = toll(grid, goal);
    // Every path pays the toll, but no estimate includes it. Taking it off the goal's priority
    // spares the search from expanding all the nodes that only seem cheaper for that reason.
    let priority = |&node: &Point, &goal: &Point, cost: f64| match node == goal && toll > 0.0 {
        true => Ok(less_toll(cost, toll)),
        false => Ok(cost + estimate(node)),
    };
    with_scratch(grid, |scratch| {
        // A line from a later node may be cheaper than the one by which a node closed, so the
        // order is not exact. As usual in Theta*, a closed node is not reopened.
        let Explored { store: table, end, expanded } = scratch.explore(
            &space,
            Order::Inflated,
            &[start][..],
            &mut ToGoal { goal, priority },
        )?;
        let mut backwards = Vec::new();
        space.trace(table, end.ok_or(SearchError::NoPath { expanded })?, &mut backwards);
        let waypoints = waypoints(grid, start, &backwards);
        let taut = grid.sections(&waypoints).flat_map(|section| pull_string(grid, section));
        Ok((taut.collect(), expanded))
    })
}

/// Waypoints that are each in sight of the last, from the nodes of a path listed goal first.
fn waypoints(grid: &Grid, start: Point, backwards: &[Point]) -> Vec<Point> {
    let mut waypoints = Vec::from([start]);
    for pair in backwards.windows(2).rev() {
        let (from, to) = (pair[1], pair[0]);
        // A jump may turn once, and so pass a wall that the straight line between its ends meets.
        if !grid.has_line_of_sight(from, to) && !grid.takes_link(from, to) {
            waypoints.push(bend(grid.moves(), from, to));
        }
        waypoints.push(to);
    }
    waypoints
}

/// The least that any line pays inside the goal's cell, beyond the price of the cheapest ground.
fn toll(grid: &Grid, goal: Point) -> f64 {
    let cell = grid.shape.cell(goal);
    if grid.has_link_at(goal) {
        return 0.0;
    }
    // The centre is half a cell from a side. With all four sides walled, a line must come in
    // through a corner, which is half a diagonal away.
    let has_open_side = grid.legal_entries(cell).meets(Directions::STRAIGHT);
    let length = if has_open_side { 0.5 } else { FRAC_1_SQRT_2 };
    length * (grid.cell_cost(cell) - grid.cost_range().cheapest)
}

/// The grid as Theta* sees it: a successor may take the expanded node's parent as its own.
struct AnyAngleSpace<'a> {
    grid: &'a Grid,
    goal: Point,
    cheapest: f64,
    /// With this, a node's successors are jump points. Without it, they are its neighbours.
    jumps: Option<JumpPoints<'a>>,
}

/// A scanner for jump points, and the buffer that it fills.
struct JumpPoints<'a> {
    scanner: Scanner<'a, EVEN>,
    landings: RefCell<Landings>,
}

/// A node that a line may start from.
#[derive(Clone, Copy)]
struct Origin {
    id: Id,
    point: Point,
    cost: f64,
}

impl AnyAngleSpace<'_> {
    /// Theta*'s `UpdateVertex`. Gives the id and new cost of `to`, if it was improved.
    ///
    /// `origins` are the parent of the expanded node, and then that node. The line from each is
    /// tried, since on terrain either may be the cheaper. If a jump or a link led to `to`,
    /// `by_jump` is the
    /// cost that way, which holds even where a wall blocks both lines.
    #[inline(always)]
    fn relax(
        &self,
        table: &mut Table<Point, f64>,
        origins: &[Origin; 2],
        to: Point,
        by_jump: Option<f64>,
    ) -> Option<(Id, f64)> {
        let id = table.meet(to, Some(self.grid.shape.cell(to)));
        if table.is_closed(id) {
            return None;
        }
        let mut is_improved = false;
        for origin in origins {
            // Testing line of sight is the slow part, so first see whether the line could win.
            if origin.cost + distance(origin.point, to) * self.cheapest < table.cost(id)
                && table.parent(id) != Some(origin.id)
                && let Some(cost) = self.grid.segment_cost(origin.point, to)
                && !self.grid.takes_link(origin.point, to)
            {
                is_improved |= table.offer(origin.id, id, origin.cost + cost);
            }
        }
        if let Some(cost) = by_jump {
            is_improved |= table.offer(origins[1].id, id, cost);
        }
        is_improved.then(|| (id, table.cost(id)))
    }
}

impl Space for AnyAngleSpace<'_> {
    type Node = Point;
    type Cost = f64;
    type Store = Table<Point, f64>;

    fn reset(&self, table: &mut Self::Store, order: Order) {
        table.reset(order, None);
    }

    #[inline(always)]
    fn expand(
        &self,
        table: &mut Self::Store,
        (id, cost): (Id, f64),
        mut improved: impl FnMut(Id, &Point, f64) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let origin = |id| Origin { id, point: *table.node(id).borrow(), cost: table.cost(id) };
        let origins = [origin(table.parent(id).unwrap_or(id)), origin(id)];
        let (shape, point) = (&self.grid.shape, origins[1].point);
        let cell = shape.cell(point);
        let longest_lead = LEAST_LEAD_STEPS + table.reached().len() as i32;
        let mut offer = |to: Point, by_jump| match self.relax(table, &origins, to, by_jump) {
            Some((next, cost)) => improved(next, &to, cost),
            None => Ok(()),
        };
        let Some(JumpPoints { scanner, landings }) = &self.jumps else {
            if self.grid.marks(cell).has_link() {
                let links = self.grid.open_links(point, Travel::Forward);
                let mut taken = links.filter(|&(to, _)| self.grid.takes_link(point, to));
                taken.try_for_each(|(to, link)| offer(to, Some(cost + link)))?;
            }
            return self.grid.exits(cell).iter().try_for_each(|to| offer(to.step(point), None));
        };
        // A line may arrive at any angle, so no direction can be pruned: scan as from a start.
        let (mut landings, fan) =
            (landings.borrow_mut(), Fan::of(scanner.moves_after(Arrival::START, cell)));
        scanner.scan(
            (cell, cost),
            fan,
            (self.goal, longest_lead),
            |_, _| true,
            &mut landings,
            &mut NoLookout,
        );
        landings
            .take()
            .iter()
            .try_for_each(|end| offer(shape.point(end.cell as usize), Some(end.cost)))
    }

    fn scale(&self) -> Scale {
        Scale::of_spread(if self.jumps.is_some() {
            jump_spread(self.cheapest)
        } else {
            self.grid.cost_range().spread() / BUCKET_NARROWING
        })
    }
}

impl GraphSpace for AnyAngleSpace<'_> {
    fn id(&self, table: &mut Self::Store, &point: &Point) -> Id {
        table.meet(point, Some(self.grid.shape.cell(point)))
    }

    fn find(&self, table: &Self::Store, point: &Point) -> Option<Id> {
        table.find(point, self.grid.shape.checked_cell(*point))
    }
}
