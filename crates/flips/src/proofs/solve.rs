//! `solve`: one equation for each cell. The proof merges the moves into groups by elimination, and then searches.

use trefoil_gf2::Groups;
use trefoil_model::Lit;
use trefoil_model::tables::PLAIN_DIMENSION;
use trefoil_proof::{
    Cuts, Fact, Inequality, Parity, Pol, ProveError, Prover, Search, Statement, Tactic, unit,
};

use super::elimination::Elimination;
use super::{moves, tables};
use crate::methods::coset::sub_lattice;
use crate::methods::system;
use crate::rules::{Answer, Flip, Shape, Solution};

/// Elimination writes a sum of many cells for each move, which comes to about 100 MB for so many moves or cells.
const MAX_ELIMINATED: usize = 4_096;
/// The conflicts that a core may take. Where moves are long there are no small ones.
const PATIENCE: u64 = 5_000;

pub(crate) struct Equations<'a> {
    flip: &'a Flip,
    statement: Statement,
    made: Vec<Lit>,
    cells: Vec<Parity>,
}

impl<'a> Equations<'a> {
    pub fn new(flip: &'a Flip, answer: &Answer) -> Result<Self, ProveError> {
        let (shape, change) = (flip.shape(), system::change(flip));
        let question = "What are the fewest moves that lead from the start to the goal?";
        let mut statement = Statement::new(question, 2 * moves::flips(shape) + shape.cells() as u128)?;
        let solution = if let Some(Solution::Presses(made)) = &answer.solution { &made[..] } else { &[] };
        let made = moves::declare(&mut statement, shape, solution);
        let pattern = if shape.layout().is_some() { "pairs_R_C_K" } else { "pairs_N_K" };
        statement
            .explain(pattern, "a binary digit, worth K, of how many pairs of moves cancel on that cell.");
        statement.minimize(unit(made.iter().copied()), 0);

        let suffix = moves::suffixes(shape);
        let mut flipping = vec![Vec::new(); shape.cells()];
        for (index, &lit) in made.iter().enumerate() {
            shape.flipped_by(index).into_iter().for_each(|cell| flipping[cell as usize].push(lit));
        }
        statement.rule("For each cell in order: the moves that flip it cancel in pairs, and leave 1 if its start is not its goal, or else 0.");
        let equation = |(cell, lits): (usize, Vec<Lit>)| {
            let flips = lits.iter().filter(|&&lit| statement.value(lit)).count() as u64;
            let name = format_args!("pairs_{}", suffix(cell));
            let pairs = statement.number(name, lits.len() as u64 / 2, flips / 2);
            let terms = unit(lits).chain(pairs.into_iter().map(|(worth, lit)| (-2 * worth, lit)));
            Parity(statement.exactly(terms, change.get(cell).into()))
        };
        let cells = flipping.into_iter().enumerate().map(equation).collect();
        Ok(Self { flip, statement, made, cells })
    }

    /// The budget of moves, with one weighted term for each group.
    fn merge(
        &self,
        prover: &mut Prover<'_>,
        elimination: &Elimination<'_>,
        groups: &Groups,
        better: &Fact,
    ) -> Result<Fact, ProveError> {
        prover.say("Elimination ties each move to the first of its group, or fixes it.");
        let mut ties = Vec::new();
        for (index, &group) in groups.group_of.iter().enumerate() {
            prover.spend(0)?;
            let moves = match groups.firsts[group as usize] {
                _ if groups.loose[group as usize] => vec![index],
                first if first != index => vec![first, index],
                _ => continue,
            };
            for (_, clause) in elimination.clauses(prover, &moves) {
                prover.tell(&clause)?;
                if clause.lits().any(|lit| lit == self.made[index]) {
                    ties.push(clause);
                }
            }
        }
        // A move that is never made costs nothing, and just leaves the sum.
        let is_unmade =
            |&index: &usize| groups.loose[groups.group_of[index] as usize] && !groups.base.get(index);
        let unmade = (0..self.made.len()).filter(is_unmade).map(|index| self.made[index]);
        Ok(prover.derive(Pol::of(better).plus_all(ties.iter().map(|tie| (1, tie))).plus_axioms(unit(unmade))))
    }
}

impl Cuts for Equations<'_> {}

impl Tactic for Equations<'_> {
    fn statement(&self) -> &Statement {
        &self.statement
    }

    fn choice(&self, number: u32) -> Option<Inequality> {
        Some(Inequality::clause([*self.made.get(number as usize)?]))
    }

    fn refute(&self, prover: &mut Prover<'_>, better: Option<Fact>) -> Result<(), ProveError> {
        let (shape, control) = (self.flip.shape(), prover.control());
        if let Some([first, others @ ..]) = system::parity_set(self.flip, control)?.as_deref() {
            prover.say("The equations of a parity set add up to an even number that is odd.");
            let cell = |&cell: &u32| &self.cells[cell as usize];
            let sum = prover.add_parities(cell(first), others.iter().map(cell));
            return prover.tell_parity(&sum);
        } else if shape.moves().max(shape.cells()) > MAX_ELIMINATED {
            return Err(ProveError::Refused(format!(
                "a proof by elimination takes up to {MAX_ELIMINATED} moves and cells"
            )));
        }
        prover.say("Each cell's equation gives the clauses of an XOR.");
        self.cells.iter().try_for_each(|cell| prover.tell_parity(cell))?;
        prover.tell_choices()?;
        let coset = system::solutions(shape, Some(&system::change(self.flip)), control)?;
        let (Some(coset), Some(better)) = (coset, better) else { return Search::default().refute(prover) };
        let has_classes = matches!(shape, Shape::Grid { .. }) && coset.basis.len() > PLAIN_DIMENSION;
        let class = |index| if has_classes { sub_lattice(shape, index) } else { 0 };
        let (groups, elimination) =
            (Groups::new(&coset, class, control)?, Elimination::new(shape, &self.cells, control)?);
        let budget = self.merge(prover, &elimination, &groups, &better)?;
        match has_classes.then(|| tables::plan(&groups, class, &self.made, control)).flatten() {
            Some(classes) if budget.slack() >= 0 => {
                tables::tell(prover, &classes, &elimination, &budget)?;
                Search::default().refute(prover)
            }
            _ => Search::default().exceed(prover, budget, PATIENCE),
        }
    }
}
