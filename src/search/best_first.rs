//! The one best-first loop. Every search but the incremental ones runs through it.

use core::borrow::Borrow;

use crate::SearchError;
use crate::graph::Space;
use crate::memory::{Frontier, Id, Store};

/// What to do with a node that has just closed.
pub enum Visit {
    Expand,
    /// Leave it closed, and go on to the next.
    Skip,
    Stop,
}

/// What a search is after: the order of its nodes, and when to stop.
pub trait Aim<N, C> {
    /// The priority of a node whose cost has fallen, or `None` to leave it unqueued.
    fn priority(&mut self, id: Id, node: &N, cost: C) -> Result<Option<C>, SearchError>;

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

impl<S: Space, F: Frontier<S::Cost>, A: Aim<S::Node, S::Cost>> BestFirst<'_, S, F, A> {
    /// Queues `starts`, then expands at most `budget` nodes. A budget of one is the single step.
    #[inline]
    pub fn run(
        self,
        starts: &[S::Node],
        cursor: &mut Cursor,
        budget: usize,
    ) -> Result<Halt, SearchError> {
        for node in starts {
            let id = self.space.start(self.store, node);
            if let Some(priority) = self.aim.priority(id, node, self.store.cost(id))? {
                self.frontier.push(priority, id);
            }
        }
        run(self.space, self.store, self.frontier, self.aim, cursor, budget)
    }
}

/// The parts come as separate arguments, which tells the optimiser that they never overlap.
#[inline(never)]
fn run<S: Space>(
    space: &S,
    store: &mut S::Store,
    frontier: &mut impl Frontier<S::Cost>,
    aim: &mut impl Aim<S::Node, S::Cost>,
    cursor: &mut Cursor,
    budget: usize,
) -> Result<Halt, SearchError> {
    let mut left = budget;
    if let Some(id) = cursor.pending {
        if left == 0 {
            return Ok(Halt::Paused);
        }
        (left, cursor.pending) = (left - 1, None);
        let closed = (id, store.cost(id));
        expand(space, store, frontier, aim, closed)?;
    }
    let halt = loop {
        let Some((id, cost)) = frontier.next(store) else { break Halt::Exhausted };
        match aim.visit(id, store.node(id).borrow(), cost) {
            Visit::Expand => {}
            Visit::Skip => continue,
            Visit::Stop => {
                cursor.pending = Some(id);
                break Halt::At(id);
            }
        }
        if left == 0 {
            cursor.pending = Some(id);
            break Halt::Paused;
        }
        left -= 1;
        expand(space, store, frontier, aim, (id, cost))?;
    };
    cursor.expanded += budget - left;
    Ok(halt)
}

/// Queues each successor of a closed node whose cost that node lowers.
#[inline(always)]
fn expand<S: Space>(
    space: &S,
    store: &mut S::Store,
    frontier: &mut impl Frontier<S::Cost>,
    aim: &mut impl Aim<S::Node, S::Cost>,
    closed: (Id, S::Cost),
) -> Result<(), SearchError> {
    space.expand(
        store,
        closed,
        #[inline(always)]
        |id, node, cost| {
            if let Some(priority) = aim.priority(id, node, cost)? {
                frontier.push(priority, id);
            }
            Ok(())
        },
    )
}
