//! Searching with a cost for each turn.
//!
//! A cell has a state for each heading, from which the only move is straight on, and one that has
//! *paid* for a turn, from which any move is allowed. A heading's state is dropped unless it is
//! cheaper than the paid one, so most cells have few states, and are expanded in full only once.

use alloc::vec::Vec;
use core::borrow::Borrow;

use num_traits::Float;

use crate::cost::{STEP_BITS, check_edge};
use crate::graph::{GraphSpace, Scale, Space};
use crate::grid::Direction;
use crate::internal::{Internal, Sealed};
use crate::memory::{Id, Order, Store, Table};
use crate::search::{Algorithm, Dijkstra, Job, Plan, Status, by_total, sum};
use crate::{Estimate, Grid, GridLike, Heuristic, Path, Point, Query, SearchError};

/// A cell's states have ids in a row: one for each [`Direction`], and then the paid one.
const PAID: Id = Direction::ALL.len() as Id;
const STATES: Id = PAID + 1;

/// A* with a cost for turning, as [`Query::turning`] chooses it.
#[derive(Clone, Copy, Debug)]
pub struct Turning {
    cost: f64,
    heading: Option<(i32, i32)>,
}

impl<P> Query<Point, Dijkstra, P> {
    /// Searches a grid for the cheapest path, where each change of direction adds `cost`.
    ///
    /// The path's cost includes its turns. With a tiny `cost`, it is the shortest path of fewest
    /// turns. `heading` is the step, such as `(0, -1)`, that the agent faces at the start; without
    /// one, its first move is no turn. Taking a link to a cell that is not a neighbour is a turn,
    /// after which the agent may set off any way.
    ///
    /// The search gives [`SearchError::BadSetting`] unless `cost` is from 0 to 10¹⁵, and
    /// [`SearchError::BadHeading`] unless `heading` is one of the eight steps.
    ///
    /// ```
    /// use starpath::{Grid, Moves, Query, Searcher};
    ///
    /// let grid = "..#/.../...".parse::<Grid>()?.with_moves(Moves::Four);
    /// let mut searcher = Searcher::new();
    ///
    /// let path = searcher.run(&grid, &Query::new((0, 0), (2, 2)).turning(0.25, None))?;
    /// assert_eq!((path.turning_points(), path.cost()), (vec![(0, 0), (0, 2), (2, 2)], 4.25));
    ///
    /// let facing_east = Query::new((0, 0), (2, 2)).turning(0.25, Some((1, 0)));
    /// assert_eq!(searcher.run(&grid, &facing_east)?.cost(), 4.5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias("turn penalty", "fewest turns", "bends", "heading"))]
    pub fn turning(self, cost: f64, heading: Option<(i32, i32)>) -> Query<Point, Turning, P> {
        self.using(Turning { cost, heading })
    }
}

impl Sealed for Turning {}

impl Turning {
    fn space<'a, G: GridLike>(&self, grid: &'a G) -> Result<Headings<'a, G>, SearchError> {
        SearchError::check_setting("cost of a turn", self.cost, 0.0..=*Grid::COSTS.end())?;
        let direction = |heading| {
            Direction::between((0, 0), heading).ok_or(SearchError::BadHeading { heading })
        };
        // A turn is rounded up to the last bit of the cheapest step. Sums then stay exact, so that
        // even the tiniest cost decides between paths that are equally short.
        let (mantissa, exponent, _) = Float::integer_decode(grid.ground(Internal).1);
        let grain =
            Float::powi(2.0, i32::from(exponent) + (mantissa.ilog2() + 1 - STEP_BITS) as i32);
        let turn = Float::ceil(self.cost / grain) * grain;
        Ok(Headings { grid, turn, first: self.heading.map(direction).transpose()? })
    }
}

impl<G: GridLike> Algorithm<G> for Turning {
    fn drive<P: Fn(&Point) -> bool>(&self, job: Job<'_, G, P>) -> Result<Status, SearchError> {
        let (grid, heuristic) = (job.graph, Heuristic::best(job.graph.ground(Internal).0));
        let plan = Plan::exact(heuristic.quality(grid, Internal));
        let heading = self.heading.filter(|_| !job.options.is_detour);
        job.run(
            Self { heading, ..*self }.space(grid)?,
            plan,
            heuristic.bind(grid, None, Internal)?,
            by_total(),
        )
    }

