//! Compares heuristics and weights by time, expansions and path cost.
//!
//! It prints a table, and draws it in `target/tmp/heuristics.svg`. It uses generated maps, or those
//! in the folder that `STARPATH_MAPS` names.

mod chart;
mod maps;

use std::time::{Duration, Instant};

use chart::Line;
use criterion::{Criterion, SamplingMode};
use maps::Map;
use starpath::{Heuristic, Landmarks, Path, Point, astar};

const QUERIES: usize = 12;

/// The time to share among all the measurements.
const BUDGET: Duration = Duration::from_secs(50);

const SETTINGS: [(Heuristic, f64); 7] = [
    (Heuristic::Diagonal, 1.0),
    (Heuristic::Euclidean, 1.0),
    (Heuristic::Chebyshev, 1.0),
    (Heuristic::Manhattan, 1.0),
    (Heuristic::Zero, 1.0),
    (Heuristic::Diagonal, 1.2),
    (Heuristic::Diagonal, 2.0),
];

fn load() -> Vec<Map> {
    if let Some(folder) = std::env::var_os("STARPATH_MAPS") {
        return maps::read_folder(folder.as_ref(), QUERIES);
    }
    let mut maps = Vec::from(
        ["open", "scatter", "rooms", "rooms"].map(|kind| maps::generate(kind, 256, QUERIES)),
    );
    maps[3].name += "-terrain";
    maps[3].grid = maps[3].grid.clone().with_costs(maps::patches).unwrap();
    maps
}

/// Measures one way of searching one map, and gives its line of the summary.
fn measure(
    criterion: &mut Criterion,
    map: &Map,
    name: &str,
    search: impl Fn(Point, Point) -> Path<Point, f64>,
) -> Option<Line> {
    let solve = || map.queries.iter().map(|&(start, goal)| search(start, goal));
    let mut best = None::<Duration>;
    let mut group = criterion.benchmark_group(&map.name);
    group.sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
        bencher.iter_custom(|rounds| {
            let began = Instant::now();
            (0..rounds).flat_map(|_| solve()).for_each(|path| drop(std::hint::black_box(path)));
            let elapsed = began.elapsed();
            best = best.into_iter().chain([elapsed.div_f64(rounds as f64)]).min();
            elapsed
        })
    });
    // A filter on the command line may have left this one out.
    let time = best?.as_secs_f64() * 1e6;
    let (expanded, cost) =
        solve().fold((0, 0.0), |sum, path| (sum.0 + path.expanded(), sum.1 + path.cost()));
    let [time, expanded, cost] =
        [time, expanded as f64, cost].map(|sum| sum / map.queries.len() as f64);
    Some(Line { map: map.name.clone(), setting: name.into(), time, expanded, cost })
}

fn main() {
    let maps = load();
    let share =
        (BUDGET / (maps.len() * (SETTINGS.len() + 1)) as u32).min(Duration::from_millis(1500));
    let mut criterion = Criterion::default()
        .sample_size(10)
        .nresamples(2000)
        .warm_up_time(share / 4)
        .measurement_time(share)
        .configure_from_args();

    let mut summary = Vec::new();
    for map in &maps {
        for (heuristic, weight) in SETTINGS {
            let search = |start, goal| astar(&map.grid, start, goal, heuristic, weight).unwrap();
            summary.extend(measure(
                &mut criterion,
                map,
                &format!("{heuristic:?} w={weight}"),
                search,
            ));
        }
        let landmarks = Landmarks::new(&map.grid).unwrap();
        let search = |start, goal| astar(&map.grid, start, goal, &landmarks, 1.0).unwrap();
        summary.extend(measure(&mut criterion, map, "Landmarks w=1", search));
    }
    println!("\nMeans for one query:");
    println!(
        "{:<20}{:<18}{:>10}{:>12}{:>10}",
        "map", "heuristic", "time, µs", "expansions", "cost"
    );
    for Line { map, setting, time, expanded, cost } in &summary {
        println!("{map:<20}{setting:<18}{time:>10.1}{expanded:>12.0}{cost:>10.2}");
    }
    let file = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("heuristics.svg");
    std::fs::write(&file, chart::draw(&summary)).expect("the chart should be writable");
    println!("\nThe chart is in {}", file.display());
}
