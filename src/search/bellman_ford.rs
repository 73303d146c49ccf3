//! Shortest paths where edges may cost less than nothing.
//!
//! This is the queue-based Bellman–Ford algorithm with Tarjan's subtree disassembly. When a node's
//! cost falls, all that hung from it in the tree of paths is taken out, since it will fall too. That
//! saves scanning those nodes twice, and shows a negative cycle as soon as one forms: the edge that
//! lowered the cost comes from inside the subtree.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::hash::Hash;
use core::ops::Range;

use super::{Path, Searcher, check_ends};
use crate::cost::{epsilon, is_infinite};
use crate::graph::{MAX_EXPLORED_EDGES, MAX_EXPLORED_NODES};
use crate::memory::{Id, Interner};
use crate::{Cost, Graph, SearchError};

/// Why [`bellman_ford`] gave no path.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum BellmanFordError<N> {
    /// The start leads to a cycle whose edges add up to less than nothing.
    #[error("the cycle through {nodes:?} costs {cost}, so no path is the shortest")]
    NegativeCycle {
        /// Each has an edge to the next, and the last one to the first.
        nodes: Vec<N>,
        /// The sum of those edges.
        cost: f64,
    },
    /// Any other cause.
    #[error(transparent)]
    Search(#[from] SearchError),
}

/// Finds a shortest path in a graph whose edges may have negative costs.
///
/// It must look at all that the start leads to, which may be up to 2²⁴ nodes and 2²⁷ edges. A cycle
/// of floats that is negative only by their rounding counts as free.
///
/// ```
/// use starpath::algorithm::BellmanFordError;
/// use starpath::{FnGraph, bellman_ford};
///
/// let trades = |back: i32| {
///     let edges = [('a', 'b', 4), ('a', 'c', 5), ('c', 'b', -3), ('b', 'c', back)];
///     FnGraph::new(move |&node: &char| edges.into_iter().filter(move |edge| edge.0 == node).map(|edge| (edge.1, edge.2)))
/// };
/// assert_eq!(bellman_ford(&trades(3), 'a', 'b')?.nodes(), ['a', 'c', 'b']);
///
/// let error = bellman_ford(&trades(2), 'a', 'b').unwrap_err();
/// assert!(matches!(error, BellmanFordError::NegativeCycle { cost: -1.0, .. }));
/// # Ok::<(), BellmanFordError<char>>(())
/// ```
///
/// # Errors
///
/// [`BellmanFordError::NegativeCycle`], whether or not it leads on to the goal. Otherwise as
/// [`dijkstra`](crate::dijkstra), but that only NaN and minus infinity are bad costs, or
/// [`SearchError::TooLarge`]. The cost of every node that it reaches must fit the type.
#[doc(alias("negative costs", "negative weights", "SPFA"))]
pub fn bellman_ford<N: Clone + Eq + Hash, C: Cost>(
    graph: &impl Graph<Node = N, Cost = C>,
    start: N,
    goal: N,
) -> Result<Path<N, C>, BellmanFordError<N>> {
    Searcher::new().bellman_ford(graph, start, goal)
}

impl<N: Clone + Eq + Hash, C: Cost> Searcher<N, C> {
    /// [`bellman_ford`], with this searcher's limits on expansions and on the path's cost.
    ///
    /// # Errors
    ///
    /// As that function, or [`SearchError::ExpansionLimit`] or [`SearchError::CostLimit`].
    pub fn bellman_ford(
        &self,
        graph: &impl Graph<Node = N, Cost = C>,
        start: N,
        goal: N,
    ) -> Result<Path<N, C>, BellmanFordError<N>> {
        check_ends(graph, &start, &goal)?;
        let limit = self.options.max_cost.unwrap_or(C::MAX);
        if limit.to_f64().is_nan() {
            return Err(SearchError::BadLimit { limit: f64::NAN }.into());
        }
        let (mut tree, mut expanded) = (Tree::new(graph, start), 0);
        while let Some(id) = tree.next_to_scan() {
            if expanded == self.options.max_expansions {
                return Err(SearchError::ExpansionLimit { expanded }.into());
            }
            tree.scan(graph, id)?;
            expanded += 1;
        }
        if tree.labels.iter().any(|label| label.depth == DETACHED) {
            return Err(SearchError::Overflow.into());
        }
        let end =
            tree.names.find(&goal, graph.index(&goal)).ok_or(SearchError::NoPath { expanded })?;
        match tree.labels[end as usize].cost {
            Some(cost) if cost <= limit => {
                Ok(Path::exact(tree.nodes_between(ROOT, end), cost, expanded))
            }
            _ => Err(SearchError::CostLimit { expanded }.into()),
        }
    }
}

const ROOT: Id = 0;

/// The depth of a node that is not in the tree.
const DETACHED: u32 = u32::MAX;

struct Label<C> {
    cost: Option<C>,
    parent: Id,
    depth: u32,
    /// The nodes before and after it in a circular list of the tree in preorder. A subtree is then
    /// its root and the deeper nodes that follow.
    before: Id,
    after: Id,
    is_queued: bool,
    /// Where its edges are, once they have been asked for.
    edges: Option<Range<u32>>,
}

impl<C> Label<C> {
    const UNREACHED: Self = Self {
        cost: None,
        parent: ROOT,
        depth: DETACHED,
        before: ROOT,
        after: ROOT,
        is_queued: false,
        edges: None,
    };
}

struct Tree<N, C> {
    names: Interner<N>,
    labels: Vec<Label<C>>,
    edges: Vec<(Id, C)>,
    queue: VecDeque<Id>,
}

