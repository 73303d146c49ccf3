//! Seeded random grids, costs and edits, from the whole range that the manual allows.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use starpath::{Grid, Point};

use crate::oracle::{Edit, RULES, World};

/// A seeded run of `cases`, times `STARPATH_EFFORT` if that is set.
pub fn seeded(cases: u32) -> ProptestConfig {
    let effort: u32 = std::env::var("STARPATH_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    let rng_seed = RngSeed::Fixed(2027);
    ProptestConfig {
        cases: cases * effort,
        rng_seed,
        failure_persistence: None,
        max_global_rejects: u32::MAX,
        ..Default::default()
    }
}

impl World {
    /// One in six is long and thin, with no more cells than the others may have.
    pub fn random(random: &mut fastrand::Rng, longest_side: i32) -> Self {
        let mut sides = [random.i32(1..=longest_side), random.i32(1..=longest_side)];
        if random.u8(..6) == 0 {
            let across = random.i32(2..=5);
            sides = [across, random.i32(1..=1 + longest_side * longest_side / across)];
            random.shuffle(&mut sides);
        }
        Self::sized(random, sides[0], sides[1])
    }

    pub fn sized(random: &mut fastrand::Rng, width: i32, height: i32) -> Self {
        let (cells, longest_side) = ((width * height) as usize, width.max(height));
        let density = [0.0, 0.03, 0.1, 0.25, 0.4][random.usize(..5)];
        // A thin map is easily cut in two, which would leave no long path on it.
        let is_thin = longest_side > 8 * width.min(height);
        let density = if is_thin { density / 8.0 } else { density };
        let mut world = Self {
            width,
            height,
            moves: RULES[random.usize(..4)],
            walls: (0..cells).map(|_| random.f64() < density).collect(),
            costs: vec![[1.0, 1.0, 0.1, 7.0, any_cost(random)][random.usize(..5)]; cells],
            barriers: BTreeSet::new(),
            links: BTreeMap::new(),
            is_reversed: false,
        };
        for _ in 0..random.usize(..if is_thin { 2 } else { 4 }) {
            world.rectangle(random, [1, longest_side]).for_each(|cell| world.walls[cell] = true);
        }
        match random.u8(..16) {
            0 => world.costs.fill_with(|| random_cost(random)),
            1 => world.costs.fill_with(|| 0.01 + 5.0 * random.f64()),
            2 => world.costs.fill_with(|| any_cost(random)),
            3 | 4 => world.paint(random, random_cost),
            5 => world.paint(random, any_cost),
            6..=11 => {
                let [cheap, dear] = stark_pair(random);
                let [ground, other] =
                    if random.u8(..4) == 0 { [dear, cheap] } else { [cheap, dear] };
                let share = [0.0, 0.0, 0.03, 0.15, 0.4][random.usize(..5)];
                world.costs.fill_with(|| if random.f64() < share { other } else { ground });
                if share == 0.0 || random.bool() {
                    world.paint(random, |_| other);
                }
            }
            _ => {}
        }
        world
    }

    /// Adds fences, ledges, conveyors and links: some of them, in any numbers.
    pub fn add_rules(&mut self, random: &mut fastrand::Rng) {
        let cells = self.walls.len();
        let (longest, one_way_share) =
            ([1, 1, 4, 30][random.usize(..4)], [0.0, 0.3, 1.0][random.usize(..3)]);
        for _ in
            0..[0, 1, 4, cells / 20, cells / 3][random.usize(..5)].min(cells / longest as usize)
        {
            let (from, to) = self.side(random);
            // A line of barriers runs across the step that each bars, or along it.
            let (dx, dy) = (to.0 - from.0, to.1 - from.1);
            let (dx, dy) = if random.u8(..4) == 0 { (dx, dy) } else { (dy, dx) };
            let is_one_way = random.f64() < one_way_share;
            for n in 0..random.i32(1..=longest) {
                let [from, to] = [from, to].map(|(x, y)| (x + n * dx, y + n * dy));
                if from != to && self.contains(from) && self.contains(to) {
                    self.barriers.insert((from, to));
                    self.barriers.extend((!is_one_way).then_some((to, from)));
                }
            }
        }
        for _ in 0..[0, 0, 1, 3, 8, 40][random.usize(..6)] {
            let ((from, to), cost) = (self.link_ends(random), self.link_cost(random));
            self.links.insert((from, to), cost);
            self.links.extend(random.bool().then_some(((to, from), cost)));
        }
    }

    /// Two cells that lie side by side, or at the edge perhaps one cell twice.
    fn side(&self, random: &mut fastrand::Rng) -> (Point, Point) {
        let ((x, y), (dx, dy)) =
            (self.point(random), [(1, 0), (0, 1), (-1, 0), (0, -1)][random.usize(..4)]);
        ((x, y), ((x + dx).clamp(0, self.width - 1), (y + dy).clamp(0, self.height - 1)))
    }

    /// They are often neighbours or in line, where a link could be taken for a step or a line.
    fn link_ends(&self, random: &mut fastrand::Rng) -> (Point, Point) {
        let (from, to) = (self.point(random), self.point(random));
        [self.side(random), (from, (to.0, from.1)), (from, to), (from, to)][random.usize(..4)]
    }

    fn link_cost(&self, random: &mut fastrand::Rng) -> f64 {
        let usual = (self.cost(self.point(random)) * [0.1, 1.0, 2.0, 9.0][random.usize(..4)])
            .clamp(1e-12, 1e15);
        [usual, usual, usual, 1e-12, any_cost(random)][random.usize(..5)]
    }

    /// A square speckled with walls and dear cells, and a start that is ringed by dear cells. Every
    /// sum beyond the ring is rounded, while cheap steps still count for something.
    pub fn speckled(random: &mut fastrand::Rng, side: i32) -> (Self, Point) {
        let mut world = Self::sized(random, side, side);
        let cheap = [0.1, 0.3, 1.0, any_cost(random).min(1e4)][random.usize(..4)];
        let dear = cheap * 10_f64.powf(6.0 + 5.0 * random.f64());
        let (start, share) = (world.point(random), 0.3 * random.f64());
        for (cell, (x, y)) in world.points().enumerate() {
            let gap = (x - start.0).abs().max((y - start.1).abs());
            world.costs[cell] = if gap == 1 || random.f64() < share { dear } else { cheap };
            world.walls[cell] = gap > 0 && random.f64() < 0.25;
        }
        (world, start)
    }

    /// Lays a few patches, each of one cost.
    fn paint(&mut self, random: &mut fastrand::Rng, cost: impl Fn(&mut fastrand::Rng) -> f64) {
        let longest_side = self.width.max(self.height);
        for _ in 0..random.usize(1..6) {
            let (cost, across) = (cost(random), [2, longest_side][random.usize(..2)]);
            self.rectangle(random, [across, longest_side]).for_each(|cell| self.costs[cell] = cost);
        }
    }

    fn rectangle(
        &self,
        random: &mut fastrand::Rng,
        mut sides: [i32; 2],
    ) -> impl Iterator<Item = usize> + use<> {
        random.shuffle(&mut sides);
        let ((left, top), width) = (self.point(random), self.width);
        let [across, down] = sides.map(|side| random.i32(1..=side));
        let inside = move |&(x, y): &Point| {
            (left..left + across).contains(&x) && (top..top + down).contains(&y)
        };
        self.points().filter(inside).map(move |(x, y)| (y * width + x) as usize)
    }

    pub fn point(&self, random: &mut fastrand::Rng) -> Point {
        (random.i32(0..self.width), random.i32(0..self.height))
    }

    /// A point that is free, unless very few are.
    pub fn likely_free(&self, random: &mut fastrand::Rng) -> Point {
        (0..4).map(|_| self.point(random)).find(|&point| self.is_free(point)).unwrap_or((0, 0))
    }

    /// Mostly walls where the ground is even, so that such maps stay so. Barriers and links change
    /// only where there are some.
    pub fn edit(&self, random: &mut fastrand::Rng) -> Edit {
        let (barrier, link) = (random.choice(&self.barriers), random.choice(self.links.keys()));
        if barrier.is_some() || link.is_some() {
            match (random.u8(..10), barrier, link, self.side(random)) {
                (0, Some(&(from, to)), ..) => return Edit::Barrier(from, to, false),
                (1, .., (from, to)) if from != to => return Edit::Barrier(from, to, true),
                (2, _, Some(&(from, to)), _) => {
                    return Edit::Link(from, to, random.bool().then(|| self.link_cost(random)));
                }
                (3, _, Some(&(from, to)), _) => {
                    return Edit::Block([from, to][random.usize(..2)], random.bool());
                }
                (4, ..) => {
                    let (from, to) = self.link_ends(random);
                    return Edit::Link(from, to, Some(self.link_cost(random)));
                }
                _ => {}
            }
        }
        let is_even = self.costs.iter().all(|&cost| cost == self.costs[0]);
        match random.u8(..if is_even { 40 } else { 3 }) {
            0 if random.bool() => Edit::Cost(self.point(random), self.cost(self.point(random))),
            0 => Edit::Cost(self.point(random), random_cost(random)),
            _ => Edit::Block(self.point(random), random.bool()),
        }
    }
}

/// Any cost that a cell may have, with every scale as likely as every other.
pub fn any_cost(random: &mut fastrand::Rng) -> f64 {
    let digits = if random.bool() { 1.0 } else { 1.0 + 9.0 * random.f64() };
    (digits * 10_f64.powi(random.i32(-12..=15))).clamp(*Grid::COSTS.start(), *Grid::COSTS.end())
}

/// Costs so far apart that sums of the two are not exact.
pub const STARK: [[f64; 2]; 10] = [
    [0.1, 1e4],
    [1.0, 1e4],
    [0.1, 1e6],
    [1.0, 1e7],
    [0.3, 7e9],
    [1e-4, 1e8],
    [1e-12, 1.0],
    [1.0, 1e15],
    [0.1, 1e15],
    [1e-12, 1e15],
];

fn stark_pair(random: &mut fastrand::Rng) -> [f64; 2] {
    let (a, b) = (any_cost(random), any_cost(random));
    if random.u8(..4) == 0 { [a.min(b), a.max(b)] } else { STARK[random.usize(..STARK.len())] }
}

fn random_cost(random: &mut fastrand::Rng) -> f64 {
    match random.u8(..100) {
        0 => [1e-12, 1e-4, 1e6, 1e15][random.usize(..4)],
        1 => any_cost(random),
        _ => [0.1, 0.5, 1.0, 1.0, 2.0, 3.0][random.usize(..6)],
    }
}

/// A random world, and a generator for whatever else the test needs. Half have barriers or links.
pub fn worlds(longest_side: i32) -> impl Strategy<Value = (World, fastrand::Rng)> {
    plain_worlds(longest_side).prop_map(|(mut world, mut random)| {
        if random.bool() {
            world.add_rules(&mut random);
        }
        (world, random)
    })
}

/// As [`worlds`], with no barriers or links.
pub fn plain_worlds(longest_side: i32) -> impl Strategy<Value = (World, fastrand::Rng)> {
    (1..=longest_side, any::<u64>().no_shrink()).prop_map(|(side, seed)| {
        let mut random = fastrand::Rng::with_seed(seed);
        (World::random(&mut random, side.max(3)), random)
    })
}
