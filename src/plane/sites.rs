//! The distance to the nearest of many points, from a tree of bounding boxes.

use alloc::vec::Vec;
use core::ops::Range;

use smallvec::SmallVec;

use super::{Metric, Point, Rect};
use crate::cost::lesser;

/// How many children a box has at most. Measuring to this many costs about as much as the
/// mispredicted branch of going down a level.
const FAN_OUT: usize = 8;

/// How far down the tree a query looks.
#[derive(Clone, Copy, PartialEq)]
pub enum Precision {
    Exact,
    /// The distance to the nearest of up to 64 boxes that hold all the sites. It is a consistent
    /// lower bound, and takes no longer however many sites there are.
    Boxes,
}

/// A bounding box. One that has no children is filled by its sites.
#[derive(Clone)]
struct Node {
    rect: Rect,
    children: Range<usize>,
}

/// Points whose nearest is found in logarithmic time.
#[derive(Clone)]
pub struct Sites {
    metric: Metric,
    /// The root comes first.
    nodes: Vec<Node>,
}

impl Sites {
    /// There are none if there are no points.
    pub fn new(metric: Metric, points: impl Iterator<Item = Point>) -> Option<Self> {
        let mut points = Vec::from_iter(points);
        points.sort_unstable();
        points.dedup();
        points.first()?;
        let root = Node { rect: Rect::around(&points), children: 0..0 };
        let mut sites = Self { metric, nodes: Vec::from([root]) };
        sites.divide(0, &mut points);
        Some(sites)
    }

    /// Gives a node its children, by halving its points across their longer side again and again.
    fn divide(&mut self, node: usize, points: &mut [Point]) {
        if points.len() == self.nodes[node].rect.area() {
            return;
        }
        let mut groups = SmallVec::<[&mut [Point]; FAN_OUT]>::from_iter([points]);
        for _ in 0..FAN_OUT.ilog2() {
            groups = groups.into_iter().flat_map(halve).filter(|half| !half.is_empty()).collect();
        }
        let children = self.nodes.len()..self.nodes.len() + groups.len();
        let boxes = groups.iter().map(|group| Node { rect: Rect::around(group), children: 0..0 });
        self.nodes.extend(boxes);
        self.nodes[node].children = children.clone();
        for (child, group) in children.zip(groups) {
            self.divide(child, group);
        }
    }

    /// The distance to the nearest site, or `limit` if that is less.
    #[inline]
    pub fn distance(&self, point: Point, limit: f64, precision: Precision) -> f64 {
        let root = &self.nodes[0];
        let bound = self.metric.between(point, root.rect.nearest(point));
        if root.children.is_empty() || bound >= limit {
            return lesser(bound, limit);
        }
        let levels = if precision == Precision::Boxes { 2 } else { u32::MAX };
        self.descend(root, point, limit, levels)
    }

    /// Branch and bound among a node's descendants, down to `levels` below it.
    fn descend(&self, node: &Node, point: Point, mut least: f64, levels: u32) -> f64 {
        let children = &self.nodes[node.children.clone()];
        let mut bounds = [f64::INFINITY; FAN_OUT];
        for (child, bound) in children.iter().zip(&mut bounds) {
            *bound = self.metric.between(point, child.rect.nearest(point));
        }
        loop {
            // Distances are not negative, so their bits compare as they do, and need no branch.
            let nearest = (0..FAN_OUT).min_by_key(|&child| bounds[child].to_bits()).unwrap_or(0);
            let bound = core::mem::replace(&mut bounds[nearest], f64::INFINITY);
            if bound >= least {
                return least;
            }
            if levels == 1 || children[nearest].children.is_empty() {
                return bound;
            }
            least = self.descend(&children[nearest], point, least, levels - 1);
        }
    }
}

fn halve(points: &mut [Point]) -> [&mut [Point]; 2] {
    let (rect, middle) = (Rect::around(points), points.len() / 2);
    let is_wide = rect.width() >= rect.height();
    points.select_nth_unstable_by_key(middle, |&(x, y)| if is_wide { (x, y) } else { (y, x) });
    points.split_at_mut(middle).into()
}
