//! Generating layouts of Lotus and Ginkgo: random, extremal, or one for each pair of measures.

use std::num::NonZeroU64;
use std::ops::ControlFlow;

use trefoil_answer::{InvalidInstance, Status};
use trefoil_control::{Control, Stopped};
use trefoil_engine::{Portfolio, Route, SolveError};
use trefoil_formats::choose;
use trefoil_lotus::files::{named_design, parse_require, read_board};
use trefoil_lotus::generate::{random_layout, rectangle};
use trefoil_lotus::rules::{Board, Dir, Lotus, Require, Solution, Task};
use trefoil_lotus::{TradeOff, layouts, optima, trade_off};

use super::output::OutputFolder;
use super::pairs;
use super::request::Generate;
use crate::cli::args::name_of;
use crate::cli::input::display_name;
use crate::error::{Error, ErrorKind};
use crate::files;
use crate::reading::dialects;

pub(super) fn generate(
    request: &Generate,
    folder: &mut OutputFolder<'_>,
    control: &Control,
) -> Result<(), Error> {
    let (board, name) = (board(request)?, name_of(request.puzzle));
    if request.backend.is_some() && request.extremal.is_none() && !request.trade_off {
        return Err(Error::input("`--backend` goes with `--extremal` or `--trade-off`"));
    }
    let is_plain = request.start.is_none() && request.detours.is_none() && !request.unique;
    if !is_plain || request.moves.is_some() {
        return pairs::generate(request, &board, folder, control);
    }
    let require = request.require.as_deref().map(|text| parse_require(text, &board)).transpose();
    let require = require.map_err(|error| Error::from(error).at("`--require`"))?.unwrap_or_default();
    let route = request.backend.map_or(Ok(Route::Auto), |backend| backend.route(None))?;
    // Threads would race to the first optimum, and the files would not be the same on every run.
    let alone = control.clone().with_threads(1);
    let mut series = Series {
        board: &board,
        name: &name,
        folder,
        most: if request.all { u64::MAX } else { request.count.map_or(1, NonZeroU64::get) },
        failure: Ok(()),
    };
    if let Some(task) = &request.extremal {
        let task = choose("task", task, Task::EXTREMAL, Task::name).map_err(|_| {
            let names: Vec<_> = Task::EXTREMAL.iter().map(|task| task.name()).collect();
            Error::input(format!(
                "`--extremal {task}` is not known for {name}; it takes {}",
                names.join(", ")
            ))
        })?;
        series.extremal(
            &Lotus::new(board.clone(), None, None, require, task)?,
            route,
            request.distinct,
            &alone,
        )
    } else if request.trade_off {
        series.folder.start(format!("{name}-trade-off"))?;
        series.trade_off(&trade_off(&board, &require, &Portfolio::new(route, &alone))?)
    } else if request.all || !require.is_empty() {
        series.listing(&require, control)
    } else {
        let is_uniform = board.design().blocks_one();
        let what = (
            "random",
            if is_uniform {
                "A layout drawn uniformly from the valid ones."
            } else {
                "A random valid layout."
            },
        );
        request.draw_each(series.folder, control, what, |rng| {
            Ok(as_start(&board, &random_layout(&board, rng, control)?)?)
        })
    }
}

fn board(request: &Generate) -> Result<Board, Error> {
    let design = named_design(&name_of(request.puzzle));
    Ok(match (&request.board, request.rows.or(request.cols)) {
        (Some(path), _) => read_board(&files::read(path)?, &display_name(path), &dialects(), design)?,
        (None, Some(rows)) => rectangle(design, rows, request.cols.unwrap_or(rows))?,
        (None, None) => Board::disc_of(design, request.radius.unwrap_or(Board::CLASSIC_RADIUS))?,
    })
}

fn as_start(board: &Board, layout: &[Dir]) -> Result<Lotus, InvalidInstance> {
    Lotus::new(board.clone(), Some(layout.to_vec()), None, Require::default(), Task::Measure)
}

/// Layouts on their way from a search to the output folder.
struct Series<'a, 'b> {
    board: &'a Board,
    /// The puzzle's name.
    name: &'a str,
    folder: &'a mut OutputFolder<'b>,
    most: u64,
    failure: Result<(), Error>,
}

impl Series<'_, '_> {
    /// Measures a layout by the rules and writes it. `claim` ends the sentence that describes it.
    fn put(&mut self, layout: &[Dir], label: Option<&str>, claim: &str) -> Result<(), Error> {
        let measures = self.board.measure(layout).map_err(Error::mismatch)?;
        let what = format!(
            "Independent {}s: {}. Largest number of dependents: {}.{claim}",
            self.board.noun(),
            measures.independent,
            measures.dependents
        );
        let instance = as_start(self.board, layout)?;
        match label {
            Some(label) => self.folder.put_as(label, &instance, &what),
            None => self.folder.put(&instance, &what),
        }
    }

