//! A puzzle as a linear system: all its solutions, or a parity set that shows there are none.

use trefoil_control::{Control, ensure_memory};
use trefoil_engine::{Budget, Incumbent, SolveError};
use trefoil_gf2::sparse::{Peeled, System};
use trefoil_gf2::{Bits, Coset, Echelon, Groups};

use super::chase::Chase;
use super::cycles::Cycles;
use crate::rules::{Flip, Shape, Solution};

/// The word operations that take about a nanosecond.
const WORDS_PER_NANO: u64 = 4;
/// The copies of the kernel's basis that a search holds at once.
const BASIS_COPIES: u128 = 6;
/// The bytes that a search takes for each move, apart from the basis.
const BYTES_PER_MOVE: u128 = 12;
/// And for each group of merged moves.
const BYTES_PER_GROUP: u128 = 160;
/// The bytes of a sparse system for each cell that a move flips, and for each cell and move.
const BYTES_PER_FLIP: usize = 40;
const BYTES_PER_LIST: usize = 160;

/// The word operations that a budget pays for, unless it is unlimited.
pub(crate) fn word_operations(budget: Budget) -> Option<u64> {
    budget.limit(Budget::nanos(1)).map(|nanos| nanos.saturating_mul(WORDS_PER_NANO))
}

/// The cells that must change.
pub(crate) fn change(flip: &Flip) -> Bits {
    flip.start().iter().zip(flip.goal()).map(|(start, goal)| start != goal).collect()
}

/// The members of a set, as answers list them.
pub(crate) fn listed(set: &Bits) -> Vec<u32> {
    let mut members = Vec::with_capacity(set.weight());
    members.extend(set.ones().map(|member| member as u32));
    members
}

/// The state from which `moves` lead to the goal.
pub(crate) fn start_for(shape: &Shape, mut goal: Vec<bool>, moves: &Bits) -> Vec<bool> {
    // Playing fails only on a move that the shape lacks, and the set has one bit for each that it has.
    _ = shape.play(&mut goal, &listed(moves));
    goal
}

pub(crate) fn cycles(shape: &Shape) -> Option<Cycles> {
    if let &Shape::Wheel { slices, span } = shape { Some(Cycles::new(slices, span)) } else { None }
}

/// The sets of moves that change nothing.
pub(crate) fn kernel(shape: &Shape, control: &Control) -> Result<Coset, SolveError> {
    if let Some(cycles) = cycles(shape) {
        ensure_fits(shape, cycles.dimension())?;
        return Ok(cycles.kernel());
    }
    let nothing = Coset { offset: Bits::zeros(shape.moves()), basis: Vec::new() };
    Ok(solutions(shape, None, control)?.unwrap_or(nothing))
}

/// The moves, grouped by the kernel vectors that hold them.
pub(crate) fn groups(shape: &Shape, control: &Control) -> Result<Groups, SolveError> {
    Ok(Groups::new(&kernel(shape, control)?, |_| 0, control)?)
}

/// The dimension of the kernel.
pub(crate) fn dimension(shape: &Shape, control: &Control) -> Result<usize, SolveError> {
    if let Some(cycles) = cycles(shape) {
        return Ok(cycles.dimension());
    }
    let (echelon, unknowns) = match Chase::of(shape) {
        Some(chase) => eliminate_chased(&chase, None, control)?,
        None => eliminate_peeled(&Peeled::new(&sparse(shape, None, control)?, control)?, control)?,
    };
    Ok(unknowns - echelon.pivots.len())
}

/// One equation for each cell, and one unknown for each move.
pub(crate) fn sparse(shape: &Shape, change: Option<&Bits>, control: &Control) -> Result<System, SolveError> {
    let flips = if let Shape::Board(board) = shape { board.reach() * shape.moves() } else { 0 };
    ensure_memory(
        "the equations",
        (BYTES_PER_FLIP * flips + BYTES_PER_LIST * (shape.cells() + shape.moves())) as u128,
    )?;
    let columns =
        (0..shape.moves()).map(|index| control.check_every(index).map(|()| shape.flipped_by(index)));
    let odd = change.cloned().unwrap_or_else(|| Bits::zeros(shape.cells()));
    Ok(System::from_columns(columns.collect::<Result<_, _>>()?, odd))
}

/// The sets of moves that make a change, if there are any. A wheel is better left to its [`Cycles`].
pub(crate) fn solutions(
    shape: &Shape,
    change: Option<&Bits>,
    control: &Control,
) -> Result<Option<Coset>, SolveError> {
    let Some(chase) = Chase::of(shape) else {
        return peeled_solutions(shape, &sparse(shape, change, control)?, control);
    };
    let Some(solved) = solve(shape, eliminate_chased(&chase, change, control)?)? else { return Ok(None) };
    let basis = solved.basis.iter().map(|line| chase.presses(line, None, control));
    let basis = basis.collect::<Result<_, _>>()?;
    Ok(Some(Coset { offset: chase.presses(&solved.offset, change, control)?, basis }))
}

