//! The known answers on discs, and what happens to claims and requests that are wrong.

use std::ops::ControlFlow;

use trefoil_answer::{Claim, Status};
use trefoil_backends::Backend;
use trefoil_control::Control;
use trefoil_engine::{Portfolio, Request, Route, SolveError};
use trefoil_lotus::rules::{Answer, Board, Require, Solution, Task};
use trefoil_lotus::{Finding, Survey, compare, count, loops, survey};

use crate::common::{lotus, solve};
use crate::routes::{backends, is_refuted, on, portfolios, verify};

fn disc(radius: u32) -> Board {
    Board::disc(radius).unwrap()
}

fn extremes(radius: u32, portfolio: &Portfolio) -> Vec<i64> {
    let value = |&task| {
        let answer = solve(&lotus(&disc(radius), &Require::default(), task), portfolio);
        assert_eq!(answer.status, Status::Optimal);
        answer.value.unwrap()
    };
    Task::EXTREMAL.iter().map(value).collect()
}

fn stopped() -> Control {
    let control = Control::new();
    control.stop();
    control
}

#[test]
fn every_route_proves_the_classic_extremes() {
    for portfolio in portfolios() {
        assert_eq!(extremes(3, &portfolio), [2, 17, 3, 24], "{portfolio:?}");
    }
}

#[test]
fn larger_discs_have_their_known_extremes() {
    for (radius, known) in [(4, [2, 25, 4, 39]), (5, [1, 39, 5, 60]), (7, [2, 75, 8, 123])] {
        for portfolio in [Route::Auto, Route::Direct, Route::Backend(Backend::Cadical)].map(on) {
            assert_eq!(extremes(radius, &portfolio), known, "radius {radius} on {portfolio:?}");
        }
    }
    assert_eq!(extremes(9, &on(Route::Auto)), [8, 117, 10, 198]);
}

#[test]
fn counts_are_exact() {
    let known = ["3", "54", "165888", "6901819392", "2491196776611840", "135396163619399254671360"];
    for (radius, known) in (0..).zip(known) {
        assert_eq!(count(&disc(radius), &Control::new()).unwrap().to_string(), known);
    }
}

#[test]
fn a_count_passes_its_check_and_its_successor_fails() {
    [3, 22].into_iter().for_each(check_count);
}

fn check_count(radius: u32) {
    let (lotus, control) =
        (lotus(&disc(radius), &Require::default(), Task::Count), Control::new().with_threads(2));
    let count = count(lotus.board(), &control).unwrap();
    let check = |count| {
        let answer =
            Answer { status: Status::Optimal, solution: Some(Solution::Count(count)), ..Answer::default() };
        Portfolio::auto(&control).verify(&*trefoil_lotus::problem(&lotus), answer, false)
    };
    assert_eq!(check(count.clone()).unwrap().claim, Some(Claim::Confirmed));
    assert!(check(count + 1u8).is_err());
}

#[test]
fn the_classic_board_has_47_loops_of_12_shapes() {
    let loops = loops(&disc(3), &Control::new());
    assert_eq!((loops.cycles, loops.classes.len(), loops.shapes.len(), loops.complete), (47, 14, 12, true));
    assert_eq!(loops.shapes_up_to_reflection, 11);
    assert_eq!(loops.at_most, 63u8.into());
    for class in &loops.classes {
        let next = class.pegs.iter().cycle().skip(1);
        assert!(
            class
                .pegs
                .iter()
                .zip(next)
                .all(|(&peg, &next)| disc(3).neighbours(peg).any(|(_, other)| other == next))
        );
    }
}

#[test]
fn a_stopped_listing_of_loops_gives_bounds() {
    let loops = loops(&disc(12), &stopped());
    assert!(!loops.complete && loops.complete_up_to >= 6 && loops.at_most > loops.cycles.into());
}

