//! Layouts as constraints: each flower points one way, and the pointers form no cycle.

mod blocking;
mod largest;
mod pointers;
mod sizes;

use trefoil_control::{Control, TooLarge, ensure_memory};
use trefoil_engine::{Budget, Encoding, SolveError};
use trefoil_model::{Assignment, Lit, Model};

use crate::methods::layouts::shape::{components, hexagons};
use crate::methods::layouts::space::{Aim, Measure, Ranges, Space};
use crate::rules::{Board, Dir, Layout, Require, Solution};
use blocking::Blocking;
use largest::Largest;
use pointers::Pointers;
use sizes::Sizes;

/// A generous figure for one peg's variables and constraints, in the model and in a solver.
const BYTES_PER_PEG: u128 = 6_000;
/// A larger model raises no bound in any useful time.
const MAX_USEFUL_BYTES: u128 = 1 << 30;
const BUILDING_A_BYTE: Budget = Budget::nanos(32);

/// States on a caller's model that pointers form a valid layout that meets `require`.
///
/// `points[peg][dir as usize]` says that the flower on `peg` points in `dir`. Exactly one of each flower's
/// three is made true. Every such layout remains a solution: no symmetry is broken.
pub fn state_layout(
    model: &mut Model,
    board: &Board,
    points: &[[Lit; 3]],
    require: &Require,
    control: &Control,
) -> Result<(), SolveError> {
    require.validate(board)?;
    if points.len() != board.len() {
        return Err(SolveError::Refused("a layout needs three literals for each peg".into()));
    }
    state(model, &Pointers { space: &Space::new(board, require), points }, Objective::None, control).map(drop)
}

/// The model in which some layout meets `require`.
pub(crate) fn any_layout(
    board: &Board,
    require: &Require,
    control: &Control,
) -> Result<Encoding<'static, Solution>, SolveError> {
    let mut model = Model::new();
    let points: Vec<_> = (0..board.len()).map(|_| Dir::ALL.map(|_| model.var())).collect();
    state_layout(&mut model, board, &points, require, control)?;
    Ok(Stated { model, points, auxiliaries: Auxiliaries::default() }.into_encoding())
}

/// The work of building the model of a space, unless it is too large to be of use beside other methods.
pub(crate) fn building_work(space: &Space<'_>) -> Option<Budget> {
    let (board, limit) = (space.board, space.limits.dependents.high);
    let counters = if limit < board.len() as i64 - 1 { sizes::bytes(&board.depths(), limit) } else { 0 };
    let bytes = BYTES_PER_PEG * board.len() as u128 + counters;
    (bytes <= MAX_USEFUL_BYTES).then(|| BUILDING_A_BYTE.times(bytes as u64))
}

/// Refuses a board for which even the smallest model would not fit.
fn ensure_fits(board: &Board) -> Result<(), TooLarge> {
    ensure_memory(format!("the model of {} pegs", board.len()), BYTES_PER_PEG * board.len() as u128)
}

/// What a model optimises.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Objective {
    /// The objective is the aim's value.
    Optimise(Aim),
    /// The most independent flowers, as the greatest double of their number. Written so, the objective is a
    /// constant less a few faults, from which SAT solvers get small cores.
    DoubleIndependent,
    /// No objective.
    None,
    /// No objective, and no distances from the rim built in, so that a certificate need not trust them.
    Refutation,
}

/// The variables that measure a layout, as far as the model needs them.
#[derive(Default)]
struct Auxiliaries {
    blocking: Option<Blocking>,
    sizes: Option<Sizes>,
    largest: Option<Largest>,
}

/// A model of a space, with named pointers.
pub(crate) struct Stated {
    pub model: Model,
    points: Vec<[Lit; 3]>,
    auxiliaries: Auxiliaries,
}

impl Stated {
    pub fn new(space: &Space<'_>, objective: Objective, control: &Control) -> Result<Self, SolveError> {
        let board = space.board;
        ensure_fits(board)?;
        let mut model = Model::new();
        let mut points = Vec::with_capacity(board.len());
        for peg in 0..board.len() {
            control.check_every(peg)?;
            let place = board.describe(peg);
            points.push(Dir::ALL.map(|dir| {
                model.named_var(format_args!("the flower at {place} stands at {}", board.degrees(peg, dir)))
            }));
        }
        let auxiliaries = state(&mut model, &Pointers { space, points: &points }, objective, control)?;
        Ok(Self { model, points, auxiliaries })
    }

    /// Gives the solver a layout of the space as its warm start.
    pub fn hint(&mut self, board: &Board, layout: &[Dir]) {
        let Ok(measures) = board.measure(layout) else { return };
        for (lits, &stands) in self.points.iter().zip(layout) {
            self.model.hint(Dir::ALL.map(|dir| lits[dir as usize].is(dir == stands)));
        }
        let Auxiliaries { blocking, sizes, largest } = &self.auxiliaries;
        self.model.hint(blocking.iter().flat_map(|blocking| blocking.values(board, layout)));
        self.model.hint(sizes.iter().flat_map(|sizes| sizes.values(&measures)));
        self.model.hint(largest.iter().flat_map(|largest| largest.values(board, layout, &measures)));
    }

    pub fn into_encoding(self) -> Encoding<'static, Solution> {
        let Self { model, points, .. } = self;
        Encoding::new(model, points.concat(), move |assignment| Solution::Layout(decode(&points, assignment)))
    }
}

fn decode(points: &[[Lit; 3]], assignment: &Assignment) -> Layout {
    let stands = |lits: &[Lit; 3]| Dir::ALL.into_iter().find(|&dir| assignment[lits[dir as usize]]);
    points.iter().map(|lits| stands(lits).unwrap_or(Dir::Vertical)).collect()
}

fn state(
    model: &mut Model,
    pointers: &Pointers<'_>,
    objective: Objective,
    control: &Control,
) -> Result<Auxiliaries, SolveError> {
    let space = pointers.space;
    let (limits, none) = (space.limits, Ranges::none(space.board));
    let aim = match objective {
        Objective::Optimise(aim) => Some(aim),
        Objective::DoubleIndependent => Some(Aim::MAX_INDEPENDENT),
        Objective::None | Objective::Refutation => None,
    };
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
        model.count(pointers.points[peg], 1..=1);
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
