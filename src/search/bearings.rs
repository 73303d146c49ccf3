//! What a search works out about its goals before it begins.

use super::estimate::Kind;
use super::plan::{Options, Plan, Steering};
use crate::Cost;
use crate::cost::lesser;
use crate::graph::Geometry;
use crate::plane::{Metric, Precision, Sites};

/// Measuring to this many goals one by one is as quick as going through a tree.
const FEW_GOALS: usize = 8;

#[derive(Clone)]
pub struct Bearings<C> {
    /// The least [toll](Geometry::toll) of any goal.
    pub toll: C,
    /// Several goals under a geometric heuristic, which then need not be measured one by one.
    pub goals: Option<(Sites, Precision)>,
    /// How near a node is to the goals, if that is wanted and their positions can say.
    pub nearness: Option<Nearness>,
}

#[derive(Clone)]
pub struct Nearness {
    pub goals: Sites,
    /// No node is nearer than this, so the first that is as near is the closest approach.
    pub least_gap: f64,
}

impl<C: Cost> Bearings<C> {
    pub const NONE: Self = Self { toll: C::ZERO, goals: None, nearness: None };

    #[inline(always)]
    pub fn take<N>(
        geometry: &impl Geometry<N, C>,
        (starts, goals): (&[N], &[N]),
        plan: &Plan,
        options: &Options<C>,
    ) -> Self {
        match goals {
            [goal] if !options.closest_approach && geometry.toll(goal) == C::ZERO => Self::NONE,
            _ => Self::work_out(geometry, (starts, goals), plan, options),
        }
    }

    fn work_out<N>(
        geometry: &impl Geometry<N, C>,
        (starts, goals): (&[N], &[N]),
        plan: &Plan,
        options: &Options<C>,
    ) -> Self {
        let mut bearings = Self::NONE;
        if plan.quality.is_metric() {
            let tolls = goals.iter().map(|goal| geometry.toll(goal));
            bearings.toll = tolls.reduce(lesser).unwrap_or(C::ZERO);
        }
        if options.closest_approach {
            bearings.nearness = Nearness::of(geometry, &starts[0], goals, plan.quality.kind);
        }
        if let Kind::Geometric(metric) = plan.quality.kind
            && goals.len() > FEW_GOALS
        {
            // Nodes that are equally near close in order of cost only if their estimates are equal.
            let may_stop_short =
                bearings.nearness.as_ref().is_some_and(|near| near.least_gap > 0.0);
            let is_exact = may_stop_short || plan.steering == Steering::Nearest;
            let precision = if is_exact { Precision::Exact } else { Precision::Boxes };
            bearings.goals = sites(geometry, metric, goals).map(|sites| (sites, precision));
        }
        bearings
    }
}

impl Nearness {
    fn of<N, C: Cost>(
        geometry: &impl Geometry<N, C>,
        start: &N,
        goals: &[N],
        heuristic: Kind,
    ) -> Option<Self> {
        let metric = match heuristic {
            Kind::Geometric(metric) => metric,
            Kind::Blind | Kind::Landmarks => Metric::OCTILE,
            Kind::Custom => return None,
        };
        let sites = sites(geometry, metric, goals)?;
        // Landmarks may rank nodes that are equally near to different goals out of order of cost.
        if heuristic == Kind::Landmarks && goals.len() > 1 {
            return Some(Self { goals: sites, least_gap: 0.0 });
        }
        let from_start = sites.distance(geometry.point(start)?, f64::INFINITY, Precision::Exact);
        let points = goals.iter().filter_map(|goal| geometry.point(goal));
        let least_gap = points.fold(from_start, |least, goal| geometry.gap(goal, metric, least));
        Some(Self { goals: sites, least_gap })
    }
}

fn sites<N, C: Cost>(geometry: &impl Geometry<N, C>, metric: Metric, goals: &[N]) -> Option<Sites> {
    Sites::new(metric, goals.iter().filter_map(|goal| geometry.point(goal)))
}

/// The cost by which to rank a goal that was reached at `cost`, of which `toll` is its toll.
#[inline]
pub fn less_toll<C: Cost>(cost: C, toll: C) -> C {
    // A large toll may have rounded the sum up by more than the whole of the rest.
    C::from_f64((cost.to_f64().next_down() - toll.to_f64()).max(0.0))
}
