//! Straightening and covering trees, and the generators of trees.
#![cfg(test)]

mod common;

use std::collections::{BTreeSet, HashMap, HashSet};

use petgraph::algo::connected_components;
use petgraph::graph::UnGraph;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use trefoil_answer::{Rules, Status};
use trefoil_backends::{Backend, Search};
use trefoil_chain::generate::{random_tree, tree_where_rules_differ_most, tree_with_steps};
use trefoil_chain::rules::{Answer, Chain, Rule, Solution, Task};
use trefoil_control::Control;
use trefoil_engine::{Request, Route, SolveError};
use trefoil_graph_io::Graph;

use common::{all, argued_bound, brute_force, graph, is_refuted, on, portfolios, solve, verify};

fn straighten(tree: &Graph, rule: Rule) -> Chain {
    Chain::new(tree.clone(), rule, Task::Straighten).unwrap()
}

fn steps_needed(tree: &Graph, rule: Rule) -> usize {
    solve(&straighten(tree, rule), &on(Route::Direct)).value.unwrap() as usize
}

fn trees(sizes: impl Iterator<Item = usize>) -> impl Iterator<Item = Graph> {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    sizes.map(move |links| random_tree(links, &mut rng, &Control::new()).unwrap())
}

fn h_tree() -> Graph {
    graph(6, &[[0, 2], [2, 1], [2, 3], [3, 4], [3, 5]])
}

fn assert_in_one_piece(chain: &Chain, solution: &Solution) {
    let Solution::Steps(steps) = solution else { panic!("{solution:?} has no steps") };
    for taken in 1..=steps.len() {
        let edges = chain.edges_after(&steps[..taken]).unwrap();
        let after = UnGraph::<(), ()>::from_edges(edges.iter().map(|&[a, b]| (a, b)));
        assert_eq!((after.node_count(), connected_components(&after)), (chain.graph().vertex_count(), 1));
    }
}

/// The fewest steps that each move one end of an edge, by breadth-first search over all graphs.
fn keep_end_by_search(tree: &Graph) -> i64 {
    let straight = |edges: &BTreeSet<[u32; 2]>| {
        brute_force(&graph(tree.vertex_count(), &Vec::from_iter(edges.iter().copied()))).0 == 1
    };
    let (mut level, mut steps) = (HashSet::from([tree.edges().collect::<BTreeSet<_>>()]), 0);
    while !level.iter().any(straight) {
        for edges in std::mem::take(&mut level) {
            for (cut, link) in edges.iter().flat_map(|&edge| edge.map(|link| (edge, link))) {
                for to in tree.vertices().filter(|&to| to != link) {
                    let mut next = edges.clone();
                    if next.remove(&cut) && next.insert([link.min(to), link.max(to)]) {
                        level.insert(next);
                    }
                }
            }
        }
        steps += 1;
    }
    steps
}

#[test]
fn the_rules_differ_on_the_h_shaped_tree() {
    for portfolio in portfolios() {
        assert_eq!(solve(&straighten(&h_tree(), Rule::KeepEnd), &portfolio).value, Some(2));
        assert_eq!(solve(&straighten(&h_tree(), Rule::Free), &portfolio).value, Some(1));
    }
}

#[test]
fn every_route_agrees_with_brute_force_and_keeps_one_piece() {
    for tree in trees((1..=7).cycle().take(35)) {
        let paths = brute_force(&tree).0;
        let cases = [
            (straighten(&tree, Rule::KeepEnd), keep_end_by_search(&tree)),
            (straighten(&tree, Rule::Free), paths - 1),
            (Chain::new(tree.clone(), Rule::KeepEnd, Task::Cover).unwrap(), paths),
        ];
        for (chain, value) in cases {
            for portfolio in portfolios() {
                let answer = solve(&chain, &portfolio);
                assert_eq!((answer.value, argued_bound(&chain, &answer)), (Some(value), Some(value)));
                if chain.task() == Task::Straighten {
                    assert_in_one_piece(&chain, &answer.solution.unwrap());
                }
            }
        }
    }
}

#[test]
fn larger_trees_stay_in_one_piece_and_have_tight_arguments() {
    for (tree, portfolio) in trees((20..200).step_by(9)).zip(portfolios().iter().cycle()) {
        for &rule in Rule::ALL {
            let chain = straighten(&tree, rule);
            let answer = solve(&chain, portfolio);
            assert_eq!(argued_bound(&chain, &answer), answer.value);
            assert_in_one_piece(&chain, &answer.solution.unwrap());
        }
    }
}

