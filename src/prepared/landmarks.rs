//! ALT: lower bounds from the triangle inequality and the costs to and from a few landmarks.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;
use core::marker::PhantomData;

use smallvec::SmallVec;

use super::potentials::{Surveyor, unit};
use crate::cost::{greater, lesser};
use crate::graph::{Geometry, Travel, Version, number_nodes};
use crate::internal::Internal;
use crate::memory::Interner;
use crate::search::{Kind, Measure, Quality};
use crate::{Cost, Estimate, Finite, Graph, Point, Reversible, SearchError};

/// How many landmarks are placed unless the user says. It is the usual number in the literature.
pub const DEFAULT_COUNT: usize = 16;

const MOST_LANDMARKS: usize = 256;

/// The most that the number of nodes times the number of landmarks may be: 16 GiB of costs.
const MOST_PAIRS: usize = 1 << 30;

/// How many potentials one query consults. Each adds to the time of every estimate, and tightens
/// it less than the one before.
const CONSULTED: usize = 6;

/// Multiples of this fall evenly between 0 and 1, however many are taken.
const GOLDEN_FRACTION: f64 = 0.618_033_988_75;

/// A heuristic for any [`Finite`] and [`Reversible`] graph, which knows its walls and terrain.
///
/// Pass them to [`astar`](crate::astar) by reference, in an `Arc`, or owned. Each landmark takes
/// 16 bytes a node. On a graph that has changed since, the search gives [`SearchError::Stale`], and
/// [`estimate`](Estimate::estimate) gives only what is known without them.
///
/// ```
/// use starpath::{Grid, Heuristic, Landmarks, astar};
///
/// let grid = Grid::from_fn(40, 40, |(x, y)| x == 20 && y < 38)?;
/// let landmarks = Landmarks::new(&grid)?;
///
/// let informed = astar(&grid, (10, 0), (30, 0), &landmarks, 1.0)?;
/// let plain = astar(&grid, (10, 0), (30, 0), Heuristic::Diagonal, 1.0)?;
/// assert!(informed.cost() == plain.cost() && informed.expanded() < plain.expanded());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[doc(alias("ALT", "differential heuristic"))]
pub struct Landmarks<N = Point, C = f64> {
    nodes: Interner<N>,
    /// Whether every node's number is its index, which saves a look-up.
    is_in_index_order: bool,
    /// For each landmark, the costs from it and minus the costs to it. Each is a
    /// [potential](super::potentials).
    potentials: Vec<Vec<f64>>,
    /// The greatest finite cost, which stands in for an infinite estimate.
    ceiling: f64,
    /// A quarter of the cost type's unit. Adding it makes a difference of floats round down to
    /// the exact difference, and not to one unit less.
    nudge: f64,
    version: Version,
    cost: PhantomData<fn() -> C>,
}

impl<N: Clone + Eq + Hash, C: Cost> Landmarks<N, C> {
    /// Places 16 landmarks.
    ///
    /// # Errors
    ///
    /// As [`build`](Self::build).
    pub fn new<G: Finite<Node = N, Cost = C> + Reversible>(graph: &G) -> Result<Self, SearchError> {
        Self::build(graph, DEFAULT_COUNT, |_| ())
    }

    /// Places `count` landmarks, and tells `progress` what fraction is done.
    ///
    /// # Errors
    ///
    /// [`SearchError::BadSetting`] unless `count` is from 1 to 256, and [`SearchError::TooLarge`]
    /// past 2³⁰ nodes × landmarks. [`SearchError::BadCost`] or [`SearchError::Unlisted`] if the
    /// graph is at fault.
    pub fn build<G: Finite<Node = N, Cost = C> + Reversible>(
        graph: &G,
        count: usize,
        mut progress: impl FnMut(f64),
    ) -> Result<Self, SearchError> {
        SearchError::check_setting("number of landmarks", count, 1..=MOST_LANDMARKS)?;
        let limit = (MOST_PAIRS / count, "nodes for so many landmarks");
        let nodes = number_nodes(graph, |node| graph.index(node), limit)?;
        let surveyor = Surveyor::new(graph, &nodes)?;
        let (count, mut potentials) = (count.min(nodes.nodes.len()), Vec::new());
        // For each node, the least cost of a round trip to a landmark.
        let mut nearest = vec![f64::INFINITY; nodes.nodes.len()];
        for placed in 1..=count {
            let pair = surveyor.survey(choose(&surveyor, &potentials, &nearest)?)?;
            for (node, nearest) in nearest.iter_mut().enumerate() {
                *nearest = lesser(round_trip(&pair, node), *nearest);
            }
            potentials.extend(pair);
            progress(placed as f64 / count as f64);
        }
        let costs = potentials.iter().flatten().map(|cost| cost.abs());
        Ok(Self {
            is_in_index_order: (0..)
                .zip(&nodes.nodes)
                .all(|(n, node)| graph.index(node) == Some(n)),
            ceiling: costs.filter(|&cost| cost < f64::INFINITY).fold(0.0, greater),
            nudge: unit::<C>() / 4.0,
            nodes,
            potentials,
            version: graph.version(),
            cost: PhantomData,
        })
    }

    /// The number of bytes that the landmarks hold.
    pub fn memory(&self) -> usize {
        self.nodes.memory()
            + self.potentials.iter().map(|potential| size_of_val(&potential[..])).sum::<usize>()
    }

    #[inline(always)]
    fn number(&self, graph: &impl Graph<Node = N>, node: &N) -> Option<usize> {
        if self.is_in_index_order {
            return graph.index(node).filter(|&index| index < self.nodes.nodes.len());
        }
        self.nodes.find(node, graph.index(node)).map(|number| number as usize)
    }

