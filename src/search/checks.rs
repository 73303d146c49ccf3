//! Refusing the ends and limits that no search can use.

use crate::{Cost, Endpoint, Graph, SearchError};

/// Refuses an empty list of endpoints, or one that the graph refuses.
#[inline]
pub fn check_endpoints<G: Graph>(
    graph: &G,
    nodes: &[G::Node],
    endpoint: Endpoint,
) -> Result<(), SearchError> {
    if nodes.is_empty() {
        return Err(SearchError::Missing { endpoint });
    }
    nodes.iter().try_for_each(|node| graph.check(node, endpoint))
}

/// Refuses a start or a goal that the graph refuses.
#[inline]
pub fn check_ends<G: Graph>(graph: &G, start: &G::Node, goal: &G::Node) -> Result<(), SearchError> {
    graph.check(start, Endpoint::Start)?;
    graph.check(goal, Endpoint::Goal)
}

/// Refuses a limit on cost that is negative or NaN.
#[inline]
pub fn check_limit<C: Cost>(limit: C) -> Result<C, SearchError> {
    if limit >= C::ZERO { Ok(limit) } else { Err(SearchError::BadLimit { limit: limit.to_f64() }) }
}
