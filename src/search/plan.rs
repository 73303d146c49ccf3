//! What is decided about a search before it runs.

use super::estimate::{Kind, Quality};
use crate::graph::Scale;
use crate::memory::{Order, Ties};

/// A searcher's settings.
#[derive(Clone, Copy, Debug)]
pub struct Options<C> {
    pub ties: Ties,
    pub max_expansions: usize,
    pub max_cost: Option<C>,
    pub closest_approach: bool,
    /// Whether the search only mends another's path, so that its ends are not the query's own.
    pub is_detour: bool,
}

impl<C> Default for Options<C> {
    fn default() -> Self {
        let ties = Ties::default();
        Self {
            ties,
            max_expansions: usize::MAX,
            max_cost: None,
            closest_approach: false,
            is_detour: false,
        }
    }
}

/// What an algorithm says of the search that it wants.
#[derive(Clone, Copy)]
pub struct Plan {
    pub order: Order,
    /// The guarantee that the path will state.
    pub bound: f64,
    pub quality: Quality,
    pub steering: Steering,
}

impl Plan {
    /// Whether its priorities are those of plain A*, which tie across open ground.
    #[inline]
    pub fn is_unweighted_astar(&self) -> bool {
        self.bound == 1.0 && !self.quality.is_blind() && self.steering == Steering::LowerBound
    }

    /// How far apart the priorities of waiting nodes will lie, in a space of this scale.
    #[inline]
    pub fn spread(&self, scale: Scale) -> Option<f64> {
        // Hardly any two of these priorities are equal, so buckets must be as narrow as can be.
        let seldom_tie = match self.quality.kind {
            Kind::Geometric(metric) => metric.is_euclidean(),
            kind => kind == Kind::Custom,
        };
        let narrowest = scale.step_range.filter(|_| seldom_tie).map(|(least, most)| least + most);
        scale.spread.map(|spread| spread.min(narrowest.unwrap_or(spread)))
    }

    /// The same search in Dijkstra's order, which expands each node once and needs nothing of the
    /// heuristic. That still rules out the nodes that cannot reach a goal within the limit on cost.
    #[inline]
    pub fn in_dijkstras_order(self) -> Self {
        Self { order: Order::Exact, steering: Steering::None, ..self }
    }

    /// A search for a shortest path under a consistent heuristic.
    #[inline]
    pub fn exact(quality: Quality) -> Self {
        Self { order: Order::Exact, bound: 1.0, quality, steering: Steering::LowerBound }
    }
}

/// What a node's priority needs of the estimate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Steering {
    /// Nothing. It may still rule out nodes under a limit on cost.
    None,
    /// Any consistent lower bound, so that many goals may be lumped together.
    LowerBound,
    /// The estimate to the very nearest goal.
    Nearest,
}
