//! Loads a road network, prepares it or reloads what was prepared, routes, closes a road and routes again.
//!
//! Usage: `route_service [ROADS.gr [INDEX]]`. With no file, it makes up a town.

use std::error::Error;
use std::fs;
use std::time::Instant;

use starpath::stored::StoredRoadIndex;
use starpath::{Digraph, RoadIndex, dimacs};

type Roads = Digraph<u32, u32>;

/// A square of streets, of which every tenth is quick.
fn town() -> Result<Roads, Box<dyn Error>> {
    const SIDE: u32 = 60;
    let seconds = |street: u32| if street.is_multiple_of(10) { 20 } else { 45 + street % 7 };
    let streets = (0..SIDE).flat_map(|street| {
        (1..SIDE).flat_map(move |n| {
            let (across, down) = (street * SIDE + n, n * SIDE + street);
            [(across - 1, across, seconds(street)), (down - SIDE, down, seconds(street))]
        })
    });
    Ok(Digraph::from_edges(streets.flat_map(|(a, b, cost)| [(a, b, cost), (b, a, cost)]))?)
}

fn reload(file: &str, roads: &Roads) -> Result<RoadIndex<u32, u32>, Box<dyn Error>> {
    Ok(postcard::from_bytes::<StoredRoadIndex>(&fs::read(file)?)?.open(roads)?)
}

fn prepare(roads: &Roads, file: Option<&String>) -> Result<RoadIndex<u32, u32>, Box<dyn Error>> {
    let Some(file) = file else { return Ok(RoadIndex::new(roads)?) };
    if fs::exists(file)? {
        return reload(file, roads).map_err(|error| format!("{file}: {error}").into());
    }
    let index = RoadIndex::new(roads)?;
    fs::write(file, postcard::to_allocvec(&index)?)?;
    Ok(index)
}

fn run(files: &[String]) -> Result<(), Box<dyn Error>> {
    let mut roads = files.first().map_or_else(town, |file| Ok(dimacs::read_graph(file)?))?;
    let began = Instant::now();
    let mut index = prepare(&roads, files.get(1))?;
    eprintln!("ready in {:.1?}", began.elapsed());
    println!("{} junctions and {} roads", roads.nodes().len(), roads.edges().len());

    let start = *roads.nodes().first().ok_or("the network is empty")?;
    let goal = roads.nodes()[roads.nodes().len() * 2 / 3];
    let routes = index.alternatives(&roads, start, goal, 3)?;
    for route in &routes {
        println!("{start} to {goal}: {} by {} roads", route.cost(), route.nodes().len() - 1);
    }

    let taken = roads.edges_of(&routes[0])?;
    if let Some(&middle) = taken.get(taken.len() / 2) {
        roads.set_cost(middle, None)?;
        index.update(&roads)?;
        match index.cost(&roads, start, goal) {
            Ok(cost) => println!("with road {middle} closed: {cost}"),
            Err(error) => println!("with road {middle} closed: {error}"),
        }
    }
    Ok(())
}

fn main() {
    if let Err(error) = run(&Vec::from_iter(std::env::args().skip(1))) {
        eprintln!("{error}");
        std::process::exit(1);
    }
}
