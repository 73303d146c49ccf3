//! One cluster's share of the abstract graph: its nodes, and the shortest ways between them.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::abstract_graph::DISCOUNT;
use super::packed_steps::{PackedSteps, pack, unpack};
use super::workspace::Workspace;
use crate::memory::Id;
use crate::plane::Rect;
use crate::{Grid, Point};

/// A node of the abstract graph: one end of a transition.
#[derive(Clone)]
pub struct Node {
    pub id: Id,
    pub point: Point,
    /// The cost of the inter-edge, which is the step or link to the transition's other end. It is
    /// infinite if the transition only leads here.
    pub inter_edge_cost: f64,
    /// Those of the cluster's edges that begin here.
    pub edges: Range<u32>,
}

impl Node {
    pub fn is_exit(&self) -> bool {
        self.inter_edge_cost.is_finite()
    }
}

/// The node at the other end of a node's transition. Their ids differ in the lowest bit.
#[inline(always)]
pub fn twin(node: Id) -> Id {
    node ^ 1
}

/// An intra-edge across the cluster, joined to the inter-edge that leaves by its last cell.
///
/// An intra-edge is a shortest way inside the cluster, so a route never gains by taking two in a
/// row. Joining it to the step that must follow halves the number of nodes on a route.
#[derive(Clone, Copy)]
pub struct Edge {
    /// The node of the next cluster at which it ends.
    pub to: Id,
    /// Its cost after the [`DISCOUNT`], rounded up. A path's true cost is summed from its steps.
    pub cost: f32,
    /// Where the intra-edge's path begins in the cluster's `paths`.
    path: u32,
}

#[derive(Clone, Default)]
pub struct Cluster {
    pub nodes: Box<[Node]>,
    edges: Box<[Edge]>,
    /// The steps of every intra-edge, from its last cell back. Refinement then needs no search.
    paths: Box<[PackedSteps]>,
}

/// A cluster whose edges are being found.
#[derive(Clone)]
pub struct Draft {
    nodes: Vec<Node>,
    /// How many of the nodes have their edges.
    done: usize,
    edges: Vec<Edge>,
    paths: Vec<PackedSteps>,
}

impl Draft {
    pub fn new(nodes: Vec<Node>) -> Self {
        Self { nodes, done: 0, edges: Vec::new(), paths: Vec::new() }
    }

    /// Searches the cluster from one node after another while the `budget` lasts, and says whether
    /// they are all done.
    #[inline]
    pub fn advance(
        &mut self,
        grid: &Grid,
        rect: Rect,
        workspace: &mut Workspace,
        budget: &mut usize,
    ) -> bool {
        let Self { nodes, done, edges, paths } = self;
        if !nodes.is_empty() {
            workspace.window.cut(grid, rect);
        }
        while *done < nodes.len() && *budget > 0 {
            let (entry, first_edge) = (&nodes[*done], edges.len() as u32);
            let tree = workspace.paths_from(entry.point).expect("a grid's costs are all valid");
            for exit in nodes.iter().filter(|exit| exit.id != entry.id && exit.is_exit()) {
                let Some(intra_edge_cost) = tree.cost(exit.point) else { continue };
                let cost = ((DISCOUNT * (intra_edge_cost + exit.inter_edge_cost)) as f32).next_up();
                edges.push(Edge { to: twin(exit.id), cost, path: paths.len() as u32 });
                pack(tree.steps_to_root(exit.point), paths);
            }
            nodes[*done].edges = first_edge..edges.len() as u32;
            (*done, *budget) = (*done + 1, budget.saturating_sub(tree.expanded));
        }
        *done == nodes.len()
    }

    #[inline]
    pub fn finish(self) -> Cluster {
        debug_assert!(u32::try_from(self.paths.len()).is_ok(), "paths have 32-bit offsets");
        Cluster { nodes: self.nodes.into(), edges: self.edges.into(), paths: self.paths.into() }
    }
}

impl Cluster {
    #[inline]
    pub fn edges(&self, range: &Range<u32>) -> &[Edge] {
        &self.edges[range.start as usize..range.end as usize]
    }

    /// Appends the cells of an edge's intra-edge, from its last cell, `exit`, back to its first.
    #[inline]
    pub fn trace_back(&self, edge: &Edge, exit: Point, cells: &mut Vec<Point>) {
        unpack(&self.paths[edge.path as usize..], exit, cells);
    }

    pub fn memory(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.nodes)
            + size_of_val(&*self.edges)
            + size_of_val(&*self.paths)
    }
}
