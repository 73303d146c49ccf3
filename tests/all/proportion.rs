//! Work stays in proportion to the job. It is counted, and never timed.

use std::cell::Cell;
use std::f64::consts::SQRT_2;

use allocation_counter::measure;
use fastrand::Rng;
use proptest::prelude::*;
use starpath::algorithm::Algorithm;
use starpath::smooth::{SmoothError, laplacian};
use starpath::*;

use crate::nets::{Kind, Net, Thousandths, for_every_kind};
use crate::oracle::{Edit, World, assert_close};
use crate::random::{seeded, worlds};

/// How many times over a search may expand a graph's nodes, if its heuristic is consistent.
const SMALL_MULTIPLE: usize = 4;

/// What "tens of expansions" allows.
const TENS: usize = 150;

fn blind<C: Cost>(_: &u32, _: &u32) -> C {
    C::ZERO
}

fn octile(a: &Point, b: &Point) -> f64 {
    let (dx, dy) = (f64::from((a.0 - b.0).abs()), f64::from((a.1 - b.1).abs()));
    dx.max(dy) + (SQRT_2 - 1.0) * dx.min(dy)
}

/// The expansions behind a result, which must be a path or say that none is in range.
#[track_caller]
fn expanded<N, C: Cost>(found: Result<Path<N, C>, SearchError>) -> usize {
    use SearchError::*;
    match found {
        Ok(path) => path.expanded(),
        Err(NoPath { expanded } | CostLimit { expanded } | ExpansionLimit { expanded }) => expanded,
        Err(error) => panic!("{error}"),
    }
}

fn cross_a_free_mesh<C: Kind>() {
    let (goal, paid) = (128 * 128, C::of(1.0));
    let net = Net::mesh(128, || C::ZERO).with(&[(goal - 1, goal, paid)]);
    let plans: [&dyn Fn() -> Result<_, _>; 4] = [
        &|| LpaStar::new(&net, 0, goal, blind)?.plan(&net),
        &|| DStarLite::new(&Reversed(&net), 0, blind)?.plan(&Reversed(&net), goal),
        &|| astar(&net, 0, goal, blind, 1.0),
        &|| dijkstra(&net, 0, goal),
    ];
    for plan in plans {
        let path = net.within(20 * net.size(), plan).0.unwrap();
        assert_eq!(path.cost(), paid);
        assert!(path.expanded() <= 2 * net.count() as usize, "{}", path.expanded());
    }
}

#[test]
fn a_first_plan_over_free_edges_is_one_search() {
    cross_a_free_mesh::<u32>();
    cross_a_free_mesh::<f32>();
    cross_a_free_mesh::<Thousandths>();
}

#[test]
fn a_first_plan_is_one_search_where_sums_swallow_steps() {
    for (side, [cheap, dear]) in [(90, [1e-12, 1e6]), (90, [0.1, 1e15]), (320, [1.0, 1e15])] {
        let cost = |(x, _): Point| if (20..side - 20).contains(&x) { cheap } else { dear };
        let grid = Grid::new(side, side).unwrap().with_costs(cost).unwrap();
        let (start, goal, heuristic) = ((0, 0), (side - 1, side - 1), Heuristic::Diagonal);
        let optimum = World::of(&grid).optimum(start, goal).unwrap();
        for found in [
            DStarLite::new(&grid, goal, heuristic).unwrap().plan(&grid, start),
            LpaStar::new(&grid, start, goal, heuristic).unwrap().plan(&grid),
            astar(&grid, start, goal, heuristic, 1.0),
            find_path(&grid, start, goal),
        ] {
            let path = found.unwrap();
            assert_close(path.cost(), optimum);
            assert!(path.expanded() <= (2 * side * side) as usize, "{side}: {}", path.expanded());
        }
    }
}

/// Rough ground, with a wall just short of the goal that is open only at the far side of the map.
fn long_wall() -> (Grid, Query<Point>) {
    let mut random = Rng::with_seed(1);
    let grid = Grid::from_fn(316, 316, |(x, y)| x == 313 && y > 0).unwrap();
    (grid.with_costs(|_| random.u8(1..=3).into()).unwrap(), Query::new((0, 315), (315, 315)))
}

#[track_caller]
fn assert_unhindered_by_a_generous_limit(grid: &Grid, query: Query<Point, impl Algorithm<Grid>>) {
    let free = Searcher::new().max_expansions(200_000).run(grid, &query).unwrap().expanded();
    let mut searcher = Searcher::new().max_cost(1e9).max_expansions(free + free / 4);
    assert_eq!(searcher.run(grid, &query).err(), None, "{free} without the limit");
}

