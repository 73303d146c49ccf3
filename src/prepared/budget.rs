//! The build budget: how much time and memory a grid's index may take, and what each kind would.
//!
//! Times are estimates in nanoseconds. They are never read from a clock, so that the same grid
//! always gets the same index. The constants that end in `_NS` were fitted to builds on the
//! benchmark suite and on generated maps. Only their ratios and [`MIN_BUDGET_NS`] matter, and a
//! poor estimate can cost time but never makes an answer wrong.

use alloc::vec::Vec;

use super::labels::TreeNode;
use crate::{Finite, Grid, Point, SearchError, astar};

/// A build may take as long as this many searches by a textbook A*. This is a policy: an index is
/// for maps that will be searched at least that often.
const BUDGET_IN_SEARCHES: f64 = 1000.0;
/// One expansion by a textbook A*.
const EXPANSION_NS: f64 = 130.0;
/// Any grid may take this long, 30 ms, so that one that is small or easy still gets an index.
const MIN_BUDGET_NS: f64 = 3e7;
/// How many searches are tried to judge a grid: enough for a rough mean, and about a hundredth of
/// [`BUDGET_IN_SEARCHES`].
const SAMPLE_SEARCHES: usize = 12;

/// One item of a visibility scan: an edge between corners, or a corner visible from a block.
const SCAN_ITEM_NS: f64 = 600.0;
/// Either item takes 16 bytes, and half as much again allows for the lists' unused capacity.
const SCAN_ITEM_BYTES: usize = 24;

/// Making one entry of a corner's label, which is one expansion of a pruned search.
const LABEL_ENTRY_NS: f64 = 300.0;
/// What that expansion takes for each entry of the label that it checks for a covering hub.
const COVER_CHECK_NS: f64 = 2.0;
/// What it takes for each edge that it relaxes.
const RELAXATION_NS: f64 = 10.0;

/// Finding the costs between a visible corner and the cells of a block.
const VISIBLE_CORNER_NS: f64 = 550.0;
/// Considering one entry of that corner's label for the block's.
const CANDIDATE_NS: f64 = 3.0;
/// Deciding on one hub of a block's label.
const BLOCK_HUB_NS: f64 = 300.0;
/// What that decision takes for each entry of the hub's own label.
const DOMINANCE_CHECK_NS: f64 = 1.0;

/// The free cells in a typical block that has any: seven eighths of its 64, to allow for walls.
const FREE_CELLS_PER_BLOCK: f64 = 56.0;
/// The size of a block's label for each entry of a mean corner's. An entry takes 16 bytes, and this
/// takes a block to have 1.75 times as many, since it draws on several corners.
const BLOCK_BYTES_PER_CORNER_ENTRY: f64 = 28.0;
/// Corners' labels must be shorter than this on average, however large the budget. It bounds the
/// scan for the greatest length that the budget allows.
const LABEL_LENGTH_LIMIT: usize = 2000;

/// Finding one landmark's distance to one free cell.
const LANDMARK_CELL_NS: f64 = 100.0;
/// What is allowed for storing it: an `f64` for each direction.
const LANDMARK_CELL_BYTES: usize = 2 * size_of::<f64>();
/// Numbering the cells for landmarks takes an array of 4-byte ids over all cells, rounded up to a
/// power of two. This is a little more than that can come to.
const NUMBERING_BYTES_PER_CELL: usize = 9;
/// It also lists each free cell's point, index and id.
const NUMBERING_BYTES_PER_FREE_CELL: usize = size_of::<Point>() + 2 * size_of::<u32>();
/// And it keeps the first few cells in a small hash table.
const NUMBERING_FIXED_BYTES: usize = 2048;
/// A landmark helps queries that head towards or away from it, so with fewer than one for each side
/// of the map, many would gain nothing.
const MIN_LANDMARKS: usize = 4;
/// Unless paths cost more than this many times the grid's own estimate, that estimate is nearly
/// exact, and landmarks have little to add to pay for their slower look-up.
const MIN_DETOUR_FOR_LANDMARKS: f64 = 1.06;

/// Jump point search stops at corners, so its lead over A* grows with the free cells for each
/// corner. Above this many, it is preferred to A* with landmarks.
const FREE_CELLS_PER_CORNER_FOR_JUMPS: usize = 8;

/// The counts on which the cost of labelling a grid depends.
#[derive(Clone, Copy)]
pub struct ProblemSize {
    pub corners: usize,
    /// The edges between corners.
    pub edges: usize,
    /// The pairs of a block and a corner that is visible from it.
    pub visible_corners: usize,
}

