//! The *leg* between two cells: the canonical path across open ground, which is two straight lines.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use crate::grid::Direction;
use crate::{Estimate, Grid, Moves, Point};

/// A direction, and how many steps to take in it.
type Line = (Direction, i32);

/// The two lines of the leg from `from` to `to`. Either may have no steps.
#[inline(always)]
fn lines(moves: Moves, from: Point, to: Point) -> [Line; 2] {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let [horizontal, vertical, diagonal] = Direction::towards((dx, dy));
    let (across, down) = (dx.abs(), dy.abs());
    if moves == Moves::Four {
        return [(horizontal, across), (vertical, down)];
    }
    let straight = select_unpredictable(across > down, horizontal, vertical);
    [(diagonal, across.min(down)), (straight, (across - down).abs())]
}

#[inline(always)]
fn end_of((x, y): Point, (direction, steps): Line) -> Point {
    (x + direction.offset().0 * steps, y + direction.offset().1 * steps)
}

/// The direction in which the leg from `from` arrives at `to`, unless they are the same.
#[inline]
pub fn last_step(moves: Moves, from: Point, to: Point) -> Option<Direction> {
    lines(moves, from, to).into_iter().rfind(|line| line.1 > 0).map(|line| line.0)
}

/// How many cells [`trace_leg`] writes at a time, which fills a line of the cache. A list
/// needs this much room to spare.
pub const STROKE: usize = 8;

/// For each direction, the offsets of a stroke's cells.
static STROKES: [[Point; STROKE]; 8] = {
    let (mut strokes, mut entry) = ([[(0, 0); STROKE]; 8], 0);
    while entry < 8 * STROKE {
        let ((dx, dy), steps) =
            (Direction::nth(entry / STROKE).offset(), (entry % STROKE) as i32 + 1);
        strokes[entry / STROKE][entry % STROKE] = (dx * steps, dy * steps);
        entry += 1;
    }
    strokes
};

/// Appends the cells of the leg from `from` to `to` backwards, without `to`.
#[inline]
pub fn trace_leg(moves: Moves, from: Point, to: Point, nodes: &mut Vec<Point>) {
    let [first, second] = lines(moves, from, to);
    trace_line(to, (second.0.opposite(), second.1), nodes);
    trace_line(end_of(from, first), (first.0.opposite(), first.1), nodes);
}

/// Writing too many cells and taking some back is quicker than a loop whose length the
/// processor cannot guess.
#[inline(always)]
fn trace_line((mut x, mut y): Point, (direction, steps): Line, nodes: &mut Vec<Point>) {
    let (stroke, end) = (&STROKES[direction.index()], nodes.len() + steps as usize);
    loop {
        nodes.extend(stroke.iter().map(|&(dx, dy)| (x + dx, y + dy)));
        if nodes.len() >= end {
            return nodes.truncate(end);
        }
        (x, y) = (x + stroke[STROKE - 1].0, y + stroke[STROKE - 1].1);
    }
}

impl Grid {
    /// As [`cost_if_unhindered`](Self::cost_if_unhindered), and then puts the cells in `nodes`.
    #[inline]
    pub(crate) fn walk_if_unhindered(
        &self,
        start: Point,
        goal: Point,
        nodes: &mut Vec<Point>,
    ) -> Option<f64> {
        let cost = self.cost_if_unhindered(start, goal)?;
        nodes.clear();
        nodes.reserve((start.0.abs_diff(goal.0) + start.1.abs_diff(goal.1)) as usize + STROKE + 1);
        nodes.push(start);
        let [first, second] = lines(self.moves, start, goal);
        trace_line(start, first, nodes);
        trace_line(end_of(start, first), second, nodes);
        Some(cost)
    }

    /// The cost of the leg between two free cells, if it meets no wall and nothing but the
    /// cheapest ground, and no link could be quicker. No path can then beat it.
    #[inline]
    pub(crate) fn cost_if_unhindered(&self, start: Point, goal: Point) -> Option<f64> {
        let (cheapest, mut cell) = (self.cost_range().cheapest, self.shape.cell(start));
        for (direction, steps) in lines(self.moves, start, goal) {
            for _ in 0..steps {
                let is_legal = self.exits[cell].has(direction);
                cell = self.shape.neighbor(cell, direction);
                if !is_legal || self.cell_cost(cell) != cheapest {
                    return None;
                }
            }
        }
        let cost = self.metric().between(start, goal);
        (self.link_summary().is_none()
            || self.best_heuristic().estimate(self, &start, &goal) >= cost)
            .then_some(cost)
    }
}
