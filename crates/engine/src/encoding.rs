//! A problem stated as a constraint model.

use trefoil_answer::Sense;
use trefoil_backends::{Paradigm, Strategy};
use trefoil_control::Control;
use trefoil_model::{Assignment, Lit, Model};

use crate::Portfolio;

/// What an encoding is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// A file for other solvers. The model is complete, its objective is the value, and it is the same on every
    /// call, so that a solver's output can be read back.
    Export,
    /// A backend that stands alone: no reduction, hint or bound may come from the puzzle's methods.
    Pure,
    /// A backend that is to do the solving, after a warm start.
    WarmStarted,
    /// A backend beside the puzzle's own methods, which only has to close what they leave open.
    Portfolio,
    /// Listing. The model's solutions are exactly those with the request's value, which is optimal.
    Listing,
}

/// What the engine asks an encoding to be.
pub struct Request<'a, S> {
    /// What it is for.
    pub purpose: Purpose,
    /// The kind of solver that will get it.
    pub paradigm: Paradigm,
    /// Which of the problem's [formulations](crate::Problem::formulations), from 0.
    pub formulation: usize,
    /// The best solution so far, for a hint.
    pub best: Option<&'a S>,
    /// Its value.
    pub value: Option<i64>,
    /// The bound that the backend may rely on.
    pub bound: Option<i64>,
    /// For subproblems that the model depends on.
    pub portfolio: &'a Portfolio,
}

impl<'a, S> Request<'a, S> {
    /// The request for the complete model.
    pub fn export(portfolio: &'a Portfolio) -> Self {
        Self {
            purpose: Purpose::Export,
            paradigm: Paradigm::Sat,
            formulation: 0,
            best: None,
            value: None,
            bound: None,
            portfolio,
        }
    }

    /// The limits.
    pub fn control(&self) -> &'a Control {
        self.portfolio.control()
    }
}

type OfAssignment<'a, T> = Box<dyn Fn(&Assignment) -> T + 'a>;

/// A model of a problem, and the way back from its solutions to the problem's.
pub struct Encoding<'a, S> {
    /// The model.
    pub model: Model,
    /// Literals whose values tell the problem's solutions apart, for listing them all.
    pub decisions: Vec<Lit>,
    /// Literals by which a job can be split; by default, the decisions. In the [model of its parts](crate::Problem::encode_for_parts) each must mean the same
    /// in every call and in every later release, since stored parts name them by their places.
    pub choices: Vec<Lit>,
    /// How a SAT backend should optimise it.
    pub strategy: Strategy,
    /// The objective is so many times the value.
    pub scale: i64,
    /// The model leaves out the solutions that are worse than this. If it has none, the bound passes the cap,
    /// and the problem is encoded again.
    pub cap: Option<i64>,
    /// The puzzle's own work that the model was derived by, such as "elimination". It shares the credit.
    pub derived_by: Option<&'static str>,
    pub(crate) decode: OfAssignment<'a, Option<S>>,
    pub(crate) refine: Option<OfAssignment<'a, ()>>,
    pub(crate) repair: Option<OfAssignment<'a, (Assignment, Option<S>)>>,
}

impl<'a, S> Encoding<'a, S> {
    /// `decode` is only called with assignments that satisfy the model. The solution that it returns may be
    /// better than the assignment's objective value, but never worse.
    pub fn new(model: Model, decisions: Vec<Lit>, decode: impl Fn(&Assignment) -> S + 'a) -> Self {
        Self::with(model, decisions, Box::new(move |assignment| Some(decode(assignment))), None)
    }

    /// A model whose optimum is only a bound. If `decode` finds that its best assignment stands for no solution,
    /// `refine` is told of that assignment, and the problem is encoded again, this time without it.
    pub fn relaxation(
        model: Model,
        decode: impl Fn(&Assignment) -> Option<S> + 'a,
        refine: impl Fn(&Assignment) + 'a,
    ) -> Self {
        Self::with(model, Vec::new(), Box::new(decode), Some(Box::new(refine)))
    }

    fn with(
        model: Model,
        decisions: Vec<Lit>,
        decode: OfAssignment<'a, Option<S>>,
        refine: Option<OfAssignment<'a, ()>>,
    ) -> Self {
        let strategy = Strategy::default();
        Self {
            model,
            choices: decisions.clone(),
            decisions,
            strategy,
            scale: 1,
            cap: None,
            derived_by: None,
            decode,
            refine,
            repair: None,
        }
    }

    /// `repair` gets each candidate that breaks only a graph constraint. It returns a nearby assignment, such as
    /// one with sub-cycles merged, and the best true solution that it can make of the candidate, if any.
    pub fn repair_with(&mut self, repair: impl Fn(&Assignment) -> (Assignment, Option<S>) + 'a) {
        self.repair = Some(Box::new(repair));
    }

    /// The problem's solution for an assignment that satisfies the model. Only a relaxation may have none.
    pub fn decode(&self, assignment: &Assignment) -> Option<S> {
        (self.decode)(assignment)
    }
}

/// The change of a value that makes it one worse.
pub(crate) fn worse(sense: Sense) -> i64 {
    if sense == Sense::Minimize { 1 } else { -1 }
}
