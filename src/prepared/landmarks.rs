//! ALT: lower bounds from the triangle inequality and the costs to and from a few landmarks.

use alloc::vec;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::fmt;
use core::hash::Hash;
use core::marker::PhantomData;

use smallvec::SmallVec;

use crate::cost::{check_edge, greater, lesser, path_rounding as rounding};
use crate::graph::{Version, with_scratch};
use crate::memory::{Interner, Order, Store};
use crate::search::Quality;
use crate::{Cost, Estimate, Finite, Graph, Point, Reversed, Reversible, SearchError};

/// How many bounds one query consults. More would cost more time than they save.
const CONSULTED: usize = 6;

/// The multiple of the ceiling that marks a node with no path to or from a landmark.
const CUT_OFF: f64 = 4.0;

/// The most costs that may be stored: 16 GiB.
const MOST_COSTS: u64 = 1 << 31;

/// A heuristic for any [`Finite`] and [`Reversible`] graph, which knows its walls and terrain.
///
/// Pass a reference to [`astar`](crate::astar). Each landmark takes 16 bytes a node. On a grid
/// that has changed since, the search gives [`SearchError::Stale`].
///
/// ```
/// use starpath::{Grid, Heuristic, Landmarks, astar};
///
/// let grid = Grid::from_fn(40, 40, |(x, y)| x == 20 && y < 38)?;
/// let landmarks = Landmarks::new(&grid)?;
///
/// let informed = astar(&grid, (10, 0), (30, 0), &landmarks, 1.0)?;
/// let plain = astar(&grid, (10, 0), (30, 0), Heuristic::Diagonal, 1.0)?;
/// assert!(informed.cost() == plain.cost() && informed.expanded() < plain.expanded());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Landmarks<N = Point, C = f64> {
    nodes: Interner<N>,
    /// Whether every node's number is its index, which saves a look-up.
    is_in_index_order: bool,
    /// Values for each node that no edge raises by more than its cost: a cost from a landmark,
    /// or minus a cost to one. So each gives a lower bound, the goal's value less the node's.
    potentials: Vec<Vec<f64>>,
    /// No cost is stored as more than this, but for that of a node that is [`CUT_OFF`].
    ceiling: f64,
    version: Version,
    cost: PhantomData<fn() -> C>,
}

impl<N: Clone + Eq + Hash, C: Cost> Landmarks<N, C> {
    pub(super) const DEFAULT_COUNT: usize = 16;

    /// Places 16 landmarks.
    pub fn new<G: Finite<Node = N, Cost = C> + Reversible>(graph: &G) -> Result<Self, SearchError> {
        Self::build(graph, Self::DEFAULT_COUNT, |_| ())
    }

    /// Places from 1 to 256 landmarks, and tells `progress` what fraction is done.
    pub fn build<G: Finite<Node = N, Cost = C> + Reversible>(
        graph: &G,
        count: usize,
        mut progress: impl FnMut(f64),
    ) -> Result<Self, SearchError> {
        SearchError::check_setting("number of landmarks", count, 1..=256)?;
        let (nodes, potentials) = (Interner::default(), Vec::new());
        let mut landmarks = Self {
            nodes,
            is_in_index_order: true,
            potentials,
            ceiling: 0.0,
            version: graph.version(),
            cost: PhantomData,
        };
        let (limit, mut least_step) = ((MOST_COSTS / 2) as usize / count, f64::INFINITY);
        for node in graph.all_nodes() {
            for (_, step) in graph.neighbors(&node) {
                least_step = if check_edge(step)? > C::ZERO {
                    least_step.min(step.to_f64())
                } else {
                    least_step
                };
            }
            let index = graph.index(&node);
            let number = landmarks.nodes.add(node, index) as usize;
            landmarks.is_in_index_order &= index == Some(number);
            if number >= limit {
                return Err(SearchError::TooLarge { what: "nodes for so many landmarks", limit });
            }
        }
        landmarks.nodes.shrink();
        // Costs are capped where rounding would show in their differences, which keeps them valid.
        let ceiling = match rounding::<C>() {
            0.0 => (1_u64 << 52) as f64,
            error => (least_step * if error < 1e-9 { 2e6 } else { 2e4 }).min(1e300),
        };
        landmarks.ceiling = ceiling.min(C::MAX.to_f64());
        let mut nearest = vec![f64::INFINITY; landmarks.nodes.nodes.len()];
        for placed in 0..count.min(nearest.len()) {
            let landmark = landmarks.choose(graph, placed, &nearest)?;
            let pair = landmarks.survey(graph, landmark)?;
            for (nearest, (from, to)) in nearest.iter_mut().zip(pair[0].iter().zip(&pair[1])) {
                *nearest = nearest.min(from - to);
            }
            landmarks.potentials.extend(pair);
            progress((placed + 1) as f64 / count.min(nearest.len()) as f64);
        }
        Ok(landmarks)
    }

