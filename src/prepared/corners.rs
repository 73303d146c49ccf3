//! Hub labels over the jump points of a grid whose cells all cost the same.
//!
//! A *corner* is a cell that is a jump point for some direction of arrival. Every shortest path
//! can be rearranged into canonical legs between corners. Costs are the same both ways, so both
//! ends of a query use the same scan and the same labels.

use alloc::vec;
use alloc::vec::Vec;

use super::labelling::Labelling;
use super::labels::Labels;
use crate::graph::Network;
use crate::grid::{JumpTable, Landings, NOWHERE, Scanner, stopping_at_corners, trace_leg};
use crate::memory::Pool;
use crate::{Grid, Point, SearchError};

const NOT_A_CORNER: u32 = u32::MAX;

#[derive(Clone)]
struct Corners {
    points: Vec<Point>,
    /// For each cell, its number among the corners.
    numbers: Vec<u32>,
    runs: JumpTable,
}

fn is_corner(grid: &Grid, cell: usize) -> bool {
    stopping_at_corners(grid.moves())[0][grid.mask(cell) as usize] == u8::MAX
}

pub fn count_corners(grid: &Grid) -> usize {
    (0..grid.shape.cells()).filter(|&cell| is_corner(grid, cell)).count()
}

impl Corners {
    /// Lists the corners that one canonical leg from `cell` reaches, with their costs.
    #[inline]
    fn in_sight(
        &self,
        grid: &Grid,
        cell: usize,
        landings: &mut Landings,
        found: &mut Vec<(u32, f64)>,
    ) {
        let scanner = Scanner::<false>::over(grid, stopping_at_corners(grid.moves()), &self.runs);
        let (mut next, mut unfinished) = (Some((cell, 0.0, NOWHERE)), Vec::new());
        found.clear();
        while let Some((cell, cost, arrival)) = next {
            let no_goal = (grid.shape.point(cell), i32::MAX);
            scanner.scan(
                (cell, cost),
                scanner.fan_after(arrival, cell),
                no_goal,
                |_, _| true,
                landings,
            );
            for end in landings.take() {
                match self.numbers[end.cell as usize] {
                    NOT_A_CORNER => {
                        unfinished.push((end.cell as usize, end.cost, end.arrival as usize))
                    }
                    number => found.push((number, end.cost)),
                }
            }
            next = unfinished.pop();
        }
    }
}

/// The memory of one query.
#[derive(Default)]
struct Spare {
    landings: Landings,
    /// The corners that each end is joined to.
    ends: [Vec<(u32, f64)>; 2],
    /// The least cost from the start to each hub. Between queries, all are infinite.
    to_hub: Vec<f64>,
}

#[derive(Clone)]
pub struct CornerLabels {
    corners: Corners,
    labels: Labels<f64>,
    spares: Pool<Spare>,
}

impl CornerLabels {
    /// The bytes that each cell takes, whatever the labels do.
    pub const CELL_SIZE: usize = 13;

    /// Fails as soon as the labels would take more than `budget` bytes.
    pub fn build(
        grid: &Grid,
        budget: usize,
        progress: impl FnMut(f64),
    ) -> Result<Self, SearchError> {
        let cells: Vec<usize> =
            (0..grid.shape.cells()).filter(|&cell| is_corner(grid, cell)).collect();
        let mut corners = Corners {
            points: cells.iter().map(|&cell| grid.shape.point(cell)).collect(),
            numbers: vec![NOT_A_CORNER; grid.shape.cells()],
            runs: JumpTable::under(grid, stopping_at_corners(grid.moves())),
        };
        (0..).zip(&cells).for_each(|(number, &cell)| corners.numbers[cell] = number);
        let limit = (budget / (Labels::<f64>::ENTRY_SIZE + 1)).min(1 << 30);
        let (mut edges, mut landings, mut found) = (Vec::new(), Landings::default(), Vec::new());
        for (from, &cell) in (0..).zip(&cells) {
            corners.in_sight(grid, cell, &mut landings, &mut found);
            edges.extend(found.iter().map(|&(to, cost)| (from, to, cost)));
            if edges.len() > limit {
                return Err(SearchError::TooLarge { what: "edges between corners", limit });
            }
        }
        let labels =
            Labelling::run(&Network::new(cells.len(), &edges), (true, limit), progress)?.remove(0);
        Ok(Self { corners, labels, spares: Pool::default() })
    }

