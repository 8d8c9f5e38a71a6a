//! What is asked of an ILP solver and what it reports, and the program in good_lp's terms.

use std::ops::ControlFlow;

use good_lp::{Expression, ProblemVariables, Solver, SolverModel, variable};
use trefoil_control::Control;
use trefoil_model::ilp::{Program, Relation};
use trefoil_model::{Assignment, Lit};

use crate::Halt;

/// An ILP solver.
pub(crate) trait Ilp {
    /// Starts a run, telling `watch` of each better point and bound.
    fn run(&mut self, request: &Request<'_>, watch: Watch<'_>) -> Result<End, Halt>;

    /// Goes on with the last run, which was [`End::Unfinished`], for the nodes of the request. A solver that
    /// cannot do so starts again.
    fn resume(&mut self, request: &Request<'_>, watch: Watch<'_>) -> Result<End, Halt> {
        self.run(request, watch)
    }

    /// The nodes of all runs.
    fn nodes(&self) -> u64;
}

/// One run of a solver.
pub(crate) struct Request<'a> {
    pub program: &'a Program,
    pub control: &'a Control,
    /// Solve the linear relaxation.
    pub relax: bool,
    /// Literals to fix for this run.
    pub fixed: &'a [Lit],
    /// A solution to start from.
    pub start: Option<&'a Assignment>,
    /// Give up after this many nodes.
    pub nodes: Option<u64>,
}

/// A solver's state: a new best point, by variable, and its bound on the cost less the constant.
pub(crate) struct Report<'a> {
    pub point: Option<&'a [f64]>,
    pub bound: Option<f64>,
}

/// Follows a run, and can end it.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(Report<'_>) -> ControlFlow<()>;

/// How a run ended. The optimum has been reported by then.
pub(crate) enum End {
    Optimal,
    Infeasible,
    Unfinished,
}

impl<'a> Request<'a> {
    pub fn new(program: &'a Program, control: &'a Control) -> Self {
        Self { program, control, relax: false, fixed: &[], start: None, nodes: None }
    }

    /// The coefficients in all rows.
    pub fn nonzeros(&self) -> usize {
        self.program.rows.iter().map(|row| row.terms.len()).sum()
    }

    /// The start, by variable.
    pub fn start_point(&self) -> Option<Vec<f64>> {
        let value = |start: &Assignment, index| f64::from(u8::from(start[Lit::new(index, true)]));
        self.start.map(|start| (0..self.program.variables).map(|index| value(start, index)).collect())
    }

    /// States the program to one of good_lp's solvers.
    pub fn state<S: Solver>(&self, solver: S) -> S::Model {
        let mut ranges = vec![0.0..=1.0; self.program.variables];
        for lit in self.fixed {
            ranges[lit.index()] = if lit.is_positive() { 1.0..=1.0 } else { 0.0..=0.0 };
        }
        let mut variables = ProblemVariables::new();
        let define =
            |range| if self.relax { variable().bounds(range) } else { variable().integer().bounds(range) };
        let columns: Vec<_> = ranges.into_iter().map(|range| variables.add(define(range))).collect();
        let sum = |terms: &[(i64, usize)]| {
            terms.iter().map(|&(weight, var)| weight as f64 * columns[var]).sum::<Expression>()
        };
        let mut problem = variables.minimise(sum(&self.program.cost)).using(solver);
        for row in &self.program.rows {
            problem.add_constraint(match row.relation {
                Relation::AtLeast => sum(&row.terms).geq(row.right as f64),
                Relation::Equal => sum(&row.terms).eq(row.right as f64),
            });
        }
        problem
    }
}
