//! Every route against brute force and against published values.

#![allow(clippy::unwrap_used, clippy::panic)]

mod brute_force;
mod generators;
mod known;

use trefoil_backends::Backend;
use trefoil_control::Control;
use trefoil_engine::{Listeners, Portfolio, Route, SolveError};
use trefoil_flips::rules::{Answer, Flip, Shape, Task};

fn on(route: Route) -> Portfolio {
    Portfolio::new(route, &Control::new())
}

/// Each built-in backend that `takes` accepts, after a warm start and pure.
fn backends(takes: impl Fn(&Backend) -> bool) -> Vec<Portfolio> {
    let both = |backend: Backend| [false, true].map(|pure| on(Route::Backend(backend.clone())).pure(pure));
    Backend::built_in().into_iter().filter(takes).flat_map(both).collect()
}

/// The puzzle's own methods, `auto`, and the backends that `takes` accepts.
fn portfolios_with(takes: impl Fn(&Backend) -> bool) -> Vec<Portfolio> {
    [vec![on(Route::Direct), on(Route::Auto)], backends(takes)].concat()
}

fn portfolios() -> Vec<Portfolio> {
    portfolios_with(|_| true)
}

/// The answer, replayed by the rules and cross-checked.
fn answer(flip: &Flip, portfolio: &Portfolio) -> Answer {
    let answer = portfolio.solve_checked(&*trefoil_flips::problem(flip), None, Listeners::default());
    let answer = answer.unwrap_or_else(|error| panic!("{flip:?} {portfolio:?}: {error}"));
    assert!(answer.status.is_proven(), "{flip:?} {portfolio:?}: {answer:?}");
    answer
}

/// An answer from elsewhere, with the checks that it passes.
fn verify(flip: &Flip, answer: &Answer) -> Result<Answer, SolveError> {
    on(Route::Auto).verify(&*trefoil_flips::problem(flip), answer.clone(), false)
}

/// Whether an answer is shown to be false. It has to be one that the rules alone let pass.
fn is_refuted(flip: &Flip, answer: &Answer) -> bool {
    trefoil_answer::check(flip, answer).unwrap();
    matches!(verify(flip, answer), Err(SolveError::Mismatch(_)))
}

fn square(side: usize) -> Shape {
    Shape::Grid { rows: side, cols: side, wrap: false }
}

fn from(shape: Shape, start: Vec<bool>) -> Flip {
    Flip::new(shape, Some(start), None, Task::Solve).unwrap()
}

fn ask(shape: Shape, task: Task) -> Flip {
    Flip::new(shape, None, None, task).unwrap()
}
