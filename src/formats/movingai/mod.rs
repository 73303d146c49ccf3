//! The map and scenario files of the Moving AI Lab benchmarks.
//!
//! ```no_run
//! use starpath::{Heuristic, astar, movingai};
//!
//! let grid = movingai::read_map("arena2.map")?;
//! for scenario in movingai::read_scenarios("arena2.map.scen")? {
//!     let found = astar(&grid, scenario.start, scenario.goal, Heuristic::Diagonal, 1.0);
//!     assert!(scenario.agrees_with(found.ok().map(|path| path.cost())));
//! }
//! # Ok::<(), starpath::FileError>(())
//! ```

mod voxels;

use std::format;
use std::path::Path;
use std::string::{String, ToString};
use std::vec::Vec;

pub use voxels::{VoxelScenario, read_voxel_map, read_voxel_scenarios};

use super::file::FileError;
use super::lines::{fields, integer, quoted, read};
use super::{Fault, numbered_lines};
use crate::grid::Shape;
use crate::{Grid, Moves, Point};

/// Room for the largest grid, with its header and line ends.
const LARGEST_FILE: u64 = Grid::MAX_CELLS as u64 + (16 << 20);

/// Some published lengths have two decimals, and so are off by up to 0.005. The rest is slack.
const ABSOLUTE_TOLERANCE: f64 = 0.006;

/// Others have six significant digits, and so are off by up to half of this.
const RELATIVE_TOLERANCE: f64 = 1e-5;

/// One query of a scenario file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// Where the path begins.
    pub start: Point,
    /// Where the path ends.
    pub goal: Point,
    /// The length of a shortest path under [`Moves::Eight`], as rounded in
    /// the file. Between different cells, 0 means that there is no path.
    pub optimal: f64,
    /// The width and height of the map that the query is for.
    pub map_size: (i32, i32),
}

impl Scenario {
    /// Whether a path's cost, or `None` for no path, is what the file says, to within its rounding.
    pub fn agrees_with(&self, cost: Option<f64>) -> bool {
        agrees(cost, self.optimal, self.start != self.goal)
    }
}

fn agrees(cost: Option<f64>, optimal: f64, are_ends_apart: bool) -> bool {
    match cost {
        Some(cost) => (cost - optimal).abs() <= ABSOLUTE_TOLERANCE + RELATIVE_TOLERANCE * optimal,
        None => optimal == 0.0 && are_ends_apart,
    }
}

/// Reads a `.map` file. `.`, `G` and `S` are free; `@`, `O`, `T` and `W` are walls.
///
/// # Errors
///
/// If the file cannot be read or is not UTF-8, its header is malformed or gives a size that no
/// [`Grid`] can have, or its rows do not match the header or hold another symbol.
pub fn read_map(path: impl AsRef<Path>) -> Result<Grid, FileError> {
    read(path.as_ref(), LARGEST_FILE, parse_map)
}

/// Writes a `.map` file.
///
/// # Errors
///
/// If the file cannot be written, or the grid would not read back the same: it has costs, barriers,
/// links, or moves other than [`Moves::Eight`]. A refused grid leaves the file as it was.
pub fn write_map(path: impl AsRef<Path>, grid: &Grid) -> Result<(), FileError> {
    let refusal = |cause: String| FileError::new(path.as_ref(), None, cause);
    if grid.moves() != Moves::Eight {
        return Err(refusal(format!("the format cannot hold the rule Moves::{:?}", grid.moves())));
    }
    if let Some((from, to)) = grid.barriers().next() {
        return Err(refusal(format!("the format cannot hold the barrier from {from:?} to {to:?}")));
    }
    if let Some((from, to, _)) = grid.links().next() {
        return Err(refusal(format!("the format cannot hold the link from {from:?} to {to:?}")));
    }
    let priced = |point| grid.cost_at(point).filter(|&cost| cost != 1.0).map(|cost| (point, cost));
    if let Some((point, cost)) = grid.shape.points().find_map(priced) {
        return Err(refusal(format!("the format cannot hold costs, and {point:?} costs {cost}")));
    }
    let (width, height, rows) = (grid.width(), grid.height(), grid.to_string().replace('#', "@"));
    let text = format!("type octile\nheight {height}\nwidth {width}\nmap\n{rows}\n");
    std::fs::write(&path, text).map_err(|error| FileError::io(path.as_ref(), error))
}

/// Reads a `.scen` file.
///
/// # Errors
///
/// If the file cannot be read, is not UTF-8 or does not begin with `version 1`, or a row does not
/// have nine valid columns.
pub fn read_scenarios(path: impl AsRef<Path>) -> Result<Vec<Scenario>, FileError> {
    read(path.as_ref(), LARGEST_FILE, parse_scenarios)
}

