//! `serde` for grids and paths. `docs/grids-and-formats.md` describes the stored forms.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::grid::Shape;
use crate::{Cost, Grid, Moves, Path};

/// The version of a stored form. It comes first, so that a later one is refused by name before
/// its other fields can fail to make sense.
///
/// Some formats, such as RON, store this wrapper and its name along with the number. So both are
/// part of the stored form, and it must be read as a wrapper too.
#[derive(Serialize, Deserialize)]
struct FormatVersion(#[serde(deserialize_with = "known_version")] u32);

const CURRENT: FormatVersion = FormatVersion(1);

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        1 => Ok(1),
        version => Err(D::Error::custom(format_args!(
            "the data has format version {version}, and this release reads 1"
        ))),
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Moves")]
enum StoredMoves {
    Four,
    Eight,
    EightCutCorners,
    EightSqueeze,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid")]
struct StoredGrid {
    version: FormatVersion,
    width: i32,
    height: i32,
    #[serde(with = "StoredMoves")]
    moves: Moves,
    /// A bit for each cell, row by row, lowest bit first.
    walls: Vec<u32>,
    /// Runs of cells, row by row: how many, and what each costs.
    costs: Vec<(u32, f64)>,
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut walls, mut costs) = (vec![0; self.shape.cells().div_ceil(32)], Vec::new());
        for (cell, point) in self.shape.points().enumerate() {
            walls[cell / 32] |= u32::from(!self.is_free(point)) << (cell % 32);
            match costs.last_mut() {
                Some((count, cost)) if *cost == self.cell_cost(cell) => *count += 1,
                _ => costs.push((1, self.cell_cost(cell))),
            }
        }
        let (width, height, moves) = (self.width(), self.height(), self.moves());
        StoredGrid { version: CURRENT, width, height, moves, walls, costs }.serialize(serializer)
    }
}

impl StoredGrid {
    fn open(self) -> Result<Grid, String> {
        let shape = Shape::new(self.width.into(), self.height.into()).map_err(|e| e.to_string())?;
        let (cells, words) = (shape.cells(), self.walls.len());
        if words != cells.div_ceil(32)
            || (cells % 32 != 0 && self.walls[words - 1] >> (cells % 32) != 0)
        {
            return Err(format!("the {words} words of walls do not fit a grid of {cells} cells"));
        }
        let priced: u64 = self.costs.iter().map(|run| u64::from(run.0)).sum();
        if priced != cells as u64 {
            return Err(format!("the costs cover {priced} cells, but the grid has {cells}"));
        }
        let is_wall = |cell: usize| self.walls[cell / 32] >> (cell % 32) & 1 == 1;
        let grid = Grid::try_from_fn::<String>(shape, |point| Ok(is_wall(shape.cell(point))))?
            .with_moves(self.moves);
        if self.costs.iter().all(|run| run.1 == 1.0) {
            return Ok(grid);
        }
        let mut costs =
            self.costs.iter().flat_map(|&(count, cost)| core::iter::repeat_n(cost, count as usize));
        grid.with_costs(|_| costs.next().unwrap_or(1.0)).map_err(|error| error.to_string())
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        StoredGrid::deserialize(deserializer)?.open().map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Path")]
struct StoredPath<L, C> {
    version: FormatVersion,
    nodes: L,
    cost: C,
    expanded: usize,
    /// Absent where it is infinite, which JSON cannot say.
    bound: Option<f64>,
    partial: bool,
}

impl<N: Serialize, C: Serialize> Serialize for Path<N, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { ref nodes, ref cost, expanded, bound, partial } = *self;
        let bound = Some(bound).filter(|bound| bound.is_finite());
        StoredPath { version: CURRENT, nodes, cost, expanded, bound, partial }.serialize(serializer)
    }
}

impl<'de, N: Deserialize<'de>, C: Cost + Deserialize<'de>> Deserialize<'de> for Path<N, C> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredPath::<Vec<N>, C> { nodes, cost, expanded, bound, partial, .. } =
            StoredPath::deserialize(deserializer)?;
        let bound = bound.unwrap_or(f64::INFINITY);
        let fault = if nodes.is_empty() {
            "a path needs at least one node".into()
        } else if !(0.0..f64::INFINITY).contains(&cost.to_f64()) {
            format!("a path cannot cost {cost:?}")
        } else if bound.is_nan() || bound < 1.0 {
            format!("a path cannot have a bound of {bound}")
        } else {
            return Ok(Self { nodes, cost, expanded, bound, partial });
        };
        Err(D::Error::custom(fault))
    }
}
