//! Solves every query of a Moving AI scenario file, and checks each length against the file's.

use std::error::Error;
use std::io::{IsTerminal, stderr};
use std::process::ExitCode;
use std::time::Instant;

use starpath::{Heuristic, SearchError, astar, movingai};

/// Gives the number of queries whose answers differ from the file's.
fn solve(map_file: &str, scenario_file: &str) -> Result<usize, Box<dyn Error>> {
    let grid = movingai::read_map(map_file)?;
    let scenarios = movingai::read_scenarios(scenario_file)?;
    let size = (grid.width(), grid.height());
    if let Some(other) = scenarios.iter().find(|scenario| scenario.map_size != size) {
        let wanted = other.map_size;
        return Err(format!("{scenario_file} is for a map of {wanted:?}, not {size:?}").into());
    }

    let (total, began) = (scenarios.len(), Instant::now());
    let line_end = if stderr().is_terminal() { '\r' } else { '\n' };
    let (mut unreachable, mut mismatches) = (0, 0);
    for (done, scenario) in (1_usize..).zip(&scenarios) {
        let (start, goal) = (scenario.start, scenario.goal);
        let cost = match astar(&grid, start, goal, Heuristic::Diagonal, 1.0) {
            Ok(path) => Some(path.cost()),
            Err(SearchError::NoPath { .. }) => None,
            Err(error) => return Err(format!("{scenario_file}, query {done}: {error}").into()),
        };
        unreachable += usize::from(cost.is_none());
        if !scenario.agrees_with(cost) {
            mismatches += 1;
            let found = cost.map_or("no path".into(), |cost| format!("{cost:.4}"));
            println!("query {done}, {start:?} to {goal:?}: {found}, not {}", scenario.optimal);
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
