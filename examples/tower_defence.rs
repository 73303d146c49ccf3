//! A crowd that follows one flow field, while towers go up in its way.

use starpath::{FlowField, Grid, Point};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut grid = Grid::new(30, 9)?;
    let base = (29, 4);
    let mut creeps: Vec<Point> = (0..200).map(|n| (n % 3, n % 9)).collect();
    let mut towers = (0..9).map(|y| (20, y));
    let mut flow = FlowField::new(&grid, [base], None)?;

    let mut frames = 0;
    while !creeps.is_empty() {
        if let Some(site) = towers.next() {
            // Try the tower, and take it down again if it leaves any creep with no way through.
            grid.set_blocked(site, true)?;
            if !creeps.iter().all(|&creep| grid.is_reachable(creep, base)) {
                println!("no tower at {site:?}: it would seal the way");
                grid.set_blocked(site, false)?;
            }
            flow = FlowField::new(&grid, [base], None)?;
        }
        // A creep that has no next step is at the base.
        let steps = creeps.iter().filter_map(|creep| flow.next(&grid, creep).transpose());
        creeps = steps.collect::<Result<_, _>>()?;
        frames += 1;
    }
    println!("{}", grid.render(flow.path(&grid, &(0, 0))?.nodes()));
    println!("the last creep arrived after {frames} frames");
    Ok(())
}
