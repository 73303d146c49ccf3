//! The distance to the nearest of many points, from a tree of bounding boxes.

use alloc::vec::Vec;
use core::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::{Area, Metric, Point, Rect};
use crate::cost::lesser;

/// How many children a box has at most. Measuring to this many costs about as much as the
/// mispredicted branch of going down a level.
const FAN_OUT: usize = 8;

/// Sites that all lie in a box no wider or higher than this count as that box, unless they must be
/// exact. A search spends little time inside so small a box, and saves on every node outside it.
const SMALL_BOX: i32 = 32;

/// How closely the distance to the sites must be known.
#[derive(Clone, Copy, PartialEq)]
pub enum Precision {
    Exact,
    /// The distance to the nearest of up to 64 boxes that hold all the sites. It is a consistent
    /// lower bound, and takes no longer however many sites there are.
    Boxes,
}

/// A bounding box. Every cell of one that has no children counts as a site.
#[derive(Clone)]
struct Node {
    rect: Rect,
    children: Range<usize>,
}

impl Node {
    fn leaf(rect: Rect) -> Self {
        Self { rect, children: 0..0 }
    }
}

/// Points whose nearest is found in logarithmic time.
#[derive(Clone)]
pub struct Sites {
    metric: Metric,
    /// The root comes first.
    nodes: SmallVec<[Node; 1]>,
}

impl Sites {
    /// The points must be distinct. There are no sites if there are no points.
    pub fn new(
        metric: Metric,
        points: impl Iterator<Item = Point> + Clone,
        precision: Precision,
    ) -> Option<Self> {
        let rect = points.clone().map(Rect::of).reduce(Rect::join)?;
        let mut sites = Self::of_rect(metric, rect);
        if precision == Precision::Exact || !is_small(&rect) {
            let levels = if precision == Precision::Exact { u32::MAX } else { 2 };
            sites.divide(0, &mut Vec::from_iter(points), levels);
        }
        Some(sites)
    }

    /// The cells of an area, as a few boxes that cover them.
    #[inline]
    pub fn of_area(metric: Metric, area: &Area, precision: Precision) -> Self {
        let mut sites = Self::of_rect(metric, area.bounds());
        if precision == Precision::Exact || !is_small(&area.bounds()) {
            sites.nodes.extend(area.cover(FAN_OUT as i32).map(Node::leaf));
            sites.nodes[0].children = 1..sites.nodes.len();
        }
        sites
    }

    #[inline]
    pub fn of_rect(metric: Metric, rect: Rect) -> Self {
        Self { metric, nodes: smallvec![Node::leaf(rect)] }
    }

    pub fn metric(&self) -> &Metric {
        &self.metric
    }

    /// Gives a node its children, by halving its points across their longer side again and again.
    fn divide(&mut self, node: usize, points: &mut [Point], levels: u32) {
        if levels == 0 || points.len() == self.nodes[node].rect.area() {
            return;
        }
        let mut groups = SmallVec::<[&mut [Point]; FAN_OUT]>::from_iter([points]);
        for _ in 0..FAN_OUT.ilog2() {
            groups = groups.into_iter().flat_map(halve).filter(|half| !half.is_empty()).collect();
        }
        let children = self.nodes.len()..self.nodes.len() + groups.len();
        let boxes = groups.iter().map(|group| Node::leaf(Rect::around(group)));
        self.nodes.extend(boxes);
        self.nodes[node].children = children.clone();
        for (child, group) in children.zip(groups) {
            self.divide(child, group, levels - 1);
        }
    }

    /// The distance from some cells to the nearest site, or `limit` if that is less.
    #[inline(always)]
    pub fn distance(&self, from: Rect, limit: f64) -> f64 {
        let root = &self.nodes[0];
        let bound = self.metric.between_rects(&from, &root.rect);
        if root.children.is_empty() || bound >= limit {
            return lesser(bound, limit);
        }
        self.descend(root, &from, limit)
    }

    /// Branch and bound among a node's descendants.
    fn descend(&self, node: &Node, from: &Rect, mut least: f64) -> f64 {
        let children = &self.nodes[node.children.clone()];
        let mut bounds = [f64::INFINITY; FAN_OUT];
        for (child, bound) in children.iter().zip(&mut bounds) {
            *bound = self.metric.between_rects(from, &child.rect);
        }
        loop {
            // Distances are not negative, so their bits compare as they do, and need no branch.
            let nearest = (0..FAN_OUT).min_by_key(|&child| bounds[child].to_bits()).unwrap_or(0);
            let bound = core::mem::replace(&mut bounds[nearest], f64::INFINITY);
            if bound >= least {
                return least;
            }
            if children[nearest].children.is_empty() {
                return bound;
            }
            least = self.descend(&children[nearest], from, least);
        }
    }
}

fn is_small(rect: &Rect) -> bool {
    rect.width().max(rect.height()) <= SMALL_BOX
}

/// Splits some points across the middle of their box's longer side.
fn halve(points: &mut [Point]) -> [&mut [Point]; 2] {
    let (rect, mut low) = (Rect::around(points), 0);
    let along = |(x, y): Point| if rect.width() >= rect.height() { x } else { y };
    let middle = (i64::from(along(rect.first)) + i64::from(along(rect.last))) >> 1;
    for place in 0..points.len() {
        if i64::from(along(points[place])) <= middle {
            points.swap(low, place);
            low += 1;
        }
    }
    points.split_at_mut(low).into()
}
