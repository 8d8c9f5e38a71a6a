//! Routes, parts, rounds, patience and stops.

use std::sync::Arc;
use std::time::Duration;

use trefoil_answer::{Sense, Status};
use trefoil_control::Control;
use trefoil_engine::{Budget, Patience, Portfolio, Purpose, Role, Route, Schedule, Step};

use crate::toy::*;

const SHORT_PATIENCE: Budget = Budget::millis(16);
const GOES_ON: &str = "no quick proof was found; with a time limit, the search goes on until then";

fn budgets(toy: &Toy) -> Vec<Budget> {
    toy.steps.all().into_iter().map(|step| step.1).collect()
}

/// Its member gets nowhere for so many steps, and then settles it.
fn settled_after(steps: usize, schedule: Schedule) -> Toy {
    Toy::ring(5).on(schedule).prover("late", move |toy, incumbent| {
        if toy.steps.count() > steps { brute_force(toy, incumbent) } else { Ok(Step::Paused) }
    })
}

#[test]
fn a_route_is_a_filter() {
    let cases = [
        (Route::Direct, false, &["begin", "warm", "prover"][..], None),
        (Route::Auto, false, &["begin", "warm", "prover"], Some(Purpose::Portfolio)),
        (CADICAL, false, &["begin", "warm"], Some(Purpose::WarmStarted)),
        (CADICAL, true, &[], Some(Purpose::Pure)),
        // Only a named backend can stand alone.
        (Route::Direct, true, &["begin", "warm", "prover"], None),
        (Route::Auto, true, &["begin", "warm", "prover"], Some(Purpose::Portfolio)),
    ];
    for (route, pure, members, purpose) in cases {
        let toy = Toy::ring(5)
            .on(Schedule { warm_start: ROUNDS.first, head_start: ROUNDS.first, ..WITH_SAT })
            .beginning(|toy, _| toy.steps.push(("begin", Budget::ZERO)))
            .member("warm", Role::WarmStart, lucky)
            .prover("prover", |_, _| Ok(Step::Finished));
        let answer = portfolio(route.clone()).pure(pure).solve(&toy).unwrap();
        assert_eq!(answer.value, Some(3));
        assert_eq!(toy.ran(), members, "{route:?}, {pure}");
        assert_eq!(toy.requests.all().first().map(|request| request.0), purpose, "{route:?}, {pure}");
    }
}

#[test]
fn no_solver_starts_if_the_head_start_settles_it() {
    let toy = settled_after(1, Schedule { head_start: Budget::millis(4), ..WITH_SAT });
    let answer = Portfolio::new(Route::Auto, &Control::new().with_threads(2)).solve(&toy).unwrap();
    assert_eq!((verdict(&answer), toy.requests.count()), (optimal(3), 0));
}

#[test]
fn parts_add_up_with_the_offset() {
    for (sense, seed) in
        [Sense::Minimize, Sense::Maximize].into_iter().flat_map(|s| (0..20_u64).map(move |n| (s, n)))
    {
        let part = |at| Toy::random(sense, 3 * seed + at).prover("exact", brute_force);
        let parts: Vec<_> = (0..3).map(part).collect();
        let expected = parts.iter().map(|part| Some(part.optimum()?.0)).sum::<Option<i64>>();
        let expected = expected.map_or((Status::Infeasible, None, None), |sum| optimal(sum + 7));
        for route in [Route::Auto, Route::Direct, CADICAL] {
            let answer = solve(route.clone(), &Toy::union(parts.clone(), 7));
            assert_eq!(verdict(&answer), expected, "{sense:?}, seed {seed}, {route:?}");
        }
    }
}

#[test]
fn a_slow_member_does_not_hold_up_a_solver_on_one_thread() {
    let toy = Toy::ring(9).on(WITH_SAT).prover("idle", idle);
    assert_eq!(verdict(&solve(Route::Auto, &toy)), optimal(5));
    assert_eq!(toy.ran(), ["idle"]);
}

