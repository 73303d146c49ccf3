//! A search with no goal, and the tree of shortest paths that it leaves.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hash::Hash;

use super::best_first::{Aim, BestFirst, Cursor, Halt, Visit};
use super::job::{check_endpoints, check_limit};
use crate::graph::{Space, with_scratch};
use crate::memory::{Bands, Frontier, Id, Interner, Order, Scratch, Store, Stores, Ties};
use crate::{Cost, Endpoint, Graph, SearchError};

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
        let (store, expanded) = match space.step_range() {
            // Costs closer than the least step cannot lower each other, so need no sorting.
            Some((least, most)) if Bands::can_span(least, most) => {
                self.bands.reset(Some(least));
                let (store, _, expanded) =
                    run(space, Order::Exact, &mut self.stores, &mut self.bands, starts, &mut aim)?;
                (store, expanded)
            }
            _ => self
                .explore(space, starts, &mut aim)
                .map(|(store, _, expanded)| (store, expanded))?,
        };
        if limit.is_none() && store.lost_to_overflow() {
            return Err(SearchError::Overflow);
        }
        Ok((store, expanded))
    }
}

/// A node's least cost, and the node before it unless it is a root.
pub type Branch<N, C> = (C, Option<N>);

/// The shortest paths from some roots.
pub enum Tree<N, C> {
    /// The search's own store.
    Whole(Stores<N, C>),
    /// A copy of the few nodes that it reached, so that a small range on a large map is small.
    Few(Interner<N>, Vec<Branch<N, C>>),
}

fn branch<N: Clone, C>(store: &impl Store<N, C>, id: Id) -> Branch<N, C> {
    (store.cost(id), store.parent(id).map(|parent| store.node(parent).borrow().clone()))
}

impl<N: Clone + Eq + Hash, C: Cost> Tree<N, C> {
    /// Gives the tree and the number of expansions. Errors call the roots `endpoint`.
    pub fn grow<G: Graph<Node = N, Cost = C>>(
        graph: &G,
        (roots, endpoint): (&[N], Endpoint),
        limit: Option<C>,
    ) -> Result<(Self, usize), SearchError> {
        check_endpoints(graph, roots, endpoint)?;
        limit.map(check_limit).transpose()?;
        with_scratch(graph, |scratch| {
            let (store, expanded) = scratch.flood(&graph.space(Order::Exact), roots, limit)?;
            if expanded >= store.capacity() / 32 {
                return Ok((Self::Whole(core::mem::take(&mut scratch.stores)), expanded));
            }
            let (mut names, mut branches) = (Interner::default(), Vec::with_capacity(expanded));
            for id in store.reached().filter(|&id| store.is_closed(id)) {
                names.add(store.node(id).borrow().clone(), None);
                branches.push(branch(store, id));
            }
            Ok((Self::Few(names, branches), expanded))
        })
    }

    #[inline]
    pub fn get<S: Space<Node = N, Cost = C>>(&self, space: &S, node: &N) -> Option<Branch<N, C>> {
        match self {
            Self::Few(names, branches) => Some(branches[names.find(node, None)? as usize].clone()),
            Self::Whole(stores) => {
                let store = S::Store::selected(stores)?;
                space
                    .find(store, node)
                    .filter(|&id| store.is_closed(id))
                    .map(|id| branch(store, id))
            }
        }
    }

    /// Every node with its cost, in the order of discovery.
    pub fn costs<S: Space<Node = N, Cost = C>>(&self, _: &S) -> Vec<(N, C)> {
        match self {
            Self::Few(names, branches) => {
                names.nodes.iter().cloned().zip(branches.iter().map(|branch| branch.0)).collect()
            }
            Self::Whole(stores) => S::Store::selected(stores).map_or_else(Vec::new, |store| {
                let closed = store.reached().filter(|&id| store.is_closed(id));
                closed.map(|id| (store.node(id).borrow().clone(), store.cost(id))).collect()
            }),
        }
    }
}
