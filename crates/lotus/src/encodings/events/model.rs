//! The turn-event encoding: each piece has a short list of turns, and the order between the turns of
//! neighbours must have no cycle.
//!
//! A piece may *escape* its cap of k turns. It then makes its first k/2 turns, points nowhere, makes its
//! last ones, and costs k + 1. Every plan maps to a solution that costs no more, so the optimum is a lower
//! bound under any caps, and a solution without an escape is a plan.

use petgraph::algo::toposort;
use petgraph::graph::DiGraph;
use rustc_hash::FxHashMap;
use trefoil_control::{Control, ensure_memory};
use trefoil_engine::SolveError;
use trefoil_model::{Assignment, Lit, Model};

use crate::encodings::layout::{Points, position};
use crate::rules::{Board, Dir, Turn};

/// No piece's cap is lower, so that there is a turn on each side of an escape.
pub const LEAST_CAP: u32 = 2;
/// A job is split by whether a piece turns at least once, twice and three times.
pub const CHOICES_PER_PIECE: usize = 3;
/// The most variables for the order of turns.
const MAX_ORDER_VARIABLES: u128 = 4_000_000;
/// Such a variable with its clauses and its share of those against needless turns, here and in a backend.
const BYTES_PER_ORDER_VARIABLE: u128 = 1_500;

/// For each peg, whether its piece is in each position.
pub type Directions = Vec<Vec<Lit>>;

/// How often a piece may turn.
#[derive(Clone, Copy)]
pub struct Cap {
    pub turns: u32,
    /// Whether it is not proven that so many are enough.
    pub escapable: bool,
}

struct Piece {
    /// The number of the first turn among the events of all pieces.
    first_event: u32,
    /// Whether each turn is made. Those that are come first.
    used: Vec<Lit>,
    /// The direction before the first turn, and after each.
    dirs: Vec<Vec<Lit>>,
    escape: Option<Lit>,
}

/// The variables of a plan.
#[derive(Default)]
pub struct Events {
    pieces: Vec<Piece>,
    arcs: Vec<(u32, u32, Lit)>,
    /// For two neighbours, and a turn of each: that the first one's comes first.
    firsts: FxHashMap<[usize; 2], Vec<Vec<Lit>>>,
}

/// The pointers of a given layout.
pub fn constant(model: &mut Model, board: &Board, layout: &[Dir]) -> Directions {
    let truth = model.truth();
    layout.iter().map(|&own| board.positions().map(|dir| truth.is(dir == own)).collect()).collect()
}

/// The pointers of a layout that is to be found.
pub fn unknown(model: &mut Model, board: &Board) -> Directions {
    let mut pointer = |peg, dir| {
        model.named_var(format_args!("{} ends at {}", board.describe_piece(peg), board.degrees(peg, dir)))
    };
    (0..board.len()).map(|peg| board.positions().map(|dir| pointer(peg, dir)).collect()).collect()
}

/// Adds a clause, without its constant literals.
fn require(model: &mut Model, lits: impl IntoIterator<Item = Lit>) {
    let truth = model.truth();
    let lits: Vec<Lit> = lits.into_iter().filter(|&lit| lit != !truth).collect();
    if !lits.contains(&truth) {
        model.clause(lits);
    }
}

impl Events {
    /// Adds to `model` a plan from `start` to `goal`, and seeks the fewest moves.
    pub fn new(
        model: &mut Model,
        board: &Board,
        start: &[Dir],
        goal: &Points,
        caps: &[Cap],
        control: &Control,
    ) -> Result<Self, SolveError> {
        ensure_fits(board, caps)?;
        let (mut events, mut first_event) = (Self::default(), 0);
        for (peg, start) in constant(model, board, start).into_iter().enumerate() {
            control.check()?;
            let piece = Piece::new(model, board, peg, [start, goal[peg].clone()], caps[peg], first_event);
            events
                .arcs
                .extend((first_event..).zip(&piece.used[1..]).map(|(event, &next)| (event, event + 1, next)));
            first_event += caps[peg].turns;
            events.pieces.push(piece);
        }
        for peg in 0..board.len() {
            control.check()?;
            for (dir, other) in board.neighbours(peg).filter(|&(_, other)| other > peg) {
                events.join(model, board, peg, dir, other);
            }
        }
        model.acyclic(events.arcs.iter().copied());
        let costs = events.pieces.iter().flat_map(|piece| piece.used.iter().chain(&piece.escape));
        model.minimize(costs.map(|&lit| (1, lit)), 0);
        Ok(events)
    }