#[test]
fn every_solution_of_the_model_decodes_to_legal_steps() {
    for (tree, &rule) in trees((2..=8).cycle().take(28)).zip(Rule::ALL.iter().cycle()) {
        let chain = straighten(&tree, rule);
        let problem = trefoil_chain::problem(&chain);
        let (encoding, mut count) = (problem.encode(&Request::export(&on(Route::Auto))).unwrap(), 0);
        Search::new(Backend::Cadical)
            .enumerate(&encoding.model, &encoding.decisions, |assignment| {
                let solution = encoding.decode(assignment).unwrap();
                chain.replay(&solution).unwrap();
                assert_in_one_piece(&chain, &solution);
                count += 1;
                std::ops::ControlFlow::Continue(())
            })
            .unwrap();
        assert!(count >= 2);
    }
}

#[test]
fn all_lists_each_choice_of_edges_once() {
    for (tree, portfolio) in trees((1..=12).cycle().take(48)).zip(portfolios().iter().cycle()) {
        let degrees = tree.vertices().map(|link| tree.neighbours(link).len());
        let pairs = degrees.map(|degree| (degree * degree.saturating_sub(1) / 2).max(1)).product();
        for (rule, count) in [(Rule::KeepEnd, pairs), (Rule::Free, brute_force(&tree).1)] {
            let chain = straighten(&tree, rule);
            let solutions = all(&chain, portfolio, steps_needed(&tree, rule) as i64);
            assert_eq!(solutions.len(), count);
            solutions.iter().for_each(|solution| assert_in_one_piece(&chain, solution));
        }
    }
}

#[test]
fn false_claims_are_caught() {
    let chain = straighten(&h_tree(), Rule::Free);
    assert_eq!(verify(&chain, &solve(&chain, &on(Route::Direct))).unwrap().checks.len(), 2);
    // Steps that keep an end are free steps too, but it takes two of them.
    let longer = Answer { bound: None, ..solve(&straighten(&h_tree(), Rule::KeepEnd), &on(Route::Direct)) };
    assert!(is_refuted(&chain, &longer));
    assert!(verify(&chain, &Answer { status: Status::Feasible, ..longer }).is_ok());
    assert!(is_refuted(&chain, &Answer { bound: Some(2), ..Answer::default() }));
    assert!(is_refuted(&chain, &Answer { status: Status::Infeasible, ..Answer::default() }));
}

#[test]
fn a_deep_tree_needs_no_deep_stack() {
    let comb: Vec<_> = (1..400_000).map(|link| [link, (link - 1) & !1]).collect();
    let comb = graph(400_000, &comb);
    assert_eq!([Rule::KeepEnd, Rule::Free].map(|rule| steps_needed(&comb, rule)), [199_998, 99_999]);
}

#[test]
fn random_trees_are_uniform() {
    let mut counts: HashMap<Vec<[u32; 2]>, f64> = HashMap::new();
    for tree in trees(std::iter::repeat_n(5, 12_500)) {
        *counts.entry(tree.edges().collect()).or_default() += 1.0;
    }
    assert_eq!(counts.len(), 125);
    // With 124 degrees of freedom, a uniform draw passes 180 less than once in a thousand.
    assert!(counts.values().map(|count| (count - 100.0).powi(2) / 100.0).sum::<f64>() < 180.0);
}

#[test]
fn generated_trees_need_the_steps_asked_for() {
    let (mut rng, control) = (ChaCha8Rng::seed_from_u64(2), Control::new());
    for (links, &rule) in (1..30usize).flat_map(|links| Rule::ALL.iter().map(move |rule| (links, rule))) {
        let most = links.saturating_sub(3);
        for steps in 0..=most {
            let tree = tree_with_steps(links, steps, rule, &mut rng, &control).unwrap();
            assert_eq!((tree.vertex_count(), steps_needed(&tree, rule)), (links, steps));
        }
        let refusal = tree_with_steps(links, most + 1, rule, &mut rng, &control);
        assert!(matches!(refusal, Err(SolveError::Refused(why)) if why.contains(&format!("0 to {most}"))));
    }
    assert!(
        random_tree(0, &mut rng, &control).is_err() && random_tree(usize::MAX, &mut rng, &control).is_err()
    );
}

#[test]
fn no_tree_parts_the_rules_more_than_the_generated_one() {
    let difference = |tree: Graph| steps_needed(&tree, Rule::KeepEnd) - steps_needed(&tree, Rule::Free);
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    for links in 1..40 {
        let most = difference(tree_where_rules_differ_most(links, &mut rng, &Control::new()).unwrap());
        assert_eq!(most, (links / 3).saturating_sub(1));
        assert!(trees(std::iter::repeat_n(links, 100)).all(|tree| difference(tree) <= most));
    }
}
