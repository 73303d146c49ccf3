//! Iterative-deepening A* (Korf): depth-first searches under a rising threshold on cost + estimate.

use alloc::vec;
use alloc::vec::Vec;
use core::hash::{BuildHasher, Hash};
use core::iter::successors;

use hashbrown::DefaultHashBuilder;

use super::best_first::Aim;
use super::estimate::Estimate;
use super::goals::Goals;
use super::job::{Job, Status};
use super::plan::Plan;
use super::progress::Progress;
use super::pursuit::Pursuit;
use super::ranking::by_total;
use super::{AStar, Algorithm, Dijkstra, Query};
use crate::cost::{check_edge, epsilon, greater, is_float, is_infinite, saturating_add};
use crate::graph::{Geometry, Travel};
use crate::internal::{Internal, Sealed};
use crate::{Cost, Graph, SearchError};

/// A threshold in floats is raised by so many roundings, so that totals which differ by no more do
/// not each need a pass of their own.
const ROUNDINGS: f64 = 8.0;

/// With so many buckets for each node of the trail, a new node nearly always finds its own empty,
/// which the processor can predict. It is a power of two, as their number must be.
const BUCKETS_PER_STEP: usize = 32;

/// IDA*, as [`Query::ida_star`] chooses it.
#[derive(Clone, Copy, Debug)]
pub struct IdaStar<H>(AStar<H>);

impl<N, P> Query<N, Dijkstra, P> {
    /// Searches by IDA*, in memory proportional to the path.
    ///
    /// It suits puzzles whose nodes would not fit in memory and whose costs take few values. It tries
    /// every way to a node, so on a map it takes exponential time: set
    /// [`max_expansions`](crate::Searcher::max_expansions) if in doubt. For a closest approach it gives
    /// way to A*. In slices, it begins again after an edit.
    ///
    /// ```
    /// use starpath::{FnGraph, Query, Searcher};
    ///
    /// let sums = FnGraph::new(|&n: &u32| [(n + 1, 1), (n * 2, 1)]);
    /// let query = Query::new(1, 21).ida_star(|n: &u32, goal: &u32| u32::from(n != goal));
    /// assert_eq!(Searcher::new().run(&sums, &query)?.nodes(), [1, 2, 4, 5, 10, 20, 21]);
    /// # Ok::<(), starpath::SearchError>(())
    /// ```
    #[doc(alias("IDA*", "idastar", "iterative deepening", "iddfs"))]
    pub fn ida_star<H>(self, heuristic: H) -> Query<N, IdaStar<H>, P> {
        self.using(IdaStar(AStar { heuristic, weight: 1.0 }))
    }
}

impl<H> Sealed for IdaStar<H> {}

