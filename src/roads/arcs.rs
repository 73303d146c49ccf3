//! The arcs of a contraction hierarchy, which depend on the order and on no costs.
//!
//! Nodes are known here by *rank*, their place in the order. Contracting a node joins all its higher
//! neighbours, its *heads*, to each other. The lowest head is its *parent* in the elimination tree,
//! and every head is an ancestor. So a search that only climbs can tell nodes apart by their depths.
//!
//! A node's arcs make a *row*, highest head first. In a cut, each node's heads are its parent and all
//! of its parent's. Such a run of nodes is a *supernode*: its rows line up, and are read as a matrix.

use alloc::vec;
use alloc::vec::Vec;
use core::ops::Range;

use super::order::{MAX_WIDTH, NONE, TOO_WIDE, ranks_in};
use crate::SearchError;
use crate::graph::Adjacency;

/// Any graph may have so many arcs, which take about 1.3 GB, and so many more for each of its edges.
const FREE_ARCS: usize = 1 << 25;
const ARCS_PER_EDGE: usize = 12;

/// The most arcs in all, so that both their ways can be numbered in 32 bits.
const MAX_ARCS: usize = 1 << 30;

/// An arc's way from its lower end to its head, and the other.
pub const UP: usize = 0;
pub const DOWN: usize = 1;

/// The number of one way along an arc.
#[inline(always)]
pub fn way(arc: usize, direction: usize) -> u32 {
    (2 * arc + direction) as u32
}

#[derive(Clone, Copy, Default)]
pub struct Node {
    /// Its first arc.
    pub first: u32,
    /// [`NONE`] for a root.
    pub parent: u32,
    pub degree: u16,
    pub depth: u16,
    /// How many nodes of its supernode are left, itself included.
    pub run: u16,
}

impl Node {
    #[inline(always)]
    pub fn row(&self) -> Range<usize> {
        self.first as usize..self.first as usize + self.degree as usize
    }
}

/// The lower triangles that some consecutive rows of one supernode make with one of their heads.
#[derive(Clone, Copy, Default)]
pub struct Triangles {
    /// The first arc and the length of the first row. Each of the others is one shorter than the last.
    pub first: u32,
    pub degree: u16,
    pub rows: u16,
    /// The place of that head in the rows. It has an arc to each of the heads before it.
    pub place: u16,
}

/// An edge of the graph, as one way along an arc.
#[derive(Clone, Copy)]
pub struct Input {
    pub edge: u32,
    pub way: u32,
    /// The graph's number for the node that it leads to.
    pub end: u32,
}

/// Items grouped by rank.
pub struct ByRank<T> {
    offsets: Vec<u32>,
    items: Vec<T>,
}

impl<T> ByRank<T> {
    #[inline(always)]
    pub fn of(&self, ranks: Range<usize>) -> &[T] {
        &self.items[self.offsets[ranks.start] as usize..self.offsets[ranks.end] as usize]
    }

    fn memory(&self) -> usize {
        size_of_val(&self.offsets[..]) + size_of_val(&self.items[..])
    }
}

pub struct Arcs {
    /// The graph's number for each rank, and the rank for each number.
    pub order: Vec<u32>,
    pub ranks: Vec<u32>,
    pub nodes: Vec<Node>,
    /// Each arc's head, and that head's depth.
    pub heads: Vec<u32>,
    pub depths: Vec<u16>,
    /// The edges of each node's row.
    pub inputs: ByRank<Input>,
    /// The triangles under each node's row, lowest first.
    pub triangles: ByRank<Triangles>,
    /// The number of nodes on the longest way to a root.
    pub height: usize,
}

impl Arcs {
    /// Gives [`SearchError::Damaged`] unless `order` is a postorder of its own elimination tree.
    #[inline]
    pub fn new(order: Vec<u32>, ends: &[[u32; 2]]) -> Result<Self, SearchError> {
        let ranks = ranks_in(&order).ok_or(SearchError::Damaged)?;
        let ranked = ends
            .iter()
            .enumerate()
            .map(|(edge, ends)| (edge as u32, ends.map(|end| ranks[end as usize])));
        // Each edge that is no loop, under its lower end, with the way that it takes.
        let ways = ranked.filter(|(_, [from, to])| from != to);
        let ways = ways.map(|(edge, [from, to])| {
            (from.min(to), from.max(to), way(edge as usize, usize::from(from > to)))
        });
        let edges = Adjacency::new(order.len(), ways);

        let limit = (FREE_ARCS + ARCS_PER_EDGE * ends.len()).min(MAX_ARCS);
        let (mut nodes, heads, inputs) = contract(&order, &edges, limit)?;
        for rank in (0..nodes.len()).rev() {
            let Node { parent, degree, .. } = nodes[rank];
            let Some(&above) = nodes.get(parent as usize) else { continue };
            nodes[rank].depth = above.depth.checked_add(1).ok_or(TOO_WIDE)?;
            if parent as usize == rank + 1 && degree == above.degree + 1 {
                nodes[rank].run += above.run;
            }
        }
        let depths = heads.iter().map(|&head| nodes[head as usize].depth).collect();
        let height = nodes.iter().map(|node| node.depth as usize + 1).max().unwrap_or(0);
        let triangles = list_triangles(&nodes, &heads);
        Ok(Self { order, ranks, nodes, heads, depths, inputs, triangles, height })
    }