#[test]
fn the_classic_extremes_are_counted_and_compared() {
    let (board, control) = (disc(3), Control::new());
    let [fewest, most] =
        [Task::MinIndependent, Task::MaxIndependent].map(|task| survey(&board, task, &control).unwrap());
    let counts = |survey: &Survey| (survey.layouts, survey.classes, survey.complete);
    assert_eq!((counts(&fewest), counts(&most)), ((132, 22, true), (2400, 400, true)));
    assert!(fewest.by_other_measure.iter().map(|(&value, found)| (value, found.0)).eq([(16, 120), (24, 12)]));
    let dependents: Vec<u32> = most.by_other_measure.keys().copied().collect();
    assert_eq!((dependents.first(), dependents.last()), (Some(&11), Some(&16)));
    let answer = |task| solve(&lotus(&board, &Require::default(), task), &on(Route::Auto));
    // Without the listing, a search must come to the same conclusions.
    for listed in [true, false] {
        let given = |survey: &Survey| {
            if listed {
                survey.clone()
            } else {
                Survey { complete: false, by_other_measure: [].into(), ..survey.clone() }
            }
        };
        let sixth = compare(&board, &given(&fewest), &answer(Task::MaxDependents), &control).unwrap();
        let seventh = compare(&board, &given(&most), &answer(Task::MinDependents), &control).unwrap();
        let measured = |finding: &Finding| match finding {
            Finding::Found(layout) => {
                board.measure(layout).map(|found| (found.independent, found.dependents)).ok()
            }
            _ => None,
        };
        assert_eq!(
            (measured(&sixth.example), measured(&sixth.counter_example)),
            (Some((2, 24)), Some((2, 16)))
        );
        assert_eq!(seventh.example, Finding::Impossible);
        assert!(matches!(measured(&seventh.counter_example), Some((17, 11..=16))));
    }
}

#[test]
fn all_classic_layouts_with_the_fewest_dependents_are_streamed() {
    let (lotus, mut listed) = (lotus(&disc(3), &Require::default(), Task::MinDependents), 0);
    let best = solve(&lotus, &on(Route::Auto)).solution.unwrap();
    let complete = on(Route::Auto).each_optimum(&*trefoil_lotus::problem(&lotus), &best, 3, &mut |_| {
        listed += 1;
        ControlFlow::Continue(())
    });
    assert_eq!((complete.unwrap(), listed), (true, 2_607_486));
}

#[test]
fn the_first_few_optima_of_a_large_board_come_at_once() {
    for &task in Task::EXTREMAL {
        let (lotus, mut listed) = (lotus(&disc(8), &Require::default(), task), Vec::new());
        let (answer, complete) = trefoil_lotus::optima(&lotus, &on(Route::Auto), true, &mut |layout| {
            listed.push(lotus.board().measure(layout).unwrap().of(task).into());
            if listed.len() < 5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
        .unwrap();
        assert_eq!((listed, complete), (vec![answer.value.unwrap(); 5], false));
    }
}

#[test]
fn arguments_prove_the_extremes_of_dependents() {
    for task in [Task::MinDependents, Task::MaxDependents] {
        let lotus = lotus(&disc(6), &Require::default(), task);
        let answer = solve(&lotus, &on(Route::Auto));
        let argument = trefoil_lotus::problem(&lotus).argument(&answer, &Control::new()).unwrap();
        assert_eq!(lotus.verify(&argument).unwrap().bound, answer.value);
    }
}

#[test]
fn false_claims_fail_the_cross_check() {
    for &task in Task::EXTREMAL {
        let lotus = lotus(&disc(3), &Require::default(), task);
        let value = Some(lotus.board().measure(lotus.start()).unwrap().of(task).into());
        let solution = Some(Solution::Layout(lotus.start().to_vec()));
        let honest = Answer { status: Status::Feasible, value, solution, ..Answer::default() };
        assert!(verify(&lotus, &honest).is_ok());
        assert!(is_refuted(&lotus, &Answer { status: Status::Optimal, bound: value, ..honest.clone() }));
        assert!(verify(&lotus, &Answer { value: Some(0), ..honest }).is_err());
        assert!(is_refuted(&lotus, &Answer { status: Status::Infeasible, ..Answer::default() }));
    }
}

#[test]
fn a_stopped_search_keeps_a_layout_and_a_bound() {
    let lotus = lotus(&disc(30), &Require::default(), Task::MaxIndependent);
    let answer = solve(&lotus, &Portfolio::new(Route::Auto, &stopped()));
    assert!(answer.status == Status::Feasible && answer.value < answer.bound);
}

#[test]
fn requests_out_of_reach_are_refused() {
    let (board, control) = (disc(300), Control::new());
    assert!(matches!(count(&board, &control), Err(SolveError::Refused(_))));
    let trade_off = trefoil_lotus::trade_off(&board, &Require::default(), &on(Route::Auto));
    assert!(matches!(trade_off, Err(SolveError::TooLarge(_))));
    let wide =
        lotus(&board, &Require { dependents: Some(0..=100_000), ..Require::default() }, Task::MaxDependents);
    assert!(matches!(
        trefoil_lotus::problem(&wide).encode(&Request::export(&on(Route::Auto))),
        Err(SolveError::TooLarge(_))
    ));
    let counting = lotus(&disc(3), &Require::default(), Task::Count);
    for portfolio in backends(|_| true) {
        assert!(matches!(portfolio.solve(&*trefoil_lotus::problem(&counting)), Err(SolveError::Refused(_))));
    }
}
