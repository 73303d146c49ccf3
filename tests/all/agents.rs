//! `AgentGrid`, against a model that tries the agent in every place.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use proptest::prelude::*;
use starpath::smooth::Falloff;
use starpath::*;

use crate::engines;
use crate::oracle::{World, assert_close};
use crate::random::{seeded, worlds};
use crate::resources::rooms;
use crate::rules::fence;

/// The top left and bottom right corners of a wall, a fence or an agent.
type Shape = [[f64; 2]; 2];

fn square((x, y): Point, side: i32) -> Shape {
    [[x, y], [x + side, y + side]].map(|corner| corner.map(f64::from))
}

/// The side that two cells share.
fn side(&(a, b): &(Point, Point)) -> Shape {
    [square(a.max(b), 1)[0], square(a.min(b), 1)[1]]
}

fn gap(a: Shape, b: Shape) -> f64 {
    let [dx, dy] =
        [0, 1].map(|axis| (a[0][axis] - b[1][axis]).max(b[0][axis] - a[1][axis]).max(0.0));
    dx.hypot(dy)
}

/// Whether the agent, placed at a cell, overlaps a shape.
fn overlaps(footprint: Footprint, place: Point, shape: Shape) -> bool {
    match footprint {
        Footprint::Square(side) => {
            let [first, last] = square(place, side);
            (0..2).all(|axis| first[axis] < shape[1][axis] && shape[0][axis] < last[axis])
        }
        Footprint::Disc(radius) => gap([smooth::centre(place); 2], shape) < radius.max(0.1),
        _ => unreachable!(),
    }
}

/// The world as the agent sees it. `ground` is the world under the agent's rule.
fn model(ground: &World, footprint: Footprint, falloff: Option<Falloff>) -> World {
    let walls = ground.points().filter(|&cell| !ground.is_free(cell)).map(|cell| square(cell, 1));
    let fences = ground.barriers.iter().filter(|&&(a, b)| ground.barriers.contains(&(b, a)));
    let obstacles = Vec::from_iter(walls.chain(fences.map(side)));
    let mut seen = World { barriers: Default::default(), ..ground.clone() };
    for (cell, place) in ground.points().enumerate() {
        let is_under = |&cell: &Point| overlaps(footprint, place, square(cell, 1));
        seen.walls[cell] = obstacles.iter().any(|&shape| overlaps(footprint, place, shape));
        let (body, radius) = match footprint {
            Footprint::Square(side) => {
                seen.walls[cell] |= !ground.contains((place.0 + side - 1, place.1 + side - 1));
                seen.costs[cell] =
                    ground.points().filter(is_under).map(|at| ground.cost(at)).fold(0.0, f64::max);
                (square(place, side), 0.0)
            }
            Footprint::Disc(radius) => ([smooth::centre(place); 2], radius),
            _ => unreachable!(),
        };
        if let Some(Falloff { reach, penalty }) =
            falloff.filter(|_| matches!(footprint, Footprint::Disc(_)))
        {
            let nearest =
                obstacles.iter().map(|&shape| gap(body, shape)).fold(f64::INFINITY, f64::min);
            let factor = 1.0 + penalty * (1.0 - (nearest - radius) / reach).clamp(0.0, 1.0);
            seen.costs[cell] = (seen.costs[cell] * factor).min(1e15);
        }
        for &(from, to) in ground.barriers.iter().filter(|barrier| is_under(&barrier.0)) {
            let next = (place.0 + to.0 - from.0, place.1 + to.1 - from.1);
            seen.barriers.extend(ground.contains(next).then_some((place, next)));
        }
    }
    seen
}

