//! Many goals, by row and by column, so that a straight run can find the first on its way.

use alloc::vec::Vec;

use crate::grid::Direction;
use crate::plane::{Area, Point, Rect};

/// The goals along parallel lines: rows, or columns.
#[derive(Clone, Default)]
struct Lines {
    /// Each span of goals as its line, its first place on that line and its last, in order.
    spans: Vec<(i32, i32, i32)>,
    /// For each line from that of the first span, where its spans begin; then where they all end.
    offsets: Vec<u32>,
}

impl Lines {
    fn fill(&mut self, spans: impl Iterator<Item = (i32, i32, i32)>) {
        self.spans.clear();
        self.spans.extend(spans);
        self.spans.sort_unstable();
        self.offsets.clear();
        for (place, span) in (0..).zip(&self.spans) {
            self.offsets.resize((span.0 - self.spans[0].0) as usize + 1, place);
        }
        self.offsets.push(self.spans.len() as u32);
    }

    /// The number of steps from `place` to the nearest goal on a line, going up it or down.
    #[inline]
    fn steps_to_goal(&self, line: i32, place: i32, is_upwards: bool) -> Option<i32> {
        let number = usize::try_from(line - self.spans.first()?.0).ok()?;
        let spans = &self.spans
            [*self.offsets.get(number)? as usize..*self.offsets.get(number + 1)? as usize];
        let steps = match is_upwards {
            true => spans.get(spans.partition_point(|span| span.2 < place))?.1 - place,
            false => place - spans[..spans.partition_point(|span| span.1 <= place)].last()?.2,
        };
        Some(steps.max(0))
    }
}

#[derive(Clone, Default)]
pub struct GoalLines {
    /// A rectangle that holds all the goals.
    pub bounds: Rect,
    rows: Lines,
    columns: Lines,
}

impl GoalLines {
    #[inline]
    pub fn set_points(&mut self, goals: &[Point]) {
        self.bounds = Rect::around(goals);
        self.rows.fill(goals.iter().map(|&(x, y)| (y, x, x)));
        self.columns.fill(goals.iter().map(|&(x, y)| (x, y, y)));
    }

    /// The part of an area that lies on a grid of these `bounds`.
    #[inline]
    pub fn set_area(&mut self, area: &Area, bounds: Rect) {
        let span = |row: Rect| (row.first.1, row.first.0, row.last.0);
        self.bounds = area.bounds().within(bounds);
        self.rows.fill(area.rows(bounds).map(span));
        self.columns.fill(area.transposed().rows(bounds.transposed()).map(span));
    }

    /// The number of straight steps from a point to the first goal, which may be that point.
    #[inline]
    pub fn steps_to_goal(&self, (x, y): Point, direction: Direction) -> Option<i32> {
        match direction.offset() {
            (dx, 0) => self.rows.steps_to_goal(y, x, dx > 0),
            (_, dy) => self.columns.steps_to_goal(x, y, dy > 0),
        }
    }
}
