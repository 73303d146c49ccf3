//! Whether jumping pays on a grid, judged from a sample of its cells.

use crate::grid::derived::Derive;
use crate::grid::moves::{STRAIGHT, directions, neighborhood, step};
use crate::grid::{Grid, Moves};

const SAMPLE: usize = 2048;

/// The verdict. Its thresholds come from the comparison `find-path` in `benches/peers`.
pub struct Census {
    pub favours_jumps: bool,
}

/// The cell that stands for one stretch of cells. It wanders, so as not to follow any pattern.
fn sampled(stretch: usize, stride: usize) -> usize {
    let wander = (stretch as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    stretch * stride
        + ((wander ^ wander >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 36) as usize % stride
}

impl Derive for Census {
    fn build(grid: &Grid) -> Self {
        let (cells, is_four) = (grid.shape.cells(), grid.moves == Moves::Four);
        let stride = cells.div_ceil(SAMPLE);
        let (mut free, mut walls, mut specks, mut borders) = (0.0, 0.0, 0.0, 0.0);
        for cell in (0..cells / stride).map(|stretch| sampled(stretch, stride)) {
            let point = grid.shape.point(cell);
            if grid.is_free(point) {
                free += 1.0;
                borders += f64::from(grid.is_border(cell));
            } else {
                walls += 1.0;
                specks += f64::from(directions(STRAIGHT).all(|to| grid.is_free(step(point, to))));
            }
        }
        // Among lone walls nearly every run lands, until they are so dense that leads are short.
        let most_borders = match (specks > 0.003 * free, is_four) {
            (false, false) => 0.2,
            (false, true) => 0.17,
            (true, false) if walls > 0.3 * free => 0.08,
            (true, _) => return Self { favours_jumps: false },
        };
        Self { favours_jumps: borders <= most_borders * free }
    }

    fn repair(&mut self, grid: &Grid, cells: impl Iterator<Item = usize>) {
        let (shape, stride) = (&grid.shape, grid.shape.cells().div_ceil(SAMPLE));
        let near = cells.flat_map(|cell| neighborhood(shape.point(cell)));
        if near
            .filter_map(|point| shape.checked_cell(point))
            .any(|cell| sampled(cell / stride, stride) == cell)
        {
            *self = Self::build(grid);
        }
    }
}