fn parse_header<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>) -> Result<Shape, Fault> {
    let (mut width, mut height, mut last_size_line) = (None, None, None);
    for (line_number, line) in lines {
        let at = |cause: String| (Some(line_number), cause);
        let words: Vec<String> = fields(line).take(3).map(str::to_ascii_lowercase).collect();
        let (size, name, value) = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["type", "octile"] => continue,
            ["width", value] => (&mut width, "width", value),
            ["height", value] => (&mut height, "height", value),
            ["map"] => {
                let missing = |name| at(format!("the header gives no {name}"));
                let width = width.ok_or_else(|| missing("width"))?;
                let height = height.ok_or_else(|| missing("height"))?;
                return Shape::new(width, height).map_err(|e| (last_size_line, e.to_string()));
            }
            _ => {
                let expected = "`type octile`, `height H`, `width W` or `map`";
                return Err(at(format!("expected {expected}, but found {}", quoted(line))));
            }
        };
        if size.replace(integer(name, value).map_err(at)?).is_some() {
            return Err(at(format!("the {name} is given twice")));
        }
        last_size_line = Some(line_number);
    }
    Err((None, "the file ends before the line `map`".into()))
}

#[inline]
fn parse_map(text: &str) -> Result<Grid, Fault> {
    let mut lines = numbered_lines(text);
    let shape = parse_header(&mut lines)?;
    let (width, height) = (shape.width as usize, shape.height as usize);
    let is_known = |symbol: u8| is_passable(symbol) | is_wall(symbol);

    // The rows are counted first, so that a header alone cannot claim any memory.
    let mut rows = Vec::new();
    for (line_number, row) in lines {
        let cause = if rows.len() == height {
            format!("the header promises {height} rows, but there are more")
        } else if !row.bytes().fold(true, |all, symbol| all & is_known(symbol))
            && let Some((x, symbol)) =
                row.char_indices().find(|&(x, _)| !is_known(row.as_bytes()[x]))
        {
            format!("the cell at x = {x} is {symbol:?}, but must be one of . G S @ O T W")
        } else if row.len() != width {
            format!("the header promises {width} cells a row, but this has {}", row.len())
        } else {
            rows.push(row.as_bytes());
            continue;
        };
        return Err((Some(line_number), cause));
    }
    if rows.len() < height {
        let cause =
            format!("the header promises {height} rows, but the file ends after {}", rows.len());
        return Err((Some(text.lines().count()), cause));
    }
    Grid::try_from_fn(shape, |(x, y)| Ok(!is_passable(rows[y as usize][x as usize])))
}

fn is_passable(symbol: u8) -> bool {
    matches!(symbol.to_ascii_uppercase(), b'.' | b'G' | b'S')
}

/// Water cannot be entered from land, so it counts too.
fn is_wall(symbol: u8) -> bool {
    matches!(symbol.to_ascii_uppercase(), b'@' | b'O' | b'T' | b'W')
}

/// The lines that are not empty after the first, which must be `version 1`.
#[inline]
fn scenario_rows(text: &str) -> Result<impl Iterator<Item = (usize, &str)>, Fault> {
    let mut lines = numbered_lines(text);
    let (line_number, first) = lines.next().ok_or((None, "the file is empty".into()))?;
    let words: Vec<_> = fields(first).take(3).collect();
    if !matches!(words[..], [word, "1" | "1.0"] if word.eq_ignore_ascii_case("version")) {
        return Err((
            Some(line_number),
            format!("expected `version 1`, but found {}", quoted(first)),
        ));
    }
    Ok(lines.filter(|(_, row)| fields(row).next().is_some()))
}

#[inline]
fn parse_scenarios(text: &str) -> Result<Vec<Scenario>, Fault> {
    scenario_rows(text)?
        .map(|(line_number, row)| parse_scenario(row).map_err(|cause| (Some(line_number), cause)))
        .collect()
}

#[inline]
fn parse_scenario(row: &str) -> Result<Scenario, String> {
    // A map's name may hold spaces, so the numbers are counted from the row's end.
    let columns: Vec<_> = fields(row).rev().take(9).collect();
    let [length, goal_y, goal_x, start_y, start_x, height, width, name, _] = columns[..] else {
        return Err(format!("a row needs 9 columns, but this has {}", columns.len()));
    };
    if fields(row).count() > 9 && name.parse::<f64>().is_ok() {
        return Err("a row needs 9 columns, but this has more (is there a decimal comma?)".into());
    }
    let map_size: (i32, i32) = (integer("width", width)?, integer("height", height)?);
    let start = (integer("start's x", start_x)?, integer("start's y", start_y)?);
    let goal = (integer("goal's x", goal_x)?, integer("goal's y", goal_y)?);
    Ok(Scenario { start, goal, optimal: parse_length(length)?, map_size })
}

#[inline]
fn parse_length(length: &str) -> Result<f64, String> {
    let optimal: f64 = length
        .parse()
        .map_err(|_| format!("the length is {}, which is not a valid number", quoted(length)))?;
    if !(0.0..f64::INFINITY).contains(&optimal) {
        return Err(format!("the length is {optimal}, but must be finite and not negative"));
    }
    Ok(optimal)
}
