//! The canonical path across open ground: two straight runs, the leading direction first.

use alloc::vec::Vec;
use core::hint::select_unpredictable;

use super::moves::{Direction, STEPS, opposite};
use super::{Grid, Moves, Point};

/// A direction, and how many steps to take in it.
type Run = (Direction, i32);

/// The two runs of the leg from `from` to `to`. Either may have no steps.
#[inline(always)]
fn runs(moves: Moves, from: Point, to: Point) -> [Run; 2] {
    let (dx, dy) = (to.0 - from.0, to.1 - from.1);
    let (west, north) = (usize::from(dx < 0), usize::from(dy < 0));
    let (across, down) = ((4 * west, dx.abs()), (2 + 4 * north, dy.abs()));
    if moves == Moves::Four {
        return [across, down];
    }
    let straight = select_unpredictable(across.1 > down.1, across.0, down.0);
    let diagonal = 1 + 4 * north + 2 * (west ^ north);
    [(diagonal, across.1.min(down.1)), (straight, (across.1 - down.1).abs())]
}

#[inline(always)]
fn end_of((x, y): Point, (direction, steps): Run) -> Point {
    (x + STEPS[direction % 8].0 * steps, y + STEPS[direction % 8].1 * steps)
}

/// Where the leg from `from` to `to` makes its one turn.
pub fn bend(moves: Moves, from: Point, to: Point) -> Point {
    end_of(from, runs(moves, from, to)[0])
}

/// The direction in which the leg from `from` arrives at `to`, unless they are the same.
pub fn last_step(moves: Moves, from: Point, to: Point) -> Option<Direction> {
    runs(moves, from, to).into_iter().rfind(|run| run.1 > 0).map(|run| run.0)
}

/// How many cells [`trace_leg`] writes at a time, and so how much room to spare it likes.
pub const STROKE: usize = 8;

/// For each direction, the offsets of a stroke's cells.
static STROKES: [[Point; STROKE]; 8] = {
    let (mut strokes, mut entry) = ([[(0, 0); STROKE]; 8], 0);
    while entry < 8 * STROKE {
        let ((dx, dy), steps) = (STEPS[entry / STROKE], (entry % STROKE) as i32 + 1);
        strokes[entry / STROKE][entry % STROKE] = (dx * steps, dy * steps);
        entry += 1;
    }
    strokes
};

/// Appends the cells of the leg from `from` to `to` backwards, without `to`.
#[inline]
pub fn trace_leg(moves: Moves, from: Point, to: Point, nodes: &mut Vec<Point>) {
    let [first, second] = runs(moves, from, to);
    trace_run(to, (opposite(second.0), second.1), nodes);
    trace_run(end_of(from, first), (opposite(first.0), first.1), nodes);
}

/// Writing too many cells and taking some back is quicker than a loop whose length is a surprise.
#[inline(always)]
fn trace_run((mut x, mut y): Point, (direction, steps): Run, nodes: &mut Vec<Point>) {
    let (stroke, end) = (&STROKES[direction % 8], nodes.len() + steps as usize);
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
        let [first, second] = runs(self.moves, start, goal);
        trace_run(start, first, nodes);
        trace_run(end_of(start, first), second, nodes);
        Some(cost)
    }

    /// The cost of the leg between two free cells, if it meets no wall and nothing but the
    /// cheapest ground. No path can then beat it.
    pub(crate) fn cost_if_unhindered(&self, start: Point, goal: Point) -> Option<f64> {
        let (cheapest, mut cell) = (self.cost_range().cheapest, self.shape.cell(start));
        for (direction, steps) in runs(self.moves, start, goal) {
            for _ in 0..steps {
                let is_legal = self.masks[cell] >> direction & 1 == 1;
                cell = self.shape.neighbor(cell, direction);
                if !is_legal || self.cell_cost(cell) != cheapest {
                    return None;
                }
            }
        }
        Some(self.metric().between(start, goal))
    }
}
