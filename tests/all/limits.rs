//! `max_cost`, `max_expansions` and `closest_approach`, together and with weights.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::hash::Hash;

use fastrand::Rng;
use proptest::prelude::*;
use starpath::*;

use crate::nets::{Kind, Net, for_every_kind};
use crate::oracle::{GRID_ROUNDING, keeps};
use crate::random::{seeded, worlds};

const WEIGHTS: [f64; 6] = [1.0, 1.01, 1.1, 1.5, 3.0, 50.0];

/// A search with options, and the true least cost from its start to every node.
#[derive(Debug)]
struct Trial<'a, N, C> {
    ends: (N, N),
    truth: &'a BTreeMap<N, f64>,
    rounding: f64,
    weight: f64,
    max_cost: Option<C>,
    max_expansions: Option<usize>,
    closest_approach: bool,
}

impl<'a, N: Copy + Ord + Hash + Debug, C: Kind> Trial<'a, N, C> {
    /// The limit on cost is often the optimum itself, or close to it.
    fn random(random: &mut Rng, ends: (N, N), truth: &'a BTreeMap<N, f64>, rounding: f64) -> Self {
        let some_cost = truth.values().nth(random.usize(..truth.len())).unwrap();
        let near = truth.get(&ends.1).unwrap_or(some_cost);
        let limits = [near * 0.5, near * 0.999, *near, near * 1.005, near * 1.2, near * 9.0];
        Self {
            ends,
            truth,
            rounding,
            weight: WEIGHTS[random.usize(..WEIGHTS.len())],
            max_cost: limits.get(random.usize(..8)).map(|&limit| C::of(limit)),
            max_expansions: (random.u8(..3) == 0).then(|| random.usize(..=truth.len())),
            closest_approach: random.u8(..3) == 0,
        }
    }

    fn searcher(&self) -> Searcher<N, C> {
        let searcher = Searcher::new().closest_approach(self.closest_approach);
        let searcher = searcher.max_expansions(self.max_expansions.unwrap_or(usize::MAX));
        self.max_cost.into_iter().fold(searcher, Searcher::max_cost)
    }

    fn limit(&self) -> f64 {
        self.max_cost.map_or(f64::INFINITY, C::units)
    }

    /// Whether a cost is within the limit, however it is rounded.
    fn surely_fits(&self, cost: f64) -> bool {
        cost * (1.0 + self.rounding) <= self.limit()
    }

    /// Whether the options allow this result, of an engine that promises `promise`.
    fn allows(&self, found: &Result<Path<N, C>, SearchError>, promise: f64) -> bool {
        let optimum = self.truth.get(&self.ends.1).copied();
        let is_out_of_range = !optimum.is_some_and(|cost| self.surely_fits(cost));
        let path = match *found {
            Ok(ref path) => path,
            // Only a search that may expand nothing has no closest approach.
            Err(SearchError::ExpansionLimit { expanded }) => {
                let may_fail = !self.closest_approach || expanded == 0;
                return may_fail && Some(expanded) == self.max_expansions;
            }
            Err(_) if self.closest_approach => return false,
            Err(SearchError::CostLimit { .. }) => {
                return self.max_cost.is_some() && is_out_of_range;
            }
            Err(SearchError::NoPath { .. }) => return optimum.is_none(),
            Err(_) => return false,
        };
        let (cost, end) = (path.cost().units(), path.nodes()[path.nodes().len() - 1]);
        let is_justified = match path.is_partial() {
            true => self.closest_approach && (is_out_of_range || self.cut_short(path)),
            false => keeps(promise, path.bound(), (cost, self.truth[&end]), self.rounding),
        };
        is_justified
            && (path.nodes()[0], path.is_partial()) == (self.ends.0, end != self.ends.1)
            && cost <= self.limit() * (1.0 + self.rounding)
            && path.expanded() <= self.max_expansions.unwrap_or(usize::MAX)
    }

    fn cut_short(&self, path: &Path<N, C>) -> bool {
        Some(path.expanded()) == self.max_expansions
    }

