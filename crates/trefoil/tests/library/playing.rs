//! The rules that a program plays by are those that the answers are optimal for.

use std::collections::HashSet;

use trefoil::ErrorKind::Input;
use trefoil::chain::{Chain, Graph, Step};
use trefoil::flips::{Flips, Grid};
use trefoil::lotus::{Goal, Lotus, Piece, Turn};
use trefoil::{Control, Error, Rule, Solution, Task, generate};

use crate::{assert_fails, solved};

/// The fewest moves to a solved position, by breadth-first search. `key` tells positions apart.
fn distance<P>(
    start: P,
    next: impl Fn(&P) -> Vec<P>,
    key: impl Fn(&P) -> String,
    is_solved: impl Fn(&P) -> bool,
) -> Option<i64> {
    let (mut seen, mut layer) = (HashSet::from([key(&start)]), vec![start]);
    for moves in 0.. {
        if layer.is_empty() || layer.iter().any(&is_solved) {
            return (!layer.is_empty()).then_some(moves);
        }
        layer = layer.iter().flat_map(&next).filter(|position| seen.insert(key(position))).collect();
    }
    None
}

fn after<P: Clone, M>(position: &P, apply: fn(&mut P, M) -> Result<(), Error>, chosen: M) -> P {
    let mut next = position.clone();
    apply(&mut next, chosen).unwrap();
    next
}

#[test]
fn flip_puzzles() -> Result<(), Error> {
    for board in [Flips::wheel(6, 3)?, Flips::lights(Grid::new(2, 3))?] {
        for lit in 0..64 {
            let mut flips = board.clone().with_state((0..6).map(|cell| lit >> cell & 1 == 1))?;
            let next = |own: &Flips| own.legal_moves().map(|index| after(own, Flips::apply, index)).collect();
            let answer = solved(&flips.instance(Task::Solve)?);
            assert_eq!(
                answer.value(),
                distance(flips.clone(), next, |own| format!("{:?}", own.state()), Flips::is_solved)
            );
            assert_eq!(flips.measure(), u32::count_ones(lit) as usize);
            if let Some(Solution::Presses(moves)) = answer.solution() {
                moves.into_iter().try_for_each(|index| flips.apply(index))?;
                assert!(flips.is_solved());
            }
        }
        assert_fails(board.clone().apply(6), Input, "no move of index 6");
    }
    Ok(())
}

#[test]
fn rotating_pieces() -> Result<(), Error> {
    for board in [Lotus::disc(Piece::LOTUS, 1)?, Lotus::disc(Piece::GINKGO, 1)?] {
        for start in generate::random_layouts(&board, &Control::new()).take(8) {
            let mut lotus = Lotus::of(&start?).unwrap().with_goal(Goal::Mirror)?;
            let next = |own: &Lotus| own.legal_moves().map(|turn| after(own, Lotus::apply, turn)).collect();
            let answer = solved(&lotus.instance(Task::Transform)?);
            assert_eq!(
                answer.value(),
                distance(lotus.clone(), next, |own| format!("{:?}", own.layout()), Lotus::is_solved)
            );
            assert_eq!(
                solved(&lotus.instance(Task::Measure)?).solution(),
                Some(Solution::Measures(lotus.measure()))
            );
            let Some(Solution::Plan { moves, layout, .. }) = answer.solution() else { panic!("{answer}") };
            moves.into_iter().try_for_each(|turn| lotus.apply(turn))?;
            assert!(lotus.is_solved() && lotus.layout() == layout);
        }
    }
    Ok(())
}

#[test]
fn a_turn_that_is_not_legal_changes_nothing() -> Result<(), Error> {
    let lotus = Lotus::classic()?.with_goal(Goal::Mirror)?.with_locked([(1, 0)])?;
    let legal = Vec::from_iter(lotus.legal_moves());
    for (row, col, to) in
        (0..6).flat_map(|row| (0..8).flat_map(move |col| (0..12).map(move |to| (row, col, 30 * to))))
    {
        let (turn, mut next) = (Turn { row, col, to }, lotus.clone());
        assert_eq!([next.apply(turn).is_ok(), next != lotus], [legal.contains(&turn); 2], "{turn:?}");
    }
    Ok(())
}

#[test]
fn chains() -> Result<(), Error> {
    for &rule in Rule::ALL {
        for tree in generate::random_trees(6, rule, &Control::new()).take(8) {
            let (answer, mut chain) = (solved(tree.as_ref().unwrap()), Chain::of(&tree?).unwrap());
            let next = |own: &Chain| {
                own.legal_moves().map(|step| after(own, |own, step| own.apply(&step), step)).collect()
            };
            let key = |own: &Chain| format!("{:?}", Vec::from_iter(own.graph().edges()));
            assert_eq!(answer.value(), distance(chain.clone(), next, key, Chain::is_solved));
            let Some(Solution::Steps(steps)) = answer.solution() else { panic!("{answer}") };
            assert_eq!(chain.measure() == 0, steps.is_empty());
            chain.apply_all(&steps)?;
            assert!(chain.is_solved());
        }
    }
    let mut path = Chain::new(Graph::from_pairs([("a", "b"), ("b", "c"), ("c", "d")])?);
    let edge = |ends: [&str; 2]| ends.map(|name| path.graph().find(name).unwrap());
    let step = Step { cut: edge(["a", "b"]), join: edge(["b", "d"]) };
    assert_fails(path.apply(&step), Input, "moves both ends");
    assert_fails(
        Chain::new(Graph::from_pairs([(1, 2), (2, 3), (3, 4)])?).apply(&step),
        Input,
        "another graph",
    );
    assert!(path.is_solved() && !Chain::new(Graph::from_pairs([(1, 2), (3, 4)])?).is_solved());
    Ok(())
}
