//! A map of hexagons, with a unit's movement range and a path. It prints a picture in SVG.

use starpath::hex::{self, HexGrid, Layout};
use starpath::{DistanceField, Point, Svg};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let layout = Layout::OddRows;
    let is_near = |cell: Point, centre: Point, steps: u64| layout.distance(cell, centre) <= steps;
    let is_lake = |cell| is_near(cell, (11, 5), 2) || is_near(cell, (13, 8), 1);
    let hexes = HexGrid::from_fn(20, 14, layout, is_lake)?.with_costs(|cell| {
        if is_near(cell, (6, 3), 2) || is_near(cell, (14, 12), 1) { 3.0 } else { 1.0 }
    })?;
    let (unit, town) = ((3, 6), (19, 1));

    let range = DistanceField::new(&hexes, [unit], Some(4.0))?.costs(&hexes)?;
    let range = Vec::from_iter(range.into_iter().map(|(cell, _)| cell));
    let path = hex::find_path(&hexes, unit, town)?;
    let taut = hex::shorten(&hexes, path.nodes())?;

    let within_reach =
        Svg::of_hexagons(&hexes).title("Four points of movement").expanded(&range).path(&[unit]);
    let on_the_way = Svg::of_hexagons(&hexes)
        .title("A path, and the same shortened")
        .path(path.nodes())
        .path(&taut);
    print!("{}", within_reach.beside(on_the_way));
    Ok(())
}
