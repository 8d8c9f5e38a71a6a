//! Shortest plans against brute force and known answers, on every route.

use std::collections::HashSet;
use std::ops::ControlFlow;

use trefoil_answer::{Claim, Rules, Sense, Status};
use trefoil_backends::{Backend, Outcome, Search};
use trefoil_control::Control;
use trefoil_engine::{Portfolio, Request, Route};
use trefoil_lotus::problem;
use trefoil_lotus::rules::{Answer, Board, Dir, Goal, Lotus, PegKind, Require, Solution, Task, Turn};

use crate::common::*;
use crate::routes::{backends, is_refuted, on, portfolios, verify};

#[test]
fn every_route_agrees_with_brute_force() {
    let rng = &mut rng(1);
    for pegs in (1..=12).chain(8..=11) {
        let board = random_board(3, 4, pegs, rng);
        let start = random_layout(&board, rng);
        let distances = distances(&board, &start);
        let farthest = distances.iter().max_by_key(|&(layout, distance)| (distance, layout)).unwrap().0;
        for goal in [farthest.clone(), random_layout(&board, rng), start.clone()] {
            let lotus = transform(&board, &start, Goal::Layout(goal.clone()));
            for portfolio in portfolios() {
                assert_eq!(optimum(&lotus, &portfolio), distances[&goal]);
            }
        }
        for _ in 0..100 {
            let goal = random_layout(&board, rng);
            assert_eq!(
                optimum(&transform(&board, &start, Goal::Layout(goal.clone())), &on(Route::Direct)),
                distances[&goal]
            );
        }
    }
}

#[test]
fn nearest_extremes_agree_with_brute_force() {
    let rng = &mut rng(2);
    for pegs in [1, 4, 7, 8, 9, 10] {
        let board = random_board(3, 4, pegs, rng);
        let start = random_layout(&board, rng);
        let distances = distances(&board, &start);
        for &task in Task::EXTREMAL {
            let sign = if task.sense() == Some(Sense::Minimize) { 1 } else { -1 };
            let merit = |layout: &[_]| sign * i64::from(board.measure(layout).unwrap().of(task));
            let (best, nearest) =
                distances.iter().map(|(layout, &distance)| (merit(layout), distance)).min().unwrap();
            for portfolio in portfolios() {
                let answer = solve(&transform(&board, &start, Goal::Extremal(task)), &portfolio).unwrap();
                let Some(Solution::Plan { layout, .. }) = &answer.solution else { panic!("{answer:?}") };
                assert_eq!(
                    (answer.status, answer.value, merit(layout)),
                    (Status::Optimal, Some(nearest), best)
                );
            }
        }
    }
}

#[test]
fn the_classic_board_has_its_known_distances() {
    let board = Board::disc(3).unwrap();
    for (goal, moves) in [(Goal::Reverse, 25), (Goal::Mirror, 32), (Goal::Horizontal, 25)] {
        for portfolio in portfolios() {
            assert_eq!(optimum(&transform(&board, &board.diagonal(), goal.clone()), &portfolio), moves);
        }
    }
    let goal = Goal::Layout(letters("RVLVRVRRVLRVRVLRVVLLLLLLV"));
    assert_eq!(
        optimum(&transform(&board, &letters("LLLLVLLVLLVLRVLVLRRRRRRVV"), goal), &on(Route::Auto)),
        64
    );
}

#[test]
fn the_search_and_cadical_agree_on_larger_boards() {
    let rng = &mut rng(3);
    for pegs in 20..=34 {
        let board = random_board(5, 7, pegs, rng);
        let lotus = transform(&board, &random_layout(&board, rng), Goal::Layout(random_layout(&board, rng)));
        assert_eq!(
            optimum(&lotus, &on(Route::Direct)),
            optimum(&lotus, &on(Route::Backend(Backend::Cadical)))
        );
    }
}

#[test]
fn a_large_board_has_a_plan_whenever_it_is_stopped() {
    let rng = &mut rng(4);
    for (board, stop_after) in [(Board::disc(15).unwrap(), 1), (random_board(25, 40, 960, rng), 40)] {
        let lotus = transform(&board, &random_layout(&board, rng), Goal::Layout(random_layout(&board, rng)));
        let (control, posts) = (Control::new(), std::sync::atomic::AtomicUsize::new(0));
        let stopper = control.clone();
        let control = control.with_progress(move |_| {
            if posts.fetch_add(1, std::sync::atomic::Ordering::Relaxed) == stop_after {
                stopper.stop();
            }
        });
        let answer = solve(&lotus, &Portfolio::new(Route::Direct, &control)).unwrap();
        assert!(
            answer.solution.is_some() && answer.bound > Some(board.len() as i64 / 2),
            "{:?}",
            answer.bound
        );
    }
}

#[test]
fn unreachable_goals_have_a_reason() {
    let board = Board::from_grid(&[vec![Some(PegKind::A), Some(PegKind::B)]]).unwrap();
    let lopsided = transform(&board, &board.diagonal(), Goal::Mirror);
    let require = Require { independent: Some(3..=3), ..Require::default() };
    let goal = Some(Goal::Extremal(Task::MinDependents));
    let contradictory = Lotus::new(board, None, goal, require, Task::Transform).unwrap();
    let reason = |lotus, portfolio: &Portfolio| {
        let answer = solve(lotus, portfolio).unwrap();
        assert_eq!(answer.status, Status::Infeasible);
        answer.reason.unwrap()
    };
    for portfolio in portfolios() {
        assert!(reason(&contradictory, &portfolio).contains("require"), "{portfolio:?}");
    }
    for portfolio in [Route::Direct, Route::Auto].map(on) {
        assert!(reason(&lopsided, &portfolio).contains("lopsided"));
    }
    // A goal that does not exist leaves a named backend nothing to solve.
    for portfolio in backends(|_| true) {
        assert!(solve(&lopsided, &portfolio).unwrap_err().to_string().contains("lopsided"));
    }
    let argument = problem(&lopsided).argument(&Answer::default(), &Control::new()).unwrap();
    assert_eq!(lopsided.verify(&argument).unwrap().bound, None);
}

