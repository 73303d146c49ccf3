//! A naive model of hexagons and voxels, which shares no code with the crate.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::hash::Hash;

use fastrand::Rng;
use starpath::hex::{HexGrid, Layout};
use starpath::voxel::{Voxel, VoxelGrid};
use starpath::*;

use crate::oracle::{GRID_ROUNDING, close, distances, keeps};
use crate::random::{STARK, any_cost};

pub const LAYOUTS: [Layout; 4] =
    [Layout::OddRows, Layout::EvenRows, Layout::OddColumns, Layout::EvenColumns];

type Vector = [f64; 3];

fn between(a: Vector, b: Vector) -> Vector {
    [0, 1, 2].map(|axis| b[axis] - a[axis])
}

fn dot(a: Vector, b: Vector) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

/// A kind of map: its own calls, and its geometry as the model sees it.
pub trait Map:
    Lattice<Node: Copy + Ord + Hash + Debug> + Reversible + Finite + Clone + Debug
{
    /// An open map, and all its cells.
    fn random(random: &mut Rng) -> (Self, Vec<Self::Node>);
    fn set(&mut self, cell: Self::Node, cost: Option<f64>);
    fn find(&self, start: Self::Node, goal: Self::Node) -> Result<Path<Self::Node>, SearchError>;
    fn reaches(&self, start: Self::Node, goal: Self::Node) -> bool;
    fn sees(&self, from: Self::Node, to: Self::Node) -> bool;
    fn shorten(&self, points: &[Self::Node]) -> Vec<Self::Node>;
    fn centre(&self, cell: Self::Node) -> Vector;
    /// A cell is what lies within half a unit of its centre along each of these.
    fn normals(&self) -> [Vector; 3];
    /// Each cell that a step could lead to, with all that must be free for that.
    fn steps(&self, from: Self::Node) -> Vec<(Self::Node, Vec<Self::Node>)>;
    /// By how much `Manhattan` may overestimate.
    fn excess(&self) -> f64;
}

impl Map for HexGrid {
    fn random(random: &mut Rng) -> (Self, Vec<Point>) {
        // A few are wider than a tile of the regions.
        let (long, short) =
            if random.u8(..8) == 0 { (70, 4) } else { (random.i32(1..18), random.i32(1..18)) };
        let (width, height) = if random.bool() { (long, short) } else { (short, long) };
        let cells = (0..width * height).map(|n| (n % width, n / width)).collect();
        (Self::new(width, height, LAYOUTS[random.usize(..4)]).unwrap(), cells)
    }

    fn set(&mut self, cell: Point, cost: Option<f64>) {
        self.set_blocked(cell, cost.is_none()).unwrap();
        cost.into_iter().for_each(|cost| self.set_cost(cell, cost).unwrap());
    }

    fn find(&self, start: Point, goal: Point) -> Result<Path, SearchError> {
        hex::find_path(self, start, goal)
    }

    fn reaches(&self, start: Point, goal: Point) -> bool {
        self.is_reachable(start, goal)
    }

    fn sees(&self, from: Point, to: Point) -> bool {
        self.has_line_of_sight(from, to)
    }

    fn shorten(&self, points: &[Point]) -> Vec<Point> {
        hex::shorten(self, points).unwrap()
    }

    /// A map of columns is mirrored into one of rows, which keeps every distance.
    fn centre(&self, (x, y): Point) -> Vector {
        let (along, line, shifted) = match self.layout() {
            Layout::OddRows => (x, y, 1),
            Layout::EvenRows => (x, y, 0),
            Layout::OddColumns => (y, x, 1),
            Layout::EvenColumns => (y, x, 0),
        };
        [
            f64::from(along) + if line.rem_euclid(2) == shifted { 0.5 } else { 0.0 },
            f64::from(line) * 0.75_f64.sqrt(),
            0.0,
        ]
    }

    fn normals(&self) -> [Vector; 3] {
        [0.0_f64, 60.0, 120.0]
            .map(|angle| [angle.to_radians().cos(), angle.to_radians().sin(), 0.0])
    }

