//! Solves every query of a Moving AI scenario file, and checks each length against the file's.

use std::error::Error;
use std::fmt::Debug;
use std::io::{IsTerminal, stderr};
use std::process::ExitCode;
use std::time::Instant;

use starpath::{Heuristic, Path, SearchError, astar, movingai, voxel};

/// Gives the number of queries whose answers differ from the file's.
fn solve(map_file: &str, scenario_file: &str) -> Result<usize, Box<dyn Error>> {
    let in_file = |error| format!("{scenario_file}, {error}").into();
    if map_file.to_ascii_lowercase().ends_with(".3dmap") {
        let (voxels, scenarios) =
            (movingai::read_voxel_map(map_file)?, movingai::read_voxel_scenarios(scenario_file)?);
        let queries = scenarios
            .iter()
            .map(|one| (one.start, one.goal, one.optimal, |cost| one.agrees_with(cost)));
        return check(queries, |start, goal| voxel::find_path(&voxels, start, goal))
            .map_err(in_file);
    }
    let (grid, scenarios) =
        (movingai::read_map(map_file)?, movingai::read_scenarios(scenario_file)?);
    let size = (grid.width(), grid.height());
    if let Some(other) = scenarios.iter().find(|scenario| scenario.map_size != size) {
        let wanted = other.map_size;
        return Err(format!("{scenario_file} is for a map of {wanted:?}, not {size:?}").into());
    }
    let queries = scenarios
        .iter()
        .map(|one| (one.start, one.goal, one.optimal, |cost| one.agrees_with(cost)));
    check(queries, |start, goal| astar(&grid, start, goal, Heuristic::Diagonal, 1.0))
        .map_err(in_file)
}

/// Each query is its start, its goal, its published length, and what judges a cost by that.
fn check<N: Copy + Debug>(
    queries: impl ExactSizeIterator<Item = (N, N, f64, impl Fn(Option<f64>) -> bool)>,
    search: impl Fn(N, N) -> Result<Path<N, f64>, SearchError>,
) -> Result<usize, String> {
    let (total, began) = (queries.len(), Instant::now());
    let line_end = if stderr().is_terminal() { '\r' } else { '\n' };
    let (mut unreachable, mut mismatches) = (0, 0);
    for (done, (start, goal, optimal, agrees_with)) in (1_usize..).zip(queries) {
        let cost = match search(start, goal) {
            Ok(path) => Some(path.cost()),
            Err(SearchError::NoPath { .. }) => None,
            Err(error) => return Err(format!("query {done}: {error}")),
        };
        unreachable += usize::from(cost.is_none());
        if !agrees_with(cost) {
            mismatches += 1;
            let found = cost.map_or("no path".into(), |cost| format!("{cost:.4}"));
            println!("query {done}, {start:?} to {goal:?}: {found}, not {optimal}");
        }
        if done.is_multiple_of(total.div_ceil(10)) {
            eprint!("{done} of {total}{line_end}");
        }
    }
    eprintln!("solved in {:.2?}", began.elapsed());
    let matches = total - mismatches;
    println!("{matches} of {total} match, {mismatches} differ, {unreachable} unreachable");
    Ok(mismatches)
}

fn main() -> ExitCode {
    let outcome = match &std::env::args().collect::<Vec<_>>()[..] {
        [_, map_file, scenario_file] => solve(map_file, scenario_file),
        _ => Err("usage: solve MAP SCEN".into()),
    };
    match outcome {
        Ok(0) => ExitCode::SUCCESS,
        Ok(_) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::from(2)
        }
    }
}
