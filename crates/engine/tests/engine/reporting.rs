//! Progress, intermediate solutions and statistics.

use std::thread;

use trefoil_answer::{Answer, ModelSize, Status};
use trefoil_backends::Backend;
use trefoil_control::{Control, Progress};
use trefoil_engine::{Listeners, Portfolio, Route, Step};

use crate::toy::*;

type Bounds = (Option<i64>, Option<i64>);

/// A control that logs each change of the bounds, and then calls `after`.
fn listening(after: impl Fn() + Send + Sync + 'static) -> (Control, Log<Bounds>) {
    let told = Log::new();
    let log = told.clone();
    let control = Control::new().with_progress(move |progress| {
        if let Progress::Bounds { value, bound, .. } = progress {
            log.push((value, bound));
            after();
        }
    });
    (control, told)
}

/// Its member posts three solutions and two bounds, and one of each that is no news.
fn stepwise() -> Toy {
    Toy::ring(9).prover("stepwise", |toy, incumbent| {
        [9, 7, 8].into_iter().for_each(|value| toy.offer(incumbent, value));
        [3, 2, 5].into_iter().for_each(|bound| incumbent.prove_bound(bound, counting()));
        toy.offer(incumbent, 5);
        Ok(Step::Finished)
    })
}

#[test]
fn each_improvement_is_told_once_and_in_order() {
    let ((control, told), toy, solutions) = (listening(|| {}), stepwise(), Log::new());
    let on_solution = |answer| solutions.push(answer);
    Portfolio::new(Route::Direct, &control)
        .solve_checked(&toy, None, Listeners { on_solution: Some(&on_solution), on_overdue: None })
        .unwrap();
    let expected = [(9, None), (7, None), (7, Some(3)), (7, Some(5)), (5, Some(5))];
    assert_eq!(told.all(), expected.map(|(value, bound)| (Some(value), bound)));
    let seen = |answer: Answer<Choice>| (answer.status, answer.value, answer.solution);
    let expected = [9, 7, 5].map(|value| (Status::Feasible, Some(value), Some(toy.worth(value))));
    assert_eq!(solutions.all().into_iter().map(seen).collect::<Vec<_>>(), expected);
}

#[test]
fn another_thread_can_post_while_a_callback_runs() {
    for blocks_in_progress in [true, false] {
        let (events, solutions) = (Log::new(), Log::new());
        let blocked = events.clone();
        let block = move |here: bool| {
            if here && blocked.count() == 0 {
                blocked.push("blocked");
                wait_until(|| blocked.count() == 2);
            }
        };
        let toy = Toy::ring(9).prover("pair", move |toy, incumbent| {
            thread::scope(|scope| {
                scope.spawn(|| {
                    wait_until(|| events.count() == 1);
                    toy.offer(incumbent, 8);
                    toy.offer(incumbent, 7);
                    events.push("posted");
                });
                toy.offer(incumbent, 9);
            });
            Ok(Step::Finished)
        });
        let in_progress = block.clone();
        let (control, told) = listening(move || in_progress(blocks_in_progress));
        let on_solution = |answer: Answer<Choice>| {
            solutions.push(answer.value.unwrap());
            block(!blocks_in_progress);
        };
        Portfolio::new(Route::Direct, &control)
            .solve_checked(&toy, None, Listeners { on_solution: Some(&on_solution), on_overdue: None })
            .unwrap();
        assert_eq!(told.all(), [(Some(9), None), (Some(7), None), (Some(7), Some(0))]);
        assert_eq!(solutions.all(), if blocks_in_progress { vec![7] } else { vec![9, 7] });
    }
}

#[test]
fn the_user_follows_the_whole_and_no_part_or_subproblem() {
    let first = Toy::ring(5).prover("nesting", |toy, incumbent| {
        incumbent.portfolio().solve(&stepwise())?;
        brute_force(toy, incumbent)
    });
    let toy = Toy::union(vec![first, Toy::ring(3).prover("exact", brute_force)], 10);
    let ((control, told), solutions) = (listening(|| {}), Log::new());
    let on_solution = |answer: Answer<Choice>| solutions.push(answer.solution);
    let answer = Portfolio::new(Route::Auto, &control)
        .solve_checked(&toy, None, Listeners { on_solution: Some(&on_solution), on_overdue: None })
        .unwrap();
    assert_eq!((told.all(), solutions.all()), (vec![(Some(15), Some(15))], vec![answer.solution]));
}

#[test]
fn statistics_come_on_request_and_only_from_solvers_that_ran() {
    assert_eq!(solve(CADICAL, &Toy::ring(9)).stats, None);
    let stats = |route, toy| portfolio(route).stats(true).solve::<Choice>(toy).unwrap().stats.unwrap();
    let (ring, stepwise) = (Toy::ring(9), stepwise());

    let direct = stats(Route::Direct, &stepwise);
    assert_eq!((direct.lowered, direct.effort), Default::default());
    let points: Vec<_> = direct.trace.iter().map(|point| (point.value, point.bound)).collect();
    assert_eq!((points[0], points[points.len() - 1]), ((Some(9), None), (Some(5), Some(5))));
    assert!(direct.trace.is_sorted_by_key(|point| point.seconds));

    let sat = stats(CADICAL, &ring);
    assert!(sat.lowered >= ModelSize { variables: 9, constraints: 9 });
    assert!(sat.effort.conflicts.is_some() && sat.effort.cores > Some(0) && sat.effort.nodes.is_none());
    let ilp = stats(Route::Backend(Backend::Microlp), &ring).effort;
    assert!(ilp.nodes.is_some() && ilp.conflicts.is_none() && ilp.cuts.is_none());
}

#[test]
fn the_lowered_sizes_of_parts_add_up() {
    let solved = |toy: Toy| portfolio(CADICAL).stats(true).solve(&toy).unwrap();
    let lowered = |answer: Answer<Choice>| answer.stats.unwrap().lowered;
    let both = solved(Toy::union(vec![Toy::ring(5), Toy::ring(7)], 0));
    assert_eq!(both.model, Some(ModelSize { variables: 7, constraints: 7 }));
    assert_eq!(lowered(both), lowered(solved(Toy::ring(5))) + lowered(solved(Toy::ring(7))));
}

#[test]
fn the_answer_is_handed_over_while_a_member_ignores_the_stop() {
    let (control, overdue) = (Control::new(), Log::<Answer<Choice>>::new());
    let (stopping, handed) = (control.clone(), overdue.clone());
    let toy = Toy::ring(9).prover("deaf", move |toy, incumbent| {
        toy.offer(incumbent, 7);
        stopping.stop();
        wait_until(|| handed.count() > 0);
        toy.offer(incumbent, 6);
        Ok(Step::Finished)
    });
    let listeners = Listeners { on_solution: None, on_overdue: Some(&|answer| overdue.push(answer)) };
    let last = Portfolio::new(Route::Direct, &control).solve_checked(&toy, None, listeners).unwrap();
    let early: Vec<_> = overdue.all().into_iter().map(|answer| (answer.status, answer.solution)).collect();
    assert_eq!((early, last.value), (vec![(Status::Feasible, Some(toy.worth(7)))], Some(6)));
}