#[test]
fn a_limit_that_cuts_nothing_off_adds_no_work() {
    let (grid, query) = long_wall();
    assert_unhindered_by_a_generous_limit(&grid, query.clone().greedy(Heuristic::Diagonal));
    assert_unhindered_by_a_generous_limit(&grid, query.clone().greedy(octile));
    assert_unhindered_by_a_generous_limit(&grid, query.clone().astar(Heuristic::Diagonal, 5.0));
    assert_unhindered_by_a_generous_limit(&grid, query.astar(Heuristic::Manhattan, 3.0));
}

#[test]
fn a_weight_on_a_consistent_closure_adds_no_work() {
    let (rough, query) = long_wall();
    for grid in [rough.clone().with_costs(|_| 1.0).unwrap(), rough] {
        let exact = Searcher::new().run(&grid, &query.clone().astar(octile, 1.0)).unwrap().clone();
        let mut searcher = Searcher::new().max_expansions(exact.expanded() * 5 / 4);
        for weight in [3.0, 1.5, 20.0] {
            let found = searcher.run(&grid, &query.clone().astar(octile, weight));
            assert!(found.unwrap().cost() <= weight * exact.cost());
        }
    }
}

#[test]
fn the_closest_approach_to_a_nearby_wall_is_a_short_search() {
    let (start, wall) = ((500, 500), (505, 500));
    for moves in [Moves::Eight, Moves::Four] {
        let grid = Grid::from_fn(1024, 1024, |point| point == wall).unwrap().with_moves(moves);
        let view = GridView::with_floor(&grid, 1.0, |_, cost| Some(cost));
        let (mut searcher, query) =
            (Searcher::new().closest_approach(true), Query::new(start, wall));
        for (name, found) in [
            ("astar", searcher.astar(&grid, start, wall, Heuristic::Diagonal, 1.0).cloned()),
            ("weight 2", searcher.astar(&grid, start, wall, Heuristic::Euclidean, 2.0).cloned()),
            ("view", searcher.astar(&view, start, wall, Heuristic::Diagonal, 1.0).cloned()),
            ("greedy", searcher.run(&grid, &query.clone().greedy(Heuristic::Diagonal)).cloned()),
            ("jps", searcher.run(&grid, &query.clone().jps()).cloned()),
            ("dijkstra", searcher.run(&grid, &query).cloned()),
        ] {
            let path = found.unwrap();
            assert_eq!((path.nodes().last(), path.cost()), (Some(&(504, 500)), 4.0), "{name}");
            assert!(path.is_partial() && path.expanded() <= TENS, "{name}: {}", path.expanded());
        }
    }
}

fn dear_goal(cost: f64) -> (Grid, Point, Point) {
    let mut grid = Grid::new(1024, 1024).unwrap();
    grid.set_cost((505, 500), cost).unwrap();
    (grid, (500, 500), (505, 500))
}

#[test]
fn a_nearby_dear_goal_is_a_short_search() {
    for cost in [1000.0, 50.0, 1e6] {
        let (grid, start, goal) = dear_goal(cost);
        for (name, found) in [
            ("astar", astar(&grid, start, goal, Heuristic::Diagonal, 1.0)),
            ("Euclidean", astar(&grid, start, goal, Heuristic::Euclidean, 1.0)),
            ("weight 1.5", astar(&grid, start, goal, Heuristic::Diagonal, 1.5)),
            ("jps", jps(&grid, start, goal)),
            ("find_path", find_path(&grid, start, goal)),
        ] {
            let path = found.unwrap();
            assert_eq!(path.cost(), 4.0 + cost, "{name}");
            assert!(path.expanded() <= TENS, "{name} at {cost}: {}", path.expanded());
        }
    }
}

#[test]
fn a_nearby_dear_goal_is_a_short_search_at_any_angle() {
    for cost in [1000.0, 50.0, 1e6] {
        let (grid, start, goal) = dear_goal(cost);
        let path = theta_star(&grid, start, goal).unwrap();
        assert_close(path.cost(), 4.5 + cost / 2.0);
        assert!(path.expanded() <= TENS, "at {cost}: {}", path.expanded());
    }
}

