//! Whether the runs on one instance can all be right.

use trefoil::{Sense, Status};

use super::lineup::Contender;
use super::run::{Ending, Run};
use super::trial::Trial;

/// What is wrong among an instance's runs, in words.
pub(super) fn conflicts(sense: Option<Sense>, contenders: &[Contender], trial: &Trial) -> Vec<String> {
    let runs = contenders
        .iter()
        .zip(&trial.runs)
        .flat_map(|(contender, runs)| runs.iter().map(|run| (contender.name(), run)));
    let runs: Vec<(String, &Run)> = runs.collect();
    let mut conflicts = Vec::new();
    for (name, run) in &runs {
        let against = runs.iter().find_map(|(other_name, other)| {
            Some(format!("{name} and {other_name} disagree: {}", contradiction(sense, run, other)?))
        });
        let failed = (run.ending == Ending::Wrong)
            .then(|| format!("{name} failed its check: {}", run.error.as_deref().unwrap_or_default()));
        if let Some(conflict) = failed.or(against).filter(|conflict| !conflicts.contains(conflict)) {
            conflicts.push(conflict);
        }
    }
    conflicts
}

/// How the first run's claim is refuted by what the second found.
fn contradiction(sense: Option<Sense>, claim: &Run, found: &Run) -> Option<String> {
    if let (Some(a), Some(b)) = (&claim.count, &found.count) {
        return (a < b).then(|| format!("they count {a} and {b}"));
    }
    let value = found.value?;
    if claim.ending == Ending::Answered(Status::Infeasible) {
        return Some(format!("one says that there is no solution, and the other found one of value {value}"));
    }
    let bound = claim.bound.filter(|&bound| sense.is_some_and(|sense| sense.better(value, bound)))?;
    Some(format!("one says that nothing is better than {bound}, and the other found {value}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(status: Status, value: Option<i64>, bound: Option<i64>) -> Run {
        let ending = Ending::Answered(status);
        Run {
            ending,
            value,
            bound,
            count: None,
            seconds: 0.0,
            peak_bytes: None,
            variables: None,
            constraints: None,
            error: None,
            proved_by: None,
            is_helped: false,
            stats: Default::default(),
        }
    }

    #[test]
    fn only_a_value_beyond_a_claim_contradicts_it() {
        let (proven, rough) =
            (run(Status::Optimal, Some(5), Some(5)), run(Status::Feasible, Some(7), Some(3)));
        assert_eq!(contradiction(Some(Sense::Minimize), &proven, &rough), None);
        assert_eq!(contradiction(Some(Sense::Minimize), &rough, &proven), None);
        assert!(contradiction(Some(Sense::Maximize), &proven, &rough).unwrap().contains("better than 5"));
        assert!(
            contradiction(Some(Sense::Minimize), &run(Status::Infeasible, None, None), &rough)
                .unwrap()
                .contains("no solution")
        );
    }
}
