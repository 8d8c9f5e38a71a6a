//! Who found and proved an answer, and what that cost, in words.

use trefoil_answer::{Answer, DIRECT, Effort, Evidence, ModelSize, START, Stats};
use trefoil_draw::capitalised;
use trefoil_draw::numbers::counted;

/// The status and what stands behind it: `Optimal: proven by a sweep (backend direct, exhaustive search).`
pub(crate) fn provenance<S>(answer: &Answer<S>) -> String {
    let mut text = capitalised(answer.status.name()) + ": ";
    let proven = answer.status.is_proven();
    text += match (proven, answer.bound) {
        (true, _) => "proven",
        (false, Some(_)) => "not settled; the bound is proven",
        (false, None) => "not settled",
    };
    if let Some(method) = answer.method.as_ref().filter(|_| proven || answer.bound.is_some()) {
        text += &format!(" by {method}");
    }
    let evidence = answer.evidence.map(|evidence| match evidence {
        Evidence::Certificate => "with a checked certificate",
        Evidence::Argument => "exact argument",
        Evidence::ExhaustiveSearch => "exhaustive search",
        Evidence::FloatingPoint => "on a floating-point solver's word",
        Evidence::ExternalSolver => "on an outside solver's word",
        other => other.name(),
    });
    let backend = prover(answer).map(|prover| format!("backend {prover}"));
    let details: Vec<&str> = [backend.as_deref(), evidence].into_iter().flatten().collect();
    if !details.is_empty() {
        text += &format!(" ({})", details.join(", "));
    }
    text + "." + &credits(answer)
}

/// Who proved the bound. An answer that credits nobody with its proof has only its `backend` to go by.
fn prover<S>(answer: &Answer<S>) -> Option<&str> {
    let uncredited = answer.found_by.is_none() || answer.status.is_proven() || answer.bound.is_some();
    answer.proved_by.as_deref().or((uncredited && !answer.backend.is_empty()).then_some(&answer.backend))
}

/// Who found the solution, if any backend was asked for or had a part, and whether the one asked for had none.
fn credits<S>(answer: &Answer<S>) -> String {
    let (finder, asked) = (answer.found_by.as_deref(), answer.backend.as_str());
    let (credited, is_backend) = ([finder, prover(answer)], |name: &str| !name.is_empty() && name != DIRECT);
    let mut text = match finder {
        Some(START) => " The solution is the one that the search started from.".to_owned(),
        Some(finder) if is_backend(finder) => format!(" The solution was found by {finder}."),
        Some(_) if is_backend(asked) || prover(answer).is_some_and(is_backend) => {
            " The solution was found by the puzzle's own methods.".to_owned()
        }
        _ => String::new(),
    };
    if is_backend(asked) && !credited.contains(&Some(asked)) {
        let part = if answer.status.is_proven() { "was not needed" } else { "has added nothing so far" };
        text += &format!(" The backend asked for, {asked}, {part}.");
    }
    text
}

/// The figures of a search, in a sentence.
pub(crate) fn figures(stats: &Stats) -> String {
    let ModelSize { variables, constraints } = stats.lowered;
    let Effort { conflicts, nodes, cuts, cores } = stats.effort;
    let work = [(conflicts, "conflict"), (nodes, "node"), (cuts, "cut"), (cores, "core")];
    let work: String =
        work.into_iter().filter_map(|(count, noun)| Some(format!(", {}", counted(count?, noun)))).collect();
    format!(
        "Statistics: {} and {} after lowering{work}; {} of the value or the bound.",
        counted(variables, "variable"),
        counted(constraints, "constraint"),
        counted(stats.trace.len(), "change")
    )
}

#[cfg(test)]
mod tests {
    use trefoil_answer::Status;

    use super::*;

    fn said(status: Status, backend: &str, found_by: Option<&str>, proved_by: Option<&str>) -> String {
        let (found_by, proved_by) = (found_by.map(String::from), proved_by.map(String::from));
        provenance(&Answer::<()> {
            status,
            backend: backend.into(),
            found_by,
            proved_by,
            ..Answer::default()
        })
    }

    #[test]
    fn a_backend_is_credited_only_with_its_own_work() {
        let (direct, cadical) = (Some(DIRECT), Some("cadical"));
        let (own, its) =
            ("The solution was found by the puzzle's own methods.", "The solution was found by cadical.");
        let optimal = |backend, found_by, proved_by| said(Status::Optimal, backend, found_by, proved_by);
        assert_eq!(optimal(DIRECT, direct, direct), "Optimal: proven (backend direct).");
        assert_eq!(optimal(DIRECT, cadical, direct), format!("Optimal: proven (backend direct). {its}"));
        assert_eq!(optimal("cadical", direct, cadical), format!("Optimal: proven (backend cadical). {own}"));
        assert_eq!(
            optimal("external", direct, direct),
            format!(
                "Optimal: proven (backend direct). {own} The backend asked for, external, was not needed."
            )
        );
        assert_eq!(
            said(Status::Feasible, "cadical", direct, None),
            format!("Feasible: not settled. {own} The backend asked for, cadical, has added nothing so far.")
        );
    }

    #[test]
    fn an_answer_without_credits_names_its_backend() {
        assert_eq!(said(Status::Optimal, "cadical", None, None), "Optimal: proven (backend cadical).");
    }

    #[test]
    fn only_the_figures_that_apply_are_given() {
        let effort = Effort { conflicts: Some(1_200), cores: Some(1), ..Effort::default() };
        let stats = Stats { lowered: ModelSize { variables: 3, constraints: 4 }, effort, trace: Vec::new() };
        assert_eq!(
            figures(&stats),
            "Statistics: 3 variables and 4 constraints after lowering, 1,200 conflicts, 1 core; 0 changes of the value or the bound."
        );
    }
}
