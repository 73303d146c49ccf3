//! Searches on random directed graphs, against the oracle.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use starpath::*;

use crate::graph_cases::EdgeList;
use crate::nets::{Kind, Net, check_exact_engines, for_every_kind};
use crate::oracle::{distances, keeps};
use crate::random::seeded;

pub const NODES: u8 = 40;

/// Loops, parallel edges and free edges are all common in these.
pub fn graphs() -> impl Strategy<Value = Vec<(u8, u8, u32)>> {
    let cost = prop_oneof![0..3_u32, 0..20_u32, 0..5000_u32];
    prop::collection::vec((0..NODES, 0..NODES, cost), 0..200)
}

pub fn distances_to(edges: &[(u8, u8, u32)], goal: u8) -> BTreeMap<u8, f64> {
    distances(&[goal], |to| edges.iter().filter(|e| e.1 == to).map(|e| (e.0, e.2.into())).collect())
}

/// Checks the result of an engine that promises a shortest path.
#[track_caller]
pub fn check(
    edges: &[(u8, u8, u32)],
    found: Result<Path<u8, u32>, SearchError>,
    start: u8,
    goal: u8,
) {
    check_within(edges, 1.0, found, start, goal);
}

#[track_caller]
fn check_within(
    edges: &[(u8, u8, u32)],
    promise: f64,
    found: Result<Path<u8, u32>, SearchError>,
    start: u8,
    goal: u8,
) {
    let Some(&optimum) = distances_to(edges, goal).get(&start) else {
        return assert!(matches!(found, Err(SearchError::NoPath { .. })), "{found:?}");
    };
    let path = found.unwrap();
    assert_eq!(BTreeSet::from_iter(path.nodes()).len(), path.nodes().len(), "a loop: {path:?}");
    let cheapest = |pair: &[u8]| edges.iter().filter(|e| [e.0, e.1] == pair).map(|e| e.2).min();
    assert_eq!(path.nodes().windows(2).map(cheapest).sum::<Option<u32>>(), Some(path.cost()));
    assert_eq!((path.nodes()[0], path.nodes().last()), (start, Some(&goal)));
    assert!(keeps(promise, path.bound(), (path.cost().into(), optimum), 0.0), "{path:?}");
}

/// The same edges, with every node known to the graph.
pub fn built(edges: &[(u8, u8, u32)]) -> Digraph<u8, u32> {
    Digraph::explore(&EdgeList(edges.to_vec()), 0..NODES).unwrap()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn every_search_keeps_its_bound(
        edges in graphs(),
        (start, goal) in (0..NODES, 0..NODES),
        shares in prop::collection::vec(0.0..=1.0, NODES as usize),
        weight in prop::sample::select(&[1.0, 1.0, 1.3, 4.0][..]),
    ) {
        let truth = distances_to(&edges, goal);
        let heuristic = |node: &u8, _: &u8| (truth.get(node).unwrap_or(&1e6) * shares[*node as usize]) as u32;
        let (plain, built) = (EdgeList(edges.clone()), built(&edges));
        for (promise, found) in [
            (weight, astar(&plain, start, goal, heuristic, weight)),
            (weight, astar(&built, start, goal, heuristic, weight)),
            (1.0, dijkstra(&plain, start, goal)),
            (1.0, dijkstra(&built, start, goal)),
            (f64::INFINITY, greedy(&built, start, goal, heuristic)),
            (f64::INFINITY, bfs(&plain, start, goal)),
            (1.0, FlowField::new(&plain, [goal], None).unwrap().path(&plain, &start)),
            (1.0, FlowField::new(&built, [goal], None).unwrap().path(&built, &start)),
        ] {
            check_within(&edges, promise, found, start, goal);
        }
        // An overestimate voids the bound, but the cost must still be that of the nodes.
        let wild = |node: &u8, _: &u8| (shares[*node as usize] * 9000.0) as u32;
        if let Ok(path) = astar(&plain, start, goal, wild, 1.0) {
            let steps = path.nodes().windows(2).map(|pair| plain.cost(&pair[0], &pair[1]));
            prop_assert_eq!(steps.sum::<Option<u32>>(), Some(path.cost()));
        }
        let report = audit(&built, goal, wild).unwrap();
        prop_assert_eq!(report.is_admissible(), truth.iter().all(|(node, &cost)| f64::from(wild(node, node)) <= cost));
        let mut relevant = edges.iter().filter(|edge| truth.contains_key(&edge.1));
        let is_smooth = relevant.all(|(from, to, cost)| heuristic(from, to) <= heuristic(to, to) + cost);
        prop_assert_eq!(audit(&built, goal, heuristic).unwrap().is_consistent(), is_smooth);
    }
}

fn exact_engines_are_exact<C: Kind>(size: u32, random: &mut fastrand::Rng) {
    let net = Net::<C>::random(random, size);
    check_exact_engines(&net, &[(); 6].map(|()| (net.node(random), net.node(random))));
}

for_every_kind!(exact_engines_are_exact, cases = 250, size = 40);

fn weights_keep_their_bound<C: Kind>(size: u32, random: &mut fastrand::Rng) {
    let net = Net::<C>::random(random, size);
    let landmarks = Landmarks::build(&net, random.usize(1..5), |_| ()).unwrap();
    let (smooth, rough) = (net.consistent(random), net.inconsistent(random));
    for _ in 0..8 {
        let ends @ (start, goal) = (net.node(random), net.node(random));
        let optimum = net.optimum(start, goal);
        for weight in [1.0, 1.01, 1.1, 1.5, 3.0] {
            for (name, found) in [
                ("a consistent closure", astar(&net, start, goal, &smooth, weight)),
                ("an inconsistent closure", astar(&net, start, goal, &rough, weight)),
                ("landmarks", astar(&net, start, goal, &landmarks, weight)),
            ] {
                net.check_within((name, weight), &found, ends, optimum);
            }
        }
    }
}

for_every_kind!(weights_keep_their_bound, cases = 300, size = 30);
