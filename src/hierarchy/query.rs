//! Choosing a route: on the grid itself if it is short, and otherwise on the abstract graph.

use alloc::vec::Vec;

use super::abstract_graph::{AbstractGraph, ENDPOINT_IDS, Inserted};
use super::nearby::{ToGoal, most_expansions, search_nearby};
use super::refinement::Refined;
use super::{Hierarchy, Route};
use crate::memory::{Id, Order, Store};
use crate::search::{Aim, Explored, Visit, check_ends, search_within, sum};
use crate::{Graph, Grid, Path, Point, Query, SearchError, astar};

/// A route of at most this many cluster sides, in cells, is sought again on the grid. Detours to
/// transitions would be too large a share of it. It is a rule of thumb, like the next four.
const SHORT_ROUTE: f64 = 4.0;

/// A cell that costs more than this many of the cheapest is *dear*.
const DEAR: f64 = 6.0;

/// Up to this many times the cheapest, a cell's cost adds little to a detour that straightening
/// leaves. So a dear cell is counted below by what it costs beyond that.
const HARMLESS: f64 = 3.0;

/// A route that costs no more than this many of its dearest cell, if that is dear, is in effect
/// short: a detour of a few such cells would be much of its cost. So it is sought again exactly.
const SHORT_IN_DEAR_CELLS: f64 = 96.0;

/// The exact path is taken only if it costs no more than this many. A walker that follows it then
/// stays well within the limit above, and is not handed to and fro.
const SURELY_SHORT_IN_DEAR_CELLS: f64 = 80.0;

/// How far apart the priorities of waiting nodes are expected to lie, in cluster sides of the
/// cheapest ground. An edge that leads away from the goal raises the priority by up to twice its
/// cost, which may be two sides of dearer ground. It affects speed alone.
const SPREAD: f64 = 8.0;

impl Hierarchy {
    /// Finds a path with all its cells. If a small search is enough, it is a shortest one.
    ///
    /// # Errors
    ///
    /// [`SearchError::Stale`] if `grid` has been edited since the last [`update`](Self::update),
    /// or is another grid. [`SearchError::NoPath`] if the goal cannot be reached. An end that is a
    /// wall or lies outside the grid is refused as by [`find_path`](crate::find_path).
    #[inline]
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
    #[inline]
    pub fn route(&self, grid: &Grid, start: Point, goal: Point) -> Result<Route, SearchError> {
        self.version.check(grid.version())?;
        if !self.backlog.is_empty() {
            return Err(SearchError::Stale);
        }
        check_ends(grid, &start, &goal)?;
        let mut cells = Vec::new();
        if grid.walk_if_unhindered(start, goal, &mut cells).is_some() {
            return Ok(Route::exact(self, cells, 0));
        }
        let estimate = ToGoal::new(grid, goal);
        if let Some((cells, expanded)) = search_nearby(grid, start, &estimate, self.tiling.size)? {
            return Ok(Route::exact(self, cells, expanded));
        }
        let (refined, expanded) = self.search_abstract_graph(grid, [start, goal], &estimate)?;
        Ok(match search_through_dear_ground(grid, &refined.cells)? {
            Some(exact) => Route::exact(self, exact.nodes, expanded + exact.expanded),
            None => Route::approximate(self, self.shorten(grid, refined, &estimate), expanded),
        })
    }

