//! Lowering to CNF, with rustsat's encodings of sums.

use rustsat::encodings::am1::{Encode as _, Ladder};
use rustsat::encodings::card::{self, BoundUpper as _, BoundUpperIncremental as _};
use rustsat::encodings::pb::{BinaryAdder, BoundUpper, GeneralizedTotalizer};
use rustsat::instances::{BasicVarManager, ManageVars};
use rustsat::types::Var;
use trefoil_control::{Control, TooLarge, ensure_memory};

use crate::adder::lower_sum;
use crate::inputs::Inputs;
use crate::parity::lower_xor;
use crate::{Cardinality, Clauses, Linear, Lit, LowerError, Model};

/// A bound whose minimal violations are at most this many is stated by listing them.
const MAX_LISTED: usize = 24;
/// Above this product of total weight and bound, a totalizer gives way to a binary adder.
const MAX_UNARY: i64 = 3_000_000;
/// What a clause takes while it is encoded and then held by a solver.
const BYTES_PER_CLAUSE: u128 = 150;
/// rustsat's adder keeps a table with an entry for every bound up to the one that it is given.
const BYTES_PER_BOUND: u128 = 24;
/// Above this bound, ours takes its place.
const MAX_TABULATED: i64 = 1 << 20;
/// The same in a certificate. Stored ones refute rustsat's clauses, and their bounds are at most a puzzle's cells.
const MAX_TABULATED_IN_CERTIFICATES: i64 = 100_000_000;

/// Clauses over the variables of a model and new ones that follow them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cnf {
    /// The number of variables.
    pub variables: usize,
    /// The clauses.
    pub clauses: Clauses,
    /// How sums are bounded.
    pub cardinality: Cardinality,
    /// Whether the clauses must be the same in every release.
    pub is_for_certificate: bool,
    /// In a certificate, where the inputs of its weighted sums stand.
    pub inputs: Inputs,
}

impl Cnf {
    /// Lowers everything but the graph constraints and the objective, as certificates have it.
    pub fn new(model: &Model, control: &Control) -> Result<Self, LowerError> {
        Self { is_for_certificate: true, ..Self::default() }.of(model, control)
    }

    /// Likewise for solving, with a choice of how sums are bounded.
    pub fn with(model: &Model, cardinality: Cardinality, control: &Control) -> Result<Self, LowerError> {
        Self { cardinality, ..Self::default() }.of(model, control)
    }

    fn of(self, model: &Model, control: &Control) -> Result<Self, LowerError> {
        let stated = model.clauses.len() + 8 * model.xors.len() + model.linears.len() + model.variables;
        ensure_memory("the model as clauses", stated as u128 * BYTES_PER_CLAUSE)?;
        let mut cnf = Self { variables: model.variables, clauses: model.clauses.clone(), ..self };
        model.xors.iter().for_each(|xor| lower_xor(xor, &mut cnf.variables, &mut cnf.clauses));
        for linear in &model.linears {
            control.check()?;
            cnf.linear(linear)?;
        }
        Ok(cnf)
    }

    /// A new variable.
    pub fn var(&mut self) -> Lit {
        self.variables += 1;
        Lit::new(self.variables - 1, true)
    }

    /// Appends the clauses of a linear constraint.
    pub fn linear(&mut self, linear: &Linear) -> Result<(), TooLarge> {
        let negated: Vec<_> = linear.sum.terms.iter().map(|&(weight, lit)| (weight, !lit)).collect();
        self.at_most(&linear.sum.terms, linear.high)?;
        self.at_most(&negated, linear.sum.total_weight() - linear.low)
    }

    /// Appends clauses that keep a sum of positive weights at or below `bound`.
    pub fn at_most(&mut self, terms: &[(i64, Lit)], bound: i64) -> Result<(), TooLarge> {
        if bound < 0 {
            self.clauses.push([]);
            return Ok(());
        }
        let (heavy, mut terms): (Vec<_>, Vec<_>) =
            terms.iter().copied().partition(|&(weight, _)| weight > bound);
        heavy.into_iter().for_each(|(_, lit)| self.clauses.push([!lit]));
        let divisor = terms.iter().fold(0, |divisor, term| gcd(divisor, term.0)).max(1);
        terms.iter_mut().for_each(|term| term.0 /= divisor);
        let (bound, total) = (bound / divisor, terms.iter().map(|term| term.0).sum::<i64>());
        if total <= bound {
            return Ok(());
        }
        if terms.iter().all(|term| total - term.0 <= bound) {
            self.clauses.push(terms.iter().map(|term| !term.1));
            return Ok(());
        }
        let is_auto = self.cardinality == Cardinality::Auto;
        if is_auto && self.list_violations(&terms, bound) {
            return Ok(());
        }
        let unary = total.saturating_mul(bound);
        let is_binary = self.cardinality == Cardinality::Adder || is_auto && unary > MAX_UNARY;
        let clauses = match self.cardinality {
            _ if is_binary => terms.iter().map(|term| 14 * i64::from(term.0.count_ones())).sum(),
            Cardinality::Sequential => bound.saturating_mul(2 * terms.len() as i64),
            _ => unary,
        };
        let most = if self.is_for_certificate { MAX_TABULATED_IN_CERTIFICATES } else { MAX_TABULATED };
        if is_binary && bound > most {
            ensure_memory("a sum as clauses", clauses as u128 * BYTES_PER_CLAUSE)?;
            lower_sum(&terms, bound, &mut self.variables, &mut self.clauses);
            return Ok(());
        }
        ensure_memory(
            "a sum as clauses",
            clauses as u128 * BYTES_PER_CLAUSE + bound as u128 * BYTES_PER_BOUND,
        )?;
        let weighted = || terms.iter().map(|&(weight, lit)| (outward(lit), weight as usize));
        if is_auto && bound == 1 {
            self.encode(|clauses, vars| {
                _ = weighted().map(|term| term.0).collect::<Ladder>().encode(clauses, vars)
            });
        } else if is_binary && self.is_for_certificate {
            // An adder's shape depends only on how many inputs each binary digit has.
            let digits = |&(weight, lit): &(i64, Lit)| {
                (0..i64::BITS - 1).map(move |place| (weight & 1 << place, lit)).filter(|digit| digit.0 > 0)
            };
            self.bound_in_order::<BinaryAdder>(terms.iter().flat_map(digits).collect(), bound as usize);
        } else if is_binary {
            self.bound_weighted(weighted().collect::<BinaryAdder>(), bound as usize);
        } else if self.cardinality == Cardinality::Sequential {
            self.count_in_sequence(&terms, bound as usize);
        } else if total == terms.len() as i64 {
            let exceeded = Totalizer::new(terms.iter().map(|term| term.1)).more_than(bound as usize, self);
            self.clauses.push(exceeded.map(|lit| !lit));
        } else if self.is_for_certificate {
            self.bound_in_order::<GeneralizedTotalizer>(terms, bound as usize);
        } else {
            self.bound_weighted(weighted().collect::<GeneralizedTotalizer>(), bound as usize);
        }
        Ok(())
    }

