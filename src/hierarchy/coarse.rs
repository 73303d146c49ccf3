//! The search from door to door.

use alloc::vec::Vec;
use core::borrow::Borrow;

use super::cluster::Flood;
use super::{Hierarchy, Route};
use crate::graph::Space;
use crate::grid::Metric;
use crate::memory::{Id, Order, Store, Table};
use crate::search::{Options, ToGoal, check_ends, search_with};
use crate::{Graph, Grid, Point, Query, SearchError};

/// The two nodes of the coarse graph that are not doors.
const START: u32 = u32::MAX;
const GOAL: u32 = u32::MAX - 1;

/// The doors, joined to one query's start and goal.
struct Doors<'a> {
    hierarchy: &'a Hierarchy,
    start: (usize, &'a Flood<'a>),
    goal: (usize, &'a Flood<'a>),
    /// The cost of staying inside one cluster, if that is possible.
    direct: Option<f64>,
    spread: f64,
}

impl Space for Doors<'_> {
    type Node = u32;
    type Cost = f64;
    type Store = Table<u32, f64>;

    fn reset(&self, table: &mut Self::Store, order: Order) {
        table.reset(order, None);
    }

    fn start(&self, table: &mut Self::Store, &node: &u32) -> Id {
        let id = table.meet(node, None);
        table.start(id, 0.0)
    }

    fn find(&self, table: &Self::Store, node: &u32) -> Option<Id> {
        table.find(node, Some(*node as usize))
    }

    #[inline(always)]
    fn expand(
        &self,
        table: &mut Self::Store,
        (id, cost): (Id, f64),
        mut improved: impl FnMut(Id, &u32, f64) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let (hierarchy, node): (_, u32) = (self.hierarchy, *table.node(id).borrow());
        let mut offer = {
            #[inline(always)]
            |to: u32, step: f64| {
                let next = table.meet(to, Some(to as usize));
                if table.offer(id, next, cost + step) {
                    improved(next, &to, cost + step)
                } else {
                    Ok(())
                }
            }
        };
        if node == START {
            for door in &hierarchy.clusters[self.start.0].doors {
                if let Some(step) = self.start.1.cost(door.point) {
                    offer(door.number ^ 1, step + door.exit_cost)?;
                }
            }
            return self.direct.map_or(Ok(()), |step| offer(GOAL, step));
        }
        let point = hierarchy.door_point(node);
        let cluster = hierarchy.tiling.cluster_of(point);
        if cluster == self.goal.0
            && let Some(step) = self.goal.1.cost(point)
        {
            offer(GOAL, step)?;
        }
        for passage in hierarchy.clusters[cluster].passages_from(node) {
            offer(passage.to, passage.cost.into())?;
        }
        Ok(())
    }

    fn spread(&self) -> Option<f64> {
        Some(self.spread)
    }
}

impl Doors<'_> {
    /// The cells of the way through `doors`, which are listed from the goal back, and the place
    /// among those cells of each door. Both are in the order of travel.
    fn unroll(&self, doors: &[u32], goal: Point) -> (Vec<Point>, Vec<usize>) {
        let hierarchy = self.hierarchy;
        let (mut cells, mut joints) = (Vec::new(), Vec::new());
        let mut exit = goal;
        for (n, &door) in doors.iter().enumerate() {
            let entry = hierarchy.door_point(door);
            if n == 0 {
                cells.extend(self.goal.1.way_back(entry));
                cells.reverse();
            } else {
                let cluster = &hierarchy.clusters[hierarchy.tiling.cluster_of(entry)];
                let taken =
                    cluster.passages_from(door).iter().filter(|passage| passage.to == doors[n - 1]);
                taken.take(1).for_each(|passage| cluster.unroll(passage, exit, &mut cells));
            }
            joints.push(cells.len());
            exit = hierarchy.door_point(door ^ 1);
        }
        cells.extend(self.start.1.way_back(exit));
        cells.reverse();
        let joints = joints.iter().rev().map(|from_end| cells.len() - from_end).collect();
        (cells, joints)
    }
}

impl Hierarchy {
    /// Chooses a route, and leaves its legs to be refined as they are needed. See [`Route`].
    pub fn route(&self, grid: &Grid, start: Point, goal: Point) -> Result<Route<'_>, SearchError> {
        self.version.check(grid.version())?;
        check_ends(grid, &start, &goal)?;
        let size = self.tiling.size;
        let mut expanded = 0;
        if (start.0 - goal.0).abs().max((start.1 - goal.1).abs()) <= size * 3 / 2 {
            // Over so short a way a detour through a door would show, and A* is quick.
            let options =
                Options { max_expansions: (size * size * 8) as usize, ..Options::default() };
            match search_with(
                grid,
                &Query::new(start, goal).astar(grid.best_heuristic(), 1.0),
                &options,
            ) {
                Err(SearchError::ExpansionLimit { expanded: spent }) => expanded = spent,
                found => {
                    return found
                        .map(|path| Route::new(self, path.nodes, Vec::new(), path.expanded, 1.0));
                }
            }
        }
        self.workspaces.with(|near_start| {
            self.workspaces.with(|near_goal| {
                let [first, last] = [start, goal].map(|end| self.tiling.cluster_of(end));
                near_start.window.cut(grid, self.tiling.rect(first));
                near_goal.window.cut(grid, self.tiling.rect(last));
                let (from_start, to_goal) =
                    (near_start.flood::<false>(start)?, near_goal.flood::<true>(goal)?);
                let doors = Doors {
                    hierarchy: self,
                    start: (first, &from_start),
                    goal: (last, &to_goal),
                    direct: from_start.cost(goal),
                    spread: grid.cost_range().cheapest * f64::from(size) * 8.0,
                };
                self.cross(grid, &doors, goal, expanded + from_start.expanded + to_goal.expanded)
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
        let metric = Metric::new(grid.best_heuristic(), grid.cost_range().cheapest);
        let priority = |&node: &u32, _: &u32, cost: f64| {
            Ok(if node >= GOAL { cost } else { cost + metric.between(self.door_point(node), goal) })
        };
        self.scratches.with(|scratch| {
            let (table, end, expanded) =
                scratch.explore(doors, &[START], &mut ToGoal { goal: GOAL, priority })?;
            let (expanded, mut nodes) = (expanded + spent, Vec::new());
            doors.trace(table, end.ok_or(SearchError::NoPath { expanded })?, &mut nodes);
            let (cells, joints) = doors.unroll(&nodes[1..nodes.len() - 1], goal);
            Ok(Route::new(self, cells, joints, expanded, f64::INFINITY))
        })
    }
}
