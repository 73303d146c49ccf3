//! `RoadIndex` beside `fast_paths` and `cch`, on one thread.

use std::time::Instant;

use starpath::stored::StoredRoadIndex;
use starpath::{Digraph, RoadIndex};

use crate::Data;
use crate::race::{Row, race};
use crate::roads::{Roads, prepare_peer};

const NETWORKS: [&str; 4] = ["bremen_time.gr", "south_seattle_car.gr", "NY.pace", "FLA.pace"];

fn on_one_thread(work: impl FnOnce() + Send) {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(work);
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64())
}

/// The same network for `cch`, which wants its edges sorted by their first nodes.
fn as_cch(roads: &Roads) -> cch::graph::Graph {
    let (head, weight) = roads.outgoing.iter().flatten().copied().unzip();
    let counts = roads.outgoing.iter().scan(0, |sum, edges| {
        *sum += edges.len() as u32;
        Some(*sum)
    });
    cch::graph::Graph { first_out: [0].into_iter().chain(counts).collect(), head, weight }
}

pub fn networks(data: &Data) {
    let mut rows = [
        "building, against fast_paths",
        "a path, against fast_paths",
        "a cost, against fast_paths' path",
        "one edge changed, against fast_paths' build",
        "all costs replaced, against cch",
        "a matrix of 1,000 × 1,000, against cch",
        "loading, against building",
    ]
    .map(|title| Row::new(format!("RoadIndex, {title}")));
    on_one_thread(|| {
        NETWORKS
            .into_iter()
            .for_each(|name| compare(&Roads::read_named(data, name), name, &mut rows))
    });
    rows.iter().for_each(Row::print);
}

fn compare(roads: &Roads, name: &str, rows: &mut [Row; 7]) {
    let [builds, paths, costs, edits, customizations, matrices, loads] = rows;
    let (mut graph, mut random) = (roads.digraph(), fastrand::Rng::with_seed(2));
    let (mut index, building) = timed(|| RoadIndex::new(&graph).unwrap());
    let (peer, peer_building) = timed(|| prepare_peer(roads));
    println!("{name}: {index:?} in {:.0} MB", index.memory() as f64 / 1e6);
    builds.add_times(name, building, peer_building);

    let mut nodes =
        |count| Vec::from_iter((0..count).map(|_| *random.choice(graph.nodes()).unwrap()));
    let (sources, targets) = (nodes(5000), nodes(5000));
    let mut calculator = fast_paths::create_calculator(&peer);
    let [path, cost, theirs] = race(
        &Vec::from_iter(sources.iter().copied().zip(targets.iter().copied())),
        [
            &mut |(a, b)| index.find_path(&graph, a, b).map_or(0.0, |path| path.cost().into()),
            &mut |(a, b)| index.cost(&graph, a, b).map_or(0.0, f64::from),
            &mut |(a, b)| {
                calculator
                    .calc_path(&peer, a as usize, b as usize)
                    .map_or(0.0, |path| path.get_weight() as f64)
            },
        ],
    );
    path.check_against(&cost, 1.0);
    paths.add_times(name, path.seconds, theirs.seconds);
    costs.add_times(name, cost.seconds, theirs.seconds);

    let (other, mut order) = (as_cch(roads), Vec::from_iter(0..roads.outgoing.len() as u32));
    order.retain(|&node| {
        roads.outgoing[node as usize].len() + roads.incoming[node as usize].len() == 0
    });
    order.extend(index.order().iter().map(|&place| graph.nodes()[place as usize]));
    let hierarchy = cch::Cch::build(&other, &order);
    let (customizer, mut metric) = (hierarchy.customizer(), hierarchy.customize(&other.weight));
    let (sources, targets) = (&sources[..1000], &targets[..1000]);
    let (mut our_matrix, mut their_matrix) = (Vec::new(), Vec::new());
    let [ours, theirs] = race(
        &[()],
        [
            &mut |()| {
                our_matrix = index.matrix(&graph, sources, targets).unwrap();
                0.0
            },
            &mut |()| {
                their_matrix =
                    cch::distance_matrix(&hierarchy.view(), &metric.view(), sources, targets);
                0.0
            },
        ],
    );
    assert!(
        our_matrix.iter().flatten().map(|cost| cost.unwrap_or(cch::INF_WEIGHT)).eq(their_matrix)
    );
    matrices.add_times(name, ours.seconds, theirs.seconds);

    let bytes = postcard::to_allocvec(&index).unwrap();
    let load = || postcard::from_bytes::<StoredRoadIndex>(&bytes).unwrap().open(&graph).unwrap();
    let [loading] = race(&[()], [&mut |()| load().memory() as f64]);
    loads.add_times(name, loading.seconds, building);

    let mut dearer = graph.clone();
    dearer.set_costs(roads.edges.iter().map(|edge| Some(edge.2 + random.u32(..=edge.2)))).unwrap();
    let mut in_turn = [1, 0].into_iter().cycle();
    let [ours, theirs] = race(
        &[(); 2],
        [
            &mut |()| {
                index.update([&graph, &dearer][in_turn.next().unwrap()]).map(|()| 0.0).unwrap()
            },
            &mut |()| {
                customizer.customize_into(&other.weight, &mut metric);
                0.0
            },
        ],
    );
    customizations.add_times(name, ours.seconds, theirs.seconds);

    let [ours] = race(
        &[(); 300],
        [&mut |()| {
            let edge = random.usize(..roads.edges.len());
            let cost = roads.edges[edge].2;
            graph
                .set_cost(edge, [None, Some(cost / 2), Some(cost * 3)][random.usize(..3)])
                .unwrap();
            index.update(&graph).map(|()| 0.0).unwrap()
        }],
    );
    edits.add_times(name, ours.seconds, peer_building);
}

/// Ten copies of the largest network in a row, each joined to the next by five roads.
pub fn huge(data: &Data) {
    let (roads, mut random) = (Roads::read_named(data, NETWORKS[3]), fastrand::Rng::with_seed(3));
    let size = roads.outgoing.len() as u32;
    let copy = |n: u32| {
        roads.edges.iter().map(move |&(from, to, cost)| (from + n * size, to + n * size, cost))
    };
    let joins = Vec::from_iter(
        (0..45).map(|n| [0, 1].map(|next| (n / 5 + next) * size + random.u32(..size))),
    );
    let joins = joins.into_iter().flat_map(|[a, b]| [(a, b, 500), (b, a, 500)]);
    let graph = Digraph::from_edges((0..10).flat_map(copy).chain(joins)).unwrap();
    on_one_thread(|| {
        let (index, building) = timed(|| RoadIndex::new(&graph).unwrap());
        let queries =
            Vec::from_iter((0..1000).map(|_| (random.u32(..10 * size), random.u32(..10 * size))));
        let [paths] =
            race(&queries, [&mut |(a, b)| index.find_path(&graph, a, b).unwrap().cost().into()]);
        for (&(a, b), &cost) in queries.iter().zip(&paths.answers).take(3) {
            assert_eq!(f64::from(starpath::dijkstra(&graph, a, b).unwrap().cost()), cost);
        }
        let (megabytes, microseconds) = (index.memory() as f64 / 1e6, paths.seconds * 1e6);
        println!("{index:?}: {building:.1} s, {megabytes:.0} MB, and {microseconds:.0} µs a path");
    });
}
