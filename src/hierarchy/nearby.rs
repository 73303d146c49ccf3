//! The exact search for a goal that is near.
//!
//! On a short path a detour to a transition is a large share of the cost, and A* on the grid is
//! quick. Whatever this search succeeds from, it also succeeds from every later cell of its path.
//! So a walker is never handed back to the abstract graph, which might lead it the other way.

use alloc::vec::Vec;

use crate::graph::{Geometry, Travel, with_scratch};
use crate::internal::Internal;
use crate::memory::{Id, Order};
use crate::plane::{Compass, Metric, Rect};
use crate::search::{Aim, Explored, Visit, trace};
use crate::{Graph, Grid, Point, SearchError};

/// How far from the goal, in cluster sides along either axis, such a path may lie. It is a rule of
/// thumb that trades time for exactness.
const NEAR: f64 = 1.5;

/// A search of the grid gives up after about this many clusters' worth of cells, which is the area
/// of a disc of radius [`NEAR`].
const MOST_CLUSTERS: usize = 8;

/// How many expansions a search of the grid is worth.
pub fn most_expansions(cluster_size: i32) -> usize {
    MOST_CLUSTERS * (cluster_size as usize).pow(2)
}

/// A consistent estimate of the cost to a goal.
pub struct ToGoal {
    goal: Point,
    metric: Metric,
    /// It takes the place of the metric where links could beat that.
    compass: Option<Compass>,
}

impl ToGoal {
    #[inline]
    pub fn new(grid: &Grid, goal: Point) -> Self {
        let metric = grid.metric();
        Self {
            goal,
            metric,
            compass: grid.geometry(Travel::Forward, Internal).compass(metric, &goal),
        }
    }

    #[inline(always)]
    pub fn from(&self, point: Point) -> f64 {
        match &self.compass {
            Some(compass) => compass.estimate(point),
            None => self.metric.between(point, self.goal),
        }
    }
}

/// A* that gives up only when its priority rises.
///
/// A search from further along the path closes no cell below the goal's priority that this one does
/// not. Among cells of that very priority it may close more, so those must not count.
struct Limited<'a> {
    estimate: &'a ToGoal,
    level: f64,
    closed: usize,
    limit: usize,
}

impl Aim<Point, f64> for Limited<'_> {
    type Priority = f64;

    #[inline(always)]
    fn priority(&mut self, _: Id, &point: &Point, cost: f64) -> Result<Option<f64>, SearchError> {
        Ok(Some(cost + self.estimate.from(point)))
    }

    #[inline(always)]
    fn visit(&mut self, _: Id, &point: &Point, cost: f64) -> Visit {
        if self.closed == self.limit {
            self.level = cost + self.estimate.from(point);
        } else if self.closed > self.limit && cost + self.estimate.from(point) > self.level {
            self.level = f64::INFINITY;
            return Visit::Stop;
        }
        self.closed += 1;
        if point == self.estimate.goal { Visit::Stop } else { Visit::Expand }
    }
}

/// A shortest path and its count of expansions, if it stays near the goal and is quickly found.
#[inline]
pub fn search_nearby(
    grid: &Grid,
    start: Point,
    estimate: &ToGoal,
    cluster_size: i32,
) -> Result<Option<(Vec<Point>, usize)>, SearchError> {
    let near = Rect::of(estimate.goal).grown((NEAR * f64::from(cluster_size)) as i32);
    if !near.contains(start) {
        return Ok(None);
    }
    let limit = most_expansions(cluster_size);
    let mut aim = Limited { estimate, level: 0.0, closed: 0, limit };
    with_scratch(grid, |scratch| {
        let (space, mut cells) = (grid.space(Order::Exact, Internal), Vec::new());
        let Explored { store, end, expanded } =
            scratch.explore(&space, Order::Exact, &[start][..], &mut aim)?;
        let end = end.ok_or(SearchError::NoPath { expanded })?;
        if aim.level == f64::INFINITY {
            return Ok(None);
        }
        trace(&space, store, end, &mut cells);
        Ok(cells.iter().all(|&cell| near.contains(cell)).then_some((cells, expanded)))
    })
}
