//! The eight-puzzle: a graph that is never built, only explored.

use starpath::{FnGraph, astar};

/// Three rows of three tiles. The gap is 0.
type Board = [u8; 9];

fn place(board: &Board, tile: u8) -> usize {
    board.iter().position(|&other| other == tile).expect("a board holds every tile")
}

fn steps_between(a: usize, b: usize) -> usize {
    (a % 3).abs_diff(b % 3) + (a / 3).abs_diff(b / 3)
}

fn main() -> Result<(), starpath::SearchError> {
    let slides = FnGraph::new(|&board: &Board| {
        let gap = place(&board, 0);
        (0..9).filter(move |&tile| steps_between(gap, tile) == 1).map(move |tile| {
            let mut next = board;
            next.swap(gap, tile);
            (next, 1)
        })
    });
    // A slide moves one tile one step, so the tiles' distances from home are a lower bound.
    let distance_from_home = |board: &Board, goal: &Board| {
        (1..9).map(|tile| steps_between(place(board, tile), place(goal, tile))).sum::<usize>()
    };

    let (shuffled, solved) = ([8, 6, 7, 2, 5, 4, 3, 0, 1], [1, 2, 3, 4, 5, 6, 7, 8, 0]);
    let path = astar(&slides, shuffled, solved, distance_from_home, 1.0)?;
    let tiles: Vec<u8> = path.nodes().windows(2).map(|pair| pair[1][place(&pair[0], 0)]).collect();
    println!("{} slides, after {} expansions: {tiles:?}", path.cost(), path.expanded());
    Ok(())
}
