//! Two floors, a fence, a locked door and two sizes of unit. It prints a picture as SVG.

use std::error::Error;

use starpath::{Agent, AgentGrid, Footprint, Grid, Point, Query, Searcher, Svg, smooth};

/// The ground floor on the left, and the upper floor on the right.
const FLOORS: &str = "
    ..........#.....##................
    ..........#.....##................
    ..........#.....##.......#........
    ................##.......#...###..
    ..........#.....##.......#...###..
    ..........#.....##.......#...###..
    ..........#.....##................
    ..........#.....##.......#........
    ..........#.....##.......#........
    ..........#.....##.......#........
    ................##.......#........
    ................##.......#........
    ..........#.....##................
    ..........#.....##................
";
const STAFF_DOOR: Point = (10, 3);
const STAIRS: [Point; 2] = [(13, 1), (19, 1)];
const WORKBENCH: [Point; 2] = [(29, 3), (31, 5)];

fn build() -> Result<Grid, Box<dyn Error>> {
    let mut grid: Grid = FLOORS.parse()?;
    for y in 0..7 {
        grid.set_barrier((4, y), (5, y), true)?;
        grid.set_barrier((5, y), (4, y), true)?;
    }
    grid.set_link(STAIRS[0], STAIRS[1], Some(3.0))?;
    grid.set_link(STAIRS[1], STAIRS[0], Some(3.0))?;
    Ok(grid)
}

fn main() -> Result<(), Box<dyn Error>> {
    let grid = build()?;
    let locked_out = |cell, cost| (cell != STAFF_DOOR).then_some(cost);
    let units = [
        (1, Agent::new(Footprint::Square(1))),
        (1, Agent::new(Footprint::Square(1)).rule(locked_out)),
        (2, Agent::new(Footprint::Square(2))),
    ];
    let mut picture = Svg::new(&grid).title("staff (red), guest (orange), 2 × 2 cart (violet)");
    for (side, agent) in units {
        let agent_grid = AgentGrid::new(&grid, agent)?;
        let own = agent_grid.grid(&grid)?;
        // A square is placed by its top left cell, so it meets the bench sooner from that side.
        let [(left, top), last] = WORKBENCH;
        let to_the_bench = Query::near((1, 1), [(left - side + 1, top - side + 1), last], 1.0);
        let path = Searcher::new().run(own, &to_the_bench.fastest())?.clone();
        let stairs = path.nodes().windows(2).filter(|step| own.takes_link(step[0], step[1]));
        eprintln!("cost {:.1}; flights of stairs: {}", path.cost(), stairs.count());
        picture =
            picture.curve(&smooth::catmull_rom(own, &smooth::shorten(own, path.nodes())?, 0.25)?);
    }
    print!("{picture}");
    Ok(())
}
