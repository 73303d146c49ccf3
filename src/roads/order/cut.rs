//! Finding a few nodes that cut a connected graph into large parts.
//!
//! This is inertial flow (Schild and Sommer), with axes made from distances in place of coordinates.
//! The nodes at one end of an axis are sources and those at the other sinks. By Menger's theorem, the
//! least cut between them has one node on each of as many disjoint paths as can be found.

use alloc::vec;
use alloc::vec::Vec;

use super::undirected::{NONE, Undirected};

/// The percentages of the nodes that are tried as sources, with as many as sinks. Few leave room to find
/// a river or a pass, and many force a balance. On roads, one value alone makes queries a tenth slower.
const TERMINAL_PERCENTAGES: [u64; 3] = [10, 25, 40];

/// In place of the node before, on the first node of a path.
const ROOT: u32 = NONE - 1;

/// The best cut along any axis, unless each has more than `limit` nodes.
#[inline]
pub fn find_cut(graph: &Undirected, limit: usize) -> Option<Vec<u32>> {
    let (count, mut best) = (graph.len(), None::<(f64, Vec<u32>)>);
    let mut flow = Flow { graph, nodes: vec![Node::default(); count], stack: Vec::new(), phase: 0 };
    let axes = axes(graph);
    let terminals =
        TERMINAL_PERCENTAGES.map(|percent| (count as u64 * percent).div_ceil(100) as usize);
    for (share, axis) in
        terminals.into_iter().flat_map(|share| axes.iter().map(move |axis| (share, axis)))
    {
        // Even if it halved the graph, a cut of more nodes than this would be no better.
        let useful = best
            .as_ref()
            .map_or(limit, |best| (best.0 * (pairs(count, count) / 4) as f64) as usize);
        let Some((cut, behind)) = flow.cut_across(axis, share, useful.min(limit)) else { continue };
        // The usual measure of sparsity: the cut's size for each pair of nodes that it parts.
        let sparsity =
            cut.len() as f64 / pairs(behind.max(1), (count - behind - cut.len()).max(1)) as f64;
        if best.as_ref().is_none_or(|best| sparsity < best.0) {
            best = Some((sparsity, cut));
        }
    }
    best.map(|(_, cut)| cut)
}

/// Each node's position between each two of four nodes that lie far apart.
#[inline]
fn axes(graph: &Undirected) -> [Vec<i32>; 6] {
    let (count, mut queue) = (graph.len(), vec![0; graph.len() + 1]);
    let mut steps_from = |root: usize| {
        let mut steps = vec![NONE; count];
        graph.spread_from(root as u32, &mut steps, &mut queue);
        steps
    };
    let farthest =
        |steps: &dyn Fn(usize) -> u32| (0..count).max_by_key(|&node| steps(node)).unwrap_or(0);
    // The graph is numbered breadth first, so its last node lies at an extreme.
    let a = steps_from(count - 1);
    let b = steps_from(farthest(&|node| a[node]));
    let c = steps_from(farthest(&|node| a[node].min(b[node])));
    let d = steps_from(farthest(&|node| a[node].min(b[node]).min(c[node])));
    [(&a, &b), (&c, &d), (&a, &c), (&c, &b), (&b, &d), (&d, &a)].map(|(from, to)| {
        from.iter().zip(to).map(|(&near, &far)| near as i32 - far as i32).collect()
    })
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Role {
    #[default]
    Between,
    Source,
    Sink,
}

/// A node carries at most one path, as if it were an edge from its *entry* to its *exit*.
#[derive(Clone, Copy, Default)]
struct Node {
    position: i32,
    /// The node before it on its path: [`ROOT`] if it is the first, or [`NONE`] if it has no path.
    before: u32,
    /// The last phases that reached its entry and its exit. A source's entry is always reached.
    entered: u16,
    left: u16,
    role: Role,
}

struct Flow<'a> {
    graph: &'a Undirected,
    nodes: Vec<Node>,
    /// The way so far: each exit, with the entry from which the search came to it.
    stack: Vec<(u32, u32)>,
    phase: u16,
}

