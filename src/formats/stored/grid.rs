//! The stored form of a grid.
//!
//! Version 2 is version 1 with two more fields, for barriers and links. A grid that has neither is
//! written as version 1, which every release opens.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::FormatVersion;
use crate::grid::Shape;
use crate::{Grid, GridError, Moves, Point};

#[derive(Serialize, Deserialize)]
#[serde(remote = "Moves")]
enum MoveNames {
    Four,
    Eight,
    EightCutCorners,
    EightSqueeze,
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct StoredMoves(#[serde(with = "MoveNames")] Moves);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid")]
struct StoredGrid {
    version: FormatVersion<2>,
    width: i32,
    height: i32,
    moves: StoredMoves,
    /// A bit for each cell, row by row, lowest bit first.
    walls: Vec<u32>,
    /// Spans of cells, row by row: how many, and what each costs.
    costs: Vec<(u32, f64)>,
    #[serde(default, skip_serializing_if = "Added::is_absent")]
    barriers: Added<(Point, Point)>,
    #[serde(default, skip_serializing_if = "Added::is_absent")]
    links: Added<(Point, Point, f64)>,
}

const FIELDS: &[&str] =
    &["version", "width", "height", "moves", "walls", "costs", "barriers", "links"];

/// A list that version 2 added. It is stored as a plain list, or not at all.
struct Added<T>(Option<Vec<T>>);

impl<T> Added<T> {
    fn is_absent(&self) -> bool {
        self.0.is_none()
    }
}

impl<T> Default for Added<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Serialize> Serialize for Added<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.as_deref().unwrap_or_default().serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Added<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::deserialize(deserializer).map(Some).map(Self)
    }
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
        let needs_version_2 = self.topology().is_some();
        let stored = StoredGrid {
            version: FormatVersion(if needs_version_2 { 2 } else { 1 }),
            width: self.width(),
            height: self.height(),
            moves: StoredMoves(self.moves()),
            walls,
            costs,
            barriers: Added(needs_version_2.then(|| self.barriers().collect())),
            links: Added(needs_version_2.then(|| self.links().collect())),
        };
        stored.serialize(serializer)
    }
}

impl StoredGrid {
    /// The grid's shape, if the lists are those that it and the version call for.
    fn check(&self) -> Result<Shape, String> {
        let version = self.version.0;
        if [self.barriers.is_absent(), self.links.is_absent()] != [version == 1; 2] {
            let rule = if version == 1 { "neither `barriers` nor" } else { "both `barriers` and" };
            return Err(format!("a grid of format version {version} must have {rule} `links`"));
        }
        let shape = Shape::new(self.width.into(), self.height.into()).map_err(|e| e.to_string())?;
        let (cells, words) = (shape.cells(), self.walls.len());
        if words != cells.div_ceil(32)
            || (cells % 32 != 0 && self.walls[words - 1] >> (cells % 32) != 0)
        {
            return Err(format!("the {words} words of walls do not fit a grid of {cells} cells"));
        }
        let priced: u64 = self.costs.iter().map(|span| u64::from(span.0)).sum();
        if priced != cells as u64 {
            return Err(format!("the costs cover {priced} cells, but the grid has {cells}"));
        }
        Ok(shape)
    }

    fn open(self, shape: Shape) -> Result<Grid, GridError> {
        let is_wall = |cell: usize| self.walls[cell / 32] >> (cell % 32) & 1 == 1;
        let mut grid = Grid::try_from_fn(shape, |point| Ok(is_wall(shape.cell(point))))?
            .with_moves(self.moves.0);
        if self.costs.iter().any(|span| span.1 != 1.0) {
            let mut costs = self
                .costs
                .iter()
                .flat_map(|&(count, cost)| core::iter::repeat_n(cost, count as usize));
            grid = grid.with_costs(|_| costs.next().unwrap_or(1.0))?;
        }
        for (from, to) in self.barriers.0.unwrap_or_default() {
            grid.set_barrier(from, to, true)?;
        }
        for (from, to, cost) in self.links.0.unwrap_or_default() {
            grid.set_link(from, to, Some(cost))?;
        }
        Ok(grid)
    }
}

/// Reads either version. A format that names no fields cannot tell where a grid ends, so there the
/// version must say how many to read.
struct AnyVersion;

impl<'de> Visitor<'de> for AnyVersion {
    type Value = StoredGrid;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a grid")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<StoredGrid, A::Error> {
        StoredGrid::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<StoredGrid, A::Error> {
        let mut grid = StoredGrid {
            version: next_field(&mut fields, "version")?,
            width: next_field(&mut fields, "width")?,
            height: next_field(&mut fields, "height")?,
            moves: next_field(&mut fields, "moves")?,
            walls: next_field(&mut fields, "walls")?,
            costs: next_field(&mut fields, "costs")?,
            barriers: Added::default(),
            links: Added::default(),
        };
        if grid.version.0 >= 2 {
            grid.barriers = next_field(&mut fields, "barriers")?;
            grid.links = next_field(&mut fields, "links")?;
        }
        Ok(grid)
    }
}

fn next_field<'de, A: SeqAccess<'de>, T: Deserialize<'de>>(
    fields: &mut A,
    name: &'static str,
) -> Result<T, A::Error> {
    fields.next_element()?.ok_or_else(|| A::Error::missing_field(name))
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = deserializer.deserialize_struct("Grid", FIELDS, AnyVersion)?;
        let shape = stored.check().map_err(D::Error::custom)?;
        stored.open(shape).map_err(D::Error::custom)
    }
}
