//! Who is said to have found a solution, and who to have proven the bound.

use trefoil_answer::{Answer, DIRECT, Evidence, Status};
use trefoil_backends::Backend;
use trefoil_engine::{Budget, Role, Route, Schedule, Step};

use crate::toy::*;

/// The finder and the prover.
fn credit(answer: &Answer<Choice>) -> (&str, &str) {
    (answer.found_by.as_deref().unwrap_or("nobody"), answer.proved_by.as_deref().unwrap_or("nobody"))
}

fn named() -> impl Iterator<Item = (Route, &'static str)> {
    Backend::built_in().into_iter().map(|backend| (Route::Backend(backend.clone()), backend.name()))
}

#[test]
fn own_methods_are_direct() {
    let toy = Toy::ring(5).on(WITH_SAT).prover("exact", brute_force);
    for route in [Route::Auto, Route::Direct] {
        let answer = solve(route, &toy);
        assert_eq!((credit(&answer), answer.backend.as_str()), ((DIRECT, DIRECT), DIRECT));
        assert_eq!((answer.method.as_deref(), answer.model), (Some("brute force"), None));
    }
}

#[test]
fn auto_names_the_solver_that_did_the_work() {
    let cases = [
        (WITH_SAT, "cadical", Evidence::ExhaustiveSearch),
        (Schedule { ilp: Some(Budget::ZERO), ..ROUNDS }, "microlp", Evidence::FloatingPoint),
    ];
    for (schedule, name, evidence) in cases {
        let toy = Toy::ring(5).on(schedule);
        let answer = solve(Route::Auto, &toy);
        assert_eq!((credit(&answer), answer.evidence), ((name, name), Some(evidence)));
        assert_eq!(answer.backend, name);
        assert_eq!(credit(&solve(Route::Auto, &toy.prover("lucky", lucky))), (DIRECT, name));
    }
}

#[test]
fn a_named_backend_gets_credit_only_for_its_share() {
    let bounded = Toy::ring(5).beginning(|_, incumbent| incumbent.prove_bound(3, counting()));
    for (route, name) in named() {
        assert_eq!(credit(&solve(route.clone(), &Toy::ring(5))), (name, name));
        let warm = Toy::ring(5).member("lucky", Role::WarmStart, lucky);
        assert_eq!(credit(&solve(route.clone(), &warm)), (DIRECT, name));
        assert_eq!(credit(&solve(route.clone(), &bounded)), (name, DIRECT));
        assert_eq!(credit(&solve(route, &Toy::ring(5).infeasible())), ("nobody", name));
    }
}

#[test]
fn a_model_that_presolve_solves_is_no_solvers_work() {
    let toy = Toy::ring(5).in_form(Form::Equations);
    for (route, name) in named() {
        for pure in [false, true] {
            let answer = portfolio(route.clone()).pure(pure).solve(&toy).unwrap();
            assert_eq!((verdict(&answer), credit(&answer)), (optimal(3), (DIRECT, DIRECT)));
            assert_eq!(
                (answer.backend.as_str(), answer.method.as_deref()),
                (name, Some("presolving the model"))
            );
        }
        assert_eq!(credit(&portfolio(route).presolve(false).solve(&toy).unwrap()), (name, name));
    }
}

#[test]
fn a_backend_proves_again_with_no_help_what_its_warm_start_has_settled() {
    for (route, name) in named() {
        let toy = Toy::ring(5).member("exact", Role::WarmStart, brute_force);
        assert_eq!(credit(&solve(route, &toy)), (DIRECT, name));
        assert_eq!(toy.requests.all()[0].1, None, "{name} was given the bound");
    }
}

#[test]
fn a_backend_that_had_nothing_to_prove_gets_no_credit() {
    let toy = Toy::ring(5).in_form(Form::Equations).member("exact", Role::WarmStart, brute_force);
    let answer = solve(Route::Backend(Backend::Varisat), &toy);
    assert_eq!((credit(&answer), answer.method.as_deref()), ((DIRECT, DIRECT), Some("brute force")));
    assert_eq!(answer.backend, "varisat");
}

#[test]
fn a_backend_exposes_a_warm_start_that_has_settled_it_wrongly() {
    let toy = Toy::ring(5).member("wrong", Role::WarmStart, |toy, incumbent| {
        incumbent.prove_optimal(4, toy.worth(4), counting());
        Ok(Step::Finished)
    });
    for (route, name) in named() {
        assert!(mismatch(portfolio(route).solve(&toy)).contains("one found 3"), "{name}");
    }
}

#[test]
fn a_pure_backend_does_it_all_on_the_whole() {
    let part = Toy::ring(5).member("exact", Role::WarmStart, brute_force);
    let toy = Toy::union(vec![part.clone(), part.clone()], 2).beginning(|toy, whole| toy.offer(whole, 8));
    for (route, name) in named() {
        let answer = portfolio(route).pure(true).solve(&toy).unwrap();
        assert_eq!((verdict(&answer), credit(&answer)), (optimal(8), (name, name)));
    }
    assert_eq!((part.steps.count(), part.requests.count()), (0, 0));
}

#[test]
fn a_proof_in_parts_names_each_step_and_is_as_strong_as_the_weakest() {
    let by_ilp = Toy::ring(7).on(Schedule { ilp: Some(Budget::ZERO), ..ROUNDS });
    let answer = solve(Route::Auto, &Toy::union(vec![by_ilp, Toy::ring(5).prover("exact", brute_force)], 0));
    assert_eq!((verdict(&answer), credit(&answer)), (optimal(7), ("microlp", "microlp")));
    assert_eq!(answer.method.as_deref(), Some("splitting, brute force and branch and bound"));
    assert_eq!(answer.evidence, Some(Evidence::FloatingPoint));
}

#[test]
fn one_infeasible_part_settles_the_whole() {
    let parts =
        vec![Toy::ring(5).infeasible().prover("exact", brute_force), Toy::ring(5).prover("idle", idle)];
    let answer = solve(Route::Direct, &Toy::union(parts, 0));
    assert_eq!((answer.status, credit(&answer)), (Status::Infeasible, ("nobody", DIRECT)));
    assert_eq!(answer.reason.as_deref(), Some("no choice works"));
    assert_eq!(answer.method.as_deref(), Some("splitting and brute force"));
}
