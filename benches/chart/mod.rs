//! The comparison of heuristics as a bar chart in SVG.

/// The means of one way of searching one map.
pub struct Line {
    pub map: String,
    pub setting: String,
    /// In microseconds.
    pub time: f64,
    pub expanded: f64,
    pub cost: f64,
}

// The layout, in pixels.
const ROW: usize = 18;
const LABELS: usize = 150;
const COLUMN: usize = 230;
const LONGEST_BAR: f64 = 160.0;

/// A row of three charts for each map, whose bars are scaled to the longest on that map.
pub fn draw(lines: &[Line]) -> String {
    let (mut body, mut top) = (String::new(), ROW);
    for lines in lines.chunk_by(|a, b| a.map == b.map) {
        let least_cost = lines.iter().map(|line| line.cost).fold(f64::INFINITY, f64::min);
        let columns: [(&str, &str, usize, Vec<f64>); 3] = [
            ("time, µs", "#2563eb", 1, lines.iter().map(|line| line.time).collect()),
            ("expansions", "#059669", 0, lines.iter().map(|line| line.expanded).collect()),
            (
                "cost over the least, %",
                "#d97706",
                2,
                lines.iter().map(|line| (line.cost / least_cost - 1.0) * 100.0).collect(),
            ),
        ];
        body += &text(10, top, &lines[0].map, "bold");
        for (row, line) in (1..).zip(lines) {
            body += &text(10, top + row * ROW, &line.setting, "normal");
        }
        for (column, (title, colour, decimals, values)) in columns.iter().enumerate() {
            let (x, most) = (LABELS + column * COLUMN, values.iter().copied().fold(0.0, f64::max));
            body += &text(x, top, title, "bold");
            for (row, value) in (1..).zip(values) {
                let (y, width) = (top + row * ROW, (value / most * LONGEST_BAR) as usize);
                body += &format!("<path d='M{x} {}h{width}' stroke='{colour}'/>\n", y - 4);
                body += &text(x + width + 4, y, &format!("{value:.decimals$}"), "normal");
            }
        }
        top += (lines.len() + 2) * ROW;
    }
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{}' height='{top}' stroke-width='12' \
         font-family='sans-serif' font-size='12'>\n\
         <rect width='100%' height='100%' fill='white'/>\n{body}</svg>\n",
        LABELS + 3 * COLUMN
    )
}

fn text(x: usize, y: usize, words: &str, weight: &str) -> String {
    let words = words.replace('&', "&amp;").replace('<', "&lt;");
    format!("<text x='{x}' y='{y}' font-weight='{weight}'>{words}</text>\n")
}
