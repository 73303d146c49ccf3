//! Small graphs with known answers.

use starpath::*;

/// A user's graph at its plainest.
pub struct EdgeList<N, C>(pub Vec<(N, N, C)>);

impl<N: Clone + Eq + std::hash::Hash, C: Cost> Graph for EdgeList<N, C> {
    type Node = N;
    type Cost = C;

    fn neighbors(&self, node: &N) -> impl IntoIterator<Item = (N, C)> {
        self.0.iter().filter(move |edge| edge.0 == *node).map(|edge| (edge.1.clone(), edge.2))
    }
}

impl<N: Clone + Eq + std::hash::Hash, C: Cost> Finite for EdgeList<N, C> {
    fn all_nodes(&self) -> impl IntoIterator<Item = N> {
        self.0.iter().flat_map(|edge| [edge.0.clone(), edge.1.clone()])
    }
}

impl<N: Clone + Eq + std::hash::Hash, C: Cost> Reversible for EdgeList<N, C> {
    fn predecessors(&self, node: &N) -> impl IntoIterator<Item = (N, C)> {
        self.0.iter().filter(move |edge| edge.1 == *node).map(|edge| (edge.0.clone(), edge.2))
    }
}

/// The cost from `S` to `G`, on which every exact engine must agree.
fn least<C: Cost>(edges: &[(char, char, C)]) -> Result<C, SearchError> {
    let graph = EdgeList(edges.to_vec());
    let cost = |found: Result<Path<char, C>, _>| found.map(|path| path.cost());
    let answer = cost(astar(&graph, 'S', 'G', |_: &char, _: &char| C::ZERO, 1.0));
    let mut others = vec![cost(dijkstra(&graph, 'S', 'G'))];
    others
        .extend(Digraph::from_edges(edges.to_vec()).map(|built| cost(dijkstra(&built, 'S', 'G'))));
    let prepared = [
        Landmarks::new(&graph).and_then(|landmarks| cost(astar(&graph, 'S', 'G', &landmarks, 1.0))),
        HubLabels::new(&graph).and_then(|labels| cost(labels.find_path(&graph, 'S', 'G'))),
    ];
    for other in prepared {
        // Labels cover every pair of nodes, so an overflow anywhere may stop them.
        let is_no_path = |result: &_| matches!(result, &Err::<C, _>(SearchError::NoPath { .. }));
        let agree = format!("{other:?}") == format!("{answer:?}")
            || (is_no_path(&other) && is_no_path(&answer));
        assert!(agree || other == Err(SearchError::Overflow), "{other:?} is not {answer:?}");
    }
    for other in others {
        assert_eq!(format!("{other:?}"), format!("{answer:?}"));
    }
    answer
}

#[test]
fn an_inconsistent_heuristic_still_gives_the_optimum() {
    let edges = [("S", "A", 1), ("S", "B", 4), ("A", "B", 1), ("B", "G", 4)];
    let graph =
        EdgeList(edges.map(|(from, to, cost)| (from.to_owned(), to.to_owned(), cost)).to_vec());
    let heuristic = |node: &String, _: &String| if node == "A" { 5 } else { 0 };
    let path = astar(&graph, "S".into(), "G".into(), heuristic, 1.0).unwrap();
    assert_eq!((path.cost(), path.nodes().concat()), (6, "SABG".into()));

    let report = audit(&graph, "G".into(), heuristic).unwrap();
    assert!(report.is_admissible() && !report.is_consistent());
    let fault = Inconsistency { from: ("A".into(), 5), to: ("B".into(), 0), cost: 1 };
    assert_eq!(report.inconsistency, Some(fault));
}

#[test]
fn the_cheapest_edges_win() {
    assert_eq!(least(&[('S', 'A', 2), ('A', 'B', 2), ('B', 'G', 2), ('S', 'G', 5)]), Ok(5));
    for twins in [[('S', 'G', 7), ('S', 'G', 3)], [('S', 'G', 3), ('S', 'G', 7)]] {
        let graph = EdgeList(twins.to_vec());
        assert_eq!((least(&twins), graph.cost(&'S', &'G')), (Ok(3), Some(3)));
        assert_eq!(bfs(&graph, 'S', 'G').unwrap().cost(), 3);
        assert_eq!(greedy(&graph, 'S', 'G', |_: &char, _: &char| 0).unwrap().cost(), 3);
    }
}

