//! The customizable contraction hierarchy (Dibbelt, Strasser and Wagner), as users see it.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::{self, Debug};
use core::hash::Hash;
use core::marker::PhantomData;

use super::arcs::Arcs;
use super::engine::{Answer, Engine};
use super::order::dissect;
use super::weight::{Weight, Wide};
use crate::graph::{Layout, Version, with_scratch};
use crate::internal::Internal;
use crate::memory::{Order, Store};
use crate::{Cost, Digraph, Endpoint, Graph, Path, SearchError, dijkstra};

/// The share of a build's time that finding the order takes.
const ORDER_SHARE: f64 = 0.9;

/// The most cells of a matrix: 2 GiB of 32-bit costs.
const MAX_MATRIX: usize = 1 << 28;

#[derive(Clone)]
enum AnyEngine<C> {
    Narrow(Engine<C, i32>),
    Wide(Engine<C, Wide<C>>),
}

/// Evaluates the same code for either kind of engine.
macro_rules! with_engine {
    ($any:expr, |$engine:ident| $body:expr) => {
        match $any {
            AnyEngine::Narrow($engine) => $body,
            AnyEngine::Wide($engine) => $body,
        }
    };
}

impl<C: Cost> AnyEngine<C> {
    fn new(arcs: &Arcs, costs: &[Option<C>]) -> Self {
        let mut engine = match are_narrow(costs) {
            true => Self::Narrow(Engine::new(arcs, costs)),
            false => Self::Wide(Engine::new(arcs, costs)),
        };
        engine.widen_if_needed(arcs, costs);
        engine
    }

    fn widen_if_needed(&mut self, arcs: &Arcs, costs: &[Option<C>]) {
        if matches!(self, Self::Narrow(engine) if engine.prices.may_overflow()) {
            *self = Self::Wide(Engine::new(arcs, costs));
        }
    }
}

fn are_narrow<C: Cost>(costs: &[Option<C>]) -> bool {
    costs.iter().flatten().all(|&cost| <i32 as Weight<C>>::of(cost).is_some())
}

/// Exact routes in microseconds on a road network, which follow its traffic.
///
/// Building finds an order of the nodes, which depends on no cost and is nearly all of the work.
/// [`update`](Self::update) then takes in any new costs. Queries take `&self`, on any number of
/// threads. It needs a graph that a few nodes cut apart, as they do roads, railways and meshes.
///
/// ```
/// use starpath::{Digraph, RoadIndex};
///
/// let mut roads = Digraph::from_edges([("mill", "ford", 4), ("ford", "inn", 3), ("mill", "inn", 9)])?;
/// let mut index = RoadIndex::new(&roads)?;
/// assert_eq!(index.find_path(&roads, "mill", "inn")?.nodes(), ["mill", "ford", "inn"]);
///
/// roads.set_cost(1, None)?;
/// index.update(&roads)?;
/// assert_eq!(index.cost(&roads, "mill", "inn")?, 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("contraction hierarchy", "CH", "CCH"))]
#[derive(Clone)]
pub struct RoadIndex<N, C> {
    pub(crate) layout: Arc<Layout>,
    arcs: Arc<Arcs>,
    engine: AnyEngine<C>,
    version: Version,
    node: PhantomData<fn() -> N>,
}

impl<N, C: Cost> RoadIndex<N, C> {
    /// The places in [`Digraph::nodes`] of all the nodes, from the least important to the most.
    pub fn order(&self) -> &[u32] {
        &self.arcs.order
    }

    /// The number of bytes that the index holds, those that it shares with its clones included.
    pub fn memory(&self) -> usize {
        self.arcs.memory() + with_engine!(&self.engine, |engine| engine.prices.memory())
    }
}

