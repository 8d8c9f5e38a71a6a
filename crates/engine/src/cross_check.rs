//! Comparing what an answer claims with what another method finds.

use trefoil_answer::{Answer, Sense, Status, Violation, require};
use trefoil_control::Control;

use crate::Budget;

/// The largest step of a second opinion. With all the smaller ones of all members, that is a second or two.
const MOMENT: Budget = Budget::millis(270);

type CompareResults<'a, S> = &'a dyn Fn(&S, &S, &str) -> Result<bool, Violation>;

/// How far the value of an answer's solution is established.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Value {
    /// A replay shows it.
    Replayed,
    /// A replay is too little, and nothing else has shown it.
    InDoubt,
    /// A replay is too little, but another test has shown it.
    Confirmed,
}

/// An answer under test, and how much of it is established so far.
pub struct CrossCheck<'a, S> {
    /// The answer. It has passed the rules.
    pub answer: &'a Answer<S>,
    /// Whether it comes from elsewhere, and not from the search that has just ended.
    pub is_foreign: bool,
    /// The limits. A test that they cut short is left out.
    pub control: &'a Control,
    sense: Option<Sense>,
    compare_results: CompareResults<'a, S>,
    pub(crate) passed: Vec<String>,
    /// Whether the bound, the count or the lack of a solution is established.
    pub(crate) bound_holds: bool,
    pub(crate) value: Value,
    /// Whether what the solution says beside its value is established.
    pub(crate) results_hold: bool,
    /// The largest step of a search for a second opinion, if one can get anywhere.
    pub(crate) search: Option<Budget>,
    /// What a SAT solver gets to prove again what the problem's own methods have proven.
    pub(crate) solver_budget: Option<Budget>,
}

impl<'a, S> CrossCheck<'a, S> {
    pub(crate) fn new(
        answer: &'a Answer<S>,
        is_foreign: bool,
        sense: Option<Sense>,
        compare_results: CompareResults<'a, S>,
        control: &'a Control,
    ) -> Self {
        let claims_nothing = match sense {
            Some(_) => answer.claimed_bound().is_none() && answer.status != Status::Infeasible,
            None => answer.status == Status::Unknown,
        };
        Self {
            answer,
            is_foreign,
            control,
            sense,
            compare_results,
            passed: Vec::new(),
            bound_holds: claims_nothing,
            value: Value::Replayed,
            results_hold: true,
            search: Some(MOMENT),
            solver_budget: None,
        }
    }

    /// Records a test that the answer has passed, in words.
    pub fn passed(&mut self, phrase: impl Into<String>) {
        self.passed.push(phrase.into());
    }

    /// Says that the solution makes a claim of its own that a replay cannot settle, such as a distance.
    pub fn doubt_value(&mut self) {
        self.value = Value::InDoubt;
    }

    /// Records the test that establishes such a claim.
    pub fn confirm_value(&mut self, phrase: impl Into<String>) {
        self.value = Value::Confirmed;
        self.passed(phrase);
    }

    /// Says that the solution holds results beside its value, such as a histogram, that are yet to be established.
    pub fn doubt_results(&mut self) {
        self.results_hold = false;
    }

    /// Records that they are.
    pub fn confirm_results(&mut self) {
        self.results_hold = true;
    }

    /// Says that the instance is too large for a moment's search to show anything.
    pub fn skip_search(&mut self) {
        self.search = None;
    }

    /// Says that the instance is small enough for a search with steps of this size to end soon.
    pub fn allow_search(&mut self, budget: Budget) {
        self.search = Some(budget);
    }

    /// Says that a SAT solver can often prove, within this budget, what the problem's own methods have proven.
    pub fn ask_solver(&mut self, budget: Budget) {
        self.solver_budget = Some(budget);
    }

    /// [`compare`](Self::compare) with a method that finds the optimum, or with `None` that there is no solution.
    pub fn compare_optimum(&mut self, source: &str, optimum: Option<i64>) -> Result<(), Violation> {
        let status = if optimum.is_some() { Status::Optimal } else { Status::Infeasible };
        self.compare(source, &Answer { status, value: optimum, bound: optimum, ..Answer::default() })
    }

    /// Fails if `reference` contradicts the answer, and records it if it establishes the answer's claim.
    pub fn compare(&mut self, source: &str, reference: &Answer<S>) -> Result<(), Violation> {
        let (answer, has_solution) =
            (self.answer, |status| matches!(status, Status::Optimal | Status::Feasible));
        require!(
            answer.status != Status::Infeasible || !has_solution(reference.status),
            "the answer is infeasible, but {source} finds a solution"
        );
        require!(
            reference.status != Status::Infeasible || !has_solution(answer.status),
            "the answer has a solution, but {source} shows that there is none"
        );
        let mut holds = reference.status == Status::Infeasible;
        if let Some(sense) = self.sense {
            if let (Some(claimed), Some(found)) = (answer.claimed_bound(), reference.value) {
                require!(
                    !sense.better(found, claimed),
                    "the answer says that nothing is better than {claimed}, but {source} finds {found}"
                );
            }
            if let (Some(value), Some(bound)) = (answer.value, reference.bound) {
                require!(
                    !sense.better(value, bound),
                    "the answer's value is {value}, but {source} gives the bound {bound}"
                );
            }
            let bounds =
                answer.claimed_bound().zip(reference.bound).filter(|_| answer.status != Status::Infeasible);
            holds |= bounds.is_some_and(|(claimed, proven)| !sense.better(proven, claimed));
        }
        if let (Some(claimed), Some(proven), Status::Optimal) =
            (&answer.solution, &reference.solution, reference.status)
        {
            let same = (self.compare_results)(claimed, proven, source)?;
            holds = same && (holds || self.sense.is_none());
        }
        if holds {
            self.bound_holds = true;
            self.passed(format!(
                "{source} {}",
                if answer.status.is_proven() { "agrees" } else { "confirms the bound" }
            ));
        }
        Ok(())
    }
}
