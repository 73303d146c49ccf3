//! The `pathfinding` crate, used well: fixed-point costs, a flat map and no allocation per node.

use smallvec::SmallVec;
use starpath::{Grid, Heuristic, Moves, Point};

pub const STRAIGHT: u64 = 1 << 24;
const DIAGONAL: u64 = 23_726_566;

pub struct Yardstick {
    width: i32,
    height: i32,
    free: Vec<bool>,
    /// Each cell's cost in halves, if any cell costs other than 1.
    halves: Option<Vec<u8>>,
    cheapest_halves: u64,
    diagonals: bool,
}

pub fn to_cost(fixed: u64) -> f64 {
    fixed as f64 / STRAIGHT as f64
}

impl Yardstick {
    pub fn new(grid: &Grid) -> Self {
        let (width, height) = (grid.width(), grid.height());
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| grid.cost_at((x, y))));
        let halves: Vec<u8> = cells.clone().map(|cost| (cost.unwrap_or(1.0) * 2.0) as u8).collect();
        Self {
            width,
            height,
            free: cells.map(|cost| cost.is_some()).collect(),
            cheapest_halves: halves.iter().copied().min().unwrap().into(),
            halves: halves.iter().any(|&cost| cost != 2).then_some(halves),
            diagonals: grid.moves() != Moves::Four,
        }
    }

    #[inline]
    fn is_free(&self, x: i32, y: i32) -> bool {
        (0..self.width).contains(&x)
            && (0..self.height).contains(&y)
            && self.free[(y * self.width + x) as usize]
    }

    #[inline]
    pub fn successors(&self, &(x, y): &Point) -> SmallVec<[(Point, u64); 8]> {
        let mut successors = SmallVec::new();
        let mut add = |x: i32, y: i32, length: u64| {
            let scale =
                |halves: &Vec<u8>| length * u64::from(halves[(y * self.width + x) as usize]) / 2;
            successors.push(((x, y), self.halves.as_ref().map_or(length, scale)));
        };
        for (dx, dy) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
            if self.is_free(x + dx, y + dy) {
                add(x + dx, y + dy, STRAIGHT);
            }
        }
        if self.diagonals {
            for (dx, dy) in [(1, 1), (-1, 1), (-1, -1), (1, -1)] {
                if self.is_free(x + dx, y)
                    && self.is_free(x, y + dy)
                    && self.is_free(x + dx, y + dy)
                {
                    add(x + dx, y + dy, DIAGONAL);
                }
            }
        }
        successors
    }

    #[inline]
    pub fn estimate(&self, a: &Point, b: &Point) -> u64 {
        let (dx, dy) = (u64::from(a.0.abs_diff(b.0)), u64::from(a.1.abs_diff(b.1)));
        let per_short_side = if self.diagonals { DIAGONAL - STRAIGHT } else { STRAIGHT };
        (dx.max(dy) * STRAIGHT + dx.min(dy) * per_short_side) * self.cheapest_halves / 2
    }

    /// The cost of the path found, or infinity.
    pub fn astar(&self, start: Point, goal: Point) -> f64 {
        self.astar_by(start, goal, |point| self.estimate(point, &goal))
    }

    /// The same under one of starpath's heuristics, with a weight in sixteenths.
    pub fn astar_as(
        &self,
        (start, goal): (Point, Point),
        heuristic: Heuristic,
        weight: f64,
    ) -> f64 {
        let (sixteenths, unit) = ((weight * 16.0) as u64, STRAIGHT * self.cheapest_halves / 2);
        let gaps = |point: &Point| {
            (u64::from(point.0.abs_diff(goal.0)), u64::from(point.1.abs_diff(goal.1)))
        };
        match heuristic {
            Heuristic::Manhattan => self.astar_by(start, goal, |point| {
                let (dx, dy) = gaps(point);
                (dx + dy) * unit * sixteenths / 16
            }),
            Heuristic::Chebyshev => self.astar_by(start, goal, |point| {
                let (dx, dy) = gaps(point);
                dx.max(dy) * unit * sixteenths / 16
            }),
            Heuristic::Euclidean => self.astar_by(start, goal, |point| {
                let (dx, dy) = gaps(point);
                (((dx * dx + dy * dy) as i64 as f64).sqrt() * (unit * sixteenths / 16) as f64)
                    as i64 as u64
            }),
            _ => self.astar_by(start, goal, |point| self.estimate(point, &goal) * sixteenths / 16),
        }
    }

    fn astar_by(&self, start: Point, goal: Point, estimate: impl Fn(&Point) -> u64) -> f64 {
        let successors = |point: &Point| self.successors(point);
        let found =
            pathfinding::prelude::astar(&start, successors, estimate, |&point| point == goal);
        found.map_or(f64::INFINITY, |(_, cost)| to_cost(cost))
    }
}
