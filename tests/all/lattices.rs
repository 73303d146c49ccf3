//! Every engine on hexagons and voxels, under edits, against a naive model.

use std::collections::BTreeMap;

use fastrand::Rng;
use proptest::prelude::*;
use starpath::hex::HexGrid;
use starpath::voxel::VoxelGrid;
use starpath::*;

use crate::lattice_model::{Map, Model, length};
use crate::oracle::{assert_close, close, distances};
use crate::random::seeded;

fn check_searches<M: Map>(model: &Model<M>, ends @ [start, goal]: [M::Node; 2], random: &mut Rng) {
    let (map, truth) = (&model.map, model.distances_from(start));
    let optimum = truth.get(&goal).copied();
    let check = |engine, promise, found| model.check((engine, Some(promise)), found, ends, optimum);
    check("find_path", 1.0, map.find(start, goal));
    assert_eq!(map.reaches(start, goal), optimum.is_some(), "{ends:?} on {model:?}");
    let weight = 1.0 + 2.0 * random.f64();
    for heuristic in [
        Heuristic::Diagonal,
        Heuristic::Manhattan,
        Heuristic::Euclidean,
        Heuristic::Chebyshev,
        Heuristic::Zero,
    ] {
        let excess = if heuristic == Heuristic::Manhattan { map.excess() } else { 1.0 };
        check("astar", excess, astar(map, start, goal, heuristic, 1.0));
        check("weighted astar", weight * excess, astar(map, start, goal, heuristic, weight));
    }
    check("greedy", f64::INFINITY, greedy(map, start, goal, Heuristic::Euclidean));
    let fewest = distances(&[start], |cell| {
        model.edges(cell).into_iter().map(|edge| (edge.0, 1.0)).collect()
    });
    assert_eq!(
        bfs(map, start, goal).ok().map(|path| path.nodes().len() as f64 - 1.0),
        fewest.get(&goal).copied()
    );
    check("bfs", f64::INFINITY, bfs(map, start, goal));
    check(
        "both ends",
        1.0,
        Searcher::new().run(map, &Query::new(start, goal).bidirectional()).cloned(),
    );
    check(
        "landmarks",
        1.0,
        astar(map, start, goal, Landmarks::build(map, 2, |_| ()).unwrap(), 1.0),
    );
    let reversed = astar(&Reversed(map), goal, start, Heuristic::Diagonal, 1.0);
    assert!(reversed.map_or(optimum.is_none(), |path| close(path.cost(), optimum.unwrap())));

    let goals = Vec::from_iter(
        (0..[2, 70][random.usize(..2)]).map(|_| *random.choice(model.costs.keys()).unwrap()),
    );
    let nearest = goals.iter().filter_map(|goal| truth.get(goal).copied()).reduce(f64::min);
    let query = Query::many([start], goals);
    let mut searcher = Searcher::new().max_cost(nearest.unwrap_or(1.0) * 1.001);
    let found = searcher.run(map, &query.astar(Heuristic::Diagonal, 1.0));
    assert!(found.map_or(nearest.is_none(), |path| close(path.cost(), nearest.unwrap())));

    check_closest_approach(model, start, &truth, random);
    model.check_sight(ends);
    if let Ok(path) = map.find(start, goal) {
        let taut = map.shorten(path.nodes());
        assert_eq!([taut[0], taut[taut.len() - 1]], ends);
        assert!(taut.windows(2).all(|line| map.sees(line[0], line[1])));
        let step_cost = |step: &[M::Node]| {
            (model.costs[&step[0]] + model.costs[&step[1]]) / 2.0 * length(map, step[0], step[1])
        };
        let before: f64 = path.nodes().windows(2).map(step_cost).sum();
        assert!(
            taut.windows(2).map(|line| model.least_line_cost([line[0], line[1]])).sum::<f64>()
                <= before * 1.000_001
        );
    }
}

/// The goals are out of reach, and may be walls.
fn check_closest_approach<M: Map>(
    model: &Model<M>,
    start: M::Node,
    truth: &BTreeMap<M::Node, f64>,
    random: &mut Rng,
) {
    let (map, mut goals) = (&model.map, model.cells.clone());
    goals.retain(|cell| !truth.contains_key(cell));
    random.shuffle(&mut goals);
    goals.truncate([1, 12, 100][random.usize(..3)]);
    if goals.is_empty() {
        return;
    }
    let gap = |cell: &M::Node| {
        goals
            .iter()
            .map(|goal| Heuristic::Diagonal.estimate(map, cell, goal))
            .fold(f64::MAX, f64::min)
    };
    let least_gap = truth.keys().map(gap).fold(f64::MAX, f64::min);
    let nearest = truth.iter().filter(|(cell, _)| gap(cell) == least_gap);
    let optimum = nearest.map(|(_, &cost)| cost).reduce(f64::min);
    let (query, mut searcher) =
        (Query::many([start], goals.clone()), Searcher::new().closest_approach(true));
    let landmarks = Landmarks::build(map, 2, |_| ()).unwrap();
    for found in [
        searcher.run(map, &query).cloned(),
        searcher.run(map, &query.clone().astar(Heuristic::Diagonal, 1.0)).cloned(),
        searcher.run(map, &query.astar(landmarks, 1.0)).cloned(),
    ] {
        let end = *found.as_ref().unwrap().nodes().last().unwrap();
        assert_eq!(gap(&end), least_gap, "{goals:?} on {model:?}");
        model.check(("the closest approach", Some(1.0)), found, [start, end], optimum);
    }
}

