//! The front of the open list, when ties go to the deepest node.

use alloc::vec::Vec;

use super::Id;
use crate::Cost;

#[derive(Clone, Copy)]
struct Entry<C> {
    priority: C,
    depth: f64,
    id: Id,
}

impl<C: Cost> Entry<C> {
    #[inline]
    fn goes_before(&self, other: &Self) -> bool {
        self.priority < other.priority
            || (self.priority == other.priority && self.depth > other.depth)
    }
}

/// How many entries an insertion may shift. One that belongs further back waits in another run.
const MAX_INSERT_DEPTH: usize = 16;

/// Entries by priority, then deepest first, then newest first.
///
/// A node's successors are deeper than it is, so a new entry nearly always belongs at the very
/// front. The entries are therefore kept in sorted runs, of which there is usually one.
#[derive(Clone)]
pub struct Depths<C> {
    /// The entries whose depths have yet to be asked for, oldest first among equal priorities.
    pub arrivals: Vec<(C, Id)>,
    /// The runs, one after another, each with its front last. Of two entries that tie, the newer is
    /// the later.
    runs: Vec<Vec<Entry<C>>>,
}

impl<C: Cost> Depths<C> {
    pub fn new() -> Self {
        Self { arrivals: Vec::new(), runs: Vec::new() }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.arrivals.clear();
        self.runs.truncate(1);
        self.runs.iter_mut().for_each(Vec::clear);
    }

    /// `depth` gives that of an entry, unless the entry is no longer wanted.
    #[inline]
    pub fn pop(&mut self, depth: impl Fn(Id) -> Option<f64>) -> Option<Id> {
        let entry = |(priority, id)| Some(Entry { priority, depth: depth(id)?, id });
        let mut late = Vec::new();
        let are_many = self.arrivals.len() > MAX_INSERT_DEPTH;
        for new in self.arrivals.drain(..).filter_map(entry) {
            let run = self.runs.last_mut().filter(|_| late.is_empty() && !are_many);
            let place = run.as_ref().and_then(|run| {
                let ahead = run
                    .iter()
                    .rev()
                    .take(MAX_INSERT_DEPTH)
                    .take_while(|old| old.goes_before(&new))
                    .count();
                (ahead < MAX_INSERT_DEPTH).then(|| run.len() - ahead)
            });
            match run.zip(place) {
                Some((run, place)) => run.insert(place, new),
                None => late.push(new),
            }
        }
        if !late.is_empty() {
            self.add_run(late);
        }
        let fronts = self.runs.iter_mut().filter(|run| !run.is_empty());
        let first = fronts
            .reduce(|a, b| if a[a.len() - 1].goes_before(&b[b.len() - 1]) { a } else { b })?;
        first.pop().map(|entry| entry.id)
    }

    /// Takes in every earlier run that is not much longer, so that there are few runs.
    fn add_run(&mut self, mut run: Vec<Entry<C>>) {
        while let Some(mut earlier) = self.runs.pop_if(|earlier| earlier.len() <= 2 * run.len()) {
            earlier.append(&mut run);
            run = earlier;
        }
        run.sort_by(|a, b| a.goes_before(b).cmp(&b.goes_before(a)));
        self.runs.push(run);
    }
}
