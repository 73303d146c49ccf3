//! Timing contenders in turn, and printing how they compare.

use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 3;

/// One contender's answers, and its best time for one query in seconds.
pub struct Lap {
    pub answers: Vec<f64>,
    pub seconds: f64,
}

/// Runs every contender on all the queries, taking turns so that noise falls on each alike.
pub fn race<Q: Copy, const N: usize>(
    queries: &[Q],
    mut contenders: [&mut dyn FnMut(Q) -> f64; N],
) -> [Lap; N] {
    let mut laps = [(); N].map(|()| Lap { answers: Vec::new(), seconds: f64::INFINITY });
    for _ in 0..ROUNDS {
        for (contender, lap) in contenders.iter_mut().zip(&mut laps) {
            let began = Instant::now();
            lap.answers = queries.iter().map(|&query| contender(black_box(query))).collect();
            lap.seconds = lap.seconds.min(began.elapsed().as_secs_f64() / queries.len() as f64);
        }
    }
    laps
}

impl Lap {
    /// Panics unless each answer is within a factor of `bound` of the other lap's.
    pub fn check_against(&self, other: &Self, bound: f64) {
        for (query, (&ours, &theirs)) in self.answers.iter().zip(&other.answers).enumerate() {
            let agrees = ours.max(theirs) <= ours.min(theirs) * (bound + 1e-6);
            assert!(agrees, "query {query}: {ours} against {theirs}");
        }
    }
}

/// One comparison, made on one or more inputs.
pub struct Row {
    title: String,
    lines: Vec<(String, f64, f64)>,
}

impl Row {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), lines: Vec::new() }
    }

    /// Adds an input on which the two must give the same answers.
    pub fn add(&mut self, input: &str, ours: &Lap, theirs: &Lap) {
        ours.check_against(theirs, 1.0);
        self.add_times(input, ours.seconds, theirs.seconds);
    }

    pub fn add_times(&mut self, input: &str, ours: f64, theirs: f64) {
        self.lines.push((input.into(), ours, theirs));
    }

    pub fn print(&self) {
        let ratios = self.lines.iter().map(|(_, ours, theirs)| theirs / ours);
        let mean = (ratios.clone().map(f64::ln).sum::<f64>() / self.lines.len() as f64).exp();
        let worst = ratios.fold(f64::INFINITY, f64::min);
        println!("{}: {mean:.2}× (worst {worst:.2}×)", self.title);
        for (input, ours, theirs) in &self.lines {
            let (ratio, ours, theirs) = (theirs / ours, ours * 1e6, theirs * 1e6);
            println!("    {input:<22}{ours:>12.2} µs against {theirs:>12.2} µs {ratio:>9.2}×");
        }
    }
}
