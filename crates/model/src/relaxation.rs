//! What the XORs of a model say of its cost: a parity, and the cuts of their linear relaxation.

use trefoil_control::{Control, Stopped};
use trefoil_gf2::sparse::{MAX_RELAXED, System, tight_cuts};
use trefoil_gf2::{Bits, Echelon};

use crate::constraint::{Sum, Xor};
use crate::lit::Lit;

/// With fewer variables a solver needs no help, and longer XORs have no relaxation worth the name.
const LEAST_VARIABLES: usize = 48;
const MAX_MEAN_LENGTH: usize = 16;
/// XORs that leave no more variables free than this are best eliminated: a solver then runs through their solutions.
pub(crate) const EASY_DIMENSION: usize = 24;

/// The cost, rewritten with clauses that the XORs imply. [`SCALE`](Self::SCALE) times the cost is `rest`, plus each
/// clause's weight for each true literal of it but one.
#[derive(Clone, Debug)]
pub struct Relaxation {
    /// The clauses, with their weights.
    pub cuts: Vec<(i64, Vec<Lit>)>,
    /// Its constant is a bound.
    pub rest: Sum,
    /// Whether the cost is odd, if the XORs decide that.
    pub is_odd: Option<bool>,
}

impl Relaxation {
    /// The weights are in parts of this size.
    pub const SCALE: i64 = 1 << 12;

    /// The relaxation of XORs and some that they imply, if they are short, and most of the `count` variables are in them
    /// and in the cost.
    pub(crate) fn of(
        count: usize,
        [xors, implied]: [&[Xor]; 2],
        cost: &Sum,
        effort: u64,
        control: &Control,
    ) -> Result<Option<Self>, Stopped> {
        let length: usize = xors.iter().map(|xor| xor.vars.len()).sum();
        if !(LEAST_VARIABLES..=MAX_RELAXED).contains(&count)
            || xors.len() > 4 * MAX_RELAXED
            || length > MAX_MEAN_LENGTH * xors.len()
            || cost.total_weight() > i32::MAX.into()
        {
            return Ok(None);
        }
        let xors = Vec::from_iter(implied.iter().take(4 * MAX_RELAXED).chain(xors));
        let rows = xors.iter().map(|xor| xor.vars.iter().map(|var| var.index() as u32).collect());
        let system = System::from_rows(rows.collect(), count, xors.iter().map(|xor| xor.odd).collect());
        if 2 * cost.terms.iter().filter(|term| !system.columns[term.1.index()].is_empty()).count() <= count {
            return Ok(None);
        }
        let echelon = Echelon::new(system.dense_rows(), count, control)?;
        if count - echelon.pivots.len() <= EASY_DIMENSION {
            return Ok(None);
        }
        let mut costs = vec![0; count];
        for &(weight, lit) in &cost.terms {
            costs[lit.index()] += if lit.is_positive() { weight as i32 } else { -weight as i32 };
        }
        let cuts = tight_cuts(&system, &costs, effort, control)?.into_iter().map(|(cut, multiplier)| {
            let lits = Vec::from_iter(cut.0.into_iter().map(|(at, value)| Lit::new(at as usize, value)));
            ((multiplier * Self::SCALE as f64).round() as i64, lits)
        });
        let cuts = Vec::from_iter(cuts.filter(|&(weight, _)| weight > 0));
        let paid = cuts.iter().flat_map(|(weight, lits)| lits.iter().map(move |&lit| (-weight, lit)));
        let scaled = cost.terms.iter().map(|&(weight, lit)| (weight * Self::SCALE, lit));
        let rest = Sum::new(scaled.chain(paid), cuts.iter().map(|cut| cut.0).sum());
        Ok(Some(Self { cuts, rest, is_odd: is_odd(&echelon, count, cost) }))
    }

    /// No solution costs less.
    pub fn bound(&self) -> i64 {
        self.round_up(-(-self.rest.constant).div_euclid(Self::SCALE))
    }

    /// The least cost from this one on that has the right parity.
    pub fn round_up(&self, cost: i64) -> i64 {
        cost.saturating_add(self.is_odd.map_or(0, |is_odd| (cost ^ i64::from(is_odd)) & 1))
    }
}

/// The parity of the cost, if it is a sum of the equations.
fn is_odd(echelon: &Echelon, count: usize, cost: &Sum) -> Option<bool> {
    let odd = cost.terms.iter().filter(|term| term.0 % 2 == 1);
    let ones =
        odd.flat_map(|(_, lit)| [lit.index()].into_iter().chain((!lit.is_positive()).then_some(count)));
    let mut rest = Bits::from_ones(count + 1, ones);
    for (row, &pivot) in echelon.rows.iter().zip(&echelon.pivots) {
        if rest.get(pivot) {
            rest ^= row;
        }
    }
    rest.ones().all(|at| at == count).then(|| rest.get(count))
}
