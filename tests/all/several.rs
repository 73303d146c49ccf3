//! Several paths between two nodes, and negative costs, against a list of every path.

use std::collections::BTreeSet;

use fastrand::Rng;
use proptest::prelude::*;
use starpath::algorithm::BellmanFordError;
use starpath::*;

use crate::nets::{Kind, Net, for_every_kind};
use crate::oracle::close;
use crate::random::{seeded, worlds};

/// Every path without a loop, with its cost, cheapest first.
fn every_path<N: Copy + Ord>(
    start: N,
    goal: N,
    edges: &impl Fn(N) -> Vec<(N, f64)>,
) -> Vec<(f64, Vec<N>)> {
    let (mut found, mut waiting) = (Vec::new(), vec![(0.0, vec![start])]);
    while let Some((cost, nodes)) = waiting.pop() {
        let mut onward = edges(nodes[nodes.len() - 1]);
        onward.sort_by(|a, b| a.partial_cmp(b).unwrap());
        onward.dedup_by_key(|edge| edge.0);
        onward.retain(|edge| !nodes.contains(&edge.0) && !nodes.contains(&goal));
        waiting.extend(
            onward.iter().map(|&(next, step)| (cost + step, [&nodes[..], &[next]].concat())),
        );
        found.extend(nodes.contains(&goal).then_some((cost, nodes)));
    }
    found.sort_by(|a, b| a.partial_cmp(b).unwrap());
    found
}

fn edges_of<C: Kind>(net: &Net<C>) -> impl Fn(u32) -> Vec<(u32, f64)> {
    |from| {
        net.edges
            .iter()
            .filter(|edge| edge.0 == from)
            .map(|edge| (edge.1, edge.2.units()))
            .collect()
    }
}

fn paths_come_in_order_and_none_is_missed<C: Kind>(size: u32, random: &mut Rng) {
    let net = Net::<C>::random(random, size);
    let (start, goal) = (net.node(random), net.node(random));
    let truth = every_path(start, goal, &edges_of(&net));
    let found = Vec::from_iter(k_shortest_paths(&net, start, goal).map(Result::unwrap));
    let listed = BTreeSet::from_iter(found.iter().map(Path::nodes));
    assert_eq!(
        (found.len(), listed),
        (truth.len(), truth.iter().map(|path| &path.1[..]).collect()),
        "{net:?}"
    );
    let rounding = 2.0 * net.rounding();
    for (path, (cost, _)) in found.iter().zip(&truth) {
        net.check_walk("k_shortest_paths", path);
        assert!(
            (path.cost().units() - cost).abs() <= cost * rounding,
            "{path:?} is not {cost} {net:?}"
        );
        assert!(
            path.bound().is_infinite()
                || *cost <= path.bound() * truth[0].0 * (1.0 + 1e-12 + 2.0 * rounding)
        );
    }
    assert!(found.is_sorted_by_key(Path::cost));
    if let Some(limit) = found.get(found.len() / 2).map(Path::cost) {
        let within = Searcher::new().max_cost(limit).k_shortest_paths(&net, start, goal).count();
        assert_eq!(within, found.iter().filter(|path| path.cost() <= limit).count(), "{net:?}");
    }

    let heuristic = net.inconsistent(random);
    let Ok(equal) = all_shortest_paths(&net, start, goal, heuristic) else {
        return assert!(truth.is_empty());
    };
    let paths = Vec::from_iter(equal.clone().map(Path::into_nodes));
    assert_eq!(
        [paths.len(), BTreeSet::from_iter(&paths).len()].map(|n| Ok(n as u128)),
        [equal.total(), equal.total()]
    );
    for (cost, nodes) in &truth {
        let is_listed = paths.contains(nodes);
        assert!(!is_listed || *cost <= truth[0].0 * (1.0 + 40.0 * rounding), "{nodes:?} {net:?}");
        // A float can hide a dearer beginning under a much dearer edge.
        assert!(is_listed || *cost > truth[0].0 || rounding > 0.0, "{nodes:?} {net:?}");
    }
    assert!(
        !paths.is_empty() && paths.iter().all(|nodes| truth.iter().any(|path| path.1 == *nodes))
    );
}

