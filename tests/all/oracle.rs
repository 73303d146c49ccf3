//! A naive model of a grid and a naive Dijkstra, which share no code with the crate.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::SQRT_2;

use starpath::{Grid, Moves, Path, Point, SearchError};

pub const RULES: [Moves; 4] =
    [Moves::Four, Moves::Eight, Moves::EightCutCorners, Moves::EightSqueeze];

pub type Found = Result<Path<Point, f64>, SearchError>;

/// How far a cost on a grid may be from the true one, as a share of it.
pub const GRID_ROUNDING: f64 = 2e-9;

pub fn close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= GRID_ROUNDING * a.min(b)
}

/// Whether a path states the bound that the manual promises of its engine, and keeps it. An engine
/// that promises nothing may call a path a shortest one, and is then held to that.
pub fn keeps(promise: f64, stated: f64, (cost, optimum): (f64, f64), rounding: f64) -> bool {
    let is_stated = stated == promise || (promise == f64::INFINITY && stated == 1.0);
    is_stated && (stated == f64::INFINITY || cost <= stated * optimum * (1.0 + rounding))
}

#[track_caller]
pub fn assert_close(a: f64, b: f64) {
    assert!(close(a, b), "{a} is not {b}");
}

/// The least cost from the nearest of `sources` to each node that can be reached.
pub fn distances<N: Ord + Copy>(
    sources: &[N],
    edges: impl Fn(N) -> Vec<(N, f64)>,
) -> BTreeMap<N, f64> {
    let mut settled = BTreeMap::new();
    // The bits of a float that is not negative sort as the float does.
    let mut waiting: BTreeSet<(u64, N)> = sources.iter().map(|&node| (0, node)).collect();
    while let Some((bits, node)) = waiting.pop_first() {
        if settled.contains_key(&node) {
            continue;
        }
        let cost = f64::from_bits(bits);
        settled.insert(node, cost);
        waiting.extend(edges(node).into_iter().map(|(next, step)| ((cost + step).to_bits(), next)));
    }
    settled
}

#[derive(Clone, Copy, Debug)]
pub enum Edit {
    Block(Point, bool),
    Cost(Point, f64),
    Barrier(Point, Point, bool),
    Link(Point, Point, Option<f64>),
}

#[derive(Clone, Debug)]
pub struct World {
    pub width: i32,
    pub height: i32,
    pub moves: Moves,
    pub walls: Vec<bool>,
    pub costs: Vec<f64>,
    pub barriers: BTreeSet<(Point, Point)>,
    pub links: BTreeMap<(Point, Point), f64>,
    /// Whether every step is turned round.
    pub is_reversed: bool,
}

impl World {
    pub fn of(grid: &Grid) -> Self {
        let (width, height) = (grid.width(), grid.height());
        let cells = (0..height).flat_map(|y| (0..width).map(move |x| grid.cost_at((x, y))));
        let (walls, costs) = cells.map(|cost| (cost.is_none(), cost.unwrap_or(1.0))).unzip();
        let barriers = grid.barriers().collect();
        let links = grid.links().map(|(from, to, cost)| ((from, to), cost)).collect();
        Self {
            width,
            height,
            moves: grid.moves(),
            walls,
            costs,
            barriers,
            links,
            is_reversed: false,
        }
    }

    pub fn reversed(&self) -> Self {
        Self { is_reversed: !self.is_reversed, ..self.clone() }
    }

    /// The cost of the cheapest free cell.
    pub fn cheapest(&self) -> f64 {
        let free = self.points().filter(|&point| self.is_free(point));
        free.map(|point| self.cost(point)).fold(*Grid::COSTS.end(), f64::min)
    }

    /// The least that any way costs for each cell of octile distance that it covers.
    pub fn cheapest_rate(&self) -> f64 {
        let length = |a: Point, b: Point| f64::from((a.0 - b.0).abs() + (a.1 - b.1).abs());
        let rates = self.links.iter().map(|(&(from, to), cost)| cost / length(from, to));
        rates.fold(self.cheapest(), f64::min)
    }