impl Flow<'_> {
    /// The least cut that is nearest the sources, and how many nodes lie behind it.
    #[inline]
    fn cut_across(
        &mut self,
        axis: &[i32],
        share: usize,
        limit: usize,
    ) -> Option<(Vec<u32>, usize)> {
        let (sources, mut paths) = (self.choose_terminals(axis, share), 0);
        // A phase reaches each node at most once, and finds as many paths as that allows.
        for phase in 1.. {
            let known = paths;
            self.phase = phase;
            for &source in &sources {
                paths +=
                    usize::from(self.nodes[source as usize].before == NONE && self.augment(source));
                if paths > limit {
                    return None;
                }
            }
            if paths == known {
                break;
            }
        }
        let is_behind = |node: &Node| node.left == self.phase;
        let is_cut = |node: &Node| node.entered >= self.phase && !is_behind(node);
        let cut = (0..).zip(&self.nodes).filter(|(_, node)| is_cut(node)).map(|(number, _)| number);
        Some((cut.collect(), self.nodes.iter().filter(|node| is_behind(node)).count()))
    }

    /// Removes every path, makes `share` nodes sources and as many sinks, and lists the sources.
    #[inline]
    fn choose_terminals(&mut self, axis: &[i32], share: usize) -> Vec<u32> {
        let count = axis.len();
        let mut sorted = Vec::from_iter(
            axis.iter().zip(0_u64..).map(|(&at, node)| ((at as i64) << 32) | node as i64),
        );
        let (_, &mut last_source, rest) = sorted.select_nth_unstable(share - 1);
        let first_sink = *rest.select_nth_unstable(count - 2 * share).1;
        let mut sources = Vec::with_capacity(share);
        for (number, (node, &position)) in (0_u32..).zip(self.nodes.iter_mut().zip(axis)) {
            *node = Node { position, before: NONE, ..Node::default() };
            let key = (i64::from(position) << 32) | i64::from(number);
            if key <= last_source {
                (node.role, node.entered) = (Role::Source, u16::MAX);
                sources.push(number);
            } else if key >= first_sink {
                node.role = Role::Sink;
            }
        }
        sources
    }

    /// Searches depth first for one more path, which may reroute the others.
    #[inline]
    fn augment(&mut self, source: u32) -> bool {
        let Self { graph, nodes, stack, phase } = self;
        stack.clear();
        stack.push((source, source));
        nodes[source as usize].left = *phase;
        while let Some(&(exit, _)) = stack.last() {
            // The neighbour furthest along the axis goes first, which keeps paths short. A node
            // that has a path also leads back to its own entry.
            let (mut entry, mut furthest) = (exit, i32::MIN);
            for &other in graph.of(exit) {
                let Node { position, entered, .. } = nodes[other as usize];
                let is_better = (entered < *phase) & (position > furthest);
                (entry, furthest) = if is_better { (other, position) } else { (entry, furthest) };
            }
            let node = &mut nodes[entry as usize];
            if node.entered >= *phase {
                stack.pop();
                continue;
            }
            node.entered = *phase;
            if node.before == NONE && node.role == Role::Sink {
                for &(exit, came_by) in stack.iter().rev() {
                    nodes[entry as usize].before = if entry == exit { NONE } else { exit };
                    entry = came_by;
                }
                nodes[source as usize].before = ROOT;
                return true;
            }
            // An entry that has a path leads only back along it.
            let next = if node.before == NONE { entry } else { node.before };
            nodes[next as usize].left = *phase;
            stack.push((next, entry));
        }
        false
    }
}

/// How many pairs two sets of nodes make, which can be more than a `usize` of 32 bits holds.
fn pairs(some: usize, others: usize) -> u64 {
    some as u64 * others as u64
}
