//! Members that disagree, and members that fail.

use std::thread;

use trefoil_answer::Status;
use trefoil_control::Control;
use trefoil_engine::{Budget, Patience, Portfolio, Route, Schedule, SolveError, Step};

use crate::toy::*;

/// Its first member finds 3 and proves 4.
fn crossed() -> Toy {
    Toy::ring(5).prover("wrong", |toy, incumbent| {
        incumbent.prove_bound(4, counting());
        toy.offer(incumbent, 3);
        Ok(Step::Finished)
    })
}

#[test]
fn crossed_bounds_stop_everything() {
    let toy = crossed().prover("next", brute_force);
    let message = mismatch(portfolio(Route::Direct).solve(&toy));
    assert_eq!(message, "two methods disagree: one found 3, but counting gives the bound 4");
    assert_eq!(toy.ran(), ["wrong"]);
}

#[test]
fn crossed_bounds_in_a_part_stop_the_other_parts() {
    let other = Toy::ring(7).prover("next", brute_force);
    let message = mismatch(portfolio(Route::Auto).solve(&Toy::union(vec![crossed(), other.clone()], 0)));
    assert!(message.contains("in one part"), "{message}");
    assert!(other.ran().is_empty());
}

#[test]
fn the_parts_may_not_beat_a_bound_on_the_whole() {
    let part = Toy::ring(5).prover("lucky", lucky);
    let toy = Toy::union(vec![part.clone(), part], 1).beginning(|_, whole| whole.prove_bound(8, counting()));
    let message = mismatch(portfolio(Route::Direct).solve(&toy));
    assert!(message.ends_with("one found 7, but another gives the bound 8"), "{message}");
}

#[test]
fn a_disagreement_on_a_solvers_thread_stops_the_calling_thread() {
    let (posted, threads) = (Log::new(), Log::new());
    let (awaited, solver_threads) = (posted.clone(), threads.clone());
    let toy = Toy::ring(5)
        .on(WITH_SAT)
        .prover("wrong", move |_, incumbent| {
            incumbent.prove_bound(6, counting());
            posted.push(());
            wait_until(|| incumbent.control().stopped());
            Ok(Step::Paused)
        })
        .before_encoding(move || {
            solver_threads.push(thread::current().id());
            wait_until(|| awaited.count() > 0);
            Ok(())
        });
    let control = Control::new().with_threads(2);
    let message = mismatch(Portfolio::new(Route::Auto, &control).solve(&toy));
    assert!(message.ends_with("counting gives the bound 6"), "{message}");
    assert_ne!(threads.all()[0], thread::current().id());
    assert_eq!(toy.ran(), ["wrong"]);
    assert!(!control.stopped(), "the caller's control is its own");
}

#[test]
fn a_solution_and_a_refutation_disagree_in_either_order() {
    for (refutes_first, in_part) in [(false, false), (true, false), (false, true), (true, true)] {
        let mut toy = Toy::ring(5).prover("wrong", move |toy, incumbent| {
            for refutes in [refutes_first, !refutes_first] {
                if refutes {
                    incumbent.prove_infeasible("none", counting());
                } else {
                    toy.offer(incumbent, 4);
                }
            }
            Ok(Step::Finished)
        });
        if in_part {
            toy = Toy::union(vec![toy, Toy::ring(3)], 0);
        }
        assert!(mismatch(portfolio(Route::Direct).solve(&toy)).ends_with("counting shows none"));
    }
}

#[test]
fn a_false_value_is_caught_by_the_replay() {
    let toy = Toy::ring(5).prover("boastful", |toy, incumbent| {
        incumbent.prove_optimal(2, toy.worth(3), counting());
        Ok(Step::Finished)
    });
    assert!(mismatch(portfolio(Route::Direct).solve(&toy)).contains("its solution has 3"));
}

#[test]
fn the_others_go_on_without_a_member_that_fails() {
    let toy = Toy::ring(5)
        .on(ROUNDS)
        .prover("picky", |_, _| Err(refusal("not this one")))
        .prover("greedy", |_, _| Err(too_large()))
        .prover("exact", brute_force);
    let answer = solve(Route::Auto, &toy);
    assert_eq!((verdict(&answer), answer.reason), (optimal(3), None));
    assert_eq!(toy.ran(), ["picky", "greedy", "exact"]);
}

#[test]
fn what_a_member_posted_before_it_failed_is_kept() {
    let toy = Toy::ring(5).prover("greedy", |toy, incumbent| {
        toy.offer(incumbent, 4);
        incumbent.prove_bound(2, counting());
        Err(too_large())
    });
    let answer = solve(Route::Auto, &toy);
    assert_eq!(verdict(&answer), (Status::Feasible, Some(4), Some(2)));
    assert!(answer.reason.unwrap().starts_with("greedy was given up: a table would need"));
}

#[test]
fn if_all_members_fail_the_first_failure_is_the_result() {
    let toy = Toy::ring(5)
        .prover("picky", |_, _| Err(refusal("not this one")))
        .prover("greedy", |_, _| Err(too_large()));
    assert_eq!(portfolio(Route::Auto).solve(&toy).unwrap_err().to_string(), "not this one");
}

#[test]
fn a_failure_is_not_the_result_while_another_member_could_go_on() {
    let toy = Toy::ring(5)
        .on(Schedule { patience: Patience::UpTo(Budget::millis(4)), ..ROUNDS })
        .beginning(|_, incumbent| incumbent.prove_bound(2, counting()))
        .prover("greedy", |_, _| Err(too_large()))
        .prover("idle", idle);
    let answer = solve(Route::Auto, &toy);
    assert_eq!(verdict(&answer), (Status::Unknown, None, Some(2)));
    let reason = answer.reason.unwrap();
    assert!(reason.contains("greedy was given up") && reason.contains("with a time limit"), "{reason}");
}

#[test]
fn a_panic_in_an_own_method_is_an_error_and_stops_the_rest() {
    let toy = Toy::ring(5).prover("buggy", |_, _| panic!("a bug")).prover("exact", brute_force);
    assert_eq!(portfolio(Route::Auto).solve(&toy).unwrap_err().to_string(), "buggy crashed: a bug");
    assert_eq!(toy.ran(), ["buggy"]);
}

#[test]
fn a_solver_that_fails_is_dropped_unless_it_was_named() {
    type Failure = fn() -> Result<(), SolveError>;
    let failures: [(Failure, &str); 2] =
        [(|| Err(refusal("no model")), "no model"), (|| panic!("a bug"), "cadical crashed: a bug")];
    for (failure, message) in failures {
        let toy = Toy::ring(5).on(WITH_SAT).prover("lucky", lucky).before_encoding(failure);
        for threads in [1, 2] {
            let control = Control::new().with_threads(threads);
            let answer = Portfolio::new(Route::Auto, &control).solve(&toy).unwrap();
            assert_eq!(verdict(&answer), (Status::Feasible, Some(3), Some(0)));
            assert!(answer.reason.unwrap().starts_with(&format!("cadical was given up: {message}")));
        }
        assert_eq!(portfolio(CADICAL).solve(&toy).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_named_solver_that_is_short_of_memory_leaves_the_answer() {
    let toy =
        Toy::ring(5).beginning(|toy, incumbent| toy.offer(incumbent, 5)).before_encoding(|| Err(too_large()));
    let answer = solve(CADICAL, &toy);
    assert_eq!((answer.status, answer.value), (Status::Feasible, Some(5)));
    assert!(answer.reason.unwrap().contains("of memory"));
}
