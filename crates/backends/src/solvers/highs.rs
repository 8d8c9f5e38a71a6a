//! HiGHS.
//!
//! good_lp states the problem. Options and the callback are set on the inner model, since
//! good_lp can neither interrupt a run nor give its bound.

#![allow(unsafe_code, reason = "HiGHS offers its callback only through its C interface")]

use std::ffi::{c_char, c_int, c_void};
use std::rc::Rc;

use highs::{HighsModelStatus, HighsSolutionStatus};
use highs_sys::{
    Highs_getInt64InfoValue, Highs_setCallback, Highs_startCallback, HighsCallbackDataIn,
    HighsCallbackDataOut,
};
use trefoil_control::ensure_memory;
use trefoil_model::Model;

use crate::driver::{Capabilities, Driver, Optimiser, Paradigm};
use crate::ilp::optimiser;
use crate::ilp::solver::{End, Ilp, Report, Request, Watch};
use crate::settings::{Settings, SolverOption};
use crate::{BackendError, Halt};

const BYTES_PER_NONZERO: u128 = 500;
const SIMPLEX_INTERRUPT: c_int = 1;
const IPM_INTERRUPT: c_int = 2;
const IMPROVING_SOLUTION: c_int = 4;
const MIP_INTERRUPT: c_int = 6;

/// The options that the proof, the limits and the silence of a run rest on.
const RESERVED: [&str; 12] = [
    "mip_rel_gap",
    "mip_abs_gap",
    "objective_bound",
    "objective_target",
    "solve_relaxation",
    "time_limit",
    "mip_max_nodes",
    "threads",
    "parallel",
    "output_flag",
    "log_to_console",
    "read_solution_file",
];
/// An option whose name has one of these changes what counts as a solution, or as a cost.
const NUMERICAL: [&str; 5] = ["tolerance", "epsilon", "_scale", "matrix_value", "infinite_"];

pub(crate) struct Highs;

impl Driver for Highs {
    fn capabilities(&self) -> Capabilities {
        Capabilities { paradigm: Paradigm::Ilp, outside: false }
    }

    fn require_option(&self, _: &str, option: &SolverOption) -> Result<(), BackendError> {
        let mut model = highs::RowProblem::default().optimise(highs::Sense::Minimise);
        model.make_quiet();
        set(&mut model, option)
    }

    fn load(&self, part: Rc<Model>, settings: &Settings) -> Result<Box<dyn Optimiser>, Halt> {
        optimiser::load(part, settings, Instance { nodes: 0, options: settings.options.clone() })
    }
}

fn set(model: &mut highs::Model, option: &SolverOption) -> Result<(), BackendError> {
    if RESERVED.contains(&option.name.as_str()) || NUMERICAL.iter().any(|part| option.name.contains(part)) {
        return Err(option.refusal("highs", "the proof or the limits rest on it"));
    }
    let set = model.try_set_option(option.name.as_str(), option.value.as_str());
    set.map_err(|_| option.refusal("highs", "it has none of that name, or not with that value"))
}

struct Instance {
    nodes: u64,
    options: Vec<SolverOption>,
}

