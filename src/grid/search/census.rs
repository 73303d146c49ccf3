//! Whether jumping pays on a grid, judged from a sample of its cells.
//!
//! Each threshold is meant to lie where `jps` and `astar` take equally long. The comparison
//! `find-path` checks that.

use crate::grid::direction::neighborhood;
use crate::grid::edit::Edit;
use crate::grid::{Directions, Grid, Moves};
use crate::lattice::Derive;

/// How many cells are looked at. The smallest share that matters then comes up about six times.
const SAMPLE: usize = 2048;

/// With more lone walls than this for each free cell, nearly every straight run finds a jump point.
const MOST_LONE_WALLS: f64 = 0.003;

/// With more walls than this for each free cell, diagonal scans are so short that jumps pay again.
const DENSE_WALLS: f64 = 0.3;

/// The greatest share of free cells that may border on another cost, a barrier or a link: with
/// diagonal moves, under `Four`, and among dense lone walls.
const MOST_BORDERS: f64 = 0.2;
const MOST_BORDERS_UNDER_FOUR: f64 = 0.17;
const MOST_BORDERS_AMONG_LONE_WALLS: f64 = 0.08;

pub struct Census {
    favours_jumps: bool,
}

impl Grid {
    #[inline]
    pub(crate) fn favours_jumps(&self) -> bool {
        self.census.get(self, &self.journal).favours_jumps
    }
}

/// The cell that stands for the `stride` cells of one stratum. Its place among them is a hash, so
/// that the sample cannot fall in step with a pattern in the map.
#[inline]
fn sampled(stratum: usize, stride: usize) -> usize {
    // The multipliers are those of SplitMix64.
    let mixed = (stratum as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let hash = (mixed ^ mixed >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9) >> 36;
    stratum * stride + hash as usize % stride
}

impl Derive<Grid, Edit> for Census {
    #[inline]
    fn build(grid: &Grid) -> Self {
        let (cells, is_four) = (grid.shape.cells(), grid.moves == Moves::Four);
        let stride = cells.div_ceil(SAMPLE);
        let (mut free, mut walls, mut lone_walls, mut borders) = (0.0, 0.0, 0.0, 0.0);
        for cell in (0..cells / stride).map(|stratum| sampled(stratum, stride)) {
            let point = grid.shape.point(cell);
            if grid.is_free(point) {
                free += 1.0;
                borders += f64::from(grid.is_border(cell) || !grid.marks(cell).is_plain());
            } else {
                walls += 1.0;
                lone_walls +=
                    f64::from(Directions::STRAIGHT.iter().all(|to| grid.is_free(to.step(point))));
            }
        }
        let most_borders = match (lone_walls > MOST_LONE_WALLS * free, is_four) {
            (false, false) => MOST_BORDERS,
            (false, true) => MOST_BORDERS_UNDER_FOUR,
            (true, false) if walls > DENSE_WALLS * free => MOST_BORDERS_AMONG_LONE_WALLS,
            (true, _) => return Self { favours_jumps: false },
        };
        Self { favours_jumps: borders <= most_borders * free }
    }

    fn repair(&mut self, grid: &Grid, edits: impl Iterator<Item = Edit>) {
        let stride = grid.shape.cells().div_ceil(SAMPLE);
        let near = edits.flat_map(|edit| neighborhood(edit.point));
        let mut cells = near.filter_map(|point| grid.shape.checked_cell(point));
        if cells.any(|cell| sampled(cell / stride, stride) == cell) {
            *self = Self::build(grid);
        }
    }
}
