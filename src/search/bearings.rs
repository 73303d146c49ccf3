//! What a search works out about its goals before it begins.

use alloc::boxed::Box;
use core::hash::Hash;

use super::estimate::Kind;
use super::goals::Goals;
use super::plan::{Options, Plan, Steering};
use crate::Cost;
use crate::graph::Geometry;
use crate::plane::{BoxTree, Compass, Metric, Precision, Rect, Sites};

/// Measuring to this many goals one by one is as quick as going through a tree.
const FEW_GOALS: usize = 8;

/// Past this many goals, asking a heuristic about each takes longer than it saves.
const MOST_GOALS_ESTIMATED: usize = 64;

/// Very many ways tie among hexagons and voxels, and an estimate that falls short has them all tried.
/// So it is exact for up to this many goals, whose tree takes under a millisecond to make.
const MOST_GOALS_SORTED: usize = 4096;

/// Whether a heuristic is worth asking about each of so many goals.
#[inline]
pub fn are_few<N>(goals: &[N]) -> bool {
    goals.len() <= MOST_GOALS_ESTIMATED
}

#[derive(Clone)]
pub struct Bearings<C> {
    /// The least [toll](Geometry::toll) of any goal.
    pub toll: C,
    /// What stands in for the heuristic, where there are links or many goals.
    pub compass: Option<Compass>,
    /// What does so for many hexagons or voxels, and says how near they are.
    pub boxes: Option<Box<BoxTree>>,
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
    /// A constant would be copied whole, where this writes only a tag for each part.
    #[inline(always)]
    pub fn none() -> Self {
        Self { toll: C::ZERO, compass: None, boxes: None, nearness: None }
    }

    /// Whether the heuristic can be used just as it is.
    #[inline]
    pub fn are_plain(&self) -> bool {
        self.toll == C::ZERO && self.compass.is_none()
    }

    /// Works them out, unless the search is of the usual kind that needs none.
    #[inline(always)]
    pub fn take<N: Eq + Hash, P: Fn(&N) -> bool>(
        &mut self,
        geometry: &impl Geometry<N, C>,
        starts: &[N],
        goals: &Goals<N, P>,
        plan: &Plan,
        options: &Options<C>,
    ) {
        if options.closest_approach
            || geometry.portals().len() > 0
            || !matches!(goals, Goals::One(goal) if geometry.toll(goal) == Some(C::ZERO))
        {
            let nearness =
                options.closest_approach.then(|| Nearness::of(geometry, &starts[0], goals, plan));
            *self = Self::work_out(geometry, goals, plan, nearness.flatten());
            self.boxes = boxes(geometry, goals.listed(), plan, options.closest_approach);
            // A start that is a goal pays no toll.
            if self.toll > C::ZERO && starts.iter().any(|start| goals.contains(start, geometry)) {
                self.toll = C::ZERO;
            }
        }
    }

    fn work_out<N, P>(
        geometry: &impl Geometry<N, C>,
        goals: &Goals<N, P>,
        plan: &Plan,
        mut nearness: Option<Nearness>,
    ) -> Self {
        let toll = plan.quality.is_metric().then(|| goals.least_toll(geometry)).flatten();

        // Nodes that are equally near close in order of cost only if their estimates are equal.
        // So a search that may stop short needs exact ones, which no link undercuts.
        let may_stop_short = nearness.as_ref().is_some_and(|near| near.least_gap > 0.0);
        let is_exact = may_stop_short || plan.steering == Steering::Nearest;
        let compass = compass(geometry, goals, plan.quality.kind, is_exact);
        if let Some((nearness, compass)) = nearness.as_mut().zip(compass.as_ref())
            && compass.least_by_link() < nearness.least_gap
        {
            nearness.least_gap = 0.0;
        }
        Self { toll: toll.unwrap_or(C::ZERO), compass, boxes: None, nearness }
    }
}

