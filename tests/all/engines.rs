//! Every way to find a path on a grid, so that one table of cases can try them all.

use std::f64::consts::SQRT_2;

use starpath::*;

use crate::oracle::{Found, World};

pub type Engine = (&'static str, fn(&Grid, Point, Point) -> Found);

/// A heuristic that is admissible, and wildly inconsistent.
fn erratic(grid: &Grid) -> impl Fn(&Point, &Point) -> f64 {
    move |a, b| Heuristic::Chebyshev.estimate(grid, a, b) * f64::from((a.0 * 7 + a.1 * 3) % 2)
}

/// The grid with all but its edges hidden, so that it takes the path of a user's graph.
fn opaque(grid: &Grid, start: Point, goal: Point) -> Found {
    grid.check(&start, Endpoint::Start)?;
    grid.check(&goal, Endpoint::Goal)?;
    let graph = FnGraph::new(|point| grid.neighbors(point).into_iter().collect::<Vec<_>>());
    astar(&graph, start, goal, erratic(grid), 1.0)
}

fn in_slices(grid: &Grid, start: Point, goal: Point) -> Found {
    let mut search = Searcher::new().begin(Query::new(start, goal).astar(Heuristic::Diagonal, 1.0));
    loop {
        if let Some(path) = search.advance(grid, 3)? {
            return Ok(path.clone());
        }
    }
}

/// The engines that promise a shortest path.
pub const EXACT: &[Engine] = &[
    ("astar", |grid, a, b| astar(grid, a, b, Heuristic::Diagonal, 1.0)),
    ("Euclidean", |grid, a, b| astar(grid, a, b, Heuristic::Euclidean, 1.0)),
    ("Chebyshev", |grid, a, b| astar(grid, a, b, Heuristic::Chebyshev, 1.0)),
    ("Zero", |grid, a, b| astar(grid, a, b, Heuristic::Zero, 1.0)),
    ("closure", |grid, a, b| astar(grid, a, b, erratic(grid), 1.0)),
    ("opaque", opaque),
    ("oldest first", |grid, a, b| {
        Searcher::new().ties(Ties::OldestFirst).astar(grid, a, b, Heuristic::Diagonal, 1.0).cloned()
    }),
    ("deepest first", |grid, a, b| {
        Searcher::new()
            .ties(Ties::DeepestFirst)
            .astar(grid, a, b, Heuristic::Diagonal, 1.0)
            .cloned()
    }),
    ("both ends", |grid, a, b| {
        Searcher::new().run(grid, &Query::new(a, b).bidirectional()).cloned()
    }),
    ("free turns", |grid, a, b| {
        Searcher::new().run(grid, &Query::new(a, b).turning(0.0, None)).cloned()
    }),
    ("slices", in_slices),
    ("dijkstra", dijkstra),
    ("jps", jps),
    ("landmarks", |grid, a, b| astar(grid, a, b, &Landmarks::build(grid, 3, |_| ())?, 1.0)),
    ("index", |grid, a, b| GridIndex::new(grid)?.find_path(grid, a, b)),
    ("small index", |grid, a, b| GridIndex::build(grid, 9000, |_| ())?.find_path(grid, a, b)),
    ("LPA*", |grid, a, b| LpaStar::new(grid, a, b, Heuristic::Euclidean)?.plan(grid)),
    ("D* Lite", |grid, a, b| {
        grid.check(&a, Endpoint::Start)?;
        DStarLite::new(grid, b, Heuristic::Manhattan)?.plan(grid, a)
    }),
    ("find_path", find_path),
    ("view", |grid, a, b| {
        astar(&GridView::new(grid, |_, cost| Some(cost))?, a, b, Heuristic::Diagonal, 1.0)
    }),
    ("LPA* on a view", |grid, a, b| {
        let view = GridView::new(grid, |_, cost| Some(cost))?;
        LpaStar::new(&view, a, b, Heuristic::Diagonal)?.plan(&view)
    }),
    ("distance field", |grid, a, b| DistanceField::new(grid, [a], None)?.path(grid, &b)),
    ("flow field", |grid, a, b| {
        grid.check(&a, Endpoint::Start)?;
        FlowField::new(grid, [b], None)?.path(grid, &a)
    }),
];

/// The engines that promise less.
pub const BOUNDED: &[Engine] = &[
    ("Manhattan", |grid, a, b| astar(grid, a, b, Heuristic::Manhattan, 1.0)),
    ("weight 1.1", |grid, a, b| astar(grid, a, b, Heuristic::Diagonal, 1.1)),
    ("weight 3", |grid, a, b| astar(grid, a, b, Heuristic::Manhattan, 3.0)),
    ("weight 1e300", |grid, a, b| astar(grid, a, b, Heuristic::Euclidean, 1e300)),
    ("weighted closure", |grid, a, b| astar(grid, a, b, erratic(grid), 1.5)),
    ("weighted landmarks", |grid, a, b| {
        astar(grid, a, b, &Landmarks::build(grid, 1, |_| ())?, 1.01)
    }),
    ("greedy", |grid, a, b| greedy(grid, a, b, Heuristic::Diagonal)),
    ("bfs", bfs),
    ("HPA*", |grid, a, b| Hierarchy::build(grid, 4, |_| ())?.find_path(grid, a, b)),
];

/// The bound that the manual gives for an engine.
pub fn promise(engine: &str, moves: Moves) -> f64 {
    let manhattan = if moves == Moves::Four { 1.0 } else { SQRT_2 };
    match engine {
        "Manhattan" => manhattan,
        "weight 1.1" => 1.1,
        "weight 3" => 3.0 * manhattan,
        "weight 1e300" => 1e300,
        "weighted closure" => 1.5,
        "weighted landmarks" => 1.01,
        "greedy" | "bfs" | "HPA*" => f64::INFINITY,
        _ => 1.0,
    }
}

/// Holds every engine to its promise on `grid`, of which `world` is the model.
#[track_caller]
pub fn check_all(world: &World, grid: &Grid, ends: (Point, Point), optimum: Option<f64>) {
    for &(name, engine) in all() {
        let found = engine(grid, ends.0, ends.1);
        world.check_within((name, promise(name, world.moves)), &found, ends, optimum);
    }
}

pub fn all() -> impl Iterator<Item = &'static Engine> {
    EXACT.iter().chain(BOUNDED)
}