for_every_kind!(paths_come_in_order_and_none_is_missed, cases = 300, size = 9);

#[test]
fn paths_are_found_on_demand_even_in_an_endless_graph() {
    let plane = FnGraph::new(|&(x, y): &Point| {
        [(x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)].map(|to| (to, 1_u32))
    });
    let paths = k_shortest_paths(&plane, (0, 0), (2, 1)).take(5).map(Result::unwrap);
    assert!(
        paths
            .map(|path| (path.cost(), path.expanded() < 500))
            .eq([3, 3, 3, 5, 5].map(|cost| (cost, true)))
    );

    let limited = Searcher::new().max_expansions(300);
    let last = limited.k_shortest_paths(&plane, (0, 0), (2, 1)).last();
    assert_eq!(last, Some(Err(SearchError::ExpansionLimit { expanded: 300 })));
    let blind = |_: &Point, _: &Point| 0;
    assert!(matches!(
        limited.all_shortest_paths(&plane, (0, 0), (99, 0), blind),
        Err(SearchError::ExpansionLimit { .. })
    ));
    let limited = Searcher::new().max_cost(9);
    assert!(matches!(
        limited.all_shortest_paths(&plane, (0, 0), (10, 0), blind),
        Err(SearchError::CostLimit { .. })
    ));
    let error = Searcher::new().max_expansions(9).bellman_ford(&plane, (0, 0), (1, 0));
    assert_eq!(error, Err(SearchError::ExpansionLimit { expanded: 9 }.into()));
}

#[test]
fn bad_input_ends_the_list_with_its_error() {
    let grid: Grid = ".#.".parse().unwrap();
    let items = Vec::from_iter(k_shortest_paths(&grid, (0, 0), (1, 0)));
    assert!(matches!(items[..], [Err(SearchError::Blocked { .. })]));
    let narrow = Net::<u32>::new(3, vec![(0, 2, 1), (0, 1, u32::MAX), (1, 2, 5)]);
    let items = Vec::from_iter(k_shortest_paths(&narrow, 0, 2));
    assert!(matches!(items[..], [Ok(_), Err(SearchError::Overflow)]), "{items:?}");
}

#[test]
fn free_cycles_hang_neither_the_list_nor_the_count() {
    let mesh = Net::<u32>::mesh(30, || 0);
    let paths = all_shortest_paths(&mesh, 0, 899, mesh.consistent(&mut Rng::with_seed(1))).unwrap();
    assert_eq!(paths.total(), Err(SearchError::TooManyPaths));
    assert_eq!(BTreeSet::from_iter(paths.take(500).map(Path::into_nodes)).len(), 500);

    let open = Grid::new(200, 200).unwrap().with_moves(Moves::Four);
    let paths = all_shortest_paths(&open, (0, 0), (199, 199), Heuristic::Manhattan).unwrap();
    assert_eq!(paths.total(), Err(SearchError::TooManyPaths));
}

#[test]
fn sums_of_tenths_that_should_tie_do() {
    let plane = FnGraph::new(|&(x, y): &Point| {
        [((x + 1, y), 0.1), ((x, y + 1), 0.7), ((x - 1, y), 0.1), ((x, y - 1), 0.7)]
    });
    let estimate = |a: &Point, b: &Point| {
        f64::from(a.0.abs_diff(b.0)) * 0.1 + f64::from(a.1.abs_diff(b.1)) * 0.7
    };
    assert_eq!(
        all_shortest_paths(&plane, (0, 0), (20, 20), estimate).unwrap().total(),
        Ok(137_846_528_820)
    );
    assert!(astar(&plane, (0, 0), (299, 170), estimate, 1.0).unwrap().expanded() < 600);
    let query = Query::many([(0, 0)], [(299, 170), (900, 0)]).astar(estimate, 1.0);
    assert!(Searcher::new().max_cost(1e3).run(&plane, &query).unwrap().expanded() < 1200);
}

