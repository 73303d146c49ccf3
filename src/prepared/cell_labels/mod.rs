//! Hub labels for every cell of a grid whose cells all cost the same.
//!
//! The hubs are corners. A block's cells share one label. Each entry of it names a hub and a *gate*,
//! a corner near the block on the way to that hub, and holds for the cells visible from the gate.
//! A cell's cost to the hub is its distance to the gate plus the entry's cost. So a query reads two
//! labels, and searches nothing.

#[cfg(feature = "serde")]
mod stored;

use alloc::vec::Vec;
use core::hint::black_box;

#[cfg(feature = "serde")]
pub use self::stored::StoredLabels;
use super::blocks::{Blocks, VisibleCorner};
use super::budget::{BuildBudget, ProblemSize};
use super::corners::{CORNER_LIMIT, Visibility};
use super::labelling::label_symmetric;
use super::labels::{Labels, TreeNode, way_to_hub};
use super::merging::{Candidate, Merger};
use crate::cost::lesser;
use crate::grid::geometry::{STROKE, trace_leg};
use crate::memory::Pool;
use crate::plane::Metric;
use crate::{Grid, Moves, Path, Point};

/// How many bits of an entry's key number its gate, within its block.
const GATE_BITS: u32 = u32::BITS - CORNER_LIMIT.ilog2();

/// The most gates that a block may have. A grid with more in some block gets no labels.
const MAX_GATES: usize = 1 << GATE_BITS;

// Every corner's rank fits in a key, above the gate.
const _: () = assert!(CORNER_LIMIT as u64 * MAX_GATES as u64 <= 1 << u32::BITS);

/// The bits that each coordinate of a [packed](pack) point takes.
const COORDINATE_BITS: u32 = u32::BITS / 2;

const _: () = assert!(Grid::MAX_SIDE <= 1 << COORDINATE_BITS);

/// The most bytes that the labels may take, whatever the budget, so that offsets fit in 32 bits.
const MAX_BYTES: usize = 1 << 31;

const _: () = assert!(MAX_BYTES <= u32::MAX as usize);

/// The most entries that the corners' labels may have. It is checked after each hub, which adds at
/// most one for each corner, and their places must still fit in 32 bits.
const MAX_CORNER_ENTRIES: usize = 1 << 30;

const _: () = assert!(MAX_CORNER_ENTRIES + CORNER_LIMIT <= u32::MAX as usize);

/// A corner's label grows with the square root of the number of corners, as separators do in a
/// planar graph. It is guessed to be that root divided by this on maps that favour jumps, and
/// multiplied by it among scattered walls, where few paths share a corner. The guess serves only
/// to give up before labelling begins.
const LABEL_LENGTH_FACTOR: usize = 4;

/// The share of the reported progress that labelling the corners gets. Merging gets the rest.
const LABELLING_SHARE: f64 = 0.5;

/// About how many times merging reports its progress: once for each percent of the whole.
const MERGING_REPORTS: usize = 50;

/// How many cache lines of a block's gates, and of its entries, are prefetched. Each costs a load,
/// and the processor's own prefetcher can take over once the label is being read in order.
const PREFETCH_LINES: usize = 3;

/// How many gates, or entries, fill a cache line of 64 bytes.
const ITEMS_PER_LINE: usize = 64 / size_of::<Entry>();

const _: () = assert!(size_of::<Gate>() == size_of::<Entry>());

#[derive(Clone, Copy)]
struct Gate {
    point: Point,
    /// The cells of the block that are visible from it.
    cells: u64,
}

#[derive(Clone, Copy)]
struct Entry {
    /// The cost between the gate and the hub.
    cost: f64,
    /// The hub's rank, above the [bits](GATE_BITS) that number the gate.
    key: u32,
    /// The place in [`CellLabels::trees`] of the gate's node in the hub's tree.
    tree_place: u32,
}

impl Entry {
    #[inline(always)]
    fn hub(&self) -> usize {
        (self.key >> GATE_BITS) as usize
    }

    #[inline(always)]
    fn cost_from(&self, to_gates: &ToGates) -> f64 {
        to_gates[self.key as usize % MAX_GATES] + self.cost
    }
}

/// The cost from a cell to each gate of its block.
type ToGates = [f64; MAX_GATES];