impl<G: Graph, H: Estimate<G>> Algorithm<G> for IdaStar<H> {
    fn drive<P: Fn(&G::Node) -> bool>(&self, job: Job<'_, G, P>) -> Result<Status, SearchError> {
        if job.options.closest_approach || job.final_cost.is_some() {
            return self.0.drive(job);
        }
        if job.progress.disturbance.is_some() {
            job.progress.begin_again();
        }
        let (graph, budget) = (job.graph, job.allowance());
        let quality = self.0.heuristic.quality(graph, Internal);
        let measure = self.0.heuristic.bind(graph, job.ends(), Internal)?;
        let (plan, geometry) = (Plan::exact(quality), graph.geometry(Travel::Forward, Internal));
        let Progress { cursor, bearings, descent, is_started, .. } = job.progress;
        if !core::mem::replace(is_started, true) {
            bearings.take(&geometry, job.starts, job.goals, &plan, job.options);
        }
        let lone_goal = match job.goals {
            Goals::One(goal) if bearings.are_plain() && job.options.max_cost.is_none() => {
                Some(goal)
            }
            _ => None,
        };
        let mut aim = Pursuit {
            goals: job.goals,
            bearings,
            limit: job.options.max_cost.map(|limit| geometry.rounded_limit(limit)),
            geometry,
            plan,
            measure,
            ranking: by_total(),
            beyond_limit: &mut job.scratch.beyond_limit,
            closest: None,
            end_costs: None,
        };
        let total = &mut {
            #[inline(always)]
            |node: &G::Node, cost| match lone_goal {
                Some(goal) => Ok(Some(saturating_add(cost, (aim.measure)(node, goal)?))),
                None => {
                    aim.beyond_limit.clear();
                    aim.priority(0, node, cost)
                }
            }
        };
        // The aim has taken the first.
        let geometry = graph.geometry(Travel::Forward, Internal);
        let (descent, last_expansion) = (descent.get_or_insert_default(), cursor.expanded + budget);
        loop {
            let expanded = cursor.expanded;
            let Some(next) = descent.waiting.last() else {
                descent.begin_pass(job.starts, total, expanded)?;
                continue;
            };
            let is_goal = job.goals.contains(&next.node, &geometry);
            if !is_goal && expanded == last_expansion {
                let is_at_limit = expanded == job.options.max_expansions;
                return if is_at_limit {
                    Err(SearchError::ExpansionLimit { expanded })
                } else {
                    Ok(Status::Paused)
                };
            }
            let Some(cost) = descent.step_down() else { continue };
            if is_goal {
                job.path.nodes.clear();
                job.path.nodes.extend(descent.trail.steps.iter().map(|step| step.node.clone()));
                (job.path.cost, job.path.expanded, job.path.bound, job.path.partial) =
                    (cost, expanded, quality.excess, false);
                return Ok(Status::Found);
            }
            cursor.expanded += 1;
            descent.expand(graph, cost, total)?;
        }
    }
}

/// A node of a [`Trail`].
#[derive(Clone)]
struct Step<N> {
    node: N,
    hash: u64,
    /// What its bucket held before it came.
    displaced: usize,
}

/// The nodes from a start to the one that is being expanded, and a hash table that shows a loop at
/// once. The last node is always at the head of its bucket's chain, so it leaves with one write.
#[derive(Clone)]
struct Trail<N> {
    steps: Vec<Step<N>>,
    /// For each bucket, the place of its last step, if that is a place in the list.
    buckets: Vec<usize>,
    hasher: DefaultHashBuilder,
}

impl<N: Eq + Hash> Trail<N> {
    #[inline(always)]
    fn bucket(&self, hash: u64) -> usize {
        hash as usize & (self.buckets.len() - 1)
    }

    #[inline(always)]
    fn holds(&self, node: &N, hash: u64) -> bool {
        let last = self.steps.get(self.buckets[self.bucket(hash)]);
        successors(last, |step| self.steps.get(step.displaced)).any(|step| step.node == *node)
    }

    /// Adds a node, unless that would close a loop.
    #[inline(always)]
    fn push(&mut self, node: N) -> bool {
        let hash = self.hasher.hash_one(&node);
        if self.holds(&node, hash) {
            return false;
        }
        self.link(node, hash);
        if self.steps.len() * BUCKETS_PER_STEP > self.buckets.len() {
            self.grow();
        }
        true
    }

    #[inline(always)]
    fn link(&mut self, node: N, hash: u64) {
        let bucket = self.bucket(hash);
        let displaced = core::mem::replace(&mut self.buckets[bucket], self.steps.len());
        self.steps.push(Step { node, hash, displaced });
    }

    #[cold]
    fn grow(&mut self) {
        self.buckets = vec![usize::MAX; 2 * self.buckets.len()];
        core::mem::take(&mut self.steps)
            .into_iter()
            .for_each(|step| self.link(step.node, step.hash));
    }

    #[inline(always)]
    fn truncate(&mut self, length: usize) {
        while self.steps.len() > length
            && let Some(step) = self.steps.pop()
        {
            let bucket = self.bucket(step.hash);
            self.buckets[bucket] = step.displaced;
        }
    }
}

/// A successor that is within the threshold, and has yet to be tried.
#[derive(Clone)]
struct Branch<N, C> {
    node: N,
    cost: C,
    total: C,
    /// How many nodes come before it.
    depth: usize,
}

