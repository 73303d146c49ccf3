//! Published maps with published answers. `STARPATH_DATA` names their folder.

use std::path::PathBuf;

use starpath::*;

use crate::engines::EXACT;
use crate::oracle::World;

pub fn data(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("STARPATH_DATA").expect("STARPATH_DATA is not set")).join(name)
}

/// Every scenario file, with its map.
pub fn benchmarks() -> Vec<(Grid, Vec<movingai::Scenario>)> {
    let files =
        ["movingai/suite", "movingai/quirks"].map(|folder| data(folder).read_dir().unwrap());
    let names =
        files.into_iter().flatten().map(|entry| entry.unwrap().path().display().to_string());
    let read = |name: String| {
        let stem =
            name.trim_end_matches(".scen").trim_end_matches(".map").trim_end_matches("-even-1");
        (
            movingai::read_map(format!("{stem}.map")).unwrap(),
            movingai::read_scenarios(&name).unwrap(),
        )
    };
    names.filter(|name| name.ends_with(".scen")).map(read).collect()
}

#[test]
#[ignore = "needs STARPATH_DATA"]
fn a_sample_of_every_scenario_file_matches() {
    let benchmarks = benchmarks();
    assert_eq!(benchmarks.len(), 12);
    // The erratic heuristic reopens without end on a large map, and preparing is tested apart.
    let is_slow =
        |name: &str| ["closure", "opaque", "landmarks", "index", "small index"].contains(&name);
    let quick: Vec<_> = EXACT.iter().copied().filter(|(name, _)| !is_slow(name)).collect();
    for (grid, scenarios) in benchmarks {
        let world = World::of(&grid);
        for (n, scenario) in scenarios.iter().step_by(scenarios.len() / 40).enumerate() {
            // A* answers every query of the sample, and the others take turns.
            for (name, engine) in [EXACT[0], quick[n % quick.len()]] {
                let found = engine(&grid, scenario.start, scenario.goal).ok();
                found.iter().for_each(|path| world.check_walk(path));
                assert!(
                    scenario.agrees_with(found.map(|path| path.cost())),
                    "{name}: {scenario:?}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs STARPATH_DATA"]
fn the_quirky_maps_are_read_rightly() {
    let battleground =
        World::of(&movingai::read_map(data("movingai/quirks/battleground.map")).unwrap());
    assert_eq!(battleground.walls.iter().filter(|&&wall| !wall).count(), 92_268);

    let grid = movingai::read_map(data("movingai/quirks/lak250d.map")).unwrap();
    let scenarios = movingai::read_scenarios(data("movingai/quirks/lak250d.map.scen")).unwrap();
    let results = scenarios.iter().map(|s| astar(&grid, s.start, s.goal, Heuristic::Diagonal, 1.0));
    assert_eq!(
        results.filter(|found| matches!(found, Err(SearchError::NoPath { .. }))).count(),
        10
    );
}
