//! Every shortest path.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;

use super::counting::count_paths;
use super::recording::{Survey, is_as_low};
use crate::cost::{is_float, path_rounding, saturating_add};
use crate::graph::{Adjacency, Geometry, Travel};
use crate::internal::Internal;
use crate::memory::{Id, Order, Store};
use crate::search::checks::check_limit;
use crate::search::{Aim, Measure, Visit, check_ends, steered_by};
use crate::{Cost, Estimate, Graph, Path, SearchError, Searcher};

/// Finds all the shortest paths that have no loop, to be listed on demand or counted.
///
/// Paths are told apart by their nodes. Costs in floats that differ only by rounding count as equal.
/// The heuristic is as for [`astar`](crate::astar); a built-in one is scaled down if it would
/// overestimate.
///
/// ```
/// use starpath::{Grid, Heuristic, Moves, all_shortest_paths};
///
/// let grid = Grid::new(31, 31)?.with_moves(Moves::Four);
/// let mut paths = all_shortest_paths(&grid, (0, 0), (30, 30), Heuristic::Manhattan)?;
/// assert_eq!((paths.cost(), paths.total()?), (60.0, 118_264_581_564_861_424));
/// assert_ne!(paths.next(), paths.next());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As [`astar`](crate::astar).
#[doc(alias("astar_bag", "count paths", "equally short"))]
pub fn all_shortest_paths<G: Graph>(
    graph: &G,
    start: G::Node,
    goal: G::Node,
    heuristic: impl Estimate<G>,
) -> Result<AllShortestPaths<G::Node, G::Cost>, SearchError> {
    Searcher::new().all_shortest_paths(graph, start, goal, heuristic)
}

impl<N: Clone + Eq + Hash, C: Cost> Searcher<N, C> {
    /// [`all_shortest_paths`], with this searcher's limits on expansions and on cost.
    ///
    /// # Errors
    ///
    /// As [`run`](Self::run).
    pub fn all_shortest_paths<G: Graph<Node = N, Cost = C>>(
        &self,
        graph: &G,
        start: N,
        goal: N,
        heuristic: impl Estimate<G>,
    ) -> Result<AllShortestPaths<N, C>, SearchError> {
        check_ends(graph, &start, &goal)?;
        let (geometry, quality) =
            (graph.geometry(Travel::Forward, Internal), heuristic.quality(graph, Internal));
        let limit = self
            .options
            .max_cost
            .map(check_limit)
            .transpose()?
            .map(|limit| geometry.rounded_limit(limit));
        let compass = quality.compass(&geometry, &goal);
        let measure = steered_by(
            compass.as_ref(),
            &geometry,
            heuristic.bind(graph, Some((&start, &goal)), Internal)?,
        );
        let aim =
            &mut PastGoal { goal: &goal, measure: quality.admissible(measure), limit, end: None };
        let mut survey = Survey::new(graph, &start, Order::Reopening);
        let has_stopped = survey.run::<false>(graph, aim, self.options.max_expansions)?.is_some();
        let (expanded, Survey { table, mut edges, .. }) = (survey.cursor.expanded, survey);
        let (goal, cost) = match aim.end {
            Some(end) if limit.is_none_or(|limit| end.1 <= limit) => end,
            _ if has_stopped || aim.end.is_some() => {
                return Err(SearchError::CostLimit { expanded });
            }
            _ if table.lost_to_overflow() => return Err(SearchError::Overflow),
            _ => return Err(SearchError::NoPath { expanded }),
        };
        edges.retain(|&(from, to, step)| {
            table
                .cost(from)
                .checked_add(step)
                .is_some_and(|total| is_as_low(total, step, table.cost(to)))
        });
        let (ways_in, nodes) = ways_to(goal, &edges, table.into_nodes());
        let mut marks = vec![0; nodes.len()];
        marks[GOAL as usize] = ON_TRAIL;
        let start = nodes.iter().position(|node| *node == start).unwrap_or_default() as u32;
        Ok(AllShortestPaths {
            nodes,
            ways_in,
            start,
            cost,
            expanded,
            trail: Vec::from([(GOAL, 0)]),
            proven: 0,
            marks,
            epoch: 1,
        })
    }
}

/// A* that goes on until no other path can be as cheap as the one that it has found.
struct PastGoal<'a, N, C, M> {
    goal: &'a N,
    measure: M,
    /// The user's limit on cost, and then the cost of the goal.
    limit: Option<C>,
    end: Option<(Id, C)>,
}

