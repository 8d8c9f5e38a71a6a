//! Generating layouts of Lotus and Ginkgo: random, extremal, or one for each pair of measures.

use std::num::NonZeroU64;
use std::ops::ControlFlow;

use trefoil::generate::{TradeOff, each_extremal_layout, each_layout, random_layouts, trade_off};
use trefoil::lotus::{Lotus, Piece};
use trefoil::{Control, Error, ErrorKind, Options, Route, Solution, Status, Task};

use super::output::OutputFolder;
use super::pairs;
use super::request::{Generate, Puzzle};
use crate::cli::args::name_of;
use crate::cli::input::display_name;
use crate::cli::paths;

const EXTREMAL: [Task; 4] =
    [Task::MinIndependent, Task::MaxIndependent, Task::MinDependents, Task::MaxDependents];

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
        return pairs::generate(request, board, folder, control);
    }
    let board = match &request.require {
        Some(conditions) => board.require(conditions).map_err(|error| error.at("`--require`"))?,
        None => board,
    };
    let route = request.backend.map_or(Ok(Route::Auto), |backend| backend.route(None))?;
    // Threads would race to the first optimum, and the files would not be the same on every run.
    let options =
        Options::new().route(route).distinct(request.distinct).control(control.clone().with_threads(1));
    let mut series = Series {
        board: &board,
        name: &name,
        folder,
        most: if request.all { u64::MAX } else { request.count.map_or(1, NonZeroU64::get) },
        failure: Ok(()),
    };
    if let Some(task) = &request.extremal {
        let task = task.parse().ok().filter(|task| EXTREMAL.contains(task)).ok_or_else(|| {
            let names = EXTREMAL.map(Task::name).join(", ");
            Error::input(format!("`--extremal {task}` is not known for {name}; it takes {names}"))
        })?;
        series.extremal(task, &options, request.distinct, control)
    } else if request.trade_off {
        series.folder.start(format!("{name}-trade-off"))?;
        series.trade_off(&trade_off(&board, &options)?)
    } else if request.all || board.has_conditions() {
        series.listing(control)
    } else {
        let is_uniform = board.piece().blocks_one();
        let what = (
            "random",
            if is_uniform {
                "A layout drawn uniformly from the valid ones."
            } else {
                "A random valid layout."
            },
        );
        request.draw_each(series.folder, control, what, random_layouts(&board, control))
    }
}

fn board(request: &Generate) -> Result<Lotus, Error> {
    let piece = if request.puzzle == Puzzle::Ginkgo { Piece::GINKGO } else { Piece::LOTUS };
    match (&request.board, request.rows.or(request.cols)) {
        (Some(path), _) => Lotus::parse_board(piece, &paths::read(path)?, &display_name(path)),
        (None, Some(rows)) => Lotus::rectangle(piece, rows, request.cols.unwrap_or(rows)),
        (None, None) => Lotus::disc(piece, request.radius.unwrap_or(Lotus::CLASSIC_RADIUS)),
    }
}

fn stopped() -> Error {
    Error::new(ErrorKind::Stopped, "stopped by the time limit or an interrupt")
}

/// Layouts on their way from a search to the output folder.
struct Series<'a, 'b> {
    board: &'a Lotus,
    /// The puzzle's name.
    name: &'a str,
    folder: &'a mut OutputFolder<'b>,
    most: u64,
    failure: Result<(), Error>,
}

impl Series<'_, '_> {
    /// Measures a layout by the rules and writes it. `claim` ends the sentence that describes it.
    fn put(&mut self, layout: &Lotus, label: Option<&str>, claim: &str) -> Result<(), Error> {
        let measures = layout.measure();
        let what = format!(
            "Independent {}s: {}. Largest number of dependents: {}.{claim}",
            layout.piece().noun(),
            measures.independent,
            measures.dependents
        );
        let instance = layout.instance(Task::Measure)?;
        match label {
            Some(label) => self.folder.put_as(label, &instance, &what),
            None => self.folder.put(&instance, &what),
        }
    }

    fn visit(&mut self, layout: &Lotus, claim: &str, control: &Control) -> ControlFlow<()> {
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
            written if written < self.most => Err(stopped()),
            _ => Ok(()),
        }
    }

    fn listing(&mut self, control: &Control) -> Result<(), Error> {
        self.folder.start(format!("{}-layout", self.name))?;
        let complete = each_layout(self.board, control, |layout| self.visit(&layout, "", control))?;
        self.finish(complete, "layouts")
    }

    fn extremal(
        &mut self,
        task: Task,
        options: &Options,
        distinct: bool,
        control: &Control,
    ) -> Result<(), Error> {
        let given = if self.board.has_conditions() { " under the conditions" } else { "" };
        self.folder.start(format!("{}-{task}", self.name))?;
        let claim = format!("\nThis is proven optimal for {task}{given}.");
        let (answer, complete) =
            each_extremal_layout(self.board, task, options, |layout| self.visit(&layout, &claim, control))?;
        self.failure.clone()?;
        match (answer.status(), answer.solution(), answer.value()) {
            (Status::Infeasible, ..) => {
                let reason = answer.reason().map(|reason| format!(": {reason}")).unwrap_or_default();
                return Err(Error::new(
                    ErrorKind::Refused,
                    format!("no layout of this board meets the conditions{reason}"),
                ));
            }
            (Status::Optimal, _, Some(value)) => {
                self.folder.announce(&format!("The optimum for {task}{given} is {value}, proven."))?
            }
            (_, Some(Solution::Layout(layout)), Some(value)) => {
                let bound = answer
                    .bound()
                    .map(|bound| format!("; nothing is better than {bound}"))
                    .unwrap_or_default();
                let claim = format!(
                    "The best found for {task}{given} is {value}, which is not proven optimal{bound}."
                );
                self.put(
                    &self.board.clone().with_layout(&layout)?.require("")?,
                    None,
                    &format!("\n{claim}"),
                )?;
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
        Err(stopped())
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