    fn price(&self, grid: &G, Path { nodes, .. }: &Path, _: Internal) -> Result<f64, SearchError> {
        let Headings { turn, first: mut heading, .. } = self.space(grid)?;
        let turns = nodes.windows(2).filter(|pair| {
            let step = Direction::between(pair[0], pair[1]);
            core::mem::replace(&mut heading, step).is_some_and(|last| step != Some(last))
        });
        Ok(sum(grid, nodes)? + turns.count() as f64 * turn)
    }
}

struct Headings<'a, G> {
    grid: &'a G,
    turn: f64,
    first: Option<Direction>,
}

impl<G: GridLike> Headings<'_, G> {
    /// The id of a cell's first state.
    #[inline(always)]
    fn meet(&self, table: &mut Table<Point, f64>, point: Point) -> Id {
        table.meet_with_states(point, self.grid.index(&point), STATES as usize)
    }

    /// Offers an arrival at `to`, by a step in `direction` or else by a link.
    #[inline(always)]
    fn arrive(
        &self,
        table: &mut Table<Point, f64>,
        (parent, cost): (Id, f64),
        (to, direction): (Point, Option<Direction>),
        improved: &mut impl FnMut(Id, &Point, f64) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let states = self.meet(table, to);
        if cost >= table.cost(states + PAID) {
            return Ok(());
        }
        let mut offer = |state: Id, cost| match table.offer(parent, states + state, cost) {
            true => improved(states + state, &to, cost),
            false => Ok(()),
        };
        let Some(direction) = direction else { return offer(PAID, cost) };
        offer(PAID, cost + self.turn)?;
        offer(direction.index() as Id, cost)
    }
}

impl<G: GridLike> Space for Headings<'_, G> {
    type Node = Point;
    type Cost = f64;
    type Store = Table<Point, f64>;

    fn reset(&self, table: &mut Self::Store, order: Order) {
        table.reset(order, None);
    }

    #[inline(always)]
    fn expand(
        &self,
        table: &mut Self::Store,
        (id, cost): (Id, f64),
        mut improved: impl FnMut(Id, &Point, f64) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        table.check_room()?;
        let (point, state) = (*table.node(id).borrow(), id % STATES);
        if state == PAID {
            for (to, step) in self.grid.neighbors(&point) {
                let way = (to, Direction::between(point, to));
                self.arrive(table, (id, cost + check_edge(step)?), way, &mut improved)?;
            }
            return Ok(());
        }
        if table.parent(id).is_none() {
            // A start may turn on the spot.
            self.arrive(table, (id, cost + self.turn), (point, None), &mut improved)?;
        }
        let heading = Direction::nth(state as usize);
        let to = heading.step(point);
        let Some(step) = self.grid.cost(&point, &to) else { return Ok(()) };
        self.arrive(table, (id, cost + check_edge(step)?), (to, Some(heading)), &mut improved)
    }

    fn scale(&self) -> Scale {
        let steps = self.grid.space(Order::Exact, Internal).scale();
        Scale { spread: steps.spread.map(|spread| spread + self.turn), ..Scale::default() }
    }
}

impl<G: GridLike> GraphSpace for Headings<'_, G> {
    fn id(&self, table: &mut Self::Store, &point: &Point) -> Id {
        self.meet(table, point) + self.first.map_or(PAID, |heading| heading.index() as Id)
    }

    fn find(&self, table: &Self::Store, point: &Point) -> Option<Id> {
        table.find(point, self.grid.index(point))
    }

    fn states(&self, first: Id) -> impl Iterator<Item = Id> {
        first..first + STATES
    }

    fn trace(&self, table: &Self::Store, end: Id, nodes: &mut Vec<Point>) {
        nodes.extend(table.ancestry(end).map(|id| *table.node(id).borrow()));
        nodes.dedup();
    }
}
