//! The corners of a grid whose cells all cost the same, and the cells visible from each.
//!
//! A *corner* is a cell at which a canonical path can be forced to turn. A cell is *visible* from
//! one if the leg between them, taken from the corner, meets no wall and no other corner. From any
//! corner, such legs make up a shortest path to every cell. The corners and the legs between them
//! are much like the subgoals and edges of a simple subgoal graph.

use alloc::vec;
use alloc::vec::Vec;

use super::blocks::{Blocks, VisibleCorner};
use super::budget::ProblemSize;
use crate::graph::Csr;
use crate::grid::search::{Successors, is_corner};
use crate::grid::{Arrival, Directions};
use crate::{Grid, Point};

/// A grid with this many corners gets no labels. An entry of a block's label packs its hub and its
/// gate into 32 bits, and this leaves ten for the gate.
pub const CORNER_LIMIT: usize = 1 << 22;

/// About how many corners are scanned first, to predict the size of the whole scan. The prediction
/// only has to catch grids that are far over the budget, so a small sample will do.
const SAMPLE_CORNERS: usize = 64;

/// The sample's work is done again by the whole scan, so it is taken only if it is at most one
/// corner in this many.
const MIN_SAMPLE_STRIDE: usize = 5;

/// The corners row by row, or the first [`CORNER_LIMIT`].
#[inline]
pub fn find_corners(grid: &Grid) -> Vec<Point> {
    let cells = 0..grid.shape.cells();
    let corners = cells.filter(|&cell| is_corner(grid.moves(), grid.exits(cell)));
    corners.take(CORNER_LIMIT).map(|cell| grid.shape.point(cell)).collect()
}

/// What is visible from the corners, which are known by their places in the list.
pub struct Visibility {
    /// The corners, with an edge from each to those visible from it.
    pub graph: Csr<f64>,
    /// For each block, the corners from which some of its cells are visible.
    pub by_block: Vec<Vec<VisibleCorner>>,
}

impl Visibility {
    /// Scans from every corner. Gives up if that finds more than `max_items` edges and visible
    /// corners, or if a sample of the corners finds more than its share of them.
    #[inline]
    pub fn scan(grid: &Grid, corners: &[Point], max_items: usize) -> Option<Self> {
        let stride = corners.len() / SAMPLE_CORNERS;
        if stride >= MIN_SAMPLE_STRIDE {
            Self::scan_every(stride, grid, corners, max_items / stride)?;
        }
        Self::scan_every(1, grid, corners, max_items)
    }

    pub fn size(&self) -> ProblemSize {
        ProblemSize {
            corners: self.graph.node_count(),
            edges: self.graph.edge_count(),
            visible_corners: self.by_block.iter().map(Vec::len).sum(),
        }
    }

    /// Scans from one corner in every `stride`.
    #[inline]
    fn scan_every(stride: usize, grid: &Grid, corners: &[Point], max_items: usize) -> Option<Self> {
        debug_assert!(corners.is_sorted_by_key(|&(x, y)| (y, x)), "corners are found by bisection");
        let (blocks, metric) = (Blocks::of(grid), grid.metric());
        let mut by_block = vec![Vec::<VisibleCorner>::new(); blocks.count()];
        let (mut edges, mut visible_count) = (Vec::new(), 0);
        for (corner, &origin) in (0..).zip(corners).step_by(stride) {
            for_each_visible(grid, origin, |point, first_move, is_corner| {
                let seen = &mut by_block[blocks.containing(point)];
                if seen.last().is_none_or(|last| last.corner != corner) {
                    seen.push(VisibleCorner { corner, cells: 0, first_moves: Directions::NONE });
                    visible_count += 1;
                }
                if let Some(visible) = seen.last_mut() {
                    visible.cells |= Blocks::bit(point);
                    visible.first_moves |= first_move;
                }
                if is_corner {
                    let other = corners.partition_point(|&(x, y)| (y, x) < (point.1, point.0));
                    edges.push((corner, other as u32, metric.between(origin, point)));
                }
            });
            if visible_count + edges.len() > max_items {
                return None;
            }
        }
        Some(Self { graph: Csr::new(corners.len(), &edges), by_block })
    }
}

/// Visits `origin` and each cell visible from it, with the first move towards that cell and
/// whether it is another corner.
#[inline]
fn for_each_visible(grid: &Grid, origin: Point, mut visit: impl FnMut(Point, Directions, bool)) {
    let (shape, successors, mut branches) =
        (&grid.shape, Successors::canonical(grid.moves()), Vec::new());
    visit(origin, Directions::ALL, false);
    for first in grid.legal_moves(shape.cell(origin)).iter() {
        branches.push((shape.cell(origin), first));
        while let Some((mut cell, direction)) = branches.pop() {
            let mut moves = Directions::of(direction);
            while moves.has(direction) {
                cell = shape.neighbor(cell, direction);
                let is_corner = is_corner(grid.moves(), grid.exits(cell));
                visit(shape.point(cell), Directions::of(first), is_corner);
                moves =
                    successors.after(Arrival::by(direction), grid.exits(cell)).kept_if(!is_corner);
                for branch in moves.without(Directions::of(direction)).iter() {
                    branches.push((cell, branch));
                }
            }
        }
    }
}
