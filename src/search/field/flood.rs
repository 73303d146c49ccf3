//! A tree of shortest paths, and what it takes to keep it true to its graph.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hash::Hash;

use super::repair::{EXPANSION_WORK, Repair};
use super::tree::Tree;
use crate::graph::{Geometry, GraphSpace, Travel, Version, changes_since_stored, store_version};
use crate::internal::Internal;
use crate::memory::{Order, Store, Stores};
use crate::search::checks::{check_limit, check_some_free};
use crate::{Cost, Endpoint, Graph, Reversible, SearchError};

/// An update gives up a repair, and floods afresh, when it has cost this share of a new field. No
/// update then takes much longer than a new field does.
const REPAIR_SHARE: usize = 4;

/// A repair of up to this much work is never given up. It is a few microseconds.
const SMALL_REPAIR: usize = 256;

#[derive(Clone)]
enum State<N, C> {
    /// The tree is right for the graph at `version`.
    Whole,
    /// There is no tree worth keeping.
    Lost,
    Growing(Box<Repair<N, C>>),
    Repairing(Box<Repair<N, C>>),
}

#[derive(Clone)]
pub struct Flood<N, C> {
    /// As they were given, and those of them that are free.
    all_roots: Vec<N>,
    roots: Vec<N>,
    /// What errors call the roots.
    endpoint: Endpoint,
    pub limit: Option<C>,
    tree: Tree<N, C>,
    state: State<N, C>,
    /// The graph's, when its edits were last taken in.
    version: Version,
    /// How many expansions grew the tree.
    pub expanded: usize,
}

impl<N: Clone + Eq + Hash, C: Cost> Flood<N, C> {
    /// A flood that has been checked, but has not begun.
    pub fn new(
        graph: &impl Graph<Node = N, Cost = C>,
        (all_roots, endpoint): (Vec<N>, Endpoint),
        limit: Option<C>,
    ) -> Result<Self, SearchError> {
        let roots = free_roots(graph, &all_roots, endpoint)?;
        let geometry = graph.geometry(Travel::Forward, Internal);
        let limit = limit.map(check_limit).transpose()?.map(|limit| geometry.rounded_limit(limit));
        let (tree, version) = (Tree::Whole(Stores::default()), store_version(graph));
        Ok(Self {
            all_roots,
            roots,
            endpoint,
            limit,
            tree,
            state: State::Lost,
            version,
            expanded: 0,
        })
    }

    /// The tree, if it is right for the graph as it is now.
    #[inline]
    pub fn tree(&self, graph: &impl Graph) -> Result<&Tree<N, C>, SearchError> {
        self.version.check(store_version(graph))?;
        if matches!(self.state, State::Whole) { Ok(&self.tree) } else { Err(SearchError::Stale) }
    }

    /// Grows a new tree in one go.
    pub fn grow(&mut self, graph: &impl Graph<Node = N, Cost = C>) -> Result<(), SearchError> {
        (self.state, self.tree) = (State::Lost, Tree::Whole(Stores::default()));
        (self.tree, self.expanded) = Tree::grow(graph, &self.roots, self.limit)?;
        (self.state, self.version) = (State::Whole, store_version(graph));
        Ok(())
    }

    pub fn update(
        &mut self,
        graph: &impl Reversible<Node = N, Cost = C>,
    ) -> Result<(), SearchError> {
        if !graph.version().is_tracked() {
            self.state = State::Lost;
        }
        self.take_in_edits(graph)?;
        let mut budget = SMALL_REPAIR + self.expanded / REPAIR_SHARE;
        if self.work(graph, &graph.space(Order::Exact, Internal), &mut budget)? {
            return Ok(());
        }
        self.grow(graph)
    }

    /// Gives what is left of the budget, if it was enough. A repair that has cost as much as a new tree
    /// would is given up.
    pub fn advance(
        &mut self,
        graph: &impl Reversible<Node = N, Cost = C>,
        mut budget: usize,
    ) -> Result<Option<usize>, SearchError> {
        self.take_in_edits(graph)?;
        let space = graph.space(Order::Exact, Internal);
        let patience = SMALL_REPAIR + self.expanded * EXPANSION_WORK;
        if matches!(&self.state, State::Repairing(repair) if repair.spent > patience) {
            self.state = State::Lost;
        }
        if matches!(self.state, State::Lost) {
            let mut stores = Stores::default();
            let repair = Repair::plant(&space, Store::select(&mut stores), &self.roots)?;
            (self.tree, self.state) = (Tree::Whole(stores), State::Growing(Box::new(repair)));
        }
        Ok(self.work(graph, &space, &mut budget)?.then_some(budget))
    }

    fn take_in_edits(&mut self, graph: &impl Graph<Node = N, Cost = C>) -> Result<(), SearchError> {
        let version = store_version(graph);
        if version != self.version || matches!(self.state, State::Lost) {
            let roots = free_roots(graph, &self.all_roots, self.endpoint)?;
            if roots != self.roots {
                (self.roots, self.state) = (roots, State::Lost);
            }
        }
        let past = core::mem::replace(&mut self.version, version);
        if past == version {
            return Ok(());
        }
        let state = core::mem::replace(&mut self.state, State::Lost);
        let Some(changed) = changes_since_stored(graph, past) else { return Ok(()) };
        self.state = state;
        match &mut self.state {
            State::Lost => {}
            State::Growing(repair) | State::Repairing(repair) => repair.suspects.extend(changed),
            State::Whole => {
                let space = graph.space(Order::Exact, Internal);
                let is_in_tree = |node: &N| self.tree.get(&space, node).is_some();
                let suspects = Vec::from_iter(changed.into_iter().filter(is_in_tree));
                match self.tree {
                    _ if suspects.is_empty() => {}
                    Tree::Few(..) => self.state = State::Lost,
                    Tree::Whole(_) => {
                        let mut repair = Box::new(Repair::new());
                        repair.suspects = suspects;
                        self.state = State::Repairing(repair);
                    }
                }
            }
        }
        Ok(())
    }

    /// Carries on with the work that is under way, and says whether the tree is now right.
    fn work<S: GraphSpace<Node = N, Cost = C>>(
        &mut self,
        graph: &impl Reversible<Node = N, Cost = C>,
        space: &S,
        budget: &mut usize,
    ) -> Result<bool, SearchError> {
        // Until the work ends cleanly, the tree counts as lost. That covers a panic too.
        let mut state = core::mem::replace(&mut self.state, State::Lost);
        let is_growing = matches!(state, State::Growing(_));
        if let (State::Growing(repair) | State::Repairing(repair), Tree::Whole(stores)) =
            (&mut state, &mut self.tree)
        {
            let store = S::Store::select(stores);
            let is_done = repair.advance((graph, space), store, self.limit, budget)?;
            if is_growing {
                self.expanded = repair.cursor.expanded;
            }
            match (is_done, is_done && self.limit.is_none() && store.lost_to_overflow()) {
                (_, true) if is_growing => return Err(SearchError::Overflow),
                // The edge that overflowed may have gone since, which only a new tree can tell.
                (_, true) => state = State::Lost,
                (true, false) => state = State::Whole,
                (false, false) => {}
            }
        }
        self.state = state;
        Ok(matches!(self.state, State::Whole))
    }
}

fn free_roots<G: Graph>(
    graph: &G,
    roots: &[G::Node],
    endpoint: Endpoint,
) -> Result<Vec<G::Node>, SearchError> {
    check_some_free(graph, roots, endpoint, false)?;
    Ok(roots.iter().filter(|root| graph.check(root, endpoint).is_ok()).cloned().collect())
}
