//! Watching for goals that lie along a scan's way.
//!
//! A scan itself stops in line with one cell, which is all that a single goal needs. With many, it
//! heads for the nearest cell of their bounding box, and a lookout checks each run that it passes
//! through their rows and columns. Any goal ends the search, so only the cheapest need be kept.

use super::scan::Landing;
use super::table::JumpTable;
use crate::grid::search::goal_lines::GoalLines;
use crate::grid::{Arrival, Direction, Shape};
use crate::plane::Point;

/// A straight line of steps that each cost the same.
#[derive(Clone, Copy)]
pub struct Ray {
    pub origin: Point,
    /// The cost of the origin.
    pub cost: f64,
    pub direction: Direction,
    /// The costs of a straight and a diagonal step.
    pub steps: [f64; 2],
}

impl Ray {
    #[inline(always)]
    fn after(&self, count: i32) -> (Point, f64) {
        let ((x, y), (dx, dy)) = (self.origin, self.direction.offset());
        (
            (x + dx * count, y + dy * count),
            self.cost + f64::from(count) * self.direction.pick(&self.steps),
        )
    }
}

pub trait Lookout {
    /// Looks along a run.
    #[inline(always)]
    fn run(&mut self, _run: Ray) {}

    /// Looks along the runs that take either of `branches` from a lead's first `count` cells.
    #[inline(always)]
    fn lead(&mut self, _lead: Ray, _count: i32, _branches: [Direction; 2]) {}
}

/// The lookout of a scan that has one goal.
pub struct NoLookout;

impl Lookout for NoLookout {}

pub struct GoalLookout<'a> {
    pub goals: &'a GoalLines,
    pub shape: &'a Shape,
    pub table: &'a JumpTable,
    pub cheapest: Option<Landing>,
}

impl GoalLookout<'_> {
    /// `arrival` is how the run's origin was reached, in case that is a goal itself.
    #[inline]
    fn look(&mut self, run: Ray, arrival: Direction) {
        let Some(steps) = self.goals.steps_to_goal(run.origin, run.direction) else { return };
        let (goal, cost) = run.after(steps);
        if steps <= self.table.run(self.shape.cell(run.origin), run.direction).length()
            && self.cheapest.is_none_or(|cheapest| cost < cheapest.cost)
        {
            let arrival = Arrival::by(if steps == 0 { arrival } else { run.direction });
            self.cheapest = Some(Landing { cell: self.shape.cell(goal) as u32, arrival, cost });
        }
    }
}

impl Lookout for GoalLookout<'_> {
    #[inline(always)]
    fn run(&mut self, run: Ray) {
        self.look(run, run.direction);
    }

    #[inline(always)]
    fn lead(&mut self, lead: Ray, count: i32, branches: [Direction; 2]) {
        let (bounds, (x, y), (dx, dy)) = (self.goals.bounds, lead.origin, lead.direction.offset());
        for branch in branches {
            // The lead crosses one of the branch's rows, or columns, with each step.
            let (first, last, here, pace) = match branch.offset() {
                (_, 0) => (bounds.first.1, bounds.last.1, y, dy),
                _ => (bounds.first.0, bounds.last.0, x, dx),
            };
            let (to_first, to_last) = ((first - here) * pace, (last - here) * pace);
            for steps in to_first.min(to_last).max(1)..to_first.max(to_last).min(count) + 1 {
                let (origin, cost) = lead.after(steps);
                self.look(Ray { origin, cost, direction: branch, ..lead }, lead.direction);
            }
        }
    }
}
