//! Steering by a flow field, at any angle.
//!
//! Each cell has an *anchor*: a far cell on its path that is in plain sight. A walker heads for that
//! if the next stride is safe, and otherwise for the next cell of the path. A stride is safe if every
//! cell that it can end in is nearer the goal. So no cell is left twice, and the walker arrives.

use alloc::vec::Vec;

use super::polyline::{cell_at, centre, gap, heading};
use super::shorten::short_cut;
use crate::grid::{Direction, Directions, LENGTHS};
use crate::plane::Position;
use crate::search::Anchors;
use crate::{FlowField, Graph, Grid, Point, SearchError};

/// The longest stride that a walker may take between two questions, in cells.
const STRIDE: f64 = 0.25;

/// Distances in cells that differ by less than this are taken to be equal. It is far above the
/// rounding of a position, and far below a stride.
const TOLERANCE: f64 = 1e-9;

/// The search for an anchor stops when it is within one part in this many of the farthest. Each
/// further try would read the whole line again, and hardly change the direction.
const ANCHOR_PRECISION: usize = 8;

/// To pass between two cells that it must not enter, a walker makes for their shared corner. It does
/// so only while it is at most this many times as far from it along one axis as along the other.
const STEEPEST_APPROACH: f64 = 2.0;

impl FlowField {
    /// Which way to walk from any `position`, as a unit vector, or `None` in a goal's cell.
    ///
    /// A walker who asks again after at most a quarter of a cell always arrives. It enters no wall,
    /// crosses no barrier and keeps off dear ground as the field's paths do. On open ground each
    /// walker heads straight for the goal, so a crowd keeps its spread.
    ///
    /// Where [`next`](Self::next) is by a [link](Grid::takes_link), this leads to the middle of the
    /// cell, and it is for you to take the walker through.
    ///
    /// The first question from each cell looks along its path, and the answer is kept until the
    /// grid changes. A field that is never asked does no such work.
    ///
    /// ```
    /// let grid = starpath::Grid::new(9, 9)?;
    /// let flow = starpath::FlowField::new(&grid, [(4, 3)], None)?;
    /// assert_eq!(flow.direction(&grid, [0.5, 0.5])?, Some([0.8, 0.6]));
    /// assert_eq!(flow.direction(&grid, [4.9, 3.1])?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SearchError::BadPosition`] for a position that is NaN or off the grid. Otherwise those that
    /// [`next`](Self::next) gives for its cell.
    #[doc(alias("steer", "velocity", "crowd"))]
    #[inline]
    pub fn direction(
        &self,
        grid: &Grid,
        position: [f64; 2],
    ) -> Result<Option<[f64; 2]>, SearchError> {
        let cell = cell_at(grid, position).ok_or(SearchError::BadPosition { position })?;
        let Some(next) = self.next(grid, &cell)? else { return Ok(None) };
        let walker = Walker { field: self, grid, position, cell, next };
        if grid.takes_link(cell, next) {
            return Ok(Some(walker.to_middle()));
        }
        let anchor = self.anchors.with(|anchors| walker.anchor(anchors));
        let mut headings = [anchor, next].into_iter().map(|to| heading(position, centre(to)));
        let heading =
            headings.find(|&heading| walker.is_safe(heading)).unwrap_or_else(|| walker.to_next());
        Ok(Some(if walker.would_slip_off_corner(heading) { walker.to_middle() } else { heading }))
    }
}

/// A walker whose path goes on by a step.
struct Walker<'a> {
    field: &'a FlowField,
    grid: &'a Grid,
    position: Position,
    cell: Point,
    next: Point,
}

