//! Making room for an agent that is larger than a point.

use num_traits::Float;

use super::error::{check_not_negative, check_positive};
use super::{ROUNDING_MARGIN, SmoothError};
use crate::Grid;
use crate::grid::geometry::{NO_WALL, clear_of_walls, squared_distances_to_walls};

/// Ground that is dearer the closer it lies to a wall, so that paths keep their distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Falloff {
    /// How many cells beyond the agent's radius the extra cost reaches.
    pub reach: f64,
    /// The extra cost at the radius, as a multiple of the cell's own. It falls linearly to zero.
    pub penalty: f64,
}

impl Falloff {
    /// What a cell's cost is multiplied by, `beyond` cells further from a wall than the agent needs.
    #[inline]
    pub(crate) fn factor(self, beyond: f64) -> f64 {
        1.0 + self.penalty * (1.0 - beyond / self.reach).clamp(0.0, 1.0)
    }
}

impl Grid {
    /// A copy in which every cell within `radius` of a wall is a wall too.
    ///
    /// Distance is in cells, from centre to centre, and exact. The grid's edge is not a wall. The
    /// time taken does not depend on the radius. Barriers and links are copied as they are. For an
    /// agent that must fit, or a grid that changes, use an [`AgentGrid`](crate::AgentGrid).
    ///
    /// ```
    /// use starpath::{Grid, smooth::Falloff};
    ///
    /// let grid: Grid = "#.....".parse()?;
    /// assert_eq!(grid.inflate(1.0, None)?.to_string(), "##....");
    ///
    /// let falloff = Falloff { reach: 3.0, penalty: 3.0 };
    /// assert_eq!(grid.inflate(1.0, Some(falloff))?.to_string(), "##32..");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SmoothError::BadSetting`] if a number is negative or not finite, if the falloff's reach
    /// is zero, or if its penalty would raise a cost beyond [`COSTS`](Self::COSTS).
    #[doc(alias = "clearance", alias = "dilate", alias = "agent radius", alias = "costmap")]
    #[inline]
    pub fn inflate(&self, radius: f64, falloff: Option<Falloff>) -> Result<Self, SmoothError> {
        check_not_negative("radius", radius)?;
        if let Some(Falloff { reach, penalty }) = falloff {
            check_positive("falloff's reach", reach)?;
            check_not_negative("falloff's penalty", penalty)?;
        }
        let inflated = self.with_free_cells(clear_of_walls(self.free_cells(), squared(radius)));
        match falloff.filter(|falloff| falloff.penalty > 0.0) {
            Some(falloff) => self.add_falloff(inflated, radius, falloff),
            None => Ok(inflated),
        }
    }

    /// Raises the costs of `inflated` near this grid's walls. The cost under a wall, old or new,
    /// stays as it is.
    #[inline]
    fn add_falloff(
        &self,
        inflated: Self,
        radius: f64,
        falloff: Falloff,
    ) -> Result<Self, SmoothError> {
        let Falloff { reach, penalty } = falloff;
        let squares = squared_distances_to_walls(self.free_cells());
        // Most cells are out of reach, and need no square root. One more cell allows for rounding.
        let (walled, out_of_reach) = (squared(radius), squared(radius + reach + 1.0));
        let cost = |point| {
            let cell = self.shape.cell(point);
            let square = squares[cell];
            if square <= walled || square >= out_of_reach {
                return self.cell_cost(cell);
            }
            let beyond = Float::sqrt(square as f64) - radius;
            self.cell_cost(cell) * falloff.factor(beyond)
        };
        let expected = "small enough to keep every cost at most 1e15";
        let too_dear =
            SmoothError::BadSetting { name: "falloff's penalty", value: penalty, expected };
        inflated.with_costs(cost).map_err(|_| too_dear)
    }
}

/// The greatest squared distance between cells that lies within `radius`. The margin lets a radius
/// such as √2, or 0.15 ÷ 0.05, include the cells that it is meant to.
fn squared(radius: f64) -> u64 {
    ((radius * radius * ROUNDING_MARGIN) as u64).min(NO_WALL - 1)
}
