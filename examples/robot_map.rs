//! Drives a round robot across a ROS map while boxes appear in its way, and prints a picture as SVG.

use std::error::Error;
use std::f64::consts::FRAC_1_SQRT_2;
use std::process::ExitCode;

use starpath::ros::{self, Map, Robot};
use starpath::smooth::{self, Falloff, Waypoints};
use starpath::{AgentGrid, Point, Svg, find_path};

const USAGE: &str =
    "usage: robot_map MAP.yaml RADIUS START_X START_Y GOAL_X GOAL_Y > path.svg (in metres)";

/// In metres.
const SPACING: f64 = 0.1;
const TURNING_RADIUS: f64 = 1.0;
const BOX_SIDE: f64 = 0.3;

const BOXES: usize = 2;

type Position = [f64; 2];

/// The nearest place to a position in metres where the robot fits, on the grid.
fn place(map: &Map, robot: &AgentGrid, metres: Position) -> Result<Position, Box<dyn Error>> {
    let (frame, cell) = (map.frame(), map.frame().cell_at(metres)?);
    let way_out = robot.way_out(map.grid(), cell);
    let way_out = way_out.map_err(|error| format!("the robot cannot use {metres:?}: {error}"))?;
    let &[_, .., free] = way_out.nodes() else { return Ok(frame.to_grid(metres)) };
    eprintln!("{metres:?} is too near a wall: using {:.2?}", frame.centre(free));
    Ok(smooth::centre(free))
}

fn cell([x, y]: Position) -> Point {
    (x as i32, y as i32)
}

/// A curve between two positions on the grid.
fn plan(
    map: &Map,
    robot: &AgentGrid,
    [from, to]: [Position; 2],
) -> Result<Vec<Position>, Box<dyn Error>> {
    let (grid, cells) = (robot.grid(map.grid())?, |metres| map.frame().distance_to_grid(metres));
    let bends = smooth::shorten(grid, find_path(grid, cell(from), cell(to))?.nodes())?;
    let line = Waypoints::new(grid, &bends)?.starting_at(from)?.ending_at(to)?;
    let rounded = line.round_corners(cells(TURNING_RADIUS), cells(SPACING))?;
    eprintln!(
        "planned {} points, with {} corners to slow down for",
        rounded.curve.len(),
        rounded.tight.len()
    );
    Ok(rounded.curve)
}

/// Plays the part of a sensor, whose updates count rows from the bottom.
fn drop_box(map: &mut Map, (x, y): Point) -> Result<(), ros::MessageError> {
    let (width, height) = (map.grid().width(), map.grid().height());
    let side = (map.frame().distance_to_grid(BOX_SIDE).ceil() as i32).min(width).min(height);
    let corner = (
        (x - side / 2).clamp(0, width - side),
        (height - 1 - y - side / 2).clamp(0, height - side),
    );
    map.update(corner, (side as u32, side as u32), &vec![100; (side * side) as usize])
}

fn drive(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let (file, numbers) = arguments.split_first().ok_or(USAGE)?;
    let parse = |text: &String| text.parse().map_err(|_| format!("{text:?} is not a number"));
    let numbers: Vec<f64> = numbers.iter().map(parse).collect::<Result<_, _>>()?;
    let [radius, start_x, start_y, goal_x, goal_y] = numbers[..] else { return Err(USAGE.into()) };
    if radius < 0.0 {
        return Err(format!("the radius is {radius}, but must not be negative").into());
    }

    let mut map = ros::read_map(file)?;
    // A curve may pass anywhere in a cell, which is up to half a diagonal from its centre.
    let body = Robot::new(radius + FRAC_1_SQRT_2 * map.resolution());
    let mut robot = map.agent_grid(body.falloff(Falloff { reach: 0.4, penalty: 2.0 }))?;
    let goal = place(&map, &robot, [goal_x, goal_y])?;
    let first_plan = plan(&map, &robot, [place(&map, &robot, [start_x, start_y])?, goal])?;

    let (mut driven, mut ahead) = (Vec::new(), first_plan.clone());
    for _ in 0..BOXES {
        // A third of the way on, the robot sees a box half way along the rest.
        let (here, there) = (ahead.len() / 3, 2 * ahead.len() / 3);
        drop_box(&mut map, cell(ahead[there]))?;
        robot.update(map.grid())?;
        driven.extend_from_slice(&ahead[..here]);
        ahead = plan(&map, &robot, [ahead[here], goal]).unwrap_or_else(|error| {
            eprintln!("the robot stops, since a box has left it no way: {error}");
            vec![ahead[here]]
        });
        if ahead.len() == 1 {
            break;
        }
    }
    driven.extend(ahead);

    let metres = map.frame().curve_to_world(&driven);
    let length: f64 = metres.windows(2).map(|p| (p[0][0] - p[1][0]).hypot(p[0][1] - p[1][1])).sum();
    eprintln!("drove {length:.2} m");
    let plans = Svg::new(map.grid())
        .title("planned (red), driven (orange)")
        .curve(&first_plan)
        .curve(&driven);
    print!(
        "{}",
        plans
            .beside(Svg::new(robot.grid(map.grid())?).title("where the robot fits").curve(&driven))
    );
    Ok(())
}

fn main() -> ExitCode {
    let outcome = drive(&Vec::from_iter(std::env::args().skip(1)));
    outcome
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
