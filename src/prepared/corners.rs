//! The corners of a grid whose cells all cost the same, and the cells in sight of each.
//!
//! A *corner* is a cell at which a canonical path can be forced to turn. A cell is *in sight* of
//! one if the leg between them, taken from the corner, meets no wall and no other corner. From any
//! corner, such legs make up a shortest path to every cell.

use alloc::vec;
use alloc::vec::Vec;

use super::blocks::{Blocks, Sighting};
use crate::graph::Csr;
use crate::grid::search::{Successors, is_corner};
use crate::grid::{Arrival, Directions};
use crate::{Grid, Point};

/// A grid with this many corners gets no labels.
pub const TOO_MANY: usize = 1 << 22;

/// The corners row by row, or the first [`TOO_MANY`].
pub fn find_corners(grid: &Grid) -> Vec<Point> {
    let cells = 0..grid.shape.cells();
    let corners = cells.filter(|&cell| is_corner(grid.moves(), grid.exits(cell)));
    corners.take(TOO_MANY).map(|cell| grid.shape.point(cell)).collect()
}

/// What can be seen from the corners, which are known by their places in the list.
pub struct Survey {
    /// The legs between corners.
    pub network: Csr<f64>,
    /// For each block, the corners in sight of some of its cells.
    pub sightings: Vec<Vec<Sighting>>,
}

impl Survey {
    /// Gives up if there are more than `most` legs and sightings, which a sample soon shows.
    pub fn of(grid: &Grid, corners: &[Point], most: usize) -> Option<Self> {
        let stride = corners.len() / 64;
        if stride > 4 {
            Self::of_every(stride, grid, corners, most / stride)?;
        }
        Self::of_every(1, grid, corners, most)
    }

    fn of_every(stride: usize, grid: &Grid, corners: &[Point], most: usize) -> Option<Self> {
        let (blocks, metric) = (Blocks::of(grid), grid.metric());
        let (mut sightings, mut legs) = (vec![Vec::<Sighting>::new(); blocks.count()], Vec::new());
        let mut sighted = 0;
        for (corner, &origin) in (0..).zip(corners).step_by(stride) {
            look_from(grid, origin, |point, first_move, is_corner| {
                let seen = &mut sightings[blocks.containing(point)];
                if seen.last().is_none_or(|last| last.corner != corner) {
                    seen.push(Sighting { corner, cells: 0, first_moves: Directions::NONE });
                    sighted += 1;
                }
                if let Some(sighting) = seen.last_mut() {
                    sighting.cells |= Blocks::bit(point);
                    sighting.first_moves |= first_move;
                }
                if is_corner {
                    let other = corners.partition_point(|&(x, y)| (y, x) < (point.1, point.0));
                    legs.push((corner, other as u32, metric.between(origin, point)));
                }
            });
            if sighted + legs.len() > most {
                return None;
            }
        }
        Some(Self { network: Csr::new(corners.len(), &legs), sightings })
    }
}

/// Visits `origin` and each cell in sight of it, with the first move towards that cell and
/// whether it is another corner.
#[inline]
fn look_from(grid: &Grid, origin: Point, mut visit: impl FnMut(Point, Directions, bool)) {
    let (shape, successors, mut runs) =
        (&grid.shape, Successors::canonical(grid.moves()), Vec::new());
    visit(origin, Directions::ALL, false);
    for first in grid.legal_moves(shape.cell(origin)).iter() {
        runs.push((shape.cell(origin), first));
        while let Some((mut cell, direction)) = runs.pop() {
            let mut moves = Directions::of(direction);
            while moves.has(direction) {
                cell = shape.neighbor(cell, direction);
                let is_corner = is_corner(grid.moves(), grid.exits(cell));
                visit(shape.point(cell), Directions::of(first), is_corner);
                moves =
                    successors.after(Arrival::by(direction), grid.exits(cell)).kept_if(!is_corner);
                for branch in moves.without(Directions::of(direction)).iter() {
                    runs.push((cell, branch));
                }
            }
        }
    }
}
