//! One agent's own view of a shared grid.

use alloc::vec::Vec;
use core::fmt;

use super::heuristic::square_ruler;
use super::moves::step_cost;
use super::search::{CellSpace, Cells, GridGeometry, Stepper, relax, relax_links};
use super::{Direction, Directions, Grid, GridLike, Heuristic, Lattice, Moves};
use crate::graph::{Geometry, GraphSpace, Travel, Version, ViewId};
use crate::internal::Internal;
use crate::lattice::CostRange;
use crate::memory::{Id, Order, Pool, Scratch};
use crate::search::Quality;
use crate::{Endpoint, Finite, Graph, Point, Reversible, SearchError};

/// A grid as one agent sees it, with its own costs and forbidden cells. Nothing is copied.
///
/// The closure gets each free cell and its cost, and gives this agent's cost, or `None` to make
/// the cell a wall. It must keep giving the same answers. A view has the grid's barriers and links,
/// and takes a [`Heuristic`](crate::Heuristic).
///
/// Each view is a graph of its own: what was made from one is [`Stale`](SearchError::Stale) on any
/// other, unless [`for_agent`](Self::for_agent) says that they are the same.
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
    is_floor_nan: bool,
    id: ViewId,
}

impl<'a, F: Fn(Point, f64) -> Option<f64>> GridView<'a, F> {
    /// Asks the closure about every cell once, to find the cheapest and scale heuristics by it.
    ///
    /// # Errors
    ///
    /// [`SearchError::BadViewCost`] if the closure gives a cost outside [`Grid::COSTS`].
    pub fn new(grid: &'a Grid, cost: F) -> Result<Self, SearchError> {
        let view = Self::with_floor(grid, *Grid::COSTS.start(), cost);
        let range = grid.shape.points().try_fold(CostRange::EMPTY, |range, point| {
            let cost = view.cost_at(point).map(|cost| view.check_cost(point, cost)).transpose()?;
            Ok(cost.map_or(range, |cost| range.join(CostRange::of(cost))))
        })?;
        Ok(if range == CostRange::EMPTY { view } else { Self { range, ..view } })
    }

    /// Takes no time, and takes your word that no cell costs less than `floor`. A search that
    /// meets such a cell fails, and so does every search if `floor` is NaN.
    pub fn with_floor(grid: &'a Grid, floor: f64, cost: F) -> Self {
        let cheapest = floor.max(*Grid::COSTS.start()).min(*Grid::COSTS.end());
        let range = CostRange::of(cheapest).join(CostRange::of(grid.cost_range().dearest));
        Self { grid, cost, range, is_floor_nan: floor.is_nan(), id: ViewId::fresh() }
    }

    /// Says that this is the same agent's view as every other that has this `key`.
    ///
    /// A view borrows its grid, and so is made anew each frame. With a key, the agent's fields and
    /// sliced searches carry on, and its planners repair their last search. Views that share a key
    /// must have the same floor and give the same answers, so take a new key when the rule changes.
    ///
    /// ```
    /// use starpath::{FlowField, Grid, GridView, SearchError};
    ///
    /// let grid: Grid = ".3.".parse()?;
    /// let view = |key| GridView::with_floor(&grid, 1.0, |_, _| Some(1.0)).for_agent(key);
    ///
    /// let flow = FlowField::new(&view(7), [(2, 0)], None)?;
    /// assert_eq!(flow.cost(&view(7), &(0, 0)), Ok(Some(2.0)));
    /// assert_eq!(flow.cost(&view(8), &(0, 0)), Err(SearchError::Stale));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn for_agent(self, key: u64) -> Self {
        Self { id: ViewId::of_agent(key), ..self }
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
    fn moves_from(&self, point: Point, travel: Travel) -> (Directions, [f64; 8]) {
        let (mut free, mut costs) = (Directions::NONE, [0.0; 8]);
        let Some(here) = self.cost_at(point) else { return (free, costs) };
        for direction in Direction::ALL {
            if let Some(there) = self.cost_at(direction.step(point)) {
                free = free.with(direction);
                costs[direction.index()] = if travel == Travel::Backward { here } else { there };
            }
        }
        (self.grid.ways_among(point, free, travel) & self.grid.moves.allowed(), costs)
    }

    fn edges(&self, point: Point, travel: Travel) -> impl Iterator<Item = (Point, f64)> {
        let (moves, costs) = self.moves_from(point, travel);
        let steps = moves.iter().map(move |to| {
            // A list of edges cannot fail, but whoever reads it refuses NaN.
            let cost = self.check_cost(point, costs[to.index()]);
            (to.step(point), cost.map_or(f64::NAN, |cost| step_cost(cost, to)))
        });
        steps.chain(self.links(point, travel))
    }

