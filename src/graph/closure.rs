//! A graph from a closure.

use core::fmt;
use core::hash::Hash;
use core::marker::PhantomData;

use super::Graph;
use crate::Cost;

/// A graph whose [`neighbors`](Graph::neighbors) are a closure.
///
/// ```
/// let counting = starpath::FnGraph::new(|&n: &i32| [(n + 1, 1), (n + 5, 3)]);
/// assert_eq!(starpath::dijkstra(&counting, 0, 11)?.cost(), 7);
/// # Ok::<(), starpath::SearchError>(())
/// ```
#[derive(Clone, Copy)]
pub struct FnGraph<N, F> {
    neighbors: F,
    node: PhantomData<fn(&N)>,
}

impl<N, I, F: Fn(&N) -> I> FnGraph<N, F> {
    /// `neighbors` gives the nodes that one edge leads to, each with that edge's cost.
    pub fn new(neighbors: F) -> Self {
        Self { neighbors, node: PhantomData }
    }
}

impl<N, C, I, F> Graph for FnGraph<N, F>
where
    N: Clone + Eq + Hash,
    C: Cost,
    I: IntoIterator<Item = (N, C)>,
    F: Fn(&N) -> I,
{
    type Node = N;
    type Cost = C;

    #[inline]
    fn neighbors(&self, node: &N) -> impl IntoIterator<Item = (N, C)> {
        (self.neighbors)(node)
    }
}

impl<N, F> fmt::Debug for FnGraph<N, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FnGraph").finish_non_exhaustive()
    }
}
