//! The runs as plots.

use std::path::{Path, PathBuf};

use clap::Args;
use trefoil::Error;
use trefoil::draw::{plot, png};

use super::lineup::Contender;
use super::trial::Trial;
use crate::cli::console::Console;
use crate::cli::show::is_png;

#[derive(Args)]
#[command(next_help_heading = "Plots (.svg or .png)")]
pub(super) struct Plots {
    /// A cactus plot: the instances proven against the time allowed
    #[arg(long, value_name = "OUT.svg")]
    plot: Option<PathBuf>,
    /// Each instance's value and bound over time
    #[arg(long, value_name = "OUT.svg")]
    trace_plot: Option<PathBuf>,
    /// One solver's times against another's
    #[arg(long, value_name = "OUT.svg")]
    scatter: Option<PathBuf>,
    /// The two solvers of the scatter plot, as the table names them, where more are compared
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "scatter")]
    axes: Vec<String>,
}

impl Plots {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.plot, &self.trace_plot, &self.scatter].into_iter().filter_map(|path| path.as_deref())
    }

    /// Fails now, and not after the runs, if a plot cannot be drawn.
    pub fn require_possible(&self, contenders: &[Contender]) -> Result<(), Error> {
        self.paths().try_for_each(|path| is_png(path).map(drop))?;
        self.scatter.iter().try_for_each(|_| self.axes(contenders).map(drop))
    }

    /// The places of the scatter plot's two contenders.
    fn axes(&self, contenders: &[Contender]) -> Result<[usize; 2], Error> {
        let names: Vec<String> = contenders.iter().map(Contender::name).collect();
        let place = |wanted: &String| names.iter().position(|name| name == wanted.trim());
        let places = match &self.axes[..] {
            [] if names.len() == 2 => Some([0, 1]),
            [a, b] => place(a).zip(place(b)).map(Into::into),
            _ => None,
        };
        places.ok_or_else(|| {
            Error::input(format!(
                "a scatter plot is of two solvers; name two of these with `--axes A,B`: {}",
                names.join(", ")
            ))
        })
    }

    pub fn write(
        &self,
        console: &Console,
        contenders: &[Contender],
        trials: &[Trial],
        limit: f64,
    ) -> Result<(), Error> {
        let names: Vec<String> = contenders.iter().map(Contender::name).collect();
        let save = |path: &Path, svg: String| {
            let picture = if is_png(path)? { png(&svg)? } else { svg.into_bytes() };
            console.write_to(Some(path), |out| out.write_all(&picture))
        };
        if let Some(path) = &self.plot {
            let times = |at| trials.iter().filter_map(|trial| trial.time_to_proof(at, limit)).collect();
            let series: Vec<_> = names.iter().cloned().zip((0..).map(times)).collect();
            save(path, plot::cactus(&series, limit))?;
        }
        if let Some(path) = &self.scatter {
            let axes = self.axes(contenders)?;
            let points = trials
                .iter()
                .map(|trial| (trial.name.as_str(), axes.map(|at| trial.time_to_proof(at, limit))));
            save(path, plot::scatter(axes.map(|at| names[at].as_str()), &Vec::from_iter(points), limit))?;
        }
        if let Some(path) = &self.trace_plot {
            let traces =
                |trial: &Trial| (0..names.len()).map(|at| trial.typical(at).stats.trace.clone()).collect();
            let instances = trials.iter().map(|trial| (trial.name.as_str(), traces(trial)));
            save(path, plot::progress(&names, &Vec::from_iter(instances)))?;
        }
        Ok(())
    }
}
