//! The distance to the nearest of many nodes, under any distance that obeys the triangle inequality.

use alloc::vec::Vec;

use crate::cost::{greater, lesser};

/// A ball of up to this many nodes is not divided. Measuring to each is as quick as going down a level.
const LEAF: usize = 4;

/// Some consecutive members, which all lie within `radius` of the first.
#[derive(Clone)]
struct Ball {
    first: usize,
    count: usize,
    radius: f64,
    /// The places of the two balls that the other members are divided into, unless this is a leaf.
    halves: Option<[usize; 2]>,
}

/// Nodes are known by their places in a list, which the tree does not hold.
#[derive(Clone)]
pub struct BallTree {
    members: Vec<usize>,
    /// The root comes last.
    balls: Vec<Ball>,
}

impl BallTree {
    /// A tree of `count` nodes, which must be at least one.
    #[inline]
    pub fn new(count: usize, between: &dyn Fn(usize, usize) -> f64) -> Self {
        let mut tree = Self { members: Vec::from_iter(0..count), balls: Vec::new() };
        tree.add_ball(0, count, between);
        tree
    }

    #[inline]
    fn add_ball(
        &mut self,
        first: usize,
        count: usize,
        between: &dyn Fn(usize, usize) -> f64,
    ) -> usize {
        // Distances are not negative, so their bits sort as they do.
        let members = &mut self.members[first..first + count];
        let farthest = |from: usize| {
            members.iter().copied().max_by_key(|&to| between(from, to).to_bits()).unwrap_or(from)
        };
        let pole = farthest(members[0]);
        let opposite = farthest(pole);
        let spread = |&place: &usize| {
            greater(between(pole, members[place]), between(opposite, members[place])).to_bits()
        };
        members.swap(0, (0..count).min_by_key(spread).unwrap_or(0));
        let radius = members.iter().map(|&member| between(members[0], member)).fold(0.0, greater);

        let halves = (count > LEAF).then(|| {
            let (half, lean) =
                (count / 2, |&member: &usize| between(pole, member) - between(opposite, member));
            self.members[first + 1..first + count]
                .select_nth_unstable_by(half, |a, b| lean(a).total_cmp(&lean(b)));
            [
                self.add_ball(first + 1, half, between),
                self.add_ball(first + 1 + half, count - 1 - half, between),
            ]
        });
        self.balls.push(Ball { first, count, radius, halves });
        self.balls.len() - 1
    }

    /// The least that `distance_to` gives for any node.
    pub fn least(&self, distance_to: &dyn Fn(usize) -> f64) -> f64 {
        let root = &self.balls[self.balls.len() - 1];
        self.descend(root, distance_to(self.members[root.first]), distance_to)
    }

    /// Branch and bound in a ball, whose centre is no nearer than `least`.
    fn descend(&self, ball: &Ball, mut least: f64, distance_to: &dyn Fn(usize) -> f64) -> f64 {
        let Some(halves) = ball.halves else {
            return self.members[ball.first + 1..ball.first + ball.count]
                .iter()
                .map(|&member| distance_to(member))
                .fold(least, lesser);
        };
        let [a, b] = halves
            .map(|half| (distance_to(self.members[self.balls[half].first]), &self.balls[half]));
        for (to_centre, half) in if a.0 <= b.0 { [a, b] } else { [b, a] } {
            if to_centre - half.radius < least {
                least = self.descend(half, lesser(to_centre, least), distance_to);
            }
        }
        least
    }
}
