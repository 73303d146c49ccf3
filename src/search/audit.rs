//! Checking a heuristic against the truth.

use super::estimate::steered_by;
use super::{Estimate, FlowField};
use crate::cost::path_rounding;
use crate::graph::Travel;
use crate::internal::Internal;
use crate::{Cost, Reversible, SearchError};

/// What [`audit`] found: the worst fault of each kind.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Audit<N, C> {
    /// A node that shows the heuristic not to be admissible.
    pub overestimate: Option<Overestimate<N, C>>,
    /// An edge that shows the heuristic not to be consistent.
    pub inconsistency: Option<Inconsistency<N, C>>,
}

impl<N, C> Audit<N, C> {
    /// Whether no estimate exceeds the true cost, so that A* finds shortest paths.
    pub fn is_admissible(&self) -> bool {
        self.overestimate.is_none()
    }

    /// Whether, moreover, no estimate falls by more than an edge's cost along that edge, so that
    /// A* expands each node at most once.
    pub fn is_consistent(&self) -> bool {
        self.is_admissible() && self.inconsistency.is_none()
    }
}

/// A node whose estimate exceeds its true cost to the goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Overestimate<N, C> {
    /// The node.
    pub node: N,
    /// What the heuristic says.
    pub estimate: C,
    /// What a shortest path costs.
    pub actual: C,
}

/// An edge along which the estimate falls by more than the edge costs.
#[derive(Clone, Debug, PartialEq)]
pub struct Inconsistency<N, C> {
    /// The edge's first node, and its estimate.
    pub from: (N, C),
    /// The edge's second node, and its estimate.
    pub to: (N, C),
    /// The edge's cost.
    pub cost: C,
}

/// Checks a heuristic at every node and edge from which `goal` can be reached.
///
/// Floats may be off by their own rounding without being counted as a fault.
///
/// ```
/// use starpath::{Grid, Heuristic, audit};
///
/// let grid = Grid::new(4, 4)?;
/// assert!(audit(&grid, (0, 0), Heuristic::Euclidean)?.is_consistent());
///
/// let fault = audit(&grid, (0, 0), Heuristic::Manhattan)?.overestimate.unwrap();
/// assert_eq!((fault.node, fault.estimate), ((3, 3), 6.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As [`FlowField::new`], or [`SearchError::BadEstimate`].
#[doc(alias("admissible"))]
pub fn audit<G: Reversible>(
    graph: &G,
    goal: G::Node,
    heuristic: impl Estimate<G>,
) -> Result<Audit<G::Node, G::Cost>, SearchError> {
    let (geometry, quality) =
        (graph.geometry(Travel::Forward, Internal), heuristic.quality(graph, Internal));
    let compass = quality.compass(&geometry, &goal);
    let measure = steered_by(compass.as_ref(), &geometry, heuristic.bind(graph, None, Internal)?);
    let costs = FlowField::new(graph, [goal.clone()], None)?.costs(graph)?;
    let (mut overestimate, mut inconsistency) = (Worst::new(), Worst::new());
    for (node, actual) in costs {
        let estimate = measure(&node, &goal)?;
        overestimate.consider(estimate, actual, || Overestimate {
            node: node.clone(),
            estimate,
            actual,
        });
        for (from, cost) in graph.predecessors(&node) {
            let before = measure(&from, &goal)?;
            if let Some(allowed) = estimate.checked_add(cost) {
                let fault =
                    || Inconsistency { from: (from, before), to: (node.clone(), estimate), cost };
                inconsistency.consider(before, allowed, fault);
            }
        }
    }
    Ok(Audit { overestimate: overestimate.fault, inconsistency: inconsistency.fault })
}

/// The greatest excess seen so far.
struct Worst<T> {
    excess: f64,
    fault: Option<T>,
}

impl<T> Worst<T> {
    fn new() -> Self {
        Self { excess: -1.0, fault: None }
    }

    fn consider<C: Cost>(&mut self, value: C, allowed: C, fault: impl FnOnce() -> T) {
        let excess = value.to_f64() - allowed.to_f64();
        let is_rounding = excess < path_rounding::<C>() * allowed.to_f64();
        if value > allowed && !is_rounding && excess > self.excess {
            *self = Self { excess, fault: Some(fault()) };
        }
    }
}
