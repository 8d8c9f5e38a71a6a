//! The flags of `trefoil generate`, and what every puzzle does with them.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroU64;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use trefoil::generate::Draws;
use trefoil::{Control, Error, Instance, Rule, Setting};

use super::output::OutputFolder;
use crate::cli::args::{BackendName, Limits, name_of};

const EXAMPLES: &str = "\
Examples:
  trefoil generate wheel --slices 11 --span 4 --moves 5 --count 9 -o wheels
  trefoil generate lights --rows 5 --cols 5 --extremal worst -o hardest
  trefoil generate lights --rows 6 --set neighbours=hex --moves 8 -o hexagons
  trefoil generate lotus --radius 2 --moves 20 --seed 7 -o pairs
  trefoil generate lotus --start diagonal --detours 3 --unique --count 12 -o cards
  trefoil generate ginkgo --start north --moves 15 -o cards
  trefoil generate lotus --extremal max-independent --all --distinct -o best
  trefoil generate lotus --require 'symmetry = three-fold' --count 9 -o round
  trefoil generate lotus --trade-off -o pairs
  trefoil generate chain --links 40 --extremal rule-gap -o trees
  trefoil generate chain --links 300000 --format contest -o - > input.txt
  trefoil generate chain --links 500 --paths 3 -o graphs";

/// The flags that ask for layouts, and not for puzzles with a goal.
const LAYOUTS: [&str; 5] = ["extremal", "all", "distinct", "require", "trade_off"];

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Puzzle {
    Wheel,
    Lights,
    Lotus,
    Ginkgo,
    Chain,
}

/// The form in which chains are written.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Form {
    /// An instance file
    Toml,
    /// The contest's input: N, then N - 1 pairs. Several on standard output come after their number
    Contest,
}

