//! The costs from and to one landmark, in a form whose differences never overestimate.
//!
//! A *potential* gives each node a value that no edge raises by more than its cost. The goal's
//! value less a node's is then a consistent lower bound. True costs from a landmark are one, and so
//! are minus the costs to it. Rounded costs are not: far from the landmark, one sum's rounding may
//! be more than a whole short path costs.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::cell::OnceCell;

use crate::cost::{check_edge, exact_range, greater, is_float, lesser};
use crate::graph::{Csr, Numbered, Travel, list_edges, with_scratch};
use crate::internal::Internal;
use crate::memory::{Id, Interner, Order, Scratch, Store};
use crate::search::Explored;
use crate::{Cost, Finite, Graph, Reversed, Reversible, SearchError};

/// Integer and fixed-point costs are capped at this many of their smallest units. As floats, they
/// and their differences are then off by well under a quarter of a unit.
const MOST_UNITS: f64 = (1_u64 << 48) as f64;

/// Float costs are capped here, which leaves room to add two of them.
const MOST_FLOAT: f64 = 1e300;

/// The least cost above zero of an integer or fixed-point type, or zero for a float.
pub fn unit<C: Cost>() -> f64 {
    let doublings = core::iter::successors(Some(1e-40), |value| Some(value * 2.0));
    let mut costs = doublings.take_while(|&value| value < MOST_FLOAT).map(C::from_f64);
    if is_float::<C>() { 0.0 } else { costs.find(|&cost| cost > C::ZERO).map_or(0.0, C::to_f64) }
}

/// A float whose sums round down, so that no edge raises a cost by more than its own.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct RoundedDown(f64);

impl Cost for RoundedDown {
    const ZERO: Self = Self(0.0);
    const MAX: Self = Self(f64::INFINITY);

    #[inline]
    fn checked_add(self, other: Self) -> Option<Self> {
        let (large, small) = (greater(self.0, other.0), lesser(self.0, other.0));
        let sum = large.checked_add(small)?;
        // The difference is exact, because the larger term is taken away.
        Some(Self(if sum - large > small { sum.next_down() } else { sum }))
    }

    #[inline]
    fn to_f64(self) -> f64 {
        self.0
    }

    #[inline]
    fn from_f64(value: f64) -> Self {
        Self(value)
    }
}

/// Makes potentials for one graph, whose nodes are numbered by their places in `nodes`.
pub struct Surveyor<'a, G: Graph> {
    graph: &'a G,
    nodes: &'a Interner<G::Node>,
    /// Up to this cost, the graph's own sums are exact.
    exact_limit: f64,
    /// A copy of the graph, made once some float cost has passed that limit.
    rounded: OnceCell<Csr<RoundedDown>>,
}

impl<'a, G: Finite + Reversible> Surveyor<'a, G> {
    pub fn new(graph: &'a G, nodes: &'a Interner<G::Node>) -> Result<Self, SearchError> {
        let mut checked = Ok(());
        let edges = nodes.nodes.iter().flat_map(|node| graph.neighbors(node));
        let costs =
            edges.map_while(|(_, cost)| check_edge(cost).map_err(|e| checked = Err(e)).ok());
        let exact_range = exact_range(costs);
        let most = if is_float::<G::Cost>() { MOST_FLOAT } else { MOST_UNITS * unit::<G::Cost>() };
        let exact_limit = most.min(exact_range).min(G::Cost::MAX.to_f64());
        checked.map(|()| Self { graph, nodes, exact_limit, rounded: OnceCell::new() })
    }

    /// The costs from a node, and minus those to it. Where there is no path, they are infinite.
    pub fn survey(&self, landmark: usize) -> Result<[Vec<f64>; 2], SearchError> {
        let from = self.costs(landmark, Travel::Forward)?;
        let mut to = self.costs(landmark, Travel::Backward)?;
        to.iter_mut().for_each(|cost| *cost = -*cost);
        Ok([from, to])
    }

    fn costs(&self, landmark: usize, travel: Travel) -> Result<Vec<f64>, SearchError> {
        if let Some(csr) = self.rounded.get() {
            return flood_copy(csr, landmark as Id, travel);
        }
        let (costs, is_complete) = match travel {
            Travel::Forward => self.flood(self.graph, landmark)?,
            Travel::Backward => self.flood(&Reversed(self.graph), landmark)?,
        };
        if is_complete || !is_float::<G::Cost>() {
            return Ok(costs);
        }
        let index = |node: &G::Node| self.graph.index(node);
        let edges = list_edges(self.graph, self.nodes, index, |cost| RoundedDown(cost.to_f64()))?;
        let csr = self.rounded.get_or_init(|| Csr::new(self.nodes.nodes.len(), &edges));
        flood_copy(csr, landmark as Id, travel)
    }

    /// The costs up to the limit, and whether no others lie beyond it.
    fn flood<H>(&self, graph: &H, landmark: usize) -> Result<(Vec<f64>, bool), SearchError>
    where
        H: Graph<Node = G::Node, Cost = G::Cost>,
    {
        with_scratch(graph, |scratch| {
            let source = &self.nodes.nodes[landmark..=landmark];
            let limit = G::Cost::from_f64(self.exact_limit);
            let flood = scratch.flood(&graph.space(Order::Exact, Internal), source, Some(limit))?;
            let number = |id| {
                let node = flood.store.node(id);
                self.nodes.find(node.borrow(), graph.index(node.borrow()))
            };
            let costs = read_costs(&flood, self.nodes.nodes.len(), limit.to_f64(), number)?;
            Ok((costs, flood.expanded == flood.store.reached().len()))
        })
    }
}

#[inline]
fn flood_copy(
    csr: &Csr<RoundedDown>,
    landmark: Id,
    travel: Travel,
) -> Result<Vec<f64>, SearchError> {
    let names = Arc::new(Interner::listing(vec![(); csr.node_count()]));
    let edges = if travel == Travel::Forward { &csr.outgoing } else { &csr.incoming };
    let (space, mut scratch) =
        (Numbered { names: &names, edges, spread: csr.spread }, Scratch::default());
    let flood = scratch.flood(&space, landmark, Some(RoundedDown(MOST_FLOAT)))?;
    read_costs(&flood, csr.node_count(), MOST_FLOAT, Some)
}

/// The cost of each of `count` nodes by its number. If the flood stopped at `limit`, every node
/// that it did not close is put there, which is a potential too.
fn read_costs<N, C: Cost>(
    &Explored { store, expanded, .. }: &Explored<'_, impl Store<N, C>>,
    count: usize,
    limit: f64,
    number: impl Fn(Id) -> Option<Id>,
) -> Result<Vec<f64>, SearchError> {
    let is_complete = expanded == store.reached().len();
    let mut costs = vec![if is_complete { f64::INFINITY } else { limit }; count];
    for id in store.closed() {
        costs[number(id).ok_or(SearchError::Unlisted)? as usize] = store.cost(id).to_f64();
    }
    Ok(costs)
}
