//! Which cells are connected.
//!
//! Each tile of 64 × 64 cells labels its own patches of free ground, and the patches that touch
//! a tile's rim are then joined into regions. So an edit, even one that cuts a region in two,
//! redoes one tile and the joins, and never the cells of the rest of the map.

use alloc::vec;
use alloc::vec::Vec;

use smallvec::SmallVec;

use super::edit::Edit;
use super::{Direction, Directions, Grid, Moves, Tiling};
use crate::bit_set::set_bits;
use crate::lattice::{Derive, UnionFind};
use crate::plane::{Point, Rect};

/// A tile's side: one word of a row of bits.
const TILE: i32 = 64;

/// The label of a wall. Patches count from 1.
const WALL: u16 = 0;

#[derive(Clone, Default)]
struct Tile {
    /// The patches with patches up to this touch the rim. The others are regions by themselves.
    rim_patches: u16,
    /// What to add to a rim patch's label to get its number among those of all tiles.
    offset: u32,
    /// For each link across the right or lower rim: the patch here, the other tile, its patch.
    links: Vec<(u16, u32, u16)>,
}

pub struct Regions {
    patches: Vec<u16>,
    tiles: Vec<Tile>,
    joined: UnionFind,
}

/// Consecutive free cells in one row of a tile.
#[derive(Clone, Copy)]
struct Span {
    y: i32,
    left: i32,
    /// One past its last cell.
    right: i32,
}

impl Grid {
    /// Whether some path leads from `start` to `goal`. It is `false` if either is not free.
    ///
    /// The first call labels the whole grid. Later ones take constant time, and after an edit
    /// only the neighbourhood of the edit is labelled again.
    ///
    /// ```
    /// let mut grid: starpath::Grid = ".#.".parse()?;
    /// assert!(!grid.is_reachable((0, 0), (2, 0)));
    /// grid.set_blocked((1, 0), false)?;
    /// assert!(grid.is_reachable((0, 0), (2, 0)));
    /// # Ok::<(), starpath::GridError>(())
    /// ```
    #[inline]
    pub fn is_reachable(&self, start: Point, goal: Point) -> bool {
        self.is_free(start) && self.is_free(goal) && self.region(start) == self.region(goal)
    }

    /// Whether some path leads from one of `starts` to one of `goals`.
    pub(crate) fn is_any_reachable(&self, starts: &[Point], goals: &[Point]) -> bool {
        let region = |&point: &Point| self.is_free(point).then(|| self.region(point));
        let mut homes: SmallVec<[u64; 8]> = starts.iter().filter_map(region).collect();
        homes.sort_unstable();
        goals.iter().filter_map(region).any(|region| homes.binary_search(&region).is_ok())
    }

    /// A value that two free cells share if, and only if, they are connected.
    #[inline]
    fn region(&self, point: Point) -> u64 {
        let regions = self.regions.get(self, &self.journal);
        let (number, label) =
            (tiling(self).tile_of(point), regions.patches[self.shape.cell(point)]);
        let tile = &regions.tiles[number];
        match label <= tile.rim_patches {
            true => regions.joined.names()[tile.offset as usize + label as usize].into(),
            false => (number as u64 + 1) << 32 | u64::from(label),
        }
    }

    /// Whether cells that share only a corner are connected. Under the other rules, a diagonal
    /// step always has a way round by two straight ones.
    fn joins_at_corners(&self) -> bool {
        self.moves == Moves::EightSqueeze
    }
}

/// It is made afresh wherever it is needed, so that dividing by its size takes only a shift.
#[inline(always)]
fn tiling(grid: &Grid) -> Tiling {
    Tiling::new(grid.shape, TILE)
}

/// A tile's first cell, and the point just past its last in both directions.
fn bounds(grid: &Grid, tile: usize) -> (Point, Point) {
    let Rect { first, last } = tiling(grid).rect(tile);
    (first, (last.0 + 1, last.1 + 1))
}

impl Regions {
    /// Labels a tile's patches, by uniting the spans that touch from row to row.
    fn label(&mut self, grid: &Grid, tile: usize, spans: &mut Vec<Span>) {
        let ((left, top), (right, bottom)) = bounds(grid, tile);
        let (sets, reach) = (&mut self.joined, i32::from(grid.joins_at_corners()));
        sets.reset(0);
        spans.clear();
        let mut above = 0;
        for y in top..bottom {
            let (row_start, free) = (spans.len(), grid.free.row(y)[(left / TILE) as usize]);
            for (first, last) in set_bits(free & !(free << 1)).zip(set_bits(free & !(free >> 1))) {
                let (first, last) = (left + first as i32, left + last as i32);
                let (span, number) = (Span { y, left: first, right: last + 1 }, sets.add());
                while above < row_start && spans[above].right + reach <= span.left {
                    above += 1;
                }
                let touching =
                    (above..row_start).take_while(|&n| spans[n].left < span.right + reach);
                touching.for_each(|other| sets.unite(number, other as u32));
                spans.push(span);
            }
            above = row_start;
            self.patches[grid.shape.cell((left, y))..][..(right - left) as usize].fill(WALL);
        }
        sets.flatten();

        let on_rim = |span: &Span| {
            span.y == top || span.y == bottom - 1 || span.left == left || span.right == right
        };
        let (mut set_patches, mut count) = (vec![WALL; spans.len()], 0);
        for rim_only in [true, false] {
            for (span, &set) in spans.iter().zip(sets.names()) {
                if set_patches[set as usize] == WALL && (!rim_only || on_rim(span)) {
                    count += 1;
                    set_patches[set as usize] = count;
                }
            }
            if rim_only {
                self.tiles[tile].rim_patches = count;
            }
        }
        for (span, &set) in spans.iter().zip(sets.names()) {
            let first = grid.shape.cell((span.left, span.y));
            self.patches[first..][..(span.right - span.left) as usize]
                .fill(set_patches[set as usize]);
        }
    }

