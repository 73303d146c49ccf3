//! `GridIndex` and landmarks on grids.

use starpath::{GridIndex, Landmarks, astar};

use crate::Data;
use crate::jumps::{our_astar, our_jps};
use crate::maps::{patches, speckles};
use crate::race::{Row, race};
use crate::yardstick::Yardstick;

const LARGEST: [&str; 3] = ["TheFrozenSea", "Berlin_0_1024", "random512-20-0"];

pub fn index(data: &Data) {
    let mut seven = Row::new("GridIndex on seven maps, against the yardstick");
    let mut all = Row::new("GridIndex, against jps");
    let mut builds = Row::new("building it, against 1,000 yardstick queries");
    for map in &data.suite {
        let (grid, yardstick, began) =
            (&map.grid, Yardstick::new(&map.grid), std::time::Instant::now());
        let index = GridIndex::new(grid).unwrap();
        let build = began.elapsed().as_secs_f64();
        println!(
            "{}: {:?}, {:.1} MB, built in {build:.3} s",
            map.name,
            index.kind(),
            index.memory() as f64 / 1e6
        );
        let [ours, jumped, theirs] = race(
            &map.queries,
            [
                &mut |(start, goal)| index.find_path(grid, start, goal).unwrap().cost(),
                &mut |query| our_jps(grid, query),
                &mut |(start, goal)| yardstick.astar(start, goal),
            ],
        );
        if !LARGEST.contains(&&map.name[..]) {
            seven.add(&map.name, &ours, &theirs);
        }
        all.add(&map.name, &ours, &jumped);
        builds.add_times(&map.name, build, 1000.0 * theirs.seconds);
    }
    [seven, all, builds].iter().for_each(Row::print);
}

pub fn landmarks(data: &Data) {
    for (terrain, cost) in [("patches", patches as fn(_) -> _), ("speckles", speckles)] {
        let mut row = Row::new(format!("astar with landmarks on {terrain}, against Diagonal"));
        for map in &data.suite {
            let grid = map.grid.clone().with_costs(cost).unwrap();
            let landmarks = Landmarks::new(&grid).unwrap();
            let [ours, theirs] = race(
                &map.queries,
                [
                    &mut |(start, goal)| astar(&grid, start, goal, &landmarks, 1.0).unwrap().cost(),
                    &mut |query| our_astar(&grid, query),
                ],
            );
            row.add(&map.name, &ours, &theirs);
        }
        row.print();
    }
}