/// The limits that building an index must keep to.
pub struct BuildBudget {
    pub bytes: usize,
    nanoseconds: f64,
    cells: usize,
    free_cells: usize,
    /// The ratio of the costs of paths to what the grid's own heuristic says.
    detour: f64,
}

impl BuildBudget {
    /// Tries a few queries, to learn how hard the grid is to search.
    #[inline]
    pub fn of(grid: &Grid, bytes: usize) -> Self {
        let free_cells = grid.all_nodes().into_iter().count();
        // The ends are evenly spaced, and each start is paired with a goal half the list away.
        let stride = free_cells / (2 * SAMPLE_SEARCHES + 1) + 1;
        let ends: Vec<Point> = grid.all_nodes().into_iter().step_by(stride).collect();
        let (mut expanded, mut cost, mut estimate) = (0, 0.0, 0.0);
        for (&start, &goal) in ends.iter().zip(&ends[ends.len() / 2..]).take(SAMPLE_SEARCHES) {
            match astar(grid, start, goal, grid.best_heuristic(), 1.0) {
                Ok(path) => {
                    (expanded, cost) = (expanded + path.expanded(), cost + path.cost());
                    estimate += grid.metric().between(start, goal);
                }
                Err(SearchError::NoPath { expanded: spent }) => expanded += spent,
                Err(_) => {}
            }
        }
        let searching =
            BUDGET_IN_SEARCHES * EXPANSION_NS * expanded as f64 / SAMPLE_SEARCHES as f64;
        let nanoseconds = searching.max(MIN_BUDGET_NS);
        let detour = if estimate > 0.0 { cost / estimate } else { f64::INFINITY };
        Self { bytes, nanoseconds, cells: grid.shape.cells(), free_cells, detour }
    }

    /// The most edges and visible corners, together, that a visibility scan may find.
    pub fn max_scan_items(&self) -> usize {
        (self.bytes / SCAN_ITEM_BYTES).min((self.nanoseconds / SCAN_ITEM_NS) as usize)
    }

    /// The greatest mean length that the corners' labels may have.
    #[inline]
    pub fn max_label_length(&self, size: ProblemSize) -> usize {
        (1..LABEL_LENGTH_LIMIT)
            .take_while(|&length| self.allows_labels(size, length as f64))
            .count()
    }

    /// Whether the whole index fits the budget, if the corners' labels have this mean `length`.
    fn allows_labels(&self, size: ProblemSize, length: f64) -> bool {
        let (corners, edges) = (size.corners as f64, size.edges as f64);
        let visible_corners = size.visible_corners as f64;
        // Only a block from which some corner is visible has a label.
        let blocks = f64::min(self.free_cells as f64 / FREE_CELLS_PER_BLOCK, visible_corners);

        let per_entry = LABEL_ENTRY_NS + COVER_CHECK_NS * length;
        let labelling = length * (corners * per_entry + RELAXATION_NS * edges);
        let merging = visible_corners * (VISIBLE_CORNER_NS + CANDIDATE_NS * length)
            + blocks * length * (BLOCK_HUB_NS + DOMINANCE_CHECK_NS * length);
        let tree_bytes = size_of::<TreeNode>() as f64 * corners;
        let bytes = length * (tree_bytes + BLOCK_BYTES_PER_CORNER_ENTRY * blocks);
        labelling + merging <= self.nanoseconds && bytes <= self.bytes as f64
    }

    /// How many landmarks the budget allows, if they would help at all.
    pub fn max_landmarks(&self) -> Option<usize> {
        let free_cells = self.free_cells.max(1);
        let numbering = self
            .cells
            .saturating_mul(NUMBERING_BYTES_PER_CELL)
            .saturating_add(free_cells.saturating_mul(NUMBERING_BYTES_PER_FREE_CELL))
            .saturating_add(NUMBERING_FIXED_BYTES);
        let by_size = self.bytes.checked_sub(numbering)? / LANDMARK_CELL_BYTES / free_cells;
        let by_time = (self.nanoseconds / LANDMARK_CELL_NS) as usize / free_cells;
        let count = by_size.min(by_time);
        (count >= MIN_LANDMARKS && self.detour > MIN_DETOUR_FOR_LANDMARKS).then_some(count)
    }

    /// Whether so many corners are few enough for jump point search to beat landmarks.
    pub fn corners_are_sparse(&self, corners: usize) -> bool {
        corners * FREE_CELLS_PER_CORNER_FOR_JUMPS < self.free_cells
    }
}
