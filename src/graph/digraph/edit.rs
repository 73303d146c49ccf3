//! The edges of a directed graph, by their ids.

use alloc::vec::Vec;
use core::fmt::Debug;
use core::hash::Hash;

use super::error::check_cost;
use super::{Digraph, GraphError};
use crate::graph::csr;
use crate::{Cost, Path, SearchError};

impl<N: Clone + Eq + Hash + Debug, C: Cost> Digraph<N, C> {
    /// Every edge as `(from, to, cost)`, in the order of their ids. A closed one has no cost.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = (&N, &N, Option<C>)> + Clone {
        (0..self.costs.len()).map(|edge| self.known_edge(edge))
    }

    /// The edge of this id, if there is one, as [`edges`](Self::edges) gives it.
    pub fn edge(&self, edge: usize) -> Option<(&N, &N, Option<C>)> {
        (edge < self.costs.len()).then(|| self.known_edge(edge))
    }

    fn known_edge(&self, edge: usize) -> (&N, &N, Option<C>) {
        let [from, to] = self.end_nodes(edge);
        (from, to, self.costs[edge])
    }

    pub(super) fn end_nodes(&self, edge: usize) -> [&N; 2] {
        self.layout.ends[edge].map(|end| &self.names.nodes[end as usize])
    }

    /// The ids of the edges that a path takes. Of parallel edges it takes the cheapest, and of those
    /// the first.
    ///
    /// ```
    /// let roads = starpath::Digraph::from_edges([('a', 'b', 9), ('b', 'c', 1), ('a', 'b', 4)])?;
    /// assert_eq!(roads.edges_of(&starpath::dijkstra(&roads, 'a', 'c')?)?, [2, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SearchError::Stale`] if no open edge makes one of its steps.
    pub fn edges_of(&self, path: &Path<N, C>) -> Result<Vec<usize>, SearchError> {
        let cheapest = |step: &[N]| {
            let (from, to) = (self.number(&step[0])?, self.number(&step[1])?);
            let ids = &self.layout.ids[self.csr.outgoing.places(from)];
            let parallel =
                self.csr.outgoing.of(from).iter().zip(ids).filter(|(edge, _)| edge.0 == to);
            let (_, &id) =
                parallel.reduce(|best, next| if next.0.1 < best.0.1 { next } else { best })?;
            Some(id as usize)
        };
        path.nodes().windows(2).map(cheapest).collect::<Option<_>>().ok_or(SearchError::Stale)
    }

    /// Gives an edge a new cost, or closes it if that is `None` or infinite.
    ///
    /// ```
    /// let mut roads = starpath::Digraph::from_edges([('a', 'b', 4), ('a', 'b', 9)])?;
    /// roads.set_cost(0, None)?;
    /// assert_eq!(starpath::dijkstra(&roads, 'a', 'b')?.cost(), 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GraphError::UnknownEdge`], or [`GraphError::BadCost`] for a negative or NaN cost.
    #[doc(alias("traffic", "road closure"))]
    pub fn set_cost(&mut self, edge: usize, cost: Option<C>) -> Result<(), GraphError> {
        if edge >= self.costs.len() {
            return Err(GraphError::UnknownEdge { edge, edges: self.costs.len() });
        }
        let cost = self.check_cost(edge, cost)?;
        if cost != self.costs[edge] {
            self.write_cost(edge, cost);
            self.journal.record([edge as u32]);
        }
        Ok(())
    }

    /// Sets the cost of every edge at once, in the order of their ids.
    ///
    /// # Errors
    ///
    /// [`GraphError::WrongCount`], or [`GraphError::BadCost`] for a negative or NaN cost.
    pub fn set_costs(
        &mut self,
        costs: impl IntoIterator<Item = Option<C>>,
    ) -> Result<(), GraphError> {
        let edges = self.costs.len();
        let mut costs: Vec<_> = costs.into_iter().take(edges + 1).collect();
        if costs.len() != edges {
            return Err(GraphError::WrongCount { edges });
        }
        let mut changed = 0;
        for (edge, cost) in costs.iter_mut().enumerate() {
            *cost = self.check_cost(edge, *cost)?;
            changed += usize::from(*cost != self.costs[edge]);
        }
        if changed > self.journal.capacity() {
            self.journal.record_everything();
        } else {
            let differs = |&edge: &u32| costs[edge as usize] != self.costs[edge as usize];
            self.journal.record((0..edges as u32).filter(differs));
        }
        costs.into_iter().enumerate().for_each(|(edge, cost)| self.write_cost(edge, cost));
        self.csr.spread = csr::spread(&self.costs, |&cost| cost);
        Ok(())
    }

    #[inline]
    fn check_cost(&self, edge: usize, cost: Option<C>) -> Result<Option<C>, GraphError> {
        cost.map_or(Ok(None), |cost| check_cost(cost, || self.end_nodes(edge)))
    }

    #[inline]
    pub(super) fn write_cost(&mut self, edge: usize, cost: Option<C>) {
        let ([from, to], [outgoing, incoming]) = (self.layout.ends[edge], self.layout.places[edge]);
        self.costs[edge] = cost;
        self.csr.outgoing.set(outgoing, to, cost);
        self.csr.incoming.set(incoming, from, cost);
    }
}
