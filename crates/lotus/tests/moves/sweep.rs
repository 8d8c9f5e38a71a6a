//! `farthest`, `most-work`, generated pairs and the ten questions, against brute force and known answers.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use trefoil_answer::Status;
use trefoil_backends::Backend;
use trefoil_control::Control;
use trefoil_engine::{Listeners, Portfolio, Route};
use trefoil_lotus::generate::Pairs;
use trefoil_lotus::rules::{Answer, Board, Goal, Solution, Task};
use trefoil_lotus::{problem, questions};

use crate::common::*;
use crate::routes::{is_refuted, on, verify};

#[test]
fn histograms_agree_with_brute_force() {
    let rng = &mut rng(1);
    for pegs in 1..=12 {
        let board = random_board(3, 5, pegs, rng);
        let start = random_layout(&board, rng);
        let answer = solve(&task(&board, &start, Task::Farthest), &on(Route::Auto)).unwrap();
        let Some(Solution::Farthest { histogram, .. }) = answer.solution else { panic!("{answer:?}") };
        let mut expected = vec![BigUint::ZERO; histogram.len()];
        distances(&board, &start).values().for_each(|&distance| expected[distance as usize] += 1u8);
        assert_eq!((answer.status, histogram), (Status::Optimal, expected));
    }
}

/// With many tiles and threads. The sweep's last level meets A* in the solver, and its sum the determinant here.
#[test]
fn a_larger_sweep_is_the_same_on_any_number_of_threads() {
    let rng = &mut rng(2);
    let board = random_board(4, 5, 20, rng);
    let lotus = task(&board, &random_layout(&board, rng), Task::Farthest);
    let [one, three] = [1, 3].map(|threads| {
        let portfolio = Portfolio::new(Route::Auto, &Control::new().with_threads(threads));
        let answer = portfolio.solve_checked(&*problem(&lotus), None, Listeners::default()).unwrap();
        assert_eq!(answer.checks, ["the histogram adds up to the determinant"]);
        Answer { seconds: 0.0, ..answer }
    });
    assert_eq!(one, three);
}

#[test]
fn the_farthest_pair_agrees_with_brute_force() {
    let rng = &mut rng(3);
    for pegs in (1..=7).chain([5, 6, 6]) {
        let board = random_board(2, 4, pegs, rng);
        let layouts = distances(&board, &board.diagonal());
        let widest = layouts.keys().filter_map(|layout| distances(&board, layout).into_values().max()).max();
        assert_eq!(Some(optimum(&task(&board, &board.diagonal(), Task::MostWork), &on(Route::Auto))), widest);
    }
}

#[test]
fn no_layout_of_a_lopsided_board_is_beyond_its_farthest_pair() {
    let rng = &mut rng(4);
    for pegs in [13, 14, 15] {
        let board = random_board(3, 5, pegs, rng);
        let answer = solve(&task(&board, &board.diagonal(), Task::MostWork), &on(Route::Auto)).unwrap();
        let Some(Solution::Pair { start, .. }) = &answer.solution else { panic!("{answer:?}") };
        assert_eq!(answer.status, Status::Optimal);
        assert_eq!(Some(optimum(&task(&board, start, Task::Farthest), &on(Route::Auto))), answer.value);
    }
}

#[test]
fn radius_two_has_its_known_answers() {
    let board = Board::disc(2).unwrap();
    for (name, value) in [(Task::Farthest, 24), (Task::MostWork, 29)] {
        let lotus = task(&board, &board.diagonal(), name);
        let answer = solve(&lotus, &on(Route::Auto)).unwrap();
        assert_eq!((answer.status, answer.value), (Status::Optimal, Some(value)));
        assert!(verify(&lotus, &answer).unwrap().checks.len() >= 3);
        let mut too_low =
            Answer { status: Status::Feasible, value: Some(20), bound: Some(value - 1), ..answer };
        // The value of `farthest` is the length of its plan, so the plan ends early.
        if let Some(Solution::Farthest { moves, layout, histogram }) = &mut too_low.solution {
            moves.truncate(20);
            histogram.truncate(21);
            *layout = board.diagonal();
            moves.iter().for_each(|turn| layout[turn.peg] = turn.to);
        }
        assert!(is_refuted(&lotus, &too_low));
        assert!(
            solve(&lotus, &on(Route::Backend(Backend::Cadical)))
                .unwrap_err()
                .to_string()
                .contains("no constraint")
        );
    }
}

#[test]
fn boards_that_do_not_fit_are_refused_with_their_needs() {
    for radius in [4, 30] {
        let board = Board::disc(radius).unwrap();
        let error = solve(&task(&board, &board.diagonal(), Task::Farthest), &on(Route::Auto)).unwrap_err();
        assert!(error.to_string().contains("would need"), "{error}");
    }
}

#[test]
fn generated_pairs_are_exactly_as_far_apart_as_asked() {
    let (rng, control) = (&mut rng(5), Control::new());
    for (radius, distances) in [(2, vec![0, 1, 13, 20, 29]), (3, vec![25, 40]), (12, vec![3, 200, 345])] {
        let board = Board::disc(radius).unwrap();
        for moves in distances {
            let (start, goal) = Pairs::new(&board, moves).next(rng, &control).unwrap();
            assert_eq!(
                optimum(&transform(&board, &start, Goal::Layout(goal)), &on(Route::Auto)),
                i64::from(moves)
            );
        }
    }
    for pegs in 1..60 {
        let board = random_board(6, 10, pegs, rng);
        let (start, goal) = Pairs::new(&board, pegs as u32).next(rng, &control).unwrap();
        assert_eq!(optimum(&transform(&board, &start, Goal::Layout(goal)), &on(Route::Auto)), pegs as i64);
    }
    let error = Pairs::new(&Board::disc(2).unwrap(), 70).next(rng, &control).unwrap_err();
    assert!(error.to_string().ends_with("the possible range is 0 to 29"), "{error}");
}

#[test]
fn all_ten_questions_are_answered_even_when_stopped() {
    let board = Board::disc(2).unwrap();
    let ask = |control: &Control| {
        let mut answers = Vec::new();
        let mut visit = |question| {
            answers.push(question);
            ControlFlow::Continue(())
        };
        questions(&task(&board, &board.diagonal(), Task::Measure), control, &mut visit).unwrap();
        assert!(answers.iter().map(|question| question.number).eq(1..=10));
        answers
    };
    let answers = ask(&Control::new());
    assert!(answers.iter().all(|question| question.status == Status::Optimal));
    for (number, name, value) in [
        (1, "value", 165_888u32),
        (2, "reached", 165_888),
        (3, "value", 7),
        (4, "value", 1),
        (5, "value", 10),
        (6, "extreme_dependents", 12),
        (7, "extreme_dependents", 2),
        (9, "value", 29),
        (10, "moves", 16),
    ] {
        assert_eq!(answers[number - 1].figure(name), Some(&value.into()), "question {number}");
    }
    let stopped = Control::new();
    stopped.stop();
    assert_eq!(ask(&stopped)[8].status, Status::Feasible);
}
