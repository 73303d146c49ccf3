//! Times starpath beside other crates, and checks that their answers agree.
//!
//! Usage: `starpath-peers DATA [COMPARISON...]`. `DATA` holds `movingai/suite` and `roads`.
//! `STARPATH_QUERIES` sets the number of queries a map, which is otherwise 200.

mod astar;
mod changing;
#[path = "../../../examples/colony/game.rs"]
mod game;
mod hierarchy;
mod jumps;
mod lattices;
#[path = "../../maps/mod.rs"]
mod maps;
mod own_graphs;
mod prepared;
mod race;
mod replanning;
mod road_index;
mod roads;
mod rules;
mod smoothing;
mod sweep;
mod sweep_graphs;
mod sweep_worlds;
mod toolkit;
mod variants;
mod yardstick;

use std::path::PathBuf;
use std::process::ExitCode;

pub struct Data {
    pub folder: PathBuf,
    pub suite: Vec<maps::Map>,
}

type Comparison = (&'static str, fn(&Data));

const COMPARISONS: &[Comparison] = &[
    ("astar", astar::plain),
    ("astar-patches", astar::in_patches),
    ("astar-speckles", astar::in_speckles),
    ("astar-four", astar::four),
    ("astar-weighted", astar::weighted),
    ("astar-heuristics", astar::other_heuristics),
    ("astar-closure", astar::closure),
    ("own-graphs", own_graphs::searches),
    ("astar-own-graph", astar::own_graph),
    ("astar-short", astar::short),
    ("astar-short-own-graph", astar::short_on_own_graph),
    ("dijkstra", roads::dijkstra),
    ("both-ends", variants::both_ends),
    ("several", variants::several),
    ("ida-star", own_graphs::deepening),
    ("bellman-ford", variants::negative_costs),
    ("end-costs", variants::end_costs),
    ("flow-field", toolkit::flow_field),
    ("bfs", toolkit::breadth_first),
    ("slices", toolkit::slices),
    ("batch", toolkit::batch),
    ("jps", jumps::plain),
    ("jps-patches", jumps::in_patches),
    ("find-path", jumps::fastest),
    ("unreachable", jumps::unreachable),
    ("edits", jumps::edits),
    ("fences", rules::fences_and_portals),
    ("wrapping", rules::wrapping),
    ("goal-areas", rules::goal_areas),
    ("agents", rules::agents),
    ("game", changing::game),
    ("live-slices", changing::slices),
    ("field-repair", changing::fields),
    ("dstar", replanning::walks),
    ("hpa-patches", hierarchy::in_patches),
    ("hpa-speckles", hierarchy::in_speckles),
    ("hpa-roads", changing::roads),
    ("hpa-huge", hierarchy::huge),
    ("smoothing", smoothing::paths),
    ("turns", smoothing::turns),
    ("steering", smoothing::steering),
    ("inflation", smoothing::inflation),
    ("index", prepared::index),
    ("landmarks", prepared::landmarks),
    ("prepared-roads", roads::prepared),
    ("hexagons", lattices::hexagons),
    ("voxels", lattices::voxels),
    ("road-index", road_index::networks),
    ("road-index-huge", road_index::huge),
    ("sweep", sweep::every_operation),
    ("sweep-graphs", sweep_graphs::every_search),
    ("sweep-worlds", sweep_worlds::every_operation),
];

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let (folder, chosen) = (arguments.next(), arguments.collect::<Vec<_>>());
    let names: Vec<_> = COMPARISONS.iter().map(|(name, _)| *name).collect();
    let Some(folder) = folder.filter(|_| chosen.iter().all(|name| names.contains(&&name[..])))
    else {
        eprintln!("usage: starpath-peers DATA [COMPARISON...]\ncomparisons: {}", names.join(" "));
        return ExitCode::FAILURE;
    };
    let folder = PathBuf::from(folder);
    let queries = std::env::var("STARPATH_QUERIES")
        .map_or(200, |count| count.parse().expect("STARPATH_QUERIES must be a number"));
    let data = Data { suite: maps::read_folder(&folder.join("movingai/suite"), queries), folder };
    for (name, compare) in COMPARISONS {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            compare(&data);
        }
    }
    ExitCode::SUCCESS
}
