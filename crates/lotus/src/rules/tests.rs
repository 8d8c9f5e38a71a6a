use std::ops::RangeInclusive;

use trefoil_answer::InvalidInstance;

use super::board::Board;
use super::lattice::{Dir, PegKind};
use super::layout::{Layout, Measures, Turn};
use super::lotus::{Goal, Lotus};
use super::require::{Require, WantedSymmetry};
use super::task::Task;

fn classic() -> Board {
    Board::disc(Board::CLASSIC_RADIUS).unwrap()
}

fn grid(rows: &[&str]) -> Result<Board, InvalidInstance> {
    let kind = |letter| [('A', PegKind::A), ('B', PegKind::B)].into_iter().find(|kind| kind.0 == letter);
    let row = |row: &&str| row.chars().map(|letter| Some(kind(letter)?.1)).collect();
    Board::from_grid(&rows.iter().map(row).collect::<Vec<_>>())
}

fn hexagon() -> Board {
    grid(&["BAB", "ABA"]).unwrap()
}

fn goal_layout(board: Board, goal: Goal) -> Option<Layout> {
    Lotus::new(board, None, Some(goal), Require::default(), Task::Transform).unwrap().goal_layout()
}

#[test]
fn discs_have_their_known_sizes() {
    for (radius, pegs) in [(0, 1), (1, 4), (2, 13), (3, 25), (4, 40), (5, 61), (7, 124), (9, 199)] {
        assert_eq!(Board::disc(radius).unwrap().len(), pegs);
    }
    assert!(Board::disc(1_000_000).unwrap_err().to_string().contains("at most 500"));
}

#[test]
fn the_classic_board_is_as_drawn() {
    let board = classic();
    assert_eq!(board, grid(&["..BAB..", "ABABABA", "BABABAB", "ABABABA", "...A..."]).unwrap());
    assert_eq!((0..25).map(|peg| board.neighbours(peg).count()).sum::<usize>(), 2 * 30);
    assert_eq!(board.depths().into_iter().max(), Some(3));
    for peg in 0..25 {
        assert!(board.neighbours(peg).all(|(dir, other)| board.neighbour(other, dir.back()) == Some(peg)));
    }
}

#[test]
fn the_diagonal_lines_have_the_lengths_that_the_inventor_gives() {
    let (board, start) = (classic(), classic().diagonal());
    let measures = board.measure(&start).unwrap();
    let roots = (0..25).filter(|&peg| board.neighbour(peg, start[peg]).is_none());
    let mut lengths: Vec<u32> = roots.map(|peg| measures.each[peg] + 1).collect();
    lengths.sort_unstable();
    assert_eq!((lengths, measures.independent, measures.dependents), (vec![1, 3, 7, 7, 7], 5, 6));
}

#[test]
fn named_goals_stand_at_their_angles() {
    for (goal, a, b) in [(Goal::Reverse, 120, 180), (Goal::Horizontal, 120, 60), (Goal::Mirror, 0, 60)] {
        let (board, layout) = (classic(), goal_layout(classic(), goal).unwrap());
        assert!(board.validate(&layout).is_ok());
        assert!(
            (0..25)
                .all(|peg| board.degrees(peg, layout[peg])
                    == if board.kind(peg) == PegKind::A { a } else { b })
        );
    }
    assert_eq!(goal_layout(grid(&["BAB", "A"]).unwrap(), Goal::Mirror), None);
}

#[test]
fn symmetries_are_counted_and_keep_the_measures() {
    let lopsided = grid(&["BABA", "ABA"]).unwrap();
    for (board, count) in
        [(classic(), 6), (hexagon(), 12), (lopsided, 2), (grid(&["BABAB", "ABA"]).unwrap(), 1)]
    {
        let (symmetries, start) = (board.symmetries(), board.diagonal());
        assert_eq!((symmetries.len(), symmetries[0].apply(&start)), (count, start.clone()));
        let before = board.measure(&start).unwrap();
        for symmetry in symmetries {
            let after = board.measure(&symmetry.apply(&start)).unwrap();
            assert!((0..board.len()).all(|peg| after.each[symmetry.peg(peg)] == before.each[peg]));
        }
    }
    let (turn, start) = (classic().third_turn().unwrap(), classic().diagonal());
    assert!(turn.apply(&start) != start && turn.apply(&turn.apply(&turn.apply(&start))) == start);
}

