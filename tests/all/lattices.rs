//! Every engine on hexagons and voxels, under edits, against a naive model.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::hash::Hash;

use fastrand::Rng;
use proptest::prelude::*;
use starpath::hex::{HexGrid, Layout};
use starpath::voxel::{Voxel, VoxelGrid};
use starpath::*;

use crate::oracle::{GRID_ROUNDING, assert_close, close, distances, keeps};
use crate::random::{STARK, any_cost, seeded};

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
trait Map: Lattice<Node: Copy + Ord + Hash + Debug> + Reversible + Finite + Clone + Debug {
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

fn length<M: Map>(map: &M, from: M::Node, to: M::Node) -> f64 {
    let offset = between(map.centre(from), map.centre(to));
    dot(offset, offset).sqrt()
}

/// A map, beside the cost of each cell that should be free in it.
#[derive(Debug)]
struct Model<M: Map> {
    map: M,
    cells: Vec<M::Node>,
    costs: BTreeMap<M::Node, f64>,
    palette: Vec<Option<f64>>,
}

impl<M: Map> Model<M> {
    fn random(random: &mut Rng) -> Self {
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

    fn set(&mut self, cell: M::Node, cost: Option<f64>) {
        self.map.set(cell, cost);
        self.costs.remove(&cell);
        self.costs.extend(cost.map(|cost| (cell, cost)));
    }

    fn edit(&mut self, random: &mut Rng, spared: [M::Node; 2]) {
        let (cell, cost) =
            (*random.choice(&self.cells).unwrap(), *random.choice(&self.palette).unwrap());
        self.set(cell, cost.or(spared.contains(&cell).then_some(0.25)));
    }

    fn edges(&self, from: M::Node) -> Vec<(M::Node, f64)> {
        let legal = self
            .map
            .steps(from)
            .into_iter()
            .filter(|step| step.1.iter().all(|cell| self.costs.contains_key(cell)));
        legal.map(|(to, _)| (to, self.costs[&to] * length(&self.map, from, to))).collect()
    }

    fn distances_from(&self, start: M::Node) -> BTreeMap<M::Node, f64> {
        distances(&[start], |cell| self.edges(cell))
    }

    /// Holds a result to `promise`, or if there is none, to the bound that it states.
    #[track_caller]
    fn check(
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
    fn check_sight(&self, ends @ [from, to]: [M::Node; 2]) {
        let walls = || self.cells.iter().filter(|cell| !self.costs.contains_key(cell));
        let [pierces, touches] = [-1e-6, 1e-6]
            .map(|margin| walls().any(|&wall| self.share_in(ends, wall, margin) > 0.0));
        let (sees, may_graze) = (self.map.sees(from, to), self.map.normals()[2][2] == 0.0);
        let is_right = if sees { !pierces && (may_graze || !touches) } else { touches };
        assert!(is_right && sees == self.map.sees(to, from), "{ends:?}: {sees} on {self:?}");
    }

    /// The cost of the ground under a line, without that along the very sides of cells.
    fn least_line_cost(&self, ends: [M::Node; 2]) -> f64 {
        let shares = self.costs.iter().map(|(&cell, cost)| cost * self.share_in(ends, cell, -1e-9));
        shares.sum::<f64>() * length(&self.map, ends[0], ends[1])
    }
}

fn check_searches<M: Map>(model: &Model<M>, ends @ [start, goal]: [M::Node; 2], random: &mut Rng) {
    let (map, truth) = (&model.map, model.distances_from(start));
    let optimum = truth.get(&goal).copied();
    let check = |engine, promise, found| model.check((engine, Some(promise)), found, ends, optimum);
    check("find_path", 1.0, map.find(start, goal));
    assert_eq!(map.reaches(start, goal), optimum.is_some(), "{ends:?} on {model:?}");
    let weight = 1.0 + 2.0 * random.f64();
    for heuristic in [
        Heuristic::Diagonal,
        Heuristic::Manhattan,
        Heuristic::Euclidean,
        Heuristic::Chebyshev,
        Heuristic::Zero,
    ] {
        let excess = if heuristic == Heuristic::Manhattan { map.excess() } else { 1.0 };
        check("astar", excess, astar(map, start, goal, heuristic, 1.0));
        check("weighted astar", weight * excess, astar(map, start, goal, heuristic, weight));
    }
    check("greedy", f64::INFINITY, greedy(map, start, goal, Heuristic::Euclidean));
    let fewest = distances(&[start], |cell| {
        model.edges(cell).into_iter().map(|edge| (edge.0, 1.0)).collect()
    });
    assert_eq!(
        bfs(map, start, goal).ok().map(|path| path.nodes().len() as f64 - 1.0),
        fewest.get(&goal).copied()
    );
    check("bfs", f64::INFINITY, bfs(map, start, goal));
    check(
        "both ends",
        1.0,
        Searcher::new().run(map, &Query::new(start, goal).bidirectional()).cloned(),
    );
    check(
        "landmarks",
        1.0,
        astar(map, start, goal, Landmarks::build(map, 2, |_| ()).unwrap(), 1.0),
    );
    let reversed = astar(&Reversed(map), goal, start, Heuristic::Diagonal, 1.0);
    assert!(reversed.map_or(optimum.is_none(), |path| close(path.cost(), optimum.unwrap())));

    let goals = Vec::from_iter(
        (0..[2, 70][random.usize(..2)]).map(|_| *random.choice(model.costs.keys()).unwrap()),
    );
    let nearest = goals.iter().filter_map(|goal| truth.get(goal).copied()).reduce(f64::min);
    let query = Query::many([start], goals);
    let mut searcher = Searcher::new().max_cost(nearest.unwrap_or(1.0) * 1.001);
    let found = searcher.run(map, &query.astar(Heuristic::Diagonal, 1.0));
    assert!(found.map_or(nearest.is_none(), |path| close(path.cost(), nearest.unwrap())));

    check_closest_approach(model, start, &truth, random);
    model.check_sight(ends);
    if let Ok(path) = map.find(start, goal) {
        let taut = map.shorten(path.nodes());
        assert_eq!([taut[0], taut[taut.len() - 1]], ends);
        assert!(taut.windows(2).all(|line| map.sees(line[0], line[1])));
        let step_cost = |step: &[M::Node]| {
            (model.costs[&step[0]] + model.costs[&step[1]]) / 2.0 * length(map, step[0], step[1])
        };
        let before: f64 = path.nodes().windows(2).map(step_cost).sum();
        assert!(
            taut.windows(2).map(|line| model.least_line_cost([line[0], line[1]])).sum::<f64>()
                <= before * 1.000_001
        );
    }
}

/// The goals are out of reach, and may be walls.
fn check_closest_approach<M: Map>(
    model: &Model<M>,
    start: M::Node,
    truth: &BTreeMap<M::Node, f64>,
    random: &mut Rng,
) {
    let (map, mut goals) = (&model.map, model.cells.clone());
    goals.retain(|cell| !truth.contains_key(cell));
    random.shuffle(&mut goals);
    goals.truncate([1, 12, 100][random.usize(..3)]);
    if goals.is_empty() {
        return;
    }
    let gap = |cell: &M::Node| {
        goals
            .iter()
            .map(|goal| Heuristic::Diagonal.estimate(map, cell, goal))
            .fold(f64::MAX, f64::min)
    };
    let least_gap = truth.keys().map(gap).fold(f64::MAX, f64::min);
    let nearest = truth.iter().filter(|(cell, _)| gap(cell) == least_gap);
    let optimum = nearest.map(|(_, &cost)| cost).reduce(f64::min);
    let (query, mut searcher) =
        (Query::many([start], goals.clone()), Searcher::new().closest_approach(true));
    let landmarks = Landmarks::build(map, 2, |_| ()).unwrap();
    for found in [
        searcher.run(map, &query).cloned(),
        searcher.run(map, &query.clone().astar(Heuristic::Diagonal, 1.0)).cloned(),
        searcher.run(map, &query.astar(landmarks, 1.0)).cloned(),
    ] {
        let end = *found.as_ref().unwrap().nodes().last().unwrap();
        assert_eq!(gap(&end), least_gap, "{goals:?} on {model:?}");
        model.check(("the closest approach", Some(1.0)), found, [start, end], optimum);
    }
}

fn check_under_edits<M: Map>(random: &mut Rng) {
    let mut model = Model::<M>::random(random);
    let Some((&start, &goal)) =
        random.choice(model.costs.keys()).zip(random.choice(model.costs.keys()))
    else {
        return;
    };
    let ends = [start, goal];
    let mut field = DistanceField::new(&model.map, [start], None).unwrap();
    let mut flow = FlowField::new(&model.map, [goal], None).unwrap();
    let mut fixed = LpaStar::new(&model.map, start, goal, Heuristic::Diagonal).unwrap();
    let mut moving = DStarLite::new(&model.map, goal, Heuristic::Manhattan).unwrap();
    for _ in 0..3 {
        check_searches(&model, ends, random);

        let query =
            Query::new(start, goal).astar(Heuristic::Diagonal, [1.0, 1.0, 1.5][random.usize(..3)]);
        let mut search = Searcher::new().begin(query);
        let sliced = (0..).find_map(|slice| {
            if slice < 8 {
                model.edit(random, ends);
            }
            search.advance(&model.map, random.usize(1..12)).map(Option::<&_>::cloned).transpose()
        });
        let (map, truth) = (&model.map, model.distances_from(start));
        model.check(("slices", None), sliced.unwrap(), ends, truth.get(&goal).copied());

        field.update(map).unwrap();
        flow.update(map).unwrap();
        let costs = field.costs(map).unwrap();
        assert_eq!(costs.len(), truth.len());
        costs.into_iter().for_each(|(cell, cost)| assert_close(cost, truth[&cell]));
        let walker = *random.choice(model.costs.keys()).unwrap();
        let onward = model.distances_from(walker).get(&goal).copied();
        model.check(("LPA*", Some(1.0)), fixed.plan(map), ends, truth.get(&goal).copied());
        model.check(("D* Lite", Some(1.0)), moving.plan(map, walker), [walker, goal], onward);
        model.check(("a flow field", Some(1.0)), flow.path(map, &walker), [walker, goal], onward);
    }
}

fn check_range(random: &mut Rng) {
    let model = Model::<HexGrid>::random(random);
    let Some(&start) = random.choice(model.costs.keys()) else { return };
    let corners @ [a, b] = [0; 2].map(|_| *random.choice(&model.cells).unwrap());
    let lies_between = |at: i32, a: i32, b: i32| (a.min(b)..=a.max(b)).contains(&at);
    let mut target = model.cells.clone();
    target.retain(|&(x, y)| lies_between(x, a.0, b.0) && lies_between(y, a.1, b.1));
    let steps = distances(&target, |cell| {
        let around = model.map.steps(cell).into_iter().map(|(to, _)| (to, 1.0));
        around.filter(|(to, _)| model.cells.contains(to)).collect()
    });
    let (range, truth) = (f64::from(random.u8(..12)) / 2.0, model.distances_from(start));
    let gap = |cell: &Point| (steps[cell] - range.floor()).max(0.0);
    let least_gap = truth.keys().map(gap).fold(f64::INFINITY, f64::min);
    let nearest = truth.iter().filter(|(cell, _)| gap(cell) == least_gap);
    let optimum = nearest.map(|(_, &cost)| cost).reduce(f64::min);

    let query = Query::near(start, corners, range);
    let mut searcher = Searcher::new().closest_approach(true);
    let blind = searcher.run(&model.map, &query).cloned();
    let steered = searcher.run(&model.map, &query.astar(Heuristic::Diagonal, 1.0)).cloned();
    for path in [blind.unwrap(), steered.unwrap()] {
        let end = *path.nodes().last().unwrap();
        assert_eq!((gap(&end), path.is_partial()), (least_gap, least_gap > 0.0), "{model:?}");
        model.check(("a range", Some(1.0)), Ok(path), [start, end], optimum);
    }
}

fn check_regions<M: Map>(random: &mut Rng) {
    let mut model = Model::<M>::random(random);
    model.palette = vec![None, None, Some(1.0), Some(2.0)];
    for _ in 0..20 {
        let [start, near] = [0; 2].map(|_| *random.choice(&model.cells).unwrap());
        // Edits that touch each other are the hard ones to follow.
        let mut close = model.cells.clone();
        close.retain(|&cell| length(&model.map, near, cell) < 1.5);
        for _ in 0..random.usize(1..5) {
            model.set(*random.choice(&close).unwrap(), *random.choice(&model.palette).unwrap());
        }
        let truth = model.costs.contains_key(&start).then(|| model.distances_from(start));
        for &cell in &model.cells {
            let is_reached = truth.as_ref().is_some_and(|truth| truth.contains_key(&cell));
            assert_eq!(model.map.reaches(start, cell), is_reached, "{start:?} {cell:?} {model:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_engine_is_right_on_hexagons(seed in any::<u64>().no_shrink()) {
        check_under_edits::<HexGrid>(&mut Rng::with_seed(seed));
    }

    #[test]
    fn a_range_among_hexagons_is_a_number_of_steps(seed in any::<u64>().no_shrink()) {
        check_range(&mut Rng::with_seed(seed));
    }

    #[test]
    fn the_regions_of_voxels_follow_edits(seed in any::<u64>().no_shrink()) {
        check_regions::<VoxelGrid>(&mut Rng::with_seed(seed));
    }

    #[test]
    fn every_engine_is_right_on_voxels(seed in any::<u64>().no_shrink()) {
        check_under_edits::<VoxelGrid>(&mut Rng::with_seed(seed));
    }
}
