//! Line of sight, any-angle paths, curves and inflation, against geometry worked out another way.

use proptest::prelude::*;
use starpath::smooth::*;
use starpath::*;

use crate::lines::{enters_a_wall, gap, ground_cost, link, piece_cost, sees};
use crate::oracle::{World, assert_close, distances};
use crate::random::{plain_worlds, seeded, worlds};

/// Checks the curves along `points`, which begin and end at `ends`.
fn check_curves(world: &World, points: &[Point], ends: [[f64; 2]; 2], spacing: f64) {
    let grid = world.grid();
    let line = Waypoints::new(&grid, points).unwrap();
    let line = line.starting_at(ends[0]).unwrap().ending_at(ends[1]).unwrap();
    let [first, last] = [points[0], points[points.len() - 1]].map(centre);
    let taken = points.windows(2).filter(|pair| link(world, pair[0], pair[1]).is_some());
    let walked = points.windows(2).filter(|pair| link(world, pair[0], pair[1]).is_none());
    let own_cost = walked.map(|pair| ground_cost(world, pair)).sum::<f64>()
        + piece_cost(world, ends[0], first)
        + piece_cost(world, last, ends[1]);
    let rounded = |radius| line.round_corners(radius, spacing).map(|rounded| rounded.curve);
    let curves = [
        line.resample(spacing),
        line.catmull_rom(spacing),
        line.laplacian(spacing, 25),
        rounded(0.8),
        rounded(1e9),
    ];
    for (kind, curve) in curves.into_iter().map(Result::unwrap).enumerate() {
        let context =
            || format!("curve {kind} along {points:?} from {ends:?} at {spacing} on {world}");
        assert_eq!([curve[0], curve[curve.len() - 1]], ends, "{}", context());
        let mut links = taken.clone().map(|pair| [pair[0], pair[1]].map(centre)).peekable();
        let mut cost = 0.0;
        for (&a, &b) in curve.iter().zip(&curve[1..]) {
            if links.next_if_eq(&[a, b]).is_none() {
                assert!(!enters_a_wall(world, a, b), "{a:?} to {b:?} in {}", context());
                assert!(gap(a, b) <= spacing * (1.0 + 1e-7), "{a:?} to {b:?} in {}", context());
                cost += piece_cost(world, a, b);
            }
        }
        assert_eq!(links.next(), None, "a link is lost in {}", context());
        assert!(cost <= 1.02 * own_cost * (1.0 + 1e-9), "{cost} for {own_cost} in {}", context());
    }
}

fn centres_of_ends(points: &[Point]) -> [[f64; 2]; 2] {
    [points[0], points[points.len() - 1]].map(centre)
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
    assert_eq!(bends, [(0, 99), (301, 0), (399, 99)]);
}

#[test]
fn a_hairpin_one_cell_wide() {
    let text = "........./########./.........";
    for spacing in [0.05, 0.7, 3.0, 100.0] {
        let bends = shortened(text, (0, 0), (0, 2));
        check_curves(&World::of(&text.parse().unwrap()), &bends, centres_of_ends(&bends), spacing);
    }
}

#[test]
fn a_curve_keeps_to_a_road() {
    let is_road =
        |(x, y): Point| (y == 5 && (5..=35).contains(&x)) || (x == 35 && (5..=35).contains(&y));
    let grid = Grid::new(40, 40).unwrap().with_costs(|cell| if is_road(cell) { 1.0 } else { 9.0 });
    let bends = [(5, 5), (35, 5), (35, 35)];
    check_curves(&World::of(&grid.unwrap()), &bends, centres_of_ends(&bends), 0.25);
}

#[test]
fn a_corner_is_an_arc_of_the_widest_radius_that_fits() {
    let grid = Grid::new(30, 30).unwrap();
    let steps = Vec::from_iter((0..20).map(|x| (x, 0)).chain((0..=20).map(|y| (20, y))));
    let round =
        |grid: &Grid| Waypoints::new(grid, &steps).unwrap().round_corners(6.0, 0.2).unwrap();
    let free = round(&grid);
    let is_on_course = |&[x, y]: &[f64; 2]| match (x < 14.5, y > 6.5) {
        (true, _) => y == 0.5,
        (_, true) => x == 20.5,
        _ => (gap([x, y], [14.5, 6.5]) - 6.0).abs() < 1e-9,
    };
    assert!(free.tight.is_empty() && free.curve.iter().all(is_on_course), "{free:?}");

    // The wall's corner is half a diagonal from the waypoint, and an arc cuts √2 − 1 of its radius.
    let grid = Grid::from_fn(30, 30, |(x, y)| x < 20 && y > 0).unwrap();
    let Rounded { curve, tight, .. } = round(&grid);
    let [TightCorner { waypoint, radius, index, .. }] = tight[..] else { panic!("{tight:?}") };
    assert!(waypoint == [20.5, 0.5] && (1.6..1.7072).contains(&radius), "{tight:?}");
    assert!(gap(curve[index], [20.5 - radius, 0.5]) < 1e-9);
}

