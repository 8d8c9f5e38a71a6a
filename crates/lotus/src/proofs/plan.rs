//! The shortest plan: a layout after each step, and at most one turn in a step.

use trefoil_model::Lit;
use trefoil_proof::{Cuts, Fact, Inequality, Pol, ProveError, Prover, Search, Statement, Tactic, unit};

use super::layout::{Conditions, terms};
use super::positions::{Positions, explain_board, suffix};
use crate::encodings::events::CHOICES_PER_PIECE;
use crate::rules::{Answer, Board, Dir, Require, Solution};

/// Each piece's turns are counted up to so many.
const COUNTED_TURNS: usize = 8;

pub(crate) struct Plans<'a> {
    statement: Statement,
    /// After each number of steps.
    layouts: Vec<Positions<'a>>,
    /// By peg and step.
    turns: Vec<Vec<Lit>>,
    rules: Vec<Fact>,
    /// By step.
    one_turn: Vec<Fact>,
    goal: Conditions,
}

impl<'a> Plans<'a> {
    /// It has as many steps as the answer's plan has moves.
    pub fn new(board: &'a Board, start: &[Dir], goal: &Require, answer: &Answer) -> Result<Self, ProveError> {
        let Some(Solution::Plan { moves, .. }) = &answer.solution else {
            return Err(ProveError::Refused("a model of plans needs the length of one".into()));
        };
        let (noun, pegs, steps) = (board.noun(), 0..board.len(), moves.len());
        let question = format!(
            "What are the fewest moves that lead from the start to the goal, in up to {steps} steps?"
        );
        let size = 8 * (board.len() * board.design().positions()) as u128 * (steps as u128 + 1);
        let mut statement = Statement::new(question, size + terms(board, goal, None))?;
        statement.explain("at_T_R_C_A", format_args!("after T steps, the {noun} in row R and column C stands at A degrees, counter-clockwise from up."));
        statement.explain("turn_T_R_C", "in step T, it turns.");

        statement.rule(format_args!("Each {noun} always has one position."));
        let (mut layout, mut layouts) =
            (start.to_vec(), vec![Positions::new(&mut statement, board, "at_0", Some(start))]);
        for (step, turn) in (1..).zip(moves) {
            layout[turn.peg] = turn.to;
            layouts.push(Positions::new(&mut statement, board, &format!("at_{step}"), Some(&layout)));
        }
        let of_peg = |peg| {
            let var = |step: usize| {
                statement
                    .var(format_args!("turn_{}_{}", step + 1, suffix(board, peg)), moves[step].peg == peg)
            };
            Vec::from_iter((0..steps).map(var))
        };
        let turns = Vec::from_iter(pegs.clone().map(of_peg));
        statement.minimize(unit(turns.concat()), 0);

        statement.rule("The start.");
        let mut rules =
            Vec::from_iter(pegs.clone().map(|peg| statement.clause([layouts[0].lit(peg, start[peg])])));
        statement.rule(format_args!("In a step, at most one {noun} turns."));
        let one_turn =
            (0..steps).map(|step| statement.at_most(unit(turns.iter().map(|own| own[step])), 1)).collect();
        let each_turn = || (0..steps).flat_map(|step| pegs.clone().map(move |peg| (step, peg)));
        statement.rule(format_args!("A {noun} keeps its position unless it turns."));
        for (step, peg) in each_turn() {
            let [before, after] = [step, step + 1].map(|time| &layouts[time].lits[peg]);
            rules.extend(
                before
                    .iter()
                    .zip(after)
                    .map(|(&before, &after)| statement.clause([!before, after, turns[peg][step]])),
            );
        }
        statement.rule(format_args!("A {noun} does not turn while a neighbour blocks it."));
        for (step, peg) in each_turn() {
            rules.extend(layouts[step].incoming(peg).map(|lit| statement.clause([!turns[peg][step], !lit])));
        }
        statement.rule(format_args!("A {noun} that a lock holds never turns."));
        rules.extend(
            each_turn()
                .filter(|&(_, peg)| board.held(peg).is_some())
                .map(|(step, peg)| statement.clause([!turns[peg][step]])),
        );
        if goal.independent.is_some() || goal.dependents.is_some() {
            let words = "a layout that measures as well as the answer's last. That none measures better is not shown here.";
            statement.explain("The goal", words);
        }
        let goal = Conditions::new(&mut statement, &layouts[steps], goal, None, Some(&layout));
        explain_board(&mut statement, board);
        Ok(Self { statement, layouts, turns, rules, one_turn, goal })
    }
}

impl Cuts for Plans<'_> {}

impl Tactic for Plans<'_> {
    fn statement(&self) -> &Statement {
        &self.statement
    }

    /// A piece turns at least once, twice or three times.
    fn choice(&self, number: u32) -> Option<Inequality> {
        let (peg, more_than) = (number as usize / CHOICES_PER_PIECE, number as usize % CHOICES_PER_PIECE);
        Some(Inequality::at_least(unit(self.turns.get(peg)?.iter().copied()), more_than as i64 + 1))
    }

    fn refute(&self, prover: &mut Prover<'_>, better: Option<Fact>) -> Result<(), ProveError> {
        let (better, Some((last, earlier))) =
            (better.ok_or(ProveError::Satisfiable)?, self.layouts.split_last())
        else {
            return Ok(());
        };
        if better.slack() < 0 {
            return prover.tell(&better);
        }
        prover.tell_all(
            earlier.iter().flat_map(|layout| layout.one_each.iter().flatten()).chain(&self.rules),
        )?;
        let mut lazy = self.goal.tell(prover, last)?;
        prover.tell_choices()?;
        prover.say("It is enough that no two neighbours turn at once.");
        for (peg, own) in self.turns.iter().enumerate() {
            for (_, other) in last.board.neighbours(peg).filter(|&(_, other)| other > peg) {
                for (step, one_turn) in self.one_turn.iter().enumerate() {
                    let clause = prover.propagate(&[!own[step], !self.turns[other][step]], [one_turn]);
                    prover.tell(&clause)?;
                }
            }
        }
        prover.say("The moves are counted piece by piece, whatever their steps.");
        let mut counted = Vec::new();
        for own in &self.turns {
            let counter = prover.count(own, COUNTED_TURNS, false)?;
            counted.extend(
                counter
                    .definitions()
                    .next()
                    .map(|once| prover.unary(&once.forward, counter.definitions().skip(1))),
            );
        }
        let budget = prover.derive(Pol::of(&better).plus_all(counted.iter().map(|fact| (1, fact))));
        lazy.push(better);
        Search { lazy, ..Search::default() }.exceed(prover, budget, u64::MAX)
    }
}
