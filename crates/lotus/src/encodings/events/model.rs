//! The turn-event encoding: each flower has a short list of turns, and the order between the turns of
//! neighbours must have no cycle.
//!
//! A flower may *escape* its cap of k turns. It then makes its first k/2 turns, points nowhere, makes its
//! last ones, and costs k + 1. Every plan maps to a solution that costs no more, so the optimum is a lower
//! bound under any caps, and a solution without an escape is a plan.

use petgraph::algo::toposort;
use petgraph::graph::DiGraph;
use trefoil_control::{Control, ensure_memory};
use trefoil_engine::SolveError;
use trefoil_model::{Assignment, Lit, Model};

use crate::rules::{Board, Dir, Turn};

/// No flower's cap is lower, so that there is a turn on each side of an escape.
pub const LEAST_CAP: u32 = 2;
/// The most variables for the order of turns.
const MAX_ORDER_VARIABLES: u128 = 4_000_000;
/// Such a variable with its clauses, here and in a backend.
const BYTES_PER_ORDER_VARIABLE: u128 = 1_000;

/// For each peg, whether its flower points in each direction.
pub type Directions = Vec<[Lit; 3]>;

/// How often a flower may turn.
#[derive(Clone, Copy)]
pub struct Cap {
    pub turns: u32,
    /// Whether it is not proven that so many are enough.
    pub escapable: bool,
}

struct Flower {
    /// The number of the first turn among the events of all flowers.
    first_event: u32,
    /// Whether each turn is made. Those that are come first.
    used: Vec<Lit>,
    /// The direction before the first turn, and after each.
    dirs: Vec<[Lit; 3]>,
    escape: Option<Lit>,
}

/// The variables of a plan.
pub struct Events {
    flowers: Vec<Flower>,
    arcs: Vec<(u32, u32, Lit)>,
}

/// The pointers of a given layout.
pub fn constant(model: &mut Model, layout: &[Dir]) -> Directions {
    let truth = model.truth();
    layout.iter().map(|&own| Dir::ALL.map(|dir| truth.is(dir == own))).collect()
}

/// The pointers of a layout that is to be found.
pub fn unknown(model: &mut Model, board: &Board) -> Directions {
    let mut pointer = |peg, dir| {
        let (place, degrees) = (board.describe(peg), board.degrees(peg, dir));
        model.named_var(format_args!("the flower at {place} ends at {degrees}"))
    };
    (0..board.len()).map(|peg| Dir::ALL.map(|dir| pointer(peg, dir))).collect()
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
        goal: &Directions,
        caps: &[Cap],
        control: &Control,
    ) -> Result<Self, SolveError> {
        ensure_fits(board, caps)?;
        let (mut events, mut first_event) = (Self { flowers: Vec::new(), arcs: Vec::new() }, 0);
        for (peg, start) in constant(model, start).into_iter().enumerate() {
            control.check()?;
            let flower = Flower::new(model, board, peg, [start, goal[peg]], caps[peg], first_event);
            events.arcs.extend(
                (first_event..).zip(&flower.used[1..]).map(|(event, &next)| (event, event + 1, next)),
            );
            first_event += caps[peg].turns;
            events.flowers.push(flower);
        }
        for peg in 0..board.len() {
            control.check()?;
            for (dir, other) in board.neighbours(peg).filter(|&(_, other)| other > peg) {
                events.join(model, peg, dir, other);
            }
        }
        model.acyclic(events.arcs.iter().copied());
        let costs = events.flowers.iter().flat_map(|flower| flower.used.iter().chain(&flower.escape));
        model.minimize(costs.map(|&lit| (1, lit)), 0);
        Ok(events)
    }

    /// Keeps two neighbours out of each other's way.
    fn join(&mut self, model: &mut Model, peg: usize, dir: Dir, other: usize) {
        let (a, b) = (&self.flowers[peg], &self.flowers[other]);
        let (a_first, b_first) = (a.order(model, b, &mut self.arcs), b.order(model, a, &mut self.arcs));
        for (i, row) in a_first.iter().enumerate() {
            for (j, &before) in row.iter().enumerate() {
                model.clause([!before, !b_first[j][i]]);
            }
        }
        a.turns_unblocked(model, b, dir.back(), &a_first, &b_first);
        b.turns_unblocked(model, a, dir, &b_first, &a_first);
    }

    /// The variables that tell plans apart, but for the order of turns.
    pub fn decisions(&self) -> Vec<Lit> {
        self.flowers.iter().flat_map(|flower| flower.dirs[1..flower.used.len()].concat()).collect()
    }

    /// The pegs whose flowers escape their caps.
    pub fn escapes<'a>(&'a self, assignment: &'a Assignment) -> impl Iterator<Item = usize> + 'a {
        (0..self.flowers.len()).filter(|&peg| self.flowers[peg].escape.is_some_and(|lit| assignment[lit]))
    }

    /// The plan of a solution in which no flower escapes.
    pub fn plan(&self, assignment: &Assignment) -> Vec<Turn> {
        let mut order = DiGraph::<Option<Turn>, ()>::new();
        for (peg, flower) in self.flowers.iter().enumerate() {
            for (&used, dirs) in flower.used.iter().zip(&flower.dirs[1..]) {
                let to = Dir::ALL.into_iter().find(|&dir| assignment[used] && assignment[dirs[dir as usize]]);
                order.add_node(to.map(|to| Turn { peg, to }));
            }
        }
        order.extend_with_edges(self.arcs.iter().filter(|arc| assignment[arc.2]).map(|arc| (arc.0, arc.1)));
        // With a cycle this is no solution, and the empty plan fails its replay.
        toposort(&order, None).unwrap_or_default().into_iter().filter_map(|event| order[event]).collect()
    }
}