    /// The least cost by way of corners, and the entries that give it for the start and the goal.
    #[inline]
    pub fn meet(&self, grid: &Grid, start: Point, goal: Point) -> Option<(f64, [usize; 2])> {
        self.spares.with(|Spare { landings, ends, to_hub }| {
            to_hub.resize(self.corners.points.len(), f64::INFINITY);
            for (point, found) in [start, goal].into_iter().zip(&mut *ends) {
                let cell = grid.shape.cell(point);
                match self.corners.numbers[cell] {
                    NOT_A_CORNER => self.corners.in_sight(grid, cell, landings, found),
                    number => drop(found.splice(.., [(number, 0.0)])),
                }
            }
            // One end's labels are read twice, so that should be the end with fewer.
            let is_swapped = ends[0].len() > ends[1].len();
            let (near, far) = (&ends[usize::from(is_swapped)], &ends[usize::from(!is_swapped)]);
            let (cost, mut entries) = self.join(near, far, to_hub)?;
            entries.rotate_left(usize::from(is_swapped));
            Some((cost, entries))
        })
    }

    #[inline(always)]
    fn join(
        &self,
        near: &[(u32, f64)],
        far: &[(u32, f64)],
        to_hub: &mut [f64],
    ) -> Option<(f64, [usize; 2])> {
        let labels = &self.labels;
        for &(corner, way_in) in near {
            let (hubs, costs) = labels.of(corner);
            for (&hub, cost) in hubs.iter().zip(costs) {
                let least = &mut to_hub[hub as usize];
                *least = if way_in + cost < *least { way_in + cost } else { *least };
            }
        }
        let (mut least, mut far_entry) = (f64::INFINITY, None);
        for &(corner, way_out) in far {
            let (hubs, costs) = labels.of(corner);
            for ((&hub, cost), entry) in hubs.iter().zip(costs).zip(labels.entries(corner)) {
                let total = to_hub[hub as usize] + cost + way_out;
                if total < least {
                    (least, far_entry) = (total, Some(entry));
                }
            }
        }
        let (hub, mut near_entry) = (far_entry.map_or(u32::MAX, |entry| labels.hubs[entry]), None);
        let wanted = to_hub.get(hub as usize).copied();
        for &(corner, way_in) in near {
            for (&other, entry) in labels.of(corner).0.iter().zip(labels.entries(corner)) {
                to_hub[other as usize] = f64::INFINITY;
                if other == hub && Some(way_in + labels.costs[entry]) == wanted {
                    near_entry = Some(entry);
                }
            }
        }
        Some((least, [near_entry?, far_entry?]))
    }

    /// Every cell from `start` to `goal`, by the entries that [`meet`](Self::meet) gave.
    pub fn unroll(
        &self,
        grid: &Grid,
        ends: [Point; 2],
        entries: [usize; 2],
        nodes: &mut Vec<Point>,
    ) {
        let mut half = 0;
        for (end, entry) in ends.into_iter().zip(entries) {
            // The start's half ends at the hub, and so does the goal's, which is then turned round.
            nodes.pop();
            half = nodes.len();
            let mut way =
                self.labels.way_to_hub(entry).map(|corner| self.corners.points[corner as usize]);
            let mut last = way.next().unwrap_or(end);
            nodes.push(last);
            trace_leg(grid.moves(), end, last, nodes);
            nodes[half..].reverse();
            for nearer in way {
                trace_leg(grid.moves(), nearer, last, nodes);
                last = nearer;
            }
        }
        nodes[half..].reverse();
    }

    pub fn memory(&self) -> usize {
        self.corners.numbers.len() * Self::CELL_SIZE
            + size_of_val(&self.corners.points[..])
            + self.labels.memory()
    }
}