/// Write instance files: random, extremal, or an exact number of moves from solved
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(in crate::cli) struct Generate {
    /// The puzzle
    #[arg(value_enum, ignore_case = true)]
    pub(super) puzzle: Puzzle,
    /// The folder to write to; - prints the instances
    #[arg(short, long, value_name = "DIR")]
    pub(super) output: PathBuf,
    /// Replace files that are already there
    #[arg(long)]
    pub(super) force: bool,
    /// How many to write [default: 1]
    #[arg(long, value_name = "N")]
    pub(super) count: Option<NonZeroU64>,
    /// Lotus: write every extremal layout, or without --extremal every valid layout
    #[arg(long, conflicts_with_all = ["count", "moves"])]
    pub(super) all: bool,
    /// Lotus: min-independent, max-independent, min-dependents or max-dependents. Wheel and lights: worst.
    /// Chain: rule-gap, the trees on which the two rules differ most
    #[arg(long, value_name = "TASK", conflicts_with = "moves")]
    pub(super) extremal: Option<String>,
    /// Exactly this many moves or steps from solved
    #[arg(long, visible_alias = "steps", value_name = "D")]
    pub(super) moves: Option<u32>,

    /// Wheel: the number of slices [default: 7]
    #[arg(long, value_name = "N", help_heading = "Sizes")]
    pub(super) slices: Option<usize>,
    /// Wheel: the slices that one move turns [default: 3]
    #[arg(long, value_name = "N", help_heading = "Sizes")]
    pub(super) span: Option<usize>,
    /// Lights, or a rectangular Lotus board: the rows [default for lights: 5]
    #[arg(long, value_name = "N", help_heading = "Sizes")]
    pub(super) rows: Option<usize>,
    /// The columns [default: as many as rows]
    #[arg(long, value_name = "N", help_heading = "Sizes")]
    pub(super) cols: Option<usize>,
    /// Lights: a torus
    #[arg(long, help_heading = "Sizes")]
    pub(super) wrap: bool,
    /// Lotus: the radius of the disc [default: 3, the classic board]
    #[arg(long, value_name = "R", conflicts_with_all = ["rows", "cols", "board"], help_heading = "Sizes")]
    pub(super) radius: Option<u32>,
    /// Lotus: the board of this instance file, or a shape drawn with `o` and `.`. Lights: the board, the moves or the
    /// graph of this instance or graph file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["rows", "cols"], help_heading = "Sizes")]
    pub(super) board: Option<PathBuf>,
    /// Lights: a key of the board, such as neighbours=king, wrap=rows or shape=010/111/010; can be repeated
    #[arg(long, value_name = "KEY=VALUE", help_heading = "Sizes")]
    pub(super) set: Vec<Setting>,
    /// Chain: the number of links [default: 12]
    #[arg(long, value_name = "N", help_heading = "Sizes")]
    pub(super) links: Option<usize>,

    /// Puzzles that all begin here: diagonal, north or another name, or the start and the locks of this instance file
    #[arg(long, value_name = "NAME|FILE", conflicts_with_all = LAYOUTS, help_heading = "Lotus and Ginkgo")]
    pub(super) start: Option<PathBuf>,
    /// Puzzles that take exactly this many turns beyond one for each piece that must move
    #[arg(long, value_name = "N", conflicts_with_all = LAYOUTS, help_heading = "Lotus and Ginkgo")]
    pub(super) detours: Option<u32>,
    /// Puzzles with one shortest solution, apart from the order of moves that do not affect each other
    #[arg(long, conflicts_with_all = LAYOUTS, help_heading = "Lotus and Ginkgo")]
    pub(super) unique: bool,
    /// Side conditions, as in an instance's `require`: 'independent = [2, 4], symmetry = mirror, pinned = [[3, 4, 0]]'
    #[arg(long, value_name = "CONDITIONS", conflicts_with = "moves", help_heading = "Lotus and Ginkgo")]
    pub(super) require: Option<String>,
    /// One layout for each class under the board's symmetry
    #[arg(long, requires = "extremal", help_heading = "Lotus and Ginkgo")]
    pub(super) distinct: bool,
    /// One layout for each pair of independent flowers and dependents that occurs
    #[arg(long, conflicts_with_all = ["extremal", "moves", "count", "all"], help_heading = "Lotus and Ginkgo")]
    pub(super) trade_off: bool,
    /// Who finds extremal layouts [default: auto]
    #[arg(
        long,
        value_enum,
        ignore_case = true,
        hide_possible_values = true,
        help_heading = "Lotus and Ginkgo"
    )]
    pub(super) backend: Option<BackendName>,

    /// The rule that --moves counts under: keep-end or free [default: keep-end]
    #[arg(long, help_heading = "Chains")]
    pub(super) rule: Option<Rule>,
    /// A graph whose best cover has exactly this many paths, in place of a tree
    #[arg(long, value_name = "N", conflicts_with_all = ["extremal", "moves", "rule"], help_heading = "Chains")]
    pub(super) paths: Option<usize>,
    /// The random edges that hide the planted paths [default: as many as links]
    #[arg(long, value_name = "N", requires = "paths", help_heading = "Chains")]
    pub(super) extra_edges: Option<usize>,
    /// How a tree is written [default: toml]
    #[arg(long, value_enum, ignore_case = true, help_heading = "Chains")]
    pub(super) format: Option<Form>,

    #[command(flatten)]
    pub(super) limits: Limits,
}

/// A flag that was given: its name, its value if it takes one, and the puzzles that it applies to.
type Given = (&'static str, Option<String>, &'static [Puzzle]);

