//! The best layout, or that there is none.

use trefoil_answer::Sense;
use trefoil_model::Assignment;
use trefoil_proof::{Cut, Cuts, Fact, Inequality, Pol, ProveError, Prover, Search, Statement, Tactic, unit};

use super::layout::{Conditions, loop_cut, terms};
use super::positions::{Positions, explain_board};
use crate::methods::layouts::members::layout_of;
use crate::methods::layouts::space::Aim;
use crate::rules::{Answer, Board, Require};

/// The conflicts that a core may take.
const PATIENCE: u64 = 20_000;

pub(crate) struct Layouts<'a> {
    statement: Statement,
    positions: Positions<'a>,
    conditions: Conditions,
    aim: Option<Aim>,
    /// What ties the number that is optimised to each piece's dependents.
    counts: Vec<Fact>,
}

impl<'a> Layouts<'a> {
    /// With no aim, it asks whether any valid layout meets the conditions.
    pub fn new(
        board: &'a Board,
        require: &Require,
        aim: Option<Aim>,
        answer: &Answer,
    ) -> Result<Self, ProveError> {
        let (noun, layout) =
            (board.noun(), answer.solution.as_ref().and_then(layout_of).map(|layout| &layout[..]));
        let question = match aim {
            Some(Aim::MIN_INDEPENDENT) => {
                format!("What are the fewest independent {noun}s in a valid layout?")
            }
            Some(Aim::MAX_INDEPENDENT) => format!("What are the most independent {noun}s in a valid layout?"),
            Some(Aim::MIN_DEPENDENTS) => {
                format!("How few dependents can each {noun} of a valid layout be held to?")
            }
            Some(Aim::MAX_DEPENDENTS) => format!("How many dependents can a {noun} have in a valid layout?"),
            None => "Does any valid layout meet the goal and the locks? If none does, no moves lead to one."
                .into(),
        };
        let mut statement = Statement::new(question, terms(board, require, aim))?;
        statement.explain(
            "at_R_C_A",
            format_args!("the {noun} in row R and column C stands at A degrees, counter-clockwise from up."),
        );
        statement.rule(format_args!("Each {noun} has one position."));
        let positions = Positions::new(&mut statement, board, "at", layout);
        let conditions = Conditions::new(&mut statement, &positions, require, aim, layout);
        let (mut objective, mut counts) = (Vec::new(), Vec::new());
        match (aim, &conditions.independent, &conditions.dependents) {
            (Some(Aim::MIN_INDEPENDENT | Aim::MAX_INDEPENDENT), Some(own), _) => {
                objective.extend(unit(own.free.iter().copied()))
            }
            (Some(aim), _, Some(own)) => {
                statement.explain("value_K", "a binary digit, worth K, of the largest number of dependents.");
                objective = statement.number("value", board.len() as u64, answer.value.unwrap_or(0) as u64);
                counts = if aim.sense == Sense::Minimize {
                    statement.rule(format_args!("No {noun} has more dependents than the value."));
                    own.at_most(&mut statement, &objective, 0)
                } else {
                    statement.rule("One at the top has at least as many as the value.");
                    own.at_least(&mut statement, &objective, 0)
                };
            }
            _ => {}
        }
        explain_board(&mut statement, board);
        match aim.map(|aim| aim.sense) {
            Some(Sense::Minimize) => statement.minimize(objective, 0),
            Some(Sense::Maximize) => statement.maximize(objective),
            None => {}
        }
        Ok(Self { statement, positions, conditions, aim, counts })
    }

    fn cut_loops(&self, prover: &mut Prover<'_>, assignment: &Assignment) -> Result<bool, ProveError> {
        let loops = self.positions.board.loops(&self.positions.layout(assignment));
        for pegs in &loops {
            let cut = prover.state(self, pegs.iter().map(|&peg| peg as u32).collect())?;
            // A piece may block the next in several positions, which exclude each other.
            let made = Vec::from_iter(cut.lits().filter(|&lit| !assignment[lit]));
            let clause = prover.propagate(&made, [&cut]);
            prover.tell(&clause)?;
        }
        Ok(!loops.is_empty())
    }
}

impl Cuts for Layouts<'_> {
    fn cut(&self, name: &[u32]) -> Option<Cut> {
        loop_cut(&self.positions, name)
    }
}

impl Tactic for Layouts<'_> {
    fn statement(&self) -> &Statement {
        &self.statement
    }

    fn choice(&self, number: u32) -> Option<Inequality> {
        Some(Inequality::clause([*self.positions.lits.iter().flatten().nth(number as usize)?]))
    }

    fn refute(&self, prover: &mut Prover<'_>, better: Option<Fact>) -> Result<(), ProveError> {
        let mut lazy = self.conditions.tell(prover, &self.positions)?;
        prover.tell_choices()?;
        if let Some(better) = &better {
            let counts =
                Vec::from_iter(self.counts.iter().map(|count| prover.derive(Pol::of(count).plus(1, better))));
            self.conditions.tell_clashes(
                prover,
                if counts.is_empty() { std::slice::from_ref(better) } else { &counts },
            )?;
            lazy.extend(counts);
        }
        let mut search =
            Search { lazy, separate: Box::new(|prover, assignment| self.cut_loops(prover, assignment)) };
        let budget = match (self.aim, self.conditions.independent.as_ref().zip(better)) {
            (Some(Aim::MAX_INDEPENDENT), Some((own, better))) => {
                own.many(prover, &self.positions, &better)?
            }
            (Some(Aim::MIN_INDEPENDENT), Some((own, better))) => own.few(prover, &self.positions, &better)?,
            _ => return search.refute(prover),
        };
        search.exceed(prover, budget, PATIENCE)
    }
}