#[test]
fn a_line_may_double_back_or_stay_in_one_cell() {
    let world = World::of(&Grid::new(9, 3).unwrap());
    for points in [&[(0, 1), (8, 1), (3, 1)][..], &[(4, 1)], &[(4, 1), (5, 1), (4, 1)]] {
        let off_centre = centres_of_ends(points).map(|[x, y]| [x - 0.5, y + 0.3]);
        for ends in [centres_of_ends(points), off_centre] {
            check_curves(&world, points, ends, 0.3);
        }
    }
}

#[test]
fn one_cheap_cell_does_not_slow_an_any_angle_search() {
    let mut grid = Grid::new(300, 300).unwrap();
    grid.set_cost((0, 299), 0.5).unwrap();
    let path = theta_star(&grid, (0, 0), (299, 200)).unwrap();
    let by_steps = astar(&grid, (0, 0), (299, 200), Heuristic::Diagonal, 1.0).unwrap();
    assert!(path.nodes().len() == 2 && path.expanded() <= by_steps.expanded() + 9, "{path:?}");
}

#[test]
fn a_line_refracts_where_the_cost_changes() {
    let grid = Grid::new(200, 200).unwrap().with_costs(|(_, y)| if y < 100 { 1.0 } else { 3.0 });
    let by_way_of =
        |x: i32| gap([0.5, 0.5], [x.into(), 100.0]) + 3.0 * gap([x.into(), 100.0], [180.5, 199.5]);
    let least = (0..200).map(by_way_of).fold(f64::INFINITY, f64::min);
    assert!(theta_star(&grid.unwrap(), (0, 0), (180, 199)).unwrap().cost() < 1.001 * least);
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
    let waypoints = || Waypoints::new(&grid, &line).unwrap();
    for position in [[f64::NAN, 0.0], [-0.1, 1.0], [3.0, 1.0], [1.5, 0.5]] {
        for error in [waypoints().starting_at(position), waypoints().ending_at(position)] {
            assert!(error.unwrap_err().to_string().contains(&format!("{position:?}")));
        }
    }
    assert!(matches!(waypoints().starting_at([2.5, 0.1]), Err(SmoothError::OutOfSight { .. })));
    assert!(laplacian(&grid, &line, 1.0, usize::MAX).unwrap_err().to_string().contains("rounds"));
    for radius in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(grid.inflate(radius, None).unwrap_err().to_string().contains("radius"));
        assert!(waypoints().round_corners(radius, 1.0).unwrap_err().to_string().contains("radius"));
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
            let mut inside = |middle: f64| middle + [0.0, 0.0, -0.4999, random.f64() - 0.5][random.usize(..4)];
            let ends = centres_of_ends(points).map(|middle| middle.map(&mut inside));
            check_curves(&world, points, ends, spacing);
            prop_assert!(ground_cost(&world, &shorten(&grid, points).unwrap()) <= ground_cost(&world, points) * (1.0 + 1e-9));
        }
    }

    #[test]
    fn on_even_ground_each_bend_wraps_a_corner((mut world, mut random) in plain_worlds(60)) {
        world.costs.fill(1.0);
        let grid = world.grid();
        for (start, goal) in (0..8).map(|_| (world.likely_free(&mut random), world.likely_free(&mut random))) {
            let Ok(path) = find_path(&grid, start, goal) else { continue };
            let bends = shorten(&grid, path.nodes()).unwrap();
            for three in bends.windows(3) {
                let [a, b, c] = [0, 1, 2].map(|n| three[n]);
                let side = |from: Point, to: Point, of: Point| ((to.0 - from.0) * (of.1 - from.1) - (to.1 - from.1) * (of.0 - from.0)).signum();
                let is_inside = |wall| [side(a, b, wall), side(b, c, wall)].contains(&side(a, b, c));
                let mut around = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (b.0 + dx, b.1 + dy)));
                let wraps = around.any(|wall| world.contains(wall) && !world.is_free(wall) && is_inside(wall));
                prop_assert!(wraps, "{b:?} in {bends:?} on {world}");
            }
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