fn rule((x, y): Point, cost: f64) -> Option<f64> {
    ((x * 7 + y * 13) % 61 != 0).then_some(if x % 5 == 0 { 0.25 } else { cost })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn an_agents_grid_follows_every_edit((mut world, mut random) in worlds(18)) {
        world.walls.iter_mut().for_each(|wall| *wall &= random.u8(..4) == 0);
        let radius = [0.0, 0.5, 0.6, 1.0, 1.5, 1.9, 2.6][random.usize(..7)];
        let footprint = [Footprint::Square(random.i32(1..5)), Footprint::Disc(radius)][random.usize(..2)];
        let falloff = (random.u8(..3) == 0).then(|| Falloff { reach: 0.3 + 3.0 * random.f64(), penalty: 2.0 });
        let has_rule = random.bool();
        let agent = falloff.into_iter().fold(Agent::new(footprint), Agent::falloff);
        let agent = if has_rule { agent.rule(rule) } else { agent };

        let mut grid = world.grid();
        let mut kept = AgentGrid::new(&grid, agent.clone()).unwrap();
        for _ in 0..4 {
            let mut ground = world.clone();
            for (cell, point) in world.points().enumerate().filter(|_| has_rule) {
                let cost = rule(point, world.cost(point));
                (ground.walls[cell], ground.costs[cell]) = (world.walls[cell] || cost.is_none(), cost.unwrap_or(1.0));
            }
            let own = kept.update(&grid).unwrap().clone();
            prop_assert!(AgentGrid::new(&grid, agent.clone()).unwrap().grid(&grid) == Ok(&own));

            let mut seen = model(&ground, footprint, falloff);
            if falloff.is_some() && matches!(footprint, Footprint::Square(_)) {
                // A square's falloff has a test of its own. Here it need only be within its range.
                for (cell, cost) in world.points().map(|place| own.cost_at(place)).enumerate() {
                    let plain = std::mem::replace(&mut seen.costs[cell], cost.unwrap_or(1.0));
                    prop_assert!(cost.is_none_or(|cost| (plain..=3.0 * plain).contains(&cost)));
                }
            }
            for place in world.points() {
                prop_assert_eq!(own.is_free(place), seen.is_free(place), "{:?} at {:?}\n{}", footprint, place, ground);
                for (next, cost) in seen.steps(place, |next| seen.step(place, next)) {
                    assert_close(own.cost(&place, &next).unwrap(), cost);
                }
                prop_assert!(own.neighbors(&place).into_iter().all(|(next, _)| seen.step(place, next).is_some()));
            }
            let ends = (seen.likely_free(&mut random), seen.likely_free(&mut random));
            engines::check_all(&seen, kept.grid(&grid).unwrap(), ends, seen.optimum(ends.0, ends.1));

            let stuck = ground.likely_free(&mut random);
            if ground.is_free(stuck) {
                let ways = ground.distances_from(&[stuck]).into_iter().filter(|way| seen.is_free(way.0));
                let (nearest, found) = (ways.map(|way| way.1).reduce(f64::min), kept.way_out(&grid, stuck));
                let end = found.as_ref().map_or(stuck, |path| path.nodes()[path.nodes().len() - 1]);
                ground.check("way_out", &found, (stuck, end), nearest);
                prop_assert_eq!(seen.is_free(end), nearest.is_some());
            }
            for _ in 0..[1, 1, 5, 100][random.usize(..4)] {
                world.apply(&mut grid, world.edit(&mut random));
            }
        }
    }
}

fn can_pass(text: &str, footprint: Footprint, from: Point, to: Point) -> bool {
    let grid: Grid = text.parse().unwrap();
    AgentGrid::new(&grid, footprint).unwrap().grid(&grid).unwrap().is_reachable(from, to)
}

#[test]
fn a_unit_takes_only_the_doors_that_it_fits() {
    let square = |door| {
        can_pass(&format!("..../..../{door}/..../...."), Footprint::Square(2), (0, 0), (0, 3))
    };
    assert_eq!([square("#.##"), square("#..#")], [false, true]);

    let door = "...../...../...../#...#/...../...../.....";
    let disc = |radius| can_pass(door, Footprint::Disc(radius), (2, 0), (2, 6));
    assert_eq!([disc(1.5), disc(1.9)], [true, false]);
}

#[test]
fn a_large_unit_neither_straddles_a_fence_nor_climbs_a_ledge() {
    let mut grid = Grid::new(6, 3).unwrap();
    grid.set_barrier((3, 1), (2, 1), true).unwrap();
    let mut cart = AgentGrid::new(&grid, Footprint::Square(2)).unwrap();
    let own = cart.grid(&grid).unwrap();
    assert!(own.is_reachable((0, 0), (4, 0)) && !own.is_reachable((4, 0), (0, 0)));
    fence(&mut grid, (2, 1), (3, 1));
    assert_eq!(cart.update(&grid).unwrap().to_string(), "..#..#\n..#..#\n######");
}

#[test]
fn a_squares_falloff_is_measured_from_its_edge() {
    let grid: Grid = "#........#/#........#".parse().unwrap();
    let agent = Agent::new(Footprint::Square(2)).falloff(Falloff { reach: 2.0, penalty: 2.0 });
    let cart = AgentGrid::new(&grid, agent).unwrap();
    assert_eq!(cart.grid(&grid).unwrap().to_string(), "#32...23##\n##########");
}