fn check_under_edits<M: Map>(random: &mut Rng) {
    let mut model = Model::<M>::random(random);
    let Some((&start, &goal)) =
        random.choice(model.costs.keys()).zip(random.choice(model.costs.keys()))
    else {
        return;
    };
    let ends = [start, goal];
    let mut field = DistanceField::new(&model.map, [start], None).unwrap();
    let mut flow = FlowField::new(&model.map, [goal], None).unwrap();
    let mut fixed = LpaStar::new(&model.map, start, goal, Heuristic::Diagonal).unwrap();
    let mut moving = DStarLite::new(&model.map, goal, Heuristic::Manhattan).unwrap();
    for _ in 0..3 {
        check_searches(&model, ends, random);

        let query =
            Query::new(start, goal).astar(Heuristic::Diagonal, [1.0, 1.0, 1.5][random.usize(..3)]);
        let mut search = Searcher::new().begin(query);
        let sliced = (0..).find_map(|slice| {
            if slice < 8 {
                model.edit(random, ends);
            }
            search.advance(&model.map, random.usize(1..12)).map(Option::<&_>::cloned).transpose()
        });
        let (map, truth) = (&model.map, model.distances_from(start));
        model.check(("slices", None), sliced.unwrap(), ends, truth.get(&goal).copied());

        field.update(map).unwrap();
        flow.update(map).unwrap();
        let costs = field.costs(map).unwrap();
        assert_eq!(costs.len(), truth.len());
        costs.into_iter().for_each(|(cell, cost)| assert_close(cost, truth[&cell]));
        let walker = *random.choice(model.costs.keys()).unwrap();
        let onward = model.distances_from(walker).get(&goal).copied();
        model.check(("LPA*", Some(1.0)), fixed.plan(map), ends, truth.get(&goal).copied());
        model.check(("D* Lite", Some(1.0)), moving.plan(map, walker), [walker, goal], onward);
        model.check(("a flow field", Some(1.0)), flow.path(map, &walker), [walker, goal], onward);
    }
}

fn check_range(random: &mut Rng) {
    let model = Model::<HexGrid>::random(random);
    let Some(&start) = random.choice(model.costs.keys()) else { return };
    let corners @ [a, b] = [0; 2].map(|_| *random.choice(&model.cells).unwrap());
    let lies_between = |at: i32, a: i32, b: i32| (a.min(b)..=a.max(b)).contains(&at);
    let mut target = model.cells.clone();
    target.retain(|&(x, y)| lies_between(x, a.0, b.0) && lies_between(y, a.1, b.1));
    let steps = distances(&target, |cell| {
        let around = model.map.steps(cell).into_iter().map(|(to, _)| (to, 1.0));
        around.filter(|(to, _)| model.cells.contains(to)).collect()
    });
    let (range, truth) = (f64::from(random.u8(..12)) / 2.0, model.distances_from(start));
    let gap = |cell: &Point| (steps[cell] - range.floor()).max(0.0);
    let least_gap = truth.keys().map(gap).fold(f64::INFINITY, f64::min);
    let nearest = truth.iter().filter(|(cell, _)| gap(cell) == least_gap);
    let optimum = nearest.map(|(_, &cost)| cost).reduce(f64::min);

    let query = Query::near(start, corners, range);
    let mut searcher = Searcher::new().closest_approach(true);
    let blind = searcher.run(&model.map, &query).cloned();
    let steered = searcher.run(&model.map, &query.astar(Heuristic::Diagonal, 1.0)).cloned();
    for path in [blind.unwrap(), steered.unwrap()] {
        let end = *path.nodes().last().unwrap();
        assert_eq!((gap(&end), path.is_partial()), (least_gap, least_gap > 0.0), "{model:?}");
        model.check(("a range", Some(1.0)), Ok(path), [start, end], optimum);
    }
}

fn check_regions<M: Map>(random: &mut Rng) {
    let mut model = Model::<M>::random(random);
    model.palette = vec![None, None, Some(1.0), Some(2.0)];
    for _ in 0..20 {
        let [start, near] = [0; 2].map(|_| *random.choice(&model.cells).unwrap());
        // Edits that touch each other are the hard ones to follow.
        let mut close = model.cells.clone();
        close.retain(|&cell| length(&model.map, near, cell) < 1.5);
        for _ in 0..random.usize(1..5) {
            model.set(*random.choice(&close).unwrap(), *random.choice(&model.palette).unwrap());
        }
        let truth = model.costs.contains_key(&start).then(|| model.distances_from(start));
        for &cell in &model.cells {
            let is_reached = truth.as_ref().is_some_and(|truth| truth.contains_key(&cell));
            assert_eq!(model.map.reaches(start, cell), is_reached, "{start:?} {cell:?} {model:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_engine_is_right_on_hexagons(seed in any::<u64>().no_shrink()) {
        check_under_edits::<HexGrid>(&mut Rng::with_seed(seed));
    }

    #[test]
    fn a_range_among_hexagons_is_a_number_of_steps(seed in any::<u64>().no_shrink()) {
        check_range(&mut Rng::with_seed(seed));
    }

    #[test]
    fn the_regions_of_voxels_follow_edits(seed in any::<u64>().no_shrink()) {
        check_regions::<VoxelGrid>(&mut Rng::with_seed(seed));
    }

    #[test]
    fn every_engine_is_right_on_voxels(seed in any::<u64>().no_shrink()) {
        check_under_edits::<VoxelGrid>(&mut Rng::with_seed(seed));
    }
}
