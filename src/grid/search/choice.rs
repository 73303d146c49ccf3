//! The calls that search a grid by jumps, and their choice between jumps and steps.

use super::jump::{ANY, EVEN, Jumps, TERRAIN, Targets};
use crate::internal::{Internal, Sealed};
use crate::plane::Rect;
use crate::search::{
    AStar, Algorithm, Dijkstra, Goals, Job, Plan, Status, by_total, search, search_within,
};
use crate::{AsGraph, Estimate, Grid, Path, Point, Query, SearchError};

/// A query is *short* if its ends are at most this many cells apart along either axis.
pub const SHORT_QUERY: u32 = 12;

/// How many expansions A* gets for a short query: enough to round a small obstacle, and about a
/// microsecond lost if it is not.
pub const SHORT_QUERY_EXPANSIONS: usize = 128;

/// From this many cells, building the tables takes over half a millisecond.
const LARGE_GRID: usize = 1 << 16;

/// Finds a shortest path by the engine that is fastest for this grid.
///
/// That is [`jps`], unless lone walls or changes of cost are so common that
/// [`astar`](crate::astar) wins. Either way, an unreachable goal is reported without a search.
///
/// ```
/// let grid: starpath::Grid = "....\n.##.\n....".parse()?;
/// assert_eq!(starpath::find_path(&grid, (0, 0), (3, 2))?.cost(), 5.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// [`SearchError::NoPath`] if there is none, and [`SearchError::Blocked`] or
/// [`SearchError::OutOfBounds`] for an end that is not a free cell.
#[inline]
pub fn find_path(grid: &Grid, start: Point, goal: Point) -> Result<Path<Point, f64>, SearchError> {
    // A short query on a large grid should not wait for tables to be built or repaired.
    let is_short = start.0.abs_diff(goal.0).max(start.1.abs_diff(goal.1)) <= SHORT_QUERY;
    if is_short && grid.shape.cells() >= LARGE_GRID {
        let query = Query::new(start, goal).astar(grid.best_heuristic(), 1.0);
        if let Ok(path) = search_within(grid, &query, SHORT_QUERY_EXPANSIONS) {
            return Ok(path);
        }
    }
    search(grid, &Query::new(start, goal).fastest())
}

/// Finds a shortest path by jump point search, on any grid.
///
/// It jumps across ground of one cost, and expands only corners, links and the cells where the cost
/// changes. The first call builds tables of 11 bytes a cell, which follow later edits.
///
/// ```
/// let path = starpath::jps(&starpath::Grid::new(100, 100)?, (0, 0), (99, 40))?;
/// assert_eq!((path.nodes().len(), path.expanded()), (100, 1));
/// assert_eq!(path.turning_points(), [(0, 0), (40, 40), (99, 40)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As [`find_path`].
#[doc(alias("jump point search", "JPS+"))]
#[inline]
pub fn jps(grid: &Grid, start: Point, goal: Point) -> Result<Path<Point, f64>, SearchError> {
    search(grid, &Query::new(start, goal).jps())
}

/// Jump point search, as [`Query::jps`] or [`Query::fastest`] chooses it.
#[derive(Clone, Copy, Debug)]
pub struct Jps {
    only_where_faster: bool,
}

impl<P> Query<Point, Dijkstra, P> {
    /// Searches as [`jps`] does.
    ///
    /// Jumps pass over most cells. So for a predicate, or a closest approach that may fall short,
    /// the search goes cell by cell, with the same guarantee.
    pub fn jps(self) -> Query<Point, Jps, P> {
        self.using(Jps { only_where_faster: false })
    }

    /// Searches by jumps or by steps, whichever [`find_path`] would choose for this grid.
    pub fn fastest(self) -> Query<Point, Jps, P> {
        self.using(Jps { only_where_faster: true })
    }
}

impl Sealed for Jps {}

impl Jps {
    /// Chooses between jumps and steps for the whole of a search, or ends it if it needs neither.
    #[inline]
    fn decide<P>(&self, job: &mut Job<'_, Grid, P>) -> Result<Option<Status>, SearchError> {
        let (grid, options) = (job.graph, job.options);
        if job.budget == 0 {
            return Ok(Some(Status::Paused));
        }
        if job.final_cost.is_none() && walk_straight_there(job) {
            return Ok(Some(Status::Found));
        }
        // A search with a small budget does without the tables that it would have to build.
        let may_build = grid.shape.cells() <= job.budget.max(LARGE_GRID);
        let is_hopeless = (may_build || grid.has_regions()) && !can_reach_a_goal(job);
        if is_hopeless && !options.closest_approach {
            return Err(SearchError::NoPath { expanded: job.progress.cursor.expanded });
        }
        let may_fall_short =
            is_hopeless || options.max_cost.is_some() || options.max_expansions < usize::MAX;
        let is_prepared = || grid.jumps.is_built(&grid.journal) && grid.has_regions();
        let needs_every_cell = matches!(job.goals, Goals::Where(_))
            || job.final_cost.is_some()
            || (options.closest_approach && may_fall_short);
        let can_jump = !needs_every_cell
            && (may_build || is_prepared())
            && (!self.only_where_faster || grid.favours_jumps());
        job.progress.jumps.get_or_insert(can_jump);
        Ok(None)
    }
}

