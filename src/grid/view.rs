//! One agent's own view of a shared grid.

use core::fmt;

use super::cell_space::{CellSpace, Stepper, relax};
use super::cells::Cells;
use super::heuristic::Metric;
use super::moves::{Mask, directions, step, step_cost};
use super::terrain::CostRange;
use super::{Grid, Heuristic, Point};
use crate::graph::{Space, Version};
use crate::memory::{Id, Order, Pool, Scratch};
use crate::search::Quality;
use crate::{Endpoint, Estimate, Graph, Reversible, SearchError};

/// A grid as one agent sees it, with its own costs and forbidden cells. Nothing is copied.
///
/// The closure gets each free cell and its cost, and gives this agent's cost, or `None` to make
/// the cell a wall. It must keep giving the same answers. A view takes a [`Heuristic`].
///
/// ```
/// use starpath::{Grid, GridView, Heuristic, astar};
///
/// let grid: Grid = ".3.\n.3.\n...".parse()?;
/// let frog = GridView::new(&grid, |_, cost| Some(if cost == 3.0 { 0.5 } else { cost }))?;
/// let cart = GridView::new(&grid, |_, cost| (cost < 3.0).then_some(cost))?;
///
/// assert_eq!(astar(&frog, (0, 0), (2, 0), Heuristic::Diagonal, 1.0)?.cost(), 1.5);
/// assert_eq!(astar(&cart, (0, 0), (2, 0), Heuristic::Diagonal, 1.0)?.cost(), 6.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct GridView<'a, F> {
    grid: &'a Grid,
    cost: F,
    /// No cost is below the cheapest. The dearest is a guess, which affects speed alone.
    range: CostRange,
}

impl<'a, F: Fn(Point, f64) -> Option<f64>> GridView<'a, F> {
    /// Asks the closure about every cell once, to find the cheapest and scale heuristics by it.
    pub fn new(grid: &'a Grid, cost: F) -> Result<Self, SearchError> {
        let view = Self::with_floor(grid, *Grid::COSTS.start(), cost);
        let range = grid.shape.points().try_fold(CostRange::EMPTY, |range, point| {
            let cost = view.cost_at(point).map(|cost| view.check_cost(point, cost)).transpose()?;
            Ok(cost.map_or(range, |cost| range.join(CostRange::of(cost))))
        })?;
        Ok(if range == CostRange::EMPTY { view } else { Self { range, ..view } })
    }

    /// Takes no time, and takes your word that no cell costs less than `floor`. A search that
    /// meets such a cell fails.
    pub fn with_floor(grid: &'a Grid, floor: f64, cost: F) -> Self {
        let cheapest = floor.max(*Grid::COSTS.start()).min(*Grid::COSTS.end());
        Self {
            grid,
            cost,
            range: CostRange::of(cheapest).join(CostRange::of(grid.cost_range().dearest)),
        }
    }

    #[inline]
    fn cost_at(&self, point: Point) -> Option<f64> {
        (self.cost)(point, self.grid.cost_at(point)?)
    }

    #[inline]
    fn check_cost(&self, point: Point, cost: f64) -> Result<f64, SearchError> {
        let floor = self.range.cheapest;
        let is_allowed = (floor..=*Grid::COSTS.end()).contains(&cost);
        if is_allowed { Ok(cost) } else { Err(SearchError::BadViewCost { point, cost, floor }) }
    }

    /// The legal moves from `point`, and for each the cost of the cell that pays for it.
    #[inline]
    fn moves_from(&self, point: Point, backwards: bool) -> (Mask, [f64; 8]) {
        let Some(here) = self.cost_at(point) else { return (0, [0.0; 8]) };
        let (mut free, mut costs) = (0, [0.0; 8]);
        for (direction, paid) in costs.iter_mut().enumerate() {
            if let Some(there) = self.cost_at(step(point, direction)) {
                free |= 1 << direction;
                *paid = if backwards { here } else { there };
            }
        }
        (self.grid.moves.mask(free) & self.grid.moves.allowed(), costs)
    }

    fn edges(&self, point: Point, backwards: bool) -> impl Iterator<Item = (Point, f64)> {
        let (moves, costs) = self.moves_from(point, backwards);
        directions(moves).map(move |to| (step(point, to), step_cost(costs[to], to)))
    }

    fn walk(&self, backwards: bool) -> impl Space<Node = Point, Cost = f64> {
        let stepper = ViewSteps { view: self, backwards };
        CellSpace { shape: self.grid.shape, spread: self.range.spread(), stepper }
    }
}

struct ViewSteps<'v, 'a, F> {
    view: &'v GridView<'a, F>,
    backwards: bool,
}

impl<F: Fn(Point, f64) -> Option<f64>> Stepper for ViewSteps<'_, '_, F> {
    #[inline(always)]
    fn expand(
        &self,
        cells: &mut Cells,
        (id, cost): (Id, f64),
        mut improved: impl FnMut(Id, &Point, f64) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let point = cells.shape.point(id as usize);
        let (moves, costs) = self.view.moves_from(point, self.backwards);
        for to in directions(moves) {
            let payer = if self.backwards { point } else { step(point, to) };
            let total = cost + step_cost(self.view.check_cost(payer, costs[to])?, to);
            relax(cells, (id as usize, point), to, total, &mut improved)?;
        }
        Ok(())
    }
}

impl<F: Fn(Point, f64) -> Option<f64>> Graph for GridView<'_, F> {
    type Node = Point;
    type Cost = f64;

    fn neighbors(&self, &point: &Point) -> impl IntoIterator<Item = (Point, f64)> {
        self.edges(point, false)
    }

    fn index(&self, point: &Point) -> Option<usize> {
        self.grid.index(point)
    }

    fn check(&self, &point: &Point, endpoint: Endpoint) -> Result<(), SearchError> {
        self.grid.check(&point, endpoint)?;
        self.cost_at(point).map(drop).ok_or(SearchError::Blocked { endpoint, point })
    }

    fn space(&self, _: Order) -> impl Space<Node = Point, Cost = f64> {
        self.walk(false)
    }

    fn pool(&self) -> Option<&Pool<Scratch<Point, f64>>> {
        self.grid.pool()
    }

    fn version(&self) -> Version {
        self.grid.version().viewed()
    }

    fn changes_since(&self, past: Version, visit: impl FnMut(Point)) -> bool {
        self.grid.changes_since(past.viewed(), visit)
    }
}

impl<F: Fn(Point, f64) -> Option<f64>> Reversible for GridView<'_, F> {
    fn predecessors(&self, &point: &Point) -> impl IntoIterator<Item = (Point, f64)> {
        self.edges(point, true)
    }

    fn backward_space(&self, _: Order) -> impl Space<Node = Point, Cost = f64> {
        self.walk(true)
    }
}

impl<'a, F: Fn(Point, f64) -> Option<f64>> Estimate<GridView<'a, F>> for Heuristic {
    const TRUSTED: bool = true;

    fn bind(&self, view: &GridView<'a, F>) -> Result<impl Fn(&Point, &Point) -> f64, SearchError> {
        let metric = Metric::new(*self, view.range.cheapest);
        Ok(move |&node: &Point, &goal: &Point| metric.between(node, goal))
    }

    fn quality(&self, view: &GridView<'a, F>) -> Quality {
        self.quality_under(view.grid.moves)
    }
}

impl<F> fmt::Debug for GridView<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GridView").field("grid", self.grid).finish_non_exhaustive()
    }
}
