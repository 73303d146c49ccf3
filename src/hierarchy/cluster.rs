//! The shortest ways through one cluster.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::ops::Range;

use super::workspace::Workspace;
use crate::grid::Direction;
use crate::plane::Rect;
use crate::{Grid, Point};

/// One end of a crossing. The other end's number differs in the last bit.
#[derive(Clone)]
pub struct Door {
    pub number: u32,
    pub point: Point,
    /// The cost of stepping through to the other end.
    pub exit_cost: f64,
    /// Those of the cluster's passages that begin here.
    pub passages: Range<u32>,
}

/// A way from one door, across the cluster and through another.
#[derive(Clone, Copy)]
pub struct Passage {
    /// The door of the next cluster at which it ends.
    pub to: u32,
    /// Close enough to choose by. A path's true cost is summed from its steps.
    pub cost: f32,
    /// Where its runs begin.
    first_run: u32,
}

#[derive(Clone, Default)]
pub struct Cluster {
    pub doors: Box<[Door]>,
    passages: Box<[Passage]>,
    /// Each passage's steps, from its exit back: a byte for a direction and up to 31 steps in
    /// it, and then a zero.
    runs: Box<[u8]>,
}

impl Cluster {
    pub fn build(grid: &Grid, rect: Rect, mut doors: Vec<Door>, workspace: &mut Workspace) -> Self {
        let (mut passages, mut runs) = (Vec::new(), Vec::new());
        if !doors.is_empty() {
            workspace.window.cut(grid, rect);
        }
        for place in 0..doors.len() {
            let (entry, first) = (&doors[place], passages.len() as u32);
            let flood =
                workspace.flood::<false>(entry.point).expect("a grid's costs are all valid");
            for exit in doors.iter().filter(|exit| exit.number != entry.number) {
                let Some(cost) = flood.cost(exit.point) else { continue };
                let (to, cost) = (exit.number ^ 1, (cost + exit.exit_cost) as f32);
                passages.push(Passage { to, cost, first_run: runs.len() as u32 });
                let mut run = 0_u8;
                for back in flood.steps_back(exit.point).map(|back| back as u8) {
                    if run >= 8 && (run % 8 != back || run >= 31 * 8) {
                        runs.push(core::mem::take(&mut run));
                    }
                    run = (run | back) + 8;
                }
                runs.extend([run, 0]);
            }
            doors[place].passages = first..passages.len() as u32;
        }
        Self { doors: doors.into(), passages: passages.into(), runs: runs.into() }
    }

    #[inline]
    pub fn passages(&self, range: &Range<u32>) -> &[Passage] {
        &self.passages[range.start as usize..range.end as usize]
    }

    /// Appends the cells of a passage from its exit, which is `point`, back to its entry.
    pub fn unroll(&self, passage: &Passage, mut point: Point, nodes: &mut Vec<Point>) {
        nodes.push(point);
        for &run in self.runs[passage.first_run as usize..].iter().take_while(|&&run| run != 0) {
            nodes.extend((0..run / 8).map(|_| {
                point = Direction::nth(run.into()).step(point);
                point
            }));
        }
    }

    pub fn memory(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.doors)
            + size_of_val(&*self.passages)
            + self.runs.len()
    }
}
