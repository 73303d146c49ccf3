//! Searches from both ends, IDA*, and costs at the ends.

use fastrand::Rng;
use proptest::prelude::*;
use starpath::*;

use crate::nets::{Kind, Net, for_every_kind};
use crate::oracle::{Edit, GRID_ROUNDING, World, close};
use crate::random::{seeded, worlds};

fn both_ends_and_deepening_agree_with_the_oracle<C: Kind>(size: u32, random: &mut Rng) {
    let net = Net::<C>::random(random, size);
    let ends @ (start, goal) = (net.node(random), net.node(random));
    let (optimum, query) = (net.optimum(start, goal), Query::new(start, goal));
    let ties = [Ties::NewestFirst, Ties::OldestFirst, Ties::DeepestFirst][random.usize(..3)];
    let mut searcher = Searcher::new().ties(ties);
    net.check(
        "both ends",
        &searcher.run(&net, &query.clone().bidirectional()).cloned(),
        ends,
        optimum,
    );

    let by_levels = searcher.run(&net, &query.clone().bfs().bidirectional()).cloned();
    net.check_within(("bfs from both ends", f64::INFINITY), &by_levels, ends, optimum);
    if let Ok((ours, plain)) = by_levels.and_then(|ours| Ok((ours, bfs(&net, start, goal)?))) {
        assert_eq!(ours.nodes().len(), plain.nodes().len());
        assert!(ours.cost().units() <= plain.cost().units() * (1.0 + 2.0 * net.rounding()));
    }

    let deepening = query.clone().ida_star(net.inconsistent(random));
    let found = searcher.clone().max_expansions(20_000).run(&net, &deepening).cloned();
    if !matches!(found, Err(SearchError::ExpansionLimit { expanded: 20_000 })) {
        // A threshold is raised by a few roundings.
        let cost = found.as_ref().ok().map(|path| path.cost().units());
        let is_rounding = |&cost: &f64| {
            optimum.is_some_and(|least| cost <= least * (1.0 + 12.0 * C::ROUNDING + net.rounding()))
        };
        net.check("IDA*", &found, ends, cost.filter(is_rounding).or(optimum));
    }
    if let Some(limit) = optimum.filter(|&cost| cost > 2.0) {
        let mut limited = searcher.max_cost(C::of(limit * 0.9));
        assert!(matches!(
            limited.run(&net, &query.bidirectional()),
            Err(SearchError::CostLimit { .. })
        ));
    }
}

for_every_kind!(both_ends_and_deepening_agree_with_the_oracle, cases = 400, size = 30);

#[test]
fn deepening_needs_memory_for_the_path_alone_and_slices_change_nothing() {
    let tree = FnGraph::new(|&n: &u64| [(2 * n, 1_u32), (2 * n + 1, 1)]);
    let query = Query::until([1], |&n| n == 1 << 16).ida_star(|_: &u64, _: &u64| 0);
    let (mut searcher, mut path) = (Searcher::new(), None);
    let memory = allocation_counter::measure(|| path = searcher.run(&tree, &query).ok().cloned());
    assert!(
        memory.bytes_max < 20_000 && path.as_ref().is_some_and(|path| path.expanded() > 100_000)
    );

    let limited = Searcher::new().max_cost(15).run(&tree, &query).cloned();
    assert!(matches!(limited, Err(SearchError::CostLimit { .. })));
    let mut search = Searcher::new().begin(query);
    while search.advance(&tree, 777).unwrap().is_none() {}
    assert_eq!(search.advance(&tree, 0), Ok(path.as_ref()));
}

#[test]
fn the_deepest_of_equal_nodes_goes_first() {
    // Both ways cost 4 by the estimate. The newer is the shallower.
    let net = Net::<u32>::new(4, vec![(0, 1, 3), (0, 2, 1), (1, 3, 1), (2, 3, 3)]);
    let estimate = |&node: &u32, _: &u32| [4, 1, 3, 0][node as usize];
    let by = |ties| Searcher::new().ties(ties).astar(&net, 0, 3, estimate, 1.0).unwrap().nodes()[1];
    assert_eq!([Ties::NewestFirst, Ties::DeepestFirst].map(by), [2, 1]);
}

#[test]
fn bad_costs_at_the_ends_are_named() {
    let grid = Grid::new(5, 1).unwrap();
    let run = |first: f64, last: f64| {
        let query = Query::until([(0, 0)], |cell| cell.0 == 4)
            .end_costs(move |_: &_| first, move |_: &_| last);
        Searcher::new().run(&grid, &query).map(Path::cost)
    };
    assert_eq!(
        [run(-1.0, 0.0), run(0.0, -2.0)],
        [-1.0, -2.0].map(|cost| Err(SearchError::BadCost { cost }))
    );
    assert!(matches!(run(0.0, f64::NAN), Err(SearchError::BadCost { .. })));
    assert!(run(1e300, 0.0).unwrap_err().to_string().contains("initial cost is 1e300"));
    for ruled_out in [run(f64::INFINITY, 0.0), run(0.0, f64::INFINITY)] {
        assert!(matches!(ruled_out, Err(SearchError::NoPath { .. })));
    }
    let narrow = FnGraph::new(|&n: &u8| (n < 1).then_some((1, 100_u8)));
    let query = Query::new(0, 1).end_costs(|_: &_| 100, |_: &_| 100);
    assert_eq!(Searcher::new().run(&narrow, &query), Err(SearchError::Overflow));
}