impl<N: Clone + Eq + Hash + Debug, C: Cost> RoadIndex<N, C> {
    /// Prepares a graph, on `rayon`'s threads if that feature is on.
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build).
    pub fn new(graph: &Digraph<N, C>) -> Result<Self, SearchError> {
        Self::build(graph, |_| ())
    }

    /// Prepares a graph, and tells `progress` roughly what fraction is done.
    ///
    /// # Errors
    ///
    /// [`SearchError::TooLarge`] if it takes more than 4,096 nodes to cut some part of the graph off,
    /// or more shortcuts than 2²⁵ and twelve for each edge.
    pub fn build(
        graph: &Digraph<N, C>,
        mut progress: impl FnMut(f64),
    ) -> Result<Self, SearchError> {
        let Layout { node_count, ends, .. } = &*graph.layout;
        let order = dissect(*node_count, ends, &mut |done| progress(done * ORDER_SHARE))?;
        Self::in_order(graph, order).inspect(|_| progress(1.0))
    }

    pub(crate) fn in_order(graph: &Digraph<N, C>, order: Vec<u32>) -> Result<Self, SearchError> {
        let arcs = Arc::new(Arcs::new(order, &graph.layout.ends)?);
        let (layout, engine) = (graph.layout.clone(), AnyEngine::new(&arcs, &graph.costs));
        Ok(Self { layout, arcs, engine, version: graph.version(), node: PhantomData })
    }

    /// Catches up with the graph's costs, in time proportional to what they change.
    ///
    /// It takes any graph of the same edges. So a clone of an index, which shares its order, can serve
    /// another set of costs. For a graph of other edges, it is built afresh.
    ///
    /// ```
    /// let by_car = starpath::Digraph::from_edges([(0, 1, 4), (1, 2, 3), (0, 2, 9)])?;
    /// let cars = starpath::RoadIndex::new(&by_car)?;
    ///
    /// let (mut by_lorry, mut lorries) = (by_car.clone(), cars.clone());
    /// by_lorry.set_costs([None, Some(5), Some(12)])?;
    /// lorries.update(&by_lorry)?;
    /// assert_eq!((cars.cost(&by_car, 0, 2)?, lorries.cost(&by_lorry, 0, 2)?), (7, 12));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Only for a graph of other edges, as [`build`](Self::build). The index is then as it was.
    #[doc(alias("customize", "metric"))]
    pub fn update(&mut self, graph: &Digraph<N, C>) -> Result<(), SearchError> {
        if self.layout != graph.layout {
            return Self::new(graph).map(|index| *self = index);
        }
        let (arcs, costs) = (&*self.arcs, &graph.costs[..]);
        match (graph.edits_since(self.version), &mut self.engine) {
            (Some(edits), any) => {
                let lower_end = |edge: u32| {
                    let [from, to] =
                        self.layout.ends[edge as usize].map(|end| arcs.ranks[end as usize]);
                    from.min(to)
                };
                let stale = edits.map(lower_end).collect();
                with_engine!(any, |engine| engine.prices.price_again(arcs, costs, stale));
            }
            (None, any @ AnyEngine::Wide(_)) if are_narrow(costs) => {
                *any = AnyEngine::Narrow(Engine::new(arcs, costs))
            }
            (None, any) => with_engine!(any, |engine| engine.prices.price_all(arcs, costs)),
        }
        self.engine.widen_if_needed(arcs, costs);
        (self.layout, self.version) = (graph.layout.clone(), graph.version());
        Ok(())
    }

    /// The cost of a shortest path, which is quicker than finding its nodes.
    ///
    /// # Errors
    ///
    /// As [`find_path`](Self::find_path).
    pub fn cost(&self, graph: &Digraph<N, C>, start: N, goal: N) -> Result<C, SearchError> {
        match self.route(graph, [&start, &goal], None)? {
            Some(cost) => Ok(cost),
            None => dijkstra(graph, start, goal).map(|path| path.cost()),
        }
    }

    /// A shortest path. [`Digraph::edges_of`] gives its edges.
    ///
    /// # Errors
    ///
    /// [`SearchError::Stale`] if the graph has been edited since the last update, or is another.
    /// [`SearchError::UnknownNode`] for a start or goal that it lacks, [`SearchError::NoPath`] if
    /// nothing joins them, and [`SearchError::Overflow`] if `C` is too narrow to tell.
    pub fn find_path(
        &self,
        graph: &Digraph<N, C>,
        start: N,
        goal: N,
    ) -> Result<Path<N, C>, SearchError> {
        let mut numbers = Vec::new();
        let Some(cost) = self.route(graph, [&start, &goal], Some(&mut numbers))? else {
            return dijkstra(graph, start, goal);
        };
        let nodes = numbers.into_iter().map(|number| graph.nodes()[number as usize].clone());
        Ok(Path::exact(nodes.collect(), cost, 0))
    }

    /// The cost, unless only a search of the graph can tell.
    #[inline]
    fn route(
        &self,
        graph: &Digraph<N, C>,
        [start, goal]: [&N; 2],
        path: Option<&mut Vec<u32>>,
    ) -> Result<Option<C>, SearchError> {
        self.version.check(graph.version())?;
        let ends = [
            graph.number_of_end(start, Endpoint::Start)?,
            graph.number_of_end(goal, Endpoint::Goal)?,
        ];
        match with_engine!(&self.engine, |engine| engine.route(&self.arcs, ends, path)) {
            Answer::Found(cost) => Ok(Some(cost)),
            Answer::NoPath => Err(SearchError::NoPath { expanded: 0 }),
            Answer::Unknown => Ok(None),
        }
    }

    /// A row for each source, with its cost to each target, or `None` where there is no path.
    ///
    /// ```
    /// let roads = starpath::Digraph::from_edges([(0, 1, 4), (1, 2, 3)])?;
    /// let costs = starpath::RoadIndex::new(&roads)?.matrix(&roads, &[0, 2], &[1, 2])?;
    /// assert_eq!(costs, [[Some(4), Some(7)], [None, Some(0)]]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`find_path`](Self::find_path), or [`SearchError::TooLarge`] past 2²⁸ pairs.
    #[doc(alias("many-to-many", "distance table"))]
    pub fn matrix(
        &self,
        graph: &Digraph<N, C>,
        sources: &[N],
        targets: &[N],
    ) -> Result<Vec<Vec<Option<C>>>, SearchError> {
        self.version.check(graph.version())?;
        if sources.len().saturating_mul(targets.len()) > MAX_MATRIX {
            return Err(SearchError::TooLarge { what: "pairs in its matrix", limit: MAX_MATRIX });
        }
        let numbers = |nodes: &[N], endpoint| -> Result<Vec<u32>, SearchError> {
            nodes.iter().map(|node| graph.number_of_end(node, endpoint)).collect()
        };
        let (from, to) = (numbers(sources, Endpoint::Start)?, numbers(targets, Endpoint::Goal)?);
        let flood = |row: usize| {
            with_scratch(graph, |scratch| {
                let store = scratch
                    .flood(&graph.space(Order::Exact, Internal), from[row], Some(C::MAX))?
                    .store;
                let costs = Vec::from_iter(
                    to.iter().map(|&target| store.settled(target).map(|(cost, _)| cost)),
                );
                if costs.contains(&None) && store.lost_to_overflow() {
                    Err(SearchError::Overflow)
                } else {
                    Ok(costs)
                }
            })
        };
        with_engine!(&self.engine, |engine| engine.matrix(&self.arcs, (&from, &to), flood))
    }
}

impl<N, C: Cost> Debug for RoadIndex<N, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RoadIndex")
            .field("nodes", &self.arcs.nodes.len())
            .field("arcs", &self.arcs.heads.len())
            .field("height", &self.arcs.height)
            .finish_non_exhaustive()
    }
}
