//! A puzzle as a linear system: all its solutions, or a parity set that shows there are none.

use trefoil_control::{Control, Stopped, ensure_memory};
use trefoil_engine::{Budget, SolveError};
use trefoil_gf2::{Bits, Coset, CosetSearch, Echelon, Groups};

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
    let (echelon, unknowns) = eliminate(shape, None, control)?;
    Ok(unknowns - echelon.pivots.len())
}

/// The sets of moves that make a change, if there are any. A wheel is better left to its [`Cycles`].
pub(crate) fn solutions(
    shape: &Shape,
    change: Option<&Bits>,
    control: &Control,
) -> Result<Option<Coset>, SolveError> {
    let (echelon, unknowns) = eliminate(shape, change, control)?;
    ensure_fits(shape, unknowns - echelon.pivots.len())?;
    let Some(solved) = echelon.solutions(unknowns) else { return Ok(None) };
    let &Shape::Grid { rows, cols, wrap } = shape else { return Ok(Some(solved)) };
    let chase = Chase::new(rows, cols, wrap);
    let basis = solved.basis.iter().map(|line| chase.presses(line, None, control));
    let basis = basis.collect::<Result<_, _>>()?;
    Ok(Some(Coset { offset: chase.presses(&solved.offset, change, control)?, basis }))
}

/// One set of presses that makes a change on a grid, with no need of memory for the kernel.
pub(crate) fn chased(shape: &Shape, change: &Bits, control: &Control) -> Result<Option<Bits>, SolveError> {
    let &Shape::Grid { rows, cols, wrap } = shape else { return Ok(None) };
    let (echelon, unknowns) = eliminate(shape, Some(change), control)?;
    let presses = |line| Chase::new(rows, cols, wrap).presses(&line, Some(change), control);
    Ok(echelon.solution(unknowns).map(presses).transpose()?)
}

fn ensure_fits(shape: &Shape, dimension: usize) -> Result<(), SolveError> {
    let moves = shape.moves() as u128;
    let groups = moves.min(1 << dimension.min(64));
    let bytes = moves * (dimension as u128 * BASIS_COPIES / 8 + BYTES_PER_MOVE) + groups * BYTES_PER_GROUP;
    Ok(ensure_memory(format_args!("a kernel of dimension {dimension} over {moves} moves"), bytes)?)
}

/// The eliminated equations, and the number of their unknowns.
fn eliminate(
    shape: &Shape,
    change: Option<&Bits>,
    control: &Control,
) -> Result<(Echelon, usize), SolveError> {
    let (equations, unknowns) = if let &Shape::Grid { rows, cols, wrap } = shape {
        let chase = Chase::new(rows, cols, wrap);
        ensure_matrix(chase.unknowns(), chase.unknowns())?;
        (chase.equations(change, control)?, chase.unknowns())
    } else {
        ensure_matrix(shape.cells(), shape.moves())?;
        let mut equations = vec![Bits::zeros(shape.moves() + 1); shape.cells()];
        for index in 0..shape.moves() {
            shape.flipped_by(index).into_iter().for_each(|cell| equations[cell as usize].flip(index));
        }
        if let Some(change) = change {
            change.ones().for_each(|cell| equations[cell].flip(shape.moves()));
        }
        (equations, shape.moves())
    };
    Ok((Echelon::new(equations, unknowns, control)?, unknowns))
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
        Shape::General { cells, ref moves } => {
            ensure_matrix(moves.len() + 1, cells)?;
            let even = moves
                .iter()
                .map(|flipped| Bits::from_ones(cells + 1, flipped.iter().map(|&cell| cell as usize)));
            let odd = Bits::from_ones(cells + 1, change.ones().chain([cells]));
            Echelon::new(even.chain([odd]).collect(), cells, control)?.solution(cells)
        }
    };
    Ok(set.as_ref().map(listed))
}

/// Which of a grid's four sub-lattices a move is on, by the parities of its row and column.
///
/// In the kernel, a press is the sum of its four neighbours, which have the other chessboard colour. Applied
/// twice, that makes it the sum of the four presses two steps away, which are on its own sub-lattice. So either
/// colour fixes the other, and its two sub-lattices are independent: the hint that [`CosetSearch::new`] takes.
pub(crate) fn sub_lattice(shape: &Shape, index: usize) -> u8 {
    let &Shape::Grid { cols, .. } = shape else { return 0 };
    let (row, col) = (index / cols, index % cols);
    ((row + col) % 2 * 2 + row % 2) as u8
}

pub(crate) fn search(shape: &Shape, coset: &Coset, control: &Control) -> Result<CosetSearch, Stopped> {
    CosetSearch::new(coset, |index| sub_lattice(shape, index), control)
}

/// The fewest moves with the same effect as `moves`, if a search of about `effort` proves them fewest.
pub(crate) fn shortest(
    shape: &Shape,
    kernel: &Coset,
    moves: Bits,
    effort: Option<u64>,
    control: &Control,
) -> Result<Option<Bits>, Stopped> {
    let coset = Coset { offset: moves, basis: kernel.basis.clone() };
    let lightest = search(shape, &coset, control)?.lightest(effort, control, &|_, _| {});
    Ok((lightest.bound == lightest.vector.weight()).then_some(lightest.vector))
}

pub(crate) fn presses(moves: &Bits) -> Solution {
    Solution::Presses(listed(moves))
}

pub(crate) fn hard_start(flip: &Flip, shortest: &Bits) -> Solution {
    Solution::Worst {
        start: start_for(flip.shape(), flip.goal().to_vec(), shortest),
        moves: listed(shortest),
    }
}
