//! Small inputs on which it is easy to be wrong, each with the right answer.

use starpath::Moves::*;
use starpath::*;

use crate::engines;
use crate::grid_cases::check_every_engine;
use crate::nets::{Kind, Net, Thousandths, check_exact_engines};
use crate::oracle::{RULES, World, assert_close};
use crate::random::STARK;

const LEDGE: &str = "#..../.#..9/9....";
const SHAFT: &str = ".#..../9#..../9#..../...##./#...../.###../....../....../9.....";

/// The map with `.` at the first cost and `9` at the second.
fn stark(text: &str, moves: Moves, [cheap, dear]: [f64; 2]) -> Grid {
    let drawn: Grid = text.parse().unwrap();
    let cost = |point| if drawn.cost_at(point) == Some(9.0) { dear } else { cheap };
    drawn.clone().with_moves(moves).with_costs(cost).unwrap()
}

/// Tries the engines for grids, and hub labels too.
#[track_caller]
fn check_with_labels(grid: &Grid, ends: (Point, Point), optimum: Option<f64>) {
    check_every_engine(grid, ends, optimum);
    let found = HubLabels::new(grid).unwrap().find_path(grid, ends.0, ends.1);
    World::of(grid).check("labels", &found, ends, optimum);
}

#[test]
fn a_dear_cell_that_can_be_avoided_is_not_paid_for() {
    check_with_labels(&stark(LEDGE, Four, [0.1, 1e6]), ((0, 1), (4, 0)), Some(1_000_000.6));
}

#[test]
fn a_path_is_not_lost_beyond_dear_cells() {
    let optimum = 2e7 + 3.0 + 5.0 * std::f64::consts::SQRT_2;
    check_with_labels(&stark(SHAFT, EightCutCorners, [1.0, 1e7]), ((0, 0), (0, 7)), Some(optimum));
}

#[test]
fn every_contrast_is_exact_under_every_rule() {
    for (text, ends) in [(LEDGE, ((0, 1), (4, 0))), (SHAFT, ((0, 0), (0, 7)))] {
        for grid in STARK.iter().flat_map(|&costs| RULES.map(|moves| stark(text, moves, costs))) {
            for (start, goal) in [ends, (ends.1, ends.0)] {
                check_with_labels(&grid, (start, goal), World::of(&grid).optimum(start, goal));
            }
        }
    }
}

#[test]
fn a_mild_contrast_is_exact_at_the_end_of_a_long_dear_road() {
    for (moves, length) in RULES.into_iter().flat_map(|moves| [(moves, 450), (moves, 1700)]) {
        // The road runs down the first column, into the top of the shaft.
        let text = "9#####/".repeat(length) + SHAFT;
        let grid = stark(&text, moves, [1.0, 1e4]);
        let (world, top) = (World::of(&grid), length as i32);
        let optima = world.distances_from(&[(0, 0)]);
        for goal in world.points().filter(|point| point.1 >= top) {
            for (name, found) in
                [("jps", jps(&grid, (0, 0), goal)), ("find_path", find_path(&grid, (0, 0), goal))]
            {
                world.check(name, &found, ((0, 0), goal), optima.get(&goal).copied());
            }
        }
        engines::check_all(&world, &grid, ((0, 0), (0, top + 7)), Some(optima[&(0, top + 7)]));
    }
}

type View<'a> = GridView<'a, fn(Point, f64) -> Option<f64>>;

fn pond() -> Grid {
    ".3./.3./...".parse().unwrap()
}