    /// The node farthest from the landmarks so far, in the part of the graph that a probe falls
    /// in. So each part gets landmarks in proportion to its size.
    fn choose<G>(&self, graph: &G, placed: usize, nearest: &[f64]) -> Result<usize, SearchError>
    where
        G: Reversible<Node = N, Cost = C>,
    {
        let probe =
            ((placed as f64 * 0.618_033_988_75 + 0.5) % 1.0 * nearest.len() as f64) as usize;
        let is_linked =
            |pair: &[Vec<f64>], node: usize| pair[0][node] - pair[1][node] < self.ceiling;
        let farthest = |pair: &[Vec<f64>], gap: &dyn Fn(usize) -> f64| {
            let part = (0..nearest.len())
                .filter(|&node| is_linked(pair, node))
                .map(|node| (gap(node), node));
            part.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(probe, |(_, node)| node)
        };
        if let Some(pair) = self.potentials.chunks(2).find(|pair| is_linked(pair, probe)) {
            return Ok(farthest(pair, &|node| nearest[node]));
        }
        let pair = self.survey(graph, probe)?;
        Ok(farthest(&pair, &|node| pair[0][node] - pair[1][node]))
    }

    /// The potentials from and to a node.
    fn survey<G>(&self, graph: &G, node: usize) -> Result<[Vec<f64>; 2], SearchError>
    where
        G: Reversible<Node = N, Cost = C>,
    {
        Ok([self.flood(graph, node, 1.0)?, self.flood(&Reversed(graph), node, -1.0)?])
    }

    fn flood<G>(&self, graph: &G, source: usize, sign: f64) -> Result<Vec<f64>, SearchError>
    where
        G: Graph<Node = N, Cost = C>,
    {
        let ceiling = self.ceiling;
        with_scratch(graph, |scratch| {
            let source = &self.nodes.nodes[source..=source];
            let (store, expanded) =
                scratch.flood(&graph.space(Order::Exact), source, Some(C::from_f64(ceiling)))?;
            let is_complete = expanded == store.reached().len();
            let beyond = if is_complete { CUT_OFF * ceiling } else { ceiling };
            let mut potential = vec![sign * beyond; self.nodes.nodes.len()];
            for id in store.closed() {
                let node = store.node(id);
                let number = self.number(graph, node.borrow()).ok_or(SearchError::Unlisted)?;
                potential[number] = sign * store.cost(id).to_f64().min(ceiling);
            }
            Ok(potential)
        })
    }

    #[inline(always)]
    fn number(&self, graph: &impl Graph<Node = N>, node: &N) -> Option<usize> {
        if self.is_in_index_order {
            return graph.index(node).filter(|&index| index < self.nodes.nodes.len());
        }
        self.nodes.find(node, graph.index(node)).map(|number| number as usize)
    }

    /// The heuristic. Between known `ends`, it consults only the bounds that are best at the start.
    #[inline]
    fn measure<G: Finite<Node = N, Cost = C>>(
        &self,
        graph: &G,
        ends: Option<(usize, usize)>,
    ) -> Result<impl Fn(&N, &N) -> C, SearchError> {
        self.version.check(graph.version())?;
        let mut consulted: SmallVec<[&[f64]; 32]> =
            self.potentials.iter().map(Vec::as_slice).collect();
        if let Some((start, goal)) = ends {
            consulted.sort_by(|a, b| (b[goal] - b[start]).total_cmp(&(a[goal] - a[start])));
            consulted.truncate(CONSULTED);
            if consulted.first().is_some_and(|best| best[goal] - best[start] > 2.0 * self.ceiling) {
                return Err(SearchError::NoPath { expanded: 0 });
            }
        }
        let own_estimate = graph.own_estimate();
        Ok(
            #[inline(always)]
            move |node: &N, goal: &N| {
                let numbers = self
                    .number(graph, node)
                    .zip(ends.map(|ends| ends.1).or_else(|| self.number(graph, goal)));
                let bound = numbers.map_or(0.0, |(node, goal)| {
                    consulted.iter().fold(0.0, |bound, potential| {
                        greater(potential[goal] - potential[node], bound)
                    })
                });
                greater(C::from_f64(lesser(bound, self.ceiling)), own_estimate(node, goal))
            },
        )
    }

    /// The number of bytes that the landmarks hold.
    pub fn memory(&self) -> usize {
        self.nodes.memory()
            + self.potentials.iter().map(|potential| size_of_val(&potential[..])).sum::<usize>()
    }
}

impl<G: Finite> Estimate<G> for &Landmarks<G::Node, G::Cost> {
    fn bind(&self, graph: &G) -> Result<impl Fn(&G::Node, &G::Node) -> G::Cost, SearchError> {
        self.measure(graph, None)
    }

    #[inline]
    fn bind_between(
        &self,
        graph: &G,
        ends: Option<(&G::Node, &G::Node)>,
    ) -> Result<impl Fn(&G::Node, &G::Node) -> G::Cost, SearchError> {
        let ends =
            ends.and_then(|(start, goal)| self.number(graph, start).zip(self.number(graph, goal)));
        self.measure(graph, ends)
    }

    fn quality(&self, _: &G) -> Quality {
        Quality { is_metric: false, is_distance: false, ..Quality::CONSISTENT }
    }
}

impl<N, C> fmt::Debug for Landmarks<N, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Landmarks")
            .field("count", &(self.potentials.len() / 2))
            .finish_non_exhaustive()
    }
}
