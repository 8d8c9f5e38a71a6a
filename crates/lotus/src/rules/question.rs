//! The answers to the Lotus inventor's ten questions, as plain data.

use num_bigint::BigUint;
use trefoil_answer::Status;

use super::layout::{Layout, Turn};

/// One question, answered for one board.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    /// Its number, from 1 to 10.
    pub number: u8,
    /// What is asked.
    pub question: String,
    /// The answer in a sentence or two. Where it is not settled, this says why and gives the bounds.
    pub answer: String,
    /// `Optimal` if it is settled, `Feasible` if there are only bounds, `Unknown` if there is nothing.
    pub status: Status,
    /// The numbers in the answer. `value` comes first where there is one; `bound` is the proven limit on it.
    pub figures: Vec<Figure>,
    /// The counts that bear it out, where there are several.
    pub table: Option<Table>,
    /// What shows the answer.
    pub witnesses: Vec<Witness>,
    /// How the answer or its bounds were proven, as a phrase that can follow "proven by". Empty if nothing was.
    pub method: String,
    /// Wall-clock time since the answer before.
    pub seconds: f64,
    /// The time of the work for earlier answers that this one rests on.
    pub earlier_seconds: f64,
}

/// How many layouts have each largest number of dependents.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// Which layouts are counted, as a short phrase.
    pub caption: String,
    /// The dependents, and the layouts that have so many.
    pub rows: Vec<(u32, u64)>,
}

/// A number in an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    /// What it counts: lower-case words joined by `_`, used once in an answer.
    pub name: &'static str,
    /// The number.
    pub value: BigUint,
}

/// Something on the board that shows an answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witness {
    /// What it shows, as a short phrase.
    pub caption: String,
    /// The thing itself.
    pub exhibit: Exhibit,
}

/// The kinds of witness.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Exhibit {
    /// A valid layout.
    Layout(Layout),
    /// The pegs of a loop, in pointing order.
    Loop(Vec<usize>),
    /// Moves from one layout to another.
    Moves {
        /// The layout before the first move.
        start: Layout,
        /// The moves.
        moves: Vec<Turn>,
        /// The layout after the last.
        layout: Layout,
    },
}

impl Question {
    /// The figure with this name.
    pub fn figure(&self, name: &str) -> Option<&BigUint> {
        self.figures.iter().find(|figure| figure.name == name).map(|figure| &figure.value)
    }
}
