//! Instances that are drawn at random, one after another.

use std::fmt;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use trefoil_chain::generate as trees;
use trefoil_chain::rules::{self as chain, Chain, Rule};
use trefoil_control::Control;
use trefoil_engine::SolveError;
use trefoil_flips::generate as starts;
use trefoil_graph_io::Graph;
use trefoil_lotus::generate::{Card, Pairs, random_layout};
use trefoil_lotus::rules::{self as lotus, Require};

use crate::erased::{Shared, erase};
use crate::error::Error;
use crate::flips::Flips;
use crate::instance::Instance;
use crate::lotus::Lotus;
use crate::pipeline::on_large_stack;
use crate::solution::Typed;

type Draw<'a> = Box<dyn FnMut(&mut ChaCha8Rng, &Control) -> Result<Shared, Error> + Send + 'a>;

/// Instances without end, unless there is an error, as when the control stops or the request is impossible.
///
/// Each is drawn afresh, so some may be the same. In one release, they follow from the control's seed.
pub struct Draws<'a> {
    /// `None` after an error.
    draw: Option<Draw<'a>>,
    control: Control,
    drawn: u64,
}

impl<'a> Draws<'a> {
    fn new<P: Typed, E>(
        control: &Control,
        mut draw: impl FnMut(&mut ChaCha8Rng, &Control) -> Result<P, E> + Send + 'a,
    ) -> Self
    where
        Error: From<E>,
    {
        let draw = Box::new(move |rng: &mut ChaCha8Rng, control: &Control| Ok(erase(draw(rng, control)?)));
        Self { draw: Some(draw), control: control.clone(), drawn: 0 }
    }

    fn of_graphs(
        (rule, task): (Rule, chain::Task),
        control: &Control,
        draw: impl Fn(&mut ChaCha8Rng, &Control) -> Result<Graph, SolveError> + Send + 'a,
    ) -> Self {
        Self::new(control, move |rng, control| Ok::<_, Error>(Chain::new(draw(rng, control)?, rule, task)?))
    }
}

impl Iterator for Draws<'_> {
    type Item = Result<Instance, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let (draw, mut rng) = (self.draw.as_mut()?, ChaCha8Rng::seed_from_u64(self.control.seed()));
        rng.set_stream(self.drawn);
        self.drawn += 1;
        let drawn = self.control.check().map_err(Error::from).and_then(|()| draw(&mut rng, &self.control));
        Some(drawn.and_then(|inner| Instance::new(inner, [])).inspect_err(|_| self.draw = None))
    }
}

impl fmt::Debug for Draws<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Draws").field("drawn", &self.drawn).finish_non_exhaustive()
    }
}

/// Starts for the cells and moves of a flip puzzle, drawn uniformly from those that can be turned all off.
pub fn random_starts(board: &Flips, control: &Control) -> Draws<'static> {
    let shape = board.shape.clone();
    Draws::new(control, move |rng, control| starts::random_start(&shape, rng, control))
}

/// Starts whose shortest solution has exactly so many moves.
pub fn starts_with_moves(board: &Flips, moves: usize, control: &Control) -> Draws<'static> {
    let shape = board.shape.clone();
    Draws::new(control, move |rng, control| {
        on_large_stack(|| Ok(starts::start_with_moves(&shape, moves, rng, control)?))
    })
}

/// Starts that need as many moves as any does.
pub fn worst_starts(board: &Flips, control: &Control) -> Draws<'static> {
    let shape = board.shape.clone();
    Draws::new(control, move |rng, control| on_large_stack(|| Ok(starts::worst_start(&shape, rng, control)?)))
}

/// Valid layouts of a board, each to be measured. They are uniform if the piece [blocks one](crate::lotus::Piece::blocks_one) place.
pub fn random_layouts<'a>(board: &'a Lotus, control: &Control) -> Draws<'a> {
    Draws::new(control, |rng, control| {
        require_unconditional(board)?;
        board.at(&random_layout(&board.board, rng, control)?).plain()
    })
}

