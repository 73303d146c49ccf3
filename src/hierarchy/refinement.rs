//! Refinement: turning a path of the abstract graph into cells, from the stored intra-edges.

use alloc::vec::Vec;

use super::abstract_graph::AbstractGraph;
use super::cluster::twin;
use crate::Point;
use crate::memory::Id;

/// A path of single steps, which has not been straightened.
pub struct Refined {
    pub cells: Vec<Point>,
    /// The indices in `cells` of the abstract path's nodes, in order: the start, the first cell in
    /// each cluster entered, and the goal. It is empty if the path came from the grid itself.
    pub abstract_nodes: Vec<usize>,
    /// What the way costs in the abstract graph, if that was searched.
    pub cost: f64,
}

impl AbstractGraph<'_> {
    /// Refines the path through the nodes between the goal and the start, listed in that order.
    #[inline]
    pub fn refine(&self, backwards: &[Id], cost: f64) -> Refined {
        let hierarchy = self.hierarchy;
        // Parents and stored steps both lead backwards, so the cells are gathered from the goal.
        let (mut cells, mut from_end) = (Vec::new(), Vec::new());
        let mut exit = self.goal.point;
        for (n, &node) in backwards.iter().enumerate() {
            if n == 0 {
                cells.extend(self.goal.paths.cells_to_root(hierarchy.point_of(node)));
                cells.reverse();
            } else {
                let taken =
                    hierarchy.edges_from(node).iter().find(|edge| edge.to == backwards[n - 1]);
                let taken = taken.expect("the search came by one of this node's edges");
                hierarchy.cluster_of(node).trace_back(taken, exit, &mut cells);
                debug_assert_eq!(cells.last(), Some(&hierarchy.point_of(node)));
            }
            from_end.push(cells.len());
            exit = hierarchy.point_of(twin(node));
        }
        cells.extend(self.start.paths.cells_to_root(exit));
        cells.reverse();
        let entries = from_end.iter().rev().map(|from_end| cells.len() - from_end);
        let abstract_nodes = [0].into_iter().chain(entries).chain([cells.len() - 1]).collect();
        Refined { cells, abstract_nodes, cost }
    }
}