/// The memory of one query.
struct QueryScratch {
    start_to_gates: ToGates,
    goal_to_gates: ToGates,
    /// The least cost from the start to each hub. Between queries, all are infinite.
    to_hubs: Vec<f64>,
}

impl Default for QueryScratch {
    fn default() -> Self {
        Self { start_to_gates: [0.0; _], goal_to_gates: [0.0; _], to_hubs: Vec::new() }
    }
}

/// The best way between a start and a goal through a hub that their labels share.
#[derive(Clone, Copy)]
struct Meeting {
    cost: f64,
    /// The places in [`CellLabels::trees`] at which the start and the goal join the hub's tree.
    start_place: u32,
    goal_place: u32,
}

/// Where a block's gates and entries begin.
#[derive(Clone, Copy, Default)]
struct Offsets {
    gates: u32,
    entries: u32,
}

#[derive(Clone)]
pub struct CellLabels {
    blocks: Blocks,
    moves: Moves,
    metric: Metric,
    hub_count: usize,
    /// Where each block's gates and entries begin, and then where the last block's end.
    offsets: Vec<Offsets>,
    gates: Vec<Gate>,
    /// Each block's are sorted by hub.
    entries: Vec<Entry>,
    /// Every hub's tree. Each node is a [packed](pack) point, which saves looking its corner up.
    trees: Vec<TreeNode>,
    spares: Pool<QueryScratch>,
}

impl CellLabels {
    /// Gives up as soon as it is clear that the labels would exceed the budget.
    pub fn build(
        grid: &Grid,
        corners: &[Point],
        budget: &BuildBudget,
        mut progress: impl FnMut(f64),
    ) -> Option<Self> {
        let (visibility, labels) =
            label_corners(grid, corners, budget, |done| progress(done * LABELLING_SHARE))?;
        let mut made =
            Self::unlabelled(grid, corners.len(), straightened(grid, corners, &labels.trees));
        let (mut merger, block_count) = (Merger::new(grid, corners, &labels), made.blocks.count());
        for (block, visible) in visibility.by_block.iter().enumerate() {
            let chosen = merger.merge(&made.blocks.points(block), visible);
            made.push_label(&chosen, visible, corners, &labels)?;
            if made.memory() > budget.bytes.min(MAX_BYTES) {
                return None;
            }
            if block % (block_count / MERGING_REPORTS + 1) == 0 {
                let done = block as f64 / block_count as f64;
                progress(LABELLING_SHARE + done * (1.0 - LABELLING_SHARE));
            }
        }
        made.gates.shrink_to_fit();
        made.entries.shrink_to_fit();
        Some(made)
    }

    #[inline]
    fn unlabelled(grid: &Grid, hub_count: usize, trees: Vec<TreeNode>) -> Self {
        Self {
            blocks: Blocks::of(grid),
            moves: grid.moves(),
            metric: grid.metric(),
            hub_count,
            offsets: Vec::from([Offsets::default()]),
            gates: Vec::new(),
            entries: Vec::new(),
            trees,
            spares: Pool::default(),
        }
    }

    fn end_block(&mut self) {
        let ends = Offsets { gates: self.gates.len() as u32, entries: self.entries.len() as u32 };
        self.offsets.push(ends);
    }

    /// Stores the next block's label, unless it has too many gates. Its gates are those of the
    /// `visible` corners that the `chosen` candidates use.
    #[inline]
    fn push_label(
        &mut self,
        chosen: &[Candidate],
        visible: &[VisibleCorner],
        corners: &[Point],
        labels: &Labels<f64>,
    ) -> Option<()> {
        debug_assert!(chosen.is_sorted_by_key(|candidate| candidate.hub), "queries bisect by hub");
        let mut used = Vec::from_iter(chosen.iter().map(|candidate| candidate.visible));
        used.sort_unstable();
        used.dedup();
        if used.len() > MAX_GATES {
            return None;
        }
        self.gates.extend(used.iter().map(|&used| {
            let VisibleCorner { corner, cells, .. } = visible[used as usize];
            Gate { point: corners[corner as usize], cells }
        }));
        self.entries.extend(chosen.iter().map(|candidate| {
            let gate = used.partition_point(|&used| used < candidate.visible) as u32;
            Entry {
                cost: labels.costs[candidate.entry as usize],
                key: candidate.hub << GATE_BITS | gate,
                tree_place: labels.tree_places[candidate.entry as usize],
            }
        }));
        self.end_block();
        Some(())
    }