impl<N: Clone + Eq + Hash, C: Cost> Tree<N, C> {
    fn new(graph: &impl Graph<Node = N>, start: N) -> Self {
        let (mut names, index) = (Interner::default(), graph.index(&start));
        names.add(start, index);
        let root = Label { cost: Some(C::ZERO), depth: 0, is_queued: true, ..Label::UNREACHED };
        Self { names, labels: Vec::from([root]), edges: Vec::new(), queue: VecDeque::from([ROOT]) }
    }

    #[inline(always)]
    fn label(&mut self, id: Id) -> &mut Label<C> {
        &mut self.labels[id as usize]
    }

    #[inline]
    fn next_to_scan(&mut self) -> Option<Id> {
        loop {
            let id = self.queue.pop_front()?;
            self.label(id).is_queued = false;
            if self.label(id).depth != DETACHED {
                return Some(id);
            }
        }
    }

    #[inline]
    fn edges_of(
        &mut self,
        graph: &impl Graph<Node = N, Cost = C>,
        id: Id,
    ) -> Result<Range<u32>, SearchError> {
        if let Some(edges) = self.label(id).edges.clone() {
            return Ok(edges);
        }
        let (first, node) = (self.edges.len() as u32, self.names.nodes[id as usize].clone());
        for (next, step) in graph.neighbors(&node).into_iter().filter(|edge| !is_infinite(edge.1)) {
            if !step.to_f64().is_finite() {
                return Err(SearchError::BadCost { cost: step.to_f64() });
            }
            if self.edges.len() == MAX_EXPLORED_EDGES {
                return Err(SearchError::TooLarge { what: "edges", limit: MAX_EXPLORED_EDGES });
            }
            let index = graph.index(&next);
            self.edges.push((self.names.add(next, index), step));
        }
        if self.names.nodes.len() > MAX_EXPLORED_NODES {
            return Err(SearchError::TooLarge { what: "nodes", limit: MAX_EXPLORED_NODES });
        }
        self.labels.resize_with(self.names.nodes.len(), || Label::UNREACHED);
        let edges = first..self.edges.len() as u32;
        Ok(self.label(id).edges.insert(edges).clone())
    }

    #[inline]
    fn scan(
        &mut self,
        graph: &impl Graph<Node = N, Cost = C>,
        from: Id,
    ) -> Result<(), BellmanFordError<N>> {
        let base = self.label(from).cost.unwrap_or(C::ZERO);
        for place in self.edges_of(graph, from)? {
            let (to, step) = self.edges[place as usize];
            let cost = match base.checked_add(step).filter(|cost| cost.to_f64().is_finite()) {
                Some(cost) => cost,
                None if step < C::ZERO => return Err(SearchError::Overflow.into()),
                None => continue,
            };
            let Label { cost: known, depth, parent, .. } = *self.label(to);
            // A float may lose its parent's gain in rounding, and must be put back all the same.
            let is_returning = depth == DETACHED && parent == from;
            if known.is_none_or(|known| cost < known || (is_returning && cost == known)) {
                match self.detach_subtree(to, from) {
                    true => self.attach(to, from, cost),
                    false => self.check_cycle(to, from, step)?,
                }
            }
        }
        Ok(())
    }

    /// Takes a node and all that hangs from it out of the tree, unless `kept` is among those.
    #[inline]
    fn detach_subtree(&mut self, root: Id, kept: Id) -> bool {
        let Label { depth, before, after, .. } = *self.label(root);
        if depth == DETACHED {
            return true;
        }
        let mut end = after;
        while root != kept && end != kept && self.label(end).depth > depth {
            end = self.label(end).after;
        }
        if root == kept || (end == kept && self.label(end).depth > depth) {
            return false;
        }
        let mut id = root;
        while id != end {
            self.label(id).depth = DETACHED;
            id = self.label(id).after;
        }
        (self.label(before).after, self.label(end).before) = (end, before);
        true
    }

    #[inline]
    fn attach(&mut self, id: Id, parent: Id, cost: C) {
        let Label { depth, after, .. } = *self.label(parent);
        (self.label(parent).after, self.label(after).before) = (id, id);
        let label = self.label(id);
        (label.cost, label.parent, label.depth, label.before, label.after) =
            (Some(cost), parent, depth + 1, parent, after);
        if !core::mem::replace(&mut label.is_queued, true) {
            self.queue.push_back(id);
        }
    }

    /// Refuses the cycle down the tree from `top` to `bottom` and back by an edge of cost `step`,
    /// unless it is negative by no more than rounding.
    #[cold]
    fn check_cycle(&self, top: Id, bottom: Id, step: C) -> Result<(), BellmanFordError<N>> {
        let cost_of = |id: Id| self.labels[id as usize].cost.map_or(0.0, C::to_f64);
        let cost = cost_of(bottom) - cost_of(top) + step.to_f64();
        let rounding: f64 =
            self.ids_between(top, bottom).map(|id| cost_of(id).abs() * epsilon::<C>()).sum();
        if rounding > 0.0 && cost >= -rounding {
            return Ok(());
        }
        Err(BellmanFordError::NegativeCycle { nodes: self.nodes_between(top, bottom), cost })
    }

    /// The ids up the tree from `bottom` to `top`.
    fn ids_between(&self, top: Id, bottom: Id) -> impl Iterator<Item = Id> {
        core::iter::successors(Some(bottom), move |&id| {
            (id != top).then(|| self.labels[id as usize].parent)
        })
    }

    fn nodes_between(&self, top: Id, bottom: Id) -> Vec<N> {
        let mut nodes = Vec::from_iter(
            self.ids_between(top, bottom).map(|id| self.names.nodes[id as usize].clone()),
        );
        nodes.reverse();
        nodes
    }
}
