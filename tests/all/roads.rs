//! Directed graphs under edits, and their index, turns and alternative routes.

use std::collections::BTreeSet;

use fastrand::Rng;
use starpath::roads::{Stage, TurnGraph};
use starpath::*;

use crate::nets::{Kind, Net, for_every_kind};
use crate::oracle::distances;

/// A graph, beside a plain list of what it should hold.
struct Traffic<C> {
    graph: Digraph<u32, C>,
    edges: Vec<(u32, u32, Option<C>)>,
    count: u32,
    /// The costs that edits draw from.
    palette: Vec<C>,
}

impl<C: Kind> Traffic<C> {
    fn random(random: &mut Rng, size: u32) -> Self {
        let net = Net::<C>::random(random, size);
        let loops = (0..net.count()).map(|node| (node, node, C::of(1.0)));
        let edges = Vec::from_iter(net.edges.iter().copied().chain(loops));
        let mut palette = Vec::from_iter(edges.iter().map(|edge| edge.2));
        palette.extend(random.bool().then(|| C::of(2.5)));
        let graph = Digraph::from_edges(edges.iter().copied()).unwrap();
        let edges = edges.into_iter().map(|(from, to, cost)| (from, to, Some(cost))).collect();
        Self { graph, edges, count: net.count(), palette }
    }

    fn edit(&mut self, random: &mut Rng) {
        let (all_at_once, count) = (random.u8(..4) == 0, self.edges.len());
        for _ in 0..if all_at_once { count } else { random.usize(1..4) } {
            let edge = random.usize(..count);
            self.edges[edge].2 =
                random.choice(&self.palette).copied().filter(|_| random.u8(..4) > 0);
            if !all_at_once {
                self.graph.set_cost(edge, self.edges[edge].2).unwrap();
            }
        }
        if all_at_once {
            self.graph.set_costs(self.edges.iter().map(|edge| edge.2)).unwrap();
        }
    }

    fn net(&self) -> Net<C> {
        Net::new(
            self.count,
            self.edges.iter().filter_map(|&(from, to, cost)| Some((from, to, cost?))).collect(),
        )
    }

    /// The cost of some edges, which must lead through the path's nodes.
    fn follow(&self, path: &Path<u32, C>, edges: &[usize]) -> f64 {
        let ends = edges.iter().map(|&edge| [self.edges[edge].0, self.edges[edge].1]);
        assert!(ends.eq(path.nodes().windows(2)), "{edges:?} against {path:?}");
        edges.iter().map(|&edge| self.edges[edge].2.unwrap().units()).sum()
    }
}

fn is_near<C: Kind>(net: &Net<C>, cost: Option<C>, optimum: Option<f64>) -> bool {
    match (cost, optimum) {
        (Some(cost), Some(optimum)) => (cost.units() - optimum).abs() <= optimum * net.rounding(),
        (cost, optimum) => cost.is_none() && optimum.is_none(),
    }
}

fn everything_follows_the_traffic<C: Kind>(size: u32, random: &mut Rng) {
    let mut traffic = Traffic::<C>::random(random, size);
    let (mut index, home) = (RoadIndex::new(&traffic.graph).unwrap(), random.u32(..traffic.count));
    let mut field = DistanceField::new(&traffic.graph, [home], None).unwrap();
    for _ in 0..4 {
        let (graph, net) = (&traffic.graph, traffic.net());
        assert!(
            graph
                .edges()
                .map(|(&from, &to, cost)| (from, to, cost))
                .eq(traffic.edges.iter().copied())
        );
        let (sources, targets) = ([home, net.node(random)], [(); 6].map(|()| net.node(random)));
        let (matrix, fresh) =
            (index.matrix(graph, &sources, &targets).unwrap(), RoadIndex::new(graph).unwrap());
        for (start, row) in sources.into_iter().zip(matrix) {
            let truth = net.distances_from(start);
            for (goal, cell) in targets.into_iter().zip(row) {
                let (found, optimum) =
                    (index.find_path(graph, start, goal), truth.get(&goal).copied());
                net.check("the index", &found, (start, goal), optimum);
                net.check("dijkstra", &dijkstra(graph, start, goal), (start, goal), optimum);
                assert!(
                    is_near(&net, cell, optimum)
                        && is_near(&net, index.cost(graph, start, goal).ok(), optimum)
                );
                assert!(start != home || is_near(&net, field.cost(graph, &goal).unwrap(), optimum));
                let nodes = |found: &Result<Path<u32, C>, _>| found.clone().map(Path::into_nodes);
                assert!(
                    C::ROUNDING > 0.0
                        || nodes(&found) == nodes(&fresh.find_path(graph, start, goal))
                );
                if let Ok(path) = found {
                    assert!(is_near(
                        &net,
                        Some(path.cost()),
                        Some(traffic.follow(&path, &graph.edges_of(&path).unwrap()))
                    ));
                }
            }
        }
        let before = traffic.edges.clone();
        traffic.edit(random);
        assert!(
            before == traffic.edges || index.cost(&traffic.graph, 0, 0) == Err(SearchError::Stale)
        );
        index.update(&traffic.graph).unwrap();
        field.update(&traffic.graph).unwrap();
    }
}

