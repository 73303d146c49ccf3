//! How a grid is divided into clusters.

use crate::Point;
use crate::grid::{Rect, Shape};

#[derive(Clone, Copy)]
pub struct Tiling {
    pub shape: Shape,
    /// A cluster's side. Those at the right and lower edges may be smaller.
    pub size: i32,
    across: i32,
}

impl Tiling {
    pub fn new(shape: Shape, size: i32) -> Self {
        Self { shape, size, across: (shape.width + size - 1) / size }
    }

    pub fn count(&self) -> usize {
        self.cluster_of((self.shape.width - 1, self.shape.height - 1)) + 1
    }

    /// How far apart crossings lie along an open side.
    pub fn spacing(&self) -> i32 {
        (self.size / 4).max(2)
    }

    #[inline]
    pub fn cluster_of(&self, (x, y): Point) -> usize {
        (y / self.size * self.across + x / self.size) as usize
    }

    pub fn rect(&self, cluster: usize) -> Rect {
        let (x, y) =
            (cluster as i32 % self.across * self.size, cluster as i32 / self.across * self.size);
        let last =
            ((x + self.size).min(self.shape.width) - 1, (y + self.size).min(self.shape.height) - 1);
        Rect { first: (x, y), last }
    }

    /// The clusters that hold a cell within `margin` of some of `points`.
    pub fn clusters_near(
        &self,
        points: &[Point],
        margin: i32,
    ) -> impl Iterator<Item = usize> + use<> {
        let (Rect { first, last }, Self { size, across, .. }) =
            (Rect::around(points, margin, &self.shape), *self);
        let rows = first.1 / size..=last.1 / size;
        rows.flat_map(move |y| {
            (first.0 / size..=last.0 / size).map(move |x| (y * across + x) as usize)
        })
    }

    /// A cluster and those that touch it.
    pub fn neighborhood(&self, cluster: usize) -> impl Iterator<Item = usize> + use<> {
        let Rect { first, last } = self.rect(cluster);
        self.clusters_near(&[first, last], 1)
    }
}
