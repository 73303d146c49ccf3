//! A vehicle that pays for turning. Its heading is part of the node.

use starpath::{Graph, Grid, Point, Query, Searcher};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pose {
    at: Point,
    heading: (i32, i32),
}

struct Vehicle<'a> {
    grid: &'a Grid,
    cost_of_turn: i32,
}

impl Graph for Vehicle<'_> {
    type Node = Pose;
    type Cost = i32;

    fn neighbors(&self, &Pose { at, heading }: &Pose) -> impl IntoIterator<Item = (Pose, i32)> {
        let (dx, dy) = heading;
        let ahead = (at.0 + dx, at.1 + dy);
        let drive = self.grid.is_free(ahead).then_some((Pose { at: ahead, heading }, 1));
        let turns = [(dy, -dx), (-dy, dx)].map(|heading| (Pose { at, heading }, self.cost_of_turn));
        turns.into_iter().chain(drive)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let grid: Grid = "
        ............
        ..#########.
        #...#######.
        ###...#####.
        #####...###.
        #######.....
    "
    .parse()?;
    let (start, bay) = (Pose { at: (0, 0), heading: (1, 0) }, (8, 5));

    // Any heading will do at the bay, so the goal is a predicate.
    let blocks_away = |pose: &Pose, _: &Pose| (pose.at.0 - bay.0).abs() + (pose.at.1 - bay.1).abs();
    let query = Query::until([start], |pose| pose.at == bay).astar(blocks_away, 1.0);

    let mut searcher = Searcher::new();
    for cost_of_turn in [0, 3] {
        let path = searcher.run(&Vehicle { grid: &grid, cost_of_turn }, &query)?;
        let cells: Vec<Point> = path.nodes().iter().map(|pose| pose.at).collect();
        println!(
            "a turn costs {cost_of_turn}, the trip {}\n{}\n",
            path.cost(),
            grid.render(&cells)
        );
    }
    Ok(())
}
