//! The game's state, and one frame of it.

use std::collections::VecDeque;
use std::error::Error;

use starpath::{AgentGrid, FlowField, Footprint, Grid, Hierarchy, Point, Route, SearchError};

const UNITS: usize = 500;
const SIZES: [i32; 3] = [1, 2, 3];
const EDITS_PER_FRAME: usize = 2;
const ORDERS_PER_FRAME: usize = 30;
const FRAMES_PER_GROUP_ORDER: usize = 20;
const GROUP_SIZE: usize = 40;

/// The work that a frame may do, in expansions.
const BUDGET: usize = 300_000;

/// What choosing one route is charged. It is about what a long one takes on a map of 512².
const ROUTE_WORK: usize = 8_000;

/// What all units of one size share.
struct Class {
    agent: AgentGrid,
    hierarchy: Hierarchy,
    /// The way to the goal of this size's latest group order.
    group: Option<FlowField>,
}

enum Task {
    Idle,
    /// It is in the queue for a route to this goal.
    Waiting(Point),
    Walking {
        goal: Point,
        route: Route,
        leg: VecDeque<Point>,
    },
    WithGroup,
}

struct Unit {
    class: usize,
    position: Point,
    task: Task,
}

pub struct Game {
    grid: Grid,
    classes: Vec<Class>,
    units: Vec<Unit>,
    waiting: VecDeque<usize>,
    frame: usize,
    random: fastrand::Rng,
    /// The class and the ends of each route that has been found.
    pub routes_found: Vec<(usize, Point, Point)>,
}

fn free_cell(grid: &Grid, random: &mut fastrand::Rng) -> Point {
    let mut cells =
        std::iter::repeat_with(|| (random.i32(0..grid.width()), random.i32(0..grid.height())));
    cells.find(|&cell| grid.is_free(cell)).expect("the cells never run out")
}

impl Game {
    /// Does everything that takes time in proportion to the map, as a loading screen would.
    pub fn new(grid: Grid) -> Result<Self, SearchError> {
        let (mut classes, mut units, mut random) =
            (Vec::new(), Vec::new(), fastrand::Rng::with_seed(1));
        for size in SIZES {
            let agent = AgentGrid::new(&grid, Footprint::Square(size))?;
            classes.push(Class {
                hierarchy: Hierarchy::new(agent.grid(&grid)?),
                agent,
                group: None,
            });
        }
        for class in (0..SIZES.len()).cycle().take(UNITS) {
            let position = free_cell(classes[class].agent.grid(&grid)?, &mut random);
            units.push(Unit { class, position, task: Task::Idle });
        }
        let (waiting, routes_found) = Default::default();
        Ok(Self { grid, classes, units, waiting, frame: 0, random, routes_found })
    }

    /// Says whether the budget ran out.
    pub fn play_frame(&mut self) -> Result<bool, Box<dyn Error>> {
        self.frame += 1;
        for _ in 0..EDITS_PER_FRAME {
            let cell =
                (self.random.i32(0..self.grid.width()), self.random.i32(0..self.grid.height()));
            match self.random.bool() {
                true => self.grid.set_blocked(cell, self.grid.is_free(cell))?,
                false => self.grid.set_cost(cell, [0.5, 1.0, 3.0][self.random.usize(..3)])?,
            }
        }
        for class in &mut self.classes {
            class.agent.update(&self.grid)?;
        }
        self.give_orders()?;
        let budget = self.catch_up(BUDGET)?;
        let is_busy = self.find_routes(budget)?;
        (0..UNITS).try_for_each(|unit| self.walk(unit))?;
        Ok(is_busy)
    }

    fn give_orders(&mut self) -> Result<(), SearchError> {
        for _ in 0..ORDERS_PER_FRAME {
            let unit = self.random.usize(..UNITS);
            let own = self.classes[self.units[unit].class].agent.grid(&self.grid)?;
            if !matches!(self.units[unit].task, Task::WithGroup) {
                let goal = free_cell(own, &mut self.random);
                self.ask_for_route(unit, goal);
            }
        }
        if self.frame % FRAMES_PER_GROUP_ORDER == 1 {
            let chosen = self.random.usize(..SIZES.len());
            let class = &mut self.classes[chosen];
            let own = class.agent.grid(&self.grid)?;
            class.group = Some(FlowField::begin(own, [free_cell(own, &mut self.random)], None)?);
            let members = self.units.iter_mut().filter(|unit| unit.class == chosen);
            members.take(GROUP_SIZE).for_each(|unit| unit.task = Task::WithGroup);
        }
        Ok(())
    }

    fn ask_for_route(&mut self, unit: usize, goal: Point) {
        let old = std::mem::replace(&mut self.units[unit].task, Task::Waiting(goal));
        if !matches!(old, Task::Waiting(_)) {
            self.waiting.push_back(unit);
        }
    }

    /// Repairs the hierarchies and the fields, and gives what is left of the budget.
    fn catch_up(&mut self, mut budget: usize) -> Result<usize, SearchError> {
        for Class { agent, hierarchy, .. } in &mut self.classes {
            budget = hierarchy.advance(agent.grid(&self.grid)?, budget).unwrap_or(0);
        }
        for Class { agent, group, .. } in &mut self.classes {
            let Some(field) = group else { continue };
            // Half is kept for single orders, which a new field would otherwise hold up.
            let share = budget / 2;
            match field.advance(agent.grid(&self.grid)?, share) {
                Ok(left) => budget -= share - left.unwrap_or(0),
                // Something has been built on its goal.
                Err(_) => *group = None,
            }
        }
        Ok(budget)
    }

    fn find_routes(&mut self, budget: usize) -> Result<bool, SearchError> {
        for _ in 0..budget / ROUTE_WORK {
            let Some(index) = self.waiting.pop_front() else { return Ok(false) };
            let Unit { class, position, task } = &mut self.units[index];
            let (&Task::Waiting(goal), Class { agent, hierarchy, .. }) =
                (&*task, &self.classes[*class])
            else {
                continue;
            };
            *task = match hierarchy.route(agent.grid(&self.grid)?, *position, goal) {
                Ok(route) => {
                    self.routes_found.push((*class, *position, goal));
                    Task::Walking { goal, route, leg: VecDeque::new() }
                }
                // It has been walled in, or its goal has been built on.
                Err(_) => Task::Idle,
            };
        }
        Ok(true)
    }

    fn walk(&mut self, index: usize) -> Result<(), SearchError> {
        let Unit { class, position, task } = &mut self.units[index];
        let Class { agent, group, .. } = &self.classes[*class];
        let own = agent.grid(&self.grid)?;
        match task {
            Task::Idle | Task::Waiting(_) => {}
            Task::WithGroup => match group.as_ref().map(|field| field.next(own, position)) {
                Some(Ok(Some(next))) => *position = next,
                // The field is still being built or repaired.
                Some(Err(SearchError::Stale)) => {}
                _ => *task = Task::Idle,
            },
            Task::Walking { goal, .. } if goal == position => *task = Task::Idle,
            Task::Walking { goal, route, leg } => {
                if leg.is_empty()
                    && let Ok(Some(cells)) = route.next_leg(own)
                {
                    leg.extend(&cells[1..]);
                }
                // A leg that has been handed over is the game's to check.
                match leg
                    .pop_front()
                    .filter(|next| starpath::Graph::cost(own, position, next).is_some())
                {
                    Some(next) => *position = next,
                    None => {
                        let goal = *goal;
                        self.ask_for_route(index, goal);
                    }
                }
            }
        }
        Ok(())
    }
}
