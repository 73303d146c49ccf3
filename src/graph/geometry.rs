//! What a graph whose nodes lie in the plane knows beyond its edges.

use crate::Cost;
use crate::plane::{Compass, Coordinates, Cuboid, Metric, Point, Portal, Rect, Sites};

/// The defaults are those of a graph that knows nothing.
pub trait Geometry<N, C: Cost> {
    /// Where a node lies.
    #[inline(always)]
    fn point(&self, _node: &N) -> Option<Point> {
        None
    }

    /// The tightest distance that no edge beats, apart from those of the [portals](Self::portals).
    #[inline(always)]
    fn metric(&self) -> Option<Metric> {
        None
    }

    /// The edges that may be shorter than any distance.
    #[inline(always)]
    fn portals(&self) -> impl ExactSizeIterator<Item = Portal> {
        core::iter::empty()
    }

    /// The estimate of the way to `goal`, unless `metric` is consistent as it stands.
    #[inline(always)]
    fn compass(&self, metric: Metric, goal: &N) -> Option<Compass> {
        let goal = Rect::of(self.point(goal).filter(|_| self.portals().len() > 0)?);
        Some(Compass::new(Sites::of_rect(metric, goal), self.portals())).filter(Compass::uses_links)
    }

    /// A consistent heuristic that needs no preparation.
    #[inline(always)]
    fn lower_bound(&self, _from: &N, _to: &N) -> C {
        C::ZERO
    }

    /// The cost of the cheapest step, on a lattice whose cells have no points. Only such a lattice has
    /// the next two.
    #[inline(always)]
    fn step(&self) -> Option<C> {
        None
    }

    #[inline(always)]
    fn coordinates(&self, _node: &N) -> Option<Coordinates> {
        None
    }

    /// The least [lower bound](Self::lower_bound) to any cell of a box.
    #[inline(always)]
    fn lower_bound_to(&self, _from: &N, _cells: &Cuboid) -> C {
        C::ZERO
    }

    /// By how much every edge into `goal` costs more than any built-in heuristic expects.
    ///
    /// Every path pays this *toll*, so a search may rank the goal as if it were that much cheaper.
    /// Otherwise it would try all the ground that costs less than the last step does. A wall has
    /// none, since no path ends there.
    #[inline(always)]
    fn toll(&self, _goal: &N) -> Option<C> {
        Some(C::ZERO)
    }

    /// The distance from `point` to the nearest node that a path could end at, or `limit` if that
    /// is less.
    fn gap(&self, _point: Point, _metric: Metric, _limit: f64) -> f64 {
        0.0
    }

    /// The highest computed cost that counts as within a user's `limit`.
    #[inline(always)]
    fn rounded_limit(&self, limit: C) -> C {
        limit
    }
}

pub struct NoGeometry;

impl<N, C: Cost> Geometry<N, C> for NoGeometry {}

/// Which way a search follows a graph's edges.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Travel {
    Forward,
    Backward,
}

impl Travel {
    #[inline]
    pub fn reversed(self) -> Self {
        match self {
            Self::Forward => Self::Backward,
            Self::Backward => Self::Forward,
        }
    }
}
