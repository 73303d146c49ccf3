//! String pulling, Theta* and inflation.

use starpath::{DistanceField, find_path, smooth, theta_star};

use crate::Data;
use crate::race::{Row, race};
use crate::yardstick::Yardstick;

pub fn paths(data: &Data) {
    let mut pulling = Row::new("find_path and shorten, against find_path alone");
    let mut any_angle = Row::new("theta_star, against the yardstick");
    let mut ratios = Vec::new();
    for map in &data.suite {
        let (grid, yardstick) = (&map.grid, Yardstick::new(&map.grid));
        let [pulled, plain, theta, theirs] = race(
            &map.queries,
            [
                &mut |(start, goal)| {
                    let points =
                        smooth::shorten(grid, find_path(grid, start, goal).unwrap().nodes())
                            .unwrap();
                    let squares = points
                        .windows(2)
                        .map(|p| (p[0].0 - p[1].0).pow(2) + (p[0].1 - p[1].1).pow(2));
                    squares.map(|square| f64::from(square).sqrt()).sum()
                },
                &mut |(start, goal)| find_path(grid, start, goal).unwrap().cost(),
                &mut |(start, goal)| theta_star(grid, start, goal).unwrap().cost(),
                &mut |(start, goal)| yardstick.astar(start, goal, 1),
            ],
        );
        pulling.add_times(&map.name, pulled.seconds, plain.seconds);
        any_angle.add_times(&map.name, theta.seconds, theirs.seconds);
        ratios.push(theta.answers.iter().sum::<f64>() / pulled.answers.iter().sum::<f64>());
    }
    pulling.print();
    any_angle.print();
    println!("theta_star's length ÷ shorten's, by map: {ratios:.3?}");
}

pub fn inflation(data: &Data) {
    let mut row = Row::new("inflation by 2, against our whole-map Dijkstra");
    let mut wide = Row::new("inflation by 200, against inflation by 2");
    for map in &data.suite {
        let [near, far, flood] = race(
            &[map.queries[map.queries.len() - 1].0; 4],
            [
                &mut |_| map.grid.inflate(2.0, None).unwrap().width().into(),
                &mut |_| map.grid.inflate(200.0, None).unwrap().width().into(),
                &mut |source| DistanceField::new(&map.grid, [source], None).map_or(0.0, |_| 1.0),
            ],
        );
        row.add_times(&map.name, near.seconds, flood.seconds);
        wide.add_times(&map.name, far.seconds, near.seconds);
    }
    row.print();
    wide.print();
}
