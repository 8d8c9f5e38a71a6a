//! Checking an answer by the rules: its solutions replay, and its numbers agree with them.

use std::collections::HashSet;
use std::hash::Hash;

use crate::{Answer, Rules, Status, Violation, require};

/// Checks everything about an answer that the rules alone decide.
pub fn check<S: Eq + Hash>(
    rules: &(impl Rules<Solution = S> + ?Sized),
    answer: &Answer<S>,
) -> Result<(), Violation> {
    let status = answer.status.name();
    let Some(solution) = &answer.solution else {
        require!(
            matches!(answer.status, Status::Infeasible | Status::Unknown),
            "the answer is {status} but has no solution"
        );
        require!(answer.value.is_none(), "the answer is {status} but has a value");
        require!(
            answer.all.as_ref().is_none_or(|all| all.solutions.is_empty()),
            "the answer is {status} but lists solutions"
        );
        return Ok(());
    };
    require!(
        matches!(answer.status, Status::Optimal | Status::Feasible),
        "the answer is {status} but has a solution"
    );
    let replayed = rules.replay(solution)?;
    let loose = rules.value_may_trail_replay() && answer.status == Status::Feasible && answer.value.is_some();
    require!(
        if loose { answer.value <= replayed } else { answer.value == replayed },
        "the answer's value is {}, but its solution has {}",
        show(answer.value),
        show(replayed)
    );
    if let (Some(sense), Some(value), Some(bound)) = (rules.sense(), answer.value, answer.bound) {
        require!(!sense.better(value, bound), "the value {value} is better than the bound {bound}");
        require!(
            answer.status != Status::Optimal || value == bound,
            "the answer is optimal, but its bound {bound} is not its value {value}"
        );
    }
    let mut listed = HashSet::new();
    for (index, other) in answer.all.iter().flat_map(|all| &all.solutions).enumerate() {
        require!(listed.insert(other), "listed solution {} repeats an earlier one", index + 1);
        let value = rules
            .replay(other)
            .map_err(|violation| Violation::new(format!("listed solution {}: {violation}", index + 1)))?;
        require!(
            value == replayed,
            "listed solution {} has the value {}, not {}",
            index + 1,
            show(value),
            show(replayed)
        );
    }
    Ok(())
}

fn show(value: Option<i64>) -> String {
    value.map_or_else(|| "null".to_owned(), |value| value.to_string())
}
