//! The distance to the nearest of many cells, from a tree of bounding boxes.

use alloc::vec::Vec;
use core::array::from_fn;
use core::ops::Range;

use smallvec::{SmallVec, smallvec};

use super::Rect;
use crate::cost::lesser;

/// How many children a box has at most. Measuring to this many costs about as much as the
/// mispredicted branch of going down a level.
pub const FAN_OUT: usize = 8;

/// Cells that all lie in a box with no longer side than this count as that box, unless they must be
/// exact. A search spends little time inside so small a box, and saves on every node outside it.
const SMALL_BOX: i32 = 32;

/// A cell of any lattice. The third coordinate of a flat map's is zero.
pub type Coordinates = [i32; 3];

/// The cells from `first` to `last`, both included.
#[derive(Clone, Copy)]
pub struct Cuboid {
    first: Coordinates,
    last: Coordinates,
}

impl Cuboid {
    #[inline]
    pub fn of_rect(Rect { first, last }: Rect) -> Self {
        Self { first: [first.0, first.1, 0], last: [last.0, last.1, 0] }
    }

    /// The smallest box that holds some cells, if there are any.
    #[inline]
    fn around(cells: impl Iterator<Item = Coordinates>) -> Option<Self> {
        cells.map(|cell| Self { first: cell, last: cell }).reduce(|a, b| Self {
            first: from_fn(|axis| a.first[axis].min(b.first[axis])),
            last: from_fn(|axis| a.last[axis].max(b.last[axis])),
        })
    }

    #[inline(always)]
    pub fn rect(&self) -> Rect {
        Rect { first: (self.first[0], self.first[1]), last: (self.last[0], self.last[1]) }
    }

    /// The cell of the box that is nearest along each axis.
    #[inline(always)]
    pub fn nearest(&self, cell: Coordinates) -> Coordinates {
        from_fn(|axis| cell[axis].max(self.first[axis]).min(self.last[axis]))
    }

    fn sides(&self) -> [i32; 3] {
        from_fn(|axis| self.last[axis] - self.first[axis] + 1)
    }
}

/// How closely the distance to the cells must be known.
#[derive(Clone, Copy, PartialEq)]
pub enum Precision {
    Exact,
    /// The distance to the nearest of up to 64 boxes that hold all the cells. It is a consistent
    /// lower bound, and takes no longer however many cells there are.
    Boxes,
}

impl Precision {
    /// Whether one box will not do for the cells in it.
    fn divides(self, bounds: &Cuboid) -> bool {
        self == Self::Exact || bounds.sides().iter().any(|&side| side > SMALL_BOX)
    }
}

/// Every cell of one that has no children counts as one of the tree's.
#[derive(Clone)]
struct Node {
    bounds: Cuboid,
    children: Range<usize>,
}

impl Node {
    fn leaf(bounds: Cuboid) -> Self {
        Self { bounds, children: 0..0 }
    }
}

/// Cells whose nearest is found in logarithmic time, under any distance that can be measured to a box.
#[derive(Clone)]
pub struct BoxTree {
    /// The root comes first.
    nodes: SmallVec<[Node; 1]>,
}

impl BoxTree {
    /// The cells must be distinct. There is no tree of none.
    pub fn new(
        cells: impl Iterator<Item = Coordinates> + Clone,
        precision: Precision,
    ) -> Option<Self> {
        let mut tree = Self::of_box(Cuboid::around(cells.clone())?);
        if precision.divides(&tree.nodes[0].bounds) {
            let levels = if precision == Precision::Exact { u32::MAX } else { 2 };
            tree.divide(0, &mut Vec::from_iter(cells), levels);
        }
        Some(tree)
    }

    #[inline]
    pub fn of_box(bounds: Cuboid) -> Self {
        Self { nodes: smallvec![Node::leaf(bounds)] }
    }

    /// The cells of up to [`FAN_OUT`] `parts` of a box.
    #[inline]
    pub fn of_parts(
        bounds: Cuboid,
        parts: impl Iterator<Item = Cuboid>,
        precision: Precision,
    ) -> Self {
        let mut tree = Self::of_box(bounds);
        if precision.divides(&bounds) {
            tree.nodes.extend(parts.map(Node::leaf));
            tree.nodes[0].children = 1..tree.nodes.len();
        }
        tree
    }

    /// Gives a node its children, by halving its cells again and again.
    fn divide(&mut self, node: usize, cells: &mut [Coordinates], levels: u32) {
        let volume: u64 = self.nodes[node].bounds.sides().iter().map(|&side| side as u64).product();
        if levels == 0 || cells.len() as u64 == volume {
            return;
        }
        let mut groups = SmallVec::<[&mut [Coordinates]; FAN_OUT]>::from_iter([cells]);
        for _ in 0..FAN_OUT.ilog2() {
            groups = groups.into_iter().flat_map(halve).filter(|half| !half.is_empty()).collect();
        }
        let children = self.nodes.len()..self.nodes.len() + groups.len();
        let boxes = groups.iter().filter_map(|group| Cuboid::around(group.iter().copied()));
        self.nodes.extend(boxes.map(Node::leaf));
        self.nodes[node].children = children.clone();
        for (child, group) in children.zip(groups) {
            self.divide(child, group, levels - 1);
        }
    }

    /// The least `distance_to` the box of any of the cells, or `limit` if that is less.
    #[inline(always)]
    pub fn least(&self, distance_to: impl Fn(&Cuboid) -> f64, limit: f64) -> f64 {
        let root = &self.nodes[0];
        let bound = distance_to(&root.bounds);
        if root.children.is_empty() || bound >= limit {
            return lesser(bound, limit);
        }
        self.descend(root, &distance_to, limit)
    }

    /// Branch and bound among a node's descendants.
    fn descend(&self, node: &Node, distance_to: &impl Fn(&Cuboid) -> f64, mut least: f64) -> f64 {
        let children = &self.nodes[node.children.clone()];
        let mut bounds = [f64::INFINITY; FAN_OUT];
        for (child, bound) in children.iter().zip(&mut bounds) {
            *bound = distance_to(&child.bounds);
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
            least = self.descend(&children[nearest], distance_to, least);
        }
    }
}

/// Splits some cells across the middle of their box's longest side.
fn halve(cells: &mut [Coordinates]) -> [&mut [Coordinates]; 2] {
    let Some(bounds) = Cuboid::around(cells.iter().copied()) else { return [cells, &mut []] };
    let axis = (0..3).max_by_key(|&axis| bounds.sides()[axis]).unwrap_or(0);
    let (middle, mut low) = (bounds.first[axis] + (bounds.sides()[axis] - 1) / 2, 0);
    for place in 0..cells.len() {
        if cells[place][axis] <= middle {
            cells.swap(low, place);
            low += 1;
        }
    }
    cells.split_at_mut(low).into()
}
