//! Restates a cost that lies on the slack of degree equations, so that Hall's bound is its constant.
//!
//! An equation that wants one or two true literals is a vertex. A literal in two of them is an edge, and one in a single
//! equation is slack. Where many vertices compete for a few hubs, some slack cannot be avoided. That is the pigeonhole
//! principle, which a SAT solver takes exponentially long to see. Adding multiples of equations to the cost changes no
//! solution's cost, and a largest matching tells which multiples leave the solver nothing of the kind to count.

use trefoil_control::Control;
use trefoil_matching::Matching;

use crate::{Linear, Lit, LowerError, Model, Sum};

/// A solver can count fewer hubs by itself.
const LEAST_HUBS: usize = 8;

/// The part's cost with a higher constant, if its degree equations give one.
pub(crate) fn shifted_cost(part: &Model, control: &Control) -> Result<Option<Sum>, LowerError> {
    let cost = &part.objective.cost;
    let Some(&(price, _)) = cost.terms.first() else { return Ok(None) };
    let equations = Vec::from_iter(part.linears.iter().filter(|linear| is_degree_equation(linear)));
    if price > i32::MAX.into() || cost.terms.iter().any(|term| term.0 != price) {
        return Ok(None);
    }
    let Some(neighbours) = neighbours(&equations, cost) else { return Ok(None) };
    let degrees = Vec::from_iter(equations.iter().map(|equation| equation.low as u8));
    let matching = Matching::new([&degrees; 2])?.maximised(&neighbours, control)?;

    // A hub could serve a vertex that is left short. Its slack then costs twice as much, and that vertex's nothing.
    let (mut terms, mut constant, mut hubs) = (cost.terms.clone(), cost.constant, 0);
    for (vertex, equation) in (0..).zip(equations) {
        let [is_hub, is_short] = matching.reaches_a_free_head(vertex);
        let multiple = price * (i64::from(is_hub) - i64::from(is_short));
        terms.extend(equation.sum.terms.iter().map(|&(_, lit)| (multiple, lit)));
        constant -= multiple * equation.low;
        hubs += usize::from(is_hub);
    }
    Ok(Some(Sum::new(terms, constant))
        .filter(|shifted| hubs >= LEAST_HUBS && shifted.constant > cost.constant))
}

fn is_degree_equation(linear: &Linear) -> bool {
    linear.low == linear.high
        && (1..=2).contains(&linear.low)
        && linear.sum.terms.iter().all(|term| term.0 == 1)
}

/// Each equation's neighbours, if no literal is in more than two, and each of the cost's is in just one.
fn neighbours(equations: &[&Linear], cost: &Sum) -> Option<Vec<Vec<u32>>> {
    let places =
        (0..).zip(equations).flat_map(|(at, own)| own.sum.terms.iter().map(move |term| (term.1, at)));
    let mut places: Vec<(Lit, u32)> = places.collect();
    places.sort_unstable();
    let (mut neighbours, mut slack) = (vec![Vec::new(); equations.len()], Vec::new());
    for same in places.chunk_by(|a, b| a.0 == b.0) {
        match *same {
            [(lit, _)] => slack.push(lit),
            [(_, a), (_, b)] => {
                [[a, b], [b, a]].into_iter().for_each(|[from, to]| neighbours[from as usize].push(to))
            }
            _ => return None,
        }
    }
    cost.terms.iter().all(|(_, lit)| slack.binary_search(lit).is_ok()).then_some(neighbours)
}
