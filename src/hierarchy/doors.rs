//! The doors between clusters, as a graph.

use alloc::vec::Vec;

use super::Hierarchy;
use super::cluster::Passage;
use super::workspace::Flood;
use crate::graph::{Scale, Space};
use crate::memory::{Id, Order, Store, Table};
use crate::{Point, SearchError};

/// The doors, joined to one query's start and goal.
pub struct Doors<'a> {
    pub hierarchy: &'a Hierarchy,
    pub start: (usize, &'a Flood<'a>),
    pub goal: (usize, &'a Flood<'a>),
    /// The cost of staying inside one cluster, if that is possible.
    pub direct: Option<f64>,
    pub spread: f64,
}

impl Hierarchy {
    /// The numbers of a query's start and goal, which follow those of the doors.
    pub(super) fn ends(&self) -> [Id; 2] {
        [self.places.len() as Id, self.places.len() as Id + 1]
    }

    #[inline]
    fn door_point(&self, door: Id) -> Point {
        self.points.nodes[door as usize]
    }

    /// The cluster that a door is in, and the passages from the door.
    #[inline]
    fn behind(&self, door: Id) -> (usize, &[Passage]) {
        let place = &self.places[door as usize];
        (place.cluster as usize, self.clusters[place.cluster as usize].passages(&place.passages))
    }
}

impl Space for Doors<'_> {
    type Node = Point;
    type Cost = f64;
    type Store = Table<Point, f64>;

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
        let (hierarchy, [start, goal]) = (self.hierarchy, self.hierarchy.ends());
        let mut offer = {
            #[inline(always)]
            |table: &mut Self::Store, to: Id, step: f64| match table.offer(id, to, cost + step) {
                true => improved(to, &hierarchy.door_point(to), cost + step),
                false => Ok(()),
            }
        };
        if id == start {
            for door in &hierarchy.clusters[self.start.0].doors {
                if let Some(step) = self.start.1.cost(door.point) {
                    offer(table, door.number ^ 1, step + door.exit_cost)?;
                }
            }
            return self.direct.map_or(Ok(()), |step| offer(table, goal, step));
        }
        // The far side was reached first, so stepping back through this door gains nothing.
        table.rule_out(id ^ 1);
        let (cluster, passages) = hierarchy.behind(id);
        if cluster == self.goal.0
            && let Some(step) = self.goal.1.cost(hierarchy.door_point(id))
        {
            offer(table, goal, step)?;
        }
        for some in passages.chunks(32) {
            // Few passages improve on anything, and finding which takes no branch.
            let improves =
                |passage: &Passage| cost + f64::from(passage.cost) < table.cost(passage.to);
            let mut useful =
                some.iter().rev().fold(0, |bits, passage| bits * 2 + u32::from(improves(passage)));
            while useful != 0 {
                let passage = some[useful.trailing_zeros() as usize];
                offer(table, passage.to, passage.cost.into())?;
                useful &= useful - 1;
            }
        }
        Ok(())
    }

    fn scale(&self) -> Scale {
        Scale::of_spread(self.spread)
    }
}

impl Doors<'_> {
    /// The cells of the way through `doors`, which are listed from the goal back, and the place
    /// among those cells of each end and door. Both are in the order of travel.
    pub fn unroll(&self, doors: &[u32], goal: Point) -> (Vec<Point>, Vec<usize>) {
        let hierarchy = self.hierarchy;
        let (mut cells, mut joints) = (Vec::new(), Vec::new());
        let mut exit = goal;
        for (n, &door) in doors.iter().enumerate() {
            let entry = hierarchy.door_point(door);
            if n == 0 {
                cells.extend(self.goal.1.way_back(entry));
                cells.reverse();
            } else {
                let (cluster, passages) = hierarchy.behind(door);
                let taken = passages.iter().filter(|passage| passage.to == doors[n - 1]).take(1);
                taken.for_each(|passage| {
                    hierarchy.clusters[cluster].unroll(passage, exit, &mut cells)
                });
            }
            joints.push(cells.len());
            exit = hierarchy.door_point(door ^ 1);
        }
        cells.extend(self.start.1.way_back(exit));
        cells.reverse();
        let joints = joints.iter().rev().map(|from_end| cells.len() - from_end);
        let joints = [0].into_iter().chain(joints).chain([cells.len() - 1]).collect();
        (cells, joints)
    }
}