/// Pairs of views of one type, made in each of the two ways.
fn frogs_and_carts(grid: &Grid) -> [[View<'_>; 2]; 2] {
    let agents: [fn(Point, f64) -> Option<f64>; 2] = [
        |_, cost| Some(if cost == 3.0 { 0.5 } else { cost }),
        |_, cost| (cost < 3.0).then_some(cost),
    ];
    [
        agents.map(|agent| GridView::new(grid, agent).unwrap()),
        agents.map(|agent| GridView::with_floor(grid, 0.5, agent)),
    ]
}

#[test]
fn a_field_refuses_another_agents_view() {
    let grid = pond();
    for [frog, cart] in frogs_and_carts(&grid) {
        let flow = FlowField::new(&frog, [(2, 0)], None).unwrap();
        assert_eq!(flow.path(&cart, &(0, 0)), Err(SearchError::Stale));
        assert_eq!(flow.next(&cart, &(0, 0)), Err(SearchError::Stale));
        assert_eq!(flow.cost(&cart, &(0, 0)), Err(SearchError::Stale));
        assert_eq!(flow.costs(&cart), Err(SearchError::Stale));
        assert_eq!(flow.cost(&grid, &(0, 0)), Err(SearchError::Stale));

        let range = DistanceField::new(&frog, [(0, 0)], None).unwrap();
        assert_eq!(range.path(&cart, &(2, 0)), Err(SearchError::Stale));
        assert_eq!(range.cost(&cart, &(2, 0)), Err(SearchError::Stale));
        assert_eq!(range.costs(&cart), Err(SearchError::Stale));

        let copy = frog;
        assert_eq!(flow.cost(&copy, &(0, 0)), Ok(Some(1.5)));
        assert_eq!(range.cost(&copy, &(2, 0)), Ok(Some(1.5)));
    }
}

#[test]
fn a_sliced_search_refuses_another_agents_view() {
    let grid = pond();
    for [frog, cart] in frogs_and_carts(&grid) {
        let mut search = Searcher::new().begin(Query::new((0, 0), (2, 0)));
        assert_eq!(search.advance(&frog, 1), Ok(None));
        assert_eq!(search.advance(&cart, 99), Err(SearchError::Stale));
        assert_eq!(search.advance(&frog, 99).unwrap().unwrap().cost(), 1.5);
    }
}

#[test]
fn a_planner_answers_for_the_view_that_it_is_given() {
    let grid = pond();
    for [frog, cart] in frogs_and_carts(&grid) {
        for heuristic in [Heuristic::Diagonal, Heuristic::Zero] {
            let mut dstar = DStarLite::new(&cart, (2, 0), heuristic).unwrap();
            let mut lpa = LpaStar::new(&cart, (0, 0), (2, 0), heuristic).unwrap();
            for (view, cost) in [(cart, 6.0), (cart, 6.0), (frog, 1.5), (frog, 1.5), (cart, 6.0)] {
                assert_eq!(dstar.plan(&view, (0, 0)).map(|path| path.cost()), Ok(cost));
                assert_eq!(lpa.plan(&view).map(|path| path.cost()), Ok(cost));
            }
        }
    }
}

#[test]
fn every_search_of_a_view_refuses_a_floor_of_nan() {
    let grid = pond();
    let view = GridView::with_floor(&grid, f64::NAN, |_, cost| Some(cost));
    let (start, heuristic) = ((0, 0), Heuristic::Diagonal);
    for goal in [(2, 0), start] {
        let query = Query::new(start, goal);
        let errors = [
            astar(&view, start, goal, heuristic, 1.0).err(),
            dijkstra(&view, start, goal).err(),
            dijkstra(&Reversed(&view), start, goal).err(),
            bfs(&view, start, goal).err(),
            greedy(&view, start, goal, heuristic).err(),
            Searcher::new().closest_approach(true).run(&view, &query).err(),
            Searcher::new().begin(query).advance(&view, 99).err(),
            DistanceField::new(&view, [start], None).err(),
            FlowField::new(&view, [goal], None).err(),
            LpaStar::new(&view, start, goal, heuristic).and_then(|mut lpa| lpa.plan(&view)).err(),
            DStarLite::new(&view, goal, heuristic).and_then(|mut d| d.plan(&view, start)).err(),
        ];
        for (place, error) in errors.into_iter().enumerate() {
            let message = error.map(|error| error.to_string()).unwrap_or_default();
            assert!(message.contains("floor") && message.contains("NaN"), "{place}: {message:?}");
        }
    }
}

fn every_pair(count: u32) -> Vec<(u32, u32)> {
    (0..count).flat_map(|start| (0..count).map(move |goal| (start, goal))).collect()
}

fn tangle<C: Kind>(scale: f64) -> Net<C> {
    let edges = [(2, 4, 11), (4, 2, 7), (3, 1, 2), (3, 5, 1), (5, 4, 1), (0, 2, 11), (3, 4, 3)];
    Net::new(6, edges.map(|(from, to, cost)| (from, to, C::of(f64::from(cost) * scale))).to_vec())
}

#[test]
fn landmarks_are_exact_in_a_fixed_point_cost() {
    let graph = Digraph::from_edges(tangle::<Thousandths>(1.0).edges).unwrap();
    let landmarks = Landmarks::new(&graph).unwrap();
    assert_eq!(astar(&graph, 3, 2, &landmarks, 1.0).unwrap().cost(), Thousandths(9));
}

#[test]
fn every_engine_is_exact_at_every_scale_of_every_kind_of_cost() {
    for scale in [1.0, 7.0, 143.0, 1001.0, 1e7] {
        check_exact_engines(&tangle::<u32>(scale), &every_pair(6));
        check_exact_engines(&tangle::<f32>(scale / 1000.0), &every_pair(6));
        check_exact_engines(&tangle::<f64>(scale / 1000.0), &every_pair(6));
        check_exact_engines(&tangle::<Thousandths>(scale), &every_pair(6));
    }
}

#[test]
fn an_edge_that_goes_both_ways_is_reported_once_from_either_end() {
    let triangle = |cost: u32| Net::undirected(3, vec![(1, 0, cost), (1, 2, 3), (2, 0, 2)]);
    let blind = |_: &u32, _: &u32| 0;
    for (before, after, optimum) in [(8, 4, 4), (4, 8, 5), (8, 0, 0), (1, 4, 4)] {
        for (from, to) in [(1, 0), (0, 1)] {
            let (old, new) = (triangle(before), triangle(after));
            let mut dstar = DStarLite::new(&old, 1, blind).unwrap();
            let mut lpa = LpaStar::new(&old, 0, 1, blind).unwrap();
            for _ in 0..2 {
                assert_eq!(dstar.plan(&old, 0).unwrap().cost(), before.min(5));
                assert_eq!(lpa.plan(&old).unwrap().cost(), before.min(5));
            }
            dstar.edge_changed(from, to);
            lpa.edge_changed(from, to);
            assert_eq!(dstar.plan(&new, 0).map(|path| path.cost()), Ok(optimum));
            assert_eq!(lpa.plan(&new).map(|path| path.cost()), Ok(optimum));
        }
    }
}

#[test]
fn a_reversed_grid_passes_on_its_edits_so_that_a_repair_is_small() {
    let mut grid = Grid::from_fn(150, 150, |(x, y)| x == 75 && y > 9).unwrap();
    let (near, far) = ((0, 149), (149, 149));
    let steps = |a: &Point, b: &Point| f64::from((a.0 - b.0).abs().max((a.1 - b.1).abs()));
    let mut dstar = DStarLite::new(&Reversed(&grid), far, steps).unwrap();
    let mut lpa = LpaStar::new(&Reversed(&grid), far, near, steps).unwrap();
    let mut plan = |grid: &Grid| {
        [dstar.plan(&Reversed(grid), near).unwrap(), lpa.plan(&Reversed(grid)).unwrap()]
    };
    let first = plan(&grid);
    grid.set_blocked(first[0].nodes()[3], true).unwrap();
    for (first, repair) in first.iter().zip(plan(&grid)) {
        assert_close(repair.cost(), World::of(&grid).optimum(near, far).unwrap());
        assert!(repair.expanded() * 20 < first.expanded(), "{} expansions", repair.expanded());
    }
}

#[test]
fn an_f32_is_the_nearest_at_or_below_its_f64() {
    let mut random = fastrand::Rng::with_seed(1);
    let any = (0..2000).map(|_| random.f64() * 10_f64.powi(random.i32(-46..38)));
    let known = [0.0, 0.1, 0.5, 1.0 - 1e-12, 16_777_219.0, 1e-45, f64::from(f32::MAX)];
    for value in known.into_iter().chain(any) {
        let cost = <f32 as Cost>::from_f64(value);
        assert!(f64::from(cost) <= value && value < f64::from(cost.next_up()), "{value}: {cost}");
    }
    assert_eq!(<f32 as Cost>::from_f64(f64::INFINITY), f32::INFINITY);
}

#[test]
fn a_reference_that_straddles_two_nodes_names_the_node_of_its_value() {
    let graph = Digraph::from_edges([([1_u8, 2], [3, 4], 5_u32), ([2, 3], [1, 2], 7)]).unwrap();
    let bytes = graph.nodes().as_flattened();
    let [known, unknown]: [&[u8; 2]; 2] = [1, 3].map(|at| bytes[at..at + 2].try_into().unwrap());
    assert_eq!((known, unknown), (&[2, 3], &[4, 2]));

    assert_eq!(Vec::from_iter(graph.neighbors(known)), [([1, 2], 7)]);
    assert_eq!(Vec::from_iter(graph.predecessors(known)), []);
    assert_eq!((graph.index(known), graph.index(unknown)), (Some(2), None));
    assert!(graph.check(unknown, Endpoint::Start).is_err());
    let flow = FlowField::new(&graph, [[3, 4]], None).unwrap();
    assert_eq!((flow.cost(&graph, known), flow.cost(&graph, unknown)), (Ok(Some(12)), Ok(None)));
}

/// Tries `job` on pairs of unrelated graphs that have no version. It cannot know that they differ,
/// so its answers may be anything, but it must end: each graph panics if it is asked too much.
fn with_strangers(job: impl Fn(&Net<u32>, &Net<u32>, (u32, u32))) {
    let indices: [fn(u32) -> Option<usize>; 5] = [
        |_| None,
        |node| Some(node as usize),
        |node| Some(node as usize ^ 1),
        |node| Some(node as usize + 7),
        |node| (node % 3 > 0).then_some(5000 - node as usize),
    ];
    let mut random = fastrand::Rng::with_seed(7);
    for (own_index, other_index) in indices.iter().flat_map(|&a| indices.map(|b| (a, b))) {
        for (own_size, other_size) in [(9, 9), (9, 150), (150, 9), (150, 150)] {
            let [mut own, mut other] =
                [own_size, other_size].map(|size| Net::random(&mut random, size));
            (own.index, other.index) = (own_index, other_index);
            let ends = (own.node(&mut random), own.node(&mut random));
            other.within(1_000_000, || job(&own, &other, ends));
        }
    }
}

/// Asserts the little that holds of a path on the wrong graph.
#[track_caller]
fn assert_short(found: Result<Path<u32, u32>, SearchError>) {
    assert!(found.iter().all(|path| (1..=300).contains(&path.nodes().len())), "{found:?}");
}

#[test]
fn fields_survive_a_different_graph() {
    with_strangers(|own, other, (root, _)| {
        let range = DistanceField::new(own, [root], None).unwrap();
        let flow = FlowField::new(own, [root], None).unwrap();
        for costs in [range.costs(other), flow.costs(other)].into_iter().flatten() {
            assert!(costs.len() <= own.count() as usize);
        }
        for node in 0..160 {
            assert_short(range.path(other, &node));
            assert_short(flow.path(other, &node));
            assert!(flow.next(other, &node).iter().flatten().all(|&next| next < own.count()));
        }
    });
}

#[test]
fn planners_survive_a_different_graph() {
    with_strangers(|own, other, (start, goal)| {
        let blind = |_: &u32, _: &u32| 0;
        let mut lpa = LpaStar::new(own, start, goal, blind).unwrap();
        let mut dstar = DStarLite::new(own, goal, blind).unwrap();
        for (graph, position) in [own, own, other, other, own, other].into_iter().zip(0..) {
            assert_short(lpa.plan(graph));
            assert_short(dstar.plan(graph, start));
            assert_short(dstar.plan(graph, position));
            lpa.edge_changed(position, goal);
            dstar.edge_changed(start, position);
        }
    });
}

#[test]
fn a_sliced_search_survives_a_different_graph() {
    with_strangers(|own, other, (start, goal)| {
        for slice in [1, 5, 80] {
            let estimate = |node: &u32, _: &u32| node % 5;
            let mut search = Searcher::new().begin(Query::new(start, goal).astar(estimate, 1.0));
            let mut graphs = [own, other, other].into_iter().cycle().take(5000);
            let ending = graphs.find_map(|graph| {
                search.advance(graph, slice).map(Option::<&_>::cloned).transpose()
            });
            assert_short(ending.expect("the search should end"));
        }
    });
}

#[test]
fn landmarks_and_labels_survive_a_different_graph() {
    with_strangers(|own, other, (start, _)| {
        let landmarks = Landmarks::build(own, 3, |_| ()).unwrap();
        let labels = HubLabels::new(own).unwrap();
        for goal in (0..160).step_by(8) {
            assert_short(astar(other, start, goal, &landmarks, 1.0));
            assert_short(labels.find_path(other, start, goal));
            assert_short(
                LpaStar::new(other, start, goal, &landmarks).and_then(|mut lpa| lpa.plan(other)),
            );
        }
    });
}
