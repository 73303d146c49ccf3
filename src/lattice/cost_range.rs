//! The cheapest and the dearest of a map's cells, kept up to date under edits.

use alloc::vec::Vec;
use core::f64::consts::SQRT_2;

use crate::cost::{STEP_BITS, greater, lesser};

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

    #[inline]
    pub fn is_varied(self) -> bool {
        self.cheapest < self.dearest
    }

    /// Whether a goal of this cost has a toll that is worth honouring.
    #[inline(always)]
    pub fn is_dear(self, cost: f64) -> bool {
        /// A toll of less than this many of the cheapest steps would save a band of ground no wider
        /// than that, and a search that honours a toll takes a slower aim.
        const LEAST_TOLL: f64 = 8.0;
        cost - self.cheapest >= LEAST_TOLL * self.cheapest
    }

    /// Whether rounding, in a path through all of so many `cells`, stays far below the cheapest
    /// step. Canonical pruning relies on telling one step from two.
    #[inline]
    pub fn sums_are_sharp(self, cells: usize) -> bool {
        /// Up to this many of the cheapest steps, a sum rounds by less than a hundredth of one.
        const SHARP: f64 = (1_u64 << 44) as f64;
        self.dearest * cells as f64 <= self.cheapest * SHARP
    }

    /// The cost below which sums of steps are exact, with as much again to spare for an estimate.
    #[inline]
    pub fn exact_below(self) -> f64 {
        self.cheapest * f64::from(1 << (f64::MANTISSA_DIGITS - STEP_BITS - 1))
    }

    /// The range of priorities that the open list should expect.
    #[inline]
    pub fn spread(self) -> f64 {
        /// On even ground priorities take few values, so buckets wider than a step needs sort
        /// them as well and fill sooner. It affects speed alone.
        const EVEN_GROUND_STEPS: f64 = 16.0;
        /// Cells that are dearer than this many of the cheapest are taken to be rare.
        const MOST_CONTRAST: f64 = 32.0;
        if !self.is_varied() {
            return EVEN_GROUND_STEPS * self.cheapest;
        }
        // As far as one diagonal step, away from the goal, can raise a priority.
        (self.dearest.min(self.cheapest * MOST_CONTRAST) + self.cheapest) * SQRT_2
    }
}

/// How many entries of one level feed one of the next. The tree then takes a byte a cell.
const FAN_OUT: usize = 16;

/// A tree of ranges over numbered cells, so that an edit finds the new extremes without a scan.
///
/// Its methods take a closure that gives a cell's range, which is empty for a wall.
#[derive(Clone)]
pub struct RangeTree {
    cells: usize,
    /// The leaves come first.
    levels: Vec<Vec<CostRange>>,
}

impl RangeTree {
    pub fn new(cells: usize, range_of: impl Fn(usize) -> CostRange) -> Self {
        let (mut tree, mut count) = (Self { cells, levels: Vec::new() }, cells);
        while count > 1 || tree.levels.is_empty() {
            count = count.div_ceil(FAN_OUT);
            let level = tree.levels.len();
            let ranges = (0..count).map(|group| tree.gather(level, group, &range_of)).collect();
            tree.levels.push(ranges);
        }
        tree
    }

    /// The range of all the cells.
    #[inline]
    pub fn range(&self) -> CostRange {
        self.levels.last().map_or(CostRange::EMPTY, |root| root[0])
    }

    /// Catches up with one cell whose range has changed.
    pub fn refresh(&mut self, cell: usize, range_of: impl Fn(usize) -> CostRange) {
        let mut group = cell;
        for level in 0..self.levels.len() {
            group /= FAN_OUT;
            let range = self.gather(level, group, &range_of);
            if core::mem::replace(&mut self.levels[level][group], range) == range {
                break;
            }
        }
    }

    /// The range of one group at one level, from the level below.
    fn gather(
        &self,
        level: usize,
        group: usize,
        range_of: impl Fn(usize) -> CostRange,
    ) -> CostRange {
        let first = group * FAN_OUT;
        if let Some(below) = level.checked_sub(1) {
            let ranges = self.levels[below][first..].iter().take(FAN_OUT);
            return ranges.copied().fold(CostRange::EMPTY, CostRange::join);
        }
        (first..self.cells.min(first + FAN_OUT))
            .map(range_of)
            .fold(CostRange::EMPTY, CostRange::join)
    }
}