/// The same for a shape that cannot be chased, from its equations.
pub(crate) fn peeled_solutions(
    shape: &Shape,
    system: &System,
    control: &Control,
) -> Result<Option<Coset>, SolveError> {
    // No elimination can leave fewer dimensions than this.
    ensure_fits(shape, shape.moves().saturating_sub(shape.cells()))?;
    let peeled = Peeled::new(system, control)?;
    let Some(solved) = solve(shape, eliminate_peeled(&peeled, control)?)? else { return Ok(None) };
    let basis = peeled.expand(&solved.basis, false, control)?;
    Ok(peeled.expand(&[solved.offset], true, control)?.pop().map(|offset| Coset { offset, basis }))
}

fn solve(shape: &Shape, (echelon, unknowns): (Echelon, usize)) -> Result<Option<Coset>, SolveError> {
    ensure_fits(shape, unknowns - echelon.pivots.len()).map(|()| echelon.solutions(unknowns))
}

/// One set of presses that makes a change on a grid, with no need of memory for the kernel.
pub(crate) fn chased(shape: &Shape, change: &Bits, control: &Control) -> Result<Option<Bits>, SolveError> {
    let Some(chase) = Chase::of(shape) else { return Ok(None) };
    let (echelon, unknowns) = eliminate_chased(&chase, Some(change), control)?;
    Ok(echelon.solution(unknowns).map(|line| chase.presses(&line, Some(change), control)).transpose()?)
}

fn ensure_fits(shape: &Shape, dimension: usize) -> Result<(), SolveError> {
    let moves = shape.moves() as u128;
    let groups = moves.min(1 << dimension.min(64));
    let bytes = moves * (dimension as u128 * BASIS_COPIES / 8 + BYTES_PER_MOVE) + groups * BYTES_PER_GROUP;
    Ok(ensure_memory(format_args!("a kernel of dimension {dimension} over {moves} moves"), bytes)?)
}

/// The eliminated equations that chasing leaves, and the number of their unknowns.
fn eliminate_chased(
    chase: &Chase,
    change: Option<&Bits>,
    control: &Control,
) -> Result<(Echelon, usize), SolveError> {
    let unknowns = chase.unknowns();
    ensure_matrix(unknowns, unknowns)?;
    Ok((Echelon::new(chase.equations(change, control)?, unknowns, control)?, unknowns))
}

/// The same after peeling.
fn eliminate_peeled(peeled: &Peeled<'_>, control: &Control) -> Result<(Echelon, usize), SolveError> {
    let [equations, unknowns] = peeled.size();
    ensure_matrix(equations, unknowns)?;
    Ok((Echelon::new(peeled.equations(control)?, unknowns, control)?, unknowns))
}

fn ensure_matrix(equations: usize, unknowns: usize) -> Result<(), SolveError> {
    let bytes = equations as u128 * (unknowns as u128 / 8 + 64);
    Ok(ensure_memory(format_args!("{equations} equations in {unknowns} unknowns"), bytes)?)
}

/// Cells that every move meets evenly and the change from start to goal oddly, if there are such.
pub(crate) fn parity_set(flip: &Flip, control: &Control) -> Result<Option<Vec<u32>>, SolveError> {
    let (shape, change) = (flip.shape(), change(flip));
    let set = match *shape {
        Shape::Wheel { slices, span } => return Ok(Cycles::new(slices, span).parity_set(&change)),
        // A press flips a cell just when the cell's press flips it, so these sets are the kernel's.
        Shape::Grid { .. } => {
            kernel(shape, control)?.basis.into_iter().filter(|set| set.dot(&change)).min_by_key(Bits::weight)
        }
        _ => {
            let mut rows = sparse(shape, None, control)?.columns;
            rows.push(listed(&change));
            let odd = Bits::from_ones(rows.len(), [shape.moves()]);
            let system = System::from_rows(rows, shape.cells(), odd);
            let peeled = Peeled::new(&system, control)?;
            let (echelon, unknowns) = eliminate_peeled(&peeled, control)?;
            peeled.expand(echelon.solution(unknowns).as_slice(), true, control)?.pop()
        }
    };
    Ok(set.as_ref().map(listed))
}

pub(crate) fn presses(moves: &Bits) -> Solution {
    Solution::Presses(listed(moves))
}

/// Posts a solution, if it is shorter than the best.
pub(crate) fn offer(incumbent: &Incumbent<'_, Solution>, moves: &Bits) {
    if incumbent.is_improved_by(moves.weight() as i64) {
        incumbent.offer(moves.weight() as i64, presses(moves));
    }
}

pub(crate) fn hard_start(flip: &Flip, shortest: &Bits) -> Solution {
    Solution::Worst {
        start: start_for(flip.shape(), flip.goal().to_vec(), shortest),
        moves: listed(shortest),
    }
}
