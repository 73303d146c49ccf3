//! Searches, fields and routes that carry on through edits, and what a budget allows.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use proptest::prelude::*;
use starpath::algorithm::Algorithm;
use starpath::*;

use crate::oracle::{Edit, GRID_ROUNDING, World, assert_close, close};
use crate::random::{seeded, worlds};

/// An edit that leaves the `ends` free.
fn edit_sparing(world: &mut World, grid: &mut Grid, random: &mut Rng, ends: &[Point]) {
    let edit = world.edit(random);
    if !matches!(edit, Edit::Block(cell, _) if ends.contains(&cell)) {
        world.apply(grid, edit);
    }
}

/// Runs a search under edits, and checks its result against the map as it is at the end.
fn check_live<A: Algorithm<Grid>>(
    mut world: World,
    random: &mut Rng,
    (start, goals): (Point, &[Point]),
    query: Query<Point, A>,
) {
    let mut grid = world.grid();
    let first = world.distances_from(&[start]).get(&goals[0]).copied();
    let limit = first.filter(|_| random.u8(..4) == 0).map(|cost| cost * (0.8 + random.f64() / 2.0));
    let falls_short = random.u8(..4) == 0;
    let searcher = Searcher::new().closest_approach(falls_short);
    let mut search = limit.into_iter().fold(searcher, Searcher::max_cost).begin(query);
    let (budget, ends) = ([1, 3, 10, 40][random.usize(..4)], [&[start], goals].concat());
    let found = loop {
        let before = search.expanded();
        let result = search.advance(&grid, budget).map(Option::<&Path>::cloned).transpose();
        assert!(search.expanded() <= before + budget);
        assert!(search.expanded() < 200 * world.walls.len(), "it never ends\n{world}");
        if let Some(found) = result {
            break found;
        }
        (0..random.usize(..3)).for_each(|_| edit_sparing(&mut world, &mut grid, random, &ends));
    };
    let optima = world.distances_from(&[start]);
    let optimum = goals.iter().filter_map(|goal| optima.get(goal).copied()).reduce(f64::min);
    let context =
        format!("{start:?} to {goals:?} within {limit:?} is {optimum:?}: {found:?}\n{world}");
    let is_beyond_limit =
        optimum.is_none_or(|cost| limit.is_some_and(|limit| cost > limit * (1.0 - GRID_ROUNDING)));
    match found {
        Ok(path) => {
            world.check_walk(&path);
            let end = path.nodes()[path.nodes().len() - 1];
            assert!(
                path.nodes()[0] == start && goals.contains(&end) != path.is_partial(),
                "{context}"
            );
            assert!(!path.is_partial() || (falls_short && is_beyond_limit), "{context}");
            assert!(
                limit.is_none_or(|limit| path.cost() <= limit * (1.0 + GRID_ROUNDING)),
                "{context}"
            );
            let least = if path.is_partial() { optima[&end] } else { optimum.unwrap() };
            let most = path.bound() * least * (1.0 + GRID_ROUNDING);
            assert!(path.bound() == f64::INFINITY || path.cost() <= most, "{context}");
        }
        Err(SearchError::NoPath { .. }) => assert!(optimum.is_none(), "{context}"),
        Err(SearchError::CostLimit { .. }) => assert!(is_beyond_limit, "{context}"),
        Err(_) => panic!("{context}"),
    }
}

