//! Pictures of grids and paths.

use alloc::string::String;
use alloc::vec;
use alloc::vec::Vec;
use core::fmt::{self, Write};

use num_traits::Float;

use crate::hex::{HexGrid, Layout, ROW_PITCH};
use crate::smooth::centre;
use crate::{Grid, Point};

// Sizes are in pixels. They affect only how a picture looks.

/// The longer side of a grid's picture. Two such panels fit across a page.
const SIDE: f64 = 480.0;
/// The gap around each panel.
const MARGIN: f64 = 12.0;
/// Large enough to read when a picture is shown at half size.
const FONT_SIZE: f64 = 20.0;
/// One line of text, with its leading.
const TITLE_HEIGHT: f64 = 1.5 * FONT_SIZE;
/// A path's width does not follow the cells' size, so that it shows on a large map too.
const LINE_WIDTH: f64 = 2.5;
/// The dots at a path's ends are four times as wide as the path, to stand out from its bends.
const END_RADIUS: f64 = 2.0 * LINE_WIDTH;
/// Barriers and links are thinner than paths, which are drawn over them.
const THIN_LINE_WIDTH: f64 = 1.5;
/// In cells. On a small map a barrier grows with the cells, as walls do.
const LEAST_BARRIER_WIDTH: f64 = 0.1;
/// In cells. Rows overlap a little, so that no seam shows between them.
const ROW_WIDTH: f64 = 1.02;
/// Hexagons that are narrower than this many pixels are drawn as squares, which take far less text.
const LEAST_HEXAGON: f64 = 4.0;
/// From the centre of a hexagon to a corner, if it is one cell wide: 1 ÷ √3.
const HEXAGON_RADIUS: f64 = 0.5 / ROW_PITCH;
/// The terrain shows through the tint of expanded cells.
const EXPANDED_OPACITY: f64 = 0.5;

/// A shade for each doubling, from a cost of ¼ or less to one of 16 or more.
const GROUND: [&str; 7] =
    ["#ffe9a8", "#fff3cf", "#ffffff", "#dcead0", "#b9d3a4", "#93b878", "#6b9650"];
/// The shade of a cost of 1, which is the background.
const PLAIN_SHADE: u8 = 2;
/// Walls are numbered after the last shade of ground.
const WALL_SHADE: u8 = GROUND.len() as u8;
const WALL: &str = "#30343b";
const BARRIER: &str = "#8a4b14";
const LINK: &str = "#1c7ed6";
const EXPANDED: &str = "#4a90d9";
const LINES: [&str; 4] = ["#d6293e", "#f08c00", "#7048e8", "#0b8f6a"];

/// A picture of a grid, which prints as SVG.
///
/// Walls are dark, dear ground is green and cheap ground yellow. Barriers are brown, and links
/// are dashed. Expanded cells are blue. Each path or curve takes the next colour, and breaks off
/// where it takes a link.
///
/// ```
/// use starpath::{Grid, Svg, find_path};
///
/// let grid: Grid = "..#.\n.3..".parse()?;
/// let path = find_path(&grid, (0, 0), (3, 0))?;
/// let picture = Svg::new(&grid).title("a < b").path(path.nodes()).to_string();
/// assert!(picture.starts_with("<svg") && picture.contains("a &lt; b"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Svg<'a> {
    earlier: Vec<Panel<'a>>,
    panel: Panel<'a>,
}

#[derive(Clone, Debug)]
struct Panel<'a> {
    grid: &'a Grid,
    /// Present if its cells are hexagons.
    layout: Option<Layout>,
    title: String,
    expanded: Vec<Point>,
    lines: Vec<Vec<[f64; 2]>>,
}

impl<'a> Svg<'a> {
    /// A picture of the walls, terrain, barriers and links.
    pub fn new(grid: &'a Grid) -> Self {
        let panel = Panel {
            grid,
            layout: None,
            title: String::new(),
            expanded: Vec::new(),
            lines: Vec::new(),
        };
        Self { earlier: Vec::new(), panel }
    }

