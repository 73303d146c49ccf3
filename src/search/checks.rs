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

/// Refuses an empty list, and any endpoint that the graph refuses for a reason other than a wall.
/// Unless walls are welcome, some endpoint must be free.
pub fn check_some_free<G: Graph>(
    graph: &G,
    nodes: &[G::Node],
    endpoint: Endpoint,
    walls_are_welcome: bool,
) -> Result<(), SearchError> {
    let first = nodes.first().ok_or(SearchError::Missing { endpoint })?;
    let mut is_acceptable = walls_are_welcome;
    for node in nodes {
        match graph.check(node, endpoint) {
            Ok(()) => is_acceptable = true,
            Err(SearchError::Blocked { .. } | SearchError::VoxelBlocked { .. }) => {}
            Err(error) => return Err(error),
        }
    }
    if is_acceptable { Ok(()) } else { graph.check(first, endpoint) }
}
