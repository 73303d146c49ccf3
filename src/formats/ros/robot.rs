//! A round robot, measured in metres.

use super::Map;
use crate::smooth::Falloff;
use crate::{Agent, AgentGrid, Footprint, SearchError};

/// A round robot, for [`Map::agent_grid`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Robot {
    radius: f64,
    falloff: Option<Falloff>,
    inflates_unknown: bool,
}

impl Robot {
    /// A robot that keeps `radius` metres from every occupied cell, whenever it is at a cell's centre.
    ///
    /// A curve may pass anywhere in a cell. To keep the whole radius along one, add 0.71 of the map's
    /// resolution, which is the distance from a cell's centre to its corner.
    pub fn new(radius: f64) -> Self {
        Self { radius, falloff: None, inflates_unknown: false }
    }

    /// As [`Agent::falloff`], with the reach in metres.
    #[must_use]
    pub fn falloff(self, falloff: Falloff) -> Self {
        Self { falloff: Some(falloff), ..self }
    }

    /// Keeps the radius from unknown cells too. Otherwise, as in Nav2, only the robot's centre
    /// stays out of them.
    #[must_use]
    pub fn inflate_unknown(self, inflates_unknown: bool) -> Self {
        Self { inflates_unknown, ..self }
    }
}

impl Map {
    /// The map as a robot sees it. Pass [`grid`](Self::grid) to its methods, and it follows
    /// [`update`](Self::update)s.
    ///
    /// ```
    /// use starpath::ros::{Map, MapInfo, Robot};
    ///
    /// let (position, orientation) = ([0.0, 0.0], [0.0, 0.0, 0.0, 1.0]);
    /// let info = MapInfo { resolution: 0.25, width: 7, height: 1, position, orientation };
    /// let map = Map::from_message(info, &[-1, 0, 0, 0, 0, 0, 100])?;
    ///
    /// let robot = map.agent_grid(Robot::new(0.5))?;
    /// assert_eq!(robot.grid(map.grid())?.to_string(), "#...###");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SearchError::BadSetting`] for a radius or a falloff that is NaN, negative, or more than
    /// 1,024 cells.
    pub fn agent_grid(&self, robot: Robot) -> Result<AgentGrid, SearchError> {
        let cells = |metres| self.frame.distance_to_grid(metres);
        let largest = self.frame.distance_to_world(Footprint::LARGEST.into());
        SearchError::check_setting("robot's radius in metres", robot.radius, 0.0..=largest)?;
        let mut agent = Agent::new(Footprint::Disc(cells(robot.radius)));
        if let Some(falloff) = robot.falloff {
            agent = agent.falloff(Falloff { reach: cells(falloff.reach), ..falloff });
        }
        agent.overhangs_unexplored = !robot.inflates_unknown;
        AgentGrid::new(&self.grid, agent)
    }
}