    fn visit(&mut self, layout: &[Dir], claim: &str, control: &Control) -> ControlFlow<()> {
        self.failure = self.put(layout, None, claim);
        control.report_stage(
            "writing",
            self.folder.written(),
            if self.most == u64::MAX { 0 } else { self.most },
        );
        if self.failure.is_ok() && self.folder.written() < self.most {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    }

    /// Says how a listing ended.
    fn finish(&mut self, complete: bool, things: &str) -> Result<(), Error> {
        self.failure.clone()?;
        match self.folder.written() {
            0 if complete => {
                Err(Error::new(ErrorKind::Refused, "no layout of this board meets the conditions"))
            }
            written if complete => self.folder.announce(&format!("That is all of the {things}: {written}.")),
            written if written < self.most => Err(SolveError::from(Stopped).into()),
            _ => Ok(()),
        }
    }

    fn listing(&mut self, require: &Require, control: &Control) -> Result<(), Error> {
        self.folder.start(format!("{}-layout", self.name))?;
        let complete = layouts(self.board, require, control, &mut |layout| self.visit(layout, "", control))?;
        self.finish(complete, "layouts")
    }

    fn extremal(
        &mut self,
        lotus: &Lotus,
        route: Route,
        distinct: bool,
        control: &Control,
    ) -> Result<(), Error> {
        let (task, given) =
            (lotus.task(), if lotus.require().is_empty() { "" } else { " under the conditions" });
        self.folder.start(format!("{}-{task}", self.name))?;
        let claim = format!("\nThis is proven optimal for {task}{given}.");
        let (answer, complete) = optima(lotus, &Portfolio::new(route, control), distinct, &mut |layout| {
            self.visit(layout, &claim, control)
        })?;
        self.failure.clone()?;
        match (answer.status, &answer.solution, answer.value) {
            (Status::Infeasible, ..) => {
                let reason = answer.reason.map(|reason| format!(": {reason}")).unwrap_or_default();
                return Err(Error::new(
                    ErrorKind::Refused,
                    format!("no layout of this board meets the conditions{reason}"),
                ));
            }
            (Status::Optimal, _, Some(value)) => {
                self.folder.announce(&format!("The optimum for {task}{given} is {value}, proven."))?
            }
            (_, Some(Solution::Layout(layout)), Some(value)) => {
                let bound =
                    answer.bound.map(|bound| format!("; nothing is better than {bound}")).unwrap_or_default();
                let claim = format!(
                    "The best found for {task}{given} is {value}, which is not proven optimal{bound}."
                );
                self.put(layout, None, &format!("\n{claim}"))?;
                self.folder.announce(&claim)?;
            }
            _ => {}
        }
        self.finish(
            complete,
            if distinct { "symmetry classes of optimal layouts" } else { "optimal layouts" },
        )
    }

    fn trade_off(&mut self, found: &TradeOff) -> Result<(), Error> {
        for (&(independent, dependents), layout) in &found.witnesses {
            self.put(layout, Some(&format!("independent-{independent:02}-dependents-{dependents:02}")), "")?;
        }
        let occur: Vec<_> = found.witnesses.keys().copied().collect();
        self.folder.announce(&format!(
            "{}{} pairs occur.\nindependent  largest number of dependents{}",
            if found.open.is_empty() { "" } else { "At least " },
            occur.len(),
            table(&occur)
        ))?;
        if found.open.is_empty() {
            return self.folder.announce("Every other pair is proven impossible.");
        }
        self.folder.announce(&format!(
            "These are not settled; every other pair is proven impossible.{}",
            table(&found.open)
        ))?;
        Err(SolveError::from(Stopped).into())
    }
}

/// Sorted pairs as one line for each first value, with runs of second values joined.
fn table(pairs: &[(u32, u32)]) -> String {
    let line = |row: &[(u32, u32)]| {
        let run = |run: &[(u32, u32)]| match run {
            [first, .., last] => format!("{} to {}", first.1, last.1),
            _ => run[0].1.to_string(),
        };
        format!(
            "\n{:>11}  {}",
            row[0].0,
            row.chunk_by(|a, b| a.1 + 1 == b.1).map(run).collect::<Vec<_>>().join(", ")
        )
    };
    pairs.chunk_by(|a, b| a.0 == b.0).map(line).collect()
}