#[test]
fn a_nearby_dear_goal_is_a_short_plan() {
    let (grid, start, goal) = dear_goal(1000.0);
    let view = GridView::with_floor(&grid, 1.0, |_, cost| Some(cost));
    let heuristic = Heuristic::Diagonal;
    let paths = [
        LpaStar::new(&grid, start, goal, heuristic).unwrap().plan(&grid).unwrap(),
        DStarLite::new(&grid, goal, heuristic).unwrap().plan(&grid, start).unwrap(),
        astar(&view, start, goal, heuristic, 1.0).unwrap(),
    ];
    assert_eq!(paths.each_ref().map(Path::cost), [1004.0; 3]);
    let counts = paths.each_ref().map(Path::expanded);
    assert!(counts.iter().all(|&count| count <= TENS), "{counts:?}");
}

#[test]
fn the_closest_approach_to_thousands_of_goals_is_the_cheapest_of_the_closest() {
    let grid = Grid::from_fn(316, 316, |(x, _)| x == 290).unwrap();
    let goals = (296..316).flat_map(|x| (16..316).map(move |y| (x, y)));
    let query = Query::many([(0, 0)], goals).astar(Heuristic::Diagonal, 1.0);
    let path = Searcher::new().closest_approach(true).run(&grid, &query).unwrap().clone();
    assert_eq!((path.nodes().last(), path.is_partial()), (Some(&(289, 16)), true));
    assert_close(path.cost(), 273.0 + 16.0 * SQRT_2);
    assert!(path.expanded() <= 316 * 316, "{}", path.expanded());
}

fn steer_past_a_tiny_edge<C: Kind>(tiny: f64) {
    let mut random = Rng::with_seed(2);
    let plain = Net::mesh(60, || C::of(f64::from(100 + 10 * random.u8(..10))));
    let pairs = [(0, 3599), (59, 3540), (1800, 1859), (700, 2900)];
    let [without, with] = [plain.with(&[]), plain.with(&[(1, 2, C::of(tiny))])].map(|net| {
        let landmarks = Landmarks::new(&net).unwrap();
        let search = |(start, goal)| {
            let found = astar(&net, start, goal, &landmarks, 1.0);
            net.check("landmarks", &found, (start, goal), net.optimum(start, goal));
            expanded(found)
        };
        pairs.into_iter().map(search).sum::<usize>()
    });
    assert!(with <= 2 * without && without < 3600, "{with} with {tiny}, and {without} without");
}

#[test]
fn one_tiny_edge_does_not_blind_landmarks() {
    steer_past_a_tiny_edge::<f32>(0.01);
    steer_past_a_tiny_edge::<f32>(1e-20);
    steer_past_a_tiny_edge::<f64>(1e-6);
    steer_past_a_tiny_edge::<Thousandths>(1.0);
}

#[test]
fn one_very_cheap_cell_does_not_blind_landmarks() {
    let mut grid = Grid::from_fn(80, 80, |(x, y)| x == 40 && y < 75).unwrap();
    let [without, with] = [1.0, 1e-9].map(|cost| {
        grid.set_cost((0, 79), cost).unwrap();
        expanded(astar(&grid, (20, 0), (60, 0), Landmarks::new(&grid).unwrap(), 1.0))
    });
    // The cell also weakens the grid's own estimate, which landmarks build on.
    assert!(with <= 80 * 80 / 3, "{with} with the cell, and {without} without");
}

/// Makes one edge of a long chain dearer, and has each planner repair its plan.
fn repair_a_chain<C: Kind>(place: u32) {
    const LAST: u32 = 29_999;
    let chain = |cost: f64| {
        let edges = (0..LAST).map(|n| (n, n + 1, C::of(if n == place { cost } else { 1.0 })));
        Net::new(LAST + 1, edges.collect())
    };
    let (old, new, gap) = (chain(1.0), chain(5.0), |a: &u32, b: &u32| C::of(a.abs_diff(*b).into()));
    let mut dstar = DStarLite::new(&old, LAST, gap).unwrap();
    let mut lpa = LpaStar::new(&old, 0, LAST, gap).unwrap();
    assert!(dstar.plan(&old, 0).is_ok() && lpa.plan(&old).is_ok());
    dstar.edge_changed(place, place + 1);
    lpa.edge_changed(place, place + 1);
    let allowance = 20 * new.size();
    for (found, _) in
        [new.within(allowance, || dstar.plan(&new, 0)), new.within(allowance, || lpa.plan(&new))]
    {
        assert_eq!(found.unwrap().cost(), C::of(f64::from(LAST + 4)));
    }
}

