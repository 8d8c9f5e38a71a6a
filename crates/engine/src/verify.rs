//! Second opinions: on a fresh answer, from work that had no part in it, and on an answer from anywhere.

use trefoil_answer::{Answer, Claim, DIRECT, Status, check};

use crate::cross_check::Value;
use crate::solve::Brief;
use crate::{CrossCheck, Listeners, Portfolio, SolveError, Verifiable, Witness};

impl Portfolio {
    /// Solves a problem and cross-checks the answer. A `start` may come from anywhere: only its solution is
    /// taken, once the value of that is established.
    pub fn solve_checked<S: Witness>(
        &self,
        problem: &dyn Verifiable<S>,
        start: Option<Answer<S>>,
        listeners: Listeners<'_, Answer<S>>,
    ) -> Result<Answer<S>, SolveError> {
        let start = start.map(|start| self.vet(problem, start)).transpose()?;
        let solved = self.run(problem, &Brief { start: start.as_ref(), listeners, ..Brief::default() })?;
        let answer = &solved.answer;
        let checks = self.cross_check(problem, answer, false, |check| {
            let brief = Brief { start: Some(answer), excluded: &solved.ran, ..Brief::default() };
            let by_solver = answer.proved_by.as_deref().is_some_and(|prover| prover != DIRECT);
            match (by_solver, check.solver_budget) {
                _ if !answer.status.is_proven() => Ok(()),
                (true, _) if self.named().is_some() && !solved.prepared => {
                    consult(check, "the direct method", Self::direct(&self.control), problem, &brief)
                }
                (false, Some(budget)) if answer.model.is_none() => {
                    consult(check, "a SAT solver", Self::sat(&self.control).within(budget), problem, &brief)
                }
                _ => Ok(()),
            }
        })?;
        Ok(Answer { checks: checks.passed, ..solved.answer })
    }

    /// Checks an answer from anywhere: by the rules, by other methods, and unless its bound is `certified` by a
    /// moment's search. Its checks and its claim are replaced by those made here.
    pub fn verify<S: Witness>(
        &self,
        problem: &dyn Verifiable<S>,
        answer: Answer<S>,
        certified: bool,
    ) -> Result<Answer<S>, SolveError> {
        let rules = problem.rules();
        check(rules, &answer)?;
        let checks = self.cross_check(problem, &answer, true, |check| {
            check.bound_holds |= certified;
            if !check.bound_holds && rules.sense().is_some() {
                check.compare(
                    "the size of the instance",
                    &Answer { bound: rules.bound_by_size(), ..Answer::default() },
                )?;
            }
            if check.bound_holds {
                return Ok(());
            }
            // Such a solution may say more than its value, which only a search to the end can be compared with.
            let is_plain = check.value == Value::Replayed;
            let (start, target) =
                (Some(&answer).filter(|_| is_plain), answer.claimed_bound().filter(|_| is_plain));
            let brief = Brief { start, target, ..Brief::default() };
            consult(check, "a fresh search", Self::auto(&self.control), problem, &brief)
        })?;
        // A test that is cut short is left out in silence, which must not pass for a verdict.
        self.control.check()?;
        let claim =
            if checks.bound_holds && checks.solution_holds { Claim::Confirmed } else { Claim::Unconfirmed };
        Ok(Answer { checks: checks.passed, claim: Some(claim), ..answer })
    }

    /// The solution of an answer from anywhere, as an answer that claims nothing else.
    fn vet<S: Witness>(
        &self,
        problem: &dyn Verifiable<S>,
        start: Answer<S>,
    ) -> Result<Answer<S>, SolveError> {
        let refuse =
            |cause: &str| Err(SolveError::Refused(format!("cannot start from this answer: {cause}")));
        let Some(solution) = &start.solution else { return refuse("it has no solution") };
        let replayed = problem.rules().replay(solution)?;
        if replayed.is_none() && !problem.rules().is_decision() {
            return refuse("the task has no value to improve");
        }
        let value = start.value.filter(|_| problem.rules().value_may_trail_replay()).or(replayed);
        let Answer { solution, found_by, .. } = start;
        let start = Answer { status: Status::Feasible, value, solution, found_by, ..Answer::default() };
        check(problem.rules(), &start)?;
        if !self.cross_check(problem, &start, true, |_| Ok(()))?.solution_holds {
            return refuse(if self.control.stopped() {
                "a replay does not show all that it says, and the search to confirm it was cut short"
            } else {
                "a replay does not show all that it says, and no search within the limits could confirm it"
            });
        }
        Ok(start)
    }

    /// Runs the problem's own tests, and then `further` ones.
    fn cross_check<S: Witness>(
        &self,
        problem: &dyn Verifiable<S>,
        answer: &Answer<S>,
        is_foreign: bool,
        further: impl FnOnce(&mut CrossCheck<'_, S>) -> Result<(), SolveError>,
    ) -> Result<Checks, SolveError> {
        let compare_results =
            |claimed: &S, proven: &S, source: &str| problem.compare_results(claimed, proven, source);
        let mut check =
            CrossCheck::new(answer, is_foreign, problem.rules().sense(), &compare_results, &self.control);
        if problem.rules().is_decision() && answer.solution.is_some() {
            check.bound_holds = true;
            check.skip_search();
        }
        only_mismatch(problem.cross_check(&mut check))?;
        only_mismatch(further(&mut check))?;
        Ok(Checks {
            bound_holds: check.bound_holds,
            solution_holds: check.value != Value::InDoubt && check.results_hold,
            passed: check.passed,
        })
    }
}

struct Checks {
    passed: Vec<String>,
    bound_holds: bool,
    solution_holds: bool,
}

/// Compares the answer with what another search finds.
fn consult<S: Witness>(
    check: &mut CrossCheck<'_, S>,
    source: &str,
    portfolio: Portfolio,
    problem: &dyn Verifiable<S>,
    brief: &Brief<'_, S>,
) -> Result<(), SolveError> {
    if let Some(budget) = check.search {
        portfolio.control.check()?;
        let reference = portfolio.clone().within(budget).run(problem, brief)?.answer;
        // Presolve, or the model's own counting, can leave a solver nothing to prove.
        let was_idle = portfolio.named().is_some()
            && reference.status.is_proven()
            && reference.proved_by.as_deref() == Some(DIRECT);
        check.compare(if was_idle { "the constraint model" } else { source }, &reference)?;
    }
    Ok(())
}

/// A test that is stopped, or does not fit, is left out.
fn only_mismatch(result: Result<(), SolveError>) -> Result<(), SolveError> {
    result.or_else(|error| if matches!(error, SolveError::Mismatch(_)) { Err(error) } else { Ok(()) })
}
