//! Searches that the crate runs for its own ends, with no options and to their finish.

use core::hash::Hash;

use super::best_first::{Aim, BestFirst, Cursor, Halt, Visit};
use crate::graph::{GraphSpace, Space};
use crate::memory::{Bands, Frontier, Id, Order, Scratch, Store, Ties};
use crate::{Cost, SearchError};

/// Closes every node that costs no more than the limit.
pub struct Within<C>(pub C);

impl<N, C: Cost> Aim<N, C> for Within<C> {
    type Priority = C;

    #[inline(always)]
    fn priority(&mut self, _: Id, _: &N, cost: C) -> Result<Option<C>, SearchError> {
        Ok((cost <= self.0).then_some(cost))
    }

    #[inline(always)]
    fn visit(&mut self, _: Id, _: &N, _: C) -> Visit {
        Visit::Expand
    }
}

/// What a finished search leaves.
pub struct Explored<'a, S> {
    pub store: &'a S,
    /// The node at which the aim stopped, if it did.
    pub end: Option<Id>,
    pub expanded: usize,
}

/// Where a search begins: at a node that is known by its id, or at some nodes of a graph.
pub trait Starts<S: Space> {
    fn queue<F: Frontier<A::Priority>, A: Aim<S::Node, S::Cost>>(
        self,
        search: &mut BestFirst<'_, S, F, A>,
    ) -> Result<(), SearchError>;
}

impl<S: Space> Starts<S> for Id {
    #[inline]
    fn queue<F: Frontier<A::Priority>, A: Aim<S::Node, S::Cost>>(
        self,
        search: &mut BestFirst<'_, S, F, A>,
    ) -> Result<(), SearchError> {
        search.start(self)
    }
}

impl<S: GraphSpace> Starts<S> for &[S::Node] {
    #[inline]
    fn queue<F: Frontier<A::Priority>, A: Aim<S::Node, S::Cost>>(
        self,
        search: &mut BestFirst<'_, S, F, A>,
    ) -> Result<(), SearchError> {
        search.start_at(self)
    }
}

#[inline]
fn run_to_end<'a, S: Space, A: Aim<S::Node, S::Cost>>(
    space: &S,
    store: &'a mut S::Store,
    frontier: &mut impl Frontier<A::Priority>,
    starts: impl Starts<S>,
    aim: &mut A,
) -> Result<Explored<'a, S::Store>, SearchError> {
    let (mut search, mut cursor) = (BestFirst { space, store, frontier, aim }, Cursor::default());
    starts.queue(&mut search)?;
    let end = match search.run(&mut cursor, usize::MAX)? {
        Halt::At(id) => Some(id),
        Halt::Exhausted | Halt::Paused => None,
    };
    Ok(Explored { store, end, expanded: cursor.expanded })
}

impl<N: Clone + Eq + Hash, C: Cost> Scratch<N, C> {
    /// Runs a search to its end. `order` is what the aim's priorities guarantee.
    #[inline]
    pub(crate) fn explore<S: Space<Node = N, Cost = C>>(
        &mut self,
        space: &S,
        order: Order,
        starts: impl Starts<S>,
        aim: &mut impl Aim<N, C, Priority = C>,
    ) -> Result<Explored<'_, S::Store>, SearchError> {
        let (store, open) = (S::Store::select(&mut self.stores), &mut self.frontiers.open);
        space.reset(store, order);
        open.reset(Ties::NewestFirst, space.scale().spread);
        run_to_end(space, store, open, starts, aim)
    }

    /// Finds the least cost of every node within `limit` of `starts`. Those are left closed.
    #[inline]
    pub(crate) fn flood<S: Space<Node = N, Cost = C>>(
        &mut self,
        space: &S,
        starts: impl Starts<S>,
        limit: Option<C>,
    ) -> Result<Explored<'_, S::Store>, SearchError> {
        let mut aim = Within(limit.unwrap_or(C::MAX));
        let flood = match space.scale().step_range {
            // Costs closer than the least step cannot lower each other, so need no sorting.
            Some((least, most)) if Bands::can_span(least, most) => {
                let (store, bands) =
                    (S::Store::select(&mut self.stores), &mut self.frontiers.bands);
                space.reset(store, Order::Exact);
                bands.reset(least);
                run_to_end(space, store, bands, starts, &mut aim)?
            }
            _ => self.explore(space, Order::Exact, starts, &mut aim)?,
        };
        if limit.is_none() && flood.store.lost_to_overflow() {
            return Err(SearchError::Overflow);
        }
        Ok(flood)
    }
}