#[test]
fn a_repair_along_a_chain_is_linear_in_every_kind_of_cost() {
    for place in [10, 15_000, 29_990] {
        repair_a_chain::<f64>(place);
        repair_a_chain::<u32>(place);
        repair_a_chain::<f32>(place);
        repair_a_chain::<Thousandths>(place);
    }
}

#[test]
fn a_repair_at_a_node_of_high_degree_takes_about_a_first_plan() {
    // From 0 to 1, over any of 30,000 nodes to 2, and on to 3. The first edge becomes dearer.
    for spread in [0, 1] {
        let fan = |first: u32| {
            let ribs = (4..30_004).flat_map(|n| [(1, n, 1 + spread * n), (n, 2, 40_000)]);
            Net::new(30_004, ribs.chain([(0, 1, first), (2, 3, 1)]).collect())
        };
        let (old, new) = (fan(1), fan(100_000));
        let mut lpa = LpaStar::new(&old, 0, 3, blind).unwrap();
        let mut dstar = DStarLite::new(&Reversed(&old), 0, blind).unwrap();
        let (_, first_plan) = old.within(20 * old.size(), || lpa.plan(&old).unwrap());
        old.within(20 * old.size(), || dstar.plan(&Reversed(&old), 3).unwrap());
        lpa.edge_changed(0, 1);
        dstar.edge_changed(1, 0);
        for (found, _) in [
            new.within(10 * first_plan, || lpa.plan(&new)),
            new.within(10 * first_plan, || dstar.plan(&Reversed(&new), 3)),
        ] {
            assert_eq!(found.unwrap().cost(), 140_002 + 4 * spread);
        }
    }
}

/// The memory of the labels of a mesh whose costs form a pattern, so that many paths tie.
fn label_a_mesh<C: Kind>(side: u32, pattern: fn(u32, u32) -> u32, unit: f64) -> usize {
    let price = |(from, to, _): (u32, u32, C)| {
        let first = from.min(to);
        (from, to, C::of(f64::from(pattern(first % side, first / side)) * unit))
    };
    let net =
        Net::new(side * side, Net::mesh(side, || C::ZERO).edges.into_iter().map(price).collect());
    let labels = HubLabels::new(&net).unwrap();
    let (start, optima) = (side + 1, net.distances_from(side + 1));
    for goal in (0..net.count()).step_by(37) {
        let found = labels.find_path(&net, start, goal);
        net.check("labels", &found, (start, goal), Some(optima[&goal]));
    }
    labels.memory()
}

fn assert_labels_ignore_the_unit<C: Kind>(side: u32, pattern: fn(u32, u32) -> u32) {
    let [whole, scaled] = [1.0, 0.013].map(|unit| label_a_mesh::<C>(side, pattern, unit));
    assert!(scaled <= whole * 3 / 2, "{scaled} bytes against {whole}");
}

#[test]
fn labels_in_f64_are_no_larger_for_a_change_of_unit() {
    assert_labels_ignore_the_unit::<f64>(50, |x, y| 1 + (x + y) % 3);
    assert_labels_ignore_the_unit::<f64>(100, |x, y| 1 + (x * 7 + y * 13) % 10);
}

#[test]
fn labels_in_f32_are_no_larger_for_a_change_of_unit() {
    assert_labels_ignore_the_unit::<f32>(50, |x, y| 1 + (x * 7 + y * 13) % 10);
}

#[test]
fn a_few_high_indices_take_no_more_memory_than_low_ones() {
    let indices: [fn(u32) -> Option<usize>; 3] = [
        |n| Some(if n % 50 == 49 { (1 << 28) - 1 - n } else { n } as usize),
        |n| Some(if n < 4 { (1 << 28) - 1 - n } else { n } as usize),
        |n| Some(if n % 50 == 9 { (1 << 24) + n } else { n } as usize),
    ];
    for index in indices {
        let mut net = Net::undirected(200, (1..200).map(|n| (n - 1, n, 1_u32)).collect());
        net.index = index;
        let engines: [(_, &dyn Fn() -> Result<_, _>); 8] = [
            ("dijkstra", &|| dijkstra(&net, 0, 199)),
            ("bfs", &|| bfs(&net, 0, 199)),
            ("distance field", &|| DistanceField::new(&net, [0], None)?.path(&net, &199)),
            ("flow field", &|| FlowField::new(&net, [199], None)?.path(&net, &0)),
            ("LPA*", &|| LpaStar::new(&net, 0, 199, blind)?.plan(&net)),
            ("D* Lite", &|| DStarLite::new(&net, 199, blind)?.plan(&net, 0)),
            ("landmarks", &|| astar(&net, 0, 199, &Landmarks::new(&net)?, 1.0)),
            ("labels", &|| HubLabels::new(&net)?.find_path(&net, 0, 199)),
        ];
        for (name, engine) in engines {
            let peak = measure(|| assert_eq!(engine().unwrap().cost(), 199)).bytes_max;
            assert!(peak < 1_000_000, "{name}: {peak} bytes");
        }
    }
}

