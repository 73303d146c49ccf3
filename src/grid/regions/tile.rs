//! One tile's patches, and the seams that join them to those of the next tiles.

use alloc::vec;
use alloc::vec::Vec;

use hashbrown::HashSet;

use crate::bit_set::set_bits;
use crate::graph::Travel;
use crate::grid::{Direction, Directions, Grid, Moves, Tiling};
use crate::lattice::UnionFind;
use crate::plane::{Point, Rect};

/// A tile's side: one word of a row of bits.
const SIDE: i32 = u64::BITS as i32;

/// The patch of a wall. Others count from 1.
pub const WALL: u16 = 0;

const _: () = assert!(SIDE * SIDE <= u16::MAX as i32, "each cell may be a patch of its own");

/// It is made afresh wherever it is needed, so that dividing by its size takes only a shift.
#[inline(always)]
pub fn tiling(grid: &Grid) -> Tiling {
    Tiling::new(grid.shape, SIDE)
}

#[derive(Clone, Default)]
pub struct Tile {
    /// The patches up to this touch the rim. The others are regions by themselves.
    rim_patches: u16,
    /// What to add to a rim patch to get its number among those of all tiles.
    offset: u32,
    /// For each way across the right or lower rim: the patch here, the other tile, its patch.
    seams: Vec<(u16, u32, u16)>,
    /// Steps from this tile's cells that cannot be taken back, which lead wherever any such step does.
    pub one_way_steps: Vec<(Point, Point)>,
}

/// Consecutive cells of one row that are all in one patch.
#[derive(Clone, Copy)]
pub struct Span {
    y: i32,
    left: i32,
    right: i32,
}

/// The directions that connect cells. Except under `EightSqueeze`, a diagonal step always has a
/// way round by two straight ones.
#[inline]
fn connecting(grid: &Grid) -> Directions {
    if grid.moves == Moves::EightSqueeze { Directions::ALL } else { Directions::STRAIGHT }
}

/// The connecting steps from a cell that can be taken back.
#[inline]
fn two_way(grid: &Grid, cell: usize) -> Directions {
    grid.exits[cell] & grid.ways(Travel::Backward)[cell] & connecting(grid)
}

/// Lists the spans of a rectangle within one tile, and unites those that connect from row to row.
#[inline]
fn find_spans(
    grid: &Grid,
    rect: Rect,
    has_barriers: bool,
    spans: &mut Vec<Span>,
    sets: &mut UnionFind,
) {
    let (left, reach) = (rect.first.0, i32::from(connecting(grid) == Directions::ALL));
    let connects = |span: Span, above: Span| {
        (span.left.max(above.left - 1)..=span.right.min(above.right + 1)).any(|x| {
            let up =
                two_way(grid, grid.shape.cell((x, span.y))) & Directions::fanning(Direction::North);
            up.iter().any(|to| (above.left..=above.right).contains(&(x + to.offset().0)))
        })
    };
    sets.reset(0);
    spans.clear();
    let mut above = 0;
    for y in rect.first.1..=rect.last.1 {
        let (row_start, free) = (spans.len(), grid.free.row(y)[(left / SIDE) as usize]);
        let mut goes_on = free & free >> 1;
        if has_barriers {
            let is_cut =
                |&n: &usize| !two_way(grid, grid.shape.cell((left, y)) + n).has(Direction::East);
            goes_on = set_bits(goes_on).filter(is_cut).fold(goes_on, |bits, n| bits & !(1 << n));
        }
        for (first, last) in set_bits(free & !(goes_on << 1)).zip(set_bits(free & !goes_on)) {
            let (span, number) =
                (Span { y, left: left + first as i32, right: left + last as i32 }, sets.add());
            while above < row_start && spans[above].right + reach < span.left {
                above += 1;
            }
            for other in (above..row_start).take_while(|&n| spans[n].left <= span.right + reach) {
                if (!has_barriers && grid.hexagons.is_none()) || connects(span, spans[other]) {
                    sets.unite(number, other as u32);
                }
            }
            spans.push(span);
        }
        above = row_start;
    }
    sets.flatten();
}

impl Tile {
    /// A patch's number among the rim patches of all tiles, if it touches the rim.
    #[inline(always)]
    pub fn rim_number(&self, patch: u16) -> Option<u32> {
        (patch <= self.rim_patches).then(|| self.offset + u32::from(patch))
    }

