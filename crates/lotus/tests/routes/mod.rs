//! The ways to solve an instance, and to check an answer.

use trefoil_backends::Backend;
use trefoil_control::Control;
use trefoil_engine::{Portfolio, Route, SolveError};
use trefoil_lotus::rules::{Answer, Lotus};

pub fn on(route: Route) -> Portfolio {
    Portfolio::new(route, &Control::new())
}

/// Each built-in backend that `takes` accepts, after a warm start and pure.
pub fn backends(takes: impl Fn(&Backend) -> bool) -> Vec<Portfolio> {
    let both = |backend: Backend| [false, true].map(|pure| on(Route::Backend(backend.clone())).pure(pure));
    Backend::built_in().into_iter().filter(takes).flat_map(both).collect()
}

/// The puzzle's own methods, `auto`, and the backends that `takes` accepts.
pub fn portfolios_with(takes: impl Fn(&Backend) -> bool) -> Vec<Portfolio> {
    [vec![on(Route::Direct), on(Route::Auto)], backends(takes)].concat()
}

pub fn portfolios() -> Vec<Portfolio> {
    portfolios_with(|_| true)
}

/// An answer from elsewhere, with the checks that it passes.
pub fn verify(lotus: &Lotus, answer: &Answer) -> Result<Answer, SolveError> {
    on(Route::Auto).verify(&*trefoil_lotus::problem(lotus), answer.clone(), false)
}

/// Whether an answer is shown to be false. It has to be one that the rules alone let pass.
pub fn is_refuted(lotus: &Lotus, answer: &Answer) -> bool {
    trefoil_answer::check(lotus, answer).unwrap();
    matches!(verify(lotus, answer), Err(SolveError::Mismatch(_)))
}
