//! Branch and cut: rounds of cuts on the linear relaxation, and then branch and bound until no cut is broken.

use std::ops::ControlFlow;
use std::rc::Rc;

use trefoil_answer::{Effort, ModelSize};
use trefoil_model::cuts::Separator;
use trefoil_model::ilp::Program;
use trefoil_model::{Assignment, Linear, Lit, Model, eager};

use super::solver::{End, Ilp, Report, Request};
use crate::driver::{Block, Optimiser};
use crate::settings::Settings;
use crate::tracker::Tracker;
use crate::{BackendError, Halt};

/// A floating-point bound is trusted to within this, absolutely and relatively.
const TOLERANCE: f64 = 1e-6;
/// Nodes allowed for completing a warm start.
const HINT_NODES: u64 = 200;
/// What a round of cuts counts for in an effort of nodes.
const NODES_PER_ROUND: u64 = 20;
/// Rounds of cuts on the relaxation end after this many that did not raise its bound.
const IDLE_ROUNDS: usize = 3;
/// A smaller rise of that bound counts as none.
const LEAST_RISE: f64 = 0.01;

/// Lowers a part for an ILP solver.
pub(crate) fn load(
    part: Rc<Model>,
    settings: &Settings,
    solver: impl Ilp + 'static,
) -> Result<Box<dyn Optimiser>, Halt> {
    let model = if settings.eager {
        Rc::new(eager::without_graphs(&part, settings.lowering.acyclicity, &settings.control)?)
    } else {
        part
    };
    let (mut program, mut separator) = (Program::new(&model), Separator::new(&model));
    separator.initial_rows().iter().for_each(|row| program.add(row));
    Ok(Box::new(BranchAndCut {
        lowered: ModelSize { variables: program.variables as u64, constraints: program.rows.len() as u64 },
        settings: settings.clone(),
        solver,
        model,
        program,
        separator,
        stage: Stage::Hint,
        pending: Vec::new(),
    }))
}

#[derive(Clone, Copy)]
enum Stage {
    Hint,
    /// The relaxation's best bound, and the rounds of cuts since it rose.
    Relaxation {
        best: f64,
        idle: usize,
    },
    Branching {
        paused: bool,
    },
}

/// A program that grows by cuts.
struct BranchAndCut<I> {
    solver: I,
    settings: Settings,
    model: Rc<Model>,
    program: Program,
    lowered: ModelSize,
    separator: Separator,
    stage: Stage,
    /// The cuts that the current run has met. They join the program when it ends.
    pending: Vec<Linear>,
}

impl<I: Ilp> Optimiser for BranchAndCut<I> {
    fn optimise(&mut self, mut effort: Option<u64>, tracker: &mut dyn Tracker) -> Result<(), Halt> {
        while !tracker.done() && effort != Some(0) {
            self.settings.control.check()?;
            let before = self.solver.nodes();
            self.stage = match self.stage {
                Stage::Hint => self.complete_hint(tracker)?,
                Stage::Relaxation { best, idle } => self.cut_relaxation(best, idle, tracker)?,
                Stage::Branching { paused } => self.branch(paused, effort, tracker)?,
            };
            if let Stage::Branching { paused: true } = self.stage {
                break;
            }
            effort = effort.map(|left| left.saturating_sub(self.solver.nodes() - before + NODES_PER_ROUND));
        }
        Ok(())
    }

    fn enumerate(&mut self, effort: Option<u64>, block: Block<'_>) -> Result<(), Halt> {
        self.program.cost.clear();
        let mut hint = consistent(self.model.hinted());
        loop {
            let (mut last, fixed, control) = (None, std::mem::take(&mut hint), &self.settings.control);
            control.check()?;
            let request = Request { fixed, nodes: effort, ..Request::new(&self.program, control) };
            let end = self.solver.run(&request, &mut |report| {
                last = report.point.map(round).or(last.take());
                ControlFlow::Continue(())
            })?;
            let assignment = match (end, last) {
                (End::Infeasible, _) if fixed.is_empty() => return Ok(()),
                (End::Infeasible, _) => continue,
                (_, Some(assignment)) => assignment,
                (_, None) => return Err(Halt::Stopped),
            };
            let mut rows = self.separator.rows_broken_by(&assignment);
            if rows.is_empty() {
                rows.push(Linear::at_least(block(&assignment)?, 1));
            }
            rows.iter().for_each(|row| self.program.add(row));
        }
    }

    fn lowered(&self) -> ModelSize {
        self.lowered
    }

    fn effort(&self) -> Effort {
        let cuts = (self.program.rows.len() as u64).saturating_sub(self.lowered.constraints);
        let cuts = (!self.model.graphs().is_empty()).then_some(cuts);
        Effort { nodes: Some(self.solver.nodes()), cuts, ..Effort::default() }
    }
}

