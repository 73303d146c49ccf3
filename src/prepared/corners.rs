//! Hub labels over the jump points of a grid whose cells all cost the same.
//!
//! A *corner* is a cell that is a jump point for some direction of arrival. Every shortest path
//! can be rearranged into canonical legs between corners, and the labels give the cost between
//! any two. Costs are the same both ways, so both ends of a query use the same scan to find their
//! first jump points, and the same labels.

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
}

/// How a shortest path goes.
pub enum Way {
    /// In a single canonical leg from each end to this corner.
    Via(Point),
    /// By the hub of these entries, which are for the start's first corner and the goal's.
    Labelled([usize; 2]),
}

fn is_corner(grid: &Grid, cell: usize) -> bool {
    stopping_at_corners(grid.moves())[0][grid.mask(cell) as usize] == u8::MAX
}

pub fn count_corners(grid: &Grid) -> usize {
    (0..grid.shape.cells()).filter(|&cell| is_corner(grid, cell)).count()
}

impl Corners {
    /// Lists the corners at which a scan from `cell` lands, with their costs.
    #[inline]
    fn in_sight(
        &self,
        scanner: &Scanner<'_, false>,
        cell: usize,
        landings: &mut Landings,
        found: &mut Vec<(u32, f64)>,
    ) {
        let (mut next, mut unfinished) = (Some((cell, 0.0, NOWHERE)), Vec::new());
        found.clear();
        while let Some((cell, cost, arrival)) = next {
            let no_goal = (scanner.shape.point(cell), i32::MAX);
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
    /// The bytes that each cell takes, here and in the grid's jump table.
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
        };
        (0..).zip(&cells).for_each(|(number, &cell)| corners.numbers[cell] = number);
        let runs = JumpTable::under(grid, stopping_at_corners(grid.moves()));
        let scanner = Scanner::over(grid, stopping_at_corners(grid.moves()), &runs);
        let limit = (budget / (Labels::<f64>::ENTRY_SIZE + 1)).min(1 << 30);
        let (mut edges, mut landings, mut found) = (Vec::new(), Landings::default(), Vec::new());
        for (from, &cell) in (0..).zip(&cells) {
            corners.in_sight(&scanner, cell, &mut landings, &mut found);
            edges.extend(found.iter().map(|&(to, cost)| (from, to, cost)));
            if edges.len() > limit {
                return Err(SearchError::TooLarge { what: "edges between corners", limit });
            }
        }
        let labels =
            Labelling::run(&Network::new(cells.len(), &edges), (true, limit), progress)?.remove(0);
        // Queries use the grid's own jump table, which the first should not have to build.
        Scanner::<false>::new(grid);
        Ok(Self { corners, labels, spares: Pool::default() })
    }

    /// The least cost by way of some corner.
    #[inline]
    pub fn meet(&self, grid: &Grid, start: Point, goal: Point) -> Option<(f64, Way)> {
        let scanner = Scanner::new(grid);
        self.spares.with(|Spare { landings, ends, to_hub }| {
            to_hub.resize(self.corners.points.len(), f64::INFINITY);
            for (point, found) in [start, goal].into_iter().zip(&mut *ends) {
                self.corners.in_sight(&scanner, grid.shape.cell(point), landings, found);
            }
            // One end's labels are read twice, so that should be the end with fewer.
            let near = usize::from(ends[0].len() > ends[1].len());
            let mut best =
                self.join(&ends[near], &ends[1 - near], to_hub).map(|(cost, mut entries)| {
                    entries.rotate_left(near);
                    (cost, Way::Labelled(entries))
                });
            // From the goal, the way to the start's first jump point may have none of its own.
            for &(corner, way_in) in &ends[0] {
                let point = self.corners.points[corner as usize];
                if scanner.may_pass(goal, point)
                    && let Some(rest) = grid.cost_if_unhindered(goal, point)
                    && best.as_ref().is_none_or(|(least, _)| way_in + rest < *least)
                {
                    best = Some((way_in + rest, Way::Via(point)));
                }
            }
            best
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

    /// Every cell from the start to the goal, the way that [`meet`](Self::meet) gave.
    pub fn unroll(&self, grid: &Grid, ends: [Point; 2], way: &Way, nodes: &mut Vec<Point>) {
        let mut half = 0;
        for (side, end) in ends.into_iter().enumerate() {
            // The start's half ends at the hub, and so does the goal's, which is then turned round.
            nodes.pop();
            half = nodes.len();
            let point = |corner: u32| self.corners.points[corner as usize];
            let (first, onward) = match *way {
                Way::Via(first) => (first, None),
                Way::Labelled(entries) => {
                    let mut corners = self.labels.way_to_hub(entries[side]).map(point);
                    (corners.next().unwrap_or(end), Some(corners))
                }
            };
            nodes.push(first);
            trace_leg(grid.moves(), end, first, nodes);
            nodes[half..].reverse();
            onward.into_iter().flatten().fold(first, |last, nearer| {
                trace_leg(grid.moves(), nearer, last, nodes);
                nearer
            });
        }
        nodes[half..].reverse();
    }

    pub fn memory(&self) -> usize {
        self.corners.numbers.len() * Self::CELL_SIZE
            + size_of_val(&self.corners.points[..])
            + self.labels.memory()
    }
}
