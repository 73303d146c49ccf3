//! The cheapest paths without loops, one after another: Yen's algorithm, as Lawler partitions it.
//!
//! Each path that is found splits the remaining ones into *branches*: those that share its last so
//! many nodes, and come into the first of those by another edge. The cheapest of a branch is found
//! by A* backwards. Its heuristic is the cost from the start, which is exact but for the nodes that
//! the branch rules out, so that it mostly goes straight there. A branch is searched only as far as
//! it might hold the next path.
//!
//! Those costs come from a search forwards, the *survey*, which goes only as far as the paths asked for.
//! On a lattice it is A*, and elsewhere Dijkstra's.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt;
use core::hash::Hash;

use smallvec::SmallVec;

use super::recording::{START, Survey};
use crate::cost::{greater, lesser, saturating_add};
use crate::graph::{Adjacency, Geometry, Space, Travel};
use crate::internal::Internal;
use crate::memory::{Frontier, Id, Interner, OpenList, Order, Store, Table};
use crate::search::best_first::{BestFirst, Cursor, Halt};
use crate::search::checks::check_limit;
use crate::search::plan::Options;
use crate::search::{Aim, Visit, check_ends};
use crate::{Cost, Graph, Path, SearchError, Searcher, Ties};

/// When the survey must go further, it expands one more node for each so many that it has.
/// Its edges are then sorted again, which this makes rare.
const GROWTH: usize = 4;

/// The first search of a branch may expand this many nodes for each of its parent path's, and each
/// later one this many times as many as the last.
const PATIENCE: usize = 2;

/// Finds the paths without loops from `start` to `goal`, cheapest first and each on demand.
///
/// Paths are told apart by their nodes, and each takes the cheapest of any parallel edges. The
/// iterator ends when no path is left, which is at once if the goal is unreachable. A path's
/// [`bound`](Path::bound) is its cost over that of the first.
///
/// ```
/// use starpath::{Digraph, k_shortest_paths};
///
/// let roads = Digraph::from_edges([("mill", "ford", 4), ("ford", "inn", 3), ("mill", "inn", 14)])?;
/// let paths = k_shortest_paths(&roads, "mill", "inn").take(5).collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(paths.len(), 2);
/// assert_eq!((paths[1].nodes(), paths[1].bound()), (&["mill", "inn"][..], 2.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// An item may be any other error of [`dijkstra`](crate::dijkstra), and is then the last.
#[doc(alias("yen", "alternatives", "second shortest"))]
pub fn k_shortest_paths<G: Graph>(
    graph: &G,
    start: G::Node,
    goal: G::Node,
) -> KShortestPaths<'_, G> {
    Searcher::new().k_shortest_paths(graph, start, goal)
}

impl<N: Clone + Eq + Hash, C: Cost> Searcher<N, C> {
    /// [`k_shortest_paths`], which ends at this searcher's limit on cost. Its limit on expansions
    /// holds for all the paths together.
    pub fn k_shortest_paths<'a, G: Graph<Node = N, Cost = C>>(
        &self,
        graph: &'a G,
        start: N,
        goal: N,
    ) -> KShortestPaths<'a, G> {
        let limit = self.options.max_cost.map(check_limit).transpose();
        let mut queue = OpenList::default();
        queue.reset(Ties::NewestFirst, None);
        KShortestPaths {
            graph,
            refusal: check_ends(graph, &start, &goal).and(limit).err(),
            goal,
            options: self.options,
            survey: Survey::new(graph, &start, Order::Exact),
            radius: Some(C::ZERO),
            ways_in: Adjacency::new(0, [].into_iter()),
            ids: Arc::default(),
            found: Vec::new(),
            branches: Vec::new(),
            queue,
            spur_memory: Default::default(),
            spur_expansions: 0,
            has_overflowed: false,
            is_over: false,
        }
    }
}

/// The nodes of a path from the goal back, each with the cost from there to the goal.
type Backwards<C> = Vec<(Id, C)>;