#[test]
fn overflow_is_an_error_only_where_it_matters() {
    let too_long = [('S', 'A', 200_u8), ('A', 'G', 100)];
    assert_eq!(least(&too_long), Err(SearchError::Overflow));
    assert_eq!(bfs(&EdgeList(too_long.to_vec()), 'S', 'G'), Err(SearchError::Overflow));
    assert_eq!(
        DistanceField::new(&EdgeList(too_long.to_vec()), ['S'], None).err(),
        Some(SearchError::Overflow)
    );
    assert_eq!(least(&[too_long[0], too_long[1], ('S', 'G', 250)]), Ok(250));
    assert_eq!(least(&[('S', 'A', 200_u8), ('A', 'G', 55)]), Ok(255));
    let loop_only = [('S', 'A', 200_u8), ('A', 'S', 200), ('G', 'S', 1)];
    assert_eq!(least(&loop_only), Err(SearchError::NoPath { expanded: 2 }));
    assert_eq!(least(&[('S', 'A', f64::MAX), ('A', 'G', f64::MAX)]), Err(SearchError::Overflow));
}

#[test]
fn a_weighted_estimate_may_exceed_the_cost_type() {
    let graph = EdgeList(vec![(0, 1, 100_u8), (1, 2, 100)]);
    let path = astar(&graph, 0, 2, |node: &u8, _: &u8| 200 - node * 100, 5.0).unwrap();
    assert_eq!(path.cost(), 200);
}

#[test]
fn large_integers_lose_nothing() {
    let big = 1_u128 << 100;
    assert_eq!(least(&[('S', 'A', big), ('A', 'G', 1), ('S', 'G', big + 2)]), Ok(big + 1));
}

#[test]
fn bad_costs_and_estimates_are_named() {
    assert_eq!(least(&[('S', 'G', -2)]), Err(SearchError::BadCost { cost: -2.0 }));
    assert!(
        matches!(least(&[('S', 'G', f32::NAN)]), Err(SearchError::BadCost { cost }) if cost.is_nan())
    );
    assert_eq!(least(&[('S', 'G', f64::INFINITY)]), Err(SearchError::NoPath { expanded: 1 }));
    let graph = EdgeList(vec![(0, 1, 1.0)]);
    assert_eq!(
        astar(&graph, 0, 1, |_: &i32, _: &i32| f64::NAN, 1.0),
        Err(SearchError::BadEstimate)
    );
    let refusal = Digraph::from_edges([("a", "b", -1)]).unwrap_err().to_string();
    assert!(refusal.starts_with(r#"the edge from "a" to "b" costs -1"#));
}

#[test]
fn a_negative_estimate_does_not_end_the_search_early() {
    let graph = EdgeList(vec![('S', 'G', 9), ('S', 'A', 1), ('A', 'G', 1)]);
    let heuristic = |node: &char, _: &char| if *node == 'G' { -100 } else { 0 };
    assert_eq!(astar(&graph, 'S', 'G', heuristic, 1.0).unwrap().cost(), 2);
}

#[test]
fn an_unknown_node_is_named() {
    let graph = Digraph::from_edges([(1, 2, 1)]).unwrap();
    assert_eq!(
        dijkstra(&graph, 1, 7).unwrap_err().to_string(),
        "the goal 7 is not a node of the graph"
    );
}

#[test]
fn ties_go_to_the_newest_or_the_oldest() {
    let graph = EdgeList(vec![('S', 'A', 1), ('S', 'B', 1), ('A', 'G', 1), ('B', 'G', 1)]);
    let via =
        |ties| Searcher::new().ties(ties).run(&graph, &Query::new('S', 'G')).unwrap().nodes()[1];
    assert_eq!((via(Ties::NewestFirst), via(Ties::OldestFirst)), ('B', 'A'));
}

#[test]
fn an_inexact_search_finds_the_path_that_fits_the_type() {
    let graph = EdgeList(vec![(0, 4, 1_u8), (4, 1, 50), (0, 1, 100), (1, 3, 200)]);
    assert_eq!(greedy(&graph, 0, 3, |_: &u8, _: &u8| 0).unwrap().cost(), 251);
    assert_eq!(astar(&graph, 0, 3, Landmarks::new(&graph).unwrap(), 2.0).unwrap().cost(), 251);
}
