//! A user's solver is not believed where it can be checked. A sound one is in the backends' conformance suite.

use trefoil::ErrorKind::{Mismatch, Refused, Solver};
use trefoil::solver::{BackendError, SatLimits, SatResult, SatSolver};
use trefoil::{Answer, Backend, Error};

use crate::{assert_fails, on, parsed};

/// Gives the same reply to every call.
struct Parrot(fn() -> Result<SatResult, BackendError>);

impl SatSolver for Parrot {
    fn add_clause(&mut self, _: &[i32]) {}

    fn solve(&mut self, _: &[i32], _: &SatLimits<'_>) -> Result<SatResult, BackendError> {
        self.0()
    }
}

fn solve(name: &'static str, reply: fn() -> Result<SatResult, BackendError>) -> Result<Answer, Error> {
    let instance = parsed("puzzle = 'lotus'\nradius = 2\ntask = 'max-independent'");
    trefoil::solve(&instance, &on(Backend::custom(name, move || Parrot(reply))).pure(true))
}

#[test]
fn a_wrong_reply_is_an_error_and_no_answer() {
    assert_fails(
        solve("mine", || Ok(SatResult::Satisfiable(vec![0, i32::MIN, i32::MAX]))),
        Mismatch,
        "`mine` gave a solution",
    );
    assert_fails(solve("mine", || Ok(SatResult::Core(vec![0]))), Mismatch, "no assumption");
    assert_fails(solve("mine", || Ok(SatResult::Core(vec![]))), Mismatch, "finds a solution");
    assert_fails(solve("mine", || Ok(SatResult::Unknown)), Solver, "gave up before any limit");
    assert_fails(solve("mine", || Err(BackendError::Failed("no licence".into()))), Solver, "no licence");
    assert_fails(solve("mine", || panic!("a user's bug")), Solver, "mine crashed: a user's bug");
    assert_fails(solve("CaDiCaL", || Ok(SatResult::Unknown)), Refused, "cannot be called");
}
