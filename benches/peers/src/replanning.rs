//! D* Lite over whole walks.

use starpath::{DStarLite, Grid, Heuristic, Path, Point, SearchError, astar, jps};

use crate::Data;
use crate::race::{Row, race};

/// Where the walker stands for each plan, and the cell that has just closed ahead of it.
type Script = Vec<(Point, Option<Point>)>;

fn write_script(grid: &Grid, (mut position, goal): (Point, Point), stride: usize) -> Script {
    let (mut grid, mut script) = (grid.clone(), vec![(position, None)]);
    loop {
        let ahead = jps(&grid, position, goal).unwrap().into_nodes();
        // Closing door after door could keep the walker wandering, so walks are cut short.
        let Some(&closing) =
            ahead.get(stride + 3).filter(|&&cell| cell != goal && script.len() < 300)
        else {
            return script;
        };
        position = ahead[stride];
        grid.set_blocked(closing, true).unwrap();
        let is_passable = grid.is_reachable(position, goal);
        grid.set_blocked(closing, is_passable).unwrap();
        script.push((position, is_passable.then_some(closing)));
    }
}

/// Plays a script, puts the grid back, and gives the sum of the plans' costs.
fn play(
    grid: &mut Grid,
    script: &Script,
    mut plan: impl FnMut(&Grid, Point) -> Result<Path<Point, f64>, SearchError>,
) -> f64 {
    let mut total = 0.0;
    for &(position, closing) in script {
        closing.into_iter().for_each(|cell| grid.set_blocked(cell, true).unwrap());
        total += plan(grid, position).unwrap().cost();
    }
    script.iter().filter_map(|step| step.1).for_each(|cell| grid.set_blocked(cell, false).unwrap());
    total
}

pub fn walks(data: &Data) {
    let mut row = Row::new("D* Lite over a walk, against our astar each time");
    for map in
        data.suite.iter().filter(|map| map.name.contains("room") || map.name.contains("maze"))
    {
        for stride in [3, 10, 30] {
            let walks = map.queries.iter().step_by(map.queries.len().div_ceil(4));
            let scripts: Vec<_> =
                walks.map(|&ends| (ends.1, write_script(&map.grid, ends, stride))).collect();
            let (mut first, mut second) = (map.grid.clone(), map.grid.clone());
            let [ours, theirs] = race(
                &Vec::from_iter(&scripts),
                [
                    &mut |(goal, script)| {
                        let mut planner =
                            DStarLite::new(&first, *goal, Heuristic::Diagonal).unwrap();
                        play(&mut first, script, |grid, at| planner.plan(grid, at))
                    },
                    &mut |(goal, script)| {
                        play(&mut second, script, |grid, at| {
                            astar(grid, at, *goal, Heuristic::Diagonal, 1.0)
                        })
                    },
                ],
            );
            row.add(&format!("{}, every {stride}", map.name), &ours, &theirs);
        }
    }
    row.print();
}