    /// Writes the patch of each of the tile's cells. `spans` and `sets` are memory to work in.
    #[inline]
    pub fn find_patches(
        &mut self,
        grid: &Grid,
        tile: usize,
        patches: &mut [u16],
        spans: &mut Vec<Span>,
        sets: &mut UnionFind,
    ) {
        let rect @ Rect { first: (left, top), last: (right, bottom) } = tiling(grid).rect(tile);
        let has_barriers = self.find_one_way_steps(grid, rect);
        find_spans(grid, rect, has_barriers, spans, sets);

        let on_rim = |span: &Span| {
            span.y == top || span.y == bottom || span.left == left || span.right == right
        };
        let (mut patch_of_set, mut count) = (vec![WALL; spans.len()], 0);
        for rim_only in [true, false] {
            for (span, &set) in spans.iter().zip(sets.names()) {
                if patch_of_set[set as usize] == WALL && (!rim_only || on_rim(span)) {
                    count += 1;
                    patch_of_set[set as usize] = count;
                }
            }
            if rim_only {
                self.rim_patches = count;
            }
        }
        let mut fill = |Span { y, left, right }, patch| {
            patches[grid.shape.cell((left, y))..][..(right - left + 1) as usize].fill(patch);
        };
        (top..=bottom).for_each(|y| fill(Span { y, left, right }, WALL));
        spans
            .iter()
            .zip(sets.names())
            .for_each(|(&span, &set)| fill(span, patch_of_set[set as usize]));

        // Every edit goes over these steps, so one stands for all that join the same two patches here.
        let (mut joined, patch) = (HashSet::new(), |point| patches[grid.shape.cell(point)]);
        self.one_way_steps
            .retain(|&(from, to)| !rect.contains(to) || joined.insert((patch(from), patch(to))));
    }

    /// Returns whether any barrier is near the tile's cells.
    #[inline]
    fn find_one_way_steps(&mut self, grid: &Grid, rect: Rect) -> bool {
        self.one_way_steps.clear();
        let Some(topology) = grid.topology() else { return false };
        let mut has_barriers = false;
        for point in rect.points() {
            let cell = grid.shape.cell(point);
            if topology.marks[cell].is_near_barrier() {
                let one_way = (grid.exits[cell] & connecting(grid)).without(topology.entries[cell]);
                self.one_way_steps.extend(one_way.iter().map(|to| (point, to.step(point))));
                has_barriers = true;
            }
        }
        has_barriers
    }

    /// Lists the ways across the tile's right and lower rims.
    #[inline]
    pub fn find_seams(&mut self, grid: &Grid, tile: usize, patches: &[u16]) {
        let Rect { first: (left, top), last: (right, bottom) } = tiling(grid).rect(tile);
        self.seams.clear();
        let east = (top..bottom + 1).map(|y| ((right, y), Directions::fanning(Direction::East)));
        let south = (left..right + 1).map(|x| ((x, bottom), Directions::fanning(Direction::South)));
        for (point, outwards) in east.chain(south) {
            let cell = grid.shape.cell(point);
            for direction in (two_way(grid, cell) & outwards).iter() {
                let other_tile = tiling(grid).tile_of(direction.step(point)) as u32;
                let seam =
                    (patches[cell], other_tile, patches[grid.shape.neighbor(cell, direction)]);
                if self.seams.last() != Some(&seam) {
                    self.seams.push(seam);
                }
            }
        }
        self.seams.sort_unstable();
        self.seams.dedup();
    }
}

/// A tile, and those whose right or lower rim can have a seam into it.
#[inline]
pub fn with_seams_into(grid: &Grid, tile: usize) -> impl Iterator<Item = usize> {
    const BY_SIDES: &[Point] = &[(0, 0), (-1, 0), (0, -1)];
    const BY_CORNERS: &[Point] = &[(-1, -1), (1, -1), (-1, 1)];
    let (x, y) = tiling(grid).rect(tile).first;
    let near =
        BY_SIDES.iter().chain(if connecting(grid) == Directions::ALL { BY_CORNERS } else { &[] });
    let firsts = near.map(move |(dx, dy)| (x + dx * SIDE, y + dy * SIDE));
    firsts.filter(|&first| grid.shape.contains(first)).map(|first| tiling(grid).tile_of(first))
}

/// Numbers the rim patches of all tiles, and puts them in sets that are regions.
#[inline]
pub fn join(tiles: &mut [Tile], regions: &mut UnionFind) {
    let mut count = 0;
    for tile in tiles.iter_mut() {
        tile.offset = count;
        count += u32::from(tile.rim_patches);
    }
    regions.reset(count as usize + 1);
    for tile in tiles.iter() {
        for &(here, other, there) in &tile.seams {
            let there = tiles[other as usize].offset + u32::from(there);
            regions.unite(tile.offset + u32::from(here), there);
        }
    }
    regions.flatten();
}
