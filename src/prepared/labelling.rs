//! Making hub labels, by a pruned search from each node in turn, the most central first.

use alloc::sync::Arc;
use alloc::vec;
use alloc::vec::Vec;

use super::labels::{Labels, Tree, Twig};
use super::ranking::Sample;
use crate::cost::{epsilon, exact_range, saturating_add};
use crate::graph::{Adjacency, Csr, Numbered};
use crate::memory::{Id, Interner, Order, Scratch, Store};
use crate::search::{Aim, Visit};
use crate::{Cost, SearchError};

/// By how many roundings two sums may differ and still count as equal. Labels are small only
/// because a hub covers every path that ties with its own, and on a mesh of 100² nodes labels stop
/// shrinking at about this.
const TIE_ROUNDINGS: f64 = 8.0;

/// Labels that are still growing.
struct Side<C> {
    /// For each node, its hubs with their costs.
    labels: Vec<Vec<(u32, C)>>,
    /// Every hub's tree, in the order of rank.
    twigs: Vec<Twig>,
}

/// Expands only the nodes to which the labels so far know no way as cheap.
struct Uncovered<'a, C> {
    labels: &'a [Vec<(u32, C)>],
    /// The root's own cost for each hub.
    root_costs: &'a [C],
    kept: &'a mut Vec<(Id, C)>,
    /// The cost from which sums may round.
    exact_below: f64,
}

impl<C: Cost> Aim<(), C> for Uncovered<'_, C> {
    type Priority = C;

    #[inline(always)]
    fn priority(&mut self, id: Id, _: &(), cost: C) -> Result<Option<C>, SearchError> {
        // Waiting for labels is most of the work, and touching this one now fetches it in time.
        core::hint::black_box(self.labels[id as usize].last().map(|entry| entry.0));
        Ok(Some(cost))
    }

    #[inline(always)]
    fn visit(&mut self, id: Id, _: &(), cost: C) -> Visit {
        let as_cheap = match cost.to_f64() {
            exact if exact < self.exact_below => cost,
            rounded => C::from_f64(rounded * (1.0 + TIE_ROUNDINGS * epsilon::<C>())),
        };
        let covers = |&(hub, rest): &(u32, C)| {
            saturating_add(self.root_costs[hub as usize], rest) <= as_cheap
        };
        // The ceiling also stands for "no way", so it covers nothing.
        if as_cheap < C::MAX && self.labels[id as usize].iter().rev().any(covers) {
            return Visit::Skip;
        }
        self.kept.push((id, cost));
        Visit::Expand
    }
}

pub struct Labelling<'a, C> {
    network: &'a Csr<C>,
    exact_below: f64,
    /// Costs from hubs and then, unless they are the same, costs to hubs.
    sides: Vec<Side<C>>,
    nodes: Arc<Interner<()>>,
    scratch: Scratch<(), C>,
    root_costs: Vec<C>,
    kept: Vec<(Id, C)>,
    /// Each node's place in the last tree that held it.
    places: Vec<u32>,
    tree: Vec<Twig>,
}

impl<'a, C: Cost> Labelling<'a, C> {
    /// Gives the labels from hubs and, unless the costs are `symmetric`, those to hubs.
    pub fn run(
        network: &'a Csr<C>,
        (symmetric, most_entries): (bool, usize),
        mut progress: impl FnMut(f64),
    ) -> Result<Vec<Labels<C>>, SearchError> {
        let count = network.node_count();
        let side = || Side { labels: vec![Vec::new(); count], twigs: Vec::new() };
        let mut labelling = Self {
            network,
            exact_below: exact_range(network.costs()),
            sides: if symmetric { vec![side()] } else { vec![side(), side()] },
            nodes: Arc::new(Interner::listing(vec![(); count])),
            scratch: Scratch::default(),
            root_costs: vec![C::MAX; count],
            kept: Vec::new(),
            places: vec![0; count],
            tree: Vec::new(),
        };
        let (mut sample, mut rank) = (Sample::new(count), 0);
        while rank < count {
            // Each round ranks more nodes than the last, by the paths that are still uncovered.
            sample.clear();
            while let Some((root, turn)) = sample.next_root() {
                sample.add(labelling.search(root, turn % labelling.sides.len())?);
            }
            for hub in sample.most_central(rank + 8) {
                for side in 0..labelling.sides.len() {
                    labelling.search(hub, side)?;
                    labelling.record(rank as u32, side);
                }
                rank += 1;
                if labelling.sides.iter().map(|side| side.twigs.len()).sum::<usize>() > most_entries
                {
                    return Err(SearchError::TooLarge {
                        what: "entries in its labels",
                        limit: most_entries,
                    });
                }
            }
            // The rounds take about equally long, and the ranks grow geometrically.
            progress(f64::from((rank + 1).ilog2()) / f64::from((count + 1).ilog2()));
        }
        Ok(labelling.sides.into_iter().map(Side::finish).collect())
    }

