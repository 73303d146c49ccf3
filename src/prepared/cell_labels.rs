//! Hub labels for every cell of a grid whose cells all cost the same.
//!
//! The hubs are corners. A block's cells share one label, in which each entry holds for the cells
//! in sight of a nearby corner, its *gate*. So a query reads two labels, and searches nothing.

use alloc::vec::Vec;
use core::hint::black_box;

use super::allowance::Allowance;
use super::blocks::{Blocks, Sighting};
use super::corners::{Survey, TOO_MANY};
use super::labelling::Labelling;
use super::labels::{Labels, Twig, way_to_hub};
use super::merging::Merger;
use crate::cost::lesser;
use crate::grid::geometry::{STROKE, trace_leg};
use crate::memory::Pool;
use crate::plane::Metric;
use crate::{Grid, Moves, Path, Point};

/// How many bits of an entry's key number its gate, within its block.
const GATE_BITS: u32 = 32 - TOO_MANY.ilog2();

#[derive(Clone, Copy)]
struct Gate {
    point: Point,
    /// The cells of the block that are in sight of it.
    cells: u64,
}

#[derive(Clone, Copy)]
struct Entry {
    /// The cost between the gate and the hub.
    cost: f64,
    /// The hub, above the gate's [bits](GATE_BITS).
    key: u32,
    /// The gate's twig in the hub's tree.
    twig: u32,
}

impl Entry {
    #[inline(always)]
    fn hub(&self) -> usize {
        (self.key >> GATE_BITS) as usize
    }

    #[inline(always)]
    fn cost_from(&self, to_gates: &ToGates) -> f64 {
        to_gates[self.key as usize % (1 << GATE_BITS)] + self.cost
    }
}

/// The cost from a cell to each gate of its block.
type ToGates = [f64; 1 << GATE_BITS];

/// The memory of one query.
struct Spare {
    to_gates: [ToGates; 2],
    /// The least cost from the start to each hub. Between queries, all are infinite.
    to_hubs: Vec<f64>,
}

impl Default for Spare {
    fn default() -> Self {
        Self { to_gates: [[0.0; _]; 2], to_hubs: Vec::new() }
    }
}

/// The twigs at which the start and the goal join the tree of one hub.
type Way = [u32; 2];

#[derive(Clone)]
pub struct CellLabels {
    blocks: Blocks,
    moves: Moves,
    metric: Metric,
    hub_count: usize,
    /// Where each block's gates and entries begin, and then where the last block's end.
    firsts: Vec<(u32, u32)>,
    gates: Vec<Gate>,
    entries: Vec<Entry>,
    /// Here a twig's node is a point, with `y` in the upper half, which saves looking it up.
    twigs: Vec<Twig>,
    spares: Pool<Spare>,
}

impl CellLabels {
    /// Gives up as soon as it is clear that the labels would pass the allowance.
    pub fn build(
        grid: &Grid,
        corners: &[Point],
        allowance: &Allowance,
        mut progress: impl FnMut(f64),
    ) -> Option<Self> {
        let (survey, labels) =
            label_corners(grid, corners, allowance, |done| progress(done / 2.0))?;
        let mut made = Self {
            blocks: Blocks::of(grid),
            moves: grid.moves(),
            metric: grid.metric(),
            hub_count: corners.len(),
            firsts: Vec::from([(0, 0)]),
            gates: Vec::new(),
            entries: Vec::new(),
            twigs: straightened(grid, corners, &labels.twigs),
            spares: Pool::default(),
        };
        let mut merger = Merger::new(grid, corners, &labels);
        for (block, sightings) in survey.sightings.iter().enumerate() {
            let offers = merger.merge(&made.blocks.points(block), sightings);
            let mut used = Vec::from_iter(offers.iter().map(|offer| offer.sighting));
            used.sort_unstable();
            used.dedup();
            made.gates.extend(used.iter().map(|&used| {
                let Sighting { corner, cells, .. } = sightings[used as usize];
                Gate { point: corners[corner as usize], cells }
            }));
            made.entries.extend(offers.iter().map(|offer| Entry {
                cost: labels.costs[offer.entry as usize],
                key: offer.hub << GATE_BITS
                    | used.partition_point(|&used| used < offer.sighting) as u32,
                twig: labels.twig_of[offer.entry as usize],
            }));
            made.firsts.push((made.gates.len() as u32, made.entries.len() as u32));
            if used.len() > 1 << GATE_BITS || made.memory() > allowance.bytes.min(1 << 31) {
                return None;
            }
            if block % (made.blocks.count() / 50 + 1) == 0 {
                progress(0.5 + block as f64 / made.blocks.count() as f64 / 2.0);
            }
        }
        made.gates.shrink_to_fit();
        made.entries.shrink_to_fit();
        Some(made)
    }

    /// The least cost between two free cells, if they are connected.
    #[inline]
    pub fn cost(&self, grid: &Grid, start: Point, goal: Point) -> Option<f64> {
        self.summon([start, goal]);
        grid.cost_if_unhindered(start, goal).or_else(|| Some(self.meet(start, goal)?.0))
    }

    /// A shortest path between two free cells, if they are connected.
    #[inline]
    pub fn path(&self, grid: &Grid, start: Point, goal: Point) -> Option<Path<Point, f64>> {
        self.summon([start, goal]);
        let mut nodes = Vec::new();
        if let Some(cost) = grid.walk_if_unhindered(start, goal, &mut nodes) {
            return Some(Path::exact(nodes, cost, 0));
        }
        let (cost, way) = self.meet(start, goal)?;
        nodes.reserve((cost / grid.cost_range().cheapest) as usize + STROKE + 2);
        self.unroll([start, goal], way, &mut nodes);
        Some(Path::exact(nodes, cost, 0))
    }