    pub fn memory(&self) -> usize {
        let lists = size_of_val(&self.nodes[..])
            + size_of_val(&self.heads[..])
            + size_of_val(&self.depths[..]);
        2 * size_of_val(&self.order[..]) + lists + self.inputs.memory() + self.triangles.memory()
    }
}

type Contracted = (Vec<Node>, Vec<u32>, ByRank<Input>);

/// Finds each node's heads: its own higher neighbours, and those that its children pass up.
#[inline]
fn contract(
    order: &[u32],
    edges: &Adjacency<u32>,
    limit: usize,
) -> Result<Contracted, SearchError> {
    let (mut nodes, mut heads) = (Vec::<Node>::with_capacity(order.len()), Vec::new());
    let mut inputs = ByRank { offsets: vec![0], items: Vec::new() };
    // The last arc to each node, and the nodes that have yet to meet their parents.
    let (mut arc_to, mut waiting) = (vec![NONE; order.len()], Vec::<Node>::new());
    for rank in 0..order.len() as u32 {
        let first = heads.len();
        let mut add = |heads: &mut Vec<u32>, head: u32| {
            if !(first..heads.len()).contains(&(arc_to[head as usize] as usize)) {
                arc_to[head as usize] = heads.len() as u32;
                heads.push(head);
            }
        };
        while let Some(child) = waiting.pop_if(|child| child.parent == rank) {
            for arc in child.row().start..child.row().end - 1 {
                let head = heads[arc];
                add(&mut heads, head);
            }
        }
        edges.of(rank).iter().for_each(|&(head, _)| add(&mut heads, head));
        heads[first..].sort_unstable_by(|a, b| b.cmp(a));
        (first as u32..).zip(&heads[first..]).for_each(|(arc, &head)| arc_to[head as usize] = arc);

        inputs.items.extend(edges.of(rank).iter().map(|&(head, edge_way)| {
            let direction = edge_way as usize % 2;
            let end = order[if direction == UP { head } else { rank } as usize];
            Input { edge: edge_way / 2, way: way(arc_to[head as usize] as usize, direction), end }
        }));
        inputs.offsets.push(inputs.items.len() as u32);

        if heads.len() - first > MAX_WIDTH {
            return Err(TOO_WIDE);
        } else if heads.len() > limit {
            return Err(SearchError::TooLarge {
                what: "shortcuts: unlike roads, the graph has no small separators",
                limit,
            });
        }
        let (degree, parent) =
            ((heads.len() - first) as u16, heads[first..].last().map_or(NONE, |&head| head));
        let node = Node { first: first as u32, parent, degree, depth: 0, run: 1 };
        nodes.push(node);
        waiting.push(node);
    }
    heads.shrink_to_fit();
    inputs.items.shrink_to_fit();
    let is_postorder = waiting.iter().all(|node| node.parent == NONE);
    if is_postorder { Ok((nodes, heads, inputs)) } else { Err(SearchError::Damaged) }
}

#[inline]
fn list_triangles(nodes: &[Node], heads: &[u32]) -> ByRank<Triangles> {
    let lowest =
        core::iter::successors(Some(0), |&rank| Some(rank + nodes.get(rank)?.run as usize));
    let supernodes = lowest.map_while(|rank| nodes.get(rank));
    let mut offsets = vec![0_u32; nodes.len() + 2];
    // The highest head has no other above it, and so is in no lower triangle.
    for node in supernodes.clone() {
        heads[node.row()].iter().skip(1).for_each(|&head| offsets[head as usize + 2] += 1);
    }
    (2..offsets.len()).for_each(|rank| offsets[rank] += offsets[rank - 1]);
    // Each rank's offset lies one place late while it serves as a cursor, and ends as the next's.
    let mut items = vec![Triangles::default(); offsets.pop().unwrap_or(0) as usize];
    for node in supernodes {
        let Node { first, degree, run, .. } = *node;
        for (place, &head) in (0..).zip(&heads[node.row()]).skip(1) {
            let next = &mut offsets[head as usize + 1];
            items[*next as usize] =
                Triangles { first, degree, rows: run.min(degree - place), place };
            *next += 1;
        }
    }
    ByRank { offsets, items }
}