impl Generate {
    /// The flags that decide what is written.
    pub(super) fn given(&self) -> Vec<Given> {
        use Puzzle::{Chain, Ginkgo, Lights, Lotus, Wheel};
        fn value(
            name: &'static str,
            value: Option<impl ToString>,
            puzzles: &'static [Puzzle],
        ) -> Option<Given> {
            Some((name, Some(value?.to_string()), puzzles))
        }
        let switch = |name, on: bool, puzzles| on.then_some((name, None, puzzles));
        let every = &[Wheel, Lights, Lotus, Ginkgo, Chain];
        let flags = [
            value("slices", self.slices, &[Wheel]),
            value("span", self.span, &[Wheel]),
            value("rows", self.rows, &[Lights, Lotus, Ginkgo]),
            value("cols", self.cols, &[Lights, Lotus, Ginkgo]),
            switch("wrap", self.wrap, &[Lights][..]),
            value("radius", self.radius, &[Lotus, Ginkgo]),
            value("board", self.board.as_ref().map(|path| path.display()), &[Lights, Lotus, Ginkgo]),
            value("links", self.links, &[Chain]),
            value("extremal", self.extremal.as_ref(), every),
            value("moves", self.moves, every),
            value("start", self.start.as_ref().map(|path| path.display()), &[Lotus, Ginkgo]),
            value("detours", self.detours, &[Lotus, Ginkgo]),
            switch("unique", self.unique, &[Lotus, Ginkgo]),
            value("require", self.require.as_ref(), &[Lotus, Ginkgo]),
            switch("distinct", self.distinct, &[Lotus, Ginkgo]),
            switch("trade-off", self.trade_off, &[Lotus, Ginkgo]),
            value("backend", self.backend.map(name_of), &[Lotus, Ginkgo]),
            value("rule", self.rule.map(Rule::name), &[Chain]),
            value("paths", self.paths, &[Chain]),
            value("extra-edges", self.extra_edges, &[Chain]),
            value("format", self.format.map(name_of), &[Chain]),
            value("count", self.count, every),
            switch("all", self.all, &[Lotus, Ginkgo]),
            value("seed", Some(self.limits.seed), every),
        ];
        flags
            .into_iter()
            .chain(self.set.iter().map(|setting| value("set", Some(setting), &[Lights])))
            .flatten()
            .collect()
    }

    /// The command that writes the same files again.
    pub(super) fn command(&self) -> String {
        let flags = self.given().into_iter().map(|(flag, value, _)| match value {
            Some(value) => format!(" --{flag} {}", shlex::try_quote(&value).unwrap_or_default()),
            None => format!(" --{flag}"),
        });
        format!("trefoil generate {}{} -o DIR", name_of(self.puzzle), flags.collect::<String>())
    }

    /// Whether `--extremal` was given, for a puzzle that has only the one kind.
    pub(super) fn wants_extremal(&self, only: &str) -> Result<bool, Error> {
        match &self.extremal {
            Some(given) if !given.replace(['_', ' '], "-").eq_ignore_ascii_case(only) => {
                let puzzle = name_of(self.puzzle);
                Err(Error::input(format!(
                    "`--extremal {given}` is not known for {puzzle}; it takes only `{only}`"
                )))
            }
            given => Ok(given.is_some()),
        }
    }

    /// Writes the first `--count` of some instances, so asking for more keeps the first ones.
    pub(super) fn draw_each(
        &self,
        folder: &mut OutputFolder<'_>,
        control: &Control,
        (kind, what): (&str, &str),
        draws: Draws<'_>,
    ) -> Result<(), Error> {
        self.draw_and_put(folder, control, kind, draws, |folder, instance| folder.put(instance, what))
    }

    /// Like [`draw_each`](Self::draw_each), in a form of the caller's.
    pub(super) fn draw_and_put(
        &self,
        folder: &mut OutputFolder<'_>,
        control: &Control,
        kind: &str,
        draws: Draws<'_>,
        put: impl Fn(&mut OutputFolder<'_>, &Instance) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let count = self.count.map_or(1, NonZeroU64::get);
        folder.start(format!("{}-{kind}", name_of(self.puzzle)))?;
        let (mut different, hasher) = (HashSet::new(), RandomState::new());
        for (number, instance) in (1..=count).zip(draws) {
            let instance = instance?;
            different.insert(hasher.hash_one(instance.to_toml()));
            put(folder, &instance)?;
            control.report_stage("writing", number, count);
        }
        if (different.len() as u64) < count {
            folder.note(&format!(
                "note: each is drawn afresh, and only {} of the {count} are different",
                different.len()
            ));
        }
        Ok(())
    }
}
