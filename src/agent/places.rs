//! Where an agent fits, and what it pays there, for one rectangle of a grid.
//!
//! A *place* is a cell, taken as the agent's position. Distances are measured on a lattice of half
//! cells, which has a point at each cell's centre, corners and midsides. The nearest point of a wall
//! or a fence to any centre is one of those, so the transform that `inflate` uses is exact here too.

use alloc::vec;
use alloc::vec::Vec;

use num_traits::Float;

use super::profile::{Agent, Footprint};
use crate::cost::greater;
use crate::grid::Direction;
use crate::grid::geometry::{NO_WALL, clear_of_walls, squared_distances_to_walls};
use crate::lattice::Bits;
use crate::plane::Rect;
use crate::smooth::Falloff;
use crate::{Grid, Point, SearchError};

/// The cost of a place where the agent does not fit.
const BLOCKED: f64 = f64::INFINITY;

/// A cost for each place of a rectangle.
pub struct Places {
    rect: Rect,
    costs: Vec<f64>,
}

impl Places {
    /// Works out the places of `wanted`. Those around it are worked out too, but may be wrong.
    #[inline]
    pub fn of(grid: &Grid, agent: &Agent, wanted: Rect) -> Result<Self, SearchError> {
        let rect = wanted.grown(agent.reach()).within(grid.shape.bounds());
        let mut places = Self::for_a_point(grid, agent, rect)?;
        let fences = fences_in(grid, rect);
        match agent.footprint {
            Footprint::Square(side) => {
                places.widen_to_square(side, &fences);
                if let Some(falloff) = agent.falloff {
                    // A larger square meets a fence as the places that straddle it.
                    let ground = places.half_cells(if side == 1 { &fences } else { &[] });
                    places.add_falloff(&ground, 0.5, falloff);
                }
                places.block_overhangs(side, grid);
            }
            Footprint::Disc(radius) => {
                let ground = places.half_cells(&fences);
                let clear = clear_of_walls(&ground, Footprint::half_cells_within(radius));
                places.update(|centre, cost| if clear.get(centre) { cost } else { BLOCKED });
                agent
                    .falloff
                    .into_iter()
                    .for_each(|falloff| places.add_falloff(&ground, radius, falloff));
            }
        }
        if agent.overhangs_unexplored {
            rect.points()
                .filter(|&place| !grid.is_free(place))
                .for_each(|place| places.block(place));
        }
        Ok(places)
    }

    /// The cost of a place, unless the agent does not fit there.
    #[inline]
    pub fn cost(&self, point: Point) -> Option<f64> {
        Some(self.costs[self.index(point)]).filter(|&cost| cost != BLOCKED)
    }

    #[inline]
    fn index(&self, (x, y): Point) -> usize {
        ((y - self.rect.first.1) * self.rect.width() + x - self.rect.first.0) as usize
    }

    /// The ground as the agent's rule has it.
    #[inline]
    fn for_a_point(grid: &Grid, agent: &Agent, rect: Rect) -> Result<Self, SearchError> {
        let mut costs = Vec::with_capacity(rect.area());
        rect.points().try_for_each(|point| {
            let overhung =
                || (agent.overhangs_unexplored && grid.is_unexplored(point)).then_some(1.0);
            let cost =
                grid.cost_at(point).or_else(overhung).and_then(|cost| agent.cost(point, cost));
            if let Some(cost) = cost.filter(|cost| !Grid::COSTS.contains(cost)) {
                return Err(SearchError::BadViewCost { point, cost, floor: *Grid::COSTS.start() });
            }
            costs.push(cost.unwrap_or(BLOCKED));
            Ok(())
        })?;
        Ok(Self { rect, costs })
    }

    /// Gives each place the greatest cost under a square, and blocks those that straddle a fence.
    #[inline]
    fn widen_to_square(&mut self, side: i32, fences: &[Fence]) {
        let width = self.rect.width() as usize;
        self.costs.chunks_exact_mut(width).for_each(|row| sliding_maximum(row, side, 1));
        sliding_maximum(&mut self.costs, side, width);
        for &Fence { before, after } in fences.iter().filter(|_| side > 1) {
            let straddling = Rect { first: Rect::of(after).grown(side - 1).first, last: before };
            straddling.within(self.rect).points().for_each(|place| self.block(place));
        }
    }