#[test]
fn the_way_out_crosses_no_wall() {
    let grid: Grid = "#..#..../#..#..../#..#....".parse().unwrap();
    let robot = AgentGrid::new(&grid, Footprint::Disc(1.0)).unwrap();
    assert!(matches!(robot.way_out(&grid, (2, 1)), Err(SearchError::NoPath { .. })));
    assert!(matches!(robot.way_out(&grid, (3, 1)), Err(SearchError::Blocked { .. })));
    assert_eq!(robot.way_out(&grid, (4, 1)).unwrap().nodes(), [(4, 1), (5, 1)]);
}

#[test]
fn a_changed_rule_is_asked_again_in_its_area_alone() {
    fn shareable<T: Send + Sync + 'static>(value: T) -> T {
        value
    }
    let (is_locked, asked) = (Arc::new(AtomicBool::new(false)), Arc::new(AtomicUsize::new(0)));
    let (lock, counter) = (is_locked.clone(), asked.clone());
    let agent = Agent::new(Footprint::Square(1)).rule(move |cell, cost| {
        counter.fetch_add(1, Relaxed);
        (cell != (31, 9) || !lock.load(Relaxed)).then_some(cost)
    });
    let grid = rooms();
    let mut guard = shareable(AgentGrid::new(&grid, agent).unwrap());
    is_locked.store(true, Relaxed);
    asked.store(0, Relaxed);
    guard.rule_changed([(31, 9), (31, 9)]);
    assert_eq!(guard.grid(&grid), Err(SearchError::Stale));
    assert!(!guard.update(&grid).unwrap().is_free((31, 9)));
    assert!(asked.load(Relaxed) < 50);
    assert_eq!(guard.way_out(&grid, (31, 9)).unwrap().cost(), 1.0);
}

#[test]
fn planners_and_the_hierarchy_repair_after_an_update() {
    let mut grid = Grid::from_fn(200, 200, |(x, y)| x == 100 && y < 170).unwrap();
    let agent = Agent::new(Footprint::Disc(3.0)).falloff(Falloff { reach: 2.0, penalty: 1.0 });
    let mut robot = AgentGrid::new(&grid, agent).unwrap();
    let own = robot.grid(&grid).unwrap();
    let mut hierarchy = Hierarchy::build(own, 10, |_| ()).unwrap();
    let mut planner = DStarLite::new(own, (195, 5), Heuristic::Diagonal).unwrap();
    let first = planner.plan(own, (5, 5)).unwrap();

    grid.set_blocked((60, 20), true).unwrap();
    assert_eq!(robot.grid(&grid), Err(SearchError::Stale));
    let own = robot.update(&grid).unwrap();
    assert!(hierarchy.update(own) <= 9);
    let second = planner.plan(own, (5, 5)).unwrap();
    assert!(second.expanded() * 5 < first.expanded());
}

#[test]
fn bad_agents_are_named() {
    let mut grid = Grid::new(4, 4).unwrap();
    let point = Agent::new(Footprint::Square(1));
    for (agent, cause) in [
        (Footprint::Square(0).into(), "side is 0"),
        (Footprint::Square(i32::MAX).into(), "side is 2147483647"),
        (Footprint::Disc(f64::NAN).into(), "radius is NaN"),
        (Footprint::Disc(-1.0).into(), "radius is -1"),
        (Footprint::Disc(1e9).into(), "radius is 1000000000"),
        (point.clone().falloff(Falloff { reach: 0.0, penalty: 1.0 }), "reach is 0"),
        (point.clone().falloff(Falloff { reach: 1.0, penalty: f64::NAN }), "penalty is NaN"),
        (point.clone().rule(|_, _| Some(-2.0)), "(0, 0) a cost of -2"),
    ] {
        let message = AgentGrid::new(&grid, agent).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let mut squeamish = AgentGrid::new(&grid, point.rule(|_, cost| Some(2.0 - cost))).unwrap();
    grid.set_cost((1, 1), 3.0).unwrap();
    assert!(squeamish.update(&grid).is_err() && squeamish.grid(&grid).is_err());
    grid.set_cost((1, 1), 0.5).unwrap();
    assert_eq!(squeamish.update(&grid).unwrap().cost_at((1, 1)), Some(1.5));
}