for_every_kind!(everything_follows_the_traffic, cases = 40, size = 200);

fn turns_are_priced_and_forbidden<C: Kind>(size: u32, random: &mut Rng) {
    let (mut traffic, seed) = (Traffic::<C>::random(random, size), random.u64(..));
    let turn = |from: usize, into: usize| {
        let units = Rng::with_seed(seed ^ (from * 4099 + into) as u64).u8(..5);
        (units > 0).then(|| C::of(f64::from(units - 1)))
    };
    let mut turns = TurnGraph::new(&traffic.graph, turn).unwrap();
    let mut index = RoadIndex::new(turns.graph(&traffic.graph).unwrap()).unwrap();
    for _ in 0..3 {
        traffic.edit(random);
        let derived = turns.update(&traffic.graph).unwrap().clone();
        index.update(&derived).unwrap();
        let (net, edges) = (traffic.net(), &traffic.edges);
        let (start, goal) = (net.node(random), net.node(random));
        let place = |last: Option<usize>| last.map_or(start, |edge| edges[edge].1);
        let truth = distances(&[None], |last| {
            let onward = (0..edges.len()).filter(|&next| edges[next].0 == place(last));
            let price = |next: usize| {
                Some(
                    edges[next].2?.units()
                        + last.map_or(Some(C::ZERO), |last| turn(last, next))?.units(),
                )
            };
            onward.filter_map(|next| Some((Some(next), price(next)?))).collect()
        });
        let optimum = truth
            .into_iter()
            .filter(|&(last, _)| place(last) == goal)
            .map(|end| end.1)
            .reduce(f64::min);
        let found = index.find_path(&derived, Stage::Start(start), Stage::Goal(goal)).ok();
        let net = Net::<C>::new(2 * edges.len() as u32, Vec::new());
        assert!(
            is_near(&net, found.as_ref().map(Path::cost), optimum),
            "{found:?} against {optimum:?}"
        );
        if let Some((path, taken)) = found.map(|found| turns.route(&traffic.graph, &found).unwrap())
        {
            let turning: f64 =
                taken.windows(2).map(|pair| turn(pair[0], pair[1]).unwrap().units()).sum();
            assert_eq!((path.nodes()[0], path.nodes().last()), (start, Some(&goal)));
            assert!(is_near(
                &net,
                Some(path.cost()),
                Some(traffic.follow(&path, &taken) + turning)
            ));
        }
    }
}

for_every_kind!(turns_are_priced_and_forbidden, cases = 20, size = 25);

