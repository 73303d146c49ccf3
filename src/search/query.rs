//! What to search for.

use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashSet;
use smallvec::{SmallVec, smallvec};

use super::goals::{Goals, Vicinity};
use super::{AStar, Bfs, Dijkstra, Greedy};
use crate::plane::{Area, Point, Rect};

/// Starts, goals and an algorithm, for a [`Searcher`](crate::Searcher) to run.
///
/// The algorithm is Dijkstra's until another is chosen.
///
/// ```
/// use starpath::{Grid, Heuristic, Query, Searcher};
///
/// let grid = Grid::new(12, 12)?;
/// let mut searcher = Searcher::new();
///
/// let nearest = Query::many([(0, 0)], [(11, 11), (3, 0)]).astar(Heuristic::Diagonal, 1.0);
/// assert_eq!(searcher.run(&grid, &nearest)?.nodes().last(), Some(&(3, 0)));
///
/// let bottom_row = Query::until([(0, 0), (5, 9)], |&(_, y)| y == 11);
/// assert_eq!(searcher.run(&grid, &bottom_row)?.cost(), 2.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Query<N, A = Dijkstra, P = fn(&N) -> bool> {
    pub(crate) starts: SmallVec<[N; 1]>,
    pub(crate) goals: Goals<N, P>,
    pub(crate) algorithm: A,
}

impl<N: Clone + Eq + Hash> Query<N> {
    /// From one node to another.
    #[inline]
    pub fn new(start: N, goal: N) -> Self {
        Self { starts: smallvec![start], goals: Goals::One(goal), algorithm: Dijkstra }
    }

    /// From any of `starts` to any of `goals`. The cheapest pair wins, and a blocked goal among
    /// free ones is passed over.
    ///
    /// A heuristic gives its least estimate over the goals. A built-in one does so quickly for
    /// any number. Past 64 goals any other takes longer than it saves, so A* goes without.
    pub fn many(starts: impl IntoIterator<Item = N>, goals: impl IntoIterator<Item = N>) -> Self {
        let mut set = HashSet::new();
        let listed = Vec::from_iter(goals.into_iter().filter(|goal| set.insert(goal.clone())));
        let goals = match &listed[..] {
            [goal] => Goals::One(goal.clone()),
            _ => Goals::Many(listed, set),
        };
        Self { starts: starts.into_iter().collect(), goals, algorithm: Dijkstra }
    }
}

impl Query<Point> {
    /// From `start` to the cheapest cell within `range` of the rectangle between two `corners`.
    /// The rectangle itself may be solid.
    ///
    /// Distance is in a straight line from centre to centre, whatever stands between. So a range of
    /// 0 is inside the rectangle, 1 is beside it, and 1.5 takes in the cells at its corners too.
    /// Among hexagons, distance is the number of steps across open ground.
    ///
    /// A built-in heuristic steers towards the area. Any other is asked as by [`until`](Self::until).
    ///
    /// ```
    /// use starpath::{Grid, Query, Searcher};
    ///
    /// let grid: Grid = "....##\n....##".parse()?;
    /// let to_the_barn = Query::near((0, 0), [(4, 0), (5, 1)], 1.0).fastest();
    /// assert_eq!(Searcher::new().run(&grid, &to_the_barn)?.nodes().last(), Some(&(3, 0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("adjacent", "next to", "in range", "goal area"))]
    #[inline]
    pub fn near(start: Point, corners: [Point; 2], range: f64) -> Self {
        let area = Area::new(Rect::around(&corners), range);
        let goals = Goals::Near(Vicinity {
            area,
            corners,
            range,
            point: |&point| point,
            node: |point| point,
        });
        Self { starts: smallvec![start], goals, algorithm: Dijkstra }
    }
}

impl<N, P: Fn(&N) -> bool> Query<N, Dijkstra, P> {
    /// From any of `starts` to the cheapest node for which `is_goal` holds.
    ///
    /// With no goal to be given, a heuristic gets the node for both arguments. A built-in one is
    /// then zero, and a closure can estimate from the node alone.
    pub fn until(starts: impl IntoIterator<Item = N>, is_goal: P) -> Self {
        let starts = starts.into_iter().collect();
        Self { starts, goals: Goals::Where(is_goal), algorithm: Dijkstra }
    }
}

impl<N, P> Query<N, Dijkstra, P> {
    /// Searches as [`astar`](crate::astar) does.
    #[inline]
    pub fn astar<H>(self, heuristic: H, weight: f64) -> Query<N, AStar<H>, P> {
        self.using(AStar { heuristic, weight })
    }

    /// Searches as [`greedy`](crate::greedy) does.
    #[inline]
    pub fn greedy<H>(self, heuristic: H) -> Query<N, Greedy<H>, P> {
        self.using(Greedy { heuristic })
    }

    /// Searches as [`bfs`](crate::bfs) does.
    #[inline]
    pub fn bfs(self) -> Query<N, Bfs, P> {
        self.using(Bfs)
    }

    #[inline]
    pub(crate) fn using<A>(self, algorithm: A) -> Query<N, A, P> {
        Query { starts: self.starts, goals: self.goals, algorithm }
    }
}
