//! Making room for an agent that is larger than a point.

use num_traits::Float;

use super::SmoothError;
use super::error::check_size;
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

impl Grid {
    /// A copy in which every cell within `radius` of a wall is a wall too.
    ///
    /// Distance is in cells, from centre to centre, and exact. The grid's edge is not a wall. The
    /// time taken does not depend on the radius.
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
    pub fn inflate(&self, radius: f64, falloff: Option<Falloff>) -> Result<Self, SmoothError> {
        check_size("radius", radius, true)?;
        let Falloff { reach, penalty } = falloff.unwrap_or(Falloff { reach: 1.0, penalty: 0.0 });
        check_size("falloff's reach", reach, false)?;
        check_size("falloff's penalty", penalty, true)?;

        // The margin lets a radius such as √2, or 0.15 ÷ 0.05, include the cells that it names.
        let within = (radius * radius * (1.0 + 1e-12)) as u64;
        let inflated = self.with_free_cells(clear_of_walls(self, within));
        if penalty == 0.0 {
            return Ok(inflated);
        }
        let squares = squared_distances_to_walls(self);
        let cost = |point| {
            let cell = self.shape.cell(point);
            let beyond = if squares[cell] == NO_WALL || u64::from(squares[cell]) <= within {
                reach
            } else {
                Float::sqrt(f64::from(squares[cell])) - radius
            };
            self.cell_cost(cell) * (1.0 + penalty * (1.0 - beyond / reach).clamp(0.0, 1.0))
        };
        let expected = "small enough to keep every cost at most 1e15";
        let too_dear =
            SmoothError::BadSetting { name: "falloff's penalty", value: penalty, expected };
        inflated.with_costs(cost).map_err(|_| too_dear)
    }
}