    /// Lists the links across a tile's right and lower rims.
    fn link(&mut self, grid: &Grid, tile: usize) {
        let ((left, top), (right, bottom)) = bounds(grid, tile);
        let mut links = core::mem::take(&mut self.tiles[tile].links);
        links.clear();
        let kinds = if grid.joins_at_corners() { Directions::ALL } else { Directions::STRAIGHT };
        let east = (top..bottom).map(|y| ((right - 1, y), Directions::fanning(Direction::East)));
        let south = (left..right).map(|x| ((x, bottom - 1), Directions::fanning(Direction::South)));
        for (point, outwards) in east.chain(south) {
            let cell = grid.shape.cell(point);
            for direction in (grid.exits[cell] & kinds & outwards).iter() {
                let other = self.patches[grid.shape.neighbor(cell, direction)];
                let link =
                    (self.patches[cell], tiling(grid).tile_of(direction.step(point)) as u32, other);
                if links.last() != Some(&link) {
                    links.push(link);
                }
            }
        }
        links.sort_unstable();
        links.dedup();
        self.tiles[tile].links = links;
    }

    fn join(&mut self) {
        let mut count = 0;
        for tile in &mut self.tiles {
            tile.offset = count;
            count += u32::from(tile.rim_patches);
        }
        self.joined.reset(count as usize + 1);
        for tile in &self.tiles {
            for &(here, other, there) in &tile.links {
                let there = self.tiles[other as usize].offset + u32::from(there);
                self.joined.unite(tile.offset + u32::from(here), there);
            }
        }
        self.joined.flatten();
    }

    /// Follows an edit that neither joins nor parts anything. Returns `false` for any other.
    fn follow_locally(&mut self, grid: &Grid, point: Point) -> bool {
        let cell = grid.shape.cell(point);
        if grid.is_free(point) == (self.patches[cell] != WALL) {
            return true;
        }
        let ((left, top), (right, bottom)) = bounds(grid, tiling(grid).tile_of(point));
        let is_inside =
            (left + 1..right - 1).contains(&point.0) && (top + 1..bottom - 1).contains(&point.1);
        let Some(around) = grid.shape.around(&self.patches, cell).filter(|_| is_inside) else {
            return false;
        };
        // If the free neighbours form one arc, they are connected with or without this cell.
        let free = Directions::from_fn(|to| around[to.index()] != WALL);
        if free.without(free.turned(1)).len() > 1 || !free.meets(Directions::STRAIGHT) {
            return false;
        }
        let label = around.into_iter().max().unwrap_or(WALL);
        self.patches[cell] = if grid.is_free(point) { label } else { WALL };
        true
    }

    fn redo(&mut self, grid: &Grid, tiles: &[usize]) {
        let (mut spans, mut unlinked) = (Vec::new(), Vec::new());
        for &tile in tiles {
            self.label(grid, tile, &mut spans);
            // This tile, and those whose right or lower rim can link into it.
            let ((x, y), _) = bounds(grid, tile);
            let near = [(0, 0), (-1, 0), (0, -1), (-1, -1), (1, -1), (-1, 1)];
            let near = near[..if grid.joins_at_corners() { 6 } else { 3 }].iter();
            let corners = near.map(|(dx, dy)| (x + dx * TILE, y + dy * TILE));
            unlinked.extend(
                corners.filter(|&at| grid.shape.contains(at)).map(|at| tiling(grid).tile_of(at)),
            );
        }
        unlinked.sort_unstable();
        unlinked.dedup();
        unlinked.into_iter().for_each(|tile| self.link(grid, tile));
        self.join();
    }
}

impl Derive<Grid, Edit> for Regions {
    fn build(grid: &Grid) -> Self {
        let mut regions = Self {
            patches: vec![WALL; grid.shape.cells()],
            tiles: vec![Tile::default(); tiling(grid).count()],
            joined: UnionFind::default(),
        };
        regions.redo(grid, &Vec::from_iter(0..regions.tiles.len()));
        regions
    }

    fn repair(&mut self, grid: &Grid, edits: impl Iterator<Item = Edit>) {
        let mut tiles = Vec::new();
        for Edit { point } in edits {
            if !self.follow_locally(grid, point) {
                tiles.push(tiling(grid).tile_of(point));
            }
        }
        if !tiles.is_empty() {
            tiles.sort_unstable();
            tiles.dedup();
            self.redo(grid, &tiles);
        }
    }
}