#[test]
fn a_slow_member_is_stopped_and_gone_when_a_solver_has_the_proof() {
    let events = Log::new();
    let (posted, awaited) = (events.clone(), events.clone());
    let toy = Toy::ring(9)
        .on(WITH_SAT)
        .prover("slow", move |_, incumbent| {
            posted.push("started");
            wait_until(|| incumbent.control().stopped());
            posted.push("ended");
            Ok(Step::Paused)
        })
        .before_encoding(move || {
            wait_until(|| awaited.count() > 0);
            Ok(())
        });
    let answer = Portfolio::new(Route::Auto, &Control::new().with_threads(2)).solve(&toy).unwrap();
    assert_eq!((verdict(&answer), events.all()), (optimal(5), vec!["started", "ended"]));
    assert_eq!(Arc::strong_count(&toy.token), 1, "a member or an encoding is still alive");
}

#[test]
fn a_stop_keeps_the_best_solution_of_each_part() {
    let control = Control::new();
    let user = control.clone();
    let quick = Toy::ring(5).prover("exact", brute_force);
    let slow = Toy::ring(7).prover("slow", move |toy, incumbent| {
        toy.offer(incumbent, 5);
        incumbent.prove_bound(2, counting());
        user.stop();
        incumbent.control().check()?;
        Ok(Step::Paused)
    });
    let unreached = Toy::ring(3).prover("exact", brute_force).beginning(|toy, incumbent| {
        toy.offer(incumbent, 3);
        incumbent.prove_bound(1, counting());
    });
    let toy = Toy::union(vec![quick, slow, unreached], 10).beginning(|toy, whole| toy.offer(whole, 25));
    let answer = Portfolio::new(Route::Auto, &control).solve(&toy).unwrap();
    assert_eq!((verdict(&answer), answer.reason), ((Status::Feasible, Some(21), Some(16)), None));
}

#[test]
fn the_first_solution_is_held_even_with_no_time() {
    let toy = Toy::ring(5).beginning(|toy, whole| toy.offer(whole, 5)).prover("exact", brute_force);
    for route in [Route::Auto, Route::Direct, CADICAL] {
        let control = Control::new().with_time_limit(Duration::ZERO);
        let answer = Portfolio::new(route, &control).solve(&toy).unwrap();
        assert_eq!(verdict(&answer), (Status::Feasible, Some(5), Some(0)));
    }
}

#[test]
fn on_one_thread_a_later_stop_is_never_worse() {
    let stopped_at = |last: usize| {
        let (control, steps) = (Control::new(), Log::new());
        let part = |size: usize| {
            let (user, steps) = (control.clone(), steps.clone());
            let schedule = Schedule { sat: Some(Budget::millis(20 * size as u64)), ..ROUNDS };
            Toy::ring(size).on(schedule).prover("erratic", move |toy, incumbent| {
                // Its solutions and bounds are as often worse than the last as better.
                let slack = [2, 3, 1, 2][toy.steps.count() % 4];
                let optimum = size.div_ceil(2) as i64;
                toy.offer(incumbent, optimum + slack);
                incumbent.prove_bound(optimum - slack, counting());
                steps.push(size);
                if steps.count() == last {
                    user.stop();
                }
                Ok(Step::Paused)
            })
        };
        let toy = Toy::union(vec![part(7), part(9)], 0).beginning(|toy, whole| toy.offer(whole, 14));
        (Portfolio::new(Route::Auto, &control).solve(&toy).unwrap(), steps.all())
    };
    let runs: Vec<_> = (1..=16).map(stopped_at).collect();
    for pair in runs.windows(2) {
        let ((earlier, before), (later, after)) = (&pair[0], &pair[1]);
        assert!(after.starts_with(before), "{before:?}, {after:?}");
        assert!(later.value.unwrap() <= earlier.value.unwrap() && later.bound >= earlier.bound);
    }
    assert_eq!(verdict(&runs[0].0), (Status::Feasible, Some(14), Some(0)));
    assert_eq!(verdict(&runs[15].0), optimal(9));
}