impl Flower {
    fn new(
        model: &mut Model,
        board: &Board,
        peg: usize,
        ends: [[Lit; 3]; 2],
        cap: Cap,
        first_event: u32,
    ) -> Self {
        let (place, turns) = (board.describe(peg), cap.turns as usize);
        let used: Vec<Lit> = (1..=turns)
            .map(|turn| model.named_var(format_args!("the flower at {place} makes turn {turn}")))
            .collect();
        let escape = cap.escapable.then(|| model.var());
        let mut dirs = vec![ends[0]];
        for turn in 1..turns {
            let now = Dir::ALL.map(|dir| {
                let degrees = board.degrees(peg, dir);
                model.named_var(format_args!("the flower at {place} stands at {degrees} after turn {turn}"))
            });
            model.count(now.into_iter().chain(escape.filter(|_| turn == turns / 2)), 1..=1);
            dirs.push(now);
        }
        dirs.push(ends[1]);
        for (turn, &made) in used.iter().enumerate() {
            for (before, after) in dirs[turn].into_iter().zip(dirs[turn + 1]) {
                require(model, [made, !before, after]);
                require(model, [made, before, !after]);
                require(model, [!made, !before, !after]);
            }
            if let Some(next) = used.get(turn + 1).copied().or(escape) {
                model.clause([!next, made]);
            }
        }
        // A flower on the rim that turns twice may as well wait off the board.
        if let Some(off) = Dir::ALL.into_iter().find(|&dir| board.neighbour(peg, dir).is_none())
            && turns == 2
            && escape.is_none()
        {
            model.clause([!used[1], dirs[1][off as usize]]);
        }
        Self { first_event, used, dirs, escape }
    }

    /// For each of this flower's turns and each of a neighbour's: both are made, and this one comes first.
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

    /// Each turn comes before or after each spell in which a neighbour points here, in `dir`.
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
                    [!made, !dirs[dir as usize]].into_iter().chain(before.into_iter().flatten()).chain(after),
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
             for one flower; the limit is {MAX_ORDER_VARIABLES}. The backends `auto` and `direct` need no model",
            caps.iter().map(|cap| cap.turns).max().unwrap_or(0)
        )));
    }
    Ok(ensure_memory("the model of the plan", variables * BYTES_PER_ORDER_VARIABLE)?)
}
