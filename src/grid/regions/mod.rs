//! Which cells can reach which.
//!
//! Each tile of 64 × 64 cells numbers its own *patches*: cells that are joined by steps that go
//! both ways. The patches that touch a tile's rim are then joined into *regions*. So an edit, even
//! one that cuts a region in two, redoes one tile and the joins, and never the cells of the rest of
//! the map. Links, and steps that go one way only, make a small directed graph of the regions.

mod one_way;
mod tile;

use alloc::vec;
use alloc::vec::Vec;
use core::cell::LazyCell;

use smallvec::SmallVec;

use self::one_way::OneWay;
use self::tile::{Tile, WALL, tiling};
use super::{Directions, Edit, EditKind, Grid};
use crate::lattice::{Derive, UnionFind};
use crate::plane::Point;

pub struct Regions {
    /// Each cell's patch, within its tile.
    patches: Vec<u16>,
    tiles: Vec<Tile>,
    /// The rim patches of all tiles, in sets that are regions.
    joined: UnionFind,
    /// Absent if no edge leads from one region to another.
    one_way: Option<OneWay>,
}

impl Grid {
    /// Whether some path leads from `start` to `goal`. It is `false` if either is not free.
    ///
    /// The first call goes over the whole grid, and the first after an edit over the part around
    /// it. Any other takes constant time, unless it must follow barriers or links that go one way.
    ///
    /// ```
    /// let mut grid: starpath::Grid = ".#.".parse()?;
    /// assert!(!grid.is_reachable((0, 0), (2, 0)));
    /// grid.set_blocked((1, 0), false)?;
    /// assert!(grid.is_reachable((0, 0), (2, 0)));
    /// # Ok::<(), starpath::GridError>(())
    /// ```
    #[doc(alias("connected", "islands"))]
    #[inline]
    pub fn is_reachable(&self, start: Point, goal: Point) -> bool {
        if !self.is_free(start) || !self.is_free(goal) {
            return false;
        }
        let regions = self.regions.get(self, &self.journal);
        let (from, to) = (regions.region(self, start), regions.region(self, goal));
        from == to || regions.one_way.as_ref().is_some_and(|edges| edges.leads(from, to))
    }

    /// Whether some path leads from one of `starts` to one of `goals`.
    pub(crate) fn is_any_reachable(
        &self,
        starts: &[Point],
        goals: impl Iterator<Item = Point>,
    ) -> bool {
        let regions = self.regions.get(self, &self.journal);
        let region = |point: Point| self.is_free(point).then(|| regions.region(self, point));
        let mut homes: SmallVec<[u64; 8]> = starts.iter().copied().filter_map(region).collect();
        homes.sort_unstable();
        let abroad =
            LazyCell::new(|| regions.one_way.as_ref().map(|edges| edges.reachable_from(&homes)));
        goals.filter_map(region).any(|region| {
            homes.binary_search(&region).is_ok()
                || abroad.as_ref().is_some_and(|reaches| reaches(region))
        })
    }
}

impl Regions {
    /// A value that two free cells share if, and only if, steps that go both ways connect them.
    #[inline]
    fn region(&self, grid: &Grid, point: Point) -> u64 {
        let (number, patch) = (tiling(grid).tile_of(point), self.patches[grid.shape.cell(point)]);
        match self.tiles[number].rim_number(patch) {
            Some(rim_patch) => self.joined.names()[rim_patch as usize].into(),
            None => (number as u64 + 1) << 32 | u64::from(patch),
        }
    }

    /// Follows an edit to a cell that neither joins nor parts anything. Returns `false` for any other.
    #[inline]
    fn follow_locally(&mut self, grid: &Grid, point: Point) -> bool {
        let cell = grid.shape.cell(point);
        if grid.is_free(point) == (self.patches[cell] != WALL) {
            return true;
        }
        let inside = tiling(grid).rect(tiling(grid).tile_of(point)).grown(-1);
        let is_simple = inside.contains(point) && grid.marks(cell).is_plain();
        let Some(around) = grid.shape.around(&self.patches, cell).filter(|_| is_simple) else {
            return false;
        };
        // If the free neighbours form one arc, they are connected with or without this cell.
        let free = Directions::from_fn(|to| around[to.index()] != WALL);
        if free.without(free.turned(1)).len() > 1 || !free.meets(Directions::STRAIGHT) {
            return false;
        }
        let patch = around.into_iter().max().unwrap_or(WALL);
        self.patches[cell] = if grid.is_free(point) { patch } else { WALL };
        true
    }

    /// Numbers some tiles' patches afresh, and joins them all again.
    #[inline]
    fn redo(&mut self, grid: &Grid, tiles: &[usize]) {
        let (mut spans, mut seamless) = (Vec::new(), Vec::new());
        for &tile in tiles {
            self.tiles[tile].find_patches(
                grid,
                tile,
                &mut self.patches,
                &mut spans,
                &mut self.joined,
            );
            seamless.extend(tile::with_seams_into(grid, tile));
        }
        seamless.sort_unstable();
        seamless.dedup();
        seamless
            .into_iter()
            .for_each(|tile| self.tiles[tile].find_seams(grid, tile, &self.patches));
        tile::join(&mut self.tiles, &mut self.joined);
        self.find_one_way_edges(grid);
    }

    #[inline]
    fn find_one_way_edges(&mut self, grid: &Grid) {
        self.one_way = grid.topology().and_then(|_| {
            let steps = self.tiles.iter().flat_map(|tile| tile.one_way_steps.iter().copied());
            let links = grid.links().map(|(from, to, _)| (from, to));
            let open =
                steps.chain(links).filter(|&(from, to)| grid.is_free(from) && grid.is_free(to));
            OneWay::new(open.map(|(from, to)| (self.region(grid, from), self.region(grid, to))))
        });
    }
}

impl Derive<Grid, Edit> for Regions {
    #[inline]
    fn build(grid: &Grid) -> Self {
        let mut regions = Self {
            patches: vec![WALL; grid.shape.cells()],
            tiles: vec![Tile::default(); tiling(grid).count()],
            joined: UnionFind::default(),
            one_way: None,
        };
        regions.redo(grid, &Vec::from_iter(0..regions.tiles.len()));
        regions
    }

    fn repair(&mut self, grid: &Grid, edits: impl Iterator<Item = Edit>) {
        let (mut tiles, mut have_links_changed) = (Vec::new(), false);
        for Edit { point, kind } in edits {
            match kind {
                EditKind::Link => have_links_changed = true,
                EditKind::Cell if self.follow_locally(grid, point) => {}
                EditKind::Cell if grid.marks(grid.shape.cell(point)).is_plain() => {
                    tiles.push(tiling(grid).tile_of(point));
                }
                // A step that goes one way is listed in the tile where it begins.
                EditKind::Cell | EditKind::Barrier => {
                    tiles.extend(tiling(grid).tiles_near(&[point], 1))
                }
            }
        }
        if !tiles.is_empty() {
            tiles.sort_unstable();
            tiles.dedup();
            self.redo(grid, &tiles);
        } else if have_links_changed {
            self.find_one_way_edges(grid);
        }
    }
}
