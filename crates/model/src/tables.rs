//! A cost over the solutions of XORs, restated by tables.
//!
//! A sum of hundreds of XORs tells a solver nothing until nearly every variable is set. But where a class of its terms
//! depends on few of the dimensions, their cost can be stated as a table, and the solver then joins the tables.

use trefoil_control::{Control, Stopped};
use trefoil_gf2::{Bits, Coset, Echelon, walsh_hadamard};

use crate::{Assignment, Lit, Model};

/// Cosets up to this dimension are easy as they are.
pub const PLAIN_DIMENSION: usize = 6;
/// The largest dimension of a class that is tabulated.
const MAX_TABLE_DIMENSION: usize = 16;
/// A part with more variables is not eliminated again, which takes time as their cube.
const MAX_VARIABLES: usize = 20_000;

/// A coset in the form that [`Coset::project`] gives, whose coordinates each have a cost and a class.
///
/// Stored certificates refute the model that this states, so it must stay the same.
pub struct WeightedCoset<'a> {
    /// The vectors.
    pub coset: &'a Coset,
    /// The pivot of each basis vector.
    pub pivots: &'a [usize],
    /// What each coordinate costs when it is 1.
    pub weights: &'a [u32],
    /// The coordinates that cost something, by class.
    pub classes: &'a [Vec<usize>],
}

/// Weighted literals and a constant.
#[derive(Default)]
pub struct Cost(pub Vec<(i32, Lit)>, pub i64);

impl WeightedCoset<'_> {
    /// States the cost of the vector in which `free` says which basis vectors are added to the offset.
    pub fn state(&self, model: &mut Model, free: &[Lit], control: &Control) -> Result<Cost, Stopped> {
        let bit = |model: &mut Model, coordinate: usize| match self.pivots.binary_search(&coordinate) {
            Ok(row) => free[row],
            Err(_) => {
                let lit = model.var();
                tie(model, lit, self.coset, coordinate, free);
                lit
            }
        };
        let mut cost = Cost::default();
        for class in self.classes {
            let (part, pivots) = self.coset.project(class, control)?;
            if self.is_worth_a_table(pivots.len()) {
                let bits: Vec<Lit> = pivots.iter().map(|&pivot| bit(model, class[pivot])).collect();
                let costs = tabulate(&part, class.iter().map(|&coordinate| self.weights[coordinate]));
                ladder(model, &bits, &costs, &mut cost);
                continue;
            }
            for &coordinate in class {
                control.check()?;
                cost.0.push((self.weights[coordinate] as i32, bit(model, coordinate)));
            }
        }
        Ok(cost)
    }

    /// A table of the whole coset would leave the solver nothing to do.
    fn is_worth_a_table(&self, dimension: usize) -> bool {
        self.pivots.len() > PLAIN_DIMENSION && dimension < self.pivots.len().min(MAX_TABLE_DIMENSION + 1)
    }
}

/// A part that is only XORs, as a model over their free variables.
pub(crate) struct Tabulated {
    pub model: Model,
    /// The part's cost is this plus the model's.
    pub constant: i64,
    pub expansion: Expansion,
}

/// The way back from the free variables to those of the part.
#[derive(Debug)]
pub(crate) struct Expansion {
    /// Of the values of the part's variables.
    coset: Coset,
    free: Vec<Lit>,
}

impl Expansion {
    pub fn expand(&self, assignment: &Assignment) -> Assignment {
        let values = self.coset.member((0..self.free.len()).filter(|&row| assignment[self.free[row]]));
        Vec::from_iter((0..values.len()).map(|var| values.get(var))).into()
    }
}

