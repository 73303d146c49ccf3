//! Turn costs, by way of the graph whose nodes are the original's edges.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::{self, Debug};
use core::hash::Hash;

use crate::cost::check_open;
use crate::graph::{Adjacency, Builder, Layout, Version};
use crate::memory::Interner;
use crate::{Cost, Digraph, Graph, Path, SearchError};

/// The most turns, which take about 6 GB. A continent's roads have about as many.
const MAX_TURNS: usize = 1 << 27;

/// A node of a [`TurnGraph`]: how far a journey has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage<N> {
    /// About to set out from a node, by any of its edges.
    Start(N),
    /// At the far end of the edge of this id.
    Edge(usize),
    /// Arrived at a node, by any of its edges.
    Goal(N),
}

/// A [`Digraph`] with costs for turning from one edge into the next, and turns that are forbidden.
///
/// It derives a `Digraph` of [`Stage`]s, on which any engine runs, a [`RoadIndex`](crate::RoadIndex)
/// included. A route may pass a node twice, as when three right turns make a left.
///
/// ```
/// use starpath::roads::{Stage, TurnGraph};
/// use starpath::{Digraph, dijkstra};
///
/// let roads = Digraph::from_edges([('a', 'b', 1), ('b', 'c', 1), ('b', 'd', 2), ('d', 'c', 2)])?;
/// // Every turn costs 10, and that from edge 0 into edge 1 is forbidden.
/// let turns = TurnGraph::new(&roads, |from, into| ((from, into) != (0, 1)).then_some(10))?;
///
/// let found = dijkstra(turns.graph(&roads)?, Stage::Start('a'), Stage::Goal('c'))?;
/// let (path, edges) = turns.route(&roads, &found)?;
/// assert_eq!((path.nodes(), path.cost(), edges), (&['a', 'b', 'd', 'c'][..], 25, vec![0, 2, 3]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias("turn restrictions", "line graph", "edge-based graph"))]
#[derive(Clone)]
pub struct TurnGraph<N, C> {
    derived: Digraph<Stage<N>, C>,
    /// For each original edge, the stage before each turn into it. A turn's place is its derived edge's id.
    turns: Adjacency<u8>,
    /// By that id. A forbidden turn has none, and is a closed edge.
    turn_costs: Vec<Option<C>>,
    names: Arc<Interner<N>>,
    layout: Arc<Layout>,
    version: Version,
}

impl<N: Clone + Eq + Hash + Debug, C: Cost> TurnGraph<N, C> {
    /// `turn_cost` takes the ids of two edges of which the second begins where the first ends, and
    /// gives `None` to forbid that turn. It is asked about U-turns and closed edges too.
    ///
    /// # Errors
    ///
    /// [`SearchError::BadCost`] for a cost that is negative or NaN, [`SearchError::Overflow`] if `C`
    /// cannot hold that of a turn and its edge, and [`SearchError::TooLarge`] past 2²⁷ turns.
    pub fn new(
        graph: &Digraph<N, C>,
        mut turn_cost: impl FnMut(usize, usize) -> Option<C>,
    ) -> Result<Self, SearchError> {
        let Layout { node_count, ends, .. } = &*graph.layout;
        let numbered = ends.iter().enumerate().map(|(edge, &[_, to])| (to, edge as u32, 0_u8));
        let into = Adjacency::new(*node_count, numbered);
        let too_large = || SearchError::TooLarge { what: "turns", limit: MAX_TURNS };
        let pairs: u64 = ends.iter().map(|&[from, _]| into.of(from).len() as u64).sum();
        if pairs + 2 * (ends.len() + node_count) as u64 > MAX_TURNS as u64 {
            return Err(too_large());
        }

        // Stages are numbered by edge, and then in pairs by node.
        let (start, goal) =
            (|node| ends.len() as u32 + 2 * node, |node| ends.len() as u32 + 2 * node + 1);
        let (mut turns, mut turn_costs) = (Vec::new(), Vec::new());
        for (edge, &[from, _]) in (0..).zip(ends) {
            turns.push((edge, start(from), 0));
            turn_costs.push(Some(C::ZERO));
            for &(before, _) in into.of(from) {
                turns.push((edge, before, 0));
                turn_costs
                    .push(turn_cost(before as usize, edge as usize).map_or(Ok(None), check_open)?);
            }
        }
        let mut builder = Builder::new();
        let places = graph
            .nodes()
            .iter()
            .flat_map(|node| [Stage::Start(node.clone()), Stage::Goal(node.clone())]);
        for stage in (0..ends.len()).map(Stage::Edge).chain(places) {
            builder.add_node(stage).map_err(|_| too_large())?;
        }
        for (&(edge, before, _), &turn) in turns.iter().zip(&turn_costs) {
            builder.join([before, edge], with_turn(graph, edge, turn)?).map_err(|_| too_large())?;
        }
        let arrivals = (0..).zip(ends).map(|(edge, &[_, to])| [edge, goal(to)]);
        for ends in arrivals.chain((0..*node_count as u32).map(|node| [start(node), goal(node)])) {
            builder.join(ends, Some(C::ZERO)).map_err(|_| too_large())?;
        }
        let turns = Adjacency::new(ends.len(), turns.iter().copied());
        let (mut derived, names, layout) =
            (builder.finish(), graph.names.clone(), graph.layout.clone());
        derived.is_of_turns = true;
        Ok(Self { derived, turns, turn_costs, names, layout, version: graph.version() })
    }

