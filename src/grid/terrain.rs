//! A cost for each cell.

use alloc::vec;
use alloc::vec::Vec;

use super::{Direction, Directions, Shape};
use crate::lattice::{Bits, CostRange, RangeTree};

/// The costs of a grid's cells, with what searches need to know about them.
#[derive(Clone)]
pub struct Terrain {
    pub costs: Vec<f64>,
    /// For each cell, the directions in which the neighbour's cost differs.
    pub borders: Vec<Directions>,
    ranges: RangeTree,
}

fn range_of(costs: &[f64], shape: &Shape, free: &Bits) -> impl Fn(usize) -> CostRange {
    |cell| if free.get(shape.point(cell)) { CostRange::of(costs[cell]) } else { CostRange::EMPTY }
}

impl Terrain {
    pub fn new(costs: Vec<f64>, shape: &Shape, free: &Bits) -> Self {
        let (mut borders, width) = (vec![Directions::NONE; shape.cells()], shape.width as usize);
        for direction in Direction::ALL {
            // A whole row at a time against the row that it is shifted onto, which vectorises.
            let (dx, dy) = direction.offset();
            let (first, count) = (i32::from(dx < 0), width - dx.unsigned_abs() as usize);
            let has_other_row = |y: &i32| count > 0 && (0..shape.height).contains(&(y + dy));
            for y in (0..shape.height).filter(has_other_row) {
                let (here, there) = (shape.cell((first, y)), shape.cell((first + dx, y + dy)));
                let pairs = costs[here..][..count].iter().zip(&costs[there..][..count]);
                for (border, (a, b)) in borders[here..].iter_mut().zip(pairs) {
                    *border |= Directions::only_if(direction, a != b);
                }
            }
        }
        let ranges = RangeTree::new(shape.cells(), range_of(&costs, shape, free));
        Self { costs, borders, ranges }
    }

    /// The same costs among other walls.
    #[inline]
    pub fn among(&self, shape: &Shape, free: &Bits) -> Self {
        let ranges = RangeTree::new(shape.cells(), range_of(&self.costs, shape, free));
        Self { costs: self.costs.clone(), borders: self.borders.clone(), ranges }
    }

    /// The range of the free cells' costs.
    #[inline]
    pub fn range(&self) -> CostRange {
        self.ranges.range()
    }

    #[inline]
    pub fn set(&mut self, cell: usize, cost: f64, shape: &Shape, free: &Bits) {
        self.costs[cell] = cost;
        for direction in Direction::ALL {
            let Some(other) = shape.checked_cell(direction.step(shape.point(cell))) else {
                continue;
            };
            let differs = self.costs[other] != cost;
            for (cell, direction) in [(cell, direction), (other, direction.opposite())] {
                self.borders[cell] &= !Directions::of(direction);
                self.borders[cell] |= Directions::only_if(direction, differs);
            }
        }
        self.refresh_range(cell, shape, free);
    }

    /// Catches up with a cell that has changed in cost, or between wall and free.
    #[inline]
    pub fn refresh_range(&mut self, cell: usize, shape: &Shape, free: &Bits) {
        self.ranges.refresh(cell, range_of(&self.costs, shape, free));
    }
}