#[test]
fn patience_ends_a_search_that_has_no_time_limit() {
    for patience in [Patience::UpTo(SHORT_PATIENCE), Patience::EndlessWithSolver(SHORT_PATIENCE)] {
        let toy = settled_after(6, Schedule { patience, ..ROUNDS });
        let answer = solve(Route::Auto, &toy);
        assert_eq!((answer.status, answer.reason.as_deref()), (Status::Unknown, Some(GOES_ON)));
        assert_eq!(budgets(&toy), [1, 4, 16].map(Budget::millis));
    }
}

#[test]
fn a_time_limit_takes_the_place_of_patience() {
    let control = Control::new().with_time_limit(Duration::from_secs(86_400));
    let toy = settled_after(6, Schedule { patience: Patience::UpTo(SHORT_PATIENCE), ..ROUNDS });
    assert_eq!(verdict(&Portfolio::new(Route::Auto, &control).solve(&toy).unwrap()), optimal(3));
}

#[test]
fn the_largest_step_holds_even_with_a_time_limit() {
    let control = Control::new().with_time_limit(Duration::from_secs(86_400));
    let toy = settled_after(6, ROUNDS);
    let answer = Portfolio::new(Route::Auto, &control).within(Budget::millis(5)).solve(&toy).unwrap();
    assert_eq!((answer.status, budgets(&toy)), (Status::Unknown, [1, 4].map(Budget::millis).to_vec()));
}

#[test]
fn patience_is_endless_only_while_a_solver_takes_part() {
    let patience = Patience::EndlessWithSolver(SHORT_PATIENCE);
    let schedule = Schedule { patience, sat: Some(Budget::millis(1 << 20)), ..ROUNDS };
    assert_eq!(verdict(&solve(Route::Auto, &settled_after(6, schedule))), optimal(3));
    assert_eq!(solve(Route::Direct, &settled_after(6, schedule)).reason.as_deref(), Some(GOES_ON));

    let toy = Toy::ring(5).on(Schedule { patience, ..WITH_SAT }).member("lucky", Role::WarmStart, lucky);
    let answer = solve(Route::Auto, &toy.prover("idle", idle).before_encoding(|| Err(too_large())));
    assert!(answer.reason.unwrap().ends_with(GOES_ON));
}

#[test]
fn rounds_grow_even_from_nothing() {
    let schedule = Schedule { first: Budget::ZERO, patience: Patience::UpTo(SHORT_PATIENCE), ..ROUNDS };
    let toy = Toy::ring(5).on(schedule).prover("idle", idle);
    for portfolio in [portfolio(Route::Direct), portfolio(Route::Direct).within(Budget::ZERO)] {
        assert_eq!(portfolio.solve(&toy).unwrap().reason.as_deref(), Some(GOES_ON));
    }
}

#[test]
fn rounds_that_only_share_time_are_skipped_without_a_solver() {
    let cases = [
        (Route::Direct, WITH_SAT, Budget::UNLIMITED),
        (Route::Auto, ROUNDS, Budget::UNLIMITED),
        (Route::Auto, WITH_SAT, ROUNDS.first),
    ];
    for (route, schedule, first) in cases {
        let toy = settled_after(0, Schedule { rounds_only_to_share: true, ..schedule });
        solve(route.clone(), &toy);
        assert_eq!(budgets(&toy), [first], "{route:?}");
    }
}

#[test]
fn a_search_that_has_come_to_its_end_says_so() {
    let toy = Toy::ring(5).prover("lucky", lucky).prover("table", |_, incumbent| {
        incumbent.note("a note");
        Ok(Step::OutOfReach("the table is too wide".into()))
    });
    let reason = |route| solve(route, &toy).reason.unwrap();
    assert_eq!(reason(Route::Auto), "a note; the table is too wide; more time cannot help");
    assert!(reason(Route::Direct).ends_with("more time cannot help the direct methods"));
}
