//! `census`: the solvable starts, counted by the moves they need.

mod counts;
mod profiles;
mod wheel;

use num_bigint::BigUint;
use trefoil_control::Control;
use trefoil_engine::{Incumbent, Provenance, SolveError};
use trefoil_gf2::Groups;

use super::distances::Table;
use super::system;
use super::tied::Tied;
use crate::rules::{Shape, Solution};
use counts::{Histogram, binomials, product};

/// Counts up to 2 to this power are written out.
const MAX_RANK: usize = 1 << 24;
/// A histogram has about the square of this many bits.
const MAX_HISTOGRAM_MOVES: usize = 10_000;
/// The word operations that a histogram may take.
const MAX_EFFORT: f64 = 4e9;

/// Posts the census.
pub(crate) fn take(shape: &Shape, incumbent: &Incumbent<'_, Solution>) -> Result<(), SolveError> {
    let rank = shape.moves() - system::dimension(shape, incumbent.control())?;
    if rank > MAX_RANK {
        return Err(SolveError::Refused(format!(
            "there are 2^{rank} solvable starts, and a census writes out counts only up to 2^{MAX_RANK}"
        )));
    }
    let count = BigUint::from(1u8) << rank;
    let (histogram, provenance) = match histogram(shape, incumbent.control()) {
        Ok(Some((histogram, provenance))) => (Some(histogram), provenance),
        Err(error @ SolveError::Mismatch(_)) => return Err(error),
        missing => {
            incumbent.note(match missing {
                Err(error) => format!("no histogram: {error}"),
                Ok(_) => "no histogram: the puzzle is too large for one".to_owned(),
            });
            (None, Provenance::argument("the rank of the moves"))
        }
    };
    incumbent.complete(Solution::Census { count, histogram }, provenance);
    Ok(())
}

fn histogram(shape: &Shape, control: &Control) -> Result<Option<(Histogram, Provenance)>, SolveError> {
    if shape.moves().min(shape.cells()) > MAX_HISTOGRAM_MOVES {
        return Ok(None);
    }
    if let Some(cycles) = system::cycles(shape) {
        let provenance = Provenance::argument("the wheel's cycle structure");
        let histogram = (wheel::cost(cycles) <= MAX_EFFORT).then(|| wheel::histogram(cycles, control));
        return Ok(histogram.transpose()?.map(|histogram| (histogram, provenance)));
    }
    let kernel = system::kernel(shape, control)?;
    let groups = (kernel.basis.len() < 32).then(|| Groups::new(&kernel, |_| 0, control)).transpose()?;
    let tied = groups.map(Tied::new).filter(|tied| profiles::cost(tied) <= MAX_EFFORT);
    let table_effort = tied.as_ref().map_or(MAX_EFFORT, profiles::cost);
    let table = Table::plan(&kernel).filter(|table| table.cost() as f64 <= table_effort);
    let (counts, loose, method) = if let Some(table) = table {
        let mut counts = [0u64; 256];
        for block in table.fill(control)?.chunks(1 << 20) {
            control.check()?;
            block.iter().for_each(|&moves| counts[usize::from(moves)] += 1);
        }
        let counts = counts.into_iter().take_while(|&count| count > 0).map(BigUint::from);
        (counts.collect(), table.loose.weight(), "a table of every start")
    } else if let Some(tied) = tied {
        (profiles::histogram(&tied, control)?, tied.loose(), "counting over the groups of merged moves")
    } else {
        return Ok(None);
    };
    Ok(Some((product(&counts, &binomials(loose), control)?, Provenance::search(method))))
}
