//! Takes a query through the loop: checks it, queues its starts and reads off the result.

use super::best_first::{Aim, BestFirst, Cursor, Halt};
use super::checks::{check_endpoints, check_limit};
use super::pursuit::{Pursuit, ToGoal, check_estimate};
use super::query::Goals;
use super::state::{State, list_closed};
use super::{Algorithm, Path, Quality, Query};
use crate::graph::Space;
use crate::memory::{Bands, OpenList, Order, Scratch, Store, Ties};
use crate::{Cost, Endpoint, Graph, SearchError};

/// Whether the search has written its path, or must be run again.
pub type Outcome = Result<bool, SearchError>;

/// A searcher's settings.
#[derive(Clone, Copy, Debug)]
pub struct Options<C> {
    pub ties: Ties,
    pub max_expansions: usize,
    pub max_cost: Option<C>,
    pub closest_approach: bool,
}

impl<C> Default for Options<C> {
    fn default() -> Self {
        let ties = Ties::default();
        Self { ties, max_expansions: usize::MAX, max_cost: None, closest_approach: false }
    }
}

/// What an algorithm says of the search that it wants.
#[derive(Clone, Copy)]
pub struct Plan {
    pub order: Order,
    pub bound: f64,
    pub quality: Quality,
    /// Whether estimates need no checking.
    pub trusted: bool,
}

/// One slice of one search, waiting for an algorithm to say how.
pub struct Job<'a, G: Graph, P> {
    pub graph: &'a G,
    pub starts: &'a [G::Node],
    pub goals: &'a Goals<G::Node, P>,
    pub options: &'a Options<G::Cost>,
    pub scratch: &'a mut Scratch<G::Node, G::Cost>,
    pub state: &'a mut State<G::Node, G::Cost>,
    /// How many expansions this slice may make.
    pub budget: usize,
    pub path: &'a mut Path<G::Node, G::Cost>,
}

impl<N, A, P: Fn(&N) -> bool> Query<N, A, P> {
    /// Runs the query to its end, and writes the result in `path`.
    #[inline]
    pub(super) fn run<G: Graph<Node = N>>(
        &self,
        graph: &G,
        options: &Options<G::Cost>,
        scratch: &mut Scratch<N, G::Cost>,
        path: &mut Path<N, G::Cost>,
    ) -> Result<(), SearchError>
    where
        A: Algorithm<G>,
    {
        let Self { starts, goals, algorithm } = self;
        let (state, budget) = (&mut State::default(), usize::MAX);
        while !algorithm.drive(Job {
            graph,
            starts,
            goals,
            options,
            scratch,
            state,
            budget,
            path,
        })? {}
        Ok(())
    }
}

