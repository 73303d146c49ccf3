//! How much preparation a grid is worth, and what each kind would take.
//!
//! Times are estimates in nanoseconds, fitted to builds on the suite and on generated maps. They
//! are never read from a clock, so that the same grid always gets the same index.

use alloc::vec::Vec;

use crate::{Finite, Grid, Point, SearchError, astar};

const PROBES: usize = 12;

/// A time that any grid is worth.
const NEGLIGIBLE: f64 = 3e7;

/// The limits that an index must keep to.
pub struct Allowance {
    pub bytes: usize,
    /// About as long as a thousand searches by a textbook A*.
    time: f64,
    cells: usize,
    free: usize,
    /// How much dearer paths are than the grid's own heuristic says.
    detour: f64,
}

impl Allowance {
    /// Tries a few queries, to learn how hard the grid is to search.
    pub fn of(grid: &Grid, bytes: usize) -> Self {
        let free = grid.all_nodes().into_iter().count();
        let ends: Vec<Point> =
            grid.all_nodes().into_iter().step_by(free / (2 * PROBES + 1) + 1).collect();
        let (mut expanded, mut cost, mut estimate) = (0, 0.0, 0.0);
        for (&start, &goal) in ends.iter().zip(&ends[ends.len() / 2..]).take(PROBES) {
            match astar(grid, start, goal, grid.best_heuristic(), 1.0) {
                Ok(path) => {
                    (expanded, cost) = (expanded + path.expanded(), cost + path.cost());
                    estimate += grid.metric().between(start, goal);
                }
                Err(SearchError::NoPath { expanded: spent }) => expanded += spent,
                Err(_) => {}
            }
        }
        // A textbook A* takes about 130 ns an expansion.
        let time = f64::max(NEGLIGIBLE, 1000.0 * 130.0 * expanded as f64 / PROBES as f64);
        let detour = if estimate > 0.0 { cost / estimate } else { f64::INFINITY };
        Self { bytes, time, cells: grid.shape.cells(), free, detour }
    }

    /// The most legs and sightings that a survey of the corners may find.
    pub fn sightings(&self) -> usize {
        (self.bytes / 24).min((self.time / 600.0) as usize)
    }

    /// The greatest mean length that the corners' labels may have, given what a survey found.
    pub fn label_length(&self, corners: usize, legs: usize, sightings: usize) -> usize {
        let [corners, legs, sightings] = [corners, legs, sightings].map(|count| count as f64);
        let blocks = f64::min(self.free as f64 / 56.0, sightings);
        let is_affordable = |&length: &usize| {
            let length = length as f64;
            let labelling = length * (corners * (300.0 + 2.0 * length) + 10.0 * legs);
            let merging = sightings * (550.0 + 3.0 * length) + blocks * length * (300.0 + length);
            let bytes = length * (8.0 * corners + 28.0 * blocks);
            labelling + merging <= self.time && bytes <= self.bytes as f64
        };
        (1..2000).take_while(is_affordable).count()
    }

    /// How many landmarks to place, if they would help at all.
    pub fn landmarks(&self) -> Option<usize> {
        // Numbering the cells takes up to 9 bytes for each, 16 more for each that is free, and a
        // small table for the first few.
        let free = self.free.max(1);
        let numbering = self
            .cells
            .saturating_mul(9)
            .saturating_add(free.saturating_mul(16))
            .saturating_add(2048);
        let by_size = self.bytes.checked_sub(numbering)? / 16 / free;
        let by_time = (self.time / 100.0) as usize / free;
        Some(by_size.min(by_time)).filter(|&count| count >= 4 && self.detour > 1.06)
    }

    /// Whether so many corners are few enough for jumps to beat landmarks.
    pub fn are_few(&self, corners: usize) -> bool {
        corners * 8 < self.free
    }
}