struct Branch<C> {
    /// Its paths end as this one of those found does, from its node at `spur`.
    parent: usize,
    spur: usize,
    /// The nodes from which they may not come to the spur.
    barred: SmallVec<[Id; 2]>,
    /// None of them costs less than this.
    least: C,
    /// How many nodes its next search may expand.
    budget: usize,
    cheapest: Option<Backwards<C>>,
}

/// An iterator over the paths of [`k_shortest_paths`].
pub struct KShortestPaths<'a, G: Graph> {
    graph: &'a G,
    goal: G::Node,
    options: Options<G::Cost>,
    /// What is wrong with the input.
    refusal: Option<SearchError>,
    survey: Survey<G::Node, G::Cost>,
    /// The survey has all the edges of every path that costs less than this, or of every path at all.
    radius: Option<G::Cost>,
    ways_in: Adjacency<G::Cost>,
    /// As many nameless nodes as the survey has ids.
    ids: Arc<Interner<()>>,
    found: Vec<Backwards<G::Cost>>,
    branches: Vec<Branch<G::Cost>>,
    queue: OpenList<G::Cost>,
    spur_memory: (Table<(), G::Cost>, OpenList<G::Cost>),
    spur_expansions: usize,
    has_overflowed: bool,
    is_over: bool,
}

impl<G: Graph> Iterator for KShortestPaths<'_, G> {
    type Item = Result<Path<G::Node, G::Cost>, SearchError>;

    fn next(&mut self) -> Option<Self::Item> {
        if core::mem::replace(&mut self.is_over, true) {
            return None;
        }
        let next = self.refusal.take().map_or_else(|| self.find_next(), Err).transpose();
        self.is_over = !matches!(next, Some(Ok(_)));
        next
    }
}