impl<G: Graph, P: Fn(&G::Node) -> bool> Job<'_, G, P> {
    /// The order for a search that does not promise the shortest path. Under a limit on cost it
    /// must reopen, or a node that closed too dear could hide a path that is within the limit.
    pub fn inflated_order(&self) -> Order {
        if self.options.max_cost.is_some() || self.state.is_retry {
            Order::Reopening
        } else {
            Order::Inflated
        }
    }

    pub fn is_first_slice(&self) -> bool {
        self.state.list_closed.is_none()
    }

    #[inline]
    pub fn check(&self) -> Result<(), SearchError> {
        self.options.max_cost.map(check_limit).transpose()?;
        check_endpoints(self.graph, self.starts, Endpoint::Start)?;
        if matches!(self.goals, Goals::Many(goals, _) if goals.is_empty()) {
            return Err(SearchError::Missing { endpoint: Endpoint::Goal });
        }
        self.goals.listed().iter().try_for_each(|goal| {
            match self.graph.check(goal, Endpoint::Goal) {
                Err(SearchError::Blocked { .. }) if self.options.closest_approach => Ok(()),
                checked => checked,
            }
        })
    }

    /// Runs the slice. `rank` turns a node's cost and estimate into its priority.
    #[inline(always)]
    pub fn run<S: Space<Node = G::Node, Cost = G::Cost>>(
        self,
        space: S,
        plan: Plan,
        estimate: impl Fn(&G::Node, &G::Node) -> G::Cost,
        rank: impl Fn(G::Cost, G::Cost) -> G::Cost,
    ) -> Outcome {
        let is_first_slice = self.is_first_slice();
        if is_first_slice {
            self.check()?;
        }
        let Self { graph, starts, goals, options, scratch, state, budget, path } = self;
        let Scratch { stores, open, bands, beyond_limit } = scratch;
        let store = S::Store::select(stores);
        if is_first_slice {
            space.reset(store, plan.order);
            open.reset(options.ties, space.spread());
            match plan.order {
                Order::Breadth => bands.reset(f64::INFINITY),
                _ => bands.clear(),
            }
            beyond_limit.clear();
            state.list_closed = Some(list_closed::<_, _, S::Store>);
        }

        let allowed = options.max_expansions - state.cursor.expanded;
        let slice = Slice {
            space: &space,
            store: &mut *store,
            frontiers: (open, bands),
            order: plan.order,
            starts: if is_first_slice { starts } else { &[] },
            cursor: &mut state.cursor,
            budget: budget.min(allowed),
        };
        let halt = match goals {
            Goals::One(goal) if options.max_cost.is_none() && !options.closest_approach => {
                let trusted = plan.trusted;
                slice.run(&mut ToGoal::new(
                    goal.clone(),
                    #[inline(always)]
                    move |node: &G::Node, goal: &G::Node, cost| {
                        let estimate = estimate(node, goal);
                        Ok(rank(cost, if trusted { estimate } else { check_estimate(estimate)? }))
                    },
                ))?
            }
            _ => slice.run(&mut Pursuit {
                space: &space,
                goals,
                plan,
                estimate,
                rank,
                limit: options.max_cost.map(|limit| space.allowance(limit)),
                beyond_limit,
                closest: options.closest_approach.then_some(&mut state.closest),
            })?,
        };

        let expanded = state.cursor.expanded;
        let found = match halt {
            Halt::At(goal) => Ok(goal),
            Halt::Paused if budget < allowed => return Ok(false),
            Halt::Paused => Err(SearchError::ExpansionLimit { expanded }),
            Halt::Exhausted if beyond_limit.iter().any(|&id| !store.is_closed(id)) => {
                Err(SearchError::CostLimit { expanded })
            }
            Halt::Exhausted if store.lost_to_overflow() => match options.max_cost {
                Some(_) => Err(SearchError::CostLimit { expanded }),
                None if plan.order == Order::Inflated
                    || (plan.order == Order::Exact && !plan.quality.blind) =>
                {
                    // The type's ceiling is a limit on cost too, and priorities that reach it tie.
                    *state = State {
                        is_retry: true,
                        cursor: Cursor { expanded, pending: None },
                        ..State::default()
                    };
                    return Ok(false);
                }
                None => return Err(SearchError::Overflow),
            },
            Halt::Exhausted => Err(SearchError::NoPath { expanded }),
        };
        let is_partial = found.is_err();
        let end = found.or_else(|error| state.closest.map(|closest| closest.id).ok_or(error))?;

        path.nodes.clear();
        space.trace(store, end, &mut path.nodes);
        path.nodes.reverse();
        path.cost = if store.costs_may_lag() { sum(graph, &path.nodes)? } else { store.cost(end) };
        (path.expanded, path.bound, path.partial) = (expanded, plan.bound, is_partial);
        Ok(true)
    }
}

/// The cost of walking `nodes`, from the graph's own edges.
pub fn sum<G: Graph>(graph: &G, nodes: &[G::Node]) -> Result<G::Cost, SearchError> {
    nodes.windows(2).try_fold(G::Cost::ZERO, |total, edge| {
        let step = graph.cost(&edge[0], &edge[1]).ok_or(SearchError::Stale)?;
        total.checked_add(step).ok_or(SearchError::Overflow)
    })
}

/// Everything that the loop needs but its aim.
struct Slice<'a, S: Space> {
    space: &'a S,
    store: &'a mut S::Store,
    frontiers: (&'a mut OpenList<S::Cost>, &'a mut Bands),
    order: Order,
    starts: &'a [S::Node],
    cursor: &'a mut Cursor,
    budget: usize,
}

impl<S: Space> Slice<'_, S> {
    #[inline(always)]
    fn run(self, aim: &mut impl Aim<S::Node, S::Cost>) -> Result<Halt, SearchError> {
        let Self { space, store, frontiers: (open, bands), starts, cursor, budget, .. } = self;
        if self.order == Order::Breadth {
            BestFirst { space, store, frontier: bands, aim }.run(starts, cursor, budget)
        } else {
            BestFirst { space, store, frontier: open, aim }.run(starts, cursor, budget)
        }
    }
}
