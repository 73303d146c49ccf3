//! Five hundred units of three sizes, on a map that changes in every frame, within a fixed budget.

mod game;

use starpath::Grid;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let is_wall = |(x, y): (i32, i32)| (x % 48 == 0 && y % 48 > 9) || (y % 48 == 0 && x % 48 < 36);
    let ground = |(x, y): (i32, i32)| [0.5, 1.0, 3.0, 1.0][(x / 20 * 3 + y / 30) as usize % 4];
    let mut game = game::Game::new(Grid::from_fn(192, 144, is_wall)?.with_costs(ground)?)?;
    for frame in 1..=20 {
        let is_busy = game.play_frame()?;
        let note = if is_busy { ", and orders are waiting" } else { "" };
        println!("frame {frame}: {} routes so far{note}", game.routes_found.len());
    }
    Ok(())
}