    /// The greatest of the bounds that some potentials give between two numbered nodes.
    #[inline(always)]
    fn best_bound(&self, potentials: &[impl AsRef<[f64]>], ends: Option<(usize, usize)>) -> C {
        let Some(ends) = ends else { return C::ZERO };
        let best = potentials.iter().fold(0.0, |best, one| raise(best, one.as_ref(), ends));
        C::from_f64(lesser(best, self.ceiling) + self.nudge)
    }
}

/// The greater of `bound` and the one that a potential gives.
#[inline(always)]
fn raise(bound: f64, potential: &[f64], (node, goal): (usize, usize)) -> f64 {
    // Where neither end is connected to the landmark this is NaN, and `greater` keeps `bound`.
    greater(potential[goal] - potential[node], bound)
}

fn round_trip(pair: &[Vec<f64>], node: usize) -> f64 {
    pair[0][node] - pair[1][node]
}

/// The node farthest from the landmarks so far, in the part of the graph that a probe falls in.
/// So each part gets landmarks in proportion to its size.
fn choose<G: Finite + Reversible>(
    surveyor: &Surveyor<'_, G>,
    potentials: &[Vec<f64>],
    nearest: &[f64],
) -> Result<usize, SearchError> {
    let placed = potentials.len() / 2;
    let probe = ((placed as f64 * GOLDEN_FRACTION + 0.5) % 1.0 * nearest.len() as f64) as usize;
    let is_linked = |pair: &[Vec<f64>], node: usize| round_trip(pair, node) < f64::INFINITY;
    let farthest = |pair: &[Vec<f64>], gap: &dyn Fn(usize) -> f64| {
        let part = (0..nearest.len()).filter(|&node| is_linked(pair, node));
        let gaps = part.map(|node| (gap(node), node));
        gaps.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(probe, |(_, node)| node)
    };
    if let Some(pair) = potentials.chunks(2).find(|pair| is_linked(pair, probe)) {
        return Ok(farthest(pair, &|node| nearest[node]));
    }
    let pair = surveyor.survey(probe)?;
    Ok(farthest(&pair, &|node| round_trip(&pair, node)))
}

impl<G: Graph> Estimate<G> for Landmarks<G::Node, G::Cost> {
    const ALWAYS_CONSISTENT: Option<Internal> = Some(Internal);
    const TIES_EXACTLY: Option<Internal> = Some(Internal);

    fn estimate(&self, graph: &G, node: &G::Node, goal: &G::Node) -> G::Cost {
        let unprepared = graph.geometry(Travel::Forward, Internal).lower_bound(node, goal);
        if self.version != graph.version() {
            return unprepared;
        }
        let ends = self.number(graph, node).zip(self.number(graph, goal));
        greater(self.best_bound(&self.potentials, ends), unprepared)
    }

    fn quality(&self, _: &G, _: Internal) -> Quality {
        Quality::consistent(Kind::Landmarks)
    }

    /// Between known ends, it consults only the potentials that are best at the start.
    #[inline]
    fn bind(
        &self,
        graph: &G,
        ends: Option<(&G::Node, &G::Node)>,
        _: Internal,
    ) -> Result<impl Measure<G::Node, G::Cost>, SearchError> {
        self.version.check(graph.version())?;
        let ends = ends.and_then(|ends| self.number(graph, ends.0).zip(self.number(graph, ends.1)));
        let mut consulted: SmallVec<[&[f64]; 2 * DEFAULT_COUNT]> =
            self.potentials.iter().map(Vec::as_slice).collect();
        if let Some(ends) = ends {
            consulted.sort_by(|a, b| raise(0.0, b, ends).total_cmp(&raise(0.0, a, ends)));
            consulted.truncate(CONSULTED);
            if consulted.first().is_some_and(|best| raise(0.0, best, ends) == f64::INFINITY) {
                return Err(SearchError::NoPath { expanded: 0 });
            }
        }
        let geometry = graph.geometry(Travel::Forward, Internal);
        Ok(
            #[inline(always)]
            move |node: &G::Node, goal: &G::Node| {
                let goal_number = ends.map(|ends| ends.1).or_else(|| self.number(graph, goal));
                let bound = self.best_bound(&consulted, self.number(graph, node).zip(goal_number));
                Ok(greater(bound, geometry.lower_bound(node, goal)))
            },
        )
    }
}

/// Implements [`Estimate`] for pointers to landmarks. One for all pointers would clash with that
/// for closures.
macro_rules! behind_pointer {
    ($($pointer:ty),*) => {$(
        impl<G: Graph> Estimate<G> for $pointer {
            const ALWAYS_CONSISTENT: Option<Internal> = Some(Internal);
            const TIES_EXACTLY: Option<Internal> = Some(Internal);

            fn estimate(&self, graph: &G, node: &G::Node, goal: &G::Node) -> G::Cost {
                Landmarks::estimate(self, graph, node, goal)
            }

            fn quality(&self, graph: &G, _: Internal) -> Quality {
                Landmarks::quality(self, graph, Internal)
            }

            #[inline]
            fn bind(
                &self,
                graph: &G,
                ends: Option<(&G::Node, &G::Node)>,
                _: Internal,
            ) -> Result<impl Measure<G::Node, G::Cost>, SearchError> {
                Landmarks::bind(self, graph, ends, Internal)
            }
        }
    )*};
}

behind_pointer!(&Landmarks<G::Node, G::Cost>, Arc<Landmarks<G::Node, G::Cost>>);

impl<N, C> Landmarks<N, C> {
    pub(crate) fn count(&self) -> usize {
        self.potentials.len() / 2
    }
}

impl<N, C> fmt::Debug for Landmarks<N, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Landmarks").field("count", &self.count()).finish_non_exhaustive()
    }
}
