//! The distance to the nearest of many points of the plane.

use super::box_tree::FAN_OUT;
use super::{Area, BoxTree, Cuboid, Metric, Point, Precision, Rect};

/// Some points, and how the distance to them is measured.
#[derive(Clone)]
pub struct Sites {
    metric: Metric,
    tree: BoxTree,
}

impl Sites {
    /// The points must be distinct. There are no sites if there are no points.
    pub fn new(
        metric: Metric,
        points: impl Iterator<Item = Point> + Clone,
        precision: Precision,
    ) -> Option<Self> {
        Some(Self { metric, tree: BoxTree::new(points.map(|(x, y)| [x, y, 0]), precision)? })
    }

    /// The cells of an area, as a few boxes that cover them.
    #[inline]
    pub fn of_area(metric: Metric, area: &Area, precision: Precision) -> Self {
        let parts = area.cover(FAN_OUT as i32).map(Cuboid::of_rect);
        Self { metric, tree: BoxTree::of_parts(Cuboid::of_rect(area.bounds()), parts, precision) }
    }

    #[inline]
    pub fn of_rect(metric: Metric, rect: Rect) -> Self {
        Self { metric, tree: BoxTree::of_box(Cuboid::of_rect(rect)) }
    }

    pub fn metric(&self) -> &Metric {
        &self.metric
    }

    /// The distance from some cells to the nearest site, or `limit` if that is less.
    #[inline(always)]
    pub fn distance(&self, from: Rect, limit: f64) -> f64 {
        self.tree.least(
            #[inline(always)]
            |bounds| self.metric.between_rects(&from, &bounds.rect()),
            limit,
        )
    }
}
