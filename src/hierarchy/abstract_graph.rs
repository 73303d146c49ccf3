//! The abstract graph as one query searches it, with the start and the goal inserted.
//!
//! The search of it is exact, so each cell has one cost to the goal whoever asks, and the first step
//! of a route always lowers that cost. A walker who asks again after every step therefore cannot go
//! round in circles, as it could under weighted A*.

use super::Hierarchy;
use super::cluster::{Cluster, Edge, twin};
use super::nearby::ToGoal;
use super::workspace::PathTree;
use crate::bit_set::set_bits;
use crate::graph::{Scale, Space};
use crate::memory::{Id, Order, Store, Table};
use crate::{Point, SearchError};

/// The ids of a query's start and goal.
pub const ENDPOINT_IDS: [Id; 2] = [0, 1];

/// What the cost of each edge is multiplied by, though never to less than the estimate falls by.
///
/// Detours to transitions make every route a little longer than the estimate, so A* would try all
/// the equally good ways across open ground. The discount cancels that excess, as a weight would,
/// but leaves the estimate consistent. It adds at most 2% to a route's cost.
pub const DISCOUNT: f64 = 0.98;

/// A query's start or goal, with the shortest ways between it and the rest of its cluster.
pub struct Inserted<'a> {
    pub point: Point,
    pub cluster: usize,
    pub paths: PathTree<'a>,
}

/// The abstract graph, joined to one query's start and goal. The hierarchy itself is not changed,
/// so any number of queries can share it.
pub struct AbstractGraph<'a> {
    pub hierarchy: &'a Hierarchy,
    pub start: Inserted<'a>,
    pub goal: Inserted<'a>,
    pub estimate: &'a ToGoal,
    /// See [`Scale::spread`].
    pub spread: f64,
}

impl Hierarchy {
    #[inline]
    pub(super) fn point_of(&self, node: Id) -> Point {
        self.points.nodes[node as usize]
    }

    #[inline]
    pub(super) fn cluster_of(&self, node: Id) -> &Cluster {
        &self.clusters[self.locations[node as usize].cluster as usize]
    }

    #[inline]
    pub(super) fn edges_from(&self, node: Id) -> &[Edge] {
        self.cluster_of(node).edges(&self.locations[node as usize].edges)
    }
}

impl Space for AbstractGraph<'_> {
    type Node = Point;
    type Cost = f64;
    type Store = Table<Point, f64>;

    #[inline]
    fn reset(&self, table: &mut Self::Store, order: Order) {
        table.reset(order, Some(&self.hierarchy.points));
    }

    #[inline(always)]
    fn expand(
        &self,
        table: &mut Self::Store,
        (id, cost): (Id, f64),
        mut improved: impl FnMut(Id, &Point, f64) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let (hierarchy, [start, goal]) = (self.hierarchy, ENDPOINT_IDS);
        // No way on from here may have a lower priority than this node had.
        let floor =
            if id == start { 0.0 } else { cost + self.estimate.from(hierarchy.point_of(id)) };
        let mut offer = {
            #[inline(always)]
            |table: &mut Self::Store, to: Id, step: f64| {
                let point = if to == goal { self.goal.point } else { hierarchy.point_of(to) };
                let cost = (cost + step).max(floor - self.estimate.from(point));
                if table.offer(id, to, cost) { improved(to, &point, cost) } else { Ok(()) }
            }
        };
        if id == start {
            for exit in
                hierarchy.clusters[self.start.cluster].nodes.iter().filter(|node| node.is_exit())
            {
                if let Some(step) = self.start.paths.cost(exit.point) {
                    offer(table, twin(exit.id), DISCOUNT * (step + exit.inter_edge_cost))?;
                }
            }
            let within_cluster = self.start.paths.cost(self.goal.point);
            return within_cluster.map_or(Ok(()), |step| offer(table, goal, DISCOUNT * step));
        }
        // Every edge ends by crossing a transition, so the way here led through the twin's cell.
        // To reach the twin as a node would be to cross back, which gains nothing.
        table.rule_out(twin(id));
        if hierarchy.locations[id as usize].cluster as usize == self.goal.cluster
            && let Some(step) = self.goal.paths.cost(hierarchy.point_of(id))
        {
            offer(table, goal, DISCOUNT * step)?;
        }
        // Few edges improve on anything, and a branch on each would often be mispredicted. So
        // they are first compared without branching, into a bit each.
        for edges in hierarchy.edges_from(id).chunks(u32::BITS as usize) {
            let improves = |edge: &Edge| cost + f64::from(edge.cost) < table.cost(edge.to);
            let improving =
                edges.iter().rev().fold(0, |bits, edge| bits * 2 + u32::from(improves(edge)));
            for index in set_bits(improving) {
                offer(table, edges[index].to, edges[index].cost.into())?;
            }
        }
        Ok(())
    }

    fn scale(&self) -> Scale {
        Scale::of_spread(self.spread)
    }
}