    /// Touches two labels. They are seldom in the cache, and can then arrive during other work.
    #[inline(always)]
    fn summon(&self, [start, goal]: [Point; 2]) {
        let firsts = |point| self.firsts[self.blocks.containing(point)];
        for (gate, entry) in [firsts(start), firsts(goal)] {
            for line in 0..3 {
                black_box(self.gates.get(gate as usize + 4 * line).map(|gate| gate.cells));
                black_box(self.entries.get(entry as usize + 4 * line).map(|entry| entry.key));
            }
        }
    }

    /// The label of a cell's block, with the costs of its gates put in `to_gates`.
    #[inline(always)]
    fn label(&self, point: Point, to_gates: &mut ToGates) -> &[Entry] {
        let block = self.blocks.containing(point);
        let (first, end) = (self.firsts[block], self.firsts[block + 1]);
        for (gate, cost) in self.gates[first.0 as usize..end.0 as usize].iter().zip(to_gates) {
            let penalty = [f64::INFINITY, 0.0][usize::from(gate.cells & Blocks::bit(point) != 0)];
            *cost = self.metric.between(point, gate.point) + penalty;
        }
        &self.entries[first.1 as usize..end.1 as usize]
    }

    /// The least cost by way of some corner.
    #[inline]
    fn meet(&self, start: Point, goal: Point) -> Option<(f64, Way)> {
        self.spares.with(|Spare { to_gates: [near_gates, far_gates], to_hubs }| {
            to_hubs.resize(self.hub_count, f64::INFINITY);
            let (near, far) = (self.label(start, near_gates), self.label(goal, far_gates));
            for entry in near {
                let (least, cost) = (&mut to_hubs[entry.hub()], entry.cost_from(near_gates));
                *least = lesser(cost, *least);
            }
            // Costs are not negative, so their bits compare as they do, and need no branch.
            let total =
                |entry: &Entry| (to_hubs[entry.hub()] + entry.cost_from(far_gates)).to_bits();
            let last = far.iter().min_by_key(|entry| total(entry));
            let met = last.map(|last| (f64::from_bits(total(last)), last, to_hubs[last.hub()]));
            near.iter().for_each(|entry| to_hubs[entry.hub()] = f64::INFINITY);

            let (cost, last, to_hub) = met.filter(|(cost, ..)| *cost < f64::INFINITY)?;
            let same_hub = &near[near.partition_point(|entry| entry.hub() < last.hub())..];
            let first = same_hub.iter().find(|entry| entry.cost_from(near_gates) == to_hub)?;
            Some((cost, [first.twig, last.twig]))
        })
    }

    /// Appends every cell from the start to the goal, the way that [`meet`](Self::meet) gave.
    #[inline]
    fn unroll(&self, ends: [Point; 2], way: Way, nodes: &mut Vec<Point>) {
        // The goal's twig can be on its way while the start's half is drawn.
        black_box(self.twigs[way[1] as usize].node);
        let mut half = 0;
        for (mut last, twig) in ends.into_iter().zip(way) {
            // The start's half ends at the hub, and so does the goal's, which is then turned round.
            nodes.pop();
            half = nodes.len();
            nodes.push(last);
            for node in way_to_hub(&self.twigs, twig) {
                let nearer = unpack(node);
                trace_leg(self.moves, nearer, last, nodes);
                last = nearer;
            }
        }
        nodes[half..].reverse();
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.firsts[..])
            + size_of_val(&self.gates[..])
            + size_of_val(&self.entries[..])
            + size_of_val(&self.twigs[..])
    }
}

/// The corners' own labels, unless they would make the cells' pass the allowance.
fn label_corners(
    grid: &Grid,
    corners: &[Point],
    allowance: &Allowance,
    progress: impl FnMut(f64),
) -> Option<(Survey, Labels<f64>)> {
    // A label grows with the root of the number of corners, and more so among lone walls.
    let root = corners.len().isqrt();
    let likely_length = if grid.favours_jumps() { root / 4 } else { root * 4 };
    let longest = |legs, sightings| allowance.label_length(corners.len(), legs, sightings);
    if corners.len() >= TOO_MANY || longest(0, corners.len()) < likely_length {
        return None;
    }
    let survey = Survey::of(grid, corners, allowance.sightings())?;
    let longest = longest(survey.network.edge_count(), survey.sightings.iter().map(Vec::len).sum());
    if longest < likely_length {
        return None;
    }
    let most_entries = corners.len().saturating_mul(longest).min(1 << 30);
    let labels = Labelling::run(&survey.network, (true, most_entries), progress).ok()?.pop()?;
    // Merging drops the entries that tie with others, which only exact sums show.
    let exact_below = grid.cost_range().exact_below();
    labels.costs.iter().all(|&cost| cost < exact_below).then_some((survey, labels))
}

/// The twigs with points for nodes, each leading as far towards its hub as one leg can.
fn straightened(grid: &Grid, corners: &[Point], twigs: &[Twig]) -> Vec<Twig> {
    let mut straight: Vec<Twig> = Vec::with_capacity(twigs.len());
    for &Twig { node, mut parent } in twigs {
        let point = corners[node as usize];
        while let Some(further) = straight.get(parent as usize).map(|twig| twig.parent)
            && further != parent
            && grid.cost_if_unhindered(unpack(straight[further as usize].node), point).is_some()
        {
            parent = further;
        }
        straight.push(Twig { node: (point.1 << 16 | point.0) as u32, parent });
    }
    straight
}

#[inline(always)]
fn unpack(node: u32) -> Point {
    ((node & 0xFFFF) as i32, (node >> 16) as i32)
}
