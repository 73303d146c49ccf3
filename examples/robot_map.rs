//! Plans a smooth path for a round robot on a ROS map, and prints a picture of it as SVG.

use std::error::Error;
use std::process::ExitCode;

use starpath::smooth::{self, Falloff};
use starpath::{Agent, AgentGrid, Footprint, Point, Svg, find_path, ros};

const USAGE: &str =
    "usage: robot_map MAP.yaml RADIUS START_X START_Y GOAL_X GOAL_Y > path.svg (in metres)";

fn plan(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let (file, numbers) = arguments.split_first().ok_or(USAGE)?;
    let parse = |text: &String| text.parse().map_err(|_| format!("{text:?} is not a number"));
    let numbers: Vec<f64> = numbers.iter().map(parse).collect::<Result<_, _>>()?;
    let [radius, start_x, start_y, goal_x, goal_y] = numbers[..] else { return Err(USAGE.into()) };

    let map = ros::read_map(file)?;
    let falloff = Falloff { reach: 0.4 / map.resolution(), penalty: 2.0 };
    let robot = Agent::new(Footprint::Disc(radius / map.resolution())).falloff(falloff);
    let robot = AgentGrid::new(map.grid(), robot)?;
    let grid = robot.grid(map.grid())?;
    let place = |metres: [f64; 2]| -> Result<Point, Box<dyn Error>> {
        let cell = map.cell_at(metres).ok_or(format!("{metres:?} is off the map"))?;
        let way_out = robot.way_out(map.grid(), cell);
        let way_out =
            way_out.map_err(|error| format!("the robot cannot use {metres:?}: {error}"))?;
        let free = way_out.nodes()[way_out.nodes().len() - 1];
        if free != cell {
            let used = map.metres_at(smooth::centre(free));
            eprintln!("{metres:?} is too near a wall: using {used:.2?}");
        }
        Ok(free)
    };

    let path = find_path(grid, place([start_x, start_y])?, place([goal_x, goal_y])?)?;
    let corners = smooth::shorten(grid, path.nodes())?;
    let curve = smooth::catmull_rom(grid, &corners, 0.1 / map.resolution())?;

    let metres: Vec<_> = curve.iter().map(|&position| map.metres_at(position)).collect();
    let length: f64 = metres.windows(2).map(|p| (p[0][0] - p[1][0]).hypot(p[0][1] - p[1][1])).sum();
    eprintln!("{length:.2} m in {} points", metres.len());
    print!(
        "{}",
        Svg::new(map.grid())
            .title("the map")
            .curve(&curve)
            .beside(Svg::new(grid).title("where the robot fits").curve(&curve))
    );
    Ok(())
}

fn main() -> ExitCode {
    let outcome = plan(&Vec::from_iter(std::env::args().skip(1)));
    outcome
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