impl Grid {
    /// Builds the tables for jumps and for reachability now, as while a level loads.
    ///
    /// Otherwise the first call that needs them builds them, and a [`Search`](crate::Search) with
    /// a small budget goes cell by cell until one has. They follow later edits.
    ///
    /// ```
    /// use starpath::{Grid, Query, Searcher};
    ///
    /// let grid = Grid::from_fn(500, 500, |(x, y)| x == 250 && y < 400)?;
    /// grid.prepare();
    /// let mut search = Searcher::new().begin(Query::new((0, 0), (499, 0)).fastest());
    /// assert!(search.advance(&grid, 50)?.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("warm up", "preprocess"))]
    #[inline]
    pub fn prepare(&self) {
        self.jumps.get(self, &self.journal);
        self.regions.get(self, &self.journal);
        self.census.get(self, &self.journal);
        self.link_summary();
    }
}

impl Algorithm<Grid> for Jps {
    #[inline]
    fn drive<P: Fn(&Point) -> bool>(
        &self,
        mut job: Job<'_, Grid, P>,
    ) -> Result<Status, SearchError> {
        if !job.progress.is_started
            && let Some(status) = self.decide(&mut job)?
        {
            return Ok(status);
        }
        let (grid, can_jump) = (job.graph, job.progress.jumps == Some(true));
        match job.goals {
            Goals::One(goal) if can_jump => jump(job, Targets::One(*goal)),
            Goals::Many(goals, _) if can_jump => jump(job, Targets::Many(goals)),
            Goals::Near(near) if can_jump => jump(job, Targets::Area(&near.area)),
            _ => AStar { heuristic: grid.best_heuristic(), weight: 1.0 }.drive(job),
        }
    }
}

/// Runs the job with the leanest jumps that suit its grid and its goals.
#[inline(always)]
fn jump<P: Fn(&Point) -> bool>(
    job: Job<'_, Grid, P>,
    targets: Targets<'_>,
) -> Result<Status, SearchError> {
    let (grid, heuristic) = (job.graph, job.graph.best_heuristic());
    let plan = Plan::exact(heuristic.quality(grid, Internal));
    let (measure, ranking) = (heuristic.bind(grid, None, Internal)?, by_total());
    let is_even = grid.is_uniform() && grid.topology().is_none();
    match targets {
        Targets::One(_) if is_even => {
            job.run(Jumps::<EVEN, false>::space(grid, targets), plan, measure, ranking)
        }
        Targets::One(_) if grid.topology().is_none() => {
            job.run(Jumps::<TERRAIN, false>::space(grid, targets), plan, measure, ranking)
        }
        Targets::One(_) => {
            job.run(Jumps::<ANY, false>::space(grid, targets), plan, measure, ranking)
        }
        _ if is_even => {
            job.run_in_general(Jumps::<EVEN, true>::space(grid, targets), plan, measure, ranking)
        }
        _ => job.run_in_general(Jumps::<ANY, true>::space(grid, targets), plan, measure, ranking),
    }
}

#[inline]
fn can_reach_a_goal<P>(job: &Job<'_, Grid, P>) -> bool {
    let grid = job.graph;
    match (job.starts, job.goals) {
        (&[start], &Goals::One(goal)) => grid.is_reachable(start, goal),
        (_, Goals::Where(_)) => true,
        (starts, Goals::Near(near)) => grid
            .is_any_reachable(starts, near.area.rows(grid.shape.bounds()).flat_map(Rect::points)),
        (starts, goals) => grid.is_any_reachable(starts, goals.listed().iter().copied()),
    }
}

impl<T: AsGraph<Graph = Grid>> Algorithm<T> for Jps {
    #[inline]
    fn drive<P: Fn(&Point) -> bool>(&self, job: Job<'_, T, P>) -> Result<Status, SearchError> {
        let grid = job.graph.as_graph();
        self.drive(job.on(grid))
    }
}

/// Answers a query whose goal is in plain sight, which needs no tables and so neither builds nor
/// repairs them. Returns `false` for any other.
#[inline]
fn walk_straight_there<P>(job: &mut Job<'_, Grid, P>) -> bool {
    if let (&[start], &Goals::One(goal), None) = (job.starts, job.goals, job.options.max_cost)
        && start != goal
        && job.options.max_expansions > job.progress.cursor.expanded
        && let Some(cost) = job.graph.walk_if_unhindered(start, goal, &mut job.path.nodes)
    {
        job.progress.cursor.expanded += 1;
        let nodes = core::mem::take(&mut job.path.nodes);
        *job.path = Path::exact(nodes, cost, job.progress.cursor.expanded);
        return true;
    }
    false
}