impl Ilp for Instance {
    fn run(&mut self, request: &Request<'_>, watch: Watch<'_>) -> Result<End, Halt> {
        ensure_memory("the model in HiGHS", request.nonzeros() as u128 * BYTES_PER_NONZERO)?;
        Ok(run(request, &self.options, watch, &mut self.nodes)?)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}

struct Listener<'a, 'b> {
    request: &'a Request<'a>,
    watch: Watch<'b>,
    ended: bool,
}

unsafe extern "C" fn callback(
    kind: c_int,
    _: *const c_char,
    out: *const HighsCallbackDataOut,
    input: *mut HighsCallbackDataIn,
    user: *mut c_void,
) {
    // SAFETY: `user` is the listener that `run` keeps alive and untouched during the solve, HiGHS runs on one
    // thread, and it passes valid or null data pointers.
    let (listener, out, input) =
        unsafe { (&mut *user.cast::<Listener<'_, '_>>(), out.as_ref(), input.as_mut()) };
    if let Some(out) = out.filter(|_| kind == IMPROVING_SOLUTION || kind == MIP_INTERRUPT) {
        let length = listener.request.program.variables;
        let has_point = kind == IMPROVING_SOLUTION
            && !out.mip_solution.is_null()
            && out.mip_solution_size as usize == length;
        // SAFETY: HiGHS has just said that the array is there, with this length.
        let point = has_point.then(|| unsafe { std::slice::from_raw_parts(out.mip_solution, length) });
        let bound = Some(out.mip_dual_bound).filter(|bound| kind == MIP_INTERRUPT && bound.is_finite());
        listener.ended |= (listener.watch)(Report { point, bound }).is_break();
    }
    if let Some(input) = input.filter(|_| kind != IMPROVING_SOLUTION) {
        input.user_interrupt = c_int::from(listener.ended || listener.request.control.stopped());
    }
}

fn run(
    request: &Request<'_>,
    options: &[SolverOption],
    watch: Watch<'_>,
    all_nodes: &mut u64,
) -> Result<End, BackendError> {
    let failed = |cause: &dyn std::fmt::Debug| BackendError::Failed(format!("HiGHS failed: {cause:?}"));
    let mut model = request.state(good_lp::highs).try_into_inner().map_err(|error| failed(&error))?;
    model.make_quiet();
    let nodes = request.nodes.and_then(|nodes| i32::try_from(nodes).ok()).unwrap_or(i32::MAX);
    let seed = (request.control.seed() % i32::MAX as u64) as i32;
    for (option, value) in [("threads", 1), ("mip_max_nodes", nodes), ("random_seed", seed)] {
        model.try_set_option(option, value).map_err(|error| failed(&error))?;
    }
    options.iter().try_for_each(|option| set(&mut model, option))?;
    // Given a start, HiGHS can return that point with the value of a better one. So it gets only the start's
    // cost, to beat; it may then end with a worse point or none, which shows that nothing beats the start.
    let to_beat = request.start_point().map_or(f64::INFINITY, |point| {
        request.program.cost.iter().map(|&(weight, var)| weight as f64 * point[var]).sum()
    });
    // With no relative gap, and costs that are whole, optimal means optimal.
    let seconds = request.control.remaining().map_or(f64::INFINITY, |left| left.as_secs_f64());
    for (option, value) in [
        ("mip_rel_gap", 0.0),
        ("mip_abs_gap", 0.4),
        ("time_limit", seconds),
        ("objective_bound", to_beat - 0.5),
    ] {
        model.try_set_option(option, value).map_err(|error| failed(&error))?;
    }
    let watch: Watch<'_> =
        &mut |report| watch(Report { bound: report.bound.map(|bound| bound.min(to_beat)), ..report });
    let mut listener = Listener { request, watch, ended: false };
    // SAFETY: the model is live, and calls back only within `try_solve`, which the listener outlives.
    unsafe {
        Highs_setCallback(model.as_mut_ptr(), Some(callback), (&raw mut listener).cast());
        for kind in [SIMPLEX_INTERRUPT, IPM_INTERRUPT, IMPROVING_SOLUTION, MIP_INTERRUPT] {
            Highs_startCallback(model.as_mut_ptr(), kind);
        }
    }
    let mut solved = model.try_solve().map_err(|error| failed(&error))?;
    let mut nodes = 0;
    // SAFETY: the model is live, the name is a C string, and the number is written only if there is one.
    unsafe { Highs_getInt64InfoValue(solved.as_mut_ptr(), c"mip_node_count".as_ptr(), &raw mut nodes) };
    *all_nodes += nodes.max(0) as u64;
    let (end, bound) = match solved.status() {
        HighsModelStatus::Optimal => (End::Optimal, Some(solved.objective_value())),
        HighsModelStatus::Infeasible | HighsModelStatus::ObjectiveBound if to_beat.is_finite() => {
            (End::Optimal, Some(to_beat))
        }
        HighsModelStatus::Infeasible | HighsModelStatus::UnboundedOrInfeasible => return Ok(End::Infeasible),
        HighsModelStatus::ReachedTimeLimit
        | HighsModelStatus::ReachedInterrupt
        | HighsModelStatus::ReachedSolutionLimit => (
            End::Unfinished,
            solved
                .double_info_value(c"mip_dual_bound")
                .ok()
                .filter(|bound| !request.relax && bound.is_finite() && solved.mip_gap().is_finite()),
        ),
        other => return Err(failed(&other)),
    };
    let solution =
        (solved.primal_solution_status() == HighsSolutionStatus::Feasible).then(|| solved.get_solution());
    let _ = (listener.watch)(Report { point: solution.as_ref().map(highs::Solution::columns), bound });
    Ok(end)
}