    /// The tree of shortest paths from `root` (side 0) or to it (side 1) that no hub covers yet.
    fn search(&mut self, root: u32, side: usize) -> Result<&Tree, SearchError> {
        let edges: &Adjacency<C> = [&self.network.outgoing, &self.network.incoming][side];
        let own_label = &self.sides[self.sides.len() - 1 - side].labels[root as usize];
        own_label.iter().for_each(|&(hub, cost)| self.root_costs[hub as usize] = cost);
        self.kept.clear();
        let mut aim = Uncovered {
            labels: &self.sides[side].labels,
            root_costs: &self.root_costs,
            kept: &mut self.kept,
            exact_below: self.exact_below,
        };
        let space = Numbered { names: &self.nodes, edges, spread: self.network.spread };
        let table = self.scratch.explore(&space, Order::Exact, root, &mut aim)?.store;
        // A node that only an overflowing sum reached matters unless the labels know another way.
        let is_covered = |id: Id| {
            let ways = self.sides[side].labels[id as usize].iter();
            let mut ways = ways.map(|&(hub, rest)| (self.root_costs[hub as usize], rest));
            ways.any(|(first, rest)| first < C::MAX && first.checked_add(rest).is_some())
        };
        if table.reached().any(|id| !table.is_closed(id) && !is_covered(id)) {
            return Err(SearchError::Overflow);
        }
        own_label.iter().for_each(|&(hub, _)| self.root_costs[hub as usize] = C::MAX);
        self.tree.clear();
        for (place, &(node, _)) in (0..).zip(&self.kept) {
            self.places[node as usize] = place;
            self.tree.push(Twig {
                node,
                parent: self.places[table.parent(node).unwrap_or(node) as usize],
            });
        }
        Ok(&self.tree)
    }

    /// Makes the last search's root a hub of every node in its tree.
    fn record(&mut self, rank: u32, side: usize) {
        let Side { labels, twigs } = &mut self.sides[side];
        self.kept.iter().for_each(|&(node, cost)| labels[node as usize].push((rank, cost)));

        // Each twig's heaviest child is stored next to it, so that a path is a few long runs.
        let tree = &self.tree;
        let (mut sizes, mut heaviest) = (vec![1_u32; tree.len()], vec![(0, 0); tree.len()]);
        for (place, twig) in tree.iter().enumerate().skip(1).rev() {
            sizes[twig.parent as usize] += sizes[place];
            heaviest[twig.parent as usize] =
                heaviest[twig.parent as usize].max((sizes[place], place));
        }
        let first = twigs.len() as u32;
        twigs.resize(twigs.len() + tree.len(), Twig::default());
        let (mut stored_at, mut next_free) = (vec![first; tree.len()], vec![0; tree.len()]);
        for (place, twig) in tree.iter().enumerate() {
            let parent = twig.parent as usize;
            if place > 0 && heaviest[parent].1 == place {
                stored_at[place] = stored_at[parent] + 1;
            } else if place > 0 {
                stored_at[place] = next_free[parent];
                next_free[parent] += sizes[place];
            }
            next_free[place] = stored_at[place] + 1 + heaviest[place].0;
            twigs[stored_at[place] as usize] = Twig { node: twig.node, parent: stored_at[parent] };
        }
    }
}

impl<C: Cost> Side<C> {
    fn finish(self) -> Labels<C> {
        let Self { labels, mut twigs } = self;
        twigs.shrink_to_fit();
        let mut firsts = vec![0];
        let (mut hubs, mut costs) =
            (Vec::with_capacity(twigs.len()), Vec::with_capacity(twigs.len()));
        for label in labels {
            hubs.extend(label.iter().map(|entry| entry.0));
            costs.extend(label.iter().map(|entry| entry.1));
            firsts.push(hubs.len() as u32);
        }
        // A node's twigs come in the order of rank, as its entries do.
        let (mut twig_of, mut next_entry) = (vec![0; twigs.len()], firsts.clone());
        for (number, twig) in (0..).zip(&twigs) {
            twig_of[next_entry[twig.node as usize] as usize] = number;
            next_entry[twig.node as usize] += 1;
        }
        Labels { firsts, hubs, costs, twig_of, twigs }
    }
}