/// What to steer by, unless the heuristic can be asked about each goal.
fn compass<N, C: Cost, P>(
    geometry: &impl Geometry<N, C>,
    goals: &Goals<N, P>,
    heuristic: Kind,
    is_exact: bool,
) -> Option<Compass> {
    let (is_area, listed) = (matches!(goals, Goals::Near(_)), goals.listed());
    let metric = match heuristic {
        Kind::Geometric(metric) => metric,
        Kind::Landmarks if is_area || !are_few(listed) => geometry.metric()?,
        Kind::Landmarks | Kind::Blind | Kind::Distance | Kind::Custom => return None,
    };
    let are_many = is_area || listed.len() > FEW_GOALS;
    if !are_many && geometry.portals().len() == 0 {
        return None;
    }
    // Few goals are measured one by one unless a link is of use, so boxes must not hide that.
    let precision = if is_exact || !are_many { Precision::Exact } else { Precision::Boxes };
    let compass = Compass::new(sites(geometry, goals, metric, precision)?, geometry.portals());
    (are_many || compass.uses_links()).then_some(compass)
}

/// The tree of some hexagons or voxels, unless the heuristic is to be asked about each.
fn boxes<N, C: Cost>(
    geometry: &impl Geometry<N, C>,
    goals: &[N],
    plan: &Plan,
    wants_nearness: bool,
) -> Option<Box<BoxTree>> {
    let is_exact = wants_nearness || plan.steering == Steering::Nearest;
    let is_wanted = match plan.quality.kind {
        Kind::Distance if !is_exact => goals.len() > FEW_GOALS,
        Kind::Distance | Kind::Landmarks => !are_few(goals),
        Kind::Blind => wants_nearness && !are_few(goals),
        Kind::Geometric(_) | Kind::Custom => false,
    };
    geometry.step().filter(|_| is_wanted)?;
    let are_sorted = is_exact || goals.len() <= MOST_GOALS_SORTED;
    let precision = if are_sorted { Precision::Exact } else { Precision::Boxes };
    BoxTree::new(goals.iter().filter_map(|goal| geometry.coordinates(goal)), precision)
        .map(Box::new)
}

impl Nearness {
    fn of<N, C: Cost, P>(
        geometry: &impl Geometry<N, C>,
        start: &N,
        goals: &Goals<N, P>,
        plan: &Plan,
    ) -> Option<Self> {
        let (heuristic, listed) = (plan.quality.kind, goals.listed());
        let metric = match heuristic {
            Kind::Geometric(metric) => metric,
            Kind::Distance | Kind::Custom if !matches!(goals, Goals::Near(_)) => return None,
            Kind::Blind | Kind::Landmarks | Kind::Distance | Kind::Custom => Metric::OCTILE,
        };
        let start = Rect::of(geometry.point(start)?);
        let sites = sites(geometry, goals, metric, Precision::Exact)?;
        // Landmarks may rank nodes that are equally near to different goals out of order of cost.
        if listed.is_empty() || (heuristic == Kind::Landmarks && listed.len() > 1) {
            return Some(Self { goals: sites, least_gap: 0.0 });
        }
        let points = listed.iter().filter_map(|goal| geometry.point(goal));
        let from_start = sites.distance(start, f64::INFINITY);
        let least_gap = points.fold(from_start, |least, goal| geometry.gap(goal, metric, least));
        Some(Self { goals: sites, least_gap })
    }
}

fn sites<N, C: Cost, P>(
    geometry: &impl Geometry<N, C>,
    goals: &Goals<N, P>,
    metric: Metric,
    precision: Precision,
) -> Option<Sites> {
    if let Goals::Near(near) = goals {
        return Some(Sites::of_area(metric, &near.area, precision));
    }
    Sites::new(metric, goals.listed().iter().filter_map(|goal| geometry.point(goal)), precision)
}

/// The cost by which to rank a goal that was reached at `cost`, of which `toll` is its toll.
#[inline]
pub fn less_toll<C: Cost>(cost: C, toll: C) -> C {
    // A large toll may have rounded the sum up by more than the whole of the rest.
    C::from_f64((cost.to_f64().next_down() - toll.to_f64()).max(0.0))
}
