//! Who is compared: each backend and outside solver, with every combination of the choices that affect it.

use clap::{Args, ValueEnum};
use trefoil::{Backend, Error, Route, SolverOption};

use crate::cli::args::{BackendName, SolverFormat, name_of};
use crate::cli::tuning::{
    AcyclicityName, CardinalityName, Choices, EncodingName, Encodings, LoweringName, StrategyName,
    parse_option,
};

/// More would make no table that anyone can read.
const MAX_CONTENDERS: usize = 256;

#[derive(Args)]
#[command(
    next_help_heading = "Who is compared (lists are separated by commas, and all their combinations run)"
)]
pub(super) struct Lineup {
    /// The backends [default: all of this build; with --pure, all its solvers]
    #[arg(long, visible_alias = "backends", value_enum, ignore_case = true, value_delimiter = ',')]
    backend: Vec<BackendName>,
    /// An outside solver with a name, such as 'rc2:wcnf=rc2.py -vv'; can be repeated
    #[arg(long, value_name = "NAME[:FORMAT]=COMMAND", value_parser = parse_outside)]
    solver: Vec<Outside>,
    /// An outside solver with the name `external`, as for `solve`
    #[arg(long, value_name = "COMMAND")]
    solver_command: Option<String>,
    /// What outside solvers take, unless --solver says
    #[arg(long, value_enum, ignore_case = true, default_value = "cnf")]
    solver_format: SolverFormat,
    /// Each solver stands alone, with no reduction, warm start or bound from the puzzle's own methods
    #[arg(long)]
    pure: bool,
    /// Give the solvers the model as it was stated
    #[arg(long)]
    no_presolve: bool,
    /// Strategies and lowerings, in one word each
    #[arg(long, visible_alias = "encodings", value_enum, ignore_case = true, value_delimiter = ',')]
    encoding: Vec<EncodingName>,
    /// How the SAT backends optimise
    #[arg(long, value_enum, ignore_case = true, value_delimiter = ',')]
    strategy: Vec<StrategyName>,
    /// How acyclicity and connectivity are enforced
    #[arg(long, value_enum, ignore_case = true, value_delimiter = ',')]
    lowering: Vec<LoweringName>,
    /// How sums become clauses
    #[arg(long, value_enum, ignore_case = true, value_delimiter = ',')]
    cardinality: Vec<CardinalityName>,
    /// How acyclicity and connectivity are stated in full
    #[arg(long, value_enum, ignore_case = true, value_delimiter = ',')]
    acyclicity: Vec<AcyclicityName>,
    /// Values of an option, for the backends that have it, such as elim=0,1; can be repeated
    #[arg(long, value_name = "NAME=VALUES", value_parser = parse_option)]
    solver_option: Vec<SolverOption>,
}

#[derive(Clone, PartialEq, Eq)]
struct Outside {
    name: String,
    format: Option<SolverFormat>,
    command: String,
}

/// A backend or an outside solver, with those choices that affect it.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Contender {
    pub backend: BackendName,
    /// The backend's name, or the one that the user gave to an outside solver.
    pub solver: String,
    /// What differs from the defaults, in words.
    choices: Vec<String>,
    /// For `trefoil solve`.
    pub flags: Vec<String>,
}

impl Contender {
    /// Its choices, as one word.
    pub fn encoding(&self) -> String {
        if self.choices.is_empty() { name_of(EncodingName::Default) } else { self.choices.join("+") }
    }

    pub fn name(&self) -> String {
        if self.choices.is_empty() {
            self.solver.clone()
        } else {
            format!("{}/{}", self.solver, self.encoding())
        }
    }

    /// Whether a proof by `prover` is its own.
    pub fn owns_proof_by(&self, prover: Option<&str>) -> bool {
        matches!(self.backend, BackendName::Auto | BackendName::Direct)
            || prover == Some(&name_of(self.backend))
    }

