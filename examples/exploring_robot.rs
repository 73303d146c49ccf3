//! A robot that knows nothing of the walls, and replans as it discovers them.

use starpath::{DStarLite, Grid, Heuristic};

const SENSOR_RANGE: i32 = 2;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let world: Grid = "
        ..........#.............
        .######...#...########..
        ......#...#..........#..
        ......#...#######....#..
        ......#..............#..
        .######...#..........###
        ..........#.....#.......
    "
    .parse()?;
    let mut known = Grid::new(world.width(), world.height())?;
    let (mut position, goal) = ((2, 3), (23, 3));
    let mut planner = DStarLite::new(&known, goal, Heuristic::Diagonal)?;

    let (mut trail, mut expanded) = (vec![position], 0);
    while position != goal {
        for y in
            (position.1 - SENSOR_RANGE).max(0)..(position.1 + SENSOR_RANGE + 1).min(world.height())
        {
            for x in (position.0 - SENSOR_RANGE).max(0)
                ..(position.0 + SENSOR_RANGE + 1).min(world.width())
            {
                known.set_blocked((x, y), !world.is_free((x, y)))?;
            }
        }
        // The planner reads the edits from the grid.
        let path = planner.plan(&known, position)?;
        expanded += path.expanded();
        position = path.nodes()[1];
        trail.push(position);
    }
    println!("{}", known.render(&trail));
    println!("{} steps, {expanded} expansions in all", trail.len() - 1);
    Ok(())
}
