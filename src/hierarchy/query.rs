//! Choosing a route: on the grid itself if it is short, and otherwise on the abstract graph.

use alloc::vec::Vec;

use super::abstract_graph::{AbstractGraph, Inserted};
use super::{Hierarchy, Route};
use crate::graph::{Geometry, Travel};
use crate::internal::Internal;
use crate::memory::{Id, Order, Store};
use crate::plane::{Compass, Metric};
use crate::search::{Aim, Explored, Visit, check_ends, search_within};
use crate::{Graph, Grid, Path, Point, Query, SearchError};

/// What the abstract search's estimate is multiplied by. Detours to transitions make every route a
/// little longer than the estimate, so unweighted A* would try all the equally good ways across
/// open ground. The weight is meant to cancel that excess, and adds at most 2% to a route's cost.
const WEIGHT: f64 = 1.02;

// On a short path a detour to a transition is a large share of the cost, and A* on the grid is
// quick. The next three numbers say what is short, in cluster sides, with ends measured along the
// axis on which they differ more. They are rules of thumb that trade time for exactness; any
// values give a valid path.

/// Ends at most this far apart go straight to A* on the grid.
const NEAR: f64 = 1.5;

/// Ends at most this far apart may still have a long way round between them, on which A* would
/// waste its time. So the abstract search goes first, and A* follows only for a [`SHORT_ROUTE`].
const FAIRLY_NEAR: f64 = 2.25;

/// The longest route that is searched for again on the grid: one side more than [`FAIRLY_NEAR`].
const SHORT_ROUTE: f64 = 3.25;

/// A* on the grid gives up after expanding this many clusters' worth of cells, which is about the
/// area of a disc of radius [`NEAR`].
const GRID_SEARCH_CLUSTERS: usize = 8;

/// How far apart the priorities of waiting nodes are expected to lie, in cluster sides of the
/// cheapest ground. An edge that leads away from the goal raises the priority by up to twice its
/// length, which may be two sides. It affects speed alone.
const SPREAD: f64 = 4.0;

impl Hierarchy {
    /// Finds a path with all its cells. If a small search is enough, it is a shortest one.
    ///
    /// # Errors
    ///
    /// [`SearchError::Stale`] if `grid` has been edited since the last [`update`](Self::update),
    /// or is another grid. [`SearchError::NoPath`] if the goal cannot be reached. An end that is a
    /// wall or lies outside the grid is refused as by [`find_path`](crate::find_path).
    pub fn find_path(
        &self,
        grid: &Grid,
        start: Point,
        goal: Point,
    ) -> Result<Path<Point, f64>, SearchError> {
        self.route(grid, start, goal)?.into_path(grid)
    }

    /// Chooses a route, and leaves its legs to be straightened as they are needed. See [`Route`].
    ///
    /// # Errors
    ///
    /// Those of [`find_path`](Self::find_path).
    pub fn route(&self, grid: &Grid, start: Point, goal: Point) -> Result<Route<'_>, SearchError> {
        self.version.check(grid.version())?;
        check_ends(grid, &start, &goal)?;
        let mut cells = Vec::new();
        if grid.walk_if_unhindered(start, goal, &mut cells).is_some() {
            return Ok(Route::exact(self, cells, 0));
        }
        let sides = |count: f64| count * f64::from(self.tiling.size);
        let apart = f64::from((start.0 - goal.0).abs().max((start.1 - goal.1).abs()));
        if apart <= sides(NEAR) {
            let exact = self.search_grid(grid, start, goal)?;
            return exact.map_or_else(|| self.search_abstract_graph(grid, start, goal), Ok);
        }
        let route = self.search_abstract_graph(grid, start, goal)?;
        if apart <= sides(FAIRLY_NEAR) && route.cell_count() as f64 <= sides(SHORT_ROUTE) {
            return Ok(self.search_grid(grid, start, goal)?.unwrap_or(route));
        }
        Ok(route)
    }

    /// A shortest path by A* on the grid, unless that takes too many expansions.
    fn search_grid(
        &self,
        grid: &Grid,
        start: Point,
        goal: Point,
    ) -> Result<Option<Route<'_>>, SearchError> {
        let query = Query::new(start, goal).astar(grid.best_heuristic(), 1.0);
        let limit = GRID_SEARCH_CLUSTERS * (self.tiling.size as usize).pow(2);
        match search_within(grid, &query, limit) {
            Ok(path) => Ok(Some(Route::exact(self, path.nodes, path.expanded))),
            Err(SearchError::ExpansionLimit { .. }) => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Inserts the start and the goal into the abstract graph, and searches it.
    fn search_abstract_graph(
        &self,
        grid: &Grid,
        start: Point,
        goal: Point,
    ) -> Result<Route<'_>, SearchError> {
        self.workspaces.with(|near_start| {
            self.workspaces.with(|near_goal| {
                let [first, last] = [start, goal].map(|end| self.tiling.tile_of(end));
                near_start.window.cut(grid, self.tiling.rect(first));
                near_goal.window.cut(grid, self.tiling.rect(last));
                let graph = AbstractGraph {
                    hierarchy: self,
                    start: Inserted {
                        point: start,
                        cluster: first,
                        paths: near_start.paths_from(start)?,
                    },
                    goal: Inserted { point: goal, cluster: last, paths: near_goal.paths_to(goal)? },
                    spread: grid.cost_range().cheapest * f64::from(self.tiling.size) * SPREAD,
                };
                self.search_and_refine(&graph, grid)
            })
        })
    }

    fn search_and_refine(
        &self,
        graph: &AbstractGraph<'_>,
        grid: &Grid,
    ) -> Result<Route<'_>, SearchError> {
        let [start, goal] = self.endpoint_ids();
        let (point, metric) = (graph.goal.point, grid.metric());
        let compass = grid.geometry(Travel::Forward, Internal).compass(metric, &point);
        let mut aim = ToInsertedGoal { id: goal, point, metric, compass };
        self.scratches.with(|scratch| {
            let Explored { store: table, end, expanded } =
                scratch.explore(graph, Order::Inflated, start, &mut aim)?;
            let expanded = expanded + graph.start.paths.expanded + graph.goal.paths.expanded;
            let end = end.ok_or(SearchError::NoPath { expanded })?;
            let between = table.ancestry(end).skip(1).take_while(|&id| id != start);
            Ok(Route::approximate(self, graph.refine(&Vec::from_iter(between)), expanded))
        })
    }
}

/// Weighted A* towards the inserted goal. That is known by its id, since the hierarchy's list of
/// points is shared between queries and does not hold its position.
struct ToInsertedGoal {
    id: Id,
    point: Point,
    metric: Metric,
    /// It takes the place of the metric where links could beat that.
    compass: Option<Compass>,
}

impl Aim<Point, f64> for ToInsertedGoal {
    type Priority = f64;

    #[inline(always)]
    fn priority(&mut self, id: Id, &point: &Point, cost: f64) -> Result<Option<f64>, SearchError> {
        let estimate = match &self.compass {
            _ if id == self.id => 0.0,
            Some(compass) => compass.estimate(point),
            None => self.metric.between(point, self.point),
        };
        Ok(Some(cost + WEIGHT * estimate))
    }

    #[inline(always)]
    fn visit(&mut self, id: Id, _: &Point, _: f64) -> Visit {
        if id == self.id { Visit::Stop } else { Visit::Expand }
    }
}
