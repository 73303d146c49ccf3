//! A grid as a graph of single steps.

use super::cells::{Cells, Word};
use super::moves::{DIAGONAL, Mask, direction_between, directions, step, step_cost};
use super::pruning::{self, NOWHERE, Successors};
use super::terrain::{CostRange, Terrain};
use super::{Grid, Point, Shape};
use crate::graph::{Space, Version};
use crate::memory::{Id, Order, Pool, Scratch};
use crate::{Endpoint, Graph, SearchError};

impl Graph for Grid {
    type Node = Point;
    type Cost = f64;

    #[inline]
    fn neighbors(&self, &point: &Point) -> impl IntoIterator<Item = (Point, f64)> {
        let legal = self.shape.checked_cell(point).map_or(0, |cell| self.legal_moves(cell));
        directions(legal).map(move |direction| {
            let next = step(point, direction);
            (next, step_cost(self.cell_cost(self.shape.cell(next)), direction))
        })
    }

    #[inline]
    fn cost(&self, &from: &Point, &to: &Point) -> Option<f64> {
        let direction = direction_between(from, to)?;
        let is_legal = self.legal_moves(self.shape.checked_cell(from)?) >> direction & 1 == 1;
        is_legal.then(|| step_cost(self.cell_cost(self.shape.cell(to)), direction))
    }

    #[inline]
    fn index(&self, &point: &Point) -> Option<usize> {
        self.shape.checked_cell(point)
    }

    #[inline]
    fn check(&self, &point: &Point, endpoint: Endpoint) -> Result<(), SearchError> {
        let Shape { width, height, .. } = self.shape;
        match self.is_free(point) {
            true => Ok(()),
            false if self.shape.contains(point) => Err(SearchError::Blocked { endpoint, point }),
            false => Err(SearchError::OutOfBounds { endpoint, point, width, height }),
        }
    }

    #[inline]
    fn space(&self, order: Order) -> impl Space<Node = Point, Cost = f64> {
        Steps::<false>::new(self, order)
    }

    #[inline]
    fn pool(&self) -> Option<&Pool<Scratch<Point, f64>>> {
        Some(&self.pool)
    }

    #[inline]
    fn version(&self) -> Version {
        self.journal.version()
    }
}

impl CostRange {
    /// Whether rounding, in the longest sums, stays far below the cheapest step. Canonical
    /// pruning relies on telling one step from two.
    pub fn sums_are_sharp(self, shape: &Shape) -> bool {
        self.dearest * shape.cells() as f64 <= self.cheapest * (1_u64 << 44) as f64
    }

    /// How far a step can raise a priority, leaving out the rare cells that are very dear.
    pub fn spread(self) -> f64 {
        (self.dearest.min(self.cheapest * 32.0) + self.cheapest) * DIAGONAL
    }
}

/// Walks a grid one cell at a time: forwards, or against the edges if `BACKWARDS`.
pub struct Steps<'a, const BACKWARDS: bool> {
    shape: Shape,
    masks: &'a [Mask],
    terrain: Option<&'a Terrain>,
    range: CostRange,
    /// The costs of a straight and a diagonal step, if every cell costs the same.
    uniform_steps: [f64; 2],
    successors: &'static Successors,
    is_canonical: bool,
}

impl<'a, const BACKWARDS: bool> Steps<'a, BACKWARDS> {
    #[inline]
    pub fn new(grid: &'a Grid, order: Order) -> Self {
        let range = grid.cost_range();
        let is_canonical =
            matches!(order, Order::Exact | Order::Breadth) && range.sums_are_sharp(&grid.shape);
        let table = if is_canonical { pruning::canonical } else { pruning::safe };
        Self {
            shape: grid.shape,
            masks: &grid.masks,
            terrain: grid.varied_terrain(),
            range,
            uniform_steps: [0, 1].map(|direction| step_cost(range.cheapest, direction)),
            successors: table(grid.moves),
            is_canonical,
        }
    }

    /// The directions in which `cost` plus a step into ground of cost `ground` may be an
    /// improvement. Most offers fail, unpredictably, and this finds that out without a branch.
    #[inline(always)]
    fn promising(&self, cells: &Cells, cell: usize, cost: f64, ground: [f64; 8]) -> Mask {
        let Some(words) = self.shape.around(&cells.words, cell) else { return Mask::MAX };
        (0..8).fold(0, |promising, direction| {
            let at_least = cost + ground[direction] * [1.0, DIAGONAL][direction % 2];
            let beats = Word::of(at_least).0 > words[direction] & cells.contested;
            promising | Mask::from(beats) << direction
        })
    }
}

impl<const BACKWARDS: bool> Space for Steps<'_, BACKWARDS> {
    type Node = Point;
    type Cost = f64;
    type Store = Cells;

    #[inline]
    fn reset(&self, cells: &mut Cells, order: Order) {
        cells.reset(self.shape, order);
    }

    #[inline]
    fn start(&self, cells: &mut Cells, &point: &Point) -> Id {
        let cell = self.shape.cell(point);
        cells.start(cell);
        cell as Id
    }

    #[inline]
    fn find(&self, cells: &Cells, &point: &Point) -> Option<Id> {
        self.shape.checked_cell(point).filter(|&cell| cells.words[cell] != 0).map(|cell| cell as Id)
    }

    #[inline(always)]
    fn expand(
        &self,
        cells: &mut Cells,
        (id, cost): (Id, f64),
        mut improved: impl FnMut(Id, &Point, f64) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let cell = id as usize;
        let (point, mask) = (cells.shape.point(cell), self.masks[cell]);
        let mut moves = self.successors[Word(cells.words[cell]).arrival()][mask as usize];
        if let Some(terrain) = self.terrain {
            let here = terrain.costs[cell];
            if terrain.borders[cell] & mask != 0 {
                moves = self.successors[NOWHERE][mask as usize];
                let ground = self.shape.around(&terrain.costs, cell).filter(|_| !BACKWARDS);
                if BACKWARDS || ground.is_some() {
                    moves &= self.promising(cells, cell, cost, ground.unwrap_or([here; 8]));
                }
            } else if !self.is_canonical {
                moves &= self.promising(cells, cell, cost, [here; 8]);
            }
        } else if !self.is_canonical {
            moves &= self.promising(cells, cell, cost, [self.range.cheapest; 8]);
        }
        for direction in directions(moves) {
            let next = self.shape.neighbor(cell, direction);
            let total = cost
                + match self.terrain {
                    None => self.uniform_steps[direction % 2],
                    Some(terrain) => {
                        step_cost(terrain.costs[if BACKWARDS { cell } else { next }], direction)
                    }
                };
            if cells.offer(next, total, direction) {
                improved(next as Id, &step(point, direction), total)?;
            }
        }
        Ok(())
    }

    #[inline]
    fn spread(&self) -> Option<f64> {
        Some(self.range.spread())
    }

    /// Makes up for the rounding of steps, so that a limit of 2√2 allows two diagonals.
    #[inline]
    fn allowance(&self, limit: f64) -> f64 {
        limit * (1.0 + 1e-9)
    }

    #[inline]
    fn separation(&self, &a: &Point, &b: &Point) -> f64 {
        super::heuristic::octile(a, b)
    }
}
