//! A user's graph in each kind of cost, which counts the work done on it and is its own oracle.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use starpath::*;

use crate::oracle::{distances, keeps};

/// A fixed-point cost, as a user would write one.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Thousandths(pub u32);

impl Cost for Thousandths {
    const ZERO: Self = Self(0);
    const MAX: Self = Self(u32::MAX);

    fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self)
    }

    fn to_f64(self) -> f64 {
        f64::from(self.0) / 1000.0
    }

    fn from_f64(value: f64) -> Self {
        Self((value * 1000.0) as u32)
    }
}

/// A type of cost, as the oracle sees it. Whole numbers of units add up exactly in an `f64`.
pub trait Kind: Cost {
    /// The share by which one sum may be off.
    const ROUNDING: f64 = 0.0;

    fn units(self) -> f64;

    /// The greatest cost that is at most `units`.
    fn of(units: f64) -> Self;
}

impl Kind for u32 {
    fn units(self) -> f64 {
        self.into()
    }

    fn of(units: f64) -> Self {
        units as u32
    }
}

impl Kind for Thousandths {
    fn units(self) -> f64 {
        self.0.into()
    }

    fn of(units: f64) -> Self {
        Self(units as u32)
    }
}

impl Kind for f32 {
    const ROUNDING: f64 = f32::EPSILON as f64;

    fn units(self) -> f64 {
        self.into()
    }

    fn of(units: f64) -> Self {
        let nearest = units as f32;
        if f64::from(nearest) > units { nearest.next_down() } else { nearest }
    }
}

impl Kind for f64 {
    const ROUNDING: f64 = f64::EPSILON;

    fn units(self) -> f64 {
        self
    }

    fn of(units: f64) -> Self {
        units
    }
}

/// Makes a seeded property for each kind of cost from `fn name<C: Kind>(size, &mut random)`.
macro_rules! for_every_kind {
    ($name:ident, cases = $cases:expr, size = $size:expr) => {
        mod $name {
            use proptest::prelude::*;

            $crate::nets::for_every_kind!(@ $name, $cases, $size;
                in_integers: u32, in_thousandths: $crate::nets::Thousandths, in_f32: f32, in_f64: f64);
        }
    };
    (@ $name:ident, $cases:expr, $size:expr; $($test:ident: $kind:ty),*) => {
        proptest! {
            #![proptest_config($crate::random::seeded($cases))]
            $(
                #[test]
                fn $test(size in 2_u32..=$size, seed in any::<u64>().no_shrink()) {
                    super::$name::<$kind>(size, &mut fastrand::Rng::with_seed(seed));
                }
            )*
        }
    };
}

pub(crate) use for_every_kind;

pub type Found<C> = Result<Path<u32, C>, SearchError>;

/// A graph with no version, whose nodes are numbered from 0.
pub struct Net<C> {
    pub edges: Vec<(u32, u32, C)>,
    pub index: fn(u32) -> Option<usize>,
    outgoing: Vec<Vec<(u32, C)>>,
    incoming: Vec<Vec<(u32, C)>>,
    /// How many calls have been answered and edges yielded.
    work: Cell<usize>,
    allowance: Cell<usize>,
}

impl<C: Kind> Net<C> {
    pub fn new(count: u32, edges: Vec<(u32, u32, C)>) -> Self {
        let mut outgoing = vec![Vec::new(); count as usize];
        let mut incoming = outgoing.clone();
        for &(from, to, cost) in &edges {
            outgoing[from as usize].push((to, cost));
            incoming[to as usize].push((from, cost));
        }
        let (work, allowance) = (Cell::new(0), Cell::new(usize::MAX));
        Self { edges, index: |_| None, outgoing, incoming, work, allowance }
    }

    pub fn undirected(count: u32, edges: Vec<(u32, u32, C)>) -> Self {
        let both = edges.into_iter().flat_map(|(a, b, cost)| [(a, b, cost), (b, a, cost)]);
        Self::new(count, both.collect())
    }

    /// A square of nodes, numbered in rows, each joined both ways to the four beside it.
    pub fn mesh(side: u32, mut cost: impl FnMut() -> C) -> Self {
        let across = (0..side * side).filter(|n| n % side + 1 < side).map(|n| (n, n + 1));
        let down = (0..side * (side - 1)).map(|n| (n, n + side));
        Self::undirected(side * side, across.chain(down).map(|(a, b)| (a, b, cost())).collect())
    }

    /// The same with more edges, and any new nodes that they name.
    pub fn with(&self, more: &[(u32, u32, C)]) -> Self {
        let count = more.iter().fold(self.count(), |count, edge| count.max(edge.0.max(edge.1) + 1));
        Self::new(count, [&self.edges, more].concat())
    }

