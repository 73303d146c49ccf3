//! Reading a search's result from the state in which the loop left it.

use super::best_first::Halt;
use super::end_costs::Refusal;
use super::plan::{Options, Plan};
use super::progress::Progress;
use crate::cost::is_float;
use crate::memory::{Id, Order, Store};
use crate::{Cost, SearchError};

pub enum Verdict {
    Reached(Id),
    /// The closest approach, which the user will take in place of an error.
    FellShort(Id),
    Paused,
    /// The search failed, but one in Dijkstra's order might not.
    Undecided,
}

pub struct Ending<'a, N, C, S> {
    pub store: &'a S,
    pub beyond_limit: &'a [Id],
    pub progress: &'a Progress<N, C>,
    pub plan: &'a Plan,
    pub options: &'a Options<C>,
}

impl<N, C: Cost, S: Store<N, C>> Ending<'_, N, C, S> {
    #[inline]
    pub fn judge(&self, halt: Halt) -> Result<Verdict, SearchError> {
        let expanded = self.progress.cursor.expanded;
        if let Some(tally) = &self.progress.tally {
            match (tally.refusal, tally.best, &halt) {
                (Some(Refusal::BadCost(cost)), ..) => return Err(SearchError::BadCost { cost }),
                (_, Some(best), Halt::At(_) | Halt::Exhausted) => {
                    return Ok(Verdict::Reached(best.id));
                }
                (_, Some(_), Halt::Paused) if expanded == self.options.max_expansions => {
                    return Err(SearchError::ExpansionLimit { expanded });
                }
                _ => {}
            }
        }
        match halt {
            Halt::At(id) if self.progress.closest.is_some_and(|closest| closest.is_final) => {
                Ok(Verdict::FellShort(id))
            }
            Halt::At(goal) => Ok(Verdict::Reached(goal)),
            Halt::Paused if expanded < self.options.max_expansions => Ok(Verdict::Paused),
            Halt::Paused => self.fall_short(SearchError::ExpansionLimit { expanded }),
            Halt::Exhausted => self.judge_exhaustion(),
        }
    }

    fn judge_exhaustion(&self) -> Result<Verdict, SearchError> {
        let expanded = self.progress.cursor.expanded;
        let refusal = self.progress.tally.as_ref().and_then(|tally| tally.refusal);
        let met_limit = matches!(refusal, Some(Refusal::BeyondLimit))
            || self.beyond_limit.iter().any(|&id| !self.store.is_closed(id));
        let overflowed =
            matches!(refusal, Some(Refusal::Overflow)) || self.store.lost_to_overflow();
        if !self.progress.is_fallback && self.may_be_mistaken(met_limit, overflowed) {
            return Ok(Verdict::Undecided);
        }
        if met_limit || (overflowed && self.options.max_cost.is_some()) {
            self.fall_short(SearchError::CostLimit { expanded })
        } else if overflowed {
            Err(SearchError::Overflow)
        } else {
            self.fall_short(SearchError::NoPath { expanded })
        }
    }

    /// Whether a node that closed too dear may have changed the result.
    fn may_be_mistaken(&self, met_limit: bool, overflowed: bool) -> bool {
        let quality = &self.plan.quality;
        match self.plan.order {
            // It may hide a path that is within the limit, or that the type could hold.
            Order::Inflated => met_limit || overflowed,
            Order::Exact if !quality.is_blind() => {
                // Priorities that reach the type's ceiling tie. And a float loses the cost of a
                // short partial path beside an estimate that knows how dear the goal is.
                let may_round = is_float::<C>() && !quality.is_metric();
                overflowed || (may_round && self.options.closest_approach)
            }
            Order::Exact | Order::Reopening | Order::Breadth => false,
        }
    }

    fn fall_short(&self, error: SearchError) -> Result<Verdict, SearchError> {
        self.progress.closest.map(|closest| Verdict::FellShort(closest.id)).ok_or(error)
    }
}