    /// A picture of hexagons. The positions of a curve are then those of their [`Layout`].
    pub fn of_hexagons(hexes: &'a HexGrid) -> Self {
        let mut picture = Self::new(&hexes.cells);
        picture.panel.layout = Some(hexes.layout());
        picture
    }

    /// Writes a line of text above the grid.
    #[must_use]
    pub fn title(mut self, title: &str) -> Self {
        self.panel.title = title.into();
        self
    }

    /// Tints cells, such as those of [`Search::expanded_nodes`](crate::Search::expanded_nodes).
    #[must_use]
    pub fn expanded(mut self, cells: &[Point]) -> Self {
        self.panel.expanded.extend(cells);
        self
    }

    /// Draws a line through the centres of cells.
    #[must_use]
    #[inline]
    pub fn path(self, cells: &[Point]) -> Self {
        let layout = self.panel.layout;
        self.curve(&Vec::from_iter(
            cells.iter().map(|&cell| layout.map_or(centre(cell), |layout| layout.centre(cell))),
        ))
    }

    /// Draws a line through positions, such as those of a smoothed path.
    #[must_use]
    #[inline]
    pub fn curve(mut self, positions: &[[f64; 2]]) -> Self {
        let finite = positions.iter().filter(|position| position.iter().all(|n| n.is_finite()));
        self.panel.lines.push(finite.copied().collect());
        self
    }

    /// Puts another picture to the right of this one.
    #[must_use]
    #[inline]
    pub fn beside(mut self, other: Self) -> Self {
        self.earlier.push(self.panel);
        self.earlier.extend(other.earlier);
        Self { earlier: self.earlier, panel: other.panel }
    }
}

impl fmt::Display for Svg<'_> {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let panels = || self.earlier.iter().chain([&self.panel]);
        let top = if panels().all(|panel| panel.title.is_empty()) {
            MARGIN
        } else {
            MARGIN + TITLE_HEIGHT
        };
        let width = panels().map(|panel| panel.size()[0] + MARGIN).sum::<f64>() + MARGIN;
        let height = panels().map(|panel| panel.size()[1]).fold(0.0, f64::max) + top + MARGIN;
        write!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" "#
        )?;
        writeln!(
            f,
            r#"viewBox="0 0 {width:.0} {height:.0}" font-family="sans-serif" font-size="{FONT_SIZE}">"#
        )?;
        writeln!(f, r##"<rect width="100%" height="100%" fill="#f3f4f6"/>"##)?;
        let mut left = MARGIN;
        for panel in panels() {
            write!(f, r#"<text x="{left:.0}" y="{:.0}">"#, top - MARGIN)?;
            panel.title.chars().try_for_each(|symbol| escape(f, symbol))?;
            writeln!(f, "</text>")?;
            writeln!(
                f,
                r#"<g transform="translate({left:.0} {top}) scale({})" fill="none">"#,
                panel.scale()
            )?;
            panel.draw(f)?;
            writeln!(f, "</g>")?;
            left += panel.size()[0] + MARGIN;
        }
        writeln!(f, "</svg>")
    }
}

fn escape(f: &mut fmt::Formatter<'_>, symbol: char) -> fmt::Result {
    match symbol {
        '<' => f.write_str("&lt;"),
        '>' => f.write_str("&gt;"),
        '&' => f.write_str("&amp;"),
        // XML has no way to write these.
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(' '),
        _ => f.write_char(symbol),
    }
}

