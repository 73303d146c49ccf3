//! Taking a search through its slices, while the graph changes between them.

use core::hash::Hash;
use core::slice;

use super::disturbance::{Effect, Premises, least_by_way_of};
use super::goals::Goals;
use super::job::{Job, Status};
use super::mending::{Draft, Gap, Hopeless};
use super::plan::Options;
use super::progress::Progress;
use super::{Algorithm, Path, Query};
use crate::cost::lesser;
use crate::graph::{Geometry, Travel};
use crate::internal::Internal;
use crate::memory::Scratch;
use crate::{Cost, Graph, SearchError};

/// If edits have made a path dearer than this many times the cost at which it was found, the
/// search begins again. It does so only once, so that it ends on a map that never rests.
const MOST_MARKUP: f64 = 1.1;

/// All that a sliced search knows, apart from its memory.
#[derive(Clone)]
pub struct Live<N, C> {
    /// That of the search for the path or, while there is a gap, for the detour.
    pub progress: Progress<N, C>,
    premises: Option<Premises>,
    mending: Option<(Draft<N, C>, Gap)>,
    has_refused_a_markup: bool,
}

impl<N, C: Cost> Default for Live<N, C> {
    fn default() -> Self {
        let progress = Progress::default();
        Self { progress, premises: None, mending: None, has_refused_a_markup: false }
    }
}

/// What one slice works with.
pub struct Context<'a, G: Graph, A, P> {
    pub graph: &'a G,
    pub query: &'a Query<G::Node, A, P>,
    pub options: &'a Options<G::Cost>,
    pub scratch: &'a mut Scratch<G::Node, G::Cost>,
    pub path: &'a mut Path<G::Node, G::Cost>,
}

impl<N: Clone + Eq + Hash, C: Cost> Live<N, C> {
    pub fn begin_again(&mut self) -> Status {
        self.progress.begin_again();
        (self.premises, self.mending) = (None, None);
        Status::Restart
    }

    /// Notes the ends of the edges that have changed since the last slice.
    pub fn note_edits<G: Graph<Node = N, Cost = C>, A, P: Fn(&N) -> bool>(
        &mut self,
        &Context { graph, query, options, .. }: &Context<'_, G, A, P>,
        changed: impl IntoIterator<Item = N>,
    ) -> Result<(), SearchError> {
        query.check(graph, options)?;
        // A path that falls short was the best that could be done, which may no longer be so.
        if self.mending.as_ref().is_some_and(|(draft, _)| draft.path.partial) {
            self.begin_again();
        }
        if !self.progress.is_started && self.mending.is_none() {
            self.premises = None;
            return Ok(());
        }
        let geometry = graph.geometry(Travel::Forward, Internal);
        let disturbance = self.progress.disturbance.get_or_insert_default();
        disturbance.changed.extend(changed);
        let ends = (&query.starts[..], &query.goals);
        let mut least = least_by_way_of(&geometry, ends, &disturbance.changed);
        if self.premises != Some(Premises::of(&geometry, &query.goals)) {
            (disturbance.effect, least) = (Effect::MissesShortcuts, 0.0);
        }
        disturbance.least_by_edit = lesser(disturbance.least_by_edit, least);
        if let Some((draft, _)) = &mut self.mending {
            draft.least_cost = lesser(draft.least_cost, least);
        }
        Ok(())
    }

    /// Makes at most `budget` expansions.
    pub fn advance<G: Graph<Node = N, Cost = C>, A: Algorithm<G>, P: Fn(&N) -> bool>(
        &mut self,
        context: &mut Context<'_, G, A, P>,
        budget: usize,
    ) -> Result<Status, SearchError> {
        let last_expansion = self.progress.cursor.expanded.saturating_add(budget);
        loop {
            let budget = last_expansion - self.progress.cursor.expanded;
            let status = match self.mending.take() {
                None => self.seek_path(context, budget)?,
                Some((draft, gap)) => self.seek_detour(context, draft, gap, budget)?,
            };
            if status != Status::Restart {
                return Ok(status);
            }
        }
    }

