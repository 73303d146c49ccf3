//! Making a directed graph.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt::Debug;
use core::hash::Hash;

use super::error::check_cost;
use super::{Digraph, GraphError, Layout};
use crate::graph::finite::MAX_EDGES;
use crate::graph::{Csr, Journal, csr};
use crate::memory::{Interner, Pool};
use crate::{Cost, Graph};

pub const MAX_NODES: usize = 1 << 27;

/// A graph that is explored may be endless, which must show within seconds and a few gigabytes.
/// These leave room for a lattice of 4096² with eight neighbours.
pub const MAX_EXPLORED_NODES: usize = 1 << 24;
pub const MAX_EXPLORED_EDGES: usize = 1 << 27;
const MAX_EXPLORED_NODE_BYTES: usize = 1 << 30;

/// The journal keeps one edit for each so many edges. After more, starting afresh is as quick for
/// whatever follows the graph.
const EDGES_PER_EDIT: usize = 64;

/// A graph that is still gathering its edges.
pub struct Builder<N, C> {
    names: Interner<N>,
    ends: Vec<[u32; 2]>,
    costs: Vec<Option<C>>,
}

impl<N: Clone + Eq + Hash + Debug, C: Cost> Builder<N, C> {
    pub fn new() -> Self {
        Self { names: Interner::default(), ends: Vec::new(), costs: Vec::new() }
    }

    /// Gives the node's number, which is the next one if it is new.
    pub fn add_node(&mut self, node: N) -> Result<u32, GraphError> {
        Some(self.names.add(node, None))
            .filter(|&n| (n as usize) < MAX_NODES)
            .ok_or(GraphError::TooLarge)
    }

    fn add_edge(&mut self, from: u32, to: N, cost: C) -> Result<(), GraphError> {
        let to = self.add_node(to)?;
        self.join([from, to], Some(cost))
    }

    /// Adds an edge between two numbers that [`add_node`](Self::add_node) has given.
    pub fn join(&mut self, ends: [u32; 2], cost: Option<C>) -> Result<(), GraphError> {
        let names = || ends.map(|end| &self.names.nodes[end as usize]);
        self.costs.push(cost.map_or(Ok(None), |cost| check_cost(cost, names))?);
        self.ends.push(ends);
        if self.ends.len() > MAX_EDGES { Err(GraphError::TooLarge) } else { Ok(()) }
    }

    pub fn finish(self) -> Digraph<N, C> {
        let Self { names, mut ends, mut costs } = self;
        ends.shrink_to_fit();
        costs.shrink_to_fit();
        let edges =
            ends.iter().zip(&costs).map(|(&[from, to], cost)| (from, to, cost.unwrap_or(C::ZERO)));
        let csr = Csr::with_spread(names.nodes.len(), edges, csr::spread(&costs, |&cost| cost));
        let outgoing = csr.outgoing.places_of(ends.iter().map(|&[from, _]| from));
        let incoming = csr.incoming.places_of(ends.iter().map(|&[_, to]| to));
        let places: Vec<[u32; 2]> = outgoing.zip(incoming).map(Into::into).collect();
        let mut ids = vec![0; ends.len()];
        (0..).zip(&places).for_each(|(id, &[place, _])| ids[place as usize] = id);

        let mut journal = Journal::new();
        journal.raise_capacity(ends.len() / EDGES_PER_EDIT);
        let layout = Arc::new(Layout { node_count: names.nodes.len(), ends, places, ids });
        let mut graph = Digraph {
            names: Arc::new(names),
            layout,
            costs,
            csr,
            is_of_turns: false,
            journal,
            pool: Pool::default(),
        };
        for edge in 0..graph.costs.len() {
            if graph.costs[edge].is_none() {
                graph.write_cost(edge, None);
            }
        }
        graph
    }
}

impl<N: Clone + Eq + Hash + Debug, C: Cost> Digraph<N, C> {
    /// A graph of one-way edges `(from, to, cost)`, and of the nodes that they name. An edge's id is
    /// its place in this list.
    ///
    /// # Errors
    ///
    /// [`GraphError::BadCost`] for a negative or NaN cost, and [`GraphError::TooLarge`] past 2²⁷
    /// nodes or 2³⁰ edges.
    pub fn from_edges(edges: impl IntoIterator<Item = (N, N, C)>) -> Result<Self, GraphError> {
        let mut builder = Builder::new();
        for (from, to, cost) in edges {
            let from = builder.add_node(from)?;
            builder.add_edge(from, to, cost)?;
        }
        Ok(builder.finish())
    }

    /// A copy of all of `graph` that can be reached from `roots`, which must be finite.
    ///
    /// ```
    /// let clock = starpath::FnGraph::new(|&hour: &u8| [((hour + 1) % 12, 60)]);
    /// assert_eq!(starpath::Digraph::explore(&clock, [0])?.nodes().len(), 12);
    /// # Ok::<(), starpath::GraphError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GraphError::BadCost`] for a negative or NaN cost. [`GraphError::TooLarge`] past 2²⁴ nodes,
    /// 1 GiB of nodes or 2²⁷ edges, which is how an endless graph ends.
    pub fn explore(
        graph: &impl Graph<Node = N, Cost = C>,
        roots: impl IntoIterator<Item = N>,
    ) -> Result<Self, GraphError> {
        let mut builder = Builder::new();
        let most_nodes = MAX_EXPLORED_NODES.min(MAX_EXPLORED_NODE_BYTES / size_of::<N>().max(1));
        let check_size = |builder: &Builder<N, C>, edges: usize| {
            let fits = builder.names.nodes.len() <= most_nodes && edges <= MAX_EXPLORED_EDGES;
            if fits { Ok(()) } else { Err(GraphError::TooLarge) }
        };
        for root in roots {
            builder.add_node(root)?;
            check_size(&builder, 0)?;
        }
        let (mut from, mut edges) = (0, 0);
        while let Some(node) = builder.names.nodes.get(from as usize).cloned() {
            for (to, cost) in graph.neighbors(&node) {
                builder.add_edge(from, to, cost)?;
                edges += 1;
                check_size(&builder, edges)?;
            }
            from += 1;
        }
        Ok(builder.finish())
    }
}
