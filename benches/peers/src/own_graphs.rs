//! A* and IDA* on the kinds of graph that users write, beside `pathfinding` on the same closures.

use std::hash::Hash;

use pathfinding::prelude as peer;
use smallvec::SmallVec;
use starpath::{FnGraph, Point, Query, Searcher, Ties, astar};

use crate::Data;
use crate::maps::scramble;
use crate::race::{Row, race};

type Edges<N> = SmallVec<[(N, u32); 6]>;

fn compare<N: Clone + Eq + Hash>(
    rows: &mut [Row; 3],
    name: &str,
    queries: &[(N, N)],
    edges: impl Fn(&N) -> Edges<N> + Copy,
    estimate: impl Fn(&N, &N) -> u32 + Copy,
) {
    let graph = FnGraph::new(edges);
    let [mut newest, mut deepest] =
        [Ties::NewestFirst, Ties::DeepestFirst].map(|ties| Searcher::new().ties(ties));
    let by = |searcher: &mut Searcher<N, u32>, (start, goal): &(N, N)| {
        searcher
            .astar(&graph, start.clone(), goal.clone(), estimate, 1.0)
            .map_or(0.0, |path| path.cost().into())
    };
    let [theirs, ours @ ..] = race(
        &Vec::from_iter(queries),
        [
            &mut |(start, goal)| {
                let found =
                    peer::astar(start, edges, |node| estimate(node, goal), |node| node == goal);
                found.map_or(0.0, |found| found.1.into())
            },
            &mut |(start, goal)| {
                astar(&graph, start.clone(), goal.clone(), estimate, 1.0)
                    .map_or(0.0, |path| path.cost().into())
            },
            &mut |query| by(&mut newest, query),
            &mut |query| by(&mut deepest, query),
        ],
    );
    rows.iter_mut().zip(&ours).for_each(|(row, lap)| row.add(name, lap, &theirs));
}

/// The tile in each place, where 0 is the gap.
type Board = [u8; 16];

const SOLVED: Board = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

fn slides(board: &Board) -> Edges<Board> {
    let gap = board.iter().position(|&tile| tile == 0).unwrap();
    let places = [
        (gap % 4 > 0, gap.wrapping_sub(1)),
        (gap % 4 < 3, gap + 1),
        (gap > 3, gap.wrapping_sub(4)),
        (gap < 12, gap + 4),
    ];
    let slide = |(_, place): (bool, usize)| {
        let mut next = *board;
        next.swap(gap, place);
        (next, 1)
    };
    places.into_iter().filter(|place| place.0).map(slide).collect()
}

fn distance_from_home(board: &Board, _: &Board) -> u32 {
    let apart =
        |(place, &tile): (u8, &u8)| (place % 4).abs_diff(tile % 4) + (place / 4).abs_diff(tile / 4);
    (0..).zip(board).filter(|entry| *entry.1 != 0).map(|entry| u32::from(apart(entry))).sum()
}

fn shuffled_boards() -> Vec<(Board, Board)> {
    let mut random = fastrand::Rng::with_seed(3);
    let mut shuffle = || (0..110).fold(SOLVED, |board, _| random.choice(slides(&board)).unwrap().0);
    (0..30).map(|_| (shuffle(), SOLVED)).collect()
}

const SIDE: i32 = 200;

/// The cost of entering a cell of a square map, unless it is a wall.
fn ground(cell @ (x, y): Point) -> Option<u32> {
    let is_free = x.min(y) >= 0 && x.max(y) < SIDE && scramble(cell) % 100 >= 15;
    is_free.then(|| 1 + u32::from(scramble((x / 8, y / 8)).is_multiple_of(4)))
}

fn pairs_of_cells() -> Vec<(Point, Point)> {
    let mut random = fastrand::Rng::with_seed(4);
    let mut cell = || {
        std::iter::repeat_with(|| (random.i32(0..SIDE), random.i32(0..SIDE)))
            .find(|&cell| ground(cell).is_some())
    };
    (0..40).map(|_| (cell().unwrap(), cell().unwrap())).collect()
}

fn blocks(a: Point, b: Point) -> u32 {
    a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
}

pub fn searches(_: &Data) {
    let mut rows = ["in one call", "with a Searcher", "deepest first"]
        .map(|way| Row::new(format!("astar on users' graphs, {way}, against pathfinding")));
    compare(&mut rows, "15-puzzle", &shuffled_boards(), slides, distance_from_home);

    let (pairs, steps) = (pairs_of_cells(), [(1, 0), (0, 1), (-1, 0), (0, -1), (1, -1), (-1, 1)]);
    let step = |(x, y): Point, (dx, dy): Point| Some(((x + dx, y + dy), ground((x + dx, y + dy))?));
    let hexagons = |&cell: &Point| steps.iter().filter_map(|&by| step(cell, by)).collect();
    let hex_distance =
        |a: &Point, b: &Point| (blocks(*a, *b) + (a.0 + a.1).abs_diff(b.0 + b.1)) / 2;
    compare(&mut rows, "hexagons", &pairs, hexagons, hex_distance);

    let drive = |&(cell, heading): &(Point, u8)| {
        let ahead = step(cell, steps[heading as usize]).map(|(to, cost)| ((to, heading), cost));
        [1, 3].into_iter().map(|turn| ((cell, (heading + turn) % 4), 2)).chain(ahead).collect()
    };
    let poses = Vec::from_iter(pairs.iter().map(|&(start, goal)| ((start, 0), (goal, 1))));
    compare(&mut rows, "turning vehicle", &poses, drive, |a, b| blocks(a.0, b.0));

    let name = |(x, y): Point| format!("junction {x:03} {y:03}");
    let place = |name: &String| (name[9..12].parse().unwrap(), name[13..].parse().unwrap());
    let names = Vec::from_iter((0..SIDE * SIDE).map(|n| name((n % SIDE, n / SIDE))));
    let streets = |from: &String| {
        let ends = steps[..4].iter().filter_map(|&by| step(place(from), by));
        ends.map(|((x, y), cost)| (names[(y * SIDE + x) as usize].clone(), cost)).collect()
    };
    let named = Vec::from_iter(pairs.iter().map(|&(start, goal)| (name(start), name(goal))));
    compare(&mut rows, "strings", &named, streets, |a, b| blocks(place(a), place(b)));
    rows.iter().for_each(Row::print);
}

pub fn deepening(_: &Data) {
    let (graph, mut searcher) = (FnGraph::new(slides), Searcher::new());
    let [ours, theirs] = race(
        &shuffled_boards(),
        [
            &mut |(start, goal)| {
                searcher
                    .run(&graph, &Query::new(start, goal).ida_star(distance_from_home))
                    .unwrap()
                    .cost()
                    .into()
            },
            &mut |(start, goal)| {
                let estimate = |board: &Board| distance_from_home(board, &goal);
                peer::idastar(&start, slides, estimate, |board| *board == goal).unwrap().1.into()
            },
        ],
    );
    let mut row = Row::new("IDA*, against pathfinding");
    row.add("15-puzzle", &ours, &theirs);
    row.print();
}
