//! A naive model of straight lines on a grid, which shares no code with the crate.

use starpath::smooth::centre;
use starpath::{Moves, Point};

use crate::oracle::World;

/// The fraction of a segment that lies inside a cell's square, once that is shrunk by `inset`.
fn share_inside(a: [f64; 2], b: [f64; 2], (x, y): Point, inset: f64) -> f64 {
    let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
    for (axis, side) in [x, y].into_iter().enumerate() {
        let edges = [f64::from(side) + inset, f64::from(side + 1) - inset];
        let [p, q] = edges.map(|edge| (edge - a[axis]) / (b[axis] - a[axis]));
        (enters, leaves) = (enters.max(p.min(q)), leaves.min(p.max(q)));
    }
    (leaves - enters).max(0.0)
}

/// Whether a segment passes through the side between two cells, from the first to the second.
fn crosses(a: [f64; 2], b: [f64; 2], &(from, to): &(Point, Point)) -> bool {
    let (from, to) = (centre(from), centre(to));
    let (across, along) = if from[0] == to[0] { (1, 0) } else { (0, 1) };
    let past = |at: [f64; 2]| (at[across] - from[across]) * (to[across] - from[across]) - 0.5;
    let aside = a[along] + (b[along] - a[along]) * past(a) / (past(a) - past(b)) - from[along];
    past(a) < -1e-9 && past(b) >= -1e-9 && aside.abs() < 0.5 - 1e-6
}

/// Whether a segment enters a wall, or crosses a barrier the way that it bars.
pub fn enters_a_wall(world: &World, a: [f64; 2], b: [f64; 2]) -> bool {
    cells_near(a, b).any(|cell| !world.is_free(cell) && share_inside(a, b, cell, 1e-9) > 0.0)
        || world.barriers.iter().any(|barrier| crosses(a, b, barrier))
}

/// The cost of the link between two waypoints, if a walker would take it.
pub fn link(world: &World, from: Point, to: Point) -> Option<f64> {
    let beats_step = |&link: &f64| world.on_foot(from, to).is_none_or(|step| link < step);
    world.links.get(&(from, to)).copied().filter(beats_step).filter(|_| from != to)
}

pub fn sees(world: &World, a: Point, b: Point) -> bool {
    let (dx, dy) = (b.0 - a.0, b.1 - a.1);
    let strict = World {
        moves: if world.moves == Moves::Four { Moves::Eight } else { world.moves },
        ..world.clone()
    };
    // The cells that the segment leaves by their very corner.
    let leaves_by_corner = |&(x, y): &Point| {
        let corner = (2 * (x - a.0) + dx.signum(), 2 * (y - a.1) + dy.signum());
        dx * dy != 0
            && corner.0 * dy == corner.1 * dx
            && (1..2 * dx.abs()).contains(&(corner.0 * dx.signum()))
    };
    let may_pass =
        |(x, y): Point| strict.on_foot((x, y), (x + dx.signum(), y + dy.signum())).is_some();
    !enters_a_wall(world, centre(a), centre(b))
        && world.points().filter(leaves_by_corner).all(may_pass)
}

pub fn gap(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The cost of the ground under a segment.
pub fn piece_cost(world: &World, a: [f64; 2], b: [f64; 2]) -> f64 {
    let inside = cells_near(a, b).map(|cell| (cell, share_inside(a, b, cell, 0.0) * gap(a, b)));
    let crossed = inside.filter(|&(cell, length)| length > 1e-10 && world.is_free(cell));
    crossed.map(|(cell, length)| length * world.cost(cell)).sum()
}

pub fn ground_cost(world: &World, points: &[Point]) -> f64 {
    let line = |pair: &[Point]| piece_cost(world, centre(pair[0]), centre(pair[1]));
    points.windows(2).map(|pair| link(world, pair[0], pair[1]).unwrap_or_else(|| line(pair))).sum()
}

fn cells_near(a: [f64; 2], b: [f64; 2]) -> impl Iterator<Item = Point> {
    let span = move |axis: usize| a[axis].min(b[axis]) as i32 - 1..=a[axis].max(b[axis]) as i32 + 1;
    span(0).flat_map(move |x| span(1).map(move |y| (x, y)))
}
