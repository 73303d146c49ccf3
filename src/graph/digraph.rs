//! The built-in directed graph.

use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::fmt::{self, Debug};
use core::hash::Hash;

use super::finite::MAX_EDGES;
use super::{Adjacency, Csr, Finite, Graph, GraphSpace, Numbered, Reversible, Version};
use crate::cost::{check_edge, is_infinite};
use crate::internal::Internal;
use crate::memory::{Interner, Order, Pool, Scratch};
use crate::{Cost, Endpoint, SearchError};

const MAX_NODES: usize = 1 << 27;

/// A graph that is explored may be endless, which must show within seconds and a few gigabytes.
/// These leave room for a lattice of 4096² with eight neighbours.
pub const MAX_EXPLORED_NODES: usize = 1 << 24;
pub const MAX_EXPLORED_EDGES: usize = 1 << 27;
const MAX_EXPLORED_NODE_BYTES: usize = 1 << 30;

/// Why a [`Digraph`] could not be made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GraphError {
    /// An edge's cost is negative or NaN.
    #[error("the edge from {from} to {to} costs {cost}, but a cost must not be negative or NaN")]
    BadCost {
        /// The edge's first node, as `Debug` prints it.
        from: String,
        /// The edge's second node, as `Debug` prints it.
        to: String,
        /// The cost as given.
        cost: f64,
    },
    /// The graph is past the limits of [`Digraph::from_edges`] or of [`Digraph::explore`].
    #[error(
        "the graph is too large, or endless: the limits are {MAX_NODES} nodes and {MAX_EDGES} \
         edges, or for `explore` {MAX_EXPLORED_NODES} nodes in 1 GiB and {MAX_EXPLORED_EDGES} edges"
    )]
    TooLarge,
}

/// A compact directed graph that does not change. Its nodes are numbers, names or any other key.
///
/// Loops, parallel edges and edges that cost nothing are all allowed. It is [`Reversible`].
///
/// ```
/// use starpath::{Digraph, dijkstra};
///
/// let roads = Digraph::from_edges([("mill", "ford", 4), ("ford", "inn", 3), ("mill", "inn", 9)])?;
/// assert_eq!(dijkstra(&roads, "mill", "inn")?.nodes(), ["mill", "ford", "inn"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Digraph<N, C> {
    names: Arc<Interner<N>>,
    csr: Csr<C>,
    version: Version,
    pool: Pool<Scratch<N, C>>,
}

/// A graph that is still gathering its edges.
struct Draft<N, C> {
    names: Interner<N>,
    edges: Vec<(u32, u32, C)>,
}

impl<N: Clone + Eq + Hash + Debug, C: Cost> Draft<N, C> {
    fn new() -> Self {
        Self { names: Interner::default(), edges: Vec::new() }
    }

    fn add_node(&mut self, node: N) -> Result<u32, GraphError> {
        Some(self.names.add(node, None))
            .filter(|&n| (n as usize) < MAX_NODES)
            .ok_or(GraphError::TooLarge)
    }

    fn add_edge(&mut self, from: u32, to: N, cost: C) -> Result<(), GraphError> {
        if check_edge(cost).is_err() {
            let from = format!("{:?}", self.names.nodes[from as usize]);
            return Err(GraphError::BadCost { from, to: format!("{to:?}"), cost: cost.to_f64() });
        }
        let to = self.add_node(to)?;
        if !is_infinite(cost) {
            self.edges.push((from, to, cost));
        }
        if self.edges.len() > MAX_EDGES { Err(GraphError::TooLarge) } else { Ok(()) }
    }

    fn finish(self) -> Digraph<N, C> {
        let csr = Csr::new(self.names.nodes.len(), &self.edges);
        Digraph {
            names: Arc::new(self.names),
            csr,
            version: Version::fresh(),
            pool: Pool::default(),
        }
    }
}

