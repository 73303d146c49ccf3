//! HPA* beside the `hierarchical_pathfinding` crate.
//!
//! That crate lets diagonals cut corners and prices them as straight steps, so its costs are not
//! comparable. Ours are checked against our A*.

use hierarchical_pathfinding::prelude::{MooreNeighborhood, PathCache, PathCacheConfig};
use starpath::{Grid, Hierarchy, Point};

use crate::Data;
use crate::jumps::our_astar;
use crate::maps::{generate, patches, speckles};
use crate::race::{Row, race};

struct Peer {
    size: (usize, usize),
    halves: Vec<i8>,
}

fn unsigned((x, y): Point) -> (usize, usize) {
    (x as usize, y as usize)
}

impl Peer {
    fn new(grid: &Grid) -> Self {
        let cells =
            (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| grid.cost_at((x, y))));
        let halves = cells.map(|cost| cost.map_or(-1, |cost| (cost * 2.0) as i8)).collect();
        Self { size: unsigned((grid.width(), grid.height())), halves }
    }

    fn cost(&self) -> impl Fn((usize, usize)) -> isize + Sync {
        |(x, y)| self.halves[y * self.size.0 + x].into()
    }

    fn build(&self) -> PathCache<MooreNeighborhood> {
        let neighborhood = MooreNeighborhood::new(self.size.0, self.size.1);
        PathCache::new(self.size, self.cost(), neighborhood, PathCacheConfig::with_chunk_size(32))
    }
}

fn compare(data: &Data, terrain: &str, cost: fn(Point) -> f64) {
    let titles = [
        "queries, against the peer",
        "queries from 512², against our astar",
        "build, against the peer",
        "update, against the peer",
    ];
    let [mut queries, mut large, mut builds, mut updates] =
        titles.map(|title| Row::new(format!("HPA* on {terrain}, {title}")));
    let mut excess = Vec::new();
    for map in &data.suite {
        let mut grid = map.grid.clone().with_costs(cost).unwrap();
        let mut peer = Peer::new(&grid);
        let (mut hierarchy, mut cache) = (Hierarchy::new(&grid), peer.build());
        let [ours, theirs, exact] = race(
            &map.queries,
            [
                &mut |(start, goal)| hierarchy.find_path(&grid, start, goal).unwrap().cost(),
                &mut |(start, goal)| {
                    let path = cache.find_path(unsigned(start), unsigned(goal), peer.cost());
                    path.map_or(0.0, |path| path.resolve(peer.cost()).len() as f64)
                },
                &mut |query| our_astar(&grid, query),
            ],
        );
        excess.extend(
            ours.answers
                .iter()
                .zip(&exact.answers)
                .map(|(ours, exact)| 100.0 * (ours / exact - 1.0)),
        );
        queries.add_times(&map.name, ours.seconds, theirs.seconds);
        if grid.width().min(grid.height()) >= 512 {
            large.add_times(&map.name, ours.seconds, exact.seconds);
        }

        let [ours, theirs] = race(
            &[()],
            [&mut |()| Hierarchy::new(&grid).memory() as f64, &mut |()| {
                peer.build().config().chunk_size as f64
            }],
        );
        builds.add_times(&map.name, ours.seconds, theirs.seconds);

        let cells: Vec<Point> = map.queries.iter().map(|query| query.0).take(40).collect();
        let [ours, theirs] = race(
            &cells,
            [
                &mut |cell| {
                    grid.set_blocked(cell, grid.is_free(cell)).unwrap();
                    hierarchy.update(&grid) as f64
                },
                &mut |cell| {
                    let (x, y) = unsigned(cell);
                    peer.halves[y * peer.size.0 + x] *= -1;
                    cache.tiles_changed(&[(x, y)], peer.cost());
                    0.0
                },
            ],
        );
        updates.add_times(&map.name, ours.seconds, theirs.seconds);
    }
    [queries, large, builds, updates].iter().for_each(Row::print);
    assert!(excess.iter().all(|&excess| excess > -1e-6));
    let (mean, worst) = (
        excess.iter().sum::<f64>() / excess.len() as f64,
        excess.iter().copied().fold(0.0, f64::max),
    );
    println!("HPA* on {terrain}, cost over the optimum: mean {mean:.2}%, worst {worst:.2}%");
}

pub fn in_patches(data: &Data) {
    compare(data, "patches", patches);
}

pub fn in_speckles(data: &Data) {
    compare(data, "speckles", speckles);
}

pub fn huge(_: &Data) {
    let mut row = Row::new("HPA* on 4096², against our astar");
    for (name, kind, cost) in [
        ("rooms, patches", "rooms", patches as fn(Point) -> f64),
        ("scatter, speckles", "scatter", speckles),
    ] {
        let map = generate(kind, 4096, 5);
        let grid = map.grid.with_costs(cost).unwrap();
        let began = std::time::Instant::now();
        let hierarchy = Hierarchy::new(&grid);
        let size = hierarchy.memory() as f64 / 4096.0 / 4096.0;
        println!("HPA* on 4096², {name}: built in {:.2?}, {size:.1} bytes a cell", began.elapsed());
        let [ours, theirs] = race(
            &map.queries,
            [
                &mut |(start, goal)| hierarchy.find_path(&grid, start, goal).unwrap().cost(),
                &mut |query| our_astar(&grid, query),
            ],
        );
        ours.check_against(&theirs, 1.1);
        row.add_times(name, ours.seconds, theirs.seconds);
    }
    row.print();
}
