//! Hexagons and voxels, beside `pathfinding` with fixed-point costs and a flat map.

use pathfinding::prelude as peer;
use smallvec::SmallVec;
use starpath::hex::{self, HexGrid, Layout};
use starpath::voxel::{self, Voxel, VoxelGrid};
use starpath::{Heuristic, Point, astar, movingai};

use crate::Data;
use crate::maps::patches;
use crate::race::{Row, race};
use crate::yardstick::{STRAIGHT, to_cost};

/// The cost in halves of each cell of a map in odd rows, or 0 for a wall, inside a border of walls.
pub struct FlatHexes {
    halves: Vec<u8>,
    stride: i32,
    cheapest: u32,
}

impl FlatHexes {
    pub fn new(hexes: &HexGrid) -> Self {
        let cells = (-1..=hexes.height()).flat_map(|y| (-1..=hexes.width()).map(move |x| (x, y)));
        let halves =
            Vec::from_iter(cells.map(|cell| (hexes.cost_at(cell).unwrap_or(0.0) * 2.0) as u8));
        let cheapest = halves.iter().copied().filter(|&cost| cost > 0).min().unwrap().into();
        Self { halves, stride: hexes.width() + 2, cheapest }
    }

    pub fn astar(&self, (start, goal): (Point, Point)) -> f64 {
        let successors = |&(x, y): &Point| {
            let around =
                [(1, 0), (-1, 0), (0, 1), (0, -1), (2 * (y & 1) - 1, 1), (2 * (y & 1) - 1, -1)];
            let priced = around.map(|(dx, dy)| {
                (
                    (x + dx, y + dy),
                    self.halves[((y + dy + 1) * self.stride + x + dx + 1) as usize].into(),
                )
            });
            SmallVec::<[(Point, u32); 6]>::from_iter(priced.into_iter().filter(|step| step.1 > 0))
        };
        let estimate = |&(x, y): &Point| {
            let (dq, dr) = (x - (y >> 1) - goal.0 + (goal.1 >> 1), y - goal.1);
            (dq.unsigned_abs() + dr.unsigned_abs() + (dq + dr).unsigned_abs()) / 2 * self.cheapest
        };
        peer::astar(&start, successors, estimate, |&cell| cell == goal)
            .map_or(0.0, |found| f64::from(found.1) / 2.0)
    }
}

pub fn hexagons(data: &Data) {
    for (ground, cost) in [("even ground", (|_| 1.0) as fn(Point) -> f64), ("patches", patches)] {
        let mut rows = ["find_path", "astar"]
            .map(|call| Row::new(format!("hexagons, {ground}: {call}, against pathfinding")));
        for map in &data.suite {
            let hexes =
                HexGrid::from_fn(map.grid.width(), map.grid.height(), Layout::OddRows, |cell| {
                    !map.grid.is_free(cell)
                });
            let hexes = hexes.unwrap().with_costs(cost).unwrap();
            let flat = FlatHexes::new(&hexes);
            let [theirs, ours @ ..] = race(
                &map.queries,
                [
                    &mut |query| flat.astar(query),
                    &mut |(a, b)| hex::find_path(&hexes, a, b).unwrap().cost(),
                    &mut |(a, b)| astar(&hexes, a, b, Heuristic::Diagonal, 1.0).unwrap().cost(),
                ],
            );
            rows.iter_mut().zip(&ours).for_each(|(row, lap)| row.add(&map.name, lap, &theirs));
        }
        rows.iter().for_each(Row::print);
    }
}

/// The lengths of steps along no axis, and along one, two and three.
const LENGTHS: [u64; 4] = [0, STRAIGHT, 23_726_566, 29_058_991];

/// Whether each voxel is free, inside a border of walls.
pub struct FlatVoxels {
    free: Vec<bool>,
    strides: (i32, i32),
    /// Each step, with the voxels of the 3 × 3 × 3 block that it needs free.
    steps: Vec<(Voxel, u32, u64)>,
}