impl<I: Ilp> BranchAndCut<I> {
    fn complete_hint(&mut self, tracker: &mut dyn Tracker) -> Result<Stage, Halt> {
        let model = Rc::clone(&self.model);
        let hint = consistent(model.hinted());
        if !hint.is_empty() {
            self.run(hint, false, Some(HINT_NODES), tracker)?;
            self.add_pending();
        }
        Ok(if model.graphs().is_empty() {
            Stage::Branching { paused: false }
        } else {
            Stage::Relaxation { best: f64::MIN, idle: 0 }
        })
    }

    /// Adds the cuts that the linear relaxation breaks, which costs far less than finding them by branching.
    fn cut_relaxation(
        &mut self,
        mut best: f64,
        idle: usize,
        tracker: &mut dyn Tracker,
    ) -> Result<Stage, Halt> {
        let mut idle = idle + 1;
        let request = Request { relax: true, ..Request::new(&self.program, &self.settings.control) };
        self.solver.run(&request, &mut |Report { point, bound }| {
            if let Some(point) = point {
                self.pending.extend(self.separator.rows_broken_at(point));
            }
            if let Some(bound) = bound.filter(|&bound| bound > best + LEAST_RISE) {
                (best, idle) = (bound, 0);
                tracker.raise(whole_bound(bound, self.program.constant));
            }
            ControlFlow::Continue(())
        })?;
        Ok(if self.add_pending() && idle < IDLE_ROUNDS {
            Stage::Relaxation { best, idle }
        } else {
            Stage::Branching { paused: false }
        })
    }

    fn branch(&mut self, paused: bool, nodes: Option<u64>, tracker: &mut dyn Tracker) -> Result<Stage, Halt> {
        match self.run(&[], paused, nodes, tracker)? {
            End::Unfinished => return Ok(Stage::Branching { paused: true }),
            End::Infeasible => tracker.refute(),
            // An optimum that is no solution and gives no cut would come back for ever.
            End::Optimal if !self.add_pending() && !tracker.done() => {
                return Err(BackendError::broken_model(self.settings.name).into());
            }
            End::Optimal => {}
        }
        Ok(Stage::Branching { paused: false })
    }

    /// One branch and bound, or more of it. Each incumbent is rechecked in integers, and is offered or cut off.
    fn run(
        &mut self,
        fixed: &[Lit],
        resume: bool,
        nodes: Option<u64>,
        tracker: &mut dyn Tracker,
    ) -> Result<End, Halt> {
        let Self { solver, settings, model, program, separator, pending, .. } = self;
        let start = tracker.best().filter(|best| program.is_satisfied_by(best)).cloned();
        let request =
            Request { fixed, start: start.as_ref(), nodes, ..Request::new(program, &settings.control) };
        let mut consider = |assignment: &Assignment, tracker: &mut dyn Tracker| {
            let is_solution = model.is_satisfied_by(assignment);
            if is_solution {
                tracker.offer(assignment);
            } else {
                pending.extend(separator.rows_broken_by(assignment));
            }
            is_solution
        };
        let watch = &mut |Report { point, bound }: Report<'_>| {
            if let Some(assignment) = point.map(round)
                && !consider(&assignment, tracker)
                && model.holds_but_for_graphs(&assignment)
                && let Some(repaired) = tracker.repair(&assignment)
            {
                consider(&repaired, tracker);
            }
            if let Some(bound) = bound.filter(|_| fixed.is_empty()) {
                tracker.raise(whole_bound(bound, program.constant));
            }
            if tracker.done() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        if resume { solver.resume(&request, watch) } else { solver.run(&request, watch) }
    }

    /// Says whether the program has grown.
    fn add_pending(&mut self) -> bool {
        let rows = self.program.rows.len();
        self.pending.drain(..).for_each(|row| self.program.add(&row));
        self.program.rows.len() > rows
    }
}

/// The hint, or nothing if it contradicts itself.
fn consistent(hint: &[Lit]) -> &[Lit] {
    let values: Assignment = hint.iter().copied().collect();
    if hint.iter().all(|&lit| values[lit]) { hint } else { &[] }
}

fn round(point: &[f64]) -> Assignment {
    point.iter().map(|&value| value > 0.5).collect::<Vec<_>>().into()
}

/// The least whole cost that a floating-point bound allows.
fn whole_bound(bound: f64, constant: i64) -> i64 {
    let slack = (TOLERANCE * (1.0 + bound.abs())).clamp(1e-4, 0.49);
    ((bound - slack).ceil() as i64).saturating_add(constant)
}
