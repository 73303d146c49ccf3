//! Any-angle paths over ground that all costs the same.
//!
//! A shortest path in steps, pulled taut, is nearly the shortest at any angle. It falls short where
//! steps favour the wrong side of an obstacle. So each fairly straight stretch of it is searched
//! again by Theta*. That search need only rival the stretch, which confines it to a thin ellipse,
//! and it is free to miss a way.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::cell::RefCell;

use crate::graph::{GraphSpace, Scale, Space, with_scratch};
use crate::grid::search::{ANY, Fan, Landings, NoLookout, Scanner, jump_spread};
use crate::grid::{Arrival, Direction, Directions};
use crate::memory::{Id, Order, Store, Table};
use crate::plane::distance;
use crate::search::{ToGoal, trace};
use crate::smooth::shorten::{pull_string, short_cut};
use crate::{Grid, Point, SearchError};

/// A stretch has at most this many lines, and is at most this many times as long as the straight
/// way between its ends. On the suite, longer ones take more time and give no shorter paths.
const MOST_LINES: usize = 12;
const MOST_DETOUR: f64 = 1.1;

/// A stretch that is within this factor of the straight way has too little to gain.
const LEAST_DETOUR: f64 = 1.002;

/// The search may find a way this many times as long as the stretch, since it is not yet taut.
const SLACK: f64 = 1.02;

/// A diagonal scan stops after this many steps, and one more for each node reached so far. It goes
/// on if the cell where it stopped is expanded, so a short search never scans a whole open map.
/// The number is a small round one; what matters is that the limit grows with the search.
const LEAST_LEAD_STEPS: i32 = 8;

/// Takes whatever short cuts can be found in a taut path that has no links. Adds to `expanded`.
#[inline]
pub fn take_short_cuts(grid: &Grid, mut points: Vec<Point>, expanded: &mut usize) -> Vec<Point> {
    let (mut first, mut is_changed) = (0, false);
    while first + 2 < points.len() {
        let mut stretch = stretch_at_start(&points[first..]).len();
        if let Some(shorter) = rival(grid, &points[first..][..stretch], expanded) {
            let replaced = first..first + core::mem::replace(&mut stretch, shorter.len());
            points.splice(replaced, shorter);
            is_changed = true;
        }
        // Stretches overlap by a line, so that the bend at the end of one is inside the next.
        first += (stretch - 2).max(1);
    }
    if is_changed { pull_string(grid, &points) } else { points }
}

fn length(points: &[Point]) -> f64 {
    points.windows(2).map(|line| distance(line[0], line[1])).sum()
}

fn stretch_at_start(points: &[Point]) -> &[Point] {
    let (mut longest, mut length) = (1, 0.0);
    for last in 1..points.len().min(MOST_LINES + 1) {
        length += distance(points[last - 1], points[last]);
        if length <= MOST_DETOUR * distance(points[0], points[last]) {
            longest = last;
        }
    }
    &points[..=longest]
}

/// A shorter way between the ends of a stretch, if one is found.
#[inline]
fn rival(grid: &Grid, stretch: &[Point], expanded: &mut usize) -> Option<Vec<Point>> {
    let (start, goal, to_beat) = (stretch[0], stretch[stretch.len() - 1], length(stretch));
    if to_beat <= LEAST_DETOUR * distance(start, goal) {
        return None;
    }
    let jumps = grid.favours_jumps().then(|| (Scanner::new(grid), RefCell::default()));
    let (space, mut points) = (Lines { grid, goal, limit: SLACK * to_beat, jumps }, Vec::new());
    let priority = |&node: &Point, &goal: &Point, length| Ok(length + distance(node, goal));
    with_scratch(grid, |scratch| {
        // A line from a later node may be shorter than the one by which a node closed, so the
        // order is not exact. As usual in Theta*, a closed node is not reopened.
        let aim = &mut ToGoal { goal, priority };
        let search = scratch.explore(&space, Order::Inflated, &[start][..], aim).ok()?;
        *expanded += search.expanded;
        search.end.map(|end| trace(&space, search.store, end, &mut points))
    })?;
    Some(pull_string(grid, &points)).filter(|taut| length(taut) < to_beat)
}

