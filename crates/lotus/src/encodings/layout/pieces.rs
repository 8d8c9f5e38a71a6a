//! Layouts of any piece as constraints: each has one position, and blocking orients edges without a cycle.

use trefoil_control::{Control, ensure_memory};
use trefoil_engine::SolveError;
use trefoil_model::{Lit, Model};

use super::points::{Objective, Points};
use crate::methods::layouts::space::{Aim, Measure, Ranges, Space, Span};
use crate::rules::Board;

/// A generous figure for one pair of pegs: its variable, its clauses and its share of a counter.
const BYTES_PER_PAIR: u128 = 2_000;
/// And so much more for each dependent that the counter allows.
const BYTES_PER_COUNT: u128 = 150;

/// By peg: the neighbours that its piece can block, each with the literal that says that it does.
type Arcs = Vec<Vec<(usize, Lit)>>;

/// The memory that an upper limit on the dependents takes.
pub(super) fn bytes(board: &Board, limit: i64) -> u128 {
    (board.len() as u128).pow(2) * (BYTES_PER_PAIR + BYTES_PER_COUNT * limit.max(0) as u128)
}

pub(super) fn state(
    model: &mut Model,
    space: &Space<'_>,
    points: &Points,
    objective: Objective,
    control: &Control,
) -> Result<(), SolveError> {
    let (limits, none, aim) = (space.limits, Ranges::none(space.board), objective.aim());
    let arcs = arcs(model, space, points, control)?;
    model.acyclic(
        (0..).zip(&arcs).flat_map(|(peg, own)| own.iter().map(move |&(to, lit)| (peg, to as u32, lit))),
    );
    if space.restricts(Measure::Independent) || aim.is_some_and(|aim| aim.measure == Measure::Independent) {
        let free = independent(model, space.board, &arcs);
        let terms = || free.iter().map(|&lit| (1, lit));
        if space.restricts(Measure::Independent) {
            model.linear(terms(), limits.independent.low..=limits.independent.high);
        }
        match aim {
            Some(Aim::MIN_INDEPENDENT) => model.minimize(terms(), 0),
            Some(Aim::MAX_INDEPENDENT) => model.maximize(terms(), 0),
            _ => {}
        }
    }
    if limits.dependents.low > none.dependents.low || aim == Some(Aim::MAX_DEPENDENTS) {
        let marked = one_with_dependents(model, &arcs);
        model.linear(marked.iter().map(|&lit| (1, lit)), limits.dependents.low + 1..);
        if aim == Some(Aim::MAX_DEPENDENTS) {
            model.maximize(marked.into_iter().map(|lit| (1, lit)), -1);
        }
    }
    if limits.dependents.high < none.dependents.high || aim == Some(Aim::MIN_DEPENDENTS) {
        ensure_memory("a model that limits the dependents", bytes(space.board, limits.dependents.high))?;
        // Without this objective, every level may as well be reached.
        let Span { low, high } = limits.dependents;
        let least = if aim == Some(Aim::MIN_DEPENDENTS) { low.min(high) } else { high };
        let levels = Vec::from_iter((least..high).map(|_| model.var()));
        levels.windows(2).for_each(|pair| model.clause([pair[0], !pair[1]]));
        for peg in 0..arcs.len() {
            control.check()?;
            let dependents = at_least_dependents(model, &arcs, peg).into_iter().map(|lit| (1, lit));
            model.linear(dependents.chain(levels.iter().map(|&lit| (-1, lit))), ..=least);
        }
        if aim == Some(Aim::MIN_DEPENDENTS) {
            model.minimize(levels.into_iter().map(|lit| (1, lit)), least);
        }
    }
    Ok(())
}

/// States the positions, the pins and the symmetry.
fn arcs(
    model: &mut Model,
    space: &Space<'_>,
    points: &Points,
    control: &Control,
) -> Result<Arcs, SolveError> {
    let (board, mut arcs) = (space.board, vec![Vec::new(); points.len()]);
    for (peg, own) in points.iter().enumerate() {
        control.check_every(peg)?;
        model.count(own.iter().copied(), 1..=1);
        for (dir, &lit) in board.positions().zip(own) {
            if !space.allows(peg, dir) {
                model.clause([!lit]);
            }
            if let Some((image, dir)) = space.image(peg, dir) {
                model.clause([!lit, points[image][dir.index()]]);
            }
        }
        for (edge, other) in board.neighbours(peg) {
            let blocking = board.positions().filter(|&dir| board.blocks(peg, dir, edge));
            match Vec::from_iter(blocking.map(|dir| own[dir.index()]))[..] {
                [] => {}
                [only] => arcs[peg].push((other, only)),
                ref several => {
                    let arc = model.var();
                    model.count(several.iter().copied().chain([!arc]), 1..=1);
                    arcs[peg].push((other, arc));
                }
            }
        }
    }
    Ok(arcs)
}

/// For each peg, the literal that says that its piece is independent.
fn independent(model: &mut Model, board: &Board, arcs: &Arcs) -> Vec<Lit> {
    let of_peg = |peg: usize| {
        let free = model.named_var(format_args!("{} is independent", board.describe_piece(peg)));
        let around = board.neighbours(peg).flat_map(|(_, other)| &arcs[other]);
        let incoming = Vec::from_iter(around.filter(|arc| arc.0 == peg).map(|arc| arc.1));
        incoming.iter().for_each(|&lit| model.clause([!lit, !free]));
        model.clause(incoming.into_iter().chain([free]));
        free
    };
    (0..board.len()).map(of_peg).collect()
}

/// Marks one piece and some of its dependents: every other marked piece blocks a marked one.
fn one_with_dependents(model: &mut Model, arcs: &Arcs) -> Vec<Lit> {
    let [marked, roots] = [(); 2].map(|()| Vec::from_iter(arcs.iter().map(|_| model.var())));
    model.count(roots.iter().copied(), ..=1);
    for (peg, own) in arcs.iter().enumerate() {
        let mut reasons = vec![!marked[peg], roots[peg]];
        for &(other, arc) in own {
            let reason = model.var();
            [arc, marked[other]].into_iter().for_each(|lit| model.clause([!reason, lit]));
            reasons.push(reason);
        }
        model.clause(reasons);
    }
    marked
}

/// For each other peg, a literal that is true if its piece is a dependent of the one on `peg`.
fn at_least_dependents(model: &mut Model, arcs: &Arcs, peg: usize) -> Vec<Lit> {
    let depends = Vec::from_iter((0..arcs.len()).map(|other| (other != peg).then(|| model.var())));
    for (own, &lit) in arcs.iter().zip(&depends).filter_map(|(own, lit)| Some((own, lit.as_ref()?))) {
        for &(target, arc) in own {
            model.clause([!arc, lit].into_iter().chain(depends[target].map(|further| !further)));
        }
    }
    depends.into_iter().flatten().collect()
}
