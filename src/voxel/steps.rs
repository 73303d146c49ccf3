//! Searching voxels in single steps.

use super::bricks::Bricks;
use super::moves::{BLOCK, BY_AXES, Move, Pruning, step_costs};
use super::terrain::Terrain;
use super::{Voxel, VoxelGrid};
use crate::SearchError;
use crate::bit_set::set_bits;
use crate::graph::{GraphSpace, Scale, Space, Travel};
use crate::lattice::{CellStore, CostRange, Numbering};
use crate::memory::{Id, Order, Store};

pub struct Steps<'a> {
    voxels: &'a VoxelGrid,
    terrain: Option<&'a Terrain>,
    pruning: &'static [Pruning; 32],
    range: CostRange,
    /// The costs of the three kinds of step, if every voxel costs the same.
    uniform_steps: [f64; 3],
    is_canonical: bool,
    travel: Travel,
}

impl<'a> Steps<'a> {
    #[inline]
    pub fn new(voxels: &'a VoxelGrid, order: Order, travel: Travel) -> Self {
        let range = voxels.cost_range();
        Self {
            voxels,
            terrain: voxels.terrain.as_ref().filter(|_| range.is_varied()),
            pruning: voxels.moves.pruning(),
            range,
            uniform_steps: step_costs(range.cheapest),
            is_canonical: matches!(order, Order::Exact | Order::Breadth)
                && range.sums_are_sharp(voxels.walls.bricks.count()),
            travel,
        }
    }

    /// Whether all the `free` voxels of a block cost what its middle does.
    #[inline]
    fn is_even(&self, terrain: &Terrain, voxel: Voxel, free: u64, cost: f64) -> bool {
        let walls = &self.voxels.walls;
        walls.bricks_around(voxel).iter().all(|&brick| terrain.is_blank(brick))
            || set_bits(free)
                .all(|bit| terrain.cost(walls.bricks.id(Move(bit as u8).from(voxel))) == cost)
    }
}

impl Space for Steps<'_> {
    type Node = Voxel;
    type Cost = f64;
    type Store = CellStore<Bricks>;

    #[inline]
    fn reset(&self, store: &mut Self::Store, order: Order) {
        store.reset(self.voxels.walls.bricks, order);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn expand(
        &self,
        store: &mut Self::Store,
        (id, cost): (Id, f64),
        mut improved: impl FnMut(Id, &Voxel, f64) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        let (bricks, voxel) = (store.shape, store.shape.cell_of(id));
        let free = self.voxels.walls.block(voxel);
        let (mut moves, mut steps, mut uneven) =
            (self.voxels.moves.legal(free), self.uniform_steps, None);
        if let Some(terrain) = self.terrain {
            steps = step_costs(terrain.cost(id));
            uneven =
                Some(terrain).filter(|_| !self.is_even(terrain, voxel, free, terrain.cost(id)));
        }
        if uneven.is_none() {
            let pruning = &self.pruning[usize::from(store.tag(id)) % self.pruning.len()];
            let doubtful = if self.is_canonical { !pruning.natural } else { pruning.direct };
            let mut forced = 0;
            if free != BLOCK {
                set_bits(moves & doubtful)
                    .for_each(|bit| forced |= u64::from(pruning.bypasses[bit] & !free != 0) << bit);
            }
            moves &= !doubtful | forced;
        }
        let pays_for_next = uneven.filter(|_| self.travel == Travel::Forward);
        // Queued last, a canonical path's first move wins ties, and open space is crossed in one line.
        for (rank, of_rank) in BY_AXES.into_iter().enumerate() {
            for step in set_bits(moves & of_rank).map(|bit| Move(bit as u8)) {
                let (next, next_id) = (step.from(voxel), bricks.id(step.from(voxel)));
                let total = cost
                    + pays_for_next
                        .map_or(steps[rank], |terrain| step_costs(terrain.cost(next_id))[rank]);
                if store.offer(next_id as usize, total, step) {
                    improved(next_id, &next, total)?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn scale(&self) -> Scale {
        let step_range =
            Some((step_costs(self.range.cheapest)[0], step_costs(self.range.dearest)[2]));
        Scale { spread: Some(self.range.spread()), step_range, ..Scale::default() }
    }
}

impl GraphSpace for Steps<'_> {
    #[inline]
    fn id(&self, _: &mut Self::Store, &voxel: &Voxel) -> Id {
        self.voxels.walls.bricks.id(voxel)
    }

    #[inline]
    fn find(&self, store: &Self::Store, &voxel: &Voxel) -> Option<Id> {
        store.shape.contains(voxel).then(|| store.shape.id(voxel))
    }

    fn expand_unpruned(
        &self,
        store: &mut Self::Store,
        id: Id,
        improved: impl FnMut(Id, &Voxel, f64) -> Result<(), SearchError>,
    ) -> Result<(), SearchError> {
        store.unpruned(id, |store| self.expand(store, (id, store.cost(id)), improved))
    }
}
