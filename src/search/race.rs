//! A* from each end in turn, until either arrives.
//!
//! A heuristic leads a search out of a pocket at once, but sends one that must enter it over all the
//! ground outside. So the two directions often differ a hundredfold, and this takes about twice the lesser.

use super::job::Status;
use super::plan::Options;
use super::progress::Progress;
use super::{Estimate, Path, Query};
use crate::graph::with_scratch;
use crate::{Reversed, Reversible, SearchError};

/// The expansions of one turn, which are enough for most easy searches to end in their first.
const TURN: usize = 1024;

/// A shortest path. `is_hopeless` is told the number of expansions between turns, and can end the search.
pub fn race<G: Reversible, H: Estimate<G> + for<'a> Estimate<Reversed<&'a G>> + Copy>(
    graph: &G,
    (start, goal): (G::Node, G::Node),
    heuristic: H,
    mut is_hopeless: impl FnMut(usize) -> bool,
) -> Result<Path<G::Node, G::Cost>, SearchError> {
    let forward = Query::new(start.clone(), goal.clone()).astar(heuristic, 1.0);
    let backward = Query::new(goal, start).astar(heuristic, 1.0);
    let (options, mut path) = (Options::default(), Path::blank());
    let [ahead, back] = &mut [Progress::default(), Progress::default()];
    let outcome = with_scratch(graph, |scratch| {
        let mut opposite = scratch.opposite.take().unwrap_or_default();
        let mut take_turns = || loop {
            if forward.advance(graph, &options, scratch, ahead, TURN, &mut path)? == Status::Found {
                return Ok(());
            }
            if is_hopeless(ahead.cursor.expanded + back.cursor.expanded) {
                return Err(SearchError::NoPath { expanded: 0 });
            }
            if backward.advance(&Reversed(graph), &options, &mut opposite, back, TURN, &mut path)?
                == Status::Found
            {
                path.nodes.reverse();
                return Ok(());
            }
        };
        let outcome = take_turns();
        scratch.opposite = Some(opposite);
        outcome
    });
    let expanded = ahead.cursor.expanded + back.cursor.expanded;
    match outcome {
        Err(SearchError::NoPath { .. }) => Err(SearchError::NoPath { expanded }),
        outcome => outcome.map(|()| Path { expanded, ..path }),
    }
}