    /// Whether a partial path ends as close to the goal as any node in range, by `gap`.
    fn ends_closest(&self, path: &Path<N, C>, gap: impl Fn(&N) -> f64) -> bool {
        let reached = gap(&path.nodes()[path.nodes().len() - 1]);
        let mut in_range = self.truth.iter().filter(|&(_, &cost)| self.surely_fits(cost));
        !path.is_partial() || self.cut_short(path) || in_range.all(|(node, _)| reached <= gap(node))
    }
}

fn options_combine_on_a_graph<C: Kind>(size: u32, random: &mut Rng) {
    let net = Net::<C>::random(random, size);
    let landmarks = Landmarks::build(&net, random.usize(1..5), |_| ()).unwrap();
    let (smooth, rough) = (net.consistent(random), net.inconsistent(random));
    for _ in 0..20 {
        let (start, goal) = (net.node(random), net.node(random));
        let truth = net.distances_from(start);
        let trial = Trial::<_, C>::random(random, (start, goal), &truth, net.rounding());
        let (mut searcher, weight) = (trial.searcher(), trial.weight);
        let query = Query::new(start, goal);
        let steered = searcher.astar(&net, start, goal, &smooth, weight).cloned();
        if let Ok(path) = &steered {
            let is_closest = trial.ends_closest(path, |node| smooth(node, &goal).units());
            assert!(is_closest, "{path:?} in {trial:?} {net:?}");
        }
        for (name, promise, found) in [
            ("a consistent closure", weight, steered),
            (
                "an inconsistent closure",
                weight,
                searcher.astar(&net, start, goal, &rough, weight).cloned(),
            ),
            ("landmarks", weight, searcher.astar(&net, start, goal, &landmarks, weight).cloned()),
            ("dijkstra", 1.0, searcher.run(&net, &query).cloned()),
            ("greedy", f64::INFINITY, searcher.run(&net, &query.greedy(&rough)).cloned()),
        ] {
            found.iter().for_each(|path| net.check_walk(name, path));
            assert!(trial.allows(&found, promise), "{name}: {found:?} in {trial:?} {net:?}");
        }
    }
}

for_every_kind!(options_combine_on_a_graph, cases = 300, size = 30);

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn options_combine_on_a_grid((world, mut random) in worlds(24)) {
        let (grid, start) = (world.grid(), world.likely_free(&mut random));
        prop_assume!(world.is_free(start));
        let (truth, cheapest) = (world.distances_from(&[start]), world.cheapest_rate());
        let landmarks = Landmarks::build(&grid, 2, |_| ()).unwrap();
        let steps = |a: &Point, b: &Point| f64::from((a.0 - b.0).abs().max((a.1 - b.1).abs()));
        let rough = |a: &Point, b: &Point| steps(a, b) * cheapest * f64::from((a.0 + a.1 / 2) % 2);
        for _ in 0..8 {
            let goal = world.point(&mut random);
            let mut trial = Trial::<_, f64>::random(&mut random, (start, goal), &truth, GRID_ROUNDING);
            trial.closest_approach |= !world.is_free(goal);
            let (mut searcher, weight, query) = (trial.searcher(), trial.weight, Query::new(start, goal));
            let steered = searcher.astar(&grid, start, goal, Heuristic::Chebyshev, weight).cloned();
            if let Ok(path) = &steered {
                prop_assert!(trial.ends_closest(path, |node| steps(node, &goal)), "{path:?} in {trial:?}\n{world}");
            }
            for (name, promise, found) in [
                ("Chebyshev", weight, steered),
                ("Diagonal", weight, searcher.astar(&grid, start, goal, Heuristic::Diagonal, weight).cloned()),
                ("a closure", weight, searcher.astar(&grid, start, goal, rough, weight).cloned()),
                ("landmarks", weight, searcher.astar(&grid, start, goal, &landmarks, weight).cloned()),
                ("dijkstra", 1.0, searcher.run(&grid, &query).cloned()),
                ("jps", 1.0, searcher.run(&grid, &query.clone().jps()).cloned()),
                ("greedy", f64::INFINITY, searcher.run(&grid, &query.greedy(Heuristic::Diagonal)).cloned()),
            ] {
                found.iter().for_each(|path| world.check_walk(path));
                prop_assert!(trial.allows(&found, promise), "{name}: {found:?} in {trial:?}\n{world}");
            }
        }
    }
}
