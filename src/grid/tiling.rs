//! Dividing a grid into squares.

use super::Shape;
use crate::plane::{Point, Rect};

/// Squares of one size, numbered row by row.
#[derive(Clone, Copy)]
pub struct Tiling {
    shape: Shape,
    /// A tile's side. Those at the right and lower edges may be smaller.
    pub size: i32,
    across: i32,
}

impl Tiling {
    #[inline(always)]
    pub fn new(shape: Shape, size: i32) -> Self {
        Self { shape, size, across: (shape.width + size - 1) / size }
    }

    pub fn covers(&self, shape: &Shape) -> bool {
        self.shape == *shape
    }

    pub fn count(&self) -> usize {
        self.tile_of((self.shape.width - 1, self.shape.height - 1)) + 1
    }

    #[inline(always)]
    pub fn tile_of(&self, (x, y): Point) -> usize {
        (y / self.size * self.across + x / self.size) as usize
    }

    #[inline]
    pub fn rect(&self, tile: usize) -> Rect {
        let (x, y) = (tile as i32 % self.across * self.size, tile as i32 / self.across * self.size);
        let last =
            ((x + self.size).min(self.shape.width) - 1, (y + self.size).min(self.shape.height) - 1);
        Rect { first: (x, y), last }
    }

    /// The tiles that hold a cell within `margin` of some of `points`.
    pub fn tiles_near(&self, points: &[Point], margin: i32) -> impl Iterator<Item = usize> + use<> {
        let (Rect { first, last }, Self { size, across, .. }) =
            (Rect::around(points).grown(margin).within(self.shape.bounds()), *self);
        let rows = first.1 / size..=last.1 / size;
        rows.flat_map(move |y| {
            (first.0 / size..=last.0 / size).map(move |x| (y * across + x) as usize)
        })
    }

    /// A tile and those that touch it.
    pub fn neighborhood(&self, tile: usize) -> impl Iterator<Item = usize> + use<> {
        let Rect { first, last } = self.rect(tile);
        self.tiles_near(&[first, last], 1)
    }
}