    /// Keeps two neighbours out of each other's way.
    fn join(&mut self, model: &mut Model, board: &Board, peg: usize, dir: Dir, other: usize) {
        let (a, b) = (&self.pieces[peg], &self.pieces[other]);
        let (a_first, b_first) = (a.order(model, b, &mut self.arcs), b.order(model, a, &mut self.arcs));
        for (i, row) in a_first.iter().enumerate() {
            for (j, &before) in row.iter().enumerate() {
                model.clause([!before, !b_first[j][i]]);
            }
        }
        for position in board.positions().filter(|&own| board.blocks(other, own, board.lattice().back(dir))) {
            a.turns_unblocked(model, b, position, &a_first, &b_first);
        }
        for position in board.positions().filter(|&own| board.blocks(peg, own, dir)) {
            b.turns_unblocked(model, a, position, &b_first, &a_first);
        }
        self.firsts.extend([([peg, other], a_first), ([other, peg], b_first)]);
    }

    /// States what holds in every shortest plan: between two turns of a piece, some neighbour turns that the position
    /// before them would have blocked, and some that the position after them would. Otherwise one turn would do.
    pub fn forbid_needless_turns(
        &self,
        model: &mut Model,
        board: &Board,
        control: &Control,
    ) -> Result<(), SolveError> {
        for (peg, piece) in self.pieces.iter().enumerate() {
            control.check()?;
            for spell in 1..piece.used.len() {
                let gap = piece.escape.filter(|_| spell == piece.used.len() / 2);
                let turning: Vec<_> = board
                    .neighbours(peg)
                    .map(|(edge, other)| (edge, self.turns_within(model, other, peg, spell)))
                    .collect();
                for dir in board.positions() {
                    let blocked = turning.iter().filter(|&&(edge, _)| board.blocks(peg, dir, edge));
                    let reasons =
                        blocked.flat_map(|(_, lits)| lits).copied().chain(gap).chain([!piece.used[spell]]);
                    for beside in [spell - 1, spell + 1] {
                        require(model, reasons.clone().chain([!piece.dirs[beside][dir.index()]]));
                    }
                }
            }
        }
        Ok(())
    }

    /// Literals of which one can be true if a piece turns during a spell of a neighbour. An escape may hide such a turn.
    fn turns_within(&self, model: &mut Model, peg: usize, neighbour: usize, spell: usize) -> Vec<Lit> {
        let (after, before) = (&self.firsts[&[neighbour, peg]][spell - 1], &self.firsts[&[peg, neighbour]]);
        let within = after.iter().zip(before).map(|(&after, before)| {
            let within = model.var();
            model.clause([!within, after]);
            model.clause([!within, before[spell]]);
            within
        });
        within.chain(self.pieces[peg].escape).collect()
    }

    /// The variables that tell plans apart, but for the order of turns.
    pub fn decisions(&self) -> Vec<Lit> {
        self.pieces.iter().flat_map(|piece| piece.dirs[1..piece.used.len()].concat()).collect()
    }

    /// For each piece, the literals that say that it turns at least once, twice and three times.
    pub fn choices(&self, model: &mut Model) -> Vec<Lit> {
        let never = !model.truth();
        let turns = |piece: &Piece| {
            piece
                .used
                .iter()
                .chain(&piece.escape)
                .copied()
                .chain([never])
                .take(CHOICES_PER_PIECE)
                .collect::<Vec<_>>()
        };
        self.pieces.iter().flat_map(turns).collect()
    }

    /// Rules out a plan within the caps, and every plan that differs from it only in the order of moves that do not affect
    /// each other. Two moves of neighbours do if one piece blocks the other before or after its own.
    pub fn exclude(&self, model: &mut Model, board: &Board, start: &[Dir], plan: &[Turn]) {
        let (mut layout, mut differences) = (start.to_vec(), Vec::new());
        // By peg, the positions before and after each turn so far.
        let mut turns = vec![Vec::<[Dir; 2]>::new(); board.len()];
        for &Turn { peg, to } in plan {
            let (own, number) = ([std::mem::replace(&mut layout[peg], to), to], turns[peg].len());
            differences
                .extend([!self.pieces[peg].used[number], !self.pieces[peg].dirs[number + 1][to.index()]]);
            for (edge, other) in board.neighbours(peg) {
                let blocks = |peg, positions: &[Dir; 2], edge| {
                    positions.iter().any(|&dir| board.blocks(peg, dir, edge))
                };
                let affects =
                    |earlier| blocks(peg, &own, edge) || blocks(other, earlier, board.lattice().back(edge));
                let earlier = turns[other].iter().zip(&self.firsts[&[peg, other]][number]);
                differences.extend(earlier.filter(|(earlier, _)| affects(earlier)).map(|(_, &lit)| lit));
            }
            turns[peg].push(own);
        }
        differences
            .extend(self.pieces.iter().zip(&turns).filter_map(|(piece, turns)| piece.used.get(turns.len())));
        require(model, differences);
    }

    /// The pegs whose pieces escape their caps.
    pub fn escapes<'a>(&'a self, assignment: &'a Assignment) -> impl Iterator<Item = usize> + 'a {
        (0..self.pieces.len()).filter(|&peg| self.pieces[peg].escape.is_some_and(|lit| assignment[lit]))
    }

