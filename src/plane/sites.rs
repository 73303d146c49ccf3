//! The distance to the nearest of many points of the plane.

use super::box_tree::FAN_OUT;
use super::octagon::Octagon;
use super::{Area, BoxTree, Cuboid, Metric, Point, Precision, Rect};
use crate::cost::{greater, lesser};

/// An area's outline is that of so many rectangles, which is exact up to as long a range.
const OUTLINE_PARTS: i32 = 256;

/// Some points, and how the distance to them is measured.
#[derive(Clone)]
pub struct Sites {
    metric: Metric,
    tree: BoxTree,
    /// Present if the boxes may hold other cells too.
    outline: Option<Octagon>,
}

impl Sites {
    /// The points must be distinct. There are no sites if there are no points.
    pub fn new(
        metric: Metric,
        points: impl Iterator<Item = Point> + Clone,
        precision: Precision,
    ) -> Option<Self> {
        let tree = BoxTree::new(points.clone().map(|(x, y)| [x, y, 0]), precision)?;
        let outline =
            Octagon::new(metric, points.map(Rect::of).filter(|_| precision == Precision::Boxes));
        Some(Self { metric, tree, outline })
    }

    /// The cells of an area, as a few boxes that cover them.
    #[inline]
    pub fn of_area(metric: Metric, area: &Area, precision: Precision) -> Self {
        let parts = area.cover(FAN_OUT as i32).map(Cuboid::of_rect);
        let tree = BoxTree::of_parts(Cuboid::of_rect(area.bounds()), parts, precision);
        Self { metric, tree, outline: Octagon::new(metric, area.cover(OUTLINE_PARTS)) }
    }

    #[inline]
    pub fn of_rect(metric: Metric, rect: Rect) -> Self {
        Self { metric, tree: BoxTree::of_box(Cuboid::of_rect(rect)), outline: None }
    }

    pub fn metric(&self) -> &Metric {
        &self.metric
    }

    /// The distance from some cells to the nearest site, or `limit` if that is less.
    #[inline(always)]
    pub fn distance(&self, from: Rect, limit: f64) -> f64 {
        let to_boxes = self.tree.least(
            #[inline(always)]
            |bounds| self.metric.between_rects(&from, &bounds.rect()),
            limit,
        );
        let Some(outline) = &self.outline else { return to_boxes };
        lesser(greater(outline.distance(from), to_boxes), limit)
    }
}