    /// Gives the turn from one edge into another a new cost, or forbids it. An index of the derived
    /// graph follows with an update, and a stored one still opens.
    ///
    /// # Errors
    ///
    /// [`SearchError::UnknownTurn`] unless the second edge begins where the first ends. Otherwise as
    /// [`graph`](Self::graph) and [`new`](Self::new).
    pub fn set_turn(
        &mut self,
        graph: &Digraph<N, C>,
        (from, into): (usize, usize),
        cost: Option<C>,
    ) -> Result<(), SearchError> {
        self.version.check(graph.version())?;
        let are_edges = from.max(into) < graph.costs.len();
        let mut turns = are_edges
            .then(|| self.turns.places(into as u32).zip(self.turns.of(into as u32)))
            .into_iter()
            .flatten();
        let (id, _) = turns
            .find(|(_, turn)| turn.0 as usize == from)
            .ok_or(SearchError::UnknownTurn { from, into })?;
        let turn = cost.map_or(Ok(None), check_open)?;
        self.derived
            .set_cost(id, with_turn(graph, into as u32, turn)?)
            .expect("the cost has been checked");
        self.turn_costs[id] = turn;
        Ok(())
    }

    /// The derived graph.
    ///
    /// # Errors
    ///
    /// [`SearchError::Stale`] if `graph` has been edited since the last update, or is another.
    pub fn graph(&self, graph: &Digraph<N, C>) -> Result<&Digraph<Stage<N>, C>, SearchError> {
        self.version.check(graph.version()).map(|()| &self.derived)
    }

    /// Catches up with the graph's costs, and gives the derived graph, which has tracked the edits.
    ///
    /// # Errors
    ///
    /// [`SearchError::Stale`] for a graph of other edges, and [`SearchError::Overflow`] as for
    /// [`new`](Self::new). Nothing has then changed.
    pub fn update(&mut self, graph: &Digraph<N, C>) -> Result<&Digraph<Stage<N>, C>, SearchError> {
        let has_same_nodes =
            Arc::ptr_eq(&self.names, &graph.names) || self.names.nodes == graph.nodes();
        if self.layout != graph.layout || !has_same_nodes {
            return Err(SearchError::Stale);
        }
        let edited = graph.edits_since(self.version);
        let mut costs = Vec::new();
        for edge in
            edited.map_or_else(|| Vec::from_iter(0..graph.costs.len() as u32), Vec::from_iter)
        {
            for id in self.turns.places(edge) {
                costs.push((id, with_turn(graph, edge, self.turn_costs[id])?));
            }
        }
        for (id, cost) in costs {
            self.derived.set_cost(id, cost).expect("both parts of the cost have been checked");
        }
        (self.names, self.layout, self.version) =
            (graph.names.clone(), graph.layout.clone(), graph.version());
        Ok(&self.derived)
    }

    /// A path of the derived graph in the original's terms: its nodes, and the ids of its edges. The
    /// cost includes the turns.
    ///
    /// # Errors
    ///
    /// [`SearchError::Stale`] as for [`graph`](Self::graph), or if the path has an edge that this lacks.
    pub fn route(
        &self,
        graph: &Digraph<N, C>,
        path: &Path<Stage<N>, C>,
    ) -> Result<(Path<N, C>, Vec<usize>), SearchError> {
        self.version.check(graph.version())?;
        let (mut nodes, mut edges) = (Vec::new(), Vec::new());
        for stage in path {
            match stage {
                Stage::Edge(edge) => {
                    // A path that begins at an edge has already come along it.
                    edges.extend((!nodes.is_empty()).then_some(*edge));
                    nodes.push(graph.edge(*edge).ok_or(SearchError::Stale)?.1.clone());
                }
                Stage::Start(node) | Stage::Goal(node) if nodes.is_empty() => {
                    nodes.push(node.clone())
                }
                Stage::Start(_) | Stage::Goal(_) => {}
            }
        }
        let Path { cost, expanded, bound, partial, .. } = *path;
        Ok((Path { nodes, cost, expanded, bound, partial }, edges))
    }
}

/// The cost of turning into an edge and going along it, unless either cannot be done.
fn with_turn<N, C: Cost>(
    graph: &Digraph<N, C>,
    edge: u32,
    turn: Option<C>,
) -> Result<Option<C>, SearchError> {
    let sum = |(turn, cost): (C, C)| turn.checked_add(cost).ok_or(SearchError::Overflow);
    turn.zip(graph.costs[edge as usize]).map(sum).transpose()
}

impl<N, C: Cost> Debug for TurnGraph<N, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TurnGraph").field("derived", &self.derived).finish_non_exhaustive()
    }
}