    /// After each term, a literal for each number that the sum so far may exceed. No weight exceeds the bound.
    fn count_in_sequence(&mut self, terms: &[(i64, Lit)], bound: usize) {
        let mut before: Vec<Lit> = Vec::new();
        for &(weight, lit) in terms {
            let weight = weight as usize;
            let after: Vec<Lit> = (0..bound.min(before.len() + weight)).map(|_| self.var()).collect();
            after[..weight].iter().for_each(|&exceeds| self.clauses.push([!lit, exceeds]));
            for (count, &exceeds) in before.iter().enumerate() {
                self.clauses.push([!exceeds, after[count]]);
                self.clauses.push([!exceeds, !lit].into_iter().chain(after.get(count + weight).copied()));
            }
            before = after;
        }
    }

    /// States a bound by one clause for each least set of terms that exceeds it, if those are few.
    fn list_violations(&mut self, terms: &[(i64, Lit)], bound: i64) -> bool {
        if terms.len() > 8 {
            return false;
        }
        let members = |set: u32| {
            terms.iter().enumerate().filter(move |(at, _)| set >> at & 1 == 1).map(|(_, term)| *term)
        };
        let is_least = |&set: &u32| {
            let sum: i64 = members(set).map(|term| term.0).sum();
            sum > bound && members(set).all(|term| sum - term.0 <= bound)
        };
        let sets: Vec<u32> = (0..1 << terms.len()).filter(is_least).collect();
        if sets.len() <= MAX_LISTED {
            sets.iter().for_each(|&set| self.clauses.push(members(set).map(|term| !term.1)));
        }
        sets.len() <= MAX_LISTED
    }

    /// Like `bound_weighted`, with clauses that depend on the order of the terms and not on a hash map's.
    fn bound_in_order<E>(&mut self, mut terms: Vec<(i64, Lit)>, bound: usize)
    where
        E: BoundUpper + FromIterator<(rustsat::types::Lit, usize)>,
    {
        terms.sort_by_key(|term| term.0);
        let mut template = Self::default();
        let encoding: E = terms.iter().map(|term| (outward(template.var()), term.0 as usize)).collect();
        template.bound_weighted(encoding, bound);
        self.inputs.instantiate(&template.clauses, &terms, self.variables, &mut self.clauses);
        self.variables += template.variables - terms.len();
    }

    fn bound_weighted(&mut self, mut encoding: impl BoundUpper, bound: usize) {
        self.encode(|clauses, vars| _ = encoding.encode_ub(bound..=bound, clauses, vars));
        encoding.enforce_ub(bound).into_iter().flatten().for_each(|unit| self.clauses.push([inward(unit)]));
    }

    /// Runs one of rustsat's encoders. They fail only when out of memory, which callers rule out beforehand;
    /// a clause left out would admit too much, and every solution is checked against the model itself.
    fn encode(&mut self, encoder: impl FnOnce(&mut rustsat::instances::Cnf, &mut BasicVarManager)) {
        let mut clauses = rustsat::instances::Cnf::new();
        let mut vars = BasicVarManager::from_next_free(Var::new(self.variables as u32));
        encoder(&mut clauses, &mut vars);
        self.variables = vars.n_used() as usize;
        clauses.iter().for_each(|clause| self.clauses.push(clause.iter().map(|&lit| inward(lit))));
    }
}

/// A totalizer that is encoded only as far as it is asked.
#[derive(Debug)]
pub struct Totalizer(card::Totalizer);

impl Totalizer {
    /// Counts these literals.
    pub fn new(lits: impl IntoIterator<Item = Lit>) -> Self {
        Self(lits.into_iter().map(outward).collect())
    }

    /// A literal that is true if more than `count` are, with its clauses appended to `cnf`.
    /// `None` if there are not that many.
    pub fn more_than(&mut self, count: usize, cnf: &mut Cnf) -> Option<Lit> {
        cnf.encode(|clauses, vars| _ = self.0.encode_ub_change(count..=count, clauses, vars));
        self.0.enforce_ub(count).ok()?.first().map(|&lit| !inward(lit))
    }
}

fn outward(lit: Lit) -> rustsat::types::Lit {
    rustsat::types::Lit::new(lit.index() as u32, !lit.is_positive())
}

fn inward(lit: rustsat::types::Lit) -> Lit {
    Lit::new(lit.vidx(), lit.is_pos())
}

fn gcd(mut a: i64, mut b: i64) -> i64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
