//! Puzzles made to order have what was ordered.

use std::collections::{HashMap, HashSet};

use trefoil_control::Control;
use trefoil_engine::SolveError;
use trefoil_lotus::generate::Card;
use trefoil_lotus::rules::Layout;

use crate::reference::{Case, cases};

/// Every shortest plan, as the layouts on its way.
fn plans(case: &Case, start: &Layout, distances: &HashMap<Layout, i64>) -> Vec<Vec<Layout>> {
    let mut plans = vec![vec![start.clone()]];
    for left in (0..distances[start]).rev() {
        let longer = plans.iter().flat_map(|plan| {
            let next =
                case.moves(plan.last().unwrap()).into_iter().filter(|(_, next)| distances[next] == left);
            next.map(|(_, next)| [&plan[..], &[next]].concat())
        });
        plans = longer.collect();
    }
    plans
}

/// Whether exchanging moves of two pieces that follow each other leads from any plan to all.
fn is_one_class(plans: &[Vec<Layout>]) -> bool {
    let (mut unseen, mut waiting) =
        (HashSet::<_>::from_iter(plans[1..].iter().cloned()), vec![plans[0].clone()]);
    while let Some(plan) = waiting.pop() {
        for at in 1..plan.len() - 1 {
            let mut other = plan.clone();
            let swapped =
                |peg: usize| plan[if plan[at][peg] == plan[at - 1][peg] { at + 1 } else { at - 1 }][peg];
            other[at] = (0..plan[at].len()).map(swapped).collect();
            waiting.extend(unseen.take(&other));
        }
    }
    unseen.is_empty()
}

#[test]
fn detours_and_uniqueness_are_as_brute_force_finds_them() {
    let (mut made, mut with_rivals) = (0, 0);
    for (index, mut case) in cases(44, 3_000).enumerate().filter(|(_, case)| case.layouts.len() > 100) {
        let base = case.base.clone();
        for is_unique in [false, true] {
            let start = (index % 2 == 0 || base.board().holds_any()).then_some(base.start());
            let card = Card { board: base.board(), start, moves: None, detours: Some(1), is_unique };
            let control = Control::new();
            let [first, goal] = match card.draw_within(600, &mut case.rng, &control) {
                Err(SolveError::Refused(_)) => continue,
                drawn => drawn.unwrap(),
            };
            assert!(start.is_none_or(|start| start == first));
            let plans = plans(&case, &first, &case.distances(&goal));
            let moved =
                (0..goal.len()).filter(|&peg| plans[0].iter().any(|layout| layout[peg] != goal[peg])).count();
            assert_eq!(plans[0].len() - 1, moved + 1);
            assert!(!is_unique || is_one_class(&plans), "{base:?} {first:?} {goal:?}");
            (made, with_rivals) =
                (made + usize::from(is_unique), with_rivals + usize::from(!is_one_class(&plans)));
        }
    }
    assert!(made >= 8 && with_rivals > 0, "{made} {with_rivals}");
}
