//! The one best-first loop. Every search but the incremental ones runs through it.

use alloc::vec::Vec;
use core::borrow::Borrow;

use crate::graph::{GraphSpace, Space};
use crate::memory::{Frontier, Id, Store};
use crate::{Cost, SearchError};

/// What to do with a node that has just closed.
pub enum Visit {
    Expand,
    /// Leave it closed, and go on to the next.
    Skip,
    Stop,
}

/// What a search is after: the order of its nodes, and when to stop.
pub trait Aim<N, C> {
    type Priority: Cost;

    /// The priority of a node whose cost has fallen, or `None` to leave it unqueued.
    fn priority(
        &mut self,
        id: Id,
        node: &N,
        cost: C,
    ) -> Result<Option<Self::Priority>, SearchError>;

    fn visit(&mut self, id: Id, node: &N, cost: C) -> Visit;
}

/// Why the loop returned.
pub enum Halt {
    /// The aim stopped at this node.
    At(Id),
    Exhausted,
    /// The budget ran out. Running again carries on as if it had not.
    Paused,
}

/// How far a search has come.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    pub expanded: usize,
    /// The node that had closed, but was not expanded, when the loop returned.
    pub pending: Option<Id>,
}

/// The parts of a search, borrowed for as long as it runs.
pub struct BestFirst<'a, S: Space, F, A> {
    pub space: &'a S,
    pub store: &'a mut S::Store,
    pub frontier: &'a mut F,
    pub aim: &'a mut A,
}

impl<S: Space, F: Frontier<A::Priority>, A: Aim<S::Node, S::Cost>> BestFirst<'_, S, F, A> {
    /// Queues a start.
    #[inline]
    pub fn start(&mut self, id: Id) -> Result<(), SearchError> {
        self.store.start(id);
        self.queue(id)
    }

    /// Queues a node at the cost that the store has for it.
    #[inline]
    pub fn queue(&mut self, id: Id) -> Result<(), SearchError> {
        enqueue(self.frontier, self.aim, id, self.store.node(id).borrow(), self.store.cost(id))
    }

    /// Queues nodes of the graph as starts.
    #[inline]
    pub fn start_at(&mut self, nodes: &[S::Node]) -> Result<(), SearchError>
    where
        S: GraphSpace,
    {
        for node in nodes {
            let id = self.space.id(self.store, node);
            self.start(id)?;
        }
        Ok(())
    }

    /// Queues some nodes that have their costs, and [runs](Self::run).
    #[inline(always)]
    pub fn resume(
        mut self,
        unqueued: &mut Vec<Id>,
        cursor: &mut Cursor,
        budget: usize,
    ) -> Result<Halt, SearchError> {
        unqueued.drain(..).try_for_each(|id| self.queue(id))?;
        self.run(cursor, budget)
    }

    /// Expands at most `budget` nodes.
    #[inline]
    pub fn run(self, cursor: &mut Cursor, budget: usize) -> Result<Halt, SearchError> {
        run(self.space, self.store, self.frontier, self.aim, cursor, budget)
    }
}

/// The parts come as separate arguments, which tells the optimiser that they never overlap.
#[inline(never)]
fn run<S: Space, A: Aim<S::Node, S::Cost>>(
    space: &S,
    store: &mut S::Store,
    frontier: &mut impl Frontier<A::Priority>,
    aim: &mut A,
    cursor: &mut Cursor,
    budget: usize,
) -> Result<Halt, SearchError> {
    let mut left = budget;
    let mut next = match cursor.pending.take() {
        Some(id) => Ok((id, store.cost(id))),
        None => choose(store, frontier, aim),
    };
    // `expand` is inlined, and is most of the code, so it is called in one place only.
    let halt = loop {
        let closed = match next {
            Ok(closed) if left > 0 => closed,
            Ok((id, _)) => {
                cursor.pending = Some(id);
                break Halt::Paused;
            }
            Err(stop) => {
                cursor.pending = stop;
                break stop.map_or(Halt::Exhausted, Halt::At);
            }
        };
        left -= 1;
        space.expand(
            store,
            closed,
            #[inline(always)]
            |id, node, cost| enqueue(frontier, aim, id, node, cost),
        )?;
        next = choose(store, frontier, aim);
    };
    cursor.expanded += budget - left;
    Ok(halt)
}

/// Closes nodes until one is to be expanded. The error holds the one at which the aim stopped, if any.
#[cfg_attr(not(debug_assertions), inline(always))]
fn choose<N, C: Cost, A: Aim<N, C>>(
    store: &mut impl Store<N, C>,
    frontier: &mut impl Frontier<A::Priority>,
    aim: &mut A,
) -> Result<(Id, C), Option<Id>> {
    loop {
        let (id, cost) = frontier.next(store).ok_or(None)?;
        match aim.visit(id, store.node(id).borrow(), cost) {
            Visit::Expand => return Ok((id, cost)),
            Visit::Skip => {}
            Visit::Stop => return Err(Some(id)),
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn enqueue<N, C, A: Aim<N, C>>(
    frontier: &mut impl Frontier<A::Priority>,
    aim: &mut A,
    id: Id,
    node: &N,
    cost: C,
) -> Result<(), SearchError> {
    if let Some(priority) = aim.priority(id, node, cost)? {
        frontier.push(priority, id);
    }
    Ok(())
}

/// The plainest aim: one goal, and no limit on cost.
pub struct ToGoal<N, F> {
    pub goal: N,
    /// Takes a node, the goal and the node's cost.
    pub priority: F,
}

impl<N: Eq, C, P: Cost, F: Fn(&N, &N, C) -> Result<P, SearchError>> Aim<N, C> for ToGoal<N, F> {
    type Priority = P;

    #[inline(always)]
    fn priority(&mut self, _: Id, node: &N, cost: C) -> Result<Option<P>, SearchError> {
        (self.priority)(node, &self.goal, cost).map(Some)
    }

    #[inline(always)]
    fn visit(&mut self, _: Id, node: &N, _: C) -> Visit {
        if *node == self.goal { Visit::Stop } else { Visit::Expand }
    }
}
