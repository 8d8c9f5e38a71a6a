//! Who proved a bound, and how.

use std::borrow::Cow;

use trefoil_answer::{DIRECT, Evidence};
use trefoil_backends::{Backend, Capabilities, Paradigm};
use trefoil_model::export::FileFormat;

/// Who proved a bound, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Provenance {
    pub(crate) by: &'static str,
    pub(crate) evidence: Evidence,
    pub(crate) method: Cow<'static, str>,
}

impl Provenance {
    /// A theorem or an exact formula. `method` follows "proven by", as in "the degree count".
    pub fn argument(method: impl Into<Cow<'static, str>>) -> Self {
        Self { by: DIRECT, evidence: Evidence::Argument, method: method.into() }
    }

    /// An exhaustive search by one of the puzzle's own methods.
    pub fn search(method: impl Into<Cow<'static, str>>) -> Self {
        Self { by: DIRECT, evidence: Evidence::ExhaustiveSearch, method: method.into() }
    }

    /// A backend's search. It is private, so that no puzzle can credit a solver.
    pub(crate) fn solver(backend: &Backend) -> Self {
        let (evidence, method) = match backend.capabilities() {
            _ if matches!(backend, Backend::External { format: FileFormat::Cnf, .. }) => {
                (Evidence::ExternalSolver, "an outside SAT solver")
            }
            Capabilities { outside: true, .. } => (Evidence::ExternalSolver, "an outside solver"),
            Capabilities { paradigm: Paradigm::Ilp, .. } => (Evidence::FloatingPoint, "branch and bound"),
            Capabilities { paradigm: Paradigm::Sat, .. } => {
                (Evidence::ExhaustiveSearch, "incremental SAT search")
            }
        };
        Self { by: backend.name(), evidence, method: method.into() }
    }

    /// A proof that rests on this step and on others. It names each, and is as strong as the weakest.
    pub(crate) fn with<'a>(&self, others: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut steps: Vec<&Self> = Vec::new();
        for step in others {
            if !steps.contains(&step) {
                steps.push(step);
            }
        }
        steps.sort_by_key(|step| step.trust_needed());
        let Some((last, between)) = steps.split_last() else { return self.clone() };
        let between: String = between.iter().flat_map(|step| [", ", &step.method]).collect();
        let weakest = if self.trust_needed() > last.trust_needed() { self } else { last };
        Self { method: format!("{}{between} and {}", self.method, last.method).into(), ..*weakest }
    }

    fn trust_needed(&self) -> (bool, Option<usize>) {
        (self.by != DIRECT, Evidence::ALL.iter().position(|&evidence| evidence == self.evidence))
    }
}