    /// The least cost between two free cells, if they are connected.
    #[inline]
    pub fn cost(&self, grid: &Grid, start: Point, goal: Point) -> Option<f64> {
        self.prefetch(start, goal);
        grid.cost_if_unhindered(start, goal).or_else(|| Some(self.meet(start, goal)?.cost))
    }

    /// A shortest path between two free cells, if they are connected.
    #[inline]
    pub fn path(&self, grid: &Grid, start: Point, goal: Point) -> Option<Path<Point, f64>> {
        self.prefetch(start, goal);
        let mut nodes = Vec::new();
        if let Some(cost) = grid.walk_if_unhindered(start, goal, &mut nodes) {
            return Some(Path::exact(nodes, cost, 0));
        }
        let meeting = self.meet(start, goal)?;
        // Room for every step, the start, a step lost to rounding, and what `trace_leg` overshoots.
        nodes.reserve((meeting.cost / grid.cost_range().cheapest) as usize + 2 + STROKE);
        self.trace_path(start, goal, meeting, &mut nodes);
        Some(Path::exact(nodes, meeting.cost, 0))
    }

    /// Prefetches the beginnings of two cells' labels. They are seldom in the cache, and can arrive
    /// while the direct leg is being tried. Safe Rust has no prefetch instruction, so this makes
    /// loads that the compiler may not remove.
    #[inline(always)]
    fn prefetch(&self, start: Point, goal: Point) {
        let offsets = |point| self.offsets[self.blocks.containing(point)];
        for first in [offsets(start), offsets(goal)] {
            for line in 0..PREFETCH_LINES {
                let skip = line * ITEMS_PER_LINE;
                black_box(self.gates.get(first.gates as usize + skip).map(|gate| gate.cells));
                black_box(self.entries.get(first.entries as usize + skip).map(|entry| entry.key));
            }
        }
    }

    /// The label of a cell's block, with the cell's cost to each of its gates put in `to_gates`.
    #[inline(always)]
    fn label(&self, point: Point, to_gates: &mut ToGates) -> &[Entry] {
        let block = self.blocks.containing(point);
        let (first, end) = (self.offsets[block], self.offsets[block + 1]);
        let gates = &self.gates[first.gates as usize..end.gates as usize];
        for (gate, cost) in gates.iter().zip(to_gates) {
            // A gate from which the cell is hidden is infinitely far. A look-up avoids a branch.
            let is_visible = gate.cells & Blocks::bit(point) != 0;
            let penalty = [f64::INFINITY, 0.0][usize::from(is_visible)];
            *cost = self.metric.between(point, gate.point) + penalty;
        }
        &self.entries[first.entries as usize..end.entries as usize]
    }

    /// The cheapest way through a hub that is in both labels.
    ///
    /// A label may hold a hub several times, with different gates. So this does not merge the two,
    /// but scatters the start's costs into an array by hub, and looks the goal's hubs up in that.
    #[inline]
    fn meet(&self, start: Point, goal: Point) -> Option<Meeting> {
        self.spares.with(|QueryScratch { start_to_gates, goal_to_gates, to_hubs }| {
            to_hubs.resize(self.hub_count, f64::INFINITY);
            let start_label = self.label(start, start_to_gates);
            let goal_label = self.label(goal, goal_to_gates);
            for entry in start_label {
                let (least, cost) = (&mut to_hubs[entry.hub()], entry.cost_from(start_to_gates));
                *least = lesser(cost, *least);
            }
            // Costs are not negative, so their bits compare as they do, and need no branch.
            let total =
                |entry: &Entry| (to_hubs[entry.hub()] + entry.cost_from(goal_to_gates)).to_bits();
            let best = goal_label.iter().min_by_key(|entry| total(entry));
            let best =
                best.map(|entry| (f64::from_bits(total(entry)), entry, to_hubs[entry.hub()]));
            start_label.iter().for_each(|entry| to_hubs[entry.hub()] = f64::INFINITY);

            let (cost, goal_entry, to_hub) = best.filter(|(cost, ..)| *cost < f64::INFINITY)?;
            // The array kept only costs, so find which of the start's entries gave this one.
            let first = start_label.partition_point(|entry| entry.hub() < goal_entry.hub());
            let start_entry = start_label[first..]
                .iter()
                .find(|entry| entry.cost_from(start_to_gates) == to_hub)?;
            debug_assert_eq!(start_entry.hub(), goal_entry.hub());
            let (start_place, goal_place) = (start_entry.tree_place, goal_entry.tree_place);
            Some(Meeting { cost, start_place, goal_place })
        })
    }

