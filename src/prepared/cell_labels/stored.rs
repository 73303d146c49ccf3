//! The stored form of a grid's labels, which leaves out their costs and the ranks of their hubs.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{CellLabels, Entry, GATE_BITS, Gate, MAX_BYTES, MAX_GATES, pack, unpack};
use crate::Grid;
use crate::prepared::corners::CORNER_LIMIT;
use crate::prepared::labels::TreeNode;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Labels")]
pub struct StoredLabels {
    /// Each a packed point, and how many places before it its parent is. A hub's is zero.
    trees: Vec<[u32; 2]>,
    blocks: Vec<StoredBlock>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Block")]
struct StoredBlock {
    /// Each a packed point, and the low and high halves of the cells visible from it.
    gates: Vec<[u32; 3]>,
    /// Each a place among the gates, and one in the trees.
    entries: Vec<[u32; 2]>,
}

impl StoredLabels {
    /// All its numbers, with the length of each list before it.
    pub fn numbers(&self) -> impl Iterator<Item = u64> {
        let blocks = self
            .blocks
            .iter()
            .flat_map(|block| [block.gates.as_flattened(), block.entries.as_flattened()]);
        let lists = [self.trees.as_flattened()].into_iter().chain(blocks);
        lists.flat_map(|list| {
            [list.len() as u64].into_iter().chain(list.iter().map(|&number| number.into()))
        })
    }
}

impl CellLabels {
    pub fn store(&self) -> StoredLabels {
        let trees = (0..).zip(&self.trees).map(|(place, node)| [node.node, place - node.parent]);
        let blocks = self.offsets.windows(2).map(|ends| {
            let gates = self.gates[ends[0].gates as usize..ends[1].gates as usize].iter();
            let entries = self.entries[ends[0].entries as usize..ends[1].entries as usize].iter();
            StoredBlock {
                gates: gates
                    .map(|gate| [pack(gate.point), gate.cells as u32, (gate.cells >> 32) as u32])
                    .collect(),
                entries: entries
                    .map(|entry| [entry.key % MAX_GATES as u32, entry.tree_place])
                    .collect(),
            }
        });
        StoredLabels { trees: trees.collect(), blocks: blocks.collect() }
    }

    /// The labels, unless some number is out of its range.
    pub fn open(grid: &Grid, stored: StoredLabels) -> Option<Self> {
        // For each node of the trees, its hub's rank and its cost to that hub.
        let (mut to_hubs, mut trees) = (Vec::<(u32, f64)>::new(), Vec::<TreeNode>::new());
        let (metric, mut hub_count) = (grid.metric(), 0);
        for (place, &[node, back]) in (0_u32..).zip(&stored.trees) {
            let (point, parent) = (
                Some(unpack(node)).filter(|&point| grid.is_free(point))?,
                place.checked_sub(back)?,
            );
            to_hubs.push(match trees.get(parent as usize) {
                Some(above) => {
                    let (hub, cost) = to_hubs[parent as usize];
                    (hub, cost + metric.between(point, unpack(above.node)))
                }
                None => (hub_count, 0.0),
            });
            hub_count += u32::from(back == 0);
            trees.push(TreeNode { node, parent });
        }
        let mut labels = Self::unlabelled(grid, hub_count as usize, trees);
        for StoredBlock { gates, entries } in &stored.blocks {
            for &[gate, tree_place] in entries {
                let &(hub, cost) = to_hubs.get(tree_place as usize)?;
                gates.get(gate as usize).filter(|_| gates.len() <= MAX_GATES)?;
                labels.entries.push(Entry { cost, key: hub << GATE_BITS | gate, tree_place });
            }
            let gate = |&[point, low, high]: &[u32; 3]| Gate {
                point: unpack(point),
                cells: u64::from(high) << 32 | u64::from(low),
            };
            labels.gates.extend(gates.iter().map(gate));
            labels.end_block();
        }
        let fits = labels.hub_count < CORNER_LIMIT && labels.memory() <= MAX_BYTES;
        (fits && stored.blocks.len() == labels.blocks.count()).then_some(labels)
    }
}