impl<N: Clone + Eq + Hash, C: Cost, G: Graph<Node = N, Cost = C>> KShortestPaths<'_, G> {
    fn find_next(&mut self) -> Result<Option<Path<N, C>>, SearchError> {
        let geometry = self.graph.geometry(Travel::Forward, Internal);
        let limit =
            self.options.max_cost.map_or(G::Cost::MAX, |limit| geometry.rounded_limit(limit));
        let next =
            if self.found.is_empty() { self.find_first(limit)? } else { self.find_later(limit)? };
        let Some(branch) = next.filter(|branch| branch.least <= limit) else {
            let is_in_doubt = self.has_overflowed || self.survey.table.lost_to_overflow();
            return if is_in_doubt && self.options.max_cost.is_none() {
                Err(SearchError::Overflow)
            } else {
                Ok(None)
            };
        };
        let (mut path, cost) = (branch.cheapest.unwrap_or_default(), branch.least);
        let nodes = Vec::from_iter(
            path.iter().rev().map(|&(id, _)| self.survey.table.node(id).borrow().clone()),
        );
        let mut barred = branch.barred;
        for spur in branch.spur..path.len() - 1 {
            barred.push(path[spur + 1].0);
            let (parent, budget, barred) =
                (self.found.len(), PATIENCE * path.len(), core::mem::take(&mut barred));
            self.queue.push(cost, self.branches.len() as Id);
            self.branches.push(Branch {
                parent,
                spur,
                barred,
                least: cost,
                budget,
                cheapest: None,
            });
        }
        *path.last_mut().expect("a path has its start") = (START, cost);
        self.found.push(path);
        let optimum = self.found[0][self.found[0].len() - 1].1;
        let bound = if cost > optimum {
            (cost.to_f64() / optimum.to_f64()).max(1.0_f64.next_up())
        } else {
            1.0
        };
        Ok(Some(Path { bound, ..Path::exact(nodes, cost, self.expanded()) }))
    }

    fn expanded(&self) -> usize {
        self.survey.cursor.expanded + self.spur_expansions
    }

    /// Carries the survey on until `is_enough`, which takes a node and the least cost of a path by it.
    fn survey(
        &mut self,
        is_enough: impl FnMut(&G::Node, G::Cost) -> bool,
    ) -> Result<Option<Id>, SearchError> {
        let max_expansions = self.options.max_expansions - self.spur_expansions;
        let geometry = self.graph.geometry(Travel::Forward, Internal);
        let total = |node: &N, cost| saturating_add(cost, geometry.lower_bound(node, &self.goal));
        let aim = &mut Until { total, is_enough };
        let end =
            self.survey.run::<true>(self.graph, aim, max_expansions).map_err(
                |error| match error {
                    SearchError::ExpansionLimit { .. } => {
                        SearchError::ExpansionLimit { expanded: self.options.max_expansions }
                    }
                    other => other,
                },
            )?;
        self.radius =
            end.map(|id| total(self.survey.table.node(id).borrow(), self.survey.table.cost(id)));
        Ok(end)
    }

    fn find_first(&mut self, limit: G::Cost) -> Result<Option<Branch<G::Cost>>, SearchError> {
        let goal = self.goal.clone();
        let Some(end) = self.survey(|node, cost| *node == goal || cost > limit)? else {
            return Ok(None);
        };
        // No path goes on from the goal.
        self.survey.cursor.pending = None;
        let (table, mut cost) = (&self.survey.table, G::Cost::ZERO);
        let mut cheapest = Vec::from([(end, cost)]);
        for (to, from) in table.ancestry(end).zip(table.ancestry(end).skip(1)) {
            let step = self.graph.cost(table.node(from).borrow(), table.node(to).borrow());
            cost = saturating_add(cost, step.ok_or(SearchError::Stale)?);
            cheapest.push((from, cost));
        }
        let (barred, least) = (SmallVec::new(), self.radius.unwrap_or(C::MAX));
        Ok(Some(Branch { parent: 0, spur: 0, barred, least, budget: 0, cheapest: Some(cheapest) }))
    }

    fn find_later(&mut self, limit: G::Cost) -> Result<Option<Branch<G::Cost>>, SearchError> {
        while let Some(place) = self.queue.pop(|_| Some(0.0)) {
            let branch = &mut self.branches[place as usize];
            if branch.cheapest.is_some() || branch.least > limit {
                let (barred, cheapest) =
                    (core::mem::take(&mut branch.barred), branch.cheapest.take());
                return Ok(Some(Branch { barred, cheapest, ..*branch }));
            }
            let least = branch.least;
            if self.radius.is_some_and(|radius| radius <= least) {
                self.extend_survey(least)?;
            }
            if let Some(bound) = self.refine(place as usize)? {
                self.branches[place as usize].least = greater(bound, least);
                self.queue.push(greater(bound, least), place);
            }
        }
        Ok(None)
    }

    fn extend_survey(&mut self, past: G::Cost) -> Result<(), SearchError> {
        let mut wanted = self.survey.cursor.expanded / GROWTH;
        self.survey(|_, cost| {
            wanted = wanted.saturating_sub(1);
            wanted == 0 && cost > past
        })?;
        let (count, edges) = (self.survey.table.id_count(), self.survey.edges.iter());
        self.ways_in = Adjacency::new(count, edges.map(|&(from, to, step)| (to, from, step)));
        self.ids = Arc::new(Interner::listing(vec![(); count]));
        Ok(())
    }

    /// Learns more of a branch's cheapest path. Gives a lower bound on its cost, unless it has none.
    fn refine(&mut self, place: usize) -> Result<Option<G::Cost>, SearchError> {
        let (left, branch) =
            (self.options.max_expansions - self.expanded(), &mut self.branches[place]);
        let (shared, from_start) = (&self.found[branch.parent][..=branch.spur], &self.survey.table);
        let (spur, rest) = shared[branch.spur];
        let space =
            &WaysIn { ways_in: &self.ways_in, ids: &self.ids, spur, barred: &branch.barred };
        let within_radius =
            |bound: Option<G::Cost>| bound.into_iter().chain(self.radius).reduce(lesser);

        // One look at the edges into the spur is enough to put off most branches for good.
        let after = branch.spur.checked_sub(1).map(|place| shared[place].0);
        let totals = space
            .edges_into(spur)
            .filter(|edge| Some(edge.0) != after)
            .map(|(from, step)| saturating_add(from_start.cost(from), step));
        let least = totals.reduce(lesser).map(|total| saturating_add(total, rest));
        if least.is_none_or(|least| least > branch.least) {
            return Ok(within_radius(least));
        }

        let ((store, frontier), mut cursor) = (&mut self.spur_memory, Cursor::default());
        space.reset(store, Order::Exact);
        frontier.reset(Ties::NewestFirst, None);
        shared[..branch.spur].iter().for_each(|&(id, _)| store.rule_out(id));
        store.start_with(spur, rest);
        let mut search = BestFirst { space, store, frontier, aim: &mut ToStart(from_start) };
        search.queue(spur)?;
        let halt = search.run(&mut cursor, branch.budget.min(left))?;
        self.spur_expansions += cursor.expanded;
        branch.budget *= PATIENCE;
        let bound = cursor.pending.map(|id| saturating_add(store.cost(id), from_start.cost(id)));
        match halt {
            Halt::Paused if cursor.expanded == left => {
                return Err(SearchError::ExpansionLimit { expanded: self.options.max_expansions });
            }
            Halt::At(start) if self.radius.is_none_or(|radius| store.cost(start) < radius) => {
                let mut path = Vec::from_iter(store.ancestry(start).map(|id| (id, store.cost(id))));
                path.extend(shared[..branch.spur].iter().rev());
                path.reverse();
                branch.cheapest = Some(path);
            }
            Halt::Exhausted => self.has_overflowed |= store.lost_to_overflow(),
            Halt::At(_) | Halt::Paused => {}
        }
        Ok(within_radius(bound))
    }
}

