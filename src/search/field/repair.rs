//! Repairing a tree of shortest paths, after Ramalingam and Reps.
//!
//! A node whose edge from its parent has gone or grown dearer is an *orphan*, and so is all of the
//! tree beyond it. Orphans lose their costs. Then the nodes round them, and those at the edits, are
//! expanded again, and the best-first loop floods on from there, reopening what it improves.
//!
//! Growing a tree in slices is the same flood, from the roots.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hash::Hash;

use crate::graph::GraphSpace;
use crate::memory::{Frontier, Id, OpenList, Order, Ration, Store, Ties};
use crate::search::best_first::{BestFirst, Cursor, Halt};
use crate::search::explore::Within;
use crate::{Cost, Reversible, SearchError};

// What each piece of work is charged, in expansions of a new field's flood. Those need no exact
// order and prune most edges, while these read every edge of a node.
const SUSPECT_WORK: usize = 2;
const ORPHAN_WORK: usize = 8;
const SEED_WORK: usize = 4;
pub const EXPANSION_WORK: usize = 3;

/// A repair that is under way.
#[derive(Clone)]
pub struct Repair<N, C> {
    /// The ends of changed edges, which have yet to be looked at.
    pub suspects: Vec<N>,
    /// Orphans whose children have yet to be found.
    orphans: Vec<Id>,
    /// Nodes to expand again, unless they have become orphans since.
    seeds: Vec<Id>,
    /// Whether nodes have been queued. New suspects then wait until the flood has ended.
    is_flooding: bool,
    open: OpenList<C>,
    pub cursor: Cursor,
    /// The work done so far.
    pub spent: usize,
}

impl<N: Clone + Eq + Hash, C: Cost> Repair<N, C> {
    pub fn new() -> Self {
        Self {
            suspects: Vec::new(),
            orphans: Vec::new(),
            seeds: Vec::new(),
            is_flooding: false,
            open: OpenList::default(),
            cursor: Cursor::default(),
            spent: 0,
        }
    }

    /// Readies an empty store to grow a tree from `roots`.
    pub fn plant<S: GraphSpace<Node = N, Cost = C>>(
        space: &S,
        store: &mut S::Store,
        roots: &[N],
    ) -> Result<Self, SearchError> {
        let mut repair = Self::new();
        store.ration(Ration { nodes: 0, may_reserve: false });
        space.reset(store, Order::Exact);
        repair.begin_flood(space, store);
        let (frontier, aim) = (&mut repair.open, &mut Within(C::MAX));
        BestFirst { space, store, frontier, aim }.start_at(roots)?;
        Ok(repair)
    }

    /// Works until the tree is right or the `budget` is spent, and says whether it is right.
    pub fn advance<S: GraphSpace<Node = N, Cost = C>>(
        &mut self,
        (graph, space): (&impl Reversible<Node = N, Cost = C>, &S),
        store: &mut S::Store,
        limit: Option<C>,
        budget: &mut usize,
    ) -> Result<bool, SearchError> {
        while self.is_flooding
            || !self.suspects.is_empty()
            || !self.orphans.is_empty()
            || !self.seeds.is_empty()
        {
            if *budget == 0 {
                return Ok(false);
            }
            let work = if self.is_flooding {
                self.flood(space, store, limit.unwrap_or(C::MAX), *budget)?
            } else if let Some(suspect) = self.suspects.pop() {
                self.examine(graph, space, store, &suspect);
                SUSPECT_WORK
            } else if let Some(orphan) = self.orphans.pop() {
                self.disown_children(graph, space, store, orphan);
                ORPHAN_WORK
            } else {
                self.begin_flood(space, store);
                0
            };
            (*budget, self.spent) = (budget.saturating_sub(work), self.spent + work);
        }
        Ok(true)
    }

    fn examine<S: GraphSpace<Node = N, Cost = C>>(
        &mut self,
        graph: &impl Reversible<Node = N, Cost = C>,
        space: &S,
        store: &mut S::Store,
        node: &N,
    ) {
        let Some(id) = space.find(store, node).filter(|&id| store.is_closed(id)) else { return };
        let is_held_by = |parent: Id| {
            let step = graph.cost(store.node(parent).borrow(), node);
            let cost = step.and_then(|step| store.cost(parent).checked_add(step));
            store.is_closed(parent) && cost.is_some_and(|cost| cost <= store.cost(id))
        };
        if store.parent(id).is_none_or(is_held_by) {
            self.seeds.push(id);
        } else {
            store.forget(id);
            self.orphans.push(id);
        }
    }

    /// A child whose edge has gone is not found here, but it is a suspect.
    fn disown_children<S: GraphSpace<Node = N, Cost = C>>(
        &mut self,
        graph: &impl Reversible<Node = N, Cost = C>,
        space: &S,
        store: &mut S::Store,
        orphan: Id,
    ) {
        let node: N = store.node(orphan).borrow().clone();
        let closed =
            |store: &S::Store, node| space.find(store, &node).filter(|&id| store.is_closed(id));
        for (next, _) in graph.neighbors(&node) {
            if let Some(child) = closed(store, next).filter(|&id| store.parent(id) == Some(orphan))
            {
                store.forget(child);
                self.orphans.push(child);
            }
        }
        let before = graph.predecessors(&node).into_iter();
        self.seeds.extend(before.filter_map(|(before, _)| closed(store, before)));
    }

    fn begin_flood<S: GraphSpace<Node = N, Cost = C>>(&mut self, space: &S, store: &mut S::Store) {
        self.open.reset(Ties::NewestFirst, space.scale().spread);
        store.set_reopening(true);
        self.is_flooding = true;
    }

    /// Expands one seed or, when none is left, floods on. Gives the work done.
    fn flood<S: GraphSpace<Node = N, Cost = C>>(
        &mut self,
        space: &S,
        store: &mut S::Store,
        limit: C,
        budget: usize,
    ) -> Result<usize, SearchError> {
        let frontier = &mut self.open;
        if let Some(seed) = self.seeds.pop() {
            if !store.is_closed(seed) {
                return Ok(1);
            }
            space.expand_unpruned(store, seed, |id, _, cost| {
                if cost <= limit {
                    frontier.push(cost, id);
                }
                Ok(())
            })?;
            return Ok(SEED_WORK);
        }
        let (search, before) =
            (BestFirst { space, store, frontier, aim: &mut Within(limit) }, self.cursor.expanded);
        let halt = search.run(&mut self.cursor, budget.div_ceil(EXPANSION_WORK))?;
        self.is_flooding = matches!(halt, Halt::Paused);
        Ok((self.cursor.expanded - before) * EXPANSION_WORK)
    }
}
