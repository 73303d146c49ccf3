//! Jump point search, regions and `find_path`.

use starpath::{Grid, Heuristic, Moves, Point, astar, find_path, jps};

use crate::Data;
use crate::maps::{Map, generate, patches, scramble, speckles};
use crate::race::{Row, race};
use crate::yardstick::Yardstick;

pub fn our_astar(grid: &Grid, (start, goal): (Point, Point)) -> f64 {
    let heuristic =
        if grid.moves() == Moves::Four { Heuristic::Manhattan } else { Heuristic::Diagonal };
    astar(grid, start, goal, heuristic, 1.0).map_or(f64::INFINITY, |path| path.cost())
}

pub fn our_jps(grid: &Grid, (start, goal): (Point, Point)) -> f64 {
    jps(grid, start, goal).map_or(f64::INFINITY, |path| path.cost())
}

pub fn plain(data: &Data) {
    let mut queries = Row::new("jps, against the yardstick");
    let mut tables = Row::new("building its tables and regions, against two yardstick queries");
    for Map { name, grid, queries: all } in &data.suite {
        let yardstick = Yardstick::new(grid);
        let [ours, theirs] =
            race(all, [&mut |query| our_jps(grid, query), &mut |(a, b)| yardstick.astar(a, b)]);
        queries.add(name, &ours, &theirs);
        // A clone has no tables. Its time includes the copy and one query that needs them.
        let hindered = all.iter().find(|&&(a, b)| jps(grid, a, b).unwrap().expanded() > 1).unwrap();
        let [build] = race(&[*hindered], [&mut |query| our_jps(&grid.clone(), query)]);
        tables.add_times(name, build.seconds, 2.0 * theirs.seconds);
    }
    queries.print();
    tables.print();
}

pub fn in_patches(data: &Data) {
    let mut row = Row::new("jps, terrain in patches, against our astar");
    for map in &data.suite {
        let grid = map.grid.clone().with_costs(patches).unwrap();
        let [ours, theirs] =
            race(&map.queries, [&mut |q| our_jps(&grid, q), &mut |q| our_astar(&grid, q)]);
        row.add(&map.name, &ours, &theirs);
    }
    row.print();
}

pub fn fastest(_: &Data) {
    let mut row = Row::new("find_path, against the better of astar and jps");
    for kind in ["open", "sparse", "scatter", "dense", "pillars", "rooms", "spiral"] {
        let map = generate(kind, 384, 40);
        let in_squares = |side: i32| {
            map.grid.clone().with_costs(|(x, y)| speckles((x / side, y / side))).unwrap()
        };
        let mut variants = vec![(String::new(), map.grid.clone())];
        variants.push(("Four".into(), map.grid.clone().with_moves(Moves::Four)));
        variants
            .extend([1, 8, 12, 16, 24].map(|side| (format!("costs by {side}"), in_squares(side))));
        variants.push(("Four, by 16".into(), in_squares(16).with_moves(Moves::Four)));
        for (variant, grid) in &variants {
            let [chosen, walked, jumped] = race(
                &map.queries,
                [
                    &mut |(start, goal)| find_path(grid, start, goal).unwrap().cost(),
                    &mut |query| our_astar(grid, query),
                    &mut |query| our_jps(grid, query),
                ],
            );
            let better =
                if walked.seconds < jumped.seconds { (&walked, 'a') } else { (&jumped, 'j') };
            row.add(&format!("{kind} {variant} ({})", better.1), &chosen, better.0);
        }
    }
    row.print();
}

pub fn unreachable(_: &Data) {
    let grid = Grid::from_fn(1024, 1024, |(x, y)| x == 1000 || scramble((x, y)) % 100 < 5 && y > 0)
        .unwrap();
    let query = ((0, 0), (1023, 0));
    assert!(!grid.is_reachable(query.0, query.1));
    let [ours] = race(&[query; 1000], [&mut |query| our_jps(&grid, query)]);
    let [theirs] = race(&[query], [&mut |query| our_astar(&grid, query)]);
    let mut row = Row::new("an unreachable goal on 1024², against our astar");
    row.add("walled off", &ours, &theirs);
    row.print();
}

pub fn edits(data: &Data) {
    let mut row = Row::new("an edit and a query on 1024², against the query alone");
    let generated = ["rooms", "scatter", "open"].map(|kind| generate(kind, 1024, 50));
    for Map { name, grid, queries } in
        data.suite.iter().filter(|map| map.grid.width() == 1024).chain(&generated)
    {
        // A cell at random, put back the next time; or the only gap in a wall that cuts off the map's bottom rows.
        for (label, gap) in [("", None), (", parting", Some((511, 1000)))] {
            let (mut edited, mut random) = (grid.clone(), fastrand::Rng::with_seed(1));
            if gap.is_some() {
                (0..1024).for_each(|x| edited.set_blocked((x, 1000), true).unwrap());
                (0..1024).for_each(|x| {
                    [999, 1001].into_iter().for_each(|y| edited.set_blocked((x, y), false).unwrap())
                });
            }
            let (still, mut to_undo) = (edited.clone(), None);
            let [ours, theirs] = race(
                queries,
                [
                    &mut |query| {
                        let fresh = gap.unwrap_or((random.i32(0..1024), random.i32(0..1024)));
                        let point = to_undo.take().unwrap_or_else(|| *to_undo.insert(fresh));
                        edited.set_blocked(point, edited.is_free(point)).unwrap();
                        our_jps(&edited, query)
                    },
                    &mut |query| our_jps(&still, query),
                ],
            );
            row.add_times(&format!("{name}{label}"), ours.seconds, theirs.seconds);
        }
    }
    row.print();
}
