//! The benchmarks' voxel maps and their scenarios.

use std::format;
use std::path::Path;
use std::string::{String, ToString};
use std::vec::Vec;

use super::{agrees, parse_length, scenario_rows};
use crate::FileError;
use crate::formats::lines::{fields, integer, quoted, read};
use crate::formats::{Fault, numbered_lines};
use crate::voxel::{Voxel, VoxelGrid};

/// Room for some eighty million walls.
const LARGEST_FILE: u64 = 1 << 30;

/// One query of a `.3dscen` file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct VoxelScenario {
    /// Where the path begins.
    pub start: Voxel,
    /// Where the path ends.
    pub goal: Voxel,
    /// The length of a shortest path with 26 moves, as rounded in the file.
    pub optimal: f64,
}

impl VoxelScenario {
    /// As [`Scenario::agrees_with`](super::Scenario::agrees_with).
    pub fn agrees_with(&self, cost: Option<f64>) -> bool {
        agrees(cost, self.optimal, self.start != self.goal)
    }
}

/// Reads a `.3dmap` file: the line `voxel X Y Z`, and then the `x y z` of each wall.
///
/// ```no_run
/// use starpath::{movingai, voxel};
///
/// let voxels = movingai::read_voxel_map("A1.3dmap")?;
/// for scenario in movingai::read_voxel_scenarios("A1.3dmap.3dscen")? {
///     let found = voxel::find_path(&voxels, scenario.start, scenario.goal);
///     assert!(scenario.agrees_with(found.ok().map(|path| path.cost())));
/// }
/// # Ok::<(), starpath::FileError>(())
/// ```
///
/// # Errors
///
/// If the file cannot be read or is not UTF-8, its header is malformed or gives a size that no
/// [`VoxelGrid`] can have, or a line is not a voxel inside it.
pub fn read_voxel_map(path: impl AsRef<Path>) -> Result<VoxelGrid, FileError> {
    read(path.as_ref(), LARGEST_FILE, parse_map)
}

/// Reads a `.3dscen` file.
///
/// # Errors
///
/// If the file cannot be read, is not UTF-8 or does not begin with `version 1` and a map's name, or a
/// row does not have eight valid columns.
pub fn read_voxel_scenarios(path: impl AsRef<Path>) -> Result<Vec<VoxelScenario>, FileError> {
    read(path.as_ref(), LARGEST_FILE, parse_scenarios)
}

#[inline]
fn parse_voxel([x, y, z]: [&str; 3]) -> Result<Voxel, String> {
    Ok((integer("x", x)?, integer("y", y)?, integer("z", z)?))
}

/// The columns of a line, if there are just so many.
fn columns<const COUNT: usize>(line: &str) -> Option<[&str; COUNT]> {
    let mut words = fields(line);
    let columns = [(); COUNT].map(|()| words.next().unwrap_or(""));
    (!columns.contains(&"") && words.next().is_none()).then_some(columns)
}

#[inline]
fn parse_map(text: &str) -> Result<VoxelGrid, Fault> {
    let mut lines = numbered_lines(text).filter(|(_, line)| fields(line).next().is_some());
    let (line_number, header) = lines.next().ok_or((None, "the file is empty".into()))?;
    let size = match columns(header) {
        Some([word, x, y, z]) if word.eq_ignore_ascii_case("voxel") => parse_voxel([x, y, z]),
        _ => Err(format!("expected `voxel X Y Z`, but found {}", quoted(header))),
    };
    let made =
        size.and_then(|(x, y, z)| VoxelGrid::new(x, y, z).map_err(|error| error.to_string()));
    let mut voxels = made.map_err(|cause| (Some(line_number), cause))?;
    for (line_number, line) in lines {
        let wall =
            columns(line).ok_or_else(|| format!("expected `x y z`, but found {}", quoted(line)));
        let added = wall
            .and_then(parse_voxel)
            .and_then(|wall| voxels.set_blocked(wall, true).map_err(|error| error.to_string()));
        added.map_err(|cause| (Some(line_number), cause))?;
    }
    Ok(voxels)
}

#[inline]
fn parse_scenarios(text: &str) -> Result<Vec<VoxelScenario>, Fault> {
    let mut rows = scenario_rows(text)?;
    let (line_number, name) =
        rows.next().ok_or((None, "the file ends before the map's name".into()))?;
    if parse_scenario(name).is_ok() {
        return Err((Some(line_number), "expected the map's name, but found a query".into()));
    }
    rows.map(|(line_number, row)| parse_scenario(row).map_err(|cause| (Some(line_number), cause)))
        .collect()
}

#[inline]
fn parse_scenario(row: &str) -> Result<VoxelScenario, String> {
    let Some([x, y, z, goal_x, goal_y, goal_z, length, _ratio]) = columns(row) else {
        let count = fields(row).count();
        let hint = if count > 8 { " (is there a decimal comma?)" } else { "" };
        return Err(format!("a row needs 8 columns, but this has {count}{hint}"));
    };
    let (start, goal) = (parse_voxel([x, y, z])?, parse_voxel([goal_x, goal_y, goal_z])?);
    Ok(VoxelScenario { start, goal, optimal: parse_length(length)? })
}
