//! A cost for turning, against a naive search over cells and headings.

use proptest::prelude::*;
use starpath::*;

use crate::oracle::{GRID_ROUNDING, World, assert_close, distances};
use crate::random::{seeded, worlds};

type Heading = Option<(i32, i32)>;

/// The heading after a move, and whether that move is a turn.
fn after(heading: Heading, from: Point, to: Point) -> (Heading, bool) {
    let step =
        Some((to.0 - from.0, to.1 - from.1)).filter(|step| step.0.abs().max(step.1.abs()) == 1);
    (step, heading.is_some() && heading != step)
}

fn optimum(
    world: &World,
    (start, heading): (Point, Heading),
    goals: &[Point],
    turn: f64,
) -> Option<f64> {
    let costs = distances(&[(start, heading)], |(from, heading)| {
        let steps =
            world.steps(from, |to| world.step(from, to)).into_iter().filter(|step| step.0 != from);
        let priced = steps.map(|(to, cost)| {
            let (heading, turns) = after(heading, from, to);
            ((to, heading), cost + if turns { turn } else { 0.0 })
        });
        priced.collect()
    });
    costs
        .into_iter()
        .filter(|((cell, _), _)| goals.contains(cell))
        .map(|entry| entry.1)
        .reduce(f64::min)
}

/// The cost of a path's steps, and the number of its turns.
fn tally(world: &World, path: &Path, mut heading: Heading) -> (f64, f64) {
    path.nodes().windows(2).fold((0.0, 0.0), |(cost, count), pair| {
        let turns;
        (heading, turns) = after(heading, pair[0], pair[1]);
        (cost + world.step(pair[0], pair[1]).expect("a legal step"), count + f64::from(turns))
    })
}

#[test]
fn bad_settings_are_named() {
    let grid = Grid::new(3, 3).unwrap();
    let refusal = |cost, heading| {
        Searcher::new()
            .run(&grid, &Query::new((0, 0), (2, 2)).turning(cost, heading))
            .unwrap_err()
            .to_string()
    };
    assert_eq!(refusal(-1.0, None), "the cost of a turn is -1, but must be from 0 to 1e15");
    assert!(
        refusal(f64::NAN, None).contains("NaN") && refusal(f64::INFINITY, None).contains("inf")
    );
    for heading in [(0, 0), (2, 0), (i32::MIN, 1)] {
        assert!(refusal(1.0, Some(heading)).contains(&format!("{heading:?}")));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_path_is_the_cheapest_with_its_turns((mut world, mut random) in worlds(14)) {
        let (mut grid, start) = (world.grid(), world.likely_free(&mut random));
        let goals = Vec::from_iter((0..[1, 1, 3, 12][random.usize(..4)]).map(|_| world.likely_free(&mut random)));
        prop_assume!(world.is_free(start) && world.is_free(goals[0]));
        let turn = (world.cheapest() * [0.0, 0.01, 0.7, 3.0, 1e6][random.usize(..5)]).min(1e15);
        let heading = Some((random.i32(-1..=1), random.i32(-1..=1))).filter(|&step| step != (0, 0) && random.bool());
        let query = Query::many([start], goals.clone()).turning(turn, heading);
        let check = |world: &World, found: Result<Path, SearchError>| {
            let least = optimum(world, (start, heading), &goals, turn);
            assert_eq!(found.is_ok(), least.is_some(), "{found:?} on {world}");
            let (Ok(path), Some(least)) = (found, least) else { return 1.0 };
            let (steps, turns) = tally(world, &path, heading);
            // A turn is rounded by a share of the cheapest cell, which a link may be far below.
            let rounding = GRID_ROUNDING * (path.cost() + turns * world.cheapest());
            assert!((path.cost() - steps - turns * turn).abs() <= rounding, "{path:?} on {world}");
            assert!(path.bound().is_infinite() || path.cost() <= path.bound() * least + rounding, "{least} for {path:?} on {world}");
            assert!(path.nodes()[0] == start && goals.contains(&path.nodes()[path.nodes().len() - 1]));
            path.bound()
        };
        prop_assert_eq!(check(&world, Searcher::new().run(&grid, &query).cloned()), 1.0);
        let view = GridView::new(&grid, |_, cost| Some(cost)).unwrap();
        prop_assert_eq!(check(&world.reversed(), Searcher::new().run(&Reversed(&view), &query).cloned()), 1.0);

        let mut search = Searcher::new().begin(query);
        let found = loop {
            if let Some(found) = search.advance(&grid, 12).map(Option::<&Path>::cloned).transpose() {
                break found;
            }
            let cell = world.point(&mut random);
            if cell != start && !goals.contains(&cell) {
                world.apply(&mut grid, crate::oracle::Edit::Block(cell, random.bool()));
            }
        };
        check(&world, found);
    }

    #[test]
    fn a_tiny_cost_gives_the_shortest_path_of_fewest_turns((mut world, mut random) in worlds(24)) {
        world.costs.fill(1.0);
        world.links.clear();
        let (grid, start, goal) = (world.grid(), world.likely_free(&mut random), world.likely_free(&mut random));
        let Ok(shortest) = find_path(&grid, start, goal) else { return Ok(()) };
        let with_turns = optimum(&world, (start, None), &[goal], 1e-5).unwrap();
        for tiny in [1e-6, 1e-13, f64::MIN_POSITIVE] {
            let query = Query::new(start, goal).turning(tiny, None);
            let (steps, turns) = tally(&world, Searcher::new().run(&grid, &query).unwrap(), None);
            assert_close(steps, shortest.cost());
            prop_assert_eq!(turns, ((with_turns - steps) / 1e-5).round());
        }
    }
}