#[test]
#[ignore = "takes several seconds and gigabytes"]
fn exploring_an_endless_graph_is_refused() {
    let count = |counter: &Cell<usize>, most: usize| {
        assert!(counter.replace(counter.get() + 1) <= most, "still going after {most}");
    };
    let (nodes, edges) = (Cell::new(0), Cell::new(0));
    let lattice = FnGraph::new(|&(x, y): &Point| {
        count(&nodes, 1 << 24);
        [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)].map(|next| (next, 1_u32))
    });
    assert!(matches!(Digraph::explore(&lattice, [(0, 0)]), Err(GraphError::TooLarge)));
    let loops =
        FnGraph::new(|_: &u8| std::iter::repeat((0, 1_u32)).inspect(|_| count(&edges, 1 << 27)));
    assert!(matches!(Digraph::explore(&loops, [0]), Err(GraphError::TooLarge)));
}

#[test]
fn laplacian_counts_the_cells_between_its_points() {
    for (width, height) in [(32_767, 1), (1, 32_767)] {
        let grid = Grid::new(width, height).unwrap();
        let points = [(0, 0), (width / 2, height / 2), (width - 1, height - 1)];
        assert_eq!(laplacian(&grid, &points, 16_383.0, 3).unwrap().len(), 3);
        // The first is just too many, so that it ends even if it is let through.
        for rounds in [3100, 100_000_000 / 3] {
            let found = laplacian(&grid, &points, 16_383.0, rounds);
            assert!(matches!(found, Err(SmoothError::BadSetting { .. })), "{rounds}: {found:?}");
        }
    }
}

/// A searcher that stops just past `most`. Its limit on cost is none, generous or tight.
fn capped<N: Clone + Eq + std::hash::Hash, C: Kind>(
    random: &mut Rng,
    optimum: f64,
    most: usize,
) -> Searcher<N, C> {
    let searcher = Searcher::new().max_expansions(most + 1).closest_approach(random.u8(..4) == 0);
    match [0.9, 1.001, 1.3, 100.0].get(random.usize(..6)) {
        Some(share) => searcher.max_cost(C::of(optimum * share)),
        None => searcher,
    }
}

const WEIGHTS: [f64; 6] = [1.0, 1.01, 1.1, 1.5, 3.0, 1000.0];