/// Where IDA* has got to.
#[derive(Clone)]
pub struct Descent<N, C> {
    trail: Trail<N>,
    waiting: Vec<Branch<N, C>>,
    threshold: C,
    /// The least total beyond the threshold that this pass has met.
    next_threshold: Option<C>,
    met_limit: bool,
    has_overflowed: bool,
}

impl<N, C: Cost> Default for Descent<N, C> {
    fn default() -> Self {
        Self {
            trail: Trail {
                steps: Vec::new(),
                buckets: vec![usize::MAX; BUCKETS_PER_STEP],
                hasher: DefaultHashBuilder::default(),
            },
            waiting: Vec::new(),
            threshold: C::ZERO,
            next_threshold: Some(C::ZERO),
            met_limit: false,
            has_overflowed: false,
        }
    }
}

/// Gives a node's cost + estimate, unless that is beyond the limit on cost.
trait Total<N, C>: FnMut(&N, C) -> Result<Option<C>, SearchError> {}

impl<N, C, F: FnMut(&N, C) -> Result<Option<C>, SearchError>> Total<N, C> for F {}

impl<N: Clone + Eq + Hash, C: Cost> Descent<N, C> {
    /// Raises the threshold and goes back to the starts, or says why that would be of no use.
    fn begin_pass(
        &mut self,
        starts: &[N],
        total: &mut impl Total<N, C>,
        expanded: usize,
    ) -> Result<(), SearchError> {
        self.threshold = match self.next_threshold.take() {
            Some(next) if is_float::<C>() => {
                greater(C::from_f64(next.to_f64() * (1.0 + ROUNDINGS * epsilon::<C>())), next)
            }
            Some(next) => next,
            None if self.met_limit => return Err(SearchError::CostLimit { expanded }),
            None if self.has_overflowed => return Err(SearchError::Overflow),
            None => return Err(SearchError::NoPath { expanded }),
        };
        self.trail.truncate(0);
        starts.iter().rev().try_for_each(|start| self.consider(start.clone(), C::ZERO, total))
    }

    /// Makes the next branch the end of the trail, and gives its cost, unless it closes a loop.
    #[inline(always)]
    fn step_down(&mut self) -> Option<C> {
        let Branch { node, cost, depth, .. } = self.waiting.pop()?;
        self.trail.truncate(depth);
        self.trail.push(node).then_some(cost)
    }

    /// Expands the end of the trail, which costs `base`.
    #[inline(always)]
    fn expand(
        &mut self,
        graph: &impl Graph<Node = N, Cost = C>,
        base: C,
        total: &mut impl Total<N, C>,
    ) -> Result<(), SearchError> {
        let depth = self.trail.steps.len();
        let (node, first) = (self.trail.steps[depth - 1].node.clone(), self.waiting.len());
        for (next, step) in graph.neighbors(&node) {
            // Most loops are a step straight back, which is quicker to rule out than to estimate.
            if depth > 1 && self.trail.steps[depth - 2].node == next {
                continue;
            }
            match base.checked_add(check_edge(step)?) {
                Some(cost) => self.consider(next, cost, total)?,
                None => self.has_overflowed |= !is_infinite(step),
            }
        }
        // The most promising successor goes on top, and of equal ones the first.
        if let successors @ [_, _, ..] = &mut self.waiting[first..] {
            successors.reverse();
            successors.sort_by(|a, b| b.total.to_f64().total_cmp(&a.total.to_f64()));
        }
        Ok(())
    }

    #[inline(always)]
    fn consider(
        &mut self,
        node: N,
        cost: C,
        total: &mut impl Total<N, C>,
    ) -> Result<(), SearchError> {
        let is_new = || !self.trail.holds(&node, self.trail.hasher.hash_one(&node));
        match total(&node, cost)? {
            Some(total) if total <= self.threshold => {
                self.waiting.push(Branch { node, cost, total, depth: self.trail.steps.len() })
            }
            Some(total) if self.next_threshold.is_none_or(|next| total < next) && is_new() => {
                self.next_threshold = Some(total)
            }
            Some(_) => {}
            None => self.met_limit = self.met_limit || is_new(),
        }
        Ok(())
    }
}