    /// Replaces all but the first step of a short route by a shortest path, if that is quickly
    /// found. The first step is what leads a walker towards the goal.
    ///
    /// If that path leads back over the start, the first step was the wrong way. The path's own step
    /// from there is then taken, provided that it too lowers the cost in the abstract graph.
    #[inline]
    fn shorten(&self, grid: &Grid, route: Refined, estimate: &ToGoal) -> Refined {
        let is_short = route.cells.len() as f64 <= SHORT_ROUTE * f64::from(self.tiling.size);
        let &[start, next, .., goal] = &route.cells[..] else { return route };
        let query = Query::new(next, goal).astar(grid.best_heuristic(), 1.0);
        let limit = most_expansions(self.tiling.size);
        let Some(Ok(rest)) = is_short.then(|| search_within(grid, &query, limit)) else {
            return route;
        };
        let is_nearer = |cell| {
            let onward = self.search_abstract_graph(grid, [cell, goal], estimate);
            onward.is_ok_and(|(onward, _)| onward.cost < route.cost)
        };
        let cells = match rest.iter().position(|&cell| cell == start) {
            None => [&[start], rest.nodes()].concat(),
            Some(place) if is_nearer(rest.nodes[place + 1]) => rest.nodes[place..].to_vec(),
            Some(_) => return route,
        };
        Refined { cells, abstract_nodes: Vec::new(), ..route }
    }

    /// Inserts the start and the goal into the abstract graph, and searches it. Gives the count of
    /// expansions too.
    #[inline]
    fn search_abstract_graph(
        &self,
        grid: &Grid,
        [start, goal]: [Point; 2],
        estimate: &ToGoal,
    ) -> Result<(Refined, usize), SearchError> {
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
                    estimate,
                    spread: grid.cost_range().cheapest * f64::from(self.tiling.size) * SPREAD,
                };
                self.search_and_refine(&graph)
            })
        })
    }

    #[inline]
    fn search_and_refine(
        &self,
        graph: &AbstractGraph<'_>,
    ) -> Result<(Refined, usize), SearchError> {
        let ([start, _], mut aim) = (ENDPOINT_IDS, ToInsertedGoal(graph.estimate));
        self.scratches.with(|scratch| {
            let Explored { store: table, end, expanded } =
                scratch.explore(graph, Order::Exact, start, &mut aim)?;
            let expanded = expanded + graph.start.paths.expanded + graph.goal.paths.expanded;
            let end = end.ok_or(SearchError::NoPath { expanded })?;
            let between = table.ancestry(end).skip(1).take_while(|&id| id != start);
            Ok((graph.refine(&Vec::from_iter(between), table.cost(end)), expanded))
        })
    }
}

/// A shortest path between the ends of `cells`, if a few dear cells make up most of their cost.
#[inline]
fn search_through_dear_ground(grid: &Grid, cells: &[Point]) -> Result<Option<Path>, SearchError> {
    let range = grid.cost_range();
    if range.dearest <= DEAR * range.cheapest {
        return Ok(None);
    }
    let dearest = cells.iter().filter_map(|&cell| grid.cost_at(cell)).fold(0.0, f64::max);
    let dear_cell = dearest - HARMLESS * range.cheapest;
    if dearest <= DEAR * range.cheapest || sum(grid, cells)? > SHORT_IN_DEAR_CELLS * dear_cell {
        return Ok(None);
    }
    let exact = astar(grid, cells[0], cells[cells.len() - 1], grid.best_heuristic(), 1.0)?;
    Ok(Some(exact).filter(|exact| exact.cost <= SURELY_SHORT_IN_DEAR_CELLS * dear_cell))
}

/// A* towards the inserted goal. That is known by its id, since the hierarchy's list of points is
/// shared between queries and does not hold its position.
struct ToInsertedGoal<'a>(&'a ToGoal);

impl Aim<Point, f64> for ToInsertedGoal<'_> {
    type Priority = f64;

    #[inline(always)]
    fn priority(&mut self, id: Id, &point: &Point, cost: f64) -> Result<Option<f64>, SearchError> {
        Ok(Some(if id == ENDPOINT_IDS[0] { 0.0 } else { cost + self.0.from(point) }))
    }

    #[inline(always)]
    fn visit(&mut self, id: Id, _: &Point, _: f64) -> Visit {
        if id == ENDPOINT_IDS[1] { Visit::Stop } else { Visit::Expand }
    }
}
