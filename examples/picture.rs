//! Prints the README's picture: one query under several heuristics, and jump point search.

use starpath::algorithm::Algorithm;
use starpath::{Grid, Heuristic, Point, Query, SearchError, Searcher, Svg};

fn panel<'a>(
    grid: &'a Grid,
    name: &str,
    query: Query<Point, impl Algorithm<Grid>>,
) -> Result<Svg<'a>, SearchError> {
    let mut search = Searcher::new().begin(query);
    let path = search.advance(grid, usize::MAX)?.expect("the budget is unlimited").clone();
    let title = format!("{name}: {} expanded, cost {:.1}", path.expanded(), path.cost());
    Ok(Svg::new(grid).title(&title).expanded(&search.expanded_nodes()).path(path.nodes()))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let walls =
        [(10..12, 12..34), (20..22, 0..20), (20..33, 26..28), (31..33, 12..28), (16..26, 35..37)];
    let grid = Grid::from_fn(44, 44, |(x, y)| {
        walls.iter().any(|(xs, ys)| xs.contains(&x) && ys.contains(&y))
    })?;
    let query = || Query::new((3, 26), (40, 17));

    let picture = panel(&grid, "Zero", query().astar(Heuristic::Zero, 1.0))?
        .beside(panel(&grid, "Diagonal", query().astar(Heuristic::Diagonal, 1.0))?)
        .beside(panel(&grid, "Diagonal × 2", query().astar(Heuristic::Diagonal, 2.0))?)
        .beside(panel(&grid, "JPS", query().jps())?);
    print!("{picture}");
    Ok(())
}