    /// Blocks the places from which a square would reach past the grid's right or lower edge.
    #[inline]
    fn block_overhangs(&mut self, side: i32, grid: &Grid) {
        let overhangs = |&(x, y): &Point| x + side > grid.width() || y + side > grid.height();
        self.rect.points().filter(overhangs).for_each(|place| self.block(place));
    }

    fn block(&mut self, place: Point) {
        let index = self.index(place);
        self.costs[index] = BLOCKED;
    }

    /// The lattice of half cells, with a bit set at each point that touches no wall or fence.
    #[inline]
    fn half_cells(&self, fences: &[Fence]) -> Bits {
        let (width, height) = (self.rect.width(), self.rect.height());
        let mut ground = Bits::full(2 * width + 1, 2 * height + 1);
        let mut is_open = vec![0; (ground.width() as usize).next_multiple_of(64)];
        for (y, row) in (0..).zip(self.costs.chunks_exact(width as usize)) {
            let mut is_last_free = true;
            for ([side, centre], &cost) in is_open.as_chunks_mut().0.iter_mut().zip(row) {
                let is_free = cost != BLOCKED;
                (*side, *centre) = (u8::from(is_last_free & is_free), u8::from(is_free));
                is_last_free = is_free;
            }
            is_open[2 * row.len()] = u8::from(is_last_free);
            (2 * y..=2 * y + 2).for_each(|y| ground.keep_in_row(y, &is_open));
        }
        let (left, top) = self.rect.first;
        for &Fence { before, after } in fences {
            // The top left corner of the second cell, to the bottom right corner of the first.
            let first = (2 * (after.0 - left), 2 * (after.1 - top));
            let last = (2 * (before.0 - left + 1), 2 * (before.1 - top + 1));
            Rect { first, last }.points().for_each(|point| ground.set(point, false));
        }
        ground
    }

    /// Replaces each cost, given the point of the lattice of half cells at its place's centre.
    #[inline]
    fn update(&mut self, new_cost: impl Fn(Point, f64) -> f64) {
        for (y, row) in (0..).zip(self.costs.chunks_exact_mut(self.rect.width() as usize)) {
            for (x, cost) in (0..).zip(row) {
                *cost = new_cost((2 * x + 1, 2 * y + 1), *cost);
            }
        }
    }

    #[inline]
    fn add_falloff(&mut self, ground: &Bits, radius: f64, falloff: Falloff) {
        let squares = squared_distances_to_walls(ground);
        self.update(|(x, y), cost| {
            match squares[y as usize * ground.width() as usize + x as usize] {
                square if square == NO_WALL || cost == BLOCKED => cost,
                square => {
                    let beyond = Float::sqrt(square as f64) / 2.0 - radius;
                    (cost * falloff.factor(beyond)).min(*Grid::COSTS.end())
                }
            }
        });
    }
}

/// Replaces each value by the greatest of `count` values that begin with it and lie `stride` apart.
///
/// Each pass doubles the number that a value stands for, or nearly.
fn sliding_maximum(values: &mut [f64], count: i32, stride: usize) {
    let mut covered = 1;
    while covered < count {
        let shift = covered.min(count - covered);
        let offset = shift as usize * stride;
        for index in 0..values.len().saturating_sub(offset) {
            values[index] = greater(values[index + offset], values[index]);
        }
        covered += shift;
    }
}

/// A barrier each way between two cells, of which `after` lies to the right or below.
#[derive(Clone, Copy)]
struct Fence {
    before: Point,
    after: Point,
}

#[inline]
fn fences_in(grid: &Grid, rect: Rect) -> Vec<Fence> {
    let barriers =
        grid.barriers_in(rect).filter(|&(_, to)| matches!(to, Direction::East | Direction::South));
    let sides = barriers.map(|(before, to)| Fence { before, after: to.step(before) });
    sides
        .filter(|side| rect.contains(side.after) && grid.has_barrier(side.after, side.before))
        .collect()
}
