//! A game loop that gives pathfinding a fixed number of expansions a frame.

use starpath::algorithm::AStar;
use starpath::{Grid, Heuristic, Point, Query, Search, SearchError, Searcher};

const EXPANSIONS_PER_FRAME: usize = 2000;

/// The search lives beside the grid, and does not borrow it.
struct Game {
    grid: Grid,
    search: Search<Point, f64, AStar<Heuristic>>,
}

fn order() -> Query<Point, AStar<Heuristic>> {
    Query::new((0, 0), (199, 0)).astar(Heuristic::Diagonal, 1.0)
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let grid = Grid::from_fn(200, 100, |(x, y)| x == 100 && y < 90)?;
    let mut game = Game { grid, search: Searcher::new().begin(order()) };

    for frame in 1.. {
        if frame == 3 {
            game.grid.set_blocked((100, 90), true)?;
        }
        match game.search.advance(&game.grid, EXPANSIONS_PER_FRAME) {
            Ok(None) => println!("frame {frame}: {} expanded so far", game.search.expanded()),
            Ok(Some(path)) => {
                println!("frame {frame}: found a path of cost {:.1}", path.cost());
                break;
            }
            Err(SearchError::Stale) => {
                println!("frame {frame}: the map has changed, so the search starts again");
                game.search = game.search.into_searcher().begin(order());
            }
            Err(error) => return Err(error.into()),
        }
    }
    Ok(())
}