impl<N: Eq, C: Cost, M: Measure<N, C>> Aim<N, C> for PastGoal<'_, N, C, M> {
    type Priority = C;

    #[inline(always)]
    fn priority(&mut self, _: Id, node: &N, cost: C) -> Result<Option<C>, SearchError> {
        Ok(Some(saturating_add(cost, (self.measure)(node, self.goal)?)))
    }

    #[inline(always)]
    fn visit(&mut self, id: Id, node: &N, cost: C) -> Visit {
        if let Some(limit) = self.limit
            && let Ok(Some(total)) = self.priority(id, node, cost)
            && total > limit
            && (!is_float::<C>() || total.to_f64() > limit.to_f64() * (1.0 + path_rounding::<C>()))
        {
            return Visit::Stop;
        }
        if node != self.goal {
            return Visit::Expand;
        }
        (self.end, self.limit) = (Some((id, cost)), Some(cost));
        Visit::Skip
    }
}

/// The number of the goal, among the nodes that lead to it.
pub const GOAL: u32 = 0;

/// Numbers the nodes from which `edges` lead to `goal`, and gives the distinct edges into each.
fn ways_to<N: Clone, C: Cost>(
    goal: Id,
    edges: &[(Id, Id, C)],
    names: Vec<N>,
) -> (Adjacency<u8>, Vec<N>) {
    let incoming = Adjacency::new(names.len(), edges.iter().map(|&(from, to, _)| (to, from, 0_u8)));
    let (mut numbers, mut ids, mut kept) = (vec![None; names.len()], Vec::from([goal]), Vec::new());
    numbers[goal as usize] = Some(GOAL);
    let mut number = 0;
    while let Some(&id) = ids.get(number as usize) {
        for &(before, _) in incoming.of(id) {
            let before = *numbers[before as usize].get_or_insert_with(|| {
                ids.push(before);
                ids.len() as u32 - 1
            });
            kept.push((number, before, 0));
        }
        number += 1;
    }
    kept.sort_unstable();
    kept.dedup();
    let nodes = ids.iter().map(|&id| names[id as usize].clone());
    (Adjacency::new(ids.len(), kept.iter().copied()), nodes.collect())
}

const ON_TRAIL: u64 = u64::MAX;

/// An iterator over the paths of [`all_shortest_paths`]. It borrows nothing.
///
/// Each takes no longer to find than one pass over the edges that any of them use.
#[derive(Clone)]
pub struct AllShortestPaths<N, C> {
    nodes: Vec<N>,
    ways_in: Adjacency<u8>,
    start: u32,
    cost: C,
    expanded: usize,
    /// A depth-first search back from the goal: each node, and how many of its edges it has tried.
    trail: Vec<(u32, usize)>,
    /// How much of the trail has led to the start.
    proven: usize,
    /// A node may not be entered while its mark is at least `epoch`. One that has led nowhere, as a
    /// free cycle can, stays so until a proven node leaves the trail and may have cleared its way.
    marks: Vec<u64>,
    epoch: u64,
}

impl<N, C: Cost> AllShortestPaths<N, C> {
    /// What each of them costs.
    pub fn cost(&self) -> C {
        self.cost
    }

    /// How many there are in all, which it finds without listing them.
    ///
    /// # Errors
    ///
    /// [`SearchError::TooManyPaths`] past 2¹²⁸ − 1. Ways through cycles of free edges can only be
    /// counted one by one, so it gives that too after some ten million steps along those.
    pub fn total(&self) -> Result<u128, SearchError> {
        count_paths(&self.ways_in, self.nodes.len(), self.start).ok_or(SearchError::TooManyPaths)
    }
}

impl<N: Clone, C: Cost> Iterator for AllShortestPaths<N, C> {
    type Item = Path<N, C>;

    fn next(&mut self) -> Option<Path<N, C>> {
        loop {
            let (node, tried) = self.trail.last_mut()?;
            let (node, tried) = (*node, core::mem::replace(tried, *tried + 1));
            if node == self.start && tried == 0 {
                self.proven = self.trail.len();
                let nodes =
                    self.trail.iter().rev().map(|&(node, _)| self.nodes[node as usize].clone());
                return Some(Path::exact(nodes.collect(), self.cost, self.expanded));
            }
            if let Some(&(before, _)) = self.ways_in.of(node).get(tried) {
                if self.marks[before as usize] < self.epoch {
                    self.marks[before as usize] = ON_TRAIL;
                    self.trail.push((before, 0));
                }
                continue;
            }
            self.trail.pop();
            self.marks[node as usize] = self.epoch;
            if self.trail.len() < self.proven {
                (self.proven, self.epoch) = (self.trail.len(), self.epoch + 1);
            }
        }
    }
}

impl<N, C: Cost> fmt::Debug for AllShortestPaths<N, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AllShortestPaths").field("cost", &self.cost).finish_non_exhaustive()
    }
}