fn block() -> impl Iterator<Item = Voxel> {
    (0..27).map(|n| (n % 3 - 1, n / 3 % 3 - 1, n / 9 - 1))
}

impl FlatVoxels {
    pub fn new(voxels: &VoxelGrid) -> Self {
        let (width, height, depth) = voxels.size();
        let all = (-1..=depth)
            .flat_map(|z| (-1..=height).flat_map(move |y| (-1..=width).map(move |x| (x, y, z))));
        let steps = block().filter(|&step| step != (0, 0, 0)).map(|step @ (dx, dy, dz)| {
            let is_spanned = |(x, y, z): Voxel| {
                (x == 0 || x == dx) && (y == 0 || y == dy) && (z == 0 || z == dz)
            };
            let needed =
                block().zip(0..).map(|(voxel, bit)| u32::from(is_spanned(voxel)) << bit).sum();
            (step, needed, LENGTHS[(dx.abs() + dy.abs() + dz.abs()) as usize])
        });
        let strides = (width + 2, (width + 2) * (height + 2));
        Self {
            free: all.map(|voxel| voxels.is_free(voxel)).collect(),
            strides,
            steps: steps.collect(),
        }
    }

    pub fn astar(&self, (start, goal): (Voxel, Voxel)) -> f64 {
        let successors = |&(x, y, z): &Voxel| {
            let is_free = |(dx, dy, dz): Voxel| {
                self.free[((z + dz + 1) * self.strides.1
                    + (y + dy + 1) * self.strides.0
                    + x
                    + dx
                    + 1) as usize]
            };
            let free: u32 =
                block().zip(0..).map(|(voxel, bit)| u32::from(is_free(voxel)) << bit).sum();
            let legal = self.steps.iter().filter(move |step| step.1 & !free == 0);
            legal.map(move |&((dx, dy, dz), _, length)| ((x + dx, y + dy, z + dz), length))
        };
        let estimate = |&(x, y, z): &Voxel| {
            let [x, y, z] =
                [x.abs_diff(goal.0), y.abs_diff(goal.1), z.abs_diff(goal.2)].map(u64::from);
            let (least, most) = (x.min(y).min(z), x.max(y).max(z));
            most * LENGTHS[1]
                + (x + y + z - least - most) * (LENGTHS[2] - LENGTHS[1])
                + least * (LENGTHS[3] - LENGTHS[2])
        };
        to_cost(peer::astar(&start, successors, estimate, |&voxel| voxel == goal).unwrap().1)
    }
}

pub fn voxels(data: &Data) {
    const QUERIES: usize = 40;
    let mut rows =
        ["find_path", "astar"].map(|call| Row::new(format!("voxels: {call}, against pathfinding")));
    for name in ["Complex", "DA1", "EB1", "A1"] {
        let file = |ending| data.folder.join(format!("movingai/voxels/{name}.{ending}"));
        let (voxels, scenarios) = (
            movingai::read_voxel_map(file("3dmap")).unwrap(),
            movingai::read_voxel_scenarios(file("3dmap.3dscen")).unwrap(),
        );
        let queries =
            scenarios.iter().step_by(scenarios.len() / QUERIES).map(|one| (one.start, one.goal));
        let flat = FlatVoxels::new(&voxels);
        let [theirs, ours @ ..] = race(
            &Vec::from_iter(queries),
            [
                &mut |query| flat.astar(query),
                &mut |(a, b)| voxel::find_path(&voxels, a, b).unwrap().cost(),
                &mut |(a, b)| astar(&voxels, a, b, Heuristic::Diagonal, 1.0).unwrap().cost(),
            ],
        );
        rows.iter_mut().zip(&ours).for_each(|(row, lap)| row.add(name, lap, &theirs));
    }
    rows.iter().for_each(Row::print);
}
