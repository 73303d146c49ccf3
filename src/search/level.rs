//! Making priorities tie that differ only by rounding.
//!
//! Across open ground every good step leaves cost + estimate as it was, and A* goes straight on
//! because the newest of equal entries goes first. In floats those sums differ in their last digits,
//! which would send it all over the ground that is equally good. So a successor whose priority is
//! its parent's to within rounding gets the very one at which the parent was taken. That moves a
//! priority by no more at each edge than the sums themselves may.

use core::marker::PhantomData;

use super::best_first::{Aim, Visit};
use crate::cost::{epsilon, is_float, path_rounding};
use crate::graph::Space;
use crate::memory::Id;
use crate::{Cost, SearchError};

/// By how many roundings two priorities that should be equal may differ: one for the step, one for
/// each sum, and about as many for the two estimates.
const ROUNDINGS: f64 = 3.0;

#[derive(Clone, Copy, Default)]
pub struct Level {
    /// The priority of the node that is being expanded, as it is computed.
    own: f64,
    /// The lowest of the recent ones that differ from it by rounding.
    shared: f64,
}

/// An aim, whose priorities in the space `S` are levelled if there is a `level`.
pub struct Levelled<'a, A, S> {
    aim: A,
    level: Option<&'a mut Level>,
    space: PhantomData<S>,
}

impl<'a, A, S> Levelled<'a, A, S> {
    #[inline(always)]
    pub fn new(aim: A, level: Option<&'a mut Level>) -> Self {
        Self { aim, level, space: PhantomData }
    }
}

impl<S: Space, A: Aim<S::Node, S::Cost>> Aim<S::Node, S::Cost> for Levelled<'_, A, S> {
    type Priority = A::Priority;

    #[inline(always)]
    fn priority(
        &mut self,
        id: Id,
        node: &S::Node,
        cost: S::Cost,
    ) -> Result<Option<A::Priority>, SearchError> {
        let priority = self.aim.priority(id, node, cost)?;
        let Some(level) = self.level.as_ref().filter(|_| S::HAS_RAW_COSTS && is_float::<S::Cost>())
        else {
            return Ok(priority);
        };
        let tolerance = ROUNDINGS * epsilon::<S::Cost>() * level.own;
        let ties = |priority: A::Priority| (priority.to_f64() - level.own).abs() < tolerance;
        Ok(priority
            .map(|priority| if ties(priority) { Cost::from_f64(level.shared) } else { priority }))
    }

    #[inline(always)]
    fn visit(&mut self, id: Id, node: &S::Node, cost: S::Cost) -> Visit {
        if let Some(level) =
            self.level.as_mut().filter(|_| S::HAS_RAW_COSTS && is_float::<S::Cost>())
            && let Ok(Some(own)) = self.aim.priority(id, node, cost)
        {
            level.own = own.to_f64();
            if !(0.0..path_rounding::<S::Cost>() * level.own).contains(&(level.own - level.shared))
            {
                level.shared = level.own;
            }
        }
        self.aim.visit(id, node, cost)
    }
}