#[test]
fn complete_models_have_the_optimum_and_refutations_are_tight() {
    let (rng, control, cadical) = (&mut rng(5), Control::new(), Search::new(Backend::Cadical));
    let (small, classic) = (Board::disc(2).unwrap(), Board::disc(3).unwrap());
    let mut instances = vec![transform(&classic, &classic.diagonal(), Goal::Reverse)];
    for &task in Task::EXTREMAL {
        let (start, goal) = trefoil_lotus::generate::Pairs::new(&small, 22).next(rng, &control).unwrap();
        instances
            .extend([Goal::Layout(goal), Goal::Extremal(task)].map(|goal| transform(&small, &start, goal)));
    }
    for lotus in &instances {
        let (answer, problem) = (solve(lotus, &on(Route::Direct)).unwrap(), problem(lotus));
        let encoding = problem.encode(&Request::export(&on(Route::Auto))).unwrap();
        let outcome = cadical.solve(&encoding.model).unwrap();
        let plan = encoding.decode(outcome.assignment().unwrap()).unwrap();
        assert_eq!(lotus.replay(&plan).unwrap(), answer.value);
        assert_eq!(outcome.bound(), answer.value);

        let mut parameters = problem.refutation_parameters(&answer, &control).unwrap();
        let refuted = |bound, parameters: &[u32]| {
            cadical.solve(&problem.better_than(Some(bound), parameters, &control).unwrap()).unwrap()
                == Outcome::Infeasible
        };
        let value = answer.value.unwrap();
        assert!(refuted(value, &parameters));
        for cap in [0, 2, 3, u32::MAX] {
            parameters[..lotus.board().len()].fill(cap);
            assert!(!refuted(value + 1, &parameters), "caps of {cap} lose the optimum");
        }
        assert!(problem.better_than(Some(value), &parameters[1..], &control).is_err());
    }
}

#[test]
fn false_claims_are_caught() {
    let board = Board::disc(3).unwrap();
    let lotus = transform(&board, &board.diagonal(), Goal::Mirror);
    let honest = solve(&lotus, &on(Route::Direct)).unwrap();
    assert_eq!(verify(&lotus, &honest).unwrap().claim, Some(Claim::Confirmed));
    // The flower that turns last is free to turn away and back.
    let Some(Solution::Plan { mut moves, layout }) = honest.solution.clone() else { panic!("{honest:?}") };
    let last = moves[moves.len() - 1];
    moves.extend([Turn { to: Dir::ALL[(last.to.index() + 1) % 3], ..last }, last]);
    let longer =
        Answer { value: Some(34), solution: Some(Solution::Plan { moves, layout }), ..honest.clone() };
    for false_claim in [
        Answer { bound: Some(34), ..longer.clone() },
        Answer { status: Status::Feasible, bound: Some(33), ..longer },
        Answer { status: Status::Infeasible, ..Answer::default() },
    ] {
        assert!(is_refuted(&lotus, &false_claim));
    }
    // The mirror image is a valid layout, but has no extreme number of independent flowers.
    let nearest = transform(&board, &board.diagonal(), Goal::Extremal(Task::MaxIndependent));
    let unproven = Answer { status: Status::Feasible, bound: None, ..honest };
    assert!(verify(&nearest, &unproven).unwrap_err().to_string().contains("reaches 17"));
}

#[test]
fn all_shortest_plans_are_listed_once() {
    let rng = &mut rng(6);
    for pegs in 3..=7 {
        let board = random_board(2, 4, pegs, rng);
        let (start, goal) = (random_layout(&board, rng), random_layout(&board, rng));
        let mut by_distance: Vec<_> = distances(&board, &start).into_iter().collect();
        by_distance.sort_by_key(|entry| entry.1);
        // The shortest plans to a layout are those to its nearer neighbours, with one more move.
        let mut plans: Vec<usize> = vec![1];
        for (layout, distance) in &by_distance[1..] {
            let one_move = |other: &[_]| {
                let mut changed = (0..pegs).filter(|&peg| other[peg] != layout[peg]);
                changed.next().is_some_and(|peg| board.blockers(other, peg).next().is_none())
                    && changed.next().is_none()
            };
            let nearer = by_distance
                .iter()
                .zip(&plans)
                .filter(|(other, _)| other.1 + 1 == *distance && one_move(&other.0));
            plans.push(nearer.map(|(_, count)| count).sum());
        }
        let at = by_distance.iter().position(|entry| entry.0 == goal).unwrap();
        let (lotus, mut listed) = (transform(&board, &start, Goal::Layout(goal)), HashSet::new());
        let mut visit = |plan: Solution| {
            assert_eq!(lotus.replay(&plan).unwrap(), Some(by_distance[at].1));
            assert!(listed.insert(format!("{plan:?}")));
            ControlFlow::Continue(())
        };
        let best = solve(&lotus, &on(Route::Auto)).unwrap().solution.unwrap();
        assert!(
            on(Route::Auto).each_optimum(&*problem(&lotus), &best, by_distance[at].1, &mut visit).unwrap()
        );
        assert_eq!(listed.len(), plans[at]);
    }
}