impl Tabulated {
    /// `None` unless each term of the cost has a class, and each class is worth a table. Variable 0 of a part is true.
    pub fn of(part: &Model, control: &Control) -> Result<Option<Self>, Stopped> {
        let (count, cost) = (part.variables, &part.objective.cost);
        if part.classes.is_empty()
            || cost.terms.is_empty()
            || part.constraint_count() != part.xors.len() + 1
            || count.max(part.xors.len()) > MAX_VARIABLES
            || cost.total_weight() > (i32::MAX / 2).into()
        {
            return Ok(None);
        }
        let (mut weights, mut negated, mut class_of) =
            (vec![0; count], Bits::zeros(count), vec![None; count]);
        part.classes.iter().for_each(|&(lit, class)| class_of[lit.index()] = Some(usize::from(class)));
        let mut classes: Vec<Vec<usize>> = Vec::new();
        for &(weight, lit) in &cost.terms {
            let Some(class) = class_of[lit.index()] else { return Ok(None) };
            classes.resize(classes.len().max(class + 1), Vec::new());
            classes[class].push(lit.index());
            weights[lit.index()] = weight as u32;
            if !lit.is_positive() {
                negated.flip(lit.index());
            }
        }
        let rows = part.xors.iter().map(|xor| {
            Bits::from_ones(count + 1, xor.vars.iter().map(|var| var.index()).chain(xor.odd.then_some(count)))
        });
        let rows = rows.chain([Bits::from_ones(count + 1, [0, count])]).collect();
        let Some(mut paid) = Echelon::new(rows, count, control)?.solutions(count) else { return Ok(None) };
        paid.offset ^= &negated;
        let (mut coset, pivots) = paid.project(&Vec::from_iter(0..count), control)?;
        let weighted = WeightedCoset { coset: &coset, pivots: &pivots, weights: &weights, classes: &classes };
        for class in &classes {
            if !weighted.is_worth_a_table(coset.project(class, control)?.1.len()) {
                return Ok(None);
            }
        }
        let mut model = Model::new();
        model.truth();
        let free: Vec<Lit> = pivots.iter().map(|_| model.var()).collect();
        let Cost(terms, constant) = weighted.state(&mut model, &free, control)?;
        model.minimize(terms, 0);
        coset.offset ^= &negated;
        Ok(Some(Self { model, constant, expansion: Expansion { coset, free } }))
    }
}

/// Makes `lit` a coordinate of the coset, where `chosen` says which basis vectors are added to the offset.
pub fn tie(model: &mut Model, lit: Lit, coset: &Coset, coordinate: usize, chosen: &[Lit]) {
    let added = coset.basis.iter().zip(chosen).filter(|(row, _)| row.get(coordinate)).map(|(_, &lit)| lit);
    model.xor(added.chain([lit]), coset.offset.get(coordinate));
}

/// The weight of each vector of a coset, by the mask of its basis vectors.
fn tabulate(coset: &Coset, weights: impl Iterator<Item = u32>) -> Vec<i32> {
    let (mut coefficients, mut total) = (vec![0; 1 << coset.basis.len()], 0);
    for (at, (column, weight)) in coset.columns().into_iter().zip(weights).enumerate() {
        coefficients[column as usize] += if coset.offset.get(at) { -(weight as i32) } else { weight as i32 };
        total += weight as i32;
    }
    walsh_hadamard(&mut coefficients);
    coefficients.into_iter().map(|coefficient| (total - coefficient) / 2).collect()
}

/// States a table by literals "the cost is at least this", and a clause for each prefix of `bits`
/// that raises the least cost still possible.
fn ladder(model: &mut Model, bits: &[Lit], costs: &[i32], cost: &mut Cost) {
    let mut levels = costs.to_vec();
    levels.sort_unstable();
    levels.dedup();
    let rungs: Vec<Lit> = levels.windows(2).map(|_| model.var()).collect();
    rungs.windows(2).for_each(|pair| model.clause([!pair[1], pair[0]]));
    cost.0.extend(levels.windows(2).zip(&rungs).map(|(pair, &rung)| (pair[1] - pair[0], rung)));
    cost.1 += i64::from(levels[0]);
    let mut least = costs.to_vec();
    for known in (1..=bits.len()).rev() {
        let half = 1 << (known - 1);
        for low in 0..half {
            let (cheap, dear) =
                if least[low] <= least[low + half] { (low, low + half) } else { (low + half, low) };
            if least[cheap] < least[dear] {
                let rung = rungs[levels.partition_point(|&level| level < least[dear]) - 1];
                model.clause((0..known).map(|at| bits[at].is(dear >> at & 1 == 0)).chain([rung]));
            }
            least[low] = least[cheap];
        }
    }
}
