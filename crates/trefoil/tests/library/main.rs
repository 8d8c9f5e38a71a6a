//! The library as a program uses it, in a build with any features.

#![allow(clippy::unwrap_used, clippy::panic, reason = "the helpers of tests fail by panicking too")]

mod building;
mod features;
mod own_problem;
mod own_solver;
mod playing;
mod reading;
mod searching;
mod storing;

use trefoil::{Answer, Backend, Error, ErrorKind, Instance, Options, Route};

fn parsed(text: &str) -> Instance {
    text.parse().unwrap()
}

fn solved(instance: &Instance) -> Answer {
    trefoil::solve(instance, &Options::new()).unwrap()
}

fn on(backend: Backend) -> Options {
    Options::new().route(Route::Backend(backend))
}

/// A small instance of every task.
fn every_task() -> Vec<Instance> {
    let lotus =
        ["measure", "min-independent", "max-independent", "min-dependents", "max-dependents", "count"];
    let lotus = lotus.iter().chain(&["farthest", "most-work", "transform"]).map(|task| {
        format!("puzzle = 'lotus'\nradius = 1\ngoal = 'reverse'\ntask = '{task}'\ntitle = 'A \"small\" one'")
    });
    let flips = ["solve", "worst", "census"]
        .map(|task| format!("puzzle = 'lights'\nstart = '110/100'\ntask = '{task}'"));
    let chains = [("straighten", ""), ("cover", ""), ("cycle", ", ['b', 'd']"), ("path", ", ['b', 'd']")].map(|(task, more)| {
        format!("puzzle = 'chain'\ntask = '{task}'\nlinks = [['a', 'b'], ['a', 'c'], ['a', 'a'], ['c', 'd']{more}]")
    });
    let all = Vec::from_iter(lotus.chain(flips).chain(chains).map(|text| parsed(&text)));
    assert!(trefoil::Task::all().all(|task| all.iter().any(|instance| instance.task() == task)));
    all
}

#[track_caller]
fn assert_fails<T: std::fmt::Debug>(result: Result<T, Error>, kind: ErrorKind, words: &str) {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "{error:?}");
}