    /// The same with those of the choices that affect its solver.
    fn tuned(&self, solver: &Backend, choices: &Choices) -> Contender {
        let (mut contender, is_outside) = (self.clone(), matches!(solver, Backend::External { .. }));
        let Encodings { cardinality, acyclicity } = choices.encodings;
        if !is_outside && !solver.is_ilp() && choices.strategy() != StrategyName::Default {
            contender.choose("strategy", name_of(choices.strategy()));
        }
        if !is_outside && choices.is_eager() {
            contender.choose("lowering", name_of(LoweringName::Eager));
        }
        if (is_outside || choices.is_eager()) && acyclicity.unwrap_or_default() != AcyclicityName::default() {
            contender.choose("acyclicity", name_of(acyclicity.unwrap_or_default()));
        }
        if solver.takes_clauses() && cardinality != CardinalityName::default() {
            contender.choose("cardinality", name_of(cardinality));
        }
        for option in choices.solver_option.iter().filter(|option| solver.require_option(option).is_ok()) {
            contender.choose("solver-option", option.to_string());
        }
        contender
    }

    fn choose(&mut self, flag: &str, value: String) {
        self.flags.push(format!("--{flag}={value}"));
        self.choices.push(value);
    }
}

impl Lineup {
    pub fn contenders(&self) -> Result<Vec<Contender>, Error> {
        let (entrants, combinations) = (self.entrants()?, self.combinations()?);
        let solvers = || entrants.iter().filter_map(|(_, solver)| solver.as_ref());
        for option in self.solver_option.iter().flat_map(values) {
            if solvers().all(|solver| solver.require_option(&option).is_err()) {
                let refusals = solvers().filter_map(|solver| solver.require_option(&option).err());
                let refusals: Vec<_> = refusals.map(|refusal| refusal.to_string()).collect();
                return Err(Error::input(if refusals.is_empty() {
                    "`--solver-option` goes with a named backend, such as `--backend cadical`".into()
                } else {
                    refusals.join("; ")
                }));
            }
        }
        let mut contenders = Vec::new();
        for (entrant, solver) in &entrants {
            for choices in &combinations {
                let contender =
                    solver.as_ref().map_or_else(|| entrant.clone(), |solver| entrant.tuned(solver, choices));
                if !contenders.contains(&contender) {
                    contenders.push(contender);
                }
            }
        }
        require_few(contenders.len()).map(|()| contenders)
    }

    /// The flags that ask for something other than the default, and change none of the contenders.
    pub fn idle_flags(&self, contenders: &[Contender]) -> Vec<&'static str> {
        let asked = [
            ("--strategy", self.strategy.iter().any(|&name| name != StrategyName::default())),
            ("--lowering", self.lowering.contains(&LoweringName::Eager)),
            ("--cardinality", self.cardinality.iter().any(|&name| name != CardinalityName::default())),
            ("--acyclicity", self.acyclicity.iter().any(|&name| name != AcyclicityName::default())),
        ];
        let is_passed =
            |flag| contenders.iter().flat_map(|each| &each.flags).any(|own| own.starts_with(flag));
        asked.into_iter().filter(|&(flag, asked)| asked && !is_passed(flag)).map(|(flag, _)| flag).collect()
    }

    /// Everyone with no choice made, each with its solver unless it is `auto` or `direct`.
    fn entrants(&self) -> Result<Vec<(Contender, Option<Backend>)>, Error> {
        let external = name_of(BackendName::External);
        let unnamed = self.solver_command.iter().map(|command| Outside {
            name: external.clone(),
            format: None,
            command: command.clone(),
        });
        let mut backends = self.backend.clone();
        if backends.is_empty() {
            let is_wanted = |route| !self.pure || matches!(route, Route::Backend(_));
            backends.extend(
                BackendName::value_variants()
                    .iter()
                    .filter(|backend| backend.route(None).is_ok_and(is_wanted)),
            );
        }
        let has_unnamed = self.backend.is_empty() || backends.contains(&BackendName::External);
        let outsiders: Vec<Outside> =
            unnamed.filter(|_| has_unnamed).chain(self.solver.iter().cloned()).collect();
        if let Some((_, twice)) = outsiders
            .iter()
            .enumerate()
            .find(|&(at, outside)| outsiders[..at].iter().any(|other| other.name == outside.name))
        {
            return Err(Error::input(format!("two outside solvers have the name `{}`", twice.name)));
        }
        if !outsiders.is_empty() && !backends.contains(&BackendName::External) {
            backends.push(BackendName::External);
        }
        let mut entrants = Vec::new();
        for backend in backends {
            if backend == BackendName::External && !outsiders.is_empty() {
                for outside in &outsiders {
                    entrants.push(self.entrant(backend, Some(outside))?);
                }
            } else {
                entrants.push(self.entrant(backend, None)?);
            }
        }
        Ok(entrants)
    }

    fn entrant(
        &self,
        backend: BackendName,
        outside: Option<&Outside>,
    ) -> Result<(Contender, Option<Backend>), Error> {
        let (mut solver, mut flags) = (name_of(backend), vec![format!("--backend={}", name_of(backend))]);
        let format = outside.and_then(|outside| outside.format).unwrap_or(self.solver_format);
        if let Some(Outside { name, command, .. }) = outside {
            solver.clone_from(name);
            flags.extend([
                format!("--solver-command={command}"),
                format!("--solver-format={}", name_of(format)),
            ]);
        }
        let named = match backend.route(outside.map(|outside| (outside.command.as_str(), format)))? {
            Route::Backend(named) => Some(named),
            _ => None,
        };
        let switches = [("--pure", self.pure), ("--no-presolve", self.no_presolve)];
        flags.extend(
            switches.into_iter().filter(|switch| switch.1 && named.is_some()).map(|switch| switch.0.into()),
        );
        Ok((Contender { backend, solver, choices: Vec::new(), flags }, named))
    }

    fn combinations(&self) -> Result<Vec<Choices>, Error> {
        let mut all = vec![Choices::default()];
        vary(&mut all, &self.encoding, |choices, &encoding| choices.encoding = encoding)?;
        vary(&mut all, &self.strategy, |choices, &strategy| choices.strategy = Some(strategy))?;
        vary(&mut all, &self.lowering, |choices, &lowering| choices.lowering = Some(lowering))?;
        vary(&mut all, &self.cardinality, |choices, &sums| choices.encodings.cardinality = sums)?;
        vary(&mut all, &self.acyclicity, |choices, &cycles| choices.encodings.acyclicity = Some(cycles))?;
        for option in &self.solver_option {
            vary(&mut all, &values(option), |choices, option| choices.solver_option.push(option.clone()))?;
        }
        Ok(all)
    }
}

