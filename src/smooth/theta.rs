//! Theta*: A* in which a node's predecessor may be any node in sight.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::cell::RefCell;
use core::f64::consts::FRAC_1_SQRT_2;

use super::shorten::pull;
use crate::graph::{GraphSpace, Scale, Space, with_scratch};
use crate::grid::geometry::bend;
use crate::grid::search::{Landings, Scanner, jump_spread};
use crate::grid::{Arrival, Directions};
use crate::memory::{Id, Order, Store, Table};
use crate::plane::distance;
use crate::search::{Explored, ToGoal, check_ends, less_toll};
use crate::{Grid, Path, Point, SearchError};

/// Finds a path of straight lines at any angle. Its nodes are the turning points.
///
/// Its cost is that of the ground under each line. Measured so, no path of single steps is
/// cheaper; but another any-angle path may be, so its `bound()` is infinite.
///
/// ```
/// let path = starpath::theta_star(&starpath::Grid::new(9, 9)?, (0, 0), (8, 6))?;
/// assert_eq!((path.nodes(), path.cost()), (&[(0, 0), (8, 6)][..], 10.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn theta_star(grid: &Grid, start: Point, goal: Point) -> Result<Path<Point, f64>, SearchError> {
    check_ends(grid, &start, &goal)?;
    let cheapest = grid.cost_range().cheapest;
    let is_unbeatable = |&cost: &f64| cost <= distance(start, goal) * cheapest * (1.0 + 1e-12);
    let (mut nodes, expanded) = match grid.segment_cost(start, goal).filter(is_unbeatable) {
        Some(_) => (Vec::from([start, goal]), usize::from(start != goal)),
        None if !grid.is_reachable(start, goal) => return Err(SearchError::NoPath { expanded: 0 }),
        None => search(grid, start, goal)?,
    };
    nodes.dedup();
    let cost = nodes
        .windows(2)
        .filter_map(|leg| grid.segment_cost(leg[0], leg[1]))
        .fold(0.0, |sum, leg| sum + leg);
    Ok(Path { bound: f64::INFINITY, ..Path::exact(nodes, cost, expanded) })
}

fn search(grid: &Grid, start: Point, goal: Point) -> Result<(Vec<Point>, usize), SearchError> {
    let cheapest = grid.cost_range().cheapest;
    // On even ground a taut path bends only at corners, so those are the only nodes needed.
    let jumps = (grid.is_uniform() && grid.favours_jumps())
        .then(|| (Scanner::new(grid), RefCell::default()));
    let space = Sightlines { grid, goal, cheapest, jumps };
    let toll = toll(grid, goal);
    let priority = |&node: &Point, &goal: &Point, cost: f64| match node == goal && toll > 0.0 {
        true => Ok(less_toll(cost, toll)),
        false => Ok(cost + distance(node, goal) * cheapest),
    };
    with_scratch(grid, |scratch| {
        // A line from a later node may be cheaper than the one by which a node closed.
        let Explored { store: table, end, expanded } = scratch.explore(
            &space,
            Order::Inflated,
            &[start][..],
            &mut ToGoal { goal, priority },
        )?;
        let mut bends = Vec::new();
        space.trace(table, end.ok_or(SearchError::NoPath { expanded })?, &mut bends);
        let mut nodes = Vec::from([start]);
        for leg in bends.windows(2).rev() {
            // A jump may have gone round a wall that its straight line would meet.
            if !grid.has_line_of_sight(leg[1], leg[0]) {
                nodes.push(bend(grid.moves(), leg[1], leg[0]));
            }
            nodes.push(leg[0]);
        }
        Ok((pull(grid, &nodes), expanded))
    })
}

/// The least that any line pays inside the goal's cell, beyond the price of the cheapest ground.
fn toll(grid: &Grid, goal: Point) -> f64 {
    let cell = grid.shape.cell(goal);
    // With all four sides walled, a line comes in through a corner.
    let has_open_side = grid.exits(cell).meets(Directions::STRAIGHT);
    let length = if has_open_side { 0.5 } else { FRAC_1_SQRT_2 };
    length * (grid.cell_cost(cell) - grid.cost_range().cheapest)
}

struct Sightlines<'a> {
    grid: &'a Grid,
    goal: Point,
    cheapest: f64,
    jumps: Option<(Scanner<'a, false>, RefCell<Landings>)>,
}

/// A node that a line may start from.
#[derive(Clone, Copy)]
struct Origin {
    id: Id,
    point: Point,
    cost: f64,
}

impl Sightlines<'_> {
    /// Offers `to` the line from each origin, and then `detour`, a cost by way of the last.
    #[inline(always)]
    fn offer(
        &self,
        table: &mut Table<Point, f64>,
        origins: &[Origin],
        to: Point,
        detour: Option<f64>,
    ) -> Option<(Id, f64)> {
        let id = table.meet(to, Some(self.grid.shape.cell(to)));
        if table.is_closed(id) {
            return None;
        }
        let mut is_improved = false;
        for origin in origins {
            // Drawing the line is the slow part, so first see whether it could win at all.
            if origin.cost + distance(origin.point, to) * self.cheapest < table.cost(id)
                && table.parent(id) != Some(origin.id)
                && let Some(cost) = self.grid.segment_cost(to, origin.point)
            {
                is_improved |= table.offer(origin.id, id, origin.cost + cost);
            }
        }
        if let Some((cost, origin)) = detour.zip(origins.last()) {
            is_improved |= table.offer(origin.id, id, cost);
        }
        is_improved.then(|| (id, table.cost(id)))
    }
}

impl Space for Sightlines<'_> {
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
        let (cell, longest_lead) = (shape.cell(point), 8 + table.reached().len() as i32);
        let mut offer = |to: Point, detour| match self.offer(table, &origins, to, detour) {
            Some((next, cost)) => improved(next, &to, cost),
            None => Ok(()),
        };
        let Some((scanner, landings)) = &self.jumps else {
            return self.grid.exits(cell).iter().try_for_each(|to| offer(to.step(point), None));
        };
        let (mut landings, fan) = (landings.borrow_mut(), scanner.fan_after(Arrival::START, cell));
        scanner.scan((cell, cost), fan, (self.goal, longest_lead), |_, _| true, &mut landings);
        landings
            .take()
            .iter()
            .try_for_each(|end| offer(shape.point(end.cell as usize), Some(end.cost)))
    }

    fn scale(&self) -> Scale {
        Scale::of_spread(if self.jumps.is_some() {
            jump_spread(self.cheapest)
        } else {
            self.grid.cost_range().spread() / 4.0
        })
    }
}

impl GraphSpace for Sightlines<'_> {
    fn id(&self, table: &mut Self::Store, &point: &Point) -> Id {
        table.meet(point, Some(self.grid.shape.cell(point)))
    }

    fn find(&self, table: &Self::Store, point: &Point) -> Option<Id> {
        table.find(point, self.grid.shape.checked_cell(*point))
    }
}
