//! Many queries at once.

use alloc::vec::Vec;
use core::hash::Hash;

use rayon::prelude::*;

use super::{Algorithm, Path, Query, Searcher};
use crate::internal::Internal;
use crate::memory::Pool;
use crate::{Cost, Graph, SearchError};

/// How many shares the queries are dealt out in. Queries differ widely in length, and with many
/// shares for each thread, every thread stays busy to the end.
const SHARES: usize = 512;

impl<N: Clone + Eq + Hash + Send + Sync, C: Cost + Send + Sync> Searcher<N, C> {
    /// Runs the queries on `rayon`'s threads, with this searcher's options. The results are in
    /// the queries' order, and are those that [`run`](Self::run) would give.
    ///
    /// ```
    /// use starpath::{Grid, Query, Searcher};
    ///
    /// let grid = Grid::new(50, 50)?;
    /// let queries: Vec<_> = (0..50).map(|x| Query::new((0, 0), (x, 0))).collect();
    /// let results = Searcher::new().batch(&grid, &queries);
    /// assert_eq!(results[7].as_ref().map(|path| path.cost()), Ok(7.0));
    /// # Ok::<(), starpath::GridError>(())
    /// ```
    pub fn batch<G: Graph<Node = N, Cost = C> + Sync>(
        &self,
        graph: &G,
        queries: &[Query<N, impl Algorithm<G> + Sync, impl Fn(&N) -> bool + Sync>],
    ) -> Vec<Result<Path<N, C>, SearchError>> {
        let own_pool = Pool::default();
        let (pool, options) = (graph.pool(Internal).unwrap_or(&own_pool), &self.options);
        let shares = queries.par_iter().with_max_len(queries.len() / SHARES + 1);
        let run = |query: &Query<_, _, _>| {
            let mut path = Path::blank();
            pool.with(|scratch| query.run(graph, options, scratch, &mut path)).map(|()| path)
        };
        shares.map(run).collect()
    }
}