#[test]
fn alternatives_are_short_different_and_sensible() {
    let (mut random, mut offered) = (Rng::with_seed(1), 0);
    for _ in 0..30 {
        let net = Net::<u32>::mesh(16, || random.u32(1..30));
        let graph = Digraph::from_edges(net.edges.iter().copied()).unwrap();
        let (start, goal) = (random.u32(..48), random.u32(208..256));
        let routes = RoadIndex::new(&graph).unwrap().alternatives(&graph, start, goal, 4).unwrap();
        let least = net.optimum(start, goal).unwrap();
        assert!(
            routes.len() <= 4
                && routes.is_sorted_by_key(Path::cost)
                && f64::from(routes[0].cost()) == least
        );
        let price = |nodes: &[u32]| {
            nodes
                .windows(2)
                .map(|step| f64::from(net.cost(&step[0], &step[1]).unwrap()))
                .sum::<f64>()
        };
        for (n, route) in routes.iter().enumerate().skip(1) {
            net.check_walk("an alternative", route);
            assert_eq!((route.nodes()[0], route.nodes().last()), (start, Some(&goal)));
            assert!(route.bound() <= 1.25 && route.bound() == f64::from(route.cost()) / least);
            for other in &routes[..n] {
                let steps = BTreeSet::from_iter(other.nodes().windows(2));
                let shared: f64 =
                    route.nodes().windows(2).filter(|step| steps.contains(step)).map(price).sum();
                assert!(shared <= 0.7 * least);
            }
            for first in 0..route.nodes().len() {
                let (rest, truth) =
                    (&route.nodes()[first..], net.distances_from(route.nodes()[first]));
                let mut stretches =
                    (1..=rest.len()).map(|end| (price(&rest[..end]), truth[&rest[end - 1]]));
                assert!(stretches.all(|(cost, direct)| cost == direct || cost > 0.2 * least));
            }
            offered += 1;
        }
    }
    assert!(offered >= 45, "only {offered} alternatives");
}

#[test]
fn a_sum_that_does_not_fit_is_an_error() {
    fn check<C: Cost>(large: C) {
        let mut edges = Vec::from_iter((0..6).map(|n| (n, n + 1, large)));
        edges.extend([(7, 8, C::MAX), (9, 7, C::ZERO)]);
        let graph = Digraph::from_edges(edges).unwrap();
        let index = RoadIndex::new(&graph).unwrap();
        for (start, goal) in (0..100).map(|n| (n / 10, n % 10)) {
            let (found, truth) = (
                index.cost(&graph, start, goal),
                dijkstra(&graph, start, goal).map(|path| path.cost()),
            );
            let is_cut_off = start > goal && start != 9 || start < 7 && goal >= 7;
            let is_right = match found {
                Err(SearchError::NoPath { .. }) => {
                    is_cut_off || matches!(truth, Err(SearchError::NoPath { .. }))
                }
                _ => found == truth,
            };
            assert!(is_right, "{start} to {goal}: {found:?} against {truth:?}");
        }
        assert_eq!(index.matrix(&graph, &[0], &[1, 6]), Err(SearchError::Overflow));
        assert_eq!(index.matrix(&graph, &[5], &[6, 0]), Ok(vec![vec![Some(large), None]]));
    }
    check(100_u8);
    check(u32::MAX / 3);
    check(i64::MAX / 2);
    check(f32::MAX / 3.0);
}

#[test]
fn costs_may_outgrow_small_numbers_and_come_back() {
    let mut graph = Digraph::from_edges((0..6000).map(|n| (n, n + 1, 1_u64))).unwrap();
    let mut index = RoadIndex::new(&graph).unwrap();
    let small = index.memory();
    for cost in [1 << 20, 1 << 26, 1 << 50, 3] {
        graph.set_costs([Some(cost); 6000]).unwrap();
        graph.set_cost(7, Some(cost + 1)).unwrap();
        index.update(&graph).unwrap();
        assert_eq!(index.cost(&graph, 0, 6000), Ok(6000 * cost + 1));
    }
    assert_eq!(index.memory(), small);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut graph = Digraph::from_edges([(0, 1, 1.0), (1, 2, f64::INFINITY), (0, 2, 5.0)]).unwrap();
    let version = graph.version();
    assert_eq!(graph.set_cost(3, None), Err(GraphError::UnknownEdge { edge: 3, edges: 3 }));
    assert!(
        graph.set_cost(2, Some(-1.0)).unwrap_err().to_string().contains("from 0 to 2 costs -1")
    );
    assert!(matches!(
        graph.set_costs([None, None, Some(f64::NAN)]),
        Err(GraphError::BadCost { .. })
    ));
    assert_eq!(graph.set_costs([None]), Err(GraphError::WrongCount { edges: 3 }));
    assert_eq!(graph.set_costs(std::iter::repeat(None)), Err(GraphError::WrongCount { edges: 3 }));
    assert_eq!((graph.version(), graph.edge(0)), (version, Some((&0, &1, Some(1.0)))));

    let mut planner = LpaStar::new(&graph, 0, 2, |_: &i32, _: &i32| 0.0).unwrap();
    assert_eq!(planner.plan(&graph).unwrap().cost(), 5.0);
    graph.set_cost(1, Some(1.0)).unwrap();
    assert_eq!(planner.plan(&graph).unwrap().cost(), 2.0);
}

