//! Answers from elsewhere, as starts and as claims, and the cross-check of a fresh answer.

use trefoil_answer::{Answer, Claim, Status};
use trefoil_control::Control;
use trefoil_engine::{Budget, Listeners, Portfolio, Purpose, Role, Route, SolveError, Step};

use crate::toy::*;

fn verify(toy: &Toy, answer: Answer<Choice>) -> Result<Answer<Choice>, SolveError> {
    portfolio(Route::Auto).verify(toy, answer, false)
}

fn checked(route: Route, toy: &Toy) -> Result<Answer<Choice>, SolveError> {
    portfolio(route).solve_checked(toy, None, Listeners::default())
}

fn infeasible() -> Answer<Choice> {
    Answer { status: Status::Infeasible, ..Answer::default() }
}

#[test]
fn a_start_gives_its_solution_and_none_of_its_claims() {
    let toy = Toy::ring(9);
    let start = Answer { value: Some(1), bound: Some(7), ..toy.claim(Status::Optimal, 7) };
    let from_start =
        |route| portfolio(route).solve_checked(&toy, Some(start.clone()), Listeners::default()).unwrap();
    let held = from_start(Route::Direct);
    assert_eq!((verdict(&held), &held.solution), ((Status::Feasible, Some(7), Some(0)), &start.solution));
    assert_eq!(verdict(&from_start(CADICAL)), optimal(5));
}

#[test]
fn a_start_that_is_best_stays_and_no_solver_is_said_to_have_found_it() {
    let toy = Toy::ring(9);
    let start = toy.claim(Status::Feasible, 5);
    let answer = portfolio(CADICAL).improve(&toy, &start).unwrap();
    assert_eq!((verdict(&answer), answer.solution), (optimal(5), start.solution));
    assert_eq!((answer.found_by.as_deref(), answer.proved_by.as_deref()), (Some("start"), Some("cadical")));
}

#[test]
fn a_start_is_handed_down_to_the_parts() {
    let toy = Toy::union(vec![Toy::ring(5).prover("exact", brute_force), Toy::ring(7)], 1);
    let solution = Some([Toy::ring(5).worth(5), Toy::ring(7).worth(6)].concat());
    let start = Some(Answer { solution, ..Answer::default() });
    assert_eq!(
        portfolio(Route::Direct).solve_checked(&toy, start, Listeners::default()).unwrap().value,
        Some(1 + 3 + 6)
    );
}

#[test]
fn a_start_needs_a_solution_that_obeys_the_rules() {
    let from = |solution| {
        let start = Answer { solution, ..Answer::default() };
        portfolio(Route::Auto).solve_checked(&Toy::ring(5), Some(start), Listeners::default())
    };
    assert_eq!(from(None).unwrap_err().to_string(), "cannot start from this answer: it has no solution");
    assert_eq!(mismatch(from(Some(vec![false; 5]))), "a clause is broken");
}

#[test]
fn true_claims_are_confirmed() {
    for toy in [Toy::ring(9).prover("exact", brute_force), Toy::ring(9).on(WITH_SAT)] {
        let cases = [
            (toy.claim(Status::Optimal, 5), &["a fresh search agrees"][..]),
            (
                Answer { bound: Some(4), ..toy.claim(Status::Feasible, 6) },
                &["a fresh search confirms the bound"],
            ),
            (toy.claim(Status::Feasible, 6), &[]),
        ];
        for (answer, checks) in cases {
            let verified = verify(&toy, answer).unwrap();
            assert_eq!(verified.claim, Some(Claim::Confirmed));
            assert_eq!(verified.checks, checks);
        }
        assert_eq!(verify(&toy.infeasible(), infeasible()).unwrap().claim, Some(Claim::Confirmed));
    }
}

#[test]
fn a_claim_that_nothing_can_test_is_unconfirmed_unless_it_is_certified() {
    let toy = Toy::ring(9).on(ROUNDS).prover("idle", idle);
    let boast = Answer { checks: vec!["trust me".into()], ..toy.claim(Status::Optimal, 6) };
    for answer in [boast, infeasible()] {
        let verified = verify(&toy, answer).unwrap();
        assert_eq!((verified.claim, verified.checks), (Some(Claim::Unconfirmed), Vec::new()));
    }
    let certified = portfolio(Route::Auto).verify(&toy, toy.claim(Status::Optimal, 5), true).unwrap();
    assert_eq!(certified.claim, Some(Claim::Confirmed));
}