fn expansions_are_linear_on_a_graph<C: Kind>(size: u32, random: &mut Rng) {
    let mut net = Net::<C>::random(random, size);
    let (start, goal) = (net.node(random), net.node(random));
    let (optimum, most) = (net.optimum(start, goal), SMALL_MULTIPLE * net.count() as usize);
    let landmarks = Landmarks::build(&net, random.usize(1..4), |_| ()).unwrap();
    // Least costs from one node differ by no more than the cost between, in either direction.
    let relaxed = Net::undirected(net.count(), net.relaxed(random).edges);
    let heights = relaxed.distances_from([start, goal][random.usize(..2)]);
    let heights = Vec::from_iter((0..net.count()).map(|node| *heights.get(&node).unwrap_or(&0.0)));
    let smooth = |a: &u32, b: &u32| C::of((heights[*a as usize] - heights[*b as usize]).abs());

    // Where rounding hides an edge, a closure is consistent only on paper, and A* may reopen nodes.
    let blur =
        heights.iter().chain(&optimum).fold(0.0, |most, &cost| cost.max(most)) * net.rounding();
    let is_sharp = net.edges.iter().all(|edge| edge.2 == C::ZERO || edge.2.units() > blur);

    for weight in WEIGHTS {
        let mut searcher = capped::<_, C>(random, optimum.unwrap_or(1e4), most);
        let counts = [
            match is_sharp {
                true => expanded(searcher.astar(&net, start, goal, smooth, weight).cloned()),
                false => {
                    expanded(searcher.astar(&net, start, goal, Consistent(smooth), weight).cloned())
                }
            },
            expanded(searcher.astar(&net, start, goal, &landmarks, weight).cloned()),
            expanded(searcher.run(&net, &Query::new(start, goal).greedy(smooth)).cloned()),
        ];
        assert!(counts.iter().all(|&count| count <= most), "{counts:?} at {weight}, {searcher:?}");
    }
    let smooth = |a: &u32, b: &u32| if is_sharp { smooth(a, b) } else { C::ZERO };
    let mut lpa = LpaStar::new(&net, start, goal, smooth).unwrap();
    let mut dstar = DStarLite::new(&net, goal, smooth).unwrap();
    for _ in 0..4 {
        let plans = || [lpa.plan(&net), dstar.plan(&net, start)];
        let (found, _) = net.within(100 * net.size(), plans);
        let counts = found.clone().map(expanded);
        assert!(counts.iter().all(|&count| count <= most + 64), "{counts:?} of {}", net.count());
        // An edge of the path goes, which leaves the heuristic consistent.
        let [Ok(path), _] = found else { break };
        let Some(pair) = random.choice(path.nodes().windows(2)) else { break };
        net = Net::new(
            net.count(),
            net.edges.iter().filter(|e| [e.0, e.1] != pair).copied().collect(),
        );
        lpa.edge_changed(pair[0], pair[1]);
        dstar.edge_changed(pair[0], pair[1]);
    }
}

for_every_kind!(expansions_are_linear_on_a_graph, cases = 60, size = 1600);

#[test]
fn a_closure_of_true_lengths_crosses_open_ground_in_a_line() {
    let (grid, goal) = (Grid::new(600, 300).unwrap(), (599, 250));
    let plain = astar(&grid, (0, 0), goal, octile, 1.0).unwrap();
    let trusted = astar(&grid, (0, 0), goal, Consistent(octile), 1.0).unwrap();
    for path in [plain, trusted] {
        assert_close(path.cost(), octile(&(0, 0), &goal));
        assert!(path.expanded() < 1200, "{}", path.expanded());
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn expansions_are_linear_on_a_grid((mut world, mut random) in worlds(90)) {
        let (mut grid, start, goal) = (world.grid(), world.likely_free(&mut random), world.likely_free(&mut random));
        prop_assume!(world.is_free(start) && world.is_free(goal));
        let (most, cheapest) = (SMALL_MULTIPLE * world.walls.len(), world.cheapest_rate());
        let costs = world.distances_from(&[start]);
        let landmarks = Landmarks::build(&grid, 2, |_| ()).unwrap();
        let closure = |a: &Point, b: &Point| octile(a, b) * cheapest;
        for weight in WEIGHTS {
            use Heuristic::*;
            let heuristic = [Diagonal, Euclidean, Chebyshev, Manhattan][random.usize(..4)];
            let mut searcher = capped(&mut random, *costs.get(&goal).unwrap_or(&1e4), most);
            let query = Query::new(start, goal);
            let counts = [
                expanded(searcher.astar(&grid, start, goal, heuristic, weight).cloned()),
                expanded(searcher.astar(&grid, start, goal, closure, weight).cloned()),
                expanded(searcher.astar(&grid, start, goal, &landmarks, weight).cloned()),
                expanded(searcher.run(&grid, &query.clone().greedy(heuristic)).cloned()),
                expanded(searcher.run(&grid, &query.jps()).cloned()),
            ];
            prop_assert!(counts.iter().all(|&count| count <= most), "{counts:?}: {heuristic:?} at {weight}, {searcher:?}");
        }
        let mut lpa = LpaStar::new(&grid, start, goal, Heuristic::Diagonal).unwrap();
        let mut dstar = DStarLite::new(&grid, goal, Heuristic::Diagonal).unwrap();
        for _ in 0..4 {
            let found = [lpa.plan(&grid), dstar.plan(&grid, start)];
            let counts = found.clone().map(expanded);
            prop_assert!(counts.iter().all(|&count| count <= most + 64), "planners: {counts:?} against {most}");
            let [Ok(path), _] = found else { break };
            let inner = path.nodes().get(1..path.nodes().len() - 1).unwrap_or_default();
            let Some(&cell) = random.choice(inner) else { break };
            world.apply(&mut grid, Edit::Block(cell, true));
        }
    }
}
