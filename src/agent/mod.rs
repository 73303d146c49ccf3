//! The map as one kind of agent sees it.

mod mirror;
mod places;
mod profile;

use alloc::vec::Vec;

pub use profile::{Agent, Footprint};

use self::mirror::Mirror;
use crate::graph::Version;
use crate::grid::EditKind;
use crate::plane::Rect;
use crate::search::search;
use crate::{Graph, Grid, GridView, Path, Point, Query, SearchError};

/// A [`Grid`] as one kind of [`Agent`] sees it: a wall wherever it does not fit or may not go.
///
/// It holds a real grid, on which every search, field, index and smoother works at full speed.
/// [`update`](Self::update) passes edits on to that grid as ordinary edits, so whatever was made
/// from it repairs itself as usual.
///
/// The agent never straddles a fence, which is a barrier each way. It passes a single barrier only
/// the way that allows. It takes a link wherever it fits at both ends.
///
/// ```
/// use starpath::{AgentGrid, Footprint, Grid, find_path};
///
/// let mut grid: Grid = "..#..\n.....".parse()?;
/// let mut cart = AgentGrid::new(&grid, Footprint::Square(2))?;
/// assert!(!cart.grid(&grid)?.is_reachable((0, 0), (3, 0)));
///
/// grid.set_blocked((2, 0), false)?;
/// assert_eq!(find_path(cart.update(&grid)?, (0, 0), (3, 0))?.cost(), 3.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias("configuration space", "clearance", "large units", "annotated A*"))]
pub struct AgentGrid {
    agent: Agent,
    grid: Grid,
    /// The version of the other grid that this one agrees with, but for `changed_areas`.
    version: Version,
    changed_areas: Vec<Rect>,
}

impl AgentGrid {
    /// The grid as a [`Footprint`] or an [`Agent`] sees it.
    ///
    /// # Errors
    ///
    /// [`SearchError::BadSetting`] for a footprint or a falloff that is out of range, and
    /// [`SearchError::BadViewCost`] if the rule gives a cost outside [`Grid::COSTS`].
    pub fn new(grid: &Grid, agent: impl Into<Agent>) -> Result<Self, SearchError> {
        let agent = agent.into();
        agent.check()?;
        let own = Mirror { base: grid, agent: &agent }.build()?;
        Ok(Self { agent, grid: own, version: grid.version(), changed_areas: Vec::new() })
    }

    /// The agent's grid.
    ///
    /// # Errors
    ///
    /// [`SearchError::Stale`] if it needs an [`update`](Self::update) to agree with `grid`.
    #[inline]
    pub fn grid(&self, grid: &Grid) -> Result<&Grid, SearchError> {
        self.version.check(grid.version())?;
        if self.changed_areas.is_empty() { Ok(&self.grid) } else { Err(SearchError::Stale) }
    }

    /// Catches up with the edits to `grid`, in time proportional to them, and gives the agent's grid.
    ///
    /// Given another grid, or more edits than a grid remembers, it starts again.
    ///
    /// # Errors
    ///
    /// [`SearchError::BadViewCost`] if the rule gives a cost outside [`Grid::COSTS`]. It then stays
    /// stale until an update succeeds.
    #[inline]
    pub fn update(&mut self, grid: &Grid) -> Result<&Grid, SearchError> {
        let mirror = Mirror { base: grid, agent: &self.agent };
        if let Some(edits) = grid.journal_since(self.version) {
            // What is still to do is kept here, so that a failure leaves the grid stale.
            for edit in edits {
                match edit.kind {
                    EditKind::Link => mirror.refresh_links(&mut self.grid, edit.point),
                    EditKind::Cell | EditKind::Barrier => {
                        self.changed_areas.push(Rect::of(edit.point))
                    }
                }
            }
            self.version = grid.version();
            merge_where_quicker(&mut self.changed_areas, &mirror);
            while let Some(&cells) = self.changed_areas.last() {
                mirror.refresh(&mut self.grid, mirror.affected_by(cells))?;
                self.changed_areas.pop();
            }
        } else {
            (self.grid, self.version) = (mirror.build()?, grid.version());
            self.changed_areas.clear();
        }
        Ok(&self.grid)
    }

    /// Says that the [rule](Agent::rule) now gives other answers in the rectangle between two
    /// `corners`. The next [`update`](Self::update) asks it again there.
    pub fn rule_changed(&mut self, corners: [Point; 2]) {
        self.changed_areas.push(Rect::around(&corners).within(self.grid.shape.bounds()));
    }

    /// The cheapest way from `point` to a place where the agent fits, for one that stands where it
    /// does not. If it fits there, the path is that cell alone.
    ///
    /// The way is that of a point on `grid`, which obeys the agent's rule once it has set out. So it
    /// crosses no wall, fence or forbidden door.
    ///
    /// ```
    /// use starpath::{AgentGrid, Footprint, Grid};
    ///
    /// let grid: Grid = "#..#....".parse()?;
    /// let robot = AgentGrid::new(&grid, Footprint::Disc(1.0))?;
    /// assert_eq!(robot.way_out(&grid, (4, 0))?.nodes(), [(4, 0), (5, 0)]);
    /// assert!(robot.way_out(&grid, (2, 0)).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SearchError::NoPath`] if there is no way out, and [`SearchError::Blocked`] or
    /// [`SearchError::OutOfBounds`] unless `point` is a free cell of `grid`. Otherwise as
    /// [`grid`](Self::grid).
    #[inline]
    pub fn way_out(&self, grid: &Grid, point: Point) -> Result<Path, SearchError> {
        let own = self.grid(grid)?;
        let cost = |cell, cost| self.agent.cost(cell, cost).or((cell == point).then_some(cost));
        let view = GridView::with_floor(grid, *Grid::COSTS.start(), cost);
        search(&view, &Query::until([point], |&place| own.is_free(place)))
    }
}

/// Replaces many areas by the one round them all, if that has fewer places to work out.
#[inline]
fn merge_where_quicker(areas: &mut Vec<Rect>, mirror: &Mirror<'_>) {
    let work = |&cells: &Rect| mirror.affected_by(mirror.affected_by(cells)).area();
    if let Some(whole) = areas.iter().copied().reduce(Rect::join)
        && work(&whole) < areas.iter().map(work).sum()
    {
        *areas = Vec::from([whole]);
    }
}