    /// A mesh, a chain with short cuts, or a tangle, of up to `size` nodes. Some have a node or two
    /// that are joined to most others. Loops, parallel edges and free edges are common.
    pub fn random(random: &mut Rng, size: u32) -> Self {
        let cost = random_costs::<C>(random);
        let mut net = match random.u8(..4) {
            0 => Self::mesh(size.isqrt(), || cost(random)),
            1 => Self::undirected(size, (1..size).map(|n| (n - 1, n, cost(random))).collect()),
            _ => Self::new(size, Vec::new()),
        };
        let count =
            if net.edges.is_empty() { random.u32(size..=4 * size) } else { random.u32(..4) };
        let mut more = Vec::new();
        more.extend((0..count).map(|_| (net.node(random), net.node(random), cost(random))));
        for _ in 0..[0, 0, 1, 2][random.usize(..4)] {
            let hub = net.node(random);
            for other in 0..net.count() {
                let edges = [(hub, other, cost(random)), (other, hub, cost(random))];
                more.extend(edges.into_iter().filter(|_| random.u8(..4) > 0));
            }
        }
        net = net.with(&more);
        if random.bool() {
            net.index = |node| Some(node as usize);
        }
        net
    }

    pub fn count(&self) -> u32 {
        self.outgoing.len() as u32
    }

    /// The number of nodes and edges.
    pub fn size(&self) -> usize {
        self.outgoing.len() + self.edges.len()
    }

    pub fn node(&self, random: &mut Rng) -> u32 {
        random.u32(..self.count())
    }

    /// What `job` gives, and its work. It is stopped by a panic as soon as that passes `allowance`.
    pub fn within<T>(&self, allowance: usize, job: impl FnOnce() -> T) -> (T, usize) {
        self.work.set(0);
        self.allowance.set(allowance);
        let result = job();
        self.allowance.set(usize::MAX);
        (result, self.work.get())
    }

    fn spend(&self) {
        let (work, allowance) = (self.work.get() + 1, self.allowance.get());
        assert!(
            work <= allowance,
            "over {allowance} calls and edges, on a size of {}",
            self.size()
        );
        self.work.set(work);
    }

    fn list<'a>(&'a self, lists: &'a [Vec<(u32, C)>], node: u32) -> impl Iterator<Item = (u32, C)> {
        self.spend();
        lists.get(node as usize).into_iter().flatten().copied().inspect(|_| self.spend())
    }

    /// The share by which the cost of a path without loops may be off.
    pub fn rounding(&self) -> f64 {
        // One for each sum, and the eight by which hub labels let two sums differ.
        C::ROUNDING * f64::from(self.count() + 8)
    }

    pub fn distances_from(&self, start: u32) -> BTreeMap<u32, f64> {
        let edges = |node: u32| self.outgoing[node as usize].iter();
        distances(&[start], |node| edges(node).map(|&(to, cost)| (to, cost.units())).collect())
    }

    pub fn optimum(&self, start: u32, goal: u32) -> Option<f64> {
        self.distances_from(start).get(&goal).copied()
    }

    /// The true cost between any two nodes. The dearest of these stands in where there is no path.
    fn table(&self) -> Vec<Vec<f64>> {
        let rows = Vec::from_iter((0..self.count()).map(|start| self.distances_from(start)));
        let dearest = rows.iter().flat_map(BTreeMap::values).fold(0.0, |a: f64, &b| a.max(b));
        let fill = |row: &BTreeMap<u32, f64>| {
            (0..self.count()).map(|goal| *row.get(&goal).unwrap_or(&dearest)).collect()
        };
        rows.iter().map(fill).collect()
    }

    /// The same graph with some edges made cheaper. Its true costs are a consistent heuristic.
    pub fn relaxed(&self, random: &mut Rng) -> Self {
        let share = [0.0, 0.1, 0.5][random.usize(..3)];
        let edges = self.edges.iter().map(|&(from, to, cost)| {
            (from, to, if random.f64() < share { C::of(cost.units() * random.f64()) } else { cost })
        });
        Self::new(self.count(), edges.collect())
    }

    pub fn consistent(&self, random: &mut Rng) -> impl Fn(&u32, &u32) -> C + use<C> {
        let table = self.relaxed(random).table();
        move |&from, &to| C::of(table[from as usize][to as usize])
    }

    /// A heuristic that never overestimates: exact at some nodes, and far too low at others.
    pub fn inconsistent(&self, random: &mut Rng) -> impl Fn(&u32, &u32) -> C + use<C> {
        let mut table = self.table();
        for cost in table.iter_mut().flatten() {
            *cost *= [0.0, 1.0, 1.0, random.f64()][random.usize(..4)];
        }
        move |&from, &to| C::of(table[from as usize][to as usize])
    }

    /// Checks that the edges exist and make no loop, and that the stated cost is the true one.
    #[track_caller]
    pub fn check_walk(&self, engine: &str, path: &Path<u32, C>) {
        let cheapest = |pair: &[u32]| {
            let edges = self.outgoing[pair[0] as usize].iter().filter(|edge| edge.0 == pair[1]);
            edges.map(|edge| edge.1.units()).reduce(f64::min)
        };
        let total = path.nodes().windows(2).map(cheapest).sum::<Option<f64>>();
        let is_true = |total: f64| (path.cost().units() - total).abs() <= total * self.rounding();
        let has_loop = BTreeSet::from_iter(path.nodes()).len() < path.nodes().len();
        assert!(total.is_some_and(is_true) && !has_loop, "{engine}: {total:?}, {path:?} {self:?}");
    }

    /// Checks the result of an engine that promises a shortest path.
    #[track_caller]
    pub fn check(&self, engine: &str, found: &Found<C>, ends: (u32, u32), optimum: Option<f64>) {
        self.check_within((engine, 1.0), found, ends, optimum);
    }

    /// Checks a result in full against the true `optimum`: errors, ends, edges, cost and bound.
    #[track_caller]
    pub fn check_within(
        &self,
        (engine, promise): (&str, f64),
        found: &Found<C>,
        (start, goal): (u32, u32),
        optimum: Option<f64>,
    ) {
        let is_right = match (found, optimum) {
            (Ok(path), Some(optimum)) => {
                self.check_walk(engine, path);
                let costs = (path.cost().units(), optimum);
                (path.nodes()[0], path.nodes().last(), path.is_partial())
                    == (start, Some(&goal), false)
                    && keeps(promise, path.bound(), costs, self.rounding())
            }
            (Err(SearchError::NoPath { .. }), None) => true,
            _ => false,
        };
        assert!(
            is_right,
            "expected {optimum:?} of {engine}, {start} to {goal}: {found:?} {self:?}"
        );
    }
}

