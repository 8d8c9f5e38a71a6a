//! microlp.
//!
//! good_lp states the problem. It is then solved in slices on microlp's own interface, which alone can
//! resume a search and give its bound.

use std::rc::Rc;
use std::time::{Duration, Instant};

use microlp::{Error, OptimizationDirection, Problem, ResumeOptions, SolveOptions, SolveOutcome};
use trefoil_control::{Control, MemoryWatch, Stopped, ensure_memory};
use trefoil_model::Model;

use crate::driver::{Capabilities, Driver, Optimiser, Paradigm};
use crate::ilp::optimiser;
use crate::ilp::solver::{End, Ilp, Report, Request, Watch};
use crate::settings::Settings;
use crate::{BackendError, Halt};

/// Past this many rows and columns together, microlp does not finish even the relaxation in useful time.
const MAX_SIZE: usize = 500_000;
const BYTES_PER_NONZERO: u128 = 600;
/// A slice ends after so many nodes, which leaves the search as it would have been, so that runs repeat.
const NODES_PER_SLICE: u64 = 10;
/// It also ends after this long, for the stop flag to be read. That can change the course of the search.
const SLICE: Duration = Duration::from_millis(400);
/// With several threads runs do not repeat anyway, and the others should not be kept waiting.
const SHORT_SLICE: Duration = Duration::from_millis(50);

/// microlp reads the clock every 1,000 pivots, which take about this long for each row and column.
const PIVOTS_PER_SIZE: Duration = Duration::from_micros(15);
/// How far past the time limit a slice may be expected to end.
const OVERRUN: Duration = Duration::from_millis(500);

pub(crate) struct Microlp;

impl Driver for Microlp {
    fn capabilities(&self) -> Capabilities {
        Capabilities { paradigm: Paradigm::Ilp, outside: false }
    }

    fn load(&self, part: Rc<Model>, settings: &Settings) -> Result<Box<dyn Optimiser>, Halt> {
        let memory = MemoryWatch::new("microlp's search tree");
        optimiser::load(part, settings, Instance { paused: None, nodes: 0, memory })
    }
}

struct Instance {
    /// The last run, if it is unfinished, and the cost of the last point that it reported.
    paused: Option<(SolveOutcome, f64)>,
    nodes: u64,
    memory: MemoryWatch,
}

impl Ilp for Instance {
    fn run(&mut self, request: &Request<'_>, watch: Watch<'_>) -> Result<End, Halt> {
        self.paused = None;
        let (rows, columns) = (request.program.rows.len(), request.program.variables);
        if rows + columns > MAX_SIZE {
            return Err(BackendError::Refused(format!(
            "the model has {rows} rows and {columns} columns, and microlp takes at most {MAX_SIZE} together; try another backend"
        )).into());
        }
        ensure_memory("the model in microlp", request.nonzeros() as u128 * BYTES_PER_NONZERO)?;
        await_room(least_slice(request), request.control)?;
        let mut options = SolveOptions::default();
        (options.time_limit, options.node_limit) = (Some(slice(request.control)), Some(NODES_PER_SLICE));
        // A variable is only its number, and good_lp keeps the problem's own to itself.
        let mut numbers = Problem::new(OptimizationDirection::Minimize);
        options.warm_start = request
            .start_point()
            .map(|point| point.into_iter().map(|value| (numbers.add_binary_var(0.0), value)).collect());
        let first = request.state(good_lp::microlp).as_inner().solve_with(options);
        self.search(first, (0, f64::INFINITY), request, watch)
    }

    fn resume(&mut self, request: &Request<'_>, watch: Watch<'_>) -> Result<End, Halt> {
        let Some((outcome, reported)) = self.paused.take() else { return self.run(request, watch) };
        let counted = outcome.stats().nodes_solved;
        self.search(Ok(outcome), (counted, reported), request, watch)
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }
}

impl Instance {
    /// Goes on slice by slice, from a search of which so many nodes are counted and such a cost reported.
    fn search(
        &mut self,
        mut result: Result<SolveOutcome, Error>,
        (mut counted, mut reported): (u64, f64),
        request: &Request<'_>,
        watch: Watch<'_>,
    ) -> Result<End, Halt> {
        let last = request.nodes.map_or(u64::MAX, |nodes| counted.saturating_add(nodes));
        let mut took = least_slice(request);
        loop {
            let outcome = match result {
                Ok(outcome) => outcome,
                Err(Error::Infeasible) => return Ok(End::Infeasible),
                Err(error) => return Err(BackendError::Failed(format!("microlp failed: {error}")).into()),
            };
            let stats = outcome.stats();
            self.nodes +=
                stats.nodes_solved.saturating_sub(std::mem::replace(&mut counted, stats.nodes_solved));
            let better = outcome.solution().filter(|solution| solution.objective() < reported);
            reported = better.map_or(reported, |solution| solution.objective());
            let point: Option<Vec<f64>> =
                better.map(|solution| solution.iter().map(|(_, value)| value).collect());
            let bound = if outcome.is_optimal() { Some(reported) } else { stats.best_bound };
            let flow = watch(Report { point: point.as_deref(), bound });
            if outcome.is_optimal() {
                return Ok(End::Optimal);
            }
            if flow.is_break() || counted >= last || await_room(took, request.control).is_err() {
                self.paused = Some((outcome, reported));
                return Ok(End::Unfinished);
            }
            self.memory.check(0)?;
            let mut options = ResumeOptions::default();
            (options.time_limit, options.node_limit) = (Some(slice(request.control)), Some(NODES_PER_SLICE));
            let started = Instant::now();
            result = outcome.resume_with(options);
            took = started.elapsed();
        }
    }
}

fn slice(control: &Control) -> Duration {
    let slice = if control.threads() == 1 { SLICE } else { SHORT_SLICE };
    control.remaining().map_or(slice, |left| left.min(slice))
}

fn least_slice(request: &Request<'_>) -> Duration {
    PIVOTS_PER_SIZE * (request.program.rows.len() + request.program.variables) as u32
}

/// Fails at a stop. If a slice that takes so long would overrun the time limit, waits for the stop instead.
fn await_room(slice: Duration, control: &Control) -> Result<(), Stopped> {
    while !control.stopped() && control.remaining().is_some_and(|left| left.saturating_add(OVERRUN) < slice) {
        std::thread::sleep(Duration::from_millis(10));
    }
    control.check()
}