#[test]
fn false_claims_are_refuted() {
    for toy in [Toy::ring(9).prover("lucky", lucky), Toy::ring(9).on(WITH_SAT)] {
        let cases = [
            (toy.claim(Status::Optimal, 6), "nothing is better than 6, but a fresh search finds 5"),
            (Answer { bound: Some(6), ..toy.claim(Status::Feasible, 8) }, "nothing is better than 6"),
            (infeasible(), "a fresh search finds a solution"),
            (Answer { value: Some(4), ..toy.claim(Status::Optimal, 5) }, "its solution has 5"),
        ];
        for (answer, expected) in cases {
            let message = mismatch(verify(&toy, answer));
            assert!(message.contains(expected), "{message}");
        }
    }
}

#[test]
fn a_check_that_is_stopped_gives_no_verdict() {
    let (toy, control) = (Toy::ring(5).prover("exact", brute_force), Control::new());
    control.stop();
    let result = Portfolio::new(Route::Auto, &control).verify(&toy, toy.claim(Status::Optimal, 4), false);
    assert!(matches!(result, Err(SolveError::Stopped(_))), "{result:?}");
}

#[test]
fn a_second_opinion_never_comes_from_a_member_that_ran() {
    let warm = || Toy::ring(5).member("warm", Role::WarmStart, brute_force);
    let toy = warm().prover("warm", brute_force);
    assert_eq!((checked(CADICAL, &toy).unwrap().checks, toy.ran()), (Vec::new(), vec!["warm"]));

    let toy = warm().prover("other", brute_force);
    assert_eq!(checked(CADICAL, &toy).unwrap().checks, ["the direct method agrees"]);
    assert_eq!(toy.ran(), ["warm", "other"]);
}

#[test]
fn a_second_opinion_does_not_repeat_a_reduction() {
    let part = Toy::ring(5).prover("exact", brute_force);
    let toy = Toy::union(vec![part.clone(), part.clone()], 0);
    assert_eq!((checked(CADICAL, &toy).unwrap().checks.len(), part.steps.count()), (0, 0));
    let pure = portfolio(CADICAL).pure(true).solve_checked(&toy, None, Listeners::default()).unwrap();
    assert_eq!(pure.checks, ["the direct method agrees"]);
}

#[test]
fn a_solver_gives_a_second_opinion_only_if_none_took_part() {
    let mut toy = Toy::ring(5).prover("exact", brute_force);
    toy.second_opinion = Some(Budget::millis(100));
    assert_eq!(checked(Route::Direct, &toy).unwrap().checks, ["a SAT solver agrees"]);
    assert_eq!(toy.requests.all(), [(Purpose::Pure, None)]);

    let mut toy = Toy::ring(5).on(WITH_SAT).beginning(|_, incumbent| incumbent.prove_bound(3, counting()));
    toy.second_opinion = Some(Budget::millis(100));
    assert_eq!((checked(Route::Auto, &toy).unwrap().checks.len(), toy.requests.count()), (0, 1));
}

#[test]
fn a_solver_that_had_nothing_to_prove_is_not_said_to_agree() {
    let mut toy = Toy::ring(5).in_form(Form::Equations).prover("exact", brute_force);
    toy.second_opinion = Some(Budget::millis(100));
    assert_eq!(checked(Route::Direct, &toy).unwrap().checks, ["the constraint model agrees"]);
}

#[test]
fn a_second_opinion_refutes_a_false_proof() {
    let mut toy = Toy::ring(5).prover("wrong", |toy, incumbent| {
        incumbent.prove_optimal(4, toy.worth(4), counting());
        Ok(Step::Finished)
    });
    toy.second_opinion = Some(Budget::millis(100));
    assert!(mismatch(checked(Route::Direct, &toy)).ends_with("a SAT solver finds 3"));
}