    fn seek_path<G: Graph<Node = N, Cost = C>, A: Algorithm<G>, P: Fn(&N) -> bool>(
        &mut self,
        context: &mut Context<'_, G, A, P>,
        budget: usize,
    ) -> Result<Status, SearchError> {
        let Context { graph, query, options, scratch, path } = context;
        let result = query.advance(*graph, options, scratch, &mut self.progress, budget, path);
        if self.progress.is_started {
            self.premises.get_or_insert_with(|| {
                Premises::of(&graph.geometry(Travel::Forward, Internal), &query.goals)
            });
        }
        let disturbance = self.progress.disturbance.as_ref();
        let Some(disturbance) = disturbance.filter(|_| self.progress.is_disturbed()) else {
            return result;
        };
        // Steps keep hold of all that can be reached, through any edits. Jumps may not.
        let may_have_lost_ground = self.progress.jumps == Some(true);
        let may_have_missed_a_way_within_limit = options.max_cost.is_some()
            && disturbance.effect == Effect::MissesShortcuts
            && self.progress.cursor.expanded < options.max_expansions;
        let is_in_doubt = match result {
            Ok(Status::Found) => {
                path.partial && (may_have_lost_ground || may_have_missed_a_way_within_limit)
            }
            Err(SearchError::NoPath { .. }) => may_have_lost_ground,
            Err(SearchError::CostLimit { .. }) => disturbance.effect == Effect::MissesShortcuts,
            // The sum that overflowed may be of edges that have changed since.
            Err(SearchError::Overflow) => true,
            _ => false,
        };
        if is_in_doubt {
            self.begin_again();
            self.progress.jumps = Some(false);
            return Ok(Status::Restart);
        }
        if result? == Status::Paused {
            return Ok(Status::Paused);
        }
        // A partial path may end at a node that an edit was about to improve.
        let least_cost = match path.partial {
            true => 0.0,
            false => disturbance.least_cost(path.cost.to_f64(), path.bound),
        };
        let draft = Draft { path: path.clone(), least_cost };
        self.inspect(context, draft)
    }

    fn seek_detour<G: Graph<Node = N, Cost = C>, A: Algorithm<G>, P: Fn(&N) -> bool>(
        &mut self,
        context: &mut Context<'_, G, A, P>,
        mut draft: Draft<N, C>,
        gap: Gap,
        budget: usize,
    ) -> Result<Status, SearchError> {
        let Context { graph, query, options, scratch, path } = context;
        let max_expansions = gap.last_expansion.min(options.max_expansions);
        let job = Job::<G, P> {
            graph,
            starts: slice::from_ref(&draft.path.nodes[*gap.ends.start()]),
            goals: &Goals::One(draft.path.nodes[*gap.ends.end()].clone()),
            options: &Options {
                ties: options.ties,
                max_expansions,
                is_detour: true,
                ..Options::default()
            },
            scratch,
            progress: &mut self.progress,
            budget,
            path,
            final_cost: None,
        };
        match job.drive(&query.algorithm) {
            Ok(Status::Found) => {
                draft.fill(gap, &path.nodes);
                self.inspect(context, draft)
            }
            Ok(status) => {
                self.mending = Some((draft, gap));
                Ok(status)
            }
            // If the fault is not the detour's own, the new search will meet it too.
            Err(_) => Ok(self.begin_again()),
        }
    }

    /// Accepts a draft that can be walked, or sets about its first gap.
    fn inspect<G: Graph<Node = N, Cost = C>, A: Algorithm<G>, P>(
        &mut self,
        Context { graph, query, options, path, .. }: &mut Context<'_, G, A, P>,
        draft: Draft<N, C>,
    ) -> Result<Status, SearchError> {
        let expanded = self.progress.cursor.expanded;
        match draft.first_gap(*graph, expanded) {
            Ok(None) => {}
            Ok(Some(gap)) => {
                self.progress.begin_again();
                self.mending = Some((draft, gap));
                return Ok(Status::Restart);
            }
            Err(Hopeless) => return Ok(self.begin_again()),
        }
        let (Draft { path: found, least_cost }, geometry) =
            (draft, graph.geometry(Travel::Forward, Internal));
        let limit = options.max_cost.map_or(C::MAX, |limit| geometry.rounded_limit(limit));
        let cost = query.algorithm.price(graph, &found, Internal);
        let Some(cost) = cost.ok().filter(|&cost| cost <= limit) else {
            return Ok(self.begin_again());
        };
        if cost.to_f64() > MOST_MARKUP * found.cost.to_f64() && !self.has_refused_a_markup {
            self.has_refused_a_markup = true;
            return Ok(self.begin_again());
        }
        let end = Goals::One(found.nodes[found.nodes.len() - 1].clone());
        let goals = if found.partial { &end } else { &query.goals };
        let straight = least_by_way_of(&geometry, (&query.starts, goals), &query.starts);
        // Zero over zero is NaN, which `max` passes over.
        let bound = found.bound.max(cost.to_f64() / least_cost.max(straight));
        **path = Path { cost, bound, expanded, ..found };
        Ok(Status::Found)
    }
}
