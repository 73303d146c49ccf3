//! What sets one kind of agent apart.

use alloc::sync::Arc;
use core::fmt;
use core::ops::RangeInclusive;

use num_traits::Float;

use crate::smooth::{Falloff, ROUNDING_MARGIN};
use crate::{Grid, Point, SearchError};

/// The reach of a falloff must be above zero, since it divides.
const REACHES: RangeInclusive<f64> = 1e-6..=Footprint::LARGEST as f64;

/// The ground that an agent covers.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(alias("unit size", "clearance", "radius"))]
pub enum Footprint {
    /// So many cells each way, from 1 to 1,024. It is placed by its top left cell, must lie on the
    /// grid, and pays what the dearest of its cells costs.
    Square(i32),
    /// A radius in cells, from 0 to 1,024. It is centred on a cell, whose cost it pays, and keeps
    /// that far from the face of every wall. It may overhang the edge of the grid.
    Disc(f64),
}

impl Footprint {
    /// The greatest side of a square, radius of a disc or reach of a falloff, in cells: ten metres,
    /// at the centimetre that the finest robot maps use.
    pub(crate) const LARGEST: i32 = 1024;

    /// The greatest squared distance, in half cells, that is less than `radius`.
    pub(super) fn half_cells_within(radius: f64) -> u64 {
        (Float::ceil(4.0 * radius * radius / ROUNDING_MARGIN) as u64).saturating_sub(1)
    }

    /// Whether it covers any of the cell at an offset from its place.
    pub(super) fn covers(self, (dx, dy): Point) -> bool {
        match self {
            Self::Square(side) => (0..side).contains(&dx) && (0..side).contains(&dy),
            Self::Disc(radius) => {
                let to_face = |cells: i32| u64::from((2 * cells.unsigned_abs()).saturating_sub(1));
                to_face(dx).pow(2) + to_face(dy).pow(2) <= Self::half_cells_within(radius)
            }
        }
    }

    /// No cell further than this from its place, along either axis, can hinder it.
    pub(super) fn reach(self) -> i32 {
        match self {
            Self::Square(side) => side,
            Self::Disc(radius) => Float::ceil(radius + 0.5) as i32,
        }
    }
}

type Rule = Arc<dyn Fn(Point, f64) -> Option<f64> + Send + Sync>;

/// A kind of agent, for an [`AgentGrid`](crate::AgentGrid): a [`Footprint`], and perhaps more.
///
/// ```
/// use starpath::{Agent, AgentGrid, Footprint, Grid};
///
/// let grid: Grid = "33.\n333".parse()?;
/// let boat = Agent::new(Footprint::Square(2)).rule(|_, cost| (cost == 3.0).then_some(0.5));
/// let sea = AgentGrid::new(&grid, boat)?;
/// assert_eq!([(0, 0), (1, 0)].map(|cell| sea.grid(&grid).map(|g| g.cost_at(cell))), [Ok(Some(0.5)), Ok(None)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Agent {
    pub(super) footprint: Footprint,
    rule: Option<Rule>,
    pub(super) falloff: Option<Falloff>,
    /// Whether only its place must keep out of the walls that are merely unexplored.
    pub(crate) overhangs_unexplored: bool,
}

impl Agent {
    /// An agent that pays what the grid says.
    pub fn new(footprint: Footprint) -> Self {
        Self { footprint, rule: None, falloff: None, overhangs_unexplored: false }
    }

    /// Gives the agent costs and forbidden cells of its own: a faction's doors, a boat's water.
    ///
    /// The rule gets each free cell and its cost, and gives this agent's cost, or `None` to make
    /// the cell a wall. If its answers change, say so with
    /// [`rule_changed`](crate::AgentGrid::rule_changed).
    #[must_use]
    pub fn rule(self, rule: impl Fn(Point, f64) -> Option<f64> + Send + Sync + 'static) -> Self {
        Self { rule: Some(Arc::new(rule)), ..self }
    }

    /// Makes the ground dearer where the agent's edge would come near a wall or a fence. No cost is
    /// raised past the end of [`Grid::COSTS`].
    #[must_use]
    pub fn falloff(self, falloff: Falloff) -> Self {
        Self { falloff: Some(falloff), ..self }
    }

    pub(super) fn check(&self) -> Result<(), SearchError> {
        match self.footprint {
            Footprint::Square(side) => {
                SearchError::check_setting("footprint's side", side, 1..=Footprint::LARGEST)?
            }
            Footprint::Disc(radius) => {
                SearchError::check_setting(
                    "footprint's radius",
                    radius,
                    0.0..=Footprint::LARGEST.into(),
                )?;
            }
        }
        let Some(Falloff { reach, penalty }) = self.falloff else { return Ok(()) };
        SearchError::check_setting("falloff's reach", reach, REACHES)?;
        SearchError::check_setting("falloff's penalty", penalty, 0.0..=*Grid::COSTS.end())
    }

    /// No cell further than this from a place, along either axis, has any bearing on it.
    pub(super) fn reach(&self) -> i32 {
        self.footprint.reach() + self.falloff.map_or(0, |falloff| Float::ceil(falloff.reach) as i32)
    }

    /// The rule's answer for a free cell of the grid, unchecked.
    #[inline]
    pub(super) fn cost(&self, point: Point, cost: f64) -> Option<f64> {
        self.rule.as_ref().map_or(Some(cost), |rule| rule(point, cost))
    }
}

impl From<Footprint> for Agent {
    fn from(footprint: Footprint) -> Self {
        Self::new(footprint)
    }
}

impl fmt::Debug for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Agent")
            .field("footprint", &self.footprint)
            .field("has_rule", &self.rule.is_some())
            .field("falloff", &self.falloff)
            .finish()
    }
}