#[test]
fn dependents_add_up_over_both_blockers() {
    let measures = hexagon()
        .measure(&[Dir::RIGHT, Dir::VERTICAL, Dir::LEFT, Dir::VERTICAL, Dir::RIGHT, Dir::VERTICAL])
        .unwrap();
    assert_eq!(measures, Measures { independent: 2, dependents: 5, each: vec![1, 5, 2, 0, 0, 1] });
}

#[test]
fn overlaps_and_loops_are_named() {
    let overlap =
        hexagon().validate(&[Dir::LEFT, Dir::LEFT, Dir::LEFT, Dir::RIGHT, Dir::LEFT, Dir::LEFT]).unwrap_err();
    assert!(overlap.to_string().contains("row 2, column 1 and row 2, column 2 overlap"), "{overlap}");
    assert_eq!(overlap.row(), Some(1));
    let ring = [Dir::RIGHT, Dir::RIGHT, Dir::VERTICAL, Dir::VERTICAL, Dir::LEFT, Dir::LEFT];
    assert_eq!(hexagon().loops(&ring), [[0, 1, 2, 5, 4, 3]]);
    assert!(hexagon().validate(&ring).unwrap_err().to_string().starts_with("6 flowers form a loop"));
    assert!(hexagon().validate(&ring[1..]).unwrap_err().to_string().contains("has 5 flowers"));
}

#[test]
fn only_an_independent_flower_turns() {
    let (board, mut layout) = (hexagon(), vec![Dir::LEFT; 6]);
    let mut turn = |peg, to| board.turn(&mut layout, Turn { peg, to }).map_err(|error| error.to_string());
    assert!(turn(1, Dir::VERTICAL).unwrap_err().contains("blocked by the one at row 1, column 3"));
    assert!(turn(2, Dir::LEFT).unwrap_err().contains("already stands at 60"));
    assert!(turn(6, Dir::LEFT).is_err());
    assert_eq!((turn(2, Dir::RIGHT), turn(1, Dir::VERTICAL)), (Ok(()), Ok(())));
}

#[test]
fn bad_grids_are_refused() {
    let clash = grid(&["BAB", "AAA"]).unwrap_err();
    assert!(clash.to_string().contains("row 2, column 2 must be of type B") && clash.row() == Some(1));
    assert!(grid(&["..", ""]).unwrap_err().to_string().contains("no pegs"));
}

#[test]
fn senseless_puzzles_are_refused() {
    let refusal = |require, task| {
        Lotus::new(grid(&["BAB", "A"]).unwrap(), None, None, require, task).unwrap_err().to_string()
    };
    let (none, task) = (Require::default, Task::MinDependents);
    assert!(Task::named("cover").unwrap_err().to_string().contains("no task `cover`"));
    assert!(refusal(none(), Task::Transform).contains("needs a `goal`"));
    assert!(refusal(Require { independent: Some(2..=2), ..none() }, Task::Count).contains("does not apply"));
    assert!(
        refusal(Require { dependents: Some(RangeInclusive::new(3, 2)), ..none() }, task).contains("is empty")
    );
    assert!(refusal(Require { pinned: vec![(4, Dir::LEFT)], ..none() }, task).contains("not on the board"));
    assert!(
        refusal(Require { symmetry: Some(WantedSymmetry::Mirror), ..none() }, task).contains("no mirror")
    );
}

#[test]
fn each_condition_is_checked() {
    let (board, layout) = (hexagon(), [Dir::LEFT, Dir::LEFT, Dir::RIGHT, Dir::LEFT, Dir::LEFT, Dir::RIGHT]);
    let measures = board.measure(&layout).unwrap();
    let (none, holds) =
        (Require::default, |require: Require| require.check(&board, &layout, &measures).is_ok());
    assert!(holds(Require {
        independent: Some(4..=4),
        dependents: Some(0..=1),
        pinned: vec![(0, Dir::LEFT)],
        ..none()
    }));
    // The flowers on the axis point left, and are excused.
    assert!(holds(Require { symmetry: Some(WantedSymmetry::Mirror), ..none() }));
    assert!(!holds(Require { symmetry: Some(WantedSymmetry::ThreeFold), ..none() }));
    assert!(!holds(Require { independent: Some(0..=3), ..none() }));
    assert!(!holds(Require { dependents: Some(2..=9), ..none() }));
    assert!(!holds(Require { pinned: vec![(0, Dir::RIGHT)], ..none() }));
}
