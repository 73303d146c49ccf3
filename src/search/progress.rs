//! What a search carries from one slice to the next.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::borrow::Borrow;

use hashbrown::HashSet;

use super::bearings::Bearings;
use super::best_first::Cursor;
use super::deepening::Descent;
use super::disturbance::{Disturbance, Effect};
use super::end_costs::Tally;
use super::level::Level;
use crate::Cost;
use crate::memory::{Id, Scratch, Store, Stores};

/// The closed node that lies nearest a goal.
#[derive(Clone, Copy)]
pub struct Approach<C> {
    pub id: Id,
    pub gap: C,
    pub cost: C,
    /// Whether no node could be nearer, so that the search has stopped here.
    pub is_final: bool,
}

/// A search's progress, apart from its memory.
#[derive(Clone)]
pub struct Progress<N, C> {
    pub cursor: Cursor,
    /// Whether the store and the frontier hold this search's nodes.
    pub is_started: bool,
    /// Whether the search has begun again in Dijkstra's order, because its first attempt closed
    /// nodes too dear and so cannot say why it failed.
    pub is_fallback: bool,
    /// Whether it jumps, once a search that could has chosen.
    pub jumps: Option<bool>,
    /// Whether other searches hold memory of the same graph.
    pub(super) is_crowded: bool,
    /// Present once the graph has been edited under the search.
    pub(super) disturbance: Option<Box<Disturbance<N>>>,
    pub(super) bearings: Bearings<C>,
    pub(super) closest: Option<Approach<C>>,
    pub(super) level: Level,
    /// Present if the ends have costs.
    pub(super) tally: Option<Box<Tally<C>>>,
    /// Present once IDA* has begun.
    pub(super) descent: Option<Box<Descent<N, C>>>,
    /// Lists the closed nodes, but for some, from the kind of store that the search uses.
    pub(super) list_closed: fn(&Stores<N, C>, &HashSet<Id>) -> Vec<N>,
}

impl<N, C: Cost> Progress<N, C> {
    /// Forgets this attempt, but for the number of its expansions.
    pub fn begin_again(&mut self) {
        let cursor = Cursor { expanded: self.cursor.expanded, pending: None };
        *self = Self { cursor, is_crowded: self.is_crowded, ..Self::default() };
    }

    /// Whether the costs in the store may be out of date.
    #[inline]
    pub fn is_disturbed(&self) -> bool {
        self.disturbance.as_ref().is_some_and(|disturbance| disturbance.effect != Effect::None)
    }

    pub fn expanded_nodes(&self, scratch: &Scratch<N, C>) -> Vec<N> {
        let waiting = scratch.frontiers.bands.waiting().iter().copied();
        (self.list_closed)(&scratch.stores, &waiting.chain(self.cursor.pending).collect())
    }
}

impl<N, C: Cost> Default for Progress<N, C> {
    fn default() -> Self {
        Self {
            cursor: Cursor::default(),
            is_started: false,
            is_fallback: false,
            jumps: None,
            is_crowded: false,
            disturbance: None,
            bearings: Bearings::none(),
            closest: None,
            level: Level::default(),
            tally: None,
            descent: None,
            list_closed: |_, _| Vec::new(),
        }
    }
}

pub fn list_closed<N: Clone, C, S: Store<N, C>>(
    stores: &Stores<N, C>,
    except: &HashSet<Id>,
) -> Vec<N> {
    let Some(store) = S::selected(stores) else { return Vec::new() };
    let closed = store.closed().filter(|id| !except.contains(id));
    closed.map(|id| store.node(id).borrow().clone()).collect()
}
