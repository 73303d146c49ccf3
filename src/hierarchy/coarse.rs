//! Choosing a route from door to door.

use alloc::vec::Vec;

use super::doors::Doors;
use super::{Hierarchy, Route};
use crate::memory::{Id, Order, Store};
use crate::plane::Metric;
use crate::search::{Aim, Explored, Visit, check_ends, search_within};
use crate::{Graph, Grid, Point, Query, SearchError};

/// Swerving to doors adds a little to every route. An estimate that ignored it would have the
/// search try all the equally good ways across open ground.
const WEIGHT: f64 = 1.02;

impl Hierarchy {
    /// Chooses a route, and leaves its legs to be refined as they are needed. See [`Route`].
    pub fn route(&self, grid: &Grid, start: Point, goal: Point) -> Result<Route<'_>, SearchError> {
        self.version.check(grid.version())?;
        check_ends(grid, &start, &goal)?;
        let mut nodes = Vec::new();
        if grid.walk_if_unhindered(start, goal, &mut nodes).is_some() {
            return Ok(Route::new(self, nodes, Vec::new(), 0, 1.0));
        }
        // Over a short way a detour through a door would show, and A* is quick. But cells that
        // lie fairly close may be a long way apart, which it pays to find out first.
        let (size, gap) =
            (self.tiling.size, (start.0 - goal.0).abs().max((start.1 - goal.1).abs()));
        let by_doors =
            (gap > size * 3 / 2).then(|| self.by_doors(grid, start, goal)).transpose()?;
        let is_short =
            |route: &Route<'_>| gap <= size * 9 / 4 && route.length() <= size as usize * 13 / 4;
        if by_doors.as_ref().is_none_or(is_short) {
            let query = Query::new(start, goal).astar(grid.best_heuristic(), 1.0);
            match search_within(grid, &query, (size * size * 8) as usize) {
                Ok(path) => {
                    return Ok(Route::new(self, path.nodes, Vec::new(), path.expanded, 1.0));
                }
                Err(SearchError::ExpansionLimit { .. }) => {}
                Err(error) => return Err(error),
            }
        }
        by_doors.map_or_else(|| self.by_doors(grid, start, goal), Ok)
    }

    fn by_doors(&self, grid: &Grid, start: Point, goal: Point) -> Result<Route<'_>, SearchError> {
        self.workspaces.with(|near_start| {
            self.workspaces.with(|near_goal| {
                let [first, last] = [start, goal].map(|end| self.tiling.tile_of(end));
                near_start.window.cut(grid, self.tiling.rect(first));
                near_goal.window.cut(grid, self.tiling.rect(last));
                let (from_start, to_goal) =
                    (near_start.flood::<false>(start)?, near_goal.flood::<true>(goal)?);
                let doors = Doors {
                    hierarchy: self,
                    start: (first, &from_start),
                    goal: (last, &to_goal),
                    direct: from_start.cost(goal),
                    spread: grid.cost_range().cheapest * f64::from(self.tiling.size) * 4.0,
                };
                self.cross(grid, &doors, goal, from_start.expanded + to_goal.expanded)
            })
        })
    }

    fn cross(
        &self,
        grid: &Grid,
        doors: &Doors<'_>,
        goal: Point,
        spent: usize,
    ) -> Result<Route<'_>, SearchError> {
        let metric = grid.metric();
        let [start, end] = self.ends();
        self.scratches.with(|scratch| {
            let Explored { store: table, end, expanded } =
                scratch.explore(doors, Order::Inflated, start, &mut ToEnd { end, goal, metric })?;
            let expanded = expanded + spent;
            let end = end.ok_or(SearchError::NoPath { expanded })?;
            let taken = table.ancestry(end).skip(1).take_while(|&id| id != start);
            let (cells, joints) = doors.unroll(&Vec::from_iter(taken), goal);
            Ok(Route::new(self, cells, joints, expanded, f64::INFINITY))
        })
    }
}

/// A* towards the node that stands for the goal.
struct ToEnd {
    end: Id,
    goal: Point,
    metric: Metric,
}

impl Aim<Point, f64> for ToEnd {
    type Priority = f64;

    #[inline(always)]
    fn priority(&mut self, id: Id, &point: &Point, cost: f64) -> Result<Option<f64>, SearchError> {
        let estimate = if id == self.end { 0.0 } else { self.metric.between(point, self.goal) };
        Ok(Some(cost + WEIGHT * estimate))
    }

    #[inline(always)]
    fn visit(&mut self, id: Id, _: &Point, _: f64) -> Visit {
        if id == self.end { Visit::Stop } else { Visit::Expand }
    }
}
