//! Prints one of the manual's pictures of motion, as SVG: `paths`, `curves` or `crowds`.

use std::error::Error;

use starpath::smooth::{self, Waypoints, centre};
use starpath::{FlowField, Grid, Moves, Point, Query, SearchError, Searcher, Svg, find_path};

/// The left, right, top and bottom of each block of wall.
const WALLS: [[i32; 4]; 4] = [[8, 12, 9, 29], [18, 21, 0, 13], [24, 31, 19, 22], [33, 35, 8, 12]];

fn yard() -> Result<Grid, Box<dyn Error>> {
    let is_in = |(x, y): Point, [left, right, top, bottom]: [i32; 4]| {
        (left..=right).contains(&x) && (top..=bottom).contains(&y)
    };
    Ok(Grid::from_fn(44, 30, |cell| WALLS.iter().any(|&wall| is_in(cell, wall)))?)
}

fn paths() -> Result<String, Box<dyn Error>> {
    let (grid, start, goal) = (yard()?, (1, 27), (42, 3));
    let four = grid.clone().with_moves(Moves::Four);
    let (steps, stairs) = (find_path(&grid, start, goal)?, find_path(&four, start, goal)?);
    let fewest = Searcher::new().run(&four, &Query::new(start, goal).turning(0.001, None))?.clone();
    let taut = smooth::shorten(&grid, steps.nodes())?;
    let picture =
        Svg::new(&grid).title("Steps (red), shortened (orange)").path(steps.nodes()).path(&taut);
    let turns = Svg::new(&four).title("Four ways (red), fewest turns (orange)");
    Ok(picture.beside(turns.path(stairs.nodes()).path(fewest.nodes())).to_string())
}

fn curves() -> Result<String, Box<dyn Error>> {
    let bends = [(4, 25), (4, 5), (22, 5), (22, 22), (39, 22), (39, 4)];
    let is_between = |n: i32, a: i32, b: i32| (a.min(b) - 1..=a.max(b) + 1).contains(&n);
    let is_road = |(x, y): Point| {
        bends
            .windows(2)
            .any(|leg| is_between(x, leg[0].0, leg[1].0) && is_between(y, leg[0].1, leg[1].1))
    };
    let road = Grid::new(44, 30)?.with_costs(|cell| if is_road(cell) { 1.0 } else { 4.0 })?;
    let line = Waypoints::new(&road, &bends)?;
    let (spline, arcs) = (line.catmull_rom(0.5)?, line.round_corners(4.0, 0.5)?.curve);
    let panel = |title| Svg::new(&road).title(title).path(&bends);
    let first = panel("Waypoints (red), spline (orange)").curve(&spline);
    Ok(first.beside(panel("Corners of radius 4 (orange)").curve(&arcs)).to_string())
}

/// Where a walker goes who asks the way after every quarter of a cell.
fn walk(grid: &Grid, flow: &FlowField, mut at: [f64; 2]) -> Result<Vec<[f64; 2]>, SearchError> {
    let mut trail = vec![at];
    while let Some([dx, dy]) = flow.direction(grid, at)? {
        at = [at[0] + 0.25 * dx, at[1] + 0.25 * dy];
        trail.push(at);
    }
    Ok(trail)
}

fn crowds() -> Result<String, Box<dyn Error>> {
    let is_wall = |(x, y): Point| (14..18).contains(&x) && (6..11).contains(&y);
    let is_mud = |(x, y): Point| (22..29).contains(&x) && (17..23).contains(&y);
    let grid =
        Grid::from_fn(44, 30, is_wall)?.with_costs(|cell| if is_mud(cell) { 4.0 } else { 1.0 })?;
    let flow = FlowField::new(&grid, [(42, 14)], None)?;
    let (mut steps, mut steered) =
        (Svg::new(&grid).title("By next"), Svg::new(&grid).title("By direction"));
    for start in (1..30).step_by(3).map(|y| (1, y)) {
        steps = steps.path(&flow.path(&grid, &start)?.turning_points());
        steered = steered
            .curve(&Vec::from_iter(walk(&grid, &flow, centre(start))?.into_iter().step_by(2)));
    }
    Ok(steps.beside(steered).to_string())
}

fn main() -> Result<(), Box<dyn Error>> {
    let picture = match std::env::args().nth(1).as_deref() {
        None | Some("paths") => paths()?,
        Some("curves") => curves()?,
        Some("crowds") => crowds()?,
        Some(other) => return Err(format!("{other} is not paths, curves or crowds").into()),
    };
    print!("{picture}");
    Ok(())
}