/// Replaces each combination by one for each of the values, if there are any.
fn vary<T>(all: &mut Vec<Choices>, values: &[T], set: impl Fn(&mut Choices, &T)) -> Result<(), Error> {
    if !values.is_empty() {
        require_few(all.len() * values.len())?;
        let with = |choices: &Choices, value| {
            let mut choices = choices.clone();
            set(&mut choices, value);
            choices
        };
        *all = all.iter().flat_map(|choices| values.iter().map(|value| with(choices, value))).collect();
    }
    Ok(())
}

fn require_few(count: usize) -> Result<(), Error> {
    if count > MAX_CONTENDERS {
        return Err(Error::input(format!(
            "the lists make {count} combinations or more, and the limit is {MAX_CONTENDERS}"
        )));
    }
    Ok(())
}

/// An option for each of the values in its list.
fn values(option: &SolverOption) -> Vec<SolverOption> {
    option.value.split(',').map(|value| SolverOption::new(&option.name, value.trim())).collect()
}

fn parse_outside(text: &str) -> Result<Outside, String> {
    let expected =
        "expected NAME=COMMAND or NAME:FORMAT=COMMAND, such as kissat=kissat or 'rc2:wcnf=rc2.py -vv'";
    let (head, command) = text.split_once('=').ok_or(expected)?;
    let (name, format) = head.split_once(':').map_or((head, None), |(name, format)| (name, Some(format)));
    let name = name.trim();
    if name.is_empty() || !name.chars().all(|letter| letter.is_alphanumeric() || "-_.+".contains(letter)) {
        return Err(format!("{expected}; a name has letters, digits and any of - _ . +"));
    }
    if BackendName::from_str(name, true).is_ok_and(|backend| backend != BackendName::External) {
        return Err(format!("`{name}` is a backend's name; choose another, such as `my-{name}`"));
    }
    let format = format.map(|format| SolverFormat::from_str(format.trim(), true)).transpose();
    let format = format.map_err(|_| "the format is one of cnf, wcnf, opb, lp and mps")?;
    Ok(Outside { name: name.into(), format, command: command.into() })
}
