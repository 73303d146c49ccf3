//! A cost for each cell.

use alloc::vec;
use alloc::vec::Vec;

use super::bits::Bits;
use super::moves::{DIAGONAL, Mask, opposite, step};
use super::shape::Shape;
use crate::cost::{greater, lesser};

/// How many entries of one level of the tree of ranges feed one of the next.
const FAN_OUT: usize = 16;

/// The cheapest and dearest of some free cells.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct CostRange {
    pub cheapest: f64,
    pub dearest: f64,
}

impl CostRange {
    pub const EMPTY: Self = Self { cheapest: f64::INFINITY, dearest: 0.0 };

    pub const fn of(cost: f64) -> Self {
        Self { cheapest: cost, dearest: cost }
    }

    #[inline]
    pub fn join(self, other: Self) -> Self {
        Self {
            cheapest: lesser(other.cheapest, self.cheapest),
            dearest: greater(other.dearest, self.dearest),
        }
    }

    /// Whether rounding, in the longest sums, stays far below the cheapest step. Canonical
    /// pruning relies on telling one step from two.
    pub fn sums_are_sharp(self, shape: &Shape) -> bool {
        self.dearest * shape.cells() as f64 <= self.cheapest * (1_u64 << 44) as f64
    }

    /// The cost below which sums of steps are exact, with room to add any built-in estimate.
    ///
    /// A step has 32 significant bits of a float's 53, so sums are exact up to 2²¹ times the
    /// cheapest. An estimate is less than 2¹⁶ times that.
    #[inline]
    pub fn exact_below(self) -> f64 {
        self.cheapest * f64::from(1 << 20)
    }

    /// The range of priorities that the open list should expect.
    pub fn spread(self) -> f64 {
        if self.dearest == self.cheapest {
            // Priorities take few values here, so wide buckets sort them well and fill sooner.
            return 16.0 * self.cheapest;
        }
        // As far as one step can raise a priority, leaving out rare cells that are very dear.
        (self.dearest.min(self.cheapest * 32.0) + self.cheapest) * DIAGONAL
    }
}

/// The costs of a grid's cells, with what searches need to know about them.
#[derive(Clone)]
pub struct Terrain {
    pub costs: Vec<f64>,
    /// For each cell, the directions in which the neighbour's cost differs.
    pub borders: Vec<Mask>,
    /// A tree of ranges, leaves first, so that an edit finds the new cheapest cost without a scan.
    ranges: Vec<Vec<CostRange>>,
}

impl Terrain {
    pub fn new(costs: Vec<f64>, shape: &Shape, free: &Bits) -> Self {
        let mut terrain = Self { costs, borders: vec![0; shape.cells()], ranges: Vec::new() };
        let width = shape.width as usize;
        for direction in 0..8 {
            // A whole row at a time against the row that it is shifted onto, which vectorises.
            let (dx, dy) = step((0, 0), direction);
            let (first, count) = (i32::from(dx < 0), width - dx.unsigned_abs() as usize);
            for y in
                (0..shape.height).filter(|y| count > 0 && (0..shape.height).contains(&(y + dy)))
            {
                let (here, there) = (shape.cell((first, y)), shape.cell((first + dx, y + dy)));
                let pairs =
                    terrain.costs[here..][..count].iter().zip(&terrain.costs[there..][..count]);
                for (border, (a, b)) in terrain.borders[here..].iter_mut().zip(pairs) {
                    *border |= Mask::from(a != b) << direction;
                }
            }
        }
        terrain.gather_all(shape, free);
        terrain
    }

    /// The same costs among other walls.
    pub fn among(&self, shape: &Shape, free: &Bits) -> Self {
        let mut terrain = self.clone();
        terrain.gather_all(shape, free);
        terrain
    }

    fn gather_all(&mut self, shape: &Shape, free: &Bits) {
        self.ranges.clear();
        let mut count = shape.cells();
        while count > 1 || self.ranges.is_empty() {
            count = count.div_ceil(FAN_OUT);
            let level = self.ranges.len();
            let ranges = (0..count).map(|group| self.gather(level, group, shape, free)).collect();
            self.ranges.push(ranges);
        }
    }

    fn differing(&self, cell: usize, shape: &Shape) -> Mask {
        let point = shape.point(cell);
        (0..8).fold(0, |differing, direction| {
            let other = shape.checked_cell(step(point, direction));
            let differs = other.is_some_and(|other| self.costs[other] != self.costs[cell]);
            differing | Mask::from(differs) << direction
        })
    }

    /// The range of one group at one level, from the level below.
    fn gather(&self, level: usize, group: usize, shape: &Shape, free: &Bits) -> CostRange {
        let first = group * FAN_OUT;
        if let Some(below) = level.checked_sub(1) {
            let ranges = self.ranges[below][first..].iter().take(FAN_OUT);
            return ranges.copied().fold(CostRange::EMPTY, CostRange::join);
        }
        (first..shape.cells().min(first + FAN_OUT))
            .filter(|&cell| free.get(shape.point(cell)))
            .map(|cell| CostRange::of(self.costs[cell]))
            .fold(CostRange::EMPTY, CostRange::join)
    }

    /// The range of the free cells' costs.
    #[inline]
    pub fn range(&self) -> CostRange {
        self.ranges.last().map_or(CostRange::EMPTY, |root| root[0])
    }

    pub fn set(&mut self, cell: usize, cost: f64, shape: &Shape, free: &Bits) {
        self.costs[cell] = cost;
        let differing = self.differing(cell, shape);
        self.borders[cell] = differing;
        for direction in 0..8 {
            if let Some(other) = shape.checked_cell(step(shape.point(cell), direction)) {
                let (border, back) = (self.borders[other], opposite(direction));
                self.borders[other] = border & !(1 << back) | (differing >> direction & 1) << back;
            }
        }
        self.refresh_ranges(cell, shape, free);
    }

    /// Catches up with a cell that has changed in cost, or between wall and free.
    pub fn refresh_ranges(&mut self, cell: usize, shape: &Shape, free: &Bits) {
        let mut group = cell;
        for level in 0..self.ranges.len() {
            group /= FAN_OUT;
            let range = self.gather(level, group, shape, free);
            if core::mem::replace(&mut self.ranges[level][group], range) == range {
                break;
            }
        }
    }
}
