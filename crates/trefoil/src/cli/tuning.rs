//! The flags that say how a backend gets the model: one of each for solving, and lists of them for comparing.

use clap::{Args, ValueEnum};
use trefoil::model::{Acyclicity, Cardinality, Strategy};
use trefoil::{Options, SolverOption};

/// One word for a strategy or a lowering.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum EncodingName {
    /// The puzzle's own choice, with lazy cuts
    #[default]
    Default,
    /// Short for --strategy core-guided
    CoreGuided,
    /// Short for --strategy improving
    Improving,
    /// Short for --lowering eager
    Eager,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum StrategyName {
    /// The puzzle's own choice
    #[default]
    Default,
    /// Raise the bound from unsatisfiable cores
    CoreGuided,
    /// Ask for a better solution until there is none
    Improving,
    /// Both in turns
    Alternating,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(super) enum LoweringName {
    /// By cuts, as they are broken
    Lazy,
    /// In full, before solving
    Eager,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum CardinalityName {
    /// What suits each sum's size
    #[default]
    Auto,
    /// A tree of unary counters
    Totalizer,
    /// A sequential counter
    Sequential,
    /// A binary adder
    Adder,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub(super) enum AcyclicityName {
    /// Vertex elimination
    #[default]
    Elimination,
    /// A binary level for each node
    Levels,
}

/// The choices that shape a file too.
#[derive(Args, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Encodings {
    /// How sums become clauses
    #[arg(long, value_enum, ignore_case = true, default_value = "auto")]
    pub cardinality: CardinalityName,
    /// How acyclicity and connectivity are stated in full [default: elimination]
    #[arg(long, value_enum, ignore_case = true)]
    pub acyclicity: Option<AcyclicityName>,
}

impl Encodings {
    pub fn tune(self, options: Options) -> Options {
        let cardinality = match self.cardinality {
            CardinalityName::Auto => Cardinality::Auto,
            CardinalityName::Totalizer => Cardinality::Totalizer,
            CardinalityName::Sequential => Cardinality::Sequential,
            CardinalityName::Adder => Cardinality::Adder,
        };
        let acyclicity = match self.acyclicity.unwrap_or_default() {
            AcyclicityName::Elimination => Acyclicity::Elimination,
            AcyclicityName::Levels => Acyclicity::Levels,
        };
        options.cardinality(cardinality).acyclicity(acyclicity)
    }
}

#[derive(Args, Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Choices {
    /// A strategy or a lowering, in one word
    #[arg(long, value_enum, ignore_case = true, default_value = "default")]
    pub encoding: EncodingName,
    /// How a SAT backend optimises
    #[arg(long, value_enum, ignore_case = true)]
    pub strategy: Option<StrategyName>,
    /// How acyclicity and connectivity are enforced [default: lazy, or eager with --acyclicity]
    #[arg(long, value_enum, ignore_case = true)]
    pub lowering: Option<LoweringName>,
    #[command(flatten)]
    pub encodings: Encodings,
    /// An option of the named backend's own, such as elim=0 for cadical; can be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_option)]
    pub solver_option: Vec<SolverOption>,
}

impl Choices {
    pub fn strategy(&self) -> StrategyName {
        self.strategy.unwrap_or(match self.encoding {
            EncodingName::CoreGuided => StrategyName::CoreGuided,
            EncodingName::Improving => StrategyName::Improving,
            EncodingName::Default | EncodingName::Eager => StrategyName::Default,
        })
    }

    pub fn is_eager(&self) -> bool {
        match self.lowering {
            Some(lowering) => lowering == LoweringName::Eager,
            None => self.encoding == EncodingName::Eager || self.encodings.acyclicity.is_some(),
        }
    }

    /// The options with these choices.
    pub fn tune(&self, options: Options) -> Options {
        let options = match self.strategy() {
            StrategyName::Default => options,
            StrategyName::CoreGuided => options.strategy(Strategy::CoreGuided),
            StrategyName::Improving => options.strategy(Strategy::Improving),
            StrategyName::Alternating => options.strategy(Strategy::Alternating),
        };
        let options = self.encodings.tune(options).eager(self.is_eager());
        self.solver_option.iter().cloned().fold(options, Options::solver_option)
    }
}

pub(super) fn parse_option(text: &str) -> Result<SolverOption, String> {
    let option = text.split_once('=').map(|(name, value)| SolverOption::new(name.trim(), value.trim()));
    option
        .filter(|option| !option.name.is_empty())
        .ok_or_else(|| "expected NAME=VALUE, such as elim=0".into())
}
