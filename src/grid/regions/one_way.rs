//! The edges that lead from one region to another.

use alloc::vec::Vec;

use hashbrown::HashMap;

use crate::graph::Condensation;

pub struct OneWay {
    /// A number for each region at which such an edge begins or ends.
    numbers: HashMap<u64, u32>,
    graph: Condensation,
}

impl OneWay {
    /// There is none if every edge stays within its region.
    pub fn new(edges: impl Iterator<Item = (u64, u64)>) -> Option<Self> {
        let mut numbers = HashMap::new();
        let mut number = |region| {
            let next = numbers.len() as u32;
            *numbers.entry(region).or_insert(next)
        };
        let between = edges.filter(|(from, to)| from != to);
        let edges = Vec::from_iter(between.map(|(from, to)| (number(from), number(to))));
        (!edges.is_empty())
            .then(|| Self { graph: Condensation::new(numbers.len(), &edges), numbers })
    }

    /// Whether edges lead from one region to another.
    #[inline]
    pub fn leads(&self, from: u64, to: u64) -> bool {
        let Some(goal) = self.component(to) else { return false };
        self.component(from) == Some(goal) || self.reachable_from(&[from])(to)
    }

    /// A test of whether edges lead from one of `regions` to another region.
    #[inline]
    pub fn reachable_from(&self, regions: &[u64]) -> impl Fn(u64) -> bool + use<'_> {
        let starts = regions.iter().filter_map(|region| self.numbers.get(region).copied());
        let reached = self.graph.reachable_from(starts);
        move |region| self.component(region).is_some_and(|component| reached.contains(&component))
    }

    #[inline]
    fn component(&self, region: u64) -> Option<u32> {
        self.numbers.get(&region).map(|&number| self.graph.component(number))
    }
}