/// Checks a field's costs against the oracle's, and against a new field's. Those must be the same
/// to the last bit, as far as sums of steps are exact.
fn check_field(
    world: &World,
    costs: Vec<(Point, f64)>,
    new: Vec<(Point, f64)>,
    truth: impl Fn(Point) -> f64,
) {
    let exact_below = 1e6 * world.links.values().copied().fold(world.cheapest(), f64::min);
    let new = BTreeMap::from_iter(new);
    assert_eq!(costs.len(), new.len(), "{world}");
    for (cell, cost) in costs {
        let is_same = cost == new[&cell] || (cost > exact_below && close(cost, new[&cell]));
        assert!(is_same && close(cost, truth(cell)), "{cost} at {cell:?}\n{world}");
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_sliced_search_is_right_about_the_map_as_it_ends((world, mut random) in worlds(24)) {
        let start = world.likely_free(&mut random);
        let goals = Vec::from_iter((0..[1, 1, 1, 3, 12][random.usize(..5)]).map(|_| world.likely_free(&mut random)));
        prop_assume!(world.is_free(start) && world.is_free(goals[0]));
        let (ends, random) = ((start, &goals[..]), &mut random);
        let query = if goals.len() == 1 { Query::new(start, goals[0]) } else { Query::many([start], goals.clone()) };
        for weight in [1.0, 1.5] {
            check_live(world.clone(), random, ends, query.clone().astar(Heuristic::Diagonal, weight));
        }
        check_live(world.clone(), random, ends, query.clone().jps());
        check_live(world, random, ends, query);
    }
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn a_repaired_field_is_a_new_one((mut world, mut random) in worlds(40)) {
        let (mut grid, roots) = (world.grid(), [(); 2].map(|()| world.likely_free(&mut random)));
        let roots = &roots[..random.usize(1..=2)];
        prop_assume!(roots.iter().all(|&root| world.is_free(root)));
        let limit = random.choice(world.distances_to(roots).values()).copied().filter(|_| random.bool());
        let mut flow = FlowField::begin(&grid, roots.to_vec(), limit).unwrap();
        let mut range = DistanceField::new(&grid, roots.to_vec(), limit).unwrap();
        for _ in 0..8 {
            (0..[1, 1, 3, 20][random.usize(..4)]).for_each(|_| edit_sparing(&mut world, &mut grid, &mut random, roots));
            for _ in 0..random.usize(..30) {
                let budget = [1, 20, 200][random.usize(..3)];
                range.advance(&grid, budget).unwrap();
                let is_done = flow.advance(&grid, budget).unwrap().is_some();
                prop_assert_eq!(flow.cost(&grid, &roots[0]).is_ok(), is_done);
                edit_sparing(&mut world, &mut grid, &mut random, roots);
            }
            if random.bool() {
                flow.update(&grid).unwrap();
                range.update(&grid).unwrap();
            }
            while flow.advance(&grid, 99).unwrap().is_none() | range.advance(&grid, 99).unwrap().is_none() {}
            let (to, from) = (world.distances_to(roots), world.distances_from(roots));
            let new = FlowField::new(&grid, roots.to_vec(), limit).unwrap().costs(&grid).unwrap();
            check_field(&world, flow.costs(&grid).unwrap(), new, |cell| to[&cell]);
            let new = DistanceField::new(&grid, roots.to_vec(), limit).unwrap().costs(&grid).unwrap();
            check_field(&world, range.costs(&grid).unwrap(), new, |cell| from[&cell]);
            for cell in (0..8).map(|_| world.point(&mut random)) {
                flow.path(&grid, &cell).iter().chain(&range.path(&grid, &cell)).for_each(|path| world.check_walk(path));
            }
        }
    }

    #[test]
    fn a_hierarchy_that_caught_up_in_slices_is_a_new_one((mut world, mut random) in worlds(44), size in 2..14) {
        let mut grid = world.grid();
        let mut hierarchy = Hierarchy::build(&grid, size, |_| ()).unwrap();
        for _ in 0..30 {
            world.apply(&mut grid, world.edit(&mut random));
            let is_done = hierarchy.advance(&grid, [1, 100, 1000][random.usize(..3)]).is_some();
            prop_assert_eq!(hierarchy.find_path(&grid, (0, 0), (0, 0)) == Err(SearchError::Stale), !is_done);
        }
        while hierarchy.advance(&grid, 1).is_none() {}
        let new = Hierarchy::build(&grid, size, |_| ()).unwrap();
        for (start, goal) in (0..20).map(|_| (world.point(&mut random), world.point(&mut random))) {
            // A cluster that no edit has touched may have broken a tie another way.
            let [ours, fresh] = [&hierarchy, &new].map(|hierarchy| hierarchy.find_path(&grid, start, goal));
            ours.iter().for_each(|path| world.check_walk(path));
            prop_assert_eq!(ours.map(|path| path.cost()), fresh.map(|path| path.cost()));
        }
    }

    #[test]
    fn a_walker_who_asks_after_every_step_arrives((world, mut random) in worlds(60), size in 2..10) {
        // Where a step is lost in the rounding of a sum, even exact searches cannot tell it apart.
        let costs = || world.costs.iter().chain(world.links.values()).copied();
        prop_assume!(costs().fold(0.0, f64::max) <= 1e7 * costs().fold(f64::MAX, f64::min));
        let grid = world.grid();
        let hierarchy = Hierarchy::build(&grid, size, |_| ()).unwrap();
        for _ in 0..4 {
            let (start, goal) = (world.likely_free(&mut random), world.likely_free(&mut random));
            if grid.is_reachable(start, goal) {
                walk(&hierarchy, &grid, start, goal);
            }
        }
    }
}

#[track_caller]
fn walk(hierarchy: &Hierarchy, grid: &Grid, start: Point, goal: Point) {
    let (mut position, mut visited) = (start, BTreeSet::new());
    while position != goal {
        let is_new = visited.insert(position);
        assert!(is_new, "{start:?} to {goal:?} circles at {position:?}\n{}", World::of(grid));
        position = hierarchy.find_path(grid, position, goal).unwrap().nodes()[1];
    }
}

#[test]
fn a_walker_crosses_a_patchwork() {
    let cost = |(x, y): Point| {
        [0.5, 1.0, 3.0][((x / 13 * 7 + y / 11 * 13 + x / 13 * (y / 11)) % 3) as usize]
    };
    let grid = Grid::new(200, 200).unwrap().with_costs(cost).unwrap();
    walk(&Hierarchy::new(&grid), &grid, (171, 54), (143, 126));
}

#[test]
fn a_route_is_not_thrown_by_a_near_road_or_a_dear_corner() {
    let paired = |(x, y): Point| [1, 5].contains(&(x % 37)) || [1, 4].contains(&(y % 41));
    let winds = |along: i32, across: i32, period: f64| {
        let [a, b] = [along, along + 1].map(|at| (14.0 * (f64::from(at) / period).sin()) as i32);
        (a.min(b)..=a.max(b)).any(|offset| (across - offset).rem_euclid(45) == 0)
    };
    let winding = |(x, y): Point| winds(x, y, 7.0) || winds(y, x, 11.0);
    let cases: [(&dyn Fn(Point) -> bool, _, _, _); 2] =
        [(&paired, 3.0, (297, 242), (276, 370)), (&winding, 8.0, (223, 352), (237, 252))];
    for (is_road, dear, start, goal) in cases {
        let cost = |point| if is_road(point) { 1.0 } else { dear };
        let grid = Grid::new(400, 400).unwrap().with_costs(cost).unwrap();
        let route = Hierarchy::new(&grid).find_path(&grid, start, goal).unwrap();
        assert!(route.cost() <= 1.02 * dijkstra(&grid, start, goal).unwrap().cost());
    }
}

#[test]
fn a_first_step_the_wrong_way_is_taken_back() {
    let walls = [(2, 29), (3, 30), (7, 30), (4, 31), (8, 31)];
    let mut pocket =
        Grid::from_fn(50, 140, |p| walls.contains(&p)).unwrap().with_moves(Moves::Four);
    [(1, 27), (1, 28), (2, 28), (3, 28)].into_iter().for_each(|p| pocket.set_cost(p, 3.0).unwrap());
    let mut linked = Grid::new(128, 128).unwrap();
    linked.set_link((39, 34), (94, 88), Some(1.0)).unwrap();
    for (grid, start, goal) in [(pocket, (5, 31), (2, 94)), (linked, (64, 57), (103, 88))] {
        let (hierarchy, optimum) = (Hierarchy::new(&grid), World::of(&grid).optimum(start, goal));
        let cost = hierarchy.find_path(&grid, start, goal).unwrap().cost();
        assert!(cost <= 1.05 * optimum.unwrap(), "{cost} against {optimum:?}");
        walk(&hierarchy, &grid, start, goal);
    }
}

#[test]
fn each_of_two_thin_roads_has_its_transitions() {
    let is_road = |(_, y): Point| y == 1 || y == 5;
    for dear in [6.0, 100.0] {
        let cost = |point| if is_road(point) { 1.0 } else { dear };
        let grid = Grid::new(160, 8).unwrap().with_costs(cost).unwrap();
        let hierarchy = Hierarchy::new(&grid);
        for (start, goal) in [((0, 1), (159, 0)), ((0, 1), (159, 1)), ((0, 5), (159, 5))] {
            let optimum = World::of(&grid).optimum(start, goal).unwrap();
            assert_close(hierarchy.find_path(&grid, start, goal).unwrap().cost(), optimum);
        }
    }
}

#[test]
fn a_diagonal_road_is_followed_past_the_corners_of_clusters() {
    for offset in [0, 5] {
        let cost = |(x, y): Point| if x == y + offset { 1.0 } else { 6.0 };
        let grid = Grid::new(200, 200).unwrap().with_costs(cost).unwrap();
        let path =
            Hierarchy::new(&grid).find_path(&grid, (offset, 0), (190 + offset, 190)).unwrap();
        assert_close(path.cost(), 190.0 * std::f64::consts::SQRT_2);
    }
}

#[test]
fn more_entrances_never_rebuild_the_whole_hierarchy() {
    let mut grid = Grid::new(320, 320).unwrap();
    let mut hierarchy = Hierarchy::new(&grid);
    for y in (1..64).step_by(2) {
        (26..=37).for_each(|x| grid.set_blocked((x, y), true).unwrap());
        assert!(hierarchy.update(&grid) <= 6);
    }
}

#[test]
fn a_route_outlives_edits_that_do_not_touch_it() {
    let mut grid = Grid::from_fn(300, 100, |(x, y)| x == 150 && y < 90).unwrap();
    let mut route = Hierarchy::new(&grid).route(&grid, (0, 0), (299, 0)).unwrap();
    route.next_leg(&grid).unwrap();
    grid.set_blocked((0, 0), true).unwrap();
    grid.set_cost((160, 5), 9.0).unwrap();
    let (world, mut rest, mut walker) = (World::of(&grid), Vec::new(), route.clone());
    while let Some(leg) = walker.next_leg(&grid).unwrap() {
        assert!(leg.windows(2).all(|step| world.step(step[0], step[1]).is_some()));
        rest.extend(leg);
    }
    assert_eq!(rest.last(), Some(&(299, 0)));
    (90..100).for_each(|y| grid.set_blocked((150, y), true).unwrap());
    assert_eq!(route.next_leg(&grid), Err(SearchError::Stale));
}

#[test]
fn edits_that_a_search_has_not_reached_leave_its_very_result() {
    let mut grid = Grid::from_fn(100, 100, |(x, y)| x == 50 && y < 40).unwrap();
    let query = Query::new((0, 0), (99, 0)).astar(Heuristic::Diagonal, 1.0);
    let mut search = Searcher::new().begin(query.clone());
    assert_eq!(search.advance(&grid, 20), Ok(None));
    grid.set_blocked((50, 40), true).unwrap();
    assert_eq!(search.advance(&grid, usize::MAX).unwrap(), Searcher::new().run(&grid, &query).ok());
}

#[test]
fn a_search_takes_a_short_cut_that_opens_behind_it() {
    let mut grid = Grid::from_fn(100, 100, |(x, y)| x == 50 && y < 90).unwrap();
    let mut search =
        Searcher::new().begin(Query::new((0, 0), (99, 0)).astar(Heuristic::Diagonal, 1.0));
    assert_eq!(search.advance(&grid, 2000), Ok(None));
    grid.set_blocked((50, 0), false).unwrap();
    let path = search.advance(&grid, usize::MAX).unwrap().unwrap();
    assert_eq!((path.cost(), path.bound()), (99.0, 1.0));
}

#[test]
fn an_edit_outside_a_field_is_no_work_and_one_inside_is_little() {
    let mut grid = Grid::new(300, 300).unwrap();
    let mut range = DistanceField::new(&grid, [(20, 20)], Some(20.0)).unwrap();
    let mut flow = FlowField::new(&grid, [(20, 20)], None).unwrap();
    grid.set_blocked((200, 290), true).unwrap();
    assert_eq!(range.advance(&grid, 0), Ok(Some(0)));
    assert!(flow.advance(&grid, 1000).unwrap().is_some());

    grid.set_blocked((20, 20), true).unwrap();
    assert!(matches!(flow.update(&grid), Err(SearchError::Blocked { .. })));
    assert_eq!(flow.cost(&grid, &(21, 20)), Err(SearchError::Stale));
    grid.set_blocked((20, 20), false).unwrap();
    flow.update(&grid).unwrap();
    assert_eq!(flow.cost(&grid, &(21, 20)), Ok(Some(1.0)));
}

#[test]
fn live_searches_on_a_large_digraph_are_small_and_right() {
    let steps = |n: u32| [(n, (n + 1) % 200_000, 3), (n, (n + 450) % 200_000, 4 + n % 3)];
    let graph = Digraph::from_edges((0..200_000).flat_map(steps)).unwrap();
    let mut searches = Vec::new();
    let memory = allocation_counter::measure(|| {
        for start in (0..100).map(|n| n * 1999) {
            let mut search = Searcher::new().begin(Query::new(start, (start + 9020) % 200_000));
            assert_eq!(search.advance(&graph, 200), Ok(None));
            searches.push(search);
        }
    });
    assert!(memory.bytes_max < 100 * 100_000, "{}", memory.bytes_max);

    let mut searcher = searches.swap_remove(0).into_searcher();
    searches.clear();
    for (start, goal) in [(0, 150_000), (7, 2000), (1000, 30_000), (199_000, 9000), (3, 4000)] {
        let mut search = searcher.begin(Query::new(start, goal));
        while search.advance(&graph, 300).unwrap().is_none() {}
        assert_eq!(search.advance(&graph, 0).unwrap(), dijkstra(&graph, start, goal).ok().as_ref());
        searcher = search.into_searcher();
    }
}

#[test]
fn live_searches_on_a_huge_grid_are_small_and_build_no_tables() {
    let grid = Grid::from_fn(4096, 4096, |(x, y)| x == 2000 && y < 4000).unwrap();
    let mut searches = Vec::new();
    let memory = allocation_counter::measure(|| {
        for y in 0..500 {
            let mut search = Searcher::new().begin(Query::new((1900, y), (2100, y)).fastest());
            assert_eq!(search.advance(&grid, 200), Ok(None));
            searches.push(search);
        }
    });
    assert!(memory.bytes_max < 500 * 200_000, "{}", memory.bytes_max);
}

#[test]
fn a_search_that_outgrows_its_pages_loses_nothing() {
    let grid = Grid::from_fn(1100, 1000, |(x, y)| x == 300 && y < 400).unwrap();
    let first = astar(&grid, (0, 0), (600, 0), Heuristic::Diagonal, 1.0).unwrap();
    assert!(first.expanded() > 100_000);
    assert_eq!(astar(&grid, (0, 0), (600, 0), Heuristic::Diagonal, 1.0), Ok(first));
}