#[test]
fn an_index_takes_any_graph_and_reports_its_progress() {
    fn is_shared(_: &(impl Send + Sync)) {}
    let mesh = Digraph::from_edges(Net::<u32>::mesh(40, || 1).edges).unwrap();
    let mut reports = Vec::new();
    let mut index = RoadIndex::build(&mesh, |done| reports.push(done)).unwrap();
    is_shared(&index);
    assert!(
        reports.len() > 3
            && reports.is_sorted()
            && reports[0] >= 0.0
            && reports.last() == Some(&1.0)
    );
    assert_eq!(index.order(), RoadIndex::new(&mesh).unwrap().order());

    let clique = (0..4900).map(|n| (n / 70, n % 70, 2 + n % 5));
    let star = (1..50_000).flat_map(|n| [(0, n, 1), (n, 0, 1)]);
    for graph in [Digraph::from_edges(clique).unwrap(), Digraph::from_edges(star).unwrap()] {
        index.update(&graph).unwrap();
        assert_eq!(index.cost(&graph, 3, 5), Ok(2));
    }
    let empty = Digraph::from_edges([]).unwrap();
    index.update(&empty).unwrap();
    assert!(matches!(index.cost(&empty, 0, 0), Err(SearchError::UnknownNode { .. })));
}

#[test]
#[ignore = "takes several seconds"]
fn a_graph_without_separators_is_refused() {
    let mut random = Rng::with_seed(1);
    let edges = (0..240_000).map(|n| (n % 60_000, random.u32(..60_000), random.u32(1..100)));
    let graph = Digraph::from_edges(edges).unwrap();
    for error in [RoadIndex::new(&graph).unwrap_err(), HubLabels::new(&graph).unwrap_err()] {
        assert!(error.to_string().contains("no small separators"), "{error}");
    }
}

fn read_text(text: &str) -> Result<Digraph<u32, u32>, FileError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    dimacs::read_graph(&file)
}

#[test]
fn dimacs_files_are_read_as_people_save_them() {
    let clean = "c-- a town\np sp 4 2\na 1 2 7\na 2 3 0\n";
    let saved = [
        clean.replace('\n', "\r\n\r\n"),
        format!("\u{feff}{}", clean.to_uppercase()),
        clean.replace(' ', ";"),
    ];
    for text in saved.iter().map(String::as_str).chain([clean, "a\t1\t2\t7\na 2 3 0"]) {
        let graph = read_text(text).unwrap();
        assert!(graph.edges().eq([(&1, &2, Some(7)), (&2, &3, Some(0))]));
        assert_eq!(graph.nodes().len(), if text.starts_with('a') { 3 } else { 4 });
    }
    for (text, line, cause) in [
        ("p sp 3 2\na 1 2 7", Some(1), "promises 2 arcs, but the file has 1"),
        ("p sp 3 1\na 0 2 7", Some(2), "from 1 to 3"),
        ("p sp 4000000000 0", Some(1), "have no arc"),
        ("a 1 2 7\np sp 2 1", Some(2), "before the arcs"),
        ("a 1 2 -7", Some(1), "not a valid u32"),
        ("a 1 2 7,5", Some(1), "decimal comma"),
        ("\na 1 2", Some(2), "expected `a FROM TO COST`"),
        ("c nothing", None, "no arcs"),
    ] {
        let error = read_text(text).unwrap_err();
        assert!(error.line == line && error.cause.contains(cause), "{text}: {error}");
    }
}