/// A search in order of a `total` for each node and its cost, as far as a node and a total that are enough.
struct Until<T, F> {
    total: T,
    is_enough: F,
}

impl<N, C: Cost, T: Fn(&N, C) -> C, F: FnMut(&N, C) -> bool> Aim<N, C> for Until<T, F> {
    type Priority = C;

    #[inline(always)]
    fn priority(&mut self, _: Id, node: &N, cost: C) -> Result<Option<C>, SearchError> {
        Ok(Some((self.total)(node, cost)))
    }

    #[inline(always)]
    fn visit(&mut self, _: Id, node: &N, cost: C) -> Visit {
        if (self.is_enough)(node, (self.total)(node, cost)) { Visit::Stop } else { Visit::Expand }
    }
}

/// The survey's edges, backwards, without those that a branch bars.
struct WaysIn<'a, C> {
    ways_in: &'a Adjacency<C>,
    ids: &'a Arc<Interner<()>>,
    spur: Id,
    barred: &'a [Id],
}

impl<C: Cost> WaysIn<'_, C> {
    #[inline(always)]
    fn edges_into(&self, id: Id) -> impl Iterator<Item = (Id, C)> {
        let edges = self.ways_in.of(id).iter().copied();
        edges.filter(move |(from, _)| id != self.spur || !self.barred.contains(from))
    }
}

impl<C: Cost> Space for WaysIn<'_, C> {
    type Node = ();
    type Cost = C;
    type Store = Table<(), C>;

    fn reset(&self, table: &mut Self::Store, order: Order) {
        table.reset(order, Some(self.ids));
    }

    #[inline(always)]
    fn expand(
        &self,
        table: &mut Self::Store,
        closed: (Id, C),
        mut improved: impl FnMut(Id, &(), C) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        self.edges_into(closed.0).try_for_each(|(from, step)| {
            match table.relax(closed, from, step)? {
                Some(cost) => improved(from, &(), cost),
                None => Ok(()),
            }
        })
    }
}

/// A* back to the start, by the costs that the survey has found from there.
struct ToStart<'a, N, C>(&'a Table<N, C>);

impl<N: Eq + Hash, C: Cost> Aim<(), C> for ToStart<'_, N, C> {
    type Priority = C;

    #[inline(always)]
    fn priority(&mut self, id: Id, _: &(), cost: C) -> Result<Option<C>, SearchError> {
        Ok(Some(saturating_add(cost, self.0.cost(id))))
    }

    #[inline(always)]
    fn visit(&mut self, id: Id, _: &(), _: C) -> Visit {
        if id == START { Visit::Stop } else { Visit::Expand }
    }
}

impl<G: Graph> fmt::Debug for KShortestPaths<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KShortestPaths").field("found", &self.found.len()).finish_non_exhaustive()
    }
}
