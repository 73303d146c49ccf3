//! A map of hexagons in axial coordinates, with a path and a unit's movement range.

use starpath::{DistanceField, Graph, astar};

type Hex = (i32, i32);

/// Each row sits half a hexagon right of the one above. `^` is a hill and `~` is water.
struct HexMap([&'static str; 5]);

impl HexMap {
    fn symbol(&self, (q, r): Hex) -> Option<char> {
        self.0.get(usize::try_from(r).ok()?)?.chars().nth(usize::try_from(q).ok()?)
    }
}

impl Graph for HexMap {
    type Node = Hex;
    type Cost = i32;

    fn neighbors(&self, &(q, r): &Hex) -> impl IntoIterator<Item = (Hex, i32)> {
        let around = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];
        around.map(|(dq, dr)| (q + dq, r + dr)).into_iter().filter_map(|hex| {
            match self.symbol(hex)? {
                '.' => Some((hex, 1)),
                '^' => Some((hex, 3)),
                _ => None,
            }
        })
    }
}

fn hex_distance(a: &Hex, b: &Hex) -> i32 {
    let (dq, dr) = (a.0 - b.0, a.1 - b.1);
    (dq.abs() + dr.abs() + (dq + dr).abs()) / 2
}

fn main() -> Result<(), starpath::SearchError> {
    let map = HexMap(["...~.....", "..^~..^..", "..^~~.^..", "...^..~..", "......~.."]);
    let path = astar(&map, (0, 0), (8, 4), hex_distance, 1.0)?;
    for (r, row) in (0..).zip(map.0) {
        print!("{}", " ".repeat(r as usize));
        for (q, symbol) in (0..).zip(row.chars()) {
            print!("{} ", if path.nodes().contains(&(q, r)) { '*' } else { symbol });
        }
        println!();
    }
    let range = DistanceField::new(&map, [(0, 0)], Some(3))?.costs(&map)?;
    println!(
        "the path costs {}; three points of movement reach {} hexes",
        path.cost(),
        range.len()
    );
    Ok(())
}
