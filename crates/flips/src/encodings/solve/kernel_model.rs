//! A grid's model over its kernel: one free variable for each dimension, and weighted groups of moves.
//!
//! Each sub-lattice depends on only half the dimensions, so its cost is stated as a table.

use trefoil_control::{Control, ensure_memory};
use trefoil_engine::{Encoding, SolveError};
use trefoil_gf2::{Bits, Coset, Groups};
use trefoil_model::tables::{Cost, PLAIN_DIMENSION, WeightedCoset};
use trefoil_model::{Lit, Model};

use crate::methods::coset::sub_lattice;
use crate::methods::system::presses;
use crate::rules::{Shape, Solution};

/// `hint` is one of the solutions.
pub(crate) fn encode(
    shape: &Shape,
    coset: &Coset,
    hint: Option<&Bits>,
    control: &Control,
) -> Result<Encoding<'static, Solution>, SolveError> {
    let dimension = coset.basis.len();
    let quarter = |index| if dimension > PLAIN_DIMENSION { sub_lattice(shape, index) } else { 0 };
    let groups = Groups::new(coset, quarter, control)?;
    ensure_memory("a model over the kernel", 16 * groups.firsts.len() as u128 * dimension as u128)?;
    let mut model = Model::new();
    let name = |&group: &usize| {
        let first = groups.firsts[group];
        let not = if groups.base.get(first) { "do not " } else { "" };
        model.named_var(format_args!("{not}{}", shape.describe_move(first)))
    };
    let free: Vec<Lit> = groups.pivots.iter().map(name).collect();
    if let Some(moves) = hint {
        let firsts = groups.pivots.iter().map(|&group| groups.firsts[group]);
        model.hint(
            free.iter().zip(firsts).map(|(lit, first)| lit.is(moves.get(first) != groups.base.get(first))),
        );
    }
    let class = |label| {
        let is_own = |&group: &usize| quarter(groups.firsts[group]) == label && groups.weights[group] > 0;
        (0..groups.firsts.len()).filter(is_own).collect()
    };
    let Groups { coset: merged, pivots, weights, .. } = &groups;
    let weighted = WeightedCoset { coset: merged, pivots, weights, classes: &[0, 1, 2, 3].map(class) };
    let Cost(terms, constant) = weighted.state(&mut model, &free, control)?;
    model.minimize(terms, constant + groups.base.weight() as i64);
    Ok(Encoding::new(model, free.clone(), move |assignment| {
        let bits = groups.coset.member((0..dimension).filter(|&row| assignment[free[row]]));
        presses(&groups.expand(&bits))
    }))
}
