//! The `.gr` files of the 9th DIMACS Challenge, which hold road networks.
//!
//! ```no_run
//! let roads = starpath::dimacs::read_graph::<u32>("USA-road-t.NY.gr")?;
//! println!("{}", starpath::dijkstra(&roads, 1, 2000)?.cost());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::any::type_name;
use std::format;
use std::path::Path;
use std::str::FromStr;
use std::string::{String, ToString};

use super::file::FileError;
use super::lines::{fields, integer, quoted, read};
use super::{Fault, numbered_lines};
use crate::graph::Builder;
use crate::{Cost, Digraph};

/// Three times the size of the roads of the whole United States.
const LARGEST_FILE: u64 = 4 << 30;

/// A header may declare this many nodes that no arc names, so that it cannot claim much memory alone.
const MOST_LONE_NODES: u64 = 1 << 22;

/// What the line `p sp NODES ARCS` declares.
struct Header {
    nodes: u32,
    arcs: u64,
}

/// Reads a graph whose costs are of type `C`. Nodes keep their numbers, and an edge's id is its place
/// among the file's arcs.
///
/// Each arc is a line `a FROM TO COST`, and a line that begins with `c` is a comment. If there is a
/// header, `p sp NODES ARCS`, the graph has all the nodes from 1 to `NODES`.
///
/// # Errors
///
/// If the file cannot be read, is not UTF-8, has neither a header nor an arc, or does not match its
/// header. If a line is malformed, or a cost is negative or does not fit `C`.
pub fn read_graph<C: Cost + FromStr>(path: impl AsRef<Path>) -> Result<Digraph<u32, C>, FileError> {
    read(path.as_ref(), LARGEST_FILE, parse_graph)
}

fn parse_graph<C: Cost + FromStr>(text: &str) -> Result<Digraph<u32, C>, Fault> {
    let (mut builder, mut header, mut arcs) = (Builder::new(), None, 0);
    for (line_number, line) in numbered_lines(text) {
        let at = |cause: String| (Some(line_number), cause);
        let mut words = fields(line);
        match (words.next(), [(); 4].map(|()| words.next())) {
            (word, _) if word.is_none_or(|word| word.starts_with(['c', 'C'])) => {}
            (Some("a" | "A"), [Some(from), Some(to), Some(cost), None]) => {
                add_arc(&mut builder, [from, to], cost, header.as_ref().map(|(header, _)| header))
                    .map_err(at)?;
                arcs += 1;
            }
            (Some("a" | "A"), [.., Some(_)]) => {
                return Err(at(
                    "an arc needs 3 numbers, but this has more (is there a decimal comma?)".into(),
                ));
            }
            (Some("p" | "P"), [Some(kind), Some(nodes), Some(count), None])
                if kind.eq_ignore_ascii_case("sp") =>
            {
                if header.is_some() || arcs > 0 {
                    return Err(at("the header must come once, before the arcs".into()));
                }
                let nodes = integer("number of nodes", nodes).map_err(at)?;
                header = Some((
                    Header { nodes, arcs: integer("number of arcs", count).map_err(at)? },
                    line_number,
                ));
            }
            _ => {
                let expected = "`a FROM TO COST`, `p sp NODES ARCS` or `c COMMENT`";
                return Err(at(format!("expected {expected}, but found {}", quoted(line))));
            }
        }
    }
    match header {
        Some((header, line)) => {
            add_lone_nodes(&mut builder, &header, arcs).map_err(|cause| (Some(line), cause))?
        }
        None if arcs == 0 => return Err((None, "the file has no arcs".into())),
        None => {}
    }
    Ok(builder.finish())
}

fn add_arc<C: Cost + FromStr>(
    builder: &mut Builder<u32, C>,
    ends: [&str; 2],
    cost: &str,
    header: Option<&Header>,
) -> Result<(), String> {
    let mut numbers = [0; 2];
    for (number, end) in numbers.iter_mut().zip(ends) {
        let node = integer("node", end)?;
        if let Some(Header { nodes, .. }) =
            header.filter(|header| !(1..=header.nodes).contains(&node))
        {
            return Err(format!(
                "the node is {node}, but the header numbers them from 1 to {nodes}"
            ));
        }
        *number = builder.add_node(node).map_err(|error| error.to_string())?;
    }
    // A float parses as infinite if it is too large, which would close the edge.
    let parsed = cost.parse().ok().filter(|cost: &C| cost.to_f64().is_finite());
    let cost = parsed.ok_or_else(|| {
        format!("the cost is {}, which is not a valid {}", quoted(cost), type_name::<C>())
    })?;
    builder.join(numbers, Some(cost)).map_err(|error| error.to_string())
}

/// Checks the header against the number of arcs that were found, and adds the nodes that none names.
fn add_lone_nodes<C: Cost>(
    builder: &mut Builder<u32, C>,
    header: &Header,
    found: u64,
) -> Result<(), String> {
    let Header { nodes, arcs } = *header;
    if arcs != found {
        return Err(format!("the header promises {arcs} arcs, but the file has {found}"));
    }
    if u64::from(nodes) > 2 * arcs + MOST_LONE_NODES {
        return Err(format!(
            "the header promises {nodes} nodes, of which more than {MOST_LONE_NODES} have no arc"
        ));
    }
    (1..=nodes)
        .try_for_each(|node| builder.add_node(node).map(drop))
        .map_err(|error| error.to_string())
}
