//! Draws a path, and compares the heuristics and weights that could find it.

use starpath::{Grid, Heuristic, astar};

const MAP: &str = "
    ..........
    ..........
    ..........
    .########.
    ..........
    ..........
    ...####...
    ...####...
    ...####...
    ..........
";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    use Heuristic::{Chebyshev, Diagonal, Euclidean, Manhattan, Zero};

    let grid: Grid = MAP.parse()?;
    let (start, goal) = ((0, 0), (9, 9));
    println!("{}\n", grid.render(astar(&grid, start, goal, Diagonal, 1.0)?.nodes()));

    println!("heuristic  weight     cost  expanded  bound");
    for heuristic in [Diagonal, Euclidean, Chebyshev, Manhattan, Zero] {
        for weight in [1.0, 1.5, 2.0] {
            let path = astar(&grid, start, goal, heuristic, weight)?;
            let name = format!("{heuristic:?}");
            let (cost, expanded, bound) = (path.cost(), path.expanded(), path.bound());
            println!("{name:<10} {weight:>6.1} {cost:>8.4} {expanded:>9} {bound:>6.2}");
        }
    }
    Ok(())
}