impl Walker<'_> {
    #[inline]
    fn anchor(&self, anchors: &mut Anchors) -> Point {
        let shape = &self.grid.shape;
        let find = || shape.cell(self.find_anchor());
        shape.point(anchors.get_or_insert_with(self.grid.version(), shape.cell(self.cell), find))
    }

    /// A galloping search along the path, for the farthest cell that a line reaches at no greater cost.
    #[inline]
    fn find_anchor(&self) -> Point {
        let Self { field, grid, cell, .. } = *self;
        let ground = |point| grid.cell_cost(grid.shape.cell(point));
        let step = |&(from, cost): &(Point, f64)| {
            let to = field.next(grid, &from).ok()?.filter(|&to| !grid.takes_link(from, to))?;
            let length = Direction::between(from, to)?.pick(&LENGTHS);
            Some((to, cost + length * ground(from).midpoint(ground(to))))
        };
        let (mut onwards, mut path) = (core::iter::successors(Some((cell, 0.0)), step), Vec::new());
        let (mut seen, mut hidden) = (1, usize::MAX);
        while hidden - seen > 1 + seen / ANCHOR_PRECISION {
            let wanted = (2 * seen).min(seen.midpoint(hidden));
            path.extend(onwards.by_ref().take((wanted + 1).saturating_sub(path.len())));
            let tried = wanted.min(path.len() - 1);
            match path[tried] {
                _ if tried == seen => break,
                (end, cost) if short_cut(grid, cell, end, cost).is_some() => seen = tried,
                _ => hidden = tried,
            }
        }
        path[seen].0
    }

    /// Whether the walker stands on the very corner of its cell, by a wall or other ground, and would
    /// leave it sideways. An equal stride back might end there again, and rounding would then decide
    /// in which of four cells.
    #[inline]
    fn would_slip_off_corner(&self, heading: [f64; 2]) -> bool {
        let (cell, middle) = (self.grid.shape.cell(self.cell), centre(self.cell));
        let corner = self.corner_towards([0, 1].map(|axis| self.position[axis] - middle[axis]));
        (0..2).all(|axis| (self.position[axis] - corner[axis]).abs() < TOLERANCE)
            && (self.grid.exits(cell) != Directions::ALL || self.grid.is_border(cell))
            && corner != self.corner_towards(heading)
    }

    /// Whether a stride that leaves the cell on this heading can end only in cells that may be entered.
    #[inline]
    fn is_safe(&self, heading: [f64; 2]) -> bool {
        let [across, down, _] = Direction::towards(heading.map(|part| part.signum() as i32).into());
        let corner = self.corner_towards(heading);
        let [to_column, to_row] = [0, 1].map(|axis| match heading[axis] {
            0.0 => f64::INFINITY,
            part => (corner[axis] - self.position[axis]) / part,
        });
        let (first, second) = if to_column < to_row { (across, down) } else { (down, across) };
        let may_turn = |first: Direction, second| self.may_step(first.step(self.cell), second);
        let apart = (to_column - to_row).abs();
        self.may_step(self.cell, first)
            && (apart > STRIDE + TOLERANCE || may_turn(first, second))
            && (apart > TOLERANCE || (self.may_step(self.cell, second) && may_turn(second, first)))
    }

    /// Whether a straight step is legal, and ends nearer the goal than the walker is, on ground that
    /// is no dearer than the next cell's.
    #[inline]
    fn may_step(&self, from: Point, direction: Direction) -> bool {
        let (Self { field, grid, cell, next, .. }, to) = (self, direction.step(from));
        let is_nearer = || {
            field
                .cost(grid, &to)
                .ok()
                .flatten()
                .zip(field.cost(grid, cell).ok().flatten())
                .is_some_and(|(there, here)| there < here)
        };
        let is_cheap = || grid.cost_at(to) <= grid.cost_at(*next);
        grid.exits(grid.shape.cell(from)).has(direction)
            && (to == *next || (is_cheap() && is_nearer()))
    }

    /// The way to the next cell, if that is diagonal and going straight to its middle is not safe.
    #[inline]
    fn to_next(&self) -> [f64; 2] {
        let offset = (self.next.0 - self.cell.0, self.next.1 - self.cell.1);
        let [across, down, _] = Direction::towards(offset);
        let sides = [across, down].into_iter().filter(|&side| self.may_step(self.cell, side));
        let distance = |&middle: &Position| gap(self.position, middle).to_bits();
        if let Some(middle) = sides.map(|side| centre(side.step(self.cell))).min_by_key(distance) {
            return heading(self.position, middle);
        }
        let diagonal = heading(centre(self.cell), centre(self.next));
        let corner = self.corner_towards(diagonal);
        let [dx, dy] = [0, 1].map(|axis| (corner[axis] - self.position[axis]).abs());
        match (dx.min(dy), dx.max(dy)) {
            (_, ..TOLERANCE) => diagonal,
            (less, more) if more <= less * STEEPEST_APPROACH => heading(self.position, corner),
            _ => self.to_middle(),
        }
    }

    /// A stride this way stays in the cell.
    fn to_middle(&self) -> [f64; 2] {
        let middle = centre(self.cell);
        if gap(self.position, middle) < TOLERANCE {
            [1.0, 0.0]
        } else {
            heading(self.position, middle)
        }
    }

    fn corner_towards(&self, heading: [f64; 2]) -> Position {
        let middle = centre(self.cell);
        [0, 1].map(|axis| middle[axis] + heading[axis].signum() / 2.0)
    }
}