    /// The grid's links from or to a cell, of those whose ends are both free in the view.
    #[inline]
    fn links(&self, point: Point, travel: Travel) -> Vec<(Point, f64)> {
        if !self.grid.has_link_at(point) || self.cost_at(point).is_none() {
            return Vec::new();
        }
        self.grid.open_links(point, travel).filter(|link| self.cost_at(link.0).is_some()).collect()
    }

    fn walk(&self, travel: Travel) -> impl GraphSpace<Node = Point, Cost = f64> {
        let stepper = ViewSteps { view: self, travel };
        CellSpace { shape: self.grid.shape, spread: self.range.spread(), stepper }
    }
}

struct ViewSteps<'v, 'a, F> {
    view: &'v GridView<'a, F>,
    travel: Travel,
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
        let (moves, costs) = self.view.moves_from(point, self.travel);
        for to in moves.iter() {
            let payer = if self.travel == Travel::Backward { point } else { to.step(point) };
            let total = cost + step_cost(self.view.check_cost(payer, costs[to.index()])?, to);
            relax(cells, (id as usize, point), to, total, &mut improved)?;
        }
        relax_links(cells, (id, cost), self.view.links(point, self.travel), &mut improved)
    }

    fn exits(&self, cell: usize) -> Option<Directions> {
        (!self.view.grid.marks(cell).has_link()).then_some(Directions::ALL)
    }
}

impl<F: Fn(Point, f64) -> Option<f64>> Graph for GridView<'_, F> {
    type Node = Point;
    type Cost = f64;

    fn neighbors(&self, &point: &Point) -> impl IntoIterator<Item = (Point, f64)> {
        self.edges(point, Travel::Forward)
    }

    fn index(&self, point: &Point) -> Option<usize> {
        self.grid.index(point)
    }

    fn check(&self, &point: &Point, endpoint: Endpoint) -> Result<(), SearchError> {
        if self.is_floor_nan {
            SearchError::check_setting("view's floor", f64::NAN, Grid::COSTS)?;
        }
        self.grid.check(&point, endpoint)?;
        self.cost_at(point).map(drop).ok_or(SearchError::Blocked { endpoint, point })
    }

    fn version(&self) -> Version {
        self.grid.version().viewed(self.id)
    }

    fn changes_since(&self, past: Version) -> Option<impl IntoIterator<Item = Point>> {
        self.grid.changes_since(past.viewed(self.id))
    }

    fn space(&self, _: Order, _: Internal) -> impl GraphSpace<Node = Point, Cost = f64> {
        self.walk(Travel::Forward)
    }

    fn geometry(&self, travel: Travel, _: Internal) -> impl Geometry<Point, f64> {
        GridGeometry::new(self.grid, self.range.cheapest, travel, |point| self.cost_at(point))
    }

    fn pool(&self, _: Internal) -> Option<&Pool<Scratch<Point, f64>>> {
        self.grid.pool(Internal)
    }
}

impl<F: Fn(Point, f64) -> Option<f64>> Reversible for GridView<'_, F> {
    fn predecessors(&self, &point: &Point) -> impl IntoIterator<Item = (Point, f64)> {
        self.edges(point, Travel::Backward)
    }

    fn backward_space(&self, _: Order, _: Internal) -> impl GraphSpace<Node = Point, Cost = f64> {
        self.walk(Travel::Backward)
    }
}

impl<F: Fn(Point, f64) -> Option<f64>> Finite for GridView<'_, F> {
    fn all_nodes(&self) -> impl IntoIterator<Item = Point> {
        self.grid.shape.points().filter(|&point| self.cost_at(point).is_some())
    }
}

impl<F: Fn(Point, f64) -> Option<f64>> Lattice for GridView<'_, F> {
    fn ruler(
        &self,
        heuristic: Heuristic,
        _: Internal,
    ) -> (Quality, impl Fn(&Point, &Point) -> f64) {
        square_ruler(self, heuristic)
    }
}

impl<F: Fn(Point, f64) -> Option<f64>> GridLike for GridView<'_, F> {
    fn ground(&self, _: Internal) -> (Moves, f64) {
        (self.grid.moves, self.range.cheapest)
    }
}

impl<F> fmt::Debug for GridView<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GridView").field("grid", self.grid).finish_non_exhaustive()
    }
}