#[test]
#[ignore = "needs STARPATH_DATA"]
fn the_index_agrees_with_dijkstra_on_published_roads() {
    let mut random = Rng::with_seed(1);
    for (name, arcs) in [("bremen_time", Some(86_475)), ("south_seattle_car", None)] {
        let mut graph =
            dimacs::read_graph::<u32>(crate::real_data::data(&format!("roads/{name}.gr"))).unwrap();
        assert!(arcs.is_none_or(|arcs| graph.edges().len() == arcs));
        let mut index = RoadIndex::new(&graph).unwrap();
        for _ in 0..200 {
            let [start, goal] = [(); 2].map(|()| *random.choice(graph.nodes()).unwrap());
            let found = index.find_path(&graph, start, goal).ok();
            assert_eq!(
                found.as_ref().map(Path::cost),
                dijkstra(&graph, start, goal).ok().map(|path| path.cost())
            );
            if let Some(edge) = found.and_then(|path| random.choice(graph.edges_of(&path).unwrap()))
            {
                graph.set_cost(edge, random.bool().then(|| random.u32(..100_000))).unwrap();
                index.update(&graph).unwrap();
            }
        }
    }
}

#[test]
fn turns_change_in_place_and_belong_to_one_graph() {
    let roads = Digraph::from_edges([(0, 1, 10_u32), (1, 2, 100), (1, 3, 1), (3, 1, 1)]).unwrap();
    let mut turns = TurnGraph::new(&roads, |_, _| Some(0)).unwrap();
    let (start, goal, derived) = (Stage::Start(0), Stage::Goal(2), turns.graph(&roads).unwrap());
    let mut index = RoadIndex::new(derived).unwrap();
    assert_eq!(
        index.alternatives(derived, start, goal, 3).unwrap().len(),
        1,
        "a U-turn is no alternative"
    );

    let order = index.order().as_ptr();
    for (turn, cost) in [(None, 112), (Some(1), 111)] {
        turns.set_turn(&roads, (0, 1), turn).unwrap();
        let derived = turns.graph(&roads).unwrap();
        index.update(derived).unwrap();
        assert_eq!((index.cost(derived, start, goal), index.order().as_ptr()), (Ok(cost), order));
    }
    for (from, into) in [(1, 0), (4, 0), (0, usize::MAX)] {
        assert_eq!(
            turns.set_turn(&roads, (from, into), None),
            Err(SearchError::UnknownTurn { from, into })
        );
    }
    let renamed = Digraph::from_edges([(1, 0, 10), (0, 2, 100), (0, 3, 1), (3, 0, 1)]).unwrap();
    assert_eq!(turns.update(&renamed).err(), Some(SearchError::Stale));
}

#[test]
fn a_depot_that_is_joined_to_everywhere_costs_little() {
    let mesh = Net::<u32>::mesh(60, || 1);
    let spokes =
        Vec::from_iter((0..3600).step_by(10).flat_map(|node| [(3600, node, 9), (node, 3600, 9)]));
    let memory = |net: &Net<u32>| {
        RoadIndex::new(&Digraph::from_edges(net.edges.iter().copied()).unwrap()).unwrap().memory()
    };
    assert!(memory(&mesh.with(&spokes)) < memory(&mesh) * 5 / 4);
}

#[test]
fn a_sliced_search_forgets_an_overflow_that_edits_have_removed() {
    let mut graph = Digraph::from_edges([(0, 1, 200_u8), (1, 2, 200), (2, 3, 60)]).unwrap();
    let mut search = Searcher::new().begin(Query::new(0, 3).astar(|_: &i32, _: &i32| 0, 1.5));
    for (edge, budget) in [(0, 3), (1, 2)] {
        assert_eq!(search.advance(&graph, budget), Ok(None));
        graph.set_cost(edge, Some(0)).unwrap();
    }
    assert_eq!(search.advance(&graph, 99).unwrap().map(Path::cost), Some(60));
}