    fn steps(&self, from: Point) -> Vec<(Point, Vec<Point>)> {
        let around = (0..9).map(|n| (from.0 + n % 3 - 1, from.1 + n / 3 - 1));
        around.filter(|&to| close(length(self, from, to), 1.0)).map(|to| (to, vec![to])).collect()
    }

    fn excess(&self) -> f64 {
        1.0
    }
}

impl Map for VoxelGrid {
    fn random(random: &mut Rng) -> (Self, Vec<Voxel>) {
        let mut sides = [random.i32(1..14), random.i32(1..10), random.i32(1..7)];
        random.shuffle(&mut sides);
        let [width, height, depth] = sides;
        let cells = (0..width * height * depth)
            .map(|n| (n % width, n / width % height, n / width / height));
        let moves = if random.u8(..3) == 0 { voxel::Moves::Six } else { voxel::Moves::TwentySix };
        (Self::new(width, height, depth).unwrap().with_moves(moves), cells.collect())
    }

    fn set(&mut self, cell: Voxel, cost: Option<f64>) {
        self.set_blocked(cell, cost.is_none()).unwrap();
        cost.into_iter().for_each(|cost| self.set_cost(cell, cost).unwrap());
    }

    fn find(&self, start: Voxel, goal: Voxel) -> Result<Path<Voxel>, SearchError> {
        voxel::find_path(self, start, goal)
    }

    fn reaches(&self, start: Voxel, goal: Voxel) -> bool {
        self.is_reachable(start, goal)
    }

    fn sees(&self, from: Voxel, to: Voxel) -> bool {
        self.has_line_of_sight(from, to)
    }

    fn shorten(&self, points: &[Voxel]) -> Vec<Voxel> {
        voxel::shorten(self, points).unwrap()
    }

    fn centre(&self, (x, y, z): Voxel) -> Vector {
        [x, y, z].map(f64::from)
    }

    fn normals(&self) -> [Vector; 3] {
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]
    }

    fn steps(&self, from @ (x, y, z): Voxel) -> Vec<(Voxel, Vec<Voxel>)> {
        let around = (0..27).map(|n| (x + n % 3 - 1, y + n / 3 % 3 - 1, z + n / 9 - 1));
        let longest = if self.moves() == voxel::Moves::Six { 1.0 } else { 2.0 };
        let spanned = |to: Voxel| {
            (0..8).map(move |n| ([x, to.0][n % 2], [y, to.1][n / 2 % 2], [z, to.2][n / 4]))
        };
        around
            .filter(|&to| to != from && length(self, from, to) <= longest)
            .map(|to| (to, spanned(to).collect()))
            .collect()
    }

    fn excess(&self) -> f64 {
        if self.moves() == voxel::Moves::Six { 1.0 } else { 3_f64.sqrt() }
    }
}

pub fn length<M: Map>(map: &M, from: M::Node, to: M::Node) -> f64 {
    let offset = between(map.centre(from), map.centre(to));
    dot(offset, offset).sqrt()
}

/// A map, beside the cost of each cell that should be free in it.
#[derive(Debug)]
pub struct Model<M: Map> {
    pub map: M,
    pub cells: Vec<M::Node>,
    pub costs: BTreeMap<M::Node, f64>,
    pub palette: Vec<Option<f64>>,
}

impl<M: Map> Model<M> {
    pub fn random(random: &mut Rng) -> Self {
        let (map, cells) = M::random(random);
        let costs = match random.u8(..6) {
            0 | 1 => vec![1.0],
            2 => vec![any_cost(random)],
            3 => vec![0.5, 1.0, 3.0, 40.0],
            4 => STARK[random.usize(..STARK.len())].into(),
            _ => (0..3).map(|_| any_cost(random)).collect(),
        };
        let palette = costs.iter().copied().map(Some).chain([None]).collect();
        let mut model = Self { map, cells, costs: BTreeMap::new(), palette };
        let (walls, patch) =
            ([0.0, 0.03, 0.15, 0.4][random.usize(..4)], [1, 30, 200][random.usize(..3)]);
        for run in model.cells.clone().chunks(patch) {
            let cost = random.choice(&costs).copied();
            run.iter().for_each(|&cell| model.set(cell, cost.filter(|_| random.f64() >= walls)));
        }
        model
    }