#[test]
fn a_cycle_that_is_negative_only_by_rounding_is_free() {
    let ring = FnGraph::new(|&n: &usize| [((n + 1) % 3, [0.3, -0.1, -0.2][n])]);
    assert_eq!(bellman_ford(&ring, 0, 1).unwrap().cost(), 0.3);
    for cost in [f64::NAN, f64::NEG_INFINITY] {
        let error = bellman_ford(&FnGraph::new(|_: &u8| [(1, cost)]), 0, 1).unwrap_err();
        assert!(error.to_string().contains(&cost.to_string()), "{error}");
    }
    for step in [100_i8, -100] {
        let line = FnGraph::new(|&n: &u8| (n < 2).then_some((n + 1, step)));
        assert_eq!(bellman_ford(&line, 0, 2), Err(SearchError::Overflow.into()));
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_grid_has_its_several_paths_too((world, mut random) in worlds(3)) {
        let (grid, start, goal) = (world.grid(), world.likely_free(&mut random), world.likely_free(&mut random));
        prop_assume!(world.is_free(start) && world.is_free(goal) && world.walls.len() <= 10);
        let truth = every_path(start, goal, &|from| world.steps(from, |to| world.step(from, to)));
        let found = Vec::from_iter(k_shortest_paths(&grid, start, goal).map(Result::unwrap));
        prop_assert_eq!(found.len(), truth.len());
        prop_assert!(found.iter().zip(&truth).all(|(path, truth)| close(path.cost(), truth.0)));
        for path in all_shortest_paths(&grid, start, goal, Heuristic::Manhattan).into_iter().flatten() {
            world.check("all_shortest_paths", &Ok(path), (start, goal), Some(truth[0].0));
        }
    }

    #[test]
    fn negative_costs_give_the_optimum_or_a_cycle(size in 1..9_u32, lowest in -9..0, seed: u64) {
        let random = &mut Rng::with_seed(seed);
        let edges = Vec::from_iter((0..random.u32(..3 * size)).map(|_| (random.u32(..size), random.u32(..size), random.i32(lowest..20))));
        let from = |node: u32| edges.iter().filter(move |edge| edge.0 == node).map(|edge| (edge.1, edge.2));
        let step = |a: u32, b: u32| from(a).filter(|edge| edge.0 == b).map(|edge| edge.1).min();
        let cost_of = |nodes: &[u32]| nodes.windows(2).map(|pair| step(pair[0], pair[1])).sum::<Option<i32>>();
        let paths = |start, goal| every_path(start, goal, &|node| from(node).map(|(to, cost)| (to, cost.into())).collect());
        let closes_cycle = |&(a, b, cost): &(u32, u32, i32)| !paths(0, a).is_empty() && paths(b, a).first().is_some_and(|back| back.0 + f64::from(cost) < 0.0);
        let (goal, has_cycle) = (size - 1, edges.iter().any(closes_cycle));
        match bellman_ford(&FnGraph::new(|&node: &u32| from(node)), 0, goal) {
            Ok(path) => {
                prop_assert!(!has_cycle && cost_of(path.nodes()) == Some(path.cost()));
                prop_assert_eq!((f64::from(path.cost()), path.nodes()[0], path.nodes().last()), (paths(0, goal)[0].0, 0, Some(&goal)));
            }
            Err(BellmanFordError::NegativeCycle { nodes, cost }) => {
                let sum = cost_of(&[&nodes[..], &nodes[..1]].concat());
                prop_assert!(has_cycle && cost < 0.0 && sum.is_some_and(|sum| f64::from(sum) <= cost));
            }
            Err(error) => prop_assert!(!has_cycle && paths(0, goal).is_empty(), "{}", error),
        }
        let in_tenths = FnGraph::new(|&node: &u32| from(node).map(|(to, cost)| (to, f64::from(cost) / 10.0)));
        match bellman_ford(&in_tenths, 0, goal) {
            Ok(path) => prop_assert!(!has_cycle && (10.0 * path.cost() - paths(0, goal)[0].0).abs() < 1e-9),
            Err(error) => prop_assert_eq!(has_cycle, matches!(error, BellmanFordError::NegativeCycle { .. })),
        }
    }
}
