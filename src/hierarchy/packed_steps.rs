//! Paths stored as a byte for each straight part.

use alloc::vec::Vec;
use core::mem::replace;

use crate::Point;
use crate::grid::Direction;

/// Some steps in one direction: the direction in the low bits, and their number above it.
#[derive(Clone, Copy, PartialEq)]
pub struct PackedSteps(u8);

const DIRECTION_BITS: u32 = 3;

// `Direction::nth` takes its argument modulo the number of directions, which drops the count.
const _: () = assert!(Direction::ALL.len() == 1 << DIRECTION_BITS);

impl PackedSteps {
    /// No steps, which marks the end of a path.
    const END: Self = Self(0);
    const MAX_COUNT: u8 = u8::MAX >> DIRECTION_BITS;

    fn new(direction: Direction, count: u8) -> Self {
        debug_assert!((1..=Self::MAX_COUNT).contains(&count));
        Self(count << DIRECTION_BITS | direction.index() as u8)
    }

    fn direction(self) -> Direction {
        Direction::nth(self.0.into())
    }

    fn count(self) -> u8 {
        self.0 >> DIRECTION_BITS
    }
}

/// Appends a path to `packed`, and marks its end.
#[inline]
pub fn pack(steps: impl Iterator<Item = Direction>, packed: &mut Vec<PackedSteps>) {
    let mut last = PackedSteps::END;
    for direction in steps {
        if last != PackedSteps::END
            && (last.direction() != direction || last.count() == PackedSteps::MAX_COUNT)
        {
            packed.push(replace(&mut last, PackedSteps::END));
        }
        last = PackedSteps::new(direction, last.count() + 1);
    }
    packed.extend([last, PackedSteps::END]);
}

/// Appends `point`, and then the cells through which the first path in `packed` leads from it.
#[inline]
pub fn unpack(packed: &[PackedSteps], mut point: Point, cells: &mut Vec<Point>) {
    cells.push(point);
    for steps in packed.iter().take_while(|&&steps| steps != PackedSteps::END) {
        cells.extend((0..steps.count()).map(|_| {
            point = steps.direction().step(point);
            point
        }));
    }
}
