//! Routes that a driver would call different, by the plateau method.
//!
//! A *via route* is a shortest path to some node, and a shortest one on from there. A *plateau* is a
//! stretch of road that lies both in the tree of shortest paths from the start and in that to the goal.
//! All its nodes have the same via route, and the longer it is, the more natural that route looks.
//! The tests are those of Abraham, Delling, Goldberg and Werneck.

use alloc::vec::Vec;
use core::fmt::Debug;
use core::hash::Hash;

use hashbrown::{HashMap, HashSet};

use crate::cost::path_rounding;
use crate::graph::with_scratch;
use crate::internal::Internal;
use crate::memory::{Id, Order, Store};
use crate::search::{Aim, Visit, sum};
use crate::{Cost, Digraph, Graph, Path, Reversible, RoadIndex, SearchError};

/// The most that a route may cost, as a multiple of the least.
const MOST_STRETCH: f64 = 1.25;

/// The most that it may share with each route before it, as a part of the least cost.
const MOST_SHARED: f64 = 0.7;

/// Each stretch of it that costs up to this part of the least cost must be a shortest path.
const LOCALLY_SHORTEST: f64 = 0.2;

/// How many plateaus are tried for each route that is wanted. Later ones are hardly ever good enough.
const TRIES_PER_ROUTE: usize = 200;

/// Closes the nodes at which `cost + rest` is within a limit.
struct Ellipse<F> {
    rest: F,
    limit: f64,
}

impl<N, C: Cost, F: Fn(Id) -> f64> Aim<N, C> for Ellipse<F> {
    type Priority = C;

    #[inline(always)]
    fn priority(&mut self, id: Id, _: &N, cost: C) -> Result<Option<C>, SearchError> {
        Ok((cost.to_f64() + (self.rest)(id) <= self.limit).then_some(cost))
    }

    #[inline(always)]
    fn visit(&mut self, _: Id, _: &N, _: C) -> Visit {
        Visit::Expand
    }
}

impl<N: Clone + Eq + Hash + Debug, C: Cost> RoadIndex<N, C> {
    /// Up to `count` routes that differ enough to offer a driver, cheapest first.
    ///
    /// The first is a shortest path. Each of the others costs at most a quarter more, and shares at
    /// most 70% of the first's cost with any other. None has a loop or a pointless detour: any part of
    /// it up to a fifth of the first's cost is itself a shortest path. Its
    /// [`bound`](Path::bound) is its cost over the first's.
    ///
    /// It takes about as long as two searches by [`dijkstra`](crate::dijkstra).
    ///
    /// ```
    /// let roads = starpath::Digraph::from_edges([(0, 1, 5), (1, 3, 5), (0, 2, 6), (2, 3, 6), (0, 3, 20)])?;
    /// let routes = starpath::RoadIndex::new(&roads)?.alternatives(&roads, 0, 3, 5)?;
    /// assert_eq!(Vec::from_iter(routes.iter().map(|path| path.nodes())), [[0, 1, 3], [0, 2, 3]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`find_path`](Self::find_path).
    pub fn alternatives(
        &self,
        graph: &Digraph<N, C>,
        start: N,
        goal: N,
        count: usize,
    ) -> Result<Vec<Path<N, C>>, SearchError> {
        let mut routes = Vec::from([self.find_path(graph, start.clone(), goal.clone())?]);
        routes.truncate(count);
        let Some(least) =
            routes.first().map(|path| path.cost.to_f64()).filter(|&least| least > 0.0 && count > 1)
        else {
            return Ok(routes);
        };
        let limit = least * MOST_STRETCH;
        with_scratch(graph, |outward| {
            let (space, starts) = (graph.space(Order::Exact, Internal), [start]);
            let from_start = outward.flood(&space, &starts[..], Some(C::from_f64(limit)))?.store;
            let rest = |id| from_start.settled(id).map_or(f64::INFINITY, |(cost, _)| cost.to_f64());
            with_scratch(graph, |inward| {
                let (back, goals) = (graph.backward_space(Order::Exact, Internal), [goal]);
                let to_goal = inward
                    .explore(&back, Order::Exact, &goals[..], &mut Ellipse { rest, limit })?
                    .store;
                let mut chooser = Chooser {
                    index: self,
                    graph,
                    least,
                    count,
                    routes: &mut routes,
                    steps: Vec::new(),
                };
                chooser.choose(from_start, to_goal)
            })
        })?;
        routes[1..].sort_by(|a, b| a.bound.total_cmp(&b.bound));
        Ok(routes)
    }
}

