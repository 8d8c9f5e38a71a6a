//! How often each flower is blocked, and three exact ways to count the independent ones from that.
//!
//! SAT solvers are poor at counting. So each limit on the independent flowers is stated through the identity
//! in which the counting is already done, and a good layout makes only a few literals true.

use trefoil_control::Control;
use trefoil_engine::SolveError;
use trefoil_model::{Lit, Model};

use super::pointers::{Pointers, Total};
use crate::methods::layouts::shape::{components, hexagons, side};
use crate::rules::{Board, Dir};

/// For each peg, the literals that say that its flower is blocked never, once and twice.
pub(super) struct Blocking(Vec<[Lit; 3]>);

impl Blocking {
    pub fn new(model: &mut Model, pointers: &Pointers<'_>, control: &Control) -> Result<Self, SolveError> {
        let board = pointers.space.board;
        let mut times = Vec::with_capacity(board.len());
        for peg in 0..board.len() {
            control.check_every(peg)?;
            let free = model.named_var(format_args!("the flower at {} is independent", board.describe(peg)));
            let (once, twice) = (model.var(), model.var());
            model.count([free, once, twice], 1..=1);
            let incoming: Vec<Lit> = pointers.incoming(peg).map(|(_, lit)| lit).collect();
            model.clause(incoming.iter().copied().chain([free]));
            for (at, &lit) in incoming.iter().enumerate() {
                model.clause([!lit, !free]);
                incoming[..at].iter().for_each(|&other| model.clause([!lit, !other, twice]));
            }
            for dir in Dir::ALL {
                model.clause(pointers.along(peg, dir).chain([!twice]));
            }
            model
                .implied_linear(incoming.iter().map(|&lit| (1, lit)).chain([(-1, once), (-2, twice)]), 0..=0);
            times.push([free, once, twice]);
        }
        for ring in hexagons(board) {
            model.clause(ring.map(|(peg, _)| !times[peg][2]));
        }
        // Where the inner flowers of one type cannot pair off, there is a fault. Solvers do not see parity.
        for component in components(board) {
            for odd in (0..2).filter(|&side| component.inner[side] % 2 == 1) {
                let (blocking, blocked): (Vec<usize>, Vec<usize>) =
                    component.pegs.iter().partition(|&&peg| side(board, peg) == odd);
                let astray = blocking.into_iter().flat_map(|peg| pointers.astray(peg));
                model.clause(astray.chain(blocked.into_iter().map(|peg| times[peg][1])));
            }
        }
        Ok(Self(times))
    }

    /// The independent flowers, one by one.
    pub fn independent(&self) -> impl Iterator<Item = (i32, Lit)> + '_ {
        self.0.iter().map(|&[free, ..]| (1, free))
    }

    /// Twice the independent flowers: the pegs and the rim's pegs, less the flowers blocked once and the
    /// rim's flowers that point inwards.
    pub fn doubled(&self, pointers: &Pointers<'_>) -> Total {
        let board = pointers.space.board;
        let mut total =
            (board.len() as i64, self.0.iter().map(|&[_, once, _]| (-1, once)).collect::<Vec<_>>());
        for peg in 0..board.len() {
            total.0 += i64::from(board.is_on_rim(peg));
            total.1.extend(pointers.astray(peg).map(|lit| (-1, lit)));
        }
        total
    }

    /// The independent flowers, by the balance of the two types. Those of one type are its surplus of pegs,
    /// plus its flowers blocked twice, plus the other type's roots.
    pub fn by_chain_ends(&self, pointers: &Pointers<'_>) -> Total {
        let board = pointers.space.board;
        let (mut constant, mut lits) = (0, Vec::new());
        for component in components(board) {
            let rewritten = component.sides_to_balance();
            constant +=
                (0..2).filter(|&side| rewritten[side]).map(|side| component.surplus[side]).sum::<i64>();
            for &peg in &component.pegs {
                let ([free, _, twice], side) = (self.0[peg], side(board, peg));
                lits.push(if rewritten[side] { twice } else { free });
                lits.extend(pointers.outwards(peg).filter(|_| rewritten[1 - side]));
            }
        }
        (constant, lits.into_iter().map(|lit| (1, lit)).collect())
    }

    /// The true literals of a layout.
    pub fn values(&self, board: &Board, layout: &[Dir]) -> Vec<Lit> {
        let of_peg = |(peg, lits): (usize, &[Lit; 3])| {
            let blockers = board.blockers(layout, peg).count();
            [0, 1, 2].map(|times| lits[times].is(times == blockers))
        };
        self.0.iter().enumerate().flat_map(of_peg).collect()
    }
}