/// What is wanted of a start and a goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pair {
    keeps_start: bool,
    moves: Option<u32>,
    detours: Option<u32>,
    is_unique: bool,
}

impl Pair {
    /// Any pair.
    pub fn new() -> Self {
        Self::default()
    }

    /// Whether every puzzle begins from the board's layout, and not from a random one.
    #[must_use]
    pub fn keep_start(self, keeps_start: bool) -> Self {
        Self { keeps_start, ..self }
    }

    /// A shortest solution has exactly so many moves.
    #[must_use]
    pub fn moves(self, moves: u32) -> Self {
        Self { moves: Some(moves), ..self }
    }

    /// It has exactly so many beyond one for each piece that must move.
    #[must_use]
    pub fn detours(self, detours: u32) -> Self {
        Self { detours: Some(detours), ..self }
    }

    /// Whether there is only one, apart from the order of moves that do not affect each other.
    #[must_use]
    pub fn unique(self, is_unique: bool) -> Self {
        Self { is_unique, ..self }
    }
}

/// Puzzles of rotating pieces with a start and a goal, under the board's locks.
pub fn pairs<'a>(board: &'a Lotus, wanted: Pair, control: &Control) -> Draws<'a> {
    let Pair { keeps_start, moves, detours, is_unique } = wanted;
    let card =
        Card { board: &board.board, start: keeps_start.then_some(&board.layout), moves, detours, is_unique };
    let is_plain =
        card.board.is_lotus() && !card.board.holds_any() && wanted == Pair { moves, ..Pair::new() };
    let mut pairs = moves.filter(|_| is_plain).map(|moves| Pairs::new(card.board, moves));
    Draws::new(control, move |rng, control| {
        require_unconditional(board)?;
        let (start, goal) = on_large_stack(|| match &mut pairs {
            Some(pairs) => Ok(pairs.next(rng, control)?),
            None => Ok(card.draw(rng, control)?.into()),
        })?;
        let (goal, task) = (Some(lotus::Goal::Layout(goal)), lotus::Task::Transform);
        Ok::<_, Error>(board.plain()?.asking(start, goal, Require::default(), task)?)
    })
}

fn require_unconditional(board: &Lotus) -> Result<(), Error> {
    let cause = "random layouts cannot meet side conditions; `each_layout` lists those that do";
    if board.has_conditions() { Err(Error::input(cause)) } else { Ok(()) }
}

/// Trees to straighten, drawn uniformly from all on so many links.
pub fn random_trees(links: usize, rule: Rule, control: &Control) -> Draws<'static> {
    Draws::of_graphs((rule, chain::Task::Straighten), control, move |rng, control| {
        trees::random_tree(links, rng, control)
    })
}

/// Trees that take exactly so many steps to straighten.
pub fn trees_with_steps(links: usize, steps: usize, rule: Rule, control: &Control) -> Draws<'static> {
    Draws::of_graphs((rule, chain::Task::Straighten), control, move |rng, control| {
        trees::tree_with_steps(links, steps, rule, rng, control)
    })
}

/// Trees on which the two rules differ as much as on any of their size, each under `rule`.
pub fn rule_gap_trees(links: usize, rule: Rule, control: &Control) -> Draws<'static> {
    Draws::of_graphs((rule, chain::Task::Straighten), control, move |rng, control| {
        trees::tree_where_rules_differ_most(links, rng, control)
    })
}

/// Graphs whose best cover has exactly so many paths, which random edges hide.
pub fn planted_covers(
    vertices: usize,
    paths: usize,
    extra_edges: usize,
    control: &Control,
) -> Draws<'static> {
    Draws::of_graphs((Rule::default(), chain::Task::Cover), control, move |rng, control| {
        trees::planted_cover(vertices, paths, extra_edges, rng, control)
    })
}