struct Chooser<'a, N, C> {
    index: &'a RoadIndex<N, C>,
    graph: &'a Digraph<N, C>,
    least: f64,
    count: usize,
    routes: &'a mut Vec<Path<N, C>>,
    /// For each route so far, the node that it takes before each of its own.
    steps: Vec<HashMap<Id, Id>>,
}

impl<N: Clone + Eq + Hash + Debug, C: Cost> Chooser<'_, N, C> {
    /// Tries the plateaus of two trees, those that leave the least of their routes off them first.
    fn choose(
        &mut self,
        from_start: &impl Store<N, C>,
        to_goal: &impl Store<N, C>,
    ) -> Result<(), SearchError> {
        let joins = |before: Id, after: Id| {
            from_start.parent(after) == Some(before) && to_goal.parent(before) == Some(after)
        };
        // Each node of a dead end is a plateau, whose route turns straight back.
        let firsts = to_goal
            .closed()
            .filter(|&id| from_start.parent(id) != to_goal.parent(id))
            .filter(|&id| from_start.parent(id).is_none_or(|before| !joins(before, id)));
        let mut plateaus = Vec::from_iter(firsts.map(|first| {
            let onwards = core::iter::successors(Some(first), |&id| {
                to_goal.parent(id).filter(|&next| joins(id, next))
            });
            (
                from_start.cost(first).to_f64()
                    + to_goal.cost(onwards.last().unwrap_or(first)).to_f64(),
                first,
            )
        }));
        plateaus.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));

        self.remember(&Vec::from_iter(
            self.routes[0].iter().filter_map(|node| self.graph.number(node)),
        ));
        for (_, via) in plateaus.into_iter().take(self.count.saturating_mul(TRIES_PER_ROUTE)) {
            // Each node of the via route, with the cost from the start to it.
            let total = from_start.cost(via).to_f64() + to_goal.cost(via).to_f64();
            let mut route = Vec::from_iter(
                from_start.ancestry(via).map(|id| (id, from_start.cost(id).to_f64())),
            );
            route.reverse();
            let at_via = route[route.len() - 1].1;
            route.extend(
                to_goal.ancestry(via).skip(1).map(|id| (id, total - to_goal.cost(id).to_f64())),
            );
            self.offer(&route, at_via)?;
            if self.routes.len() == self.count {
                break;
            }
        }
        Ok(())
    }

    fn remember(&mut self, ids: &[Id]) {
        self.steps.push(ids.windows(2).map(|step| (step[1], step[0])).collect());
    }

    /// Keeps a via route if it passes the tests.
    fn offer(&mut self, route: &[(Id, f64)], at_via: f64) -> Result<(), SearchError> {
        let shared = |steps: &HashMap<Id, Id>| -> f64 {
            let is_taken = |from: Id, to: Id| {
                steps.get(&to).is_some_and(|&before| before == from || self.graph.is_of_turns)
            };
            let common = route.windows(2).filter(|step| is_taken(step[0].0, step[1].0));
            common.map(|step| step[1].1 - step[0].1).sum()
        };
        if self.steps.iter().any(|steps| shared(steps) > self.least * MOST_SHARED) {
            return Ok(());
        }
        // Any stretch that does not pass the via node lies in one of the trees. The short ones that do
        // all lie in this.
        let (reach, node) =
            (self.least * LOCALLY_SHORTEST, |id: Id| self.graph.nodes()[id as usize].clone());
        let first = route[route.partition_point(|stop| stop.1 < at_via - reach)];
        let last = route[route.partition_point(|stop| stop.1 <= at_via + reach) - 1];
        let direct = self.index.cost(self.graph, node(first.0), node(last.0))?.to_f64();
        let rounding = self.least * path_rounding::<C>().max(path_rounding::<f64>());
        let ids = Vec::from_iter(route.iter().map(|stop| stop.0));
        if direct + rounding < last.1 - first.1 || HashSet::<&Id>::from_iter(&ids).len() < ids.len()
        {
            return Ok(());
        }
        let nodes = Vec::from_iter(ids.iter().map(|&id| node(id)));
        // A route whose cost the type cannot hold is of no use as an alternative.
        if let Ok(cost) = sum(self.graph, &nodes) {
            self.remember(&ids);
            self.routes.push(Path {
                bound: (cost.to_f64() / self.least).max(1.0),
                ..Path::exact(nodes, cost, 0)
            });
        }
        Ok(())
    }
}
