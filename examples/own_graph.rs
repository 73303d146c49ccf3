//! A graph of your own: a word ladder, in which each step changes one letter.

use starpath::{Graph, astar};

struct Dictionary(Vec<String>);

fn letters_apart(a: &str, b: &str) -> usize {
    a.chars().zip(b.chars()).filter(|(a, b)| a != b).count()
}

impl Graph for Dictionary {
    type Node = String;
    type Cost = usize;

    fn neighbors(&self, word: &String) -> impl IntoIterator<Item = (String, usize)> {
        let near = self.0.iter().filter(|other| letters_apart(word, other) == 1);
        near.map(|other| (other.clone(), 1))
    }
}

fn main() -> Result<(), starpath::SearchError> {
    let words = "cold bold cord card corm ward word worm wart warm";
    let dictionary = Dictionary(words.split(' ').map(String::from).collect());

    // Each wrong letter needs a step of its own, so this never overestimates.
    let heuristic = |word: &String, goal: &String| letters_apart(word, goal);
    let path = astar(&dictionary, "cold".into(), "warm".into(), heuristic, 1.0)?;
    println!("{} in {} steps", path.nodes().join(" → "), path.cost());
    Ok(())
}