    /// The plan of a solution in which no piece escapes.
    pub fn plan(&self, assignment: &Assignment) -> Vec<Turn> {
        let mut order = DiGraph::<Option<Turn>, ()>::new();
        for (peg, piece) in self.pieces.iter().enumerate() {
            for (&used, dirs) in piece.used.iter().zip(&piece.dirs[1..]) {
                let to = position(dirs, assignment).filter(|_| assignment[used]);
                order.add_node(to.map(|to| Turn { peg, to }));
            }
        }
        order.extend_with_edges(self.arcs.iter().filter(|arc| assignment[arc.2]).map(|arc| (arc.0, arc.1)));
        // With a cycle this is no solution, and the empty plan fails its replay.
        toposort(&order, None).unwrap_or_default().into_iter().filter_map(|event| order[event]).collect()
    }
}

impl Piece {
    fn new(
        model: &mut Model,
        board: &Board,
        peg: usize,
        [start, goal]: [Vec<Lit>; 2],
        cap: Cap,
        first_event: u32,
    ) -> Self {
        let (place, turns) = (board.describe_piece(peg), cap.turns as usize);
        let used: Vec<Lit> =
            (1..=turns).map(|turn| model.named_var(format_args!("{place} makes turn {turn}"))).collect();
        let escape = cap.escapable.then(|| model.var());
        let mut dirs = vec![start];
        for turn in 1..turns {
            let now = Vec::from_iter(board.positions().map(|dir| {
                let degrees = board.degrees(peg, dir);
                model.named_var(format_args!("{place} stands at {degrees} after turn {turn}"))
            }));
            model.count(now.iter().copied().chain(escape.filter(|_| turn == turns / 2)), 1..=1);
            dirs.push(now);
        }
        dirs.push(goal);
        for (turn, &made) in used.iter().enumerate() {
            for (&before, &after) in dirs[turn].iter().zip(&dirs[turn + 1]) {
                require(model, [made, !before, after]);
                require(model, [made, before, !after]);
                require(model, [!made, !before, !after]);
            }
            if let Some(next) = used.get(turn + 1).copied().or(escape) {
                model.clause([!next, made]);
            }
        }
        // A piece on the rim that turns twice may as well wait off the board.
        if let Some(off) = board.positions().find(|&dir| board.is_outwards(peg, dir))
            && turns == 2
            && escape.is_none()
        {
            model.clause([!used[1], dirs[1][off.index()]]);
        }
        if board.held(peg).is_some() {
            model.clause([!used[0]]);
        }
        Self { first_event, used, dirs, escape }
    }

    /// For each of this piece's turns and each of a neighbour's: both are made, and this one comes first.
    fn order(&self, model: &mut Model, other: &Self, arcs: &mut Vec<(u32, u32, Lit)>) -> Vec<Vec<Lit>> {
        let first: Vec<Vec<Lit>> =
            self.used.iter().map(|_| other.used.iter().map(|_| model.var()).collect()).collect();
        for (i, row) in first.iter().enumerate() {
            for (j, &before) in row.iter().enumerate() {
                arcs.push((self.first_event + i as u32, other.first_event + j as u32, before));
                model.clause([!before, self.used[i]]);
                model.clause([!before, other.used[j]]);
                if i > 0 {
                    model.clause([!before, first[i - 1][j]]);
                }
                if let Some(&later) = row.get(j + 1) {
                    model.clause([!before, !other.used[j + 1], later]);
                }
            }
        }
        first
    }

    /// Each turn comes before or after each spell in which a neighbour is in the position `dir`, which blocks this one.
    fn turns_unblocked(
        &self,
        model: &mut Model,
        other: &Self,
        dir: Dir,
        first: &[Vec<Lit>],
        second: &[Vec<Lit>],
    ) {
        for (turn, &made) in self.used.iter().enumerate() {
            for (spell, dirs) in other.dirs.iter().enumerate() {
                let before = spell.checked_sub(1).map(|begin| [!other.used[begin], first[turn][begin]]);
                let after = second.get(spell).map(|end| end[turn]);
                require(
                    model,
                    [!made, !dirs[dir.index()]].into_iter().chain(before.into_iter().flatten()).chain(after),
                );
            }
        }
    }
}

fn ensure_fits(board: &Board, caps: &[Cap]) -> Result<(), SolveError> {
    let turns = |peg: usize| u128::from(caps[peg].turns);
    let pairs = |peg| board.neighbours(peg).map(move |(_, other)| turns(peg) * turns(other));
    let variables: u128 = (0..board.len()).flat_map(pairs).sum();
    if variables > MAX_ORDER_VARIABLES {
        return Err(SolveError::Refused(format!(
            "the model would need {variables} variables to order the turns of neighbours, with up to {} turns \
             for one {}; the limit is {MAX_ORDER_VARIABLES}. The backends `auto` and `direct` need no model",
            caps.iter().map(|cap| cap.turns).max().unwrap_or(0),
            board.noun()
        )));
    }
    Ok(ensure_memory("the model of the plan", variables * BYTES_PER_ORDER_VARIABLE)?)
}
