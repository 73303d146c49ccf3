//! Line of sight, any-angle paths, curves and inflation, against geometry worked out another way.

use proptest::prelude::*;
use starpath::smooth::*;
use starpath::*;

use crate::oracle::{World, assert_close, distances, seeded, worlds};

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
fn enters_a_wall(world: &World, a: [f64; 2], b: [f64; 2]) -> bool {
    let span = |axis: usize| a[axis].min(b[axis]) as i32 - 1..=a[axis].max(b[axis]) as i32 + 1;
    let mut near = span(0).flat_map(|x| span(1).map(move |y| (x, y)));
    near.any(|cell| !world.is_free(cell) && share_inside(a, b, cell, 1e-9) > 0.0)
        || world.barriers.iter().any(|barrier| crosses(a, b, barrier))
}

/// The cost of the link between two waypoints, if a walker would take it.
fn link(world: &World, from: Point, to: Point) -> Option<f64> {
    let beats_step = |&link: &f64| world.on_foot(from, to).is_none_or(|step| link < step);
    world.links.get(&(from, to)).copied().filter(beats_step).filter(|_| from != to)
}

fn sees(world: &World, a: Point, b: Point) -> bool {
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

fn ground_cost(world: &World, points: &[Point]) -> f64 {
    let leg = |leg: &[Point]| {
        let (a, b) = (centre(leg[0]), centre(leg[1]));
        let shares = world
            .points()
            .map(|cell| (cell, share_inside(a, b, cell, 0.0)))
            .filter(|&(_, share)| share > 1e-12);
        shares.map(|(cell, share)| share * world.cost(cell)).sum::<f64>()
            * (a[0] - b[0]).hypot(a[1] - b[1])
    };
    points.windows(2).map(|pair| link(world, pair[0], pair[1]).unwrap_or_else(|| leg(pair))).sum()
}

fn check_curves(world: &World, points: &[Point], spacing: f64) {
    let grid = world.grid();
    let curves = [
        resample(&grid, points, spacing),
        catmull_rom(&grid, points, spacing),
        laplacian(&grid, points, spacing, 25),
    ];
    for (kind, curve) in curves.into_iter().map(Result::unwrap).enumerate() {
        assert_eq!(
            [curve[0], curve[curve.len() - 1]],
            [points[0], points[points.len() - 1]].map(centre)
        );
        let taken = points.windows(2).filter(|pair| link(world, pair[0], pair[1]).is_some());
        let mut links = taken.map(|pair| [pair[0], pair[1]].map(centre)).peekable();
        for piece in curve.windows(2) {
            if links.next_if(|link| link == piece).is_some() {
                continue;
            }
            assert!(
                !enters_a_wall(world, piece[0], piece[1]),
                "curve {kind}: {piece:?} on\n{grid}"
            );
            let gap = (piece[0][0] - piece[1][0]).hypot(piece[0][1] - piece[1][1]);
            assert!(gap <= spacing * (1.0 + 1e-9), "curve {kind}: {gap} is over {spacing}");
        }
        assert_eq!(links.next(), None, "curve {kind} has lost a link");
    }
}

fn shortened(text: &str, start: Point, goal: Point) -> Vec<Point> {
    let grid: Grid = text.parse().unwrap();
    shorten(&grid, find_path(&grid, start, goal).unwrap().nodes()).unwrap()
}

#[test]
fn known_shortenings() {
    assert_eq!(shortened("S#./..G", (0, 0), (2, 1)), [(0, 0), (0, 1), (2, 1)]);
    assert!(shortened("S999G/.999./.....", (0, 0), (4, 0)).len() > 2);
    assert_eq!(shortened(".", (0, 0), (0, 0)), [(0, 0)]);
    assert_eq!(shortened("..", (0, 0), (1, 0)), [(0, 0), (1, 0)]);
}

#[test]
fn a_bend_moves_up_to_its_corner() {
    let grid = Grid::from_fn(400, 100, |(x, y)| x == 300 && y > 0).unwrap();
    let bends = shorten(&grid, find_path(&grid, (0, 99), (399, 99)).unwrap().nodes()).unwrap();
    assert!(bends[1].0 > 280 && grid.check_path(&bends).is_ok(), "{bends:?}");
}

#[test]
fn a_hairpin_one_cell_wide() {
    let text = "........./########./.........";
    for spacing in [0.05, 0.7, 3.0, 100.0] {
        check_curves(&World::of(&text.parse().unwrap()), &shortened(text, (0, 0), (0, 2)), spacing);
    }
}

#[test]
fn bad_input_is_named() {
    let grid: Grid = ".#./...".parse().unwrap();
    assert_eq!(shorten(&grid, &[]), Err(SmoothError::Empty));
    assert_eq!(
        shorten(&grid, &[(0, 0), (2, 0)]),
        Err(SmoothError::Obstructed { index: 1, from: (0, 0), to: (2, 0) })
    );
    for point in [(1, 0), (i32::MAX, i32::MIN), (-1, 0)] {
        assert_eq!(shorten(&grid, &[point, (0, 0)]), Err(SmoothError::NotFree { index: 0, point }));
        assert_eq!(
            resample(&grid, &[(0, 0), point], 1.0),
            Err(SmoothError::NotFree { index: 1, point })
        );
    }
    let line = [(0, 1), (2, 1)];
    for spacing in [0.0, -1.0, f64::NAN, f64::INFINITY, 1e-9] {
        for curve in [resample, catmull_rom] {
            assert!(curve(&grid, &line, spacing).unwrap_err().to_string().contains("spacing"));
        }
    }
    assert!(laplacian(&grid, &line, 1.0, usize::MAX).unwrap_err().to_string().contains("rounds"));
    for radius in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(grid.inflate(radius, None).unwrap_err().to_string().contains("radius"));
    }
    assert!(grid.inflate(0.0, Some(Falloff { reach: 9.0, penalty: 1e300 })).is_err());
    assert_eq!(Grid::new(3, 3).unwrap().inflate(1e300, None), Ok(Grid::new(3, 3).unwrap()));
    assert_eq!(grid.nearest_free((i32::MIN, i32::MAX)), Some((0, 1)));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn sight_is_exact_both_ways((world, mut random) in worlds(14)) {
        let grid = world.grid();
        for (a, b) in (0..40).map(|_| (world.point(&mut random), world.point(&mut random))) {
            let expected = (sees(&world, a, b), sees(&world, b, a));
            prop_assert_eq!((grid.has_line_of_sight(a, b), grid.has_line_of_sight(b, a)), expected);
        }
    }

    #[test]
    fn nothing_enters_a_wall_or_raises_the_cost((world, mut random) in worlds(40), spacing in 0.1..4.0) {
        let (grid, start, goal) = (world.grid(), world.likely_free(&mut random), world.likely_free(&mut random));
        let any_angle = theta_star(&grid, start, goal);
        prop_assert_eq!(any_angle.is_ok(), world.is_free(start) && world.optimum(start, goal).is_some());
        let Ok(any_angle) = any_angle else { return Ok(()) };
        assert_close(any_angle.cost(), ground_cost(&world, any_angle.nodes()));
        let line = |from: Point, to: Point| Some(world.on_foot(from, to)? * (1.0 + world.cost(from) / world.cost(to)) / 2.0);
        let averaged = |from, to| link(&world, from, to).filter(|_| world.is_free(to)).or_else(|| line(from, to));
        let by_steps = distances(&[start], |from| world.steps(from, |to| averaged(from, to)))[&goal];
        prop_assert!(any_angle.cost() <= by_steps * (1.0 + 1e-8));

        let cells = greedy(&grid, start, goal, Heuristic::Chebyshev).unwrap().into_nodes();
        let pulled = shorten(&grid, &cells).unwrap();
        prop_assert!(ground_cost(&world, &pulled) <= ground_cost(&world, &cells) * (1.0 + 1e-9));
        for points in [&cells[..], &pulled, any_angle.nodes()] {
            prop_assert_eq!((points[0], points.last()), (start, Some(&goal)));
            prop_assert!(points.windows(2).all(|leg| link(&world, leg[0], leg[1]).is_some() || sees(&world, leg[0], leg[1])));
            prop_assert_eq!(grid.check_path(points), Ok(()));
            check_curves(&world, points, spacing);
        }
    }

    #[test]
    fn inflation_and_snapping_are_exact((world, mut random) in worlds(24), squared in 0..40, penalty in 0..2) {
        let (radius, penalty) = (f64::from(squared).sqrt(), f64::from(penalty) * 0.5);
        let square = |a: Point, b: Point| (a.0 - b.0).pow(2) + (a.1 - b.1).pow(2);
        let nearest = |point, is_free| world.points().filter(|&other| world.is_free(other) == is_free).map(|other| square(point, other)).min();
        let grid = world.grid();
        prop_assume!(world.costs.iter().all(|&cost| cost < 1e14));
        let inflated = grid.inflate(radius, Some(Falloff { reach: 3.0, penalty })).unwrap();
        prop_assert_eq!(inflated.moves(), world.moves);
        prop_assert!(inflated.barriers().eq(grid.barriers()) && inflated.links().eq(grid.links()));
        for point in world.points() {
            let to_wall = nearest(point, false).unwrap_or(i32::MAX);
            prop_assert_eq!(inflated.is_free(point), to_wall > squared);
            let extra = penalty * (1.0 - (f64::from(to_wall).sqrt() - radius) / 3.0).max(0.0);
            inflated.cost_at(point).inspect(|&cost| assert_close(cost, world.cost(point) * (1.0 + extra)));
        }
        for point in (0..20).map(|_| (random.i32(-9..33), random.i32(-9..33))) {
            let snapped = grid.nearest_free(point).filter(|&cell| world.is_free(cell));
            prop_assert_eq!(snapped.map(|cell| square(point, cell)), nearest(point, true));
        }
    }
}

#[test]
fn a_falloff_leaves_the_cost_under_a_wall_alone() {
    let mut grid: Grid = "#...".parse().unwrap();
    grid.set_cost((0, 0), 1e15).unwrap();
    let falloff = smooth::Falloff { reach: 2.0, penalty: 2.0 };
    assert_eq!(grid.inflate(0.0, Some(falloff)).unwrap().to_string(), "#2..");
}