/// The grid as Theta* sees it: a successor may take the expanded node's parent as its own.
struct Lines<'a> {
    grid: &'a Grid,
    goal: Point,
    /// No path may be as long as this.
    limit: f64,
    /// With these, a node's successors are jump points. Without, they are its neighbours.
    jumps: Option<(Scanner<'a, ANY>, RefCell<Landings>)>,
}

impl Lines<'_> {
    /// Theta*'s `UpdateVertex`. Gives the id and the new length of `to`, if a line from one of the
    /// `origins` improves it. The first of those must be the better if both are in sight.
    #[inline(always)]
    fn relax(
        &self,
        table: &mut Table<Point, f64>,
        origins: [Id; 2],
        to: Point,
    ) -> Option<(Id, f64)> {
        let id = table.meet(to, Some(self.grid.shape.cell(to)));
        if table.is_closed(id) {
            return None;
        }
        let to_beat = table.cost(id).min(self.limit - distance(to, self.goal));
        for origin in origins {
            let from = *table.node(origin).borrow();
            // Testing line of sight is the slow part, so first see whether the line could win.
            let length =
                Some(table.cost(origin) + distance(from, to)).filter(|&length| length < to_beat)?;
            if short_cut(self.grid, from, to, f64::INFINITY).is_some() {
                return table.offer(origin, id, length).then_some((id, length));
            }
        }
        None
    }
}

/// The moves that do not turn back from a line that arrives at `cell` by `offset`.
#[inline(always)]
fn onward_moves(scanner: &Scanner<'_, ANY>, cell: usize, offset: (i32, i32)) -> Directions {
    let after = |arrival| scanner.moves_after(arrival, cell);
    let [across, down, diagonal] = Direction::towards(offset).map(Arrival::by);
    match offset {
        (0, 0) => after(Arrival::START),
        (_, 0) => after(across),
        (0, _) => after(down),
        _ => after(across) | after(down) | after(diagonal),
    }
}

impl Space for Lines<'_> {
    type Node = Point;
    type Cost = f64;
    type Store = Table<Point, f64>;

    #[inline]
    fn reset(&self, table: &mut Self::Store, order: Order) {
        table.reset(order, None);
    }

    #[inline(always)]
    fn expand(
        &self,
        table: &mut Self::Store,
        (id, length): (Id, f64),
        mut improved: impl FnMut(Id, &Point, f64) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let origins = [table.parent(id).unwrap_or(id), id];
        let [parent, point]: [Point; 2] = origins.map(|id| *table.node(id).borrow());
        let (shape, cell) = (&self.grid.shape, self.grid.shape.cell(point));
        let ahead = (self.goal, LEAST_LEAD_STEPS + table.reached().len() as i32);
        let mut offer = |to: Point| match self.relax(table, origins, to) {
            Some((next, length)) => improved(next, &to, length),
            None => Ok(()),
        };
        let Some((scanner, landings)) = &self.jumps else {
            return self.grid.exits(cell).iter().try_for_each(|to| offer(to.step(point)));
        };
        let fan = Fan::of(onward_moves(scanner, cell, (point.0 - parent.0, point.1 - parent.1)));
        let mut landings = landings.borrow_mut();
        scanner.scan((cell, length), fan, ahead, |_, _| true, &mut landings, &mut NoLookout);
        landings.take().iter().try_for_each(|end| offer(shape.point(end.cell as usize)))
    }

    fn scale(&self) -> Scale {
        Scale::of_spread(jump_spread(1.0))
    }
}

impl GraphSpace for Lines<'_> {
    #[inline]
    fn id(&self, table: &mut Self::Store, &point: &Point) -> Id {
        table.meet(point, Some(self.grid.shape.cell(point)))
    }

    #[inline]
    fn find(&self, table: &Self::Store, point: &Point) -> Option<Id> {
        table.find(point, self.grid.shape.checked_cell(*point))
    }
}