    pub fn set(&mut self, cell: M::Node, cost: Option<f64>) {
        self.map.set(cell, cost);
        self.costs.remove(&cell);
        self.costs.extend(cost.map(|cost| (cell, cost)));
    }

    pub fn edit(&mut self, random: &mut Rng, spared: [M::Node; 2]) {
        let (cell, cost) =
            (*random.choice(&self.cells).unwrap(), *random.choice(&self.palette).unwrap());
        self.set(cell, cost.or(spared.contains(&cell).then_some(0.25)));
    }

    pub fn edges(&self, from: M::Node) -> Vec<(M::Node, f64)> {
        let legal = self
            .map
            .steps(from)
            .into_iter()
            .filter(|step| step.1.iter().all(|cell| self.costs.contains_key(cell)));
        legal.map(|(to, _)| (to, self.costs[&to] * length(&self.map, from, to))).collect()
    }

    pub fn distances_from(&self, start: M::Node) -> BTreeMap<M::Node, f64> {
        distances(&[start], |cell| self.edges(cell))
    }

    /// Holds a result to `promise`, or if there is none, to the bound that it states.
    #[track_caller]
    pub fn check(
        &self,
        (engine, promise): (&str, Option<f64>),
        found: Result<Path<M::Node>, SearchError>,
        ends: [M::Node; 2],
        optimum: Option<f64>,
    ) {
        let is_right = match (&found, optimum) {
            (Ok(path), Some(optimum)) => {
                let step = |pair: &[M::Node]| {
                    self.edges(pair[0])
                        .into_iter()
                        .find(|edge| edge.0 == pair[1])
                        .map(|edge| edge.1)
                };
                let (nodes, total) =
                    (path.nodes(), path.nodes().windows(2).map(step).sum::<Option<f64>>());
                total.is_some_and(|total| close(total, path.cost()))
                    && [nodes[0], nodes[nodes.len() - 1]] == ends
                    && BTreeSet::from_iter(nodes).len() == nodes.len()
                    && keeps(
                        promise.unwrap_or(path.bound()),
                        path.bound(),
                        (path.cost(), optimum),
                        GRID_ROUNDING,
                    )
            }
            (Err(SearchError::NoPath { .. }), None) => true,
            _ => false,
        };
        assert!(is_right, "expected {optimum:?} of {engine} for {ends:?}: {found:?} on {self:?}");
    }

    /// The share of a segment that lies in a cell whose sides have been moved out by `margin`.
    fn share_in(&self, [from, to]: [M::Node; 2], cell: M::Node, margin: f64) -> f64 {
        let [from, to, cell] = [from, to, cell].map(|cell| self.map.centre(cell));
        let (first, last) =
            self.map.normals().into_iter().fold((0.0_f64, 1.0_f64), |(first, last), normal| {
                let (at, speed) =
                    (dot(between(cell, from), normal), dot(between(from, to), normal));
                let [a, b] = [-0.5 - margin, 0.5 + margin].map(|side| (side - at) / speed);
                (first.max(a.min(b)), last.min(a.max(b)))
            });
        (last - first).max(0.0)
    }

    #[track_caller]
    pub fn check_sight(&self, ends @ [from, to]: [M::Node; 2]) {
        let walls = || self.cells.iter().filter(|cell| !self.costs.contains_key(cell));
        let [pierces, touches] = [-1e-6, 1e-6]
            .map(|margin| walls().any(|&wall| self.share_in(ends, wall, margin) > 0.0));
        let (sees, may_graze) = (self.map.sees(from, to), self.map.normals()[2][2] == 0.0);
        let is_right = if sees { !pierces && (may_graze || !touches) } else { touches };
        assert!(is_right && sees == self.map.sees(to, from), "{ends:?}: {sees} on {self:?}");
    }

    /// The cost of the ground under a line, without that along the very sides of cells.
    pub fn least_line_cost(&self, ends: [M::Node; 2]) -> f64 {
        let shares = self.costs.iter().map(|(&cell, cost)| cost * self.share_in(ends, cell, -1e-9));
        shares.sum::<f64>() * length(&self.map, ends[0], ends[1])
    }
}