    /// Fills an empty list with every cell from the start to the goal.
    #[inline]
    fn trace_path(&self, start: Point, goal: Point, meeting: Meeting, nodes: &mut Vec<Point>) {
        // Prefetch the goal's first tree node, so that it arrives while the start's half is traced.
        black_box(self.trees[meeting.goal_place as usize].node);
        self.trace_to_hub(start, meeting.start_place, nodes);
        // Both halves end at the hub. Drop one copy of it, and reverse the goal's half.
        nodes.pop();
        let half = nodes.len();
        self.trace_to_hub(goal, meeting.goal_place, nodes);
        nodes[half..].reverse();
    }

    /// Appends every cell from `cell` to a hub, whose tree it joins at `tree_place`.
    #[inline(always)]
    fn trace_to_hub(&self, mut cell: Point, tree_place: u32, nodes: &mut Vec<Point>) {
        nodes.push(cell);
        for node in way_to_hub(&self.trees, tree_place) {
            let nearer = unpack(node);
            trace_leg(self.moves, nearer, cell, nodes);
            cell = nearer;
        }
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.offsets[..])
            + size_of_val(&self.gates[..])
            + size_of_val(&self.entries[..])
            + size_of_val(&self.trees[..])
    }
}

/// The corners' own labels, unless they would make the cells' exceed the budget.
fn label_corners(
    grid: &Grid,
    corners: &[Point],
    budget: &BuildBudget,
    progress: impl FnMut(f64),
) -> Option<(Visibility, Labels<f64>)> {
    let root = corners.len().isqrt();
    let likely_length =
        if grid.favours_jumps() { root / LABEL_LENGTH_FACTOR } else { root * LABEL_LENGTH_FACTOR };
    // Before the scan, all that is known is that each corner is visible from its own block.
    let at_least = ProblemSize { corners: corners.len(), edges: 0, visible_corners: corners.len() };
    if corners.len() >= CORNER_LIMIT || budget.max_label_length(at_least) < likely_length {
        return None;
    }
    let visibility = Visibility::scan(grid, corners, budget.max_scan_items())?;
    let max_length = budget.max_label_length(visibility.size());
    if max_length < likely_length {
        return None;
    }
    let max_entries = corners.len().saturating_mul(max_length).min(MAX_CORNER_ENTRIES);
    let labels = label_symmetric(&visibility.graph, max_entries, progress).ok()?;
    // Merging compares sums for equality to drop entries that tie, so those sums must not round.
    let exact_below = grid.cost_range().exact_below();
    labels.costs.iter().all(|&cost| cost < exact_below).then_some((visibility, labels))
}

/// The hubs' trees with packed points for nodes. Each node's parent is moved up the tree for as
/// long as one unhindered leg still joins the two, so that a query follows fewer links.
#[inline]
fn straightened(grid: &Grid, corners: &[Point], trees: &[TreeNode]) -> Vec<TreeNode> {
    let mut straight: Vec<TreeNode> = Vec::with_capacity(trees.len());
    for &TreeNode { node, mut parent } in trees {
        let point = corners[node as usize];
        while let Some(further) = straight.get(parent as usize).map(|above| above.parent)
            && further != parent
            && grid.cost_if_unhindered(unpack(straight[further as usize].node), point).is_some()
        {
            parent = further;
        }
        straight.push(TreeNode { node: pack(point), parent });
    }
    straight
}

/// A point of the grid in one word, with `y` in the upper half.
#[inline(always)]
fn pack((x, y): Point) -> u32 {
    (y as u32) << COORDINATE_BITS | x as u32
}

#[inline(always)]
fn unpack(node: u32) -> Point {
    ((node % (1 << COORDINATE_BITS)) as i32, (node >> COORDINATE_BITS) as i32)
}
