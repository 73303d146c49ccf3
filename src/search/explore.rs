//! Searches that the crate runs for its own ends, with no options and to their finish.

use core::hash::Hash;

use super::best_first::{Aim, BestFirst, Cursor, Halt, Visit};
use crate::graph::Space;
use crate::memory::{Bands, Frontier, Id, Order, Scratch, Store, Stores, Ties};
use crate::{Cost, SearchError};

/// Closes every node that costs no more than the limit.
struct Within<C>(C);

impl<N, C: Cost> Aim<N, C> for Within<C> {
    #[inline(always)]
    fn priority(&mut self, _: Id, _: &N, cost: C) -> Result<Option<C>, SearchError> {
        Ok((cost <= self.0).then_some(cost))
    }

    #[inline(always)]
    fn visit(&mut self, _: Id, _: &N, _: C) -> Visit {
        Visit::Expand
    }
}

/// A search's store, the node at which its aim stopped, if it did, and its number of expansions.
type Ending<'a, S> = (&'a <S as Space>::Store, Option<Id>, usize);

#[inline]
fn run<'a, S: Space>(
    space: &S,
    order: Order,
    stores: &'a mut Stores<S::Node, S::Cost>,
    frontier: &mut impl Frontier<S::Cost>,
    starts: &[S::Node],
    aim: &mut impl Aim<S::Node, S::Cost>,
) -> Result<Ending<'a, S>, SearchError> {
    let (store, mut cursor) = (S::Store::select(stores), Cursor::default());
    space.reset(store, order);
    let halt = BestFirst { space, store, frontier, aim }.run(starts, &mut cursor, usize::MAX)?;
    Ok((store, if let Halt::At(id) = halt { Some(id) } else { None }, cursor.expanded))
}

impl<N: Clone + Eq + Hash, C: Cost> Scratch<N, C> {
    /// Runs an exact search from `starts` to its end.
    #[inline]
    pub(crate) fn explore<S: Space<Node = N, Cost = C>>(
        &mut self,
        space: &S,
        starts: &[N],
        aim: &mut impl Aim<N, C>,
    ) -> Result<Ending<'_, S>, SearchError> {
        self.explore_in(Order::Exact, space, starts, aim)
    }

    /// As [`explore`](Self::explore), for an aim whose priorities guarantee only `order`.
    #[inline]
    pub(crate) fn explore_in<S: Space<Node = N, Cost = C>>(
        &mut self,
        order: Order,
        space: &S,
        starts: &[N],
        aim: &mut impl Aim<N, C>,
    ) -> Result<Ending<'_, S>, SearchError> {
        self.open.reset(Ties::NewestFirst, space.spread());
        run(space, order, &mut self.stores, &mut self.open, starts, aim)
    }

    /// Finds the least cost of every node within `limit` of `starts`. Those are left closed.
    #[inline]
    pub(crate) fn flood<S: Space<Node = N, Cost = C>>(
        &mut self,
        space: &S,
        starts: &[N],
        limit: Option<C>,
    ) -> Result<(&S::Store, usize), SearchError> {
        let mut aim = Within(limit.map_or(C::MAX, |limit| space.allowance(limit)));
        let (store, _, expanded) = match space.step_range() {
            // Costs closer than the least step cannot lower each other, so need no sorting.
            Some((least, most)) if Bands::can_span(least, most) => {
                self.bands.reset(least);
                run(space, Order::Exact, &mut self.stores, &mut self.bands, starts, &mut aim)?
            }
            _ => self.explore(space, starts, &mut aim)?,
        };
        if limit.is_none() && store.lost_to_overflow() {
            return Err(SearchError::Overflow);
        }
        Ok((store, expanded))
    }
}