/// One of several ways to price edges. Those for floats alone mix scales.
fn random_costs<C: Kind>(random: &mut Rng) -> impl Fn(&mut Rng) -> C + use<C> {
    let style = random.u8(..if C::ROUNDING == 0.0 { 5 } else { 9 });
    let free_share = [0.0, 0.0, 0.1, 0.5, 0.95][random.usize(..5)];
    let scale = |random: &mut Rng| 10_f64.powi(random.i32(-12..=15));
    let two_scales = [scale(random), scale(random)];
    move |random| {
        let units = match style {
            0 => random.u32(1..4).into(),
            1 | 2 => random.u32(1..20).into(),
            3 => random.u32(1..5000).into(),
            4 => [1.0, 2.0, 3.0, 1e6][random.usize(..4)],
            5 => f64::from(random.u32(1..10)) * 0.013,
            6 => 100.0 + 90.0 * random.f64(),
            7 => scale(random) * (1.0 + random.f64()),
            _ => two_scales[random.usize(..2)] * f64::from(random.u32(1..4)),
        };
        if random.f64() < free_share { C::ZERO } else { C::of(units) }
    }
}

/// Holds every engine that promises a shortest path to that, between each of the `pairs`.
#[track_caller]
pub fn check_exact_engines<C: Kind>(net: &Net<C>, pairs: &[(u32, u32)]) {
    let built = Digraph::explore(net, 0..net.count()).unwrap();
    let (few, many) = (Landmarks::build(net, 2, |_| ()).unwrap(), Landmarks::new(&built).unwrap());
    let (labels, smooth) = (HubLabels::new(net).unwrap(), net.consistent(&mut Rng::with_seed(1)));
    for &(start, goal) in pairs {
        let optimum = net.optimum(start, goal);
        for (name, found) in [
            ("dijkstra", dijkstra(net, start, goal)),
            ("dijkstra on a Digraph", dijkstra(&built, start, goal)),
            ("a closure", astar(net, start, goal, &smooth, 1.0)),
            ("two landmarks", astar(net, start, goal, &few, 1.0)),
            ("landmarks", astar(&built, start, goal, &many, 1.0)),
            ("labels", labels.find_path(net, start, goal)),
            ("distance field", DistanceField::new(net, [start], None).unwrap().path(net, &goal)),
            ("flow field", FlowField::new(&built, [goal], None).unwrap().path(&built, &start)),
            ("LPA*", LpaStar::new(net, start, goal, &smooth).unwrap().plan(net)),
            ("LPA* with landmarks", LpaStar::new(net, start, goal, &few).unwrap().plan(net)),
            ("D* Lite", DStarLite::new(net, goal, &smooth).unwrap().plan(net, start)),
            (
                "D* Lite with landmarks",
                DStarLite::new(&built, goal, &many).unwrap().plan(&built, start),
            ),
        ] {
            net.check(name, &found, (start, goal), optimum);
        }
    }
}

impl<C: Kind> std::fmt::Debug for Net<C> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let shown = &self.edges[..self.edges.len().min(300)];
        write!(f, "on {} edges: {shown:?}", self.edges.len())
    }
}

impl<C: Kind> Graph for Net<C> {
    type Node = u32;
    type Cost = C;

    fn neighbors(&self, &node: &u32) -> impl IntoIterator<Item = (u32, C)> {
        self.list(&self.outgoing, node)
    }

    fn index(&self, &node: &u32) -> Option<usize> {
        (self.index)(node).inspect(|_| self.spend())
    }
}

impl<C: Kind> Reversible for Net<C> {
    fn predecessors(&self, &node: &u32) -> impl IntoIterator<Item = (u32, C)> {
        self.list(&self.incoming, node)
    }
}

impl<C: Kind> Finite for Net<C> {
    fn all_nodes(&self) -> impl IntoIterator<Item = u32> {
        0..self.count()
    }
}
