//! Confirming by the rules that a coset is all the solutions of a grid.
//!
//! A certificate's formula is stated over that coset, so a fault in chasing or elimination would otherwise
//! certify itself. This uses neither.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use trefoil_answer::require;
use trefoil_control::{Control, Stopped, ensure_memory};
use trefoil_engine::SolveError;
use trefoil_gf2::{Bits, Coset};

use crate::methods::system::start_for;
use crate::rules::Flip;

/// The offset must solve the puzzle, and the basis must be as many independent kernel vectors as there can be.
pub(crate) fn confirm(flip: &Flip, cols: usize, coset: &Coset, control: &Control) -> Result<(), SolveError> {
    let leads_from =
        |state: &[bool], moves: &Bits| start_for(flip.shape(), flip.goal().to_vec(), moves) == state;
    require!(leads_from(flip.start(), &coset.offset), "elimination gave presses that do not solve the grid");
    let mut numbers = Vec::new();
    for vector in &coset.basis {
        control.check()?;
        require!(leads_from(flip.goal(), vector), "elimination gave a kernel vector that changes the grid");
        let mut number = BigUint::ZERO;
        vector.ones().for_each(|press| number.set_bit(press as u64, true));
        numbers.push(number);
    }
    let (found, dimension) = (rank(numbers, control)?, dimension(flip, cols, control)?);
    require!(found == dimension, "elimination gave {found} of the kernel's {dimension} dimensions");
    Ok(())
}

/// The kernel's dimension, by writing each press as a sum of unknowns, one cell's equation at a time.
fn dimension(flip: &Flip, cols: usize, control: &Control) -> Result<usize, SolveError> {
    let cells = flip.shape().cells();
    let rows = cells / cols;
    ensure_memory("confirming the kernel", cells as u128 * (rows.min(cols) as u128 / 4 + 64))?;
    let (mut sums, mut unknowns, mut conditions) = (vec![None::<BigUint>; cells], 0, Vec::new());
    // Going along the longer side keeps the unknowns few.
    for cell in (0..cells).map(|at| if rows < cols { at % rows * cols + at / rows } else { at }) {
        control.check()?;
        // The presses that flip a cell are the cells that its own press flips.
        let presses = flip.shape().flipped_by(cell);
        let forced = presses.iter().rfind(|&&press| sums[press as usize].is_none());
        let mut total = BigUint::ZERO;
        for &press in presses.iter().filter(|&press| Some(press) != forced) {
            total ^= &*sums[press as usize].get_or_insert_with(|| {
                unknowns += 1;
                BigUint::from(1u8) << (unknowns - 1)
            });
        }
        match forced {
            Some(&press) => sums[press as usize] = Some(total),
            None => conditions.push(total),
        }
    }
    Ok(unknowns - rank(conditions, control)?)
}

fn rank(vectors: Vec<BigUint>, control: &Control) -> Result<usize, Stopped> {
    let mut by_length = BTreeMap::new();
    for mut vector in vectors {
        control.check()?;
        while let Some(known) = by_length.get(&vector.bits()) {
            vector ^= known;
        }
        if vector.bits() > 0 {
            by_length.insert(vector.bits(), vector);
        }
    }
    Ok(by_length.len())
}

#[cfg(test)]
mod tests {
    use crate::rules::Shape;
    use crate::rules::Task;

    use super::*;
    use crate::methods::system;

    #[test]
    fn only_the_whole_coset_passes() {
        for (rows, cols, wrap) in [(5, 5, false), (4, 9, false), (6, 5, true), (12, 12, true)] {
            let (shape, control) = (Shape::Grid { rows, cols, wrap }, Control::new());
            let flip = Flip::new(shape.clone(), Some(vec![true; rows * cols]), None, Task::Solve).unwrap();
            let coset = system::solutions(&shape, Some(&system::change(&flip)), &control).unwrap().unwrap();
            assert!(confirm(&flip, cols, &coset, &control).is_ok());
            let faults: [fn(&mut Coset); 4] = [
                |coset| coset.offset.flip(0),
                |coset| coset.basis[0].flip(0),
                |coset| _ = coset.basis.pop(),
                |coset| coset.basis[0] = coset.basis[1].clone(),
            ];
            for fault in faults {
                let mut faulty = coset.clone();
                fault(&mut faulty);
                assert!(matches!(confirm(&flip, cols, &faulty, &control), Err(SolveError::Mismatch(_))));
            }
        }
    }
}