    pub fn grid(&self) -> Grid {
        let grid = Grid::from_fn(self.width, self.height, |point| !self.is_free(point)).unwrap();
        let mut grid = grid.with_costs(|point| self.cost(point)).unwrap();
        self.barriers.iter().for_each(|&(from, to)| grid.set_barrier(from, to, true).unwrap());
        self.links
            .iter()
            .for_each(|(&(from, to), &cost)| grid.set_link(from, to, Some(cost)).unwrap());
        grid.with_moves(self.moves)
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    pub fn contains(&self, (x, y): Point) -> bool {
        (0..self.width).contains(&x) && (0..self.height).contains(&y)
    }

    pub fn is_free(&self, (x, y): Point) -> bool {
        x >= 0
            && y >= 0
            && x < self.width
            && y < self.height
            && !self.walls[(y * self.width + x) as usize]
    }

    pub fn cost(&self, (x, y): Point) -> f64 {
        self.costs[(y * self.width + x) as usize]
    }

    /// Makes the same edit to the model and to a grid.
    pub fn apply(&mut self, grid: &mut Grid, edit: Edit) {
        match edit {
            Edit::Block((x, y), blocked) => {
                self.walls[(y * self.width + x) as usize] = blocked;
                grid.set_blocked((x, y), blocked).unwrap();
            }
            Edit::Cost((x, y), cost) => {
                self.costs[(y * self.width + x) as usize] = cost;
                grid.set_cost((x, y), cost).unwrap();
            }
            Edit::Barrier(from, to, is_barred) => {
                self.barriers.remove(&(from, to));
                self.barriers.extend(is_barred.then_some((from, to)));
                grid.set_barrier(from, to, is_barred).unwrap();
            }
            Edit::Link(from, to, cost) => {
                self.links.remove(&(from, to));
                self.links.extend(cost.map(|cost| ((from, to), cost)));
                grid.set_link(from, to, cost).unwrap();
            }
        }
    }

    /// The cost of the cheaper of a single step and a link, if either is legal.
    pub fn step(&self, from: Point, to: Point) -> Option<f64> {
        let (from, to) = if self.is_reversed { (to, from) } else { (from, to) };
        let link = self.links.get(&(from, to)).filter(|_| self.is_free(from) && self.is_free(to));
        self.on_foot(from, to).into_iter().chain(link.copied()).reduce(f64::min)
    }

    /// The cost of a single step, if it is legal.
    pub fn on_foot(&self, from: Point, to: Point) -> Option<f64> {
        let (dx, dy) = ((to.0 - from.0).abs(), (to.1 - from.1).abs());
        if !self.is_free(from) || !self.is_free(to) || dx.max(dy) != 1 {
            return None;
        }
        let allows = |from, to| !self.barriers.contains(&(from, to));
        if dx + dy == 1 {
            return allows(from, to).then(|| self.cost(to));
        }
        let sides = [(from.0, to.1), (to.0, from.1)].into_iter();
        let open = sides.filter(|&side| allows(from, side) && allows(side, to));
        let clear = open.clone().filter(|&side| self.is_free(side)).count();
        let is_legal = match self.moves {
            Moves::Four => false,
            Moves::Eight => clear == 2,
            Moves::EightCutCorners => clear >= 1,
            Moves::EightSqueeze => open.count() >= 1,
        };
        is_legal.then(|| SQRT_2 * self.cost(to))
    }

    /// What `step` says of each neighbour of a point, and of each cell that a link joins to it.
    pub fn steps(&self, (x, y): Point, step: impl Fn(Point) -> Option<f64>) -> Vec<(Point, f64)> {
        let around = (y - 1..=y + 1).flat_map(|y| (x - 1..=x + 1).map(move |x| (x, y)));
        let linked = self.links.keys().filter(|ends| ends.0 == (x, y) || ends.1 == (x, y));
        let others = around.chain(linked.flat_map(|&(from, to)| [from, to]));
        others.filter_map(|other| Some((other, step(other)?))).collect()
    }

    pub fn distances_from(&self, sources: &[Point]) -> BTreeMap<Point, f64> {
        distances(sources, |from| self.steps(from, |to| self.step(from, to)))
    }

    pub fn distances_to(&self, goals: &[Point]) -> BTreeMap<Point, f64> {
        distances(goals, |to| self.steps(to, |from| self.step(from, to)))
    }

    pub fn optimum(&self, start: Point, goal: Point) -> Option<f64> {
        self.distances_from(&[start]).get(&goal).copied()
    }

    /// Checks that every step is legal, and that the stated cost is the true one.
    #[track_caller]
    pub fn check_walk(&self, path: &Path<Point, f64>) {
        let steps = path.nodes().windows(2).map(|pair| self.step(pair[0], pair[1]));
        let total = steps.sum::<Option<f64>>().unwrap_or_else(|| panic!("illegal step: {path:?}"));
        assert_close(path.cost(), total);
    }

    /// Checks the result of an engine that promises a shortest path.
    #[track_caller]
    pub fn check(&self, engine: &str, found: &Found, ends: (Point, Point), optimum: Option<f64>) {
        self.check_within((engine, 1.0), found, ends, optimum);
    }

    /// Checks a result in full against the true `optimum`: errors, ends, steps, cost and bound.
    #[track_caller]
    pub fn check_within(
        &self,
        (engine, promise): (&str, f64),
        found: &Found,
        (start, goal): (Point, Point),
        optimum: Option<f64>,
    ) {
        let context = || format!("{engine} from {start:?} to {goal:?}: {found:?}\n{self}");
        if let Some(wall) = [start, goal].into_iter().find(|&end| !self.is_free(end)) {
            let is_named =
                matches!(found, Err(SearchError::Blocked { point, .. }) if *point == wall);
            return assert!(is_named, "{}", context());
        }
        let (Ok(path), Some(optimum)) = (found, optimum) else {
            let agree = optimum.is_none() && matches!(found, Err(SearchError::NoPath { .. }));
            return assert!(agree, "expected {optimum:?} of {}", context());
        };
        assert_eq!((path.nodes()[0], path.nodes().last()), (start, Some(&goal)), "{}", context());
        self.check_walk(path);
        let is_within = keeps(promise, path.bound(), (path.cost(), optimum), GRID_ROUNDING);
        assert!(is_within && !path.is_partial(), "expected {optimum} of {}", context());
    }
}

/// The map, with a letter for each cost. The grid's own text has room for digits alone.
impl std::fmt::Display for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut costs = self.costs.clone();
        costs.sort_by(f64::total_cmp);
        costs.dedup();
        costs.truncate(26);
        writeln!(f, "{:?}; from `a` on, cells cost {costs:?}", self.moves)?;
        for point in self.points() {
            let letter = ('a'..='z').zip(&costs).find(|pair| *pair.1 == self.cost(point));
            let mark = if self.is_free(point) { letter.map_or('?', |pair| pair.0) } else { '#' };
            write!(f, "{mark}{}", if point.0 + 1 == self.width { "\n" } else { "" })?;
        }
        write!(f, "barriers {:?}\nlinks {:?}", self.barriers, self.links)
    }
}
