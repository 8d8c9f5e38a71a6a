//! Models that are XOR constraints over the moves.

use trefoil_control::{Control, ensure_memory};
use trefoil_engine::{Encoding, SolveError};
use trefoil_gf2::{Bits, Coset, Groups};
use trefoil_model::tables::tie;
use trefoil_model::{Lit, Model};

use crate::methods::chase::Chase;
use crate::methods::coset::sub_lattice;
use crate::methods::system::{self, presses};
use crate::rules::{Flip, Shape, Solution};

/// What a move's variable, its name and its equation take in a model, and in the copy that is lowered.
const BYTES_PER_MOVE: u128 = 300;

/// One equation for each cell. A wheel's are added in neighbouring pairs, which makes them short.
pub(crate) fn stated(flip: &Flip, control: &Control) -> Result<Encoding<'static, Solution>, SolveError> {
    let (shape, change) = (flip.shape(), system::change(flip));
    let (mut model, made) = moves(shape, control)?;
    if let &Shape::Wheel { slices, span } = shape {
        model.xor(made[..span].iter().copied(), change.get(span - 1));
        for slice in 0..slices {
            control.check_every(slice)?;
            let differs = change.get(slice) != change.get((slice + slices - 1) % slices);
            model.xor([made[slice], made[(slice + slices - span) % slices]], differs);
        }
    } else {
        let mut flipping = vec![Vec::new(); shape.cells()];
        for (index, &lit) in made.iter().enumerate() {
            control.check_every(index)?;
            shape.flipped_by(index).into_iter().for_each(|cell| flipping[cell as usize].push(lit));
        }
        for (cell, lits) in flipping.into_iter().enumerate() {
            control.check_every(cell)?;
            model.xor(lits, change.get(cell));
        }
    }
    if let Shape::Grid { .. } = shape {
        made.iter().enumerate().for_each(|(index, &lit)| model.classify(lit, sub_lattice(shape, index)));
    }
    Ok(finish(model, made))
}

/// The equations after elimination: each move follows from the first of its group, and that from the free moves.
pub(crate) fn eliminated(
    shape: &Shape,
    coset: &Coset,
    control: &Control,
) -> Result<Encoding<'static, Solution>, SolveError> {
    let (mut model, made) = moves(shape, control)?;
    let groups = Groups::new(coset, |_| 0, control)?;
    ensure_memory("the eliminated equations", 8 * groups.firsts.len() as u128 * groups.pivots.len() as u128)?;
    let heavy = |index: usize| made[index].is(!groups.base.get(index));
    let free: Vec<Lit> = groups.pivots.iter().map(|&group| heavy(groups.firsts[group])).collect();
    for (index, &group) in groups.group_of.iter().enumerate() {
        control.check_every(index)?;
        let (group, first) = (group as usize, groups.firsts[group as usize]);
        if index != first {
            model.xor([heavy(index), heavy(first)], false);
        } else if groups.pivots.binary_search(&group).is_err() {
            tie(&mut model, heavy(index), &groups.coset, group, &free);
        }
    }
    Ok(finish(model, made))
}

/// What chasing leaves of a grid's equations, with no objective: enough for a backend to refute a start.
pub(crate) fn chased(
    chase: Chase,
    change: Bits,
    control: &Control,
) -> Result<Encoding<'static, Solution>, SolveError> {
    ensure_memory("the chased equations", 8 * (chase.unknowns() as u128).pow(2))?;
    let mut model = Model::new();
    let unknowns: Vec<Lit> = (0..chase.unknowns()).map(|_| model.var()).collect();
    for equation in chase.equations(Some(&change), control)? {
        model.xor(equation.ones().filter_map(|at| unknowns.get(at).copied()), equation.get(unknowns.len()));
    }
    Ok(Encoding::new(model, unknowns.clone(), move |assignment| {
        let values = unknowns.iter().map(|&lit| assignment[lit]).collect();
        presses(&chase.presses(&values, Some(&change), &Control::new()).unwrap_or_default())
    }))
}

fn moves(shape: &Shape, control: &Control) -> Result<(Model, Vec<Lit>), SolveError> {
    let bytes = BYTES_PER_MOVE * shape.moves().max(shape.cells()) as u128;
    ensure_memory(format_args!("a model of {} moves", shape.moves()), bytes)?;
    let (mut model, mut made) = (Model::new(), Vec::with_capacity(shape.moves()));
    for index in 0..shape.moves() {
        control.check_every(index)?;
        made.push(model.named_var(shape.describe_move(index)));
    }
    Ok((model, made))
}

fn finish(mut model: Model, made: Vec<Lit>) -> Encoding<'static, Solution> {
    model.minimize(made.iter().map(|&lit| (1, lit)), 0);
    Encoding::new(model, made.clone(), move |assignment| {
        Solution::Presses((0..made.len() as u32).filter(|&index| assignment[made[index as usize]]).collect())
    })
}