/// Some free cells, each with a cost of its own.
fn priced_cells(world: &World, random: &mut Rng) -> Vec<(Point, f64)> {
    let scale = world.cheapest() * [0.0, 0.7, 20.0, 1e16][random.usize(..4)];
    let count = [1, 2, 5, 80][random.usize(..4)];
    let cells =
        (0..count).map(|_| (world.likely_free(random), (scale * (0.1 + random.f64())).min(1e20)));
    cells.filter(|cell| world.is_free(cell.0)).collect()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn the_cheapest_pair_of_ends_wins((mut world, mut random) in worlds(14)) {
        let (starts, goals) = (priced_cells(&world, &mut random), priced_cells(&world, &mut random));
        prop_assume!(!starts.is_empty() && !goals.is_empty());
        let price = |ends: &[(Point, f64)], cell: Point| ends.iter().find(|end| end.0 == cell).expect("only an end is priced").1;
        let (at_start, at_goal) = (|cell: &Point| price(&starts, *cell), |cell: &Point| price(&goals, *cell));
        let optimum = |world: &World| {
            let totals = starts.iter().flat_map(|&(start, _)| {
                let costs = world.distances_from(&[start]);
                goals.iter().filter_map(move |(goal, _)| Some(at_start(&start) + costs.get(goal)? + at_goal(goal)))
            });
            totals.reduce(f64::min)
        };
        let check = |world: &World, found: Result<Path, SearchError>, least: Option<f64>| {
            assert_eq!(found.is_ok(), least.is_some(), "{found:?} for {least:?} from {starts:?} to {goals:?} on {world}");
            let (Ok(path), Some(least)) = (found, least) else { return None };
            let steps = path.nodes().windows(2).map(|pair| world.step(pair[0], pair[1]).unwrap());
            let total = at_start(&path.nodes()[0]) + steps.sum::<f64>() + at_goal(&path.nodes()[path.nodes().len() - 1]);
            let is_within = path.bound().is_infinite() || total <= path.bound() * least * (1.0 + GRID_ROUNDING);
            assert!(close(path.cost(), total) && is_within, "{path:?} for {least} from {starts:?} to {goals:?} on {world}");
            Some(path.bound())
        };
        let (mut grid, least, mut searcher) = (world.grid(), optimum(&world), Searcher::new());
        let query = Query::many(starts.iter().map(|end| end.0), goals.iter().map(|end| end.0));
        let steered = |weight| query.clone().astar(Heuristic::Diagonal, weight).end_costs(at_start, at_goal);
        for (promise, found) in [
            (1.0, searcher.run(&grid, &query.clone().end_costs(at_start, at_goal)).cloned()),
            (1.0, searcher.run(&grid, &query.clone().jps().end_costs(at_start, at_goal)).cloned()),
            (1.0, searcher.run(&grid, &steered(1.0)).cloned()),
            (1.5, searcher.run(&grid, &steered(1.5)).cloned()),
        ] {
            prop_assert!(check(&world, found, least).is_none_or(|bound| bound == promise));
        }
        if let Some(least) = least.filter(|&least| least > 0.0) {
            check(&world, Searcher::new().max_cost(least * 1.001).run(&grid, &steered(1.0)).cloned(), Some(least));
            let beyond = Searcher::new().max_cost(least * 0.999).run(&grid, &steered(1.0)).cloned();
            prop_assert!(matches!(beyond, Err(SearchError::CostLimit { .. })), "{:?}", beyond);
        }

        let mut search = searcher.begin(steered(1.0));
        let found = loop {
            if let Some(found) = search.advance(&grid, 6).map(Option::<&Path>::cloned).transpose() {
                break found;
            }
            let cell = world.point(&mut random);
            if starts.iter().chain(&goals).all(|end| end.0 != cell) {
                world.apply(&mut grid, Edit::Block(cell, random.bool()));
            }
        };
        check(&world, found, optimum(&world));
    }

    #[test]
    fn both_ends_may_be_many((world, mut random) in worlds(24)) {
        let [starts, goals] = [(); 2].map(|()| Vec::from_iter(priced_cells(&world, &mut random).iter().map(|end| end.0).take(5)));
        prop_assume!(!starts.is_empty() && !goals.is_empty());
        let (grid, query, mut searcher) = (world.grid(), Query::many(starts, goals), Searcher::new());
        let summary = |path: &Path| {
            world.check_walk(path);
            (path.cost(), path.nodes().len())
        };
        let plain = searcher.run(&grid, &query).map(summary).ok();
        let halves = searcher.run(&grid, &query.clone().bidirectional()).map(summary).ok();
        prop_assert!(plain.zip(halves).map_or(plain == halves, |(a, b)| close(a.0, b.0)), "{:?} {:?} {:?} {}", plain, halves, query, world);
        let plain = searcher.run(&grid, &query.clone().bfs()).map(summary).ok();
        let halves = searcher.run(&grid, &query.bfs().bidirectional()).map(summary).ok();
        prop_assert!(plain.zip(halves).map_or(plain == halves, |(a, b)| close(a.0, b.0) && a.1 == b.1), "{:?} {:?} {}", plain, halves, world);
    }
}