impl Panel<'_> {
    /// Pixels for each cell.
    fn scale(&self) -> f64 {
        let [width, height] = self.extent();
        SIDE / width.max(height)
    }

    #[inline]
    fn size(&self) -> [f64; 2] {
        self.extent().map(|cells| cells * self.scale())
    }

    /// The width and the height, in cells.
    fn extent(&self) -> [f64; 2] {
        let size = (f64::from(self.grid.width()), f64::from(self.grid.height()));
        let Some(layout) = self.layout else { return size.into() };
        let (along, rows) = layout.as_rows(size);
        layout.as_rows((along + 0.5, (rows - 1.0) * ROW_PITCH + 2.0 * HEXAGON_RADIUS)).into()
    }

    #[inline]
    fn draw(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (grid, shape, pixel) = (self.grid, &self.grid.shape, 1.0 / self.scale());
        let [width, height] = self.extent();
        writeln!(
            f,
            r#"<rect width="{width}" height="{height}" fill="{}"/>"#,
            GROUND[usize::from(PLAIN_SHADE)]
        )?;
        if let Some(layout) = self.layout {
            let (x, y) = layout
                .as_rows((if layout.stagger().shifts_odd { 0.5 } else { 1.0 }, HEXAGON_RADIUS));
            writeln!(f, r#"<g transform="translate({x:.3} {y:.3})">"#)?;
        }
        // A cost that is not 1 always gets a tint, however near it is.
        let shade = |cost: f64| {
            let octaves = Float::log2(cost);
            let steps = if octaves < 0.0 { Float::floor(octaves) } else { Float::ceil(octaves) };
            (f64::from(PLAIN_SHADE) + steps).clamp(0.0, f64::from(WALL_SHADE - 1)) as u8
        };
        let shades: Vec<u8> =
            shape.points().map(|point| grid.cost_at(point).map_or(WALL_SHADE, shade)).collect();
        for (number, colour) in
            (0..).zip(GROUND.iter().chain([&WALL])).filter(|&(number, _)| number != PLAIN_SHADE)
        {
            self.fill(f, (colour, 1.0), &shades, number)?;
        }
        let mut marks = vec![0; shape.cells()];
        self.expanded
            .iter()
            .filter_map(|&point| shape.checked_cell(point))
            .for_each(|cell| marks[cell] = 1);
        self.fill(f, (EXPANDED, EXPANDED_OPACITY), &marks, 1)?;

        if let Some(layout) = self.drawn_as_hexagons() {
            write!(f, r#"<path stroke="{WALL}" stroke-width="{}" opacity="0.2" d=""#, pixel / 2.0)?;
            outline_hexagons(f, layout, shape.points())?;
        }
        self.draw_barriers(f)?;
        self.draw_links(f)?;

        let cell = |[x, y]: [f64; 2]| (x as i32, y as i32);
        let is_walked = |&a: &[f64; 2], &b: &[f64; 2]| {
            !(grid.takes_link(cell(a), cell(b)) && [a, b] == [a, b].map(cell).map(centre))
        };
        for (line, colour) in self.lines.iter().zip(LINES.iter().cycle()) {
            for section in line.chunk_by(is_walked) {
                write!(
                    f,
                    r#"<polyline stroke="{colour}" stroke-width="{}" stroke-linejoin="round" points=""#,
                    LINE_WIDTH * pixel
                )?;
                section.iter().try_for_each(|[x, y]| write!(f, "{x:.2},{y:.2} "))?;
                writeln!(f, r#""/>"#)?;
            }
            for [x, y] in line.first().into_iter().chain(line.last()) {
                writeln!(
                    f,
                    r#"<circle cx="{x:.2}" cy="{y:.2}" r="{}" fill="{colour}"/>"#,
                    END_RADIUS * pixel
                )?;
            }
        }
        self.layout.map_or(Ok(()), |_| writeln!(f, "</g>"))
    }

    fn drawn_as_hexagons(&self) -> Option<Layout> {
        self.layout.filter(|_| self.scale() >= LEAST_HEXAGON)
    }

    /// Draws each barrier just inside the cell whose way it bars, so a fence is twice as thick.
    #[inline]
    fn draw_barriers(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut barriers = self.grid.barriers().peekable();
        if barriers.peek().is_none() {
            return Ok(());
        }
        let width = (THIN_LINE_WIDTH / self.scale()).max(LEAST_BARRIER_WIDTH);
        write!(f, r#"<path stroke="{BARRIER}" stroke-width="{width}" d=""#)?;
        for (from, to) in barriers {
            let ([x, y], dx, dy) =
                (centre(from), f64::from(to.0 - from.0), f64::from(to.1 - from.1));
            let out = (1.0 - width) / 2.0;
            write!(f, "M{:.2} {:.2}l{dy} {dx}", x + dx * out - dy / 2.0, y + dy * out - dx / 2.0)?;
        }
        writeln!(f, r#""/>"#)
    }

    /// Draws each link as a dashed line, with a ring where it ends.
    #[inline]
    fn draw_links(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, radius] = [THIN_LINE_WIDTH, END_RADIUS].map(|pixels| pixels / self.scale());
        for (from, to, _) in self.grid.links() {
            // The dashes of a link and of the one back fall together if both begin at one end.
            let ([x1, y1], [x2, y2], [x, y]) =
                (centre(from.min(to)), centre(from.max(to)), centre(to));
            write!(
                f,
                r#"<g stroke="{LINK}" stroke-width="{width}"><circle cx="{x}" cy="{y}" r="{radius}"/>"#
            )?;
            writeln!(f, r#"<path stroke-dasharray="{radius}" d="M{x1} {y1}L{x2} {y2}"/></g>"#)?;
        }
        Ok(())
    }

    /// Paints the cells that have a given mark, as one stroke for each span of them in a row.
    #[inline]
    fn fill(
        &self,
        f: &mut fmt::Formatter<'_>,
        (colour, opacity): (&str, f64),
        marks: &[u8],
        wanted: u8,
    ) -> fmt::Result {
        if !marks.contains(&wanted) {
            return Ok(());
        }
        if let Some(layout) = self.drawn_as_hexagons() {
            write!(f, r#"<path fill="{colour}" opacity="{opacity}" d=""#)?;
            let marked = self.grid.shape.points().zip(marks).filter(|&(_, &mark)| mark == wanted);
            return outline_hexagons(f, layout, marked.map(|(point, _)| point));
        }
        f.write_str("<path ")?;
        if let Some((x, y)) = self.layout.map(|layout| layout.as_rows((1.0, ROW_PITCH))) {
            write!(f, r#"transform="scale({x} {y}) translate(-.5 -.5)" "#)?;
        }
        write!(
            f,
            r#"stroke="{colour}" opacity="{opacity}" stroke-width="{ROW_WIDTH}" shape-rendering="crispEdges" d="M0 .5"#
        )?;
        let mut pen = (0, 0);
        for (y, row) in (0..).zip(marks.chunks(self.grid.width() as usize)) {
            let mut x = 0;
            for span in row.chunk_by(|a, b| (*a == wanted) == (*b == wanted)) {
                let length = span.len() as i32;
                if span[0] == wanted {
                    write!(f, "m{} {}h{length}", x - pen.0, y - pen.1)?;
                    pen = (x + length, y);
                }
                x += length;
            }
        }
        writeln!(f, r#""/>"#)
    }
}

/// Ends a `path` element with the outlines of some hexagons.
fn outline_hexagons(
    f: &mut fmt::Formatter<'_>,
    layout: Layout,
    cells: impl Iterator<Item = Point>,
) -> fmt::Result {
    // From the centre to the top corner, and on round five sides. Heights are in radii.
    const SIDES: [(f64, f64); 6] =
        [(0.0, -1.0), (0.5, 0.5), (0.0, 1.0), (-0.5, 0.5), (-0.5, -0.5), (0.0, -1.0)];
    let mut outline = String::from("m");
    for (dx, dy) in SIDES.map(|(dx, dy)| layout.as_rows((dx, dy * HEXAGON_RADIUS))) {
        write!(outline, "{dx:.3} {dy:.3} ")?;
    }
    cells
        .map(|cell| layout.centre(cell))
        .try_for_each(|[x, y]| write!(f, "M{x:.3} {y:.3}{outline}z"))?;
    writeln!(f, r#""/>"#)
}
