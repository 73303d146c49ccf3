//! A game loop that gives one search a fixed number of expansions a frame, while the map changes.

use starpath::{Grid, Heuristic, Query, Searcher};

const EXPANSIONS_PER_FRAME: usize = 2000;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut grid = Grid::from_fn(200, 100, |(x, y)| x == 100 && y < 90)?;
    let order = Query::new((0, 0), (199, 0)).astar(Heuristic::Diagonal, 1.0);
    let mut search = Searcher::new().begin(order);

    for frame in 1.. {
        // The search does not borrow the grid, and carries on through this.
        grid.set_blocked((10 * frame, 10 * frame % 100), true)?;
        if let Some(path) = search.advance(&grid, EXPANSIONS_PER_FRAME)? {
            let (cost, bound) = (path.cost(), path.bound());
            println!("frame {frame}: a path of cost {cost:.1}, within {bound:.3} of the best");
            break;
        }
        println!("frame {frame}: {} expanded so far", search.expanded());
    }
    Ok(())
}
