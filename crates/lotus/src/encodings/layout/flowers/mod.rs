//! Layouts of Lotus as constraints: each flower points one way, and the pointers form no cycle.

mod blocking;
mod largest;
mod pointers;
mod sizes;

use trefoil_control::Control;
use trefoil_engine::SolveError;
use trefoil_model::{Lit, Model};

use super::points::{Objective, Points};
use crate::methods::layouts::shape::{components, hexagons};
use crate::methods::layouts::space::{Aim, Measure, Ranges, Space};
use crate::rules::{Board, Dir};
use blocking::Blocking;
use largest::Largest;
use pointers::Pointers;
use sizes::Sizes;
pub(super) use sizes::bytes;

/// The variables that measure a layout, as far as the model needs them.
#[derive(Default)]
pub(super) struct Auxiliaries {
    blocking: Option<Blocking>,
    sizes: Option<Sizes>,
    largest: Option<Largest>,
}

impl Auxiliaries {
    /// Their true literals in a valid layout.
    pub fn values(&self, board: &Board, layout: &[Dir]) -> Vec<Lit> {
        let Ok(measures) = board.measure(layout) else { return Vec::new() };
        let blocking = self.blocking.iter().flat_map(|blocking| blocking.values(board, layout));
        let sizes = self.sizes.iter().flat_map(|sizes| sizes.values(&measures));
        let largest = self.largest.iter().flat_map(|largest| largest.values(board, layout, &measures));
        blocking.chain(sizes).chain(largest).collect()
    }
}

pub(super) fn state(
    model: &mut Model,
    space: &Space<'_>,
    points: &Points,
    objective: Objective,
    control: &Control,
) -> Result<Auxiliaries, SolveError> {
    let pointers = &Pointers { space, points };
    let (limits, none) = (space.limits, Ranges::none(space.board));
    let aim = objective.aim();
    state_pointers(model, pointers, control)?;
    let mut auxiliaries = Auxiliaries::default();
    if space.restricts(Measure::Independent) || aim.is_some_and(|aim| aim.measure == Measure::Independent) {
        let blocking = auxiliaries.blocking.insert(Blocking::new(model, pointers, control)?);
        let (fewest, doubled) = (blocking.by_chain_ends(pointers), blocking.doubled(pointers));
        if limits.independent.high < none.independent.high {
            model.linear(fewest.1.iter().copied(), ..=limits.independent.high - fewest.0);
        }
        if limits.independent.low > none.independent.low {
            model.linear(doubled.1.iter().copied(), 2 * limits.independent.low - doubled.0..);
        }
        match objective {
            Objective::DoubleIndependent => model.maximize(doubled.1, doubled.0),
            Objective::Optimise(Aim::MAX_INDEPENDENT) => model.maximize(blocking.independent(), 0),
            Objective::Optimise(Aim::MIN_INDEPENDENT) => model.minimize(fewest.1, fewest.0),
            _ => {}
        }
    }
    if limits.dependents.low > none.dependents.low || aim == Some(Aim::MAX_DEPENDENTS) {
        let (constant, terms) =
            auxiliaries.largest.insert(Largest::new(model, pointers, control)?).dependents();
        if limits.dependents.low > none.dependents.low {
            model.linear(terms.iter().copied(), limits.dependents.low - constant..);
        }
        if aim == Some(Aim::MAX_DEPENDENTS) {
            model.maximize(terms, constant);
        }
    }
    if limits.dependents.high < none.dependents.high || aim == Some(Aim::MIN_DEPENDENTS) {
        // Dependents grow along every pointer, so counting them also rules out loops.
        let sizes = auxiliaries.sizes.insert(Sizes::new(
            model,
            pointers,
            objective != Objective::Refutation,
            control,
        )?);
        if aim == Some(Aim::MIN_DEPENDENTS) {
            let (constant, terms) = sizes.dependents(model, limits.dependents);
            model.minimize(terms, constant);
        }
    } else {
        model.acyclic(
            (0..space.board.len()).flat_map(|peg| {
                pointers.incoming(peg).map(move |(other, lit)| (other as u32, peg as u32, lit))
            }),
        );
    }
    Ok(auxiliaries)
}

/// Everything but the measures and the long loops.
fn state_pointers(model: &mut Model, pointers: &Pointers<'_>, control: &Control) -> Result<(), SolveError> {
    let (space, board) = (pointers.space, pointers.space.board);
    for peg in 0..board.len() {
        control.check_every(peg)?;
        model.count(pointers.points[peg].iter().copied(), 1..=1);
        for dir in Dir::ALL {
            let lit = pointers.lit(peg, dir);
            if !space.allows(peg, dir) {
                model.clause([!lit]);
            } else if let Some(other) = board.neighbour(peg, dir).filter(|&other| other > peg) {
                model.clause([!lit, !pointers.lit(other, dir.back())]);
            }
            if let Some((image, dir)) = space.image(peg, dir) {
                model.clause([!lit, pointers.lit(image, dir)]);
            }
        }
    }
    for ring in hexagons(board) {
        let sides = ring.into_iter().flat_map(|(peg, dir)| pointers.along(peg, dir));
        model.implied_linear(sides.map(|lit| (1, lit)), ..=5);
    }
    for component in components(board) {
        model.clause(component.pegs.iter().flat_map(|&peg| pointers.outwards(peg)));
    }
    Ok(())
}
