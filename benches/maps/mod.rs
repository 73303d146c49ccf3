//! Maps and queries for the benchmarks: generated ones, and real ones from a folder.

#![allow(dead_code, reason = "each benchmark uses its own part")]

use std::path::Path;

use starpath::{Grid, Point, dijkstra, movingai};

pub struct Map {
    pub name: String,
    pub grid: Grid,
    /// Starts and goals that are connected.
    pub queries: Vec<(Point, Point)>,
}

/// A number that looks random, and depends only on the point.
pub fn scramble((x, y): Point) -> u64 {
    fastrand::Rng::with_seed((x as u64) << 32 | y as u64).u64(..)
}

/// Road, grass or swamp, by a roll of the die.
fn ground(roll: u64) -> f64 {
    [0.5, 1.0, 1.0, 3.0][roll as usize % 4]
}

/// Terrain in squares of 40 cells a side.
pub fn patches((x, y): Point) -> f64 {
    ground(scramble((x / 40, y / 40)))
}

/// Terrain that differs from cell to cell.
pub fn speckles(point: Point) -> f64 {
    ground(scramble(point) >> 8)
}

/// Whether a point is a wall in a generated map of the kind named, `side` cells square.
pub fn is_wall(kind: &str, side: i32, (x, y): Point) -> bool {
    match kind {
        "open" => false,
        "sparse" => scramble((x, y)) % 100 < 5,
        "scatter" => scramble((x, y)) % 100 < 20,
        "dense" => scramble((x, y)) % 100 < 35,
        "pillars" => x % 2 == 1 && y % 2 == 1,
        "rooms" => {
            let door = 1 + (scramble((x / 24, y / 24)) % 21) as i32;
            let is_door = |along: i32| (door..door + 2).contains(&(along % 24));
            (x % 24 == 0 && !is_door(y)) || (y % 24 == 0 && !is_door(x))
        }
        "spiral" => {
            let ring = x.min(y).min(side - 1 - x).min(side - 1 - y);
            let gap = if ring % 16 == 7 { ring } else { side - 1 - ring };
            ring % 8 == 7 && (x, y) != (side / 2, gap)
        }
        _ => panic!("no kind of map is called {kind}"),
    }
}

pub fn generate(kind: &str, side: i32, queries: usize) -> Map {
    let grid = Grid::from_fn(side, side, |point| is_wall(kind, side, point)).unwrap();
    let mut random = fastrand::Rng::with_seed(7);
    let mut point = || (random.i32(0..side), random.i32(0..side));
    let pairs = std::iter::repeat_with(|| (point(), point()));
    let queries = pairs.filter(|&(a, b)| dijkstra(&grid, a, b).is_ok()).take(queries).collect();
    Map { name: format!("{kind}{side}"), grid, queries }
}

/// Each map in `folder` that has a scenario file, with evenly spaced queries from it.
pub fn read_folder(folder: &Path, queries: usize) -> Vec<Map> {
    let entries = folder.read_dir().unwrap_or_else(|error| panic!("{}: {error}", folder.display()));
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.to_string_lossy().ends_with(".map.scen"));
    files.sort();
    assert!(!files.is_empty(), "{} holds no .map.scen file", folder.display());
    let read = |file: &Path| -> Result<Map, starpath::FileError> {
        let map_file = file.with_extension("");
        let mut all = movingai::read_scenarios(file)?;
        all.retain(|scenario| scenario.optimal > 0.0);
        let count = queries.min(all.len());
        let picked = (0..count).map(|n| &all[n * all.len() / count]);
        Ok(Map {
            name: map_file.file_stem().unwrap_or_default().to_string_lossy().into(),
            grid: movingai::read_map(&map_file)?,
            queries: picked.map(|scenario| (scenario.start, scenario.goal)).collect(),
        })
    };
    files.iter().map(|file| read(file).unwrap_or_else(|error| panic!("{error}"))).collect()
}