impl<N: Clone + Eq + Hash + Debug, C: Cost> Digraph<N, C> {
    /// A graph of one-way edges `(from, to, cost)`, and of the nodes that they name.
    ///
    /// # Errors
    ///
    /// [`GraphError::BadCost`] for a negative or NaN cost, and [`GraphError::TooLarge`] past 2²⁷
    /// nodes or 2³⁰ edges.
    pub fn from_edges(edges: impl IntoIterator<Item = (N, N, C)>) -> Result<Self, GraphError> {
        let mut draft = Draft::new();
        for (from, to, cost) in edges {
            let from = draft.add_node(from)?;
            draft.add_edge(from, to, cost)?;
        }
        Ok(draft.finish())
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
        let mut draft = Draft::new();
        let most_nodes = MAX_EXPLORED_NODES.min(MAX_EXPLORED_NODE_BYTES / size_of::<N>().max(1));
        let check_size = |draft: &Draft<N, C>, edges: usize| {
            let fits = draft.names.nodes.len() <= most_nodes && edges <= MAX_EXPLORED_EDGES;
            if fits { Ok(()) } else { Err(GraphError::TooLarge) }
        };
        for root in roots {
            draft.add_node(root)?;
            check_size(&draft, 0)?;
        }
        let (mut from, mut edges) = (0, 0);
        while let Some(node) = draft.names.nodes.get(from as usize).cloned() {
            for (to, cost) in graph.neighbors(&node) {
                draft.add_edge(from, to, cost)?;
                edges += 1;
                check_size(&draft, edges)?;
            }
            from += 1;
        }
        Ok(draft.finish())
    }

    /// Every node, in the order of first mention.
    pub fn nodes(&self) -> &[N] {
        &self.names.nodes
    }

    fn walk<'a>(&'a self, edges: &'a Adjacency<C>) -> Numbered<'a, N, C> {
        Numbered { names: &self.names, edges, spread: self.csr.spread }
    }

    fn ends<'a>(&'a self, node: &N, edges: &'a Adjacency<C>) -> impl Iterator<Item = (N, C)> {
        let edges = self.names.find(node, None).map_or(&[][..], |number| edges.of(number));
        edges.iter().map(|&(other, cost)| (self.names.nodes[other as usize].clone(), cost))
    }
}

impl<N: Clone + Eq + Hash + Debug, C: Cost> Graph for Digraph<N, C> {
    type Node = N;
    type Cost = C;

    fn neighbors(&self, node: &N) -> impl IntoIterator<Item = (N, C)> {
        self.ends(node, &self.csr.outgoing)
    }

    #[inline]
    fn index(&self, node: &N) -> Option<usize> {
        self.names.find(node, None).map(|number| number as usize)
    }

    fn check(&self, node: &N, endpoint: Endpoint) -> Result<(), SearchError> {
        let unknown = || SearchError::UnknownNode { endpoint, node: format!("{node:?}") };
        self.names.find(node, None).map(drop).ok_or_else(unknown)
    }

    fn space(&self, _: Order, _: Internal) -> impl GraphSpace<Node = N, Cost = C> {
        self.walk(&self.csr.outgoing)
    }

    fn pool(&self, _: Internal) -> Option<&Pool<Scratch<N, C>>> {
        Some(&self.pool)
    }

    fn version(&self) -> Version {
        self.version
    }
}

impl<N: Clone + Eq + Hash + Debug, C: Cost> Reversible for Digraph<N, C> {
    fn predecessors(&self, node: &N) -> impl IntoIterator<Item = (N, C)> {
        self.ends(node, &self.csr.incoming)
    }

    fn backward_space(&self, _: Order, _: Internal) -> impl GraphSpace<Node = N, Cost = C> {
        self.walk(&self.csr.incoming)
    }
}

impl<N, C: Cost> Debug for Digraph<N, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Digraph")
            .field("nodes", &self.names.nodes.len())
            .field("edges", &self.csr.edge_count())
            .finish()
    }
}

impl<N: Clone + Eq + Hash + Debug, C: Cost> Finite for Digraph<N, C> {
    fn all_nodes(&self) -> impl IntoIterator<Item = N> {
        self.nodes().iter().cloned()
    }
}
